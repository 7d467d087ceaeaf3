//! The places where a line goes wrong, with the cause and the remedy.

use std::cmp::Reverse;

use glam::DVec2;

use super::span::STEPS;
use crate::curve::{Line, Span};
use crate::map::Grid;
use crate::scene::Scene;
use crate::style::strip;

/// Less backward travel than this cannot be seen, in tiles.
const LEAST_BACKTRACK: f64 = 0.01;
/// Segments are held against the walls in pieces no longer than this, so that a mark is at its wall.
const PIECE: f64 = 0.25;
/// Pieces grow on a line that would have more than this many.
const MOST_PIECES: f64 = 100_000.0;

/// A way for a line to go wrong, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    /// The centre line is nearer to a wall than `curve.clearance`.
    TooClose,
    /// The curve crosses itself within three spans.
    Loop,
    /// The curve turns by more than a right angle within a sixteenth of a span.
    Cusp,
    /// The curve runs backwards along its leg.
    Backtrack,
    /// The ribbon's edge reaches into a wall.
    EdgeTouches,
    /// An edge of the flat engine strip runs backwards.
    Fold,
}

/// A place where a line goes wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// How.
    pub trouble: Trouble,
    /// Where on the floor.
    pub position: DVec2,
    /// How far along the line.
    pub distance: f64,
    /// In tiles: the distance to the wall, negative inside it; or how far the curve or edge runs backwards.
    pub amount: f64,
}

impl Trouble {
    /// What people call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::TooClose => "Too near a wall",
            Self::Loop => "Loop",
            Self::Cusp => "Cusp",
            Self::Backtrack => "Backtrack",
            Self::EdgeTouches => "Edge touches a wall",
            Self::Fold => "Engine strip folds",
        }
    }
}

impl Mark {
    /// What happens here.
    pub fn cause(&self) -> String {
        let amount = self.amount.abs();
        match self.trouble {
            Trouble::TooClose if self.amount <= 0.0 => {
                format!("The line runs {amount:.2} tiles deep into a wall.")
            }
            Trouble::TooClose => {
                format!("The line passes {amount:.2} tiles from a wall, inside the clearance.")
            }
            Trouble::Loop => "The curve comes in too fast for this short leg, and crosses itself.".into(),
            Trouble::Cusp => "The curve all but stops, and leaves in another direction.".into(),
            Trouble::Backtrack => format!("The curve runs {amount:.2} tiles backwards before it goes on."),
            Trouble::EdgeTouches => {
                format!("The wall is {amount:.2} tiles from the centre, less than half the width.")
            }
            Trouble::Fold => {
                "The turn is tighter than half the width, so an engine's strip overlaps itself.".into()
            }
        }
    }

    /// The setting of `scene` that would help.
    pub fn remedy(&self, scene: &Scene) -> &'static str {
        match self.trouble {
            Trouble::TooClose if !scene.route.points.is_empty() => {
                "Move or add a waypoint: free points are never repaired."
            }
            Trouble::TooClose if !scene.curve.avoid_walls => "Switch on Avoid walls (curve.avoid_walls).",
            Trouble::TooClose => "The agent stood this near when it was re-routed. Restart the walk.",
            Trouble::Loop | Trouble::Cusp | Trouble::Backtrack if scene.curve.alpha < 0.5 => {
                "Raise Alpha (curve.alpha) towards 0.5."
            }
            Trouble::Loop | Trouble::Backtrack if scene.curve.alpha > 0.5 => {
                "Lower Alpha (curve.alpha) towards 0.5."
            }
            Trouble::Loop | Trouble::Cusp | Trouble::Backtrack => {
                "The waypoints themselves turn back here. Move one of them."
            }
            Trouble::EdgeTouches => "Lower Width (ribbon.width), or raise Clearance (curve.clearance).",
            Trouble::Fold => "Lower Width (ribbon.width), or raise Alpha (curve.alpha) for rounder turns.",
        }
    }
}

/// Every mark on `line`, in order along it.
pub fn marks(line: &Line, walls: &Grid, scene: &Scene) -> Vec<Mark> {
    let mut marks = Vec::new();
    wall_marks(line, walls, scene, &mut marks);
    shape_marks(line, &mut marks);
    let mut folds = Stretches::new(line, &mut marks);
    let mut edges = strip::edges(line, &scene.ribbon);
    let mut last = edges.next().unwrap_or_default();
    for (index, (edge, &[from, to])) in edges.zip(line.samples().array_windows()).enumerate() {
        let backwards = (last[0] - edge[0]).dot(to - from).max((last[1] - edge[1]).dot(to - from));
        if backwards > 0.0 {
            folds.add(Trouble::Fold, index, [0.0, 1.0], backwards / from.distance(to));
        }
        last = edge;
    }
    marks.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    marks
}

/// Gathers faulty pieces into one mark for each unbroken stretch, at its worst place.
struct Stretches<'a> {
    line: &'a Line,
    marks: &'a mut Vec<Mark>,
    /// Where the last faulty piece ended, counted in segments.
    end: Option<f64>,
}

impl<'a> Stretches<'a> {
    fn new(line: &'a Line, marks: &'a mut Vec<Mark>) -> Self {
        Self { line, marks, end: None }
    }

    /// Adds the piece of `segment` between the shares `from` and `to`.
    fn add(&mut self, trouble: Trouble, segment: usize, [from, to]: [f64; 2], amount: f64) {
        let (distances, samples) = (&self.line.distances()[segment..], &self.line.samples()[segment..]);
        let distance = distances[0] + (distances[1] - distances[0]) * from.midpoint(to);
        let mark =
            Mark { trouble, position: samples[0].lerp(samples[1], from.midpoint(to)), distance, amount };
        let continues = self.end.replace(segment as f64 + to) == Some(segment as f64 + from);
        let gravity = |mark: &Mark| {
            (Reverse(mark.trouble), if trouble == Trouble::Fold { mark.amount } else { -mark.amount })
        };
        match self.marks.last_mut().filter(|_| continues) {
            Some(worst) if gravity(&mark) > gravity(worst) => *worst = mark,
            Some(_) => {}
            None => self.marks.push(mark),
        }
    }
}

fn wall_marks(line: &Line, walls: &Grid, scene: &Scene, marks: &mut Vec<Mark>) {
    let clearance = scene.curve.clearance.max(f64::MIN_POSITIVE);
    let reach = clearance.max(scene.ribbon.width * scene.ribbon.width_curve.peak() / 2.0);
    let longest = PIECE.max(line.length() / MOST_PIECES);
    let near =
        line.span_samples().enumerate().filter(|(_, samples)| walls.line_clearance(samples, reach) < reach);
    let segments =
        near.flat_map(|(span, samples)| (span * (samples.len() - 1)..).zip(samples.array_windows()));
    let mut stretches = Stretches::new(line, marks);
    for (segment, &[start, end]) in segments {
        let length = start.distance(end);
        let pieces = (length / longest).ceil().max(1.0);
        for shares in (0..pieces as u32).map(|piece| [piece, piece + 1].map(|end| f64::from(end) / pieces)) {
            let [from, to] = shares.map(|share| start.lerp(end, share));
            let room = walls.segment_clearance(from, to, reach);
            let half_width =
                || scene.ribbon.width_at(line.share(line.distances()[segment] + length * shares[0])) / 2.0;
            if room < clearance {
                let depths =
                    [from, from.midpoint(to), to].into_iter().map(|point| walls.depth_in_wall(point));
                let amount = if room > 0.0 { room } else { -depths.fold(0.0, f64::max) };
                stretches.add(Trouble::TooClose, segment, shares, amount);
            } else if room < reach && room < half_width() {
                stretches.add(Trouble::EdgeTouches, segment, shares, room);
            }
        }
    }
}

fn shape_marks(line: &Line, marks: &mut Vec<Mark>) {
    let (step, mut last_velocity, mut last_loop) = (1.0 / f64::from(STEPS), DVec2::ZERO, None);
    for (index, span) in line.spans().enumerate() {
        let forwards = (span.ends()[1] - span.ends()[0]).normalize();
        let (mut cusp, mut backtrack, mut backwards_at) = (None, 0.0, 0.0);
        for t in (0..STEPS).map(|count| (f64::from(count) + 0.5) * step) {
            let velocity = span.velocity(t);
            if velocity.dot(std::mem::replace(&mut last_velocity, velocity)) < 0.0 {
                cusp = Some(t - step / 2.0);
            }
            if velocity.dot(forwards) < 0.0 {
                (backtrack, backwards_at) = (backtrack - velocity.dot(forwards) * step, t);
            }
        }
        let crossing = (backtrack > 0.0).then(|| crossing_near(line, index)).flatten();
        let (trouble, t) = match (crossing, cusp) {
            (Some(point), _) if last_loop.replace(point) == Some(point) => continue,
            (Some(_), _) => (Trouble::Loop, backwards_at),
            (None, Some(t)) => (Trouble::Cusp, t),
            (None, None) if backtrack > LEAST_BACKTRACK => (Trouble::Backtrack, backwards_at),
            _ => continue,
        };
        let position = crossing.unwrap_or_else(|| span.point(t));
        marks.push(Mark { trouble, position, distance: line.distance_at(index, t), amount: backtrack });
    }
}

/// Where the curve crosses itself within the span `index` and its two neighbours. Crossings that the
/// straight legs make too are the route's own doing.
fn crossing_near(line: &Line, index: usize) -> Option<DVec2> {
    let waypoints = &line.waypoints()[index.saturating_sub(1)..line.waypoints().len().min(index + 3)];
    let mut trace = vec![waypoints[0]];
    for near in (index.saturating_sub(1)..).take(waypoints.len() - 1) {
        Span::new(line.waypoints(), near, line.shape().alpha).sample_into(2 * STEPS, &mut trace);
    }
    first_crossing(&trace).filter(|_| first_crossing(waypoints).is_none())
}

fn first_crossing(points: &[DVec2]) -> Option<DVec2> {
    points.array_windows().enumerate().find_map(|(index, &[a, b])| {
        points[index + 1..].array_windows().skip(1).find_map(|&[c, d]| {
            let area = (b - a).perp_dot(d - c);
            let [first, second] = [d - c, b - a].map(|other| (c - a).perp_dot(other) / area);
            (area.abs() > 1e-14 && (0.0..=1.0).contains(&first) && (0.0..=1.0).contains(&second))
                .then(|| a.lerp(b, first))
        })
    })
}
