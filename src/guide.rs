//! The pipeline from a scene to its line: level, route, waypoints, curve.
//!
//! Each stage is a pure function of the one before, and a [`Planner`] redoes it only when its inputs
//! change: moving `curve.alpha` does not search again, and moving `curve.height` redoes nothing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;

use crate::agent::Departure;
use crate::cache::Cache;
use crate::curve::{Line, Shape, TooManySamples};
use crate::files::{self, FileError};
use crate::level::{self, Level, LevelError};
use crate::map::{Cell, Grid, Region, SizeError};
use crate::picture::Picture;
use crate::route::{NoRoute, Route, Router, Search, Thinning};
use crate::scene::{CurveSettings, MapSettings, Scene};
use crate::style::TextureSource;

const DEMO: &str = include_str!("../assets/demo.txt");
const DEMO_ENDS: [Cell; 2] = [Cell::new(2, 14), Cell::new(25, 14)];

/// Why a scene's map or texture is not there.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LoadError {
    /// A file is missing, broken or ambiguous.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// The texture is missing, broken or too large.
    #[error("ribbon.texture: {0}")]
    Texture(FileError),
    /// A generated map has an impossible size.
    #[error("map.size: {0}")]
    Size(#[from] SizeError),
}

impl From<FileError> for LoadError {
    fn from(error: FileError) -> Self {
        Self::Level(error.into())
    }
}

/// Why a scene has a map but no line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoLine {
    /// The search found no way.
    #[error(transparent)]
    Route(#[from] NoRoute),
    /// The line would be past the limit.
    #[error(transparent)]
    TooLong(#[from] TooManySamples),
}

/// Everything that follows from a scene. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Guide {
    /// The level as its source gives it.
    pub level: Arc<Level>,
    /// The walls, with the painted and erased cells.
    pub grid: Grid,
    /// The ribbon's texture.
    pub texture: Option<Arc<Picture>>,
    /// The start and the goal, given or chosen; nothing with free points, or without floor.
    pub ends: Option<[Cell; 2]>,
    /// The way over the grid; nothing with free points, or if there is none.
    pub route: Option<Arc<Route>>,
    /// The line, or why there is none.
    pub line: Result<Arc<Line>, NoLine>,
}

impl Guide {
    /// Loads the scene's map, searches it and lays the curve. To follow edits, keep a [`Planner`].
    pub fn new(scene: &Scene) -> Result<Self, LoadError> {
        Planner::default().plan(scene, None)
    }

    /// Every file that was read for it: what to watch, and what no output may overwrite.
    pub fn files(&self, scene: &Scene) -> Vec<PathBuf> {
        self.level.files.iter().cloned().chain(scene.files().map(Path::to_owned)).collect()
    }
}

/// The start and the goal, where the scene or the level names them.
type GivenEnds = [Option<Cell>; 2];
/// The walls, clearance, stops and directions that a route depends on.
pub(crate) type Query = (Grid, f64, Vec<Cell>, bool);
type Waypoints = Arc<[DVec2]>;
/// The walls and the clearance that a line is repaired for.
type Avoidance = Option<(Grid, f64)>;

/// Turns scenes into guides, reusing every stage that the last scene had in common.
#[derive(Debug, Default)]
pub struct Planner {
    level: Cache<MapSettings, Result<Arc<Level>, LoadError>>,
    texture: Cache<TextureSource, Result<Arc<Picture>, FileError>>,
    router: Option<Router>,
    search: Search,
    ends: Cache<(Grid, GivenEnds), Option<[Cell; 2]>>,
    route: Cache<Query, Result<Arc<Route>, NoRoute>>,
    waypoints: Cache<(Query, Thinning, Option<DVec2>), Waypoints>,
    line: Cache<(Waypoints, Shape, Avoidance), Result<Arc<Line>, TooManySamples>>,
}

impl Planner {
    /// The guide of `scene`. With a `departure`, a searched line starts there instead of at the start.
    pub fn plan(&mut self, scene: &Scene, departure: Option<Departure>) -> Result<Guide, LoadError> {
        let source = scene.map.unpainted();
        let level = self.level.get(source, || load_level(&scene.map, None).map(Arc::new)).clone()?;
        let load =
            |source: &TextureSource| self.texture.get(source.clone(), || source.load().map(Arc::new)).clone();
        let texture = scene.ribbon.texture.as_ref().map(load).transpose().map_err(LoadError::Texture)?;
        let grid = scene.map.painted_over(&level.grid);
        let mut guide =
            Guide { level, grid, texture, ends: None, route: None, line: Err(NoRoute::NoFloor.into()) };
        guide.line = match scene.route.points.is_empty() {
            true => self.searched_line(scene, departure, &mut guide),
            false => self.line(&scene.route.points, scene.curve.shape(), None),
        };
        Ok(guide)
    }

    fn searched_line(
        &mut self,
        scene: &Scene,
        departure: Option<Departure>,
        guide: &mut Guide,
    ) -> Result<Arc<Line>, NoLine> {
        let (settings, clearance, grid) = (&scene.route, scene.curve.clearance, &guide.grid);
        let router = self.router.get_or_insert_with(|| Router::new(grid, clearance));
        router.update(grid, clearance);

        let passable = router.terrain().grid();
        let given = [settings.start.or(guide.level.start), settings.goal.or(guide.level.goal)];
        let ends = self.ends.get((passable.clone(), given), || choose_ends(passable, given));
        let [start, goal] = ends.ok_or(NoRoute::NoFloor)?;
        guide.ends = Some([start, goal]);

        let departure = departure.and_then(|departure| Some((departure, router.foothold(departure.from)?)));
        let (first, passed) = departure.map_or((start, 0), |(departure, cell)| (cell, departure.vias_passed));
        let stops: Vec<Cell> =
            [first].into_iter().chain(settings.via.iter().copied().skip(passed)).chain([goal]).collect();
        let query = (grid.clone(), clearance, stops.clone(), settings.diagonals);
        let search = || router.route(&mut self.search, &stops, settings.diagonals).map(Arc::new);
        let route = guide.route.insert(self.route.get(query.clone(), search).clone()?);

        let from = departure.map(|(departure, _)| departure.from);
        let thin = || route.waypoints(grid, settings.waypoints, clearance, from).into();
        let waypoints = self.waypoints.get((query, settings.waypoints, from), thin).clone();
        self.line(&waypoints, scene.curve.shape(), scene.curve.avoid_walls.then_some((grid, clearance)))
    }

    fn line(
        &mut self,
        waypoints: &Waypoints,
        shape: Shape,
        avoid: Option<(&Grid, f64)>,
    ) -> Result<Arc<Line>, NoLine> {
        let key = (waypoints.clone(), shape, avoid.map(|(walls, clearance)| (walls.clone(), clearance)));
        let line = self.line.get(key, || lay(waypoints, shape, avoid).map(Arc::new));
        Ok(line.clone()?)
    }
}

impl CurveSettings {
    /// The line through the waypoints of a route that was searched on `walls`.
    pub fn lay(&self, waypoints: &[DVec2], walls: &Grid) -> Result<Line, TooManySamples> {
        lay(waypoints, self.shape(), self.avoid_walls.then_some((walls, self.clearance)))
    }
}

fn lay(waypoints: &[DVec2], shape: Shape, avoid: Option<(&Grid, f64)>) -> Result<Line, TooManySamples> {
    match avoid {
        Some((walls, clearance)) => Line::avoiding(waypoints, shape, walls, clearance),
        None => Line::new(waypoints, shape),
    }
}

/// Fills in the missing ends. One that is given gets a partner that it can reach.
fn choose_ends(passable: &Grid, [start, goal]: GivenEnds) -> Option<[Cell; 2]> {
    let Some(given) = start.or(goal) else { return Some(Region::largest(passable)?.far_ends()) };
    let partner = || {
        let region = Region::around(passable, given).or_else(|| Region::largest(passable))?;
        region
            .far_ends()
            .into_iter()
            .max_by_key(|cell| cell.as_i64vec2().distance_squared(given.as_i64vec2()))
    };
    Some([start.or_else(partner)?, goal.or_else(partner)?])
}

/// The map that `settings` give before any painting. With `within`, no file outside that folder is read.
pub fn load_level(settings: &MapSettings, within: Option<&Path>) -> Result<Level, LoadError> {
    Ok(match settings {
        MapSettings { rows: Some(rows), .. } => rows.clone().into(),
        MapSettings { generator: Some(generator), .. } => {
            generator.generate(settings.size, settings.seed)?.into()
        }
        MapSettings { file: Some(path), .. } if files::extension(path) == "toml" => {
            level_of_scene(path, within)?
        }
        MapSettings { file: Some(path), .. } => match within {
            Some(folder) => level::read_within(path, &settings.selection(), folder)?,
            None => level::read(path, &settings.selection())?,
        },
        _ => {
            let grid = level::parse_rows(DEMO.lines()).expect("the demo is a valid map");
            Level { start: Some(DEMO_ENDS[0]), goal: Some(DEMO_ENDS[1]), ..grid.into() }
        }
    })
}

fn level_of_scene(path: &Path, within: Option<&Path>) -> Result<Level, LoadError> {
    within.map_or(Ok(()), |folder| files::check_within(path, folder))?;
    let map = Scene::load(path)?.map;
    if map.file.as_deref().is_some_and(|file| files::extension(file) == "toml") {
        return Err(
            FileError::new(path, "its map comes from yet another scene; name that one instead").into()
        );
    }
    let mut level = load_level(&map, within)?;
    level.grid = map.painted_over(&level.grid);
    level.files.push(path.to_owned());
    Ok(level)
}
