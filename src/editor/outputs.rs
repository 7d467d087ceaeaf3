//! Making other files from the scene: pictures, films and exports.

use std::path::{Path, PathBuf};

use super::{Editor, TaskKind};
use crate::agent::Moment;
use crate::export::{self, ExportError};
use crate::files::{self, FileError};
use crate::guide::{Guide, LoadError, Planner};
use crate::output::{self, Clip, OutputError, Sheet, Timeline, Variation};
use crate::picture::Picture;
use crate::picture::film::Format;
use crate::progress::{self, Cancelled, Progress};
use crate::render::{Gpu, GpuError, Renderer};
use crate::route::Reroute;
use crate::scene::{Draft, Scene};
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
    /// A film of the walk, in the format of the file's extension.
    Film {
        /// Its range and its length.
        clip: Clip,
        /// Whether it is as large as a still.
        full_size: bool,
    },
    /// A contact sheet.
    Sheet {
        /// What varies across it, and down it.
        variations: Vec<Variation>,
        /// Its range and its length, if it is a film.
        clip: Option<Clip>,
        /// Whether each picture is as large as a still.
        full_size: bool,
    },
    /// The line, in the format of the file's extension.
    Export,
}

impl Output {
    /// The size of its picture of `scene`, or of each one on its sheet. `format` is that of a film.
    pub fn picture_size(&self, scene: &Scene, format: Format) -> [u32; 2] {
        match self {
            Self::Film { full_size: false, .. } => output::film_size(scene, format),
            Self::Sheet { full_size: false, .. } => output::cell_size(scene),
            _ => output::still_size(scene),
        }
    }

    /// Its sheet, if it is one. A still shows the agent at `progress`, and a film starts at the start of its range.
    pub fn sheet(&self, draft: &Draft, progress: f64) -> Option<Result<Sheet, OutputError>> {
        let Self::Sheet { variations, clip, .. } = self else { return None };
        let moment = Moment::at(clip.map_or(progress, |clip| clip.from));
        let shot = Shot { size: self.picture_size(&draft.scene, Format::Gif), moment, only_ribbon: false };
        Some(Sheet::new(draft, variations, &shot).and_then(|sheet| {
            if clip.is_some() {
                sheet.check_as_film()?;
            }
            Ok(sheet)
        }))
    }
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
    /// The scene with its side A, for a sheet.
    draft: Draft,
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

    fn output_job(&self) -> OutputJob {
        // A screenshot that is to be compared with the reference needs its size.
        let of_reference = self.reference.as_ref().map(|shown| [shown.picture.width, shown.picture.height]);
        OutputJob {
            snapshot: self.snapshot(),
            draft: self.document.draft().clone(),
            shot: Shot {
                size: of_reference.unwrap_or(output::still_size(self.scene())),
                only_ribbon: false,
                moment: self.moment(),
            },
            source: self.document.path().map(Path::to_owned),
            scene_name: self.document.scene_name(),
        }
    }

    pub(super) fn write(&mut self, output: Output, path: PathBuf) {
        let kind = match output {
            Output::Screenshot { .. } => TaskKind::Screenshot,
            Output::Film { .. } | Output::Sheet { clip: Some(_), .. } => TaskKind::Film,
            Output::Sheet { clip: None, .. } => TaskKind::Sheet,
            Output::Export => TaskKind::Export,
        };
        let job = self.output_job();
        self.tasks.spawn(
            kind,
            move |progress| job.write(&output, &path, progress),
            |editor, written| match written {
                Ok(report) => editor.status = report,
                Err(error) => editor.fail(error),
            },
        );
    }

    pub(super) fn copy(&mut self, output: Output) {
        let job = self.output_job();
        self.tasks.spawn(
            TaskKind::Copy,
            move |progress| job.still(&output, None, progress),
            |editor, drawn| match drawn {
                Ok(picture) => {
                    editor.status = format!("Copied {} × {} pixels", picture.width, picture.height);
                    editor.copied = Some(picture);
                }
                Err(error) => editor.fail(error),
            },
        );
    }
}

/// Pictures get a device of their own, so that the window's stays free.
pub(super) fn new_renderer() -> Result<Renderer, GpuError> {
    Gpu::headless().map(|gpu| Renderer::new(&gpu))
}

impl OutputJob {
    /// The sheet that `output` is, or else a screenshot. `path` is where it will be written.
    fn still(&self, output: &Output, path: Option<&Path>, progress: Progress) -> Result<Picture, TaskError> {
        let scene = &self.snapshot.scene;
        if let Some(sheet) = output.sheet(&self.draft, self.shot.moment.progress) {
            return Ok(sheet?.draw(&mut new_renderer()?, path, progress)?.picture);
        }
        let guide = self.snapshot.guide_with_art(self.shot.moment.reroute)?;
        if let Some(path) = path {
            files::protect_inputs(path, guide.files(scene))?;
        }
        let own_walls = match output {
            Output::Screenshot { include_map: true } => OwnWalls::Include,
            _ => OwnWalls::NameOnly(&self.scene_name),
        };
        Ok(output::screenshot(&mut new_renderer()?, scene, &guide, &self.shot, Some(own_walls))?)
    }

    /// Records the sheet that `output` is, or else the walk.
    fn film(
        &self,
        output: &Output,
        clip: Clip,
        path: &Path,
        progress: Progress,
    ) -> Result<Timeline, TaskError> {
        let scene = &self.snapshot.scene;
        let shot = Shot { size: output.picture_size(scene, Format::of(path)?), ..Shot::default() };
        let renderer = &mut new_renderer()?;
        if let Some(sheet) = output.sheet(&self.draft, clip.from) {
            return Ok(sheet?.film(renderer, clip, path, progress)?.0);
        }
        let guide = self.snapshot.guide_with_art(None)?;
        Ok(output::film(renderer, scene, &guide, &shot, clip, path, progress)?)
    }

    /// Writes the file, and says what was done.
    fn write(&self, output: &Output, path: &Path, progress: Progress) -> Result<String, TaskError> {
        let scene = &self.snapshot.scene;
        files::protect_inputs(path, &self.source)?;
        let mut notes = Vec::new();
        match output {
            Output::Screenshot { .. } | Output::Sheet { clip: None, .. } => {
                files::expect_extension(path, "png")?;
                let picture = self.still(output, Some(path), progress)?;
                progress::report(progress, 0, 0)?;
                picture.write(path)?;
            }
            Output::Film { clip, .. } | Output::Sheet { clip: Some(clip), .. } => {
                notes.extend(self.film(output, *clip, path, progress)?.notice());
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
