//! The points that a search may step on: the centres of cells, or their edges and corners as well.

use std::sync::OnceLock;

use glam::DVec2;

use super::{Steps, Terrain};
use crate::map::{Cell, Grid, RegionLabels};

/// The points that have the clearance. A step between two of them keeps it all the way.
#[derive(Clone, Debug)]
pub(super) struct Lattice {
    pub terrain: Terrain,
    /// Points along one tile: 1 or 2. A cell's centre is the point at that many times its coordinates.
    pub per_tile: i32,
    /// Found when they are first asked for.
    regions: OnceLock<RegionLabels>,
}

impl Lattice {
    pub(super) fn new(passable: &Grid, per_tile: i32) -> Self {
        Self { terrain: Terrain::new(passable), per_tile, regions: OnceLock::new() }
    }

    pub(super) fn update(&mut self, passable: &Grid) {
        self.terrain.update(passable);
        self.regions = OnceLock::new();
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
