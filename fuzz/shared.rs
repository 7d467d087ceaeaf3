//! What the fuzz targets share.

use std::path::PathBuf;
use std::sync::LazyLock;

use tempfile::TempDir;
use wayline::level::{self, LevelError, Selection};

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().expect("a scratch folder"));

/// Saves `bytes` as `name` in a scratch folder.
pub fn save(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).expect("room in the scratch folder");
    path
}

/// Reads `bytes` as a level. What follows a form feed becomes the files named `linked`, for it to refer to.
pub fn read_level(name: &str, bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\x0c' && !name.ends_with(".png"));
    let path = save(name, parts.next().unwrap_or_default());
    let linked = parts.next().unwrap_or_default();
    let linked_names: &[&str] = match name {
        "a.tscn" => &["linked.tscn", "linked.tres"],
        "a.unity" => &["linked.prefab"],
        _ => &["linked"],
    };
    for name in linked_names {
        save(name, linked);
    }
    let read = |selection: &Selection| level::read_within(&path, selection, FOLDER.path());
    match read(&Selection::default()) {
        Ok(level) => {
            let cell = level.grid.size() / 2;
            if let Some(item) = level.explain(cell).item {
                read(&level.switched(item, !level.items[item].on)).expect("a switch gives a level");
            }
        }
        Err(LevelError::Ambiguous(question)) => {
            let answer = &question.answers[0];
            assert_eq!(read(&answer.selection).expect("an answer gives a level").grid, answer.preview);
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}
