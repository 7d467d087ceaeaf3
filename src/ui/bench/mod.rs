//! The tuning bench: the right panel.

mod audit;
mod measure;
mod pair;
mod shape;

use egui::Ui;

use super::{Desk, widgets};
use crate::editor::{Action, CameraMove, Editor};
use crate::measure::Mark;
use crate::measure::audit::USUAL_ROUTES;
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Measure,
    Stages,
    Shape,
    Pair,
    Audit,
    Reference,
}

/// How A is shown with B.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    Beside,
    Overlaid,
}

pub struct Bench {
    pub is_open: bool,
    pub pairing: Pairing,
    /// The distance along the line that the pointer is at, in a plot or in the view.
    pub probe: Option<f64>,
    tab: Tab,
    mark: Option<Mark>,
    allowed_error: f64,
    routes: usize,
    seed: u64,
    /// An example, with what it teaches.
    lesson: Option<(Scene, &'static str)>,
}

impl Default for Bench {
    fn default() -> Self {
        Self {
            is_open: false,
            pairing: Pairing::Beside,
            probe: None,
            tab: Tab::Measure,
            mark: None,
            allowed_error: 0.01,
            routes: USUAL_ROUTES,
            seed: 1,
            lesson: None,
        }
    }
}

impl Bench {
    pub fn shows_audit(&self) -> bool {
        self.tab == Tab::Audit
    }

    pub fn shows_stages(&self) -> bool {
        self.tab == Tab::Stages
    }

    pub fn awaits_reference(&self) -> bool {
        self.is_open && self.tab == Tab::Reference
    }

    /// The mark that was clicked, for as long as the line has it.
    pub fn chosen_mark(&self, editor: &Editor) -> Option<Mark> {
        let chosen = self.mark?;
        let is_same =
            |mark: &&Mark| mark.trouble == chosen.trouble && mark.position.distance(chosen.position) < 0.75;
        let miss = |mark: &Mark| mark.position.distance(chosen.position);
        editor
            .current
            .study
            .as_ref()?
            .marks
            .iter()
            .filter(is_same)
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
            .copied()
    }

    pub fn teach(&mut self, example: Scene, lesson: &'static str) {
        (self.is_open, self.tab, self.lesson) = (true, Tab::Measure, Some((example, lesson)));
    }

    /// What the open scene teaches, if it is an example.
    pub fn lesson(&self, editor: &Editor) -> Option<&'static str> {
        self.lesson.as_ref().filter(|(example, _)| *example == editor.home().scene).map(|&(_, lesson)| lesson)
    }
}

impl Desk<'_> {
    pub(super) fn bench(&mut self, ui: &mut Ui) {
        self.state.bench.probe = None;
        egui::Frame::new().inner_margin(egui::Margin { left: 14, right: 14, top: 14, bottom: 0 }).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::choose(
                    ui,
                    &mut self.state.bench.tab,
                    &[(Tab::Measure, "Measure"), (Tab::Stages, "Stages"), (Tab::Shape, "Shape")],
                );
                widgets::choose(
                    ui,
                    &mut self.state.bench.tab,
                    &[(Tab::Pair, "A / B"), (Tab::Audit, "Audit"), (Tab::Reference, "Reference")],
                );
            },
        );
        widgets::column(ui, |ui| match self.state.bench.tab {
            Tab::Measure => self.measure(ui),
            Tab::Stages => self.stages(ui),
            Tab::Shape => self.shape(ui),
            Tab::Pair => self.pair(ui),
            Tab::Audit => self.audit(ui),
            Tab::Reference => self.reference(ui),
        });
    }

    /// Goes to `mark`, and shows its cause.
    pub(super) fn visit(&mut self, mark: Mark) {
        (self.state.bench.mark, self.state.bench.tab) = (Some(mark), Tab::Measure);
        self.actions.push(Action::Camera(CameraMove::Visit(mark.position)));
        // The line there must not be eaten before it has been seen.
        let Ok(line) = &self.editor.current.guide.line else { return };
        self.actions.push(Action::Scrub(self.editor.moment().progress.min(line.share(mark.distance - 3.0))));
    }
}

/// A table whose first column is on the left and whose others are on the right.
fn table<const N: usize>(
    ui: &mut Ui,
    rows: impl IntoIterator<Item = (impl Into<egui::RichText>, [String; N])>,
) {
    const COLUMN: f32 = 84.0;
    ui.vertical(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 18.0);
        for (name, values) in rows {
            ui.horizontal(|ui| {
                ui.weak(name);
                for (index, value) in values.iter().enumerate() {
                    let cell =
                        ui.max_rect().with_max_x(ui.max_rect().right() - COLUMN * (N - 1 - index) as f32);
                    ui.new_child(
                        egui::UiBuilder::new()
                            .max_rect(cell)
                            .layout(egui::Layout::right_to_left(egui::Align::Center)),
                    )
                    .label(value);
                }
            });
        }
    });
}

/// The name of a plot, and what it shows of each `T`.
type Series<T> = (&'static str, fn(&T) -> f64);

/// A small plot that neither pans nor zooms, with its grid every `step` along.
fn plot(ui: &Ui, name: &'static str, step: f64) -> egui_plot::Plot<'static> {
    let marks = move |input: egui_plot::GridInput| {
        let counts = 0..=(input.bounds.1 / step).min(20.0) as u32;
        counts
            .map(|count| egui_plot::GridMark { value: f64::from(count) * step, step_size: 100.0 * step })
            .collect()
    };
    egui_plot::Plot::new(name)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .show_axes([true, false])
        .show_grid([true, false])
        .grid_color(ui.visuals().window_stroke.color)
        .x_grid_spacer(marks)
        .x_axis_formatter(|mark, _| format!("{}", mark.value as f32))
        .set_margin_fraction(egui::vec2(0.04, 0.1))
        .height(88.0)
}

/// The least and the greatest of `values`, which stand in for a plot's upright axis.
fn extent(values: impl Iterator<Item = f64> + Clone) -> String {
    let [least, most] = [values.clone().fold(f64::MAX, f64::min), values.fold(0.0, f64::max)]
        .map(|value| (value * 100.0).round() / 100.0);
    if least >= most { format!("{most} throughout") } else { format!("{least} to {most}") }
}
