//! What the fuzz targets share.

use std::path::PathBuf;
use std::sync::LazyLock;

use tempfile::TempDir;
use wayline::level::{self, Selection};

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().expect("a scratch folder"));

/// Saves `bytes` as `name` in a scratch folder.
pub fn save(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).expect("room in the scratch folder");
    path
}

/// Reads `bytes` as a level. What follows a form feed becomes the file `linked`, for it to refer to.
pub fn read_level(name: &str, bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\x0c' && !name.ends_with(".png"));
    let path = save(name, parts.next().unwrap_or_default());
    save("linked", parts.next().unwrap_or_default());
    if let Err(error) = level::read_within(&path, &Selection::default(), FOLDER.path()) {
        assert!(!error.to_string().is_empty());
    }
}
