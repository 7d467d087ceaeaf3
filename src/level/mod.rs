//! Reading level files into maps.

use std::path::{Path, PathBuf};

use crate::files::{Fault, FileError};
use crate::map::{Cell, Grid};

/// The extensions of the files that [`read`] takes.
pub const EXTENSIONS: &[&str] = &["map", "txt", "csv", "png", "tmx", "tmj", "json", "ldtk"];

/// Which part of a level file holds the walls.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The layer (`map.layer`); found if there is one plain candidate.
    pub layer: Option<String>,
    /// The level of an LDtk project (`map.level`), by name or by number from 0; the first if not given.
    pub level: Option<String>,
    /// The values that are walls (`map.values`); every value but 0 if empty.
    pub values: Vec<u32>,
    /// Swaps wall and floor (`map.invert`).
    pub invert: bool,
}

/// A map, with what its file says about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The walls.
    pub grid: Grid,
    /// The cell of an object named start.
    pub start: Option<Cell>,
    /// The cell of an object named goal.
    pub goal: Option<Cell>,
    /// The editor's tile coordinates of cell `[0, 0]`: not zero in an infinite Tiled map.
    pub origin: Cell,
    /// Every file that was read for it.
    pub files: Vec<PathBuf>,
    /// What `map.layer` could be.
    pub layers: Vec<String>,
    /// What `map.level` could be.
    pub levels: Vec<String>,
}

impl From<Grid> for Level {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            start: None,
            goal: None,
            origin: Cell::ZERO,
            files: vec![],
            layers: vec![],
            levels: vec![],
        }
    }
}

/// A layer that could hold the walls.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// The value for `map.layer`.
    pub layer: String,
    /// The walls that it would give.
    pub preview: Grid,
}

/// Why a file gave no level.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LevelError {
    /// It is missing, broken or past a limit.
    #[error(transparent)]
    File(#[from] FileError),
    /// Somebody has to say which layer holds the walls.
    #[error("{}: choose a layer", path.display())]
    Ambiguous {
        /// The level file.
        path: PathBuf,
        /// The layers to choose from.
        candidates: Vec<Candidate>,
        /// What `map.level` could be.
        levels: Vec<String>,
    },
}

/// Reads the level at `path`, in the format that its extension names.
pub fn read(path: &Path, _selection: &Selection) -> Result<Level, LevelError> {
    Err(FileError::new(path, "no reader for this format").into())
}

/// Reads rows of `#` and `.`, as `map.rows` and plain text grids hold them.
pub fn parse_rows<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<Grid, Fault> {
    let width = rows.clone().next().map_or(0, str::len);
    let mut grid = Grid::new(width as u64, rows.clone().count() as u64)
        .map_err(|cause| Fault::new(crate::files::Place::Whole, cause))?;
    for (y, row) in rows.enumerate() {
        grid.set_row(y as i32, row.bytes().map(|symbol| symbol == b'#'));
    }
    Ok(grid)
}
