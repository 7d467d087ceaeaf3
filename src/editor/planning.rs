//! Keeping the guide, and what the bench shows of it, in step with the scene.

use std::sync::Arc;
use std::time::Duration;

use super::work::{Waker, Worker};
use super::{Editor, has_same_source};
use crate::agent::Departure;
use crate::cache::Cache;
use crate::curve::{Line, Shape};
use crate::guide::{Guide, LoadError, Planner, Query};
use crate::map::Cell;
use crate::measure::{Figures, Mark, Reading, marks, profile};
use crate::route::{Router, Search};
use crate::scene::Scene;

/// What the bench needs beside the guide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wants {
    /// Figures, marks and plots.
    pub study: bool,
    /// The cells that plain A* searches.
    pub search: bool,
    /// The curves at other alphas.
    pub family: bool,
}

/// What is known about a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    /// Its figures.
    pub figures: Figures,
    /// Its faults.
    pub marks: Vec<Mark>,
    /// Its curvature and clearance along the way.
    pub profile: Vec<Reading>,
}

/// A guide with its study.
#[derive(Clone, Debug)]
pub struct Side {
    /// The guide.
    pub guide: Guide,
    /// Its study, if that is wanted and it has a line.
    pub study: Option<Arc<Study>>,
}

/// What the overlays draw.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// The cells that plain A* expands, in order.
    pub searched: Arc<[Cell]>,
    /// The raw uniform, centripetal and chordal curves through the kept waypoints.
    pub family: Vec<Arc<Line>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Request {
    scene: Scene,
    pinned: Option<Scene>,
    departure: Option<Departure>,
    wants: Wants,
    /// Rises whenever the files must be read again.
    edition: u64,
}

pub(super) struct Job {
    request: Request,
    /// One that has just read this edition of the files.
    planner: Option<Planner>,
}

pub(super) struct Plan {
    request: Request,
    sides: Result<(Side, Option<Side>, Extras), LoadError>,
    /// Why the sides are those of an earlier edition.
    reload_error: Option<LoadError>,
}

#[derive(Default)]
struct Desk {
    /// For the scene, and for side A.
    planners: [Planner; 2],
    edition: u64,
    reload_error: Option<LoadError>,
    searched: Cache<Query, Arc<[Cell]>>,
}

pub(super) fn worker(waker: Waker) -> Worker<Job, Plan> {
    let mut desk = Desk::default();
    Worker::new(waker, move |Job { request, planner }, is_outdated| {
        if std::mem::replace(&mut desk.edition, request.edition) != request.edition {
            // A file that is half written leaves the old planner, and so the last good map.
            let mut fresh = planner.unwrap_or_default();
            desk.reload_error = fresh.plan(&request.scene, request.departure).err();
            if desk.reload_error.is_none() {
                desk.planners = [fresh, Planner::default()];
            }
        }
        Plan { sides: desk.plan(&request, is_outdated), reload_error: desk.reload_error.clone(), request }
    })
}

impl Desk {
    fn plan(
        &mut self,
        request: &Request,
        is_outdated: &dyn Fn() -> bool,
    ) -> Result<(Side, Option<Side>, Extras), LoadError> {
        let Request { scene, departure, wants, .. } = request;
        let side = |planner: &mut Planner, scene: &Scene| {
            let guide = planner.plan(scene, *departure)?;
            let study =
                guide.line.as_ref().ok().filter(|_| wants.study && !is_outdated()).map(|line| Study {
                    figures: Figures::of(line, &guide.grid, guide.route.as_ref().map(|route| route.cost)),
                    marks: marks(line, &guide.grid, scene),
                    profile: profile(line, &guide.grid, scene.curve.clearance + 2.0),
                });
            Ok::<_, LoadError>(Side { study: study.map(Arc::new), guide })
        };
        let current = side(&mut self.planners[0], scene)?;
        let pinned = request.pinned.as_ref().map(|pinned| side(&mut self.planners[1], pinned)).transpose()?;
        let mut extras = Extras::default();
        if wants.search {
            extras.searched = self.searched(scene, &current.guide);
        }
        if let (true, Ok(line)) = (wants.family, &current.guide.line) {
            let waypoints = line.given_waypoints();
            let lay = |alpha| Line::new(&waypoints, Shape { alpha, smooth: 24 }).ok().map(Arc::new);
            extras.family = [0.0, 0.5, 1.0].into_iter().map_while(lay).collect();
        }
        Ok((current, pinned, extras))
    }

    fn searched(&mut self, scene: &Scene, guide: &Guide) -> Arc<[Cell]> {
        let stops: Vec<Cell> = match (&guide.route, guide.ends) {
            (Some(route), _) => route.stops.iter().map(|&index| route.cells[index]).collect(),
            (None, ends) => ends.into_iter().flatten().collect(),
        };
        let (clearance, diagonals) = (scene.curve.clearance, scene.route.diagonals);
        let replay = || {
            let (router, mut search) = (Router::new(&guide.grid, clearance), Search::default());
            stops
                .array_windows()
                .flat_map(|&[from, to]| search.replay(router.terrain(), from, to, diagonals))
                .collect()
        };
        self.searched.get((guide.grid.clone(), clearance, stops.clone(), diagonals), replay).clone()
    }
}

impl Editor {
    /// Asks for the guide if the scene has changed, and takes what is ready within `patience`.
    pub(super) fn plan(&mut self, patience: Duration) {
        let is_new = self.request(None);
        // Work that has already missed its frame is not waited for again.
        let patience = if is_new || patience == Duration::MAX { patience } else { Duration::ZERO };
        let Some(Plan { request, sides, reload_error }) = self.planner.collect(patience) else { return };
        if request.edition < self.watch.opened_edition {
            return;
        }
        self.load_error = reload_error.map(|error| error.to_string());
        let (mut current, pinned, extras) = match sides {
            Ok(sides) => sides,
            Err(_) if self.planner.is_busy() => return,
            // The edit is taken back, since a scene that cannot be loaded can be neither shown nor opened again.
            Err(error) => {
                self.draft.scene = Scene { camera: self.scene().camera.clone(), ..self.loadable.clone() };
                self.draft.pinned.take_if(|_| request.scene == self.loadable);
                self.fail(&error);
                self.request(None);
                return;
            }
        };
        self.loadable = request.scene.clone();
        let is_outdated = self.planner.is_busy();
        if is_outdated && current.study.is_none() && current.guide.line.is_ok() {
            current.study = self.current.study.take();
        }
        self.playback.change_line(
            &self.current.guide,
            &current.guide,
            request.departure,
            self.reference.is_some(),
        );
        (self.current, self.pinned, self.extras) = (current, pinned, extras);
        if is_outdated && has_same_source(&request.scene.map, &self.scene().map) {
            self.show_painted_walls();
        }
        self.watch_files();
    }

    /// Sends the scene to be planned, unless it is the one that was sent last.
    pub(super) fn request(&mut self, planner: Option<Planner>) -> bool {
        let request = Request {
            scene: self.scene().without_camera(),
            pinned: self.side_a().as_ref().map(Scene::without_camera),
            departure: self.playback.wanted_departure,
            wants: self.wants,
            edition: self.watch.edition,
        };
        let is_new = request != self.requested;
        if is_new {
            self.requested = request.clone();
            self.planner.submit(Job { request, planner });
        }
        is_new
    }

    /// Whether the agent has to wait for the line that starts where it stands.
    pub(super) fn awaits_departure(&self) -> bool {
        self.planner.is_busy() && self.playback.is_between_lines()
    }
}
