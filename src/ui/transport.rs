//! The bar under the view: playback, steering and the status line.

use egui::{Align, FocusDirection, Key, Layout, RichText, Ui};
use glam::DVec2;

use super::PanelContext;
use super::commands::Command;
use super::toolbar::Tool;
use super::widgets::{self, Icon, caption, icon_button};
use crate::editor::{Action, Editor};
use crate::frame::CHEER_SECONDS;
use crate::map::Cell;
use crate::world::World;

/// Whether the clock runs and the walk is not over.
pub fn is_walking(editor: &Editor) -> bool {
    editor.playback.is_playing() && editor.moment().rested < Some(CHEER_SECONDS)
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext, tool: Tool, hovered: Option<Cell>) {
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
            if let (_, Some(progress)) =
                widgets::slider(ui, "Progress", editor.moment().progress, 0.0..=1.0, 0.0, width)
            {
                cx.act(Action::Scrub(progress));
            }
        });
    });
    ui.horizontal(|ui| status_line(ui, editor, tool, hovered));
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
