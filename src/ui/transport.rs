//! The bar under the view: playback, steering and the status line.

use egui::{Align, FocusDirection, Key, Layout, Rect, RichText, Sense, Ui, pos2, vec2};
use glam::DVec2;

use super::PanelContext;
use super::commands::Command;
use super::toolbar::Tool;
use super::widgets::{self, Icon, caption, icon_button};
use crate::editor::{Action, Editor};
use crate::frame::CHEER_SECONDS;
use crate::map::Cell;
use crate::output::Clip;
use crate::theme::ACCENT;
use crate::world::World;

/// The ends of a clip's range stay this share of the line apart.
pub const SHORTEST_RANGE: f64 = 0.01;

/// Whether the clock runs and the walk is not over.
pub fn is_walking(editor: &Editor) -> bool {
    editor.playback.is_playing() && editor.moment().rested < Some(CHEER_SECONDS)
}

/// With a `clip`, the scrub bar has handles for its range.
pub fn show(ui: &mut Ui, cx: &mut PanelContext, tool: Tool, hovered: Option<Cell>, clip: Option<&mut Clip>) {
    let editor = cx.editor;
    ui.horizontal(|ui| {
        if icon_button(ui, Icon::Restart, "Restart").clicked() {
            cx.run(Command::Restart);
        }
        let (icon, name) = if is_walking(editor) { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
        if icon_button(ui, icon, name).clicked() {
            cx.run(Command::Play);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let hint = "Drive the agent with WASD or the arrow keys";
            Command::Steer.toggle_button(ui, cx, editor.playback.is_steering(), hint);
            ui.toggle_value(&mut cx.scene.agent.repeat, "Loop").on_hover_text("Start again after arriving");
            let width = (ui.available_width() - 6.0).max(20.0);
            let (bar, scrubbed) =
                widgets::slider(ui, "Progress", editor.moment().progress, 0.0..=1.0, 0.0, width);
            if let Some(progress) = scrubbed {
                cx.act(Action::Scrub(progress));
            }
            if let Some(clip) = clip {
                range_handles(ui, cx, bar.rect, clip);
                play_within(cx, clip);
            }
        });
    });
    ui.horizontal(|ui| status_line(ui, editor, tool, hovered));
}

/// A handle at each end of `clip` on the scrub `bar`. The view shows the end that is being dragged.
fn range_handles(ui: &Ui, cx: &mut PanelContext, bar: Rect, clip: &mut Clip) {
    let track = widgets::track_of(bar);
    let x_of = |share: f64| egui::lerp(track, share as f32);
    let Clip { from, to, .. } = *clip;
    let band = Rect::from_x_y_ranges(x_of(from)..=x_of(to), bar.y_range());
    ui.painter().rect_filled(band, 0.0, ACCENT.gamma_multiply(0.22));
    for (end, name, outwards, [least, most]) in [
        (&mut clip.from, "Start of the range", -1.0, [0.0, to - SHORTEST_RANGE]),
        (&mut clip.to, "End of the range", 1.0, [from + SHORTEST_RANGE, 1.0]),
    ] {
        // It stands outside the range, so that the two never overlap.
        let offset = 4.0 * outwards;
        let handle =
            Rect::from_center_size(pos2(x_of(*end) + offset, bar.center().y), vec2(8.0, bar.height() + 6.0));
        let response =
            ui.interact(handle.expand(2.0), ui.make_persistent_id(name), Sense::drag()).accessible_name(name);
        ui.painter().rect_filled(handle, 2.0, ui.visuals().strong_text_color());
        if let Some(pointer) = response.interact_pointer_pos() {
            let share = egui::remap_clamp(pointer.x - offset, track, 0.0..=1.0);
            *end = f64::from(share).min(most).max(least).clamp(0.0, 1.0);
            cx.act(Action::Scrub(*end));
        }
        response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal).on_hover_text(name);
    }
}

/// Sends a walk that has left the range of `clip` back to its start.
fn play_within(cx: &mut PanelContext, clip: &Clip) {
    let playback = &cx.editor.playback;
    let is_within = (clip.from..=clip.to).contains(&cx.editor.moment().progress);
    if playback.is_playing() && !playback.is_steering() && !is_within && cx.actions.is_empty() {
        cx.act(Action::Scrub(clip.from));
        cx.act(Action::Play(true));
    }
}

/// What the floor is like at `cell`.
fn floor_at(world: &World, cell: Cell) -> String {
    let rounded = |number: f64| (number * 1000.0).round() / 1000.0;
    let cost = world.costs.as_ref().map(|costs| format!(" · cost {}", rounded(costs.get(cell))));
    let height =
        world.ground.as_ref().map(|ground| format!(" · height {}", rounded(ground.heights().get(cell))));
    format!("Floor {cell}{}{}", cost.unwrap_or_default(), height.unwrap_or_default())
}

fn status_line(ui: &mut Ui, editor: &Editor, tool: Tool, hovered: Option<Cell>) {
    ui.spacing_mut().interact_size.y = 14.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let cell = match hovered {
            Some(cell) if editor.guide().world.is_void(cell) => format!("Void {cell}"),
            Some(cell) if editor.guide().world.walls.is_wall(cell) => format!("Wall {cell}"),
            Some(cell) => floor_at(&editor.guide().world, cell),
            None => String::new(),
        };
        ui.label(RichText::new(cell).small());
        let status = match editor.status.as_str() {
            "" if editor.playback.is_steering() => "Drive with WASD or the arrow keys",
            "" => tool.hint(),
            status => status,
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(status).small().weak()).truncate())
        });
    });
}

/// Says so while the line on show is not the scene's whole line, which is what gets saved and exported.
pub fn reroute_notice(ui: &mut Ui, cx: &mut PanelContext, consequence: &str) {
    if cx.editor.moment().reroute.is_some() {
        caption(ui, format!("The line on show was re-routed from where the agent stood. {consequence}"));
        if ui.button("Show the whole line").clicked() {
            cx.act(Action::Restart);
        }
        ui.separator();
    }
}

/// Drives a steered agent by the keys that are held, unless the keyboard `is_taken`.
pub fn steer_by_keys(context: &egui::Context, cx: &mut PanelContext, is_taken: bool) {
    let is_ending = cx.actions.iter().any(|action| matches!(action, Action::Steer(_) | Action::Restart));
    if !cx.editor.playback.is_steering() || is_ending {
        return;
    }
    let held = |keys: [Key; 2]| {
        let is_held =
            context.input(|input| !input.modifiers.command && keys.iter().any(|&key| input.key_down(key)));
        f64::from(is_held && !is_taken)
    };
    let right = held([Key::D, Key::ArrowRight]) - held([Key::A, Key::ArrowLeft]);
    let up = held([Key::W, Key::ArrowUp]) - held([Key::S, Key::ArrowDown]);
    let ahead = cx.editor.view().ahead();
    let direction = ahead * up + ahead.perp() * right;
    if direction != DVec2::ZERO || !cx.editor.moment().idle {
        // The arrows would move the keyboard's focus too.
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        cx.act(Action::Steer(Some(direction)));
    }
}
