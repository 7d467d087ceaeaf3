//! A style for the ribbon, and the file that holds one.

use std::path::Path;

use super::{Draft, RibbonSettings, Scene, SceneText, TextureSource, rewrite};
use crate::files::{self, FileError};
use crate::limits::SCENE_BYTES;

/// A style for the ribbon. It holds its texture, so it needs no other file, and neither does a scene that takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    ribbon: RibbonSettings,
    /// The `curve.smooth` that it needs, as one does whose texture repeats on each segment.
    smooth: Option<u32>,
}

impl Look {
    /// The look of `scene`.
    pub fn of(scene: &Scene) -> Result<Self, FileError> {
        let needs_smooth = scene.ribbon.texture.is_some() && scene.ribbon.counts_segments();
        Self { ribbon: scene.ribbon.clone(), smooth: needs_smooth.then_some(scene.curve.smooth) }
            .with_texture()
    }

    /// The look that `text` states, where `scene` was read from that.
    pub(super) fn stated(scene: Scene, text: &str) -> Self {
        let table = SceneText::table(text).unwrap_or_default();
        let states_smooth = table.get("curve").is_some_and(|curve| curve.get("smooth").is_some());
        Self { ribbon: scene.ribbon, smooth: states_smooth.then_some(scene.curve.smooth) }
    }

    /// Reads a look file, or the look of a scene file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = files::read_text(path, SCENE_BYTES)?;
        Self::stated(SceneText::parse_file(&text, path)?.draft.scene, &text).with_texture()
    }

    fn with_texture(mut self) -> Result<Self, FileError> {
        self.ribbon.texture = self.ribbon.texture.as_ref().map(TextureSource::embedded).transpose()?;
        Ok(self)
    }

    /// Replaces `path` with it. The comments, order and spelling of `old_text` are kept.
    pub(super) fn write(&self, path: &Path, old_text: Option<&str>) -> Result<(), FileError> {
        let mut draft = Draft::from(Scene { ribbon: self.ribbon.clone(), ..Scene::default() });
        draft.scene.curve.smooth = self.smooth.unwrap_or(draft.scene.curve.smooth);
        let updated = old_text.and_then(|old| rewrite::updated(old, &draft, files::folder_of(path)));
        let text = updated.unwrap_or_else(|| draft.to_toml());
        // A scene may state its default smooth or leave it out. To a look that is a difference.
        let mut document: toml_edit::DocumentMut =
            text.parse().map_err(|cause| FileError::new(path, cause))?;
        let curve = document.get_mut("curve").and_then(toml_edit::Item::as_table_like_mut);
        match (self.smooth, curve) {
            (None, Some(curve)) => _ = curve.remove("smooth"),
            (Some(_), Some(curve)) if curve.contains_key("smooth") => {}
            (Some(smooth), _) => document["curve"]["smooth"] = toml_edit::value(i64::from(smooth)),
            (None, None) => {}
        }
        files::write(path, document.to_string())
    }

    /// Whether `ribbon` is in this look. A texture file counts as the one of its name in the look.
    pub fn is_on(&self, ribbon: &RibbonSettings) -> bool {
        let is_its_source = |(own, other): (&TextureSource, &TextureSource)| {
            other.file().is_some() && own.name() == other.name()
        };
        if self.ribbon.texture.as_ref().zip(ribbon.texture.as_ref()).is_some_and(is_its_source) {
            self.ribbon == RibbonSettings { texture: self.ribbon.texture.clone(), ..ribbon.clone() }
        } else {
            self.ribbon == *ribbon
        }
    }

    /// `scene` in this look. If the look before it set the smooth, and the user has left that alone, the
    /// user's own comes back.
    pub fn applied_to(&self, scene: &Scene) -> Scene {
        let own_smooth = match scene.curve.look_smooth {
            Some([own, of_look]) if of_look == scene.curve.smooth => own,
            _ => scene.curve.smooth,
        };
        let smooth = self.smooth.unwrap_or(own_smooth);
        let mut styled = Scene { ribbon: self.ribbon.clone(), ..scene.clone() };
        styled.curve.smooth = smooth;
        styled.curve.look_smooth = (smooth != own_smooth).then_some([own_smooth, smooth]);
        styled
    }
}
