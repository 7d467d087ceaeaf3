//! What is wrong with a line, in numbers and in places.

mod bends;
mod marks;
mod metrics;
mod piece;
mod profile;

pub use marks::{Mark, Problem, marks};
pub use metrics::{Metrics, sampling_error};
pub use profile::{Reading, profile};
