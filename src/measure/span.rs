//! Measures of one span of the exact curve.

use glam::DVec2;

use crate::curve::Span;
use crate::map::distance_to_segment;

/// Steps in which a span is searched. A cubic has at most three humps, so none falls between them.
pub(super) const STEPS: u32 = 16;
const STRIDE: f64 = 1.0 / STEPS as f64;

/// The top of the hump of `height` that is within a step of `t`.
fn climb(height: impl Fn(f64) -> f64, t: f64) -> f64 {
    let (mut best, mut stride) = ((t, height(t)), STRIDE);
    for _ in 0..20 {
        stride /= 2.0;
        for t in [(best.0 - stride).max(0.0), (best.0 + stride).min(1.0)] {
            best = Some((t, height(t))).filter(|tried| tried.1 > best.1).unwrap_or(best);
        }
    }
    best.1
}

/// The largest value of `height` from 0 to 1, or `to_beat`. Only humps that may beat it are climbed.
fn peak(height: impl Fn(f64) -> f64, to_beat: f64) -> f64 {
    let heights: [f64; STEPS as usize + 1] = std::array::from_fn(|step| height(step as f64 * STRIDE));
    heights.iter().enumerate().fold(to_beat, |most, (step, &here)| {
        let is_top = || {
            here >= heights[step.saturating_sub(1)] && heights.get(step + 1).is_none_or(|&next| here > next)
        };
        if here > 0.5 * most && is_top() { most.max(climb(&height, step as f64 * STRIDE)) } else { most }
    })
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
        // Where it all but stops, curvature has a spike that is far narrower than a step.
        let slow =
            |&t: &f64| self.velocity(t).length_squared() < (self.acceleration(t) * STRIDE).length_squared();
        let spikes = (0..=STEPS).map(|step| f64::from(step) * STRIDE).filter(slow);
        spikes.map(|t| climb(|t| self.curvature(t), t)).fold(peak(|t| self.curvature(t), at_least), f64::max)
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
