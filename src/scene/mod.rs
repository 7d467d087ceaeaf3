//! The document: every setting, as plain data that is cheap to clone and compare.
//!
//! Undo steps, A/B sides, the cells of a sweep and saved screenshots are all scenes.

pub mod library;
pub mod manual;
mod parameter;
mod parameters;
pub mod points;
pub mod recorded;
mod setting;
mod text;

use std::path::Path;

use crate::choice::choice;
use crate::curve::Shape;
use crate::level::Selection;
use crate::map::{Cell, Cells, Grid};
use crate::style::TextureSource;
pub use parameter::{Change, Parameter, SettingError};
pub use parameters::*;
pub use setting::{Control, FilePath};

/// The version of the scene format that this release reads and writes.
pub const FORMAT: i64 = 1;

choice! {
    /// How the camera looks at the map.
    Viewpoint {
        /// In perspective, from any side.
        Orbit = "orbit",
        /// Straight down, without perspective: x to the right, y down.
        Top = "top",
        /// From behind the agent.
        Follow = "follow",
    }
}

choice! {
    /// The colours of the stage and the panels.
    Theme {
        /// Night blue.
        Dark = "dark",
        /// Paper white.
        Light = "light",
    }
}

choice! {
    /// The axes of exported positions. With each of them the level, seen from above, is unmirrored.
    Axes {
        /// Right-handed, Y up: `[x, height, y]`, as in glTF, Godot and Bevy.
        YUp = "y-up",
        /// Left-handed, Y up: `[x, height, -y]`.
        Unity = "unity",
        /// Right-handed, Z up: `[x, -y, height]`, as in Blender.
        ZUp = "z-up",
    }
}

impl Scene {
    /// The files that it names.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.map.file.as_deref().into_iter().chain(self.ribbon.texture.as_ref().and_then(TextureSource::file))
    }

    /// These settings on another map, without the places that belong to this one.
    pub fn on_map(&self, map: MapSettings) -> Self {
        let camera = CameraSettings { view: self.camera.view, ..CameraSettings::default() };
        Self { map, route: RouteSettings::default(), camera, ..self.clone() }.tuned_like(self)
    }

    /// This scene with the settings of `other` that shape and style the line. Its map, stops and camera stay.
    pub fn tuned_like(&self, other: &Self) -> Self {
        let RouteSettings { diagonals, waypoints, .. } = other.route;
        let route = RouteSettings { diagonals, waypoints, ..self.route.clone() };
        Self { route, curve: other.curve.clone(), ribbon: other.ribbon.clone(), ..self.clone() }
    }

    /// This scene on a plain route from `start` to `goal`.
    pub fn between(&self, start: Cell, goal: Cell) -> Self {
        let route = RouteSettings { start: Some(start), goal: Some(goal), ..RouteSettings::default() };
        Self { route, ..self.clone() }.tuned_like(self)
    }

    /// This scene with the default camera, for telling an edit from looking around.
    pub fn without_camera(&self) -> Self {
        Self { camera: CameraSettings::default(), ..self.clone() }
    }

    /// Writes down the ends that were chosen, so that no later edit chooses them anew.
    pub fn pin_ends(&mut self, ends: Option<[Cell; 2]>) {
        self.route.start = self.route.start.or(ends.map(|[start, _]| start));
        self.route.goal = self.route.goal.or(ends.map(|[_, goal]| goal));
    }

    /// Passes the path of each file that it names through `change`.
    fn move_files(&mut self, change: impl Fn(&Path) -> FilePath) {
        if let Some(path) = &mut self.map.file {
            *path = change(path);
        }
        if let Some(TextureSource::File(path)) = &mut self.ribbon.texture {
            *path = change(path);
        }
    }
}

impl CurveSettings {
    /// How the curve is laid through its waypoints.
    pub fn shape(&self) -> Shape {
        Shape { alpha: self.alpha, smooth: self.smooth }
    }
}

impl MapSettings {
    /// The part of `map.file` that holds the walls.
    pub fn selection(&self) -> Selection {
        Selection {
            layers: self.layer.iter().cloned().collect(),
            passable: vec![],
            level: self.level.clone(),
            values: self.values.clone(),
            invert: self.invert,
        }
    }

    /// Whether the scene itself holds walls that somebody drew.
    pub fn holds_walls(&self) -> bool {
        self.rows.is_some() || !self.painted.is_empty() || !self.erased.is_empty()
    }

    /// `base`, the map as its source gives it, with the painted and erased cells applied.
    pub fn painted_over(&self, base: &Grid) -> Grid {
        let mut grid = base.clone();
        for (cells, wall) in [(&self.painted, true), (&self.erased, false)] {
            cells.iter().for_each(|cell| grid.set_wall(cell, wall));
        }
        grid
    }

    /// Makes `cells` wall or floor. `base` is the map as its source gives it.
    pub fn paint(&mut self, base: &Grid, cells: impl IntoIterator<Item = Cell>, wall: bool) {
        let own_rows = self.file.is_none() && self.generator.is_none();
        for cell in cells.into_iter().filter(|&cell| base.contains(cell)) {
            if own_rows && self.rows.as_ref().unwrap_or(base).is_wall(cell) != wall {
                self.rows.get_or_insert_with(|| base.clone()).set_wall(cell, wall);
            }
            // Edits to a file or a generated map lie on top of it, so they outlast a reload.
            let is_edit = !own_rows && base.is_wall(cell) != wall;
            self.painted.set(cell, is_edit && wall);
            self.erased.set(cell, is_edit && !wall);
        }
    }

    /// The same source of walls, with nothing painted or erased.
    pub fn unpainted(&self) -> Self {
        Self { painted: Cells::default(), erased: Cells::default(), ..self.clone() }
    }

    /// Whether at most one key gives the whole map, as a scene file requires.
    pub fn has_one_source(&self) -> bool {
        [self.rows.is_some(), self.file.is_some(), self.generator.is_some()]
            .iter()
            .filter(|&&given| given)
            .count()
            <= 1
    }
}
