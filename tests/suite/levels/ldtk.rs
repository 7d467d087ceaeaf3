//! LDtk projects.

use serde_json::{Value, json};
use wayline::level::Selection;
use wayline::map::Cell;

use super::{Files, layer, question, values};

/// A layer of 2 x 2 cells of 8 pixels, with `fields` added or replaced.
fn layer_with(name: &str, fields: &Value) -> Value {
    let mut layer =
        json!({"__identifier": name, "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 8});
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    layer
}

fn int_grid(name: &str, cells: [u32; 4]) -> Value {
    layer_with(name, &json!({"intGridCsv": cells}))
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "layerInstances": layers})
}

fn project(levels: &[Value]) -> Files {
    Files::new("a.ldtk", json!({"levels": levels, "worlds": []}).to_string())
}

fn named(level: &str) -> Selection {
    Selection { level: Some(level.into()), ..Selection::default() }
}

#[test]
fn values_pick_the_walls_in_the_new_format_and_the_old() {
    let old = layer_with("A", &json!({"intGrid": [{"coordId": 1, "v": 0}, {"coordId": 2, "v": 1}]}));
    for layer in [int_grid("A", [0, 1, 2, 0]), old] {
        let files = project(&[level("One", &[layer])]);
        assert_eq!(files.rows_of(&super::layer("A")), [".#", "#."]);
        assert_eq!(files.rows_of(&values(&[2])), ["..", "#."]);
    }
}

#[test]
fn levels_are_chosen_by_name_or_number_across_worlds() {
    let world = |name, levels: &[Value]| json!({"identifier": name, "levels": levels});
    let start = |cells| level("Start", &[int_grid("A", cells)]);
    let linked = json!({"identifier": "Far", "layerInstances": null, "externalRelPath": "a/far.ldtkl"});
    let worlds = [world("Up", &[start([1, 0, 0, 0])]), world("Down", &[start([0, 1, 0, 0]), linked])];
    let files = Files::new("a.json", json!({"levels": [], "worlds": worlds}).to_string())
        .with("a/far.ldtkl", level("Far", &[int_grid("A", [0, 0, 1, 0])]).to_string());
    assert_eq!(files.rows(), ["#.", ".."]);
    assert_eq!(files.rows_of(&named("Down/Start")), [".#", ".."]);
    assert_eq!(files.rows_of(&named("far")), ["..", "#."]);
    assert_eq!(files.read(&named("2")).unwrap().files[1], files.folder.path().join("a/far.ldtkl"));
    for wrong in ["Start", "3"] {
        let message = files.read(&named(wrong)).unwrap_err().to_string();
        assert!(message.contains(r#"map.level can be "Up/Start", "Down/Start", "Down/Far""#), "{message}");
    }
}

#[test]
fn several_layers_are_offered_with_previews() {
    let layers = [int_grid("Water", [1, 0, 0, 0]), int_grid("Rock", [0, 1, 1, 1])];
    let files = project(&[level("One", &layers), level("Two", &[])]);
    files.fails_with(r#"map.level can be "One", "Two""#);
    assert_eq!(files.answers(), ["Rock", "Water"]);
    let rock = &question(files.read(&Selection::default())).answers[0];
    assert_eq!(rock.preview, files.read(&layer("Rock")).unwrap().grid);
    assert_eq!(rock.preview.wall_count(), 3);
    assert!(files.read(&named("Two")).unwrap_err().to_string().contains("level \"Two\": it has no layer"));
}

#[test]
fn entities_land_on_the_grid_of_the_walls() {
    let entity = |name, x, y| json!({"__identifier": name, "__grid": [x, y]});
    let entities = [entity("Chest", 0, 0), entity("Start", 0, 3), entity("Goal", 1, 0)];
    let fields =
        json!({"__type": "Entities", "__gridSize": 4, "__pxTotalOffsetX": 4, "entityInstances": entities});
    let read = project(&[level("One", &[layer_with("Things", &fields), int_grid("A", [0; 4])])]).level();
    assert_eq!((read.start, read.goal), (Some(Cell::new(0, 1)), Some(Cell::new(1, 0))));
}

#[test]
fn values_are_judged_by_their_names() {
    let named = |layer: &str, names: [&str; 3]| {
        let values: Vec<Value> =
            (1..).zip(names).map(|(value, name)| json!({"value": value, "identifier": name})).collect();
        let layer = layer_with(layer, &json!({"layerDefUid": 7, "intGridCsv": [0, 1, 2, 3]}));
        let definitions = json!({"layers": [{"uid": 7, "intGridValues": values}]});
        Files::new("a.ldtk", json!({"defs": definitions, "levels": [level("One", &[layer])]}).to_string())
    };
    assert_eq!(named("Collisions", ["dirt", "ladder", "stone"]).rows(), [".#", ".#"]);
    assert_eq!(named("Cells", ["floor", "wall", "door"]).rows(), ["..", "#."]);
    assert_eq!(
        named("Cells", ["wall", "water", "grass"]).answers(),
        ["value:Cells/wall", "value:Cells/wall+value:Cells/water"]
    );
    assert_eq!(named("Cells", ["wall", "water", "grass"]).rows_of(&layer("water")), ["..", "#."]);
}

#[test]
fn the_map_has_the_grid_of_the_layer_that_gives_its_walls() {
    let cells = [&[1], &[0; 15][..]].concat();
    let fine = layer_with("Walls", &json!({"__cWid": 4, "__cHei": 4, "__gridSize": 4, "intGridCsv": cells}));
    let files = project(&[level("One", &[int_grid("Biomes", [0, 0, 0, 1]), fine])]);
    assert_eq!(files.rows(), ["#...", "....", "....", "...."]);
    assert_eq!(files.level().units.position(glam::DVec2::ONE, 0.5), glam::DVec3::new(6.0, 6.0, 2.0));
    assert_eq!(files.rows_of(&layer("Biomes")), ["..", ".#"]);
}

#[test]
fn faults_are_placed_in_the_whole_file() {
    Files::new("a.ldtk", "{\"levels\":\n[\n  {\"identifier\": 7}]}").fails_with("line 3, column 18");
    Files::new("a.ldtk", "{\"levels\": [").fails_with("ends before its JSON does");
    let broken = |fields| project(&[level("One", &[layer_with("A", &fields)])]);
    broken(json!({"intGridCsv": [1]})).fails_with("layer \"A\": the data ends after 1 of its 4");
    broken(json!({"intGrid": [{"coordId": 4, "v": 0}]})).fails_with("outside its layer");
    broken(json!({"__cWid": 4_000_000_000u32})).fails_with("limit of 4096");
}
