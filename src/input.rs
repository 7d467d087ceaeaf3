//! Reading whatever a user hands over: a scene, a level, or a screenshot that carries its scene.

use std::cell::LazyCell;
use std::path::{Component, Path, PathBuf};

use crate::files::{self, FileError};
use crate::guide::{Guide, LoadError, Planner, read_level_art};
use crate::level::Level;
use crate::picture;
use crate::scene::{LevelOptions, MapSettings, Scene, SceneText, SettingError};
use crate::screenshot::{OwnWalls, Record, Shot, hash_pixels, hash_terrain, hash_walls};
use crate::world::load_level;

/// The name of a scene that has no file yet.
pub const UNTITLED: &str = "scene.toml";

/// Why a file could not be opened.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum InputError {
    /// It is missing or broken.
    #[error(transparent)]
    File(#[from] FileError),
    /// One of the assignments is wrong.
    #[error("--set {0}: {1}")]
    Setting(String, SettingError),
    /// The scene has no shot of the name that is asked for.
    #[error("--{0}")]
    Shot(SettingError),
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

/// An opened file, with the user's assignments applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// Its settings.
    pub scene: Scene,
    /// The tuning that a scene file has pinned as A.
    pub side_a: Option<Scene>,
    /// What it shows, if it is a screenshot.
    pub shot: Option<Shot>,
    /// Where it is; nothing for the demo.
    pub path: Option<PathBuf>,
    /// What has changed about it since the release that wrote it.
    pub notices: Vec<String>,
    /// Whether the walls in the scene came from a scene file, and so stay out of screenshots.
    has_private_walls: bool,
}

/// Whether `path` is named like a scene file.
pub fn is_scene_file(path: &Path) -> bool {
    files::extension(path) == "toml"
}

/// Applies each of `assignments`, which have the form `KEY=VALUE`.
pub fn assign_all(scene: &mut Scene, assignments: &[String]) -> Result<(), InputError> {
    for assignment in assignments {
        let named = |error| InputError::Setting(assignment.chars().take(80).collect(), error);
        scene.assign(assignment).map_err(named)?;
    }
    Ok(())
}

fn assigns(assignments: &[String], key: &str) -> bool {
    assignments.iter().any(|text| text.split('=').next().map(str::trim) == Some(key))
}

/// The keys that choose a view, or an angle that only some views have.
pub const VIEW_KEYS: [&str; 4] = ["camera.view", "camera.yaw", "camera.pitch", "camera.fov"];

/// Whether `assignments` set any of those.
pub fn chooses_view(assignments: &[String]) -> bool {
    VIEW_KEYS.iter().any(|key| assigns(assignments, key))
}

impl Input {
    /// Opens `path`, or the demo, and applies `assignments`.
    pub fn open(path: Option<&Path>, assignments: &[String]) -> Result<Self, InputError> {
        let mut input = Self { path: path.map(Path::to_owned), ..Self::default() };
        match path {
            None => {}
            Some(path) if is_scene_file(path) => {
                let SceneText { draft, notices, .. } = SceneText::read(path)?;
                let mut own_map = draft.scene.map.clone();
                if assigns(assignments, "map.rows") {
                    own_map.rows = None;
                }
                input.has_private_walls = own_map.holds_walls();
                input.scene = draft.scene;
                input.side_a = draft.side_a;
                input.notices = notices;
            }
            Some(path)
                if files::extension(path) == "png"
                    && let Some(text) = picture::read_scene(path)? =>
            {
                let record = Record::parse(&text).map_err(|error| error.in_file(path))?;
                input.scene = record.scene_in(files::folder_of(path));
                assign_all(&mut input.scene, assignments)?;
                let notice = check_files(path, &record, &input.scene, assignments)?;
                let notices = record.notices.into_iter().chain(notice).collect();
                return Ok(Self { shot: Some(record.shot), notices, ..input });
            }
            Some(path) if files::extension(path).is_empty() && !path.exists() => {
                return Err(FileError::new(path, "no such file or command; see wayline --help").into());
            }
            Some(path) => {
                input.scene.map = MapSettings { file: Some(path.to_owned()), ..MapSettings::default() }
            }
        }
        assign_all(&mut input.scene, assignments)?;
        Ok(input)
    }

    /// The same, for something that will draw its art. A screenshot loses the art that is not beside it.
    pub fn open_for_drawing(path: Option<&Path>, assignments: &[String]) -> Result<Self, InputError> {
        let mut input = Self::open(path, assignments)?;
        if let Some(picture) = path.filter(|_| input.shot.is_some()) {
            let notices = confine_art(&mut input.scene, files::folder_of(picture), assignments);
            input.notices.extend(notices);
        }
        Ok(input)
    }

    /// The folder that its level's files must be in: a screenshot's own, unless the user names the level.
    pub fn trusted_folder(&self, assignments: &[String]) -> Option<&Path> {
        let is_confined = self.shot.is_some() && !assigns(assignments, "map.file");
        self.path.as_deref().filter(|_| is_confined).map(files::folder_of)
    }

    /// Whether it is a level file, and nobody has chosen a view of it.
    pub fn leaves_view_open(&self, assignments: &[String]) -> bool {
        let is_level = self.shot.is_none() && self.path.as_deref().is_some_and(|path| !is_scene_file(path));
        is_level && !chooses_view(assignments)
    }

    /// Plans its line; for a screenshot, the one that it shows. Its cells are then counted as the level's are.
    pub fn plan(&mut self, planner: &mut Planner) -> Result<Guide, LoadError> {
        let reroute = self.shot.as_ref().and_then(|shot| shot.moment.reroute);
        let guide = planner.plan(&self.scene, reroute)?;
        self.scene = self.scene.counted_from(guide.world.level.origin).into_owned();
        Ok(guide)
    }

    /// What a screenshot does by default with walls in the scene itself.
    pub fn own_walls(&self) -> OwnWalls<'_> {
        match &self.path {
            Some(path) if self.has_private_walls => OwnWalls::NameOnly(path),
            _ => OwnWalls::Include,
        }
    }
}

/// Takes from the `scene` of a screenshot the art that is outside its `folder`, unless the user names the file.
/// It returns a notice for each loss.
fn confine_art(scene: &mut Scene, folder: &Path, assignments: &[String]) -> Vec<String> {
    let is_inside = |file: &Path| files::check_within(file, folder).is_ok();
    // An image that is merely missing costs only its own tiles.
    let is_missing_inside = |file: &Path| {
        let stays_inside = |rest: &Path| rest.components().all(|part| matches!(part, Component::Normal(_)));
        file.strip_prefix(folder).is_ok_and(stays_inside) && !file.exists()
    };
    let mut notices = Vec::new();
    if !assigns(assignments, "stage.backdrop")
        && let Some(file) = scene.stage.backdrop.take_if(|file| !is_inside(file))
    {
        let name = files::name(&file);
        notices.push(format!(
            "the backdrop {name} is not beside the picture; name it with --set stage.backdrop=PATH"
        ));
    }
    if scene.stage.art
        && scene.stage.backdrop.is_none()
        && !assigns(assignments, "map.file")
        && !read_level_art(scene, Some(folder))
            .files
            .iter()
            .all(|file| is_inside(file) || is_missing_inside(file))
    {
        scene.stage.art = false;
        let notice = "the level's art is outside the picture's folder, and is left out; to draw it, name the level \
                      with --set map.file=PATH";
        notices.push(notice.to_owned());
    }
    notices
}

/// Checks that the files beside the `picture` are those that its `record` was made from. A file that the user
/// names is trusted, and taken as it is. It returns a notice if they may not be.
fn check_files(
    picture: &Path,
    record: &Record,
    scene: &Scene,
    assignments: &[String],
) -> Result<Option<String>, InputError> {
    let folder = files::folder_of(picture);
    let mut has_other_walls = false;
    let check =
        |key: &'static str, file: &Path, recorded: &Option<String>, found: Result<String, LoadError>| {
            let cause = match found {
                Ok(hash) if Some(&hash) == recorded.as_ref() => return Ok(()),
                Ok(_) => "that file has changed since the picture was made".to_owned(),
                Err(error) => format!("that cannot be read ({error})"),
            };
            Err(InputError::Needs { picture: picture.to_owned(), key, name: files::name(file), cause })
        };
    let map = &scene.map;
    let mut map_files = vec![];
    for (key, file) in
        [("map.cost_file", &map.cost_file), ("map.height_file", &map.height_file), ("map.file", &map.file)]
    {
        let Some(file) = file.as_deref().filter(|_| !assigns(assignments, key)) else { continue };
        map_files.push((key, file));
        if let Err(error) = files::check_within(file, folder) {
            check(key, file, &None, Err(error.into()))?;
        }
    }
    let mut recorded = LevelOptions::from(&record.scene_in(folder));
    let is_terrain_replaced =
        ["map.file", "map.cost_file", "map.height_file"].iter().any(|key| assigns(assignments, key));
    if is_terrain_replaced {
        recorded.cost_file = None;
        recorded.height_file = None;
    }
    let level = LazyCell::new(|| load_level(&recorded, Some(folder)));
    if let Some(&(key, file)) = map_files.iter().find(|(key, _)| *key == "map.file") {
        // Other walls than in an old picture may come from the corrected reading of the same file.
        let found = Result::clone(&level).map(|level| hash_walls(&level.grid));
        if record.format == 1
            && record.scene.map.guess
            && let Ok(hash) = &found
        {
            has_other_walls = Some(hash) != record.map_hash.as_ref();
        } else {
            check(key, file, &record.map_hash, found)?;
        }
    }
    if let Some(&(key, file)) = map_files.first().filter(|_| !is_terrain_replaced) {
        let hash =
            |level: Level| hash_terrain([level.costs.as_ref(), level.heights.as_ref()]).unwrap_or_default();
        check(
            key,
            file,
            &Some(record.terrain_hash.clone().unwrap_or_default()),
            Result::clone(&level).map(hash),
        )?;
    }
    if let Some(texture) = &scene.ribbon.texture
        && let Some(file) = texture.file()
        && !assigns(assignments, "ribbon.texture")
    {
        let pixels = files::check_within(file, folder).and_then(|()| texture.load());
        let hash = pixels.map(|picture| hash_pixels(&picture)).map_err(LoadError::from);
        check("ribbon.texture", file, &record.texture_hash, hash)?;
    }
    let notice = "the level's walls differ from those in this picture: either its file has changed, or they are \
                  now read more exactly";
    Ok(has_other_walls.then(|| notice.to_owned()))
}
