//! The points that a search may step on: the centres of cells, or their edges and corners as well.

use std::sync::OnceLock;

use glam::DVec2;

use super::weighted::Weighted;
use super::{GridPath, Search, Steps, Terrain};
use crate::map::{Cell, Field, Grid, RegionLabels};
use crate::progress::{Cancelled, Interrupt};

/// The points that have the clearance. A step between two of them keeps it all the way.
#[derive(Clone, Debug)]
pub(super) struct Lattice {
    pub terrain: Terrain,
    /// What is searched instead, if there are costs or cliffs.
    weighted: Option<Weighted>,
    /// Points along one tile: 1 or 2. A cell's centre is the point at that many times its coordinates.
    pub per_tile: i32,
    /// Found when they are first asked for.
    regions: OnceLock<RegionLabels>,
}

impl Lattice {
    /// The lattice of the floor of `passable`. The `costs` are those of whole cells.
    pub(super) fn new(passable: &Grid, costs: Option<&Field>, per_tile: i32) -> Self {
        let weighted = point_costs(passable, costs, per_tile).map(|costs| Weighted::new(passable, costs));
        Self { terrain: Terrain::new(passable), weighted, per_tile, regions: OnceLock::new() }
    }

    pub(super) fn update(&mut self, passable: &Grid, costs: Option<&Field>) {
        self.terrain.update(passable);
        match (&mut self.weighted, point_costs(passable, costs, self.per_tile)) {
            (Some(weighted), Some(costs)) => weighted.update(passable, costs),
            (weighted, costs) => *weighted = costs.map(|costs| Weighted::new(passable, costs)),
        }
        self.regions = OnceLock::new();
    }

    /// The cheapest path between two of its points.
    pub(super) fn find(
        &self,
        search: &mut Search,
        ends: [Cell; 2],
        diagonals: bool,
        interrupt: Interrupt,
    ) -> Result<Option<GridPath>, Cancelled> {
        match self.weighted_between(ends) {
            Some(weighted) => search.cheapest.find(weighted, ends, diagonals, interrupt),
            None => search.find_until(&self.terrain, ends, diagonals, interrupt),
        }
    }

    /// The points that plain A* expands between the same two.
    pub(super) fn replay(
        &self,
        search: &mut Search,
        ends: [Cell; 2],
        diagonals: bool,
        interrupt: Interrupt,
    ) -> Result<Vec<Cell>, Cancelled> {
        match self.weighted_between(ends) {
            Some(weighted) => search.cheapest.replay(weighted, ends, diagonals, interrupt),
            None => search.replay(&self.terrain, ends, diagonals, interrupt),
        }
    }

    /// An end in a wall is left to the plain search, which refuses it.
    fn weighted_between(&self, ends: [Cell; 2]) -> Option<&Weighted> {
        self.weighted.as_ref().filter(|weighted| !ends.iter().any(|&end| weighted.grid().is_wall(end)))
    }

    fn regions(&self) -> &RegionLabels {
        self.regions.get_or_init(|| RegionLabels::new(self.terrain.grid()))
    }

    /// The label of the region that holds the centre of `cell`.
    pub(super) fn region_of(&self, cell: Cell) -> Option<u32> {
        self.regions().label(cell * self.per_tile)
    }

    /// Its nearest point to `place`, which is in tiles, without crossing one of `walls` if possible.
    pub(super) fn nearest(&self, walls: &Grid, clearance: f64, place: DVec2) -> Option<Cell> {
        let passable = self.terrain.grid();
        let scale = f64::from(self.per_tile);
        let reach = (clearance as i32 + 3) * self.per_tile;
        let is_in_sight = |point: Cell| walls.is_clear(place, point.as_dvec2() / scale, f64::MIN_POSITIVE);
        let nearest = passable.nearest_floor(place * scale, reach);
        if nearest.is_some_and(is_in_sight) {
            return nearest;
        }
        let in_sight =
            passable.floor_around(place * scale, 8 * reach).filter(|&(point, _)| is_in_sight(point));
        in_sight.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point).or(nearest)
    }

    /// The cell nearest to `goal` whose centre can be reached from the point `from`. Of equally near ones, it
    /// is the nearest to `from`.
    pub(super) fn reachable_cell_nearest(&self, from: Cell, goal: Cell) -> Option<Cell> {
        let nearest_in_run = |[first, last]: [Cell; 2]| {
            let left = (first.x + self.per_tile - 1) / self.per_tile;
            let right = last.x / self.per_tile;
            let has_centres = first.y % self.per_tile == 0 && left <= right;
            has_centres.then(|| Cell::new(goal.x.clamp(left, right), first.y / self.per_tile))
        };
        let cells = self.regions().runs_around(from).filter_map(nearest_in_run);
        cells.min_by_key(|cell| (cell.distance_squared(goal), cell.distance_squared(from / self.per_tile)))
    }
}

/// The cost of each point of `passable`, unless jump points will do.
fn point_costs(passable: &Grid, costs: Option<&Field>, per_tile: i32) -> Option<Field> {
    let Some(costs) = costs else { return passable.cliffs().map(|_| Field::filled(passable.size(), 1.0)) };
    if per_tile == 1 {
        return Some(costs.clone());
    }
    // A point on an edge takes the dearer side, so that a line along these points costs no more than they do.
    let touching = [Cell::ZERO, Cell::X, Cell::Y, Cell::ONE];
    let dearest =
        |point: Cell| touching.map(|offset| costs.get((point + offset) / 2)).into_iter().fold(0.0, f64::max);
    Some(Field::from_fn(passable.size(), dearest))
}

impl Steps {
    /// The cells that these steps of half a cell pass.
    pub(super) fn in_cells(&self) -> Self {
        let mut cells = Self { points: vec![self.points[0] / 2], stops: vec![0] };
        for &[first, last] in self.stops.array_windows() {
            for cell in self.points[first..=last].iter().map(|&point| point / 2) {
                if cells.points.last() != Some(&cell) {
                    cells.points.push(cell);
                }
            }
            cells.stops.push(cells.points.len() - 1);
        }
        cells
    }
}
