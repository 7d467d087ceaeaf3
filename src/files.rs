//! Reading and writing files, and the one error that says which file, where and why.

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Where in a file an error is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// The file as a whole.
    Whole,
    /// A line, counted from 1.
    Line(usize),
    /// A line and a column, both counted from 1.
    Column(usize, usize),
    /// A named part, such as `layer "Walls"`.
    Part(String),
}

impl Place {
    /// The line and column of a byte offset into `text`.
    pub fn at_offset(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        Self::Column(before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => Ok(()),
            Self::Line(line) => write!(f, ", line {line}"),
            Self::Column(line, column) => write!(f, ", line {line}, column {column}"),
            Self::Part(part) => write!(f, ", {part}"),
        }
    }
}

/// What a parser finds wrong with content, before it is known which file that came from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the text{place}: {cause}")]
pub struct ParseError {
    /// Where it is.
    pub place: Place,
    /// What is wrong, and what would mend it.
    pub cause: String,
}

impl ParseError {
    /// An error at `place`.
    pub fn new(place: Place, cause: impl fmt::Display) -> Self {
        Self { place, cause: cause.to_string() }
    }

    /// Names the file that the content came from.
    pub fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), place: self.place, cause: self.cause }
    }
}

/// A file that could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{place}: {cause}", path.display())]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// Where in it.
    pub place: Place,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    /// An error in the file as a whole.
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        ParseError::new(Place::Whole, cause).in_file(path)
    }
}

/// The extension of `path` in lower case, or nothing if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Refuses a `path` whose name does not end in `wanted`.
pub fn expect_extension(path: &Path, wanted: &str) -> Result<(), FileError> {
    if extension(path) == wanted {
        Ok(())
    } else {
        Err(FileError::new(path, format_args!("its name must end in .{wanted}")))
    }
}

/// The folder that this system sets aside for Wayline's data. The plain library has none.
pub fn data_folder() -> Option<PathBuf> {
    #[cfg(feature = "app")]
    return directories::ProjectDirs::from("", "", "wayline").map(|folders| folders.data_dir().to_owned());
    #[cfg(not(feature = "app"))]
    None
}

/// The last part of `path`, for showing to people.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The folder that `path` is in; empty for the working folder.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// The files in `folder` whose names end in the extension `wanted`, in order. None if it cannot be read.
pub fn list(folder: &Path, wanted: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| extension(path) == wanted).collect();
    paths.sort();
    paths
}

/// `path` from the root, with the links in its folder resolved so that `..` leads where it seems to.
pub fn resolved(path: &Path) -> PathBuf {
    resolved_folder(folder_of(path)).join(path.file_name().unwrap_or_default())
}

fn resolved_folder(folder: &Path) -> PathBuf {
    let folder = Path::new(".").join(folder);
    folder.canonicalize().or_else(|_| std::path::absolute(&folder)).unwrap_or(folder)
}

/// The way to `path` from `folder`.
pub fn relative_to(path: &Path, folder: &Path) -> PathBuf {
    let path = resolved(path);
    pathdiff::diff_paths(&path, resolved_folder(folder)).unwrap_or(path)
}

/// Refuses a `path` that leads out of `folder`, through a link or otherwise.
pub fn check_within(path: &Path, folder: &Path) -> Result<(), FileError> {
    let folder = Path::new(".").join(folder);
    match (path.canonicalize(), folder.canonicalize()) {
        (Ok(path), Ok(folder)) if path.starts_with(&folder) && path.is_file() => Ok(()),
        // One message whether or not the file exists, so that nothing is learnt about the outside.
        _ => Err(FileError::new(path, format_args!("no such file inside {}", folder.display()))),
    }
}

/// Reads a text file of at most `limit` bytes. A byte-order mark picks the encoding and is dropped.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    let read = || {
        let too_large = || io::Error::other(format!("larger than the limit of {} MiB", limit >> 20));
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        // A pipe or a device states no size.
        if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Err(too_large());
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    };
    read().map_err(|cause| FileError::new(path, cause))
}

/// Whether `path` is a file that may not be changed. Renaming another over it would succeed all the same.
pub fn is_read_only(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else { return false };
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    metadata.is_file()
        && (metadata.permissions().readonly() || File::options().write(true).open(path).is_err_and(is_denied))
}

/// Replaces `path` with what `fill` writes. On any failure the old file stays whole.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
    let write = || {
        // Writing through a link changes the file that it names and keeps the link.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if target.exists() && !target.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        if is_read_only(&target) {
            return Err(io::Error::other("it is read-only"));
        }
        // The slow part goes to a file without a name, so that killing the program leaves nothing behind.
        let unnamed = tempfile::tempfile_in(Path::new(".").join(folder_of(&target)))?;
        let mut buffered = BufWriter::with_capacity(1 << 18, unnamed);
        fill(&mut buffered)?;
        let mut content = buffered.into_inner().map_err(io::IntoInnerError::into_error)?;
        content.rewind()?;
        let mut file = AtomicWriteFile::open(target)?;
        io::copy(&mut content, file.as_file_mut())?;
        file.commit()
    };
    write().map_err(|cause| FileError::new(path, format_args!("cannot be written: {cause}")))
}

/// Replaces `path` with `bytes`. On any failure the old file stays whole.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_with(path, |out| out.write_all(bytes.as_ref()))
}

/// Refuses an `output` that is one of `inputs`, however either path is spelt.
pub fn protect_inputs<P: AsRef<Path>>(
    output: &Path,
    inputs: impl IntoIterator<Item = P>,
) -> Result<(), FileError> {
    match inputs.into_iter().find(|input| same_file::is_same_file(input, output).unwrap_or(false)) {
        Some(input) => Err(FileError::new(
            output,
            format_args!("this would overwrite the input {}; choose another name", input.as_ref().display()),
        )),
        None => Ok(()),
    }
}
