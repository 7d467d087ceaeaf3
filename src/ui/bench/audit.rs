//! Proving the settings over the whole level.

use egui::{Button, DragValue, RichText, Ui};
use egui_plot::{Line, Points, VLine};

use super::{Series, extent, plot, table};
use crate::editor::{Action, AuditRun, CameraMove};
use crate::limits::AUDIT_ROUTES;
use crate::measure::audit::{AlphaRow, best_alpha};
use crate::ui::Desk;
use crate::ui::files::Purpose;
use crate::ui::theme::{self, ACCENT};
use crate::ui::widgets::{self, caption, subheading};

impl Desk<'_> {
    pub(super) fn audit(&mut self, ui: &mut Ui) {
        let bench = &mut self.state.bench;
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut bench.routes).range(1..=AUDIT_ROUTES).speed(10).suffix(" routes"))
                .accessible_name("Routes");
            ui.add(DragValue::new(&mut bench.seed).prefix("seed ")).accessible_name("Seed");
        });
        match widgets::segments(ui, &["Run audit", "From a .scen file…"], Some(0)) {
            Some(0) => {
                self.actions.push(Action::Audit { routes: bench.routes, seed: bench.seed, scenarios: None });
            }
            Some(_) => self.ask_for(Purpose::Scenarios, ui.ctx()),
            None => {}
        }
        let Some(run) = &self.editor.audit else {
            return caption(
                ui,
                "Tries the current settings on routes all over this level, then each alpha, and names the best.",
            );
        };
        let report = &run.report;
        let passed = theme::color(self.draft.stage.theme.palette().start);
        let color = if report.passed() { passed } else { ui.visuals().error_fg_color };
        ui.label(RichText::new(report.verdict()).size(15.0).color(color));
        if !run.holds_for(&self.draft, &self.editor.current.guide.grid) {
            caption(ui, "The settings or the walls have changed since. Run it again.");
        }
        table(ui, report.counts().map(|(name, count)| (name, [count.to_string()])));
        // What failed comes before what could be better.
        let mut parts = [Self::worst_routes, Self::across_alpha];
        parts.rotate_left(report.passed().into());
        parts.into_iter().for_each(|part| part(self, ui, run));
        subheading(ui, "Spread");
        let spreads = report.figures.iter().map(|(name, spread)| {
            (
                widgets::capitalised(name),
                [spread.min, spread.median, spread.max]
                    .map(|value| format!("{value:.*}", if value.fract() == 0.0 { 0 } else { 3 })),
            )
        });
        table(
            ui,
            [(String::new(), ["least", "median", "most"].map(String::from))].into_iter().chain(spreads),
        );
    }

    fn worst_routes(&mut self, ui: &mut Ui, run: &AuditRun) {
        subheading(ui, "Worst routes");
        caption(ui, "Click one to open it in place of your own stops. Undo brings them back.");
        for finding in &run.report.worst {
            let text = format!("{} to {}", finding.trip.start, finding.trip.goal);
            let note = finding
                .fault()
                .map_or_else(|| format!("clear by {:.2}", finding.figures.clearance), str::to_owned);
            if ui
                .add(
                    Button::new(text)
                        .right_text(RichText::new(note).small())
                        .min_size(egui::vec2(ui.available_width(), 0.0)),
                )
                .clicked()
            {
                self.draft = self.draft.between(finding.trip.start, finding.trip.goal);
                self.actions.extend([Action::Restart, Action::Play(false), Action::Camera(CameraMove::Fit)]);
            }
        }
    }

    fn across_alpha(&mut self, ui: &mut Ui, run: &AuditRun) {
        let Some(best) = best_alpha(&run.alphas) else { return };
        subheading(ui, "Across alpha");
        if widgets::segments(ui, &[format!("Use alpha {}, the best here", best.alpha)], None).is_some() {
            self.draft.curve.alpha = best.alpha;
        }
        caption(
            ui,
            format!(
                "On {} of the routes, it has the fewest faults, then the fewest folds, then the shortest lines.",
                run.alpha_routes
            ),
        );
        let plots: [Series<AlphaRow>; 6] = [
            ("Routes with a fault", |row| row.faults as f64),
            ("Routes whose strip folds", |row| row.folds as f64),
            ("Length, in percent of the grid path", |row| 100.0 * row.length_ratio),
            ("Tightest radius", |row| row.radius),
            ("Overshoot", |row| row.overshoot),
            ("Added waypoints", |row| row.added_waypoints),
        ];
        let ink = ui.visuals().weak_text_color();
        for (name, value) in plots {
            caption(ui, format!("{name}: {}", extent(run.alphas.iter().map(value))));
            let shown = plot(ui, name, 0.5).height(56.0).show(ui, |plot| {
                let points: Vec<[f64; 2]> = run.alphas.iter().map(|row| [row.alpha, value(row)]).collect();
                plot.vline(VLine::new("Now", self.draft.curve.alpha).color(ink).allow_hover(false));
                plot.line(Line::new(name, points).color(ACCENT).width(1.8).allow_hover(false));
                plot.points(
                    Points::new("Best", vec![[best.alpha, value(best)]])
                        .radius(4.0)
                        .color(ACCENT)
                        .allow_hover(false),
                );
                plot.pointer_coordinate()
            });
            if let Some(point) =
                shown.inner.filter(|_| shown.response.accessible_name(format!("{name} plot")).clicked())
            {
                self.draft.curve.alpha = (point.x.clamp(0.0, 1.0) * 10.0).round() / 10.0;
            }
        }
    }
}
