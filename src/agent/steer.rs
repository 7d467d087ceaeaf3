//! An agent that a player drives: it slides along walls, and eats the line without standing on it.

use glam::DVec2;

use crate::curve::Line;
use crate::map::{Grid, cell_at, crossings, nearest_fraction};

/// How near to a wall a steered agent's centre can come, in tiles.
pub const BODY_RADIUS: f64 = 0.24;
/// From further than this the line is no guide any more, in tiles.
const STRAY_DISTANCE: f64 = 1.5;
/// Sight stops this short of the line, in tiles, so that one which touches a wall can be seen.
const SIGHT_SHORT: f64 = 1e-3;
/// A steered agent that is this near the end has arrived, in tiles.
pub const ARRIVAL: f64 = 0.3;

/// Where a body at `position` ends up if it tries to move by `step`.
pub fn slide(walls: &Grid, mut position: DVec2, step: DVec2) -> DVec2 {
    // Negative inside a wall that was painted over the body, so that it can only make for the floor.
    let room = |point: DVec2| walls.segment_clearance(point, point, BODY_RADIUS) - walls.depth_in_wall(point);
    // Short steps cannot pass through a wall, and stop close to it.
    let steps = (step.length() / 0.02).ceil();
    let part = step / steps;
    for _ in 0..steps as usize {
        // A step that is turned aside rolls the body around a corner.
        let aside = [0.7, -0.7].map(|angle| DVec2::from_angle(angle).rotate(part) * 0.7);
        let mut tries = [part, part * DVec2::X, part * DVec2::Y]
            .into_iter()
            .filter(|&tried| tried != DVec2::ZERO)
            .chain(aside);
        position += tries.find(|&tried| room(position + tried) >= room(position)).unwrap_or_default();
    }
    position
}

/// How a steered agent stands to its line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracking {
    /// How much of the line is now eaten, in tiles. It never shrinks.
    pub distance: f64,
    /// Whether the agent has left the line, so that it needs a new one.
    pub strayed: bool,
}

/// Eats `line`, of which `eaten` is gone already, up to an agent at `position`.
///
/// Only the stretch just ahead is looked at, and only while it is in sight. The nearest point of the whole
/// line would jump across a U-turn.
pub fn track(line: &Line, walls: &Grid, eaten: f64, position: DVec2) -> Tracking {
    let in_sight = |point: DVec2| sees(walls, position, point.move_towards(position, SIGHT_SHORT));
    let mut from = line.point_at(eaten);
    let mut nearest = from;
    let mut distance = eaten;
    let mut passed = eaten;
    // What is left of the stretch that counts, as seen from above.
    let mut ahead = 1.5 * position.distance(from);
    for (&to, &reached) in
        line.samples().iter().zip(line.distances()).skip(line.segment_at(eaten).segment + 1)
    {
        let length = from.distance(to);
        let share = nearest_fraction(position, from, to).min(ahead / length);
        let point = from + (to - from) * share;
        if position.distance(point) < position.distance(nearest) && in_sight(point) {
            nearest = point;
            distance = passed + (reached - passed) * share;
        }
        from = to;
        passed = reached;
        ahead -= length;
        if ahead <= 0.0 {
            break;
        }
    }
    Tracking {
        distance: distance.min(line.length()),
        strayed: position.distance(nearest) > STRAY_DISTANCE || !in_sight(nearest),
    }
}

/// Whether the segment `from`-`to` passes over no wall and no cliff.
fn sees(walls: &Grid, from: DVec2, to: DVec2) -> bool {
    let mut last = cell_at(from);
    for (cell, _) in crossings(from, to) {
        if walls.is_wall(cell) || cell != last && walls.has_cliff(last, cell - last) {
            return false;
        }
        last = cell;
    }
    true
}
