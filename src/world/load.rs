//! Getting a scene's level: from its rows, a generator, a file or another scene.

use std::path::Path;
use std::sync::Arc;

use super::{Stops, World};
use crate::files::{self, FileError};
use crate::level::{self, Choices, Level, LevelError, Quantity, Selection};
use crate::map::{Cell, Field, SizeError};
use crate::scene::{LevelOptions, Scene, WorldOptions};

const DEMO: &str = include_str!("../../assets/demo.txt");
const DEMO_START: Cell = Cell::new(2, 14);
const DEMO_GOAL: Cell = Cell::new(25, 14);

/// Why a scene's map or texture is not there.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LoadError {
    /// A file is missing, broken or ambiguous.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// The texture is missing, broken or too large.
    #[error("ribbon.texture: {0}")]
    Texture(FileError),
    /// The backdrop is missing, broken or too large.
    #[error("stage.backdrop: {0}")]
    Backdrop(FileError),
    /// A generated map has an impossible size.
    #[error("map.size: {0}")]
    Size(#[from] SizeError),
    /// This key has a table of names, and the map has only walls and floor.
    #[error("{0}: this map has no layers, classes or values to name; give a file of numbers, or paint them")]
    NothingToName(&'static str),
}

impl LoadError {
    /// The file that is at fault, if one is.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Level(LevelError::File(error)) | Self::Texture(error) | Self::Backdrop(error) => {
                Some(&error.path)
            }
            Self::Level(LevelError::Ambiguous(question)) => Some(&question.path),
            Self::Size(_) | Self::NothingToName(_) => None,
        }
    }
}

impl From<FileError> for LoadError {
    fn from(error: FileError) -> Self {
        Self::Level(error.into())
    }
}

/// The map before any painting. With `within`, no file outside that folder is read.
pub(crate) fn load_level(options: &LevelOptions, within: Option<&Path>) -> Result<Level, LoadError> {
    let mut level = load_source(options, within)?;
    for (key, table) in [("map.costs", &options.costs), ("map.heights", &options.heights)] {
        if !table.0.is_empty() && level.items.is_empty() {
            return Err(LoadError::NothingToName(key));
        }
    }
    let size = level.grid.size();
    let mut read = |path: &Path, quantity: Quantity, named: Option<Field>| {
        if let Some(folder) = within {
            files::check_within(path, folder)?;
        }
        level.files.push(path.to_owned());
        level::read_field(path, size, quantity).map(|field| quantity.combined(field, named))
    };
    if let Some(path) = &options.cost_file {
        level.costs = read(path, Quantity::Cost, level.costs.take())?;
    }
    if let Some(path) = &options.height_file {
        level.heights = read(path, Quantity::Height { white: options.height_scale }, level.heights.take())?;
    }
    Ok(level)
}

/// The level of the scene's rows, generator or file.
fn load_source(options: &LevelOptions, within: Option<&Path>) -> Result<Level, LoadError> {
    if let Some(rows) = &options.rows {
        return Ok(rows.clone().into());
    }
    if let Some(generator) = options.generator {
        return Ok(generator.generate(options.size, options.seed)?.into());
    }
    let Some(path) = &options.file else { return Ok(demo()) };
    if files::extension(path) == "toml" {
        return level_of_scene(path, within);
    }
    let selection = Selection {
        layers: options.layer.0.clone(),
        passable: options.passable.0.clone(),
        level: options.level.clone(),
        values: options.values.clone(),
        invert: options.invert,
        costs: options.costs.0.clone(),
        heights: options.heights.0.clone(),
    };
    let read = |selection: &Selection| match within {
        Some(folder) => level::read_within(path, selection, folder),
        None => level::read(path, selection),
    };
    match read(&selection) {
        Err(LevelError::Ambiguous(question)) if options.guess => {
            let mut level = read(&question.answers[0].selection)?;
            level.summary += "; a guess, as map.guess is set";
            Ok(level)
        }
        level => Ok(level?),
    }
}

fn demo() -> Level {
    let grid = level::parse_rows(DEMO.lines()).expect("the demo is a valid map");
    Level { start: Some(DEMO_START), goal: Some(DEMO_GOAL), ..grid.into() }
}

/// The map of the scene at `path`, with its painting.
fn level_of_scene(path: &Path, within: Option<&Path>) -> Result<Level, LoadError> {
    if let Some(folder) = within {
        files::check_within(path, folder)?;
    }
    let scene = Scene::load(path)?;
    if scene.map.file.as_deref().is_some_and(|file| files::extension(file) == "toml") {
        let cause = "its map comes from yet another scene; name that one instead";
        return Err(FileError::new(path, cause).into());
    }
    let level = Arc::new(load_level(&LevelOptions::from(&scene), within)?);
    let options = WorldOptions::from(&*scene.counted_from(level.origin));
    let world = World::painted(Arc::clone(&level), &level.grid, &options, None, Stops::NoFloor);
    Ok(Level {
        void: world.void.unwrap_or_else(|| level.grid.cleared()),
        grid: world.solid,
        costs: world.costs,
        heights: world.ground.map(|ground| ground.heights().clone()),
        files: [&level.files[..], &[path.to_owned()]].concat(),
        // Its walls are chosen in that scene, not in the one that borrows them.
        levels: Vec::new(),
        items: Arc::default(),
        choices: Choices::default(),
        ..Level::clone(&level)
    })
}
