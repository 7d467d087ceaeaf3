//! The second stage of the pipeline: the cheapest way over the grid, by A*. A plain map is searched with jump
//! points, and one with costs or cliffs as `cheapest.rs` tells.

mod buckets;
mod cheapest;
mod frontier;
mod jumps;
mod lanes;
mod lattice;
mod queue;
pub(crate) mod router;
pub(crate) mod search;
mod straighten;
pub(crate) mod terrain;
mod weighted;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::limits::MAP_SIDE;
use crate::map::{Cell, Field};
pub(crate) use router::Router;
use router::corridor_for;
use search::GridPath;
pub(crate) use search::Search;
use terrain::Terrain;

/// Cells in a route: as many as the largest map has.
const MOST_CELLS: usize = MAP_SIDE.pow(2) as usize;

/// Why there is no route.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoRoute {
    /// There is nowhere to stand.
    #[error("the map has no floor with room for the line")]
    NoFloor,
    /// A stop is not on the map at all.
    #[error("{key} {cell} is outside the map, which is {} x {} cells", size.x, size.y)]
    Outside {
        /// The scene key that holds it.
        key: &'static str,
        /// The stop.
        cell: Cell,
        /// The map's size.
        size: Cell,
    },
    /// A stop is in a wall.
    #[error("no route: the {0} {1} is in a wall")]
    InWall(&'static str, Cell),
    /// A stop is too near a wall.
    #[error(
        "no route: the {0} {1} is nearer to a wall than a clearance of {2} allows; move it, or lower the clearance"
    )]
    TooNearWall(&'static str, Cell, f64),
    /// Walls part two stops.
    #[error("no route from {0} to {1}: walls close every way")]
    Walled(Cell, Cell),
    /// There would be a way, but for cliffs.
    #[error("no route from {0} to {1}: cliffs close every way; add a ramp, or raise route.climb")]
    Cliffed(Cell, Cell),
    /// There is a way, but not for a body of this size.
    #[error("no route from {0} to {1}: no gap is wide enough for a clearance of {2}, which needs {cells} cells", cells = corridor_for(*.2))]
    TooNarrow(Cell, Cell, f64),
    /// The via cells lead to and fro for longer than memory allows.
    #[error("the route is past the limit of {MOST_CELLS} cells; remove some of route.via")]
    TooManyCells,
}

/// The cheapest way over the grid through a list of stops.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Every cell, in order.
    pub cells: Vec<Cell>,
    /// The index in `cells` of each stop.
    pub stops: Vec<usize>,
    /// The sum of each step's length times the mean cost of its two cells. Without costs, that is its length.
    pub cost: f64,
    /// The costs that it was searched with, if there are any.
    pub costs: Option<Field>,
    /// The distance from walls that it leaves room for.
    pub clearance: f64,
    /// Where the agent stands, near the first cell, if it was routed again in mid-walk.
    pub from: Option<DVec2>,
    /// The way that the agent faces there, as an angle from +x towards +y.
    pub heading: Option<f64>,
    /// The way in half cells, at doubled coordinates, if it needs a gap whose middle is between cell centres.
    pub half_steps: Option<Steps>,
}

/// A way over the points of a lattice.
#[derive(Clone, Debug, PartialEq)]
pub struct Steps {
    /// Every point, in order.
    pub points: Vec<Cell>,
    /// The index in `points` of each stop.
    pub stops: Vec<usize>,
}

impl Route {
    /// The points that the search stepped on, the index of each stop among them, and the tiles in one unit.
    pub(crate) fn steps(&self) -> (&[Cell], &[usize], f64) {
        match &self.half_steps {
            Some(half) => (&half.points, &half.stops, 0.5),
            None => (&self.cells, &self.stops, 1.0),
        }
    }

    /// Its length in tiles.
    pub fn length(&self) -> f64 {
        if self.costs.is_none() {
            return self.cost;
        }
        self.points().zip(self.points().skip(1)).map(|(from, to)| from.distance(to)).sum()
    }

    /// The points that the search stepped on, in tiles.
    pub fn points(&self) -> impl ExactSizeIterator<Item = DVec2> {
        let (points, _, unit) = self.steps();
        points.iter().map(move |point| point.as_dvec2() * unit)
    }
}

/// The place in mid-walk from which a line is routed again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reroute {
    /// Where the agent stands.
    pub from: DVec2,
    /// How many via cells are behind it.
    pub vias_passed: usize,
    /// The way that it faces, as an angle from +x towards +y. The line leaves that way if it has room to turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading: Option<f64>,
}
