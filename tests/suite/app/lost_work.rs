//! The ordinary ways of losing work, each of which must end in a question or a merge.

use std::fs;

use wayline::Scene;
use wayline::glam::ivec2;
use wayline::internals::document::Obstacle;
use wayline::internals::editor::{Action, Editor, Prompt};

use super::{Folder, ROOM, act, after_crash, editor, open, recover, set, tick_until};

fn asks_before_quitting(editor: &mut Editor) -> bool {
    act(editor, Action::Quit);
    matches!(editor.prompt.take(), Some(Prompt::Unsaved(_))) && !editor.has_quit()
}

/// Saves, and returns what is in the way with the action that overrules it.
fn blocked_save(editor: &mut Editor) -> (Obstacle, Action) {
    act(editor, Action::save(editor.document().path().unwrap()));
    match editor.prompt.take() {
        Some(Prompt::SaveBlocked { obstacle, retry }) => (obstacle, Action::Save(retry)),
        other => panic!("the save asked {other:?}"),
    }
}

#[test]
fn tuning_that_is_carried_over_to_a_level_is_unsaved_work() {
    let folder = Folder::new();
    let mut first = editor(Some(folder.path("data")));
    open(&mut first, folder.put("room.txt", ROOM));
    assert!(!first.document().is_unsaved(), "nothing was tuned");
    set(&mut first, "curve.alpha=0.1");
    open(&mut first, folder.put("other.txt", "...\n..."));
    assert!(asks_before_quitting(&mut first));
    drop(first);

    let next = &mut after_crash(&folder.path("data"));
    recover(next);
    assert_eq!((next.scene().curve.alpha, next.guide().world.walls.width()), (0.1, 3));
}

#[test]
fn side_a_is_asked_about_recovered_and_saved() {
    let folder = Folder::new();
    let mut first = editor(Some(folder.path("data")));
    open(&mut first, folder.put("s.toml", "curve.smooth = 5"));
    act(&mut first, Action::Pin);
    assert!(!first.document().is_unsaved(), "A is what the file has");
    set(&mut first, "curve.alpha=0.1");
    act(&mut first, Action::Swap);
    assert!(asks_before_quitting(&mut first));
    drop(first);

    let alphas = |editor: &Editor| {
        [editor.document().draft().scene_a().unwrap().curve.alpha, editor.scene().curve.alpha]
    };
    let next = &mut after_crash(&folder.path("data"));
    recover(next);
    assert_eq!(alphas(next), [0.1, 0.5]);
    act(next, Action::save(folder.path("s.toml")));
    let last = &mut editor(None);
    open(last, folder.path("s.toml"));
    assert_eq!(alphas(last), [0.1, 0.5]);
}

#[test]
fn a_broken_hand_edit_keeps_its_error_and_is_overwritten_only_when_agreed() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    open(editor, folder.put("s.toml", "# Mine.\nroute.goal = [9, 7]"));
    folder.put("s.toml", "route.goal = [9, 8");
    tick_until(editor, "the error", |editor| editor.document().obstacle().is_some());
    set(editor, "curve.alpha=0.1");
    assert!(matches!(editor.document().obstacle(), Some(Obstacle::Unreadable(_))));
    let (_, overwrite) = blocked_save(editor);

    // The agreement was to lose that edit, and not one that came after it.
    folder.put("s.toml", "route.goal = [9, 8\ncurve.smooth = 3");
    act(editor, overwrite);
    assert!(
        matches!(editor.prompt, Some(Prompt::SaveBlocked { .. })) && folder.text("s.toml").contains("smooth")
    );
    let (_, overwrite) = blocked_save(editor);
    act(editor, overwrite);
    assert_eq!(&Scene::load(&folder.path("s.toml")).unwrap(), editor.scene());
    assert!(folder.text("s.toml").contains("# Mine.") && editor.document().obstacle().is_none());
}

#[test]
fn a_hand_edit_that_names_a_missing_file_is_not_undone_by_a_save() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    open(editor, folder.put("s.toml", ""));
    folder.put("s.toml", "ribbon.texture = 'later.png'\n");
    tick_until(editor, "the error", |editor| editor.plan().load_error.is_some());
    set(editor, "curve.alpha=0.1");
    act(editor, Action::save(folder.path("s.toml")));
    assert!(folder.text("s.toml").contains("'later.png'") && folder.text("s.toml").contains("0.1"));
}

#[test]
fn recovered_work_is_merged_with_what_the_file_gained_meanwhile() {
    let folder = Folder::new();
    let mut first = editor(Some(folder.path("data")));
    open(&mut first, folder.put("s.toml", "curve.smooth = 5\n"));
    set(&mut first, "curve.alpha=0.1");
    set(&mut first, "curve.smooth=");
    drop(first);
    folder.put("s.toml", "curve.smooth = 5\ncurve.height = 1 # new\n");

    let next = &mut after_crash(&folder.path("data"));
    recover(next);
    act(next, Action::save(folder.path("s.toml")));
    let curve = Scene::load(&folder.path("s.toml")).unwrap().curve;
    assert_eq!((curve.alpha, curve.smooth, curve.height), (0.1, 16, 1.0));
    assert!(folder.text("s.toml").contains("# new"));
    assert_eq!(fs::read_dir(folder.path("data/unsaved")).unwrap().count(), 0);
}

#[test]
fn a_recovery_copy_of_the_first_release_opens() {
    let folder = Folder::new();
    let home = folder.put("s.toml", "curve.smooth = 5\ncurve.height = 1");
    folder.put("data/unsaved/1-1.toml", "format = 1\n[curve]\nalpha = 0.1\nsmooth = 5");
    folder.put("data/unsaved/1-1.home", home.to_str().unwrap());
    let next = &mut after_crash(&folder.path("data"));
    recover(next);
    let curve = &next.scene().curve;
    assert_eq!((curve.alpha, curve.smooth, curve.height), (0.1, 5, 1.0));
}

#[test]
fn two_windows_merge_other_keys_and_painting_and_ask_about_the_same_key() {
    let folder = Folder::new();
    folder.put("room.txt", ROOM);
    let path = folder.put("s.toml", "map.file = 'room.txt'");
    let (one, other) = (&mut editor(None), &mut editor(None));
    for (editor, key, x) in [(&mut *one, "curve.smooth=5", 1), (&mut *other, "curve.height=1", 2)] {
        open(editor, &path);
        set(editor, key);
        act(editor, Action::Paint { cells: vec![ivec2(x, 2)], wall: true });
    }
    act(one, Action::save(&path));
    act(other, Action::save(&path));
    let saved = Scene::load(&path).unwrap();
    assert_eq!((saved.curve.smooth, saved.curve.height, saved.map.painted.iter().count()), (5, 1.0, 2));

    set(one, "curve.alpha=0.1");
    set(other, "curve.alpha=0.9");
    act(one, Action::save(&path));
    assert_eq!(blocked_save(other).0, Obstacle::Conflict(vec!["curve.alpha"]));
    assert_eq!((Scene::load(&path).unwrap().curve.alpha, other.scene().curve.alpha), (0.1, 0.9));
}

#[test]
fn a_scene_whose_file_is_deleted_is_unsaved_and_saving_it_asks() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    open(editor, folder.put("s.toml", "curve.smooth = 5 # few\n"));
    fs::remove_file(folder.path("s.toml")).unwrap();
    tick_until(editor, "the loss", |editor| editor.document().is_unsaved());
    assert!(asks_before_quitting(editor));
    let (obstacle, create) = blocked_save(editor);
    assert!(obstacle == Obstacle::Deleted && !folder.path("s.toml").exists());
    act(editor, create);
    assert!(folder.text("s.toml").contains("curve.smooth = 5 # few") && !editor.document().is_unsaved());
}

#[test]
fn a_read_only_scene_is_never_replaced() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    let path = folder.put("s.toml", "# Checked in.\n");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    open(editor, &path);
    set(editor, "curve.alpha=0.1");
    let (obstacle, retry) = blocked_save(editor);
    act(editor, retry);
    assert!(obstacle == Obstacle::ReadOnly && folder.text("s.toml") == "# Checked in.\n");
    act(editor, Action::save(folder.path("copy.toml")));
    assert!(folder.text("copy.toml").contains("# Checked in.") && !editor.document().is_unsaved());
}

#[test]
fn recovery_offers_to_find_a_level_that_was_renamed() {
    let folder = Folder::new();
    let mut first = editor(Some(folder.path("data")));
    open(&mut first, folder.put("room.txt", ROOM));
    set(&mut first, "curve.alpha=0.1");
    drop(first);
    fs::rename(folder.path("room.txt"), folder.path("hall.txt")).unwrap();

    let next = &mut after_crash(&folder.path("data"));
    recover(next);
    let Some(Prompt::Locate { request, key, .. }) = next.prompt.take() else { panic!("{:?}", next.error) };
    assert_eq!(next.user_data.recovery_copies.len(), 1, "the copy stays until it has been opened");
    act(next, Action::Open(request.with(key, folder.path("hall.txt").to_str().unwrap())));
    assert_eq!((next.scene().curve.alpha, next.guide().world.walls.wall_count()), (0.1, 3));
    assert!(next.document().is_unsaved());
}

#[test]
fn what_is_asked_during_a_save_waits_for_it_and_an_edit_meanwhile_stays_unsaved() {
    let (folder, editor) = (Folder::new(), &mut editor(None));
    set(editor, "curve.alpha=0.1");
    editor.apply(Action::save(folder.path("s.toml")));
    editor.apply(Action::edit(editor.scene(), |scene| scene.curve.alpha = 0.2));
    editor.apply(Action::Quit);
    assert_eq!(editor.prompt, None);
    editor.settle();
    assert!(matches!(editor.prompt, Some(Prompt::Unsaved(_))));
    assert_eq!(
        (Scene::load(&folder.path("s.toml")).unwrap().curve.alpha, editor.scene().curve.alpha),
        (0.1, 0.2)
    );

    editor.apply(Action::save(folder.path("s.toml")));
    act(editor, Action::Quit);
    assert!(editor.has_quit());
}
