//! The player's spawn and the play area.

use proptest::prelude::*;
use wayline::map::Cell;

use super::tiled::{tiles, tmx};
use super::{Files, any_rows, as_numbers, reached};
use crate::support::seeded;

fn point(name: &str, x: i32) -> String {
    format!("<object name='{name}' x='{}' y='5'><point/></object>", x * 10 + 5)
}

fn corridor(points: &[String]) -> Files {
    Files::new(
        "a.tmx",
        tmx(5, 1, &format!("{}<objectgroup>{}</objectgroup>", tiles("Walls", "1,0,0,1,0"), points.concat())),
    )
}

/// The void of a map with a layer of walls where `rows` have `#`, and the layer `name` where they have `.`.
fn void_of(name: &str, rows: &[&str]) -> Vec<String> {
    let list = |wanted: char| {
        rows.concat().chars().map(|c| if c == wanted { "1" } else { "0" }).collect::<Vec<_>>().join(",")
    };
    let map = tmx(rows[0].len(), rows.len(), &(tiles(name, &list('.')) + &tiles("Collision", &list('#'))));
    Files::new("a.tmx", map).level().void.text_rows().collect()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_void_is_what_can_be_reached_from_outside_the_players_room(rows in any_rows(), pick in any::<prop::sample::Index>()) {
        let (width, height) = (rows[0].len(), rows.len());
        let floor: Vec<usize> = rows.concat().match_indices('.').map(|(index, _)| index).collect();
        prop_assume!(!floor.is_empty());
        let start = Cell::new((pick.get(&floor) % width) as i32, (pick.get(&floor) / width) as i32);
        let player = format!("<objectgroup><object name='Player' x='{}' y='{}'/></objectgroup>", start.x * 10, start.y * 10);
        let map = tmx(width, height, &(tiles("Walls", &as_numbers(&rows, "1", ",").join(",")) + &player));
        let level = Files::new("a.tmx", map).level();
        prop_assert_eq!(level.start, Some(start));

        let is_on_border = |cell: &Cell| cell.min_element() == 0 || (level.grid.size() - cell).min_element() == 1;
        let is_outside = |cell: Cell| reached(&level.grid, cell).iter().any(is_on_border);
        for cell in floor.iter().map(|index| Cell::new((index % width) as i32, (index / width) as i32)) {
            prop_assert_eq!(level.is_void(cell), is_outside(cell) && !is_outside(start), "{}", cell);
        }
    }
}

#[test]
fn the_spawn_is_found_under_its_usual_names() {
    for name in [
        "player",
        "PlayerSpawn",
        "player_start",
        "Spawn Point",
        "mainPlayer",
        "start point",
        "Hero",
        "Player 1",
    ] {
        assert_eq!(corridor(&[point(name, 2)]).level().start, Some(Cell::new(2, 0)), "{name}");
    }
    for name in ["enemy_spawn", "PlayerCamera", "restart", "point"] {
        assert_eq!(corridor(&[point(name, 2)]).level().start, None, "{name}");
    }
    let all = [point("spawn", 4), point("player", 2), point("start", 1)];
    assert_eq!(corridor(&all).level().start, Some(Cell::new(1, 0)));
    assert_eq!(corridor(&all[..2]).level().start, Some(Cell::new(2, 0)));
}

#[test]
fn a_guessed_end_never_costs_the_level_its_line() {
    assert_eq!(corridor(&[point("player", 0)]).level().start, Some(Cell::new(1, 0)));
    assert_eq!(corridor(&[point("player", 1), point("finish", 2)]).level().goal, Some(Cell::new(2, 0)));
    assert_eq!(corridor(&[point("player", 1), point("finish", 4)]).level().goal, None);
}

#[test]
fn bare_cells_around_a_floor_are_void_even_where_the_walls_have_a_gap() {
    let rows = ["       ", " ##### ", " #...# ", " #...# ", " ##.## ", "       "];
    let void = ["#######", "#.....#", "#.....#", "#.....#", "#.....#", "#######"];
    assert_eq!(void_of("Floor", &rows), void);
    assert_eq!(void_of("Layer 1", &rows), void);
}

#[test]
fn what_lies_beside_a_path_or_a_rug_is_not_void() {
    assert_eq!(void_of("Paths", &["#      ", ".......", "       "]), ["......."; 3]);
    let room = ["########", "#.... ##", "#.... ##", "#.... ##", "########"];
    assert_eq!(void_of("Floor", &room), ["........"; 5]);
}

#[test]
fn the_air_of_a_platform_game_and_the_gaps_between_pickups_are_not_void() {
    assert_eq!(void_of("Layer 1", &["      ", " .  . ", "######"]), ["......"; 3]);
    assert_eq!(void_of("Layer 1", &["#######", "... ...", "#######"]), ["......."; 3]);
}
