//! What a user can ask for, and be asked.

use std::path::PathBuf;

use glam::DVec2;

use super::{CameraMove, Orphan, Wants};
use crate::level::Answer;
use crate::map::Cell;
use crate::scene::Scene;
use crate::studio::Variation;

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
    /// Plan these too, for the bench.
    Want(Wants),
    /// Open a file, with assignments as for `--set`.
    Open(PathBuf, Vec<String>),
    /// Start on this scene, untitled.
    Replace(Box<Scene>),
    /// Take back the work of a window that died.
    Recover(Orphan),
    /// Delete that work.
    Forget(Orphan),
    /// Save the scene.
    Save {
        /// Where.
        path: PathBuf,
        /// What was waiting for it.
        then: Option<Box<Self>>,
    },
    /// Drop the unsaved work, and do this.
    Discard(Box<Self>),
    /// Make a file from the scene.
    Write(Output, PathBuf),
    /// Take the look that this file holds.
    WearLook(PathBuf),
    /// Keep the ribbon as a look of this name.
    SaveLook(String),
    /// Turn the waypoints of the whole line into free points.
    FreePoints,
    /// Keep the current settings as side A.
    Pin,
    /// Exchange sides A and B.
    Swap,
    /// End the comparison with A's settings.
    KeepA,
    /// End it with the current ones.
    KeepB,
    /// Try the settings on many routes.
    Audit {
        /// How many random ones.
        routes: usize,
        /// What picks them.
        seed: u64,
        /// A scenario file to take them from instead.
        scenarios: Option<PathBuf>,
    },
    /// Take the lowest smooth that stays within this error.
    FitSmooth(f64),
    /// Hold the view against this PNG, or let go.
    Hold(Option<PathBuf>),
    /// Stop the task with this id.
    Cancel(u64),
    /// Leave the prompt unanswered.
    ClosePrompt,
    /// Hide the error.
    Dismiss,
    /// Leave.
    Quit,
}

impl Action {
    /// An edit of `scene` by `change`.
    pub fn edit(scene: &Scene, change: impl FnOnce(&mut Scene)) -> Self {
        let mut scene = Box::new(scene.clone());
        change(&mut scene);
        Self::Edit(scene)
    }

    pub(super) fn replaces_scene(&self) -> bool {
        matches!(self, Self::Open(..) | Self::Replace(_) | Self::Recover(_) | Self::Quit)
    }
}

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

/// A question for the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// This action would drop unsaved work.
    Unsaved(Box<Action>),
    /// Windows that died left work behind.
    Recover,
    /// A level has several layers that could be its walls.
    Layer {
        /// The file that was being opened.
        path: PathBuf,
        /// Its assignments so far.
        assignments: Vec<String>,
        /// The layers.
        candidates: Vec<Answer>,
        /// Its other levels.
        levels: Vec<String>,
    },
    /// A screenshot needs a file that is not beside it.
    Locate {
        /// The screenshot.
        path: PathBuf,
        /// Its assignments so far.
        assignments: Vec<String>,
        /// The key that names the file.
        key: &'static str,
        /// What is wrong.
        message: String,
    },
}
