//! Costs and heights from a level's layers, classes, values and properties.

use std::fs;

use wayline::guide::World;
use wayline::map::Field;
use wayline::{Guide, Scene};

use crate::support::data;

/// Four cells in a row. The ground is grass, grass, a rock and grass; then a layer of water and a zone lie on top.
const TILED: &str = r#"<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="land" tilewidth="16" tileheight="16" tilecount="5" columns="5">
  <tile id="0" type="grass"/>
  <tile id="1" type="grass"><properties><property name="height" type="float" value="1.5"/></properties></tile>
  <tile id="2" type="rock"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  <tile id="4" type="lava"/>
 </tileset>
 <layer name="Ground" width="4" height="1"><data encoding="csv">1,2,3,1</data></layer>
 <layer name="Water" width="4" height="1"><data encoding="csv">0,0,0,4</data></layer>
 <objectgroup name="Zones"><object id="1" name="swamp" x="0" y="0" width="16" height="16"/></objectgroup>
</map>"#;

fn world(name: &str, level: &str, keys: &str) -> Result<World, String> {
    let folder = tempfile::tempdir().unwrap();
    let mut scene = Scene::parse(&format!("[map]\n{keys}")).unwrap();
    fs::write(scene.map.file.insert(folder.path().join(name)), level).unwrap();
    Guide::new(&scene).map(|guide| World::clone(&guide.world)).map_err(|error| error.to_string())
}

fn costs(name: &str, level: &str, table: &str) -> Vec<f64> {
    world(name, level, &format!("costs = {table}")).unwrap().costs.unwrap().row(0).to_vec()
}

#[test]
fn a_higher_layer_and_a_more_exact_name_win() {
    for (table, expected) in [
        ("{ water = 10 }", [1.0, 1.0, 1.0, 10.0]),
        ("{ Ground = 2, Grass = 1.5, Water = 10 }", [1.5, 1.5, 2.0, 10.0]),
        ("{ grass = 1.5, 'tile:land/1' = 3, swamp = 4, Water = 1 }", [4.0, 3.0, 1.0, 1.0]),
        ("{ 2 = 7, height = 2, 4 = 5, lava = 9, 77 = 9 }", [1.0, 7.0, 1.0, 5.0]),
    ] {
        assert_eq!(costs("a.tmx", TILED, table), expected, "{table}");
    }
}

#[test]
fn a_property_that_holds_a_number_is_multiplied() {
    let world = world("a.tmx", TILED, "heights = { height = 0.5, Water = -0.25 }").unwrap();
    assert_eq!(world.ground.unwrap().heights().row(0), [0.0, 0.75, 0.0, -0.25]);
}

#[test]
fn what_has_a_cost_is_floor_unless_it_is_stated_to_block() {
    let rows =
        |name, level, keys| world(name, level, keys).map(|world| world.solid.text_rows().collect::<String>());
    assert_eq!(rows("a.tmx", TILED, "costs = { Water = 10, rock = 3 }").unwrap(), "..#.");
    assert_eq!(rows("a.tmx", TILED, "costs = { Water = 10 }\nlayer = 'Water'").unwrap(), "...#");
    let moat = "#.~.#";
    assert!(rows("a.txt", moat, "").unwrap_err().contains("does not say"));
    assert_eq!(rows("a.txt", moat, "costs = { '~' = 10 }").unwrap(), "#...#");
    assert_eq!(costs("a.txt", moat, "{ '~' = 10 }"), [1.0, 1.0, 10.0, 1.0, 1.0]);
    assert_eq!(rows("a.csv", "1,0,2,3,1", "costs = { 2 = 4, 3 = 0.5 }").unwrap(), "#...#");
    assert_eq!(costs("a.csv", "1,0,2,3,1", "{ 2 = 4, 3 = 0.5 }"), [1.0, 1.0, 4.0, 0.5, 1.0]);
}

#[test]
fn a_misspelt_name_is_refused_with_those_that_there_are() {
    let error = world("a.tmx", TILED, "costs = { gras = 2 }").unwrap_err();
    assert!(
        error.contains("nothing is named \"gras\"; map.costs can name") && error.contains("class:grass"),
        "{error}"
    );
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn an_intgrid_value_has_its_cost_wherever_the_file_has_it() {
    let path = data("ldtk/ldtk-samples/Typical_TopDown_example.ldtk");
    let project: serde_json::Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    let layers = project["levels"][0]["layerInstances"].as_array().unwrap();
    let layer = layers.iter().find(|layer| layer["__identifier"] == "Collisions").unwrap();
    let mut values = layer["intGridCsv"].as_array().unwrap().iter();
    let mut scene = Scene::parse("map.costs = { 1 = 6 }\nmap.layer = 'Collisions'").unwrap();
    scene.map.file = Some(path);
    let costs = Guide::new(&scene).unwrap().world.costs.clone().unwrap();
    assert_eq!(costs, Field::from_fn(costs.size(), |_| if values.next().unwrap() == 1 { 6.0 } else { 1.0 }));
}
