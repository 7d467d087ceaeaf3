//! Saving a document without overwriting anybody's work unasked.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Contents, DiskState, SceneFile, Source};
use crate::files::{self, FileError};
use crate::scene::Draft;
use crate::scene::draft::text_to_replace;

/// Why saving needs an answer from the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// Another program has changed these keys, and so has this window.
    Conflict(Vec<&'static str>),
    /// The file holds edits that cannot be read, and so cannot be merged.
    Unreadable(FileError),
    /// Somebody has deleted or moved it.
    Deleted,
    /// It is marked as not to be changed.
    ReadOnly,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Conflict(keys) => {
                write!(f, "The file was changed outside this window too, in {}.", keys.join(", "))
            }
            Self::Unreadable(error) => write!(f, "The file has changes that cannot be read: {error}"),
            Self::Deleted => f.write_str("The scene's file has been deleted or moved."),
            Self::ReadOnly => f.write_str("The file is read-only."),
        }
    }
}

/// A save that is ready to run on any thread.
#[derive(Clone, Debug)]
pub struct SaveJob {
    pub(super) contents: Contents,
    pub(super) path: PathBuf,
    pub(super) overwrite: Option<DiskState>,
}

/// What came of a save.
#[derive(Clone, Debug)]
pub enum SaveOutcome {
    /// Give these to [`Document::finish_save`](super::Document::finish_save).
    Saved {
        /// The draft that the job was made with.
        sent: Box<Draft>,
        /// The file as it is now.
        file: Box<SceneFile>,
    },
    /// Nothing was written.
    Blocked {
        /// Why not.
        obstacle: Obstacle,
        /// What the document's own file was found to hold, if that is the one in question.
        found: Option<DiskState>,
    },
}

impl SaveJob {
    /// Reads the file again, merges what has changed in it, and writes the result. None of `inputs`, the files
    /// that the level was read from, is replaced.
    pub fn run(mut self, inputs: &[PathBuf]) -> Result<SaveOutcome, FileError> {
        files::expect_extension(&self.path, "toml")?;
        files::protect_inputs(&self.path, inputs)?;
        let replaced_text = text_to_replace(&self.path)?;
        if files::is_read_only(&self.path) {
            return Ok(SaveOutcome::Blocked { obstacle: Obstacle::ReadOnly, found: None });
        }
        let sent = self.contents.draft.clone();
        // The user has chosen any other file by name, and has been asked about replacing it.
        if matches!(&self.contents.source, Source::SceneFile(own) if is_same_file(&own.path, &self.path)) {
            let found = DiskState::read(&self.path);
            self.contents.merge_from_disk(found.clone());
            if let Source::SceneFile(own) = &self.contents.source
                && let Some(obstacle) = own.obstacle(&self.contents.base, &self.contents.draft)
                && self.overwrite.as_ref() != Some(&found)
            {
                return Ok(SaveOutcome::Blocked { obstacle, found: Some(found) });
            }
        }
        let own_text = match &self.contents.source {
            Source::SceneFile(own) => own.last_text.as_deref(),
            _ => None,
        };
        let text = self.contents.draft.save(&self.path, own_text.or(replaced_text.as_deref()))?;
        let file = SceneFile::new(&self.path, DiskState::of(text.into(), &self.path));
        Ok(SaveOutcome::Saved { sent: Box::new(sent), file: Box::new(file) })
    }
}

/// Whether two paths name one file, or did before it was deleted.
fn is_same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or_else(|_| files::resolved(one) == files::resolved(other))
}
