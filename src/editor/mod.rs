//! Everything that the window does, with no window in sight.
//!
//! Panels read an [`Editor`] and answer with [`Action`]s. Time comes in as a number. So everything that
//! a user can do, a test can do too. Nothing here waits for a file, or longer than a frame for a line.

mod action;
mod bench;
mod contrast;
mod editing;
mod looks;
mod opening;
mod outputs;
mod planning;
mod playback;
mod preview;
mod saving;
mod shipping;
mod tasks;
mod user_data;
mod viewing;
mod village;
mod watcher;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use glam::DVec2;

use crate::agent::Moment;
use crate::document::Document;
use crate::guide::Guide;
use crate::output::OutputError;
use crate::picture::Picture;
use crate::scene::{Draft, Scene};
use crate::tune::Advice;
use crate::worker::Waker;
pub use action::{Action, Brush, Prompt, SaveRequest};
pub use bench::{AuditRequest, AuditRun, Reference};
pub use contrast::{Contrasts, LevelRun, LineRun};
use editing::Deferred;
pub use looks::LookAction;
pub use opening::{OpenError, OpenRequest, Openable, Opened};
pub use outputs::Output;
use planning::Planning;
pub use planning::{Analysis, Extras, Plan, Side};
pub use playback::Playback;
pub use preview::SheetPreview;
pub use shipping::GameExport;
use tasks::Tasks;
pub use tasks::{Task, TaskKind};
pub use user_data::UserData;
pub use viewing::CameraMove;
use viewing::Viewing;
use watcher::Watcher;

/// How long a frame waits for its edit to be planned. Longer work goes on behind later frames.
const FRAME_WAIT: Duration = Duration::from_millis(10);

/// How far the editor is from closing.
#[derive(Debug, PartialEq)]
enum Closing {
    No,
    /// The user asked to leave with this draft, and files are still being written. An edit keeps the window open.
    AfterTasks(Box<Draft>),
    /// Only the recovery copy is left to remove.
    AfterCleanUp,
    Closed,
}

/// A document, and the state of the window around it.
pub struct Editor {
    /// The walk.
    pub playback: Playback,
    /// A question that waits for the user.
    pub prompt: Option<Prompt>,
    /// The last thing that went wrong, until it is dismissed.
    pub error: Option<String>,
    /// What has changed about the open file since the release that wrote it, until that is dismissed.
    pub notices: Vec<String>,
    /// The last thing that went right.
    pub status: String,
    /// The last audit.
    pub audit: Option<AuditRun>,
    /// The last measurements of contrast.
    pub contrasts: Contrasts,
    /// What the last tuning advised.
    pub advice: Option<Advice>,
    /// The picture that the view is compared with.
    pub reference: Option<Reference>,
    /// A still that waits to be put on the clipboard.
    pub copied: Option<Picture>,
    /// The sheet that was last drawn to be looked at.
    pub sheet_preview: Option<Result<SheetPreview, OutputError>>,
    /// What is kept between runs.
    pub user_data: UserData,
    document: Document,
    planning: Planning,
    tasks: Tasks,
    watcher: Watcher,
    viewing: Viewing,
    preview_renderer: preview::SharedRenderer,
    /// What waits for the line that is being planned.
    after_planning: Vec<Deferred>,
    /// What waits for the save that is under way.
    after_saving: VecDeque<Action>,
    /// The export that each save repeats, and one that waits for the export that is under way.
    repeated_export: Option<GameExport>,
    next_export: Option<GameExport>,
    /// It tells a task whether its document is still the open one.
    documents_opened: u64,
    closing: Closing,
}

impl Editor {
    /// An editor on the demo. It keeps its files in `folder`, and calls `waker` when background work ends.
    pub fn new(folder: Option<PathBuf>, waker: Waker) -> Self {
        let user_data = UserData::read(folder);
        Self {
            playback: Playback::default(),
            prompt: (!user_data.recovery_copies.is_empty()).then_some(Prompt::Recover),
            error: None,
            notices: Vec::new(),
            status: String::new(),
            audit: None,
            contrasts: Contrasts::default(),
            advice: None,
            reference: None,
            copied: None,
            sheet_preview: None,
            preview_renderer: Default::default(),
            document: Document::new(user_data.recovery_folder(), waker.clone()),
            user_data,
            planning: Planning::new(waker.clone()),
            watcher: Watcher::new(waker.clone()),
            tasks: Tasks::new(waker),
            viewing: Viewing::default(),
            after_planning: Vec::new(),
            after_saving: VecDeque::new(),
            repeated_export: None,
            next_export: None,
            documents_opened: 0,
            closing: Closing::No,
        }
    }

    /// The open document.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Its scene.
    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    /// What is on show: the scene's plan, or while that is being made, the one before.
    pub fn plan(&self) -> &Plan {
        self.planning.shown()
    }

    /// The guide that is on show.
    pub fn guide(&self) -> &Guide {
        &self.plan().current.guide
    }

    /// Whether the line on show is still that of an earlier edit.
    pub fn is_planning(&self) -> bool {
        self.planning.is_busy()
    }

    /// The instant that is on show.
    pub fn moment(&self) -> Moment {
        self.playback.moment(self.guide())
    }

    /// What runs in the background.
    pub fn tasks(&self) -> &[Task] {
        self.tasks.running()
    }

    /// Whether anything is under way in the background.
    #[cfg(feature = "internals")]
    pub fn is_busy(&self) -> bool {
        self.is_planning() || !self.tasks().is_empty() || self.document.is_writing_recovery_copy()
    }

    /// Whether the user has asked to leave, and everything is ready for that.
    pub fn has_quit(&self) -> bool {
        self.closing == Closing::Closed
    }

    /// Does what the user asks, or asks about unsaved work first.
    pub fn apply(&mut self, action: Action) {
        let needs_document =
            action.closes_document() || matches!(action, Action::Save(_) | Action::Discard(_));
        if needs_document && self.tasks.has(TaskKind::Save) {
            self.after_saving.push_back(action);
        } else if action.closes_document() && self.document.is_unsaved() {
            self.prompt = Some(Prompt::Unsaved(Box::new(action)));
        } else {
            self.perform(action);
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Edit(scene) => self.edit(*scene),
            Action::Paint { cells, wall } => self.paint(&cells, wall),
            Action::PaintTerrain { cells, brush } => self.paint_terrain(&cells, brush),
            Action::EndGesture => self.document.end_gesture(),
            Action::Undo => self.change(Document::undo),
            Action::Redo => self.change(Document::redo),
            Action::Play(playing) => self.playback.play(playing),
            Action::Restart => self.restart(),
            Action::Scrub(progress) => self.playback.scrub(progress),
            Action::Steer(direction) => self.playback.steer(direction, &self.planning.shown().current.guide),
            Action::Resize(size) => self.viewing.size = size.max(DVec2::ONE),
            Action::Camera(gesture) => self.move_camera(gesture),
            Action::PlanExtras(extras) => self.planning.extras = extras,
            Action::Open(request) => self.open(request),
            Action::DeleteRecoveryCopy(copy) => self.delete_recovery_copy(copy),
            Action::Save(request) => self.save(request),
            Action::TakeConflictsFromDisk => self.change(Document::take_conflicts_from_disk),
            Action::Discard(then) => {
                self.prompt = None;
                self.perform(*then);
            }
            Action::Write(output, path) => self.write(output, path),
            Action::Copy(output) => self.copy(output),
            Action::PreviewSheet(output) => self.preview_sheet(output),
            Action::KeepShot(name) => self.keep_shot(name),
            Action::ShowShot(name) => self.show_shot(&name),
            Action::ExportToGame(request) => self.export_to_game(request),
            Action::StopRepeatingExport => self.repeated_export = None,
            Action::ApplyLook(path) => self.apply_look(path),
            Action::ChangeLooks(action) => self.change_looks(action),
            Action::MeasureLineContrast => self.measure_line_contrast(),
            Action::MeasureLevelContrast => self.measure_level_contrast(),
            Action::ConvertToFreePoints => self.convert_to_free_points(),
            Action::MoveStopsClearOfWalls => self.move_stops_clear_of_walls(),
            Action::Pin => self.edit_draft(Draft::comparing(self.scene().clone(), self.scene())),
            Action::Swap => self.swap_sides(),
            Action::KeepA => self.keep_side_a(),
            Action::KeepB => self.edit_draft(self.scene().clone().into()),
            Action::Audit(request) => self.start_audit(request),
            Action::Tune(goal) => self.start_tuning(goal),
            Action::FitSmooth(error) => self.fit_smooth(error),
            Action::SetReference(path) => self.set_reference(path),
            Action::Cancel(id) => self.cancel(id),
            Action::AskAboutWalls => self.ask_about_walls(),
            Action::ClosePrompt => self.prompt = None,
            Action::DismissError => self.error = None,
            Action::DismissNotices => self.notices.clear(),
            Action::Quit => self.start_closing(),
        }
    }

    /// Lets `seconds` pass, and brings the guide up to date. It says whether anything is still moving.
    pub fn tick(&mut self, seconds: f64) -> bool {
        self.finish_tasks();
        self.reload_changed_files();
        self.update_plan();
        // An agent that is being routed again waits for the line that starts where it stands.
        let is_waiting = self.is_planning() && self.playback.is_between_lines();
        let guide = &self.planning.shown().current.guide;
        let is_walking = !is_waiting && self.playback.tick(seconds, self.document.scene(), guide);
        if self.playback.is_due_to_restart(self.scene()) {
            self.restart();
        }
        // The walk itself may have asked for a new line.
        self.update_plan();
        self.go_on_closing();
        let is_gliding = self.viewing.tick(seconds);
        is_walking || is_gliding
    }

    /// Waits for all background work, as a test or a benchmark needs to.
    #[cfg(feature = "internals")]
    pub fn settle(&mut self) {
        self.tick(0.0);
        while self.is_busy() {
            std::thread::sleep(Duration::from_micros(100));
            self.tick(0.0);
        }
    }

    fn restart(&mut self) {
        self.glide_if_following();
        self.playback.restart();
    }

    fn finish_tasks(&mut self) {
        while let Some(finish) = self.tasks.take_finished() {
            finish(self);
        }
    }

    fn cancel(&mut self, id: u64) {
        self.tasks.cancel(id);
        if !self.tasks.has(TaskKind::Save) {
            self.after_saving.clear();
        }
    }

    /// Stops what nobody will see, but lets the files that are being written finish.
    fn start_closing(&mut self) {
        self.tasks.cancel_all(|kind| !kind.writes());
        self.closing = Closing::AfterTasks(Box::new(self.document.draft().without_camera()));
        self.status = "Closing when the files are written".into();
        self.go_on_closing();
    }

    fn go_on_closing(&mut self) {
        if let Closing::AfterTasks(draft) = &self.closing {
            if **draft != self.document.draft().without_camera() {
                self.closing = Closing::No;
            } else if self.tasks().is_empty() {
                self.closing = Closing::AfterCleanUp;
            }
        }
        match self.closing {
            Closing::No | Closing::AfterTasks(_) => self.document.keep_recovery_copy(),
            Closing::AfterCleanUp | Closing::Closed => {
                self.document.drop_recovery_copy();
                if !self.document.is_writing_recovery_copy() {
                    self.closing = Closing::Closed;
                }
            }
        }
    }

    /// Shows `error`. The window stays open for it, even if it was closing.
    fn fail(&mut self, error: impl std::fmt::Display) {
        self.error = Some(error.to_string());
        self.closing = Closing::No;
    }
}
