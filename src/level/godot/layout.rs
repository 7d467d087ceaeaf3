//! Where a tile set puts the tile with given coordinates.

use glam::{DAffine2, DMat2, DVec2, IVec2, Vec2Swizzles};

use super::file::{self, Part};

// The values of `TileSet.TileLayout`.
const STACKED: u8 = 0;
const STACKED_OFFSET: u8 = 1;
const STAIRS_RIGHT: u8 = 2;
const STAIRS_DOWN: u8 = 3;
const DIAMOND_RIGHT: u8 = 4;

/// Godot numbers isometric tiles in twelve ways. All are the same square grid, seen at an angle.
pub struct Layout {
    size_px: DVec2,
    /// Nothing for square tiles.
    isometric: Option<u8>,
    is_vertical: bool,
    /// From the square grid, with the centres of tiles on whole numbers, to the pixels of the tile map.
    pub local_from_grid: DAffine2,
    grid_from_local: DAffine2,
}

impl Layout {
    pub fn of(tile_set: Option<&Part>) -> Result<Self, &'static str> {
        let choice = |key: &str| tile_set.and_then(|set| set.number(key)).unwrap_or(0.0) as u8;
        let size_px =
            tile_set.and_then(|set| file::vector(set.get("tile_size")?)).unwrap_or(DVec2::splat(16.0));
        if !size_px.is_finite() || size_px.min_element() < 1.0 {
            return Err("its tiles have no valid size");
        }
        let isometric = match choice("tile_shape") {
            0 => None,
            1 => Some(choice("tile_layout")),
            _ => {
                return Err("hexagonal and half-offset tiles cannot be read; square and isometric ones can");
            }
        };
        let DVec2 { x, y } = size_px;
        let axes = match isometric {
            None => [x, 0.0, 0.0, y],
            Some(DIAMOND_RIGHT) => [x / 2.0, -y / 2.0, x / 2.0, y / 2.0],
            Some(_) => [x / 2.0, y / 2.0, -x / 2.0, y / 2.0],
        };
        let (is_vertical, unset) = (choice("tile_offset_axis") == 1, DAffine2::IDENTITY);
        let layout = Self { size_px, isometric, is_vertical, local_from_grid: unset, grid_from_local: unset };
        let local_from_grid =
            DAffine2::from_mat2_translation(DMat2::from_cols_array(&axes), layout.center_px(IVec2::ZERO));
        Ok(Self { local_from_grid, grid_from_local: local_from_grid.inverse(), ..layout })
    }

    /// The centre of a tile, as `TileMapLayer.map_to_local` gives it.
    pub fn center_px(&self, tile: IVec2) -> DVec2 {
        let DVec2 { x, y } = tile.as_dvec2();
        // With the vertical axis, the first four layouts are those of the horizontal one, mirrored.
        let DVec2 { x: along, y: across } =
            if self.is_vertical { DVec2::new(y, x) } else { DVec2::new(x, y) };
        let unswapped = |point: DVec2| if self.is_vertical { point.yx() } else { point };
        let stagger = across.rem_euclid(2.0) / 2.0;
        let long_stairs = if self.is_vertical { STAIRS_DOWN } else { STAIRS_RIGHT };
        let in_tiles = match self.isometric {
            None => DVec2::new(x, y),
            Some(STACKED) => unswapped(DVec2::new(along + stagger, across / 2.0)),
            Some(STACKED_OFFSET) => unswapped(DVec2::new(along + 0.5 - stagger, across / 2.0)),
            Some(layout) if layout == long_stairs => {
                unswapped(DVec2::new(along + across / 2.0, across / 2.0))
            }
            Some(STAIRS_RIGHT | STAIRS_DOWN) => unswapped(DVec2::new(along / 2.0, across + along / 2.0)),
            Some(DIAMOND_RIGHT) => DVec2::new(x + y, y - x) / 2.0,
            Some(_) => DVec2::new(x - y, y + x) / 2.0,
        };
        (in_tiles + 0.5) * self.size_px
    }

    /// The place of a tile on the square grid.
    #[inline]
    pub fn on_grid(&self, tile: IVec2) -> IVec2 {
        match self.isometric {
            None => tile,
            Some(_) => self.grid_from_local.transform_point2(self.center_px(tile)).round().as_ivec2(),
        }
    }

    /// From pixels around a tile's centre to cells from its corner.
    pub fn in_cell(&self, point_px: DVec2) -> DVec2 {
        self.grid_from_local.transform_vector2(point_px) + 0.5
    }
}
