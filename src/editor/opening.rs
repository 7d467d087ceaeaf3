//! Putting another document in the editor. If that fails, the open one stays.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Action, Editor, Playback, Prompt, TaskKind, village};
use crate::agent::Moment;
use crate::document::{Contents, DiskState, RecoveryCopy, SceneFile, Source};
use crate::files::{self, FileError};
use crate::guide::{Guide, LoadError, Planner};
use crate::input::{Input, InputError, assign_all, chooses_view, is_scene_file};
use crate::level::LevelError;
use crate::scene::presets::{Preset, VILLAGE};
use crate::scene::{Draft, MapSettings, Scene};

/// What a document can be made from.
#[derive(Clone, Debug, PartialEq)]
pub enum Openable {
    /// The demo.
    Demo,
    /// A built-in example.
    Example(Preset),
    /// The village, whose level is kept in this folder.
    Village(PathBuf),
    /// A map that has no scene yet.
    Map(Box<MapSettings>),
    /// A scene, a level or a screenshot.
    File(PathBuf),
    /// The work of a window that died.
    Recovery(RecoveryCopy),
}

/// What to open, and the keys to change in it.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenRequest {
    /// What.
    pub what: Openable,
    /// As for `--set`.
    pub assignments: Vec<String>,
}

impl From<Openable> for OpenRequest {
    fn from(what: Openable) -> Self {
        Self { what, assignments: Vec::new() }
    }
}

impl OpenRequest {
    /// The same, with `key` set to `value` as well.
    pub fn with(&self, key: &str, value: impl Into<toml::Value>) -> Self {
        let mut request = self.clone();
        request.assignments.push(format!("{key}={}", value.into()));
        request
    }
}

/// Why a document cannot be shown.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// The file itself.
    #[error(transparent)]
    Input(#[from] InputError),
    /// Its map or texture.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A file that it names is not there.
    #[error("{error}")]
    Missing {
        /// The key that names it.
        key: &'static str,
        /// Where it should be.
        path: PathBuf,
        /// What reading it gave.
        error: Box<LoadError>,
    },
}

impl From<FileError> for OpenError {
    fn from(error: FileError) -> Self {
        Self::Input(error.into())
    }
}

impl OpenError {
    /// The question whose answer would let `request` open, if there is one.
    pub fn prompt(&self, request: &OpenRequest) -> Option<Prompt> {
        let request = request.clone();
        match self {
            Self::Load(LoadError::Level(LevelError::Ambiguous(question))) => {
                Some(Prompt::Walls { request: Some(request), question: question.clone() })
            }
            Self::Input(InputError::Needs { picture, key, name, cause }) => {
                let picture = files::name(picture);
                let message = format!(
                    "{picture} was made from {name}. It was looked for beside the picture, but {cause}."
                );
                Some(Prompt::Locate { request, key, message })
            }
            Self::Missing { key, path, .. } => {
                let message =
                    format!("This scene uses {}, which has been moved, renamed or deleted.", path.display());
                Some(Prompt::Locate { request, key, message })
            }
            _ => None,
        }
    }
}

/// A document that has been read and planned.
#[derive(Debug)]
pub struct Opened {
    read: Read,
    planner: Planner,
    guide: Guide,
    started: SystemTime,
}

#[derive(Debug, Default)]
struct Read {
    contents: Contents,
    /// The instant that it shows, if it is a screenshot.
    moment: Option<Moment>,
    /// Whether it is a level, which has no view of its own.
    is_level: bool,
    notices: Vec<String>,
    recovered: Option<RecoveryCopy>,
}

impl Opened {
    /// Reads and plans `request`. A level, which has no settings, takes those that are `carried` over.
    pub fn read(request: &OpenRequest, carried: &Draft) -> Result<Self, OpenError> {
        let started = SystemTime::now();
        let mut read = Read::of(request, carried)?;
        let mut planner = Planner::with_art();
        let reroute = read.moment.and_then(|moment| moment.reroute);
        let guide = planner
            .plan(&read.contents.draft.scene, reroute)
            .map_err(|error| read.explain(request, error))?;
        read.contents.count_from(guide.world.level.origin);
        read.notices.extend_from_slice(guide.art_notices());
        let levels = guide.world.level.levels.len();
        if read.is_level && levels > 1 && read.contents.draft.scene.map.level.is_none() {
            read.notices.push(format!("this is the first of {levels} levels. Choose another under Map"));
        }
        if let Some(view) =
            guide.view_of_art().filter(|_| read.is_level && !chooses_view(&request.assignments))
        {
            read.contents.draft.scene.camera.view = view;
            read.contents.base.scene.camera.view = view;
        }
        Ok(Self { read, planner, guide, started })
    }
}

impl Read {
    fn of(request: &OpenRequest, carried: &Draft) -> Result<Self, OpenError> {
        let mut read = Self::default();
        let themed = |mut scene: Scene| {
            scene.stage.theme = carried.scene.stage.theme;
            Draft::from(scene)
        };
        read.contents = match &request.what {
            Openable::Demo => unchanged(themed(Scene::default()), Source::Untitled),
            Openable::Example(example) => unchanged(themed(example.scene()), Source::Example(*example)),
            Openable::Village(folder) => {
                unchanged(themed(village::unpack(folder)?), Source::Example(VILLAGE))
            }
            Openable::Map(map) => {
                read.is_level = true;
                on_map(Scene { map: (**map).clone(), ..Scene::default() }, carried, Source::Untitled)
            }
            Openable::Recovery(copy) => {
                read.recovered = Some(copy.clone());
                copy.read()?
            }
            Openable::File(path) if is_scene_file(path) => read.scene_file(path)?,
            Openable::File(path) => read.import(path, &request.assignments, carried)?,
        };
        assign_all(&mut read.contents.draft.scene, &request.assignments)?;
        // The same command line gives these again. In a scene file they are edits, which it lacks.
        if matches!(request.what, Openable::Demo) {
            read.contents.base = read.contents.draft.clone();
        }
        read.contents.draft.map_paths(files::resolved);
        read.contents.base.map_paths(files::resolved);
        Ok(read)
    }

    fn scene_file(&mut self, path: &Path) -> Result<Contents, FileError> {
        let disk = DiskState::read(path);
        let draft = match &disk {
            DiskState::Readable { content, .. } => {
                self.notices.clone_from(&content.notices);
                content.draft.clone()
            }
            DiskState::Unreadable { error, .. } => return Err(error.clone()),
            DiskState::Missing => return Err(FileError::new(path, "there is no such file")),
        };
        Ok(unchanged(draft, Source::SceneFile(Box::new(SceneFile::new(path, disk)))))
    }

    fn import(
        &mut self,
        path: &Path,
        assignments: &[String],
        carried: &Draft,
    ) -> Result<Contents, InputError> {
        let input = Input::open_for_drawing(Some(path), assignments)?;
        let source = Source::Imported(files::resolved(path));
        self.notices = input.notices;
        self.moment = input.shot.map(|shot| shot.moment);
        self.is_level = self.moment.is_none();
        if self.is_level
            && let Some(scene) = scene_beside(path)
        {
            self.notices.push(format!(
                "you have saved a scene of this level. To go on with it, open {}",
                files::name(&scene)
            ));
        }
        Ok(if self.moment.is_some() {
            unchanged(input.scene.into(), source)
        } else {
            on_map(input.scene, carried, source)
        })
    }

    /// Tells a level or texture that has gone missing from other errors, since the user can look for it.
    fn explain(&self, request: &OpenRequest, error: LoadError) -> OpenError {
        let scene = &self.contents.draft.scene;
        let (key, path) = match &error {
            LoadError::Texture(_) => {
                ("ribbon.texture", scene.ribbon.texture.as_ref().and_then(|texture| texture.file()))
            }
            LoadError::Backdrop(_) => ("stage.backdrop", scene.stage.backdrop.as_deref()),
            _ if error.path() == scene.map.cost_file.as_deref() => ("map.cost_file", error.path()),
            _ if error.path() == scene.map.height_file.as_deref() => ("map.height_file", error.path()),
            _ => ("map.file", scene.map.file.as_deref()),
        };
        let is_asked_for =
            |path: &Path| matches!(&request.what, Openable::File(asked) if files::resolved(asked) == path);
        match path {
            Some(path) if !path.exists() && !is_asked_for(path) => {
                OpenError::Missing { key, path: path.to_owned(), error: Box::new(error) }
            }
            _ => error.into(),
        }
    }
}

/// The scene that saving would have suggested for the level at `path`, if it is there and is of that level.
fn scene_beside(path: &Path) -> Option<PathBuf> {
    let beside = Some(path.with_extension("toml")).filter(|beside| beside.is_file())?;
    let level = Scene::load(&beside).ok()?.map.file?;
    (files::resolved(&level) == files::resolved(path)).then_some(beside)
}

fn unchanged(draft: Draft, source: Source) -> Contents {
    Contents { base: draft.clone(), draft, source }
}

/// The map of `base` with the settings that are `carried` over. They are in no file, so they are unsaved work.
fn on_map(base: Scene, carried: &Draft, source: Source) -> Contents {
    let draft = Draft { scene: carried.scene.on_map(base.map.clone()), side_a: carried.side_a.clone() };
    Contents { draft, base: base.into(), source }
}

impl Editor {
    /// Shows `opened` in place of the open document.
    pub fn show(&mut self, opened: Opened) {
        let Opened { read, planner, guide, started } = opened;
        self.tasks.cancel_all(|kind| !kind.writes());
        self.after_planning.clear();
        self.document.replace(read.contents, read.recovered.clone());

        let was_playing = self.playback.is_playing();
        self.playback = match &read.moment {
            Some(moment) => Playback::paused_at(moment, self.document.scene(), &guide),
            None => Playback::default(),
        };
        if self.document.path().is_none() {
            self.playback.play(was_playing);
        }
        self.planning.start_document(planner, guide, self.playback.wanted_reroute, started);
        self.viewing.stop();
        self.error = None;
        self.audit = None;
        self.contrasts.forget();
        self.advice = None;
        self.repeated_export = None;
        self.next_export = None;
        self.documents_opened += 1;
        self.reference = None;
        self.notices = read.notices;
        self.status.clear();
        if let Some(copy) = &read.recovered {
            self.user_data.recovery_copies.retain(|other| other != copy);
            self.status = "Recovered unsaved work".into();
        } else if let Some(path) = self.document.path().map(Path::to_owned) {
            self.status = match self.guide().world.level.summary.as_str() {
                "" => format!("Opened {}", files::name(&path)),
                summary => summary.to_owned(),
            };
            self.remember(path);
        }
        self.watch_files();
    }

    pub(super) fn ask_about_walls(&mut self) {
        if let Some(LoadError::Level(LevelError::Ambiguous(question))) = &self.plan().load_error {
            self.prompt = Some(Prompt::Walls { request: None, question: question.clone() });
        }
    }

    pub(super) fn open(&mut self, request: OpenRequest) {
        self.prompt = None;
        let carried = self.document.carried_over();
        let before = self.document.draft().without_camera();
        let sent = request.clone();
        self.tasks.spawn(
            TaskKind::Open,
            move |_| Opened::read(&sent, &carried),
            move |editor, opened| match opened {
                // Work that was done while a slow file was loading has not been asked about yet.
                Ok(_) if editor.document.draft().without_camera() != before => {
                    editor.apply(Action::Open(request));
                }
                Ok(opened) => editor.show(opened),
                Err(error) => match error.prompt(&request) {
                    Some(prompt) => editor.prompt = Some(prompt),
                    None => editor.fail(error),
                },
            },
        );
    }
}
