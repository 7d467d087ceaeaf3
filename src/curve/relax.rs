//! Relaxes an outline into a chain of short segments that bends as little as the walls allow.
//!
//! The chain minimises its bending plus `tension` times its length. Each round spaces its nodes evenly, finds
//! the wall to either side of each segment, and moves every node along its normal at once, by a few banded
//! least-squares solves. The margin is a second, softer wall, and so is dearer ground. The numbers of rounds and solves are fixed, so
//! the cost is linear in the length.
//!
//! Gradient descent needs thousands of steps to straighten a long run, since bending is of the fourth order.
//! A funnel gives the shortest line, with no width to its turns.

use glam::DVec2;

use super::banded::Banded;
use super::contact::{Contact, Side, sides};
use super::limit::{Limit, solve};
use super::outline::{Corner, Room};
use crate::map::cell_at;

/// How far a node may move in each of the first rounds, in tiles. These only find the way roughly.
const COARSE_STEPS: [f64; 4] = [0.5, 1.0, 1.0, 1.0];
/// Their segments are this many times as long. At twice the length they lose the loops at via cells.
const COARSE: f64 = 1.5;
/// The steps of the next rounds. The chain is spaced evenly before each round of either kind.
const FINE_STEPS: [f64; 2] = [0.5, 0.3];
/// Those of the last rounds. Spacing the chain again would cut its corners, so these leave it out.
const SETTLING_STEPS: [f64; 1] = [0.1];
const TIGHT_SETTLING_STEPS: [f64; 2] = [0.15, 0.08];
/// From this tension up, a chain among walls has no wide turns to find, and needs only these.
const TAUT: f64 = 1.0;
const TAUT_COARSE_STEPS: [f64; 3] = [1.0, 1.0, 1.0];
const TAUT_FINE_STEPS: [f64; 1] = [0.5];
/// A chain that tension or costs hold near its outline skips the last coarse round, up to this margin.
const NEAR_MARGIN: f64 = 2.0;
/// The solves in a round of each kind.
const MOVING_SOLVES: usize = 5;
const SETTLING_SOLVES: usize = 8;
/// The chain aims this far beyond the clearance, since a round only nearly meets its limits.
const PAD: f64 = 0.015;
/// The stiffness of a margin of one tile. Others scale so that a turn of their own radius dents them alike.
const MARGIN_AGAINST_BENDING: f64 = 20.0;
const MARGIN_AGAINST_TENSION: f64 = 50.0;
/// How much the margin widens with each tile from a narrow place.
const FLARE: f64 = 0.3;
/// How far a wall yields to a unit of force: next to nothing, but limits that conflict still have a solution.
const HARD: f64 = 1e-5;
/// The margin yields a little, so it is aimed at with this factor.
const MARGIN_EXCESS: f64 = 1.03;
/// The direction of each side of a segment, along its normal.
const SIGNS: [f64; 2] = [1.0, -1.0];
/// The weight that keeps the chain straight at a stop.
const STIFF: f64 = 1e5;
/// How far the narrowest place of a way holds the margin down to either side, in segments. A junction is
/// shorter than this, so a line does not swerve into it.
const NARROWS_REACH: usize = 3;
/// A node often comes from the edge of a cell. It is moved this far, so that rounding does not choose the side.
const OFF_EDGE: f64 = 1e-7;

/// A node of the chain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub corner: Corner,
    /// The place on the outline that it came from: a leg's index plus a share of that leg.
    pub origin: f64,
}

impl Node {
    /// The point of `outline` that it came from.
    pub(super) fn on(self, outline: &[Corner]) -> DVec2 {
        let from = outline[self.origin as usize].point;
        let to = outline[self.origin.ceil() as usize].point;
        from + (to - from) * self.origin.fract()
    }
}

/// The relaxed chain along `outline`, which runs straight through its stops. It leaves along `heading`, if
/// there is one. It all but always keeps the clearance, but nothing here checks that.
pub(super) fn relax(
    outline: &[Corner],
    heading: Option<DVec2>,
    tension: f64,
    room: Option<Room>,
) -> Vec<Node> {
    let mut nodes: Vec<Node> =
        outline.iter().enumerate().map(|(index, &corner)| Node { corner, origin: index as f64 }).collect();
    for Round { step, coarseness, is_moving } in rounds(tension, room) {
        if is_moving {
            nodes = evenly_spaced(&nodes, spacing(room) * coarseness);
        }
        straighten_stops(&mut nodes, heading);
        let chain = Chain::new(&nodes, heading.is_some());
        let solves = if is_moving { MOVING_SOLVES } else { SETTLING_SOLVES };
        let mut limits = chain.limits(step, tension, room);
        if let Some(thrift) = room.and_then(|room| room.thrift) {
            for (index, (node, &normal)) in nodes.iter().zip(&chain.normals).enumerate() {
                if normal != DVec2::ZERO {
                    let usual = thrift.costs.get(cell_at(node.on(outline) + OFF_EDGE));
                    let node = (index, node.corner.point, normal);
                    thrift.add_verges(node, usual, step, coarseness, tension, &mut limits);
                }
            }
        }
        let shifts = solve(&chain.energy(tension), &mut limits, nodes.len(), solves);
        let normals = chain.normals;
        for ((node, normal), shift) in nodes.iter_mut().zip(normals).zip(shifts) {
            if shift.is_finite() {
                node.corner.point += normal * shift.clamp(-1.2 * step, 1.2 * step);
            }
        }
    }
    straighten_stops(&mut nodes, heading);
    nodes
}

struct Round {
    /// How far a node may move, in tiles.
    step: f64,
    /// How many times as long as in the last round the segments are.
    coarseness: f64,
    /// Whether the chain is first spaced evenly.
    is_moving: bool,
}

fn rounds(tension: f64, room: Option<Room>) -> impl Iterator<Item = Round> {
    let is_taut = room.is_some() && tension >= TAUT;
    let [mut coarse, fine]: [&[f64]; 2] =
        if is_taut { [&TAUT_COARSE_STEPS, &TAUT_FINE_STEPS] } else { [&COARSE_STEPS, &FINE_STEPS] };
    let mut settling: &[f64] = &SETTLING_STEPS;
    let mut coarseness = COARSE;
    if is_tight(room) {
        settling = &TIGHT_SETTLING_STEPS;
        coarseness = 1.0;
    } else if let Some(room) = room {
        if room.margin <= NEAR_MARGIN && (is_taut || room.thrift.is_some()) {
            coarse = &coarse[..coarse.len() - 1];
        }
        // Where only a margin holds a taut chain, it is well off the walls already.
        if is_taut && room.has_margin() && room.thrift.is_none() {
            settling = &[];
        }
    }
    let of = |steps: &'static [f64], coarseness: f64, is_moving: bool| {
        steps.iter().map(move |&step| Round { step, coarseness, is_moving })
    };
    of(coarse, coarseness, true).chain(of(fine, 1.0, true)).chain(of(settling, 1.0, false))
}

/// Whether the clearance all but fills a one-tile corridor. It then takes shorter segments to get round a corner.
fn is_tight(room: Option<Room>) -> bool {
    room.is_some_and(|room| 0.4 < room.clearance && room.clearance < 0.5)
}

/// The longest segment of a relaxed chain, in tiles.
pub(super) fn spacing(room: Option<Room>) -> f64 {
    if is_tight(room) { 0.35 } else { 0.5 }
}

/// The same chain with equal segments from each stop to the next, and half a segment beside each stop.
fn evenly_spaced(nodes: &[Node], spacing: f64) -> Vec<Node> {
    let mut spaced = Vec::with_capacity(nodes.len() + 8);
    spaced.push(nodes[0]);
    let mut first = 0;
    for last in (1..nodes.len()).filter(|&index| nodes[index].corner.is_stop) {
        let section = &nodes[first..=last];
        let lengths: Vec<f64> =
            section.array_windows().map(|[from, to]| from.corner.point.distance(to.corner.point)).collect();
        let total: f64 = lengths.iter().sum();
        let count = (total / spacing - 1e-6).ceil().max(2.0);
        let mut segment = 0;
        let mut passed = 0.0;
        for index in 0..count as usize {
            let distance = (index as f64 + 0.5) * total / count;
            while passed + lengths[segment] < distance {
                passed += lengths[segment];
                segment += 1;
            }
            let [from, to] = [section[segment], section[segment + 1]];
            let share = (distance - passed) / lengths[segment];
            spaced.push(Node {
                corner: Corner::free(from.corner.point + (to.corner.point - from.corner.point) * share),
                origin: from.origin + (to.origin - from.origin) * share,
            });
        }
        spaced.push(nodes[last]);
        first = last;
    }
    spaced
}

/// Puts the two neighbours of each inner stop in line with it, and the second node along `heading`.
fn straighten_stops(nodes: &mut [Node], heading: Option<DVec2>) {
    if let Some(heading) = heading {
        let start = nodes[0].corner.point;
        nodes[1].corner.point = start + heading * start.distance(nodes[1].corner.point);
    }
    for index in 1..nodes.len() - 1 {
        if nodes[index].corner.is_stop {
            let stop = nodes[index].corner.point;
            let arriving = stop - nodes[index - 1].corner.point;
            let leaving = nodes[index + 1].corner.point - stop;
            let direction = (arriving + leaving).normalize_or(arriving.normalize().perp());
            nodes[index - 1].corner.point = stop - direction * arriving.length();
            nodes[index + 1].corner.point = stop + direction * leaving.length();
        }
    }
}

/// The share of the segment between a node and its `neighbour` that the node's curve takes.
pub(super) fn arm_share(neighbour: Corner) -> f64 {
    if neighbour.is_stop { 1.0 } else { 0.5 }
}

/// The chain as it lies at the start of a round. The unknowns are the shifts of its nodes along `normals`.
struct Chain<'a> {
    nodes: &'a [Node],
    /// Of each segment.
    lengths: Vec<f64>,
    directions: Vec<DVec2>,
    /// Of each node; zero for one that cannot move.
    normals: Vec<DVec2>,
    /// At each node, as twice the tangent of half the angle: the angle itself, until it gets sharp.
    turns: Vec<f64>,
}

impl<'a> Chain<'a> {
    fn new(nodes: &'a [Node], has_heading: bool) -> Self {
        let segments = || nodes.array_windows().map(|[from, to]| to.corner.point - from.corner.point);
        let lengths: Vec<f64> = segments().map(|segment| segment.length().max(1e-12)).collect();
        let directions: Vec<DVec2> =
            segments().zip(&lengths).map(|(segment, length)| segment / *length).collect();
        let mut normals = vec![DVec2::ZERO; nodes.len()];
        let mut turns = vec![0.0; nodes.len()];
        for (index, &[arriving, leaving]) in (1..).zip(directions.array_windows()) {
            turns[index] = 2.0 * arriving.perp_dot(leaving) / (1.0 + arriving.dot(leaving)).max(0.05);
            let is_fixed = nodes[index].corner.is_stop || has_heading && index == 1;
            if !is_fixed {
                normals[index] = (arriving + leaving).normalize_or_zero().perp();
            }
        }
        Self { nodes, lengths, directions, normals, turns }
    }

    /// How the angle of `segment` changes as each of its two ends shifts.
    fn swing(&self, segment: usize) -> [f64; 2] {
        let across = self.directions[segment].perp() / self.lengths[segment];
        [-across.dot(self.normals[segment]), across.dot(self.normals[segment + 1])]
    }

    /// How its length does.
    fn stretch(&self, segment: usize) -> [f64; 2] {
        let along = self.directions[segment];
        [-along.dot(self.normals[segment]), along.dot(self.normals[segment + 1])]
    }

    /// Bending plus `tension` times length, to the second order in the shifts.
    fn energy(&self, tension: f64) -> Banded {
        let mut energy = Banded::new(self.nodes.len());
        for (segment, &length) in self.lengths.iter().enumerate() {
            let swing = self.swing(segment);
            let stretch = self.stretch(segment);
            energy.add_pair(segment, swing, 0.0, tension * length / 2.0);
            energy.add_slope(segment, tension * stretch[0] / 2.0);
            energy.add_slope(segment + 1, tension * stretch[1] / 2.0);
            let Some(before) = segment.checked_sub(1) else { continue };

            let turn = self.turns[segment];
            let swing_before = self.swing(before);
            let turning = [-swing_before[0], swing[0] - swing_before[1], swing[1]];
            if self.nodes[segment].corner.is_stop {
                energy.add(before, turning, -turn, STIFF);
                continue;
            }
            // The node's curve bends by turn² / span, so a longer span lowers it too.
            let back = arm_share(self.nodes[before].corner);
            let forth = arm_share(self.nodes[segment + 1].corner);
            let per_span = 1.0 / (back * self.lengths[before] + forth * length);
            let stretch_before = self.stretch(before);
            let growth =
                [back * stretch_before[0], back * stretch_before[1] + forth * stretch[0], forth * stretch[1]];
            let factor =
                |at: usize| turning[at] * (1.0 + turn * turn / 4.0) - growth[at] * turn * per_span / 2.0;
            energy.add(before, [factor(0), factor(1), factor(2)], -turn, per_span);
        }
        energy
    }

    /// What bounds the shifts: to either side of each segment, a wall or else the `step` of this round.
    fn limits(&self, step: f64, tension: f64, room: Option<Room>) -> Vec<Limit> {
        let within_step = |segment: usize, sign: f64| Limit::new(segment, [-sign, 0.0], step, HARD);
        let Some(room) = room else {
            return (0..self.lengths.len())
                .flat_map(|segment| SIGNS.map(|sign| within_step(segment, sign)))
                .collect();
        };
        let reach = (room.clearance + 0.1).max(room.margin) + step;
        let beside = |[from, to]: &[Node; 2]| sides(room.walls, from.corner.point, to.corner.point, reach);
        let walls: Vec<[Side; 2]> = self.nodes.array_windows().map(beside).collect();
        let possible = self.possible_distances(&walls, room);
        let mut limits = Vec::with_capacity(3 * walls.len());
        for (segment, sides) in walls.iter().enumerate() {
            let keeping = |contact: &Contact, distance: f64, give: f64| {
                let pushes = [segment, segment + 1].map(|node| contact.away.dot(self.normals[node]));
                let factors = [pushes[0] * (1.0 - contact.share), pushes[1] * contact.share];
                Limit::new(segment, factors, contact.distance - distance, give)
            };
            for (side, sign) in sides.iter().zip(SIGNS) {
                let distance = self.aim(segment, sign, room.clearance, possible[segment]);
                let is_near = |contact: &Contact| contact.distance < distance + step;
                limits.push(if is_near(&side.at_start) {
                    keeping(&side.at_start, distance, HARD)
                } else {
                    within_step(segment, sign)
                });
                if is_near(&side.corner) {
                    limits.push(keeping(&side.corner, distance, HARD));
                }
                if room.has_margin() && side.nearest().distance.is_finite() {
                    let wish = (room.margin * MARGIN_EXCESS).min(possible[segment]);
                    let stiffness = MARGIN_AGAINST_BENDING / wish.powi(4)
                        + MARGIN_AGAINST_TENSION * tension / (wish * wish);
                    let give = 1.0 / (stiffness * self.lengths[segment]);
                    limits.push(keeping(side.nearest(), wish, give));
                }
            }
        }
        limits
    }

    /// The distance from the wall on the side `sign` of `segment` to aim at, so that the curve keeps `clearance`.
    fn aim(&self, segment: usize, sign: f64, clearance: f64, possible: f64) -> f64 {
        // On the inside of a turn the curve cuts the chain's corners, by this much.
        let turn = (self.turns[segment] * sign).max(self.turns[segment + 1] * sign).clamp(0.0, 1.5);
        let cut = (turn * (self.lengths[segment] - clearance * turn) / 8.0).max(0.0);
        (clearance + PAD + cut).min(clearance.midpoint(possible)).min(possible)
    }

    /// The distance from walls that each segment can have: half the width of the way, or the distance of a
    /// stop. It widens gradually from each narrow place.
    fn possible_distances(&self, walls: &[[Side; 2]], room: Room) -> Vec<f64> {
        let mut possible = vec![f64::INFINITY; walls.len()];
        for (segment, sides) in walls.iter().enumerate() {
            let [left, right] = sides.each_ref().map(|side| side.at_start.distance);
            let half_width = left.midpoint(right).max(room.clearance + 0.001);
            if half_width.is_finite() {
                let near =
                    segment.saturating_sub(NARROWS_REACH)..walls.len().min(segment + NARROWS_REACH + 1);
                for distance in &mut possible[near] {
                    *distance = distance.min(half_width);
                }
            }
        }
        for (segment, ends) in self.nodes.array_windows::<2>().enumerate() {
            for stop in ends.iter().map(|node| node.corner).filter(|corner| corner.is_stop) {
                let distance = room.walls.segment_clearance(
                    stop.point,
                    stop.point,
                    room.margin.max(room.clearance) + 0.2,
                );
                possible[segment] = possible[segment].min(distance);
            }
        }
        for segment in 1..walls.len() {
            possible[segment] = possible[segment].min(possible[segment - 1] + FLARE * self.lengths[segment]);
        }
        for segment in (1..walls.len()).rev() {
            possible[segment - 1] =
                possible[segment - 1].min(possible[segment] + FLARE * self.lengths[segment]);
        }
        possible
    }
}
