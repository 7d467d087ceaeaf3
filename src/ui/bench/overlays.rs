//! The Overlays tab: each stage of the line, drawn over the view.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Ui, vec2};
use glam::DVec2;

use crate::cache::{Cache, Identity};
use crate::editor::Editor;
use crate::frame::{Frame, Ribbon};
use crate::map::{Cell, Grid};
use crate::scene::RibbonSettings;
use crate::style::{Align, Keys, Rgb};
use crate::theme;
use crate::ui::pane::{MOST_POINTS, Pane, Pen};
use crate::ui::widgets::{self, Icon, caption, icon_button, subheading};

const REPLAY_SECONDS: f64 = 5.0;
/// A Bézier of a higher degree is drawn in pieces.
const BEZIER_DEGREE: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Searched,
    GridPath,
    Waypoints,
    Added,
    Samples,
    Tangents,
    Band,
    Alphas,
    Bezier,
}

/// Each overlay with its name and colour.
const OVERLAYS: [(Overlay, &str, Rgb); 9] = [
    (Overlay::Searched, "Cells searched", Rgb::hex(0x3f9fd8)),
    (Overlay::GridPath, "Grid path", Rgb::hex(0x9aa4c4)),
    (Overlay::Waypoints, "Kept waypoints", Rgb::hex(0xffffff)),
    (Overlay::Added, "Added by repair", Rgb::hex(0xffcb52)),
    (Overlay::Samples, "Samples", Rgb::hex(0x1d2440)),
    (Overlay::Tangents, "Tangents", Rgb::hex(0x4fdc8c)),
    (Overlay::Band, "Clearance band", Rgb::hex(0x3ec6b4)),
    (Overlay::Alphas, "Three alphas", Rgb::hex(0xff6b4a)),
    (Overlay::Bezier, "Bézier", Rgb::hex(0xd77bff)),
];
const ALPHA_CURVES: [(&str, Rgb); 3] = [
    ("Uniform, alpha 0", Rgb::hex(0xff6b4a)),
    ("Centripetal, alpha 0.5", Rgb::hex(0x35cf7c)),
    ("Chordal, alpha 1", Rgb::hex(0xf2c029)),
];

/// The first so many cells of a search, as a mask.
struct Highlight {
    cells: Grid,
    steps: usize,
}

#[derive(Default)]
pub struct OverlaysTab {
    pub shown: [bool; OVERLAYS.len()],
    /// How many steps of the search are shown; all of them if not given.
    replayed: Option<f64>,
    is_replaying: bool,
    highlight: Cache<Identity<[Cell]>, Highlight>,
}

impl OverlaysTab {
    pub fn shows(&self, overlay: Overlay) -> bool {
        self.shown[overlay as usize]
    }

    fn steps_shown(&self, editor: &Editor) -> usize {
        self.replayed.map_or(usize::MAX, |steps| steps as usize).min(editor.plan().expanded_cells.len())
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) {
        caption(
            ui,
            "The search finds cells, thinning keeps a few as waypoints, and the line is shaped along them. Repair adds waypoints to a spline.",
        );
        for ((overlay, name, color), shown) in OVERLAYS.into_iter().zip(&mut self.shown) {
            if overlay == Overlay::Alphas {
                subheading(ui, "Other curves through the kept waypoints");
            }
            ui.horizontal(|ui| {
                ui.checkbox(shown, name);
                let swatch = ui.max_rect().right_center() - vec2(8.0, 0.0);
                ui.painter().circle(swatch, 5.0, theme::color(color), (1.0, ui.visuals().weak_text_color()));
            });
        }
        subheading(ui, "Replay the search");
        self.replay_controls(ui, editor);
    }

    fn replay_controls(&mut self, ui: &mut Ui, editor: &Editor) {
        let total = editor.plan().expanded_cells.len();
        let steps = self.steps_shown(editor);
        ui.horizontal(|ui| {
            let (icon, name) =
                if self.is_replaying { (Icon::Pause, "Pause the replay") } else { (Icon::Play, "Replay") };
            if icon_button(ui, icon, name).clicked() {
                self.is_replaying = !self.is_replaying;
                self.shown[Overlay::Searched as usize] = true;
            }
            let is_stepped = ui.add_enabled(total > 0, egui::Button::new("Step")).clicked();
            let (_, slid) =
                widgets::slider(ui, "Steps", steps as f64, 0.0..=total as f64, 1.0, ui.available_width());
            if let Some(steps) = if is_stepped { Some((steps % total + 1) as f64) } else { slid } {
                self.replayed = (steps < total as f64).then_some(steps);
                self.is_replaying = false;
            }
        });
        if total > 0 {
            caption(ui, format!("Plain A* has expanded {steps} of {total} cells."));
        } else {
            caption(
                ui,
                "Shows plain A*, cell by cell. Routes are found with jump points, which skip most of these cells.",
            );
        }
    }

    /// Runs the replay on, and says whether it still runs.
    pub fn tick(&mut self, seconds: f64, editor: &Editor) -> bool {
        if self.is_replaying && !editor.is_planning() {
            let total = editor.plan().expanded_cells.len() as f64;
            let steps = self.replayed.unwrap_or(0.0) + seconds * (total / REPLAY_SECONDS).max(12.0);
            self.is_replaying = steps < total;
            self.replayed = self.is_replaying.then_some(steps);
        }
        self.is_replaying
    }

    /// Adds the overlays that lie on the floor, which walls must hide.
    pub fn add_to(&mut self, frame: &mut Frame, editor: &Editor) {
        let expanded = &editor.plan().expanded_cells;
        let steps = self.steps_shown(editor);
        if self.shows(Overlay::Searched)
            && !expanded.is_empty()
            && let Some(stage) = &mut frame.stage
        {
            let blank = || Highlight { cells: stage.grid.cleared(), steps: 0 };
            let highlight = self.highlight.get(Identity::of(expanded), blank);
            if steps < highlight.steps || highlight.cells.size() != stage.grid.size() {
                *highlight = blank();
            }
            for &cell in &expanded[highlight.steps..steps] {
                highlight.cells.set_wall(cell, true);
            }
            highlight.steps = steps;
            stage.highlight = Some(highlight.cells.clone());
        }
        if self.shows(Overlay::Band)
            && let Some(ribbon) = frame.ribbons.last()
        {
            let (.., color) = OVERLAYS[Overlay::Band as usize];
            let settings = RibbonSettings {
                width: 2.0 * editor.scene().curve.clearance,
                width_curve: Keys::straight([(0.0, 1.0)]),
                colors: Keys::new([(0.0, color)]),
                opacity: Keys::new([(0.0, 0.4)]),
                align: Align::Ground,
                glow: 0.0,
                show_hidden: 0.6,
                ..RibbonSettings::default()
            };
            let lowered = editor.scene().curve.height;
            let band = Ribbon { settings, texture: None, lowered, eaten: 0.0, ..ribbon.clone() };
            frame.ribbons.insert(0, band);
        }
    }

    /// Draws the other overlays.
    pub fn paint(&self, painter: &Painter, pane: &Pane, editor: &Editor) {
        let guide = editor.guide();
        let floor = Pen { painter, pane, ground: guide.world.ground.as_ref(), height: 0.0 };
        let pen = Pen { height: editor.scene().curve.height, ..floor };
        let mut legend = Vec::new();
        for (overlay, name, color) in OVERLAYS.into_iter().filter(|(overlay, ..)| self.shows(*overlay)) {
            let color = theme::color(color);
            match (overlay, &guide.line) {
                (Overlay::Searched, _) if self.replayed.is_some() => {
                    if let Some(&newest) = editor.plan().expanded_cells[..self.steps_shown(editor)].last() {
                        floor.square(newest, 0, color, Stroke::new(1.0, Color32::WHITE));
                    }
                }
                (Overlay::GridPath, _) if let Some(route) = &guide.route => {
                    floor.line(route.points(), Stroke::new(1.5, color));
                    floor.dots(route.points(), 2.0, color, color);
                }
                (Overlay::Waypoints, Ok(line)) => {
                    pen.dots(line.path().given_waypoints(), 4.5, color, Color32::BLACK);
                }
                (Overlay::Added, Ok(line)) => {
                    let points = line.path().waypoints().iter().zip(line.path().added());
                    let points = points.filter(|(_, added)| **added);
                    pen.dots(points.map(|(&point, _)| point), 4.5, color, Color32::BLACK);
                }
                (Overlay::Samples, Ok(line)) => {
                    let stride = line.samples().len().div_ceil(100_000);
                    pen.dots(line.samples().iter().copied().step_by(stride), 2.0, color, Color32::WHITE);
                }
                (Overlay::Tangents, Ok(line)) => {
                    // A third of the derivative reaches the piece's Bézier control point.
                    let handles = line.path().pieces().iter().take(100_000).flat_map(|piece| {
                        let [start, end] = piece.ends();
                        [[start, start + piece.velocity(0.0) / 3.0], [end, end - piece.velocity(1.0) / 3.0]]
                    });
                    for [point, tip] in
                        handles.filter(|[point, _]| pen.visible(*point).is_some()).take(MOST_POINTS)
                    {
                        pen.line([point, tip].into_iter(), Stroke::new(1.3, color));
                        pen.dots([tip], 1.8, color, color);
                    }
                }
                (Overlay::Alphas, _) => {
                    for (line, (name, color)) in editor.plan().alpha_curves.iter().zip(ALPHA_CURVES) {
                        pen.line(line.samples().iter().copied(), Stroke::new(2.0, theme::color(color)));
                        legend.push((name, theme::color(color)));
                    }
                }
                (Overlay::Bezier, Ok(line)) => {
                    pen.line(bezier(&line.path().given_waypoints()).into_iter(), Stroke::new(2.0, color));
                    legend.push((name, color));
                }
                _ => {}
            }
        }
        paint_legend(painter, pane.rect.left_top() + vec2(10.0, 10.0), &legend);
    }
}

/// The Bézier curve that has `points` for its control points.
fn bezier(points: &[DVec2]) -> Vec<DVec2> {
    let points = &points[..points.len().min(MOST_POINTS / 4)];
    let pieces = (0..points.len() - 1)
        .step_by(BEZIER_DEGREE)
        .map(|first| &points[first..points.len().min(first + BEZIER_DEGREE + 1)]);
    let point_at = |piece: &[DVec2], t: f64| {
        let mut rest = piece.to_vec();
        for count in (1..rest.len()).rev() {
            for index in 0..count {
                rest[index] = rest[index].lerp(rest[index + 1], t);
            }
        }
        rest[0]
    };
    pieces.flat_map(|piece| (0..=96).map(move |step| point_at(piece, f64::from(step) / 96.0))).collect()
}

fn paint_legend(painter: &Painter, corner: Pos2, entries: &[(&str, Color32)]) {
    let visuals = &painter.ctx().global_style().visuals;
    if !entries.is_empty() {
        painter.rect_filled(
            Rect::from_min_size(corner, vec2(176.0, 20.0 * entries.len() as f32 + 10.0)),
            8.0,
            visuals.panel_fill,
        );
    }
    for (row, &(name, color)) in entries.iter().enumerate() {
        let at = corner + vec2(10.0, 15.0 + 20.0 * row as f32);
        painter.line_segment([at, at + vec2(18.0, 0.0)], (2.5, color));
        painter.text(
            at + vec2(26.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(12.5),
            visuals.text_color(),
        );
    }
}
