//! The last two stages of the pipeline: the [`Path`] through a route's waypoints, and the [`Line`] of its samples.

mod banded;
mod centre;
mod contact;
mod course;
mod drape;
mod fillet;
mod flowing;
mod footprint;
mod limit;
pub(crate) mod line;
mod outline;
mod path;
mod relax;
mod repair;
mod rounded;
mod shape;
mod sinking;
pub(crate) mod spline;
pub(crate) mod strip;
pub(crate) mod thin;
mod thrift;

pub(crate) use course::Course;
pub use footprint::Footprint;
pub use line::Line;
pub(crate) use line::SegmentPosition;
pub(crate) use outline::STOP_ROOM;
pub(crate) use path::is_same_point;
pub use path::{Path, TooManySamples};
pub(crate) use shape::thinning;
pub use sinking::Sinking;
pub use spline::{Piece, Spline};
pub(crate) use thin::{thin, thin_points};
