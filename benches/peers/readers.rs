//! How long each reader takes for a small level, and for the largest that its limits allow.

use std::fmt::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use wayline::level::{self, Selection};
use wayline::map::{Cell, Generator, Grid};

use crate::timed;

const SMALL_SIDE: i32 = 64;

/// A format: its file's name, the side of its largest level, and how to write a map in it.
type Format = (&'static str, i32, fn(&Grid) -> Vec<u8>);

const FORMATS: [Format; 10] = [
    ("rows.txt", 4096, |grid| rows(grid).into()),
    ("moving-ai.map", 4096, moving_ai),
    ("numbers.csv", 4096, |grid| numbers(grid, ["0", "1"], "\n").into()),
    ("mask.png", 4096, mask),
    ("tiles.tmx", 4096, tiled_xml),
    ("tiles.tmj", 4096, tiled_json),
    ("objects.tmx", 1400, tiled_objects),
    ("values.ldtk", 4096, ldtk),
    ("godot.tscn", 2800, godot),
    ("unity.unity", 1000, unity),
];

/// Prints the times, and checks the walls that each reader gives.
pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    for (name, largest_side, write) in FORMATS {
        let path = folder.path().join(name);
        let [small, large] = [(SMALL_SIDE, 20), (largest_side, 2)].map(|(side, rounds)| {
            let grid = Generator::Maze.generate(Cell::splat(side), 1).unwrap();
            std::fs::write(&path, write(&grid)).unwrap();
            seconds_to_read(&path, &grid, rounds)
        });
        let megabytes = path.metadata().unwrap().len() as f64 / 1e6;
        println!(
            "readers, {name}: {:.2} ms at {SMALL_SIDE} a side, {:.0} ms at {largest_side} a side ({megabytes:.0} MB)",
            small * 1e3,
            large * 1e3,
        );
    }
}

fn seconds_to_read(path: &Path, expected: &Grid, rounds: usize) -> f64 {
    let (grid, seconds) = timed(rounds, || level::read(path, &Selection::default()).unwrap().grid);
    assert!(grid == *expected, "{} gave other walls", path.display());
    seconds
}

fn cells(grid: &Grid) -> impl Iterator<Item = (Cell, bool)> {
    let all = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Cell::new(x, y)));
    all.map(|cell| (cell, grid.is_wall(cell)))
}

fn rows(grid: &Grid) -> String {
    grid.text_rows().collect::<Vec<_>>().join("\n")
}

/// The cells as `floor` and `wall`, with commas between those of a row.
fn numbers(grid: &Grid, [floor, wall]: [&str; 2], between_rows: &str) -> String {
    let row = |row: String| {
        row.chars().map(|symbol| if symbol == '#' { wall } else { floor }).collect::<Vec<_>>().join(",")
    };
    grid.text_rows().map(row).collect::<Vec<_>>().join(between_rows)
}

fn moving_ai(grid: &Grid) -> Vec<u8> {
    format!("type octile\nheight {0}\nwidth {0}\nmap\n{1}", grid.width(), rows(grid).replace('#', "@")).into()
}

fn mask(grid: &Grid) -> Vec<u8> {
    let pixels: Vec<u8> = cells(grid).map(|(_, is_wall)| if is_wall { 0 } else { 255 }).collect();
    let mut bytes = vec![];
    let encoder = png::Encoder::new(&mut bytes, grid.width() as u32, grid.height() as u32);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

fn tmx(grid: &Grid, body: &str) -> Vec<u8> {
    format!("<map width='{0}' height='{0}' tilewidth='16' tileheight='16'>{body}</map>", grid.width()).into()
}

/// A layer of floor and one of walls, with a player.
fn tiled_xml(grid: &Grid) -> Vec<u8> {
    let layer = |name: &str, tiles| {
        format!("<layer name='{name}'><data encoding='csv'>{}</data></layer>", numbers(grid, tiles, ",\n"))
    };
    let player = "<objectgroup><object name='player' x='24' y='24'/></objectgroup>";
    tmx(grid, &(layer("Floor", ["12", "0"]) + &layer("Walls", ["0", "57"]) + player))
}

fn tiled_json(grid: &Grid) -> Vec<u8> {
    let tileset =
        r#"{"firstgid": 1, "tiles": [{"id": 56, "properties": [{"name": "collides", "value": true}]}]}"#;
    format!(
        r#"{{"width": {0}, "height": {0}, "tilewidth": 16, "tileheight": 16, "tilesets": [{tileset}], "layers": [{{"data": [{1}]}}]}}"#,
        grid.width(),
        numbers(grid, ["12", "57"], ",\n"),
    )
    .into()
}

/// An object for each wall.
fn tiled_objects(grid: &Grid) -> Vec<u8> {
    let mut objects = String::new();
    for (cell, _) in cells(grid).filter(|&(_, is_wall)| is_wall) {
        writeln!(
            objects,
            "<object name='wall' x='{}' y='{}' width='16' height='16'/>",
            cell.x * 16,
            cell.y * 16
        )
        .unwrap();
    }
    tmx(grid, &format!("<objectgroup>{objects}</objectgroup>"))
}

fn ldtk(grid: &Grid) -> Vec<u8> {
    let layer = format!(
        r#"{{"__identifier": "Walls", "__type": "IntGrid", "__cWid": {0}, "__cHei": {0}, "__gridSize": 16, "intGridCsv": [{1}]}}"#,
        grid.width(),
        numbers(grid, ["0", "1"], ",\n"),
    );
    format!(r#"{{"levels": [{{"identifier": "Level", "layerInstances": [{layer}]}}]}}"#).into()
}

fn godot(grid: &Grid) -> Vec<u8> {
    let words =
        cells(grid).flat_map(|(cell, is_wall)| [cell.x as u16, cell.y as u16, 0, is_wall.into(), 0, 0]);
    let data =
        BASE64_STANDARD.encode([0].into_iter().chain(words).flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    format!(
        r#"[gd_scene format=4]
[sub_resource type="TileSetAtlasSource" id="atlas"]
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
[sub_resource type="TileSet" id="set"]
sources/0 = SubResource("atlas")
[node name="Level" type="TileMapLayer"]
tile_map_data = PackedByteArray("{data}")
tile_set = SubResource("set")
"#
    )
    .into()
}

fn unity(grid: &Grid) -> Vec<u8> {
    let owner = "  m_GameObject: {fileID: 1}\n";
    let mut text = format!(
        "%YAML 1.1\n--- !u!1 &1\nGameObject:\n  m_Name: Level\n--- !u!4 &2\nTransform:\n{owner}\
         --- !u!19719996 &3\nTilemapCollider2D:\n{owner}--- !u!1839735485 &4\nTilemap:\n{owner}  m_Tiles:\n"
    );
    let unchanging = "      m_TileSpriteIndex: 0\n      m_TileMatrixIndex: 0\n      m_TileColorIndex: 0\n      dummyAlignment: 0\n";
    for (cell, is_wall) in cells(grid) {
        let flags = u32::from(is_wall) << 30 | 1;
        writeln!(
            text,
            "  - first: {{x: {}, y: {}, z: 0}}\n    second:\n      serializedVersion: 2",
            cell.x, -cell.y
        )
        .unwrap();
        writeln!(text, "      m_TileIndex: 0\n{unchanging}      m_AllTileFlags: {flags}").unwrap();
    }
    (text + "  m_TileAssetArray: []\n").into()
}
