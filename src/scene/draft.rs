//! All that a scene file holds, and saving it.

use std::path::Path;

use super::text::SceneText;
use super::{FORMAT, Scene, rewrite};
use crate::files::{self, FileError};
use crate::limits::SCENE_BYTES;
use crate::map::Cell;

/// A scene, and the settings that it is being compared with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    /// The scene, which is side B of a comparison.
    pub scene: Scene,
    /// The tuning of side A. Its other keys have their defaults.
    pub side_a: Option<Scene>,
}

impl From<Scene> for Draft {
    fn from(scene: Scene) -> Self {
        Self { scene, side_a: None }
    }
}

impl Draft {
    /// `scene`, with the tuning of `side_a` beside it.
    pub fn comparing(scene: Scene, side_a: &Scene) -> Self {
        Self { scene, side_a: Some(Scene::default().with_tuning_of(side_a)) }
    }

    /// Side A as a whole scene: on the same map, with the same stops and camera.
    pub fn scene_a(&self) -> Option<Scene> {
        self.side_a.as_ref().map(|side_a| self.scene.with_tuning_of(side_a))
    }

    /// This draft with the default camera, for telling an edit from looking around.
    pub(crate) fn without_camera(&self) -> Self {
        Self { scene: self.scene.without_camera(), side_a: self.side_a.clone() }
    }

    /// See [`Scene::counted_from`].
    pub(crate) fn counted_from(&self, origin: Option<Cell>) -> Self {
        Self { scene: self.scene.counted_from(origin).into_owned(), side_a: self.side_a.clone() }
    }

    /// Passes the path of each file that either side names through `change`.
    pub(crate) fn map_paths(&mut self, change: impl Fn(&Path) -> std::path::PathBuf) {
        self.scene.map_paths(&change);
        if let Some(side_a) = &mut self.side_a {
            side_a.map_paths(&change);
        }
    }

    /// Replaces `path` with this draft, and returns what was written. The files that it names are written
    /// relative to `path`. The comments, order and spelling of `old_text` are kept.
    pub fn save(&self, path: &Path, old_text: Option<&str>) -> Result<String, FileError> {
        let files = self.scene.files().chain(self.side_a.iter().flat_map(Scene::files));
        files::protect_inputs(path, files)?;
        let folder = files::folder_of(path);
        let mut saved = self.clone();
        saved.map_paths(|file| files::relative_to(file, folder));
        let text =
            old_text.and_then(|old| rewrite::updated(old, &saved, folder)).unwrap_or_else(|| saved.to_toml());
        // What could not be opened again is not saved.
        super::text::check_size(&text).map_err(|error| error.in_file(path))?;
        files::write(path, &text)?;
        Ok(text)
    }
}

/// The text of the file that saving to `path` would replace, if there is one. A scene from a newer release
/// is refused, since it may hold what this one would drop.
pub fn text_to_replace(path: &Path) -> Result<Option<String>, FileError> {
    if !path.is_file() {
        return Ok(None);
    }
    let Ok(text) = files::read_text(path, SCENE_BYTES) else { return Ok(None) };
    if let Ok(table) = super::text::parse_toml(&text)
        && table.get("format").and_then(toml::Value::as_integer) > Some(FORMAT)
    {
        super::text::format_of(&table, &text).map_err(|error| error.in_file(path))?;
    }
    Ok(Some(text))
}

impl Scene {
    /// Reads a scene file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Ok(SceneText::read(path)?.draft.scene)
    }

    /// Replaces the scene in the file at `path`, keeping that file's comments. The files that it names are
    /// written relative to it.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let old_text = text_to_replace(path)?;
        let old = old_text.as_deref().and_then(|text| SceneText::parse_file(text, path).ok());
        let draft = Draft { scene: self.clone(), side_a: old.and_then(|old| old.draft.side_a) };
        draft.save(path, old_text.as_deref())?;
        Ok(())
    }
}
