//! Every setting, as plain data that is cheap to clone and compare.
//!
//! Undo steps, A/B sides, the cells of a sweep and saved screenshots are all scenes.

pub(crate) mod change;
mod choices;
mod declare;
pub(crate) mod draft;
mod free_points;
pub(crate) mod look;
pub(crate) mod manual;
mod map;
pub(crate) mod meta;
mod migrate;
mod names;
pub(crate) mod parameter;
pub(crate) mod parameters;
pub(crate) mod points;
pub(crate) mod presets;
mod rewrite;
mod ribbon;
pub(crate) mod saved_looks;
mod shots;
mod terrain;
pub(crate) mod text;
pub(crate) mod value;

use std::path::{Path, PathBuf};

use glam::DVec2;

use crate::map::Cell;
pub use crate::style::{
    Align, Anchor, Blend, Caps, Draw, EmbeddedTexture, GradientMode, Key, Keys, Pattern, PlacedKey,
    PlacedKeys, Position, PositionError, Rgb, TextureMode, TextureSource, Width,
};
pub(crate) use change::Change;
pub use choices::{Axes, ColorSpace, ExportUnits, Shape, Theme, Thinning, Viewpoint, Vision, WallDisplay};
pub(crate) use draft::Draft;
pub use free_points::Points;
pub(crate) use meta::{Group, PipelineStage, Scope};
pub use names::Names;
pub(crate) use parameter::Parameter;
pub use parameter::SettingError;
pub use parameters::{
    AgentSettings, CameraSettings, CurveSettings, ExportSettings, MapSettings, OutputSettings,
    RibbonSettings, RouteSettings, Scene, StageSettings,
};
pub(crate) use parameters::{LevelOptions, LineOptions, PARAMETERS, PathOptions, RouteOptions, WorldOptions};
pub use ribbon::LineStyle;
pub use shots::{NamedShot, NamedShots};
pub use terrain::NamedNumbers;
pub(crate) use text::SceneText;
pub(crate) use value::Control;

/// The version of the scene format that this release writes. It reads every earlier one too.
pub const FORMAT: i64 = 2;

/// Where the waypoints of a line come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteMode {
    /// From a search between cells.
    Searched,
    /// From `route.points`, as they are.
    FreePoints,
}

impl RouteMode {
    /// The mode of a scene that has `points` for `route.points`.
    pub(crate) fn of(points: &[DVec2]) -> Self {
        if points.is_empty() { Self::Searched } else { Self::FreePoints }
    }
}

impl RouteSettings {
    /// Where the waypoints come from.
    pub fn mode(&self) -> RouteMode {
        RouteMode::of(&self.points)
    }

    /// Sets the start, the via cells and the goal to `stops`, of which there are at least two.
    pub(crate) fn set_stops(&mut self, stops: &[Cell]) {
        self.start = Some(stops[0]);
        self.via = stops[1..stops.len() - 1].to_vec();
        self.goal = Some(stops[stops.len() - 1]);
    }
}

impl Scene {
    /// The files that it names.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let texture = self.ribbon.texture.as_ref().and_then(TextureSource::file);
        self.map.files().chain(texture).chain(self.stage.backdrop.as_deref())
    }

    /// These settings on another map, without the keys that belong to this one.
    pub fn on_map(&self, map: MapSettings) -> Self {
        Self { map, ..self.with_keys_of(&Self::default(), |row| row.meta.scope == Scope::Level) }
    }

    /// This scene with the keys of `other` that shape and style the line.
    pub fn with_tuning_of(&self, other: &Self) -> Self {
        self.with_keys_of(other, |row| row.meta.scope == Scope::Tuning)
    }

    /// This scene with those keys of `other` that `is_taken`.
    pub(crate) fn with_keys_of(&self, other: &Self, is_taken: impl Fn(&Parameter) -> bool) -> Self {
        let mut scene = self.clone();
        for row in PARAMETERS.iter().filter(|row| is_taken(row)) {
            row.copy(other, &mut scene);
        }
        scene
    }

    /// The first stage of the pipeline that has to be redone to get from this scene's line to `other`'s.
    pub(crate) fn first_changed_stage(&self, other: &Self) -> PipelineStage {
        let changed = PARAMETERS.iter().filter(|row| row.differs(self, other));
        changed.map(|row| row.stage).min().unwrap_or(PipelineStage::Output)
    }

    /// This scene on a plain route from `start` to `goal`.
    pub fn between(&self, start: Cell, goal: Cell) -> Self {
        let route = RouteSettings { start: Some(start), goal: Some(goal), ..RouteSettings::default() };
        Self { route, ..self.clone() }.with_tuning_of(self)
    }

    /// This scene with the default camera, for telling an edit from looking around.
    pub(crate) fn without_camera(&self) -> Self {
        Self { camera: CameraSettings::default(), ..self.clone() }
    }

    /// Writes down the start and the goal that were chosen, so that a change of the walls leaves them alone.
    pub(crate) fn pin_ends(&mut self, ends: Option<[Cell; 2]>) {
        if let Some([start, goal]) = ends {
            self.route.start.get_or_insert(start);
            self.route.goal.get_or_insert(goal);
        }
    }

    /// Passes the path of each file that it names through `change`.
    pub(crate) fn map_paths(&mut self, change: impl Fn(&Path) -> PathBuf) {
        for path in
            [&mut self.map.file, &mut self.map.cost_file, &mut self.map.height_file].into_iter().flatten()
        {
            *path = change(path);
        }
        if let Some(path) = &mut self.stage.backdrop {
            *path = change(path);
        }
        if let Some(TextureSource::File(path)) = &mut self.ribbon.texture {
            *path = change(path);
        }
    }
}
