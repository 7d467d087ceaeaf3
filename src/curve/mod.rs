//! The last two stages of the pipeline: the [`Path`] through a route's waypoints, and the [`Line`] of its samples.

mod banded;
mod centre;
mod contact;
mod fillet;
mod flowing;
mod limit;
pub(crate) mod line;
mod outline;
mod path;
mod relax;
mod repair;
mod rounded;
mod shape;
pub(crate) mod spline;
pub(crate) mod strip;
pub(crate) mod thin;

pub use line::Line;
pub(crate) use line::SegmentPosition;
pub use path::{Path, TooManySamples};
pub(crate) use shape::thinning;
pub use spline::{Piece, Spline};
pub(crate) use thin::thin;
