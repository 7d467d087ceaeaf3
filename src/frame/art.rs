//! Where a level's art, or a backdrop, lies on the floor.

use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::Stage;
use crate::art::{Art, Bounds};
use crate::camera::View;
use crate::guide::{Guide, World};
use crate::level::Level;
use crate::map::{Field, Grid};
use crate::scene::{Scene, WallDisplay};

/// In perspective, a canopy floats this far above the line, so that an agent in front of it is not cut off.
const CANOPY_ABOVE_LINE: f64 = 0.35;
/// Without perspective it hides everything, as in a 2D game.
const CANOPY_ABOVE_ALL: f64 = 20.0;

/// The art shows through the colours of costs.
const COST_TINT: f64 = 0.6;

/// Art, laid on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct StageArt {
    /// Its layers.
    pub art: Arc<Art>,
    /// From points of the floor to its pixels.
    pub px_from_floor: DAffine2,
    /// Walls to show as a tint.
    pub overlay: Option<Grid>,
    /// Its overhead layers hide what is less than this far above the ground.
    pub canopy_height: f64,
}

/// How high the walls of `scene` are drawn. On art they lie flat, unless they are raised.
pub fn wall_height(scene: &Scene, guide: &Guide) -> f64 {
    if guide.has_art() && scene.stage.walls != WallDisplay::Raised { 0.0 } else { scene.stage.wall_height }
}

impl Stage {
    /// This stage with the art that `guide` has read, which shows all but what was painted on the level.
    pub(super) fn with_art(mut self, scene: &Scene, guide: &Guide, view: &View) -> Self {
        let Some(art) = guide.art.as_ref().and_then(|art| art.shown()) else { return self };
        let world = &guide.world;
        let px_from_floor = if scene.stage.backdrop.is_some() {
            DAffine2::from_scale(art.frame.size())
                * Backdrop::new(scene, &world.level).floor_from_shares().inverse()
        } else {
            world.level.units.screen_from_cells()
        };
        if !px_from_floor.is_finite() || !px_from_floor.inverse().is_finite() {
            return self;
        }
        let mut overlay = None;
        if scene.stage.walls != WallDisplay::Raised {
            self.grid = world.solid.cleared();
            overlay = (!scene.map.painted.is_empty()).then(|| world.solid.difference(&world.level.grid));
        }
        let above_line = scene.curve.height + scene.ribbon.width / 2.0 + CANOPY_ABOVE_LINE;
        let canopy_height = if view.camera.lens == 0.0 { CANOPY_ABOVE_ALL } else { above_line };
        self.art = Some(StageArt { art: Arc::clone(art), px_from_floor, overlay, canopy_height });
        self.settings.wall_height = wall_height(scene, guide);
        self.settings.grid = false;
        self.cost_tint = COST_TINT;
        let painted = &scene.map.painted_costs;
        self.costs = (!painted.is_empty()).then(|| painted.over(Field::filled(world.solid.size(), 1.0)));
        let covered_cells = art.area / px_from_floor.matrix2.determinant().abs();
        if scene.stage.walls == WallDisplay::Overlay
            || scene.stage.backdrop.is_none() && is_sparse(covered_cells, world)
        {
            self.show_cells(scene, world);
        }
        self
    }

    /// Shows the walls, the costs and the grid over its art, if it has any.
    pub fn show_cells(&mut self, scene: &Scene, world: &World) {
        let Some(art) = &mut self.art else { return };
        if scene.stage.walls != WallDisplay::Raised {
            art.overlay = Some(world.solid.clone());
        }
        self.settings.grid = scene.stage.grid;
        self.costs.clone_from(&world.costs);
    }
}

/// Whether art that covers so many cells can show neither the walls nor the floor, as when its main image is missing.
fn is_sparse(covered_cells: f64, world: &World) -> bool {
    let floor = world.walls.size().element_product() as usize - world.walls.wall_count();
    2.0 * covered_cells < floor.min(world.solid.wall_count()) as f64
}

/// The place of a backdrop. It stands upright in the level's editor, so on an isometric map it lies at an angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backdrop {
    screen_from_floor: DAffine2,
    /// Its top left and bottom right corners, in the editor's plane.
    corners: [DVec2; 2],
}

impl Backdrop {
    /// The place that `scene` gives it on `level`.
    pub fn new(scene: &Scene, level: &Level) -> Self {
        let screen_from_floor = level.units.screen_from_cells();
        let map =
            Bounds::sized(DVec2::splat(-0.5), level.grid.size().as_dvec2()).transformed(screen_from_floor);
        let given = scene.stage.backdrop_corners;
        let corners = given.map(|corners| corners.map(|corner| screen_from_floor.transform_point2(corner)));
        Self { screen_from_floor, corners: corners.unwrap_or([map.low, map.high]) }
    }

    /// From the picture, which spans 0 to 1, to the floor.
    pub fn floor_from_shares(&self) -> DAffine2 {
        let [first, last] = self.corners;
        self.screen_from_floor.inverse() * DAffine2::from_scale_angle_translation(last - first, 0.0, first)
    }

    /// The value of `stage.backdrop_corners` that puts the picture's corners at these shares of this place.
    pub fn corners_at(&self, shares: [DVec2; 2]) -> [DVec2; 2] {
        // A thousandth of a tile is less than a pixel, and keeps the scene file readable.
        shares.map(|share| (self.floor_from_shares().transform_point2(share) * 1000.0).round() / 1000.0)
    }

    /// The same for the place that is as wide, and in which a picture of `size` is not distorted.
    pub fn corners_for_shape(&self, size: DVec2) -> [DVec2; 2] {
        let stretch = ((self.corners[1] - self.corners[0]) / size).abs();
        let half_height = stretch.x / stretch.y / 2.0;
        self.corners_at([DVec2::new(0.0, 0.5 - half_height), DVec2::new(1.0, 0.5 + half_height)])
    }
}
