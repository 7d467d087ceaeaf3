//! Text maps as the makers of roguelikes and mazes type them.

use wayline::map::Cell;

use super::{Files, layer};

fn text(rows: &[&str]) -> Files {
    Files::new("a.txt", rows.join("\n"))
}

#[test]
fn walls_are_told_from_floor_in_the_usual_styles() {
    for rows in [
        ["#####", "#g+$#", "#####"],
        ["XXXXX", "X   X", "XXXXX"],
        ["+---+", "|   |", "+---+"],
        ["┌───┐", "│...│", "└───┘"],
        ["# # # # #", "# . . . #", "# # # # #"],
        ["1 1 1 1 1", "1 0 0 0 1", "1 1 1 1 1"],
        ["    #####", "    #...#", "    #####"],
    ] {
        assert_eq!(text(&rows).rows(), ["#####", "#...#", "#####"], "{rows:?}");
    }
}

#[test]
fn the_player_and_the_stairs_are_the_ends() {
    let level = text(&["#<.@.>#"]).level();
    assert_eq!((level.start, level.goal), (Some(Cell::new(3, 0)), Some(Cell::new(5, 0))));
}

#[test]
fn symbols_that_could_be_either_are_asked_about() {
    let files = text(&["#.~.T"]);
    assert_eq!(files.answers(), ["symbols", "symbols+value:~+value:T", "symbols+value:~", "symbols+value:T"]);
    assert_eq!(files.rows_of(&layer("value:T")), ["....#"]);
    assert_eq!(text(&[".~."]).answers(), ["value:~"]);
}

#[test]
fn a_legend_below_the_map_is_passed_over_but_a_second_map_is_not() {
    assert_eq!(text(&["###", "#S#", "###", "", "# = wall", "S = start"]).rows(), ["###", "#.#", "###"]);
    text(&["###", "Level two", "#.#"]).fails_with("line 2: there is text between the rows");
}

#[test]
fn spaces_around_a_dungeon_are_void() {
    let level = text(&["  ####", "  #..#", "###..#", "#....#", "######"]).level();
    assert_eq!(
        level.void.text_rows().collect::<Vec<_>>(),
        ["##....", "##....", "......", "......", "......"]
    );
}
