//! Tile maps, and queries on them: distances to walls, and connected regions.

mod cells;
mod cliffs;
mod costs;
mod crossings;
mod distance;
mod field;
mod generate;
mod grid;
mod ground;
mod painted;
mod region;

use glam::DVec2;

pub use cells::Cells;
pub(crate) use cliffs::Cliffs;
pub use costs::CostKind;
pub(crate) use crossings::crossings;
pub use distance::{distance_to_segment, nearest_fraction};
pub use field::Field;
pub use generate::Generator;
pub(crate) use grid::set_bits;
pub use grid::{Cell, Grid, SizeError};
pub use ground::{Ground, Surface};
pub use painted::Painted;
pub use region::{Region, RegionLabels};

/// The cell that holds `point`.
#[inline]
pub fn cell_at(point: DVec2) -> Cell {
    Cell::new(floor(point.x + 0.5), floor(point.y + 0.5))
}

/// `number.floor() as i32`, which is a call into the C library on processors as old as Rust builds for.
#[inline]
fn floor(number: f64) -> i32 {
    let truncated = number as i32;
    truncated.saturating_sub(i32::from(number < f64::from(truncated)))
}

/// The same for `ceil`.
#[inline]
fn ceil(number: f64) -> i32 {
    floor(-number).saturating_neg()
}

/// The cells from `from` to `to`, each sharing an edge with the last, so a wall along them has no gap.
pub fn cells_between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let size = (to - from).abs().as_i64vec2();
    let step = (to - from).signum();
    std::iter::successors(Some(from), move |&cell| {
        let done = (cell - from).abs().as_i64vec2();
        let crosses_column_first = (2 * done.x + 1) * size.y < (2 * done.y + 1) * size.x;
        (cell != to).then(|| cell + step * if crosses_column_first { Cell::X } else { Cell::Y })
    })
}
