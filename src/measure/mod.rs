//! What is wrong with a line, in numbers and in places.

mod bends;
mod marks;
mod metrics;
mod piece;
mod profile;
mod remedy;

pub use marks::{Mark, Problem, marks};
pub use metrics::{Metrics, sampling_error};
pub use profile::{Reading, profile};
pub use remedy::Remedy;
