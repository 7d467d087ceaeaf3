//! Files of costs and heights, and painted ones in scenes.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use proptest::prelude::*;
use wayline::map::{Cell, Field, Painted};
use wayline::{Guide, Scene};

use crate::maps_support::scene;
use crate::support::seeded;

/// What the `key` gives a map of three by two cells, when it names a file with this `name` and `content`.
fn read(key: &str, name: &str, content: &[u8]) -> Result<Vec<f64>, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    let path = folder.path().join("scene.toml");
    fs::write(&path, format!("[map]\nrows = ['...', '...']\nheight_scale = 2\n{key} = '{name}'")).unwrap();
    let scene = Scene::load(&path).unwrap();
    let guide = Guide::new(&scene).map_err(|error| error.to_string())?;
    assert!(guide.files(&scene).iter().any(|file| file.file_name() == Some(Path::new(name).as_os_str())));
    let field: &Field = guide.world.costs.as_ref().or(guide.world.level.heights.as_ref()).unwrap();
    Ok([field.row(0), field.row(1)].concat())
}

fn png(width: u32, color: png::ColorType, depth: png::BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 2);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

#[test]
fn a_sheet_gives_the_same_however_it_was_saved() {
    for text in [
        "1,2.5,3\n0.5,1,10\n",
        "\u{feff}Costs of the village\r\n\r\n1;2,5;3\r\n0,5;1;10",
        "a\tb\tc\n1\t2.5\t3\n.5\t1\t1e1\n\n",
        "\"1\", 2.5 ,3,\r0.5,1.0,10,\r",
    ] {
        for key in ["cost_file", "height_file"] {
            assert_eq!(
                read(key, "cells.CSV", text.as_bytes()),
                Ok(vec![1.0, 2.5, 3.0, 0.5, 1.0, 10.0]),
                "{text:?}"
            );
        }
    }
    assert_eq!(read("height_file", "a.csv", b"-1,0,1\n0,0,0"), Ok(vec![-1.0, 0.0, 1.0, 0.0, 0.0, 0.0]));
}

#[test]
fn a_grey_picture_gives_heights_at_its_full_depth() {
    use png::{BitDepth, ColorType};
    let grey = png(3, ColorType::Grayscale, BitDepth::Eight, &[0, 51, 255, 102, 0, 0]);
    assert_eq!(read("height_file", "a.png", &grey), Ok(vec![0.0, 0.4, 2.0, 0.8, 0.0, 0.0]));
    let deep = png(3, ColorType::Grayscale, BitDepth::Sixteen, &[0, 1, 1, 0, 255, 255, 0, 0, 0, 0, 0, 0]);
    assert_eq!(read("height_file", "a.png", &deep).unwrap()[..3], [2.0 / 65535.0, 512.0 / 65535.0, 2.0]);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    use png::{BitDepth, ColorType};
    let red = png(3, ColorType::Rgb, BitDepth::Eight, &[[0, 0, 0], [200, 0, 0]].repeat(3).concat());
    let narrow = png(2, ColorType::Grayscale, BitDepth::Eight, &[0; 4]);
    let wide = png(4097, ColorType::Grayscale, BitDepth::Eight, &[0; 8194]);
    let long = "1,".repeat(5000);
    for (key, name, content, cause) in [
        (
            "cost_file",
            "a.csv",
            &b"1,1,1\n1,0,1"[..],
            "a.csv, line 2: column 2 is 0, but a cost must be above 0",
        ),
        ("cost_file", "a.csv", b"1,1,1\n1,-2,1", "above 0"),
        ("cost_file", "a.csv", b"1,1,1\n1,1e12,1", "past the limits"),
        ("cost_file", "a.csv", b"1,1,1\n1,nan,1", "line 2: column 2 is \"nan\", not a number"),
        ("cost_file", "a.csv", b"1,1,1\n1,,1", "column 2 is empty"),
        ("cost_file", "a.csv", b"1,1,1\n1,1", "line 2"),
        ("cost_file", "a.csv", b"1,1,1", "it has 3 x 1 numbers, but the map has 3 x 2 cells"),
        ("cost_file", "a.csv", b"", "0 x 0 numbers"),
        ("cost_file", "a.csv", long.as_bytes(), "4096"),
        ("cost_file", "a.png", &narrow, "ends in .csv"),
        ("height_file", "a.csv", b"1,1,1\n1,1e9,1", "past the limit of 4096 tiles"),
        ("height_file", "a.png", &red, "pixel [1, 0] is not grey"),
        ("height_file", "a.png", &narrow, "2 x 2 pixels"),
        ("height_file", "a.png", &wide, "past the limit of 4096 pixels"),
        ("height_file", "a.png", &red[..50], "not a readable PNG"),
    ] {
        let error = read(key, name, content).unwrap_err();
        assert!(error.contains(cause) && error.contains(name), "{error}");
    }
}

#[test]
fn bad_values_in_a_scene_are_refused() {
    for (text, cause) in [
        ("map.costs = 3", "must be a table"),
        ("map.costs = { mud = 0 }", "map.costs of \"mud\" must be a number"),
        ("map.painted_costs = [[1, 2]]", "[x, y, value]"),
        ("map.painted_costs = [[5, 2, 4, 1.0]]", "last x"),
        ("map.painted_costs = [[1, 2, -1]]", "item 1 must be a number"),
        ("map.painted_heights = [[4096, 2, 1]]", "the limit"),
        ("route.points = [[0, 0], [1, 1, 1]]", "item 2"),
    ] {
        let error = Scene::parse(text).unwrap_err().cause;
        assert!(error.contains(cause), "{error}");
    }
    assert!(Guide::new(&scene("map.costs={mud=2}")).unwrap_err().to_string().contains("no layers"));
}

#[test]
fn saving_a_table_of_costs_keeps_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    fs::write(&path, "format = 2\n[map.costs]\nroad = 0.5 # cobbles\nmud = 4\n").unwrap();
    let mut scene = Scene::load(&path).unwrap();
    scene.map.costs.set("mud", None);
    scene.map.costs.set("deep water", Some(9.0));
    scene.save(&path).unwrap();
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "format = 2\n[map.costs]\nroad = 0.5 # cobbles\n\"deep water\" = 9.0\n"
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn painted_runs_hold_what_a_table_of_cells_does(
        strokes in prop::collection::vec((-2..20i32, 0..3i32, 0..6i32, prop::option::of(1..4u8)), 0..30),
    ) {
        let mut painted = Painted::default();
        let mut table = HashMap::new();
        for (x, y, more, value) in strokes {
            painted.set_run(Cell::new(x, y), x + more, value.map(f64::from));
            table.extend((x.max(0)..=x + more).map(|x| (Cell::new(x, y), value.map(f64::from))));
        }
        let mut cell_by_cell = Painted::default();
        for (&cell, &value) in &table {
            prop_assert_eq!(painted.get(cell), value);
            cell_by_cell.set(cell, value);
        }
        prop_assert_eq!(painted.cells().count(), table.values().flatten().count());
        prop_assert_eq!(&painted, &cell_by_cell);
        let mut scene = Scene::default();
        scene.map.painted_costs = painted;
        prop_assert_eq!(Scene::parse(&scene.to_toml()), Ok(scene));
    }
}
