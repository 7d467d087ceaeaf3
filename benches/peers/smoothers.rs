//! The two path smoothers that games most often use, and measures that work on any list of points.

use glam::DVec2;

/// Chaikin's corner cutting, four times over. The ends stay.
pub fn chaikin(points: &[DVec2]) -> Vec<DVec2> {
    let mut points = points.to_vec();
    for _ in 0..4 {
        let cut = points.array_windows().flat_map(|&[a, b]| [a.lerp(b, 0.25), a.lerp(b, 0.75)]);
        points = points.first().copied().into_iter().chain(cut).chain(points.last().copied()).collect();
    }
    points
}

/// Gradient descent on the distance from `points` plus the distance between neighbours, until it settles.
pub fn descent(points: &[DVec2]) -> Vec<DVec2> {
    const DATA_WEIGHT: f64 = 0.1;
    const SMOOTH_WEIGHT: f64 = 0.4;
    let mut moved = points.to_vec();
    loop {
        let mut change = 0.0;
        for index in 1..points.len() - 1 {
            let own = moved[index];
            let step = DATA_WEIGHT * (points[index] - own)
                + SMOOTH_WEIGHT * (moved[index - 1] + moved[index + 1] - 2.0 * own);
            moved[index] += step;
            change += step.length();
        }
        if change < 1e-6 {
            return moved;
        }
    }
}

/// The bending and the tightest radius of the line through `points`, with each turn spread over its two half
/// segments.
pub fn bending_and_radius(points: &[DVec2]) -> (f64, f64) {
    let mut bending = 0.0;
    let mut radius = f64::INFINITY;
    for &[a, b, c] in points.array_windows() {
        let turn = (b - a).perp_dot(c - b).atan2((b - a).dot(c - b)).abs();
        let span = a.distance(b).midpoint(b.distance(c));
        bending += turn * turn / span;
        radius = radius.min(span / turn);
    }
    (bending, radius)
}
