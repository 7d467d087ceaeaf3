//! Choosing which cells of a route the curve passes through.

use glam::DVec2;

use super::Route;
use crate::choice::choice;
use crate::map::{Cell, Grid};

/// A shortcut keeps this much more than the clearance, which leaves the curve room to bend.
const BEND_ROOM: f64 = 0.05;

choice! {
    /// Which cells of a route become waypoints. Stops always do.
    Thinning {
        /// Every cell.
        Cells = "cells",
        /// The cells where the route turns.
        Turns = "turns",
        /// As few as a line of sight allows.
        Taut = "taut",
    }
}

impl Route {
    /// The waypoints of this route. With `from`, they start at that point near its first cell.
    pub fn waypoints(
        &self,
        walls: &Grid,
        thinning: Thinning,
        clearance: f64,
        from: Option<DVec2>,
    ) -> Vec<DVec2> {
        let sees = |a: DVec2, b: DVec2| walls.is_clear(a, b, clearance + BEND_ROOM);
        // A line from between cells heads for one that it can see, rather than stepping back to the first.
        let joined = from.map_or(0, |from| {
            let leg = &self.cells[..=self.stops[1]];
            let reach = match thinning {
                Thinning::Cells => leg.len().min(2),
                Thinning::Turns => straight_steps(leg) + 1,
                Thinning::Taut => leg.len(),
            };
            steps_in_sight(&leg[..reach], 0, |to| walls.is_clear(from, to, clearance + BEND_ROOM / 10.0))
        });
        let mut kept: Vec<DVec2> = from.into_iter().chain([self.cells[joined].as_dvec2()]).collect();
        for &[first, last] in self.stops.array_windows() {
            let cells = &self.cells[first.max(joined)..=last];
            let (mut anchor, fixed) = (0, kept.len());
            while anchor + 1 < cells.len() {
                let rest = &cells[anchor..];
                anchor += match thinning {
                    Thinning::Cells => 1,
                    Thinning::Turns => straight_steps(rest),
                    Thinning::Taut => {
                        steps_in_sight(rest, straight_steps(rest), |to| sees(rest[0].as_dvec2(), to))
                    }
                };
                let point = cells[anchor].as_dvec2();
                // Sight can be lost and regained along a route, which leaves the odd needless waypoint.
                while thinning == Thinning::Taut && kept.len() > fixed && sees(kept[kept.len() - 2], point) {
                    kept.pop();
                }
                kept.push(point);
            }
        }
        kept
    }
}

/// How many steps `cells` takes before its first turn.
fn straight_steps(cells: &[Cell]) -> usize {
    cells.array_windows().take_while(|&&[from, to]| to - from == cells[1] - cells[0]).count()
}

/// How many steps on a far cell that is in sight is, given that the one `seen` steps on is. Doubling, then
/// halving, the stride keeps the cost near linear on long routes.
fn steps_in_sight(cells: &[Cell], mut seen: usize, sees: impl Fn(DVec2) -> bool) -> usize {
    let (mut stride, mut growing) = (1, true);
    while stride > 0 && seen + 1 < cells.len() {
        let next = (seen + stride).min(cells.len() - 1);
        if sees(cells[next].as_dvec2()) {
            seen = next;
        } else {
            growing = false;
        }
        stride = if growing { stride * 2 } else { stride / 2 };
    }
    seen
}
