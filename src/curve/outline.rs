//! The straight legs that a shape starts from, and the corners that lead it smoothly through its stops.
//!
//! Rounding a corner moves the line off it, so a stop cannot be a corner. Each stop gets a direction instead,
//! and new corners to either side, on the tangents of a circle that touches that direction at the stop.

use glam::DVec2;

use super::thrift::Thrift;
use crate::map::Grid;

/// Kept beyond the clearance, so that rounding in another program cannot find the line too near.
pub(super) const SPARE: f64 = 1e-7;
/// A turn of less than this is none, in radians.
pub(super) const LEAST_TURN: f64 = 1e-5;
/// One corner turns by no more than this, in radians. A sharper one would reach far beyond its arc.
pub(super) const WIDEST_TURN: f64 = 1.9;
/// An agent with no room for a turn of this radius turns on the spot.
const LEAST_LEAVING_RADIUS: f64 = 0.05;
/// The search leaves a thousandth of a tile around every stop, so a turn of this radius always fits.
const LEAST_PASSING_RADIUS: f64 = 1e-4;
/// What a moved leg keeps of that thousandth, for the turns at its ends.
pub(crate) const STOP_ROOM: f64 = 9e-4;
/// A turn that does not fit is tried again at this share of its size.
pub(super) const SHRINK: f64 = 0.8;

/// A corner of an outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Corner {
    pub point: DVec2,
    /// Whether the line must pass through it: the start, a via cell or the goal.
    pub is_stop: bool,
}

impl Corner {
    pub(super) fn free(point: DVec2) -> Self {
        Self { point, is_stop: false }
    }
}

/// The walls, how far from them a line stays, and what it may cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room<'a> {
    pub walls: &'a Grid,
    /// The distance that it must keep.
    pub clearance: f64,
    /// The distance that it prefers.
    pub margin: f64,
    /// The costs, if there are any.
    pub thrift: Option<Thrift<'a>>,
}

impl Room<'_> {
    /// Whether the margin asks for anything that the clearance does not.
    pub(super) fn has_margin(&self) -> bool {
        self.margin > self.clearance
    }

    /// The same, with `more` clearance.
    pub(super) fn widened(self, more: f64) -> Self {
        Self { clearance: self.clearance + more, ..self }
    }

    /// Whether the line through `points` is cheap enough to stand for the one through `replaced`.
    pub(super) fn affords(&self, points: &[DVec2], replaced: &[DVec2]) -> bool {
        self.thrift.is_none_or(|thrift| thrift.affords(points, replaced))
    }

    /// Whether the line through `points` keeps the clearance. A re-routed line may start inside it, so where
    /// the line `replaced` does not keep it, half of that one's distance will do.
    pub(super) fn allows(&self, points: &[DVec2], replaced: &[DVec2]) -> bool {
        let needed = self.clearance + SPARE;
        let found = self.walls.line_clearance(points, needed);
        if found >= needed {
            return true;
        }
        let before = self.walls.line_clearance(replaced, needed);
        before < needed && found >= before * 0.9
    }
}

/// The angle by which a line through three points turns at the second, positive from +x towards +y.
pub(super) fn turn_at(before: DVec2, corner: DVec2, after: DVec2) -> f64 {
    let arriving = corner - before;
    let leaving = after - corner;
    arriving.perp_dot(leaving).atan2(arriving.dot(leaving))
}

/// Makes `outline` leave along `heading`, on a turn of up to `radius`, and tells whether there was room.
pub(super) fn leave_along(
    outline: &mut Vec<Corner>,
    heading: DVec2,
    radius: f64,
    room: Option<Room>,
) -> bool {
    let [first, second, ..] = outline[..] else { return false };
    let lead = lead(first.point, heading, second, [radius, LEAST_LEAVING_RADIUS], room);
    let Some(corners) = lead else { return false };
    outline.splice(1..1, corners.into_iter().map(Corner::free));
    true
}

/// `outline` with corners around each inner stop, so that it runs straight through the stop and has space for
/// a turn of up to `radius` there.
pub(super) fn through_stops(outline: &[Corner], radius: f64, room: Option<Room>) -> Vec<Corner> {
    let mut led = vec![outline[0]];
    for (index, &corner) in outline.iter().enumerate().skip(1) {
        let Some(after) = outline.get(index + 1).filter(|_| corner.is_stop) else {
            led.push(corner);
            continue;
        };
        let before = led[led.len() - 1];
        let arriving = (corner.point - before.point).normalize();
        let turn = turn_at(before.point, corner.point, after.point);
        // A way straight back always turns to the same side.
        let half_turn = if turn < 1e-9 - std::f64::consts::PI { -turn } else { turn } / 2.0;
        let direction = DVec2::from_angle(half_turn).rotate(arriving);
        let towards = |direction: DVec2, target: Corner| {
            lead(corner.point, direction, target, [radius, LEAST_PASSING_RADIUS], room).unwrap_or_default()
        };
        led.extend(towards(-direction, Corner::free(before.point)).into_iter().rev().map(Corner::free));
        led.push(corner);
        led.extend(towards(direction, *after).into_iter().map(Corner::free));
    }
    led
}

/// The corners of a way that leaves `from` along `direction` and turns to `target`, on the widest circle
/// between two radii that fits.
fn lead(
    from: DVec2,
    direction: DVec2,
    Corner { point: target, is_stop }: Corner,
    [mut radius, least_radius]: [f64; 2],
    room: Option<Room>,
) -> Option<Vec<DVec2>> {
    let ahead = direction.dot(target - from);
    let aside = direction.perp_dot(target - from);
    if ahead > 0.0 && aside.abs() < LEAST_TURN * ahead {
        // A stop's own corners will bend the leg, so one more keeps this end of it in place.
        return Some(if is_stop { vec![from.lerp(target, 0.25)] } else { Vec::new() });
    }
    // A way back can turn to either side, and a wall may leave room on only one.
    let sides = if ahead < 0.0 { &[1.0, -1.0][..] } else { &[1.0] };
    let distance_squared = from.distance_squared(target);
    while radius >= least_radius {
        for side in sides.iter().map(|side| side * aside.signum()) {
            let straight_squared = distance_squared - 2.0 * radius * aside * side;
            let turn = 2.0 * (aside * side).atan2(ahead + straight_squared.max(0.0).sqrt());
            let turn = turn.rem_euclid(std::f64::consts::TAU);
            // Half of the leg stays straight, for the turn at its other end, and the way never loops.
            if straight_squared < distance_squared / 4.0 || turn > 4.0 {
                continue;
            }
            let mut way = around_circle(from, direction, radius, turn * side);
            way.push(target);
            let fits = |room: Room| {
                // A stop at the far end needs its half of the room to turn in.
                let leaves_room = || !is_stop || room.widened(STOP_ROOM / 2.0).allows(&way, &[from, target]);
                room.allows(&way, &[from, target]) && leaves_room() && room.affords(&way, &[from, target])
            };
            if room.is_none_or(fits) {
                return Some(way[1..way.len() - 1].to_vec());
            }
        }
        radius *= SHRINK;
    }
    None
}

/// `from`, and the corners of equal tangents around the arc that leaves it along `direction`.
fn around_circle(from: DVec2, mut direction: DVec2, radius: f64, turn: f64) -> Vec<DVec2> {
    let count = (turn.abs() / WIDEST_TURN).ceil();
    let arm = radius * (turn.abs() / count / 2.0).tan();
    let mut points = vec![from];
    let mut touching = from;
    for _ in 0..count as usize {
        let corner = touching + direction * arm;
        points.push(corner);
        direction = DVec2::from_angle(turn / count).rotate(direction);
        touching = corner + direction * arm;
    }
    points
}
