//! Changing the draft, and what that means for the walk.

use std::time::Duration;

use super::{Brush, Editor, FRAME_WAIT, Playback};
use crate::agent::Moment;
use crate::document::Document;
use crate::limits::HEIGHT;
use crate::map::{Cell, Field};
use crate::route::Router;
use crate::scene::{Draft, Scene};
use crate::world::{Stops, World};

/// What cannot be done until the line on show is the scene's.
#[derive(Debug)]
pub(super) enum Deferred {
    ConvertToFreePoints,
    PauseAt(Moment),
}

impl Editor {
    pub(super) fn edit(&mut self, scene: Scene) {
        self.edit_draft(Draft { scene, side_a: self.document.draft().side_a.clone() });
    }

    pub(super) fn edit_draft(&mut self, draft: Draft) {
        if draft.scene.camera.view != self.scene().camera.view {
            self.glide();
        }
        if draft.without_camera() != self.document.draft().without_camera() {
            self.status.clear();
        }
        self.change(|document| document.edit(draft));
    }

    /// Lets `change` alter the document, and decides what that means for an agent in mid-walk.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Document)) {
        let old = self.scene().clone();
        change(&mut self.document);
        let new = self.scene();
        if !old.map.has_same_source(&new.map) {
            self.restart();
        } else if new.route.via != old.route.via {
            self.playback.return_to_whole_line();
        } else if new.map != old.map || new.route.goal != old.route.goal {
            self.glide_if_following();
            self.playback.reroute(&self.planning.shown().current.guide, &old.route.via);
        }
    }

    pub(super) fn paint(&mut self, cells: &[Cell], wall: bool) {
        let world = &self.guide().world;
        let mut scene = self.scene().clone();
        // Erasing the void makes floor of it, as erasing a wall does.
        let level = &world.level;
        let base =
            if !wall && world.void.is_some() { level.grid.union(&level.void) } else { level.grid.clone() };
        scene.map.paint(&base, cells.iter().copied(), wall);
        self.take_painting(scene);
    }

    pub(super) fn paint_terrain(&mut self, cells: &[Cell], brush: Brush) {
        let World { level, solid, .. } = &*self.guide().world;
        let mut scene = self.scene().clone();
        // A cost on a wall means nothing, and would only stain its art.
        let takes_paint = |cell: Cell| {
            solid.contains(cell) && !(matches!(brush, Brush::Cost(Some(_))) && solid.is_wall(cell))
        };
        for &cell in cells.iter().filter(|&&cell| takes_paint(cell)) {
            let own =
                |field: &Option<Field>, plain: f64| field.as_ref().map_or(plain, |field| field.get(cell));
            let (painted, own) = match brush {
                Brush::Cost(_) => (&mut scene.map.painted_costs, own(&level.costs, 1.0)),
                Brush::Height(_) | Brush::Raise(_) => {
                    (&mut scene.map.painted_heights, own(&level.heights, 0.0))
                }
            };
            let value = match brush {
                Brush::Cost(value) | Brush::Height(value) => value,
                Brush::Raise(rise) => Some((painted.get(cell).unwrap_or(own) + rise).clamp(-HEIGHT, HEIGHT)),
            };
            // Only what differs from the level is kept, so that the rest follows its file.
            painted.set(cell, value.filter(|value| (value - own).abs() > 1e-12));
        }
        self.take_painting(scene);
    }

    fn take_painting(&mut self, mut scene: Scene) {
        if scene.map != self.scene().map {
            // Ends that were chosen for the old walls must not wander off under the brush.
            scene.pin_ends(self.guide().world.ends());
            self.edit(scene);
            self.planning.show_painted_walls(self.document.scene());
        }
    }

    pub(super) fn swap_sides(&mut self) {
        if let Some(scene_a) = self.document.draft().scene_a() {
            self.edit_draft(Draft::comparing(scene_a, self.scene()));
        }
    }

    pub(super) fn keep_side_a(&mut self) {
        if let Some(scene_a) = self.document.draft().scene_a() {
            self.edit_draft(scene_a.into());
        }
    }

    pub(super) fn convert_to_free_points(&mut self) {
        self.playback.return_to_whole_line();
        self.after_planning.push(Deferred::ConvertToFreePoints);
    }

    pub(super) fn move_stops_clear_of_walls(&mut self) {
        let world = &self.guide().world;
        let Stops::Cells(stops) = &world.stops else { return };
        let router = Router::new(&world.walls, self.scene().curve.clearance);
        let moved: Vec<Cell> =
            stops.iter().map(|&stop| router.nearest_passable(stop.as_dvec2()).unwrap_or(stop)).collect();
        if moved == *stops {
            return self.fail("No cell nearby has that much room. Lower the clearance, or drag the marker");
        }
        let mut scene = self.scene().clone();
        scene.route.set_stops(&moved);
        self.edit(scene);
    }

    /// Asks for a new plan if the draft has changed, and shows what is ready within a frame.
    pub(super) fn update_plan(&mut self) {
        let is_new = self.planning.request(self.document.draft(), self.playback.wanted_reroute);
        // Work that has already missed its frame is not waited for again.
        let timeout = if is_new { FRAME_WAIT } else { Duration::ZERO };
        if let Some(old) = self.planning.collect(timeout, self.document.scene()) {
            let plan = self.planning.shown();
            let keeps_share = self.reference.is_some();
            self.playback.change_line(&old.current.guide, &plan.current.guide, plan.reroute, keeps_share);
            if plan.is_reloaded && plan.current.guide.world.level != old.current.guide.world.level {
                self.status = "The level changed on disk".into();
            }
            if plan.current.guide.art_notices() != old.current.guide.art_notices() {
                self.notices.retain(|notice| !old.current.guide.art_notices().contains(notice));
                self.notices.extend_from_slice(plan.current.guide.art_notices());
            }
            self.watch_files();
            if !self.is_planning() && self.plan().load_error.is_none() {
                self.document.count_from(self.planning.shown().current.guide.world.level.origin);
            }
        }
        if !self.is_planning() && !self.after_planning.is_empty() {
            for deferred in std::mem::take(&mut self.after_planning) {
                self.resume(&deferred);
            }
            self.update_plan();
        }
    }

    fn resume(&mut self, deferred: &Deferred) {
        match deferred {
            Deferred::ConvertToFreePoints => {
                let Ok(line) = &self.guide().line else { return };
                let mut scene = self.scene().clone();
                scene.route.points = line.path().waypoints().into();
                self.edit(scene);
            }
            Deferred::PauseAt(moment) => {
                self.playback = Playback::paused_at(moment, self.scene(), self.guide());
            }
        }
    }
}
