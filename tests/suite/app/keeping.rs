//! Files in the editor: opening, saving, following changes, and never losing work.

use std::fs;

use wayline::Scene;
use wayline::editor::{Action, Editor, Output, Prompt};
use wayline::frame::Frame;
use wayline::glam::{dvec2, ivec2};
use wayline::render::{Gpu, Renderer};
use wayline::scene::library::EXAMPLES;

use super::{Folder, ROOM, act, editor, eventually, set};

fn open(editor: &mut Editor, folder: &Folder, name: &str) {
    act(editor, Action::Discard(Box::new(Action::Open(folder.path(name), Vec::new()))));
}

#[track_caller]
fn tick_until(editor: &mut Editor, what: &str, holds: impl Fn(&Editor) -> bool) {
    eventually(what, || {
        editor.tick(0.05);
        editor.settle();
        holds(editor).then_some(())
    });
}

#[test]
fn a_bad_file_shows_the_command_lines_message_and_the_scene_stays() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    set(editor, "curve.alpha=0.1");
    let before = editor.scene().clone();
    folder.put("ragged.txt", "...\n.");
    folder.put("typo.toml", "curve.alhpa = 1");
    for name in ["ragged.txt", "typo.toml", "missing.map"] {
        open(editor, &folder, name);
        let said = folder.run(&format!("export {} -o a.json", folder.path(name).display())).err;
        assert_eq!(format!("wayline: {}\n", editor.error.as_ref().unwrap()), said);
        assert!(editor.scene() == &before && editor.current.guide.line.is_ok() && editor.is_unsaved());
    }
}

#[test]
fn unsaved_work_is_asked_about_and_a_failed_save_does_not_quit() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    set(editor, "curve.alpha=0.1");
    for action in [
        Action::Quit,
        Action::Replace(Box::default()),
        Action::Open(folder.put("room.txt", ROOM), Vec::new()),
    ] {
        act(editor, action.clone());
        assert_eq!(
            (editor.prompt.clone(), editor.scene().curve.alpha),
            (Some(Prompt::Unsaved(Box::new(action))), 0.1)
        );
    }
    let save = |name: &str| Action::Save { path: folder.path(name), then: Some(Box::new(Action::Quit)) };
    act(editor, save("nowhere/a.toml"));
    assert!(!editor.has_quit && editor.error.is_some());
    act(editor, save("a.toml"));
    assert!(editor.has_quit && Scene::load(&folder.path("a.toml")).unwrap().curve.alpha == 0.1);
}

#[test]
fn a_level_that_changes_on_disk_is_reloaded_under_the_edits() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    folder.put("room.txt", ROOM);
    open(editor, &folder, "room.txt");
    set(editor, "curve.alpha=0.1");
    act(editor, Action::Paint { cells: vec![ivec2(2, 2)], wall: true });
    let walls = |editor: &Editor| editor.current.guide.grid.wall_count();

    fs::rename(folder.put("room.tmp", ROOM.replacen("....#", "...##", 1)), folder.path("room.txt")).unwrap();
    tick_until(editor, "the renamed level", |editor| walls(editor) == 5);
    folder.put("room.txt", &ROOM[..14]);
    tick_until(editor, "the half-written level", |editor| editor.load_error.is_some());
    set(editor, "curve.smooth=3");
    assert_eq!((walls(editor), editor.current.guide.line.as_ref().unwrap().shape().smooth), (5, 3));
    folder.put("room.txt", ROOM);
    tick_until(editor, "the whole level", |editor| walls(editor) == 4 && editor.load_error.is_none());
    assert_eq!(editor.scene().curve.alpha, 0.1);

    act(editor, Action::Save { path: folder.path("room.txt"), then: None });
    assert_eq!(folder.text("room.txt"), ROOM);
}

#[test]
fn a_scene_or_texture_that_changes_on_disk_is_merged_with_unsaved_edits() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    let texture = |red| {
        wayline::picture::Picture::filled([1, 1], [red, 0, 0, 255]).write(&folder.path("t.png")).unwrap();
    };
    texture(1);
    folder.put("s.toml", "map.rows = ['....', '....', '....']\nribbon.texture = 't.png'");
    open(editor, &folder, "s.toml");
    set(editor, "curve.alpha=0.1");
    act(editor, Action::Paint { cells: vec![ivec2(1, 1)], wall: true });
    folder.put("s.toml", "map.rows = ['....', '..#.', '....']\nribbon.texture = 't.png'\ncurve = { alpha = 0.9, smooth = 5 }\ncamera.yaw = 40");
    tick_until(editor, "the scene", |editor| editor.scene().curve.smooth == 5);
    assert_eq!((editor.scene().curve.alpha, editor.scene().camera.yaw), (0.1, 0.0));
    assert_eq!(editor.current.guide.grid.text_rows().nth(1).unwrap(), ".##.");
    texture(2);
    tick_until(editor, "the texture", |editor| editor.current.guide.texture.as_ref().unwrap().rgba[0] == 2);
    folder.put("s.toml", "map.generator = 'maze'\ncurve.smooth = 6");
    tick_until(editor, "another map", |editor| editor.scene().curve.smooth == 6);
    assert!(editor.scene().map.rows.is_some() && Scene::parse(&editor.scene().to_toml()).is_ok());
}

#[test]
fn the_work_of_each_window_that_died_is_offered_back() {
    let folder = Folder::new();
    let start = || editor(Some(folder.path("data")));
    folder.put("s.toml", "curve.smooth = 5");
    let (mut one, mut other, mut tidy) = (start(), start(), start());
    open(&mut one, &folder, "s.toml");
    set(&mut one, "curve.alpha=0.1");
    set(&mut other, "curve.alpha=0.2");
    set(&mut tidy, "curve.alpha=0.3");
    assert_eq!(start().prompt, None, "those windows are alive");
    act(&mut tidy, Action::Discard(Box::new(Action::Quit)));
    drop((one, other, tidy));

    let mut next =
        eventually("both locks to be free", || Some(start()).filter(|next| next.storage.orphans.len() == 2));
    assert_eq!(
        (&next.prompt, &next.storage.recent),
        (&Some(Prompt::Recover), &vec![folder.path("s.toml").canonicalize().unwrap()])
    );
    let titled = next.storage.orphans.iter().find(|orphan| orphan.home.is_some()).unwrap().clone();
    act(&mut next, Action::Recover(titled));
    assert_eq!((next.scene().curve.alpha, next.scene().curve.smooth, next.is_unsaved()), (0.1, 5, true));
    assert_eq!(next.home().scene_file(), Some(folder.path("s.toml").as_path()));

    let mut last = start();
    let [untitled] = &last.storage.orphans.clone()[..] else { panic!("one is left") };
    act(&mut last, Action::Recover(untitled.clone()));
    assert_eq!(last.scene().curve.alpha, 0.2);
}

#[test]
fn a_look_of_ones_own_is_there_at_the_next_start() {
    let folder = Folder::new();
    let mut first = editor(Some(folder.path("data")));
    for width in ["0.7", "0.9"] {
        set(&mut first, &format!("ribbon.width={width}"));
        act(&mut first, Action::SaveLook("../mine".into()));
    }
    let mut next = editor(Some(folder.path("data")));
    set(&mut next, "curve.alpha=0.1");
    let mut widths = next.storage.looks.clone().into_iter().map(|path| {
        act(&mut next, Action::WearLook(path));
        (next.scene().ribbon.width, next.scene().curve.alpha)
    });
    assert_eq!([widths.next(), widths.next()], [Some((0.9, 0.1)), Some((0.7, 0.1))]);
}

#[test]
fn a_screenshot_in_mid_reroute_is_what_the_view_showed_and_opens_as_it() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    editor.apply(Action::Resize(dvec2(320.0, 180.0)));
    set(editor, "look=chevrons");
    editor.tick(1.7);
    act(editor, Action::Paint { cells: vec![ivec2(9, 9)], wall: true });
    editor.tick(0.01);
    let mut renderer = Renderer::new(&Gpu::headless().unwrap());
    let mut view = |editor: &Editor| {
        renderer
            .capture(&Frame::through(editor.view(), editor.scene(), &editor.current.guide, &editor.moment()))
            .unwrap()
            .rgba
    };
    let shown = view(editor);
    for (include_map, name) in [(true, "with.png"), (false, "without.png")] {
        act(editor, Action::Write(Output::Screenshot { include_map }, folder.path(name)));
        assert_eq!(folder.picture(name).scene.unwrap().contains("####"), include_map);
    }
    folder.ok("render with.png -o again.png");
    assert!(folder.picture("with.png").rgba == shown && folder.picture("again.png").rgba == shown);

    folder.ok("export with.png -o scene.toml");
    folder.ok("compare without.png scene.toml --exact");
    fs::remove_file(folder.path("scene.toml")).unwrap();
    open(editor, &folder, "without.png");
    assert!(matches!(editor.prompt, Some(Prompt::Locate { key: "map.file", .. })));
    open(editor, &folder, "with.png");
    assert!(view(editor) == shown && !editor.playback.is_playing());
}

#[test]
fn a_cancelled_film_leaves_no_file_and_a_finished_export_does() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    editor.apply(Action::Write(Output::Film, folder.path("walk.gif")));
    eventually("the film to start", || editor.tasks[0].share());
    editor.apply(Action::Cancel(editor.tasks[0].id));
    act(editor, Action::Write(Output::Export, folder.path("line.csv")));
    assert!(editor.tasks.is_empty() && !folder.path("walk.gif").exists());
    assert!(folder.text("line.csv").lines().count() > 100 && editor.error.is_none());
}

#[test]
fn an_edit_that_cannot_be_loaded_is_taken_back() {
    let editor = &mut editor(None);
    set(editor, "curve.alpha=0.1");
    set(editor, "ribbon.texture=nowhere.png");
    assert!(editor.error.as_ref().unwrap().starts_with("ribbon.texture: nowhere.png"));
    set(editor, "curve.smooth=3");
    let shape = editor.current.guide.line.as_ref().unwrap().shape();
    assert_eq!((&editor.scene().ribbon.texture, shape.alpha, shape.smooth), (&None, 0.1, 3));
}

#[test]
fn a_level_takes_the_tuning_and_its_assignments_but_not_an_examples_faults() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    let overshoot = EXAMPLES.iter().find(|example| example.name == "overshoot").unwrap();
    act(editor, Action::Replace(Box::new(overshoot.applied_to(&Scene::default()))));
    set(editor, "curve.alpha=0.1");
    let open = Action::Open(folder.put("room.txt", ROOM), vec!["curve.smooth=5".into()]);
    act(editor, Action::Discard(Box::new(open)));
    let curve = &editor.scene().curve;
    assert_eq!((curve.alpha, curve.smooth, curve.avoid_walls), (0.1, 5, true));
}

#[test]
fn quitting_waits_for_a_file_that_is_being_written() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    editor.apply(Action::Write(Output::Screenshot { include_map: false }, folder.path("a.png")));
    editor.apply(Action::Quit);
    assert!(!editor.has_quit);
    editor.settle();
    assert!(editor.has_quit && folder.path("a.png").exists());
}
