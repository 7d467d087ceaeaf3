//! Trying a setting on many routes of a level.
//!
//! Routes are chosen before any thread starts and gathered in order, so the result does not depend on how
//! many threads there are.

mod alphas;
mod gaps;
mod report;
mod table;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use serde::Serialize;

use crate::guide::{Guide, NoLine, Options, Pipeline};
use crate::level::Scenario;
use crate::map::{Cell, Region, cell_at};
use crate::measure::{Metrics, Problem, marks};
use crate::progress::{self, Cancelled, Progress};
use crate::random::Random;
use crate::route::{Route, Router};
use crate::scene::Scene;
use crate::world::World;
pub use alphas::{ALPHA_STEPS, AlphaRow, best_alpha, safe_alphas};
pub use gaps::Gap;
pub use report::{Report, Spread};

/// How many random routes an audit tries, unless told otherwise.
pub const DEFAULT_ROUTES: usize = 1000;
/// Scenario files round their lengths.
const COST_TOLERANCE: f64 = 0.01;

/// A route to try.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Query {
    /// Its first cell.
    pub start: Cell,
    /// Its last.
    pub goal: Cell,
    /// The length that its grid path should have, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<f64>,
}

impl From<Scenario> for Query {
    fn from(scenario: Scenario) -> Self {
        Self { start: scenario.start, goal: scenario.goal, optimal: Some(scenario.cost) }
    }
}

/// How one query went.
enum Outcome {
    Measured(Box<MeasuredRoute>),
    /// Walls part its ends.
    Walled,
    /// The map joins its ends, but not at these settings.
    Blocked,
    /// Its line is past the limit of samples.
    TooLong,
}

/// A route that has a line, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MeasuredRoute {
    /// Its ends.
    #[serde(flatten)]
    pub query: Query,
    /// The cost of its grid path.
    pub grid_cost: f64,
    /// The length of that.
    #[serde(skip)]
    pub grid_length: f64,
    /// Its line in numbers.
    #[serde(flatten)]
    pub metrics: Metrics,
    /// How deep its line runs into a wall.
    pub depth: f64,
    /// The name of its worst fault, if it has one.
    pub fault: Option<&'static str>,
    /// Its kinds of problem, worst first.
    #[serde(skip)]
    problems: Vec<Problem>,
    /// The cells of its marks.
    #[serde(skip)]
    marked_cells: Vec<Cell>,
}

impl MeasuredRoute {
    /// Whether its line has `problem` anywhere.
    pub fn has(&self, problem: Problem) -> bool {
        self.problems.contains(&problem)
    }

    /// Whether it is too near a wall, sinks, loops, cusps or backtracks.
    pub fn is_faulty(&self) -> bool {
        self.problems.first().is_some_and(|&worst| worst <= Problem::Backtrack)
    }

    /// How many marks its line has.
    pub fn mark_count(&self) -> usize {
        self.marked_cells.len()
    }

    /// Whether its grid path has another length than it should.
    pub fn is_not_optimal(&self) -> bool {
        self.query.optimal.is_some_and(|optimal| (optimal - self.grid_cost).abs() > COST_TOLERANCE)
    }
}

/// A level and settings, ready to be tried.
#[derive(Debug)]
pub struct Audit<'a> {
    scene: &'a Scene,
    world: &'a World,
    router: Arc<Router>,
    /// Idle ones. Each holds a table as large as the map, so they are reused.
    pipelines: Mutex<Vec<Pipeline>>,
}

impl<'a> Audit<'a> {
    /// An audit of `scene`'s settings in `world`, whose own stops play no part.
    pub fn new(scene: &'a Scene, world: &'a World) -> Self {
        let router = Arc::new(Router::with_costs(&world.walls, world.costs.as_ref(), scene.curve.clearance));
        Self { scene, world, router, pipelines: Mutex::default() }
    }

    /// `count` routes between random cells that have room for the line, or between any floor cells if none
    /// has. There are none without floor.
    pub fn random_queries(&self, count: usize, seed: u64) -> Vec<Query> {
        let floor = Region::all(self.router.passable()).or_else(|| Region::all(&self.world.walls));
        let Some(floor) = floor else { return Vec::new() };
        let random = &mut Random::new(seed);
        (0..count)
            .map(|_| Query { start: floor.pick(random), goal: floor.pick(random), optimal: None })
            .collect()
    }

    /// Tries every query, on all cores.
    pub fn run(&self, queries: &[Query], progress: Progress) -> Result<Report, Cancelled> {
        // A stated length is that of the way over level ground that all costs the same.
        let is_plain = self.world.costs.is_none() && self.world.walls.cliffs().is_none();
        let unstated = |&query: &Query| Query { optimal: query.optimal.filter(|_| is_plain), ..query };
        let queries = &queries.iter().map(unstated).collect::<Vec<_>>();
        let outcomes = self.outcomes(self.scene, queries, progress)?;
        let blocked =
            queries.iter().zip(&outcomes).filter(|(_, outcome)| matches!(outcome, Outcome::Blocked));
        let keep_going = || progress::report(progress, queries.len(), queries.len());
        let gaps = gaps::find(self, blocked.map(|(&query, _)| query), &keep_going)?;
        Ok(Report::new(queries, outcomes, gaps))
    }

    /// Up to `count` random routes that have a way, each cut short after `longest` cells.
    pub fn routable_queries(
        &self,
        count: usize,
        seed: u64,
        longest: usize,
        progress: Progress,
    ) -> Result<Vec<Query>, Cancelled> {
        let options = options(self.scene).route;
        let mut routable = Vec::new();
        // On a level of many islands, most pairs have no way.
        for batch in self.random_queries(20 * count, seed).chunks(count) {
            let found = self.map_queries(batch, progress, |pipeline, world, query| {
                let route =
                    progress::uninterrupted(|interrupt| pipeline.route(world, &options, None, interrupt))
                        .ok()?;
                let goal = route.cells.get(longest).copied().unwrap_or(query.goal);
                (goal != query.start).then_some(Query { goal, ..query })
            })?;
            routable.extend(found.into_iter().flatten());
            if routable.len() >= count {
                break;
            }
        }
        routable.truncate(count);
        Ok(routable)
    }

    /// For each of `scenes`, the `queries` that have a line in it. The scenes differ only after the search, so
    /// each route is searched once.
    pub fn measure(
        &self,
        scenes: &[Scene],
        queries: &[Query],
        progress: Progress,
    ) -> Result<Vec<Vec<MeasuredRoute>>, Cancelled> {
        let by_query = self.map_queries(queries, progress, |pipeline, world, query| {
            let outcome =
                |scene| self.judge(scene, query, &pipeline.run_to_end(world, &options(scene), None));
            scenes.iter().map(outcome).collect::<Vec<_>>()
        })?;
        let mut by_scene = vec![Vec::new(); scenes.len()];
        for outcomes in by_query {
            for (routes, outcome) in by_scene.iter_mut().zip(outcomes) {
                if let Outcome::Measured(route) = outcome {
                    routes.push(*route);
                }
            }
        }
        Ok(by_scene)
    }

    fn outcomes(
        &self,
        scene: &Scene,
        queries: &[Query],
        progress: Progress,
    ) -> Result<Vec<Outcome>, Cancelled> {
        let options = options(scene);
        self.map_queries(queries, progress, |pipeline, world, query| {
            self.judge(scene, query, &pipeline.run_to_end(world, &options, None))
        })
    }

    /// Does `work` for each query, on all cores, with a pipeline and the world between the query's ends.
    fn map_queries<T: Send>(
        &self,
        queries: &[Query],
        progress: Progress,
        work: impl Fn(&mut Pipeline, &Arc<World>, Query) -> T + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        let done = AtomicUsize::new(0);
        let idle_pipelines = || self.pipelines.lock().expect("no thread panics while it holds the list");
        let results = queries.par_iter().map(|&query| {
            let idle = idle_pipelines().pop();
            let mut pipeline = idle.unwrap_or_else(|| Pipeline::sharing(&self.router));
            let result = work(&mut pipeline, &Arc::new(self.world.between(query.start, query.goal)), query);
            idle_pipelines().push(pipeline);
            progress::report(progress, done.fetch_add(1, Ordering::Relaxed) + 1, queries.len())?;
            Ok(result)
        });
        results.collect()
    }

    fn judge(&self, scene: &Scene, query: Query, guide: &Guide) -> Outcome {
        let line = match &guide.line {
            Ok(line) => line,
            Err(NoLine::TooLong(_)) => return Outcome::TooLong,
            Err(NoLine::Route(_)) if self.router.map_joins(query.start, query.goal) => {
                return Outcome::Blocked;
            }
            Err(NoLine::Route(_)) => return Outcome::Walled,
        };
        let route = guide.route.as_deref();
        let marks = marks(line, &self.world.walls, scene);
        let mut problems: Vec<Problem> = marks.iter().map(|mark| mark.problem).collect();
        problems.sort();
        problems.dedup();
        let too_close = marks.iter().filter(|mark| mark.problem == Problem::TooClose);
        let mut measured = MeasuredRoute {
            query,
            grid_cost: route.map_or(0.0, |route| route.cost),
            grid_length: route.map_or(0.0, Route::length),
            metrics: Metrics::of(line, &self.world.walls, route),
            depth: too_close.map(|mark| -mark.amount).fold(0.0, f64::max),
            fault: problems.first().map(|worst| worst.name()),
            problems,
            marked_cells: marks.iter().map(|mark| cell_at(mark.position)).collect(),
        };
        if measured.is_not_optimal() {
            measured.fault = Some("Not optimal");
        }
        Outcome::Measured(Box::new(measured))
    }
}

/// The options of `scene`, for an audit.
fn options(scene: &Scene) -> Options {
    let mut options = Options::from(scene);
    // A line that stops short would hide a blocked route.
    options.route.nearest = false;
    options
}
