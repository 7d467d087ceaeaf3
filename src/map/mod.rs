//! Tile maps, and the questions that are asked of them.

mod grid;

pub use grid::{Cell, Grid, SizeError};
