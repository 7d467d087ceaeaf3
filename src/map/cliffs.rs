//! The edges between cells that cannot be crossed. A grid carries them, so all that avoids its walls avoids them.

use std::sync::Arc;

use glam::DVec2;

use super::{Cell, Field, Grid, Ground};

/// What parts neighbouring cells. Each is a map with a wall on the cell to the left of it, or above it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cliffs {
    /// The edges to the right of cells.
    pub east: Grid,
    /// The edges below them.
    pub south: Grid,
    /// The corners at their bottom right that no diagonal step crosses. These bar the search, and not the line.
    pub corners: Grid,
}

impl Cliffs {
    pub(super) fn none(size: Cell) -> Self {
        let clear = Grid::all_floor(size);
        Self { east: clear.clone(), south: clear.clone(), corners: clear }
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.east.has_walls() && !self.south.has_walls() && !self.corners.has_walls()
    }

    /// Finds those that belong to row `y`.
    pub(super) fn find_in_row(&mut self, heights: &Field, climb: f64, y: i32) {
        let row = heights.row(y);
        let below = heights.row((y + 1).min(heights.size().y - 1));
        self.east.set_row(y, row.array_windows().map(|[left, right]| (left - right).abs() > climb));
        self.south.set_row(y, row.iter().zip(below).map(|(upper, lower)| (upper - lower).abs() > climb));
        let is_steep = |(&[a, b], &[c, d]): (&[f64; 2], &[f64; 2])| {
            a.max(b).max(c.max(d)) - a.min(b).min(c.min(d)) > climb
        };
        self.corners.set_row(y, row.array_windows().zip(below.array_windows()).map(is_steep));
    }
}

impl Grid {
    /// The same walls, with the cliffs of `ground`, which has the same size.
    pub fn with_cliffs(mut self, ground: Option<&Ground>) -> Self {
        self.cliffs = ground.map(Ground::cliffs).filter(|cliffs| !cliffs.is_empty()).map(Arc::clone);
        self
    }

    pub(crate) fn cliffs(&self) -> Option<&Cliffs> {
        self.cliffs.as_deref()
    }

    /// Whether a cliff parts `cell` from the one that a straight `step` leads to.
    pub fn has_cliff(&self, cell: Cell, step: Cell) -> bool {
        let Some(cliffs) = self.cliffs() else { return false };
        let edges = if step.y == 0 { &cliffs.east } else { &cliffs.south };
        let owner = cell.min(cell + step);
        edges.contains(owner) && edges.is_wall(owner)
    }

    /// Passes both ends of each cliff edge of the cells from `low` to `high` to `visit`, unless it is a wall's edge too.
    pub(crate) fn visit_cliffs(&self, low: Cell, high: Cell, mut visit: impl FnMut([DVec2; 2])) {
        let Some(cliffs) = self.cliffs() else { return };
        for y in (low.y - 1).max(0)..=high.y.min(self.height() - 1) {
            for (edges, along) in [(&cliffs.east, DVec2::Y), (&cliffs.south, DVec2::X)] {
                for x in edges.walls_in_row(y, low.x - 1..=high.x) {
                    let cell = Cell::new(x, y);
                    if !self.is_wall(cell) && !self.is_wall(cell + Cell::ONE - along.as_ivec2()) {
                        let corner = cell.as_dvec2() + 0.5;
                        visit([corner - along, corner]);
                    }
                }
            }
        }
    }
}
