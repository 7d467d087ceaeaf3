//! From a scene to its line: [`World`] → [`Route`] → [`Path`](crate::curve::Path) → [`Line`].
//!
//! Each stage is a pure function of the one before and of its own options, which are also the key of its
//! cache. So moving `curve.alpha` does not search again, and changing a colour redoes nothing.

pub(crate) mod pipeline;
mod planner;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::curve::{Line, TooManySamples};
use crate::picture::Picture;
use crate::route::{NoRoute, Route};
use crate::scene::Scene;
pub use crate::world::{LoadError, Stops, World};
pub(crate) use pipeline::{Options, Pipeline};
pub use planner::Planner;

/// Why a scene has a map but no line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoLine {
    /// The search found no way.
    #[error(transparent)]
    Route(#[from] NoRoute),
    /// The line would be past the limit.
    #[error(transparent)]
    TooLong(#[from] TooManySamples),
}

/// Everything that follows from a scene. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Guide {
    /// The level, its walls, and the start and the goal.
    pub world: Arc<World>,
    /// The way over the grid; nothing with free points, or if there is none.
    pub route: Option<Arc<Route>>,
    /// The line, or why there is none.
    pub line: Result<Arc<Line>, NoLine>,
    /// The ribbon's texture.
    pub texture: Option<Arc<Picture>>,
}

impl Guide {
    /// Loads the scene's map, searches it and makes the line. To follow edits, keep a [`Planner`].
    pub fn new(scene: &Scene) -> Result<Self, LoadError> {
        Planner::default().plan(scene, None)
    }

    /// Every file that was read for it: what to watch, and what no output may overwrite.
    pub fn files(&self, scene: &Scene) -> Vec<PathBuf> {
        self.world.level.files.iter().cloned().chain(scene.files().map(Path::to_owned)).collect()
    }
}
