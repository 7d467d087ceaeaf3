//! The cards that float over the bottom of the view: errors, notices and work in progress.

use std::time::Duration;

use egui::{Align2, Area, Color32, Frame, Id, Label, Rect, Ui, vec2};

use super::PanelContext;
use super::widgets::{Icon, icon_button};
use crate::document::Source;
use crate::editor::Action;
use crate::guide::{LoadError, NoLine};
use crate::level::LevelError;
use crate::route::NoRoute;
use crate::theme::ACCENT;

/// Work that is over sooner than this is not announced.
const ANNOUNCE_AFTER: Duration = Duration::from_millis(200);

pub fn show(context: &egui::Context, cx: &mut PanelContext, view: Rect) {
    let area = Area::new(Id::unique("messages"))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(view.center_bottom() - vec2(0.0, 12.0));
    area.constrain(false).fade_in(false).show(context, |ui| {
        ui.set_max_width((view.width() - 40.0).clamp(60.0, 560.0));
        errors(ui, cx);
        notices(ui, cx);
        work_in_progress(ui, cx);
    });
}

fn errors(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    let red = ui.visuals().error_fg_color;
    if let Some(error) = &editor.error
        && dismissable_card(ui, red, error)
    {
        cx.act(Action::DismissError);
    }
    if let Some(obstacle) = editor.document().obstacle() {
        text_card(ui, red, &obstacle.to_string());
    }
    match &editor.plan().load_error {
        Some(LoadError::Level(LevelError::Ambiguous(question))) => card(ui, red, |ui| {
            if ui.button("Answer").clicked() {
                cx.act(Action::AskAboutWalls);
            }
            ui.add(Label::new(format!("{}\nThe last walls are on show.", question.text)).wrap());
        }),
        Some(error) => text_card(ui, red, &format!("{error}\nThe last one that could be read is on show.")),
        None => {}
    }
    if let Err(cause) = &editor.guide().line {
        card(ui, red, |ui| {
            if matches!(cause, NoLine::Route(NoRoute::TooNearWall(..))) && ui.button("Move it").clicked() {
                cx.act(Action::MoveStopsClearOfWalls);
            }
            ui.add(Label::new(sentence(&cause.to_string())).wrap());
        });
    }
    if let Some(error) = editor.document().recovery_error() {
        text_card(ui, red, &format!("Unsaved work is not being backed up: {error}"));
    }
}

fn notices(ui: &mut Ui, cx: &mut PanelContext) {
    for notice in &cx.editor.notices {
        if dismissable_card(ui, ACCENT, &sentence(notice)) {
            cx.act(Action::DismissNotices);
        }
    }
    if let Source::Example(example) = cx.editor.document().source() {
        text_card(ui, ACCENT, example.description());
    }
}

fn work_in_progress(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    if !editor.tasks().is_empty() {
        ui.ctx().request_repaint_after(Duration::from_millis(100));
    }
    for task in editor.tasks().iter().filter(|task| task.started.elapsed() > ANNOUNCE_AFTER) {
        card(ui, ACCENT, |ui| {
            ui.label(task.kind.label());
            match task.share() {
                Some(share) => ui.add(egui::ProgressBar::new(share).desired_width(140.0).desired_height(6.0)),
                None => ui.spinner(),
            };
            if ui.button("Cancel").clicked() {
                cx.act(Action::Cancel(task.id));
            }
        });
    }
    let waited = ui.ctx().animate_bool_with_time(
        Id::unique("planning"),
        editor.is_planning(),
        ANNOUNCE_AFTER.as_secs_f32(),
    );
    if waited == 1.0 {
        card(ui, ACCENT, |ui| {
            ui.spinner();
            ui.label("Finding the path");
        });
    }
}

/// `message` with a capital, unless it starts with a key.
fn sentence(message: &str) -> String {
    let (first, rest) = message.split_at(message.ceil_char_boundary(1));
    if message.starts_with("route.") { message.to_owned() } else { first.to_uppercase() + rest }
}

fn card(ui: &mut Ui, edge: Color32, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(12, 7)).stroke((1.2, edge));
    frame.show(ui, |ui| ui.horizontal(content));
}

fn text_card(ui: &mut Ui, edge: Color32, text: &str) {
    card(ui, edge, |ui| {
        ui.add(Label::new(text).wrap());
    });
}

/// It answers whether it was dismissed.
fn dismissable_card(ui: &mut Ui, edge: Color32, text: &str) -> bool {
    let mut is_dismissed = false;
    card(ui, edge, |ui| {
        is_dismissed = icon_button(ui, Icon::Close, "Dismiss").clicked();
        ui.add(Label::new(text).wrap());
    });
    is_dismissed
}
