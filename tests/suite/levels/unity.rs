//! Unity scenes and prefabs.

use glam::DVec2;
use proptest::prelude::*;
use wayline::level::{self, Plane, Selection};
use wayline::map::Cell;

use super::{Files, any_rows, layer};
use crate::support::seeded;

const HEADER: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
// A tile's flags, by its collider type.
const NONE: u32 = 1;
const SPRITE: u32 = 1 << 30 | 1;
const GRID: u32 = 2 << 30 | 1;

/// A game object with the ID `id`, whose transform has the next ID.
fn game_object(id: i64, name: &str, father: i64, transform: &str) -> String {
    format!(
        "--- !u!1 &{id}\nGameObject:\n  m_Name: {name}\n  m_IsActive: 1\n\
         --- !u!4 &{}\nTransform:\n  m_GameObject: {{fileID: {id}}}\n  m_Father: {{fileID: {father}}}\n{transform}",
        id + 1
    )
}

fn component(class: i64, owner: i64, fields: &str) -> String {
    format!("--- !u!{class} &{class}{owner}\nComponent:\n  m_GameObject: {{fileID: {owner}}}\n{fields}")
}

fn grid(fields: &str, transform: &str) -> String {
    HEADER.to_owned() + &game_object(10, "Grid", 0, transform) + &component(156_049_354, 10, fields)
}

/// A tilemap in the grid. Each of `tiles` has its place and flags, and all are the asset `aa`.
fn tilemap(id: i64, name: &str, tiles: &[([i32; 2], u32)]) -> String {
    let tile = |([x, y], flags): &([i32; 2], u32)| {
        format!(
            "  - first: {{x: {x}, y: {y}, z: 0}}\n    second:\n      m_TileIndex: 0\n      m_AllTileFlags: {flags}\n"
        )
    };
    let assets =
        "  m_TileAssetArray:\n  - m_RefCount: 1\n    m_Data: {fileID: 11400000, guid: aa,\n      type: 2}\n";
    let fields = format!("  m_Tiles:\n{}{assets}", tiles.iter().map(tile).collect::<String>());
    game_object(id, name, 11, "") + &component(1_839_735_485, id, &fields)
}

fn collider(owner: i64, fields: &str) -> String {
    component(19_719_996, owner, fields)
}

/// A row of `width` cells whose first is a wall.
fn room(width: i32) -> String {
    let tiles: Vec<_> = (0..width).map(|x| ([x, 0], if x == 0 { GRID } else { NONE })).collect();
    tilemap(20, "Room", &tiles) + &collider(20, "")
}

fn instance(id: i64, guid: &str, changes: &[(i64, &str, &str)]) -> String {
    let change = |(target, path, value): &(i64, &str, &str)| {
        format!(
            "    - target: {{fileID: {target}}}\n      propertyPath: {path}\n      value: {value}\n      objectReference: {{fileID: 0}}\n"
        )
    };
    format!(
        "--- !u!1001 &{id}\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {{fileID: 0}}\n    m_Modifications:\n{}  m_SourcePrefab: {{fileID: 1, guid: {guid}}}\n",
        changes.iter().map(change).collect::<String>()
    )
}

fn meta(guid: &str) -> String {
    format!("fileFormatVersion: 2\nguid: {guid}\n")
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn tiles_keep_their_places_with_y_up(rows in any_rows(), left in -300..300i32, top in -300..300i32, line_end in prop::sample::select(&["\r\n", "\r"])) {
        prop_assume!(rows.concat().contains('#') && rows.concat().contains('.'));
        let mut tiles = vec![];
        for (down, row) in (0i32..).zip(&rows) {
            tiles.extend((left..).zip(row.chars()).map(|(x, symbol)| ([x, top - down], if symbol == '#' { SPRITE } else { NONE })));
        }
        let text = grid("", "") + &tilemap(20, "A", &tiles) + &collider(20, "");
        let files = Files::new("a.Prefab", format!("\u{feff}{}", text.replace('\n', line_end)));
        prop_assert_eq!(files.rows(), rows);
        let level = files.level();
        prop_assert_eq!(level.origin, Some(Cell::new(left, -top)));
        prop_assert_eq!(level.units.from_cells.translation, Cell::new(left, top).as_dvec2() + 0.5);
    }
}

#[test]
fn only_an_active_collider_that_is_no_trigger_blocks() {
    let with = |components: &str| {
        Files::new("a.unity", grid("", "") + &room(3) + &tilemap(30, "Walls", &[([2, 0], GRID)]) + components)
    };
    assert_eq!(with(&collider(30, "")).rows(), ["#.#"]);
    let merged = collider(30, "  m_UsedByComposite: 1\n") + &component(66, 30, "  m_IsTrigger: 1\n");
    for components in
        [String::new(), collider(30, "  m_IsTrigger: 1\n"), collider(30, "  m_Enabled: 0\n"), merged]
    {
        assert_eq!(with(&components).rows(), ["#.."], "{components}");
    }
    let inactive =
        tilemap(30, "B", &[([2, 0], GRID)]).replace("m_IsActive: 1", "m_IsActive: 0") + &collider(30, "");
    assert_eq!(Files::new("a.unity", grid("", "") + &room(3) + &inactive).rows(), ["#.."]);
}

#[test]
fn a_tiles_asset_overrules_what_the_scene_remembers() {
    let floor = tilemap(30, "Floor", &[([2, 0], NONE)]);
    let files = Files::new("Assets/Scenes/a.unity", grid("", "") + &room(2) + &floor);
    assert_eq!(files.rows(), ["#.."]);
    let files = files
        .with(
            "Assets/Tiles/Rock.asset",
            format!("{HEADER}--- !u!114 &1\nMonoBehaviour:\n  m_ColliderType: 2\n"),
        )
        .with("Assets/Tiles/Rock.asset.meta", meta("aa"));
    assert_eq!(files.rows(), ["##."]);
    assert!(files.level().files.iter().any(|path| path.ends_with("Rock.asset")));
    assert!(files.level().items.iter().any(|item| item.name == "tile:Rock"));

    let confined =
        level::read_within(&files.level, &Selection::default(), files.level.parent().unwrap()).unwrap();
    assert_eq!((confined.grid.wall_count(), confined.files.len()), (1, 1));
}

#[test]
fn level_units_are_those_of_the_grid() {
    let units = |fields: &str, transform: &str| {
        Files::new("a.unity", grid(fields, transform) + &room(2)).level().units
    };
    let sized = units("  m_CellSize: {x: 0.5, y: 0.5, z: 0}\n", "  m_LocalPosition: {x: 10, y: 20, z: 3}\n");
    assert_eq!(sized.position(DVec2::new(1.0, 1.0), 2.0).to_array(), [10.75, 19.75, 2.0]);
    let flat = units("  m_CellSwizzle: 1\n", "");
    assert_eq!((flat.plane, flat.position(DVec2::X, 2.0).to_array()), (Plane::UnityXz, [1.5, 2.0, 0.5]));
    let isometric = units("  m_CellSize: {x: 1, y: 0.5, z: 1}\n  m_CellLayout: 2\n", "");
    assert_eq!(isometric.position(DVec2::X, 0.0).to_array(), [0.5, 0.5, 0.0]);
}

#[test]
fn prefabs_are_placed_and_overridden() {
    let first = instance(500, "bb", &[]);
    let changes = [
        (11, "m_LocalPosition.x", "3"),
        (183_973_548_520, "m_Tiles.Array.size", "3"),
        (183_973_548_520, "m_Tiles.Array.data[2].first.x", "2"),
        (183_973_548_520, "m_Tiles.Array.data[2].second.m_AllTileFlags", "2147483649"),
    ];
    let player = instance(
        700,
        "cc",
        &[(1, "m_Name", "Player"), (2, "m_LocalPosition.x", "4.5"), (2, "m_LocalPosition.y", "0.5")],
    );
    let files =
        Files::new("Assets/a.unity", [HEADER, &first, &instance(9000, "bb", &changes), &player].concat());
    files.fails_with("the tiles of a prefab that was not found");
    let files =
        files.with("Assets/Room.prefab", grid("", "") + &room(2)).with("Assets/Room.prefab.meta", meta("bb"));
    assert_eq!(files.rows(), ["#..#.#"]);
    assert_eq!(files.level().start, Some(Cell::new(4, 0)));
    assert!(files.level().summary.ends_with("prefabs not found: 1"));
}

#[test]
fn fixed_colliders_are_offered_and_asked_about_when_they_outnumber_the_tiles() {
    let with = |width: i32, more: &str| {
        let block = game_object(40, "Crate", 0, "  m_LocalPosition: {x: 2.5, y: 0.5, z: 0}\n")
            + &component(61, 40, &format!("  m_Size: {{x: {width}, y: 1}}\n"));
        Files::new("a.unity", grid("", "") + &room(5) + &block + more)
    };
    assert_eq!(with(1, "").level().summary, r#"Walls: layer "Room" (1 cell); not taken: layer "Bodies""#);
    assert_eq!(with(1, "").rows_of(&layer("object:Crate")), ["..#.."]);
    assert_eq!(with(3, "").answers(), ["Room", "Room+Bodies"]);
    assert_eq!(with(3, &component(50, 40, "  m_BodyType: 0\n")).rows(), ["#...."]);
}

#[test]
fn faults_and_limits_are_named() {
    let fails = |text: String, words: &str| Files::new("a.unity", text).fails_with(words);
    let whole = grid("", "") + &room(2);
    fails(grid("  m_CellLayout: 1\n", "") + &room(2), "Tilemap \"Room\": a hexagonal Grid");
    fails(grid("", ""), "no active Tilemap");
    fails(String::new(), "it holds no Unity objects");
    fails(grid("  m_CellSize: {x: 1\n  a: ]\n", ""), "a.unity, line 1");
    fails(whole.replace("x: 1,", "x: one,"), "line 30: \" one\" is not a valid x");
    fails(whole[..whole.find("  m_TileAssetArray").unwrap()].to_owned(), "ends in the middle of a Tilemap");
    fails(
        grid("", "") + &tilemap(20, "A", &[([0, 0], GRID), ([0, 5000], GRID)]),
        "limit of 4096 cells a side",
    );
    let with_prefab = |prefab: String, changes| {
        Files::new("a.unity", HEADER.to_owned() + &instance(5, "bb", changes))
            .with("b.prefab", prefab)
            .with("b.prefab.meta", meta("bb"))
    };
    with_prefab(HEADER.to_owned() + &instance(6, "bb", &[]), &[]).fails_with("nested past the limit of 32");
    with_prefab(whole, &[(183_973_548_520, "m_Tiles.Array.size", "4000000000")])
        .fails_with("limit of 8000000 values");
}
