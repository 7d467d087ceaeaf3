//! What the fuzz targets share.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Once};

use tempfile::TempDir;
use wayline::internals::art::Window;
use wayline::internals::level::{ArtSelection, LevelArt};
use wayline::level::{self, LevelError, Selection};

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().expect("a scratch folder"));

/// Saves `bytes` as `name` in a scratch folder.
pub fn save(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).expect("room in the scratch folder");
    path
}

/// Draws a corner of the art of the level at `path`, which may use the image `sheet.png`.
fn draw_art(path: &Path) {
    static SHEET: Once = Once::new();
    SHEET.call_once(|| _ = save("sheet.png", include_bytes!("../assets/examples/village/trees.png")));
    let selection = ArtSelection { within: Some(FOLDER.path().to_owned()), ..ArtSelection::default() };
    let Some(art) = LevelArt::read(path, &selection).art else { return };
    for level in [0, 2, 9] {
        art.compose(Window { corner: [-8, -8].into(), size: [32, 32].into(), level });
    }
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
    draw_art(&path);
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
