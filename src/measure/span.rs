//! Measures of one span of the exact curve.

use glam::DVec2;

use crate::curve::Span;
use crate::map::distance_to_segment;

/// Steps in which a span is searched. A cubic has at most three humps, so none falls between them.
pub(super) const STEPS: u32 = 16;

/// The largest value of `height` from 0 to 1. It is only refined if it may exceed `to_beat`.
fn peak(height: impl Fn(f64) -> f64, to_beat: f64) -> f64 {
    let mut stride = 1.0 / f64::from(STEPS);
    let higher =
        |best: (f64, f64), t: f64| Some((t, height(t))).filter(|tried| tried.1 > best.1).unwrap_or(best);
    let mut best = (0..=STEPS).map(|step| f64::from(step) * stride).fold((0.0, 0.0), higher);
    for _ in 0..if best.1 > 0.5 * to_beat { 20 } else { 0 } {
        stride /= 2.0;
        best = [(best.0 - stride).max(0.0), (best.0 + stride).min(1.0)].into_iter().fold(best, higher);
    }
    best.1.max(to_beat)
}

impl Span {
    /// One over the turning radius at `t`.
    pub fn curvature(&self, t: f64) -> f64 {
        let velocity = self.velocity(t);
        velocity.perp_dot(self.acceleration(t)).abs()
            / (velocity.length_squared() * velocity.length()).max(1e-300)
    }

    /// Its greatest curvature, or `at_least` if that is more.
    pub fn most_curvature(&self, at_least: f64) -> f64 {
        peak(|t| self.curvature(t), at_least)
    }

    /// The furthest that it strays from its straight leg, or `at_least` if that is more.
    pub fn overshoot(&self, at_least: f64) -> f64 {
        let [start, end] = self.ends();
        peak(|t| distance_to_segment(self.point(t), start, end), at_least)
    }

    /// The furthest that it strays from its own `samples`, or `at_least` if that is more.
    pub fn gap(&self, samples: &[DVec2], at_least: f64) -> f64 {
        let step = 1.0 / (samples.len() - 1) as f64;
        // No segment strays by more than this, which rules out most spans at a glance.
        let bound = |from: f64, to: f64| {
            self.acceleration(from).length().max(self.acceleration(to).length()) * step * step / 8.0
        };
        if bound(0.0, 1.0) <= at_least {
            return at_least;
        }
        (0..).zip(samples.array_windows()).fold(at_least, |widest, (index, &[from, to])| {
            let t_at = |share: f64| (f64::from(index) + share) * step;
            match bound(t_at(0.0), t_at(1.0)) > widest {
                true => peak(|share| distance_to_segment(self.point(t_at(share)), from, to), widest),
                false => widest,
            }
        })
    }
}
