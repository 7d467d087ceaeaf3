//! The rounded shape: straight runs joined by arcs of one radius.
//!
//! Each corner gets the widest arc, up to the radius, that its two legs and the walls inside it leave space
//! for. A route hugs the walls, so that alone would make most turns tight. So the corners are first moved, in
//! ever smaller steps, wherever that widens a turn or shortens the line and brings no leg nearer to a wall.
//! A corner in a one-tile corridor cannot move, which keeps the runs there on the centre line.
//!
//! A search over arcs and headings (Dubins paths, hybrid A*) finds turns of full radius or no way at all, and
//! costs far more. Chaikin's corner cutting has no radius, leaves nothing straight, and cuts into walls.

use std::f64::consts::FRAC_PI_4;

use glam::DVec2;

use super::Piece;
use super::fillet::fillet;
use super::outline::{Corner, LEAST_TURN, Room, SPARE, WIDEST_TURN, turn_at};
use super::thrift::Thrift;
use crate::map::{Cell, cell_at};

/// A moved leg stays this far from the walls, unless it was nearer: the middle of a one-tile corridor.
const HALF_A_TILE: f64 = 0.5;
/// The steps by which corners move, in tiles.
const STEPS: [f64; 6] = [4.0, 2.0, 1.0, 0.5, 0.25, 0.125];
/// The most passes over the corners at each step.
const PASSES: usize = 3;
/// Among costs there are many more corners, and one more pass gains little.
const PASSES_AMONG_COSTS: usize = 2;
/// What a tile of length costs, where a tile of arc that a turn lacks costs 1.
const LENGTH_COST: f64 = 0.1;
/// What a tile of arc costs. Without it, the line would swing far out to widen one turn a little.
const ARC_COST: f64 = 2.5;
/// A corner moves many times, so each move has only this share of the slack in cost.
const MOVE_SLACK: f64 = 0.1;
/// Of changes that cost within this of each other the first wins, whatever the rounding.
const TIE: f64 = 1e-9;
/// An arc keeps this much more than the clearance, since its drawn segments cut inside it.
const CHORD_ROOM: f64 = 0.002;

/// The pieces along `outline`, with each corner that is not a stop rounded by up to `radius`.
pub(super) fn pieces(outline: &[Corner], radius: f64, samples: u32, room: Option<Room>) -> Vec<Piece> {
    let turns = with_distances(outline, room);
    let arms = |index| {
        let slope = half_turn_slope(&turns, index);
        [slope * widest_radius(&turns, index, radius, room); 2]
    };
    fillet(outline, arms, arc, samples, room)
}

/// A corner, and the distance from walls that the leg after it keeps.
#[derive(Clone, Copy, Debug)]
struct Turn {
    corner: Corner,
    distance: f64,
}

fn with_distances(outline: &[Corner], room: Option<Room>) -> Vec<Turn> {
    let turn = |(index, &corner): (usize, &Corner)| {
        let next = outline.get(index + 1).unwrap_or(&corner);
        let distance = room.map_or(0.0, |room| {
            let enough = room.margin.max(HALF_A_TILE).max(room.clearance + 0.05);
            room.walls.segment_clearance(corner.point, next.point, enough)
        });
        Turn { corner, distance }
    };
    outline.iter().enumerate().map(turn).collect()
}

/// The length of each arm of the arc at `index`, for a radius of 1: the tangent of half its turn.
fn half_turn_slope(turns: &[Turn], index: usize) -> f64 {
    if turns[index].corner.is_stop || index == 0 || index + 1 == turns.len() {
        return 0.0;
    }
    let arriving = turns[index].corner.point - turns[index - 1].corner.point;
    let leaving = turns[index + 1].corner.point - turns[index].corner.point;
    let lengths = (arriving.length_squared() * leaving.length_squared()).sqrt();
    let slope = arriving.perp_dot(leaving).abs() / (lengths + arriving.dot(leaving));
    // A line that doubles straight back has no arc.
    if (LEAST_TURN / 2.0..1e6).contains(&slope) { slope } else { 0.0 }
}

/// The radius of the widest arc at `index`, up to `radius`. Two arcs that crowd one leg get the same radius.
fn widest_radius(turns: &[Turn], index: usize, mut radius: f64, room: Option<Room>) -> f64 {
    let slope = half_turn_slope(turns, index);
    if slope == 0.0 {
        return radius;
    }
    let corner = turns[index].corner.point;
    let legs = [index - 1, index + 1].map(|other| {
        let leg = turns[other].corner.point - corner;
        radius = radius.min(leg.length() / (slope + half_turn_slope(turns, other)));
        leg.normalize()
    });
    let Some(room) = room else { return radius };
    let of_legs = turns[index - 1].distance.min(turns[index].distance);
    let distance = room.margin.max(room.clearance + CHORD_ROOM).min(of_legs - SPARE);
    radius_inside_walls(room, corner, legs, slope, radius, distance)
}

/// The radius, up to `radius`, of the widest arc between the `legs` that leave `corner` that stays `distance`
/// from the walls. The legs do, so only the corner of a wall that lies between them can be too near.
fn radius_inside_walls(
    room: Room,
    corner: DVec2,
    legs: [DVec2; 2],
    slope: f64,
    mut radius: f64,
    distance: f64,
) -> f64 {
    let ends = legs.map(|leg| corner + leg * slope * radius);
    let low = cell_at(corner.min(ends[0]).min(ends[1]) - distance).max(Cell::ZERO);
    let high = cell_at(corner.max(ends[0]).max(ends[1]) + distance).min(room.walls.size() - 1);
    let side = legs[0].perp_dot(legs[1]).signum();
    // The arc's centre, for a radius of 1.
    let centre = legs[0] * slope + legs[0].perp() * side;
    let mut keep_off = |point: DVec2| {
        let point = point - corner;
        if legs[0].perp_dot(point) * side <= 0.0 || legs[1].perp_dot(point) * side >= 0.0 {
            return;
        }
        // The greater root of |point - r * centre| = r - distance.
        let half = point.dot(centre) - distance;
        let square = half * half - slope * slope * (point.length_squared() - distance * distance);
        let touching = (half + square.max(0.0).sqrt()) / (slope * slope);
        // An arc that ends before the point is no nearer to it than the legs are.
        let level = point.dot(legs[0]).max(point.dot(legs[1])) / slope;
        radius = radius.min(touching.max(level));
    };
    for y in low.y..=high.y {
        for x in room.walls.walls_in_row(y, low.x..=high.x) {
            for offset in [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]] {
                keep_off(Cell::new(x, y).as_dvec2() + DVec2::from(offset));
            }
        }
    }
    room.walls.visit_cliffs(low, high, |[from, to]| {
        keep_off(from);
        keep_off(to);
    });
    radius
}

/// An arc as cubics of up to an eighth of a turn, which are within 5 millionths of the radius from the circle.
fn arc([from, corner, to]: [DVec2; 3], pieces: &mut Vec<Piece>) {
    let turn = turn_at(from, corner, to);
    let count = (turn.abs() / FRAC_PI_4 - 1e-6).ceil().max(1.0);
    let radius = from.distance(corner) / (turn.abs() / 2.0).tan();
    let step = turn / count;
    let speed = 4.0 * radius * (step.abs() / 4.0).tan();
    let chord = 2.0 * radius * (step.abs() / 2.0).sin();
    let half_step = DVec2::from_angle(step / 2.0);
    let mut start = from;
    let mut leaving = (corner - from).normalize();
    for left in (0..count as usize).rev() {
        let across = half_step.rotate(leaving);
        let arriving = half_step.rotate(across);
        let end = if left == 0 { to } else { start + across * chord };
        pieces.push(Piece::hermite(start, end, leaving * speed, arriving * speed));
        start = end;
        leaving = arriving;
    }
}

/// Moves, merges and drops the corners of `outline` to make space for arcs of `radius`. With `shortens`, those
/// that have the space move too, which makes the line depend on the walls and not on the cells of the route.
pub(super) fn make_space(outline: &[Corner], radius: f64, shortens: bool, room: Room) -> Vec<Corner> {
    let mut turns = with_distances(outline, Some(room));
    let mover = Mover { radius, shortens, room };
    let passes = if room.thrift.is_some() { PASSES_AMONG_COSTS } else { PASSES };
    for step in STEPS {
        let mut is_settled = vec![false; turns.len()];
        for _ in 0..passes {
            (turns, is_settled) = mover.pass(&turns, &is_settled, step);
        }
    }
    turns.iter().map(|turn| turn.corner).collect()
}

struct Mover<'a> {
    radius: f64,
    shortens: bool,
    room: Room<'a>,
}

impl Mover<'_> {
    /// Tries each corner that is not settled once. One is settled if neither it nor a neighbour changed.
    fn pass(&self, turns: &[Turn], was_settled: &[bool], step: f64) -> (Vec<Turn>, Vec<bool>) {
        let mut done: Vec<Turn> = Vec::with_capacity(turns.len());
        let mut is_settled: Vec<bool> = Vec::with_capacity(turns.len());
        let mut follows_change = false;
        let mut index = 0;
        while index < turns.len() {
            let is_fixed = turns[index].corner.is_stop || was_settled[index] && !follows_change;
            let behind = &done[done.len().saturating_sub(2)..];
            let ahead = &turns[index..turns.len().min(index + 4)];
            let Some(change) = (!is_fixed).then(|| self.best_change(behind, ahead, step)).flatten() else {
                done.push(turns[index]);
                is_settled.push(!follows_change);
                follows_change = false;
                index += 1;
                continue;
            };
            let last = done.len() - 1;
            is_settled[last] = false;
            match change.turn {
                Some(turn) => {
                    done.push(turn);
                    is_settled.push(false);
                }
                None => done[last].distance = done[last].distance.min(turns[index].distance),
            }
            follows_change = true;
            index += change.replaced;
        }
        (done, is_settled)
    }

    /// The change to the first corner of `ahead` that lowers the cost most, if any does.
    fn best_change(&self, behind: &[Turn], ahead: &[Turn], step: f64) -> Option<Change> {
        let before = behind[behind.len() - 1];
        let [own, next] = [ahead[0], ahead[1]];
        let mut nearby = [behind, ahead].concat();
        let lack = self.lack(&nearby);
        let merged = merged(before, ahead);
        if !self.shortens && lack <= 0.0 && merged.is_none() {
            return None;
        }
        let mut least = lack + self.extent(&nearby) - 1e-3;
        let arriving = (own.corner.point - before.corner.point).normalize();
        let leaving = (next.corner.point - own.corner.point).normalize();
        let outwards = (arriving - leaving).normalize_or_zero();
        // A step that is longer than the radius and both legs would only tangle the line.
        let [back, forth] = [before, next].map(|other| other.corner.point.distance(own.corner.point));
        let may_step = (self.shortens || lack > 0.0) && step <= self.radius.max(back).max(forth);
        let moved = [outwards, arriving, -leaving, -arriving, leaving].map(|direction| {
            let corner = Corner::free(own.corner.point + direction * step);
            may_step.then_some(Change { turn: Some(Turn { corner, ..own }), replaced: 1 })
        });
        let dropped = (self.shortens || lack > 0.0).then_some(Change { turn: None, replaced: 1 });
        let has_margin = self.room.has_margin();
        let mut best = None;
        for change in [dropped, merged].into_iter().chain(moved).flatten() {
            nearby.truncate(behind.len());
            nearby.extend(change.turn);
            nearby.extend(&ahead[change.replaced..]);
            // A corner fewer is worth a little length.
            let fewer = (behind.len() + ahead.len() - nearby.len()) as f64;
            let cost = self.extent(&nearby) - LENGTH_COST * fewer * 0.5;
            let changed = &nearby[behind.len() - 1..=behind.len() + usize::from(change.turn.is_some())];
            let is_clear = |&[from, to]: &[Turn; 2]| {
                let distance = match change.turn {
                    Some(_) => from.distance,
                    // One leg that replaces two must not give up the margin of either.
                    None if has_margin => from.distance.max(own.distance),
                    None => from.distance.min(own.distance),
                };
                let distance = (distance - 1e-9).max(self.room.clearance + 2.0 * SPARE);
                from.corner.point.distance_squared(to.corner.point) > 0.01
                    && self.room.walls.is_clear(from.corner.point, to.corner.point, distance)
            };
            let is_cheap = |thrift: Thrift| {
                let point = |turn: &Turn| turn.corner.point;
                let old: Vec<DVec2> =
                    [&before].into_iter().chain(&ahead[..=change.replaced]).map(point).collect();
                let new: Vec<DVec2> = changed.iter().map(point).collect();
                Thrift { slack: thrift.slack * MOVE_SLACK, ..thrift }.affords(&new, &old)
            };
            let fits = || changed.array_windows().all(is_clear) && self.room.thrift.is_none_or(is_cheap);
            // A margin traces each turn with several corners, which one arc replaces.
            if has_margin && change.replaced == 2 && fits() {
                return Some(change);
            }
            if cost < least && fits() {
                let cost = cost + self.lack(&nearby);
                if cost < least {
                    least = cost - TIE;
                    best = Some(change);
                }
            }
        }
        best
    }

    /// The cost of the length of `turns`, and of all their turning.
    fn extent(&self, turns: &[Turn]) -> f64 {
        let length: f64 =
            turns.array_windows().map(|[from, to]| from.corner.point.distance(to.corner.point)).sum();
        let turn = |[a, b, c]: &[Turn; 3]| turn_at(a.corner.point, b.corner.point, c.corner.point).abs();
        LENGTH_COST * length + ARC_COST * self.radius * turns.array_windows().map(turn).sum::<f64>()
    }

    /// How far the inner corners of `turns` fall short of the radius. It grows without bound as one gets sharp.
    fn lack(&self, turns: &[Turn]) -> f64 {
        let lack_at = |index: usize| {
            if turns[index].corner.is_stop {
                return 0.0;
            }
            let [before, own, after] = [index - 1, index, index + 1].map(|at| turns[at].corner.point);
            let turn = turn_at(before, own, after).abs();
            if turn > 3.0 {
                return 1e9;
            }
            let found = widest_radius(turns, index, self.radius, Some(self.room));
            (turn + 0.3) * self.radius * (self.radius / found.max(1e-6) - 1.0)
        };
        (1..turns.len() - 1).map(lack_at).sum()
    }
}

/// Up to one corner in place of one or two.
#[derive(Clone, Copy)]
struct Change {
    turn: Option<Turn>,
    replaced: usize,
}

/// One corner for the first two of `ahead`, where their outer legs meet, if they turn the same way.
fn merged(before: Turn, ahead: &[Turn]) -> Option<Change> {
    let &[first, second, after, ..] = ahead else { return None };
    let [a, b, c, d] = [before, first, second, after].map(|turn| turn.corner.point);
    let turns = [turn_at(a, b, c), turn_at(b, c, d)];
    if second.corner.is_stop || turns[0] * turns[1] <= 0.0 || (turns[0] + turns[1]).abs() > WIDEST_TURN {
        return None;
    }
    let point = b + (b - a) * ((c - b).perp_dot(d - c) / (b - a).perp_dot(d - c));
    point
        .is_finite()
        .then_some(Change { turn: Some(Turn { corner: Corner::free(point), ..second }), replaced: 2 })
}
