//! Routes through several stops, for a line that keeps its distance from the walls.

use std::sync::OnceLock;

use glam::DVec2;

use super::search::REPLAY_CELLS;
use super::{MOST_CELLS, NoRoute, Reroute, Route, Search, Terrain};
use crate::map::{Cell, Grid, RegionLabels};
use crate::progress::{Cancelled, Interrupt};

/// A curve can only approach its legs, so they need this much more room than it does.
const SLACK: f64 = 0.001;

/// The narrowest corridor, in cells, whose middle cell has `clearance`.
pub(crate) fn corridor_for(clearance: f64) -> f64 {
    2.0 * (clearance + SLACK + 0.5).floor() + 1.0
}

/// A map prepared for searching, for one clearance.
#[derive(Clone, Debug)]
pub struct Router {
    walls: Grid,
    clearance: f64,
    /// The cells whose centres have the clearance. A step between two of them keeps it all the way.
    terrain: Terrain,
    /// The regions of `walls`, found when a search first fails.
    regions: OnceLock<RegionLabels>,
}

impl Router {
    /// Prepares `walls` for routes that can keep `clearance`.
    pub fn new(walls: &Grid, clearance: f64) -> Self {
        let terrain = Terrain::new(&walls.inflated(clearance + SLACK));
        Self { walls: walls.clone(), clearance, terrain, regions: OnceLock::new() }
    }

    /// Whether it needs no [`Router::update`].
    pub fn is_for(&self, walls: &Grid, clearance: f64) -> bool {
        self.clearance == clearance && self.walls == *walls
    }

    /// Follows an edit, at a cost that grows with what changed.
    pub fn update(&mut self, walls: &Grid, clearance: f64) {
        let passable = if self.walls.size() == walls.size() && self.clearance == clearance {
            walls.inflated_since(clearance + SLACK, &self.walls, self.passable())
        } else {
            walls.inflated(clearance + SLACK)
        };
        self.terrain.update(&passable);
        if self.walls != *walls {
            self.walls = walls.clone();
            self.regions = OnceLock::new();
        }
        self.clearance = clearance;
    }

    /// What the search works on.
    #[cfg(feature = "internals")]
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The map with a wall wherever the search may not go.
    pub fn passable(&self) -> &Grid {
        self.terrain.grid()
    }

    /// Whether the map itself has a way between two cells, whatever the clearance.
    pub fn map_joins(&self, one: Cell, other: Cell) -> bool {
        self.regions.get_or_init(|| RegionLabels::new(&self.walls)).joins(one, other)
    }

    /// The nearest cell to `point` from which a route can leave, without crossing a wall if possible.
    pub fn nearest_passable(&self, point: DVec2) -> Option<Cell> {
        let reach = self.clearance as i32 + 3;
        let is_in_sight = |cell: Cell| self.walls.is_clear(point, cell.as_dvec2(), f64::MIN_POSITIVE);
        let nearest = self.passable().nearest_floor(point, reach);
        if nearest.is_some_and(is_in_sight) {
            return nearest;
        }
        let in_sight = self.passable().floor_around(point, 8 * reach).filter(|&(cell, _)| is_in_sight(cell));
        in_sight.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell).or(nearest)
    }

    /// The shortest route through `stops`: a start, any via cells, and a goal.
    pub fn route(
        &self,
        search: &mut Search,
        stops: &[Cell],
        diagonals: bool,
        reroute: Option<Reroute>,
        interrupt: Interrupt,
    ) -> Result<Result<Route, NoRoute>, Cancelled> {
        let (stops, from) = self.stops_ahead(stops, reroute);
        if let Err(cause) = self.check_stops(&stops) {
            return Ok(Err(cause));
        }
        let mut route =
            Route { cells: vec![stops[0]], stops: vec![0], cost: 0.0, clearance: self.clearance, from };
        for &ends in stops.array_windows() {
            let Some(leg) = search.find_until(&self.terrain, ends, diagonals, interrupt)? else {
                return Ok(Err(self.why_parted(ends)));
            };
            if route.cells.len() + leg.cells.len() > MOST_CELLS {
                return Ok(Err(NoRoute::TooManyCells));
            }
            route.cells.extend(&leg.cells[1..]);
            route.stops.push(route.cells.len() - 1);
            route.cost += leg.cost;
            interrupt()?;
        }
        Ok(Ok(route))
    }

    /// The cells that plain A* expands on the same route, in order: the first 2 million.
    pub fn replay(
        &self,
        search: &mut Search,
        stops: &[Cell],
        diagonals: bool,
        reroute: Option<Reroute>,
        interrupt: Interrupt,
    ) -> Result<Vec<Cell>, Cancelled> {
        let mut expanded = Vec::new();
        for &ends in self.stops_ahead(stops, reroute).0.array_windows() {
            expanded.extend(search.replay(&self.terrain, ends, diagonals, interrupt)?);
            if expanded.len() >= REPLAY_CELLS {
                expanded.truncate(REPLAY_CELLS);
                break;
            }
        }
        Ok(expanded)
    }

    /// The stops that are left after `reroute`, from a cell beside the agent; and where the agent stands.
    fn stops_ahead(&self, stops: &[Cell], reroute: Option<Reroute>) -> (Vec<Cell>, Option<DVec2>) {
        if let Some(Reroute { from, vias_passed }) = reroute
            && let Some(first) = self.nearest_passable(from)
        {
            let ahead = &stops[1 + vias_passed.min(stops.len() - 2)..];
            ([&[first], ahead].concat(), Some(from))
        } else {
            (stops.to_vec(), None)
        }
    }

    fn check_stops(&self, stops: &[Cell]) -> Result<(), NoRoute> {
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
            } else if self.passable().is_wall(cell) {
                return Err(NoRoute::TooNearWall(name, cell, self.clearance));
            }
        }
        Ok(())
    }

    fn why_parted(&self, [from, to]: [Cell; 2]) -> NoRoute {
        if *self.passable() != self.walls && self.map_joins(from, to) {
            NoRoute::TooNarrow(from, to, self.clearance)
        } else {
            NoRoute::Walled(from, to)
        }
    }
}
