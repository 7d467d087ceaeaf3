//! Contrast and colour vision, in the window and on the command line.

use egui::{Key, Modifiers};
use wayline::internals::editor::Action;
use wayline::internals::picture::Picture;
use wayline::scene::Vision;

use super::harness::Window;
use super::{Folder, Ran, WAYLINE, act, open};

/// A red line over green that a deuteranope cannot tell from it.
fn meadow() -> Folder {
    let folder = Folder::new();
    Picture::filled([64, 64], [0x50, 0xa0, 0x10, 255]).write(&folder.path("grass.png")).unwrap();
    let scene = "format = 2\nmap.rows = ['........', '........', '........']\nstage.backdrop = 'grass.png'\n\
                 route = { start = [0, 1], goal = [7, 1] }\nribbon.colors = [[0, '#e04020']]";
    folder.put("meadow.toml", scene);
    folder
}

#[test]
fn an_audit_of_contrast_fails_for_the_vision_that_loses_the_line_and_its_remedy_passes() {
    let folder = meadow();
    let audit = |more: &str| folder.run(&format!("audit meadow.toml --contrast {more}"));
    assert!(audit("--map clear.png").expect(0, "").out.starts_with("Contrast passed"));
    let colour_blind = "--set stage.vision=deuteranopia";
    let found = audit(&format!("{colour_blind} --json --map lost.png")).expect(1, "").json();
    assert_eq!([&found["visions"][0]["lost_share"], &found["visions"][2]["lost_share"]], [0.0, 1.0]);
    assert_eq!(found["visions"][2]["places"][0]["cells"], 24);
    let is_hatched = |name: &str| (800..812).any(|x| folder.picture(name).pixel(x, 300) == [255; 4]);
    assert!(is_hatched("lost.png") && !is_hatched("clear.png"));
    let remedy = found["remedy"]["set"].as_array().unwrap().iter();
    let options: Vec<String> =
        remedy.map(|assignment| format!("--set {}", assignment.as_str().unwrap())).collect();
    audit(&format!("{colour_blind} {}", options.join(" "))).expect(0, "");
    audit("--map grass.png").expect(2, "would overwrite");
}

#[test]
fn a_plain_audit_needs_no_graphics_device() {
    let folder = meadow();
    let without_device = |more: &str| {
        Ran::of(folder.command(WAYLINE).env("WGPU_BACKEND", "metal").args(["audit", "meadow.toml", more]))
    };
    without_device("--routes=5").expect(0, "");
    without_device("--contrast").expect(2, "");
}

#[test]
fn the_bench_finds_where_the_line_is_lost_and_one_button_mends_it() {
    let (folder, mut window) = (meadow(), Window::usual());
    open(window.editor(), folder.path("meadow.toml"));
    act(window.editor(), Action::Play(false));
    window.key(Modifiers::NONE, Key::B);
    window.press_exactly("Contrast");
    assert!(window.says("It reads, but not with") && window.says("deuteranopia"));
    window.press(&["Deuteranopia", "Map where this look fails"]);
    assert!(window.says("The line is lost for") && window.says("100.0% of the floor"));
    let frame = &window.frames()[0];
    assert_eq!(frame.vision, Vision::Deuteranopia);
    assert_eq!(frame.stage.as_ref().unwrap().highlight.as_ref().unwrap().wall_count(), 24);
    window.press(&["Outline it in"]);
    window.rest();
    assert!(window.says("The line reads all the way") && !window.says("100.0% of the floor"));
    window.key(Modifiers::COMMAND, Key::Z);
    assert!(window.says("The line is lost for"));
}
