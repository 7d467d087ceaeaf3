//! Where a ribbon's texture comes from.

use std::path::{Path, PathBuf};

use crate::files::FileError;
use crate::limits::TEXTURE_SIDE;
use crate::picture::Picture;

/// A texture for a ribbon. Its x runs towards the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextureSource {
    /// A soft arrow of light, built in.
    Arrow,
    /// The user's own PNG.
    File(PathBuf),
}

impl TextureSource {
    /// What a scene calls [`Self::Arrow`].
    pub const ARROW: &str = "arrow";

    /// Its file, unless it is built in.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Arrow => None,
            Self::File(path) => Some(path),
        }
    }

    /// Its pixels.
    pub fn load(&self) -> Result<Picture, FileError> {
        self.file().map_or_else(|| Ok(arrow()), |path| Picture::read_up_to(path, TEXTURE_SIDE))
    }
}

fn arrow() -> Picture {
    const SIDE: u32 = 64;
    let pixel = |index: u32| {
        let [along, across] = [index % SIDE, index / SIDE].map(|at| (at as f32 + 0.5) / SIDE as f32);
        let off_centre = (2.0 * across - 1.0).abs();
        let phase = (along + 0.4 * off_centre).fract();
        let comet = phase * phase * ((1.0 - phase) * 14.0).min(1.0);
        let light = (0.22 + comet) * ((1.0 - off_centre) * 4.0).min(1.0);
        [150 + (105.0 * comet) as u8, 215 + (40.0 * comet) as u8, 255, (light.min(1.0) * 255.0) as u8]
    };
    Picture { width: SIDE, height: SIDE, rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), scene: None }
}
