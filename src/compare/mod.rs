//! Comparing screenshots: whether they differ, where, and which settings changed.
//!
//! A mean over the picture would hide a thin line, and a count of unequal pixels would fail on a driver's
//! rounding. So a pixel counts only when it is off by more than noise, and pictures are the same only when
//! those pixels are few and far apart: see [`Tolerance`].

mod diff;
mod folders;
mod mask;
mod outcome;
mod report;
mod scan;
mod source;
mod tolerance;

use std::path::{Path, PathBuf};

pub use folders::folders;
pub use mask::Region;
pub use outcome::{Comparison, Folders, Status};
pub use source::Source;
pub use tolerance::Tolerance;

use crate::files::{self, FileError};
use crate::picture::Picture;
use diff::Diff;
use source::Pair;

/// How to compare, and what to write.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What to let pass.
    pub tolerance: Tolerance,
    /// Where to write a PNG with the different pixels highlighted and boxed. Only for one pair.
    pub diff: Option<PathBuf>,
    /// Where to write a self-contained HTML report.
    pub report: Option<PathBuf>,
    /// Whether to replace each old picture that differs, or is not there, with the new one.
    pub update: bool,
}

/// Compares two pictures and writes what `options` ask for.
pub fn pair(old: Source, new: Source, options: &Options) -> Result<Comparison, FileError> {
    let old = match old {
        Source::File(path) if options.update && !path.exists() => Source::Absent(path),
        Source::Drawn(path, _) if options.update => {
            return Err(FileError::new(path, "only a PNG file can be updated"));
        }
        old => old,
    };
    let pair = Pair { old, new };
    for output in options.diff.iter().chain(&options.report) {
        files::protect_inputs(output, pair.paths())?;
    }
    let mut diff = Diff::default();
    let wanted = options.diff.is_some().then_some(&mut diff);
    let mut comparison = Comparison::of(files::name(new.path()), pair, options.tolerance, wanted)?;
    if let Some(path) = &options.diff {
        files::write_with(path, |out| diff.encode(out))?;
    }
    drop(diff);
    if let Some(path) = &options.report {
        files::protect_inputs(path, &options.diff)?;
        report::write(path, &[(pair, comparison.clone())], options.tolerance)?;
    }
    if options.update {
        comparison.accept(pair)?;
    }
    Ok(comparison)
}

/// Compares two pictures in memory, and draws where they differ. It fails only if memory runs out.
pub fn difference(
    old: &Picture,
    new: &Picture,
    tolerance: Tolerance,
) -> Result<(Comparison, Picture), FileError> {
    let name = Path::new("picture");
    let pair = Pair { old: Source::Drawn(name, old), new: Source::Drawn(name, new) };
    let mut diff = Diff::default();
    let comparison = Comparison::of(files::name(name), pair, tolerance, Some(&mut diff))?;
    Ok((comparison, diff.to_picture(name)?))
}
