//! The line's figures, plots and marks.

use egui::{Button, DragValue, RichText, Ui};
use egui_plot::{HLine, Line, VLine};

use super::{Series, extent, plot, table};
use crate::editor::{Action, Study};
use crate::measure::{Mark, Reading, Trouble};
use crate::ui::Desk;
use crate::ui::theme::{self, ACCENT};
use crate::ui::widgets::{caption, subheading};

const LISTED_MARKS: usize = 40;
/// A cusp's curvature has no bound, and would flatten the rest of the plot.
const MOST_CURVATURE: f64 = 20.0;
/// The pointer is on the line from this far, in pixels.
const PROBE_REACH: f64 = 24.0;

impl Desk<'_> {
    pub(super) fn measure(&mut self, ui: &mut Ui) {
        self.reroute_notice(ui, "These figures are of that part.");
        let Some(study) = &self.editor.current.study else {
            return caption(ui, "There is no line to measure.");
        };
        if let Some(mark) = self.state.bench.chosen_mark(self.editor) {
            egui::Frame::new()
                .inner_margin(10)
                .corner_radius(8)
                .stroke((1.2, theme::trouble_color(mark.trouble)))
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.label(RichText::new(mark.trouble.name()).color(theme::trouble_color(mark.trouble)));
                    ui.label(mark.cause());
                    ui.weak(mark.remedy(&self.draft));
                });
        }
        table(ui, study.figures.rows().map(|(name, value)| (name, [value])));
        ui.horizontal(|ui| {
            if ui
                .button("Pick lowest smooth")
                .on_hover_text("The fewest points that keep the drawn line this near its true curve")
                .clicked()
            {
                self.actions.push(Action::FitSmooth(self.state.bench.allowed_error));
            }
            ui.add(
                DragValue::new(&mut self.state.bench.allowed_error)
                    .range(0.0001..=1.0)
                    .speed(0.0005)
                    .max_decimals(4)
                    .prefix("within "),
            )
            .accessible_name("Allowed error");
        });
        self.plots(ui, study);
        subheading(ui, "Marks");
        if study.marks.is_empty() {
            caption(ui, "None: the line is clear of walls, and nowhere cusps, loops or folds.");
        }
        let mut marks: Vec<&Mark> = study.marks.iter().collect();
        marks.sort_by_key(|mark| mark.trouble);
        for &mark in marks.iter().take(LISTED_MARKS) {
            let name = RichText::new(mark.trouble.name()).color(theme::trouble_color(mark.trouble));
            let button = Button::new(name)
                .right_text(format!("at {:.1}", mark.distance))
                .min_size(egui::vec2(ui.available_width(), 0.0));
            if ui.add(button).on_hover_text(mark.cause()).clicked() {
                self.visit(*mark);
            }
        }
        if marks.len() > LISTED_MARKS {
            caption(ui, format!("and {} more", marks.len() - LISTED_MARKS));
        }
    }

    fn plots(&mut self, ui: &mut Ui, study: &Study) {
        let id = ui.scope_id().with("probe");
        let in_view = self.state.pointer.over.zip(self.editor.current.guide.line.as_ref().ok()).and_then(
            |(point, line)| {
                let misses = study
                    .profile
                    .iter()
                    .map(|reading| (line.point_at(reading.distance).distance(point), reading.distance));
                let reach = PROBE_REACH * self.editor.view().tiles_per_pixel();
                misses
                    .min_by(|a, b| a.0.total_cmp(&b.0))
                    .filter(|(miss, _)| *miss < reach)
                    .map(|(_, distance)| distance)
            },
        );
        // The plot that is hovered may come second, so both show the place of the frame before.
        let probe = in_view.or(ui.data(|data| data.get_temp(id)).flatten());
        let at_probe = probe.and_then(|distance| {
            study.profile.get(study.profile.partition_point(|reading| reading.distance < distance))
        });
        let curvature: Series<Reading> = ("Curvature", |reading| reading.curvature.min(MOST_CURVATURE));
        let clearance: Series<Reading> = ("Clearance", |reading| reading.clearance);
        let (mut hovered, ink) = (None, ui.visuals().text_color());
        let rough_step = study.figures.length.max(0.01) / 4.0;
        let power = 10f64.powf(rough_step.log10().floor());
        let step = (rough_step / power).round() * power;
        for ((name, value), limit) in [(curvature, None), (clearance, Some(self.draft.curve.clearance))] {
            subheading(
                ui,
                &at_probe.map_or(format!("{name}: {}", extent(study.profile.iter().map(value))), |reading| {
                    format!("{name}: {:.2} at {:.1}", value(reading), reading.distance)
                }),
            );
            let shown = plot(ui, name, step).include_y(0.0).show(ui, |plot| {
                let points: Vec<[f64; 2]> =
                    study.profile.iter().map(|reading| [reading.distance, value(reading)]).collect();
                plot.line(
                    Line::new(name, points)
                        .color(ACCENT)
                        .width(1.5)
                        .fill(0.0)
                        .fill_alpha(0.12)
                        .allow_hover(false),
                );
                limit.into_iter().for_each(|limit| {
                    plot.hline(
                        HLine::new("Limit", limit)
                            .color(theme::trouble_color(Trouble::TooClose))
                            .allow_hover(false),
                    );
                });
                probe.into_iter().for_each(|distance| {
                    plot.vline(VLine::new("Here", distance).color(ink).allow_hover(false));
                });
                plot.pointer_coordinate().map(|point| point.x.clamp(0.0, study.figures.length))
            });
            hovered = hovered
                .or(shown.inner.filter(|_| shown.response.accessible_name(format!("{name} plot")).hovered()));
        }
        if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, None), hovered)) != hovered {
            ui.ctx().request_repaint();
        }
        self.state.bench.probe = hovered.or(in_view);
    }
}
