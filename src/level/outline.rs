//! Polygons and lines, and where the rows of a map cross them.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec2, IVec2};

use crate::map::distance_to_segment;

/// Corners of the polygon that stands for a round shape: off by a two-hundredth of the radius.
const ROUND_CORNERS: u32 = 32;

#[derive(Clone, PartialEq)]
pub struct Outline {
    pub corners: Vec<DVec2>,
    pub closed: bool,
}

impl Outline {
    pub fn polygon(corners: Vec<DVec2>) -> Self {
        Self { corners, closed: true }
    }

    pub fn rectangle(corner: DVec2, size: DVec2) -> Self {
        Self::polygon([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|unit| corner + unit * size).into())
    }

    /// A box whose corners are quarters of an ellipse with `radii`.
    pub fn rounded(corner: DVec2, size: DVec2, radii: DVec2) -> Self {
        let point = |index: u32| {
            let direction = DVec2::from_angle(TAU * (f64::from(index) + 0.5) / f64::from(ROUND_CORNERS));
            corner + size / 2.0 + direction.signum() * (size / 2.0 - radii) + direction * radii
        };
        Self::polygon((0..ROUND_CORNERS).map(point).collect())
    }

    /// A box with the roundest ends that fit.
    pub fn capsule(corner: DVec2, size: DVec2) -> Self {
        Self::rounded(corner, size, DVec2::splat(size.min_element() / 2.0))
    }

    /// The same outline with each corner moved by `place`.
    pub fn mapped(&self, place: impl Fn(DVec2) -> DVec2) -> Self {
        Self { corners: self.corners.iter().map(|&corner| place(corner)).collect(), closed: self.closed }
    }

    /// The same outline without the rounding errors that would decide on which side of a centre it lies.
    pub fn snapped(&self) -> Self {
        const STEPS: f64 = 65_536.0;
        self.mapped(|corner| (corner * STEPS).round() / STEPS)
    }

    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let closing = self.corners.last().zip(self.corners.first()).filter(|_| self.closed);
        self.corners.iter().zip(self.corners.iter().skip(1)).chain(closing).map(|(&from, &to)| (from, to))
    }

    /// Its least and its greatest coordinates.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        let widen = |(low, high): (DVec2, DVec2), &corner| (low.min(corner), high.max(corner));
        self.corners.iter().fold((DVec2::INFINITY, DVec2::NEG_INFINITY), widen)
    }

    pub fn center(&self) -> DVec2 {
        let (low, high) = self.bounds();
        low.midpoint(high)
    }

    /// About how much work it is to draw it on a map of `size`.
    pub fn steps(&self, size: IVec2) -> u64 {
        let (low, high) = self.bounds();
        let columns = centers(low.x, high.x, size.x).len() as u64;
        let rows = centers(low.y, high.y, size.y).len() as u64;
        (rows.max(columns) + 1) * self.corners.len() as u64 + rows * columns / 64
    }

    /// Replaces `spans` with the stretches of the line at height `y` that it covers. A line covers points.
    pub fn spans_at(&self, y: f64, spans: &mut Vec<[f64; 2]>) {
        spans.clear();
        for (from, to) in self.edges() {
            if (from.y <= y) != (to.y <= y) {
                spans.push([from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y); 2]);
            }
        }
        if self.closed {
            spans.sort_unstable_by(|one, other| one[0].total_cmp(&other[0]));
            let pairs = spans.len() / 2;
            for pair in 0..pairs {
                spans[pair] = [spans[2 * pair][0], spans[2 * pair + 1][0]];
            }
            spans.truncate(pairs);
        }
    }

    /// How far `point` is from it; 0 inside.
    pub fn distance(&self, point: DVec2) -> f64 {
        let mut spans = vec![];
        self.spans_at(point.y, &mut spans);
        if spans.iter().any(|&[enter, leave]| (enter..leave).contains(&point.x)) {
            return 0.0;
        }
        self.edges().map(|(from, to)| distance_to_segment(point, from, to)).fold(f64::INFINITY, f64::min)
    }
}

/// Which of `count` rows or columns have their centre in `from..to`.
pub fn centers(from: f64, to: f64, count: i32) -> Range<i32> {
    let first_from = |position: f64| ((position - 0.5).ceil() as i32).clamp(0, count);
    first_from(from)..first_from(to).max(first_from(from))
}
