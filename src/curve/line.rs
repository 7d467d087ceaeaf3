//! The last stage of the pipeline: samples with their heights and distances.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::drape::{Raised, drape};
use super::sinking::sinkings;
use super::{Footprint, Path, Sinking, Spline, TooManySamples};
use crate::map::Ground;

/// A place on a line, as a segment and a share of it. Unlike a distance, it is still exact in `f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SegmentPosition {
    /// The index of the segment's first sample.
    pub segment: usize,
    /// How far along the segment, from 0 to 1.
    pub fraction: f64,
}

impl SegmentPosition {
    /// The place at `distance` among `count` points, whose own distances `distance_of` gives.
    pub fn among(count: usize, distance: f64, distance_of: impl Fn(usize) -> f64) -> Self {
        let mut segment = 0;
        let mut end = count - 1;
        while segment + 1 < end {
            let middle = segment.midpoint(end);
            if distance_of(middle) <= distance {
                segment = middle;
            } else {
                end = middle;
            }
        }
        let from = distance_of(segment);
        let length = distance_of(end) - from;
        let fraction = if length > 0.0 { ((distance - from) / length).clamp(0.0, 1.0) } else { 0.0 };
        Self { segment, fraction }
    }
}

/// What is drawn, walked, measured and exported: straight segments between samples of a [`Path`].
///
/// ```
/// use wayline::curve::{Line, Spline};
/// use wayline::glam::dvec2;
///
/// let line = Line::through(&[dvec2(0.0, 0.0), dvec2(3.0, 4.0)], Spline { alpha: 0.5, smooth: 16 })?;
/// assert!((line.length() - 5.0).abs() < 1e-9);
/// assert!(line.point_at(2.5).distance(dvec2(1.5, 2.0)) < 1e-9);
/// # Ok::<(), wayline::curve::TooManySamples>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    path: Arc<Path>,
    samples: Vec<DVec2>,
    heights: Vec<f64>,
    distances: Vec<f64>,
    relief: Option<Box<Relief>>,
}

/// What a line has that rises and falls.
#[derive(Clone, Debug, PartialEq)]
struct Relief {
    plan: Line,
    /// The distance along that to each sample.
    plan_distances: Vec<f64>,
    ground: Option<Ground>,
    is_draped: bool,
}

impl Line {
    /// Samples `path`, `height` tiles above the floor, or above its own heights if it has any.
    pub fn new(path: Arc<Path>, height: f64) -> Self {
        let own_heights = path.sample_heights();
        let samples = path.sample();
        let distances = running_total(samples.array_windows().map(|[from, to]| from.distance(*to)));
        let plan = Self { path, heights: vec![height; samples.len()], samples, distances, relief: None };
        let Some(own_heights) = own_heights else { return plan };
        let raised = Raised {
            samples: plan.samples.clone(),
            heights: own_heights.iter().map(|own| own + height).collect(),
            plan_distances: plan.distances.clone(),
        };
        plan.raised(raised, None, false)
    }

    /// The same on `ground`. A path with no heights of its own is draped, so that none of `footprint` is under it.
    pub fn on(
        ground: &Ground,
        path: Arc<Path>,
        height: f64,
        footprint: Footprint,
    ) -> Result<Self, TooManySamples> {
        let mut line = Self::new(path, height);
        if let Some(relief) = &mut line.relief {
            relief.ground = Some(ground.clone());
            return Ok(line);
        }
        let draped = drape(&line, ground, height, footprint)?;
        Ok(line.raised(draped, Some(ground.clone()), true))
    }

    /// The line of `raised`, of which this is the plan.
    fn raised(self, raised: Raised, ground: Option<Ground>, is_draped: bool) -> Self {
        let Raised { samples, heights, plan_distances } = raised;
        let runs = plan_distances.array_windows().zip(heights.array_windows());
        let distances =
            running_total(runs.map(|([near, far], [from, to])| DVec2::new(far - near, to - from).length()));
        let path = Arc::clone(&self.path);
        let relief = Relief { plan: self, plan_distances, ground, is_draped };
        Self { path, samples, heights, distances, relief: Some(Box::new(relief)) }
    }

    /// The same line, `shift` further on. Its ground stays behind.
    pub(crate) fn moved(mut self, shift: DVec2) -> Self {
        for sample in &mut self.samples {
            *sample += shift;
        }
        let moved = |relief: Box<Relief>| {
            Box::new(Relief { plan: relief.plan.moved(shift), ground: None, ..*relief })
        };
        Self { path: Arc::new(self.path.moved(shift)), relief: self.relief.map(moved), ..self }
    }

    /// It as seen from above: level, and without the samples that draping added.
    pub fn plan(&self) -> &Self {
        self.relief.as_ref().map_or(self, |relief| &relief.plan)
    }

    /// The distance along its [plan](Line::plan) of the point at `distance` along it.
    pub fn distance_on_plan(&self, distance: f64) -> f64 {
        self.relief
            .as_ref()
            .map_or(distance, |relief| converted(distance, &self.distances, &relief.plan_distances))
    }

    /// The distance along it of the point at `distance` along its plan.
    pub fn distance_from_plan(&self, distance: f64) -> f64 {
        self.relief
            .as_ref()
            .map_or(distance, |relief| converted(distance, &relief.plan_distances, &self.distances))
    }

    /// The stretches in which a ribbon of `footprint` along it is under the ground. A draped line has none.
    pub fn sinkings(&self, footprint: Footprint) -> Vec<Sinking> {
        match self.relief.as_deref() {
            Some(Relief { ground, is_draped: false, .. }) => sinkings(self, ground.as_ref(), footprint),
            _ => Vec::new(),
        }
    }

    /// The spline through `waypoints`, of which there is at least one, on the floor.
    pub fn through(waypoints: &[DVec2], spline: Spline) -> Result<Self, TooManySamples> {
        Ok(Self::new(Arc::new(Path::through(waypoints, spline)?), 0.0))
    }

    /// The exact curve that the samples lie on.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its samples as seen from above, at even steps of each piece's parameter. Draping adds more between those.
    pub fn samples(&self) -> &[DVec2] {
        &self.samples
    }

    /// The height of each sample, in tiles.
    pub fn heights(&self) -> &[f64] {
        &self.heights
    }

    /// Each sample as `[x, height, y]`.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = DVec3> {
        self.samples.iter().zip(&self.heights).map(|(point, &height)| DVec3::new(point.x, height, point.y))
    }

    /// The samples of its plan on each piece of the path, both ends included.
    pub fn samples_by_piece(&self) -> impl Iterator<Item = &[DVec2]> {
        self.path
            .first_samples()
            .array_windows()
            .map(|&[first, last]| &self.plan().samples[first as usize..=last as usize])
    }

    /// The distance along it to about the parameter `t` of piece number `piece`.
    pub fn distance_at(&self, piece: usize, t: f64) -> f64 {
        let first = self.path.first_samples()[piece];
        let last = self.path.first_samples().get(piece + 1).unwrap_or(&first);
        let place = f64::from(first) + t * f64::from(last - first);
        let from = self.plan().distances[place.floor() as usize];
        let to = self.plan().distances[place.ceil() as usize];
        self.distance_from_plan(from + (to - from) * place.fract())
    }

    /// The distance along it to each sample.
    pub fn distances(&self) -> &[f64] {
        &self.distances
    }

    /// Its length along the samples, with climbing counted.
    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// `distance` as a share of its length: the `t` of gradients and width curves.
    pub fn share(&self, distance: f64) -> f64 {
        (distance / self.length().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// The place at `distance` along it, or the nearer end.
    pub(crate) fn segment_at(&self, distance: f64) -> SegmentPosition {
        SegmentPosition::among(self.distances.len(), distance, |index| self.distances[index])
    }

    /// The point at `distance` along it, or the nearer end.
    pub fn point_at(&self, distance: f64) -> DVec2 {
        let SegmentPosition { segment, fraction } = self.segment_at(distance);
        let from = self.samples[segment];
        self.samples.get(segment + 1).map_or(from, |&to| from.lerp(to, fraction))
    }

    /// The height at `distance` along it, or at the nearer end.
    pub fn height_at(&self, distance: f64) -> f64 {
        let SegmentPosition { segment, fraction } = self.segment_at(distance);
        let from = self.heights[segment];
        self.heights.get(segment + 1).map_or(from, |&to| from + (to - from) * fraction)
    }

    /// The direction at `distance`, as an angle from +x towards +y, averaged over `reach` to either side
    /// so that it turns smoothly even at a corner.
    pub fn heading_at(&self, distance: f64, reach: f64) -> f64 {
        let chord = |reach: f64| self.point_at(distance + reach) - self.point_at(distance - reach);
        (chord(reach) + chord(reach * 0.66) + chord(reach * 0.33)).to_angle()
    }

    /// The indices of as few samples as keep the line within `tolerance` of itself; all of them for zero.
    pub fn simplified(&self, tolerance: f64) -> Vec<u32> {
        let mut kept = vec![0];
        let mut anchor = 0;
        for index in 2..self.samples.len() {
            // A path strays from its chord by at most half the root of this.
            let arc = self.distances[index] - self.distances[anchor];
            let rise = self.heights[index] - self.heights[anchor];
            let slack = arc * arc - self.samples[index].distance_squared(self.samples[anchor]) - rise * rise;
            if tolerance == 0.0 || slack > 4.0 * tolerance * tolerance {
                anchor = index - 1;
                kept.push(anchor as u32);
            }
        }
        if self.samples.len() > 1 {
            kept.push(self.samples.len() as u32 - 1);
        }
        kept
    }

    /// What is left after eating `distance` of it: the cut, then each sample beyond.
    pub fn remaining(&self, distance: f64) -> impl Iterator<Item = DVec2> {
        let beyond = self.distances.partition_point(|&at| at <= distance.max(0.0));
        std::iter::once(self.point_at(distance)).chain(self.samples[beyond..].iter().copied())
    }
}

/// Zero, and then the sum up to each of `lengths`.
fn running_total(lengths: impl ExactSizeIterator<Item = f64>) -> Vec<f64> {
    let mut totals = Vec::with_capacity(lengths.len() + 1);
    let mut total = 0.0;
    totals.push(total);
    for length in lengths {
        total += length;
        totals.push(total);
    }
    totals
}

/// The place that `distance` has among the distances `from`, among those of `to`.
fn converted(distance: f64, from: &[f64], to: &[f64]) -> f64 {
    let SegmentPosition { segment, fraction } =
        SegmentPosition::among(from.len(), distance, |index| from[index]);
    to.get(segment + 1).map_or(0.0, |next| to[segment] + (next - to[segment]) * fraction)
}
