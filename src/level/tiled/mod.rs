//! Tiled maps, in XML or JSON.

pub mod art;
mod data;
mod layers;
mod links;
mod markup;
mod model;
mod object;
mod tilesets;
mod xml;

use std::path::Path;

use glam::{DAffine2, I64Vec2, IVec2};

use super::Units;
use super::model::{Layer, LayerKind, Model, Piece};
use super::numbers::FLIP_BITS;
use super::source::{Budget, Source};
use super::tile_grid::{Palette, TileGrid};
use crate::files::FileError;
use crate::limits::LAYER_CELLS;
use crate::map::Grid;
use layers::{Gatherer, Leaf};
use links::Links;
use object::{Instance, Projection};
use tilesets::{Tilesets, flip_of};

pub fn read(source: &mut Source, path: &Path, text: &str) -> Result<Model, FileError> {
    let Opened { mut builder, leaves, is_infinite, .. } = Opened::new(source, path, text)?;
    let Builder { origin, size, .. } = builder;
    let mut layers = vec![];
    for leaf in leaves.iter().filter(|leaf| leaf.look.image.is_none()) {
        layers.push(if leaf.chunks.is_empty() {
            builder.object_layer(leaf)?
        } else {
            builder.tile_layer(leaf)?
        });
    }
    // A name that repeats is numbered by its place among the layers that could be walls.
    layers.sort_by_key(|layer| {
        layer.kind == LayerKind::Objects && layer.pieces.iter().all(|p| p.outlines().is_empty())
    });
    let from_cells =
        builder.projection.screen_from_tiles() * DAffine2::from_translation(origin.as_dvec2() + 0.5);
    Ok(Model {
        size,
        origin: is_infinite.then_some(origin.as_ivec2()),
        units: Units::screen(from_cells),
        tiles: builder.links.tiles,
        layers,
        ..Model::default()
    })
}

/// A map that is parsed, with its tilesets.
struct Opened<'a> {
    builder: Builder<'a>,
    leaves: Vec<Leaf<'a>>,
    is_infinite: bool,
    render_order: String,
    background: String,
}

impl<'a> Opened<'a> {
    fn new(source: &'a mut Source, path: &'a Path, text: &'a str) -> Result<Self, FileError> {
        let mut links = Links::new(source);
        let map = links.parse(path, text, "map", xml::map)?;
        let projection = Projection::of(&map).map_err(|cause| FileError::new(path, cause))?;
        let checked = |width: u64, height: u64| {
            Grid::check_size(width, height).map_err(|cause| FileError::new(path, cause))?;
            Ok::<_, FileError>([width as u32, height as u32])
        };
        let size = if map.infinite { None } else { Some(checked(map.width, map.height)?) };
        let tilesets = links.tilesets(path, map.tilesets)?;
        let mut gatherer =
            Gatherer { projection: &projection, size, allowed: &mut links.budgets.layers, leaves: vec![] };
        gatherer.gather(map.layers, &Leaf::default()).map_err(|error| error.in_file(path))?;
        let leaves = gatherer.leaves;
        if leaves.is_empty() {
            return Err(FileError::new(path, "it has no layer with tiles or shapes to take walls from"));
        }
        let decoded = leaves.iter().map(Leaf::cells).sum();
        Budget::new(LAYER_CELLS, "cells in all its layers")
            .spend(decoded)
            .map_err(|cause| FileError::new(path, cause))?;

        let (origin, [width, height]) = match extent(&leaves).filter(|_| map.infinite) {
            Some((low, high)) => (low, checked(high.x.abs_diff(low.x), high.y.abs_diff(low.y))?),
            None => (I64Vec2::ZERO, checked(map.width, map.height)?),
        };
        let size = IVec2::new(width as i32, height as i32);
        let builder = Builder { path, links, projection, tilesets, origin, size };
        Ok(Self {
            builder,
            leaves,
            is_infinite: map.infinite,
            render_order: map.renderorder,
            background: map.backgroundcolor,
        })
    }
}

/// The box around all chunks.
fn extent(leaves: &[Leaf]) -> Option<(I64Vec2, I64Vec2)> {
    let chunks = leaves.iter().flat_map(|leaf| leaf.chunks.iter().map(|chunk| (leaf.corner(chunk), chunk)));
    chunks
        .map(|(corner, chunk)| (corner, corner + I64Vec2::new(chunk.width.into(), chunk.height.into())))
        .reduce(|(low, high), (from, to)| (low.min(from), high.max(to)))
}

/// All that it takes to turn a leaf into a layer of the model.
struct Builder<'a> {
    path: &'a Path,
    links: Links<'a>,
    projection: Projection,
    tilesets: Tilesets,
    origin: I64Vec2,
    size: IVec2,
}

impl Builder<'_> {
    fn object_layer(&mut self, leaf: &Leaf) -> Result<Layer, FileError> {
        let origin = leaf.offset - self.origin.as_dvec2();
        let mut pieces = vec![];
        for own in &leaf.objects {
            let template =
                own.template.as_ref().map(|name| self.links.template(self.path, name)).transpose()?;
            let instance = Instance { own, template: template.as_deref() };
            let piece = instance.piece(&self.projection, &self.tilesets, &mut self.links.tiles, origin);
            let inherited = template.map_or(0, |template| template.object.parts());
            self.count_copies(&piece, inherited).map_err(|cause| leaf.fault(cause).in_file(self.path))?;
            pieces.push(piece);
        }
        Ok(Layer::of_objects(leaf.labels.clone(), pieces))
    }

    /// Charges what a piece has copied from its tile and its template.
    fn count_copies(&mut self, piece: &Piece, inherited: usize) -> Result<(), String> {
        let corners: usize = piece.shapes.iter().map(|shape| shape.corners.len()).sum();
        let properties = piece.tile.map_or(0, |tile| self.links.tiles[tile].labels.properties.len());
        self.links.budgets.copies.spend((1 + corners + properties + inherited) as u64)
    }

    fn tile_layer(&mut self, leaf: &Leaf) -> Result<Layer, FileError> {
        let path = self.path;
        let fault = |cause: String| leaf.fault(cause).in_file(path);
        let mut palette = Palette::default();
        let grid = self.cells(leaf, self.origin, self.size, &mut palette).map_err(fault)?;
        let mut pieces = vec![];
        for gid in palette.keys.into_iter().map(|key| key as u32) {
            let flip = flip_of(gid);
            let shapes = self.projection.shapes_in_cell(&self.tilesets.picture(gid), flip);
            let piece =
                Piece { flip, shapes, ..Piece::of_tile(self.tilesets.tile(gid, &mut self.links.tiles)) };
            self.count_copies(&piece, 0).map_err(fault)?;
            pieces.push(piece);
        }
        Ok(Layer { labels: leaf.labels.clone(), kind: LayerKind::Tiles, pieces, grid })
    }

    /// The tiles of `leaf` on a grid of `size` that starts at `origin`.
    fn cells(
        &mut self,
        leaf: &Leaf,
        origin: I64Vec2,
        size: IVec2,
        palette: &mut Palette,
    ) -> Result<TileGrid, String> {
        let mut grid = TileGrid::new(size);
        for chunk in &leaf.chunks {
            let gids = chunk.gids(&leaf.compression)?;
            let corner = leaf.corner(chunk) - origin;
            // An offset may push part of a layer off the map.
            let (skipped_cells, skipped_gids) = (corner.x.max(0) as usize, (-corner.x).max(0) as usize);
            for (y, gids) in (corner.y..).zip(gids.chunks(chunk.width as usize)) {
                if !(0..size.y.into()).contains(&y) || gids.iter().all(|&gid| gid == 0) {
                    continue;
                }
                let cells =
                    grid.row_mut(y as usize, &mut self.links.budgets.cells)?.iter_mut().skip(skipped_cells);
                for (cell, &gid) in cells.zip(gids.iter().skip(skipped_gids)) {
                    if gid & !FLIP_BITS != 0 {
                        *cell = palette.slot(gid.into())?;
                    }
                }
            }
        }
        Ok(grid)
    }
}
