//! What every reader makes of its file: layers of tiles and shapes, with all that is written on them.
//!
//! A reader reports and does not judge. Positions are in cells from the map's top left corner, so cell
//! `[0, 0]` spans 0 to 1.

use glam::{DMat2, DVec2, IVec2};

use super::Units;
use super::lookup::shortened;
use super::outline::Outline;
use super::tile_grid::TileGrid;
use crate::map::Cell;

/// One level. Its size is within the limits.
#[derive(Default, PartialEq)]
pub struct Model {
    pub size: IVec2,
    pub origin: Option<Cell>,
    pub units: Units,
    pub tiles: Vec<Tile>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// What `map.level` could be.
    pub levels: Vec<String>,
    /// Whether the file is one grid of numbers or symbols, with no layers of its own.
    pub is_flat: bool,
    /// Whether it is an engine's scene, where a node may be named `Start` for many reasons.
    pub is_scene: bool,
    /// What could not be read, for the summary.
    pub notes: Vec<String>,
}

impl Model {
    /// A level of one layer, whose pieces are `tiles` in their order.
    pub fn flat(name: &str, size: IVec2, tiles: Vec<Tile>, grid: TileGrid) -> Self {
        let pieces = (0..tiles.len()).map(Piece::of_tile).collect();
        let layer = Layer { labels: Labels::named(name), kind: LayerKind::Values, pieces, grid };
        Self { size, tiles, layers: vec![layer], is_flat: true, ..Self::default() }
    }
}

/// What an author wrote on a layer, a tile or an object.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Labels {
    pub name: String,
    pub class: String,
    pub tags: Vec<String>,
    pub properties: Vec<Property>,
    pub collider: Option<Collider>,
}

impl Labels {
    pub fn named(name: &str) -> Self {
        Self { name: shortened(name).to_owned(), ..Self::default() }
    }
}

/// A custom property, with its value as text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Property {
    pub name: String,
    pub value: String,
}

impl Property {
    pub fn new(name: &str, value: &str) -> Self {
        Self { name: shortened(name).to_owned(), value: shortened(value).to_owned() }
    }
}

/// What the format itself knows: an engine's physics, or the legend of a text map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Collider {
    Solid,
    Passable,
    /// It collides with something, but maybe not with the player.
    Unsure,
    /// A fixed body beside the tile maps, which a script may well move or remove.
    Prop,
}

/// A tile of a tileset, an IntGrid value, a number or a symbol.
#[derive(Clone, Default, PartialEq)]
pub struct Tile {
    /// Its tileset, or the layer that defines the value.
    pub set: String,
    /// What tells it from the others of its set.
    pub id: String,
    /// What `map.values` calls it.
    pub number: Option<u32>,
    pub labels: Labels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerKind {
    /// Pictures on the grid.
    Tiles,
    /// Meanings on the grid: IntGrid values, numbers or symbols.
    Values,
    /// Shapes, points and pictures anywhere.
    Objects,
}

#[derive(PartialEq)]
pub struct Layer {
    /// Its name comes after those of its groups and a `/`.
    pub labels: Labels,
    pub kind: LayerKind,
    /// Its objects, or each different thing that its cells hold.
    pub pieces: Vec<Piece>,
    /// Which piece is in each cell. A layer of objects has none.
    pub grid: TileGrid,
}

impl Layer {
    pub fn of_objects(labels: Labels, pieces: Vec<Piece>) -> Self {
        Self { labels, kind: LayerKind::Objects, pieces, grid: TileGrid::default() }
    }
}

/// How a tile is turned. The axes are swapped first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    pub transposed: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

impl Flip {
    /// Where `point`, measured from the tile's centre, ends up.
    pub fn apply(self, point: DVec2) -> DVec2 {
        let sign = |is_flipped: bool| if is_flipped { -1.0 } else { 1.0 };
        let point = if self.transposed { DVec2::new(point.y, point.x) } else { point };
        point * DVec2::new(sign(self.horizontal), sign(self.vertical))
    }

    pub fn matrix(self) -> DMat2 {
        DMat2::from_cols(self.apply(DVec2::X), self.apply(DVec2::Y))
    }
}

/// An object, or a tile as it is placed on the grid.
#[derive(Default, PartialEq)]
pub struct Piece {
    /// Its index in [`Model::tiles`].
    pub tile: Option<usize>,
    pub flip: Flip,
    /// Its tile's collision shapes. On the grid they are measured from the corner of the tile's cell.
    pub shapes: Vec<Outline>,
    pub object: Option<Box<Object>>,
}

impl Piece {
    pub fn of_tile(tile: usize) -> Self {
        Self { tile: Some(tile), ..Self::default() }
    }

    pub fn of_object(object: Object) -> Self {
        Self { object: Some(Box::new(object)), ..Self::default() }
    }

    /// What an object blocks if it blocks: its tile's shapes, or else all of it.
    pub fn outlines(&self) -> &[Outline] {
        match &self.object {
            Some(object) if self.shapes.is_empty() => &object.body,
            _ => &self.shapes,
        }
    }
}

#[derive(Default, PartialEq)]
pub struct Object {
    pub labels: Labels,
    pub center: DVec2,
    /// Empty for a point.
    pub body: Vec<Outline>,
}
