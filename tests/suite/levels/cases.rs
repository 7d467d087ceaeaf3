//! Small levels, each with one thing in it that real games' levels have.

use std::path::{Path, PathBuf};

use glam::DVec2;
use wayline::level::{self, Level, Selection};
use wayline::map::Cell;

use super::{layer, question, reached};

/// A barrier from the top, with a way round it at the bottom.
const BARRIER: [&str; 5] = ["...#...", "...#...", "...#...", "...#...", "......."];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

fn read(name: &str) -> Level {
    level::read(&path(name), &Selection::default()).unwrap()
}

fn rows(name: &str) -> Vec<String> {
    read(name).grid.text_rows().collect()
}

fn answers(name: &str) -> Vec<(String, usize)> {
    let answers = question(level::read(&path(name), &Selection::default())).answers;
    answers.iter().map(|answer| (answer.arguments(), answer.preview.wall_count())).collect()
}

#[test]
fn a_barrier_is_found_however_it_is_marked() {
    for (name, wall_name) in [
        ("prefixed-property.tmx", "solid-tiles"),
        ("tile-class.tmx", "solid-tiles"),
        ("tagged-tiles.ldtk", "solid-tiles"),
        ("art-walls-and-collisions.tmx", "collisions"),
        ("walls-with-false-tiles.tmx", "solid-tiles"),
        ("overhead-false.tmx", "solid-tiles"),
        ("named-objects.tmx", "object:wall"),
        ("walkable-value.ldtk", "outside:Collision"),
    ] {
        let name = format!("levels/{name}");
        assert_eq!(rows(&name), BARRIER, "{name}");
        assert_eq!(read(&name).wall_names, [wall_name], "{name}");
    }
}

#[test]
fn walls_come_from_every_layer_that_is_named_for_them() {
    let level = read("levels/prefixed-layers.tmx");
    assert_eq!(level.wall_names, ["Collision", "CollisionRiver"]);
    assert_eq!(level.summary, r#"Walls: layers "Collision" and "CollisionRiver" (5 cells)"#);
}

#[test]
fn water_and_bare_numbers_are_asked_about() {
    let water = [("--set map.layer=Walls".into(), 1), (r#"--set 'map.layer=["Walls","Water"]'"#.into(), 5)];
    assert_eq!(answers("levels/walls-and-water.tmx"), water);
    let numbers = [("--set 'map.values=[54]'".into(), 4), ("--set 'map.values=[12]'".into(), 29)];
    assert_eq!(answers("levels/tile-numbers.csv"), numbers);
}

#[test]
fn a_bridge_opens_the_river_below_it() {
    assert_eq!(rows("levels/bridge.tmx"), ["...#...", "...#...", ".......", "...#...", "...#..."]);
    let sentence = read("levels/bridge.tmx").explain(Cell::new(3, 2)).sentence;
    assert_eq!(sentence, r#"Floor: tile 2 of t on "bridge" is passable, and opens the wall below it."#);
}

#[test]
fn a_door_off_the_grid_stays_open() {
    let grid = read("levels/offgrid-door.tmx").grid;
    assert!(grid.is_wall(Cell::new(3, 0)) && grid.is_wall(Cell::new(3, 4)));
    assert!(reached(&grid, Cell::new(0, 2)).contains(&Cell::new(6, 2)));
}

#[test]
fn a_tree_blocks_with_its_trunk() {
    assert_eq!(rows("levels/tree-object.tmx"), [".......", ".......", ".......", ".......", "...#..."]);
}

#[test]
fn what_lies_outside_the_players_room_is_void() {
    let level = read("levels/outside.tmx");
    assert_eq!(level.start, Some(Cell::new(1, 1)));
    assert_eq!(level.void.wall_count(), 12 * 7 - 5 * 5);
    assert!(reached(&level.grid, Cell::new(1, 1)).iter().all(|&cell| !level.is_void(cell)));
}

#[test]
fn markers_follow_their_tile_and_its_tileset() {
    for (name, y) in [("marker-by-tile-class.tmx", 2), ("isometric-centred.tmx", 2), ("tile-offset.tmx", 3)] {
        let level = read(&format!("levels/{name}"));
        assert_eq!((level.start, level.goal), (Some(Cell::new(2, y)), Some(Cell::new(6, y))), "{name}");
    }
}

#[test]
fn the_start_is_at_its_own_pixel() {
    let level = read("levels/pixel-units.tmx");
    assert_eq!(level.units.position(level.start.unwrap().as_dvec2(), 0.0).truncate(), DVec2::new(24.0, 72.0));
    assert_eq!(level.units.scale(), 16.0);
}

#[test]
fn other_formats_are_named_with_a_way_forward() {
    for (name, words) in
        [("ogmo.json", ["Ogmo", "CSV"]), ("old-tiled.json", ["before Tiled 1.2", "save it again"])]
    {
        let message =
            level::read(&path(&format!("levels/{name}")), &Selection::default()).unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn names_in_any_script_can_be_chosen() {
    assert!(answers("levels/chinese-names.tmj").contains(&(r#"--set 'map.layer="墙壁"'"#.into(), 4)));
    let level = level::read(&path("levels/chinese-names.tmj"), &layer("かべ")).unwrap();
    let labels: Vec<&str> = level.items.iter().take(4).map(|item| item.label.as_str()).collect();
    assert_eq!(labels, ["地面", "墙壁", "かべ", "벽 Стены جدار"]);
}

#[test]
fn text_maps_load_as_people_type_them() {
    let room = ["########", "#......#", "#..##..#", "#......#", "########"];
    assert_eq!(rows("text/spaces.txt"), room);
    assert_eq!(rows("text/markers.txt"), room);
    assert_eq!(rows("text/digits.txt"), ["#####", "#...#", "#.#.#", "#####"]);
    assert_eq!(rows("text/ragged.txt"), ["########", "#...####", "#......#", "########"]);
    assert_eq!(rows("text/tiled-export.csv"), ["######", "#.#..#", "#.#..#", "######"]);
    let level = read("text/markers.txt");
    assert_eq!((level.start, level.goal), (Some(Cell::new(1, 1)), Some(Cell::new(6, 3))));
}
