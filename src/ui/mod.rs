//! x
pub mod theme;
