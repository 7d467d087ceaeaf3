//! From waypoints to the line that is drawn.

mod line;
mod repair;
mod spline;

pub use line::{Line, Shape, Spot, TooManySamples};
pub use spline::{Span, Vector, spans};
