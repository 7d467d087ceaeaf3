//! Curvature and clearance along a line, for plotting.

use crate::curve::Line;
use crate::map::Grid;

/// About as many readings as a plot has pixels.
const READINGS: usize = 600;

/// The worst of a short stretch of line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// How far along the line it starts.
    pub distance: f64,
    /// The greatest curvature in it.
    pub curvature: f64,
    /// The least distance to a wall in it.
    pub clearance: f64,
}

/// Readings along the whole of `line`.
pub fn profile(line: &Line, walls: &Grid) -> Vec<Reading> {
    let on_line =
        |reading: Reading| Reading { distance: line.distance_from_plan(reading.distance), ..reading };
    profile_of_plan(line.plan(), walls).into_iter().map(on_line).collect()
}

fn profile_of_plan(line: &Line, walls: &Grid) -> Vec<Reading> {
    let pieces = line.path().pieces();
    if pieces.is_empty() {
        return Vec::new();
    }
    let first_samples = line.path().first_samples();
    let curvature_at = |place: f64| {
        let piece = first_samples[1..pieces.len()].partition_point(|&first| f64::from(first) <= place);
        let [first, last] = [piece, piece + 1].map(|at| f64::from(first_samples[at]));
        pieces[piece].curvature((place - first) / (last - first))
    };
    let stride = line.length() / READINGS as f64;
    let mut readings = Vec::with_capacity(READINGS);
    let mut clearance = walls.point_clearance(line.samples()[0]);
    let mut points = Vec::new();
    for index in 0..READINGS {
        let distance = index as f64 * stride;
        let from = line.segment_at(distance);
        let between = from.segment + 1..line.segment_at(distance + stride).segment + 1;
        points.clear();
        points.push(line.point_at(distance));
        points.extend(&line.samples()[between.clone()]);
        points.push(line.point_at(distance + stride));
        // The wall that was nearest in the last stretch is at most a stride further off, which bounds the look.
        let at_start = walls.segment_clearance(points[0], points[0], clearance + stride);
        clearance = walls.line_clearance(&points, at_start);

        let places = between.map(|sample| sample as f64).chain([from.segment as f64 + from.fraction]);
        readings.push(Reading {
            distance,
            curvature: places.map(curvature_at).fold(0.0, f64::max),
            clearance,
        });
    }
    readings
}
