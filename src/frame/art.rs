//! Where a level's art, or a backdrop, lies on the floor.

use std::sync::Arc;

use glam::{DAffine2, DVec2};

use crate::art::{Art, Bounds};
use crate::guide::Guide;
use crate::level::Level;
use crate::scene::Scene;

/// Art, laid on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct StageArt {
    /// Its layers.
    pub art: Arc<Art>,
    /// From points of the floor to its pixels.
    pub px_from_floor: DAffine2,
}

impl StageArt {
    /// The art that `guide` has read, placed as `scene` says.
    pub fn new(scene: &Scene, guide: &Guide) -> Option<Self> {
        let art = Arc::clone(guide.art.as_ref()?.shown()?);
        let level = &guide.world.level;
        let px_from_floor = if scene.stage.backdrop.is_some() {
            DAffine2::from_scale(art.frame.size()) * Backdrop::new(scene, level).floor_from_shares().inverse()
        } else {
            level.units.screen_from_cells()
        };
        px_from_floor.is_finite().then_some(Self { art, px_from_floor })
    }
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
