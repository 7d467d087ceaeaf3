//! Tiled maps: their encodings, and where the walls are found.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use glam::DVec2;
use proptest::prelude::*;
use serde_json::json;
use wayline::map::Cell;

use super::{Files, any_rows, as_numbers, layer, values};
use crate::support::seeded;

pub const SOLID_TILE_5: &str = r#"<tileset firstgid="1">
    <tile id="4"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>"#;

/// An orthogonal map with tiles of 10 pixels.
pub fn tmx(width: usize, height: usize, body: &str) -> String {
    let attributes = format!(r#"width="{width}" height="{height}" tilewidth="10" tileheight="10""#);
    format!(r#"<?xml version="1.0"?><map orientation="orthogonal" infinite="0" {attributes}>{body}</map>"#)
}

pub fn tiles(name: &str, list: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{list}</data></layer>"#)
}

pub fn packed(bytes: &[u8], compression: &str) -> String {
    let mut packed = vec![];
    match compression {
        "zlib" => drop(flate2::read::ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)),
        "gzip" => drop(flate2::read::GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)),
        "zstd" => {
            packed = ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest);
        }
        _ => packed = bytes.into(),
    }
    BASE64_STANDARD.encode(packed)
}

pub fn row(body: &[&str]) -> Files {
    Files::new("a.tmx", tmx(3, 1, &body.concat()))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_encoding_gives_the_same_walls(rows in any_rows()) {
        let (width, height) = (rows[0].len(), rows.len());
        let gids: Vec<u32> = rows.concat().chars().map(|symbol| if symbol == '#' { 0xf0ff_ff00 } else { 0 }).collect();
        let xml = |data: String| Files::new("a.tmx", tmx(width, height, &format!("<layer>\r\n{data}</layer>")));
        let json = |name, layer| {
            let map = json!({"width": width, "height": height, "tilewidth": 8, "tileheight": 8, "layers": [layer]});
            Files::new(name, format!("\u{feff}{map}").replace('/', "\\/"))
        };
        let elements: String = gids.iter().map(|gid| format!("<tile gid='{gid}'/>").replace(" gid='0'", "")).collect();
        let mut maps = vec![
            xml(format!("<data>{elements}</data>")),
            xml(format!("<data encoding='csv'>\r\n{}\r\n</data>", as_numbers(&rows, "7", ",").join(",\r\n"))),
            json("a.JSON", json!({"data": gids})),
        ];
        for compression in ["", "zlib", "gzip", "zstd"] {
            let data = packed(&gids.iter().flat_map(|gid| gid.to_le_bytes()).collect::<Vec<_>>(), compression);
            maps.push(xml(format!("<data encoding='base64' compression='{compression}'>\n  {data}\n</data>")));
            maps.push(json("a.tmj", json!({"encoding": "base64", "compression": compression, "data": data})));
        }
        for map in maps {
            prop_assert_eq!(&map.rows(), &rows);
        }
    }
}

#[test]
fn a_flipped_solid_tile_is_a_wall() {
    assert_eq!(row(&[SOLID_TILE_5, &tiles("Ground", "2147483653,2147483652,4026531845")]).rows(), ["#.#"]);
}

#[test]
fn solid_tiles_come_from_linked_tilesets_in_either_format() {
    let shapes = r#"<tileset>
        <tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile>
        <tile id="1"><objectgroup><object name="muzzle"><point/></object></objectgroup></tile></tileset>"#;
    let flag = |value| json!([{"name": "Solid", "type": "bool", "value": value}]);
    let flags = json!({"tiles": [
        {"id": 0, "properties": flag(false), "objectgroup": {"objects": [{"width": 4, "height": 4}]}},
        {"id": 1, "properties": flag(true)},
    ]});
    let tilesets =
        r#"<tileset firstgid="1" source="../a.tsx"/><tileset firstgid="11" source="b &amp; c.tsj"/>"#;
    let body = [tilesets, &tiles("Low", "1,2,11,0"), &tiles("High", "0,0,0,12")].concat();
    let files = Files::new("maps/a.tmx", tmx(4, 1, &body));
    files.fails_with("a.tmx needs this file");
    let files = files.with("a.tsx", shapes).with("maps/b & c.tsj", flags.to_string());
    assert_eq!(files.rows(), ["#..#"]);
    assert_eq!(files.rows_of(&layer("Low")), ["#..."]);
    assert_eq!(files.level().wall_names, ["solid-tiles"]);
    let read = ["maps/a.tmx", "maps/../a.tsx", "maps/b & c.tsj"].map(|name| files.folder.path().join(name));
    assert_eq!(files.level().files, read);
}

#[test]
fn the_one_plain_candidate_is_found() {
    let (ground, first) = (tiles("Ground", "1,1,1"), tiles("A", "1,0,0"));
    for name in ["Collisions", "WALLS", "collision_layer", "Obstacle Tiles"] {
        assert_eq!(row(&[&ground, &tiles(name, "1,0,0")]).rows(), ["#.."]);
    }
    let flagged = r#"<properties><property name="collides" value="true"/></properties><data"#;
    assert_eq!(row(&[&ground, &first.replace("<data", flagged)]).rows(), ["#.."]);
    assert_eq!(row(&[&ground, "<group name='Walls'>", &first, "</group>"]).rows(), ["#.."]);
    assert_eq!(row(&[&tiles("Empty", "0,0,0"), &first]).rows(), ["#.."]);
    assert_eq!(row(&[SOLID_TILE_5, &ground, &tiles("Walls", "5,0,0")]).rows(), ["#.."]);
    assert_eq!(row(&[&tiles("A", "1,2,3")]).rows_of(&values(&[2])), [".#."]);
}

#[test]
fn anything_less_plain_is_asked() {
    let ground = tiles("Ground", "1,1,1");
    assert_eq!(row(&[&ground, &tiles("Wall tops", "1,0,0")]).answers(), ["Wall tops"]);
    assert_eq!(row(&[&ground, &tiles("Walls", "0,0,0"), &tiles("A", "0,1,0")]).answers(), ["A"]);
    assert_eq!(row(&[&tiles("Ground", "1,1,0")]).answers(), ["Ground", "outside:Ground"]);
}

#[test]
fn every_layer_can_be_named() {
    let grouped = |group, list| format!("<group name='{group}'>{}</group>", tiles("A", list));
    let map = row(&[
        &grouped("Up", "1,0,0"),
        &grouped("Down", "0,1,0"),
        &tiles("B", "0,0,1"),
        &tiles("B", "1,1,0"),
    ]);
    assert_eq!(map.answers()[..4], ["Up/A", "Down/A", "B", "B (3)"]);
    assert_eq!(map.rows_of(&layer("down/a")), [".#."]);
    assert_eq!(map.rows_of(&layer("B (3)")), ["##."]);
    assert!(map.read(&layer("A")).unwrap_err().to_string().contains(r#"map.layer can be "Up/A", "Down/A""#));
}

#[test]
fn an_infinite_map_spans_the_chunks_of_all_its_layers() {
    let chunk = |x, y, data| json!({"x": x, "y": y, "width": 2, "height": 1, "data": data});
    let map = json!({"infinite": true, "width": 9999, "height": 1, "tilewidth": 10, "tileheight": 10, "layers": [
        {"name": "Walls", "chunks": [chunk(-2, -1, [1, 0]), chunk(0, 0, [0, 1])]},
        {"name": "Ground", "chunks": [chunk(0, 1, [1, 1])]},
        {"objects": [{"name": "Start", "x": -5, "y": -5}, {"type": "goal", "x": 0, "y": 10, "width": 10, "height": 10}]},
    ]});
    let chunk = |x, y, list| format!("<chunk x='{x}' y='{y}' width='2' height='1'>{list}</chunk>");
    let body = [
        &tiles("Walls", &(chunk(-2, -1, "1,0") + &chunk(0, 0, "0,1"))),
        &tiles("Ground", &chunk(0, 1, "1,1")),
        "<objectgroup><object name='start' x='-5' y='-5'/><object class='Goal' x='1' y='11'/></objectgroup>",
    ];
    let xml = tmx(1, 1, &body.concat()).replace(r#"infinite="0""#, r#"infinite="1""#);
    for files in [Files::new("a.tmj", map.to_string()), Files::new("a.tmx", xml)] {
        let level = files.level();
        assert_eq!(files.rows(), ["#...", "...#", "...."]);
        assert_eq!(level.origin, Some(Cell::new(-2, -1)));
        assert_eq!(level.units.from_cells.translation, DVec2::new(-15.0, -5.0));
        assert_eq!((level.start, level.goal), (Some(Cell::new(1, 0)), Some(Cell::new(2, 2))));
    }
}

#[test]
fn level_units_are_the_pixels_that_tiled_draws_at() {
    let map = tmx(3, 2, &tiles("Walls", "1,0,0,0,0,0"));
    let at =
        |map: &str| Files::new("a.tmx", map).level().units.from_cells.transform_point2(DVec2::new(2.0, 1.0));
    assert_eq!(at(&map), DVec2::new(25.0, 15.0));
    let isometric = map.replace("orthogonal", "isometric").replace(r#"tilewidth="10""#, r#"tilewidth="20""#);
    assert_eq!(at(&isometric), DVec2::new(30.0, 20.0));
    assert_eq!(Files::new("a.tmx", map).level().origin, None);
}

#[test]
fn the_offsets_of_groups_and_layers_add_up() {
    let moved = |offset| tiles("A", "1,0,1").replace("<layer", &format!("<layer offsetx='{offset}'"));
    assert_eq!(row(&["<group offsetx='30'>", &moved(-21), "</group>"]).rows(), [".#."]);
    assert_eq!(row(&[&moved(-20)]).rows(), ["#.."]);
}

#[test]
fn faults_name_their_place_and_cause() {
    row(&[&tiles("A", "1,0")]).fails_with("layer \"A\": the data ends after 2 of its 3 cells");
    row(&[&tiles("A", "1,0,1,1")]).fails_with("more data");
    row(&[&tiles("A", "1,x,1")]).fails_with("value 2 is \"x\"");
    row(&["<layer><data encoding='base64' compression='lzma'>AAAA</data></layer>"]).fails_with("\"lzma\"");
    row(&["\n <layer offsetx='left'/>"]).fails_with("line 2, column 2: \"left\" is not a valid offsetx");
    row(&[]).fails_with("no layer with tiles or shapes");
    for orientation in ["hexagonal", "staggered"] {
        let map = tmx(1, 1, &tiles("A", "1")).replace("orthogonal", orientation);
        Files::new("a.tmx", map).fails_with(&format!("{orientation} maps cannot be read as a square grid"));
    }
    Files::new("a.tmj", "{\n\"width\": \"wide\"}").fails_with("line 2, column 15: invalid type");
    Files::new("a.json", "{\"name\": 1}").fails_with("neither a Tiled map nor an LDtk project");
    Files::new("a.bmp", "").fails_with(".map, .txt");
}

#[test]
fn a_half_written_map_is_never_taken_for_a_whole_one() {
    let whole = tmx(3, 1, &[tiles("Ground", "1,1,1"), tiles("Walls", "1,0,0")].concat());
    for length in 0..whole.len() {
        Files::new("a.tmx", &whole[..length]).fails_with("a.tmx, line 1");
    }
}
