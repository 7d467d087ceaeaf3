//! What a scene places on its level: painted walls, costs and heights, and the cells and points that must
//! stay on their tiles.

use std::borrow::Cow;
use std::path::Path;

use super::{MapSettings, Names, Scene};
use crate::files;
use crate::level::Selection;
use crate::level::art::ART_EXTENSIONS;
use crate::map::{Cell, Cells, Grid, Painted};

impl MapSettings {
    /// Whether the scene itself holds walls, costs or heights that somebody drew.
    pub fn holds_walls(&self) -> bool {
        self.rows.is_some() || *self != self.unpainted()
    }

    /// The files that it names.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.file, &self.cost_file, &self.height_file].into_iter().filter_map(Option::as_deref)
    }

    /// Whether its file is of a kind that can have art, or is a scene that may name one.
    pub(crate) fn may_have_art(&self) -> bool {
        let extension = self.file.as_deref().map(files::extension).unwrap_or_default();
        extension == "toml" || ART_EXTENSIONS.contains(&extension.as_str())
    }

    /// Takes the walls from the file as `selection` says.
    pub fn select(&mut self, selection: Selection) {
        self.layer = Names(selection.layers);
        self.passable = Names(selection.passable);
        self.level = selection.level;
        self.values = selection.values;
        self.invert = selection.invert;
    }

    /// Makes `cells` wall or floor. `base` is the map as its source gives it.
    pub fn paint(&mut self, base: &Grid, cells: impl IntoIterator<Item = Cell>, wall: bool) {
        let has_own_rows = self.file.is_none() && self.generator.is_none();
        for cell in cells.into_iter().filter(|&cell| base.contains(cell)) {
            if has_own_rows && self.rows.as_ref().unwrap_or(base).is_wall(cell) != wall {
                self.rows.get_or_insert_with(|| base.clone()).set_wall(cell, wall);
            }
            // Edits to a file or a generated map lie on top of it, so they outlast a reload.
            let is_edit = !has_own_rows && base.is_wall(cell) != wall;
            self.painted.set(cell, is_edit && wall);
            self.erased.set(cell, is_edit && !wall);
        }
    }

    /// The same source of walls, with nothing painted or erased.
    pub(crate) fn unpainted(&self) -> Self {
        Self {
            painted: Cells::default(),
            erased: Cells::default(),
            painted_costs: Painted::default(),
            painted_heights: Painted::default(),
            ..self.clone()
        }
    }

    /// Whether `other` differs in nothing but what was painted.
    pub(crate) fn has_same_source(&self, other: &Self) -> bool {
        let source = |map: &Self| Self { rows: None, origin: None, ..map.unpainted() };
        let same_size = match (&self.rows, &other.rows) {
            (Some(own), Some(other)) => own.size() == other.size(),
            _ => true,
        };
        same_size && source(self) == source(other)
    }

    /// Whether at most one key gives the whole map, as a scene file requires.
    pub(crate) fn has_one_source(&self) -> bool {
        let given = [self.rows.is_some(), self.file.is_some(), self.generator.is_some()];
        given.into_iter().filter(|&given| given).count() <= 1
    }
}

impl Scene {
    /// This scene with its cells counted from the tile `origin`, each still on the tile where it was.
    ///
    /// Cell `[0, 0]` is a level's top left tile, so the level's origin changes when it grows to the left or
    /// upwards. A level of fixed size has none.
    pub(crate) fn counted_from(&self, origin: Option<Cell>) -> Cow<'_, Self> {
        let Some(origin) = origin.filter(|&origin| self.map.origin != Some(origin)) else {
            return Cow::Borrowed(self);
        };
        let shift = self.shift_to(Some(origin));
        let shifted = |cells: &Cells| {
            let mut shifted = Cells::default();
            for cell in cells.iter() {
                shifted.set(cell + shift, true);
            }
            shifted
        };
        let mut scene = self.clone();
        scene.map.origin = Some(origin);
        scene.map.painted = shifted(&self.map.painted);
        scene.map.erased = shifted(&self.map.erased);
        scene.map.painted_costs = self.map.painted_costs.shifted(shift);
        scene.map.painted_heights = self.map.painted_heights.shifted(shift);
        scene.route.start = self.route.start.map(|cell| cell + shift);
        scene.route.goal = self.route.goal.map(|cell| cell + shift);
        scene.route.via = self.route.via.iter().map(|&cell| cell + shift).collect();
        scene.route.points = self
            .route
            .points
            .edited(self.route.points.iter().map(|&point| point + shift.as_dvec2()).collect());
        scene.camera.center = self.camera.center.map(|point| point + shift.as_dvec2());
        for shot in scene.output.shots.0.values_mut() {
            shot.camera.center = shot.camera.center.map(|point| point + shift.as_dvec2());
        }
        scene.stage.backdrop_corners =
            self.stage.backdrop_corners.map(|corners| corners.map(|point| point + shift.as_dvec2()));
        scene.export.origin_cell += shift;
        Cow::Owned(scene)
    }

    /// What [`Scene::counted_from`] adds to each cell.
    pub(crate) fn shift_to(&self, origin: Option<Cell>) -> Cell {
        // Further than this, the level has nothing in common with the one that the cells were placed on.
        const FURTHEST: u32 = 2 * crate::limits::MAP_SIDE;
        match (self.map.origin, origin) {
            (Some(old), Some(new)) if old.chebyshev_distance(new) <= FURTHEST => old - new,
            _ => Cell::ZERO,
        }
    }
}
