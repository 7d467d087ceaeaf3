//! What is kept between runs: recent files, the user's looks, and unsaved work.
//!
//! Each window keeps its unsaved scene in a file of its own, beside a lock that it holds while it lives.
//! A scene whose lock is free belongs to a window that died.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::work::Worker;
use crate::files::{self, FileError};
use crate::limits::SCENE_BYTES;
use crate::scene::Scene;

const MOST_RECENT: usize = 10;

/// The unsaved work of a window that died.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Orphan {
    /// The file that it was opened from.
    pub home: Option<PathBuf>,
    /// When it was last changed.
    pub changed: SystemTime,
    pub(super) scene_file: PathBuf,
}

/// A scene with its home, or nothing once it is saved.
type Unsaved = Option<(Scene, Option<PathBuf>)>;

/// Wayline's own folder.
pub struct Storage {
    /// The files opened or saved last, newest first.
    pub recent: Vec<PathBuf>,
    /// The user's looks.
    pub looks: Vec<PathBuf>,
    /// Work that can be recovered, newest first.
    pub orphans: Vec<Orphan>,
    /// Why unsaved work is not being kept safe.
    pub trouble: Option<FileError>,
    folder: Option<PathBuf>,
    kept: Unsaved,
    keeper: Option<Worker<Unsaved, Result<(), FileError>>>,
}

impl Storage {
    /// The folder that this system sets aside for Wayline's data.
    pub fn usual_folder() -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", "wayline").map(|folders| folders.data_dir().to_owned())
    }

    /// Without a folder, nothing is kept.
    pub(super) fn open(folder: Option<PathBuf>) -> Self {
        let listed =
            |name: &str| folder.as_ref().map(|folder| scenes_in(&folder.join(name))).unwrap_or_default();
        let mut orphans: Vec<Orphan> = listed("unsaved").into_iter().filter_map(orphan_at).collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.changed));
        Self {
            recent: folder.as_deref().map(read_recent).unwrap_or_default(),
            looks: listed("looks"),
            orphans,
            trouble: None,
            kept: None,
            keeper: folder.as_ref().map(|folder| keeper(folder.join("unsaved"))),
            folder,
        }
    }

    pub(super) fn remember(&mut self, path: &Path) {
        let (Some(folder), Ok(path)) = (&self.folder, path.canonicalize()) else { return };
        // Read afresh, since another window may have added to it.
        let older = read_recent(folder).into_iter().filter(|older| *older != path);
        self.recent = std::iter::once(path.clone()).chain(older).take(MOST_RECENT).collect();
        let lines: Vec<_> = self.recent.iter().map(|path| path.to_string_lossy()).collect();
        _ = fs::create_dir_all(folder);
        _ = files::write(&folder.join("recent.txt"), lines.join("\n"));
    }

    pub(super) fn save_look(&mut self, name: &str, look: &Scene) -> Result<PathBuf, FileError> {
        let plain: String = name
            .trim()
            .chars()
            .map(|c| if c.is_alphanumeric() || " -_".contains(c) { c } else { '-' })
            .collect();
        let folder = self
            .folder
            .as_ref()
            .ok_or_else(|| FileError::new(Path::new(name), "there is no folder to keep looks in"))?
            .join("looks");
        fs::create_dir_all(&folder).map_err(|cause| FileError::new(&folder, cause))?;
        // An earlier look of the same name is somebody's work too.
        let names =
            (1..).map(|nth| if nth == 1 { format!("{plain}.toml") } else { format!("{plain} {nth}.toml") });
        let path = names.map(|name| folder.join(name)).find(|path| !path.exists()).unwrap_or_default();
        look.save(&path)?;
        self.looks = scenes_in(&folder);
        Ok(path)
    }

    /// Keeps `unsaved` safe, in the background.
    pub(super) fn keep(&mut self, unsaved: Option<&Scene>, home: Option<&Path>) {
        let Some(keeper) = &mut self.keeper else { return };
        // A move of the camera alone is not worth a write.
        let unseen = unsaved.map(|scene| (scene.without_camera(), home.map(Path::to_owned)));
        if unseen != self.kept {
            keeper.submit(unsaved.map(|scene| (scene.clone(), home.map(Path::to_owned))));
            self.kept = unseen;
        }
        self.collect(Duration::ZERO);
    }

    pub(super) fn flush(&mut self) {
        self.collect(Duration::MAX);
    }

    fn collect(&mut self, patience: Duration) {
        if let Some(result) = self.keeper.as_mut().and_then(|keeper| keeper.collect(patience)) {
            self.trouble = result.err();
        }
    }

    /// The window is closing as it should, so it leaves nothing to recover.
    pub(super) fn close(&mut self) {
        self.keep(None, None);
        self.flush();
    }

    /// Makes the work of `orphan`, now open as `scene`, this window's own.
    pub(super) fn take_over(&mut self, orphan: &Orphan, scene: &Scene, home: Option<&Path>) {
        self.keep(Some(scene), home);
        self.flush();
        if self.trouble.is_none() {
            self.forget(orphan);
        }
    }

    pub(super) fn forget(&mut self, orphan: &Orphan) {
        remove(&orphan.scene_file);
        self.orphans.retain(|other| other != orphan);
    }
}

fn keeper(folder: PathBuf) -> Worker<Unsaved, Result<(), FileError>> {
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let scene_file = folder.join(format!("{started}-{}.toml", std::process::id()));
    let mut lock = None;
    Worker::new(Arc::new(|| ()), move |unsaved: Unsaved, _| {
        let Some((scene, home)) = unsaved else {
            lock = None;
            remove(&scene_file);
            return Ok(());
        };
        if lock.is_none() {
            let file =
                fs::create_dir_all(&folder).and_then(|()| File::create(scene_file.with_extension("lock")));
            lock = Some(
                file.and_then(|file| file.lock().map(|()| file))
                    .map_err(|cause| FileError::new(&folder, cause))?,
            );
        }
        let home = home.and_then(|home| std::path::absolute(home).ok()).unwrap_or_default();
        files::write(&scene_file.with_extension("home"), home.to_string_lossy().as_bytes())?;
        scene.save(&scene_file)
    })
}

fn remove(scene_file: &Path) {
    ["toml", "home", "lock"]
        .into_iter()
        .for_each(|extension| _ = fs::remove_file(scene_file.with_extension(extension)));
}

fn orphan_at(scene_file: PathBuf) -> Option<Orphan> {
    if File::open(scene_file.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err()) {
        return None;
    }
    let home = files::read_text(&scene_file.with_extension("home"), SCENE_BYTES)
        .ok()
        .filter(|home| !home.is_empty());
    Some(Orphan {
        home: home.map(PathBuf::from),
        changed: scene_file.metadata().ok()?.modified().ok()?,
        scene_file,
    })
}

fn scenes_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut scenes: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| files::extension(path) == "toml").collect();
    scenes.sort();
    scenes
}

fn read_recent(folder: &Path) -> Vec<PathBuf> {
    files::read_text(&folder.join("recent.txt"), SCENE_BYTES)
        .unwrap_or_default()
        .lines()
        .map(PathBuf::from)
        .collect()
}
