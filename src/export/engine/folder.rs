//! Bringing an export's files up to date in a folder that belongs to somebody's game.
//!
//! Each export leaves a record of what it wrote. A file that no longer matches it has been edited. If the new
//! export has nothing new for that file, the edit stays; otherwise the user has to decide.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::files::{self, FileError};
use crate::picture::Picture;

/// In the folder of the code. Both engines pass over a name that starts with a dot.
const RECORD: &str = ".exported";

/// The files of one export, by their paths from its folder, with `/` between the parts.
#[derive(Debug)]
pub struct Bundle {
    /// The folder that holds only the export's own code.
    pub code: &'static str,
    /// The asset with the settings.
    pub settings: &'static str,
    /// Takes the text of that asset to one that changes only with what it says.
    pub meaning_of_settings: fn(&str) -> String,
    pub files: Vec<(String, Vec<u8>)>,
    /// Files that the engine rewrites as it likes. They are written only where they are missing.
    pub seeds: Vec<(String, Vec<u8>)>,
}

impl Bundle {
    pub fn new(code: &'static str, settings: &'static str, source: &[(&str, &str)]) -> Self {
        let files = source.iter().map(|(path, text)| (format!("{code}/{path}"), text.as_bytes().to_vec()));
        Self { code, settings, meaning_of_settings: str::to_owned, files: files.collect(), seeds: Vec::new() }
    }

    pub fn add_picture(&mut self, name: &str, picture: &Picture) {
        let mut png = Vec::new();
        // A screenshot that serves as a texture must not bring its scene into the game.
        Picture { scene: None, ..picture.clone() }.encode(&mut png).expect("memory can be written");
        self.files.push((name.to_owned(), png));
    }
}

/// What it takes to bring a folder up to date.
#[derive(Debug, Default)]
pub struct Update {
    /// Edited files that have new content waiting.
    pub conflicts: Vec<PathBuf>,
    /// Edited files that have none.
    pub kept: Vec<PathBuf>,
    /// Each file that is to be written, the conflicts too. The record comes last.
    writes: Vec<(PathBuf, Vec<u8>)>,
    /// Unedited code that an earlier export wrote, and this one does not.
    outdated: Vec<PathBuf>,
}

impl Update {
    pub fn plan(folder: &Path, bundle: Bundle) -> Result<Self, FileError> {
        let record_path = folder.join(bundle.code).join(RECORD);
        let old_record = read(&record_path)?.unwrap_or_default();
        let old_text = String::from_utf8_lossy(&old_record);
        let mut recorded: BTreeMap<&str, &str> = old_text
            .lines()
            .filter_map(|line| line.split_once("  "))
            .map(|(hash, name)| (name, hash))
            .collect();
        let mut update = Self::default();
        let mut record = String::new();
        for (name, content) in bundle.files {
            let path = folder.join(&name);
            let hash_of = |content: &[u8]| {
                if name == bundle.settings {
                    fingerprint((bundle.meaning_of_settings)(&String::from_utf8_lossy(content)).as_bytes())
                } else {
                    fingerprint(content)
                }
            };
            let new = hash_of(&content);
            let last = recorded.remove(name.as_str());
            record += &format!("{new}  {name}\n");
            match read(&path)?.map(|found| hash_of(&found)) {
                Some(found) if found == new => continue,
                Some(_) if last == Some(new.as_str()) => {
                    update.kept.push(path);
                    continue;
                }
                Some(found) if last != Some(found.as_str()) => update.conflicts.push(path.clone()),
                _ => {}
            }
            update.writes.push((path, content));
        }
        let seeds = bundle.seeds.into_iter().map(|(name, content)| (folder.join(name), content));
        // They go first, or an open Unity would give a new file an id of its own.
        update.writes.splice(..0, seeds.filter(|(path, _)| !path.exists()));
        for (name, hash) in recorded {
            let is_plain = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            let path = folder.join(name);
            let is_own = is_plain && files::check_within(&path, &folder.join(bundle.code)).is_ok();
            if is_own && read(&path)?.is_some_and(|found| fingerprint(&found) == hash) {
                update.outdated.push(path);
            }
        }
        if fingerprint(record.as_bytes()) != fingerprint(&old_record) {
            update.writes.push((record_path, record.into_bytes()));
        }
        Ok(update)
    }

    /// Every file that may change.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.writes.iter().map(|(path, _)| path).chain(&self.outdated)
    }

    /// Makes the changes.
    pub fn apply(&self) -> Result<(), FileError> {
        // Half of a new version would not run, so a failure that can be foreseen stops it all.
        if let Some((path, _)) = self.writes.iter().find(|(path, _)| files::is_read_only(path)) {
            return Err(FileError::new(path, "cannot be written: it is read-only"));
        }
        for path in &self.outdated {
            fs::remove_file(path).map_err(|cause| FileError::new(path, cause))?;
        }
        for (path, content) in &self.writes {
            let folder = files::folder_of(path);
            fs::create_dir_all(folder).map_err(|cause| FileError::new(folder, cause))?;
            files::write(path, content)?;
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    if path.exists() && !path.is_file() {
        return Err(FileError::new(path, "it is not a plain file"));
    }
    match fs::read(path) {
        Ok(content) => Ok(Some(content)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(FileError::new(path, error)),
    }
}

/// A hash of `content`. Version control may change the line ends of text, which is no edit.
pub fn fingerprint(content: &[u8]) -> String {
    let digest = match std::str::from_utf8(content) {
        Ok(text) => Sha256::digest(text.replace("\r\n", "\n")),
        Err(_) => Sha256::digest(content),
    };
    digest[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
