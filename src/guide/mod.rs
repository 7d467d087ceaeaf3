//! From a scene to its line: [`World`] → [`Route`] → [`Path`](crate::curve::Path) → [`Line`].
//!
//! Each stage is a pure function of the one before and of its own options, which are also the key of its
//! cache. So moving `curve.alpha` does not search again, and changing a colour redoes nothing.

mod art;
mod given;
pub(crate) mod pipeline;
mod planner;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::curve::{Line, TooManySamples};
use crate::level::art::LevelArt;
use crate::picture::Picture;
use crate::route::{NoRoute, Route};
use crate::scene::{Scene, Viewpoint};
pub use crate::world::{LoadError, Stops, World};
pub(crate) use art::read_level_art;
pub use given::{BadPath, GivenPath, Terrain};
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
    /// The level's art or the backdrop, if it was planned [with art](Planner::with_art).
    pub art: Option<Arc<LevelArt>>,
}

impl Guide {
    /// Loads the scene's map, searches it and makes the line. To follow edits, keep a [`Planner`].
    pub fn new(scene: &Scene) -> Result<Self, LoadError> {
        Planner::default().plan(scene, None)
    }

    /// Every file that was read for it: what to watch, and what no output may overwrite.
    pub fn files(&self, scene: &Scene) -> Vec<PathBuf> {
        let of_art = self.art.iter().flat_map(|art| &art.files);
        self.world
            .level
            .files
            .iter()
            .chain(of_art)
            .cloned()
            .chain(scene.files().map(Path::to_owned))
            .collect()
    }

    /// What is left out of its art, and why.
    pub(crate) fn art_notices(&self) -> &[String] {
        self.art.as_ref().map_or(&[], |art| &art.notices)
    }

    /// Whether it has art to show.
    pub(crate) fn has_art(&self) -> bool {
        self.art.as_ref().is_some_and(|art| art.shown().is_some())
    }

    /// Whether any of that art is drawn over the line.
    pub(crate) fn has_overhead_art(&self) -> bool {
        let art = self.art.as_ref().and_then(|art| art.shown());
        art.is_some_and(|art| art.layers.iter().any(|layer| layer.is_overhead))
    }

    /// The view in which its level looks as it does in its editor.
    pub(crate) fn editor_view(&self) -> Viewpoint {
        if self.world.level.units.slant().is_some() { Viewpoint::Isometric } else { Viewpoint::Top }
    }

    /// That view, if it has art to show in it.
    pub(crate) fn view_of_art(&self) -> Option<Viewpoint> {
        self.has_art().then(|| self.editor_view())
    }
}
