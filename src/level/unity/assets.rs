//! Finding a project's prefabs and tiles by the GUIDs in their `.meta` files.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::files::{self, FileError};
use crate::level::lookup::shortened;
use crate::level::source::Source;
use crate::limits::{PROJECT_FILES, SYMBOL_BYTES};

/// A `.meta` file has its GUID on its second line.
const META_HEAD: u64 = 256;

/// What a tile's asset says.
#[derive(Clone)]
pub struct TileAsset {
    pub name: String,
    /// Nothing for a rule tile or another scripted one, whose collider type differs from cell to cell.
    pub has_collider: Option<bool>,
}

pub struct Assets {
    folder: Option<PathBuf>,
    depth: usize,
    /// Made when it is first needed.
    paths: Option<HashMap<String, PathBuf>>,
    tiles: HashMap<String, Option<TileAsset>>,
}

impl Assets {
    /// The assets of the project that `scene` is in, or else those beside it.
    pub fn around(source: &Source, scene: &Path) -> Self {
        let folders = source.folders_above(scene);
        let project = folders.iter().find(|folder| folder.ends_with("Assets"));
        let depth = if project.is_some() { usize::MAX } else { 2 };
        Self { folder: project.or(folders.first()).cloned(), depth, paths: None, tiles: HashMap::new() }
    }

    /// The file with that GUID. Its `.meta` file counts as read.
    pub fn find(&mut self, source: &mut Source, guid: &str) -> Result<Option<PathBuf>, FileError> {
        let paths =
            self.paths.get_or_insert_with(|| self.folder.iter().flat_map(|f| index(f, self.depth)).collect());
        let Some(meta) = paths.get(guid).filter(|meta| source.has(&meta.with_extension(""))) else {
            return Ok(None);
        };
        source.admit(meta)?;
        Ok(Some(meta.with_extension("")))
    }

    pub fn tile(&mut self, source: &mut Source, guid: &str) -> Result<Option<TileAsset>, FileError> {
        if let Some(known) = self.tiles.get(guid) {
            return Ok(known.clone());
        }
        let mut tile = None;
        if let Some(path) = self.find(source, guid)?.filter(|path| files::extension(path) == "asset") {
            let text = source.text(&path, SYMBOL_BYTES)?;
            let is_one_object = text.matches("\n--- ").count() <= 1;
            let collider_type = text.lines().find_map(|line| line.strip_prefix("  m_ColliderType:"));
            let has_collider = collider_type.filter(|_| is_one_object).map(|kind| kind.trim() != "0");
            tile = Some(TileAsset {
                name: shortened(&files::name(&path.with_extension(""))).to_owned(),
                has_collider,
            });
        }
        self.tiles.insert(guid.to_owned(), tile.clone());
        Ok(tile)
    }
}

/// The GUID and the `.meta` file of each prefab and asset in `folder`. Links are not followed.
fn index(folder: &Path, depth: usize) -> Vec<(String, PathBuf)> {
    let entries = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter().take(PROJECT_FILES);
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.file_type().is_file() && (name.ends_with(".prefab.meta") || name.ends_with(".asset.meta"))
    };
    let metas = entries.filter_map(Result::ok).filter(is_wanted).map(walkdir::DirEntry::into_path);
    metas.filter_map(|meta| Some((guid_in(&meta)?, meta))).collect()
}

fn guid_in(meta: &Path) -> Option<String> {
    let mut head = vec![];
    File::open(meta).ok()?.take(META_HEAD).read_to_end(&mut head).ok()?;
    String::from_utf8_lossy(&head)
        .lines()
        .find_map(|line| Some(line.strip_prefix("guid:")?.trim().to_owned()))
}
