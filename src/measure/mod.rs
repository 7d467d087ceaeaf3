//! What is wrong with a line, in figures and in places; and the same over a whole level.

pub mod audit;
mod figures;
mod marks;
mod profile;
mod report;
mod span;

pub use figures::{Figures, lowest_smooth};
pub use marks::{Mark, Trouble, marks};
pub use profile::{Reading, profile};
