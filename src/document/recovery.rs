//! Copies of unsaved work, which outlive a window that dies.
//!
//! A copy is a scene file. Beside it are the path that it was opened from (`.home`), the base that it is merged
//! against (`.base`), and a lock that its window holds for as long as it lives (`.lock`).

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::{Contents, DiskState, SceneFile, Source};
use crate::files::{self, FileError};
use crate::input::is_scene_file;
use crate::limits::SCENE_BYTES;
use crate::scene::{Draft, SceneText};
use crate::worker::{Waker, Worker};

/// The unsaved work of a window that died.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecoveryCopy {
    /// The file that it was opened from.
    pub source: Option<PathBuf>,
    /// When it was last changed.
    pub changed: SystemTime,
    path: PathBuf,
}

impl RecoveryCopy {
    /// Those in `folder` whose windows are gone, newest first.
    pub fn find_all(folder: &Path) -> Vec<Self> {
        let mut copies: Vec<Self> = files::list(folder, "toml").into_iter().filter_map(Self::at).collect();
        copies.sort_by_key(|copy| std::cmp::Reverse(copy.changed));
        copies
    }

    fn at(path: PathBuf) -> Option<Self> {
        if File::open(path.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err()) {
            return None;
        }
        let home = files::read_text(&path.with_extension("home"), SCENE_BYTES).unwrap_or_default();
        let changed = path.metadata().ok()?.modified().ok()?;
        Some(Self { source: (!home.is_empty()).then(|| home.into()), changed, path })
    }

    /// The work, merged with what has happened to its scene file since.
    pub fn read(&self) -> Result<Contents, FileError> {
        let read = |path: &Path| {
            let mut draft = SceneText::read(path)?.draft;
            draft.map_paths(files::resolved);
            Ok::<Draft, FileError>(draft)
        };
        // Without its base, every key that the work sets counts as an edit.
        let base = read(&self.path.with_extension("base")).unwrap_or_default();
        let mut contents = Contents { draft: read(&self.path)?, base, source: Source::Untitled };
        match &self.source {
            Some(path) if is_scene_file(path) => {
                let mut file = SceneFile::new(path, DiskState::Missing);
                file.unstated_origin = contents.base.scene.map.origin;
                contents.source = Source::SceneFile(Box::new(file));
                contents.merge_from_disk(DiskState::read(path));
            }
            Some(path) => contents.source = Source::Imported(path.clone()),
            None => {}
        }
        Ok(contents)
    }

    /// Deletes it.
    pub fn delete(&self) {
        remove(&self.path);
    }
}

fn remove(path: &Path) {
    for extension in ["toml", "base", "home", "lock"] {
        _ = fs::remove_file(path.with_extension(extension));
    }
}

/// What a copy holds.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct UnsavedWork {
    pub draft: Draft,
    pub base: Draft,
    pub source: Option<Arc<Path>>,
}

struct Job {
    unsaved: Option<UnsavedWork>,
    /// Copies to delete once this one is safe.
    superseded: Vec<RecoveryCopy>,
}

/// Keeps this window's copy up to date.
pub(super) struct RecoveryWriter {
    worker: Option<Worker<Job, Result<(), FileError>>>,
    /// The last work that was sent to be written, without its camera.
    sent: Option<UnsavedWork>,
    superseded: Vec<RecoveryCopy>,
    is_due: bool,
    error: Option<FileError>,
}

impl RecoveryWriter {
    /// Without a folder, nothing is kept.
    pub fn new(folder: Option<PathBuf>, waker: Waker) -> Self {
        let worker = folder.map(|folder| {
            let mut copy = OwnCopy::new(&folder);
            Worker::new(waker, move |job: Job, _| copy.update(job))
        });
        Self { worker, sent: None, superseded: Vec::new(), is_due: false, error: None }
    }

    pub fn supersede(&mut self, copy: RecoveryCopy) {
        self.superseded.push(copy);
        self.is_due = true;
    }

    pub fn keep(&mut self, unsaved: Option<UnsavedWork>) {
        let Some(worker) = &mut self.worker else { return };
        // A move of the camera alone is not worth a write.
        let comparable =
            unsaved.clone().map(|work| UnsavedWork { draft: work.draft.without_camera(), ..work });
        if self.is_due || comparable != self.sent {
            worker.submit(Job { unsaved, superseded: self.superseded.clone() });
            self.sent = comparable;
            self.is_due = false;
        }
        if let Some(result) = worker.collect(Duration::ZERO) {
            self.error = result.err();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.as_ref().is_some_and(Worker::is_busy)
    }

    pub fn error(&self) -> Option<&FileError> {
        self.error.as_ref()
    }
}

/// The files of this window's copy.
struct OwnCopy {
    path: PathBuf,
    lock: Option<File>,
    written: Option<UnsavedWork>,
}

impl OwnCopy {
    fn new(folder: &Path) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self {
            path: folder.join(format!("{started}-{}.toml", std::process::id())),
            lock: None,
            written: None,
        }
    }

    fn update(&mut self, job: Job) -> Result<(), FileError> {
        let written = self.written.take();
        let same_source =
            written.as_ref().zip(job.unsaved.as_ref()).is_some_and(|(old, new)| old.source == new.source);
        // Its parts are written one by one, so those of two documents must never lie side by side.
        if job.unsaved.is_none() || written.is_some() && !same_source {
            self.lock = None;
            remove(&self.path);
        }
        if let Some(work) = job.unsaved {
            self.write(&work, written.filter(|_| same_source).as_ref())?;
            self.written = Some(work);
        }
        for copy in &job.superseded {
            copy.delete();
        }
        Ok(())
    }

    fn write(&mut self, work: &UnsavedWork, written: Option<&UnsavedWork>) -> Result<(), FileError> {
        if self.lock.is_none() {
            let folder = files::folder_of(&self.path);
            let lock = || {
                fs::create_dir_all(folder)?;
                let file = File::create(self.path.with_extension("lock"))?;
                file.lock().map(|()| file)
            };
            self.lock = Some(lock().map_err(|cause| FileError::new(folder, cause))?);
        }
        if written.is_none() {
            let home = work.source.as_deref().unwrap_or(Path::new(""));
            files::write(&self.path.with_extension("home"), home.to_string_lossy().as_bytes())?;
        }
        // A draft merges correctly against an older base, but not against a newer one.
        work.draft.save(&self.path, None)?;
        if written.is_none_or(|written| written.base != work.base) {
            work.base.save(&self.path.with_extension("base"), None)?;
        }
        Ok(())
    }
}
