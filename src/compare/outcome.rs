//! What a comparison found, as data for JSON and as text for a terminal.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::{fmt, fs};

use serde::Serialize;

use super::diff::Diff;
use super::scan::Scan;
use super::source::Pair;
use super::{Region, Source, Tolerance};
use crate::files::{self, FileError};
use crate::scene::Change;
use crate::screenshot;

/// How a new picture compares with its reference, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// They differ.
    Changed,
    /// There is a reference but no new picture.
    Missing,
    /// There is a new picture but no reference.
    Added,
    /// They differ by no more than the tolerance.
    Same,
}

/// Whether the settings of two pictures could be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "settings", content = "settings_error")]
pub enum Settings {
    /// Both record a scene.
    Compared,
    /// One or both record none.
    NotRecorded,
    /// A recorded scene cannot be read, for this reason.
    Unreadable(String),
}

/// How two pictures compare.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The new picture's file name, or its path within the folder.
    pub name: String,
    /// The verdict.
    pub same: bool,
    /// The verdict, and whether a picture is absent.
    pub status: Status,
    /// Whether the new picture has replaced the old.
    pub updated: bool,
    /// Width and height, if there is an old picture.
    pub old_size: Option<[u32; 2]>,
    /// Width and height, if there is a new picture.
    pub new_size: Option<[u32; 2]>,
    /// Pixels that are off by more than noise, strays included, or that only one picture has.
    pub different_pixels: u64,
    /// The most by which one of the different pixels that both have is off, out of 255.
    pub largest_difference: u8,
    /// Where the different pixels are: the largest regions, largest first.
    pub regions: Vec<Region>,
    /// Whether `changed_settings` is known.
    #[serde(flatten)]
    pub settings: Settings,
    /// How the recorded scenes differ. This has no part in the verdict.
    pub changed_settings: Vec<Change>,
}

impl Comparison {
    /// Compares `pair`, and draws `diff` if there is one.
    pub(super) fn of(
        name: String,
        pair: Pair,
        tolerance: Tolerance,
        mut diff: Option<&mut Diff>,
    ) -> Result<Self, FileError> {
        // From inside the pool, handing out each band does not put the scanning thread to sleep.
        let scan = rayon::scope(|_| Scan::of(pair, tolerance, diff.as_deref_mut()));
        let Scan { sizes, mask, largest_difference } = scan?;
        let status = match (pair.old, pair.new) {
            (Source::Absent(_), _) => Status::Added,
            (_, Source::Absent(_)) => Status::Missing,
            _ if sizes[0] == sizes[1] && mask.has_only_strays(tolerance) => Status::Same,
            _ => Status::Changed,
        };
        let regions = mask.regions();
        if let Some(diff) = diff {
            diff.draw_changes(&mask, &regions);
        }
        let (settings, changed_settings) =
            compare_settings(pair).unwrap_or_else(|cause| (Settings::Unreadable(cause), Vec::new()));
        Ok(Self {
            name,
            same: status == Status::Same,
            status,
            updated: false,
            old_size: (status != Status::Added).then_some(sizes[0]),
            new_size: (status != Status::Missing).then_some(sizes[1]),
            different_pixels: mask.count(),
            largest_difference,
            regions,
            settings,
            changed_settings,
        })
    }

    /// Whether a command should succeed: the pictures were the same, or are now.
    pub fn passed(&self) -> bool {
        self.same || self.updated
    }

    /// Makes the new picture the reference, if it has changed or had none.
    pub(super) fn accept(&mut self, pair: Pair) -> Result<(), FileError> {
        if matches!(self.status, Status::Changed | Status::Added) {
            let reference = pair.old.path();
            let folder = reference.parent().unwrap_or(reference);
            fs::create_dir_all(folder).map_err(|cause| FileError::new(folder, cause))?;
            files::write_with(reference, |out| pair.new.write_png(out))?;
            self.updated = true;
        }
        Ok(())
    }

    /// The share of the pixels in either picture that are different, in percent.
    pub(super) fn percent(&self) -> f64 {
        let [old, new] = [self.old_size, self.new_size].map(Option::unwrap_or_default);
        let area = |[width, height]: [u32; 2]| f64::from(width) * f64::from(height);
        let shared = area([old[0].min(new[0]), old[1].min(new[1])]);
        100.0 * self.different_pixels as f64 / (area(old) + area(new) - shared)
    }

    pub(super) fn worst_first(&self, other: &Self) -> Ordering {
        self.status.cmp(&other.status).then(other.percent().total_cmp(&self.percent()))
    }

    /// A short description of how the pixels differ.
    pub(super) fn pixel_summary(&self) -> String {
        let pixels = self.different_pixels;
        let plural = if pixels == 1 { "" } else { "s" };
        match (self.old_size, self.new_size) {
            (None, _) => "there is no reference".to_owned(),
            (_, None) => "there is no new picture".to_owned(),
            (Some(old), Some(new)) if old != new => {
                format!("the size went from {} x {} to {} x {}", old[0], old[1], new[0], new[1])
            }
            _ if pixels == 0 => "no pixel is different".to_owned(),
            _ if self.same => format!("{pixels} stray pixel{plural}"),
            _ => format!(
                "{pixels} pixel{plural} ({}), by up to {}/255",
                percent_text(self.percent()),
                self.largest_difference
            ),
        }
    }

    /// A note on the settings, to print after those that changed.
    pub(super) fn settings_note(&self) -> Option<String> {
        match &self.settings {
            Settings::Unreadable(cause) => Some(format!("the settings cannot be compared: {cause}")),
            Settings::Compared if !self.same && self.changed_settings.is_empty() => {
                Some("the pixels differ, but no setting does".to_owned())
            }
            Settings::Compared | Settings::NotRecorded => None,
        }
    }
}

fn compare_settings(pair: Pair) -> Result<(Settings, Vec<Change>), String> {
    let [old, new] = [pair.old, pair.new].map(|source| source.scene().map_err(|error| error.to_string()));
    Ok(match old?.zip(new?) {
        Some((old, new)) => {
            (Settings::Compared, screenshot::changes(&old, &new).map_err(|error| error.cause)?)
        }
        None => (Settings::NotRecorded, Vec::new()),
    })
}

pub(super) fn percent_text(percent: f64) -> String {
    if percent < 0.01 { "under 0.01%".to_owned() } else { format!("{percent:.2}%") }
}

/// How many comparisons have each status, such as `2 changed, 14 same`.
pub(super) fn tally(statuses: impl Iterator<Item = Status>) -> String {
    let mut counts = BTreeMap::new();
    for status in statuses {
        *counts.entry(status).or_insert(0) += 1;
    }
    counts.iter().map(|(status, count)| format!("{count} {status}")).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Changed => "changed",
            Self::Missing => "missing",
            Self::Added => "added",
            Self::Same => "same",
        })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let updated = if self.updated { "; updated" } else { "" };
        write!(f, "{:8} {}: {}{updated}", self.status, self.name, self.pixel_summary())?;
        for change in &self.changed_settings {
            write!(f, "\n{:8} {change}", "")?;
        }
        if let Some(note) = self.settings_note() {
            write!(f, "\n{:8} {note}", "")?;
        }
        Ok(())
    }
}

/// How two folders of pictures compare.
#[derive(Clone, Debug, Serialize)]
pub struct Folders {
    /// Whether every picture is in both folders, and the same in both.
    pub same: bool,
    /// Whether the new pictures were accepted.
    pub updated: bool,
    /// Every picture in either folder, worst first.
    pub files: Vec<Comparison>,
}

impl Folders {
    /// Whether a command should succeed: the folders were the same, or the new pictures were accepted.
    pub fn passed(&self) -> bool {
        self.same || self.updated
    }
}

impl fmt::Display for Folders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for file in self.files.iter().filter(|file| !file.same) {
            writeln!(f, "{file}")?;
        }
        f.write_str(&tally(self.files.iter().map(|file| file.status)))
    }
}
