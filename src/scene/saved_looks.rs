//! The user's own looks: a folder with one file for each, whose name is the look's.

use std::fs;
use std::path::{Path, PathBuf};

use super::draft::text_to_replace;
use super::look::Look;
use super::presets::{LOOKS, built_in_look};
use crate::files::{self, FileError};

const FOLDER: &str = "looks";
const LONGEST_NAME: usize = 60;

/// Why a look was not found or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LookError {
    /// Its file or its texture.
    #[error(transparent)]
    File(#[from] FileError),
    /// No look has that name. It holds the names that there are.
    #[error("must be one of {}, or a .toml file", .0.join(", "))]
    Unknown(Vec<String>),
    /// None of the user's own has.
    #[error("you have no look called {0}")]
    NotSaved(String),
    /// Another look has that name.
    #[error("there is a look called {0} already; choose another name")]
    Taken(String),
    /// The name is empty or too long.
    #[error("the name of a look has 1 to {LONGEST_NAME} characters")]
    BadName,
    /// This system sets no folder aside.
    #[error("there is no folder to keep looks in")]
    NoFolder,
}

/// One of the user's looks.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedLook {
    /// What it is called.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
    /// What that holds.
    pub look: Result<Look, FileError>,
}

/// Where the user's looks are kept.
#[derive(Clone, Debug, Default)]
pub struct SavedLooks {
    folder: Option<PathBuf>,
}

impl SavedLooks {
    /// Those in `data_folder`, which is Wayline's own.
    pub fn within(data_folder: Option<&Path>) -> Self {
        Self { folder: data_folder.map(|folder| folder.join(FOLDER)) }
    }

    /// Those of this user.
    pub fn usual() -> Self {
        Self::within(files::data_folder().as_deref())
    }

    fn paths(&self) -> Vec<PathBuf> {
        self.folder.as_ref().map(|folder| files::list(folder, "toml")).unwrap_or_default()
    }

    /// Reads them all, in the order of their names.
    pub fn read_all(&self) -> Vec<SavedLook> {
        let read = |path: PathBuf| SavedLook { name: name_of(&path), look: Look::read(&path), path };
        let mut looks: Vec<SavedLook> = self.paths().into_iter().map(read).collect();
        looks.sort_by_key(|look| look.name.to_lowercase());
        looks
    }

    fn path_of(&self, name: &str) -> Result<PathBuf, LookError> {
        let paths = self.paths();
        let exact = paths.iter().find(|path| name_of(path) == name);
        let path = exact.or_else(|| paths.iter().find(|path| is_same_name(&name_of(path), name)));
        path.cloned().ok_or_else(|| LookError::NotSaved(name.to_owned()))
    }

    /// The look that `look=` means by `name`: a file if it ends in `.toml`, or else a built-in or a saved one.
    pub fn find(&self, name: &str) -> Result<Look, LookError> {
        if files::extension(Path::new(name)) == "toml" {
            return Ok(Look::read(Path::new(name))?);
        }
        if let Some(preset) = built_in_look(name) {
            return Ok(preset.look());
        }
        let Ok(path) = self.path_of(name) else {
            let built_in = LOOKS.iter().map(|look| look.name.to_owned());
            return Err(LookError::Unknown(
                built_in.chain(self.paths().iter().map(|path| name_of(path))).collect(),
            ));
        };
        Ok(Look::read(&path)?)
    }

    /// Keeps `look` as `name`, in place of any of that name. It says what it did.
    pub fn save(&self, name: &str, look: &Look) -> Result<String, LookError> {
        let (verb, path) = match self.path_of(name) {
            Ok(path) => ("Updated", path),
            Err(_) => ("Saved", self.free_path(name)?),
        };
        look.write(&path, text_to_replace(&path)?.as_deref())?;
        Ok(format!("{verb} the look {}", name_of(&path)))
    }

    /// Keeps the look in the file at `path` under that file's name, with a number if another look has that.
    pub fn import(&self, path: &Path) -> Result<String, LookError> {
        let look = Look::read(path)?;
        let stem: String = name_of(path).chars().take(LONGEST_NAME - 4).collect();
        let mut name = stem.clone();
        for number in 2.. {
            match self.path_of(&name) {
                Ok(own) if Look::read(&own).as_ref() == Ok(&look) => {
                    return Ok(format!("You have this look already, as {}", name_of(&own)));
                }
                Err(_) if built_in_look(name.trim()).is_none() => break,
                _ => name = format!("{stem} {number}"),
            }
        }
        self.save(&name, &look)
    }

    /// Writes the look `name` to `path`, as one file with its texture.
    pub fn export(&self, name: &str, path: &Path) -> Result<String, LookError> {
        files::expect_extension(path, "toml")?;
        files::protect_inputs(path, self.paths().into_iter().chain([name.into()]))?;
        let look = match self.path_of(name) {
            Ok(own) => Look::read(&own)?,
            Err(missing) => self.find(name).map_err(|error| match error {
                LookError::Unknown(_) => missing,
                _ => error,
            })?,
        };
        look.write(path, None)?;
        Ok(format!("Wrote {}", files::name(path)))
    }

    /// Gives a look another name, unless that is taken.
    pub fn rename(&self, name: &str, new_name: &str) -> Result<String, LookError> {
        let path = self.path_of(name)?;
        if let Some(other) = self.path_of(new_name).ok().filter(|other| *other != path) {
            return Err(LookError::Taken(name_of(&other)));
        }
        let renamed = self.free_path(new_name)?;
        fs::rename(&path, &renamed).map_err(|cause| FileError::new(&path, cause))?;
        Ok(format!("Renamed the look {} to {}", name_of(&path), name_of(&renamed)))
    }

    /// Deletes a look. The scenes that took it keep it.
    pub fn delete(&self, name: &str) -> Result<String, LookError> {
        let path = self.path_of(name)?;
        fs::remove_file(&path).map_err(|cause| FileError::new(&path, cause))?;
        Ok(format!("Deleted the look {}", name_of(&path)))
    }

    /// The file for a new look called `name`.
    fn free_path(&self, name: &str) -> Result<PathBuf, LookError> {
        let name = tidied(name);
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            return Err(LookError::BadName);
        }
        if let Some(preset) = built_in_look(&name) {
            return Err(LookError::Taken(preset.name.to_owned()));
        }
        let folder = self.folder.as_ref().ok_or(LookError::NoFolder)?;
        fs::create_dir_all(folder).map_err(|cause| FileError::new(folder, cause))?;
        Ok(folder.join(format!("{name}.toml")))
    }
}

/// Whether two names mean the same look.
pub fn is_same_name(one: &str, other: &str) -> bool {
    tidied(one).to_lowercase() == tidied(other).to_lowercase()
}

/// `name` as a file can have it, and as a list for `--vary` can hold it.
fn tidied(name: &str) -> String {
    name.trim().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "-")
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
