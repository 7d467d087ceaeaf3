//! A set of cells that is cheap to copy and to change, however many it holds.

use std::sync::LazyLock;

use super::{Cell, Grid};
use crate::limits::MAP_SIDE;

/// Every set starts as a copy of this one, so all share the rows in which they hold nothing.
static EMPTY: LazyLock<Grid> =
    LazyLock::new(|| Grid::new(MAP_SIDE.into(), MAP_SIDE.into()).expect("the limit is within the limit"));

/// A set of cells, within the size of the largest map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells(Grid);

impl Default for Cells {
    fn default() -> Self {
        Self(EMPTY.clone())
    }
}

impl Cells {
    /// The walls of `grid`, which is as large as a map can be.
    pub(crate) fn from_grid(grid: Grid) -> Self {
        debug_assert_eq!(grid.size(), EMPTY.size());
        Self(grid)
    }

    /// The largest map, with a wall on each of its cells.
    pub(crate) fn as_grid(&self) -> &Grid {
        &self.0
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.0 == *EMPTY
    }

    /// Adds `cell` or takes it out.
    pub fn set(&mut self, cell: Cell, is_member: bool) {
        self.0.set_wall(cell, is_member);
    }

    /// Its cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        EMPTY.changes(&self.0)
    }

    /// Its cells as runs along the rows: a first cell and a count.
    pub fn runs(&self) -> Vec<(Cell, i32)> {
        let mut runs: Vec<(Cell, i32)> = Vec::new();
        // Not a `for` loop: see `Grid::changes`.
        self.iter().for_each(|cell| match runs.last_mut() {
            Some((first, count)) if *first + Cell::X * *count == cell => *count += 1,
            _ => runs.push((cell, 1)),
        });
        runs
    }
}
