//! A line in numbers.

use serde::Serialize;

use super::bends::{bends, needless_changes};
use crate::curve::Line;
use crate::map::Grid;
use crate::route::Route;

/// A line that turns no tighter than this is straight, in tiles.
const STRAIGHT_RADIUS: f64 = 1e6;
/// The distance from walls is averaged over readings this far apart, in tiles.
const READING_STRIDE: f64 = 0.5;
/// They are further apart on a line that would have more than this many.
const MOST_READINGS: f64 = 256.0;

/// A line in numbers. Distances are in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Metrics {
    /// Along the samples, with climbing counted.
    pub length: f64,
    /// Its length as seen from above over that of the grid path, if there is one.
    pub length_ratio: Option<f64>,
    /// Its cost over that of the grid path, if the map has costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_ratio: Option<f64>,
    /// How many samples it has. The engine strip has two vertices for each.
    pub samples: usize,
    /// How many waypoints were added to avoid walls.
    pub added_waypoints: usize,
    /// The least distance from the drawn centre line to a wall.
    pub clearance: f64,
    /// The mean distance from it to the nearest wall.
    pub mean_clearance: f64,
    /// The integral of the exact curve's squared curvature over its length. Wide, even turns make it small.
    pub bending: f64,
    /// How many of its changes between turning left and right no wall or stop demands.
    pub inflections: usize,
    /// The tightest turning radius of the exact curve, unless it is straight.
    pub radius: Option<f64>,
    /// The furthest that the exact curve strays from the straight line between the ends of a piece.
    pub overshoot: f64,
    /// The furthest that the exact curve strays from the drawn segments.
    pub gap: f64,
}

impl Metrics {
    /// Measures `line` among `walls`, against its `route` if it has one.
    pub fn of(line: &Line, walls: &Grid, route: Option<&Route>) -> Self {
        let route = route.filter(|route| route.cost > 0.0);
        let plan = line.plan();
        Self {
            length: line.length(),
            length_ratio: route.map(|route| plan.length() / route.length()),
            cost_ratio: route
                .and_then(|route| Some(route.costs.as_ref()?.along(plan.samples()) / route.cost)),
            samples: line.samples().len(),
            ..Self::of_plan(plan, walls)
        }
    }

    fn of_plan(line: &Line, walls: &Grid) -> Self {
        // Where it doubles straight back, it turns on the spot without ever bending.
        let reverses = line
            .samples()
            .array_windows()
            .any(|&[a, b, c]| (b - a).dot(c - b) < 0.0 && (b - a).perp_dot(c - b).abs() < 1e-12);
        let pieces = line.path().pieces();
        let radius = 1.0 / pieces.iter().fold(0.0, |most, piece| piece.most_curvature(most));
        Self {
            length: line.length(),
            length_ratio: None,
            cost_ratio: None,
            samples: line.samples().len(),
            added_waypoints: line.path().added().iter().filter(|&&added| added).count(),
            clearance: walls.least_clearance(line.samples()),
            mean_clearance: mean_clearance(line, walls),
            bending: pieces.iter().fold(0.0, |sum, piece| sum + piece.bending()),
            inflections: needless_changes(&bends(line, walls)),
            radius: if reverses { Some(0.0) } else { (radius < STRAIGHT_RADIUS).then_some(radius) },
            overshoot: pieces.iter().fold(0.0, |most, piece| piece.overshoot(most)),
            gap: sampling_error(line),
        }
    }

    /// Each metric's name and value, as people read them.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let mut rows = vec![
            ("Length", format!("{:.2}", self.length)),
            (
                "Length / grid path",
                self.length_ratio.map_or("-".into(), |ratio| format!("{:.1}%", 100.0 * ratio)),
            ),
            ("Samples / vertices", format!("{} / {}", self.samples, 2 * self.samples)),
            ("Added waypoints", self.added_waypoints.to_string()),
            ("Least clearance", format!("{:.3}", self.clearance)),
            ("Mean clearance", format!("{:.2}", self.mean_clearance)),
            ("Bending", format!("{:.3}", self.bending)),
            ("Needless inflections", self.inflections.to_string()),
            ("Tightest radius", self.radius.map_or("straight".into(), |radius| format!("{radius:.3}"))),
            ("Overshoot", format!("{:.3}", self.overshoot)),
            ("Sampling error", format!("{:.4}", self.gap)),
        ];
        if let Some(ratio) = self.cost_ratio {
            rows.insert(2, ("Cost / grid path", format!("{:.1}%", 100.0 * ratio)));
        }
        rows
    }
}

fn mean_clearance(line: &Line, walls: &Grid) -> f64 {
    let count = (line.length() / READING_STRIDE).ceil().clamp(1.0, MOST_READINGS);
    let stride = line.length() / count;
    let mut distance = walls.point_clearance(line.samples()[0]);
    let mut sum = 0.0;
    for index in 0..count as u32 {
        let point = line.point_at((f64::from(index) + 0.5) * stride);
        // The last reading's wall is at most a stride further off, which bounds the look.
        distance = if stride < 2.0 {
            walls.segment_clearance(point, point, distance + stride)
        } else {
            walls.point_clearance(point)
        };
        sum += distance;
    }
    sum / count
}

/// The furthest that the exact curve strays from the segments of `line`.
pub fn sampling_error(line: &Line) -> f64 {
    let pieces = line.path().pieces().iter().zip(line.samples_by_piece());
    pieces.fold(0.0, |widest, (piece, samples)| piece.gap(samples, widest))
}
