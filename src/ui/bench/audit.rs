//! The Audit tab: trying the settings all over the level.

use egui::{DragValue, Painter, RichText, Stroke, Ui};
use egui_plot::{Line, Points, VLine};

use super::charts::{Series, extent, plot, table};
use crate::audit::{AlphaRow, DEFAULT_ROUTES, Report, best_alpha, safe_alphas};
use crate::editor::{Action, AuditRequest, AuditRun, CameraMove, Editor};
use crate::limits::AUDIT_ROUTES;
use crate::measure::Problem;
use crate::scene::Shape;
use crate::theme::{self, ACCENT};
use crate::ui::PanelContext;
use crate::ui::file_picker::Purpose;
use crate::ui::pane::{MOST_POINTS, Pane, Pen};
use crate::ui::widgets::{self, caption, subheading};

const LISTED_GAPS: usize = 10;

pub struct AuditTab {
    routes: usize,
    seed: u64,
}

impl Default for AuditTab {
    fn default() -> Self {
        Self { routes: DEFAULT_ROUTES, seed: 1 }
    }
}

impl AuditTab {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.horizontal(|ui| {
            let routes = DragValue::new(&mut self.routes).range(1..=AUDIT_ROUTES).speed(10).suffix(" routes");
            ui.add(routes).accessible_name("Routes");
            ui.add(DragValue::new(&mut self.seed).prefix("seed ")).accessible_name("Seed");
        });
        match widgets::segments(ui, &["Run audit", "From a .scen file…"], Some(0)) {
            Some(0) => cx.act(Action::Audit(AuditRequest::Random { routes: self.routes, seed: self.seed })),
            Some(_) => cx.choose_file(Purpose::Scenarios),
            None => {}
        }
        match &cx.editor.audit {
            Some(run) => results(ui, cx, run),
            None => caption(
                ui,
                "Tries the current settings on routes all over this level, then each alpha, and names the best.",
            ),
        }
    }
}

fn results(ui: &mut Ui, cx: &mut PanelContext, run: &AuditRun) {
    let report = &run.report;
    let green = theme::color(cx.scene.stage.theme.palette().start);
    let color = if report.passed() { green } else { ui.visuals().error_fg_color };
    ui.label(RichText::new(report.verdict()).size(15.0).color(color));
    if !run.holds_for(&cx.scene, &cx.editor.guide().world.walls) {
        caption(ui, "The settings or the walls have changed since. Run it again.");
    }
    table(ui, report.counts().map(|(name, count)| (name, [count.to_string()])));
    gaps(ui, cx, report);
    // What failed comes before what could be better.
    if report.passed() {
        across_alpha(ui, cx, run);
        worst_routes(ui, cx, report);
    } else {
        worst_routes(ui, cx, report);
        across_alpha(ui, cx, run);
    }
    statistics(ui, report);
}

fn gaps(ui: &mut Ui, cx: &mut PanelContext, report: &Report) {
    if report.gaps.is_empty() {
        return;
    }
    subheading(ui, "Gaps that are too narrow");
    caption(ui, "They are ringed on the map. Widen them, or lower the clearance. Click one to go there.");
    for gap in report.gaps.iter().take(LISTED_GAPS) {
        let note = RichText::new(format!("{} wide, on {} routes", gap.width, gap.routes)).small();
        if widgets::list_button(ui, format!("Gap at {}", gap.cell), note).clicked() {
            cx.act(Action::Camera(CameraMove::Focus(gap.cell.as_dvec2())));
        }
    }
}

fn worst_routes(ui: &mut Ui, cx: &mut PanelContext, report: &Report) {
    if report.worst.is_empty() {
        return;
    }
    subheading(ui, "Worst routes");
    caption(ui, "Click one to open it in place of your own start and goal. Undo brings them back.");
    for route in &report.worst {
        let note =
            route.fault.map_or_else(|| format!("clear by {:.2}", route.metrics.clearance), str::to_owned);
        let name = format!("{} to {}", route.query.start, route.query.goal);
        if widgets::list_button(ui, name, RichText::new(note).small()).clicked() {
            cx.scene = cx.scene.between(route.query.start, route.query.goal);
            cx.act(Action::Restart);
            cx.act(Action::Play(false));
            cx.act(Action::Camera(CameraMove::Fit));
        }
    }
}

fn across_alpha(ui: &mut Ui, cx: &mut PanelContext, run: &AuditRun) {
    let (Some(best), Some([from, to])) = (best_alpha(&run.alphas), safe_alphas(&run.alphas)) else { return };
    if cx.scene.curve.shape != Shape::Spline {
        return;
    }
    let alpha = &mut cx.scene.curve.alpha;
    subheading(ui, "Across alpha");
    if widgets::wide_button(ui, &format!("Use alpha {}, the best here", best.alpha)) {
        *alpha = best.alpha;
    }
    let routes = run.alpha_routes;
    caption(
        ui,
        format!(
            "On {routes} of the routes, it has the fewest faults, then the fewest folds, then the shortest lines. From {from} to {to} is as safe."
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
            plot.vline(VLine::new("Now", *alpha).color(ink).allow_hover(false));
            plot.line(Line::new(name, points).color(ACCENT).width(1.8).allow_hover(false));
            plot.points(
                Points::new("Best", vec![[best.alpha, value(best)]])
                    .radius(4.0)
                    .color(ACCENT)
                    .allow_hover(false),
            );
            plot.pointer_coordinate()
        });
        if shown.response.accessible_name(format!("{name} plot")).clicked()
            && let Some(point) = shown.inner
        {
            *alpha = (point.x.clamp(0.0, 1.0) * 10.0).round() / 10.0;
        }
    }
}

fn statistics(ui: &mut Ui, report: &Report) {
    if report.metrics.is_empty() {
        return;
    }
    subheading(ui, "Statistics");
    let shown = |value: f64| if value.fract() == 0.0 { format!("{value}") } else { format!("{value:.3}") };
    let mut rows = vec![(String::new(), ["min", "median", "max"].map(String::from))];
    for (name, spread) in &report.metrics {
        rows.push((widgets::capitalised(name), [spread.min, spread.median, spread.max].map(shown)));
    }
    table(ui, rows);
}

/// Shows on the map where the last audit found faults and gaps, as long as the walls are the same.
pub fn paint(painter: &Painter, pane: &Pane, editor: &Editor) {
    let Some(run) = editor.audit.as_ref().filter(|run| run.walls == editor.guide().world.walls) else {
        return;
    };
    let floor = Pen { painter, pane, ground: editor.guide().world.ground.as_ref(), height: 0.0 };
    let red = theme::problem_color(Problem::TooClose);
    let most = run.report.marked_cells.first().map_or(1, |&(_, count)| count) as f32;
    let marked = run
        .report
        .marked_cells
        .iter()
        .filter_map(|&(cell, count)| Some((floor.visible(cell.as_dvec2())?, count)));
    for (at, count) in marked.take(MOST_POINTS) {
        let weight = (count as f32 / most).sqrt();
        painter.circle_filled(at, 3.0 + 9.0 * weight, red.gamma_multiply(0.35 + 0.35 * weight));
    }
    // A ring is about as large as its cell, but never too small to see.
    let radius = (0.7 * pane.rect.height() / pane.view.camera.span as f32).clamp(2.5, 40.0);
    for at in run.report.gaps.iter().filter_map(|gap| floor.visible(gap.cell.as_dvec2())).take(MOST_POINTS) {
        painter.circle_stroke(at, radius, Stroke::new((radius / 4.0).clamp(1.2, 3.0), red));
    }
}
