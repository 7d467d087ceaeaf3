//! The example that has a level of its own. Its files are in the program, and are written out when it is opened.

use std::fs;
use std::path::Path;

use crate::files::{self, FileError};
use crate::scene::Scene;
use crate::scene::presets::VILLAGE;

macro_rules! level_files {
    ($($name:literal),+) => {
        &[$(($name, include_bytes!(concat!("../../assets/examples/village/", $name)))),+]
    };
}

const FILES: &[(&str, &[u8])] = level_files!("village.tmx", "tiles.tsx", "tiles.png", "trees.png");

/// The village's scene, with its level under `folder`. Files that are there already stay: they may have been edited.
pub(super) fn unpack(folder: &Path) -> Result<Scene, FileError> {
    let level_folder = folder.join(VILLAGE.name);
    fs::create_dir_all(&level_folder).map_err(|cause| FileError::new(&level_folder, cause))?;
    for (name, content) in FILES {
        let path = level_folder.join(name);
        if !path.exists() {
            files::write(&path, content)?;
        }
    }
    let mut scene = VILLAGE.scene();
    scene.map_paths(|file| folder.join(file));
    Ok(scene)
}
