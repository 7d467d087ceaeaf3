//! Keeping a line about as cheap as its route.
//!
//! Each step of shaping may cost a little more than what it replaces, and a relaxed chain keeps off dearer ground
//! as it does off a margin. That is nearly always enough. The whole line is then priced exactly, and one that costs
//! too much is made again with less freedom, at last with next to none.
//!
//! Taking dear cells for walls would leave no line that has to cross them, and would square every turn beside grass.

use glam::DVec2;

use super::Course;
use super::limit::Limit;
use crate::map::{Field, cell_at, crossings};

/// A line costs at most this many times its route. It is a little under 5% more, for rounding in other programs.
const MOST_COST: f64 = 1.049;
/// A piece may cost more by the slack of this much more length, in tiles, so that a short enough one always passes.
const FREE_LENGTH: f64 = 0.25;
/// The length that a line from mid-walk may spend on turning to its route, in radii of that turn.
const TURNING_RADII: f64 = 5.0;
/// How far a relaxed chain keeps from dearer ground where it can, in tiles.
const VERGE: f64 = 0.3;
/// The stiffness of a verge whose far side costs twice as much.
const VERGE_AGAINST_BENDING: f64 = 15.0;
const VERGE_AGAINST_TENSION: f64 = 25.0;
/// A verge gets no stiffer than this many times that.
const STIFFEST_VERGE: f64 = 10.0;

/// How much a shape may depart from the legs of its route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Freedom {
    /// The share by which a part may cost more than what it replaces.
    pub slack: f64,
    /// Whether that is for each tile, so that a part may be any amount longer.
    pub may_lengthen: bool,
    /// Whether corners may move.
    pub may_move: bool,
    /// What the margin is multiplied by.
    pub margin: f64,
    /// What the tension of a flowing line is multiplied by.
    pub tension: f64,
}

/// The attempts at a line, in order. A map without costs has only the first.
pub(super) const ATTEMPTS: [Freedom; 5] = [
    Freedom { slack: 0.1, may_lengthen: true, may_move: true, margin: 1.0, tension: 1.0 },
    Freedom { slack: 0.04, may_lengthen: true, may_move: true, margin: 0.5, tension: 10.0 },
    Freedom { slack: 0.04, may_lengthen: false, may_move: true, margin: 0.0, tension: 100.0 },
    Freedom { slack: 0.02, may_lengthen: false, may_move: false, margin: 0.0, tension: 1.0 },
    Freedom { slack: 0.002, may_lengthen: false, may_move: false, margin: 0.0, tension: 1.0 },
];

/// The most that the line along `route` may cost, if it turns to that route on `radius`.
pub(super) fn budget(route: &Course, costs: &Field, radius: f64) -> f64 {
    let turning =
        route.from.map_or(0.0, |_| (1.0 + TURNING_RADII * radius) * costs.get(cell_at(route.stops[0])));
    MOST_COST * route.cost + turning
}

/// The costs that a shape answers to, and how strictly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thrift<'a> {
    pub costs: &'a Field,
    pub slack: f64,
    pub may_lengthen: bool,
}

impl Thrift<'_> {
    /// Whether the line through `points` is cheap enough to stand for the one through `replaced`.
    pub(super) fn affords(&self, points: &[DVec2], replaced: &[DVec2]) -> bool {
        let length =
            |points: &[DVec2]| points.array_windows().map(|[from, to]| from.distance(*to)).sum::<f64>();
        let old_length = length(replaced);
        if old_length == 0.0 {
            return true;
        }
        let paid_length = if self.may_lengthen { old_length.max(length(points)) } else { old_length };
        let mean_cost = self.costs.along(replaced) / old_length;
        self.costs.along(points) <= mean_cost * (paid_length + self.slack * (paid_length + FREE_LENGTH))
    }

    /// Adds the soft limits that keep node number `index` of a chain on ground that costs about `usual`. It is at
    /// `point`, moves by up to `step` along `normal`, and stands for `coarseness` nodes of the last round.
    pub(super) fn add_verges(
        &self,
        (index, point, normal): (usize, DVec2, DVec2),
        usual: f64,
        step: f64,
        coarseness: f64,
        tension: f64,
        limits: &mut Vec<Limit>,
    ) {
        let Some(lane) = self.nearest_lane(point, normal, step + VERGE, usual * (1.0 + self.slack)) else {
            return;
        };
        let verge = VERGE.min((lane.ends[1] - lane.ends[0]) / 2.0);
        for (side, inwards) in [(0, 1.0), (1, -1.0)] {
            if let Some(beyond) = lane.beyond[side] {
                let excess = (beyond / usual - 1.0).min(STIFFEST_VERGE);
                let stiffness =
                    excess * ((VERGE_AGAINST_BENDING + VERGE_AGAINST_TENSION * tension) * coarseness);
                limits.push(Limit::new(
                    index,
                    [inwards, 0.0],
                    -inwards * lane.ends[side] - verge,
                    1.0 / stiffness,
                ));
            }
        }
    }

    /// The stretch within `reach` of `point` along `normal` that costs at most `dearest`, and is nearest to it.
    fn nearest_lane(&self, point: DVec2, normal: DVec2, reach: f64, dearest: f64) -> Option<Lane> {
        let mut nearest: Option<Lane> = None;
        let mut offer = |lane: Lane| {
            if nearest.is_none_or(|nearest| lane.distance() < nearest.distance()) {
                nearest = Some(lane);
            }
        };
        let mut open: Option<Lane> = None;
        let mut last_cost = None;
        for (cell, shares) in crossings(point - normal * reach, point + normal * reach) {
            let [from, to] = shares.map(|share| reach * (2.0 * share - 1.0));
            if to - from < 1e-9 {
                continue;
            }
            let cost = self.costs.get(cell);
            if cost <= dearest {
                open.get_or_insert(Lane { ends: [from, to], beyond: [last_cost, None] }).ends[1] = to;
            } else if let Some(lane) = open.take() {
                offer(Lane { beyond: [lane.beyond[0], Some(cost)], ..lane });
            }
            last_cost = Some(cost);
        }
        if let Some(lane) = open {
            offer(lane);
        }
        nearest
    }
}

/// A cheap stretch across a line.
#[derive(Clone, Copy)]
struct Lane {
    /// As distances from the line, the lower first.
    ends: [f64; 2],
    /// The cost past each end, unless the look ends there.
    beyond: [Option<f64>; 2],
}

impl Lane {
    fn distance(self) -> f64 {
        self.ends[0].max(-self.ends[1]).max(0.0)
    }
}
