//! Godot 4 scenes.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::DVec2;
use proptest::prelude::*;
use wayline::level::{self, Selection};
use wayline::map::Cell;

use super::{Files, any_rows};
use crate::support::seeded;

const HEADER: &str = "[gd_scene format=4]\n";
const FLOOR: u16 = 0;
const SOLID: u16 = 1;
/// On the second physics layer.
const WATER: u16 = 2;
/// Its shape is in the cell to its right.
const WIDE: u16 = 3;

const ATLAS: &str = r#"[sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
2:0/0/physics_layer_1/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
3:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(8, -8, 24, -8, 24, 8, 8, 8)
"#;
const SETTINGS: &str = "physics_layer_0/collision_layer = 1\nphysics_layer_1/collision_layer = 4\nsources/0 = SubResource(\"atlas\")\n";

/// A cell: its place, its tile and its alternative.
type Placed = ([i16; 2], u16, u16);

fn bytes(cells: &[Placed]) -> Vec<u8> {
    let words =
        cells.iter().flat_map(|&([x, y], tile, alternative)| [x as u16, y as u16, 0, tile, 0, alternative]);
    words.flat_map(u16::to_le_bytes).collect()
}

fn in_a_row(tiles: &[u16]) -> Vec<Placed> {
    (0..).zip(tiles).map(|(x, &tile)| ([x, 0], tile, 0)).collect()
}

fn layer_node(name: &str, cells: &[Placed]) -> String {
    let data = BASE64_STANDARD.encode([&[0, 0], &bytes(cells)[..]].concat());
    format!(
        "[node name=\"{name}\" type=\"TileMapLayer\" parent=\".\"]\ntile_map_data = PackedByteArray(\"{data}\")\ntile_set = SubResource(\"set\")\n"
    )
}

/// A scene with its tile set inline. `resources` may go on with that set's properties.
fn scene(resources: &str, nodes: &str) -> String {
    format!(
        "{HEADER}{ATLAS}[sub_resource type=\"TileSet\" id=\"set\"]\n{SETTINGS}{resources}[node name=\"Level\" type=\"Node2D\"]\n{nodes}"
    )
}

fn open(resources: &str, nodes: &str) -> Files {
    Files::new("a.tscn", scene(resources, nodes))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_way_to_store_cells_gives_the_same_walls(rows in any_rows(), left in -300..300i16, top in -300..300i16) {
        prop_assume!(rows.concat().contains('#') && rows.concat().contains('.'));
        let mut cells = vec![];
        for (y, row) in (top..).zip(&rows) {
            cells.extend((left..).zip(row.chars()).map(|(x, symbol)| ([x, y], u16::from(symbol == '#'), 0)));
        }
        let decimal: Vec<String> = bytes(&cells).iter().map(u8::to_string).collect();
        let numbers: Vec<String> = bytes(&cells).as_chunks().0.iter().map(|&word| i32::from_le_bytes(word).to_string()).collect();
        let node = |class: &str, data: String| format!("[node name=\"A\" type=\"{class}\" parent=\".\"]\ntile_set = SubResource(\"set\")\n{data}\n");
        for nodes in [
            layer_node("A", &cells),
            node("TileMapLayer", format!("tile_map_data = PackedByteArray(0, 0, {})", decimal.join(", "))),
            node("TileMap", format!("format = 2\nlayer_1/tile_data = PackedInt32Array({})", numbers.join(", "))),
        ] {
            let files = Files::new("a.TSCN", format!("\u{feff}{}", scene("", &nodes).replace('\n', "\r\n")));
            prop_assert_eq!(&files.rows(), &rows);
            prop_assert_eq!(files.level().origin, Some(Cell::new(left.into(), top.into())));
        }
    }
}

#[test]
fn physics_outranks_names() {
    let ground = layer_node("Ground", &in_a_row(&[SOLID, FLOOR, FLOOR, FLOOR]));
    let art = layer_node("Walls", &[([1, 0], FLOOR, 0)]);
    let off = layer_node("A", &[([2, 0], SOLID, 0)]) + "collision_enabled = false\n";
    let hidden = layer_node("B", &[([3, 0], SOLID, 0)]) + "visible = false\n";
    assert_eq!(open("", &[ground, art, off, hidden].concat()).rows(), ["#..#"]);
}

#[test]
fn the_players_mask_or_the_projects_names_pick_the_physics_layers() {
    let tiles = layer_node("Map", &in_a_row(&[SOLID, WATER, FLOOR]));
    assert_eq!(open("", &tiles).answers(), ["Map", "Map+class:physics layer 3"]);
    let player = |mask| {
        format!(
            "{tiles}[node name=\"Player\" type=\"CharacterBody2D\" parent=\".\"]\ncollision_mask = {mask}\n"
        )
    };
    assert_eq!(open("", &player(1)).rows(), ["#.."]);
    assert_eq!(open("", &player(5)).rows(), ["##."]);
    let named = |name| {
        open("", &tiles)
            .with("project.godot", format!("[layer_names]\n2d_physics/layer_3=\"{name}\"\n"))
            .rows()
    };
    assert_eq!(named("Walls"), ["##."]);
    assert_eq!(named("Enemies"), ["#.."]);
}

#[test]
fn a_polygon_counts_where_it_is_and_flips_with_its_tile() {
    let with = |alternative| {
        open("", &layer_node("A", &[([0, 0], FLOOR, 0), ([1, 0], WIDE, alternative), ([2, 0], FLOOR, 0)]))
            .rows()
    };
    assert_eq!(with(0), ["..#"]);
    assert_eq!(with(1 << 12), ["#.."]);
}

#[test]
fn custom_data_says_what_blocks_where_there_is_no_physics() {
    let text = scene("custom_data_layer_0/name = \"walkable\"\n", &layer_node("A", &in_a_row(&[0, 7, 0])));
    assert_eq!(
        Files::new("a.tscn", text.replace("0:0/0 = 0", "7:0/0/custom_data_0 = false")).rows(),
        [".#."]
    );
}

#[test]
fn linked_tile_sets_and_instanced_scenes_are_read_in_their_places() {
    let link = |path: &str| {
        format!("{HEADER}[ext_resource path=\"{path}\" id=\"1\"]\n[node name=\"Root\" type=\"Node2D\"]\n")
    };
    let room = link("res://art/set.tres")
        + &layer_node("Tiles", &in_a_row(&[SOLID, FLOOR]))
            .replace("SubResource(\"set\")", "ExtResource(\"1\")");
    let instance = |name, x| {
        format!(
            "[node name=\"{name}\" parent=\".\" instance=ExtResource(\"1\")]\nposition = Vector2({x}, 0)\n"
        )
    };
    let moved = "[node name=\"Tiles\" parent=\"B\" index=\"0\"]\nposition = Vector2(16, 0)\n";
    let files =
        Files::new("levels/a.tscn", link("../room.tscn") + &instance("A", 0) + &instance("B", 32) + moved)
            .with("room.tscn", room);
    files.fails_with("it needs \"res://art/set.tres\"");
    let files = files.with(
        "art/set.tres",
        format!("[gd_resource type=\"TileSet\" format=3]\n{ATLAS}[resource]\n{SETTINGS}"),
    );
    assert_eq!(files.rows(), ["#..#."]);
    assert_eq!(files.level().wall_names, ["A/Tiles", "B/Tiles"]);
    let names: Vec<String> =
        files.level().files.iter().map(|path| wayline::internals::files::name(path)).collect();
    assert_eq!(names, ["a.tscn", "room.tscn", "set.tres"]);

    let confined =
        level::read_within(&files.level, &Selection::default(), &files.folder.path().join("levels"));
    assert!(confined.unwrap_err().to_string().contains("scenes not read: \"room\""));
}

#[test]
fn static_bodies_block_but_doors_areas_and_camera_bounds_do_not() {
    let shape = "[sub_resource type=\"RectangleShape2D\" id=\"box\"]\nsize = Vector2(14, 14)\n";
    let body = |name: &str, class: &str, x: i32, scale: i32| {
        format!(
            "[node name=\"{name}\" type=\"{class}\" parent=\".\"]\nposition = Vector2({}, 8)\nscale = Vector2({scale}, {scale})\n\
             [node name=\"Shape\" type=\"CollisionShape2D\" parent=\"{name}\"]\nshape = SubResource(\"box\")\n",
            x * 16 + 8
        )
    };
    let nodes = [
        layer_node("A", &in_a_row(&[SOLID, FLOOR, FLOOR, FLOOR, FLOOR])),
        body("Tree", "StaticBody2D", 1, 1),
        body("Door", "StaticBody2D", 2, 1),
        body("Zone", "Area2D", 3, 1),
        body("Limits", "StaticBody2D", 3, 40),
        body("Player", "CharacterBody2D", 4, 1),
    ];
    let files = open(shape, &nodes.concat());
    assert_eq!(files.rows(), ["##..."]);
    assert_eq!(files.level().start, Some(Cell::new(4, 0)));
}

#[test]
fn a_prop_left_over_from_godot_3_still_loads() {
    let link = "[ext_resource path=\"rock.tscn\" id=\"1\"]\n";
    let rock = "[node name=\"Rock\" parent=\".\" instance=ExtResource(\"1\")]\nposition = Vector2(32, 8)\n";
    let old = "[gd_scene format=2]\n[sub_resource type=\"RectangleShape2D\" id=1]\nextents = Vector2( 30, 8 )\n\
        [node name=\"Rock\" type=\"StaticBody2D\"]\n[node name=\"S\" type=\"CollisionShape2D\" parent=\".\"]\nshape = SubResource( 1 )\n";
    let tiles = layer_node("A", &in_a_row(&[SOLID, FLOOR, FLOOR, FLOOR, FLOOR]));
    assert_eq!(open(link, &(tiles + rock)).with("rock.tscn", old).rows(), ["####."]);
}

#[test]
fn level_units_follow_the_transforms() {
    let nodes = layer_node("A", &[([-1, 2], SOLID, 0), ([0, 2], FLOOR, 0)])
        + "position = Vector2(100, 0)\nscale = Vector2(2, 2)\n";
    let units = open("", &nodes).level().units;
    assert_eq!(units.position(DVec2::ZERO, 1.0).to_array(), [84.0, 80.0, 32.0]);
}

#[test]
fn isometric_tiles_are_where_godot_puts_them_in_every_layout() {
    // The centre of tile (1, 3) in tile sizes, less a half, from the rules of `TileSet.map_to_local`.
    let horizontal = [[1.5, 1.5], [1.0, 1.5], [2.5, 1.5], [0.5, 3.5], [2.0, 1.0], [-1.0, 2.0]];
    let vertical = [[0.5, 3.5], [0.5, 3.0], [2.5, 1.5], [0.5, 3.5], [2.0, 1.0], [-1.0, 2.0]];
    for (axis, centers) in [horizontal, vertical].into_iter().enumerate() {
        for (layout, center) in centers.into_iter().enumerate() {
            let settings = format!(
                "tile_shape = 1\ntile_layout = {layout}\ntile_offset_axis = {axis}\ntile_size = Vector2i(128, 64)\n"
            );
            let level = open(&settings, &layer_node("A", &[([0, 0], FLOOR, 0), ([1, 3], SOLID, 0)])).level();
            let wall = level.grid.cleared().changes(&level.grid).next().unwrap();
            let expected = (DVec2::from(center) + 0.5) * DVec2::new(128.0, 64.0);
            assert_eq!(level.units.position(wall.as_dvec2(), 0.0).truncate(), expected, "{axis} {layout}");
        }
    }
}

#[test]
fn faults_and_limits_are_named() {
    let tiles = layer_node("A", &in_a_row(&[SOLID, FLOOR]));
    open("tile_shape = 3\n", &tiles).fails_with("node \"A\": hexagonal");
    open("", "").fails_with("no TileMapLayer or TileMap");
    open("", &tiles.replace("(\"AAAA", "(\"AAAAAAAA")).fails_with("end in the middle of one");
    open("", &layer_node("A", &[([-3000, 0], SOLID, 0), ([3000, 0], SOLID, 0)]))
        .fails_with("limit of 4096 cells a side");
    open("", &format!("a = [{}]", "0,".repeat(6_000_000))).fails_with("limit of 6000000 values");
    Files::new("a.tscn", format!("{HEADER}[node name=\"A\"]\nposition = Vector2(1,"))
        .fails_with("a.tscn, line 3");
    let looped = "[ext_resource path=\"a.tscn\" id=\"1\"]\n[node name=\"A\" instance=ExtResource(\"1\")]\n";
    Files::new("a.tscn", format!("{HEADER}{looped}")).fails_with("nested past the limit of 32");
}
