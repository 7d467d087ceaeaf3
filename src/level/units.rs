//! Where a level's editor shows a cell.

use glam::{DAffine2, DAffine3, DVec2, DVec3};

/// The plane that a level lies in, and which way its second axis points on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    /// x and y, with y down: Tiled, LDtk, Godot and plain grids. Heights go along z.
    Screen,
    /// x and y, with y up: Unity in 2D. Heights go along -z, towards the camera.
    UnityXy,
    /// x and z: a Unity Grid that lies flat. Heights go along y.
    UnityXz,
}

/// A level's own coordinates: pixels in Tiled, LDtk and Godot, world units in Unity, and otherwise cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    /// From cells, whose centres are on whole numbers, to the two axes of the plane.
    pub from_cells: DAffine2,
    /// The plane.
    pub plane: Plane,
    /// Where the plane crosses the third axis.
    pub depth: f64,
}

impl Default for Units {
    fn default() -> Self {
        Self::screen(DAffine2::IDENTITY)
    }
}

impl Units {
    pub(super) fn screen(from_cells: DAffine2) -> Self {
        Self { from_cells, plane: Plane::Screen, depth: 0.0 }
    }

    /// The length of one tile, for heights and widths: the side of a square with a cell's area.
    pub fn scale(&self) -> f64 {
        self.from_cells.matrix2.determinant().abs().sqrt()
    }

    /// From cells to the plane as its editor shows it, with y down.
    pub(crate) fn screen_from_cells(&self) -> DAffine2 {
        let down = if self.plane == Plane::Screen { 1.0 } else { -1.0 };
        DAffine2::from_scale(DVec2::new(1.0, down)) * self.from_cells
    }

    /// The yaw and pitch, in radians, from which square cells look as they do in the editor. Nothing if that is
    /// straight down with x to the right.
    pub(crate) fn slant(&self) -> Option<(f64, f64)> {
        let matrix = self.screen_from_cells().matrix2;
        let rightwards = matrix.row(0);
        let squash = (matrix.determinant().abs() / rightwards.length_squared()).min(1.0);
        (rightwards.y.abs() > 1e-6 || squash < 0.999).then(|| (rightwards.to_angle(), squash.asin()))
    }

    /// From `[x, height, y]` in tiles to the level's three axes.
    pub fn world_from_tiles(&self) -> DAffine3 {
        let (in_space, normal, up): (fn(DVec2) -> DVec3, _, _) = match self.plane {
            Plane::Screen => (|flat| flat.extend(0.0), DVec3::Z, DVec3::Z),
            Plane::UnityXy => (|flat| flat.extend(0.0), DVec3::Z, DVec3::NEG_Z),
            Plane::UnityXz => (|flat| DVec3::new(flat.x, 0.0, flat.y), DVec3::Y, DVec3::Y),
        };
        let DAffine2 { matrix2, translation } = self.from_cells;
        let origin = in_space(translation) + normal * self.depth;
        DAffine3::from_cols(in_space(matrix2.x_axis), up * self.scale(), in_space(matrix2.y_axis), origin)
    }

    /// The position of `point`, in cells, at `height` tiles above the floor.
    pub fn position(&self, point: DVec2, height: f64) -> DVec3 {
        self.world_from_tiles().transform_point3(DVec3::new(point.x, height, point.y))
    }
}
