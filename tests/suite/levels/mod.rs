//! Reading levels.

mod area;
mod cases;
mod choices;
mod evidence;
mod flat;
mod games;
mod godot;
mod guards;
mod ldtk;
mod samples;
mod shapes;
mod text;
mod tiled;
mod unity;

use std::collections::HashSet;
use std::path::PathBuf;

use proptest::prelude::*;
use tempfile::TempDir;
use wayline::level::{self, Level, LevelError, Question, Selection};
use wayline::map::{Cell, Grid};

/// Files in a folder of their own. The first is the level.
struct Files {
    folder: TempDir,
    level: PathBuf,
}

impl Files {
    fn new(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { level: folder.path().join(name), folder }.with(name, content)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    fn read(&self, selection: &Selection) -> Result<Level, LevelError> {
        level::read(&self.level, selection)
    }

    #[track_caller]
    fn level(&self) -> Level {
        self.read(&Selection::default()).unwrap()
    }

    #[track_caller]
    fn rows(&self) -> Vec<String> {
        self.rows_of(&Selection::default())
    }

    #[track_caller]
    fn rows_of(&self, selection: &Selection) -> Vec<String> {
        self.read(selection).unwrap().grid.text_rows().collect()
    }

    /// The names in each answer to the question that it asks, joined by `+`.
    #[track_caller]
    fn answers(&self) -> Vec<String> {
        question(self.read(&Selection::default()))
            .answers
            .iter()
            .map(|a| a.selection.layers.join("+"))
            .collect()
    }

    #[track_caller]
    fn fails_with(&self, words: &str) {
        let message = self.read(&Selection::default()).unwrap_err().to_string();
        assert!(message.contains(words), "{message:?} lacks {words:?}");
    }
}

#[track_caller]
fn question(result: Result<Level, LevelError>) -> Question {
    match result {
        Err(LevelError::Ambiguous(question)) => question,
        other => panic!("no question: {other:?}"),
    }
}

/// The floor that can be walked to from `start`, by another crate's search.
fn reached(grid: &Grid, start: Cell) -> HashSet<Cell> {
    let steps = |&cell: &Cell| {
        [Cell::X, Cell::Y, -Cell::X, -Cell::Y]
            .map(|step| cell + step)
            .into_iter()
            .filter(|&next| !grid.is_wall(next))
    };
    pathfinding::prelude::bfs_reach(start, steps).collect()
}

fn layer(name: &str) -> Selection {
    Selection { layers: vec![name.into()], ..Selection::default() }
}

fn values(values: &[u32]) -> Selection {
    Selection { values: values.into(), ..Selection::default() }
}

/// Rows of `#` and `.`, some wider than one word of a grid.
fn any_rows() -> impl Strategy<Value = Vec<String>> {
    (1..70usize).prop_flat_map(|width| {
        prop::collection::vec(prop::string::string_regex(&format!("[#.]{{{width}}}")).unwrap(), 1..12)
    })
}

/// The same cells as `wall` and 0, with `separator` between those of a row.
fn as_numbers(rows: &[String], wall: &str, separator: &str) -> Vec<String> {
    let number = |symbol| if symbol == '#' { wall } else { "0" };
    rows.iter().map(|row| row.chars().map(number).collect::<Vec<_>>().join(separator)).collect()
}
