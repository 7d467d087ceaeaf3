//! Tiled maps.
//!
//! XML and JSON are read into one model. Each layer is then offered as the walls, and so is the sum of
//! everything that the tilesets and properties call solid.

mod data;
mod layers;
mod links;
mod markup;
mod model;
mod object;
mod outline;
mod xml;

use std::path::Path;

use glam::I64Vec2;

use super::canvas::Canvas;
use super::choice::{self, Offer};
use super::ends::Ends;
use super::numbers::WallValues;
use super::source::{Budget, Source};
use super::{Level, LevelError, Selection};
use crate::files::{FileError, ParseError, Place};
use crate::limits::SHAPE_STEPS;
use crate::map::Grid;
use data::unflipped;
use layers::{Gatherer, Leaf};
use links::{Links, Tiles};
use object::{Instance, Projection};

/// The `map.layer` that stands for the solid tiles and objects of all layers.
const SOLID_TILES: &str = "solid-tiles";

pub fn read(
    source: &mut Source,
    path: &Path,
    text: &str,
    selection: &Selection,
) -> Result<Level, LevelError> {
    let mut links = Links::new(source);
    let map = links.parse(path, text, "map", xml::map)?;
    let projection = Projection::of(&map).map_err(|cause| FileError::new(path, cause))?;
    let checked = |width, height| {
        Grid::check_size(width, height).map_err(|cause| FileError::new(path, cause))?;
        Ok::<_, FileError>([width as u32, height as u32])
    };
    let size = (!map.infinite).then(|| checked(map.width, map.height)).transpose()?;
    let tiles = links.tiles(path, map.tilesets)?;
    let (leaves, ends) = (vec![], Ends::default());
    let mut gatherer = Gatherer { path, links, projection: &projection, tiles: &tiles, size, leaves, ends };
    gatherer.gather(map.layers)?;
    let Gatherer { leaves, ends, .. } = gatherer;
    if leaves.is_empty() {
        return Err(FileError::new(path, "it has no layer with tiles or shapes to take walls from").into());
    }

    let (origin, size) = match extent(&leaves).filter(|_| map.infinite) {
        Some((low, high)) => (low, checked(high.x.abs_diff(low.x), high.y.abs_diff(low.y))?),
        None => (I64Vec2::ZERO, checked(map.width, map.height)?),
    };
    let values = WallValues::new(&selection.values);
    let walls = Walls { leaves, projection, tiles, values, origin, size };
    let mut steps = Budget::new(SHAPE_STEPS, "corners times rows in its shapes");
    let (_, level) =
        choice::choose(path, &walls.offers(), vec![], selection, |index| walls.draw(index, &mut steps))?;
    Ok(ends.place(Level { origin: map.infinite.then_some(origin.as_ivec2()), ..level }, |position| {
        position - origin.as_dvec2()
    }))
}

/// The box around all chunks, which is the same whichever layer is chosen.
fn extent(leaves: &[Leaf]) -> Option<(I64Vec2, I64Vec2)> {
    let chunks = leaves.iter().flat_map(|leaf| leaf.chunks.iter().map(|chunk| (leaf.corner(chunk), chunk)));
    chunks
        .map(|(corner, chunk)| (corner, corner + I64Vec2::new(chunk.width.into(), chunk.height.into())))
        .reduce(|(low, high), (from, to)| (low.min(from), high.max(to)))
}

/// All that it takes to draw any choice of walls.
struct Walls<'a> {
    leaves: Vec<Leaf<'a>>,
    projection: Projection,
    tiles: Tiles,
    values: WallValues,
    origin: I64Vec2,
    size: [u32; 2],
}

impl Walls<'_> {
    /// Each layer, and after them the solid tiles if any could be.
    fn offers(&self) -> Vec<Offer> {
        let area = u64::from(self.size[0] * self.size[1]);
        let offer =
            |name: &str, marked, cells: u64| Offer { name: name.to_owned(), marked, cells: cells.max(area) };
        let layers =
            self.leaves.iter().map(|leaf| offer(&leaf.heading.name, leaf.heading.marked, leaf.cells()));
        let any_solid = self.tiles.solid.are_chosen()
            || self.leaves.iter().flat_map(|leaf| &leaf.shapes).any(|s| self.is_solid(s));
        layers
            .chain(any_solid.then(|| offer(SOLID_TILES, true, self.leaves.iter().map(Leaf::cells).sum())))
            .collect()
    }

    fn is_solid(&self, shape: &Instance) -> bool {
        shape.collides(&self.tiles) == Some(true)
    }

    fn draw(&self, offer: usize, steps: &mut Budget) -> Result<Canvas, ParseError> {
        let mut canvas = Canvas::new(self.size[0] as usize, self.size[1] as usize, Place::Whole)?;
        let mut draw = |canvas: &mut Canvas, leaf: &Leaf, only_solid: bool| {
            if !only_solid || self.values.are_chosen() {
                self.draw_tiles(canvas, leaf, &self.values)?;
            } else if self.tiles.solid.are_chosen() {
                self.draw_tiles(canvas, leaf, &self.tiles.solid)?;
            }
            let origin = leaf.heading.offset - self.origin.as_dvec2();
            let mut shapes = leaf.shapes.iter().filter(|shape| !only_solid || self.is_solid(shape));
            shapes
                .try_for_each(|shape| {
                    shape.outline(&self.projection, &self.tiles, origin).draw(canvas, steps)
                })
                .map_err(|cause| leaf.heading.fault(cause))
        };
        match self.leaves.get(offer) {
            None => self.leaves.iter().try_for_each(|leaf| draw(&mut canvas, leaf, true))?,
            // A layer of scenery may mix floor and walls, which its solid tiles tell apart.
            Some(leaf) => {
                draw(&mut canvas, leaf, !leaf.heading.marked)?;
                if !leaf.heading.marked && !canvas.has_walls() {
                    draw(&mut canvas, leaf, false)?;
                }
            }
        }
        Ok(canvas)
    }

    fn draw_tiles(&self, canvas: &mut Canvas, leaf: &Leaf, walls: &WallValues) -> Result<(), ParseError> {
        for chunk in &leaf.chunks {
            let gids = chunk.gids(&leaf.compression).map_err(|cause| leaf.heading.fault(cause))?;
            let corner = leaf.corner(chunk) - self.origin;
            // An offset may push part of a layer off the map.
            let (skipped_cells, skipped_gids) = (corner.x.max(0) as usize, (-corner.x).max(0) as usize);
            let rows = (corner.y..).zip(gids.chunks(chunk.width as usize));
            for (y, gids) in rows.filter(|(y, _)| (0..self.size[1].into()).contains(y)) {
                let cells = canvas.row_mut(y as usize).iter_mut().skip(skipped_cells);
                for (cell, &gid) in cells.zip(gids.iter().skip(skipped_gids)) {
                    *cell |= walls.contains(unflipped(gid));
                }
            }
        }
        Ok(())
    }
}
