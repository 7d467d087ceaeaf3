//! The bench: the right panel, with a tab for each way of studying the line.

mod ab;
mod audit;
mod badges;
mod charts;
mod contrast;
mod measure;
mod overlays;
mod reference;
mod tune;
mod waypoints;

use egui::{Margin, Painter, Pos2, Ui};
use glam::DVec2;

use super::pane::Pane;
use super::{PanelContext, widgets};
use crate::editor::{Action, CameraMove, Editor, Extras, Side};
use crate::frame::Frame;
use crate::measure::Mark;
pub use ab::AbLayout;
use overlays::Overlay;

/// How much of the line before a mark is left uneaten when the view goes there, in tiles.
const LEAD_IN: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Measure,
    Overlays,
    Points,
    Ab,
    Audit,
    Tune,
    Contrast,
    Reference,
}

#[derive(Default)]
pub struct Bench {
    pub is_open: bool,
    tab: Tab,
    measure: measure::MeasureTab,
    pub overlays: overlays::OverlaysTab,
    pub ab: ab::AbTab,
    audit: audit::AuditTab,
    tune: tune::TuneTab,
    pub reference: reference::ReferenceTab,
}

impl Bench {
    /// What it needs to be worked out beside the line.
    pub fn extras(&self) -> Extras {
        Extras {
            analysis: self.is_open,
            expanded_cells: self.is_open && self.overlays.shows(Overlay::Searched),
            alpha_curves: self.is_open && self.overlays.shows(Overlay::Alphas),
        }
    }

    /// Whether a PNG that is dropped on the window is meant as the reference.
    pub fn awaits_reference(&self) -> bool {
        self.is_open && self.tab == Tab::Reference
    }

    /// `pointer` is where the pointer is in the view, at the height of the line.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, pointer: Option<DVec2>) {
        egui::Frame::new().inner_margin(Margin { left: 14, right: 14, top: 14, bottom: 0 }).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let upper =
                [(Tab::Measure, "Measure"), (Tab::Tune, "Tune"), (Tab::Audit, "Audit"), (Tab::Ab, "A / B")];
            let lower = [
                (Tab::Contrast, "Contrast"),
                (Tab::Overlays, "Overlays"),
                (Tab::Points, "Points"),
                (Tab::Reference, "Reference"),
            ];
            widgets::choose(ui, &mut self.tab, &upper);
            widgets::choose(ui, &mut self.tab, &lower);
        });
        widgets::column(ui, |ui| match self.tab {
            Tab::Measure => self.measure.show(ui, cx, pointer),
            Tab::Overlays => self.overlays.show(ui, cx.editor),
            Tab::Points => waypoints::show(ui, cx),
            Tab::Ab => self.ab.show(ui, cx),
            Tab::Audit => self.audit.show(ui, cx),
            Tab::Contrast => contrast::show(ui, cx),
            Tab::Tune => self.tune.show(ui, cx),
            Tab::Reference => self.reference.show(ui, cx),
        });
    }

    pub fn show_metrics(&mut self) {
        self.is_open = true;
        self.tab = Tab::Measure;
    }

    /// Starts tuning, and shows the tab where the advice will be.
    pub fn tune(&mut self, cx: &mut PanelContext) {
        self.is_open = true;
        self.tab = Tab::Tune;
        cx.act(Action::Tune(self.tune.goal));
    }

    /// Goes to `mark`, and shows its cause.
    pub fn show_mark(&mut self, cx: &mut PanelContext, mark: Mark) {
        self.show_metrics();
        self.measure.select(mark);
        cx.act(Action::Camera(CameraMove::Focus(mark.position)));
        if let Ok(line) = &cx.editor.guide().line {
            cx.act(Action::Scrub(cx.editor.moment().progress.min(line.share(mark.distance - LEAD_IN))));
        }
    }

    /// Adds what it shows on the stage itself.
    pub fn add_to(&mut self, frame: &mut Frame, editor: &Editor) {
        self.overlays.add_to(frame, editor);
        if self.tab == Tab::Contrast {
            contrast::add_to(frame, editor);
        }
    }

    /// The overlays would be lost among the badges of the marks, and the contrast has marks of its own.
    fn shows_marks(&self) -> bool {
        self.is_open && !matches!(self.tab, Tab::Overlays | Tab::Contrast)
    }

    /// The mark whose badge is at `at`.
    pub fn mark_at(&self, pane: &Pane, editor: &Editor, at: Pos2) -> Option<Mark> {
        if self.shows_marks() { badges::mark_at(pane, &editor.plan().current, at) } else { None }
    }

    pub fn paint_over_view(&self, painter: &Painter, pane: &Pane, editor: &Editor) {
        if !self.is_open {
            return;
        }
        if self.tab == Tab::Audit {
            audit::paint(painter, pane, editor);
        }
        if self.tab == Tab::Contrast {
            contrast::paint(painter, pane, editor);
        }
        self.overlays.paint(painter, pane, editor);
        if self.shows_marks() {
            badges::paint(painter, pane, &editor.plan().current, self.measure.selected(editor));
        }
        if self.tab == Tab::Measure {
            self.measure.paint(painter, pane, editor);
        }
    }

    pub fn paint_over_side_a(&self, painter: &Painter, pane: &Pane, side_a: &Side) {
        if self.shows_marks() {
            badges::paint(painter, pane, side_a, None);
        }
    }
}
