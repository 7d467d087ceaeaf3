//! From tiles to the game's units and axes.

use glam::{DAffine2, DAffine3, DMat3, DVec2, DVec3, Vec3Swizzles};

use crate::curve::Line;
use crate::level::{Plane, Units};
use crate::scene::{Axes, ExportSettings, ExportUnits};

impl Axes {
    /// Takes Wayline's `[x, height, y]` to these axes. Its transpose takes it back.
    pub(super) fn basis(self) -> DMat3 {
        match self {
            Self::YUp => DMat3::IDENTITY,
            Self::Unity => DMat3::from_cols(DVec3::X, DVec3::Y, DVec3::NEG_Z),
            Self::ZUp => DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y),
            Self::Screen => DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::Y),
        }
    }
}

/// Where the map lies in the game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// From `[x, height, y]` in tiles to the game.
    pub game_from_tiles: DAffine3,
    /// From tiles to a drawing of the map from above, in the game's units, with y down.
    pub drawing_from_tiles: DAffine2,
    /// One tile in the game's units, for heights and widths.
    pub tile_size: f64,
    /// The game's axes.
    pub axes: Axes,
}

impl Placement {
    /// The placement that `export` asks for, on a level whose own coordinates are `level`.
    pub fn new(export: &ExportSettings, level: &Units) -> Self {
        let axes = export.axes;
        match (export.units, level.plane) {
            (ExportUnits::Tiles, _) => {
                let matrix = axes.basis() * export.tile_size;
                let origin_cell = export.origin_cell.as_dvec2();
                let origin = export.origin - matrix * DVec3::new(origin_cell.x, 0.0, origin_cell.y);
                let drawn_origin = (axes.basis().transpose() * origin).xz();
                Self {
                    game_from_tiles: DAffine3::from_mat3_translation(matrix, origin),
                    drawing_from_tiles: DAffine2::from_translation(drawn_origin)
                        * DAffine2::from_scale(DVec2::splat(export.tile_size)),
                    tile_size: export.tile_size,
                    axes,
                }
            }
            // A 2D editor has no third axis, so `axes` says where the height goes.
            (ExportUnits::Level, Plane::Screen) => Self {
                game_from_tiles: DAffine3::from_mat3(axes.basis() * Axes::Screen.basis().transpose())
                    * level.world_from_tiles(),
                drawing_from_tiles: level.from_cells,
                tile_size: level.scale(),
                axes,
            },
            (ExportUnits::Level, Plane::UnityXy | Plane::UnityXz) => Self {
                game_from_tiles: level.world_from_tiles(),
                drawing_from_tiles: DAffine2::from_scale(DVec2::new(1.0, -1.0)) * level.from_cells,
                tile_size: level.scale(),
                axes: Axes::Unity,
            },
        }
    }

    /// The same for a component that runs in Unity, whose axes are left-handed.
    pub fn for_unity(export: &ExportSettings, level: &Units) -> Self {
        let axes = if export.axes == Axes::YUp { Axes::Unity } else { export.axes };
        let mut placement = Self::new(&ExportSettings { axes, ..export.clone() }, level);
        // Its 2D camera looks along +z, where a line would lie behind the floor.
        if placement.axes != Axes::Unity {
            placement.game_from_tiles.matrix3.y_axis *= -1.0;
        }
        placement
    }

    /// A step across, one up and one down the map, and the centre of cell `[0, 0]`.
    pub fn columns(&self) -> [DVec3; 4] {
        // Adding zero turns -0 into 0.
        self.game_from_tiles.to_cols_array_2d().map(|column| DVec3::from(column) + 0.0)
    }

    /// Where `point` of the map, `height` tiles above the floor, is in the game.
    pub fn position(&self, point: DVec2, height: f64) -> DVec3 {
        self.game_from_tiles.transform_point3(DVec3::new(point.x, height, point.y))
    }

    /// The game's direction away from the floor.
    pub fn up(&self) -> DVec3 {
        self.game_from_tiles.matrix3.y_axis / self.tile_size
    }

    /// Whether a tile is square in the game. On an isometric map it is not, and lengths depend on direction.
    pub fn has_square_tiles(&self) -> bool {
        let [across, down] = [self.drawing_from_tiles.matrix2.x_axis, self.drawing_from_tiles.matrix2.y_axis];
        across.dot(down) == 0.0 && across.length_squared() == down.length_squared()
    }

    /// The distance along `line` to each of its samples, in the game's units.
    pub fn distances(self, line: &Line) -> impl Iterator<Item = f64> {
        let has_square_tiles = self.has_square_tiles();
        let mut last = DVec3::new(line.samples()[0].x, line.heights()[0], line.samples()[0].y);
        let mut total = 0.0;
        line.positions().zip(line.distances()).map(move |(sample, &distance)| {
            if has_square_tiles {
                return distance * self.tile_size;
            }
            total += self.game_from_tiles.transform_vector3(sample - last).length();
            last = sample;
            total
        })
    }
}
