//! Real kinds of level through the commands and the window: questions, the wall chooser, the void and units.

use std::fs;
use std::path::{Path, PathBuf};

use egui::accesskit::{Role, Toggled};
use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::{Value, json};
use wayline::glam::ivec2;
use wayline::internals::editor::Action;

use super::harness::Window;
use super::{Folder, Ran, WAYLINE, act, open, set, tick_until};

fn in_tests(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

/// A folder with copies of these levels.
fn folder_with(levels: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in levels {
        folder.put(name, fs::read(in_tests("cases/levels").join(name)).unwrap());
    }
    folder
}

fn exported(folder: &Folder, arguments: &str) -> Value {
    folder.ok(&format!("export {arguments} -o out.json"));
    serde_json::from_str(&folder.text("out.json")).unwrap()
}

fn window_on(path: PathBuf) -> Window {
    let mut window = Window::usual();
    open(window.editor(), path);
    act(window.editor(), Action::Play(false));
    window.rest();
    window
}

/// Presses a button of the question, and stops the walk that an opened level starts.
fn answer(window: &mut Window, button: &str) {
    window.0.get_by_label(button).click();
    for _ in 0..3 {
        window.0.step();
        window.editor().settle();
    }
    act(window.editor(), Action::Play(false));
    window.rest();
}

fn wall_count(window: &mut Window) -> usize {
    window.editor().guide().world.solid.wall_count()
}

#[test]
fn each_command_says_in_one_line_what_it_took_for_walls() {
    let folder = folder_with(&["prefixed-layers.tmx"]);
    folder.put("s.toml", "format = 2\nmap.file = 'prefixed-layers.tmx'");
    for command in [
        "export prefixed-layers.tmx -o a.json",
        "audit prefixed-layers.tmx --routes 5",
        "render prefixed-layers.tmx --size 32x18 -o a.png",
        "sweep prefixed-layers.tmx --size 64x36 --vary curve.alpha=0,1 -o b.png",
        "compare a.png s.toml",
    ] {
        let ran =
            folder.run(command).expect(0, "Walls: layers \"Collision\" and \"CollisionRiver\" (5 cells)");
        assert_eq!(ran.err.lines().count(), 1, "{ran:?}");
    }
    assert_eq!(exported(&folder, "s.toml")["map"]["layers"], json!(["Collision", "CollisionRiver"]));
    assert_eq!(folder.run("export -o demo.json").err, "");
}

#[cfg(unix)]
#[test]
fn each_answer_to_a_question_can_be_pasted_into_a_shell_and_is_saved() {
    for level in ["walls-and-water.tmx", "tile-numbers.csv", "chinese-names.tmj"] {
        let folder = folder_with(&[level]);
        let question = folder.run(&format!("export {level} -o walls.txt")).expect(2, "Add one of these").err;
        let lines: Vec<&str> = question.lines().skip(1).collect();
        assert!(lines.len() >= 4, "{question}");
        for [arguments, outcome] in lines.as_chunks().0 {
            let script =
                format!("\"$0\" export {level} {arguments} -o s.toml && \"$0\" export s.toml -o walls.txt");
            Ran::of(folder.command("sh").args(["-c", &script, WAYLINE])).expect(0, "");
            let walls = folder.text("walls.txt").matches('#').count();
            assert!(outcome.contains(&format!(": {walls} cell")), "{outcome} gave {walls}");
        }
    }
}

#[test]
fn the_walls_are_written_as_text_without_a_route() {
    let folder = Folder::new();
    folder.put("parted.csv", "0,1,0\n0,1,0\n");
    let ends = "--set route.start=[0,0] --set route.goal=[2,0] --set map.painted=[[2,1]]";
    folder.run(&format!("export parted.csv {ends} -o a.json")).expect(1, "no route");
    folder.ok(&format!("export parted.csv {ends} -o walls.txt"));
    assert_eq!(folder.text("walls.txt"), ".#.\n.##\n");
    folder.run("export walls.txt -o walls.txt").expect(2, "overwrite the input");
}

#[test]
fn ends_and_audits_stay_in_the_play_area_unless_the_user_says_otherwise() {
    let folder = folder_with(&["outside.tmx"]);
    let is_in_room = |cell: &Value| (0..2).all(|axis| (1..=3).contains(&cell[axis].as_i64().unwrap()));
    let line = exported(&folder, "outside.tmx");
    assert_eq!((&line["cells"][0], &line["map"]["walls"]), (&json!([1, 1]), &json!(17)));
    assert!(line["cells"].as_array().unwrap().iter().all(is_in_room));

    let audit = |more: &str| folder.run(&format!("audit outside.tmx --routes 200 --json {more}")).json();
    let inside = audit("");
    assert_eq!(inside["unreachable"], 0);
    assert!(inside["figures"]["length"]["max"].as_f64().unwrap() < 5.0);
    assert!(audit("--set map.void=false")["unreachable"].as_u64().unwrap() > 20);
    assert_eq!(
        exported(&folder, "outside.tmx --set route.start=[6,0] --set route.goal=[11,0]")["grid_cost"],
        5.0
    );
}

#[test]
fn a_click_or_a_drag_never_puts_a_stop_in_the_void_and_erasing_makes_floor_of_it() {
    let mut window = window_on(in_tests("cases/levels/outside.tmx"));
    let void = |window: &Window| window.frames()[0].stage.as_ref().unwrap().void.clone().unwrap();
    assert_eq!(void(&window).wall_count(), 12 * 7 - 5 * 5);
    assert_eq!(window.editor().view().camera.center.x, 2.0, "the view fits the room");
    set(window.editor(), "camera.span=24");
    window.rest();
    window.drag(&[window.at(10.0, 0.0, 1.0)]);
    assert_eq!(window.scene().route.goal, Some(ivec2(3, 1)));
    window.drag(&[window.at(3.0, 0.0, 1.0), window.at(8.0, 0.0, 1.0)]);
    assert_eq!(window.scene().route.goal, Some(ivec2(3, 1)));

    act(window.editor(), Action::Paint { cells: vec![ivec2(4, 1), ivec2(5, 1)], wall: false });
    set(window.editor(), "route.goal=[5,1]");
    window.rest();
    assert!(window.editor().guide().line.is_ok());
    assert_eq!(void(&window).wall_count(), 12 * 7 - 5 * 5 - 1);
}

#[test]
fn level_units_are_the_editors_in_every_format() {
    let folder = folder_with(&["pixel-units.tmx"]);
    let level = "pixel-units.tmx --set export.units=level --set curve.height=0.5 --set export.tile_size=9";
    let in_tiles = exported(&folder, "pixel-units.tmx");
    let line = exported(&folder, level);
    assert_eq!(line["samples"][0], json!([24.0, 8.0, 72.0]));
    assert_eq!(line["length"], 16.0 * in_tiles["length"].as_f64().unwrap());
    assert_eq!(
        exported(&folder, &format!("{level} --set export.axes=screen"))["samples"][0],
        json!([24.0, 72.0, 8.0])
    );
    for (name, expected) in [
        ("a.csv", "\n24.0,8.0,72.0,0.0,"),
        ("a.svg", "viewBox=\"0 0 160 96\""),
        ("A.cs", "new Vector3(24f, 0f, -72f)"),
    ] {
        folder.ok(&format!("export {level} -o {name}"));
        assert!(folder.text(name).contains(expected), "{name}");
    }
}

#[test]
fn lengths_on_an_isometric_level_are_measured_in_its_own_pixels() {
    let folder = folder_with(&["isometric-centred.tmx"]);
    let line = exported(&folder, "isometric-centred.tmx --set export.units=level");
    let samples: Vec<[f64; 3]> = serde_json::from_value(line["samples"].clone()).unwrap();
    let length: f64 = samples.array_windows().map(|[a, b]| (a[0] - b[0]).hypot(a[2] - b[2])).sum();
    assert!((line["length"].as_f64().unwrap() - length).abs() < 1e-9);
    // From [2, 2] to [6, 2] is four tiles of 32 by 16 pixels, down and to the right.
    let [first, last] = [samples[0], samples[samples.len() - 1]];
    assert_eq!([last[0] - first[0], last[2] - first[2]], [64.0, 32.0]);
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn a_unity_level_exports_in_its_world_coordinates() {
    let folder = Folder::new();
    let level = crate::support::data("unity/through-the-dungeon/Forest_1.unity");
    let arguments = ["--set", "export.units=level", "--set", "curve.height=0.25", "-o", "a.json"];
    Ran::of(folder.command(WAYLINE).arg("export").arg(level).args(arguments)).expect(0, "Walls");
    let line: Value = serde_json::from_str(&folder.text("a.json")).unwrap();
    assert_eq!(line["samples"][0], json!([0.5, 8.5, -0.25]));
}

#[test]
fn files_of_format_1_open_without_a_question_and_say_that_walls_may_differ() {
    let folder = folder_with(&["walls-and-water.tmx", "prefixed-layers.tmx"]);
    for name in ["doubtful.toml", "numbers.toml", "numbers.csv", "corrected.png"] {
        folder.put(name, fs::read(in_tests("frozen/format-1").join(name)).unwrap());
    }
    // The first release found 1, 2 and 1 walls.
    for (input, walls, notice) in [
        ("doubtful.toml", 1, "Check those"),
        ("numbers.toml", 2, "Walls"),
        ("corrected.png", 5, "walls differ"),
    ] {
        folder.run(&format!("export {input} -o again.toml")).expect(0, notice);
        assert_eq!(exported(&folder, "again.toml")["map"]["walls"], walls, "{input}");
    }
    folder.put("typed.toml", "map.file = 'walls-and-water.tmx'");
    folder.run("export typed.toml -o a.json").expect(2, "Add one of these");
}

#[test]
fn the_window_asks_with_a_map_for_each_answer() {
    let mut window = window_on(in_tests("cases/levels/walls-and-water.tmx"));
    assert!(window.says("does not say whether these block"));
    answer(&mut window, "Water");
    assert_eq!((wall_count(&mut window), window.editor().prompt.clone()), (5, None));
}

#[test]
fn tick_boxes_and_clicks_choose_the_walls_live_and_can_be_undone() {
    let mut window = window_on(in_tests("cases/levels/walls-and-water.tmx"));
    answer(&mut window, "Choose them myself");
    let water = |window: &Window| {
        let tick_box = window
            .0
            .query_all_by_role(Role::CheckBox)
            .find(|node| node.accesskit_node().label().is_some_and(|label| label.contains("Water")));
        let tick_box = tick_box.unwrap();
        (tick_box.rect().center(), tick_box.accesskit_node().toggled() == Some(Toggled::True))
    };
    assert!(window.says("4 cells") && !water(&window).1);
    window.drag(&[water(&window).0]);
    assert_eq!((wall_count(&mut window), water(&window).1), (5, true));
    let highlight = window.frames()[0].stage.as_ref().unwrap().highlight.clone().unwrap();
    assert_eq!(highlight.text_rows().collect::<Vec<_>>()[..2], ["...#...", "...#..."]);

    window.drag(&[window.at(3.0, 0.55, 2.0)]);
    assert!(window.says("Cell [3, 2]") && window.says("Wall: an object on \"Water\""));
    window.press(&["Make all like it floor"]);
    assert!(wall_count(&mut window) == 1 && window.says("Floor: "));
    act(window.editor(), Action::Undo);
    assert_eq!(wall_count(&mut window), 5);
    window.press(&["Done"]);
    assert!(window.says("Alpha") && window.frames()[0].stage.as_ref().unwrap().highlight.is_none());
}

#[test]
fn a_level_that_gains_a_doubt_while_it_is_open_asks_too() {
    let folder = folder_with(&["walls-and-water.tmx"]);
    let with_water = folder.text("walls-and-water.tmx");
    let mut window = window_on(folder.put("a.tmx", with_water.replace("\"Water\"", "\"Overhead\"")));
    assert_eq!(wall_count(&mut window), 1);
    folder.put("a.tmx", with_water);
    tick_until(window.editor(), "the reload", |editor| editor.plan().load_error.is_some());
    window.rest();
    window.press(&["Answer"]);
    answer(&mut window, "Water");
    assert_eq!((wall_count(&mut window), window.editor().plan().load_error.clone()), (5, None));
}

#[test]
fn names_in_other_scripts_are_drawn_in_the_systems_fonts() {
    let window = window_on(in_tests("cases/levels/chinese-names.tmj"));
    assert!(window.says("墙壁"));
    let has_glyphs = |context: &egui::Context| {
        context.fonts_mut(|fonts| fonts.has_glyphs(&egui::FontId::proportional(13.0), "墙壁かべ"))
    };
    assert!(has_glyphs(&window.0.ctx));
}
