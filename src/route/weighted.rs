//! A map with costs or cliffs, prepared for searching, in two bytes a cell.

use super::terrain::STEPS;
use crate::map::{Cell, Field, Grid};

/// In a cell's entry, above a bit for each heading that is open: all the cells that those lead to cost what it does.
pub(super) const EVEN: u16 = 1 << 8;

/// The steps that each cell has, and what they cost. It follows edits without being rebuilt.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Weighted {
    grid: Grid,
    pub costs: Field,
    /// From one row to the next in `entries`.
    pub stride: usize,
    pub entries: Vec<u16>,
    /// The least cost on the floor of each row.
    least_costs: Vec<f64>,
}

impl Weighted {
    pub(super) fn new(grid: &Grid, costs: Field) -> Self {
        // With a power of two, the cells of a column would all compete for one place in the processor's cache.
        let stride = ((grid.width() as usize).div_ceil(32) | 1) * 32;
        let rows = grid.height() as usize;
        let entries = vec![0; stride * rows];
        let mut weighted = Self { grid: grid.clone(), costs, stride, entries, least_costs: vec![0.0; rows] };
        for y in 0..grid.height() {
            weighted.refresh(y);
        }
        weighted
    }

    /// Changes to `grid` and `costs`, recomputing only the rows around those that differ.
    pub(super) fn update(&mut self, grid: &Grid, costs: Field) {
        if grid.size() != self.grid.size() {
            *self = Self::new(grid, costs);
            return;
        }
        // It has a place for the border at either end.
        let mut is_stale = vec![false; grid.height() as usize + 2];
        let mut change_row = |y: i32| is_stale[y as usize..][..3].fill(true);
        self.costs.changed_rows(&costs).for_each(&mut change_row);
        for (old, new) in barriers(&self.grid).iter().zip(&barriers(grid)) {
            old.changes(new).for_each(|cell| change_row(cell.y));
        }
        self.grid = grid.clone();
        self.costs = costs;
        for y in (0..grid.height()).filter(|&y| is_stale[y as usize + 1]) {
            self.refresh(y);
        }
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The least cost of any floor.
    pub(super) fn least_cost(&self) -> f64 {
        self.least_costs.iter().copied().fold(f64::INFINITY, f64::min)
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.stride + cell.x as usize
    }

    fn refresh(&mut self, y: i32) {
        let size = self.grid.size();
        let row = self.costs.row(y);
        let entries = &mut self.entries[y as usize * self.stride..][..row.len()];
        entries.fill(EVEN);
        let floor =
            |y: i32| -> Vec<bool> { (0..size.x).map(|x| !self.grid.is_wall(Cell::new(x, y))).collect() };
        let floors = [floor(y - 1), floor(y), floor(y + 1)];
        for (heading, step) in STEPS.into_iter().enumerate() {
            if !(0..size.y).contains(&(y + step.y)) {
                continue;
            }
            let own_floor = &floors[1];
            let next_floor = &floors[(1 + step.y) as usize];
            let next_costs = self.costs.row(y + step.y);
            for x in usize::from(step.x < 0)..row.len() - usize::from(step.x > 0) {
                let next = x.wrapping_add_signed(step.x as isize);
                let mut is_open = own_floor[x] & own_floor[next] & next_floor[x] & next_floor[next];
                if is_open && self.grid.cliffs().is_some() {
                    is_open = !is_barred(&self.grid, Cell::new(x as i32, y), step);
                }
                entries[x] |= u16::from(is_open) << heading;
                entries[x] &= !(EVEN * u16::from(is_open & (next_costs[next] != row[x])));
            }
        }
        let on_floor = row.iter().zip(&floors[1]).filter(|(_, is_floor)| **is_floor);
        self.least_costs[y as usize] = on_floor.fold(f64::INFINITY, |least, (&cost, _)| least.min(cost));
    }
}

/// Whether the cliffs of `grid` bar `step` from `cell`.
fn is_barred(grid: &Grid, cell: Cell, step: Cell) -> bool {
    if step.x == 0 || step.y == 0 {
        return grid.has_cliff(cell, step);
    }
    let corner = cell.min(cell + step);
    grid.cliffs().is_some_and(|cliffs| {
        cliffs.corners.is_wall(corner)
            || cliffs.east.is_wall(corner)
            || cliffs.south.is_wall(corner)
            || cliffs.east.is_wall(corner + Cell::Y)
            || cliffs.south.is_wall(corner + Cell::X)
    })
}

/// The walls of `grid`, and each kind of its cliffs.
fn barriers(grid: &Grid) -> [Grid; 4] {
    match grid.cliffs().cloned() {
        Some(cliffs) => [grid.clone(), cliffs.east, cliffs.south, cliffs.corners],
        None => [grid.clone(), grid.cleared(), grid.cleared(), grid.cleared()],
    }
}
