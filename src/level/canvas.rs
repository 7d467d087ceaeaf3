//! A map under construction: a byte a cell, which can be filled in any order at full speed.

use glam::IVec2;

use crate::files::{ParseError, Place};
use crate::map::{Cell, Grid};

/// Rows of equal length, `true` for wall. Its size is within the limits.
#[derive(Clone, PartialEq)]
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

    /// All floor, at a size that has been checked.
    pub fn blank(size: IVec2) -> Self {
        Self { width: size.x as usize, cells: vec![false; size.x as usize * size.y as usize] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.width as i32, self.height() as i32)
    }

    /// Every cell, row after row.
    pub fn cells(&self) -> &[bool] {
        &self.cells
    }

    pub fn row(&self, y: usize) -> &[bool] {
        &self.cells[y * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [bool] {
        &mut self.cells[y * self.width..][..self.width]
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let x = usize::try_from(cell.x).ok().filter(|&x| x < self.width)?;
        let index = usize::try_from(cell.y).ok()?.checked_mul(self.width)?.checked_add(x)?;
        (index < self.cells.len()).then_some(index)
    }

    /// Nothing for a cell that is off the map.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<bool> {
        self.index(cell).map(|index| self.cells[index])
    }

    /// Makes `cell` a wall, if it is on the map.
    #[inline]
    pub fn mark(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = true;
        }
    }

    pub fn count(&self) -> usize {
        self.cells.iter().map(|&cell| usize::from(cell)).sum()
    }

    /// What `rule` makes of each cell and the same cell of `other`.
    pub fn combined(&self, other: &Self, rule: impl Fn(bool, bool) -> bool) -> Self {
        let cells = self.cells.iter().zip(&other.cells).map(|(&own, &other)| rule(own, other));
        Self { width: self.width, cells: cells.collect() }
    }

    /// Swaps wall and floor.
    pub fn invert(&mut self) {
        for cell in &mut self.cells {
            *cell = !*cell;
        }
    }

    /// Adds a row of floor at the bottom. One row too many is a fault at `place`.
    pub fn add_row(&mut self, place: Place) -> Result<&mut [bool], ParseError> {
        let y = self.height();
        Grid::check_size(self.width as u64, y as u64 + 1).map_err(|cause| ParseError::new(place, cause))?;
        self.cells.resize(self.cells.len() + self.width, false);
        Ok(self.row_mut(y))
    }

    /// The finished map.
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::new(self.width as u64, self.height() as u64).expect("the size was checked");
        let pack = |cells: &[bool]| cells.iter().rfold(0, |word, &wall| word << 1 | u64::from(wall));
        for (y, row) in (0..).zip(self.cells.chunks(self.width)) {
            for (word, cells) in grid.row_mut(y).iter_mut().zip(row.chunks(64)) {
                *word = pack(cells);
            }
        }
        grid
    }
}
