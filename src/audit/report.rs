//! What an audit found, and whether it passes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Gap, MeasuredRoute, Outcome, Query};
use crate::map::Cell;
use crate::measure::{Metrics, Problem};

/// How many routes, and how many gaps, are listed.
pub(super) const LISTED: usize = 10;

type Metric = fn(&Metrics) -> Option<f64>;
pub(super) const METRICS: [(&str, Metric); 12] = [
    ("length", |metrics| Some(metrics.length)),
    ("length_ratio", |metrics| metrics.length_ratio),
    ("cost_ratio", |metrics| metrics.cost_ratio),
    ("samples", |metrics| Some(metrics.samples as f64)),
    ("added_waypoints", |metrics| Some(metrics.added_waypoints as f64)),
    ("clearance", |metrics| Some(metrics.clearance)),
    ("mean_clearance", |metrics| Some(metrics.mean_clearance)),
    ("bending", |metrics| Some(metrics.bending)),
    ("inflections", |metrics| Some(metrics.inflections as f64)),
    ("radius", |metrics| metrics.radius),
    ("overshoot", |metrics| Some(metrics.overshoot)),
    ("gap", |metrics| Some(metrics.gap)),
];

/// How one metric is spread over the routes.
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
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// How many were tried.
    pub routes: usize,
    /// With a line of some length.
    pub measured: usize,
    /// With no way from start to goal, for whatever reason.
    pub unreachable: usize,
    /// Those of them that the map joins, but not at these settings.
    pub blocked: usize,
    /// Whose line is past the limit of samples.
    pub too_long: usize,
    /// Nearer to a wall than the clearance.
    pub too_close: usize,
    /// Whose ribbon is under the ground somewhere.
    pub sinks: usize,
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
    /// That snake.
    pub snaking: usize,
    /// The spread of each of the [`Metrics`].
    #[serde(rename = "figures")]
    pub metrics: BTreeMap<&'static str, Spread>,
    /// The routes with the worst faults; if none has any, those that come nearest to a wall.
    pub worst: Vec<MeasuredRoute>,
    /// The gaps that block routes, the most needed first.
    #[serde(serialize_with = "first_few")]
    pub gaps: Vec<Gap>,
    /// The cells that have marks, and how many, the most marked first.
    #[serde(skip)]
    pub marked_cells: Vec<(Cell, usize)>,
}

fn first_few<S: Serializer>(gaps: &[Gap], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(gaps.iter().take(LISTED))
}

impl Report {
    pub(super) fn new(queries: &[Query], outcomes: Vec<Outcome>, gaps: Vec<Gap>) -> Self {
        let mut report = Self { routes: queries.len(), gaps, ..Self::default() };
        let mut routes = Vec::new();
        for (query, outcome) in queries.iter().zip(outcomes) {
            match outcome {
                Outcome::Measured(route) => routes.push(*route),
                Outcome::TooLong => report.too_long += 1,
                Outcome::Walled | Outcome::Blocked => {
                    report.unreachable += 1;
                    report.blocked += usize::from(matches!(outcome, Outcome::Blocked));
                    report.not_optimal += usize::from(query.optimal.is_some());
                }
            }
        }
        let count = |problem| routes.iter().filter(|route| route.has(problem)).count();
        report.measured = routes.iter().filter(|route| route.metrics.length > 0.0).count();
        report.not_optimal += routes.iter().filter(|route| route.is_not_optimal()).count();
        report.too_close = count(Problem::TooClose);
        report.sinks = count(Problem::Sinks);
        report.cusps = count(Problem::Cusp);
        report.loops = count(Problem::Loop);
        report.backtracks = count(Problem::Backtrack);
        report.folds = count(Problem::Fold);
        report.edge_touches = count(Problem::EdgeTouches);
        report.snaking = count(Problem::Snaking);
        for (name, metric) in METRICS {
            if let Some(spread) =
                Spread::of(routes.iter().filter_map(|route| metric(&route.metrics)).collect())
            {
                report.metrics.insert(name, spread);
            }
        }
        report.marked_cells = marked_cells(&routes);
        report.worst = worst(routes);
        report
    }

    /// Why it fails, if it does. Faults of shape, and pairs that walls part, do not fail it.
    pub fn failure(&self) -> Option<String> {
        if self.blocked > 0 {
            Some(format!("the clearance blocks {} that the map leaves open", self.blocked))
        } else if self.too_close > 0 {
            Some(format!("{} too near a wall", self.too_close))
        } else if self.sinks > 0 {
            Some(format!("{} under the ground", self.sinks))
        } else if self.not_optimal > 0 {
            Some(format!("{} not optimal", self.not_optimal))
        } else if self.measured == 0 {
            Some("none had a line to measure".to_owned())
        } else {
            None
        }
    }

    /// Whether it passes.
    pub fn passed(&self) -> bool {
        self.failure().is_none()
    }

    /// The outcome in a few words.
    pub fn verdict(&self) -> String {
        if let Some(cause) = self.failure() {
            return format!("{} routes: failed, {cause}", self.routes);
        }
        let unmeasured = [(self.unreachable, "unreachable"), (self.too_long, "too long to measure")];
        let notes: Vec<String> = unmeasured
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{count} {what}"))
            .collect();
        if notes.is_empty() {
            format!("{} routes: passed", self.routes)
        } else {
            format!("{} routes: passed, with {}", self.routes, notes.join(" and "))
        }
    }

    /// Each count, with its name.
    pub fn counts(&self) -> [(&'static str, usize); 12] {
        [
            ("Unreachable", self.unreachable),
            ("Blocked by clearance", self.blocked),
            ("Too long to measure", self.too_long),
            ("Not optimal", self.not_optimal),
            (Problem::TooClose.name(), self.too_close),
            (Problem::Sinks.name(), self.sinks),
            (Problem::Loop.name(), self.loops),
            (Problem::Cusp.name(), self.cusps),
            (Problem::Backtrack.name(), self.backtracks),
            (Problem::EdgeTouches.name(), self.edge_touches),
            (Problem::Fold.name(), self.folds),
            (Problem::Snaking.name(), self.snaking),
        ]
    }

    /// Adds `shift` to each cell that it lists.
    pub fn shift_cells(&mut self, shift: Cell) {
        for gap in &mut self.gaps {
            gap.cell += shift;
        }
        let gap_queries = self.gaps.iter_mut().map(|gap| &mut gap.query);
        for query in self.worst.iter_mut().map(|route| &mut route.query).chain(gap_queries) {
            query.start += shift;
            query.goal += shift;
        }
    }
}

fn marked_cells(routes: &[MeasuredRoute]) -> Vec<(Cell, usize)> {
    let mut counts: BTreeMap<[i32; 2], usize> = BTreeMap::new();
    for cell in routes.iter().flat_map(|route| &route.marked_cells) {
        *counts.entry(cell.to_array()).or_default() += 1;
    }
    let mut cells: Vec<(Cell, usize)> =
        counts.into_iter().map(|(cell, count)| (cell.into(), count)).collect();
    cells.sort_by_key(|&(_, count)| Reverse(count));
    cells
}

/// The routes that fail the audit; or else those with any fault; or else those nearest to a wall.
fn worst(mut routes: Vec<MeasuredRoute>) -> Vec<MeasuredRoute> {
    let fails = |route: &MeasuredRoute| {
        route.is_not_optimal() || route.has(Problem::TooClose) || route.has(Problem::Sinks)
    };
    if routes.iter().any(fails) {
        routes.retain(fails);
    } else if routes.iter().any(|route| route.fault.is_some()) {
        routes.retain(|route| route.fault.is_some());
    }
    let kind = |route: &MeasuredRoute| (!route.is_not_optimal(), route.problems.first().copied());
    let room = |route: &MeasuredRoute| route.metrics.clearance - route.depth;
    routes.sort_by(|a, b| kind(a).cmp(&kind(b)).then(room(a).total_cmp(&room(b))));
    routes.truncate(LISTED);
    routes
}
