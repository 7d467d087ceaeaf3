//! The Measure tab: the line's metrics, plots and marks.

use egui::{Color32, DragValue, Painter, RichText, Ui};
use egui_plot::{HLine, Line, VLine};
use glam::DVec2;

use super::charts::{Series, extent, plot, round_step, table};
use crate::editor::{Action, Analysis, Editor};
use crate::measure::{Mark, Problem, Reading, Remedy};
use crate::theme::{self, ACCENT};
use crate::ui::commands::Command;
use crate::ui::pane::{Pane, Pen};
use crate::ui::toolbar::Tool;
use crate::ui::widgets::{self, caption, subheading};
use crate::ui::{PanelContext, Request, transport};

const LISTED_MARKS: usize = 40;
/// A cusp's curvature has no bound, and would flatten the rest of the plot.
const MOST_CURVATURE: f64 = 20.0;
/// The pointer is on the line from this far, in pixels.
const POINTER_REACH: f64 = 24.0;
/// A selected mark is followed as an edit moves it by up to this much, in tiles.
const SAME_MARK: f64 = 0.75;

pub struct MeasureTab {
    selected: Option<Mark>,
    allowed_error: f64,
    /// The distance along the line that the pointer was at in a plot. Both plots show it in the next frame.
    cursor_in_plot: Option<f64>,
    /// The same, in a plot or in the view.
    cursor: Option<f64>,
}

impl Default for MeasureTab {
    fn default() -> Self {
        Self { selected: None, allowed_error: 0.01, cursor_in_plot: None, cursor: None }
    }
}

impl MeasureTab {
    pub fn select(&mut self, mark: Mark) {
        self.selected = Some(mark);
    }

    /// The mark that was clicked, for as long as the line has it.
    pub fn selected(&self, editor: &Editor) -> Option<Mark> {
        let selected = self.selected?;
        let moved = |mark: &Mark| mark.position.distance(selected.position);
        let marks = editor.plan().current.analysis.as_ref()?.marks.iter();
        let alike = marks.filter(|mark| mark.problem == selected.problem && moved(mark) < SAME_MARK);
        alike.min_by(|a, b| moved(a).total_cmp(&moved(b))).copied()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, pointer: Option<DVec2>) {
        transport::reroute_notice(ui, cx, "These numbers are of that part.");
        let Some(analysis) = &cx.editor.plan().current.analysis else {
            return caption(ui, "There is no line to measure.");
        };
        if let Some(mark) = self.selected(cx.editor) {
            let color = theme::problem_color(mark.problem);
            egui::Frame::new().inner_margin(10).corner_radius(8).stroke((1.2, color)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.label(RichText::new(mark.problem.name()).color(color));
                ui.label(mark.cause());
                remedy_button(ui, cx, mark);
            });
        }
        table(ui, analysis.metrics.rows().into_iter().map(|(name, value)| (name, [value])));
        ui.horizontal(|ui| {
            let button = ui.button("Pick lowest smooth");
            if button.on_hover_text("The fewest points that keep the sampling error within this").clicked() {
                cx.act(Action::FitSmooth(self.allowed_error));
            }
            let error = DragValue::new(&mut self.allowed_error).range(0.0001..=1.0).speed(0.0005);
            ui.add(error.max_decimals(4).prefix("within ")).accessible_name("Allowed error");
        });
        let cursor_in_view = pointer.and_then(|point| distance_under(cx.editor, analysis, point));
        self.cursor = cursor_in_view.or(self.cursor_in_plot);
        let cursor_in_plot = self.plots(ui, analysis, cx.scene.curve.clearance);
        if cursor_in_plot != self.cursor_in_plot {
            self.cursor_in_plot = cursor_in_plot;
            ui.ctx().request_repaint();
        }
        list_marks(ui, cx, &analysis.marks);
    }

    /// It answers the distance along the line that the pointer is at in one of them.
    fn plots(&self, ui: &mut Ui, analysis: &Analysis, clearance: f64) -> Option<f64> {
        let Analysis { profile, metrics, .. } = analysis;
        let at_cursor = self
            .cursor
            .and_then(|cursor| profile.get(profile.partition_point(|reading| reading.distance < cursor)));
        let curvature: Series<Reading> = ("Curvature", |reading| reading.curvature.min(MOST_CURVATURE));
        let room: Series<Reading> = ("Clearance", |reading| reading.clearance);
        let ink = ui.visuals().text_color();
        let mut hovered = None;
        for ((name, value), limit) in [(curvature, None), (room, Some(clearance))] {
            let summary = match at_cursor {
                Some(reading) => format!("{:.2} at {:.1}", value(reading), reading.distance),
                None => extent(profile.iter().map(value)),
            };
            subheading(ui, &format!("{name}: {summary}"));
            let shown = plot(ui, name, round_step(metrics.length / 4.0)).include_y(0.0).show(ui, |plot| {
                let points: Vec<[f64; 2]> =
                    profile.iter().map(|reading| [reading.distance, value(reading)]).collect();
                plot.line(
                    Line::new(name, points)
                        .color(ACCENT)
                        .width(1.5)
                        .fill(0.0)
                        .fill_alpha(0.12)
                        .allow_hover(false),
                );
                if let Some(limit) = limit {
                    plot.hline(
                        HLine::new("Limit", limit)
                            .color(theme::problem_color(Problem::TooClose))
                            .allow_hover(false),
                    );
                }
                if let Some(cursor) = self.cursor {
                    plot.vline(VLine::new("Here", cursor).color(ink).allow_hover(false));
                }
                plot.pointer_coordinate()
            });
            if shown.response.accessible_name(format!("{name} plot")).hovered() {
                hovered = shown.inner.map(|point| point.x.clamp(0.0, metrics.length));
            }
        }
        hovered
    }

    /// Shows on the line where the cursor is.
    pub fn paint(&self, painter: &Painter, pane: &Pane, editor: &Editor) {
        let (Some(cursor), Ok(line)) = (self.cursor, &editor.guide().line) else { return };
        let pen = Pen { painter, pane, ground: None, height: line.height_at(cursor) };
        let ink = painter.ctx().global_style().visuals.text_color();
        pen.dots([line.point_at(cursor)], 6.0, Color32::TRANSPARENT, ink);
        pen.dots([line.point_at(cursor)], 2.5, ink, ink);
    }
}

fn remedy_button(ui: &mut Ui, cx: &mut PanelContext, mark: Mark) {
    let Ok(line) = &cx.editor.guide().line else { return };
    let remedy = mark.remedy(line, &cx.scene);
    if widgets::segments(ui, &[remedy.label()], Some(0)).is_some() {
        match remedy {
            Remedy::Set { assignment, .. } => _ = cx.scene.assign(&assignment),
            Remedy::EditWaypoints => cx.run(Command::UseTool(Tool::Waypoint)),
            Remedy::Restart => cx.act(Action::Restart),
        }
    }
}

/// The distance along the line at which it passes under `point`, if it does.
fn distance_under(editor: &Editor, analysis: &Analysis, point: DVec2) -> Option<f64> {
    let line = editor.guide().line.as_ref().ok()?;
    let miss = |distance: f64| line.point_at(distance).distance(point);
    let misses = analysis.profile.iter().map(|reading| (reading.distance, miss(reading.distance)));
    let (distance, least_miss) = misses.min_by(|a, b| a.1.total_cmp(&b.1))?;
    (least_miss < POINTER_REACH * editor.view().tiles_per_pixel()).then_some(distance)
}

fn list_marks(ui: &mut Ui, cx: &mut PanelContext, marks: &[Mark]) {
    subheading(ui, "Marks");
    if marks.is_empty() {
        caption(ui, "None: the line is clear of walls, and has no cusp, loop, fold or snaking.");
    }
    let mut worst_first: Vec<&Mark> = marks.iter().collect();
    worst_first.sort_by_key(|mark| mark.problem);
    for &mark in worst_first.into_iter().take(LISTED_MARKS) {
        let name = RichText::new(mark.problem.name()).color(theme::problem_color(mark.problem));
        if widgets::list_button(ui, name, format!("at {:.1}", mark.distance))
            .on_hover_text(mark.cause())
            .clicked()
        {
            cx.request(Request::ShowMark(mark));
        }
    }
    if marks.len() > LISTED_MARKS {
        caption(ui, format!("and {} more", marks.len() - LISTED_MARKS));
    }
}
