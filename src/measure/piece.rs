//! Measures of one piece of the exact curve.

use glam::DVec2;

use crate::curve::Piece;
use crate::map::distance_to_segment;

/// Steps in which a piece is searched. A cubic has at most three maxima, so none falls between them.
pub(super) const STEPS: u32 = 16;
const STRIDE: f64 = 1.0 / STEPS as f64;

/// The local maximum of `value` that is within a step of `t`.
fn refine(value: impl Fn(f64) -> f64, mut t: f64) -> f64 {
    let mut best = value(t);
    let mut stride = STRIDE;
    for _ in 0..20 {
        stride /= 2.0;
        for tried in [(t - stride).max(0.0), (t + stride).min(1.0)] {
            let there = value(tried);
            if there > best {
                best = there;
                t = tried;
            }
        }
    }
    best
}

/// The largest `value` from 0 to 1, or `to_beat`. Only the maxima that may beat it are refined.
fn peak(value: impl Fn(f64) -> f64, to_beat: f64) -> f64 {
    let values: [f64; STEPS as usize + 1] = std::array::from_fn(|step| value(step as f64 * STRIDE));
    let mut most = to_beat;
    for (step, &here) in values.iter().enumerate() {
        if here > 0.5 * most
            && here >= values[step.saturating_sub(1)]
            && values.get(step + 1).is_none_or(|&next| here > next)
        {
            most = most.max(refine(&value, step as f64 * STRIDE));
        }
    }
    most
}

impl Piece {
    /// One over the turning radius at `t`.
    pub(crate) fn curvature(&self, t: f64) -> f64 {
        let velocity = self.velocity(t);
        velocity.perp_dot(self.acceleration(t)).abs()
            / (velocity.length_squared() * velocity.length()).max(1e-300)
    }

    /// Its greatest curvature, or `at_least` if that is more.
    pub(crate) fn most_curvature(&self, at_least: f64) -> f64 {
        // Where it all but stops, curvature has a spike that is far narrower than a step.
        let slow =
            |&t: &f64| self.velocity(t).length_squared() < (self.acceleration(t) * STRIDE).length_squared();
        let spikes = (0..=STEPS).map(|step| f64::from(step) * STRIDE).filter(slow);
        spikes.map(|t| refine(|t| self.curvature(t), t)).fold(peak(|t| self.curvature(t), at_least), f64::max)
    }

    /// The integral of its squared curvature over its length.
    pub fn bending(&self) -> f64 {
        self.bending_between(0.0, 1.0)
    }

    /// By Gauss's rule of three points, on parts in which the velocity changes little.
    fn bending_between(&self, from: f64, to: f64) -> f64 {
        let middle = from.midpoint(to);
        let half = (to - from) / 2.0;
        let change = self.acceleration(from).length_squared().max(self.acceleration(to).length_squared());
        if half > 1e-6 && change * half * half > 0.01 * self.velocity(middle).length_squared() {
            return self.bending_between(from, middle) + self.bending_between(middle, to);
        }
        let at = |t: f64| {
            let velocity = self.velocity(t);
            let speed_squared = velocity.length_squared().max(1e-40);
            velocity.perp_dot(self.acceleration(t)).powi(2)
                / (speed_squared * speed_squared * speed_squared.sqrt())
        };
        let offset = half * 0.6f64.sqrt();
        half * (8.0 * at(middle) + 5.0 * (at(middle - offset) + at(middle + offset))) / 9.0
    }

    /// The furthest that it strays from its straight leg, or `at_least` if that is more.
    pub fn overshoot(&self, at_least: f64) -> f64 {
        self.stray([0.0, 1.0], self.ends(), at_least)
    }

    /// The furthest that it is from a segment between two of its parameters, or `at_least` if that is more.
    fn stray(&self, [first, last]: [f64; 2], [from, to]: [DVec2; 2], at_least: f64) -> f64 {
        let distance =
            |fraction: f64| distance_to_segment(self.point(first + fraction * (last - first)), from, to);
        // A curve can run past the segment's end and come back within one step.
        let fractions = self.reversals(to - from).map(|t| (t - first) / (last - first));
        let inside = fractions.into_iter().filter(|fraction| (0.0..=1.0).contains(fraction));
        inside.map(|fraction| refine(distance, fraction)).fold(peak(distance, at_least), f64::max)
    }

    /// The parameters at which it stops moving along `direction`. One that does not exist is not finite.
    fn reversals(&self, direction: DVec2) -> [f64; 2] {
        // Its speed that way is a t² + b t + c. This form of the roots also holds as `a` nears zero.
        let c = self.velocity(0.0).dot(direction);
        let b = self.acceleration(0.0).dot(direction);
        let a = (self.acceleration(1.0).dot(direction) - b) / 2.0;
        let q = -(b + (b * b - 4.0 * a * c).sqrt().copysign(b)) / 2.0;
        [q / a, c / q]
    }

    /// The furthest that it strays from its own `samples`, or `at_least` if that is more.
    pub(crate) fn gap(&self, samples: &[DVec2], at_least: f64) -> f64 {
        let step = 1.0 / (samples.len() - 1) as f64;
        // No segment strays by more than this, which rules out most pieces at a glance.
        let bound = |from: f64, to: f64| {
            self.acceleration(from).length().max(self.acceleration(to).length()) * step * step / 8.0
        };
        if bound(0.0, 1.0) <= at_least {
            return at_least;
        }
        let mut widest = at_least;
        for (index, &[from, to]) in (0..).zip(samples.array_windows()) {
            let t_at = |share: f64| (f64::from(index) + share) * step;
            if bound(t_at(0.0), t_at(1.0)) > widest {
                widest = self.stray([t_at(0.0), t_at(1.0)], [from, to], widest);
            }
        }
        widest
    }
}
