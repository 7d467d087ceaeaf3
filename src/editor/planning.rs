//! Keeping the guide, and what the bench shows of it, in step with the draft. It is done on another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant, SystemTime};

use crate::curve::{Line, Spline};
use crate::guide::{Guide, LoadError, Options, Planner};
use crate::map::Cell;
use crate::measure::{Mark, Metrics, Reading, marks, profile};
use crate::progress::{Cancelled, Interrupt};
use crate::route::Reroute;
use crate::scene::{Draft, PipelineStage, Scene, WorldOptions};
use crate::worker::{Waker, Worker};
use crate::world::World;

/// A search that has been overtaken may still go on for this long, so that a drag shows lines on its way.
const GRACE: Duration = Duration::from_millis(40);

/// What the bench needs beside the guide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// Metrics, marks and plots.
    pub analysis: bool,
    /// The cells that plain A* expands.
    pub expanded_cells: bool,
    /// The curves at other alphas.
    pub alpha_curves: bool,
}

/// What is known about a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// It in numbers.
    pub metrics: Metrics,
    /// Its faults.
    pub marks: Vec<Mark>,
    /// Its curvature and clearance along the way.
    pub profile: Vec<Reading>,
}

/// One side of a comparison, or the scene alone.
#[derive(Clone, Debug)]
pub struct Side {
    /// Its guide.
    pub guide: Guide,
    /// Its analysis, if that is wanted and it has a line.
    pub analysis: Option<Arc<Analysis>>,
}

/// All that is worked out from a draft.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The scene's own side.
    pub current: Side,
    /// Side A, which has the same world.
    pub side_a: Option<Side>,
    /// The cells that plain A* expands, in order.
    pub expanded_cells: Arc<[Cell]>,
    /// The raw uniform, centripetal and chordal curves through the kept waypoints.
    pub alpha_curves: Vec<Arc<Line>>,
    /// Why the level or the texture is the last one that could be read, and not the scene's.
    pub load_error: Option<LoadError>,
    pub(super) reroute: Option<Reroute>,
    /// Whether its files were read again because they had changed.
    pub(super) is_reloaded: bool,
    /// When work on it began.
    pub(super) started: SystemTime,
}

impl Plan {
    fn new(guide: Guide, reroute: Option<Reroute>, started: SystemTime) -> Self {
        Self {
            current: Side { guide, analysis: None },
            side_a: None,
            expanded_cells: Arc::default(),
            alpha_curves: Vec::new(),
            load_error: None,
            reroute,
            is_reloaded: false,
            started,
        }
    }
}

/// All that a plan depends on.
#[derive(Clone, Debug, Default, PartialEq)]
struct Request {
    draft: Draft,
    reroute: Option<Reroute>,
    extras: Extras,
    /// Counts the documents that have been opened.
    document: u64,
    /// Counts the times that the files had to be read again.
    reloads: u64,
}

impl Request {
    /// Whether a search for this request is of no use to `newer`.
    fn is_search_outdated_by(&self, newer: &Self) -> bool {
        let needs_search = |old: &Scene, new: &Scene| old.first_changed_stage(new) <= PipelineStage::Route;
        let side_a_needs_search = match (&self.draft.side_a, &newer.draft.side_a) {
            (Some(old), Some(new)) => needs_search(old, new),
            (old, _) => old.is_some(),
        };
        needs_search(&self.draft.scene, &newer.draft.scene)
            || side_a_needs_search
            || self.extras.expanded_cells && !newer.extras.expanded_cells
            || (self.reroute, self.document, self.reloads) != (newer.reroute, newer.document, newer.reloads)
    }
}

struct Job {
    request: Request,
    /// One that has just read the files of this document.
    planner: Option<Planner>,
    /// What stands in for a level or a texture that cannot be read.
    fallback: Guide,
    /// Its search is outdated once the shared count has passed this.
    search: u64,
}

/// The planning thread, and the plan that is on show.
pub(super) struct Planning {
    pub extras: Extras,
    shown: Plan,
    worker: Worker<Job, Result<(Request, Plan), Cancelled>>,
    requested: Request,
    /// For the next request.
    planner: Option<Planner>,
    document: u64,
    reloads: u64,
    searches: Arc<AtomicU64>,
}

impl Planning {
    /// It starts with the demo on show.
    pub fn new(waker: Waker) -> Self {
        let demo = Guide::new(&Scene::default()).expect("the demo needs no file");
        let searches = Arc::new(AtomicU64::new(0));
        let newest_search = Arc::clone(&searches);
        let mut planners = Planners { current: Planner::with_art(), ..Planners::default() };
        let worker = Worker::new(waker, move |job: Job, is_overtaken| {
            let start = Instant::now();
            let search = job.search;
            let interrupt = || {
                let is_outdated = newest_search.load(Ordering::Relaxed) > search;
                if is_outdated && start.elapsed() > GRACE { Err(Cancelled) } else { Ok(()) }
            };
            planners.plan(job, &interrupt, is_overtaken)
        });
        Self {
            extras: Extras::default(),
            shown: Plan::new(demo, None, SystemTime::now()),
            worker,
            requested: Request::default(),
            planner: None,
            document: 0,
            reloads: 0,
            searches,
        }
    }

    pub fn shown(&self) -> &Plan {
        &self.shown
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// The guide on show, unless it is behind `draft` or stands in for one that cannot be loaded.
    pub fn guide_of(&self, draft: &Draft) -> Option<&Guide> {
        let is_current = !self.is_busy() && self.requested.draft.scene == draft.scene.without_camera();
        (is_current && self.shown.load_error.is_none()).then_some(&self.shown.current.guide)
    }

    /// Shows the `guide` of a new document, which `planner` began to make at the time `started`.
    pub fn start_document(
        &mut self,
        planner: Planner,
        guide: Guide,
        reroute: Option<Reroute>,
        started: SystemTime,
    ) {
        self.shown = Plan::new(guide, reroute, started);
        self.planner = Some(planner);
        self.document += 1;
    }

    /// Makes the next plan read the level and the texture again.
    pub fn reload_files(&mut self) {
        self.reloads += 1;
        self.planner = None;
    }

    /// Sends `draft` to be planned, unless it is the one that was sent last. It says whether it was sent.
    pub fn request(&mut self, draft: &Draft, reroute: Option<Reroute>) -> bool {
        let Self { extras, document, reloads, .. } = *self;
        let request = Request { draft: draft.without_camera(), reroute, extras, document, reloads };
        if request == self.requested {
            return false;
        }
        if self.requested.is_search_outdated_by(&request) {
            self.searches.fetch_add(1, Ordering::Relaxed);
        }
        self.requested = request.clone();
        self.worker.submit(Job {
            request,
            planner: self.planner.take(),
            fallback: self.shown.current.guide.clone(),
            search: self.searches.load(Ordering::Relaxed),
        });
        true
    }

    /// Shows the newest plan that is ready within `timeout`, and returns the one that it replaces.
    pub fn collect(&mut self, timeout: Duration, scene: &Scene) -> Option<Plan> {
        let (request, plan) = self.worker.collect(timeout)?.ok()?;
        if request.document != self.document {
            return None;
        }
        let old = std::mem::replace(&mut self.shown, plan);
        if self.is_busy() {
            // A plan that was overtaken has no analysis, and lacks the walls that have been painted since.
            if self.shown.current.analysis.is_none() && self.shown.current.guide.line.is_ok() {
                self.shown.current.analysis.clone_from(&old.current.analysis);
            }
            if request.draft.scene.map.has_same_source(&scene.map) {
                self.show_painted_walls(scene);
            }
        }
        Some(old)
    }

    /// What is painted shows at once, even while the line that answers to it is still being planned.
    pub fn show_painted_walls(&mut self, scene: &Scene) {
        let world = &mut self.shown.current.guide.world;
        let options = WorldOptions::from(&*scene.counted_from(world.level.origin));
        let base = scene.map.rows.as_ref().unwrap_or(&world.level.grid);
        let level = Arc::clone(&world.level);
        *world = Arc::new(World::painted(level, base, &options, world.ground.as_ref(), world.stops.clone()));
    }
}

/// What the planning thread keeps from one job to the next.
#[derive(Default)]
struct Planners {
    current: Planner,
    side_a: Planner,
    document: u64,
    reloads: u64,
}

impl Planners {
    fn plan(
        &mut self,
        job: Job,
        interrupt: Interrupt,
        is_overtaken: &dyn Fn() -> bool,
    ) -> Result<(Request, Plan), Cancelled> {
        let Job { request, planner, fallback, .. } = job;
        let started = SystemTime::now();
        let is_reloaded = request.document == self.document && request.reloads != self.reloads;
        if request.document != self.document {
            self.current = planner.unwrap_or_else(Planner::with_art);
            self.side_a = Planner::default();
        } else if is_reloaded {
            self.current.forget_files();
            self.side_a.forget_files();
        }
        self.document = request.document;
        self.reloads = request.reloads;

        let scene = &request.draft.scene;
        let level = self.current.level(scene);
        let world = self.current.world(level.as_ref().unwrap_or(&fallback.world.level), scene);
        let art = level.and_then(|_| self.current.art(scene));
        let mut load_error = art.clone().err();
        let art = art.unwrap_or_else(|_| fallback.art.clone());
        let mut plan_side = |planner: &mut Planner, scene: &Scene| {
            let mut guide =
                planner.pipeline.run(&world, &Options::from(scene), request.reroute, interrupt)?;
            guide.texture = planner.texture(scene).unwrap_or_else(|error| {
                load_error.get_or_insert(error);
                fallback.texture.clone()
            });
            guide.art.clone_from(&art);
            let analysis =
                if request.extras.analysis && !is_overtaken() { analyse(&guide, scene) } else { None };
            Ok(Side { guide, analysis })
        };
        let current = plan_side(&mut self.current, scene)?;
        let side_a = match request.draft.scene_a() {
            Some(scene_a) => Some(plan_side(&mut self.side_a, &scene_a)?),
            None => None,
        };

        let mut expanded_cells = Arc::default();
        if request.extras.expanded_cells {
            expanded_cells =
                self.current.pipeline.expanded_cells(&world, &scene.into(), request.reroute, interrupt)?;
        }
        let alpha_curves = match &current.guide.line {
            Ok(line) if request.extras.alpha_curves => alpha_curves(line),
            _ => Vec::new(),
        };
        let reroute = request.reroute;
        let plan =
            Plan { current, side_a, expanded_cells, alpha_curves, load_error, reroute, is_reloaded, started };
        Ok((request, plan))
    }
}

fn analyse(guide: &Guide, scene: &Scene) -> Option<Arc<Analysis>> {
    let line = guide.line.as_ref().ok()?;
    let walls = &guide.world.walls;
    Some(Arc::new(Analysis {
        metrics: Metrics::of(line, walls, guide.route.as_deref()),
        marks: marks(line, walls, scene),
        profile: profile(line, walls),
    }))
}

fn alpha_curves(line: &Line) -> Vec<Arc<Line>> {
    let waypoints = line.path().given_waypoints();
    let curve = |alpha| Line::through(&waypoints, Spline { alpha, smooth: 24 }).ok().map(Arc::new);
    [0.0, 0.5, 1.0].into_iter().map_while(curve).collect()
}
