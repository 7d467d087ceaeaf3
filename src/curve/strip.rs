//! The flat triangle strip that a game engine builds: two vertices a sample, joined by limited mitres.
//! `shaders/strip.wgsl` builds the same on the GPU.

use glam::DVec2;

use super::Line;
use crate::scene::RibbonSettings;

/// The longest mitre, in half widths. A right angle needs the square root of two.
pub const MITRE_LIMIT: f64 = 1.6;

/// The strip's two vertices at each sample: first the one on the walker's left, seen from above.
pub fn edges(line: &Line, ribbon: &RibbonSettings) -> impl ExactSizeIterator<Item = [DVec2; 2]> {
    let samples = line.samples();
    let style = ribbon.along(line.length(), 0.0);
    samples.iter().zip(line.distances()).enumerate().map(move |(index, (&point, &distance))| {
        let before = samples[index.saturating_sub(1)];
        let after = samples[(index + 1).min(samples.len() - 1)];
        let right = mitre(point - before, after - point) * style.width_at(distance) / 2.0;
        [point - right, point + right]
    })
}

/// The width of the whole, uneaten ribbon at `distance` along `line`.
pub fn width_at(line: &Line, ribbon: &RibbonSettings, distance: f64) -> f64 {
    // This is called for each segment, so it places the width keys alone.
    ribbon.width * ribbon.width_curve.placed_with_slopes(line.length(), 0.0).value_at(line.share(distance))
}

/// A width that the whole, uneaten ribbon never exceeds on `line`.
pub fn greatest_width(line: &Line, ribbon: &RibbonSettings) -> f64 {
    ribbon.along(line.length(), 0.0).greatest_width()
}

/// From a sample to its right-hand vertex, in half widths.
fn mitre(arriving: DVec2, leaving: DVec2) -> DVec2 {
    let arriving = arriving.normalize_or(leaving.normalize_or(DVec2::X));
    let leaving = leaving.normalize_or(arriving);
    let tangent =
        (arriving + leaving).try_normalize().filter(|_| arriving.dot(leaving) > -0.9999).unwrap_or(arriving);
    tangent.perp() / tangent.dot(arriving).max(1.0 / MITRE_LIMIT)
}
