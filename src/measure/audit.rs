//! Proving a setting over many routes of a level.
//!
//! Routes are chosen before any thread starts and gathered in order, so the result does not depend on how
//! many threads there are.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;

pub use super::report::{AlphaRow, Report, Spread, best_alpha};
use super::{Figures, Trouble, marks};
use crate::curve::TooManySamples;
use crate::level::Scenario;
use crate::map::{Cell, Grid, Region, cell_at};
use crate::progress::{self, Cancelled, Progress};
use crate::random::Random;
use crate::route::{Router, Search};
use crate::scene::Scene;

/// How many random routes an audit tries, unless told otherwise.
pub const USUAL_ROUTES: usize = 1000;
/// Scenario files round their lengths.
const COST_TOLERANCE: f64 = 0.01;

/// Why an audit gave no report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AuditError {
    /// It was stopped.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// One of its lines is past the limit.
    #[error(transparent)]
    TooLong(#[from] TooManySamples),
}

/// A route to try.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Trip {
    /// Its first cell.
    pub start: Cell,
    /// Its last.
    pub goal: Cell,
    /// The length that its grid path should have, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<f64>,
}

impl From<Scenario> for Trip {
    fn from(scenario: Scenario) -> Self {
        Self { start: scenario.start, goal: scenario.goal, optimal: Some(scenario.cost) }
    }
}

/// How one trip went.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// The trip.
    #[serde(flatten)]
    pub trip: Trip,
    /// The length of its grid path.
    pub grid_cost: f64,
    /// Its line in numbers.
    #[serde(flatten)]
    pub figures: Figures,
    /// How deep its line runs into a wall.
    pub depth: f64,
    /// Its kinds of trouble, each as the bit of its place in [`Trouble`].
    #[serde(skip)]
    troubles: u8,
    /// The cells where its line is too close, loops, cusps or backtracks.
    #[serde(skip)]
    pub(super) spots: Vec<Cell>,
}

impl Finding {
    /// Whether its line has `trouble` anywhere.
    pub fn has(&self, trouble: Trouble) -> bool {
        self.troubles >> trouble as u8 & 1 == 1
    }

    /// Whether its grid path has another length than it should.
    pub fn is_not_optimal(&self) -> bool {
        self.trip.optimal.is_some_and(|optimal| (optimal - self.grid_cost).abs() > COST_TOLERANCE)
    }

    /// What is worst about it, unless nothing is wrong with its route or curve.
    pub fn fault(&self) -> Option<&'static str> {
        let troubles = [Trouble::TooClose, Trouble::Loop, Trouble::Cusp, Trouble::Backtrack];
        if self.is_not_optimal() {
            Some("Not optimal")
        } else {
            troubles.into_iter().find(|&kind| self.has(kind)).map(Trouble::name)
        }
    }
}

/// A level and settings, ready to be tried.
#[derive(Debug)]
pub struct Audit<'a> {
    scene: &'a Scene,
    walls: &'a Grid,
    router: Router,
    /// Kept between pieces of work, since each holds a table as large as the map.
    searches: Mutex<Vec<Search>>,
}

impl<'a> Audit<'a> {
    /// An audit of `scene`'s settings on `walls`. Its own start, goal, via cells and points play no part.
    pub fn new(scene: &'a Scene, walls: &'a Grid) -> Self {
        Self { scene, walls, router: Router::new(walls, scene.curve.clearance), searches: Mutex::default() }
    }

    /// `count` trips between random cells that have room for the line; none if there is no such cell.
    pub fn random_trips(&self, count: usize, seed: u64) -> Vec<Trip> {
        let Some(floor) = Region::all(self.router.terrain().grid()) else { return Vec::new() };
        let random = &mut Random::new(seed);
        (0..count)
            .map(|_| Trip { start: floor.pick(random), goal: floor.pick(random), optimal: None })
            .collect()
    }

    /// Tries every trip, on all cores.
    pub fn run(&self, trips: &[Trip], progress: Progress) -> Result<Report, AuditError> {
        self.run_with(self.scene, trips, progress)
    }

    /// Tries every trip at each tenth of alpha.
    pub fn across_alpha(&self, trips: &[Trip], progress: Progress) -> Result<Vec<AlphaRow>, AuditError> {
        let row = |tenth: usize| {
            let mut scene = self.scene.clone();
            scene.curve.alpha = tenth as f64 / 10.0;
            let report =
                self.run_with(&scene, trips, &|done, total| progress(tenth * total + done, 11 * total))?;
            Ok(AlphaRow::new(scene.curve.alpha, &report))
        };
        (0..=10).map(row).collect()
    }

    fn run_with(&self, scene: &Scene, trips: &[Trip], progress: Progress) -> Result<Report, AuditError> {
        let done = AtomicUsize::new(0);
        let searches = || self.searches.lock().expect("no thread panics while it holds the list");
        let findings = trips.par_iter().map(|&trip| {
            let mut search = searches().pop().unwrap_or_default();
            let finding = self.try_trip(scene, &mut search, trip)?;
            searches().push(search);
            progress::report(progress, done.fetch_add(1, Ordering::Relaxed) + 1, trips.len())?;
            Ok(finding)
        });
        Ok(Report::new(trips, findings.collect::<Result<_, AuditError>>()?))
    }

    fn try_trip(
        &self,
        scene: &Scene,
        search: &mut Search,
        trip: Trip,
    ) -> Result<Option<Finding>, TooManySamples> {
        let Ok(route) = self.router.route(search, &[trip.start, trip.goal], scene.route.diagonals) else {
            return Ok(None);
        };
        let waypoints = route.waypoints(self.walls, scene.route.waypoints, scene.curve.clearance, None);
        let line = scene.curve.lay(&waypoints, self.walls)?;
        let marks = marks(&line, self.walls, scene);
        let too_close = marks.iter().filter(|mark| mark.trouble == Trouble::TooClose);
        Ok(Some(Finding {
            trip,
            grid_cost: route.cost,
            figures: Figures::of(&line, self.walls, Some(route.cost)),
            depth: too_close.map(|mark| -mark.amount).fold(0.0, f64::max),
            troubles: marks.iter().fold(0, |bits, mark| bits | 1 << mark.trouble as u8),
            spots: marks
                .iter()
                .filter(|mark| mark.trouble <= Trouble::Backtrack)
                .map(|mark| cell_at(mark.position))
                .collect(),
        }))
    }
}
