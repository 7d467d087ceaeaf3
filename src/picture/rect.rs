//! A box of pixels.

use std::ops::Range;

use serde::Serialize;

/// A box of pixels, measured from the top left of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rect {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub y: u32,
    /// How many columns it has.
    pub width: u32,
    /// How many rows it has.
    pub height: u32,
}

impl Rect {
    pub(crate) fn spanning(columns: Range<u32>, rows: Range<u32>) -> Self {
        Self { x: columns.start, y: rows.start, width: columns.len() as u32, height: rows.len() as u32 }
    }

    pub(crate) fn pixel(x: u32, y: u32) -> Self {
        Self { x, y, width: 1, height: 1 }
    }

    pub(crate) fn columns(self) -> Range<u32> {
        self.x..self.x + self.width
    }

    pub(crate) fn rows(self) -> Range<u32> {
        self.y..self.y + self.height
    }

    /// The x and y of each pixel, row by row.
    pub(crate) fn pixels(self) -> impl Iterator<Item = (u32, u32)> {
        self.rows().flat_map(move |y| self.columns().map(move |x| (x, y)))
    }

    /// The smallest box that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let hull = |a: Range<u32>, b: Range<u32>| a.start.min(b.start)..a.end.max(b.end);
        Self::spanning(hull(self.columns(), other.columns()), hull(self.rows(), other.rows()))
    }

    /// Wider by `margin` on every side, as far as a picture of `width` and `height` allows.
    pub(crate) fn grown(self, margin: u32, [width, height]: [u32; 2]) -> Self {
        let grow = |span: Range<u32>, end: u32| span.start.saturating_sub(margin)..end.min(span.end + margin);
        Self::spanning(grow(self.columns(), width), grow(self.rows(), height))
    }
}
