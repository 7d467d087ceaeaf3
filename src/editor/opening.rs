//! Putting another scene in the editor. If that fails, the open one stays.

use std::path::{Path, PathBuf};

use super::bench::{AUDITING, FITTING};
use super::filing::SAVING;
use super::history::History;
use super::{Action, Draft, Editor, Orphan, Playback, Prompt, Side};
use crate::document::{Document, OpenError};
use crate::files;
use crate::guide::{Guide, LoadError, Planner};
use crate::level::LevelError;
use crate::scene::library::EXAMPLES;
use crate::scene::{PARAMETERS, Scene};

pub(super) const OPENING: &str = "Opening";

/// A document that has been read and planned.
#[derive(Debug)]
pub struct Opened {
    document: Document,
    on_disk: Option<Scene>,
    planner: Planner,
    guide: Guide,
}

/// Why a document cannot be shown.
#[derive(Debug, thiserror::Error)]
pub enum OpenFailure {
    /// The file itself.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// Its map or texture.
    #[error(transparent)]
    Load(#[from] LoadError),
}

impl OpenFailure {
    /// The question whose answer would let `path` open, if there is one.
    pub fn prompt(&self, path: &Path, assignments: &[String]) -> Option<Prompt> {
        let (path, assignments) = (path.to_owned(), assignments.to_vec());
        match self {
            Self::Load(LoadError::Level(LevelError::Ambiguous(question))) => Some(Prompt::Layer {
                path,
                assignments,
                candidates: question.answers.clone(),
                levels: question.levels.clone(),
            }),
            Self::Open(OpenError::Needs { key, name, cause, .. }) => {
                let message = format!(
                    "{} was made from {name}. It was looked for beside the picture, but {cause}.",
                    files::name(&path)
                );
                Some(Prompt::Locate { path, assignments, key, message })
            }
            _ => None,
        }
    }
}

impl Opened {
    /// Reads `path`, or the demo, with `assignments`. A level, which has no settings, takes those of `tuning`.
    pub fn read(path: Option<&Path>, assignments: &[String], tuning: &Scene) -> Result<Self, OpenFailure> {
        Self::plan(Document::open_with(tuning, path, assignments)?)
    }

    fn plan(document: Document) -> Result<Self, OpenFailure> {
        let mut planner = Planner::default();
        let guide = document.plan(&mut planner)?;
        let on_disk = document.scene_file().and_then(|path| Scene::load(path).ok());
        Ok(Self { document, on_disk, planner, guide })
    }
}

impl Editor {
    /// The settings that the next level starts with. An example is wrong on purpose, so its own stay behind.
    pub fn tuning(&self) -> Scene {
        let (mut tuning, defaults, opened) = (self.scene().clone(), Scene::default(), &self.home.scene);
        let is_open = |example: Scene| Scene { stage: opened.stage.clone(), ..example } == *opened;
        if EXAMPLES.iter().any(|example| is_open(example.applied_to(&defaults))) {
            let untouched = PARAMETERS
                .iter()
                .filter(|row| row.section() != "stage" && !row.differs(opened, self.scene()));
            untouched.for_each(|row| row.copy(&defaults, &mut tuning));
        }
        tuning
    }

    /// Shows `opened` in place of the open scene.
    pub fn show(&mut self, opened: Opened) {
        // A save that is still under way belongs to the scene before.
        self.wait_for(|task| task.label == SAVING);
        let Opened { document, on_disk, planner, guide } = opened;
        let scene = document.scene.clone();
        self.loadable = scene.without_camera();
        self.playback = document
            .shot
            .as_ref()
            .map_or_else(Playback::default, |shot| Playback::paused_at(&shot.moment, &scene, &guide));
        self.status =
            document.path.as_deref().map(|path| format!("Opened {}", files::name(path))).unwrap_or_default();
        document.path.iter().for_each(|path| self.storage.remember(path));
        (self.draft, self.history) = (Draft { scene, pinned: None }, History::default());
        (self.current, self.pinned, self.extras) = (Side { guide, study: None }, None, Default::default());
        (self.home, self.on_disk) = (document, on_disk);
        (self.error, self.load_error, self.audit, self.reference) = (None, None, None, None);
        self.supersede(AUDITING).supersede(FITTING).viewing.stop();
        self.watch.edition += 1;
        self.watch.opened_edition = self.watch.edition;
        self.watch_files();
        self.request(Some(planner));
    }

    pub(super) fn open(&mut self, path: PathBuf, assignments: Vec<String>) {
        let (tuned, file, sets) = (self.tuning(), path.clone(), assignments.clone());
        let before = self.draft.clone();
        self.supersede(OPENING).spawn(
            OPENING,
            move |_| Opened::read(Some(&file), &sets, &tuned),
            move |editor, opened| match opened {
                Ok(_) if editor.has_edits_since(&before) => editor.apply(Action::Open(path, assignments)),
                Ok(opened) => editor.show(opened),
                Err(failure) => match failure.prompt(&path, &assignments) {
                    Some(prompt) => editor.prompt = Some(prompt),
                    None => editor.fail(&failure),
                },
            },
        );
    }

    /// Starts on `scene`. If it is `recovered` work, it is still unsaved, and its old file is its home again.
    pub(super) fn replace(&mut self, scene: Scene, recovered: Option<Orphan>) {
        let home = recovered.as_ref().and_then(|orphan| orphan.home.clone());
        let before = self.draft.clone();
        self.supersede(OPENING).spawn(
            OPENING,
            move |_| Opened::plan(Document::holding(scene, home)),
            move |editor, opened| match (opened, recovered) {
                (Ok(opened), None) if editor.has_edits_since(&before) => {
                    editor.apply(Action::Replace(Box::new(opened.document.scene)));
                }
                (Ok(_), Some(orphan)) if editor.has_edits_since(&before) => {
                    editor.apply(Action::Recover(orphan));
                }
                (Ok(opened), recovered) => {
                    let was_playing = editor.playback.is_playing();
                    editor.show(opened);
                    editor.playback.play(was_playing);
                    if let Some(orphan) = recovered {
                        editor.home.scene = editor.on_disk.clone().unwrap_or_default();
                        editor.storage.take_over(&orphan, &editor.draft.scene, editor.home.path.as_deref());
                        editor.status = "Recovered unsaved work".into();
                    }
                }
                (Err(failure), _) => editor.fail(&failure),
            },
        );
    }

    pub(super) fn recover(&mut self, orphan: &Orphan) {
        self.prompt = None;
        match Scene::load(&orphan.scene_file) {
            Ok(scene) => self.replace(scene, Some(orphan.clone())),
            Err(error) => self.fail(&error),
        }
    }

    /// Work that was done while a slow file was loading has not been asked about yet.
    fn has_edits_since(&self, before: &Draft) -> bool {
        self.is_unsaved() && self.scene().without_camera() != before.scene.without_camera()
    }
}
