//! From a map and its stops to the waypoints that a curve passes through.

mod frontier;
mod jumps;
mod lanes;
mod queue;
mod search;
mod straighten;
mod terrain;
mod thin;

use glam::DVec2;

use crate::limits::MAP_SIDE;
use crate::map::{Cell, Grid};
pub use search::{Path, Search};
pub use terrain::Terrain;
pub use thin::Thinning;

/// A curve can only approach its legs, so they need this much more room than it does.
const SLACK: f64 = 0.001;
/// Cells in a route: as many as the largest map has.
const MOST_CELLS: usize = MAP_SIDE.pow(2) as usize;

/// The narrowest corridor, in cells, whose middle cell has `clearance`.
fn corridor_for(clearance: f64) -> f64 {
    2.0 * (clearance + SLACK + 0.5).floor() + 1.0
}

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
    #[error("no route: the {0} {1} is nearer to a wall than a clearance of {2} allows")]
    Cramped(&'static str, Cell, f64),
    /// Walls part two stops.
    #[error("no route from {0} to {1}: walls close every way")]
    Walled(Cell, Cell),
    /// There is a way, but not for a body of this size.
    #[error("no route from {0} to {1}: no gap is wide enough for a clearance of {2}, which needs {cells} cells", cells = corridor_for(*.2))]
    TooNarrow(Cell, Cell, f64),
    /// The via cells lead to and fro for longer than memory allows.
    #[error("the route is past the limit of {MOST_CELLS} cells; remove some of route.via")]
    TooManyCells,
}

/// A shortest way over the grid through a list of stops.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Every cell, in order.
    pub cells: Vec<Cell>,
    /// The index in `cells` of each stop.
    pub stops: Vec<usize>,
    /// Its length in tiles.
    pub cost: f64,
}

/// A map as a body of some size finds it, prepared for searching.
#[derive(Clone, Debug)]
pub struct Router {
    walls: Grid,
    clearance: f64,
    /// The cells whose centres have the clearance. A step between two of them keeps it all the way.
    terrain: Terrain,
}

impl Router {
    /// Prepares `walls` for routes that can keep `clearance`.
    pub fn new(walls: &Grid, clearance: f64) -> Self {
        Self { walls: walls.clone(), clearance, terrain: Terrain::new(&walls.inflated(clearance + SLACK)) }
    }

    /// Follows an edit, at a cost that grows with what changed.
    pub fn update(&mut self, walls: &Grid, clearance: f64) {
        if (self.walls.size(), self.clearance) != (walls.size(), clearance) {
            self.terrain.update(&walls.inflated(clearance + SLACK));
        } else if &self.walls != walls {
            self.terrain.update(&walls.inflated_since(clearance + SLACK, &self.walls, self.terrain.grid()));
        }
        (self.walls, self.clearance) = (walls.clone(), clearance);
    }

    /// The cells that the search may use.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The nearest cell to `point` from which a route can leave, without crossing a wall if possible.
    pub fn foothold(&self, point: DVec2) -> Option<Cell> {
        let (passable, reach) = (self.terrain.grid(), self.clearance as i32 + 3);
        let in_sight = |cell: &Cell| self.walls.is_clear(point, cell.as_dvec2(), f64::MIN_POSITIVE);
        let nearest = passable.nearest_floor(point, reach);
        let far_in_sight = || {
            let seen = passable.floor_around(point, 8 * reach).filter(|(cell, _)| in_sight(cell));
            seen.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
        };
        nearest.filter(in_sight).or_else(far_in_sight).or(nearest)
    }

    /// The shortest route through `stops`: a start, any via cells, and a goal.
    pub fn route(&self, search: &mut Search, stops: &[Cell], diagonals: bool) -> Result<Route, NoRoute> {
        for (index, &cell) in stops.iter().enumerate() {
            let (key, name) = match index {
                0 => ("route.start", "start"),
                _ if index + 1 == stops.len() => ("route.goal", "goal"),
                _ => ("route.via", "via cell"),
            };
            if !self.walls.contains(cell) {
                return Err(NoRoute::Outside { key, cell, size: self.walls.size() });
            } else if self.walls.is_wall(cell) {
                return Err(NoRoute::InWall(name, cell));
            } else if self.terrain.grid().is_wall(cell) {
                return Err(NoRoute::Cramped(name, cell, self.clearance));
            }
        }
        let mut route = Route { cells: vec![stops[0]], stops: vec![0], cost: 0.0 };
        for &[from, to] in stops.array_windows() {
            let Some(leg) = search.find(&self.terrain, from, to, diagonals) else {
                let narrow = self.terrain.grid() != &self.walls
                    && search.find(&Terrain::new(&self.walls), from, to, diagonals).is_some();
                return Err(if narrow {
                    NoRoute::TooNarrow(from, to, self.clearance)
                } else {
                    NoRoute::Walled(from, to)
                });
            };
            if route.cells.len() + leg.cells.len() > MOST_CELLS {
                return Err(NoRoute::TooManyCells);
            }
            route.cells.extend(&leg.cells[1..]);
            route.stops.push(route.cells.len() - 1);
            route.cost += leg.cost;
        }
        Ok(route)
    }
}
