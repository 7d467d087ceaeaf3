//! Comparing every PNG under one folder with the file of the same name under another.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::source::Pair;
use super::{Comparison, Folders, Options, Source, report};
use crate::files::{self, FileError};

/// Compares two folders and their subfolders in parallel, and writes what `options` ask for.
///
/// `progress` is told how many pictures are done, and how many there are. If any picture is unreadable,
/// nothing is written.
pub fn folders(
    old: &Path,
    new: &Path,
    options: &Options,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Folders, FileError> {
    if let Some(diff) = &options.diff {
        return Err(FileError::new(diff, "a diff shows one pair of pictures; for folders, ask for a report"));
    }
    let old_names = if options.update && !old.exists() { BTreeSet::new() } else { pictures_under(old, new)? };
    let new_names = pictures_under(new, old)?;
    let paths: Vec<_> =
        old_names.union(&new_names).map(|name| (name, old.join(name), new.join(name))).collect();
    if paths.is_empty() {
        return Err(FileError::new(new, "there are no PNG files in either folder"));
    }
    if let Some(report) = &options.report {
        files::protect_inputs(report, paths.iter().flat_map(|(_, old, new)| [old, new]))?;
    }

    let done = Mutex::new(0);
    let compare_each = paths.par_iter().map(|(name, old, new)| {
        let source = |path, exists| if exists { Source::File(path) } else { Source::Absent(path) };
        let pair =
            Pair { old: source(old, old_names.contains(*name)), new: source(new, new_names.contains(*name)) };
        let comparison = Comparison::of(name.display().to_string(), pair, options.tolerance, None)?;
        // Reporting under the lock keeps the counts in order.
        if let Ok(mut done) = done.lock() {
            *done += 1;
            progress(*done, paths.len());
        }
        Ok((pair, comparison))
    });
    // Collected in two steps, so that it is the same error on every run.
    let results: Vec<Result<_, FileError>> = compare_each.collect();
    let mut compared = results.into_iter().collect::<Result<Vec<_>, _>>()?;
    compared.sort_by(|(_, a), (_, b)| a.worst_first(b));

    if let Some(path) = &options.report {
        report::write(path, &compared, options.tolerance)?;
    }
    if options.update {
        for (pair, comparison) in &mut compared {
            comparison.accept(*pair)?;
        }
    }
    let files: Vec<Comparison> = compared.into_iter().map(|(_, comparison)| comparison).collect();
    Ok(Folders { same: files.iter().all(|file| file.same), updated: options.update, files })
}

/// The PNG files under `folder`, relative to it, leaving out the folder `other` if that lies inside.
fn pictures_under(folder: &Path, other: &Path) -> Result<BTreeSet<PathBuf>, FileError> {
    if folder.is_file() {
        return Err(FileError::new(folder, "a file cannot be compared with a folder"));
    }
    let is_other = |entry: &DirEntry| {
        entry.file_type().is_dir() && same_file::is_same_file(entry.path(), other).unwrap_or(false)
    };
    let mut names = BTreeSet::new();
    for entry in
        WalkDir::new(folder).min_depth(1).follow_links(true).into_iter().filter_entry(|e| !is_other(e))
    {
        let entry = entry.map_err(|error| {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            FileError::new(error.path().unwrap_or(folder), cause)
        })?;
        if entry.file_type().is_file()
            && files::extension(entry.path()) == "png"
            && let Ok(name) = entry.path().strip_prefix(folder)
        {
            names.insert(name.to_owned());
        }
    }
    Ok(names)
}
