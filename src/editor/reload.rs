//! Following the files on disk as other programs change them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{Editor, Waker};
use crate::files;
use crate::scene::{PARAMETERS, Scene};

const RELOADING: &str = "Reloading";
/// A file is read once it has been left alone for this many seconds.
const QUIET_SECONDS: f64 = 0.12;

pub(super) struct Watch {
    /// Rises whenever the level and the texture must be read again.
    pub edition: u64,
    /// The edition at which the open scene was opened. Plans from before it are of another scene.
    pub opened_edition: u64,
    watcher: Option<RecommendedWatcher>,
    events: Receiver<PathBuf>,
    /// The files as the scene names them, and as events name them.
    named: Vec<PathBuf>,
    files: Arc<Mutex<BTreeSet<PathBuf>>>,
    changed: BTreeSet<PathBuf>,
    quiet: f64,
}

impl Watch {
    pub fn new(waker: Waker) -> Self {
        let (sender, events) = mpsc::channel();
        let files: Arc<Mutex<BTreeSet<PathBuf>>> = Arc::default();
        let wanted = Arc::clone(&files);
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let paths =
                event.into_iter().filter(|event| !event.kind.is_access()).flat_map(|event| event.paths);
            // Other files in the same folder must not wake the window.
            for path in paths.filter(|path| wanted.lock().is_ok_and(|files| files.contains(path))) {
                _ = sender.send(path);
                waker();
            }
        });
        Self {
            edition: 0,
            opened_edition: 0,
            watcher: watcher.ok(),
            events,
            named: Vec::new(),
            files,
            changed: BTreeSet::new(),
            quiet: 0.0,
        }
    }

    /// Folders are watched rather than files, because many editors save by renaming a new file over the old.
    fn follow(&mut self, named: Vec<PathBuf>) {
        let Some(watcher) = self.watcher.as_mut().filter(|_| named != self.named) else { return };
        let folders = |files: &BTreeSet<PathBuf>| {
            files.iter().map(|file| files::folder_of(file).to_owned()).collect::<BTreeSet<_>>()
        };
        let files = named.iter().map(|file| resolved(file)).collect();
        let new = folders(&files);
        let old =
            self.files.lock().map(|mut old| folders(&std::mem::replace(&mut old, files))).unwrap_or_default();
        old.difference(&new).for_each(|folder| _ = watcher.unwatch(folder));
        new.difference(&old).for_each(|folder| _ = watcher.watch(folder, RecursiveMode::NonRecursive));
        self.named = named;
    }

    pub fn is_waiting(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The files that have changed and come to rest.
    fn poll(&mut self, seconds: f64) -> BTreeSet<PathBuf> {
        self.quiet += seconds;
        for path in self.events.try_iter() {
            self.changed.insert(path);
            self.quiet = 0.0;
        }
        if self.quiet > QUIET_SECONDS { std::mem::take(&mut self.changed) } else { BTreeSet::new() }
    }
}

fn resolved(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.to_owned())
}

impl Editor {
    pub(super) fn watch_files(&mut self) {
        let mut files = self.current.guide.files(self.scene());
        files.extend(self.home.scene_file().map(Path::to_owned));
        self.watch.follow(files);
    }

    pub(super) fn reload_changed_files(&mut self, seconds: f64) {
        let mut changed = self.watch.poll(seconds);
        if let Some(path) =
            self.home.scene_file().filter(|path| !changed.is_empty() && changed.remove(&resolved(path)))
        {
            let (path, opened) = (path.to_owned(), self.watch.opened_edition);
            self.supersede(RELOADING).spawn(
                RELOADING,
                move |_| Scene::load(&path),
                move |editor, read| match read {
                    _ if editor.watch.opened_edition != opened => {}
                    Ok(scene) => editor.merge(&scene),
                    Err(error) => editor.load_error = Some(error.to_string()),
                },
            );
        }
        if let Some(file) = changed.first() {
            self.watch.edition += 1;
            self.status = format!("{} changed on disk", files::name(file));
        }
    }

    /// Takes each key that another program has changed in the scene file, unless it has an unsaved edit here.
    fn merge(&mut self, theirs: &Scene) {
        let before = self.on_disk.replace(theirs.clone()).unwrap_or_default();
        let mut merged = self.scene().clone();
        for row in PARAMETERS.iter().filter(|row| row.section() != "camera" && row.differs(&before, theirs)) {
            if !row.differs(&merged, &self.home.scene) {
                row.copy(theirs, &mut merged);
            }
            row.copy(theirs, &mut self.home.scene);
        }
        // Unsaved painting lands on the new rows.
        if let (Some(base), Some(ours), Some(new)) =
            (&before.map.rows, &self.scene().map.rows, &theirs.map.rows)
            && base.size() == ours.size()
        {
            let rows = merged.map.rows.insert(new.clone());
            base.changes(ours).for_each(|cell| rows.set_wall(cell, ours.is_wall(cell)));
        }
        if !merged.map.has_one_source() {
            merged.map = self.scene().map.clone();
        }
        self.load_error = None;
        if merged != *self.scene() {
            self.edit(merged);
            self.status = "The scene changed on disk".into();
        }
    }
}
