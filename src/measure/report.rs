//! What an audit found, as data and as a table.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::audit::{Finding, Trip};
use super::{Figures, Trouble};
use crate::map::Cell;

const WORST_LISTED: usize = 10;

type Figure = fn(&Figures) -> Option<f64>;
const FIGURES: [(&str, Figure); 8] = [
    ("length", |figures| Some(figures.length)),
    ("length_ratio", |figures| figures.length_ratio),
    ("samples", |figures| Some(figures.samples as f64)),
    ("added_waypoints", |figures| Some(figures.added_waypoints as f64)),
    ("clearance", |figures| Some(figures.clearance)),
    ("radius", |figures| figures.radius),
    ("overshoot", |figures| Some(figures.overshoot)),
    ("gap", |figures| Some(figures.gap)),
];

/// How one figure is spread over the routes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Spread {
    /// The least.
    pub min: f64,
    /// The fifth percentile.
    pub p5: f64,
    /// The middle one.
    pub median: f64,
    /// The ninety-fifth percentile.
    pub p95: f64,
    /// The greatest.
    pub max: f64,
}

impl Spread {
    fn of(mut values: Vec<f64>) -> Option<Self> {
        values.sort_by(f64::total_cmp);
        let last = values.len().checked_sub(1)?;
        let [min, p5, median, p95, max] =
            [0, 5, 50, 95, 100].map(|percent| values[(last * percent + 50) / 100]);
        Some(Self { min, p5, median, p95, max })
    }
}

/// What an audit found. Each count is of routes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// How many were tried.
    pub routes: usize,
    /// With no way from start to goal.
    pub unreachable: usize,
    /// Nearer to a wall than the clearance.
    pub too_close: usize,
    /// With another length than their scenario states, or none.
    pub not_optimal: usize,
    /// With a cusp.
    pub cusps: usize,
    /// With a loop.
    pub loops: usize,
    /// That backtrack.
    pub backtracks: usize,
    /// Whose engine strip folds.
    pub folds: usize,
    /// Whose ribbon's edge touches a wall.
    pub edge_touches: usize,
    /// The spread of each of the [`Figures`].
    pub figures: BTreeMap<&'static str, Spread>,
    /// The routes with the worst faults; if none has any, those that come nearest to a wall.
    pub worst: Vec<Finding>,
    /// The cells with trouble, and how often, most often first.
    #[serde(skip)]
    pub spots: Vec<(Cell, usize)>,
}

impl Report {
    pub(super) fn new(trips: &[Trip], findings: Vec<Option<Finding>>) -> Self {
        let missed = trips
            .iter()
            .zip(&findings)
            .filter(|(trip, found)| trip.optimal.is_some() && found.is_none())
            .count();
        let mut findings: Vec<Finding> = findings.into_iter().flatten().collect();
        let count = |trouble| findings.iter().filter(|finding| finding.has(trouble)).count();
        let spread = |figure: Figure| {
            Spread::of(findings.iter().filter_map(|finding| figure(&finding.figures)).collect())
        };
        let mut spots = BTreeMap::new();
        findings
            .iter()
            .flat_map(|finding| &finding.spots)
            .for_each(|cell| *spots.entry(cell.to_array()).or_insert(0) += 1);
        let mut report = Self {
            routes: trips.len(),
            unreachable: trips.len() - findings.len(),
            too_close: count(Trouble::TooClose),
            not_optimal: missed + findings.iter().filter(|finding| finding.is_not_optimal()).count(),
            cusps: count(Trouble::Cusp),
            loops: count(Trouble::Loop),
            backtracks: count(Trouble::Backtrack),
            folds: count(Trouble::Fold),
            edge_touches: count(Trouble::EdgeTouches),
            figures: FIGURES.into_iter().filter_map(|(name, figure)| Some((name, spread(figure)?))).collect(),
            worst: Vec::new(),
            spots: spots.into_iter().map(|(cell, count)| (cell.into(), count)).collect(),
        };
        report.spots.sort_by_key(|&(_, count)| std::cmp::Reverse(count));

        let gravity = |finding: &Finding| match finding.fault() {
            Some(_) if finding.is_not_optimal() || finding.has(Trouble::TooClose) => 2,
            fault => u8::from(fault.is_some()),
        };
        let gravest = findings.iter().map(gravity).max();
        findings.retain(|finding| Some(gravity(finding)) == gravest);
        let room = |finding: &Finding| finding.figures.clearance - finding.depth;
        findings
            .sort_by(|a, b| b.is_not_optimal().cmp(&a.is_not_optimal()).then(room(a).total_cmp(&room(b))));
        findings.truncate(WORST_LISTED);
        Self { worst: findings, ..report }
    }

    /// Whether no line is too close and every route is optimal. Findings about shape do not fail.
    pub fn passed(&self) -> bool {
        self.too_close == 0 && self.not_optimal == 0
    }

    /// The outcome in a few words.
    pub fn verdict(&self) -> String {
        let outcome = format!("{} routes: {}", self.routes, if self.passed() { "passed" } else { "failed" });
        if self.unreachable == 0 {
            outcome
        } else {
            format!("{outcome}, with {} unreachable", self.unreachable)
        }
    }

    /// Each count, with its name.
    pub fn counts(&self) -> [(&'static str, usize); 8] {
        [
            ("Unreachable", self.unreachable),
            ("Not optimal", self.not_optimal),
            (Trouble::TooClose.name(), self.too_close),
            (Trouble::Loop.name(), self.loops),
            (Trouble::Cusp.name(), self.cusps),
            (Trouble::Backtrack.name(), self.backtracks),
            (Trouble::EdgeTouches.name(), self.edge_touches),
            (Trouble::Fold.name(), self.folds),
        ]
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.verdict())?;
        for (name, count) in self.counts() {
            writeln!(f, "{name:<20}{count:>8}{:>8.1}%", 100.0 * count as f64 / self.routes.max(1) as f64)?;
        }
        writeln!(f, "\n{:<17}{:>11}{:>11}{:>11}{:>11}{:>11}", "Figure", "min", "5%", "median", "95%", "max")?;
        for (name, spread) in FIGURES.iter().filter_map(|(name, _)| Some((name, self.figures.get(name)?))) {
            let Spread { min, p5, median, p95, max } = spread;
            let digits = if ["samples", "added_waypoints"].contains(name) { 0 } else { 3 };
            writeln!(
                f,
                "{name:<17}{min:>11.digits$}{p5:>11.digits$}{median:>11.digits$}{p95:>11.digits$}{max:>11.digits$}"
            )?;
        }
        write!(f, "\n{:<21}{:>9}  To open it, add", "Worst routes", "clearance")?;
        self.worst.iter().try_for_each(|finding| {
            let Trip { start, goal, .. } = finding.trip;
            write!(f, "\n{:<21}{:>9.3}", finding.fault().unwrap_or("No fault"), finding.figures.clearance)?;
            write!(f, "  --set 'route.start={start}' --set 'route.goal={goal}'")
        })
    }
}

/// How a level fares at one alpha. Each figure is the median over its routes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct AlphaRow {
    /// The alpha.
    pub alpha: f64,
    /// Routes that are too close, loop, cusp or backtrack, counted once for each.
    pub faults: usize,
    /// Routes whose engine strip folds.
    pub folds: usize,
    /// The tightest turning radius.
    pub radius: f64,
    /// The overshoot.
    pub overshoot: f64,
    /// The length over the grid path's.
    pub length_ratio: f64,
    /// The waypoints added to avoid walls.
    pub added_waypoints: f64,
}

impl AlphaRow {
    pub(super) fn new(alpha: f64, report: &Report) -> Self {
        let [radius, overshoot, length_ratio, added_waypoints] =
            ["radius", "overshoot", "length_ratio", "added_waypoints"]
                .map(|name| report.figures.get(name).map_or(0.0, |spread| spread.median));
        let faults = report.too_close + report.loops + report.cusps + report.backtracks;
        Self { alpha, faults, folds: report.folds, radius, overshoot, length_ratio, added_waypoints }
    }
}

/// The row with the fewest faults, then the fewest folds, then the shortest lines.
pub fn best_alpha(rows: &[AlphaRow]) -> Option<&AlphaRow> {
    // Rounded, so that where alpha changes next to nothing the centripetal curve wins.
    let rank = |row: &&AlphaRow| {
        let [length, off_centre] = [1000.0 * row.length_ratio, 10.0 * (row.alpha - 0.5).abs()];
        (row.faults, row.folds, length.round() as u32, off_centre.round() as u8)
    };
    rows.iter().min_by_key(rank)
}
