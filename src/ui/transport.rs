//! Around the view: the tools above it, the transport below, and the messages that float over it.

use std::time::Duration;

use egui::{Align, Align2, Area, Frame, Id, Layout, Rect, RichText, Ui, vec2};

use super::Desk;
use super::commands::Command;
use super::pointer::Tool;
use super::widgets::{Icon, icon_button};
use crate::choice::Choice;
use crate::editor::Action;
use crate::frame::CHEER_SECONDS;
use crate::scene::Viewpoint;

/// Work that is over sooner than this is not announced.
const WORTH_A_WORD: Duration = Duration::from_millis(200);

impl Desk<'_> {
    /// Whether the clock runs and the walk is not over.
    pub(super) fn is_walking(&self) -> bool {
        self.editor.playback.is_playing() && self.editor.moment().rested < Some(CHEER_SECONDS)
    }

    pub(super) fn transport(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let (icon, name) = if self.is_walking() { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
            for (icon, name, command) in
                [(Icon::Restart, "Restart", Command::Restart), (icon, name, Command::Play)]
            {
                if icon_button(ui, icon, name).clicked() {
                    self.run(command, ui.ctx());
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.toggle(
                    ui,
                    Command::Steer,
                    self.editor.playback.is_steering(),
                    "Drive the agent with WASD or the arrow keys",
                );
                ui.toggle_value(&mut self.draft.agent.repeat, "Loop")
                    .on_hover_text("Start again after arriving");
                let mut progress = self.editor.moment().progress;
                ui.spacing_mut().slider_width = (ui.available_width() - 6.0).max(20.0);
                if ui
                    .add(
                        egui::Slider::new(&mut progress, 0.0..=1.0)
                            .show_value(false)
                            .smart_aim(false)
                            .clamping(egui::SliderClamping::Edits),
                    )
                    .accessible_name("Progress")
                    .changed()
                {
                    self.actions.push(Action::Scrub(progress));
                }
            });
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let grid = &self.editor.current.guide.grid;
                let cell = self
                    .state
                    .pointer
                    .hovered
                    .map(|cell| format!("{} {cell}", if grid.is_wall(cell) { "Wall" } else { "Floor" }));
                ui.label(RichText::new(cell.unwrap_or_default()).small());
                let status = match self.editor.status.as_str() {
                    "" if self.editor.playback.is_steering() => "Drive with WASD or the arrow keys",
                    "" => self.state.pointer.tool.hint(),
                    status => status,
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(RichText::new(status).small().weak()).truncate())
                });
            });
        });
    }

    /// Says so while the line on show is not the scene's whole line, which is what gets saved and exported.
    pub(super) fn reroute_notice(&mut self, ui: &mut Ui, consequence: &str) {
        if self.editor.moment().departure.is_some() {
            super::widgets::caption(
                ui,
                format!("The line on show was re-routed from where the agent stood. {consequence}"),
            );
            self.actions.extend(ui.button("Show the whole line").clicked().then_some(Action::Restart));
            ui.separator();
        }
    }

    pub(super) fn tools(&mut self, ui: &mut Ui) {
        const ROOM_FOR_VIEWS: f32 = 200.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal_wrapped(|ui| {
            for tool in Tool::ALL {
                self.toggle(ui, Command::Use(tool), self.state.pointer.tool == tool, tool.hint());
            }
            ui.add_space((ui.available_size_before_wrap().x - ROOM_FOR_VIEWS).max(0.0));
            for (&viewpoint, hint) in
                Viewpoint::ALL.iter().zip(["In perspective", "Straight down", "From behind the agent"])
            {
                self.toggle(ui, Command::Look(viewpoint), self.draft.camera.view == viewpoint, hint);
            }
            self.toggle(ui, Command::Fit, false, "Show the whole map");
        });
    }

    pub(super) fn floating_messages(&mut self, context: &egui::Context, view: Rect) {
        let area = Area::new(Id::unique("messages"))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(view.center_bottom() - vec2(0.0, 12.0));
        area.constrain(false).fade_in(false).show(context, |ui| {
            ui.set_max_width((view.width() - 40.0).clamp(60.0, 560.0));
            self.messages(ui);
        });
    }

    fn messages(&mut self, ui: &mut Ui) {
        let editor = self.editor;
        let alarm = ui.visuals().error_fg_color;
        if let Some(error) = &editor.error {
            card(ui, alarm, |ui| {
                if icon_button(ui, Icon::Close, "Dismiss").clicked() {
                    self.actions.push(Action::Dismiss);
                }
                ui.add(egui::Label::new(error).wrap());
            });
        }
        let no_line = editor.current.guide.line.as_ref().err().map(|cause| sentence(&cause.to_string()));
        let unsafe_work = editor
            .storage
            .trouble
            .as_ref()
            .map(|cause| format!("Unsaved work is not being backed up: {cause}"));
        for message in [editor.load_error.clone(), no_line, unsafe_work].into_iter().flatten() {
            card(ui, alarm, |ui| _ = ui.add(egui::Label::new(message).wrap()));
        }
        if let Some(lesson) = self.state.bench.lesson(editor) {
            card(ui, super::theme::ACCENT, |ui| _ = ui.add(egui::Label::new(lesson).wrap()));
        }
        if !editor.tasks.is_empty() {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
        }
        for task in editor.tasks.iter().filter(|task| task.started.elapsed() > WORTH_A_WORD) {
            card(ui, super::theme::ACCENT, |ui| {
                ui.label(task.label);
                match task.share() {
                    Some(share) => {
                        ui.add(egui::ProgressBar::new(share).desired_width(140.0).desired_height(6.0))
                    }
                    None => ui.spinner(),
                };
                if ui.button("Cancel").clicked() {
                    self.actions.push(Action::Cancel(task.id));
                }
            });
        }
        if ui.ctx().animate_bool_with_time(
            Id::unique("planning"),
            editor.is_planning(),
            WORTH_A_WORD.as_secs_f32(),
        ) == 1.0
        {
            card(ui, super::theme::ACCENT, |ui| _ = (ui.spinner(), ui.label("Laying the line")));
        }
    }
}

fn sentence(message: &str) -> String {
    let is_key = message.starts_with("route.");
    if is_key { message.to_owned() } else { message[..1].to_uppercase() + &message[1..] }
}

fn card(ui: &mut Ui, edge: egui::Color32, content: impl FnOnce(&mut Ui)) {
    Frame::popup(ui.style())
        .inner_margin(egui::Margin::symmetric(12, 7))
        .stroke((1.2, edge))
        .show(ui, |ui| ui.horizontal(content));
}
