//! Choosing which cells of a route the curve passes through.

use glam::DVec2;

use super::{Course, is_same_point};
use crate::map::{Field, Grid};
use crate::route::Route;
use crate::scene::Thinning;

/// A shortcut keeps this much more than the clearance, which leaves the curve room to bend.
const BEND_ROOM: f64 = 0.05;
/// A shortcut is also priced this far to either side, which leaves the curve room to bend beside dearer ground.
const COST_ROOM: f64 = 0.25;
/// Beside it, the ground may cost this much more on the whole.
const SIDE_SLACK: f64 = 1.02;

/// A point on a route, and what the route has cost up to it.
#[derive(Clone, Copy)]
struct Place {
    point: DVec2,
    spent: f64,
}

/// The waypoints of `route`, which was searched on `walls`.
pub fn thin(route: &Route, walls: &Grid, thinning: Thinning) -> Vec<DVec2> {
    let (steps, stops, unit) = route.steps();
    thin_points(|index| steps[index].as_dvec2() * unit, stops, &route.into(), walls, thinning)
}

/// The same for a route that has these `stops` among the points that `point_at` gives.
pub(crate) fn thin_points(
    point_at: impl Fn(usize) -> DVec2 + Copy,
    stops: &[usize],
    course: &Course,
    walls: &Grid,
    thinning: Thinning,
) -> Vec<DVec2> {
    let spent =
        course.costs.map_or_else(Vec::new, |costs| spent_along(point_at, stops[stops.len() - 1], costs));
    let place =
        |index: usize| Place { point: point_at(index), spent: spent.get(index).copied().unwrap_or(0.0) };
    let sees = |from: Place, to: Place, room: f64| {
        walls.is_clear(from.point, to.point, course.clearance + room)
            && course.costs.is_none_or(|costs| is_as_cheap(costs, from, to))
    };
    let mut kept: Vec<Place> = Vec::new();
    let mut anchor = 0;
    if let Some(point) = course.from {
        // A line from between cells heads for one that it can see, rather than for the first.
        let to_first = course.costs.map_or(0.0, |costs| costs.along(&[point, place(0).point]));
        let from = Place { point, spent: -to_first };
        let last = match thinning {
            Thinning::Cells => stops[1].min(1),
            Thinning::Turns => next_turn(point_at, 0, stops[1]),
            Thinning::Taut => stops[1],
        };
        anchor = furthest_in_sight(0, last, |to| sees(from, place(to), BEND_ROOM / 10.0));
        kept.push(from);
    }
    kept.push(place(anchor));
    for &last in &stops[1..] {
        let kept_before_leg = kept.len();
        while anchor < last {
            let turn = || next_turn(point_at, anchor, last);
            anchor = match thinning {
                Thinning::Cells => anchor + 1,
                Thinning::Turns => turn(),
                Thinning::Taut => {
                    furthest_in_sight(turn(), last, |to| sees(place(anchor), place(to), BEND_ROOM))
                }
            };
            // Sight can be lost and regained along a route, which leaves the odd needless waypoint.
            while thinning == Thinning::Taut
                && kept.len() > kept_before_leg
                && sees(kept[kept.len() - 2], place(anchor), BEND_ROOM)
            {
                kept.pop();
            }
            kept.push(place(anchor));
        }
    }
    kept.into_iter().map(|place| place.point).collect()
}

/// What a route has cost up to each of its points, as far as `last`.
fn spent_along(point_at: impl Fn(usize) -> DVec2, last: usize, costs: &Field) -> Vec<f64> {
    let mut spent = vec![0.0];
    for index in 0..last {
        spent.push(spent[index] + costs.along(&[point_at(index), point_at(index + 1)]));
    }
    spent
}

/// Whether the straight line between two places costs no more than the route between them.
fn is_as_cheap(costs: &Field, from: Place, to: Place) -> bool {
    let allowed = (to.spent - from.spent) * (1.0 + 1e-9);
    let aside = (to.point - from.point).normalize_or_zero().perp() * COST_ROOM;
    let cost = |shift: DVec2| costs.along(&[from.point + shift, to.point + shift]);
    cost(DVec2::ZERO) <= allowed && cost(aside).midpoint(cost(-aside)) <= allowed * SIDE_SLACK
}

/// The index of the first point after `first` at which the step changes, or `last`.
fn next_turn(point_at: impl Fn(usize) -> DVec2, first: usize, last: usize) -> usize {
    let step = |index: usize| point_at(index + 1) - point_at(index);
    (first + 1..last).find(|&index| !is_same_point(step(index), step(first))).unwrap_or(last)
}

/// A far index up to `last` that is in sight, given that `seen` is. The stride doubles and then halves, which
/// keeps the cost near linear on long routes.
fn furthest_in_sight(mut seen: usize, last: usize, sees: impl Fn(usize) -> bool) -> usize {
    let mut stride = 1;
    let mut growing = true;
    while stride > 0 && seen < last {
        let next = (seen + stride).min(last);
        if sees(next) {
            seen = next;
        } else {
            growing = false;
        }
        stride = if growing { stride * 2 } else { stride / 2 };
    }
    seen
}
