//! Least squares within one-sided limits, by a primal-dual interior-point method.
//!
//! Each limit is a spring, which stiffens with each solve while it is pressed and slackens while it is not.
//! A plain penalty would let go of a wall one node a solve. The textbook method scales all of a step to suit
//! its worst limit, so one corner would slow a whole line; here each limit guards only its own estimates.

use super::banded::Banded;

/// A solve takes a limit's slack or force down to this share of itself at the least.
const RATE: f64 = 0.1;
/// The slack and the force that a touching limit starts with. One further off has less force.
const FIRST_SLACK: f64 = 0.02;
const FIRST_FORCE: f64 = 0.1;

/// The demand that `gap + factors · x` is not negative, for two neighbouring unknowns `x`.
pub(super) struct Limit {
    first: usize,
    factors: [f64; 2],
    gap: f64,
    /// How far it yields to a unit of force.
    give: f64,
    /// The estimates of the gap that is left and of the force on it. Both stay positive, and one tends to zero.
    slack: f64,
    force: f64,
    stiffness: f64,
}

impl Limit {
    pub(super) fn new(first: usize, factors: [f64; 2], gap: f64, give: f64) -> Self {
        let slack = gap.max(FIRST_SLACK);
        Self { first, factors, gap, give, slack, force: FIRST_FORCE * FIRST_SLACK / slack, stiffness: 0.0 }
    }
}

/// The `count` unknowns that make `energy` least within `limits`, as nearly as so many `solves` find them.
pub(super) fn solve(energy: &Banded, limits: &mut [Limit], count: usize, solves: usize) -> Vec<f64> {
    let mut unknowns = vec![0.0; count];
    let mut sum = Banded::default();
    for round in 0..solves {
        sum.copy_from(energy);
        for limit in &mut *limits {
            if round > 0 {
                let moved =
                    limit.factors[0] * unknowns[limit.first] + limit.factors[1] * unknowns[limit.first + 1];
                let gap = limit.gap + moved;
                limit.force = (limit.stiffness * (limit.slack * (1.0 + RATE) - gap)).max(limit.force * RATE);
                limit.slack = (gap + limit.give * limit.force).max(limit.slack * RATE);
            }
            limit.stiffness = limit.force / (limit.slack + limit.give * limit.force);
            sum.add_pair(limit.first, limit.factors, limit.slack * (1.0 + RATE) - limit.gap, limit.stiffness);
        }
        sum.solve(&mut unknowns);
    }
    unknowns
}
