//! The places where a line goes wrong, and why.

use std::cmp::Reverse;

use glam::DVec2;

use super::bends::bends;
use super::piece::STEPS;
use crate::curve::{Line, Sinking, strip};
use crate::map::{Grid, distance_to_segment};
use crate::scene::Scene;

/// Less backward travel than this cannot be seen, in tiles.
const LEAST_BACKTRACK: f64 = 0.01;
/// Segments are checked against the walls in parts no longer than this, so that a mark is at its wall.
const PART: f64 = 0.25;
/// Parts grow on a line that would have more than this many.
const MOST_PARTS: f64 = 100_000.0;
/// A needless bend snakes if it turns by this much, in radians: twelve degrees.
const SNAKING_TURN: f64 = 0.21;
/// And by this much a tile. A slower swing reads as the approach to a wide turn.
const SNAKING_CURVATURE: f64 = 0.07;

/// A way for a line to go wrong, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Problem {
    /// The centre line is nearer to a wall than `curve.clearance`.
    TooClose,
    /// Some of the ribbon is under the ground.
    Sinks,
    /// The curve crosses itself within three pieces.
    Loop,
    /// The curve turns by more than a right angle within a sixteenth of a piece.
    Cusp,
    /// The curve runs backwards along its leg.
    Backtrack,
    /// The ribbon's edge reaches into a wall.
    EdgeTouches,
    /// An edge of the flat engine strip runs backwards.
    Fold,
    /// The line swings from side to side where it could run straight.
    Snaking,
}

/// A place where a line goes wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// How.
    pub problem: Problem,
    /// Where on the floor.
    pub position: DVec2,
    /// How far along the line.
    pub distance: f64,
    /// In tiles: the distance to the wall, negative inside it; how far the curve or edge runs backwards;
    /// how far the line swings aside; or how deep it is under the ground.
    pub amount: f64,
}

impl Problem {
    /// What people call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::TooClose => "Too near a wall",
            Self::Sinks => "Under the ground",
            Self::Loop => "Loop",
            Self::Cusp => "Cusp",
            Self::Backtrack => "Backtrack",
            Self::EdgeTouches => "Edge touches a wall",
            Self::Fold => "Engine strip folds",
            Self::Snaking => "Snaking",
        }
    }
}

impl Mark {
    /// What happens here.
    pub fn cause(&self) -> String {
        let amount = self.amount.abs();
        match self.problem {
            Problem::TooClose if self.amount == 0.0 => "The line touches a wall, or crosses a cliff.".into(),
            Problem::TooClose if self.amount < 0.0 => {
                format!("The line runs {amount:.2} tiles deep into a wall.")
            }
            Problem::TooClose => {
                format!("The line passes {amount:.2} tiles from a wall, inside the clearance.")
            }
            Problem::Sinks => format!("The ribbon sinks {amount:.2} tiles into the ground."),
            Problem::Loop => "The curve comes in too fast for this short leg, and crosses itself.".into(),
            Problem::Cusp => "The curve all but stops, and leaves in another direction.".into(),
            Problem::Backtrack => format!("The curve runs {amount:.2} tiles backwards before it goes on."),
            Problem::EdgeTouches => {
                format!("The wall is {amount:.2} tiles from the centre, less than half the width.")
            }
            Problem::Fold => {
                "The turn is tighter than half the width, so an engine's strip overlaps itself.".into()
            }
            Problem::Snaking => {
                format!("The line swings {amount:.2} tiles aside where it could run straight.")
            }
        }
    }
}

/// Every mark on `line`, in order along it.
pub fn marks(line: &Line, walls: &Grid, scene: &Scene) -> Vec<Mark> {
    let mut marks = Vec::new();
    let plan = line.plan();
    wall_marks(plan, walls, scene, &mut marks);
    shape_marks(plan, &mut marks);
    fold_marks(plan, scene, &mut marks);
    snaking_marks(plan, walls, &mut marks);
    for mark in &mut marks {
        mark.distance = line.distance_from_plan(mark.distance);
    }
    for Sinking { distance, depth } in line.sinkings((&scene.ribbon).into()) {
        marks.push(Mark {
            problem: Problem::Sinks,
            position: line.point_at(distance),
            distance,
            amount: depth,
        });
    }
    marks.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    marks
}

/// One mark for each run of swings, at the widest. A swing is a needless bend between two others.
fn snaking_marks(line: &Line, walls: &Grid, marks: &mut Vec<Mark>) {
    let bends = bends(line, walls);
    let mut last_swing = None;
    for (index, bend) in bends.iter().enumerate().take(bends.len().saturating_sub(1)).skip(1) {
        let [first, last] = bend.ends;
        let length = line.distances()[last] - line.distances()[first];
        if bend.is_needed || bend.turn.abs() < SNAKING_TURN.max(SNAKING_CURVATURE * length) {
            continue;
        }
        let samples = line.samples();
        let mark_at = |sample: usize| Mark {
            problem: Problem::Snaking,
            position: samples[sample],
            distance: line.distances()[sample],
            amount: distance_to_segment(samples[sample], samples[first], samples[last]),
        };
        let Some(mark) = (first..=last).map(mark_at).max_by(|a, b| a.amount.total_cmp(&b.amount)) else {
            continue;
        };
        let continues = last_swing.is_some_and(|swing| index - swing <= 2);
        last_swing = Some(index);
        match marks.last_mut().filter(|_| continues) {
            Some(widest) if mark.amount > widest.amount => *widest = mark,
            Some(_) => {}
            None => marks.push(mark),
        }
    }
}

fn fold_marks(line: &Line, scene: &Scene, marks: &mut Vec<Mark>) {
    let mut folds = Stretches::new(line, marks);
    let mut edges = strip::edges(line, &scene.ribbon);
    let mut last = edges.next().unwrap_or_default();
    for (index, (edge, &[from, to])) in edges.zip(line.samples().array_windows()).enumerate() {
        let backwards = (last[0] - edge[0]).dot(to - from).max((last[1] - edge[1]).dot(to - from));
        if backwards > 0.0 {
            folds.add(Problem::Fold, index, [0.0, 1.0], backwards / from.distance(to));
        }
        last = edge;
    }
}

/// Gathers faulty parts into one mark for each unbroken stretch, at its worst place.
struct Stretches<'a> {
    line: &'a Line,
    marks: &'a mut Vec<Mark>,
    /// Where the last faulty part ended, counted in segments.
    end: Option<f64>,
}

impl<'a> Stretches<'a> {
    fn new(line: &'a Line, marks: &'a mut Vec<Mark>) -> Self {
        Self { line, marks, end: None }
    }

    /// Adds the part of `segment` between the shares `from` and `to`.
    fn add(&mut self, problem: Problem, segment: usize, [from, to]: [f64; 2], amount: f64) {
        let distances = &self.line.distances()[segment..];
        let samples = &self.line.samples()[segment..];
        let distance = distances[0] + (distances[1] - distances[0]) * from.midpoint(to);
        let mark =
            Mark { problem, position: samples[0].lerp(samples[1], from.midpoint(to)), distance, amount };
        let continues = self.end == Some(segment as f64 + from);
        self.end = Some(segment as f64 + to);
        let severity = |mark: &Mark| {
            (Reverse(mark.problem), if problem == Problem::Fold { mark.amount } else { -mark.amount })
        };
        match self.marks.last_mut().filter(|_| continues) {
            Some(worst) if severity(&mark) > severity(worst) => *worst = mark,
            Some(_) => {}
            None => self.marks.push(mark),
        }
    }
}

fn wall_marks(line: &Line, walls: &Grid, scene: &Scene, marks: &mut Vec<Mark>) {
    let clearance = scene.curve.clearance.max(f64::MIN_POSITIVE);
    let reach = clearance.max(strip::greatest_width(line, &scene.ribbon) / 2.0);
    let longest = PART.max(line.length() / MOST_PARTS);
    let near = line
        .samples_by_piece()
        .zip(line.path().first_samples())
        .filter(|(samples, _)| walls.line_clearance(samples, reach) < reach);
    let segments = near.flat_map(|(samples, &first)| (first as usize..).zip(samples.array_windows()));
    let mut stretches = Stretches::new(line, marks);
    for (segment, &[start, end]) in segments {
        let length = start.distance(end);
        let parts = (length / longest).ceil().max(1.0);
        for shares in (0..parts as u32).map(|part| [part, part + 1].map(|end| f64::from(end) / parts)) {
            let [from, to] = shares.map(|share| start.lerp(end, share));
            let room = walls.segment_clearance(from, to, reach);
            let half_width =
                || strip::width_at(line, &scene.ribbon, line.distances()[segment] + length * shares[0]) / 2.0;
            if room < clearance {
                let depths =
                    [from, from.midpoint(to), to].into_iter().map(|point| walls.depth_in_wall(point));
                let amount = if room > 0.0 { room } else { -depths.fold(0.0, f64::max) };
                stretches.add(Problem::TooClose, segment, shares, amount);
            } else if room < reach && room < half_width() {
                stretches.add(Problem::EdgeTouches, segment, shares, room);
            }
        }
    }
}

fn shape_marks(line: &Line, marks: &mut Vec<Mark>) {
    let step = 1.0 / f64::from(STEPS);
    let mut last_velocity = DVec2::ZERO;
    let mut last_crossing = None;
    for (index, piece) in line.path().pieces().iter().enumerate() {
        let [start, end] = piece.ends();
        let forwards = (end - start).normalize();
        let mut cusp_at = None;
        let mut backtrack = 0.0;
        let mut backwards_at = 0.0;
        for t in (0..STEPS).map(|count| (f64::from(count) + 0.5) * step) {
            let velocity = piece.velocity(t);
            if velocity.dot(last_velocity) < 0.0 {
                cusp_at = Some(t - step / 2.0);
            }
            if velocity.dot(forwards) < 0.0 {
                backtrack -= velocity.dot(forwards) * step;
                backwards_at = t;
            }
            last_velocity = velocity;
        }
        let crossing = if backtrack > 0.0 { crossing_near(line, index) } else { None };
        let (problem, t) = match (crossing, cusp_at) {
            (Some(_), _) if crossing == last_crossing => continue,
            (Some(_), _) => (Problem::Loop, backwards_at),
            (None, Some(t)) => (Problem::Cusp, t),
            (None, None) if backtrack > LEAST_BACKTRACK => (Problem::Backtrack, backwards_at),
            (None, None) => continue,
        };
        last_crossing = crossing.or(last_crossing);
        let position = crossing.unwrap_or_else(|| piece.point(t));
        marks.push(Mark { problem, position, distance: line.distance_at(index, t), amount: backtrack });
    }
}

/// Where the curve crosses itself within the piece `index` and its two neighbours. Crossings that the
/// straight legs make too are the route's own doing.
fn crossing_near(line: &Line, index: usize) -> Option<DVec2> {
    let path = line.path();
    let near = index.saturating_sub(1)..path.pieces().len().min(index + 2);
    let mut waypoints = vec![path.pieces()[near.start].ends()[0]];
    waypoints.extend(path.pieces()[near.clone()].iter().map(|piece| piece.ends()[1]));
    if first_crossing(&waypoints).is_some() {
        return None;
    }
    let mut trace = vec![waypoints[0]];
    for piece in &path.pieces()[near] {
        piece.sample_into(2 * STEPS, &mut trace);
    }
    first_crossing(&trace)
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
