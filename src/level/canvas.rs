//! A map under construction: a byte a cell, which readers can fill in any order at full speed.

use crate::files::{ParseError, Place};
use crate::map::Grid;

/// Rows of equal length, `true` for wall. Its size is within the limits.
pub struct Canvas {
    width: usize,
    cells: Vec<bool>,
}

impl Canvas {
    /// All floor. A size past the limits is a fault at `place`.
    pub fn new(width: usize, height: usize, place: Place) -> Result<Self, ParseError> {
        Grid::check_size(width as u64, height as u64).map_err(|cause| ParseError::new(place, cause))?;
        Ok(Self { width, cells: vec![false; width * height] })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Every cell, row after row.
    pub fn cells_mut(&mut self) -> &mut [bool] {
        &mut self.cells
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [bool] {
        &mut self.cells[y * self.width..][..self.width]
    }

    /// Adds a row of floor at the bottom. One row too many is a fault at `place`.
    pub fn add_row(&mut self, place: Place) -> Result<&mut [bool], ParseError> {
        let y = self.height();
        Grid::check_size(self.width as u64, y as u64 + 1).map_err(|cause| ParseError::new(place, cause))?;
        self.cells.resize(self.cells.len() + self.width, false);
        Ok(self.row_mut(y))
    }

    /// The finished map, with wall and floor swapped if `invert`.
    pub fn to_grid(&self, invert: bool) -> Grid {
        let mut grid = Grid::new(self.width as u64, self.height() as u64).expect("the size was checked");
        let pack =
            |cells: &[bool]| cells.iter().rfold(0, |word, &wall| word << 1 | u64::from(wall != invert));
        for (y, row) in (0..).zip(self.cells.chunks(self.width)) {
            for (word, cells) in grid.row_mut(y).iter_mut().zip(row.chunks(64)) {
                *word = pack(cells);
            }
        }
        grid
    }

    pub fn has_walls(&self) -> bool {
        self.cells.contains(&true)
    }
}
