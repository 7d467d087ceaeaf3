//! Putting the tile maps of an engine's scene on one grid.
//!
//! In Godot and Unity each tile map has a place and a size of its own, and no edges. The map takes the grid
//! of the one with the most solid tiles, and spans the tiles of all.

use glam::{DAffine2, DVec2, IVec2};

use super::model::{Collider, Labels, Layer, LayerKind, Model, Object, Piece, Tile};
use super::outline::Outline;
use super::source::Budget;
use super::tile_grid::{Slot, TileGrid};
use super::{Plane, Units};
use crate::limits::MAP_SIDE;
use crate::map::Grid;

/// Cells of floor around a level that would have none.
const MARGIN: f64 = 2.0;

/// A tile map in its own coordinates, which have y down and the centres of tiles on whole numbers.
pub struct TileMap {
    pub labels: Labels,
    pub world_from_tiles: DAffine2,
    pub cells: Vec<(IVec2, Slot)>,
    pub pieces: Vec<Piece>,
}

/// What a scene holds. Objects are in the coordinates of the world.
#[derive(Default)]
pub struct Scene {
    pub tiles: Vec<Tile>,
    pub maps: Vec<TileMap>,
    pub bodies: Vec<Object>,
    pub markers: Vec<Object>,
    /// What could not be read, for the summary.
    pub notes: Vec<String>,
}

impl Scene {
    /// The model of a scene that has a tile map with tiles in it.
    pub fn into_model(mut self, plane: Plane, depth: f64, cells: &mut Budget) -> Result<Model, String> {
        self.maps.retain(|map| !map.cells.is_empty() && map.world_from_tiles.inverse().is_finite());
        let main = self.maps.iter().rev().max_by_key(|map| (self.solid_cells(map), map.cells.len()));
        let world_from_grid = main.ok_or("it has no tile map with tiles in it")?.world_from_tiles;
        let grid_from_world = world_from_grid.inverse();
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for map in &self.maps {
            let placement = Placement::new(grid_from_world * map.world_from_tiles);
            for &(tile, _) in &map.cells {
                let (from, to) = placement.span(tile);
                low = low.min(from);
                high = high.max(to);
            }
        }
        // Tiles that are all solid, like the bricks of a ball game, stand in a space that has none.
        let area = (high - low + 1.0).element_product();
        if self.maps.iter().any(|map| self.solid_cells(map) as f64 == area) {
            let margin = DVec2::splat(MARGIN)
                .min(((f64::from(MAP_SIDE) - (high - low + 1.0)) / 2.0).floor())
                .max(DVec2::ZERO);
            low -= margin;
            high += margin;
        }
        let size = (high - low + 1.0).as_u64vec2();
        Grid::check_size(size.x, size.y).map_err(|cause| cause.to_string())?;
        if low.abs().max_element() > 1e9 {
            return Err("its tiles are too far from the origin".into());
        }

        let cells_from_world = DAffine2::from_translation(-low) * grid_from_world;
        let mut layers = vec![];
        for map in std::mem::take(&mut self.maps) {
            let grid = self.grid_of(&map, cells_from_world, size.as_ivec2(), cells)?;
            layers.push(layer_of(map, grid, cells_from_world));
        }
        let place = |point: DVec2| cells_from_world.transform_point2(point) + 0.5;
        let cell_area = world_from_grid.matrix2.determinant().abs();
        self.bodies.retain(|body| !is_bounds(body, &self.markers, cell_area));
        for (name, objects) in [("Bodies", self.bodies), ("Markers", self.markers)] {
            let placed = objects.into_iter().map(|object| {
                let body = object.body.iter().map(|outline| outline.mapped(place)).collect();
                Piece::of_object(Object { center: place(object.center), body, ..object })
            });
            layers.push(Layer::of_objects(Labels::named(name), placed.collect()));
        }
        Ok(Model {
            size: size.as_ivec2(),
            origin: Some(low.as_ivec2()),
            units: Units { from_cells: world_from_grid * DAffine2::from_translation(low), plane, depth },
            tiles: self.tiles,
            layers,
            notes: self.notes,
            is_scene: true,
            ..Model::default()
        })
    }

    /// For each slot of `map`, whether it is solid.
    fn solid_slots(&self, map: &TileMap) -> Vec<bool> {
        let is_solid = |piece: &Piece| {
            piece.tile.is_some_and(|t| self.tiles[t].labels.collider == Some(Collider::Solid))
        };
        [false].into_iter().chain(map.pieces.iter().map(is_solid)).collect()
    }

    fn solid_cells(&self, map: &TileMap) -> usize {
        let is_solid = self.solid_slots(map);
        map.cells.iter().filter(|&&(_, slot)| is_solid[usize::from(slot)]).count()
    }

    fn grid_of(
        &self,
        map: &TileMap,
        cells_from_world: DAffine2,
        size: IVec2,
        budget: &mut Budget,
    ) -> Result<TileGrid, String> {
        let placement = Placement::new(cells_from_world * map.world_from_tiles);
        let is_solid = self.solid_slots(map);
        let mut grid = TileGrid::new(size);
        for &(tile, slot) in &map.cells {
            let (from, to) = placement.span(tile);
            let (from, to) =
                (from.as_ivec2().clamp(IVec2::ZERO, size - 1), to.as_ivec2().clamp(IVec2::ZERO, size - 1));
            if from != to {
                budget.spend((to - from + 1).element_product() as u64)?;
            }
            for y in from.y..=to.y {
                for cell in &mut grid.row_mut(y as usize, budget)?[from.x as usize..=to.x as usize] {
                    // Where tiles share a cell, a solid one stays.
                    if !is_solid[usize::from(*cell)] {
                        *cell = slot;
                    }
                }
            }
        }
        Ok(grid)
    }
}

/// Whether a body is a large one with the player inside it, as the bounds for a camera are.
fn is_bounds(body: &Object, markers: &[Object], cell_area: f64) -> bool {
    const LARGE_CELLS: f64 = 100.0;
    const MARKERS_TRIED: usize = 8;
    body.body.iter().any(|outline| {
        let (low, high) = outline.bounds();
        (high - low).element_product() > LARGE_CELLS * cell_area
            && markers
                .iter()
                .take(MARKERS_TRIED)
                .any(|marker| outline.closed && outline.distance(marker.center) == 0.0)
    })
}

fn layer_of(mut map: TileMap, grid: TileGrid, cells_from_world: DAffine2) -> Layer {
    let cells_from_tiles = cells_from_world * map.world_from_tiles;
    let turn = cells_from_tiles.matrix2;
    // The tiles of a map that lies off the grid go to the nearest cells, but their shapes stay where they are.
    let shift = cells_from_tiles.translation - Placement::new(cells_from_tiles).span(IVec2::ZERO).0;
    let keeps_size = (turn.determinant().abs() - 1.0).abs() < 0.01;
    for piece in &mut map.pieces {
        let turned = |shape: &Outline| shape.mapped(|corner| turn * (corner - 0.5) + 0.5 + shift);
        // A tile of another size fills the cells that it was spread over.
        piece.shapes = piece.shapes.iter().filter(|_| keeps_size).map(turned).collect();
    }
    Layer { labels: map.labels, kind: LayerKind::Tiles, pieces: map.pieces, grid }
}

/// How the tiles of one map fall on the grid.
struct Placement {
    cells_from_tiles: DAffine2,
    /// Half the size of a tile, in cells.
    reach: DVec2,
}

impl Placement {
    fn new(cells_from_tiles: DAffine2) -> Self {
        let axes = cells_from_tiles.matrix2;
        Self { cells_from_tiles, reach: (axes.x_axis.abs() + axes.y_axis.abs()) / 2.0 }
    }

    /// The first and the last cell whose centre `tile` covers, or else the cell of its own centre.
    #[inline]
    fn span(&self, tile: IVec2) -> (DVec2, DVec2) {
        // Rounding must not decide where a tile goes that lies exactly between two cells.
        let center = self.cells_from_tiles.transform_point2(tile.as_dvec2()) + 1e-4;
        let reach = self.reach.max(DVec2::splat(0.5));
        let from = (center - reach).floor() + 1.0;
        (from, (center + reach).floor().max(from))
    }
}
