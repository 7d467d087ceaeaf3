//! From tiles to the game's units and axes.

use glam::{DMat3, DVec2, DVec3};

use crate::scene::{Axes, ExportSettings};

impl Axes {
    /// Takes Wayline's `[x, height, y]` to these axes. Its transpose takes it back.
    pub(super) fn basis(self) -> DMat3 {
        match self {
            Self::YUp => DMat3::IDENTITY,
            Self::Unity => DMat3::from_cols(DVec3::X, DVec3::Y, DVec3::NEG_Z),
            Self::ZUp => DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y),
        }
    }
}

impl ExportSettings {
    /// Where `point` of the map, `height` tiles above the floor, is in the game.
    pub fn position(&self, point: DVec2, height: f64) -> DVec3 {
        self.origin + self.axes.basis() * DVec3::new(point.x, height, point.y) * self.tile_size
    }
}
