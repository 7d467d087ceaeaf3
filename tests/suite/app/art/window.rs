//! Art in the editor and its panels.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use wayline::glam::{DVec2, dvec2};
use wayline::internals::editor::{Action, Editor};
use wayline::internals::picture::Picture;
use wayline::scene::{Viewpoint, WallDisplay};
use wayline::{Guide, Scene};

use super::{BLUE, Folder, GREEN, RED, layer};
use crate::app::harness::Window;
use crate::app::{ROOM, act, editor, open, set, tick_until};

fn corner_color(editor: &Editor) -> Option<[u8; 4]> {
    Some(editor.guide().art.as_ref()?.shown()?.picture().unwrap().pixel(0, 0))
}

#[test]
fn a_level_with_art_opens_as_its_game_shows_it() {
    let folder = Folder::new();
    let level = folder.put_level("");
    folder.put("slanted.tmx", folder.text("level.tmx").replace("orthogonal", "isometric"));
    folder.put("bare.tmx", folder.text("level.tmx").replace("sheet.png", "gone.png"));
    folder.put("new.toml", "format = 2\nmap.file = 'level.tmx'");
    folder.put("old.toml", "format = 1\nmap.file = 'level.tmx'");
    for (name, view, has_art) in [
        ("level.tmx", Viewpoint::Top, true),
        ("slanted.tmx", Viewpoint::Isometric, true),
        ("bare.tmx", Viewpoint::Orbit, false),
        ("new.toml", Viewpoint::Orbit, true),
        ("old.toml", Viewpoint::Orbit, false),
    ] {
        let editor = &mut editor(None);
        open(editor, folder.path(name));
        assert_eq!((editor.scene().camera.view, corner_color(editor).is_some()), (view, has_art), "{name}");
        assert!(!editor.document().is_unsaved());
        folder.ok(&format!("render {name} -o a.png --size 32x32"));
        let record = folder.picture("a.png").scene.unwrap();
        let record = wayline::internals::screenshot::Record::parse(&record).unwrap();
        assert_eq!(record.scene.camera.view, view, "{name}");
    }
    folder.ok("render level.tmx -o a.png --size 32x32 --set camera.view=orbit");
    assert!(!folder.picture("a.png").scene.unwrap().contains("view"));

    let mut scene = Scene::default();
    scene.map.file = Some(level);
    assert!(Guide::new(&scene).unwrap().art.is_none());
}

#[test]
fn the_village_opens_from_the_menu_and_its_line_keeps_to_the_road() {
    let folder = Folder::new();
    let mut window = Window::usual();
    *window.editor() = editor(Some(folder.path("data")));
    act(window.editor(), Action::Play(false));
    window.press(&["Examples", "Village"]);
    let guide = window.editor().guide().clone();
    assert!(
        guide
            .files(window.scene())
            .iter()
            .all(|file| file.starts_with(folder.path("").canonicalize().unwrap()))
    );
    assert!(window.editor().notices.is_empty() && corner_color(window.editor()).is_some());

    let costs = guide.world.costs.as_ref().unwrap();
    let dearest = |guide: &Guide| {
        let line = guide.line.as_ref().unwrap();
        line.samples().iter().map(|point| costs.get(point.round().as_ivec2())).fold(0.0, f64::max)
    };
    let line = guide.line.as_ref().unwrap();
    assert!(dearest(&guide) <= 1.0 && line.height_at(line.length()) - line.height_at(0.0) > 1.9);
    set(window.editor(), "map.costs=");
    assert_eq!(dearest(window.editor().guide()), 4.0);
}

#[test]
fn art_and_a_backdrop_follow_their_files() {
    let folder = Folder::new();
    let level = folder.put_level(&layer("Corner", "", |x, y| if x + y == 0 { 3 } else { 0 }));
    std::fs::remove_file(folder.path("blue.png")).unwrap();
    let editor = &mut editor(None);
    open(editor, level);
    assert!(corner_color(editor) == Some(GREEN) && editor.notices[0].contains("blue.png"));
    for color in [BLUE, RED] {
        folder.put_picture("blue.png", &Picture::filled([8, 8], color));
        tick_until(editor, "the new tile", |editor| corner_color(editor) == Some(color));
        assert!(editor.notices.is_empty());
    }

    let backdrop = folder.put_picture("floor.png", &Picture::filled([3, 3], GREEN));
    set(editor, &format!("stage.backdrop={}", backdrop.display()));
    assert_eq!(corner_color(editor), Some(GREEN));
    folder.put("floor.png", "half written");
    tick_until(editor, "the error", |editor| editor.plan().load_error.is_some());
    assert_eq!(corner_color(editor), Some(GREEN));
    folder.put_picture("floor.png", &Picture::filled([3, 3], BLUE));
    tick_until(editor, "the new backdrop", |editor| corner_color(editor) == Some(BLUE));
}

#[test]
fn the_panel_switches_the_art_its_layers_and_the_walls() {
    let folder = Folder::new();
    let mut window = Window::usual();
    open(window.editor(), folder.put_level(""));
    act(window.editor(), Action::Play(false));
    window.rest();
    window.0.get_by_label("Map").click();
    window.rest();
    window.0.get_by_label("Art").click();
    window.rest();
    let has_overlay =
        |window: &Window| window.frames()[0].stage.as_ref().unwrap().art.as_ref().unwrap().overlay.is_some();
    for (key, is_brush) in [(Key::Num2, true), (Key::Num1, false)] {
        window.key(Modifiers::NONE, key);
        assert_eq!(has_overlay(&window), is_brush);
    }
    window.press(&["Raised"]);
    assert_eq!(window.scene().stage.walls, WallDisplay::Raised);
    window.press_first("Under");
    assert_eq!(window.scene().stage.floor_layers.0, ["Collisions"]);
    window.press_first("Hide");
    let stage = &window.scene().stage;
    assert!(stage.floor_layers.0.is_empty() && stage.hidden_layers.0 == ["Collisions"]);
    window.press(&["Level's art switch"]);
    assert!(window.frames()[0].stage.as_ref().unwrap().art.is_none());
}

#[test]
fn handles_line_a_backdrop_up_and_each_drag_is_undone_and_saved() {
    let folder = Folder::new();
    folder.put("room.txt", ROOM);
    folder.put_picture("floor.png", &Picture::filled([90, 50], GREEN));
    let text = "format = 2\nmap.file = 'room.txt'\nstage.backdrop = 'floor.png'\ncamera = { view = 'top', span = 20 }";
    let mut window = Window::usual();
    open(window.editor(), folder.put("s.toml", text));
    act(window.editor(), Action::Play(false));
    window.rest();
    window.press(&["Line up"]);
    let mut drag = |from: DVec2, to: DVec2, expected: [DVec2; 2]| {
        window.drag(&[from, from.midpoint(to), to].map(|point| window.at(point.x, 0.0, point.y)));
        let placed = window.frames()[0].stage.as_ref().unwrap().art.as_ref().unwrap().px_from_floor.inverse();
        for (px, expected) in [DVec2::ZERO, dvec2(90.0, 50.0)].into_iter().zip(expected) {
            assert!(placed.transform_point2(px).distance(expected) < 0.01, "{placed}");
        }
        window.scene().stage.backdrop_corners
    };
    drag(dvec2(-0.5, -0.5), dvec2(1.0, 1.0), [dvec2(1.0, 1.0), dvec2(8.5, 4.5)]);
    let stretched = drag(dvec2(8.5, 2.75), dvec2(7.0, 4.0), [dvec2(1.0, 1.0), dvec2(7.0, 4.5)]);
    drag(dvec2(3.0, 3.0), dvec2(2.0, 5.0), [dvec2(0.0, 3.0), dvec2(6.0, 6.5)]);
    window.key(Modifiers::COMMAND, Key::Z);
    window.key(Modifiers::COMMAND, Key::S);
    assert_eq!(Scene::load(&folder.path("s.toml")).unwrap().stage.backdrop_corners, stretched);
    assert!(folder.text("s.toml").contains("'floor.png'"));
}
