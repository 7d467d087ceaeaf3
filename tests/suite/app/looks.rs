//! Looks of one's own.

use egui::{Event, Key, Modifiers};
use wayline::internals::editor::{Action, Editor, LookAction};
use wayline::internals::picture::Picture;

use super::harness::Window;
use super::{Folder, act, editor, set};

fn names(editor: &Editor) -> Vec<&str> {
    editor.user_data.looks.iter().map(|look| look.name.as_str()).collect()
}

fn put_texture(folder: &Folder) {
    let pixel = |index: u32| [255, (index * 8) as u8, 0, if index % 8 < 5 { 255 } else { 0 }];
    let texture = Picture { width: 8, height: 4, rgba: (0..32).flat_map(pixel).collect(), scene: None };
    texture.write(&folder.path("paws.png")).unwrap();
}

#[test]
fn a_saved_look_works_in_set_and_on_a_sheet_and_its_file_works_elsewhere_with_its_texture() {
    let (home, away) = (Folder::new(), Folder::new());
    put_texture(&home);
    let style = "--set ribbon.texture=paws.png --set ribbon.width=1.5 --set ribbon.flow=1";
    home.ok(&format!("render {style} --size 160x90 -o own.png"));
    home.run(&format!("looks save Paws {style}")).expect(0, "Saved the look Paws");
    std::fs::remove_file(home.path("paws.png")).unwrap();
    let expected = home.picture("own.png").rgba;

    home.ok("render --set look=paws --size 160x90 -o named.png");
    assert!(home.picture("named.png").rgba == expected);
    home.ok("sweep --vary look=neon,Paws --size 160x90 -o sheet.png");
    assert!(home.ok("looks").lines().last().unwrap().starts_with("Paws"));
    home.run("render --set look=claws -o x.png").expect(2, "unity, Paws, or a .toml file");

    home.ok("looks export paws -o given.toml");
    away.put("given.toml", home.text("given.toml"));
    away.ok("render --set look=given.toml --size 160x90 -o file.png");
    away.run("looks import given.toml").expect(0, "Saved the look given");
    away.run("looks import given.toml").expect(0, "You have this look already");
    away.ok("export --set look=given -o scene.toml");
    away.ok("looks delete given");
    away.ok("render scene.toml --size 160x90 -o scene.png");
    away.ok("render file.png -o again.png");
    for name in ["file.png", "scene.png", "again.png"] {
        assert!(away.picture(name).rgba == expected, "{name}");
    }
}

#[test]
fn a_mistake_with_a_look_says_why_and_loses_none() {
    let folder = Folder::new();
    folder.ok("looks save one --set ribbon.width=1");
    folder.ok("looks save two --set ribbon.width=2");
    let kept = || ["one", "two"].map(|name| folder.text(&format!(".data/wayline/looks/{name}.toml")));
    let before = kept();
    folder.put("broken.toml", "ribbon.texture = 'data:image/png;base64,AAAA'");
    folder.put("typo.toml", "ribbon.widht = 1");
    for (command, message) in [
        ("looks rename one TWO", "called two already"),
        ("looks rename one Neon", "called neon already"),
        ("looks save neon", "called neon already"),
        ("looks delete neon", "no look called neon"),
        ("looks save one --set ribbon.texture=gone.png", "gone.png"),
        ("looks export one -o .data/wayline/looks/two.toml", "would overwrite"),
        ("looks export one -o one.png", ".toml"),
        ("looks import typo.toml", "did you mean ribbon.width"),
        ("export --set look=gone.toml -o a.json", "gone.toml"),
        ("export --set look=broken.toml -o a.json", "not a readable PNG"),
    ] {
        folder.run(command).expect(2, message);
    }
    assert_eq!(kept(), before);
    // Another look that has the name of one's own is kept beside it.
    folder.put("one.toml", "ribbon.width = 3");
    folder.run("looks import one.toml").expect(0, "Saved the look one 2");
    assert_eq!(kept(), before);
}

#[test]
fn saving_a_look_again_updates_it_with_its_comments_and_it_is_there_at_the_next_start() {
    let folder = Folder::new();
    let mut first = editor(Some(folder.path("data")));
    let save = |editor: &mut Editor, settings: &[&str]| {
        for setting in settings {
            set(editor, setting);
        }
        act(editor, Action::ChangeLooks(LookAction::Save("../mine".into())));
        assert_eq!((names(editor), &editor.error), (vec!["---mine"], &None));
    };
    let taken = || {
        let mut next = editor(Some(folder.path("data")));
        set(&mut next, "curve.smooth=9");
        let path = next.user_data.looks[0].path.clone();
        act(&mut next, Action::ApplyLook(path));
        (next.scene().ribbon.width, next.scene().curve.smooth)
    };
    // A texture on each segment needs its smooth, even the default one.
    save(&mut first, &["look=unity", "curve.smooth=16"]);
    assert_eq!(taken(), (0.5, 16));
    let file = "data/looks/---mine.toml";
    folder.put(file, format!("# For the caves.\n{}", folder.text(file)));
    save(&mut first, &["look=neon", "ribbon.width=0.9"]);
    assert_eq!(taken(), (0.9, 9));
    assert!(folder.text(file).starts_with("# For the caves."));
}

#[test]
fn the_panel_saves_updates_renames_and_deletes() {
    let (folder, mut window) = (Folder::new(), Window::usual());
    *window.editor() = editor(Some(folder.path("data")));
    act(window.editor(), Action::Play(false));
    window.press_exactly("Looks");
    let type_into = |window: &mut Window, field: &str, text: &str| {
        window.press_exactly(field);
        window.key(Modifiers::COMMAND, Key::A);
        window.0.event(Event::Text(text.into()));
        window.rest();
    };
    type_into(&mut window, "Look name", "Mine");
    window.key(Modifiers::NONE, Key::Enter);
    set(window.editor(), "ribbon.width=0.9");
    window.press(&["Update look", "Neon"]);
    assert!(!window.says("Update look"));
    window.press_exactly("Mine");
    assert_eq!((window.scene().ribbon.width, names(window.editor())), (0.9, vec!["Mine"]));
    window.press(&["Rename…"]);
    type_into(&mut window, "New name", "Ours");
    window.press(&["Rename it", "Delete…", "Cancel"]);
    assert_eq!(names(window.editor()), ["Ours"]);
    window.press(&["Delete…", "Delete it"]);
    assert!(names(window.editor()).is_empty() && window.scene().ribbon.width == 0.9);
}
