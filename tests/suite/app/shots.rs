//! Named shots, and the camera's numbers.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use wayline::Scene;
use wayline::internals::editor::Action;
use wayline::internals::output::Sheet;
use wayline::scene::Viewpoint;

use super::harness::Window;
use super::{Folder, act, editor, open, set};

const SCENE: &str = "format = 2
output.size = [96, 54]

[output.shots.gate]
# As the game has it.
view = 'track'
span = 6
progress = 0.4

[output.shots.map]
view = 'top'
";

pub fn type_into(window: &mut Window, field: &str, text: &str) {
    window.0.get_by_label(field).click();
    window.rest();
    window.key(Modifiers::COMMAND, Key::A);
    window.0.event(Event::Text(text.into()));
    window.key(Modifiers::NONE, Key::Enter);
}

#[test]
fn render_and_sweep_take_a_shot_by_its_name() {
    let folder = Folder::new();
    folder.put("s.toml", SCENE);
    let render = |arguments: &str| {
        folder.ok(&format!("render s.toml {arguments} -o a.png"));
        folder.picture("a.png")
    };
    let gate = render("--set camera.view=track --set camera.span=6 --progress 0.4");
    assert_eq!((gate.width, gate.height), (96, 54));
    assert!(render("--shot gate") == gate);
    assert!(render("--shot map --set camera.view=track --set camera.span=6 --progress 0.4") == gate);
    for (arguments, left) in [("--vary shot=map,gate", 128), ("--shot gate --vary curve.smooth=16", 16)] {
        folder.ok(&format!("sweep s.toml {arguments} -o sheet.png"));
        let sheet = folder.picture("sheet.png");
        assert!(
            (0..54).all(|y| (0..96).all(|x| sheet.pixel(left + x, 16 + y) == gate.pixel(x, y))),
            "{arguments}"
        );
    }
    folder.run("render s.toml --shot gaet -o b.png").expect(2, r#"--shot must be one of "gate", "map""#);
    folder.run("sweep --vary shot=gate -o b.png").expect(2, "nothing in output.shots");
}

#[test]
fn a_sheet_names_a_look_without_its_folder() {
    let folder = Folder::new();
    let look = folder.put("private/gold.toml", "format = 2\nribbon.width = 0.7");
    let variation = format!("look={}", look.display()).parse().unwrap();
    let sheet = Sheet::new(&Default::default(), &[variation], &Default::default()).unwrap();
    assert_eq!(sheet.labels().collect::<Vec<_>>(), ["gold"]);
}

#[test]
fn a_sheet_shows_both_sides_and_the_current_look_and_no_choice_undoes_another() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    set(editor, "output.size=[96,54]");
    set(editor, "ribbon.width=1.5");
    act(editor, Action::Pin);
    set(editor, "ribbon.width=0.8");
    act(editor, Action::save(folder.path("s.toml")));
    for (varied, first, second) in [
        ("side=A,b", "--set ribbon.width=1.5", ""),
        ("look=(current),ember", "", "--set look=ember"),
        (
            "look=neon,ember --vary ribbon.width=2",
            "--set look=neon --set ribbon.width=2",
            "--set look=ember --set ribbon.width=2",
        ),
        (
            "side=A,B --vary ribbon.glow=1",
            "--set ribbon.width=1.5 --set ribbon.glow=1",
            "--set ribbon.glow=1",
        ),
    ] {
        folder.ok(&format!("sweep s.toml --vary {varied} -o sheet.png"));
        let sheet = folder.picture("sheet.png");
        for (left, settings) in [(16, first), (128, second)] {
            folder.ok(&format!("render s.toml {settings} -o one.png"));
            let one = folder.picture("one.png");
            let is_same = |x: u32, y: u32| sheet.pixel(left + x, 16 + y) == one.pixel(x, y);
            assert!((0..54).all(|y| (0..96).all(|x| is_same(x, y))), "{varied}: {settings}");
        }
    }
    folder.run("sweep --vary side=A,B -o sheet.png").expect(2, "pinned as A");
}

#[test]
fn a_wrong_shot_is_named() {
    for (shots, message) in [
        ("3", "must be a table"),
        ("{ a = { zoom = 2 } }", "not \"zoom\""),
        ("{ a = { fov = 200 } }", "\"a\" is wrong: camera.fov must be a number from 5 to 120"),
        ("{ a = { progress = 2 } }", "progress must be a number from 0 to 1"),
    ] {
        let error = Scene::parse(&format!("output.shots = {shots}")).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn saving_a_shot_leaves_the_others_as_they_were_written() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    open(editor, folder.put("s.toml", SCENE));
    set(editor, "camera.fov=50");
    act(editor, Action::KeepShot("wide one".into()));
    assert!(editor.document().is_unsaved());
    act(editor, Action::save(folder.path("s.toml")));
    let saved = folder.text("s.toml");
    assert!(saved.contains(SCENE.split_once("\n\n").unwrap().1), "{saved}");
    assert_eq!(&Scene::parse(&saved).unwrap(), editor.scene());
}

#[test]
fn the_panel_sets_the_cameras_true_numbers_and_keeps_them_as_a_shot() {
    let mut window = Window::usual();
    window.press(&["Camera and shots"]);
    window.press_exactly("Follow");
    set(window.editor(), "stage.wall_height=0");
    for (field, text) in [("Field of view value", "60"), ("Pitch value", "30"), ("Span value", "8")] {
        type_into(&mut window, field, text);
    }
    let camera = window.editor().view().camera;
    assert!(
        (camera.fov() - 60.0).abs() < 1e-9 && (camera.pitch.to_degrees() - 30.0).abs() < 1e-9,
        "{camera:?}"
    );
    assert!(window.says("The eye is 6.9 tiles from what it looks at, and 3.5 above it"));

    act(window.editor(), Action::Scrub(0.5));
    let kept = window.scene().camera.clone();
    type_into(&mut window, "Name of the shot", "Bridge");
    window.key(Modifiers::NONE, Key::G);
    act(window.editor(), Action::Scrub(0.1));
    assert_eq!(window.scene().camera.view, Viewpoint::Track);
    window.press(&["follow, 50%"]);
    assert_eq!((window.scene().camera.clone(), window.editor().moment().progress), (kept, 0.5));
    window.press(&["Forget Bridge"]);
    assert!(window.scene().output.shots.0.is_empty());
}
