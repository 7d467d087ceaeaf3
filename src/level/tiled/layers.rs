//! Flattening a map's tree of groups into the layers that could be walls.

use std::path::Path;

use glam::{DVec2, I64Vec2};

use super::links::{Links, Tiles};
use super::model::{Chunk, Layer};
use super::object::{Instance, Projection};
use crate::files::{FileError, ParseError, Place};
use crate::level::choice::names_walls;
use crate::level::ends::Ends;
use crate::level::source::Budget;
use crate::level::text::shortened;
use crate::limits::LAYERS;
use crate::map::Grid;

/// What a layer has from itself and from its groups.
#[derive(Default)]
pub struct Heading {
    pub name: String,
    /// Whether a name, class or property says that it holds walls.
    pub marked: bool,
    /// In cells.
    pub offset: DVec2,
}

impl Heading {
    pub fn fault(&self, cause: impl std::fmt::Display) -> ParseError {
        ParseError::new(Place::Part(format!("layer {:?}", self.name)), cause)
    }
}

/// A layer of tiles or of shapes.
pub struct Leaf<'a> {
    pub heading: Heading,
    pub compression: String,
    pub chunks: Vec<Chunk<'a>>,
    pub shapes: Vec<Instance>,
}

impl Leaf<'_> {
    /// The editor's coordinates of a chunk's first tile, moved by the nearest whole offset.
    pub fn corner(&self, chunk: &Chunk) -> I64Vec2 {
        self.heading.offset.round().as_ivec2().as_i64vec2() + I64Vec2::new(chunk.x.into(), chunk.y.into())
    }

    /// What decoding its tiles costs, in cells. Starting on a chunk costs about as much as a usual one.
    pub fn cells(&self) -> u64 {
        self.chunks.iter().map(|chunk| (u64::from(chunk.width) * u64::from(chunk.height)).max(256)).sum()
    }
}

/// Gathers the layers and the ends of one map.
pub struct Gatherer<'a, 'm> {
    pub path: &'m Path,
    pub links: Links<'m>,
    pub projection: &'m Projection,
    pub tiles: &'m Tiles,
    /// The size of a layer that is not in chunks; an infinite map has none.
    pub size: Option<[u32; 2]>,
    pub leaves: Vec<Leaf<'a>>,
    pub ends: Ends,
}

impl<'a> Gatherer<'a, '_> {
    pub fn gather(&mut self, layers: Vec<Layer<'a>>) -> Result<(), FileError> {
        self.gather_group(layers, &Heading::default(), &mut Budget::new(LAYERS, "layers"))
    }

    fn gather_group(
        &mut self,
        layers: Vec<Layer<'a>>,
        group: &Heading,
        allowed: &mut Budget,
    ) -> Result<(), FileError> {
        for layer in layers {
            allowed.spend(1).map_err(|cause| FileError::new(self.path, cause))?;
            let slash = if group.name.is_empty() { "" } else { "/" };
            let named = group.marked || names_walls(&layer.name) || names_walls(&layer.class);
            let heading = Heading {
                name: format!("{}{slash}{}", group.name, shortened(&layer.name)),
                marked: layer.properties.0.unwrap_or(named),
                offset: group.offset
                    + self.projection.cells_from_screen * DVec2::new(layer.offsetx, layer.offsety),
            };
            let is_group = !layer.layers.is_empty();
            self.gather_group(layer.layers, &heading, allowed)?;
            let whole = layer.data.zip(self.size).map(|(data, [width, height])| {
                let (width, height) = (layer.width.unwrap_or(width), layer.height.unwrap_or(height));
                vec![Chunk { x: 0, y: 0, width, height, data }]
            });
            let chunks = layer.chunks.or(whole).unwrap_or_default();
            for chunk in &chunks {
                let checked = Grid::check_size(chunk.width.into(), chunk.height.into());
                checked.map_err(|cause| heading.fault(cause).in_file(self.path))?;
            }
            let mut shapes = vec![];
            for own in layer.objects {
                let template =
                    own.template.as_ref().map(|name| self.links.template(self.path, name)).transpose()?;
                let object = Instance { own, template };
                let center = || object.outline(self.projection, self.tiles, heading.offset).center();
                let is_end = object.labels().any(|label| self.ends.note(label, center));
                if !is_end && object.is_shape() && object.collides(self.tiles) != Some(false) {
                    shapes.push(object);
                }
            }
            if !chunks.is_empty() || !shapes.is_empty() || heading.marked && !is_group {
                self.leaves.push(Leaf { heading, compression: layer.compression, chunks, shapes });
            }
        }
        Ok(())
    }
}
