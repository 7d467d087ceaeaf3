//! What shaping needs to know of a route, whether Wayline's search found it or a game's.

use glam::DVec2;

use crate::map::Field;
use crate::route::Route;

/// A route, apart from its steps. The fields are those of a [`Route`].
#[derive(Clone, Debug)]
pub struct Course<'a> {
    /// The start, the via points and the goal.
    pub stops: Vec<DVec2>,
    pub cost: f64,
    pub costs: Option<&'a Field>,
    pub clearance: f64,
    pub from: Option<DVec2>,
    pub heading: Option<f64>,
}

impl<'a> From<&'a Route> for Course<'a> {
    fn from(route: &'a Route) -> Self {
        // The search prices a step on an edge by its dearer side, but a game's path is priced as a line is.
        let cost = match &route.costs {
            Some(costs) if route.half_steps.is_some() => costs.along(&route.points().collect::<Vec<_>>()),
            _ => route.cost,
        };
        Self {
            stops: route.stops.iter().map(|&index| route.cells[index].as_dvec2()).collect(),
            cost,
            costs: route.costs.as_ref(),
            clearance: route.clearance,
            from: route.from,
            heading: route.heading,
        }
    }
}
