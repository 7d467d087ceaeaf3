//! What is kept between runs: recent files, the user's looks, and the work of windows that died.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Editor, TaskKind};
use crate::document::RecoveryCopy;
use crate::files;
use crate::limits::SCENE_BYTES;
use crate::scene::saved_looks::{SavedLook, SavedLooks};

const MOST_RECENT: usize = 10;
const RECENT_FILE: &str = "recent.txt";
const EXAMPLES_FOLDER: &str = "examples";
const RECOVERY_FOLDER: &str = "unsaved";

/// The content of Wayline's own folder.
#[derive(Debug, Default)]
pub struct UserData {
    /// The files opened or saved last, newest first.
    pub recent: Vec<PathBuf>,
    /// The user's looks.
    pub looks: Vec<SavedLook>,
    /// Work that can be recovered, newest first.
    pub recovery_copies: Vec<RecoveryCopy>,
    folder: Option<PathBuf>,
}

impl UserData {
    /// Without a folder, nothing is kept.
    pub(super) fn read(folder: Option<PathBuf>) -> Self {
        let Some(folder) = folder else { return Self::default() };
        Self {
            recent: read_recent(&folder),
            looks: SavedLooks::within(Some(&folder)).read_all(),
            recovery_copies: RecoveryCopy::find_all(&folder.join(RECOVERY_FOLDER)),
            folder: Some(folder),
        }
    }

    /// Where the examples that have files are written. Each release has its own.
    pub fn examples_folder(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(EXAMPLES_FOLDER).join(env!("CARGO_PKG_VERSION")))
    }

    pub(super) fn saved_looks(&self) -> SavedLooks {
        SavedLooks::within(self.folder.as_deref())
    }

    pub(super) fn recovery_folder(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(RECOVERY_FOLDER))
    }
}

impl Editor {
    /// Puts `path` at the top of the recent files.
    pub(super) fn remember(&mut self, path: PathBuf) {
        let Some(folder) = self.user_data.folder.clone() else { return };
        self.tasks.spawn(
            TaskKind::UserData,
            move |_| add_recent(&folder, files::resolved(&path)),
            |editor, recent| editor.user_data.recent = recent,
        );
    }

    pub(super) fn delete_recovery_copy(&mut self, copy: RecoveryCopy) {
        self.user_data.recovery_copies.retain(|other| *other != copy);
        self.tasks.spawn(TaskKind::UserData, move |_| copy.delete(), |_, ()| {});
    }
}

fn read_recent(folder: &Path) -> Vec<PathBuf> {
    let text = files::read_text(&folder.join(RECENT_FILE), SCENE_BYTES).unwrap_or_default();
    text.lines().map(PathBuf::from).collect()
}

/// Reads the list afresh, since another window may have added to it.
fn add_recent(folder: &Path, path: PathBuf) -> Vec<PathBuf> {
    let mut recent = read_recent(folder);
    recent.retain(|older| *older != path);
    recent.insert(0, path);
    recent.truncate(MOST_RECENT);
    let lines: Vec<_> = recent.iter().map(|path| path.to_string_lossy()).collect();
    // The list is a convenience, and not worth an error.
    _ = fs::create_dir_all(folder);
    _ = files::write(&folder.join(RECENT_FILE), lines.join("\n"));
    recent
}
