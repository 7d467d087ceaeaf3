//! The controls that are made from the table of keys, and the dialogs.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use wayline::internals::editor::Action;
use wayline::internals::scene::{Control, Group, PARAMETERS, Parameter, PipelineStage};

use super::harness::Window;
use super::{Folder, act, open, set};
use crate::keys::varied;

/// Changes `row` as a user would, through the control that its kind of value gets.
fn operate(window: &mut Window, row: &Parameter) {
    let label = row.meta.label;
    let type_into = |window: &mut Window, field: &str, text: String| {
        window.0.get_by_label(field).click();
        window.rest();
        window.key(Modifiers::COMMAND, Key::A);
        window.0.event(Event::Text(text));
        window.key(Modifiers::NONE, Key::Enter);
    };
    let scene = window.scene().clone();
    let other = || row.get(&varied(&scene, row)[0]).unwrap().to_string();
    match row.control {
        Control::Number | Control::Whole => type_into(window, &format!("{label} value"), other()),
        Control::Typed => type_into(window, &format!("{label} text"), other()),
        Control::Switch => window.press(&[&format!("{label} switch")]),
        Control::Choice(_) if row.meta.group == Group::Main => {
            let name = other().replace('"', "");
            window.press(&[&(name[..1].to_uppercase() + &name[1..])]);
        }
        Control::Choice(_) | Control::Texture | Control::Color => {
            // These stand to the right of their label: buttons in a row, a list that drops down, or a text field.
            let row_of_label = window.0.query_all_by_label(label).map(|node| node.rect()).next().unwrap();
            let before = window.scene().clone();
            for x in [116.0, 186.0, 256.0, 326.0] {
                let at = egui::pos2(row_of_label.left() + x, row_of_label.center().y);
                window.drag(&[at]);
                if row.control == Control::Color && window.0.ctx.text_edit_focused() {
                    window.key(Modifiers::COMMAND, Key::A);
                    window.0.event(Event::Text("#123456".into()));
                    window.key(Modifiers::NONE, Key::Enter);
                } else if egui::Popup::is_any_open(&window.0.ctx) {
                    window.drag(&[at + vec2(0.0, 60.0)]);
                    window.key(Modifiers::NONE, Key::Escape);
                }
                if row.differs(&before, window.scene()) {
                    break;
                }
            }
        }
        Control::Gradient | Control::OpacityCurve | Control::WidthCurve => {
            let heading = window.rect(&label.to_uppercase());
            window.drag(&[egui::pos2(120.0, heading.bottom() + 20.0)]);
        }
    }
}

#[test]
fn each_key_of_a_panel_has_a_control_that_changes_it_and_no_other() {
    let folder = Folder::new();
    let level = folder.put("room.csv", "0,0,0,0\n0,1,0,0\n0,0,0,0\n");
    // Where these have no effect, their controls are hidden.
    let scenes = [
        "ribbon.texture=arrow ribbon.outline=0.1 ribbon.draw=strip",
        "ribbon.draw=clean",
        "ribbon.pattern=dots",
        "export.units=tiles",
        "curve.shape=spline",
        "curve.shape=rounded",
        "map.painted_heights=[[1,0,0.25]]",
    ];
    for (group, heading) in [
        (Group::Main, None),
        (Group::ColorAndWidth, Some("Colour and width")),
        (Group::Ribbon, Some("Ribbon")),
        (Group::Route, Some("Route")),
        (Group::Map, Some("Map")),
        (Group::Terrain, Some("Costs and heights")),
        (Group::Stage, Some("Stage and agent")),
        (Group::Export, Some("Export the line")),
    ] {
        let mut window = Window::usual();
        if group == Group::Terrain {
            window.press(&["Map"]);
        }
        if group == Group::Export {
            window.press_exactly("File");
        }
        window.press(heading.as_slice());
        // These show only for a file that has several levels, a void or terrain. Other tests have such files.
        let is_level_part = |row: &Parameter| {
            ["map.level", "map.void"].contains(&row.key)
                || row.stage == PipelineStage::Level && group == Group::Terrain
        };
        for row in PARAMETERS.iter().filter(|row| row.meta.group == group && !is_level_part(row)) {
            open(window.editor(), &level);
            window.editor().apply(Action::Play(false));
            for assignments in scenes {
                if !(row.meta.applies)(window.scene()) {
                    for assignment in assignments.split(' ') {
                        set(window.editor(), assignment);
                    }
                }
            }
            window.rest();
            let before = window.scene().clone();
            operate(&mut window, row);
            let changed: Vec<_> = PARAMETERS
                .iter()
                .filter(|row| row.differs(&before, window.scene()))
                .map(|row| row.key)
                .collect();
            assert_eq!(changed, [row.key]);
        }
    }
}

#[test]
fn a_click_on_a_track_that_is_over_within_one_frame_moves_the_slider() {
    let mut window = Window::usual();
    for name in ["Alpha slider", "Progress"] {
        let track = window.rect(name);
        window.stroke(PointerButton::Primary, &[track.lerp_inside(vec2(0.8, 0.5))], true);
    }
    assert!((window.scene().curve.alpha - 0.81).abs() < 0.02, "{}", window.scene().curve.alpha);
    assert!((window.editor().moment().progress - 0.8).abs() < 0.02);
}

#[test]
fn cancel_is_never_the_highlighted_button() {
    let mut window = Window::usual();
    let is_highlighted = |window: &Window, name: &str| {
        window.0.get_by_label(name).accesskit_node().toggled() == Some(egui::accesskit::Toggled::True)
    };
    window.key(Modifiers::COMMAND, Key::E);
    assert!(!is_highlighted(&window, "Cancel"));
    window.press(&["Cancel"]);
    window.key(Modifiers::COMMAND, Key::N);
    assert!(is_highlighted(&window, "Create") && !is_highlighted(&window, "Cancel"));
}

#[test]
fn a_conflict_is_shown_at_once_and_settled_in_the_dialog_of_the_save() {
    for (answer, alpha) in [("Keep mine", 1.0), ("Use the file's", 0.2)] {
        let (folder, mut window) = (Folder::new(), Window::usual());
        open(window.editor(), folder.put("s.toml", "curve.alpha = 0.1"));
        act(window.editor(), Action::Play(false));
        window.press(&["Chordal"]);
        folder.put("s.toml", "curve.alpha = 0.2\ncurve.smooth = 5");
        window.editor().reload_scene_file();
        window.rest();
        assert!(window.says("outside this window too, in curve.alpha"));
        window.key(Modifiers::COMMAND, Key::S);
        assert!(window.says("curve.alpha: mine is 1.0, the file's is 0.2") && !window.says("curve.smooth"));
        window.press(&[answer]);
        let saved = wayline::Scene::load(&folder.path("s.toml")).unwrap();
        assert_eq!((saved.curve.alpha, saved.curve.smooth), (alpha, 5));
        assert!(window.scene() == &saved && !window.says("outside this window"));
    }
}
