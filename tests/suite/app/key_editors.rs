//! Keys in tiles, and the reach, in the window.

use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::harness::Window;
use super::set;

fn opened(settings: &[&str]) -> Window {
    let mut window = Window::usual();
    for setting in settings {
        set(window.editor(), setting);
    }
    window.rest();
    window.press(&["Colour and width"]);
    window
}

fn opacity_positions(window: &Window) -> Vec<String> {
    window.scene().ribbon.opacity.iter().map(|key| key.at.to_string()).collect()
}

#[test]
fn keys_in_tiles_can_be_dragged_and_added_on_a_very_long_line() {
    let mut window = opened(&["route.points=[[0,0],[5000,0]]"]);
    // Each end shows two tiles in 22% of the graph, above a ruler.
    let outer = window.rect("Opacity keys");
    let graph = outer.with_max_y(outer.max.y - 12.0).shrink(8.0);
    let after_start = |tiles: f32| graph.lerp_inside(vec2(0.11 * tiles, 0.0));
    window.drag(&[after_start(0.75), after_start(1.1), after_start(1.3), after_start(1.5)]);
    window.drag(&[graph.lerp_inside(vec2(1.0 - 0.11 * 1.6, 0.5))]);
    window.drag(&[graph.center()]);
    assert_eq!(opacity_positions(&window), ["start", "start+1.5", "0.5", "goal-1.6", "goal-0.75", "goal"]);
}

#[test]
fn a_key_stays_in_place_when_it_is_counted_another_way() {
    let mut window = opened(&["route.points=[[0,0],[20,0]]", "ribbon.opacity=[[0.25,1]]"]);
    for (choice, expected) in [
        ("tiles before the goal", "goal-15"),
        ("tiles ahead of the agent", "agent+5"),
        ("of the line", "0.25"),
    ] {
        let graph = window.rect("Opacity keys");
        window.drag(&[graph.right_bottom() + vec2(-40.0, 18.0)]);
        window.press(&[choice]);
        assert_eq!(opacity_positions(&window), [expected]);
    }
}

#[test]
fn the_reach_is_slid_or_typed_and_its_far_end_is_all() {
    let mut window = opened(&[]);
    let track = window.rect("Reach slider");
    window.drag(&[track.center()]);
    assert_eq!(window.scene().ribbon.reach, Some(26.0));
    window.drag(&[track.center(), track.right_center(), track.right_center() + vec2(20.0, 0.0)]);
    assert_eq!(window.scene().ribbon.reach, None);
    for (text, reach) in [("120.5", Some(120.5)), ("all", None)] {
        window.0.get_by_label("Reach value").click();
        window.rest();
        window.key(Modifiers::COMMAND, Key::A);
        window.0.event(Event::Text(text.into()));
        window.key(Modifiers::NONE, Key::Enter);
        assert_eq!(window.scene().ribbon.reach, reach);
    }
}
