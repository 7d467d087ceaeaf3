//! The life of the open scene: its draft with side A, its file, what is unsaved, and its recovery copy.
//!
//! Beside the draft there is one *base*: what could be got back if the window vanished. Work is unsaved where
//! the draft differs from it. A change on disk is merged against it, and it moves on only over keys on which
//! the file and the draft agree. So a key that both have changed stays a conflict until the user settles it.
//!
//! Nothing here waits for the disk. Reading and saving are jobs that the caller runs on another thread.

mod disk;
mod history;
mod merge;
mod recovery;
mod save;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{self, FileError};
use crate::input::UNTITLED;
use crate::map::Cell;
use crate::scene::presets::Preset;
use crate::scene::{CameraSettings, Draft, Scene};
use crate::worker::Waker;
pub use disk::{DiskState, SceneFile};
use history::History;
use merge::merge;
pub use recovery::RecoveryCopy;
use recovery::{RecoveryWriter, UnsavedWork};
pub use save::{Obstacle, SaveJob, SaveOutcome};

/// Where a document came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Source {
    /// The demo, or a generated map.
    #[default]
    Untitled,
    /// A built-in example.
    Example(Preset),
    /// A level or a screenshot, which saving never replaces.
    Imported(PathBuf),
    /// A scene file.
    SceneFile(Box<SceneFile>),
}

/// What a document is opened with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    /// What is being edited.
    pub draft: Draft,
    /// What its source gives, without the user's work.
    pub base: Draft,
    /// That source.
    pub source: Source,
}

impl Contents {
    /// Counts cells from `origin`, that of the level as it is on opening.
    pub fn count_from(&mut self, origin: Option<Cell>) {
        self.draft = self.draft.counted_from(origin);
        self.base.scene.map.origin = self.base.scene.map.origin.or(origin);
        if let Source::SceneFile(file) = &mut self.source {
            file.unstated_origin = self.base.scene.map.origin;
        }
    }

    /// Takes in the scene file as it is now. Keys that have unsaved edits keep them.
    fn merge_from_disk(&mut self, disk: DiskState) {
        let Source::SceneFile(file) = &mut self.source else { return };
        file.set_disk(disk);
        if let Some(theirs) = file.draft_on_disk() {
            let merged = merge(&self.base, &theirs, &self.draft);
            self.draft = merged.draft;
            self.base = merged.base;
        }
    }
}

/// The open scene.
pub struct Document {
    contents: Contents,
    /// Drafts without their camera, which undo leaves alone.
    history: History<Draft>,
    recovery: RecoveryWriter,
    /// The top left tile of the level, once it has been planned and if it can grow.
    level_origin: Option<Cell>,
}

impl Document {
    /// The demo. Unsaved work is copied into `recovery_folder`, if there is one.
    pub fn new(recovery_folder: Option<PathBuf>, waker: Waker) -> Self {
        Self {
            contents: Contents::default(),
            history: History::default(),
            recovery: RecoveryWriter::new(recovery_folder, waker),
            level_origin: None,
        }
    }

    /// Starts again on `contents`. A copy that they were `recovered` from goes once they have a new one.
    pub fn replace(&mut self, contents: Contents, recovered: Option<RecoveryCopy>) {
        self.contents = contents;
        self.history = History::default();
        self.level_origin = None;
        if let Some(copy) = recovered {
            self.recovery.supersede(copy);
        }
    }

    /// The scene with side A.
    pub fn draft(&self) -> &Draft {
        &self.contents.draft
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.contents.draft.scene
    }

    /// Where it came from.
    pub fn source(&self) -> &Source {
        &self.contents.source
    }

    /// Its file, if it is a scene file, which saving replaces.
    pub fn scene_file(&self) -> Option<&SceneFile> {
        match self.source() {
            Source::SceneFile(file) => Some(file),
            _ => None,
        }
    }

    /// The file that it came from, of whatever kind.
    pub fn path(&self) -> Option<&Path> {
        match self.source() {
            Source::Untitled | Source::Example(_) => None,
            Source::Imported(path) => Some(path),
            Source::SceneFile(file) => Some(&file.path),
        }
    }

    /// The name that its scene has, or is offered when it is first saved.
    pub fn scene_name(&self) -> PathBuf {
        let name = PathBuf::from(self.path().map_or(UNTITLED.into(), files::name));
        if self.scene_file().is_some() { name } else { name.with_extension("toml") }
    }

    /// Whether closing it would lose anything. Looking around is no work, and nor is a side A that equals B.
    pub fn is_unsaved(&self) -> bool {
        let work = |draft: &Draft| {
            let mut work = draft.without_camera();
            if draft.scene_a().as_ref() == Some(&draft.scene) {
                work.side_a = None;
            }
            work
        };
        let Contents { draft, base, .. } = &self.contents;
        let is_deleted = self.scene_file().is_some_and(|file| file.disk == DiskState::Missing);
        is_deleted || work(draft) != work(&base.counted_from(draft.scene.map.origin))
    }

    /// What saving would have to ask about, as far as is known without reading the file again.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.scene_file()?.obstacle(&self.contents.base, self.draft())
    }

    /// The draft that another level starts with. An example is wrong on purpose, so its own keys stay behind.
    pub fn carried_over(&self) -> Draft {
        let Contents { draft, base, source } = &self.contents;
        let mut carried = draft.clone();
        if let Source::Example(_) = source {
            carried.scene = draft.scene.with_keys_of(&Scene::default(), |row| {
                row.section() != "stage" && !row.differs(&base.scene, &draft.scene)
            });
        }
        carried
    }

    /// Takes `draft`. Edits up to the next [`Document::end_gesture`] are one step of undo.
    pub fn edit(&mut self, draft: Draft) {
        let before = self.draft().without_camera();
        if draft.without_camera() != before {
            self.history.record(before);
        }
        self.contents.draft = draft;
    }

    /// Moves the camera, which is no step of undo.
    pub fn set_camera(&mut self, camera: CameraSettings) {
        self.contents.draft.scene.camera = camera;
    }

    /// Keeps the cells on their tiles, now that the level's top left tile is `origin`.
    pub fn count_from(&mut self, origin: Option<Cell>) {
        self.level_origin = origin;
        if origin.is_some() && origin != self.scene().map.origin {
            self.contents.draft = self.draft().counted_from(origin);
        }
    }

    /// The next edit is a new step.
    pub fn end_gesture(&mut self) {
        if self.history.is_in_gesture() {
            self.history.end_gesture(&self.draft().without_camera());
        }
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Goes back a step.
    pub fn undo(&mut self) {
        if let Some(earlier) = self.history.undo(self.draft().without_camera()) {
            self.restore(earlier);
        }
    }

    /// Goes forward a step.
    pub fn redo(&mut self) {
        if let Some(later) = self.history.redo(self.draft().without_camera()) {
            self.restore(later);
        }
    }

    fn restore(&mut self, mut draft: Draft) {
        if draft.scene.map.has_same_source(&self.scene().map) {
            draft = draft.counted_from(self.level_origin);
        }
        draft.scene.camera = self.scene().camera.clone();
        self.contents.draft = draft;
    }

    /// Takes in the scene file as it is now, as one step of undo. Keys that have unsaved edits keep them.
    pub fn merge_from_disk(&mut self, disk: DiskState) {
        let mut contents = self.contents.clone();
        contents.merge_from_disk(disk);
        self.step_to(contents);
    }

    /// Settles each conflict for the value that the file has.
    pub fn take_conflicts_from_disk(&mut self) {
        let mut contents = self.contents.clone();
        if let Some(theirs) = self.scene_file().and_then(SceneFile::draft_on_disk) {
            // With the sides exchanged, it is the file that keeps its edits.
            let theirs = theirs.counted_from(self.scene().map.origin);
            contents.draft = merge(&contents.base, &contents.draft, &theirs).draft;
            contents.base = theirs;
            self.step_to(contents);
        }
    }

    fn step_to(&mut self, contents: Contents) {
        let was_in_gesture = self.history.is_in_gesture();
        self.edit(contents.draft.clone());
        self.contents = contents;
        if !was_in_gesture {
            self.end_gesture();
        }
    }

    /// What saves the draft to `path`. With `overwrite`, the user has agreed to replace that state of the file.
    pub fn save_job(&self, path: PathBuf, overwrite: Option<DiskState>) -> SaveJob {
        SaveJob { contents: self.contents.clone(), path, overwrite }
    }

    /// Notes that `sent` is now in `file`, merged with whatever was there.
    pub fn finish_save(&mut self, sent: Draft, file: SceneFile) {
        let disk = file.disk.clone();
        let mut contents =
            Contents { draft: self.draft().clone(), base: sent, source: Source::SceneFile(Box::new(file)) };
        contents.merge_from_disk(disk);
        self.step_to(contents);
    }

    /// Brings the recovery copy up to date in the background, unless a gesture is under way.
    pub fn keep_recovery_copy(&mut self) {
        if !self.history.is_in_gesture() {
            let unsaved = self.is_unsaved().then(|| UnsavedWork {
                draft: self.draft().clone(),
                base: self.contents.base.clone(),
                source: self.path().map(Arc::from),
            });
            self.recovery.keep(unsaved);
        }
    }

    /// Removes the recovery copy in the background, because the user is leaving and has been asked.
    pub fn drop_recovery_copy(&mut self) {
        self.recovery.keep(None);
    }

    /// Whether the recovery copy is still being written or removed.
    pub fn is_writing_recovery_copy(&self) -> bool {
        self.recovery.is_busy()
    }

    /// Why unsaved work is not being kept safe.
    pub fn recovery_error(&self) -> Option<&FileError> {
        self.recovery.error()
    }
}
