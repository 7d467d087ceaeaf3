//! The settings that are tried.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Trial;
use super::score::Limit;
use crate::choice::Choice;
use crate::scene::{CurveSettings, Scene, Shape};

const ALPHAS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
const RADII: [f64; 6] = [0.5, 1.0, 1.5, 2.5, 4.0, 6.0];
const MARGINS: [f64; 6] = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0];
/// These are tried last, on the winner alone: the smooth changes how a curve is sampled, and hardly its shape.
pub(super) const SMOOTHS: [u32; 9] = [3, 4, 6, 8, 12, 16, 24, 32, 64];

/// A value for each key that is tuned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Candidate {
    /// `curve.shape`.
    #[serde(serialize_with = "shape_name")]
    pub shape: Shape,
    /// `curve.alpha`, in a spline.
    pub alpha: Option<f64>,
    /// `curve.radius`, in a rounded line.
    pub radius: Option<f64>,
    /// `curve.margin`.
    pub margin: f64,
    /// `curve.smooth`.
    pub smooth: u32,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn shape_name<S: Serializer>(shape: &Shape, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(shape.name())
}

impl Candidate {
    /// The values that `scene` has.
    pub fn of(scene: &Scene) -> Self {
        let CurveSettings { shape, alpha, radius, margin, smooth, .. } = scene.curve;
        let alpha = (shape == Shape::Spline).then_some(alpha);
        let radius = (shape == Shape::Rounded).then_some(radius);
        Self { shape, alpha, radius, margin, smooth }
    }

    /// `scene` with these values. The keys of other shapes keep theirs.
    pub fn applied_to(self, scene: &Scene) -> Scene {
        let mut scene = scene.clone();
        let curve = &mut scene.curve;
        curve.shape = self.shape;
        curve.alpha = self.alpha.unwrap_or(curve.alpha);
        curve.radius = self.radius.unwrap_or(curve.radius);
        curve.margin = self.margin;
        curve.smooth = self.smooth;
        scene
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.shape.name())?;
        for (name, value) in [("alpha", self.alpha), ("radius", self.radius), ("margin", Some(self.margin))] {
            if let Some(value) = value {
                write!(f, ", {name} {value}")?;
            }
        }
        write!(f, ", smooth {}", self.smooth)
    }
}

/// Every shape with each of its own values and each margin, at the default smooth.
pub(super) fn grid() -> Vec<Candidate> {
    let smooth = CurveSettings::default().smooth;
    let mut grid = Vec::new();
    for margin in MARGINS {
        let flowing = Candidate { shape: Shape::Flowing, alpha: None, radius: None, margin, smooth };
        grid.extend(ALPHAS.map(|alpha| Candidate { shape: Shape::Spline, alpha: Some(alpha), ..flowing }));
        grid.extend(RADII.map(|radius| Candidate { shape: Shape::Rounded, radius: Some(radius), ..flowing }));
        grid.push(flowing);
    }
    grid
}

/// The values of one key that are as free of faults as the advised one, while the other keys keep theirs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SafeRange {
    /// The key.
    pub key: &'static str,
    /// The least value that was tried and found safe.
    pub from: f64,
    /// The greatest.
    pub to: f64,
}

impl SafeRange {
    /// The unbroken run of safe `trials` around `advised`, if that is safe. They are in order of their `value`.
    pub(super) fn around(
        key: &'static str,
        advised: Candidate,
        trials: &[Trial],
        is_safe: impl Fn(&Trial) -> bool,
        value: impl Fn(Candidate) -> f64,
    ) -> Option<Self> {
        let run = trials
            .split(|trial| !is_safe(trial))
            .find(|run| run.iter().any(|trial| trial.candidate == advised))?;
        Some(Self { key, from: value(run.first()?.candidate), to: value(run.last()?.candidate) })
    }
}

impl fmt::Display for SafeRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.from == self.to {
            write!(f, "{} only", self.from)
        } else {
            write!(f, "{} to {}", self.from, self.to)
        }
    }
}

/// The safe range of each key of `winner`'s shape, among the `trials` of [`grid`].
pub(super) fn safe_ranges(winner: Candidate, trials: &[Trial], limit: Limit) -> Vec<SafeRange> {
    let range =
        |key, differs_only_in_key: &dyn Fn(Candidate) -> bool, value: fn(Candidate) -> Option<f64>| {
            value(winner)?;
            let row: Vec<Trial> =
                trials.iter().copied().filter(|trial| differs_only_in_key(trial.candidate)).collect();
            SafeRange::around(
                key,
                winner,
                &row,
                |trial| limit.allows(&trial.score),
                |one| value(one).unwrap_or_default(),
            )
        };
    let ranges = [
        range("curve.alpha", &|one| Candidate { alpha: winner.alpha, ..one } == winner, |one| one.alpha),
        range("curve.radius", &|one| Candidate { radius: winner.radius, ..one } == winner, |one| one.radius),
        range("curve.margin", &|one| Candidate { margin: winner.margin, ..one } == winner, |one| {
            Some(one.margin)
        }),
    ];
    ranges.into_iter().flatten().collect()
}
