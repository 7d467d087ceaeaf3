//! Getting a scene's art: that of its level, or its backdrop. Only what draws asks for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cache::Cache;
use crate::files;
use crate::level::art::{ArtSelection, LevelArt, Role};
use crate::scene::Scene;
use crate::world::LoadError;

/// Reads art, and keeps it for the next scene.
#[derive(Debug, Default)]
pub(super) struct ArtLoader {
    level: Cache<(PathBuf, ArtSelection), Arc<LevelArt>>,
    backdrop: Cache<PathBuf, Result<Arc<LevelArt>, LoadError>>,
}

impl ArtLoader {
    pub fn load(&mut self, scene: &Scene) -> Result<Option<Arc<LevelArt>>, LoadError> {
        if let Some(path) = &scene.stage.backdrop {
            let read = || LevelArt::read_picture(path).map(Arc::new).map_err(LoadError::Backdrop);
            return self.backdrop.get(path.clone(), read).clone().map(Some);
        }
        let Some(path) = scene.map.file.clone().filter(|_| scene.stage.art) else { return Ok(None) };
        let read = || Arc::new(read_level_art(scene, None));
        Ok(Some(Arc::clone(self.level.get((path, selection(scene, None)), read))))
    }
}

/// The art of the level that gives `scene` its map. With `within`, no file outside that folder is read.
pub(crate) fn read_level_art(scene: &Scene, within: Option<&Path>) -> LevelArt {
    let mut selection = selection(scene, within);
    let mut file = scene.map.file.clone();
    if let Some(path) = file.take_if(|path| files::extension(path) == "toml") {
        let is_allowed = within.is_none_or(|folder| files::check_within(&path, folder).is_ok());
        // If that scene cannot be read, reading the walls reports it.
        if is_allowed && let Ok(lender) = Scene::load(&path) {
            file = lender.map.file;
            selection.level = lender.map.level;
        }
    }
    file.map(|path| LevelArt::read(&path, &selection)).unwrap_or_default()
}

fn selection(scene: &Scene, within: Option<&Path>) -> ArtSelection {
    let stage = &scene.stage;
    let lists = [
        (&stage.hidden_layers, Role::Hidden),
        (&stage.overhead_layers, Role::Overhead),
        (&stage.floor_layers, Role::Floor),
    ];
    let roles =
        lists.into_iter().flat_map(|(names, role)| names.0.iter().map(move |name| (name.clone(), role)));
    ArtSelection {
        level: scene.map.level.clone(),
        roles: roles.collect(),
        within: within.map(Path::to_owned),
    }
}
