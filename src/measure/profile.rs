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
    /// The least distance to a wall in it, up to the ceiling.
    pub clearance: f64,
}

/// Readings along the whole of `line`. Walls further away than `ceiling` are not looked for.
pub fn profile(line: &Line, walls: &Grid, ceiling: f64) -> Vec<Reading> {
    let spans: Vec<_> = line.spans().collect();
    let segments = f64::from(line.shape().smooth - 1);
    let curvature_at = |place: f64| {
        let span = ((place / segments) as usize).min(spans.len() - 1);
        spans[span].curvature(place / segments - span as f64)
    };
    let stride = line.length() / READINGS as f64;
    let reading = |index: usize| {
        let distances = [index, index + 1].map(|index| index as f64 * stride);
        let [from, to] = distances.map(|distance| line.spot_at(distance));
        let between = from.segment + 1..to.segment + 1;
        let places = between.clone().map(|sample| sample as f64).chain([from.segment as f64 + from.fraction]);
        let points =
            [&[line.point_at(distances[0])], &line.samples()[between], &[line.point_at(distances[1])]]
                .concat();
        Reading {
            distance: distances[0],
            curvature: places.map(curvature_at).fold(0.0, f64::max),
            clearance: walls.line_clearance(&points, ceiling),
        }
    };
    (0..if spans.is_empty() { 0 } else { READINGS }).map(reading).collect()
}
