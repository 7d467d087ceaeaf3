//! Measuring how the line reads, and where in the level its look fails.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Editor, TaskKind};
use crate::guide::Guide;
use crate::legibility::{ContrastError, LevelContrast, LineContrast, Remedy};
use crate::progress::Progress;
use crate::render::{Gpu, Renderer};
use crate::scene::{Scene, Vision};

/// What a measurement is made of.
#[derive(Clone, Debug)]
pub struct Subject {
    /// Without the keys that no measurement depends on.
    scene: Scene,
    /// Its guide.
    pub guide: Guide,
}

impl Subject {
    fn of(editor: &Editor) -> Self {
        let mut scene = editor.scene().without_camera();
        scene.stage.vision = Vision::Typical;
        Self { scene, guide: editor.guide().clone() }
    }

    /// Whether its look and its level are those of `editor`.
    pub fn has_look_and_level_of(&self, editor: &Editor) -> bool {
        let now = Self::of(editor);
        (&self.scene.ribbon, &self.scene.stage, &self.scene.map)
            == (&now.scene.ribbon, &now.scene.stage, &now.scene.map)
            && Arc::ptr_eq(&self.guide.world.level, &now.guide.world.level)
            && is_same(self.guide.art.as_ref(), now.guide.art.as_ref())
            && is_same(self.guide.texture.as_ref(), now.guide.texture.as_ref())
    }

    /// Whether its line is that of `editor`.
    pub fn has_line_of(&self, editor: &Editor) -> bool {
        is_same(self.guide.line.as_ref().ok(), editor.guide().line.as_ref().ok())
    }
}

fn is_same<T>(one: Option<&Arc<T>>, other: Option<&Arc<T>>) -> bool {
    one.map(Arc::as_ptr) == other.map(Arc::as_ptr)
}

/// A measured line.
#[derive(Clone, Debug)]
pub struct LineRun {
    /// What was measured.
    pub subject: Subject,
    /// What was found.
    pub contrast: LineContrast,
    /// What would help.
    pub remedy: Option<Remedy>,
}

/// A measured level.
#[derive(Clone, Debug)]
pub struct LevelRun {
    /// What was measured.
    pub subject: Subject,
    /// What was found.
    pub contrast: LevelContrast,
}

/// The last measurements of contrast.
#[derive(Default)]
pub struct Contrasts {
    /// Of the line.
    pub line: Option<LineRun>,
    /// Of the level.
    pub level: Option<LevelRun>,
    /// The line that was last asked about, even if that failed or was cancelled.
    asked: Option<Subject>,
    /// A device of their own, so that the window's stays free. It is kept, since its shaders take time to compile.
    renderer: Arc<Mutex<Option<Renderer>>>,
}

impl Contrasts {
    pub(super) fn forget(&mut self) {
        *self = Self { renderer: Arc::clone(&self.renderer), ..Self::default() };
    }
}

impl Editor {
    /// Whether the line or its look has changed since its contrast was last asked for.
    pub fn is_contrast_stale(&self) -> bool {
        let holds = |asked: &Subject| asked.has_line_of(self) && asked.has_look_and_level_of(self);
        !self.contrasts.asked.as_ref().is_some_and(holds)
    }

    pub(super) fn measure_line_contrast(&mut self) {
        self.contrasts.asked = Some(Subject::of(self));
        self.measure(
            TaskKind::LineContrast,
            |renderer, subject, progress| {
                let Subject { scene, guide } = &subject;
                let contrast = LineContrast::measure(renderer, scene, guide, progress)?;
                let remedy = Remedy::find(renderer, scene, guide, &contrast, progress)?;
                Ok(LineRun { subject, contrast, remedy })
            },
            |contrasts, run| contrasts.line = Some(run),
        );
    }

    pub(super) fn measure_level_contrast(&mut self) {
        self.measure(
            TaskKind::LevelContrast,
            |renderer, subject, progress| {
                let contrast = LevelContrast::measure(renderer, &subject.scene, &subject.guide, progress)?;
                Ok(LevelRun { subject, contrast })
            },
            |contrasts, run| contrasts.level = Some(run),
        );
    }

    fn measure<T: Send + 'static>(
        &mut self,
        kind: TaskKind,
        work: fn(&mut Renderer, Subject, Progress) -> Result<T, ContrastError>,
        keep: fn(&mut Contrasts, T),
    ) {
        let subject = Subject::of(self);
        let kept = Arc::clone(&self.contrasts.renderer);
        self.tasks.spawn(
            kind,
            move |progress| {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                let mut renderer = match kept.take() {
                    Some(renderer) => renderer,
                    None => Renderer::new(&Gpu::headless()?),
                };
                let result = work(&mut renderer, subject, progress);
                // After a fault of the device, the next measurement opens another.
                if !matches!(result, Err(ContrastError::Gpu(_))) {
                    *kept = Some(renderer);
                }
                result
            },
            move |editor, result| match result {
                Ok(run) => keep(&mut editor.contrasts, run),
                Err(error) => editor.fail(error),
            },
        );
    }
}
