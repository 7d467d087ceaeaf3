//! The one door through which a level's files are opened, and the limits that they share.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::files::{self, FileError};
use crate::limits::{LAYER_CELLS, LAYERS, LEVEL_COPIES, LEVEL_PARTS, LINKED_FILES, LISTED_TILES, TEXT_BYTES};

/// Bytes of a file that are escapes or not ASCII. They swell severalfold when a parser copies or quotes them.
const ODD_BYTES: usize = 8 << 20;
/// Bytes in the name of a linked file.
const PATH_BYTES: usize = 4096;

/// How much of something one level may use, over all its files.
pub struct Budget {
    used: u64,
    limit: u64,
    unit: &'static str,
}

impl Budget {
    pub fn new(limit: u64, unit: &'static str) -> Self {
        Self { used: 0, limit, unit }
    }

    /// Takes `amount`, or names the limit that it would pass.
    pub fn spend(&mut self, amount: u64) -> Result<(), String> {
        self.used = self.used.saturating_add(amount);
        if self.used > self.limit {
            return Err(format!("the level is past the limit of {} {}", self.limit, self.unit));
        }
        Ok(())
    }

    /// The same, but an amount that is refused is not taken, so that smaller ones may still be.
    pub fn spend_if_left(&mut self, amount: u64) -> Result<(), String> {
        let before = self.used;
        self.spend(amount).inspect_err(|_| self.used = before)
    }
}

/// The budgets that every format with layers has.
pub struct Budgets {
    pub layers: Budget,
    pub cells: Budget,
    pub listed_tiles: Budget,
    pub parts: Budget,
    /// What placed tiles and objects take over from their definitions.
    pub copies: Budget,
    pub files: Budget,
}

impl Default for Budgets {
    fn default() -> Self {
        Self {
            layers: Budget::new(LAYERS, "layers"),
            cells: Budget::new(LAYER_CELLS, "cells in all its layers"),
            listed_tiles: Budget::new(LISTED_TILES, "tiles in all its tile maps"),
            parts: Budget::new(LEVEL_PARTS, "objects, corners, chunks and other parts"),
            copies: Budget::new(LEVEL_COPIES, "corners and properties of placed tiles and objects"),
            files: Budget::new(LINKED_FILES, "tilesets, templates and other linked files"),
        }
    }
}

/// Opens files and remembers which.
pub struct Source {
    /// The folder that may not be left.
    folder: Option<PathBuf>,
    files: Vec<PathBuf>,
    bytes: Budget,
}

impl Source {
    pub fn new(folder: Option<&Path>) -> Self {
        let bytes = Budget::new(TEXT_BYTES, "bytes in all its files");
        Self { folder: folder.map(Path::to_owned), files: vec![], bytes }
    }

    /// Checks that `path` may be read, and gives its size.
    pub fn admit(&mut self, path: &Path) -> Result<u64, FileError> {
        if let Some(folder) = &self.folder {
            files::check_within(path, folder)?;
        }
        let metadata = path.metadata().map_err(|cause| FileError::new(path, cause))?;
        // Opening a pipe would wait for ever.
        if !metadata.is_file() {
            return Err(FileError::new(path, "it is not a plain file"));
        }
        self.files.push(path.to_owned());
        Ok(metadata.len())
    }

    /// Whether there is a file at `path` that may be read.
    pub fn has(&self, path: &Path) -> bool {
        match &self.folder {
            Some(folder) => files::check_within(path, folder).is_ok(),
            None => path.is_file(),
        }
    }

    /// The folder of `path` and those above it that may be looked into, the nearest first.
    pub fn folders_above(&self, path: &Path) -> Vec<PathBuf> {
        let resolved = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        let Some(own) = resolved(files::folder_of(path)) else { return vec![] };
        let limit = self.folder.as_deref().map(resolved);
        let is_allowed = |folder: &&Path| match &limit {
            Some(limit) => limit.as_ref().is_some_and(|limit| folder.starts_with(limit)),
            None => true,
        };
        own.ancestors().take_while(is_allowed).map(Path::to_owned).collect()
    }

    /// Whether a file begins with two zero bytes in a row, as no text does in any encoding that is read.
    pub fn is_binary(&mut self, path: &Path) -> Result<bool, FileError> {
        self.admit(path)?;
        let mut head = vec![];
        let read = File::open(path).and_then(|file| file.take(32).read_to_end(&mut head));
        read.map_err(|cause| FileError::new(path, cause))?;
        Ok(head.windows(2).any(|pair| pair == [0, 0]))
    }

    /// The text of a file of at most `limit` bytes.
    pub fn text(&mut self, path: &Path, limit: u64) -> Result<String, FileError> {
        let size = self.admit(path)?;
        if size <= limit {
            self.bytes.spend(size).map_err(|cause| FileError::new(path, cause))?;
        }
        let text = files::read_text(path, limit)?;
        if text.bytes().filter(|&byte| byte > b'~' || byte == b'\\').count() > ODD_BYTES {
            return Err(FileError::new(path, "it does not hold a level: too much of it is not plain text"));
        }
        Ok(text)
    }

    /// The path and text of the file that `from` refers to as `relative`.
    pub fn linked(&mut self, from: &Path, relative: &str) -> Result<(PathBuf, String), FileError> {
        if relative.len() > PATH_BYTES {
            return Err(FileError::new(from, format_args!("a link is past the limit of {PATH_BYTES} bytes")));
        }
        let path = files::folder_of(from).join(relative);
        let text = self.text(&path, TEXT_BYTES).map_err(|error| FileError {
            cause: format!("{}; {} needs this file", error.cause, files::name(from)),
            ..error
        })?;
        Ok((path, text))
    }

    /// Every file that was admitted, the level first.
    pub fn into_files(mut self) -> Vec<PathBuf> {
        let mut seen = HashSet::new();
        self.files.retain(|path| seen.insert(path.clone()));
        self.files
    }
}
