//! Routes through several stops, for a line that keeps its distance from the walls.
//!
//! The search steps from centre to centre. From a clearance of half a tile, that misses gaps of an even width,
//! whose middle is between two centres. So a wide clearance is searched again in half cells, and that way is
//! taken if it is the only one, or a shorter one through such a gap.

use std::sync::OnceLock;

use glam::DVec2;

use super::lattice::Lattice;
use super::search::REPLAY_CELLS;
use super::{MOST_CELLS, NoRoute, Reroute, Route, Search, Steps};
use crate::map::{Cell, Field, Grid, RegionLabels};
use crate::progress::{Cancelled, Interrupt};

/// A curve can only approach its legs, so they need this much more room than it does.
const SLACK: f64 = 0.001;
/// Hugging corners by half a cell more saves less than this: a way in half cells that is shorter than this
/// share of the plain one, less so many tiles, has found a slanting gap.
const DETOUR_SHARE: f64 = 0.75;
const DETOUR_TILES: f64 = 2.0;

/// The narrowest corridor, in cells, whose middle has `clearance`.
pub(crate) fn corridor_for(clearance: f64) -> f64 {
    (2.0 * (clearance + SLACK)).floor() + 1.0
}

/// Whether `clearance` rules out any floor cell.
fn is_wide(clearance: f64) -> bool {
    clearance + SLACK >= 0.5
}

/// A map prepared for searching, for one clearance.
#[derive(Clone, Debug)]
pub struct Router {
    walls: Grid,
    costs: Option<Field>,
    clearance: f64,
    centres: Lattice,
    /// Made when a wide clearance is first searched.
    halves: OnceLock<Lattice>,
    /// The regions of `walls`, found when a search first fails.
    regions: OnceLock<RegionLabels>,
    /// The same without the cliffs.
    level_regions: OnceLock<RegionLabels>,
}

impl Router {
    /// Prepares `walls` for routes that can keep `clearance`.
    pub fn new(walls: &Grid, clearance: f64) -> Self {
        Self::with_costs(walls, None, clearance)
    }

    /// The same for the cheapest routes.
    pub fn with_costs(walls: &Grid, costs: Option<&Field>, clearance: f64) -> Self {
        Self {
            walls: walls.clone(),
            costs: costs.cloned(),
            clearance,
            centres: Lattice::new(&walls.inflated(clearance + SLACK), costs, 1),
            halves: OnceLock::new(),
            regions: OnceLock::new(),
            level_regions: OnceLock::new(),
        }
    }

    /// Whether it needs no [`Router::update`].
    pub fn is_for(&self, walls: &Grid, costs: Option<&Field>, clearance: f64) -> bool {
        self.clearance == clearance && self.walls == *walls && self.costs.as_ref() == costs
    }

    /// Follows an edit, at a cost that grows with what changed.
    pub fn update(&mut self, walls: &Grid, costs: Option<&Field>, clearance: f64) {
        let passable = if self.walls.size() == walls.size() && self.clearance == clearance {
            walls.inflated_since(clearance + SLACK, &self.walls, self.passable())
        } else {
            walls.inflated(clearance + SLACK)
        };
        self.centres.update(&passable, costs);
        if !is_wide(clearance) {
            self.halves = OnceLock::new();
        } else if let Some(halves) = self.halves.get_mut() {
            halves.update(&walls.inflated_in_halves(clearance + SLACK), costs);
        }
        if self.walls != *walls {
            self.walls = walls.clone();
            self.regions = OnceLock::new();
            self.level_regions = OnceLock::new();
        }
        self.costs = costs.cloned();
        self.clearance = clearance;
    }

    /// What the search works on.
    #[cfg(feature = "internals")]
    pub fn terrain(&self) -> &super::Terrain {
        &self.centres.terrain
    }

    /// The map with a wall wherever the search may not go.
    pub fn passable(&self) -> &Grid {
        self.centres.terrain.grid()
    }

    /// Whether the map itself has a way between two cells, whatever the clearance.
    pub fn map_joins(&self, one: Cell, other: Cell) -> bool {
        self.regions.get_or_init(|| RegionLabels::new(&self.walls)).joins(one, other)
    }

    /// A number that `cell` shares with just the cells that a route can reach from it; nothing if it has no room.
    pub fn region_of(&self, cell: Cell) -> Option<u32> {
        self.finest().region_of(cell)
    }

    /// The nearest cell to `point` from which a route can leave, without crossing a wall if possible.
    pub fn nearest_passable(&self, point: DVec2) -> Option<Cell> {
        self.centres.nearest(&self.walls, self.clearance, point)
    }

    /// The lattice that has every gap.
    fn finest(&self) -> &Lattice {
        if !is_wide(self.clearance) {
            return &self.centres;
        }
        self.halves.get_or_init(|| {
            Lattice::new(&self.walls.inflated_in_halves(self.clearance + SLACK), self.costs.as_ref(), 2)
        })
    }

    /// `stops` with the goal moved to the nearest cell that can be reached, if the goal is on the map.
    pub fn with_nearest_goal(&self, stops: &[Cell], reroute: Option<Reroute>) -> Option<Vec<Cell>> {
        let (&goal, others) = stops.split_last().filter(|(goal, _)| self.walls.contains(**goal))?;
        let lattice = self.finest();
        let first = self.stops_ahead(lattice, stops, reroute).0[0];
        Some([others, &[lattice.reachable_cell_nearest(first, goal)?]].concat())
    }

    /// The cheapest route through `stops`: a start, any via cells, and a goal.
    pub fn route(
        &self,
        search: &mut Search,
        stops: &[Cell],
        diagonals: bool,
        reroute: Option<Reroute>,
        interrupt: Interrupt,
    ) -> Result<Result<Route, NoRoute>, Cancelled> {
        let mut route_on = |lattice| self.route_on(lattice, search, stops, diagonals, reroute, interrupt);
        let over_centres = route_on(&self.centres)?;
        if !is_wide(self.clearance) {
            return Ok(over_centres);
        }
        Ok(match (over_centres, route_on(self.finest())?) {
            (Ok(plain), Ok(fine)) if self.is_better(&fine, &plain) => Ok(fine),
            (Ok(plain), _) => Ok(plain),
            (Err(_), fine) => fine,
        })
    }

    /// Whether `fine`, in half cells, gains more over `plain` than by hugging the same corners more closely.
    fn is_better(&self, fine: &Route, plain: &Route) -> bool {
        let points = fine.steps().0;
        let has_no_centre = |&point: &Cell| {
            let around = [Cell::ZERO, Cell::X, Cell::Y, Cell::ONE].map(|offset| (point + offset) / 2);
            around.iter().all(|&cell| self.passable().is_wall(cell))
        };
        let starts_in_gap = has_no_centre(&points[0]);
        let saves_a_detour = fine.cost < DETOUR_SHARE * plain.cost - DETOUR_TILES;
        starts_in_gap || saves_a_detour || fine.cost < plain.cost && points.iter().any(has_no_centre)
    }

    fn route_on(
        &self,
        lattice: &Lattice,
        search: &mut Search,
        stops: &[Cell],
        diagonals: bool,
        reroute: Option<Reroute>,
        interrupt: Interrupt,
    ) -> Result<Result<Route, NoRoute>, Cancelled> {
        let (points, reroute) = self.stops_ahead(lattice, stops, reroute);
        if let Err(cause) =
            self.check_stops(stops, stops.len() - points.len() + usize::from(reroute.is_some()))
        {
            return Ok(Err(cause));
        }
        let mut way = Steps { points: vec![points[0]], stops: vec![0] };
        let mut cost = 0.0;
        for &ends in points.array_windows() {
            let Some(leg) = lattice.find(search, ends, diagonals, interrupt)? else {
                return Ok(Err(self.why_parted(ends.map(|end| end / lattice.per_tile))));
            };
            if way.points.len() + leg.cells.len() > MOST_CELLS {
                return Ok(Err(NoRoute::TooManyCells));
            }
            way.points.extend(&leg.cells[1..]);
            way.stops.push(way.points.len() - 1);
            cost += leg.cost / f64::from(lattice.per_tile);
            interrupt()?;
        }
        let (cells, half_steps) =
            if lattice.per_tile == 1 { (way, None) } else { (way.in_cells(), Some(way)) };
        Ok(Ok(Route {
            cells: cells.points,
            stops: cells.stops,
            cost,
            costs: self.costs.clone(),
            clearance: self.clearance,
            from: reroute.map(|reroute| reroute.from),
            heading: reroute.and_then(|reroute| reroute.heading),
            half_steps,
        }))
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
        for &ends in self.stops_ahead(&self.centres, stops, reroute).0.array_windows() {
            expanded.extend(self.centres.replay(search, ends, diagonals, interrupt)?);
            if expanded.len() >= REPLAY_CELLS {
                expanded.truncate(REPLAY_CELLS);
                break;
            }
        }
        Ok(expanded)
    }

    /// The stops that are left after `reroute`, as points of `lattice` from one beside the agent; and `reroute`,
    /// unless there is no such point.
    fn stops_ahead(
        &self,
        lattice: &Lattice,
        stops: &[Cell],
        reroute: Option<Reroute>,
    ) -> (Vec<Cell>, Option<Reroute>) {
        // A stop may be far outside the map.
        let as_point = |stop: &Cell| stop.saturating_mul(Cell::splat(lattice.per_tile));
        if let Some(Reroute { from, vias_passed, .. }) = reroute
            && let Some(first) = lattice.nearest(&self.walls, self.clearance, from)
        {
            let ahead = &stops[1 + vias_passed.min(stops.len() - 2)..];
            (std::iter::once(first).chain(ahead.iter().map(as_point)).collect(), reroute)
        } else {
            (stops.iter().map(as_point).collect(), None)
        }
    }

    /// Checks the stops after the first `passed`.
    fn check_stops(&self, stops: &[Cell], passed: usize) -> Result<(), NoRoute> {
        for (index, &cell) in stops.iter().enumerate().skip(passed) {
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
        let level_regions = || RegionLabels::new(&self.walls.clone().with_cliffs(None));
        if *self.passable() != self.walls && self.map_joins(from, to) {
            NoRoute::TooNarrow(from, to, self.clearance)
        } else if self.walls.cliffs().is_some()
            && self.level_regions.get_or_init(level_regions).joins(from, to)
        {
            NoRoute::Cliffed(from, to)
        } else {
            NoRoute::Walled(from, to)
        }
    }
}
