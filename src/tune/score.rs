//! How some settings fare over many routes, and which of them serves a goal best.

use serde::Serialize;

use super::Trial;
use crate::audit::MeasuredRoute;

/// Added to each route's bending before the mean is taken, so that the all but straight ones do not rule it.
const BENDING_OFFSET: f64 = 0.05;
/// A centred line may be this much longer than the shortest.
const LONGEST_DETOUR: f64 = 1.15;

/// What the lines should be above all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// The shortest way
    Short,
    /// The least bending: wide, even turns
    #[default]
    Smooth,
    /// Furthest from the walls: down the middle
    #[cfg_attr(feature = "app", value(alias = "centered"))]
    Centred,
}

/// How some settings fared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Score {
    /// On how many routes.
    pub routes: usize,
    /// The length of all lines over that of their grid paths.
    pub length_ratio: f64,
    /// The bending of a typical line: a geometric mean.
    pub bending: f64,
    /// The mean distance from the walls, in tiles.
    pub mean_clearance: f64,
    /// How many of the lines are too near a wall, loop, cusp or backtrack.
    pub faults: usize,
    /// Marks of any kind, for each route.
    pub marks: f64,
    /// Samples for each route.
    pub samples: f64,
    /// The sampling error that all but one line in twenty keep within, in tiles.
    pub sampling_error: f64,
}

impl Score {
    pub(super) fn of(routes: &[MeasuredRoute]) -> Self {
        let sum = |value: fn(&MeasuredRoute) -> f64| routes.iter().map(value).sum::<f64>();
        let count = routes.len() as f64;
        let length = sum(|route| route.metrics.length);
        let mut errors: Vec<f64> = routes.iter().map(|route| route.metrics.gap).collect();
        errors.sort_by(f64::total_cmp);
        Self {
            routes: routes.len(),
            length_ratio: length / sum(|route| route.grid_length),
            bending: ((sum(|route| (route.metrics.bending + BENDING_OFFSET).ln()) / count).exp()
                - BENDING_OFFSET)
                .max(0.0),
            mean_clearance: sum(|route| route.metrics.mean_clearance * route.metrics.length) / length,
            faults: routes.iter().filter(|route| route.is_faulty()).count(),
            marks: sum(|route| route.mark_count() as f64) / count,
            samples: sum(|route| route.metrics.samples as f64) / count,
            sampling_error: errors.get(errors.len() * 19 / 20).copied().unwrap_or_default(),
        }
    }

    /// Each figure's name and value, as people read them.
    pub fn rows(&self) -> [(&'static str, String); 6] {
        [
            ("Length / grid path", format!("{:.1}%", 100.0 * self.length_ratio)),
            ("Bending", format!("{:.3}", self.bending)),
            ("Mean clearance", format!("{:.2}", self.mean_clearance)),
            ("Lines with a fault", self.faults.to_string()),
            ("Marks per line", format!("{:.2}", self.marks)),
            ("Samples per line", format!("{:.0}", self.samples)),
        ]
    }
}

/// The most faults and marks that settings may have and still count as safe on a level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    faults: usize,
    marks: f64,
}

impl Limit {
    /// As few faults as any of `trials` has, and nearly as few marks. Some levels have no settings without any.
    pub fn of(trials: &[Trial]) -> Self {
        let faults = trials.iter().map(|trial| trial.score.faults).min().unwrap_or_default();
        let marks = trials.iter().filter(|trial| trial.score.faults == faults).map(|trial| trial.score.marks);
        Self { faults, marks: 1.25 * marks.fold(f64::MAX, f64::min) + 0.25 }
    }

    pub fn allows(self, score: &Score) -> bool {
        score.faults <= self.faults && score.marks <= self.marks
    }
}

impl Goal {
    /// What is traded against length for it, by name and in `score`.
    pub fn trade_off(self, score: &Score) -> (&'static str, f64) {
        match self {
            Self::Short | Self::Smooth => ("Bending", score.bending),
            Self::Centred => ("Mean clearance", score.mean_clearance),
        }
    }

    /// The index of the best of `trials` that are within `limit`. Differences too small to see count as ties,
    /// which go to the smoother line, or for that goal to the shorter.
    pub(super) fn best(self, trials: &[Trial], limit: Limit) -> usize {
        let mut left: Vec<usize> =
            (0..trials.len()).filter(|&index| limit.allows(&trials[index].score)).collect();
        let mut keep_near_least = |cost: fn(&Score) -> f64, tolerance: f64| {
            let least = left.iter().map(|&index| cost(&trials[index].score)).fold(f64::MAX, f64::min);
            left.retain(|&index| cost(&trials[index].score) <= least * tolerance);
        };
        match self {
            Self::Short => {
                keep_near_least(|score| score.length_ratio, 1.002);
                keep_near_least(|score| score.bending, 1.0);
            }
            Self::Smooth => {
                keep_near_least(|score| score.bending, 1.1);
                keep_near_least(|score| score.length_ratio, 1.0);
            }
            Self::Centred => {
                keep_near_least(|score| score.length_ratio, LONGEST_DETOUR);
                keep_near_least(|score| 1.0 / score.mean_clearance, 1.08);
                keep_near_least(|score| score.bending, 1.0);
            }
        }
        left[0]
    }
}
