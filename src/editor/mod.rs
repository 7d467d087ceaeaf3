//! The open scene and all that happens to it, with no window in sight.
//!
//! Panels read an [`Editor`] and answer with [`Action`]s. Time comes in as a number. So everything that
//! a user can do, a test can do too.

mod action;
mod bench;
mod filing;
mod history;
mod opening;
mod planning;
mod playback;
mod reload;
mod storage;
mod viewing;
mod work;

use std::path::PathBuf;
use std::time::Duration;

use glam::DVec2;

use crate::agent::Moment;
use crate::document::Document;
use crate::guide::Guide;
use crate::map::{Cell, Grid};
use crate::scene::{MapSettings, Scene};
pub use action::{Action, Output, Prompt};
pub use bench::{AuditRun, Reference};
use history::History;
pub use opening::{OpenFailure, Opened};
pub use planning::{Extras, Side, Study, Wants};
use planning::{Job, Plan, Request};
pub use playback::Playback;
pub use storage::{Orphan, Storage};
pub use viewing::CameraMove;
use work::Worker;
pub use work::{Task, Waker};

/// How long a frame waits for its edit to be planned. Longer work goes on behind later frames.
const FRAME_WAIT: Duration = Duration::from_millis(10);

/// What undo goes back through.
#[derive(Clone, Debug, PartialEq)]
struct Draft {
    scene: Scene,
    /// Side A of a comparison.
    pinned: Option<Scene>,
}

/// A scene that is being edited.
pub struct Editor {
    /// The walk.
    pub playback: Playback,
    /// The scene's guide, or while that is being planned, the one before.
    pub current: Side,
    /// The same for side A.
    pub pinned: Option<Side>,
    /// What was planned for the overlays.
    pub extras: Extras,
    /// A question that waits for the user.
    pub prompt: Option<Prompt>,
    /// The last thing that went wrong, until it is dismissed.
    pub error: Option<String>,
    /// Why the map on show is not the one on disk.
    pub load_error: Option<String>,
    /// The last thing that went right.
    pub status: String,
    /// The last audit.
    pub audit: Option<AuditRun>,
    /// The picture that the view is held against.
    pub reference: Option<Reference>,
    /// What runs in the background.
    pub tasks: Vec<Task>,
    /// What is kept between runs.
    pub storage: Storage,
    /// Whether the user has asked to leave, and may.
    pub has_quit: bool,
    draft: Draft,
    history: History<Draft>,
    /// The file that the scene came from, with the scene as it was last opened or saved.
    home: Document,
    /// The scene file's content when it was last read, to tell what another program has changed.
    on_disk: Option<Scene>,
    watch: reload::Watch,
    viewing: viewing::Viewing,
    wants: Wants,
    planner: Worker<Job, Plan>,
    requested: Request,
    /// The last scene whose map and texture could be loaded.
    loadable: Scene,
    /// The scene as it was when the user asked to leave, while files are still being written.
    leaving: Option<Scene>,
    waker: Waker,
}

impl Editor {
    /// An editor on the demo. It keeps its files in `folder`, and calls `waker` when background work ends.
    pub fn new(folder: Option<PathBuf>, waker: Waker) -> Self {
        let scene = Scene::default();
        let guide = Guide::new(&scene).expect("the demo needs no file");
        let storage = Storage::open(folder);
        Self {
            playback: Playback::default(),
            current: Side { guide, study: None },
            pinned: None,
            extras: Extras::default(),
            prompt: (!storage.orphans.is_empty()).then_some(Prompt::Recover),
            error: None,
            load_error: None,
            status: String::new(),
            audit: None,
            reference: None,
            tasks: Vec::new(),
            storage,
            has_quit: false,
            draft: Draft { scene, pinned: None },
            history: History::default(),
            home: Document::default(),
            on_disk: None,
            watch: reload::Watch::new(waker.clone()),
            viewing: viewing::Viewing::default(),
            wants: Wants::default(),
            planner: planning::worker(waker.clone()),
            requested: Request::default(),
            loadable: Scene::default(),
            leaving: None,
            waker,
        }
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.draft.scene
    }

    /// The file that it came from.
    pub fn home(&self) -> &Document {
        &self.home
    }

    /// Whether it has changed since it was opened or saved. Looking around is no change.
    pub fn is_unsaved(&self) -> bool {
        self.scene().without_camera() != self.home.scene.without_camera()
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn can_travel(&self) -> [bool; 2] {
        self.history.can_travel()
    }

    /// Whether the line on show is still that of an earlier edit.
    pub fn is_planning(&self) -> bool {
        self.planner.is_busy()
    }

    /// The instant that is on show.
    pub fn moment(&self) -> Moment {
        self.playback.moment(&self.current.guide)
    }

    /// Does what the user asks.
    pub fn apply(&mut self, action: Action) {
        if action.replaces_scene() && self.is_unsaved() {
            self.prompt = Some(Prompt::Unsaved(Box::new(action)));
        } else {
            self.perform(action);
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Edit(scene) => self.edit(*scene),
            Action::Paint { cells, wall } => self.paint(&cells, wall),
            Action::EndGesture => self.history.end_gesture(&self.draft),
            Action::Undo => self.travel(History::undo),
            Action::Redo => self.travel(History::redo),
            Action::Play(playing) => self.playback.play(playing),
            Action::Restart => self.restart(),
            Action::Scrub(progress) => self.playback.scrub(progress),
            Action::Steer(direction) => self.playback.steer(direction, &self.current.guide),
            Action::Resize(size) => self.viewing.size = size.max(DVec2::ONE),
            Action::Camera(gesture) => self.move_camera(gesture),
            Action::Want(wants) => self.wants = wants,
            Action::Open(path, assignments) => self.open(path, assignments),
            Action::Replace(scene) => self.replace(*scene, None),
            Action::Recover(orphan) => self.recover(&orphan),
            Action::Forget(orphan) => self.storage.forget(&orphan),
            Action::Save { path, then } => self.save(path, then),
            Action::Discard(then) => {
                self.prompt = None;
                self.perform(*then);
            }
            Action::Write(output, path) => self.write(output, path),
            Action::WearLook(path) => self.wear_look(&path),
            Action::SaveLook(name) => self.save_look(&name),
            Action::Pin => self.change(Draft { pinned: Some(self.scene().clone()), ..self.draft.clone() }),
            Action::Swap => self.swap_sides(true),
            Action::KeepA => self.swap_sides(false),
            Action::KeepB => self.change(Draft { pinned: None, ..self.draft.clone() }),
            Action::Audit { routes, seed, scenarios } => self.start_audit(routes, seed, scenarios),
            Action::FitSmooth(error) => self.fit_smooth(error),
            Action::Hold(path) => self.hold(path),
            Action::Cancel(id) => self.tasks.retain(|task| task.id != id),
            Action::ClosePrompt => self.prompt = None,
            Action::Dismiss => self.error = None,
            Action::FreePoints => self.free_points(),
            Action::Quit => self.start_leaving(),
        }
    }

    /// Lets `seconds` pass, and brings the guide up to date. It says whether anything is still moving.
    pub fn tick(&mut self, seconds: f64) -> bool {
        self.collect_tasks();
        self.leave_when_done();
        self.reload_changed_files(seconds);
        self.plan(FRAME_WAIT);
        let is_walking =
            !self.awaits_departure() && self.playback.tick(seconds, &self.draft.scene, &self.current.guide);
        if self.playback.is_due_to_restart(&self.draft.scene) {
            self.restart();
        }
        // The walk itself may have asked for a new line.
        self.plan(FRAME_WAIT);
        if !self.history.is_in_gesture() && !self.has_quit {
            self.storage.keep(self.is_unsaved().then_some(&self.draft.scene), self.home.path.as_deref());
        }
        self.viewing.tick(seconds) | is_walking | self.watch.is_waiting()
    }

    /// Waits for all background work, as a test or a benchmark needs to.
    pub fn settle(&mut self) {
        self.wait_for(|_| true);
        self.plan(Duration::MAX);
        self.tick(0.0);
        self.storage.flush();
    }

    fn restart(&mut self) {
        self.glide_if_following();
        self.playback.restart();
    }

    fn edit(&mut self, scene: Scene) {
        if scene.camera.view != self.scene().camera.view {
            self.glide();
        }
        self.draft.scene.camera = scene.camera.clone();
        self.change(Draft { scene, pinned: self.draft.pinned.clone() });
    }

    fn paint(&mut self, cells: &[Cell], wall: bool) {
        let mut scene = self.scene().clone();
        scene.map.paint(&self.current.guide.level.grid, cells.iter().copied(), wall);
        if scene.map != self.scene().map {
            // Ends that were chosen for the old walls must not wander off under the brush.
            scene.pin_ends(self.current.guide.ends);
            self.edit(scene);
            self.show_painted_walls();
        }
    }

    fn free_points(&mut self) {
        self.playback.return_to_whole_line();
        self.plan(Duration::MAX);
        if let Ok(line) = self.current.guide.line.clone() {
            self.perform(Action::edit(self.scene(), |scene| scene.route.points = line.waypoints().into()));
        }
    }

    fn change(&mut self, draft: Draft) {
        if draft != self.draft {
            self.status.clear();
            self.history.record(&self.draft);
            self.adopt(draft);
        }
    }

    fn travel(&mut self, step: fn(&mut History<Draft>, &Draft) -> Option<Draft>) {
        if let Some(mut draft) = step(&mut self.history, &self.draft) {
            draft.scene.camera = self.scene().camera.clone();
            self.adopt(draft);
        }
    }

    /// Takes `draft`, and decides what that means for an agent in mid-walk.
    fn adopt(&mut self, draft: Draft) {
        let old = std::mem::replace(&mut self.draft, draft).scene;
        let new = &self.draft.scene;
        if !has_same_source(&old.map, &new.map) {
            self.restart();
        } else if new.route.via != old.route.via {
            self.playback.return_to_whole_line();
        } else if new.map != old.map || new.route.goal != old.route.goal {
            self.glide_if_following();
            self.playback.depart(&self.current.guide, &old.route.via);
        }
    }

    /// Painted walls show at once, even while the line that avoids them is still being planned.
    fn show_painted_walls(&mut self) {
        let (map, guide) = (&self.draft.scene.map, &mut self.current.guide);
        guide.grid = map.painted_over(map.rows.as_ref().unwrap_or(&guide.level.grid));
    }

    fn fail(&mut self, error: &dyn std::error::Error) {
        (self.error, self.leaving) = (Some(error.to_string()), None);
    }
}

/// Whether two maps differ in nothing but painted walls.
fn has_same_source(one: &MapSettings, other: &MapSettings) -> bool {
    let unpainted = |map: &MapSettings| MapSettings { rows: None, ..map.unpainted() };
    let sizes = [one, other].map(|map| map.rows.as_ref().map(Grid::size));
    unpainted(one) == unpainted(other) && (sizes[0] == sizes[1] || sizes.contains(&None))
}
