//! Choosing which cells of a route the curve passes through.

use glam::DVec2;

use crate::map::{Cell, Grid};
use crate::route::Route;
use crate::scene::Thinning;

/// A shortcut keeps this much more than the clearance, which leaves the curve room to bend.
const BEND_ROOM: f64 = 0.05;

/// The waypoints of `route`, which was searched on `walls`.
pub fn thin(route: &Route, walls: &Grid, thinning: Thinning) -> Vec<DVec2> {
    let sees = |a: DVec2, b: DVec2| walls.is_clear(a, b, route.clearance + BEND_ROOM);
    let (steps, stops, unit) = route.steps();
    let place = |step: Cell| step.as_dvec2() * unit;
    let joined = route.from.map_or(0, |from| joining_cell(route, walls, thinning, from));
    let mut kept: Vec<DVec2> = route.from.into_iter().chain([place(steps[joined])]).collect();
    for &[first, last] in stops.array_windows() {
        let cells = &steps[first.max(joined)..=last];
        let kept_before_leg = kept.len();
        let mut anchor = 0;
        while anchor + 1 < cells.len() {
            let rest = &cells[anchor..];
            anchor += match thinning {
                Thinning::Cells => 1,
                Thinning::Turns => straight_steps(rest),
                Thinning::Taut => {
                    steps_in_sight(rest, straight_steps(rest), |to| sees(place(rest[0]), place(to)))
                }
            };
            let point = place(cells[anchor]);
            // Sight can be lost and regained along a route, which leaves the odd needless waypoint.
            while thinning == Thinning::Taut
                && kept.len() > kept_before_leg
                && sees(kept[kept.len() - 2], point)
            {
                kept.pop();
            }
            kept.push(point);
        }
    }
    kept
}

/// The index of the cell that a line from between cells heads for: one that it can see, rather than the first.
fn joining_cell(route: &Route, walls: &Grid, thinning: Thinning, from: DVec2) -> usize {
    let (steps, stops, unit) = route.steps();
    let leg = &steps[..=stops[1]];
    let reach = match thinning {
        Thinning::Cells => leg.len().min(2),
        Thinning::Turns => straight_steps(leg) + 1,
        Thinning::Taut => leg.len(),
    };
    steps_in_sight(&leg[..reach], 0, |to| {
        walls.is_clear(from, to.as_dvec2() * unit, route.clearance + BEND_ROOM / 10.0)
    })
}

/// How many steps `cells` takes before its first turn.
fn straight_steps(cells: &[Cell]) -> usize {
    cells.array_windows().take_while(|&&[from, to]| to - from == cells[1] - cells[0]).count()
}

/// The index of a far cell that is in sight, given that the one at `seen` is. The stride doubles and then
/// halves, which keeps the cost near linear on long routes.
fn steps_in_sight(cells: &[Cell], mut seen: usize, sees: impl Fn(Cell) -> bool) -> usize {
    let mut stride = 1;
    let mut growing = true;
    while stride > 0 && seen + 1 < cells.len() {
        let next = (seen + stride).min(cells.len() - 1);
        if sees(cells[next]) {
            seen = next;
        } else {
            growing = false;
        }
        stride = if growing { stride * 2 } else { stride / 2 };
    }
    seen
}
