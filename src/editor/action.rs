//! What a user can ask for, and be asked.

use std::path::PathBuf;

use glam::DVec2;

use super::{AuditRequest, CameraMove, Extras, GameExport, LookAction, OpenRequest, Output};
use crate::document::{DiskState, Obstacle, RecoveryCopy};
use crate::level::Question;
use crate::map::Cell;
use crate::scene::Scene;
use crate::tune::Goal;

/// One thing that a user does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Take this scene. Edits up to the next [`Action::EndGesture`] are one step of undo.
    Edit(Box<Scene>),
    /// Make cells wall or floor.
    Paint {
        /// The cells.
        cells: Vec<Cell>,
        /// Wall, or else floor.
        wall: bool,
    },
    /// Change the cost or the height of cells.
    PaintTerrain {
        /// The cells, each once.
        cells: Vec<Cell>,
        /// What is done to each.
        brush: Brush,
    },
    /// The pointer is up: the next edit is a new step.
    EndGesture,
    /// Go back a step.
    Undo,
    /// Go forward a step.
    Redo,
    /// Run or pause the clock.
    Play(bool),
    /// Put the agent back at the start.
    Restart,
    /// Put the agent at this share of the line.
    Scrub(f64),
    /// Drive the agent this way over the floor, or with nothing, let it walk the line again.
    Steer(Option<DVec2>),
    /// The view is now this many pixels.
    Resize(DVec2),
    /// Move the camera.
    Camera(CameraMove),
    /// Work these out too, for the bench.
    PlanExtras(Extras),
    /// Put another document in the editor.
    Open(OpenRequest),
    /// Delete the work of a window that died.
    DeleteRecoveryCopy(RecoveryCopy),
    /// Save the scene.
    Save(SaveRequest),
    /// Settle each conflict with the scene file for the value that the file has.
    TakeConflictsFromDisk,
    /// Do this without asking about unsaved work.
    Discard(Box<Self>),
    /// Make a file from the scene.
    Write(Output, PathBuf),
    /// Make a still for the clipboard.
    Copy(Output),
    /// Draw this sheet to be looked at, or with nothing, drop the one that was.
    PreviewSheet(Option<Output>),
    /// Keep the camera and the agent's place as a shot of this name.
    KeepShot(String),
    /// Go to the shot of this name.
    ShowShot(String),
    /// Write the component and the settings into a game's folder, or first ask what has to be asked.
    ExportToGame(GameExport),
    /// Stop doing that on each save.
    StopRepeatingExport,
    /// Take the look that this file holds.
    ApplyLook(PathBuf),
    /// Change the user's looks.
    ChangeLooks(LookAction),
    /// Measure the line against what is behind it.
    MeasureLineContrast,
    /// Find where in the level the look fails.
    MeasureLevelContrast,
    /// Turn the waypoints of the whole line into free points.
    ConvertToFreePoints,
    /// Move each stop that is too near a wall for the clearance to the nearest cell that is not.
    MoveStopsClearOfWalls,
    /// Keep the current tuning as side A.
    Pin,
    /// Exchange sides A and B.
    Swap,
    /// End the comparison with A's tuning.
    KeepA,
    /// End it with the current one.
    KeepB,
    /// Try the settings on many routes.
    Audit(AuditRequest),
    /// Take the lowest smooth that stays within this error.
    FitSmooth(f64),
    /// Find the curve settings that serve this goal best, and take them.
    Tune(Goal),
    /// Compare the view with this PNG, or with none.
    SetReference(Option<PathBuf>),
    /// Stop the task with this id.
    Cancel(u64),
    /// Put the question that reading the open level again has raised.
    AskAboutWalls,
    /// Leave the prompt unanswered.
    ClosePrompt,
    /// Hide the error.
    DismissError,
    /// Hide the notices.
    DismissNotices,
    /// Leave.
    Quit,
}

impl Action {
    /// An edit of `scene` by `change`.
    #[cfg(feature = "internals")]
    pub fn edit(scene: &Scene, change: impl FnOnce(&mut Scene)) -> Self {
        let mut scene = Box::new(scene.clone());
        change(&mut scene);
        Self::Edit(scene)
    }

    /// Opening the file at `path`.
    pub fn open(path: impl Into<PathBuf>) -> Self {
        Self::Open(super::Openable::File(path.into()).into())
    }

    /// Saving to `path`.
    #[cfg(feature = "internals")]
    pub fn save(path: impl Into<PathBuf>) -> Self {
        Self::Save(SaveRequest { path: path.into(), overwrite: None, then: None })
    }

    /// This action, with no question about unsaved work.
    pub fn discarding(self) -> Self {
        Self::Discard(Box::new(self))
    }

    pub(super) fn closes_document(&self) -> bool {
        matches!(self, Self::Open(_) | Self::Quit)
    }
}

/// What a stroke does to the terrain. With nothing for a value, a cell gets back what its level gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    /// Sets the cost.
    Cost(Option<f64>),
    /// Sets the height.
    Height(Option<f64>),
    /// Adds this to the height.
    Raise(f64),
}

/// Where and how to save.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveRequest {
    /// The scene file.
    pub path: PathBuf,
    /// The state of that file that the user has agreed to replace.
    pub overwrite: Option<DiskState>,
    /// What was waiting for the save.
    pub then: Option<Box<Action>>,
}

/// A question for the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// This action would drop unsaved work.
    Unsaved(Box<Action>),
    /// A save was not made.
    SaveBlocked {
        /// Why not.
        obstacle: Obstacle,
        /// The save that would go ahead all the same, unless the file is read-only.
        retry: SaveRequest,
    },
    /// This export has caveats to be read, or edited files to replace, and has written nothing yet.
    GameExport(GameExport),
    /// Windows that died left work behind.
    Recover,
    /// A level leaves its walls in doubt.
    Walls {
        /// What was being opened; nothing if it is the open level that has changed.
        request: Option<OpenRequest>,
        /// What has to be settled.
        question: Question,
    },
    /// A scene or a screenshot needs a file that is not where it says.
    Locate {
        /// What was being opened.
        request: OpenRequest,
        /// The key that names the file.
        key: &'static str,
        /// What is wrong.
        message: String,
    },
}
