//! Making pictures of scenes: screenshots, films and contact sheets. The window and the command line
//! both come here.

mod caption;
mod clip;
mod film;
mod sheet;
mod size;
mod variation;

use crate::files::FileError;
use crate::frame::Frame;
use crate::guide::{Guide, LoadError};
use crate::picture::Picture;
use crate::progress::Cancelled;
use crate::render::{GpuError, Renderer};
use crate::scene::{Scene, SettingError};
use crate::screenshot::{OwnWalls, Record, Shot};
pub use clip::{Clip, FILM_RATE, Timeline, walk_seconds};
pub use film::film;
pub use sheet::Sheet;
pub use size::{cell_size, film_size, shrunk, still_size};
pub use variation::{CURRENT_LOOK, Variation};

/// Why no picture was made.
#[derive(Clone, Debug, thiserror::Error)]
pub enum OutputError {
    /// It could not be drawn.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// It could not be written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A map or texture could not be read.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A varied key or value is wrong.
    #[error("--vary {0}: {1}")]
    Variation(String, SettingError),
    /// A side of a comparison is asked for that there is not.
    #[error("--vary side: the sides are A and B, in a scene that has one pinned as A")]
    NoSide,
    /// The request is past a limit.
    #[error("{0}")]
    Limit(String),
    /// It was stopped.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Takes `shot` of `scene`. With `record`, the picture carries what it takes to draw it again.
pub fn screenshot(
    renderer: &mut Renderer,
    scene: &Scene,
    guide: &Guide,
    shot: &Shot,
    record: Option<OwnWalls>,
) -> Result<Picture, GpuError> {
    let scene_text = record.map(|own_walls| Record::new(scene, guide, shot.clone(), own_walls).to_text());
    Ok(Picture { scene: scene_text, ..renderer.capture(&Frame::new(scene, guide, shot))? })
}
