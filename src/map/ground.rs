//! The surface that a height for each cell gives: slopes or steps, with cliffs between.
//!
//! Slopes are bilinear between the centres of cells. A cliff takes no part in that, so it stays upright and the
//! ground at its foot stays level. Each quarter of a cell is thus one bilinear patch.

use std::sync::Arc;

use glam::DVec2;

use super::{Cell, Cliffs, Field, cell_at};
use crate::choice::choice;

/// Heights such as 0.6 and 1.1 differ by a little over 0.5 in binary, which must not make a cliff.
const ROUNDING: f64 = 1e-9;

choice! {
    /// How the heights of neighbouring cells are joined.
    Surface {
        /// Smoothly, from centre to centre.
        Slopes = "slopes",
        /// Not at all: each cell is flat.
        Steps = "steps",
    }
}

/// Ground that is not flat. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    heights: Field,
    surface: Surface,
    climb: f64,
    range: [f64; 2],
    /// The range of each row, so that an edit need not read the others.
    row_ranges: Arc<[[f64; 2]]>,
    cliffs: Arc<Cliffs>,
}

impl Ground {
    /// The ground of `heights`, in tiles. Neighbours that differ by more than `climb` have a cliff between them.
    pub fn new(heights: Field, surface: Surface, climb: f64) -> Self {
        let size = heights.size();
        let flat = Self {
            heights: Field::filled(size, 0.0),
            surface,
            climb,
            range: [0.0; 2],
            row_ranges: vec![[0.0; 2]; size.y as usize].into(),
            cliffs: Arc::new(Cliffs::none(size)),
        };
        flat.edited(heights, surface, climb)
    }

    /// The same as [`Ground::new`], at a cost that grows with what differs from this ground.
    pub fn edited(&self, heights: Field, surface: Surface, climb: f64) -> Self {
        if heights.size() != self.heights.size() || climb != self.climb {
            return Self::new(heights, surface, climb);
        }
        let mut row_ranges = Arc::clone(&self.row_ranges);
        let mut cliffs = Arc::clone(&self.cliffs);
        let mut next_row = 0;
        for y in self.heights.changed_rows(&heights) {
            Arc::make_mut(&mut row_ranges)[y as usize] = span(heights.row(y).iter().copied());
            for row in next_row.max(y - 1)..=y {
                Arc::make_mut(&mut cliffs).find_in_row(&heights, self.climb(), row);
            }
            next_row = y + 1;
        }
        let range = span(row_ranges.as_flattened().iter().copied());
        Self { heights, surface, climb, range, row_ranges, cliffs }
    }

    pub(super) fn cliffs(&self) -> &Arc<Cliffs> {
        &self.cliffs
    }

    /// The height of each cell's centre.
    pub fn heights(&self) -> &Field {
        &self.heights
    }

    /// Slopes or steps.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// The greatest difference in height that is no cliff.
    pub fn climb(&self) -> f64 {
        self.climb + ROUNDING
    }

    /// The lowest and the highest point.
    pub fn range(&self) -> [f64; 2] {
        self.range
    }

    /// The height at `point`. Beyond the map, the edge goes on.
    pub fn height_at(&self, point: DVec2) -> f64 {
        self.height_on(cell_at(point), point)
    }

    /// The height of `cell` at `point`, which is on it. On an edge, this tells which side is meant.
    pub fn height_on(&self, cell: Cell, point: DVec2) -> f64 {
        let offset = point - cell.as_dvec2();
        let [centre, along_x, along_y, corner] = self.quarter(cell, offset.signum().as_ivec2());
        let share = 2.0 * offset.abs();
        let near = centre + (along_x - centre) * share.x;
        let far = along_y + (corner - along_y) * share.x;
        near + (far - near) * share.y
    }

    /// The quarter of `cell` that lies `towards` a corner, such as `[1, -1]`, by its heights: at the cell's centre,
    /// at the middles of the edges that x and y lead to, and at that corner.
    pub fn quarter(&self, cell: Cell, towards: Cell) -> [f64; 4] {
        let own = self.heights.get(cell);
        if self.surface == Surface::Steps {
            return [own; 4];
        }
        let [beside_x, beside_y, opposite] =
            [towards * Cell::X, towards * Cell::Y, towards].map(|step| self.heights.get(cell + step));
        let joins = |one: f64, other: f64| (one - other).abs() <= self.climb();
        let joins_x = joins(own, beside_x);
        let joins_y = joins(own, beside_y);
        // The corner is the mean of those of its four cells that can be walked to around it.
        let has_opposite = joins_x && joins(beside_x, opposite) || joins_y && joins(beside_y, opposite);
        let has_x = joins_x || has_opposite && joins(beside_x, opposite);
        let has_y = joins_y || has_opposite && joins(beside_y, opposite);
        let mut rise = 0.0;
        let mut count = 1.0;
        for (is_joined, height) in [(has_x, beside_x), (has_y, beside_y), (has_opposite, opposite)] {
            if is_joined {
                rise += height - own;
                count += 1.0;
            }
        }
        let edge = |is_joined: bool, beside: f64| if is_joined { own + (beside - own) / 2.0 } else { own };
        [own, edge(joins_x, beside_x), edge(joins_y, beside_y), own + rise / count]
    }
}

/// The least and the greatest of `heights`.
fn span(heights: impl Iterator<Item = f64>) -> [f64; 2] {
    heights
        .fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], height| [low.min(height), high.max(height)])
}
