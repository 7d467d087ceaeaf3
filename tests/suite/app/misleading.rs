//! Answers that would mislead: ends that move, audits that measure nothing, and cells that leave their tiles.

use std::fs;
use std::path::Path;

use serde_json::Value;
use wayline::glam::ivec2;
use wayline::internals::editor::{Action, Editor, Output};
use wayline::internals::output::Sheet;
use wayline::internals::screenshot::Shot;

use super::{Folder, ROOM, act, editor, open, set, tick_until};
use crate::support::data;

fn growing(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/growing").join(name)).unwrap()
}

#[test]
fn cells_stay_on_their_tiles_when_a_level_grows() {
    let folder = Folder::new();
    folder.put("level.tmx", growing("before.tmx"));
    let placed = "--set route.start=[2,2] --set route.goal=[13,3] --set route.via=[[4,12]] --set map.painted=[[2,7,5]]";
    folder.ok(&format!("export level.tmx -o scene.toml {placed}"));
    let exports = || {
        for name in ["a.json", "a.csv", "A.cs"] {
            folder.ok(&format!("export scene.toml -o {name}"));
        }
        let json: Value = serde_json::from_str(&folder.text("a.json")).unwrap();
        let samples: Vec<[f64; 3]> = serde_json::from_value(json["samples"].clone()).unwrap();
        (json["cells"][0].clone(), samples, folder.text("A.cs"))
    };
    let (_, samples, component) = exports();
    folder.put("level.tmx", growing("after.tmx"));
    let (first_cell, grown_samples, grown_component) = exports();
    assert_eq!(first_cell, serde_json::json!([18, 2]), "the grid has 16 more columns on its left");
    assert_eq!(samples.len(), grown_samples.len());
    assert!(
        samples.as_flattened().iter().zip(grown_samples.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-9)
    );
    // The component counts a path's cells as the JSON does, so only its first cell has moved.
    let moved = |text: &str| text.replace("origin = new Vector3(-16f,", "origin = new Vector3(0f,");
    assert_eq!(component, moved(&grown_component));
}

#[test]
fn the_window_keeps_cells_on_their_tiles_through_growth_undo_and_saving() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    folder.put("level.tmx", growing("before.tmx"));
    open(
        editor,
        folder.put("s.toml", "map.file = 'level.tmx'\nroute = { start = [2, 2], goal = [13, 3] }\n"),
    );
    act(editor, Action::Paint { cells: vec![ivec2(3, 7)], wall: true });
    set(editor, "route.goal=[13,4]");
    folder.put("level.tmx", growing("after.tmx"));
    tick_until(editor, "the grown level", |editor| editor.guide().world.walls.width() == 32);
    let places = |editor: &Editor| {
        (editor.guide().world.ends().unwrap(), editor.guide().world.walls.is_wall(ivec2(19, 7)))
    };
    assert_eq!(places(editor), ([ivec2(18, 2), ivec2(29, 4)], true));
    act(editor, Action::Undo);
    assert_eq!(places(editor), ([ivec2(18, 2), ivec2(29, 3)], true));
    act(editor, Action::Undo);
    assert!(!editor.document().is_unsaved(), "growth is no edit");

    // The new part can be used, and a hand edit still counts as the file does.
    set(editor, "route.start=[3,2]");
    folder.put("s.toml", "map.file = 'level.tmx'\nroute = { start = [2, 2], goal = [12, 3] }\n");
    act(editor, Action::save(folder.path("s.toml")));
    open(editor, folder.path("s.toml"));
    assert_eq!(editor.guide().world.ends(), Some([ivec2(3, 2), ivec2(28, 3)]));
}

#[test]
fn a_reference_lists_only_the_settings_that_were_changed() {
    let folder = Folder::new();
    folder.put("room.txt", ROOM);
    for scene in ["map.file = 'room.txt'", "map.generator = 'empty'"] {
        let editor = &mut editor(None);
        open(editor, folder.put("s.toml", scene));
        set(editor, "output.size=[32,18]");
        act(editor, Action::Write(Output::Screenshot { include_map: false }, folder.path("old.png")));
        set(editor, "curve.alpha=0.1");
        act(editor, Action::SetReference(Some(folder.path("old.png"))));
        let listed = |editor: &Editor| {
            let rows = editor.reference.as_ref().unwrap().differences(editor.scene(), &editor.guide().world);
            rows.iter().map(|row| row.key).collect::<Vec<_>>()
        };
        assert_eq!(listed(editor), ["curve.alpha"], "{scene}");
        act(editor, Action::Paint { cells: vec![ivec2(2, 2)], wall: true });
        assert_eq!(listed(editor), ["curve.alpha"], "{scene}");
        set(editor, "route.goal=[1,1]");
        assert_eq!(listed(editor), ["route.goal", "curve.alpha"], "{scene}");
    }
}

#[test]
fn a_sheet_names_files_without_their_folders() {
    let variations = ["ribbon.texture=arrow,/home/me/secret/a.png", "map.file='../unreleased/b.tmx'"];
    let sheet =
        Sheet::new(&Default::default(), &variations.map(|text| text.parse().unwrap()), &Shot::default());
    let labels: Vec<String> = sheet.unwrap().labels().map(str::to_owned).collect();
    assert_eq!(labels[1], "ribbon.texture = a.png     map.file = b.tmx");
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn a_clearance_that_closes_a_benchmark_map_is_no_success() {
    let folder = Folder::new();
    let map = |name: &str| data(&format!("movingai/{name}.map")).display().to_string();
    let wide = "--set curve.clearance=0.5";
    folder.run(&format!("export {} {wide} -o a.json", map("maze512-1-0"))).expect(1, "no route");
    folder.run(&format!("export {} {wide} -o a.json", map("8room_000"))).expect(1, "no route");
    let audit =
        folder.run(&format!("audit {} {wide} --routes 100 --json", map("8room_000"))).expect(1, "").json();
    assert!(audit["blocked"].as_u64() > Some(90) && audit["gaps"][0]["width"] == 1, "{audit}");

    let audit =
        folder.run(&format!("audit {} --routes 300 --json", map("random512-10-0"))).expect(0, "").json();
    let worst = audit["worst"].as_array().unwrap();
    assert!(worst.len() == 10 && worst.iter().all(|route| route["fault"].is_string()), "{audit}");

    let editor = &mut editor(None);
    open(editor, data("movingai/8room_000.map"));
    let ends = editor.guide().world.ends();
    act(editor, Action::Pin);
    set(editor, "curve.clearance=0.5");
    let side_a = &editor.plan().side_a.as_ref().unwrap().guide;
    assert_eq!([editor.guide().world.ends(), side_a.world.ends()], [ends; 2]);
    assert!(editor.guide().line.is_err() && side_a.line.as_ref().unwrap().length() > 800.0);
}
