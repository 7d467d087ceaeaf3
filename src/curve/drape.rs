//! Laying a line over the ground.
//!
//! The line is cut into short segments, and each gets the height that its whole width needs. It then hangs from the
//! high points like a slack rope, which carries it over the hollows of a stair, and on steps its crests are rounded.
//! Both only ever raise it. Averaging the heights would be smoother still, but sinks into every edge.

use glam::DVec2;

use super::{Footprint, Line, TooManySamples};
use crate::limits::SAMPLES;
use crate::map::{Ground, Surface};

/// The longest segment, in tiles.
const LONGEST_SEGMENT: f64 = 0.2;
/// The ribbon's edge stays this far above the ground, unless the height is less.
const LEAST_GAP: f64 = 0.02;
/// A segment that rises by more than this many climbs a tile crosses an edge, and does not follow a slope.
const STEEPEST_SLOPE: f64 = 1.5;
/// The tightest radius of a hollow, in tiles. On steps it spans the treads of a stair.
const SLOPES_HOLLOW: f64 = 1.0;
const STEPS_HOLLOW: f64 = 4.0;
/// The radius of a crest on steps, and how far along the line that has any effect.
const CREST: f64 = 0.5;
const CREST_REACH: f64 = 1.0;
/// An added sample that is this near to the straight line between its neighbours is left out again.
const LEVEL: f64 = 1e-9;

/// Samples with their heights.
#[derive(Default)]
pub(super) struct Raised {
    pub samples: Vec<DVec2>,
    pub heights: Vec<f64>,
    /// The distance to each, as seen from above.
    pub plan_distances: Vec<f64>,
}

/// The samples of `plan`, and more between them, `height` above `ground` or as much more as `footprint` needs.
pub(super) fn drape(
    plan: &Line,
    ground: &Ground,
    height: f64,
    footprint: Footprint,
) -> Result<Raised, TooManySamples> {
    let (mut line, is_added) = subdivided(plan)?;
    let under: Vec<f64> = line.samples.iter().map(|&point| ground.height_at(point)).collect();
    line.heights = under.iter().map(|under| under + height).collect();
    for index in 0..under.len() - 1 {
        let band = footprint.band(&line.samples, index, plan.length() - line.plan_distances[index + 1]);
        let rise = (under[index + 1] - under[index]).abs();
        let is_slope =
            ground.surface() == Surface::Slopes && rise <= STEEPEST_SLOPE * ground.climb() * band.length;
        let ends = if is_slope { [under[index], under[index + 1]] } else { [under[index]; 2] };
        let lift = band.depth(ground, ends) + height.min(LEAST_GAP);
        for (needed, end) in line.heights[index..].iter_mut().zip(ends) {
            *needed = needed.max(end + lift);
        }
    }
    match ground.surface() {
        Surface::Slopes => hang(&mut line.heights, &line.plan_distances, SLOPES_HOLLOW),
        Surface::Steps => {
            line.heights = with_round_crests(&line.heights, &line.plan_distances);
            hang(&mut line.heights, &line.plan_distances, STEPS_HOLLOW);
        }
    }
    Ok(without_needless(&line, &is_added))
}

/// The samples of `plan` with enough added between them, and which those are.
pub(super) fn subdivided(plan: &Line) -> Result<(Raised, Vec<bool>), TooManySamples> {
    // The small share keeps a whole number of segments from depending on the last bit.
    let parts = |from: f64, to: f64| ((to - from) / LONGEST_SEGMENT - 1e-6).ceil().max(1.0) as usize;
    let count = 1 + plan.distances().array_windows().map(|&[from, to]| parts(from, to)).sum::<usize>();
    if count > SAMPLES {
        return Err(TooManySamples(count));
    }
    let mut line =
        Raised { samples: vec![plan.samples()[0]], plan_distances: vec![0.0], ..Raised::default() };
    let mut is_added = vec![false];
    for (&[from, to], &[near, far]) in plan.samples().array_windows().zip(plan.distances().array_windows()) {
        let parts = parts(near, far);
        for share in (1..parts).map(|part| part as f64 / parts as f64) {
            line.samples.push(from + (to - from) * share);
            line.plan_distances.push(near + (far - near) * share);
            is_added.push(true);
        }
        line.samples.push(to);
        line.plan_distances.push(far);
        is_added.push(false);
    }
    Ok((line, is_added))
}

/// Raises `heights` until no hollow between them is tighter than `radius`. It is a convex hull, with parabolas for edges.
fn hang(heights: &mut [f64], distances: &[f64], radius: f64) {
    let rope = |heights: &[f64], [first, last]: [usize; 2], index: usize| {
        let behind = distances[index] - distances[first];
        let ahead = distances[last] - distances[index];
        let share = behind / (behind + ahead).max(f64::MIN_POSITIVE);
        heights[first] + (heights[last] - heights[first]) * share - behind * ahead / (2.0 * radius)
    };
    let mut supports: Vec<usize> = Vec::new();
    for index in 0..heights.len() {
        while let [.., first, middle] = supports[..]
            && heights[middle] < rope(heights, [first, index], middle)
        {
            supports.pop();
        }
        supports.push(index);
    }
    for &[first, last] in supports.array_windows() {
        for index in first + 1..last {
            heights[index] = heights[index].max(rope(heights, [first, last], index));
        }
    }
}

/// The highest of the parabolas that have their tops on `heights`.
fn with_round_crests(heights: &[f64], distances: &[f64]) -> Vec<f64> {
    let mut rounded = heights.to_vec();
    for index in 0..heights.len() {
        for other in index + 1..heights.len() {
            let apart = distances[other] - distances[index];
            if apart > CREST_REACH {
                break;
            }
            let drop = apart * apart / (2.0 * CREST);
            rounded[index] = rounded[index].max(heights[other] - drop);
            rounded[other] = rounded[other].max(heights[index] - drop);
        }
    }
    rounded
}

/// `line` without the added samples that it would pass through anyway.
fn without_needless(line: &Raised, is_added: &[bool]) -> Raised {
    let mut kept = Raised::default();
    let mut last = 0;
    for (index, &is_added) in is_added.iter().enumerate() {
        if is_added {
            let [from, at, to] = [last, index, index + 1].map(|at| line.plan_distances[at]);
            let rise = line.heights[index + 1] - line.heights[last];
            if (line.heights[last] + rise * (at - from) / (to - from) - line.heights[index]).abs() <= LEVEL {
                continue;
            }
        }
        kept.samples.push(line.samples[index]);
        kept.heights.push(line.heights[index]);
        kept.plan_distances.push(line.plan_distances[index]);
        last = index;
    }
    kept
}
