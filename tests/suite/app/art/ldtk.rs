//! LDtk's art. Its tiles are written out as a Tiled map, which `tmxrasterizer` draws.

use std::path::Path;

use serde_json::{Value, json};
use wayline::internals::level::{ArtSelection, LevelArt};
use wayline::internals::picture::Picture;
use wayline::internals::random::Random;

use super::{BLUE, Folder, RED, assert_alike, noise};
use crate::support::data;

/// The tile layers of one level as a map with an object for each tile.
fn as_tiled(path: &Path, index: usize) -> String {
    let project: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let level = &project["levels"][index];
    let number = |value: &Value| value.as_i64().unwrap();
    let mut tilesets = String::new();
    let mut layers = String::new();
    for (nth, layer) in (0..).zip(level["layerInstances"].as_array().unwrap().iter().rev()) {
        let Some(image) = layer["__tilesetRelPath"].as_str().filter(|_| layer["visible"] == true) else {
            continue;
        };
        let image = path.with_file_name(image);
        let side = number(&layer["__gridSize"]);
        let columns = i64::from(Picture::read(&image).unwrap().width) / side;
        let first = 1 + 100_000 * nth;
        tilesets += &format!(
            r#"<tileset firstgid="{first}" name="{nth}" tilewidth="{side}" tileheight="{side}"><image source="{}"/></tileset>"#,
            image.display()
        );
        for tile in ["autoLayerTiles", "gridTiles"].iter().flat_map(|list| layer[list].as_array().unwrap()) {
            let flips = number(&tile["f"]);
            let gid = first + number(&tile["src"][1]) / side * columns + number(&tile["src"][0]) / side;
            let gid = gid | (flips & 1) << 31 | (flips & 2) << 29;
            let x = number(&tile["px"][0]) + number(&layer["__pxTotalOffsetX"]);
            let y = number(&tile["px"][1]) + number(&layer["__pxTotalOffsetY"]) + side;
            let opacity = layer["__opacity"].as_f64().unwrap() * tile["a"].as_f64().unwrap_or(1.0);
            layers += &format!(
                r#"<objectgroup opacity="{opacity}"><object gid="{gid}" x="{x}" y="{y}"/></objectgroup>"#
            );
        }
    }
    let [width, height] = [&level["pxWid"], &level["pxHei"]];
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="{width}" tileheight="{height}">{tilesets}{layers}</map>"#
    )
}

fn check(folder: &Folder, path: &Path, index: usize) {
    let ours = folder.art_of(path, &[format!("map.level={index}"), "stage.hidden_layers=Entities".into()]);
    let theirs = folder.rasterized(&folder.put("copy.tmx", as_tiled(path, index)), &[]);
    assert_alike(&ours, &theirs, &format!("level {index} of {}", path.display()));
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn real_levels_look_as_their_tiles_do_in_tiled() {
    let folder = Folder::new();
    for (path, levels) in [
        ("ldtk/ldtk-samples/Typical_TopDown_example.ldtk", 3),
        ("ldtk/ldtk-samples/AutoLayers_1_basic.ldtk", 1),
        ("games/bevy_ecs_ldtk/assets/tile-based-game.ldtk", 1),
    ] {
        for index in 0..levels {
            check(&folder, &data(path), index);
        }
    }
}

/// A project whose level is 32 by 16 pixels, with `layers` from the top down.
fn project(layers: &[Value], entities: &Value) -> Value {
    let complete = |own: &Value| {
        let mut layer = json!({
            "__cWid": 4, "__cHei": 2, "__gridSize": 8, "__opacity": 1, "visible": true, "__tilesetDefUid": 7,
            "__tilesetRelPath": "sheet.png", "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
            "autoLayerTiles": [], "gridTiles": [],
        });
        layer.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
        layer
    };
    let tileset = json!({ "uid": 7, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": 8 });
    let layers: Vec<Value> = layers.iter().map(complete).collect();
    json!({
        "defs": { "layers": [], "tilesets": [tileset], "entities": entities },
        "levels": [{ "identifier": "One", "pxWid": 32, "pxHei": 16, "layerInstances": layers }],
    })
}

#[test]
fn stacked_flipped_faded_and_shifted_tiles_look_as_they_do_in_tiled() {
    let folder = Folder::new();
    let random = &mut Random::new(3);
    folder.put_picture("sheet.png", &noise([24, 16], random, None));
    let mut tiles = |opacity: f64| -> Vec<Value> {
        let tile = |_| {
            let [x, y, column, row] = [4, 2, 3, 2].map(|count| 8 * random.below(count));
            json!({ "px": [x, y], "src": [column, row], "f": random.below(4), "a": opacity })
        };
        (0..6).map(tile).collect()
    };
    let layers = [
        json!({ "__identifier": "Unseen", "__type": "Tiles", "gridTiles": tiles(1.0), "visible": false }),
        json!({ "__identifier": "Props", "__type": "Tiles", "gridTiles": tiles(0.9), "__opacity": 0.7,
                "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2 }),
        json!({ "__identifier": "Rules", "__type": "AutoLayer", "autoLayerTiles": tiles(1.0) }),
    ];
    check(&folder, &folder.put("a.ldtk", project(&layers, &json!([])).to_string()), 0);
}

#[test]
fn entities_and_the_background_are_art_and_the_player_is_not() {
    let folder = Folder::new();
    folder.put_picture("sheet.png", &Picture::filled([8, 8], RED));
    folder.put_picture("sky.png", &Picture::filled([4, 4], BLUE));
    let entity = |name: &str, kind: u32, x: u32| {
        json!({ "__identifier": name, "defUid": kind, "px": [x, 16], "__pivot": [0, 1], "width": 8, "height": 16,
                "__tile": { "tilesetUid": 7, "x": 0, "y": 0, "w": 8, "h": 8 } })
    };
    let instances = [entity("Door", 1, 0), entity("Chest", 2, 8), entity("Player", 1, 16)];
    let layers = [json!({ "__identifier": "Things", "__type": "Entities", "entityInstances": instances })];
    let kinds =
        json!([{ "uid": 1, "tileRenderMode": "Stretch" }, { "uid": 2, "tileRenderMode": "FitInside" }]);
    let mut project = project(&layers, &kinds);
    let level = &mut project["levels"][0];
    level["bgRelPath"] = "sky.png".into();
    level["__bgPos"] = json!({ "topLeftPx": [0, 0], "scale": [7, 4], "cropRect": [0, 0, 4, 4] });
    let art = folder.art_of(&folder.put("a.ldtk", project.to_string()), &[]);
    let row = |y: u32| [4, 12, 20, 30].map(|x| art.pixel(x, y));
    assert_eq!([row(4), row(12)], [[RED, BLUE, BLUE, [0; 4]], [RED, RED, BLUE, [0; 4]]]);
}

#[test]
fn a_layer_above_the_players_is_overhead() {
    let folder = Folder::new();
    folder.put_picture("sheet.png", &Picture::filled([8, 8], RED));
    let tiles = |name: &str| json!({ "__identifier": name, "__type": "Tiles", "gridTiles": [{ "px": [0, 0], "src": [0, 0], "f": 0 }] });
    let player = json!({ "__identifier": "Player", "defUid": 1, "px": [8, 8], "__pivot": [0, 0], "width": 8, "height": 8 });
    let things = json!({ "__identifier": "Things", "__type": "Entities", "entityInstances": [player] });
    let project = project(&[tiles("C"), things, tiles("B"), tiles("A")], &json!([]));
    let level = LevelArt::read(&folder.put("a.ldtk", project.to_string()), &ArtSelection::default());
    let overhead: Vec<bool> = level.art.unwrap().layers.iter().map(|layer| layer.is_overhead).collect();
    assert_eq!(overhead, [false, false, true]);
}
