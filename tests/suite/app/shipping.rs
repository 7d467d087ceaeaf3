//! Exporting the component to a game, by command and in the window.

use egui::{Key, Modifiers};
use wayline::export::Engine;
use wayline::internals::editor::{Action, GameExport, Prompt};

use super::harness::Window;
use super::{Folder, act, editor, open, set};

#[test]
fn the_command_says_what_differs_and_keeps_an_edit() {
    let folder = Folder::new();
    let export = |more: &str| folder.run(&format!("export --engine godot -o game {more}"));
    let said = export("--set export.axes=z-up").expect(0, "guide_line.tres").err;
    assert!(said.contains("not Godot's axes") && said.contains("stage.color_space=linear"), "{said}");
    folder.put("game/guide_line.tres", "mine");
    export("--set export.axes=z-up").expect(0, "keeps your changes");
    export("--set look=neon").expect(2, "--replace");
    assert_eq!(folder.text("game/guide_line.tres"), "mine");
    folder.put("game/addons/wayline/guide.gd", "mine");
    export("--set look=neon --replace").expect(0, "replaced game");
    assert_eq!(folder.text("game/addons/wayline/guide.gd"), "mine");
    assert!(folder.text("game/guide_line.tres").contains("glow = 1.0"));

    folder.put("level.tmx", include_str!("../../cases/growing/after.tmx"));
    let said = folder.run("export level.tmx --engine godot -o other").expect(0, "export.units=level").err;
    assert!(said.contains("its cell (0, 0) is the level's tile (-16, "), "{said}");

    folder.put("file", "mine");
    folder.run("export --engine unity -o file").expect(2, "file");
    folder.run("export -o line.csv --replace").expect(2, "--engine");
}

#[test]
fn the_window_asks_first_and_then_exports_on_each_save() {
    let (folder, mut window) = (Folder::new(), Window::usual());
    let scene = folder.put("s.toml", "format = 2");
    open(window.editor(), &scene);
    act(window.editor(), Action::Play(false));
    act(window.editor(), Action::ExportToGame(GameExport::new(Engine::Godot, folder.path("game"), true)));
    window.rest();
    assert!(window.says("stage.color_space=linear") && !folder.path("game").exists());
    window.press_exactly("Export");
    let has_width =
        |width: &str| folder.text("game/guide_line.tres").contains(&format!("\nwidth = {width}\n"));
    assert!(has_width("0.4"));

    let save_width = |window: &mut Window, width: &str| {
        set(window.editor(), &format!("ribbon.width={width}"));
        window.key(Modifiers::COMMAND, Key::S);
    };
    save_width(&mut window, "0.7");
    assert!(has_width("0.7") && window.editor().prompt.is_none());

    // Agreeing once is not agreeing for ever.
    for width in ["0.8", "0.9"] {
        folder.put("game/guide_line.tres", "mine");
        save_width(&mut window, width);
        assert!(window.says("would replace your changes") && folder.text("game/guide_line.tres") == "mine");
        window.press_exactly("Replace");
        assert!(has_width(width));
    }

    window.key(Modifiers::COMMAND, Key::E);
    window.press(&["Export to game again on each save", "Cancel"]);
    save_width(&mut window, "1.1");
    assert!(has_width("0.9"));
}

#[test]
fn another_document_is_not_exported_in_place_of_the_last() {
    let (folder, mut editor) = (Folder::new(), editor(None));
    act(&mut editor, Action::ExportToGame(GameExport::new(Engine::Unity, folder.path("game"), true)));
    let Some(Prompt::GameExport(agreed)) = editor.prompt.take() else { panic!("nothing was asked") };
    act(&mut editor, Action::ExportToGame(agreed));
    let before = folder.text("game/GuideLineSettings.asset");
    assert!(editor.repeated_export().is_some());
    open(&mut editor, folder.put("other.toml", "ribbon.width = 2"));
    act(&mut editor, Action::save(folder.path("other.toml")));
    assert_eq!(folder.text("game/GuideLineSettings.asset"), before);
}
