//! The dialog for stills, clips and sheets.

use egui::{Key, Modifiers, OutputCommand, vec2};
use egui_kittest::kittest::Queryable;
use wayline::internals::editor::{Action, Output};

use super::harness::Window;
use super::shots::type_into;
use super::{Folder, act, eventually, set};

fn opened() -> Window {
    let mut window = Window::usual();
    window.key(Modifiers::NONE, Key::F12);
    type_into(&mut window, "Picture width", "160");
    type_into(&mut window, "Picture height", "80");
    window
}

/// Presses `button`, and turns the system's dialog down for a typed path.
fn ask_for_path(window: &mut Window, button: &str) {
    window.0.get_by_label(button).click();
    eventually("the question for a path", || {
        window.0.step();
        if let Some(button) = window.0.query_by_label("Type the path instead") {
            button.click();
        }
        window.says("Type the path of").then_some(())
    });
    window.rest();
}

fn write(window: &mut Window, button: &str, folder: &Folder, name: &str) {
    ask_for_path(window, button);
    window.key(Modifiers::COMMAND, Key::A);
    window.0.event(egui::Event::Text(folder.path(name).display().to_string()));
    window.press_exactly("Write");
    assert_eq!(window.editor().error, None);
}

#[test]
fn a_screenshot_has_one_size_whatever_panels_are_open() {
    let (folder, mut window) = (Folder::new(), Window::usual());
    for name in ["a.png", "b.png"] {
        act(window.editor(), Action::Write(Output::Screenshot { include_map: false }, folder.path(name)));
        window.key(Modifiers::NONE, Key::B);
    }
    assert!(folder.picture("a.png") == folder.picture("b.png") && folder.picture("a.png").width == 1920);
}

#[test]
fn the_size_is_kept_in_the_scene_and_frames_the_view() {
    let mut window = opened();
    let shape = |window: &Window| window.frames()[0].view.size.x / window.frames()[0].view.size.y;
    assert!(window.scene().output.size == Some([160, 80]) && window.says("160 × 80 pixels"));
    window.key(Modifiers::NONE, Key::Escape);
    assert!(!window.says("160 × 80 pixels") && (shape(&window) - 2.0).abs() < 0.01);
    window.key(Modifiers::NONE, Key::F12);
    window.press(&["Forget the size"]);
    assert!((shape(&window) - 16.0 / 9.0).abs() < 0.01);
    window.press(&["Close the output"]);
    assert!(shape(&window) < 1.0);
}

#[test]
fn a_still_goes_to_the_clipboard_as_it_would_to_a_file() {
    let (folder, mut window) = (Folder::new(), opened());
    act(window.editor(), Action::Write(Output::Screenshot { include_map: false }, folder.path("a.png")));
    window.0.get_by_label("Copy to clipboard").click();
    let copied = eventually("the copy", || {
        window.0.step();
        window.0.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyImage(image) => Some(image.clone()),
            _ => None,
        })
    });
    assert!(copied.width() == 160 && copied.as_raw() == folder.picture("a.png").rgba);
}

#[test]
fn the_range_is_dragged_on_the_scrub_bar_and_its_length_is_known_before_it_starts() {
    let (folder, mut window) = (Folder::new(), opened());
    set(window.editor(), "route.points=[[2,2],[18,2]]");
    window.press_exactly("Clip");
    assert!(window.says("5.5 seconds, 138 frames"));
    let bar = window.rect("Progress");
    for (handle, share) in [("End of the range", 0.5), ("Start of the range", 0.25)] {
        window.drag(&[window.rect(handle).center(), bar.lerp_inside(vec2(share, 0.5))]);
        assert!((window.editor().moment().progress - f64::from(share)).abs() < 0.03, "{handle}");
    }
    type_into(&mut window, "Range from", "0.25");
    type_into(&mut window, "Range to", "0.5");
    assert!(window.says("1.3 seconds, 33 frames"));
    type_into(&mut window, "Seconds", "0.8");
    assert!(window.says("0.8 seconds, 20 frames, at 1.9 times"));
    write(&mut window, "Record…", &folder, "a.gif");
    act(window.editor(), Action::save(folder.path("s.toml")));
    folder.ok("render s.toml -o b.gif --from 0.25 --to 0.5 --seconds 0.8");
    assert!(std::fs::read(folder.path("a.gif")).unwrap() == std::fs::read(folder.path("b.gif")).unwrap());
}

#[test]
fn the_preview_of_a_sheet_is_the_sheet_and_follows_each_edit() {
    let (folder, mut window) = (Folder::new(), opened());
    let preview = |window: &mut Window| window.editor().sheet_preview.clone().unwrap().unwrap().picture;
    window.press_exactly("Sheet");
    let looks = preview(&mut window);
    assert!(window.says("Preview of the sheet") && window.says("544 × 176 pixels"));
    set(window.editor(), "stage.wall_height=2");
    window.rest();
    assert!(preview(&mut window) != looks);
    write(&mut window, "Save…", &folder, "a.png");
    assert!(*preview(&mut window) == folder.picture("a.png"));
    type_into(&mut window, "Across text", "curve.alpha=0,7");
    assert!(window.says("must be a number from 0 to 1") && !window.says("Save…"));
    window.press_exactly("Still");
    assert!(!window.says("Preview of the sheet") && window.editor().sheet_preview.is_none());
}

#[test]
fn the_first_sheet_has_the_look_on_show_and_pictures_get_names_of_their_own() {
    let (folder, mut window) = (Folder::new(), opened());
    act(window.editor(), Action::save(folder.path("s.toml")));
    set(window.editor(), "ribbon.width=0.77");
    window.press_exactly("Sheet");
    assert_eq!(window.0.get_by_label("Across text").value().unwrap(), "look=(current),neon,navigator");
    for _ in 0..2 {
        ask_for_path(&mut window, "Save…");
        window.press_exactly("Write");
    }
    assert!(folder.picture("s-sheet.png") == folder.picture("s-sheet-2.png"));
}

#[test]
fn a_clip_is_small_unless_its_full_size_is_chosen() {
    let mut window = Window::usual();
    window.key(Modifiers::NONE, Key::F12);
    window.press_exactly("Clip");
    assert!(window.says("800 × 450 pixels"));
    window.press_exactly("1920 × 1080");
    assert!(window.says("1920 × 1080 pixels"));
}
