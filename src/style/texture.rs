//! Where a ribbon's texture comes from.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::files::{self, FileError};
use crate::limits::TEXTURE_SIDE;
use crate::picture::Picture;

/// A texture for a ribbon. Its x runs towards the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextureSource {
    /// A soft arrow of light, built in.
    Arrow,
    /// The user's own PNG.
    File(PathBuf),
    /// A PNG that is inside the scene, as it is in a saved look.
    Embedded(Arc<EmbeddedTexture>),
}

/// A PNG as text. A scene holds it as a data URL: `data:image/png;name=NAME;base64,DATA`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EmbeddedTexture {
    name: String,
    base64: String,
}

impl EmbeddedTexture {
    pub(crate) const PREFIX: &str = "data:image/png;";

    /// Reads a data URL, whose name may be left out.
    pub(crate) fn parse(url: &str) -> Option<Self> {
        let (fields, base64) = url.strip_prefix(Self::PREFIX)?.rsplit_once("base64,")?;
        let name = match fields {
            "" => "texture.png",
            _ => fields.strip_prefix("name=")?.strip_suffix(';')?,
        };
        Some(Self { name: name.to_owned(), base64: base64.to_owned() })
    }

    fn load(&self) -> Result<Picture, FileError> {
        let name = Path::new(&self.name);
        let damaged = |cause| FileError::new(name, format_args!("the embedded texture is damaged: {cause}"));
        Picture::decode(STANDARD.decode(&self.base64).map_err(damaged)?, name, TEXTURE_SIDE)
    }
}

impl fmt::Display for EmbeddedTexture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}name={};base64,{}", Self::PREFIX, self.name, self.base64)
    }
}

impl TextureSource {
    /// What a scene calls [`Self::Arrow`].
    pub const ARROW: &str = "arrow";

    /// Its file, if it has one.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Arrow | Self::Embedded(_) => None,
            Self::File(path) => Some(path),
        }
    }

    /// Its pixels.
    pub fn load(&self) -> Result<Picture, FileError> {
        match self {
            Self::Arrow => Ok(arrow()),
            Self::File(path) => Picture::read_up_to(path, TEXTURE_SIDE),
            Self::Embedded(texture) => texture.load(),
        }
    }

    /// What people know it by.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Arrow => Self::ARROW.to_owned(),
            Self::File(path) => files::name(path),
            Self::Embedded(texture) => texture.name.clone(),
        }
    }

    /// The same texture, with no need of a file. Only the file's name and its pixels are kept.
    pub(crate) fn embedded(&self) -> Result<Self, FileError> {
        let Self::File(path) = self else { return Ok(self.clone()) };
        let mut png = Vec::new();
        let picture = Picture { scene: None, ..self.load()? };
        picture.encode(&mut png).map_err(|cause| FileError::new(path, cause))?;
        Ok(Self::Embedded(Arc::new(EmbeddedTexture { name: self.name(), base64: STANDARD.encode(png) })))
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
