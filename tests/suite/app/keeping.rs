//! Files in the editor: opening, saving, following changes, and never losing work.

use std::fs;

use wayline::Scene;
use wayline::glam::{dvec2, ivec2};
use wayline::internals::editor::{Action, Editor, OpenRequest, Openable, Output, Prompt, SaveRequest};
use wayline::internals::frame::Frame;
use wayline::internals::render::{Gpu, Renderer};
use wayline::internals::scene::EXAMPLES;

use super::{Folder, ROOM, act, editor, eventually, open, set, tick_until};

#[test]
fn a_bad_file_shows_the_command_lines_message_and_the_scene_stays() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    set(editor, "curve.alpha=0.1");
    let before = editor.scene().clone();
    folder.put("ragged.csv", "0,0,0\n0,0");
    folder.put("typo.toml", "curve.alhpa = 1");
    for name in ["ragged.csv", "typo.toml", "missing.map"] {
        open(editor, folder.path(name));
        let said = folder.run(&format!("export {} -o a.json", folder.path(name).display())).err;
        assert_eq!(format!("wayline: {}\n", editor.error.as_ref().unwrap()), said);
        assert!(editor.scene() == &before && editor.guide().line.is_ok() && editor.document().is_unsaved());
    }
}

#[test]
fn unsaved_work_is_asked_about_and_a_failed_save_does_not_quit() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    set(editor, "curve.alpha=0.1");
    for action in
        [Action::Quit, Action::Open(Openable::Demo.into()), Action::open(folder.put("room.txt", ROOM))]
    {
        act(editor, action.clone());
        assert_eq!(
            (editor.prompt.clone(), editor.scene().curve.alpha),
            (Some(Prompt::Unsaved(Box::new(action))), 0.1)
        );
    }
    let save = |name: &str| {
        Action::Save(SaveRequest {
            path: folder.path(name),
            overwrite: None,
            then: Some(Box::new(Action::Quit)),
        })
    };
    act(editor, save("nowhere/a.toml"));
    assert!(!editor.has_quit() && editor.error.is_some());
    act(editor, save("a.toml"));
    assert!(editor.has_quit() && Scene::load(&folder.path("a.toml")).unwrap().curve.alpha == 0.1);
}

#[test]
fn a_level_that_changes_on_disk_is_reloaded_under_the_edits() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    folder.put("room.txt", ROOM);
    open(editor, folder.path("room.txt"));
    set(editor, "curve.alpha=0.1");
    act(editor, Action::Paint { cells: vec![ivec2(2, 2)], wall: true });
    let walls = |editor: &Editor| editor.guide().world.walls.wall_count();

    fs::rename(folder.put("room.tmp", ROOM.replacen("....#", "...##", 1)), folder.path("room.txt")).unwrap();
    tick_until(editor, "the renamed level", |editor| walls(editor) == 5);
    folder.put("room.txt", "");
    tick_until(editor, "the emptied level", |editor| editor.plan().load_error.is_some());
    set(editor, "curve.smooth=3");
    assert_eq!((walls(editor), editor.guide().line.as_ref().unwrap().path().samples_per_piece()), (5, 3));
    folder.put("room.txt", ROOM);
    tick_until(editor, "the whole level", |editor| walls(editor) == 4 && editor.plan().load_error.is_none());
    assert_eq!(editor.scene().curve.alpha, 0.1);

    act(editor, Action::save(folder.path("room.txt")));
    assert_eq!(folder.text("room.txt"), ROOM);
}

#[test]
fn a_scene_or_texture_that_changes_on_disk_is_merged_with_unsaved_edits() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    let texture = |red| {
        wayline::internals::picture::Picture::filled([1, 1], [red, 0, 0, 255])
            .write(&folder.path("t.png"))
            .unwrap();
    };
    texture(1);
    folder.put("s.toml", "map.rows = ['....', '....', '....']\nribbon.texture = 't.png'");
    open(editor, folder.path("s.toml"));
    set(editor, "curve.alpha=0.1");
    act(editor, Action::Paint { cells: vec![ivec2(1, 1)], wall: true });
    folder.put("s.toml", "map.rows = ['....', '..#.', '....']\nribbon.texture = 't.png'\ncurve = { alpha = 0.9, smooth = 5 }\ncamera.yaw = 40");
    tick_until(editor, "the scene", |editor| editor.scene().curve.smooth == 5);
    assert_eq!((editor.scene().curve.alpha, editor.scene().camera.yaw), (0.1, 40.0));
    assert_eq!(editor.guide().world.walls.text_rows().nth(1).unwrap(), ".##.");
    texture(2);
    tick_until(editor, "the texture", |editor| editor.guide().texture.as_ref().unwrap().rgba[0] == 2);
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
    open(&mut one, folder.path("s.toml"));
    set(&mut one, "curve.alpha=0.1");
    set(&mut other, "curve.alpha=0.2");
    set(&mut tidy, "curve.alpha=0.3");
    assert_eq!(start().prompt, None, "those windows are alive");
    act(&mut tidy, Action::Discard(Box::new(Action::Quit)));
    drop((one, other, tidy));

    let mut next = eventually("both locks to be free", || {
        Some(start()).filter(|next| next.user_data.recovery_copies.len() == 2)
    });
    assert_eq!(
        (&next.prompt, &next.user_data.recent),
        (&Some(Prompt::Recover), &vec![folder.path("s.toml").canonicalize().unwrap()])
    );
    let titled = next.user_data.recovery_copies.iter().find(|copy| copy.source.is_some()).unwrap().clone();
    act(&mut next, Action::Open(Openable::Recovery(titled).into()));
    assert_eq!(
        (next.scene().curve.alpha, next.scene().curve.smooth, next.document().is_unsaved()),
        (0.1, 5, true)
    );
    assert_eq!(next.document().path(), Some(folder.path("s.toml").canonicalize().unwrap().as_path()));

    let mut last = start();
    let [untitled] = &last.user_data.recovery_copies.clone()[..] else { panic!("one is left") };
    act(&mut last, Action::Open(Openable::Recovery(untitled.clone()).into()));
    assert_eq!(last.scene().curve.alpha, 0.2);
}

#[test]
fn a_screenshot_in_mid_reroute_is_what_the_view_showed_and_opens_as_it() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    editor.apply(Action::Resize(dvec2(320.0, 180.0)));
    set(editor, "output.size=[320,180]");
    set(editor, "look=chevrons");
    editor.tick(1.7);
    act(editor, Action::Paint { cells: vec![ivec2(9, 9)], wall: true });
    editor.tick(0.01);
    let mut renderer = Renderer::new(&Gpu::headless().unwrap());
    let mut view = |editor: &Editor| {
        renderer
            .capture(&Frame::through(editor.view(), editor.scene(), editor.guide(), &editor.moment()))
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
    open(editor, folder.path("without.png"));
    assert!(matches!(editor.prompt, Some(Prompt::Locate { key: "map.file", .. })));
    open(editor, folder.path("with.png"));
    assert!(view(editor) == shown && !editor.playback.is_playing());
}

#[test]
fn a_cancelled_film_stops_and_leaves_no_file() {
    let folder = Folder::new();
    let (sender, thread_ended) = std::sync::mpsc::channel();
    let editor = &mut Editor::new(None, std::sync::Arc::new(move || _ = sender.send(())));
    editor.apply(Action::Write(
        Output::Film { clip: Default::default(), full_size: false },
        folder.path("walk.gif"),
    ));
    eventually("the film to start", || editor.tasks()[0].share());
    editor.apply(Action::Cancel(editor.tasks()[0].id));
    // Nothing else is running, so this is the film's thread: stopped, or at the end of the whole film.
    thread_ended.recv().unwrap();
    editor.settle();
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
    assert_eq!(editor.error, None);
}

#[test]
fn an_edit_that_cannot_be_loaded_is_kept_and_tuning_goes_on() {
    let editor = &mut editor(None);
    set(editor, "ribbon.texture=nowhere.png");
    set(editor, "curve.smooth=3");
    assert!(
        editor.plan().load_error.as_ref().unwrap().to_string().starts_with("ribbon.texture: nowhere.png")
    );
    assert_eq!(editor.guide().line.as_ref().unwrap().path().samples_per_piece(), 3);
    act(editor, Action::Undo);
    act(editor, Action::Undo);
    assert_eq!((editor.scene(), &editor.plan().load_error), (&Scene::default(), &None));
}

#[test]
fn a_level_is_still_followed_after_its_folder_is_deleted_and_made_again() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    open(editor, folder.put("build/maps/room.txt", ROOM));
    fs::remove_dir_all(folder.path("build")).unwrap();
    tick_until(editor, "the loss", |editor| editor.plan().load_error.is_some());
    for (rows, walls) in [("..#\n...\n", 1), ("..#\n..#\n...\n", 2)] {
        folder.put("build/maps/room.txt", rows);
        tick_until(editor, "the new level", |editor| editor.guide().world.walls.wall_count() == walls);
    }
    assert_eq!(editor.plan().load_error, None);
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_never_answers_does_not_hold_up_the_editor() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    assert!(folder.command("mkfifo").arg("pipe.toml").status().unwrap().success());
    editor.apply(Action::open(folder.path("pipe.toml")));
    editor.apply(Action::edit(editor.scene(), |scene| scene.curve.smooth = 3));
    eventually("the edit", || {
        editor.tick(0.0);
        (editor.guide().line.as_ref().unwrap().path().samples_per_piece() == 3).then_some(())
    });
    assert_eq!(editor.tasks().len(), 1);
    act(editor, Action::Quit.discarding());
    assert!(editor.has_quit());
}

#[test]
fn a_level_takes_the_tuning_and_its_assignments_but_not_an_examples_faults() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    let overshoot = EXAMPLES.iter().find(|example| example.name == "overshoot").unwrap();
    act(editor, Action::Open(Openable::Example(*overshoot).into()));
    set(editor, "curve.alpha=0.1");
    let open =
        Action::Open(OpenRequest::from(Openable::File(folder.put("room.txt", ROOM))).with("curve.smooth", 5));
    act(editor, Action::Discard(Box::new(open)));
    let curve = &editor.scene().curve;
    assert_eq!((curve.alpha, curve.smooth, curve.avoid_walls), (0.1, 5, true));
}

#[test]
fn quitting_waits_for_a_file_that_is_being_written() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    editor.apply(Action::Write(Output::Screenshot { include_map: false }, folder.path("a.png")));
    editor.apply(Action::Quit);
    assert!(!editor.has_quit());
    editor.settle();
    assert!(editor.has_quit() && folder.path("a.png").exists());
}

#[test]
fn opening_a_level_again_points_to_its_saved_scene() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    let level = folder.put("room.txt", ROOM);
    folder.put("room.toml", "format = 2");
    open(editor, level.clone());
    assert_eq!(editor.notices, [""; 0]);
    folder.put("room.toml", "format = 2\nmap.file = 'room.txt'");
    open(editor, level);
    assert!(editor.notices.concat().contains("open room.toml"), "{:?}", editor.notices);
}
