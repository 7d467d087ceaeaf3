//! Costs and heights in the window, in screenshots and in exports.

use egui::{Key, Modifiers};
use wayline::Scene;
use wayline::glam::{dvec2, ivec2};
use wayline::internals::editor::{Action, Brush, CameraMove, Editor};

use super::harness::Window;
use super::{Folder, ROOM, act, after_crash, editor, open, recover, set, tick_until};

fn cost_at(editor: &Editor, x: i32, y: i32) -> f64 {
    editor.guide().world.costs.as_ref().map_or(1.0, |costs| costs.get(ivec2(x, y)))
}

fn height_at(editor: &Editor, x: i32, y: i32) -> f64 {
    editor.guide().world.ground.as_ref().map_or(0.0, |ground| ground.heights().get(ivec2(x, y)))
}

fn stroke(x: i32, y: i32, brush: Brush) -> Action {
    Action::PaintTerrain { cells: vec![ivec2(x, y)], brush }
}

#[test]
fn a_stroke_changes_each_cell_once_and_is_one_step_of_undo() {
    let mut window = Window::usual();
    window.key(Modifiers::NONE, Key::Num6);
    window.press(&["Mud"]);
    let there_and_back = [window.at(2.0, 0.0, 11.0), window.at(4.0, 0.0, 11.0), window.at(2.0, 0.0, 11.0)];
    window.drag(&there_and_back);
    assert_eq!([1, 2, 3, 4, 5].map(|x| cost_at(window.editor(), x, 11)), [1.0, 4.0, 4.0, 4.0, 1.0]);
    assert!(
        window.says("cost 4") && window.frames()[0].stage.as_ref().is_some_and(|stage| stage.costs.is_some())
    );

    window.key(Modifiers::NONE, Key::Num7);
    window.drag(&there_and_back);
    assert_eq!([1, 2, 3, 4, 5].map(|x| height_at(window.editor(), x, 11)), [0.0, 0.25, 0.25, 0.25, 0.0]);
    window.press(&["Flatten"]);
    window.drag(&[window.at(4.0, 0.25, 11.0), window.at(5.0, 0.25, 11.0)]);
    assert_eq!(height_at(window.editor(), 5, 11), 0.25);
    for _ in 0..3 {
        window.key(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(window.scene(), &Scene::default());
}

#[test]
fn painted_terrain_is_recovered_saved_and_merged_cell_by_cell() {
    let folder = Folder::new();
    let mut first = editor(Some(folder.path("data")));
    open(&mut first, folder.put("s.toml", "format = 2"));
    act(&mut first, stroke(2, 3, Brush::Cost(Some(4.0))));
    act(&mut first, stroke(4, 3, Brush::Raise(0.5)));
    drop(first);

    let next = &mut after_crash(&folder.path("data"));
    recover(next);
    folder.put("s.toml", "format = 2\nmap.painted_costs = [[5, 3, 10]]");
    tick_until(next, "the other stroke", |editor| cost_at(editor, 5, 3) == 10.0);
    act(next, Action::save(folder.path("s.toml")));
    let last = &mut editor(None);
    open(last, folder.path("s.toml"));
    assert_eq!([cost_at(last, 2, 3), cost_at(last, 5, 3), height_at(last, 4, 3)], [4.0, 10.0, 0.5]);
}

#[test]
fn paint_lies_on_top_of_a_file_that_reloads() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    folder.put("h.csv", "1,1,1");
    open(editor, folder.put("s.toml", "[map]\nrows = ['...']\nheight_file = 'h.csv'"));
    act(editor, stroke(1, 0, Brush::Raise(0.25)));
    folder.put("h.csv", "1.5,1.5,1.5");
    tick_until(editor, "the new heights", |editor| height_at(editor, 0, 0) == 1.5);
    assert_eq!(height_at(editor, 1, 0), 1.25);
    act(editor, stroke(1, 0, Brush::Height(None)));
    assert_eq!(height_at(editor, 1, 0), 1.5);
}

#[test]
fn a_name_gets_its_cost_from_the_panel() {
    let folder = Folder::new();
    let mut window = Window::usual();
    folder.put("a.csv", "1,0,2,0,1");
    open(window.editor(), folder.put("s.toml", "[map]\nfile = 'a.csv'\nvalues = [1]"));
    window.editor().apply(Action::Play(false));
    set(window.editor(), "map.costs={2=3}");
    window.press(&["Map", "Costs and heights"]);
    assert_eq!(cost_at(window.editor(), 2, 0), 3.0);
    window.press(&["Remove 2 from Costs"]);
    assert_eq!(cost_at(window.editor(), 2, 0), 1.0);
}

#[test]
fn a_screenshot_keeps_terrain_private_and_notices_when_it_has_changed() {
    let folder = Folder::new();
    folder.put("room.txt", ROOM);
    folder.put("costs.csv", "1,1,1,1,7,1,1,1,1\n".repeat(5));
    folder.put("s.toml", "[map]\nfile = 'room.txt'\nground = 'steps'\npainted_heights = [[2, 2, 0.375]]");
    for source in ["s.toml", "room.txt --set map.cost_file=costs.csv"] {
        folder.ok(&format!("render {source} --size 160x90 -o a.png"));
        folder.ok("render a.png -o b.png");
        assert!(folder.picture("a.png") == folder.picture("b.png"), "{source}");
        assert!(!folder.picture("a.png").scene.unwrap().contains("0.375"));
    }
    folder.put("costs.csv", "1;1;1;1;7,0;1;1;1;1\r\n".repeat(5));
    folder.ok("export a.png -o a.json");
    folder.put("costs.csv", "1,1,1,1,8,1,1,1,1\n".repeat(5));
    folder.run("export a.png -o a.json").expect(2, "costs.csv beside it, but that file has changed");
    folder.ok("export a.png -o a.json --set map.cost_file=costs.csv");
    folder.run("export room.txt --set map.cost_file=costs.csv -o costs.csv").expect(2, "costs.csv");
}

#[test]
fn exports_carry_costs_and_heights() {
    let folder = Folder::new();
    folder.put("c.csv", "1,1,3,1,1");
    folder.put("h.csv", "0,0.5,1,1.5,2");
    folder.put("s.toml", "[map]\nrows = ['.....']\ncost_file = 'c.csv'\nheight_file = 'h.csv'\n[route]\nstart = [0, 0]\ngoal = [4, 0]");
    for file in ["a.json", "a.csv", "a.glb"] {
        folder.ok(&format!("export s.toml -o {file}"));
    }
    let json: serde_json::Value = serde_json::from_str(&folder.text("a.json")).unwrap();
    assert!(json["grid_cost"] == 6.0 && (json["cost"].as_f64().unwrap() - 6.0).abs() < 1e-9);
    for sample in json["samples"].as_array().unwrap() {
        let [x, height] = [0, 1].map(|axis| sample[axis].as_f64().unwrap());
        assert!((height - (x / 2.0 + 0.2)).abs() < 0.03, "{sample}");
    }
    assert!(folder.text("a.csv").lines().last().unwrap().starts_with("4.0,2.2,0.0,4.4"));
    let mesh = std::fs::read(folder.path("a.glb")).unwrap();
    let length = u32::from_le_bytes(mesh[12..16].try_into().unwrap()) as usize;
    let document: serde_json::Value = serde_json::from_slice(&mesh[20..20 + length]).unwrap();
    assert!((document["accessors"][0]["max"][1].as_f64().unwrap() - 2.2).abs() < 1e-6);
    folder.ok("audit s.toml --routes 20");
    let ran = folder.run("audit s.toml --routes 20 --set curve.drape=false --set map.ground=steps --json");
    assert!(ran.status == Some(1) && ran.json()["sinks"].as_u64() > Some(0));
}

#[test]
fn a_cost_is_not_painted_on_walls() {
    let editor = &mut editor(None);
    set(editor, "map.rows=['.#.', '...']");
    act(
        editor,
        Action::PaintTerrain { cells: vec![ivec2(0, 0), ivec2(1, 0)], brush: Brush::Cost(Some(4.0)) },
    );
    assert_eq!([cost_at(editor, 0, 0), cost_at(editor, 1, 0)], [4.0, 1.0]);
}

#[test]
fn orbiting_with_the_eye_at_the_ground_leaves_a_scene_that_opens() {
    let editor = &mut editor(None);
    for setting in
        ["map.painted_heights=[[0,0,1]]", "camera.center=[9,9]", "camera.height=-0.2", "camera.span=0.2"]
    {
        set(editor, setting);
    }
    act(editor, Action::Camera(CameraMove::Orbit(dvec2(1.0, 0.0))));
    assert_eq!(editor.scene().camera.span, Some(0.1));
    assert_eq!(Scene::parse(&editor.scene().to_toml()).as_ref(), Ok(editor.scene()));
}
