//! Mends a game's path, so that it keeps the rules that Wayline's own search keeps.
//!
//! Many searches cut corners, and the corners of a navigation mesh touch the walls. Such legs are cut into short ones,
//! whose ends are pushed straight aside. Thinning then keeps few of them.

use glam::DVec2;

use crate::curve::{STOP_ROOM, is_same_point};
use crate::map::Grid;

/// Points whose heights differ by no more than this are level, in tiles.
const LEVEL_ENOUGH: f64 = 1e-4;
/// The longest part of a leg that is too near a wall, in tiles.
const LONGEST_PART: f64 = 0.25;
/// A point is pushed this far beyond the clearance, so that the legs between such points keep it.
const PUSH_ROOM: f64 = 0.1;
/// It is tried in so many places to each side, this far apart.
const PUSHES: u32 = 14;
const PUSH_STEP: f64 = 0.0503;

/// A point of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    pub point: DVec2,
    pub height: f64,
    /// Whether the line must pass through it after its start: a via point or the goal.
    pub is_stop: bool,
}

/// `given` without repeats, and with its last as a stop. Cells also get the points in their gaps.
pub(super) fn joined(given: &[Step], is_cells: bool) -> Vec<Step> {
    let mut steps = vec![given[0]];
    for &step in &given[1..] {
        let last = steps.len() - 1;
        if is_same_point(step.point, steps[last].point) {
            steps[last].is_stop |= step.is_stop;
        } else {
            let parts = if is_cells { (step.point - steps[last].point).abs().max_element() } else { 1.0 };
            extend_in_parts(&mut steps, step, parts);
        }
    }
    let last = steps.len() - 1;
    steps[last].is_stop = true;
    steps
}

fn extend_in_parts(steps: &mut Vec<Step>, to: Step, parts: f64) {
    let from = steps[steps.len() - 1];
    for part in (1..parts as u32).map(f64::from) {
        steps.push(Step {
            point: from.point + (to.point - from.point) * part / parts,
            height: from.height + (to.height - from.height) * part / parts,
            is_stop: false,
        });
    }
    steps.push(to);
}

/// Whether the path starts, stops or turns at `index`.
pub(super) fn is_turn(steps: &[Step], index: usize) -> bool {
    let step = |from: usize| steps[from + 1].point - steps[from].point;
    index == 0 || steps[index].is_stop || !is_same_point(step(index - 1), step(index))
}

/// Makes a stop of each point that is not level with both of its neighbours: a shortcut would leave the ground.
pub(super) fn stop_at_slopes(steps: &mut [Step]) {
    for index in 1..steps.len() {
        if (steps[index].height - steps[index - 1].height).abs() > LEVEL_ENOUGH {
            steps[index - 1].is_stop |= index > 1;
            steps[index].is_stop = true;
        }
    }
}

/// Whether every leg has room for a line with `clearance`.
pub(super) fn keep_clear(steps: &[Step], walls: &Grid, clearance: f64) -> bool {
    steps.array_windows().all(|[from, to]| walls.is_clear(from.point, to.point, clearance + STOP_ROOM))
}

/// `steps` with that room wherever a short push gives it. The ends stay.
pub(super) fn pushed_off_walls(steps: &[Step], walls: &Grid, clearance: f64) -> Vec<Step> {
    let mut parted = vec![steps[0]];
    for leg @ [from, to] in steps.array_windows() {
        let parts = (from.point.distance(to.point) / LONGEST_PART - 1e-6).ceil();
        extend_in_parts(&mut parted, *to, if keep_clear(leg, walls, clearance) { 1.0 } else { parts });
    }
    let mut pushed = parted.clone();
    for (step, [before, own, after]) in pushed[1..].iter_mut().zip(parted.array_windows()) {
        let direction = (own.point - before.point).normalize() + (after.point - own.point).normalize();
        step.point = pushed_aside(own.point, direction.normalize_or_zero().perp(), walls, clearance);
    }
    pushed
}

/// The nearest place along `normal` that has ample room, or else the one with the most, if that is enough.
fn pushed_aside(point: DVec2, normal: DVec2, walls: &Grid, clearance: f64) -> DVec2 {
    let ample = clearance + PUSH_ROOM;
    let own = walls.segment_clearance(point, point, ample);
    let mut most = own.max(clearance + STOP_ROOM);
    let mut best = point;
    for push in 1..=PUSHES {
        for sign in [1.0, -1.0] {
            if most >= ample - 1e-9 {
                return best;
            }
            let place = point + normal * (sign * f64::from(push) * PUSH_STEP);
            let room = walls.segment_clearance(place, place, ample);
            // A cliff has no thickness, so there may be room on its far side.
            if room > most + 1e-9 && (own < 1e-6 || walls.is_clear(point, place, own / 2.0)) {
                most = room;
                best = place;
            }
        }
    }
    best
}
