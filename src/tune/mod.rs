//! Finding the curve settings that suit a level.
//!
//! There are few settings and the pipeline is quick, so every combination of some round values is tried: that
//! cannot get stuck, gives numbers that people would type, and draws the whole trade-off. They are tried on a
//! set of routes that depends on the level alone, so the advice does too. The seed picks other routes, on which
//! the advice is then checked.

mod candidates;
mod score;
mod text;

use serde::Serialize;

use crate::audit::{Audit, Query};
use crate::progress::{Cancelled, Progress};
use crate::scene::Scene;
use crate::world::World;
pub use candidates::{Candidate, SafeRange};
pub use score::{Goal, Score};

/// How many routes the advice is chosen on.
const CHOOSING_ROUTES: usize = 64;
/// How many others it is checked on.
const CHECKING_ROUTES: usize = 200;
/// What picks the first set. It is far from any seed that people type.
const CHOOSING_SEED: u64 = 0x7475_6e65_7475_6e65;
/// A shape's quality is local, so longer routes are cut short, in cells. That bounds the work on any map.
const LONGEST_ROUTE: usize = 150;
/// The advised smooth keeps the drawn line this near to its exact curve, in tiles.
const SAMPLING_ERROR: f64 = 0.01;

/// Why there is no advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TuneError {
    /// There is nothing to try the settings on.
    #[error("this level has no route to tune on; lower curve.clearance, or check its walls")]
    NoRoutes,
    /// The user stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Some settings, and how they fared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Trial {
    /// The settings.
    #[serde(flatten)]
    pub candidate: Candidate,
    /// How they fared.
    #[serde(flatten)]
    pub score: Score,
}

/// The best settings for a goal, with the evidence.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Advice {
    /// What was asked for.
    pub goal: Goal,
    /// The scene's own settings, on the routes of the check.
    pub before: Trial,
    /// The advised ones, on the same.
    pub after: Trial,
    /// How far each advised value can move before the lines get more faults or marks.
    pub safe: Vec<SafeRange>,
    /// Everything that was tried, on the routes that the advice was chosen on.
    pub trials: Vec<Trial>,
    /// The scene's own settings on those routes.
    #[serde(skip)]
    pub own_trial: Trial,
    /// The index in `trials` of the one that won.
    pub chosen: usize,
}

/// Finds the settings that serve `goal` best in `world`. `seed` picks the routes that they are checked on.
pub fn tune(
    scene: &Scene,
    world: &World,
    goal: Goal,
    seed: u64,
    progress: Progress,
) -> Result<Advice, TuneError> {
    let audit = Audit::new(scene, world);
    // Draping changes no shape, and takes longer than making one. So only the check has it.
    let undraped = World { ground: None, ..world.clone() };
    let quick = (world.ground.is_some() && scene.curve.drape).then(|| Audit::new(scene, &undraped));
    let quick = quick.as_ref().unwrap_or(&audit);
    let own = Candidate::of(scene);
    let grid = candidates::grid();
    let steps = CHOOSING_ROUTES * (1 + grid.len() + candidates::SMOOTHS.len()) + 2 * CHECKING_ROUTES;
    let mut done = 0;
    let mut try_all =
        |audit: &Audit, candidates: &[Candidate], queries: &[Query]| -> Result<Vec<Trial>, Cancelled> {
            let scenes: Vec<Scene> = candidates.iter().map(|candidate| candidate.applied_to(scene)).collect();
            let routes =
                audit.measure(&scenes, queries, &|count, _| progress(done + count * scenes.len(), steps))?;
            done += queries.len() * scenes.len();
            let trial = |(&candidate, routes): (_, Vec<_>)| Trial { candidate, score: Score::of(&routes) };
            Ok(candidates.iter().zip(routes).map(trial).collect())
        };

    let choosing =
        audit.routable_queries(CHOOSING_ROUTES, CHOOSING_SEED, LONGEST_ROUTE, &|_, _| progress(0, steps))?;
    if choosing.is_empty() {
        return Err(TuneError::NoRoutes);
    }
    let mut trials = try_all(quick, &[grid, vec![own]].concat(), &choosing)?;
    let own_trial = trials.pop().expect("it was added last");
    let limit = score::Limit::of(&trials);
    let chosen = goal.best(&trials, limit);
    let winner = trials[chosen].candidate;

    let smooths =
        try_all(quick, &candidates::SMOOTHS.map(|smooth| Candidate { smooth, ..winner }), &choosing)?;
    let is_enough =
        |trial: &&Trial| trial.score.sampling_error <= SAMPLING_ERROR && limit.allows(&trial.score);
    let advised = smooths.iter().find(is_enough).map_or(winner, |trial| trial.candidate);
    let mut safe = candidates::safe_ranges(winner, &trials, limit);
    safe.extend(SafeRange::around(
        "curve.smooth",
        advised,
        &smooths,
        |trial| is_enough(&trial),
        |one| one.smooth.into(),
    ));

    let mut checking =
        audit.routable_queries(CHECKING_ROUTES, seed, LONGEST_ROUTE, &|_, _| progress(0, 0))?;
    // On a tiny level there may be no other routes.
    if checking.iter().any(|query| !choosing.contains(query)) {
        checking.retain(|query| !choosing.contains(query));
    } else {
        checking = choosing;
    }
    let checked = try_all(&audit, &[own, advised], &checking)?;
    Ok(Advice { goal, before: checked[0], after: checked[1], safe, trials, own_trial, chosen })
}

impl Advice {
    /// Whether the check bears it out: no more lines have a fault than before.
    pub fn holds(&self) -> bool {
        self.after.score.faults <= self.before.score.faults
    }
}
