//! Where a line that is not draped enters the ground.

use super::drape::subdivided;
use super::{Footprint, Line};
use crate::map::Ground;

/// Less than this is rounding, in tiles.
const LEAST_DEPTH: f64 = 1e-6;

/// An unbroken stretch of a line that is under the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sinking {
    /// How far along the line it is deepest.
    pub distance: f64,
    /// How much higher the line would have to be for all of its width to clear the ground there.
    pub depth: f64,
}

/// Each such stretch of `line`, in order. Without `ground`, that is the floor.
pub(super) fn sinkings(line: &Line, ground: Option<&Ground>, footprint: Footprint) -> Vec<Sinking> {
    let plan = line.plan();
    let Ok((parts, _)) = subdivided(plan) else { return Vec::new() };
    let mut sinkings: Vec<Sinking> = Vec::new();
    let mut is_under = false;
    for (index, ends) in parts.plan_distances.array_windows::<2>().enumerate() {
        let distances = ends.map(|distance| line.distance_from_plan(distance));
        let heights = distances.map(|distance| line.height_at(distance));
        let depth = match ground {
            Some(ground) => {
                footprint.band(&parts.samples, index, plan.length() - ends[1]).depth(ground, heights)
            }
            None => -heights[0].min(heights[1]),
        };
        let sinking = Sinking { distance: distances[0].midpoint(distances[1]), depth };
        match sinkings.last_mut().filter(|_| is_under) {
            Some(deepest) if depth > deepest.depth => *deepest = sinking,
            None if depth > LEAST_DEPTH => sinkings.push(sinking),
            _ => {}
        }
        is_under = depth > LEAST_DEPTH;
    }
    sinkings
}
