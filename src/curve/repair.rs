//! Adds waypoints until the drawn segments keep their distance from the walls.
//!
//! The straight legs are clear, and a piece hugs its leg once that leg and its neighbours are short. So in
//! rounds, each piece that comes too near or costs too much has its leg halved; or a neighbour's, if that is over twice as
//! long, since at low alpha a long neighbour throws a short piece wide however short it gets. The result
//! is still a plain Catmull-Rom through its waypoints.

use glam::{DVec2, DVec3};

use super::outline::{Room, SPARE};
use super::path::check_sample_count;
use super::{Piece, Spline, TooManySamples};
use crate::map::Grid;

/// A leg this short is not halved, which bounds the work whatever the input.
const SHORTEST_LEG: f64 = 1e-5;
/// A piece keeps this share of the margin that its leg has. It needs the rest to bend.
const MARGIN_SHARE: f64 = 0.92;

/// `waypoints` with as many more between them as keep it in `room`, and which of them are the added ones. Each is
/// `[x, y, height]`, since heights space the knots too.
pub(super) fn repair(
    mut waypoints: Vec<DVec3>,
    spline: Spline,
    room: Room,
) -> Result<(Vec<DVec3>, Vec<bool>), TooManySamples> {
    let mut added = vec![false; waypoints.len()];
    let mut unchecked: Vec<usize> = (0..waypoints.len() - 1).collect();
    let mut samples = Vec::new();
    loop {
        check_sample_count(waypoints.len(), spline.smooth)?;
        let leg =
            |index: usize| waypoints.get(index..index + 2).map_or(0.0, |ends| ends[0].distance(ends[1]));
        let mut halve = vec![false; waypoints.len()];
        let mut faulty = vec![false; waypoints.len()];
        for &index in &unchecked {
            samples.clear();
            let (piece, _) = Piece::catmull_rom(&waypoints, index, spline.alpha).split();
            samples.push(piece.ends()[0]);
            piece.sample_into(spline.smooth, &mut samples);
            if is_too_near(&samples, room.walls, room.clearance + SPARE)
                || loses_margin(&samples, room)
                || !room.affords(&samples, &piece.ends())
            {
                let before = index.saturating_sub(1);
                let after = index + 1;
                let neighbour = if leg(before) > leg(after) { before } else { after };
                let chosen = if leg(neighbour) > 2.0 * leg(index) { neighbour } else { index };
                halve[chosen] |= leg(chosen) > SHORTEST_LEG;
                faulty[index] = true;
            }
        }
        if !halve.contains(&true) {
            return Ok((waypoints, added));
        }
        let old = std::mem::take(&mut waypoints);
        let old_added = std::mem::take(&mut added);
        unchecked.clear();
        for (index, &point) in old.iter().enumerate() {
            // A piece changes only if its own leg or a neighbour's does.
            if index + 1 < old.len()
                && (faulty[index] || halve[index.saturating_sub(1)..=index + 1].contains(&true))
            {
                unchecked.extend(waypoints.len()..=waypoints.len() + usize::from(halve[index]));
            }
            waypoints.push(point);
            added.push(old_added[index]);
            if halve[index] {
                waypoints.push(point.midpoint(old[index + 1]));
                added.push(true);
            }
        }
    }
}

fn is_too_near(samples: &[DVec2], walls: &Grid, clearance: f64) -> bool {
    let least = walls.line_clearance(samples, clearance);
    if least >= clearance {
        return false;
    }
    // A re-routed line may start too near a wall. No halving mends that, so it need only stay out.
    let of_leg = walls.segment_clearance(samples[0], samples[samples.len() - 1], clearance);
    of_leg >= clearance || least < of_leg / 2.0
}

fn loses_margin(samples: &[DVec2], room: Room) -> bool {
    if !room.has_margin() {
        return false;
    }
    let wish =
        MARGIN_SHARE * room.walls.segment_clearance(samples[0], samples[samples.len() - 1], room.margin);
    room.walls.line_clearance(samples, wish) < wish
}
