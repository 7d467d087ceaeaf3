//! Files that the editors themselves wrote.

use wayline::level::{self, Level, Selection};

use super::{layer, question};
use crate::support::data;

fn read(path: &str, selection: &Selection) -> Level {
    level::read(&data(path), selection).unwrap()
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn levels_have_their_known_walls() {
    for (path, level, expected) in [
        ("movingai/arena.map", None, (49, 49, 347)),
        ("tiled/ldtk-repo/lab8.tmx", None, (90, 50, 163)),
        ("tiled/rs-tiled/tiled_flipped.tmx", None, (2, 2, 4)),
        ("ldtk/ldtk-samples/AutoLayers_1_basic.ldtk", None, (37, 26, 484)),
        ("ldtk/ldtk-samples/Typical_TopDown_example.ldtk", None, (32, 16, 200)),
        ("ldtk/ldtk-samples/Typical_TopDown_example.ldtk", Some("World_Level_1"), (16, 16, 90)),
        ("ldtk/ldtk-samples/Typical_TopDown_example.ldtk", Some("2"), (16, 16, 73)),
        ("ldtk/ldtk-samples/SeparateLevelFiles.ldtk", Some("1"), (15, 15, 20)),
        ("ldtk/ldtk-tests/multiWorldsTest.ldtk", Some("Horizontal_Level_2"), (16, 16, 10)),
        ("ldtk/ldtk-tests/oldVersions/0.9.3/AutoLayers_2_stamps.ldtk", None, (17, 16, 77)),
    ] {
        let grid = read(path, &Selection { level: level.map(String::from), ..Selection::default() }).grid;
        assert_eq!((grid.width(), grid.height(), grid.wall_count()), expected, "{path}");
    }
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn one_map_has_the_same_walls_in_every_form() {
    let walls = |form| read(&format!("tiled/rs-tiled/tiled_{form}.tmx"), &layer("Tile Layer 1")).grid;
    assert!(walls("csv").wall_count() > 0);
    for form in ["base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"] {
        assert_eq!(walls(form), walls("csv"), "{form}");
    }
    let walls = |form| {
        read(&format!("tiled/phaser-posts/simple-map-collision-mapped.{form}"), &Selection::default()).grid
    };
    assert_eq!(walls("json"), walls("tmx"));
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn each_answer_loads_as_its_preview() {
    for path in [
        "tiled/pytiled_parser/b64_zlib/map.json",
        "tiled/rs-tiled/tiled_base64_zlib_infinite.tmx",
        "ldtk/ldtk-samples/Test_file_for_API_showing_all_features.ldtk",
    ] {
        let answers = question(level::read(&data(path), &Selection::default())).answers;
        assert!(answers.len() > 1);
        for answer in answers {
            assert_eq!(read(path, &answer.selection).grid, answer.preview);
        }
    }
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn every_benchmark_map_fits_its_scenarios() {
    let paths = std::fs::read_dir(data("movingai")).unwrap().map(|entry| entry.unwrap().path());
    let scenario_files: Vec<_> = paths.filter(|path| path.extension().unwrap() == "scen").collect();
    assert_eq!(scenario_files.len(), 11);
    for path in scenario_files {
        let grid = level::read(&path.with_extension(""), &Selection::default()).unwrap().grid;
        let rows = std::fs::read_to_string(&path).unwrap().matches(".map").count();
        assert_eq!(level::read_scenarios(&path, &grid).unwrap().len(), rows);
    }
}
