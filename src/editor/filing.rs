//! Saving the scene, and making other files from it.

use std::path::{Path, PathBuf};

use super::bench::{AUDITING, FITTING};
use super::opening::OPENING;
use super::{Action, Editor, Output};
use crate::agent::{Departure, Moment};
use crate::document::Document;
use crate::export::{self, ExportError};
use crate::files::{self, FileError};
use crate::guide::{Guide, LoadError, Planner};
use crate::progress::{self, Cancelled, Progress};
use crate::render::{Gpu, GpuError, Renderer};
use crate::scene::Scene;
use crate::scene::recorded::{OwnWalls, Shot};
use crate::studio::{self, CELL_SIZE, FILM_RATE, FILM_SIZE, Sheet, StudioError};

pub(super) const SAVING: &str = "Saving";

#[derive(Debug, thiserror::Error)]
enum WriteError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Studio(#[from] StudioError),
}

/// What an output is made from, as it was when the user asked.
struct Order {
    scene: Scene,
    /// The guide on show, unless it is behind the scene.
    guide: Option<Guide>,
    shot: Shot,
    home: Document,
    path: PathBuf,
}

impl Editor {
    pub(super) fn save(&mut self, path: PathBuf, then: Option<Box<Action>>) {
        // Two saves must reach the disk in order.
        self.wait_for(|task| task.label == SAVING);
        self.prompt = None;
        let (scene, inputs) = (self.scene().clone(), self.current.guide.files(self.scene()));
        let work = move |_: Progress| {
            files::expect_extension(&path, "toml")?;
            files::protect_inputs(&path, inputs)?;
            scene.save(&path)?;
            Ok::<_, FileError>((Scene::load(&path).ok(), scene, path))
        };
        self.spawn(SAVING, work, |editor, saved| match saved {
            Ok((on_disk, scene, path)) => {
                editor.status = format!("Saved {}", files::name(&path));
                editor.storage.remember(&path);
                (editor.home, editor.on_disk) = (Document::holding(scene, Some(path)), on_disk);
                editor.watch_files();
                then.into_iter().for_each(|action| editor.apply(*action));
            }
            Err(error) => editor.fail(&error),
        });
    }

    /// Stops what nobody will see, but lets the files that are being written finish.
    pub(super) fn start_leaving(&mut self) {
        self.supersede(AUDITING).supersede(FITTING).supersede(OPENING);
        self.leaving = Some(self.scene().without_camera());
        self.status = "Closing when the files are written".into();
        self.leave_when_done();
    }

    /// An edit in the meantime keeps the window open.
    pub(super) fn leave_when_done(&mut self) {
        if self.leaving.take_if(|_| self.tasks.is_empty()) == Some(self.scene().without_camera()) {
            self.storage.close();
            self.has_quit = true;
        }
    }

    pub(super) fn write(&mut self, output: Output, path: PathBuf) {
        let label = match output {
            Output::Screenshot { .. } => "Taking a screenshot",
            Output::Film => "Recording",
            Output::Sheet(_) => "Drawing a sheet",
            Output::Export => "Exporting",
        };
        let order = Order {
            scene: self.scene().clone(),
            guide: (!self.is_planning()).then(|| self.current.guide.clone()),
            shot: Shot {
                size: self.viewing.size.as_uvec2().into(),
                only_ribbon: false,
                moment: self.moment(),
            },
            home: self.home.clone(),
            path,
        };
        self.spawn(
            label,
            move |progress| order.fill(&output, progress),
            |editor, written| match written {
                Ok(report) => editor.status = report,
                Err(error) => editor.fail(&error),
            },
        );
    }

    pub(super) fn wear_look(&mut self, path: &Path) {
        match self.scene().with_look_file(path) {
            Ok(scene) => self.edit(scene),
            Err(error) => self.fail(&error),
        }
    }

    pub(super) fn save_look(&mut self, name: &str) {
        match self.storage.save_look(name, &self.draft.scene.look()) {
            Ok(path) => self.status = format!("Saved the look as {}", path.display()),
            Err(error) => self.fail(&error),
        }
    }
}

impl Order {
    /// Writes the file, and says what was done. Pictures get a device of their own, so the window's stays free.
    fn fill(&self, output: &Output, progress: Progress) -> Result<String, WriteError> {
        let Self { scene, shot, home, path, .. } = self;
        let guide_from = |departure: Option<Departure>| {
            let guide = match &self.guide {
                Some(guide) if departure == shot.moment.departure => guide.clone(),
                _ => Planner::default().plan(scene, departure)?,
            };
            files::protect_inputs(path, guide.files(scene).iter().chain(&home.path))?;
            Ok::<_, WriteError>(guide)
        };
        let renderer = || Gpu::headless().map(|gpu| Renderer::new(&gpu));
        let mut notes = Vec::new();
        match output {
            Output::Screenshot { include_map } => {
                files::expect_extension(path, "png")?;
                let name = home.scene_name();
                let own_walls = if *include_map { OwnWalls::Include } else { OwnWalls::NameOnly(&name) };
                let guide = guide_from(shot.moment.departure)?;
                let picture = studio::screenshot(&mut renderer()?, scene, &guide, shot, Some(own_walls))?;
                progress::report(progress, 0, 0)?;
                picture.write(path)?;
            }
            Output::Film => {
                let height = u64::from(FILM_SIZE[0]) * u64::from(shot.size[1]) / u64::from(shot.size[0]);
                let shot = Shot { size: [FILM_SIZE[0], height.clamp(1, 2000) as u32], ..Shot::default() };
                studio::film(&mut renderer()?, scene, &guide_from(None)?, &shot, FILM_RATE, path, progress)?;
            }
            Output::Sheet(variations) => {
                files::expect_extension(path, "png")
                    .and_then(|()| files::protect_inputs(path, &home.path))?;
                let shot = Shot { size: CELL_SIZE, only_ribbon: false, moment: Moment::default() };
                Sheet::new(scene, variations, shot)?.write(&mut renderer()?, path, progress)?;
            }
            Output::Export => {
                let guide = guide_from(None)?;
                progress::report(progress, 0, 0)?;
                export::write(path, scene, &guide)?;
                notes = export::caveats(path, scene, &guide);
            }
        }
        Ok(format!("Wrote {}. {}", files::name(path), notes.join(" ")))
    }
}
