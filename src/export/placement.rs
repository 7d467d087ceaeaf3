//! From tiles to the game's units and axes.

use glam::{DMat3, DVec2, DVec3};

use crate::map::Cell;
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
        let offset = point - self.origin_cell.as_dvec2();
        self.origin + self.axes.basis() * DVec3::new(offset.x, height, offset.y) * self.tile_size
    }

    /// The same placement, with `origin` at cell `[0, 0]`.
    pub(super) fn counted_from_first_cell(&self) -> Self {
        Self { origin: self.position(DVec2::ZERO, 0.0), origin_cell: Cell::ZERO, ..self.clone() }
    }
}
