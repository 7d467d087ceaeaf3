//! Noticing that other programs have changed a file.
//!
//! Files are looked at by their paths, ten times a second. The system's notifications follow a folder rather
//! than its path, so they stop for good when a build or a checkout deletes it and makes it again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use crate::worker::Waker;

const INTERVAL: Duration = Duration::from_millis(100);
/// A file's times come from a coarser clock than the program's.
const CLOCK_SLACK: Duration = Duration::from_millis(20);

/// What tells one version of a file from the next.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Version {
    Present { size: u64, modified: Option<SystemTime>, created: Option<SystemTime> },
    Missing,
}

impl Version {
    fn of(path: &Path) -> Self {
        match path.metadata() {
            Ok(file) => Self::Present {
                size: file.len(),
                modified: file.modified().ok(),
                created: file.created().ok(),
            },
            Err(_) => Self::Missing,
        }
    }
}

struct WatchedFile {
    /// The version that the editor has read, if that is known.
    read: Option<Version>,
    last_seen: Version,
}

impl WatchedFile {
    /// A file that was read no earlier than `read_at`.
    fn new(path: &Path, read_at: SystemTime) -> Self {
        let version = Version::of(path);
        let is_older = |modified: SystemTime| modified + CLOCK_SLACK < read_at;
        let is_read =
            matches!(version, Version::Present { modified: Some(modified), .. } if is_older(modified));
        Self { read: is_read.then_some(version), last_seen: version }
    }

    /// Whether it has a new version that has stopped changing. Each is reported once.
    fn has_changed(&mut self, path: &Path) -> bool {
        let version = Version::of(path);
        let has_changed = version == self.last_seen && Some(version) != self.read;
        self.last_seen = version;
        if has_changed {
            self.read = Some(version);
        }
        has_changed
    }
}

pub(super) struct Watcher {
    paths: BTreeSet<PathBuf>,
    lists: Sender<(BTreeSet<PathBuf>, SystemTime)>,
    changes: Receiver<PathBuf>,
}

impl Watcher {
    pub fn new(waker: Waker) -> Self {
        let (lists, inbox) = mpsc::channel();
        let (outbox, changes) = mpsc::channel();
        std::thread::spawn(move || watch(&inbox, &outbox, &*waker));
        Self { paths: BTreeSet::new(), lists, changes }
    }

    /// Watches `paths` and no others. Those that are new here were read no earlier than `read_at`.
    pub fn watch(&mut self, paths: BTreeSet<PathBuf>, read_at: SystemTime) {
        if paths != self.paths {
            self.paths = paths.clone();
            _ = self.lists.send((paths, read_at));
        }
    }

    /// The files that have changed since the last call.
    pub fn changed_files(&self) -> Vec<PathBuf> {
        self.changes.try_iter().filter(|path| self.paths.contains(path)).collect()
    }
}

fn watch(lists: &Receiver<(BTreeSet<PathBuf>, SystemTime)>, changes: &Sender<PathBuf>, wake: &dyn Fn()) {
    let mut files: BTreeMap<PathBuf, WatchedFile> = BTreeMap::new();
    loop {
        match lists.recv_timeout(INTERVAL) {
            Ok((paths, read_at)) => {
                files.retain(|path, _| paths.contains(path));
                for path in paths {
                    files.entry(path).or_insert_with_key(|path| WatchedFile::new(path, read_at));
                }
            }
            Err(RecvTimeoutError::Timeout) => {
                for (path, file) in &mut files {
                    if file.has_changed(path) {
                        _ = changes.send(path.clone());
                        wake();
                    }
                }
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
