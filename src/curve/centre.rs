//! Moves an outline out to the margin, for the shapes that are built on a few waypoints.
//!
//! The outline is relaxed as for a flowing line, but pulled so taut that it runs straight wherever the margin
//! lets it. Douglas and Peucker's method then keeps as few of its nodes as stay close to it.
//!
//! Pushing each waypoint off its nearest wall leaves the legs between them grazing corners. A search that pays
//! for nearness to walls loses the speed of jump points, and changes which way the route goes.

use glam::DVec2;

use super::TooManySamples;
use super::flowing::chain;
use super::outline::{Corner, Room, STOP_ROOM};
use super::thrift::Thrift;
use crate::map::distance_to_segment;

/// What a tile of length costs against bending: enough that the chain turns within a tile of each corner.
const TENSION: f64 = 1.0;
/// How far the legs may stray from the chain, as a share of its distance from the walls there.
const TOLERANCE: f64 = 0.06;
/// The furthest that a coordinate is snapped. The turn of a one-tile corridor passes 0.15 from its corner.
const SNAP: f64 = 0.2;
/// How much nearer to a wall that may take a leg.
const SNAP_LOSS: f64 = 0.05;
/// Of nodes that stray within this of each other the first wins, whatever the rounding.
const TIE: f64 = 1e-9;
/// The chain is thinned in stretches of this many nodes, which keeps the cost linear.
const STRETCH: usize = 512;

/// An outline through the same stops that keeps the margin of `room` where it can.
pub(super) fn centred(outline: &[Corner], room: Room) -> Result<Vec<Corner>, TooManySamples> {
    let room = room.widened(STOP_ROOM);
    let wider = Room { margin: room.margin * (1.0 + TOLERANCE), ..room };
    let stops: Vec<usize> = (0..outline.len()).filter(|&index| outline[index].is_stop).collect();
    let mut centred = vec![outline[0]];
    for &[first, last] in stops.array_windows() {
        let section = chain(&outline[first..=last], None, TENSION, 2, Some(wider))?;
        centred.extend(&thinned(section, room)[1..]);
    }
    Ok(centred)
}

fn thinned(mut chain: Vec<Corner>, room: Room) -> Vec<Corner> {
    let mut is_kept: Vec<bool> = chain.iter().map(|corner| corner.is_stop).collect();
    let ends: Vec<usize> = (0..chain.len()).filter(|&index| is_kept[index] || index % STRETCH == 0).collect();
    let mut spans: Vec<[usize; 2]> = ends.array_windows().copied().collect();
    while let Some([first, last]) = spans.pop() {
        is_kept[first] = true;
        let leg = [chain[first].point, chain[last].point];
        let strays =
            (first + 1..last).map(|index| (index, distance_to_segment(chain[index].point, leg[0], leg[1])));
        let most = strays.reduce(|most, other| if other.1 > most.1 + TIE { other } else { most });
        let Some((furthest, stray)) = most else { continue };
        let point = chain[furthest].point;
        let tolerance = TOLERANCE * room.walls.segment_clearance(point, point, room.margin).max(1.0);
        let is_dearer = |thrift: Thrift| {
            !thrift.affords(&leg, &chain[first..=last].iter().map(|corner| corner.point).collect::<Vec<_>>())
        };
        if stray > tolerance || !room.allows(&leg, &leg[..1]) || room.thrift.is_some_and(is_dearer) {
            spans.extend([[first, furthest], [furthest, last]]);
        }
    }
    let mut is_kept = is_kept.into_iter();
    chain.retain(|_| is_kept.next() == Some(true));
    chain
}

/// Moves the corners of `outline` onto whole or half coordinates, where the middles of corridors lie, if that
/// is a short way and takes no leg much nearer to a wall.
pub(super) fn snap_to_middles(outline: &mut [Corner], room: Room) {
    let snap = |corner: &Corner| {
        let halves = (corner.point * 2.0).round() / 2.0;
        let off = (halves - corner.point).abs();
        // Only the nearer coordinate goes far: the other runs along the corridor.
        let is_near = off.cmple(DVec2::splat(off.min_element().clamp(SNAP_LOSS, SNAP)));
        if corner.is_stop { corner.point } else { DVec2::select(is_near, halves, corner.point) }
    };
    let distance = |[from, to]: [DVec2; 2]| room.walls.segment_clearance(from, to, room.margin);
    let mut snapped: Vec<DVec2> = outline.iter().map(snap).collect();
    let mut index = 0;
    while index + 1 < outline.len() {
        let old = [outline[index].point, outline[index + 1].point];
        let new = [snapped[index], snapped[index + 1]];
        let is_as_good = || distance(new) >= (distance(old) - SNAP_LOSS).max(room.clearance + STOP_ROOM);
        if new == old || new[0].distance(new[1]) > SNAP_LOSS && is_as_good() && room.affords(&new, &old) {
            index += 1;
        } else {
            snapped[index..=index + 1].copy_from_slice(&old);
            index = index.saturating_sub(1);
        }
    }
    for (corner, point) in outline.iter_mut().zip(snapped) {
        corner.point = point;
    }
}
