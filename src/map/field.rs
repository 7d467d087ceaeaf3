//! A number for each cell: a cost or a height.

use std::fmt;
use std::sync::Arc;

use glam::DVec2;

use super::{Cell, crossings};

/// A number for each cell of a map.
///
/// Cloning and comparing are cheap at any size, because clones share the rows that they have in common.
#[derive(Clone)]
pub struct Field {
    size: Cell,
    rows: Arc<[Arc<[f64]>]>,
}

impl Field {
    /// A field of `size` that has `value` everywhere. It takes the memory of one row.
    pub fn filled(size: Cell, value: f64) -> Self {
        let row: Arc<[f64]> = vec![value; size.x as usize].into();
        Self { size, rows: vec![row; size.y as usize].into() }
    }

    /// A field of `size` with the value that `value_of` gives each cell, row by row.
    pub fn from_fn(size: Cell, mut value_of: impl FnMut(Cell) -> f64) -> Self {
        let rows = (0..size.y).map(|y| (0..size.x).map(|x| value_of(Cell::new(x, y))).collect());
        Self { size, rows: rows.collect() }
    }

    /// A field of `size` with these rows, which fill it.
    pub(crate) fn from_rows(size: Cell, rows: Vec<Vec<f64>>) -> Self {
        Self { size, rows: rows.into_iter().map(Arc::from).collect() }
    }

    /// Width and height.
    pub fn size(&self) -> Cell {
        self.size
    }

    /// The value of `cell`, or of the nearest cell on the map.
    #[inline]
    pub fn get(&self, cell: Cell) -> f64 {
        let cell = cell.clamp(Cell::ZERO, self.size - 1);
        self.rows[cell.y as usize][cell.x as usize]
    }

    /// Changes the value of `cell`. Cells outside the map are left alone.
    pub fn set(&mut self, cell: Cell, value: f64) {
        if cell == cell.clamp(Cell::ZERO, self.size - 1) && self.get(cell) != value {
            self.row_mut(cell.y)[cell.x as usize] = value;
        }
    }

    /// Row `y`, which is on the map.
    #[inline]
    pub fn row(&self, y: i32) -> &[f64] {
        &self.rows[y as usize]
    }

    /// Row `y` for writing.
    pub fn row_mut(&mut self, y: i32) -> &mut [f64] {
        Arc::make_mut(&mut Arc::make_mut(&mut self.rows)[y as usize])
    }

    /// The least and the greatest value.
    pub fn range(&self) -> [f64; 2] {
        let mut range = [f64::INFINITY, f64::NEG_INFINITY];
        for same_rows in self.rows.chunk_by(Arc::ptr_eq) {
            for &value in &*same_rows[0] {
                range = [range[0].min(value), range[1].max(value)];
            }
        }
        range
    }

    /// The rows that differ in `other`, which has the same size. Shared rows are not read.
    pub fn changed_rows<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = i32> + 'a {
        debug_assert_eq!(self.size, other.size);
        let rows = (0..).zip(self.rows.iter().zip(other.rows.iter()));
        // A field that is mostly one value has the same row many times over.
        let mut last_equal = None;
        rows.filter(move |(_, (old, new))| {
            let pair = Some([old.as_ptr().addr(), new.as_ptr().addr()]);
            let is_equal = Arc::ptr_eq(old, new) || pair == last_equal || old == new;
            if is_equal {
                last_equal = pair;
            }
            !is_equal
        })
        .map(|(y, _)| y)
    }

    /// The sum of each cell's value times the length that the line through `points` has on it: its cost.
    pub fn along(&self, points: &[DVec2]) -> f64 {
        let of_segment = |&[from, to]: &[DVec2; 2]| {
            let shares = crossings(from, to).map(|(cell, [entered, left])| self.get(cell) * (left - entered));
            from.distance(to) * shares.sum::<f64>()
        };
        points.array_windows().map(of_segment).sum()
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rows, &other.rows)
            || self.size == other.size && self.changed_rows(other).next().is_none()
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({} x {}, {:?})", self.size.x, self.size.y, self.range())
    }
}
