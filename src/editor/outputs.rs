//! Making other files from the scene: pictures, films and exports.

use std::path::{Path, PathBuf};

use super::{Editor, TaskKind};
use crate::export::{self, ExportError};
use crate::files::{self, FileError};
use crate::guide::{Guide, LoadError, Planner};
use crate::output::{self, CELL_SIZE, FILM_RATE, FILM_SIZE, OutputError, Sheet, Variation};
use crate::progress::{self, Cancelled, Progress};
use crate::render::{Gpu, GpuError, Renderer};
use crate::route::Reroute;
use crate::scene::Scene;
use crate::screenshot::{OwnWalls, Shot};
use crate::tune::TuneError;

/// A kind of file that is made from a scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// A PNG of the view, which carries its scene.
    Screenshot {
        /// Whether walls that the scene itself holds go in too.
        include_map: bool,
    },
    /// A GIF or APNG of the walk.
    Film,
    /// A contact sheet.
    Sheet(Vec<Variation>),
    /// The line, in the format of the file's extension.
    Export,
}

/// Why a task made nothing.
#[derive(Debug, thiserror::Error)]
pub(super) enum TaskError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    Tune(#[from] TuneError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// The scene as it was when the user asked for something, for a task to work on.
pub(super) struct Snapshot {
    pub scene: Scene,
    /// Its guide, if that was on show, and where that guide's line starts.
    planned: Option<(Guide, Option<Reroute>)>,
}

impl Snapshot {
    /// Its guide, which is planned only if the window did not have it.
    pub fn guide(&self, reroute: Option<Reroute>) -> Result<Guide, LoadError> {
        self.guide_by(Planner::default(), reroute)
    }

    /// The same, with its art.
    fn guide_with_art(&self, reroute: Option<Reroute>) -> Result<Guide, LoadError> {
        self.guide_by(Planner::with_art(), reroute)
    }

    fn guide_by(&self, mut planner: Planner, reroute: Option<Reroute>) -> Result<Guide, LoadError> {
        match &self.planned {
            Some((guide, own_reroute)) if *own_reroute == reroute => Ok(guide.clone()),
            _ => planner.plan(&self.scene, reroute),
        }
    }
}

struct OutputJob {
    snapshot: Snapshot,
    shot: Shot,
    /// The file that the document came from, which must not be replaced.
    source: Option<PathBuf>,
    scene_name: PathBuf,
}

impl Editor {
    pub(super) fn snapshot(&self) -> Snapshot {
        let guide = self.planning.guide_of(self.document.draft());
        Snapshot {
            scene: self.scene().clone(),
            planned: guide.map(|guide| (guide.clone(), self.plan().reroute)),
        }
    }

    pub(super) fn write(&mut self, output: Output, path: PathBuf) {
        let kind = match output {
            Output::Screenshot { .. } => TaskKind::Screenshot,
            Output::Film => TaskKind::Film,
            Output::Sheet(_) => TaskKind::Sheet,
            Output::Export => TaskKind::Export,
        };
        let job = OutputJob {
            snapshot: self.snapshot(),
            shot: Shot {
                size: self.viewing.size.as_uvec2().into(),
                only_ribbon: false,
                moment: self.moment(),
            },
            source: self.document.path().map(Path::to_owned),
            scene_name: self.document.scene_name(),
        };
        self.tasks.spawn(
            kind,
            move |progress| job.write(&output, &path, progress),
            |editor, written| match written {
                Ok(report) => editor.status = report,
                Err(error) => editor.fail(error),
            },
        );
    }
}

impl OutputJob {
    /// Writes the file, and says what was done. Pictures get a device of their own, so the window's stays free.
    fn write(&self, output: &Output, path: &Path, progress: Progress) -> Result<String, TaskError> {
        let scene = &self.snapshot.scene;
        files::protect_inputs(path, &self.source)?;
        let renderer = || Gpu::headless().map(|gpu| Renderer::new(&gpu));
        let mut notes = Vec::new();
        match output {
            Output::Screenshot { include_map } => {
                files::expect_extension(path, "png")?;
                let guide = self.snapshot.guide_with_art(self.shot.moment.reroute)?;
                files::protect_inputs(path, guide.files(scene))?;
                let own_walls =
                    if *include_map { OwnWalls::Include } else { OwnWalls::NameOnly(&self.scene_name) };
                let picture =
                    output::screenshot(&mut renderer()?, scene, &guide, &self.shot, Some(own_walls))?;
                progress::report(progress, 0, 0)?;
                picture.write(path)?;
            }
            Output::Film => {
                let [width, height] = self.shot.size.map(u64::from);
                let height = (u64::from(FILM_SIZE[0]) * height / width).clamp(1, 2000) as u32;
                let shot = Shot { size: [FILM_SIZE[0], height], ..Shot::default() };
                output::film(
                    &mut renderer()?,
                    scene,
                    &self.snapshot.guide_with_art(None)?,
                    &shot,
                    FILM_RATE,
                    path,
                    progress,
                )?;
            }
            Output::Sheet(variations) => {
                files::expect_extension(path, "png")?;
                let shot = Shot { size: CELL_SIZE, ..Shot::default() };
                Sheet::new(scene, variations, shot)?.write(&mut renderer()?, path, progress)?;
            }
            Output::Export => {
                let guide = self.snapshot.guide(None)?;
                progress::report(progress, 0, 0)?;
                export::write(path, scene, &guide)?;
                notes = export::caveats(path, scene, &guide);
            }
        }
        Ok(format!("Wrote {}. {}", files::name(path), notes.join(" ")))
    }
}
