//! The tuning bench: A against B, audits, and reference pictures.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{Action, Draft, Editor, Playback};
use crate::curve::Line;
use crate::files::{self, FileError};
use crate::level::read_scenarios;
use crate::limits::REFERENCE_SIDE;
use crate::map::Grid;
use crate::measure::audit::{AlphaRow, Audit, AuditError, Report, Trip};
use crate::measure::lowest_smooth;
use crate::picture::Picture;
use crate::progress::Progress;
use crate::scene::recorded::Record;
use crate::scene::{CurveSettings, PARAMETERS, Parameter, Scene};

pub(super) const AUDITING: &str = "Auditing";
pub(super) const FITTING: &str = "Fitting smooth";
/// Each alpha is tried on at most this many of an audit's routes.
const ROUTES_PER_ALPHA: usize = 200;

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
    /// Whether it still speaks for `scene` on `walls`.
    pub fn holds_for(&self, scene: &Scene, walls: &Grid) -> bool {
        self.walls == *walls && self.scene.tuned_like(scene) == self.scene
    }
}

/// A picture that the view is held against.
#[derive(Clone, Debug)]
pub struct Reference {
    /// Its file's name.
    pub name: String,
    /// Its pixels.
    pub picture: Arc<Picture>,
    /// Its settings, if it carries them.
    pub scene: Option<Scene>,
}

impl Reference {
    /// The keys whose values in the picture differ from those of `scene`, and can be taken back.
    /// A picture knows its files by name only, so those are left out.
    pub fn differences<'a>(
        &'a self,
        scene: &'a Scene,
    ) -> impl Iterator<Item = (&'static Parameter, &'a Scene)> {
        self.scene.iter().flat_map(move |own| {
            let is_file = |row: &Parameter| {
                row.section() == "map"
                    || row.key == "ribbon.texture"
                        && own.ribbon.texture.as_ref().is_some_and(|texture| texture.file().is_some())
            };
            PARAMETERS
                .iter()
                .filter(move |row| row.differs(own, scene) && !is_file(row))
                .map(move |row| (row, own))
        })
    }
}

impl Editor {
    /// The pinned settings, on the current map with the current stops and camera.
    pub fn side_a(&self) -> Option<Scene> {
        self.draft.pinned.as_ref().map(|pinned| self.scene().tuned_like(pinned))
    }

    /// Takes A's settings, and keeps B's as the new A or drops them.
    pub(super) fn swap_sides(&mut self, keeps_both: bool) {
        if let Some(scene) = self.side_a() {
            self.change(Draft { scene, pinned: keeps_both.then(|| self.scene().clone()) });
        }
    }

    pub(super) fn start_audit(&mut self, routes: usize, seed: u64, scenarios: Option<PathBuf>) {
        #[derive(Debug, thiserror::Error)]
        enum Failure {
            #[error(transparent)]
            File(#[from] FileError),
            #[error(transparent)]
            Audit(#[from] AuditError),
        }
        let (scene, walls) = (self.scene().clone(), self.current.guide.grid.clone());
        let work = move |progress: Progress| -> Result<AuditRun, Failure> {
            let audit = Audit::new(&scene, &walls);
            let trips = match scenarios {
                Some(path) => read_scenarios(&path, &walls)?.into_iter().map(Trip::from).collect(),
                None => audit.random_trips(routes, seed),
            };
            let sample: Vec<Trip> =
                trips.iter().copied().step_by(trips.len().div_ceil(ROUTES_PER_ALPHA).max(1)).collect();
            let report = audit.run(&trips, &|done, total| progress(done, total + 11 * sample.len()))?;
            let alphas = audit
                .across_alpha(&sample, &|done, total| progress(trips.len() + done, trips.len() + total))?;
            Ok(AuditRun {
                scene: scene.clone(),
                walls: walls.clone(),
                report,
                alphas,
                alpha_routes: sample.len(),
            })
        };
        self.supersede(AUDITING).spawn(AUDITING, work, |editor, run| match run {
            Ok(run) => editor.audit = Some(run),
            Err(error) => editor.fail(&error),
        });
    }

    pub(super) fn fit_smooth(&mut self, error: f64) {
        let Ok(line) = self.current.guide.line.clone() else { return };
        let (walls, curve) = (self.current.guide.grid.clone(), self.scene().curve.clone());
        let is_searched = self.scene().route.points.is_empty();
        let work = move |progress: Progress| {
            let waypoints = line.given_waypoints();
            lowest_smooth(curve.alpha, error, |shape| {
                match (progress(shape.smooth as usize, 64), is_searched) {
                    (false, _) => None,
                    (true, true) => {
                        CurveSettings { smooth: shape.smooth, ..curve }.lay(&waypoints, &walls).ok()
                    }
                    (true, false) => Line::new(&waypoints, shape).ok(),
                }
            })
        };
        self.supersede(FITTING).spawn(FITTING, work, move |editor, smooth| match smooth {
            Some(smooth) => {
                editor.apply(Action::edit(editor.scene(), |scene| scene.curve.smooth = smooth));
                editor.status = format!("Smooth {smooth} is the lowest that stays within {error} tiles");
            }
            None => {
                editor.error = Some(format!(
                    "No smooth keeps this line within {error} tiles of its curve; allow a larger error"
                ));
            }
        });
    }

    pub(super) fn hold(&mut self, path: Option<PathBuf>) {
        self.reference = None;
        let Some(path) = path else { return };
        let name = files::name(&path);
        self.spawn(
            "Reading the reference",
            move |_| Picture::read_up_to(&path, REFERENCE_SIDE),
            |editor, picture| {
                let picture = match picture {
                    Ok(picture) => Arc::new(picture),
                    Err(error) => return editor.fail(&error),
                };
                let record = picture.scene.as_deref().and_then(|text| Record::parse(text).ok());
                // Pictures can only be compared from the same place at the same moment.
                if let Some(record) = &record {
                    editor.draft.scene.camera = record.scene.camera.clone();
                    editor.playback.wanted_departure = record.shot.moment.departure;
                    editor.plan(Duration::MAX);
                    editor.playback =
                        Playback::paused_at(&record.shot.moment, editor.scene(), &editor.current.guide);
                }
                editor.reference =
                    Some(Reference { name, picture, scene: record.map(|record| record.scene) });
            },
        );
    }
}
