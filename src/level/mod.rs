//! Reading level files into maps.
//!
//! Each reader turns its format into one model: layers of tiles and shapes, with their names, classes and
//! properties. One piece of code then decides what blocks. [`read`] gives a [`Level`], or a [`Question`]
//! where the file leaves the walls in doubt.
//!
//! All that can be a wall is an [`Item`] with a name. A [`Selection`] lists the names that block and those
//! that do not, and [`Level::switched`] works out the selection for a tick box:
//!
//! ```
//! use wayline::level::{self, LevelError, Selection};
//! use wayline::map::Cell;
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("moat.txt");
//! std::fs::write(&path, "#####\n#.~.#\n#####\n")?;
//!
//! let Err(LevelError::Ambiguous(question)) = level::read(&path, &Selection::default()) else { panic!() };
//! let level = level::read(&path, &question.answers[0].selection)?;
//! assert_eq!(level.grid.wall_count(), 12);
//!
//! let water = level.explain(Cell::new(2, 1)).item.unwrap();
//! assert_eq!(level::read(&path, &level.switched(water, true))?.grid.wall_count(), 13);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod art;
mod canvas;
mod ends;
mod engine;
mod fields;
mod formats;
mod godot;
mod json;
mod ldtk;
mod lookup;
mod mask;
mod model;
mod movingai;
mod names;
mod numbers;
mod outline;
mod play_area;
mod raster;
mod rows;
mod sheet;
mod source;
mod text;
mod tile_grid;
mod tiled;
mod units;
mod unity;
mod walls;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::FileError;
use crate::map::{Cell, Field, Grid};
use source::Source;

pub(crate) use fields::{Quantity, read as read_field};
pub use formats::EXTENSIONS;
pub use movingai::{Scenario, read_scenarios};
pub use rows::parse_rows;
pub use units::{Plane, Units};
pub use walls::{Answer, Question};

/// Which parts of a level file are walls, and what the others cost and how high they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The names of the [`Item`]s that block (`map.layer`). If there are none, the walls are found.
    pub layers: Vec<String>,
    /// The names of those that do not (`map.passable`). Where the two lists disagree, a tile or value
    /// outranks a class, tag, property, tileset or object name, which outranks a layer, which outranks
    /// `solid-tiles`. Between equals this list wins.
    pub passable: Vec<String>,
    /// The level of an LDtk project (`map.level`), by name or by number from 0; the first if not given.
    pub level: Option<String>,
    /// The numbers that are walls in the chosen layers (`map.values`), in place of what their tiles say.
    pub values: Vec<u32>,
    /// Swaps wall and floor (`map.invert`).
    pub invert: bool,
    /// A cost for each of some names or numbers (`map.costs`). For a property that holds a number, it multiplies that.
    pub costs: Vec<(String, f64)>,
    /// The same for heights (`map.heights`).
    pub heights: Vec<(String, f64)>,
}

/// A map, with what its file says about it. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The walls.
    pub grid: Grid,
    /// The floor outside the play area, as the walls of a grid of the same size.
    pub void: Grid,
    /// What a tile of travel costs on each cell, unless that is 1 everywhere.
    pub costs: Option<Field>,
    /// The height of each cell, unless all are zero.
    pub heights: Option<Field>,
    /// The cell of the object named start, or else of the player's spawn.
    pub start: Option<Cell>,
    /// The cell of the goal.
    pub goal: Option<Cell>,
    /// The editor's tile coordinates of cell `[0, 0]`, in a level that can grow to the left or up.
    /// They run the way that cells do, so Unity's y is negated: `origin + cell` stays with a tile.
    pub origin: Option<Cell>,
    /// Where the level's editor shows each cell.
    pub units: Units,
    /// Every file that was read for it.
    pub files: Vec<PathBuf>,
    /// What `map.level` could be.
    pub levels: Vec<String>,
    /// The names that gave the walls, as `map.layer` takes them.
    pub wall_names: Vec<String>,
    /// One line that says what was taken for walls. Empty for a map that came from no file.
    pub summary: String,
    /// All that can be switched: the layers from the bottom up, and then what they hold.
    pub items: Arc<[Item]>,
    /// What [`Level::explain`] and [`Level::switched`] work from.
    pub choices: Choices,
}

impl From<Grid> for Level {
    fn from(grid: Grid) -> Self {
        Self {
            void: grid.cleared(),
            grid,
            costs: None,
            heights: None,
            start: None,
            goal: None,
            origin: None,
            units: Units::default(),
            files: vec![],
            levels: vec![],
            wall_names: vec![],
            summary: String::new(),
            items: Arc::default(),
            choices: Choices::default(),
        }
    }
}

impl Level {
    /// Whether `cell` is floor outside the play area.
    pub fn is_void(&self, cell: Cell) -> bool {
        self.void.contains(cell) && self.void.is_wall(cell)
    }

    /// Why the file makes `cell` wall, floor or void.
    pub fn explain(&self, cell: Cell) -> Explanation {
        let sentence = match &self.choices.0 {
            _ if !self.grid.contains(cell) => "This is outside the map.",
            Some(chosen) => return chosen.explain(cell, self.grid.is_wall(cell), self.is_void(cell)),
            None if self.grid.is_wall(cell) => "Wall: the map has a wall here.",
            None => "Floor: the map has no wall here.",
        };
        Explanation { sentence: sentence.into(), item: None }
    }

    /// The cells of `items[item]`, as the walls that it would give by itself.
    ///
    /// # Panics
    ///
    /// If there is no such item.
    pub fn footprint(&self, item: usize) -> Grid {
        self.choices.0.as_ref().expect("a level with items has choices").footprint(item)
    }

    /// The selection that makes `items[item]` block, or not, and keeps the other walls.
    ///
    /// # Panics
    ///
    /// If there is no such item.
    pub fn switched(&self, item: usize, on: bool) -> Selection {
        self.choices.0.as_ref().expect("a level with items has choices").switched(item, on)
    }
}

/// The layers of a level and the choice that was made among them. It holds two bytes a cell for each layer.
#[derive(Clone, Default)]
pub struct Choices(Option<Arc<walls::Chosen>>);

impl PartialEq for Choices {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr) || self.0 == other.0
    }
}

impl fmt::Debug for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Choices")
    }
}

/// Something in a level that can be taken for walls, or not.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// What `map.layer` and `map.passable` call it.
    pub name: String,
    /// What it is.
    pub kind: ItemKind,
    /// What to show to people.
    pub label: String,
    /// How many cells it takes up. Tiles count once in each layer.
    pub cells: usize,
    /// Whether any of it blocks.
    pub on: bool,
    /// Whether it might block, though the file does not say.
    pub in_doubt: bool,
}

/// The kinds of [`Item`], each with the form of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    /// `Walls`, or `Group/Walls`.
    Layer,
    /// `solid-tiles`: what is solid by a property, class, tag, shape or collider, on any layer.
    SolidTiles,
    /// `outside:Floor`: the cells in which that layer has nothing.
    Outside,
    /// `value:Collisions/water`, `value:54` or `value:~`: an IntGrid value, a number or a symbol.
    Value,
    /// `class:wall`: the tiles and objects of a class.
    Class,
    /// `tag:Wall`: those with a tag, or in a group.
    Tag,
    /// `property:collides`: those for which a property is true.
    Property,
    /// `object:wall`: the objects of that name.
    Object,
    /// `tileset:water`: the tiles of one tileset, in a level that has several.
    Tileset,
    /// `tile:dungeon/12`: one tile of a tileset. A level may have thousands.
    Tile,
}

/// Why a cell is what it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// For people to read.
    pub sentence: String,
    /// The index in [`Level::items`] of what to switch to change this cell and all like it.
    pub item: Option<usize>,
}

/// Why a file gave no level.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LevelError {
    /// It is missing, broken or past a limit.
    #[error(transparent)]
    File(#[from] FileError),
    /// Somebody has to say what blocks.
    #[error(transparent)]
    Ambiguous(#[from] Question),
}

/// Reads the level at `path`, in the format that its extension names.
///
/// ```
/// use wayline::level::{self, Selection};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("room.csv");
/// std::fs::write(&path, "1,1,1\n0,0,1\n")?;
/// assert_eq!(level::read(&path, &Selection::default())?.grid.wall_count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read(path: &Path, selection: &Selection) -> Result<Level, LevelError> {
    read_from(Source::new(None), path, selection)
}

/// Like [`read`], for a `path` that came from a stranger: no file outside `folder` is opened.
pub fn read_within(path: &Path, selection: &Selection, folder: &Path) -> Result<Level, LevelError> {
    read_from(Source::new(Some(folder)), path, selection)
}

fn read_from(mut source: Source, path: &Path, selection: &Selection) -> Result<Level, LevelError> {
    let level = formats::read(&mut source, path, selection)?;
    Ok(Level { files: source.into_files(), ..level })
}
