//! The Catmull-Rom spline, at any alpha.
//!
//! Barry and Goldman define each piece as a pyramid of six interpolations. That pyramid is a cubic, so each
//! piece is reduced to its coefficients once, and a sample then costs three multiplications.

use std::ops::{Add, Mul, Sub};

use glam::{DVec2, DVec3};

use crate::scene::PathOptions;

/// The settings of a Catmull-Rom spline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spline {
    /// 0 uniform, 0.5 centripetal, 1 chordal.
    pub alpha: f64,
    /// Samples from one waypoint to the next, both counted: at least 2.
    pub smooth: u32,
}

impl From<&PathOptions> for Spline {
    fn from(options: &PathOptions) -> Self {
        Self { alpha: options.alpha, smooth: options.smooth }
    }
}

/// A point or direction that a spline can be made of.
pub trait Vector: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f64, Output = Self> {
    /// Its length.
    fn norm(self) -> f64;
}

impl Vector for f64 {
    fn norm(self) -> f64 {
        self.abs()
    }
}

impl Vector for DVec2 {
    fn norm(self) -> f64 {
        self.length()
    }
}

impl Vector for DVec3 {
    fn norm(self) -> f64 {
        self.length()
    }
}

/// A stretch of a curve, as a cubic in a parameter from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece<V = DVec2> {
    /// The coefficients, constant term first.
    terms: [V; 4],
    end: V,
}

/// Every piece through `waypoints`, no two neighbours of which are equal.
pub fn pieces<V: Vector>(waypoints: &[V], alpha: f64) -> impl ExactSizeIterator<Item = Piece<V>> {
    (0..waypoints.len().saturating_sub(1)).map(move |index| Piece::catmull_rom(waypoints, index, alpha))
}

impl Piece<DVec3> {
    /// A piece of `[x, y, height]` as seen from above, and its heights.
    pub(super) fn split(&self) -> (Piece, Piece<f64>) {
        (
            Piece { terms: self.terms.map(DVec3::truncate), end: self.end.truncate() },
            Piece { terms: self.terms.map(|term| term.z), end: self.end.z },
        )
    }
}

impl<V: Vector + Default> Piece<V> {
    /// The straight piece from `start` to `end`.
    pub(super) fn straight(start: V, end: V) -> Self {
        Self { terms: [start, end - start, V::default(), V::default()], end }
    }
}

impl<V: Vector> Piece<V> {
    /// The piece that leaves `waypoints[index]`. The ends are mirrored: doubling them would make a knot
    /// interval of zero.
    pub fn catmull_rom(waypoints: &[V], index: usize, alpha: f64) -> Self {
        let start = waypoints[index];
        let end = waypoints[index + 1];
        let leg = end - start;
        let before = index.checked_sub(1).map_or(leg, |before| start - waypoints[before]);
        let after = waypoints.get(index + 2).map_or(leg, |&after| after - end);
        let interval = |leg: V| if alpha == 0.5 { leg.norm().sqrt() } else { leg.norm().powf(alpha) };
        let own = interval(leg);
        let tangent = |other: V| {
            let ratio = own / interval(other);
            (leg + other * (ratio * ratio)) * (1.0 / (1.0 + ratio))
        };
        Self::hermite(start, end, tangent(before), tangent(after))
    }

    /// The piece from `start` to `end` with these velocities there.
    pub(super) fn hermite(start: V, end: V, leaving: V, arriving: V) -> Self {
        let leg = end - start;
        Self {
            terms: [start, leaving, leg * 3.0 - leaving * 2.0 - arriving, leaving + arriving - leg * 2.0],
            end,
        }
    }

    /// The same piece, `shift` further on.
    pub(super) fn moved(mut self, shift: V) -> Self {
        self.terms[0] = self.terms[0] + shift;
        self.end = self.end + shift;
        self
    }

    /// The position at `t`.
    #[inline]
    pub fn point(&self, t: f64) -> V {
        let [a, b, c, d] = self.terms;
        a + (b + (c + d * t) * t) * t
    }

    /// The first derivative at `t`.
    #[inline]
    pub fn velocity(&self, t: f64) -> V {
        let [_, b, c, d] = self.terms;
        b + (c * 2.0 + d * (3.0 * t)) * t
    }

    /// The second derivative at `t`.
    #[inline]
    pub fn acceleration(&self, t: f64) -> V {
        self.terms[2] * 2.0 + self.terms[3] * (6.0 * t)
    }

    /// The points at its ends.
    pub fn ends(&self) -> [V; 2] {
        [self.terms[0], self.end]
    }

    /// Appends the samples that follow its start, of `smooth` in all. The last is the waypoint exactly.
    #[inline]
    pub fn sample_into(&self, smooth: u32, samples: &mut Vec<V>) {
        let step = 1.0 / f64::from(smooth - 1);
        samples.extend((1..smooth - 1).map(|index| self.point(f64::from(index) * step)));
        samples.push(self.end);
    }
}
