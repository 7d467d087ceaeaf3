//! The sampled curve, measured by arc length.

use glam::DVec2;

use super::repair::repair;
use super::{Span, spans};
use crate::limits::SAMPLES;
use crate::map::Grid;

/// Waypoints nearer to each other than this are one.
const SAME_POINT: f64 = 1e-9;

/// A line past [`SAMPLES`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line needs {0} samples, past the limit of 4 million; lower curve.smooth or shorten the route")]
pub struct TooManySamples(pub usize);

/// How a curve is laid through waypoints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// 0 uniform, 0.5 centripetal, 1 chordal.
    pub alpha: f64,
    /// Samples in a span, both ends counted: at least 2.
    pub smooth: u32,
}

impl Shape {
    /// The samples of the curve through `waypoints`: at least one, and no two neighbours equal.
    pub fn sample(self, waypoints: &[DVec2]) -> Result<Vec<DVec2>, TooManySamples> {
        let mut samples = Vec::with_capacity(self.sample_count(waypoints.len())?);
        samples.push(waypoints[0]);
        spans(waypoints, self.alpha).for_each(|span| span.sample_into(self.smooth, &mut samples));
        Ok(samples)
    }

    pub(super) fn sample_count(self, waypoints: usize) -> Result<usize, TooManySamples> {
        let count = (waypoints - 1) * (self.smooth as usize - 1) + 1;
        if count > SAMPLES { Err(TooManySamples(count)) } else { Ok(count) }
    }
}

/// A place on a line, as a segment and a share of it. Unlike a distance, it is still exact in `f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The index of the segment's first sample.
    pub segment: usize,
    /// How far along the segment, from 0 to 1.
    pub fraction: f64,
}

impl Spot {
    /// The place at `distance` among `count` points, whose own distances `distance_of` gives.
    pub fn among(count: usize, distance: f64, distance_of: impl Fn(usize) -> f64) -> Self {
        let (mut segment, mut end) = (0, count - 1);
        while segment + 1 < end {
            let middle = segment.midpoint(end);
            *if distance_of(middle) <= distance { &mut segment } else { &mut end } = middle;
        }
        let (from, to) = (distance_of(segment), distance_of(end));
        Self {
            segment,
            fraction: if to > from { ((distance - from) / (to - from)).clamp(0.0, 1.0) } else { 0.0 },
        }
    }
}

/// The line that is drawn and walked: straight segments between samples of a Catmull-Rom spline.
///
/// ```
/// use wayline::curve::{Line, Shape};
/// use wayline::glam::dvec2;
///
/// let line = Line::new(&[dvec2(0.0, 0.0), dvec2(3.0, 4.0)], Shape { alpha: 0.5, smooth: 16 })?;
/// assert!((line.length() - 5.0).abs() < 1e-9);
/// assert!(line.point_at(2.5).distance(dvec2(1.5, 2.0)) < 1e-9);
/// # Ok::<(), wayline::curve::TooManySamples>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    shape: Shape,
    waypoints: Vec<DVec2>,
    added: Vec<bool>,
    samples: Vec<DVec2>,
    distances: Vec<f64>,
}

impl Line {
    /// The curve through `waypoints`, of which there is at least one. Repeated ones are merged.
    pub fn new(waypoints: &[DVec2], shape: Shape) -> Result<Self, TooManySamples> {
        let waypoints = merged(waypoints);
        Self::sample(vec![false; waypoints.len()], waypoints, shape)
    }

    /// Like [`Line::new`], with waypoints added until every segment keeps `clearance` from `walls`.
    /// The straight legs between `waypoints` must keep it already.
    pub fn avoiding(
        waypoints: &[DVec2],
        shape: Shape,
        walls: &Grid,
        clearance: f64,
    ) -> Result<Self, TooManySamples> {
        let (waypoints, added) = repair(merged(waypoints), shape, walls, clearance)?;
        Self::sample(added, waypoints, shape)
    }

    fn sample(added: Vec<bool>, waypoints: Vec<DVec2>, shape: Shape) -> Result<Self, TooManySamples> {
        let samples = shape.sample(&waypoints)?;
        let (mut last, mut total) = (samples[0], 0.0);
        let distances = samples.iter().map(|&sample| {
            total += std::mem::replace(&mut last, sample).distance(sample);
            total
        });
        Ok(Self { shape, waypoints, added, distances: distances.collect(), samples })
    }

    /// How it was laid through its waypoints.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What it passes through, added points included.
    pub fn waypoints(&self) -> &[DVec2] {
        &self.waypoints
    }

    /// For each waypoint, whether it was added to avoid a wall.
    pub fn added(&self) -> &[bool] {
        &self.added
    }

    /// The waypoints that it was given, without the added ones.
    pub fn given_waypoints(&self) -> Vec<DVec2> {
        self.waypoints
            .iter()
            .zip(&self.added)
            .filter(|(_, added)| !**added)
            .map(|(&point, _)| point)
            .collect()
    }

    /// The exact curve that the samples lie on.
    pub fn spans(&self) -> impl ExactSizeIterator<Item = Span> {
        spans(&self.waypoints, self.shape.alpha)
    }

    /// Its points on the floor, at even steps of each span's parameter.
    pub fn samples(&self) -> &[DVec2] {
        &self.samples
    }

    /// The samples of each span, both ends included.
    pub fn span_samples(&self) -> impl Iterator<Item = &[DVec2]> {
        self.samples.windows(self.shape.smooth as usize).step_by(self.shape.smooth as usize - 1)
    }

    /// The distance along it to about the parameter `t` of span number `span`.
    pub fn distance_at(&self, span: usize, t: f64) -> f64 {
        let place = (span as f64 + t) * f64::from(self.shape.smooth - 1);
        let [from, to] = [place.floor(), place.ceil()].map(|index| self.distances[index as usize]);
        from + (to - from) * place.fract()
    }

    /// The distance along it to each sample.
    pub fn distances(&self) -> &[f64] {
        &self.distances
    }

    /// Its length along the samples.
    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// `distance` as a share of its length: the `t` of gradients and width curves.
    pub fn share(&self, distance: f64) -> f64 {
        (distance / self.length().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// The place at `distance` along it, or the nearer end.
    pub fn spot_at(&self, distance: f64) -> Spot {
        Spot::among(self.distances.len(), distance, |index| self.distances[index])
    }

    /// The point at `distance` along it, or the nearer end.
    pub fn point_at(&self, distance: f64) -> DVec2 {
        let Spot { segment, fraction } = self.spot_at(distance);
        let from = self.samples[segment];
        self.samples.get(segment + 1).map_or(from, |&to| from.lerp(to, fraction))
    }

    /// The direction at `distance`, as an angle from +x towards +y, averaged over `reach` to either side
    /// so that it turns smoothly even at a corner.
    pub fn heading_at(&self, distance: f64, reach: f64) -> f64 {
        let chord = |reach: f64| self.point_at(distance + reach) - self.point_at(distance - reach);
        (chord(reach) + chord(reach * 0.66) + chord(reach * 0.33)).to_angle()
    }

    /// The indices of as few samples as keep the line within `tolerance` of itself; all of them for zero.
    pub fn simplified(&self, tolerance: f64) -> Vec<u32> {
        let (mut kept, mut anchor) = (vec![0], 0);
        for index in 2..self.samples.len() {
            // A path strays from its chord by at most half the root of this.
            let arc = self.distances[index] - self.distances[anchor];
            let slack = arc * arc - self.samples[index].distance_squared(self.samples[anchor]);
            if tolerance == 0.0 || slack > 4.0 * tolerance * tolerance {
                anchor = index - 1;
                kept.push(anchor as u32);
            }
        }
        kept.extend((self.samples.len() > 1).then(|| self.samples.len() as u32 - 1));
        kept
    }

    /// What is left after eating `distance` of it: the cut, then each sample beyond.
    pub fn remaining(&self, distance: f64) -> impl Iterator<Item = DVec2> {
        let beyond = self.distances.partition_point(|&at| at <= distance.max(0.0));
        std::iter::once(self.point_at(distance)).chain(self.samples[beyond..].iter().copied())
    }
}

fn merged(waypoints: &[DVec2]) -> Vec<DVec2> {
    assert!(!waypoints.is_empty(), "a line needs a waypoint");
    let mut merged = waypoints.to_vec();
    merged.dedup_by(|next, last| next.distance_squared(*last) < SAME_POINT * SAME_POINT);
    merged
}
