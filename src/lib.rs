//! The guide line that a game draws from a character to its goal.

pub mod compare;
pub mod files;
pub mod level;
pub mod limits;
pub mod map;
pub mod picture;
pub mod random;
