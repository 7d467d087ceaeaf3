//! The bench's long work: audits, tuning, finding the lowest smooth, and reference pictures.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::editing::Deferred;
use super::outputs::{Snapshot, TaskError};
use super::{Editor, TaskKind};
use crate::agent::Moment;
use crate::audit::{ALPHA_STEPS, AlphaRow, Audit, Query, Report};
use crate::files::{self, FileError};
use crate::guide::{Options, Pipeline, Planner};
use crate::level::read_scenarios;
use crate::limits::REFERENCE_SIDE;
use crate::map::Grid;
use crate::measure::sampling_error;
use crate::picture::Picture;
use crate::progress::{self, Progress};
use crate::scene::change::changed_keys;
use crate::scene::{Parameter, Scene};
use crate::screenshot::Record;
use crate::tune::{Advice, Candidate, Goal, tune};
use crate::world::World;

/// Each alpha is tried on at most this many of an audit's routes.
const ROUTES_PER_ALPHA: usize = 200;

/// The routes that an audit tries.
#[derive(Clone, Debug, PartialEq)]
pub enum AuditRequest {
    /// Between random cells.
    Random {
        /// How many.
        routes: usize,
        /// What picks them.
        seed: u64,
    },
    /// The rows of a Moving AI scenario file.
    Scenarios(PathBuf),
}

/// A finished audit.
#[derive(Clone, Debug)]
pub struct AuditRun {
    /// The scene that was audited.
    pub scene: Scene,
    /// Its walls then.
    pub walls: Grid,
    /// What was found.
    pub report: Report,
    /// The same across alpha.
    pub alphas: Vec<AlphaRow>,
    /// How many routes each alpha was tried on.
    pub alpha_routes: usize,
}

impl AuditRun {
    fn of(snapshot: &Snapshot, request: AuditRequest, progress: Progress) -> Result<Self, TaskError> {
        let world = snapshot.guide(None)?.world;
        let audit = Audit::new(&snapshot.scene, &world);
        let queries = match request {
            AuditRequest::Random { routes, seed } => audit.random_queries(routes, seed),
            AuditRequest::Scenarios(path) => {
                read_scenarios(&path, &world.walls)?.into_iter().map(Query::from).collect()
            }
        };
        let stride = queries.len().div_ceil(ROUTES_PER_ALPHA).max(1);
        let sample: Vec<Query> = queries.iter().copied().step_by(stride).collect();
        let steps = queries.len() + ALPHA_STEPS * sample.len();
        Ok(Self {
            scene: snapshot.scene.clone(),
            walls: world.walls.clone(),
            report: audit.run(&queries, &|done, _| progress(done, steps))?,
            alphas: audit.across_alpha(&sample, &|done, _| progress(queries.len() + done, steps))?,
            alpha_routes: sample.len(),
        })
    }

    /// Whether it still speaks for `scene` on `walls`.
    pub fn holds_for(&self, scene: &Scene, walls: &Grid) -> bool {
        self.walls == *walls && self.scene.with_tuning_of(scene) == self.scene
    }
}

/// A picture that the view is compared with.
#[derive(Clone, Debug)]
pub struct Reference {
    /// Its file's name.
    pub name: String,
    /// Its pixels.
    pub picture: Arc<Picture>,
    /// Its settings, with the start and the goal written down, if it carries them.
    pub scene: Option<Scene>,
    moment: Moment,
}

impl Reference {
    fn read(path: &Path) -> Result<Self, FileError> {
        let picture = Arc::new(Picture::read_up_to(path, REFERENCE_SIDE)?);
        let record = picture.scene.as_deref().and_then(|text| Record::parse(text).ok());
        let mut reference = Self { name: files::name(path), picture, scene: None, moment: Moment::default() };
        if let Some(Record { mut scene, shot, .. }) = record {
            // The picture of a level file states its ends already.
            let mut planner = Planner::default();
            if scene.map.file.is_none()
                && let Ok(level) = planner.level(&scene)
            {
                scene.pin_ends(planner.world(&level, &scene).ends());
            }
            reference.scene = Some(scene);
            reference.moment = shot.moment;
        }
        Ok(reference)
    }

    /// The keys in which the picture differs from `scene` in `world`, and which can be restored from it. A
    /// picture knows its files by name only, so those are left out.
    pub fn differences(&self, scene: &Scene, world: &World) -> Vec<&'static Parameter> {
        let Some(own) = &self.scene else { return Vec::new() };
        let own = own.counted_from(scene.map.origin);
        let mut scene = scene.clone();
        scene.pin_ends(world.ends());
        let has_texture_file = own.ribbon.texture.as_ref().is_some_and(|texture| texture.file().is_some());
        let names_file = |row: &Parameter| match row.key {
            "ribbon.texture" => has_texture_file,
            "stage.backdrop" => own.stage.backdrop.is_some(),
            _ => row.section() == "map",
        };
        changed_keys(&own, &scene).filter(|row| !names_file(row)).collect()
    }
}

impl Editor {
    pub(super) fn start_audit(&mut self, request: AuditRequest) {
        let snapshot = self.snapshot();
        self.tasks.spawn(
            TaskKind::Audit,
            move |progress| AuditRun::of(&snapshot, request, progress),
            |editor, run| match run {
                Ok(run) => editor.audit = Some(run),
                Err(error) => editor.fail(error),
            },
        );
    }

    pub(super) fn start_tuning(&mut self, goal: Goal) {
        let snapshot = self.snapshot();
        self.tasks.spawn(
            TaskKind::Tune,
            move |progress| Ok(tune(&snapshot.scene, &snapshot.guide(None)?.world, goal, 1, progress)?),
            |editor, advice: Result<Advice, TaskError>| match advice {
                Ok(advice) => {
                    // What the user has tuned in the meantime is theirs.
                    if advice.holds() && Candidate::of(editor.scene()) == advice.before.candidate {
                        editor.edit(advice.after.candidate.applied_to(editor.scene()));
                        editor.status = format!("Tuned: {}", advice.after.candidate);
                    }
                    editor.advice = Some(advice);
                }
                Err(error) => editor.fail(error),
            },
        );
    }

    pub(super) fn fit_smooth(&mut self, error: f64) {
        let snapshot = self.snapshot();
        self.tasks.spawn(
            TaskKind::FitSmooth,
            move |progress| lowest_smooth(&snapshot, error, progress),
            move |editor, smooth| match smooth {
                Ok(Some(smooth)) => {
                    let mut scene = editor.scene().clone();
                    scene.curve.smooth = smooth;
                    editor.edit(scene);
                    editor.status = format!("Smooth {smooth} is the lowest that stays within {error} tiles");
                }
                Ok(None) => editor.fail(format!(
                    "No smooth keeps this line within {error} tiles of its curve; allow a larger error"
                )),
                Err(error) => editor.fail(error),
            },
        );
    }

    pub(super) fn set_reference(&mut self, path: Option<PathBuf>) {
        self.reference = None;
        self.tasks.cancel_all(|kind| kind == TaskKind::Reference);
        let Some(path) = path else { return };
        self.tasks.spawn(
            TaskKind::Reference,
            move |_| Reference::read(&path),
            |editor, reference| match reference {
                Ok(mut reference) => {
                    // Pictures can only be compared from the same place at the same moment.
                    if let Some(scene) = &mut reference.scene {
                        *scene = scene.counted_from(editor.scene().map.origin).into_owned();
                        editor.document.set_camera(scene.camera.clone());
                        editor.playback.wanted_reroute = reference.moment.reroute;
                        editor.after_planning.push(Deferred::PauseAt(reference.moment));
                    }
                    editor.reference = Some(reference);
                }
                Err(error) => editor.fail(error),
            },
        );
    }
}

/// The lowest smooth at which the line stays within `error` of its exact curve. The repair depends on the
/// smooth too, so each is really tried.
fn lowest_smooth(snapshot: &Snapshot, error: f64, progress: Progress) -> Result<Option<u32>, TaskError> {
    const MOST: u32 = 64;
    let world = snapshot.guide(None)?.world;
    let mut options = Options::from(&snapshot.scene);
    let mut pipeline = Pipeline::default();
    for smooth in 2..=MOST {
        let keep_going = || progress::report(progress, smooth as usize, MOST as usize);
        keep_going()?;
        options.path.smooth = smooth;
        match pipeline.run(&world, &options, None, &keep_going)?.line {
            Ok(line) if sampling_error(&line) <= error => return Ok(Some(smooth)),
            Ok(_) => {}
            Err(_) => break,
        }
    }
    Ok(None)
}
