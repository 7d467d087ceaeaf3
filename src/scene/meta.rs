//! What a row of the table says about its key, beside its type and default.

use std::ops::RangeInclusive;

use super::Scene;

/// The first stage of the pipeline that reads a key. Changing the key redoes that stage and the later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PipelineStage {
    /// Reading or generating the map.
    Level,
    /// Painting it, and placing the start and the goal.
    World,
    /// The search.
    Route,
    /// Thinning, the spline and its repair.
    Path,
    /// Sampling.
    Line,
    /// Drawing and exporting, which need no planning.
    Output,
}

/// What a key belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// One level. It is left behind when another is opened.
    Level,
    /// The line. Sides A and B each have their own, and it carries over to another level.
    Tuning,
    /// Neither: A and B share it, and it carries over.
    Shared,
}

/// Where the window has a key's control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The first screen.
    Main,
    /// The gradient and the curves.
    ColorAndWidth,
    /// The rest of the style.
    Ribbon,
    /// The search and the repair.
    Route,
    /// The level.
    Map,
    /// The level's art, or a picture in its place.
    Art,
    /// Its costs and heights.
    Terrain,
    /// What the line is shown in.
    Stage,
    /// Export units.
    Export,
    /// The New map dialog.
    NewMap,
    /// Not in a panel: the view, its toolbar and its tools set it.
    View,
    /// Nowhere: Wayline keeps it up to date, and lists of differences leave it out.
    Automatic,
}

/// How a key is shown, checked and carried over.
#[derive(Debug)]
pub struct Meta {
    /// Its name in the window.
    pub label: &'static str,
    /// What it belongs to.
    pub scope: Scope,
    /// Where its control is.
    pub group: Group,
    /// The bounds of each number in its value.
    pub range: RangeInclusive<f64>,
    /// The part of that range that a slider covers.
    pub slider: RangeInclusive<f64>,
    /// Whether it has any effect in a scene. Its control is hidden where it has none.
    pub applies: fn(&Scene) -> bool,
}

/// A key that belongs to one level.
pub(super) const fn of_level(label: &'static str, group: Group) -> Meta {
    Meta::new(label, Scope::Level, group)
}

/// A key that shapes or styles the line.
pub(super) const fn tuning(label: &'static str, group: Group) -> Meta {
    Meta::new(label, Scope::Tuning, group)
}

/// Any other key.
pub(super) const fn shared(label: &'static str, group: Group) -> Meta {
    Meta::new(label, Scope::Shared, group)
}

impl Meta {
    const fn new(label: &'static str, scope: Scope, group: Group) -> Self {
        const ANY: RangeInclusive<f64> = f64::MIN..=f64::MAX;
        Self { label, scope, group, range: ANY, slider: ANY, applies: |_| true }
    }

    pub(super) const fn range(self, least: f64, most: f64) -> Self {
        Self { range: least..=most, slider: least..=most, ..self }
    }

    pub(super) const fn slider(self, least: f64, most: f64) -> Self {
        Self { slider: least..=most, ..self }
    }

    pub(super) const fn only_if(self, applies: fn(&Scene) -> bool) -> Self {
        Self { applies, ..self }
    }
}
