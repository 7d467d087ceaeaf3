//! Opening whatever a user hands over: a scene, a level, or a screenshot that carries its scene.

use std::path::{Path, PathBuf};

use crate::files::{self, FileError};
use crate::guide::{self, Guide, LoadError, Planner};
use crate::picture;
use crate::scene::recorded::{OwnWalls, Record, Shot, hash_pixels, hash_walls};
use crate::scene::{MapSettings, Scene, SettingError};

/// The name of a scene that has no file yet.
pub const UNTITLED: &str = "scene.toml";

/// Why a file could not be opened.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum OpenError {
    /// It is missing or broken.
    #[error(transparent)]
    File(#[from] FileError),
    /// One of the assignments is wrong.
    #[error("--set {0}: {1}")]
    Setting(String, SettingError),
    /// A screenshot needs a file that is not beside it, or is not the one that it was made from.
    #[error("{}: it needs {name} beside it, but {cause}; name the file with --set {key}=PATH", picture.display())]
    Needs {
        /// The screenshot.
        picture: PathBuf,
        /// The scene key that names the file.
        key: &'static str,
        /// The file's name.
        name: String,
        /// What was found instead.
        cause: String,
    },
}

/// An opened file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// Its settings.
    pub scene: Scene,
    /// What it shows, if it is a screenshot.
    pub shot: Option<Shot>,
    /// Where it is; nothing for the demo.
    pub path: Option<PathBuf>,
    /// Whether the walls in the scene came from a scene file, and so stay out of screenshots.
    pub private_walls: bool,
}

impl Document {
    /// Opens `path`, or the demo, and applies `assignments` of the form `KEY=VALUE`.
    pub fn open(path: Option<&Path>, assignments: &[String]) -> Result<Self, OpenError> {
        Self::open_with(&Scene::default(), path, assignments)
    }

    /// Like [`Document::open`], but a level, which has no settings, takes those of `tuning`.
    pub fn open_with(tuning: &Scene, path: Option<&Path>, assignments: &[String]) -> Result<Self, OpenError> {
        let mut scene = Scene::default();
        let mut record = None;
        if let Some(path) = path {
            match files::extension(path).as_str() {
                "toml" => scene = Scene::load(path)?,
                "png" if let Some(text) = picture::read_scene(path)? => {
                    let read = Record::parse(&text).map_err(|error| error.in_file(path))?;
                    scene = read.scene_in(files::folder_of(path));
                    record = Some(read);
                }
                "" if !path.exists() => {
                    return Err(FileError::new(path, "no such file or command; see wayline --help").into());
                }
                _ => {
                    scene =
                        tuning.on_map(MapSettings { file: Some(path.to_owned()), ..MapSettings::default() });
                }
            }
        }
        let opened = scene.clone();
        for assignment in assignments {
            let named = |error| OpenError::Setting(assignment.chars().take(80).collect(), error);
            scene.assign(assignment).map_err(named)?;
        }
        let is_assigned =
            |key: &str| assignments.iter().any(|text| text.split('=').next().map(str::trim) == Some(key));
        if let (Some(path), Some(record)) = (path, &record) {
            // A file that the user names is trusted, and taken as it is.
            if scene.map.file.is_some() && !is_assigned("map.file") {
                let walls = guide::load_level(&opened.map, Some(files::folder_of(path)))
                    .map(|level| hash_walls(&level.grid));
                check(path, "map.file", record.scene.map.file.as_deref(), record.map_hash.as_deref(), walls)?;
            }
            if let Some(texture) = scene.ribbon.texture.as_ref().filter(|_| !is_assigned("ribbon.texture"))
                && let Some(file) = texture.file()
            {
                let pixels = files::check_within(file, files::folder_of(path)).and_then(|()| texture.load());
                let pixels = pixels.map(|picture| hash_pixels(&picture)).map_err(LoadError::from);
                check(path, "ribbon.texture", Some(file), record.texture_hash.as_deref(), pixels)?;
            }
        }
        let surviving =
            MapSettings { rows: opened.map.rows.filter(|_| !is_assigned("map.rows")), ..opened.map };
        let private_walls = record.is_none() && surviving.holds_walls();
        Ok(Self {
            scene,
            shot: record.map(|record| record.shot),
            path: path.map(Path::to_owned),
            private_walls,
        })
    }

    /// A scene that is in memory already, and belongs in the file at `path` if there is one.
    pub fn holding(scene: Scene, path: Option<PathBuf>) -> Self {
        Self { private_walls: scene.map.holds_walls(), scene, shot: None, path }
    }

    /// Its path, if it is a scene file, which saving may replace.
    pub fn scene_file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| files::extension(path) == "toml")
    }

    /// The name that its scene has, or is offered when it is first saved.
    pub fn scene_name(&self) -> PathBuf {
        let name = self.path.as_deref().map_or(UNTITLED.into(), files::name);
        if self.scene_file().is_some() { name.into() } else { Path::new(&name).with_extension("toml") }
    }

    /// Plans its line; for a screenshot, the one that it shows.
    pub fn plan(&self, planner: &mut Planner) -> Result<Guide, LoadError> {
        planner.plan(&self.scene, self.shot.as_ref().and_then(|shot| shot.moment.departure))
    }

    /// What a screenshot does by default with walls in the scene itself.
    pub fn own_walls(&self) -> OwnWalls<'_> {
        if self.private_walls {
            OwnWalls::NameOnly(self.path.as_deref().unwrap_or(Path::new(UNTITLED)))
        } else {
            OwnWalls::Include
        }
    }
}

fn check(
    picture: &Path,
    key: &'static str,
    file: Option<&Path>,
    recorded: Option<&str>,
    found: Result<String, LoadError>,
) -> Result<(), OpenError> {
    let cause = match found {
        Ok(hash) if Some(hash.as_str()) == recorded => return Ok(()),
        Ok(_) => "that file has changed since the picture was made".to_owned(),
        Err(error) => format!("that cannot be read ({error})"),
    };
    Err(OpenError::Needs {
        picture: picture.to_owned(),
        key,
        name: file.map(files::name).unwrap_or_default(),
        cause,
    })
}
