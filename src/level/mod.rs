//! Reading level files into maps.
//!
//! Flat formats hold one grid. Tiled and LDtk hold layers, which they offer to one shared choice.

mod canvas;
mod choice;
mod ends;
mod json;
mod ldtk;
mod mask;
mod movingai;
mod numbers;
mod sheet;
mod source;
mod text;
mod tiled;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::files::{self, FileError, ParseError};
use crate::limits::{SHEET_BYTES, SYMBOL_BYTES, TEXT_BYTES};
use crate::map::{Cell, Grid};
use canvas::Canvas;
use numbers::WallValues;
use source::Source;

pub use movingai::{Scenario, read_scenarios};
pub use text::parse_rows;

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
    pub origin: Option<Cell>,
    /// Every file that was read for it.
    pub files: Vec<PathBuf>,
    /// What `map.layer` could be.
    pub layers: Vec<String>,
    /// What `map.level` could be.
    pub levels: Vec<String>,
}

impl From<Grid> for Level {
    fn from(grid: Grid) -> Self {
        Self { grid, start: None, goal: None, origin: None, files: vec![], layers: vec![], levels: vec![] }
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
    #[error("{}: {}", path.display(), choice::question(candidates.iter().map(|c| &c.layer), levels))]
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
    let flat = |canvas: Result<Canvas, ParseError>| {
        canvas.map(|canvas| Level::from(canvas.to_grid(selection.invert))).map_err(|f| f.in_file(path))
    };
    let level = match files::extension(path).as_str() {
        "map" => flat(movingai::parse_map(&source.text(path, SYMBOL_BYTES)?))?,
        "txt" => flat(text::parse(&source.text(path, SYMBOL_BYTES)?))?,
        "csv" => flat(sheet::parse(&source.text(path, SHEET_BYTES)?, &WallValues::new(&selection.values)))?,
        "png" => flat(Ok(source.admit(path).and_then(|_| mask::read(path))?))?,
        extension @ ("tmx" | "tmj" | "json" | "ldtk") => {
            let text = source.text(path, TEXT_BYTES)?;
            if extension == "ldtk" || extension == "json" && is_ldtk(path, &text)? {
                ldtk::read(&mut source, path, &text, selection)?
            } else {
                tiled::read(&mut source, path, &text, selection)?
            }
        }
        _ => {
            let cause = format!("the name of a level ends in .{}", EXTENSIONS.join(", ."));
            return Err(FileError::new(path, cause).into());
        }
    };
    Ok(Level { files: source.into_files(), ..level })
}

/// Both editors can save as `.json`.
fn is_ldtk(path: &Path, text: &str) -> Result<bool, FileError> {
    #[derive(Deserialize)]
    #[serde(expecting = "a Tiled map or an LDtk project")]
    struct Keys {
        levels: Option<IgnoredAny>,
        worlds: Option<IgnoredAny>,
        layers: Option<IgnoredAny>,
    }
    match json::parse(text, text).map_err(|error| error.in_file(path))? {
        Keys { layers: Some(_), .. } => Ok(false),
        Keys { levels: Some(_), .. } | Keys { worlds: Some(_), .. } => Ok(true),
        _ => Err(FileError::new(path, "this is neither a Tiled map nor an LDtk project")),
    }
}
