//! What is drawn over the view: the stages of the line, its marks, and the cell under the pointer.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::DVec2;

use super::pointer::Tool;
use super::viewport::Pane;
use super::{Desk, State, theme};
use crate::cache::Cache;
use crate::camera::lifted;
use crate::editor::{Editor, Side, Wants};
use crate::frame::{Frame, Ribbon};
use crate::map::{Cell, Grid};
use crate::measure::{Mark, Trouble};
use crate::scene::{RibbonSettings, Scene};
use crate::style::{Align, Keys, Rgb};

/// More points than this cannot be told apart, and would cost frames.
const MOST_POINTS: usize = 4000;
const MARK_RADIUS: f32 = 7.0;
const REPLAY_SECONDS: f64 = 5.0;
/// A Bézier of a higher degree is drawn in pieces.
const BEZIER_DEGREE: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Searched,
    GridPath,
    Waypoints,
    Added,
    Samples,
    Tangents,
    Band,
    Family,
    Bezier,
}

/// Each layer with its name and colour.
pub const LAYERS: [(Layer, &str, Rgb); 9] = [
    (Layer::Searched, "Cells searched", Rgb::hex(0x3f9fd8)),
    (Layer::GridPath, "Grid path", Rgb::hex(0x9aa4c4)),
    (Layer::Waypoints, "Kept waypoints", Rgb::hex(0xffffff)),
    (Layer::Added, "Added by repair", Rgb::hex(0xffcb52)),
    (Layer::Samples, "Samples", Rgb::hex(0x1d2440)),
    (Layer::Tangents, "Tangents", Rgb::hex(0x4fdc8c)),
    (Layer::Band, "Clearance band", Rgb::hex(0x3ec6b4)),
    (Layer::Family, "Three alphas", Rgb::hex(0xff6b4a)),
    (Layer::Bezier, "Bézier", Rgb::hex(0xd77bff)),
];
const FAMILY: [(&str, Rgb); 3] = [
    ("Uniform, alpha 0", Rgb::hex(0xff6b4a)),
    ("Centripetal, alpha 0.5", Rgb::hex(0x35cf7c)),
    ("Chordal, alpha 1", Rgb::hex(0xf2c029)),
];

/// Which stages are shown.
#[derive(Default)]
pub struct Layers {
    pub shown: [bool; LAYERS.len()],
    /// How many steps of the search are shown; all of them if not given.
    pub replayed: Option<f64>,
    pub is_replaying: bool,
    /// For one search, the cells of its first so many steps.
    wash: Cache<Arc<[Cell]>, (Grid, usize)>,
}

impl Layers {
    fn shows(&self, layer: Layer) -> bool {
        self.shown[layer as usize]
    }

    pub fn wants(&self, is_bench_open: bool) -> Wants {
        Wants {
            study: is_bench_open,
            search: is_bench_open && self.shows(Layer::Searched),
            family: is_bench_open && self.shows(Layer::Family),
        }
    }

    pub fn steps_shown(&self, editor: &Editor) -> usize {
        self.replayed.map_or(usize::MAX, |steps| steps as usize).min(editor.extras.searched.len())
    }

    /// Runs the replay on, and says whether it still runs.
    pub fn tick(&mut self, seconds: f64, editor: &Editor) -> bool {
        let total = editor.extras.searched.len() as f64;
        if self.is_replaying && !editor.is_planning() {
            self.replayed = Some(self.replayed.unwrap_or(0.0) + seconds * (total / REPLAY_SECONDS).max(12.0))
                .filter(|&steps| steps < total);
            self.is_replaying = self.replayed.is_some();
        }
        self.is_replaying
    }

    /// Adds the layers that lie on the floor, which walls must hide.
    pub fn add_to(&mut self, frame: &mut Frame, editor: &Editor) {
        let (searched, steps, scene) = (&editor.extras.searched, self.steps_shown(editor), editor.scene());
        if let Some(stage) =
            frame.stage.as_mut().filter(|_| self.shows(Layer::Searched) && !searched.is_empty())
        {
            let (wash, done) = self.wash.get(Arc::clone(searched), || (stage.grid.cleared(), 0));
            if steps < *done || wash.size() != stage.grid.size() {
                (*wash, *done) = (stage.grid.cleared(), 0);
            }
            searched[std::mem::replace(done, steps)..steps]
                .iter()
                .for_each(|&cell| wash.set_wall(cell, true));
            stage.highlight = Some(wash.clone());
        }
        if let Some(ribbon) = frame.ribbons.last().filter(|_| self.shows(Layer::Band)) {
            let settings = RibbonSettings {
                width: 2.0 * scene.curve.clearance,
                width_curve: Keys::straight([(0.0, 1.0)]),
                colors: Keys::new([(0.0, LAYERS[Layer::Band as usize].2)]),
                opacity: Keys::new([(0.0, 0.4)]),
                align: Align::Ground,
                glow: 0.0,
                show_hidden: 0.6,
                ..RibbonSettings::default()
            };
            frame
                .ribbons
                .insert(0, Ribbon { settings, texture: None, height: 0.0, eaten: 0.0, ..ribbon.clone() });
        }
    }
}

/// Draws points of the floor at one height.
struct Pen<'a> {
    painter: &'a Painter,
    pane: &'a Pane,
    height: f64,
}

impl Pen<'_> {
    fn at(&self, point: DVec2) -> Option<Pos2> {
        self.pane.project(lifted(point, self.height))
    }

    fn visible(&self, point: DVec2) -> Option<Pos2> {
        self.at(point).filter(|&at| self.pane.rect.expand(20.0).contains(at))
    }

    fn dots(&self, points: impl Iterator<Item = DVec2>, radius: f32, fill: Color32, edge: Color32) {
        let mut last = Pos2::new(f32::MIN, 0.0);
        let apart = |&at: &Pos2| at.distance(last) > radius && std::mem::replace(&mut last, at) != at;
        for at in points.filter_map(|point| self.visible(point)).filter(apart).take(MOST_POINTS) {
            self.painter.circle(at, radius, fill, (1.0, edge));
        }
    }

    fn line(&self, points: impl ExactSizeIterator<Item = DVec2>, stroke: Stroke) {
        let (mut run, stride) = (Vec::<Pos2>::new(), points.len().div_ceil(16 * MOST_POINTS).max(1));
        for at in points.step_by(stride).map(|point| self.at(point)) {
            match (at, run.last()) {
                (Some(at), Some(last)) if last.distance(at) < 1.0 => {}
                (Some(at), Some(&last)) if Rect::from_two_pos(last, at).intersects(self.pane.rect) => {
                    run.push(at);
                }
                _ => _ = self.painter.line(std::mem::replace(&mut run, at.into_iter().collect()), stroke),
            }
        }
        self.painter.line(run, stroke);
    }

    fn square(&self, centre: Cell, reach: i32, fill: Color32, edge: Stroke) {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|corner| self.at(centre.as_dvec2() + DVec2::from(corner) * (f64::from(reach) + 0.5)));
        if let Some(corners) = corners.into_iter().collect() {
            self.painter.add(Shape::convex_polygon(corners, fill, edge));
        }
    }
}

pub fn paint(painter: &Painter, pane: &Pane, editor: &Editor, state: &State) {
    let (scene, guide) = (editor.scene(), &editor.current.guide);
    let pen = |height: f64| Pen { painter, pane, height };
    let ink = painter.ctx().global_style().visuals.text_color();
    if state.bench.is_open {
        if let Some(run) =
            editor.audit.as_ref().filter(|run| state.bench.shows_audit() && run.walls == guide.grid)
        {
            let most = run.report.spots.first().map_or(1, |&(_, count)| count) as f32;
            for (at, count) in run
                .report
                .spots
                .iter()
                .filter_map(|&(cell, count)| Some((pen(0.0).visible(cell.as_dvec2())?, count)))
                .take(MOST_POINTS)
            {
                let weight = (count as f32 / most).sqrt();
                painter.circle_filled(
                    at,
                    3.0 + 9.0 * weight,
                    theme::trouble_color(Trouble::TooClose).gamma_multiply(0.35 + 0.35 * weight),
                );
            }
        }
        stages(&pen(scene.curve.height), &pen(0.0), editor, &state.layers);
        if !state.bench.shows_stages() {
            marks(painter, pane, &editor.current, scene, state.bench.chosen_mark(editor));
        }
        if let Some((line, distance)) = guide.line.as_ref().ok().zip(state.bench.probe) {
            pen(scene.curve.height).dots(
                [line.point_at(distance)].into_iter(),
                6.0,
                Color32::TRANSPARENT,
                ink,
            );
            pen(scene.curve.height).dots([line.point_at(distance)].into_iter(), 2.5, ink, ink);
        }
    }
    if !state.is_presenting {
        pen(scene.curve.height).dots(scene.route.points.iter().copied(), 4.5, Color32::WHITE, Color32::BLACK);
        if let Some(cell) = state.pointer.hovered {
            let reach =
                if matches!(state.pointer.tool, Tool::Wall | Tool::Erase) { state.pointer.brush } else { 0 };
            let height = if guide.grid.is_wall(cell) { scene.stage.wall_height } else { 0.0 };
            pen(height).square(
                cell,
                reach,
                ink.gamma_multiply(0.1),
                Stroke::new(1.2, ink.gamma_multiply(0.7)),
            );
        }
    }
}

fn stages(pen: &Pen, floor: &Pen, editor: &Editor, layers: &Layers) {
    let guide = &editor.current.guide;
    let mut legend = Vec::new();
    for (layer, name, color) in LAYERS.into_iter().filter(|(layer, ..)| layers.shows(*layer)) {
        let color = theme::color(color);
        match (layer, &guide.line) {
            (Layer::Searched, _) if layers.replayed.is_some() => {
                let newest = editor.extras.searched[..layers.steps_shown(editor)].last();
                newest
                    .into_iter()
                    .for_each(|&cell| floor.square(cell, 0, color, Stroke::new(1.0, Color32::WHITE)));
            }
            (Layer::GridPath, _) if let Some(route) = &guide.route => {
                floor.line(route.cells.iter().map(|cell| cell.as_dvec2()), Stroke::new(1.5, color));
                floor.dots(route.cells.iter().map(|cell| cell.as_dvec2()), 2.0, color, color);
            }
            (Layer::Waypoints | Layer::Added, Ok(line)) => {
                let points = line
                    .waypoints()
                    .iter()
                    .zip(line.added())
                    .filter(|(_, added)| **added == (layer == Layer::Added));
                pen.dots(points.map(|(&point, _)| point), 4.5, color, Color32::BLACK);
            }
            (Layer::Samples, Ok(line)) => pen.dots(
                line.samples().iter().copied().step_by(line.samples().len().div_ceil(100_000)),
                2.0,
                color,
                Color32::WHITE,
            ),
            (Layer::Tangents, Ok(line)) => {
                // A third of the derivative reaches the span's Bézier control point.
                let arms = line.spans().take(100_000).flat_map(|span| {
                    [(0.0, 1.0), (1.0, -1.0)]
                        .map(|(t, side)| [span.point(t), span.point(t) + span.velocity(t) * side / 3.0])
                });
                for arm in arms.filter(|arm| pen.visible(arm[0]).is_some()).take(MOST_POINTS) {
                    pen.line(arm.into_iter(), Stroke::new(1.3, color));
                    pen.dots([arm[1]].into_iter(), 1.8, color, color);
                }
            }
            (Layer::Family, _) => {
                for (line, (name, color)) in editor.extras.family.iter().zip(FAMILY) {
                    pen.line(line.samples().iter().copied(), Stroke::new(2.0, theme::color(color)));
                    legend.push((name, theme::color(color)));
                }
            }
            (Layer::Bezier, Ok(line)) => {
                pen.line(bezier(&line.given_waypoints()).into_iter(), Stroke::new(2.0, color));
                legend.push((name, color));
            }
            _ => {}
        }
    }
    paint_legend(pen.painter, pen.pane.rect.left_top() + vec2(10.0, 10.0), &legend);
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
            (0..count).for_each(|index| rest[index] = rest[index].lerp(rest[index + 1], t));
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

/// The marks that are in view, each with its place. A badge floats over its spot, so as not to hide it.
fn badges<'a>(
    pane: &'a Pane,
    side: &'a Side,
    scene: &'a Scene,
) -> impl Iterator<Item = (&'a Mark, Pos2, Pos2)> {
    let placed = side.study.iter().flat_map(|study| &study.marks).filter_map(|mark| {
        let spot =
            pane.project(lifted(mark.position, scene.curve.height)).filter(|&at| pane.rect.contains(at))?;
        let lean = if mark.trouble >= Trouble::EdgeTouches { 0.9 } else { -0.9 };
        Some((mark, spot, spot + Vec2::angled(lean - std::f32::consts::FRAC_PI_2) * 36.0))
    });
    placed.take(MOST_POINTS / 8)
}

pub fn marks(painter: &Painter, pane: &Pane, side: &Side, scene: &Scene, chosen: Option<Mark>) {
    for (mark, spot, badge) in badges(pane, side, scene) {
        let (color, is_chosen) = (theme::trouble_color(mark.trouble), chosen == Some(*mark));
        painter.line_segment([spot, badge], (1.3, color));
        painter.circle(
            badge,
            MARK_RADIUS + if is_chosen { 3.0 } else { 0.0 },
            color,
            (if is_chosen { 2.0 } else { 1.0 }, Color32::WHITE),
        );
        painter.text(badge, Align2::CENTER_CENTER, "!", FontId::monospace(11.0), Color32::WHITE);
    }
}

impl Desk<'_> {
    pub(super) fn mark_at(&self, pane: &Pane, at: Pos2) -> Option<Mark> {
        let mut badges = badges(pane, &self.editor.current, self.editor.scene())
            .filter(|_| self.state.bench.is_open && !self.state.bench.shows_stages());
        badges.find(|(_, _, badge)| badge.distance(at) < MARK_RADIUS + 3.0).map(|(&mark, ..)| mark)
    }
}
