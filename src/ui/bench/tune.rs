//! The Tune tab: letting Wayline find the curve settings, and showing why it chose them.

use egui::{Color32, RichText, Ui};
use egui_plot::{GridInput, GridMark, MarkerShape, PlotPoint, Points};

use super::charts::{plot, round_step, table};
use crate::choice::Choice;
use crate::editor::{Action, TaskKind};
use crate::scene::{Parameter, Shape};
use crate::theme::{self, ACCENT};
use crate::tune::{Advice, Candidate, Goal};
use crate::ui::PanelContext;
use crate::ui::widgets::{self, capitalised, caption, subheading};

/// A point of the plot is pointed at from this far, in points.
const POINTER_REACH: f32 = 10.0;

#[derive(Default)]
pub struct TuneTab {
    pub goal: Goal,
}

impl TuneTab {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let goals = [(Goal::Short, "Short"), (Goal::Smooth, "Smooth"), (Goal::Centred, "Centred")];
        ui.label("What should the lines be, above all?");
        widgets::choose(ui, &mut self.goal, &goals);
        let is_tuning = cx.editor.tasks().iter().any(|task| task.kind == TaskKind::Tune);
        ui.add_enabled_ui(!is_tuning, |ui| {
            if widgets::segments(ui, &["Find the best settings"], Some(0)).is_some() {
                cx.act(Action::Tune(self.goal));
            }
        });
        match &cx.editor.advice {
            Some(advice) => results(ui, cx, advice),
            None => caption(
                ui,
                "Tries every shape, alpha, radius and margin on routes all over this level, and takes the best. \
                 Undo brings yours back.",
            ),
        }
    }
}

fn results(ui: &mut Ui, cx: &mut PanelContext, advice: &Advice) {
    let Advice { before, after, .. } = advice;
    subheading(ui, "Advice");
    ui.label(RichText::new(capitalised(&after.candidate.to_string())).size(15.0));
    if !advice.holds() {
        ui.colored_label(
            ui.visuals().error_fg_color,
            "The check found more faults than before, so it was not applied.",
        );
    }
    let sides = [before.candidate, after.candidate];
    let current = sides.iter().rposition(|&side| side == Candidate::of(&cx.scene));
    if let Some(side) = widgets::segments(ui, &["Show before", "Show after"], current) {
        cx.scene = sides[side].applied_to(&cx.scene);
    }
    let heading = ("", ["before", "after"].map(String::from));
    let rows = before.score.rows().into_iter().zip(after.score.rows());
    table(
        ui,
        std::iter::once(heading).chain(rows.map(|((name, before), (_, after))| (name, [before, after]))),
    );
    caption(ui, format!("Measured on {} further routes of this level.", after.score.routes));
    if after.candidate.smooth < before.candidate.smooth {
        caption(
            ui,
            "Smooth is lower because this shape looks as round with fewer samples. Another may need more.",
        );
    }

    subheading(ui, "Safe range");
    let label = |key| Parameter::find(key).map_or(key, |row| row.meta.label);
    table(ui, advice.safe.iter().map(|range| (label(range.key), [range.to_string()])));
    trade_off(ui, cx, advice);
}

fn shape_color(shape: Shape) -> Color32 {
    match shape {
        Shape::Spline => ACCENT,
        Shape::Rounded => theme::color(theme::SIDE_A),
        Shape::Flowing => Color32::from_rgb(0x19, 0xb8, 0xa6),
    }
}

/// About three round values along an axis.
#[expect(clippy::needless_pass_by_value, reason = "the plot passes it so")]
fn round_marks(input: GridInput) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let step = round_step((high - low) / 3.0);
    let counts = (low / step).ceil() as i32..=(high / step).floor() as i32;
    counts.map(|count| GridMark { value: f64::from(count) * step, step_size: 100.0 * step }).collect()
}

fn trade_off(ui: &mut Ui, cx: &mut PanelContext, advice: &Advice) {
    let (name, _) = advice.goal.trade_off(&advice.after.score);
    subheading(ui, &format!("{name} against length"));
    let ink = ui.visuals().text_color();
    let trials: Vec<_> = advice.plotted().map(|index| &advice.trials[index]).collect();
    let shown = plot(ui, "Trade-off", 1.0)
        .height(190.0)
        .show_axes(true)
        .show_grid(true)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
        .y_axis_formatter(|mark, _| format!("{}", mark.value as f32))
        .x_axis_formatter(|mark, _| format!("{}%", mark.value as f32))
        .show(ui, |plot| {
            for &shape in Shape::ALL {
                let own = trials.iter().filter(|trial| trial.candidate.shape == shape);
                let points: Vec<[f64; 2]> = own.map(|trial| advice.point(trial)).collect();
                plot.points(
                    Points::new(shape.name(), points)
                        .radius(2.8)
                        .color(shape_color(shape))
                        .allow_hover(false),
                );
            }
            for (name, trial, marker) in [
                ("Before", &advice.own_trial, MarkerShape::Square),
                ("After", &advice.trials[advice.chosen], MarkerShape::Circle),
            ] {
                let outline = Points::new(name, vec![advice.point(trial)]).shape(marker).filled(false);
                plot.points(outline.radius(7.5).color(ink).allow_hover(false));
            }
        });
    let response = shown.response.accessible_name("Trade-off plot");
    let pointed = response.hover_pos().and_then(|pointer| {
        let distance = |trial| {
            shown.transform.position_from_point(&PlotPoint::from(advice.point(trial))).distance(pointer)
        };
        let near = trials.iter().copied().filter(|trial| distance(trial) < POINTER_REACH);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    });
    if let Some(trial) = pointed
        && response.on_hover_text_at_pointer(capitalised(&trial.candidate.to_string())).clicked()
    {
        cx.scene = trial.candidate.applied_to(&cx.scene);
    }
    ui.horizontal(|ui| {
        for &shape in Shape::ALL {
            ui.label(RichText::new(capitalised(shape.name())).small().color(shape_color(shape)));
        }
    });
    caption(ui, "The square is before, and the ring is after. Click a dot to try its settings.");
}
