//! The last two stages of the pipeline: the [`Path`] through a route's waypoints, and the [`Line`] of its samples.

pub(crate) mod line;
mod path;
mod repair;
pub(crate) mod spline;
pub(crate) mod strip;
pub(crate) mod thin;

pub use line::Line;
pub(crate) use line::SegmentPosition;
pub use path::{Path, TooManySamples};
pub use spline::{Piece, Spline};
pub(crate) use thin::thin;
