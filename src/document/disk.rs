//! What is known of a document's scene file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Obstacle, merge};
use crate::files::{self, FileError};
use crate::limits::SCENE_BYTES;
use crate::map::Cell;
use crate::scene::{Draft, SceneText};

/// A scene file at one moment.
#[derive(Clone, Debug, PartialEq)]
pub enum DiskState {
    /// It holds a scene.
    Readable {
        /// As it is written.
        text: Arc<str>,
        /// What that says, with its paths resolved.
        content: Arc<SceneText>,
    },
    /// It is there, but is no scene.
    Unreadable {
        /// As it is written, if it could be read at all.
        text: Option<Arc<str>>,
        /// What is wrong.
        error: FileError,
    },
    /// It is gone.
    Missing,
}

impl DiskState {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Self {
        match files::read_text(path, SCENE_BYTES) {
            Ok(text) => Self::of(text.into(), path),
            Err(_) if !path.exists() => Self::Missing,
            Err(error) => Self::Unreadable { text: None, error },
        }
    }

    /// The state of the file at `path` when it holds `text`.
    pub(super) fn of(text: Arc<str>, path: &Path) -> Self {
        match SceneText::parse_file(&text, path) {
            Ok(mut content) => {
                // Two spellings of one path must not look like an edit.
                content.draft.map_paths(files::resolved);
                Self::Readable { text, content: Arc::new(content) }
            }
            Err(error) => Self::Unreadable { text: Some(text), error },
        }
    }
}

/// The file that a document is saved to.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneFile {
    /// Where it is.
    pub path: PathBuf,
    /// How it was when it was last read.
    pub disk: DiskState,
    /// Its text when it was last a scene, for the sake of the comments.
    pub(super) last_text: Option<Arc<str>>,
    /// The tile that its cells count from while it states no `map.origin`.
    pub(super) unstated_origin: Option<Cell>,
}

impl SceneFile {
    /// The file at `path`, which was found to be as `disk` says.
    pub fn new(path: &Path, disk: DiskState) -> Self {
        let mut file = Self {
            path: files::resolved(path),
            disk: DiskState::Missing,
            last_text: None,
            unstated_origin: None,
        };
        file.set_disk(disk);
        file
    }

    pub(super) fn set_disk(&mut self, disk: DiskState) {
        if let DiskState::Readable { text, .. } = &disk {
            self.last_text = Some(Arc::clone(text));
        }
        self.disk = disk;
    }

    /// What it holds, if it can be read.
    pub fn draft_on_disk(&self) -> Option<Draft> {
        let DiskState::Readable { content, .. } = &self.disk else { return None };
        let mut draft = content.draft.clone();
        draft.scene.map.origin = draft.scene.map.origin.or(self.unstated_origin);
        Some(draft)
    }

    /// What stands in the way of saving `draft`, which was made from `base`.
    pub(super) fn obstacle(&self, base: &Draft, draft: &Draft) -> Option<Obstacle> {
        match &self.disk {
            DiskState::Missing => Some(Obstacle::Deleted),
            DiskState::Unreadable { error, .. } => Some(Obstacle::Unreadable(error.clone())),
            DiskState::Readable { .. } => {
                let theirs = self.draft_on_disk().filter(|theirs| theirs != base)?;
                let conflicts = merge(base, &theirs, draft).conflicts;
                (!conflicts.is_empty()).then_some(Obstacle::Conflict(conflicts))
            }
        }
    }
}
