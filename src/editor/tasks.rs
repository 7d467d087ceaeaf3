//! Long work, each piece on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Instant;

use super::Editor;
use crate::progress::Progress;
use crate::worker::Waker;

/// What a task is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    /// Reading another document.
    Open,
    /// Reading the scene file again.
    Reload,
    /// Writing it.
    Save,
    /// Writing a screenshot.
    Screenshot,
    /// Writing a film.
    Film,
    /// Writing a contact sheet.
    Sheet,
    /// Drawing a still for the clipboard.
    Copy,
    /// Drawing a sheet to be looked at.
    Preview,
    /// Writing the line.
    Export,
    /// Writing the component into a game's folder.
    GameExport,
    /// Trying many routes.
    Audit,
    /// Measuring the line against what is behind it.
    LineContrast,
    /// Finding where in the level the look fails.
    LevelContrast,
    /// Looking for the best curve settings.
    Tune,
    /// Looking for the lowest smooth.
    FitSmooth,
    /// Reading a reference picture.
    Reference,
    /// Reading a look.
    Look,
    /// Changing the user's looks, recent files or recovery copies.
    UserData,
}

impl TaskKind {
    /// What people are told.
    pub fn label(self) -> &'static str {
        match self {
            Self::Open => "Opening",
            Self::Reload => "Reloading",
            Self::Save | Self::UserData => "Saving",
            Self::Screenshot => "Taking a screenshot",
            Self::Film => "Recording",
            Self::Sheet | Self::Preview => "Drawing a sheet",
            Self::Copy => "Copying",
            Self::Export | Self::GameExport => "Exporting",
            Self::Audit => "Auditing",
            Self::LineContrast => "Measuring the contrast",
            Self::LevelContrast => "Mapping the contrast",
            Self::Tune => "Tuning",
            Self::FitSmooth => "Finding the lowest smooth",
            Self::Reference => "Reading the reference",
            Self::Look => "Reading the look",
        }
    }

    /// Whether it makes a file, and so is finished even if its document closes or another of its kind starts.
    pub(super) fn writes(self) -> bool {
        matches!(
            self,
            Self::Save
                | Self::Screenshot
                | Self::Film
                | Self::Sheet
                | Self::Export
                | Self::GameExport
                | Self::UserData
        )
    }
}

/// What a finished task does to the editor.
type Finish = Box<dyn FnOnce(&mut Editor) + Send>;

#[derive(Default)]
struct Steps {
    done: AtomicUsize,
    total: AtomicUsize,
}

/// One piece of long work. Dropping it cancels it.
pub struct Task {
    /// Tells it from other tasks.
    pub id: u64,
    /// What it is doing.
    pub kind: TaskKind,
    /// When it began.
    pub started: Instant,
    steps: Arc<Steps>,
    finish: Receiver<Finish>,
}

impl Task {
    /// How much of it is done, if it knows.
    pub fn share(&self) -> Option<f32> {
        let total = self.steps.total.load(Ordering::Relaxed);
        (total > 0).then(|| self.steps.done.load(Ordering::Relaxed) as f32 / total as f32)
    }
}

pub(super) struct Tasks {
    running: Vec<Task>,
    started: u64,
    waker: Waker,
}

impl Tasks {
    pub fn new(waker: Waker) -> Self {
        Self { running: Vec::new(), started: 0, waker }
    }

    pub fn running(&self) -> &[Task] {
        &self.running
    }

    pub fn has(&self, kind: TaskKind) -> bool {
        self.running.iter().any(|task| task.kind == kind)
    }

    /// Runs `work` on a thread of its own, and then `finish` on the editor's, unless it is cancelled first.
    /// It replaces an earlier task of its kind, unless that is writing a file.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        kind: TaskKind,
        work: impl FnOnce(Progress) -> T + Send + 'static,
        finish: impl FnOnce(&mut Editor, T) + Send + 'static,
    ) {
        self.cancel_all(|other| other == kind && !kind.writes());
        let (sender, receiver) = mpsc::channel::<Finish>();
        let steps = Arc::new(Steps::default());
        let watched = Arc::downgrade(&steps);
        let waker = self.waker.clone();
        std::thread::spawn(move || {
            let result = work(&|done, total| {
                let Some(steps) = watched.upgrade() else { return false };
                steps.done.store(done, Ordering::Relaxed);
                steps.total.store(total, Ordering::Relaxed);
                true
            });
            _ = sender.send(Box::new(|editor| finish(editor, result)));
            waker();
        });
        self.started += 1;
        self.running.push(Task { id: self.started, kind, started: Instant::now(), steps, finish: receiver });
    }

    pub fn cancel(&mut self, id: u64) {
        self.running.retain(|task| task.id != id);
    }

    pub fn cancel_all(&mut self, is_cancelled: impl Fn(TaskKind) -> bool) {
        self.running.retain(|task| !is_cancelled(task.kind));
    }

    /// The ending of one task that is done. A document that has been read waits for the last one to be saved.
    pub fn take_finished(&mut self) -> Option<Finish> {
        let is_saving = self.has(TaskKind::Save);
        for (index, task) in self.running.iter().enumerate() {
            if is_saving && task.kind == TaskKind::Open {
                continue;
            }
            let kind = task.kind;
            let finish: Finish = match task.finish.try_recv() {
                Ok(finish) => finish,
                Err(TryRecvError::Empty) => continue,
                Err(TryRecvError::Disconnected) => {
                    Box::new(move |editor| editor.fail(format!("{} failed unexpectedly", kind.label())))
                }
            };
            self.running.remove(index);
            return Some(finish);
        }
        None
    }
}
