//! Whether a line can be told from what is behind it.
//!
//! It is measured in pictures that the renderer draws from above, with the line and without. So art, roofs, textures,
//! outlines and blending all count as they are really drawn.

mod lanes;
mod level;
mod line;
mod remedy;
mod response;

use crate::choice::Choice;
use crate::progress::Cancelled;
use crate::render::GpuError;
use crate::scene::Vision;
pub use level::{LevelContrast, Place};
pub use line::{LineContrast, Stretch};
pub use remedy::Remedy;

/// A line is lost below this CIEDE2000 difference. Greys with the ratio of 3 that WCAG asks of graphics are 24 or
/// more apart, and a difference in hue alone is harder to see in something thin.
pub const LEAST_DIFFERENCE: f64 = 20.0;

/// One `T` for each kind of vision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByVision<T>([T; 4]);

impl<T> ByVision<T> {
    fn new(mut make: impl FnMut(Vision) -> T) -> Self {
        Self(std::array::from_fn(|index| make(Vision::ALL[index])))
    }
}

impl<T> std::ops::Index<Vision> for ByVision<T> {
    type Output = T;

    fn index(&self, vision: Vision) -> &T {
        &self.0[vision as usize]
    }
}

/// Why nothing was measured.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ContrastError {
    /// The pictures could not be drawn.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// It was stopped.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
