//! Flattening a map's tree of groups into a list of layers.

use glam::{BVec2, DVec2, I64Vec2};

use super::model::{Chunk, Image, Layer, Object};
use super::object::Projection;
use crate::art::Tint;
use crate::files::{ParseError, Place};
use crate::level::lookup::shortened;
use crate::level::model::Labels;
use crate::level::source::Budget;
use crate::map::Grid;

/// A layer of tiles or of objects, with what it has from its groups.
#[derive(Default)]
pub struct Leaf<'a> {
    pub labels: Labels,
    /// In cells.
    pub offset: DVec2,
    pub compression: String,
    pub chunks: Vec<Chunk<'a>>,
    pub objects: Vec<Object>,
    pub look: Look,
}

/// How a layer is drawn.
#[derive(Default)]
pub struct Look {
    pub is_hidden: bool,
    pub tint: Tint,
    pub offset_px: DVec2,
    /// Whether its objects are drawn as they are listed, and not from the top down.
    pub keeps_order: bool,
    /// What an image layer shows, and the axes along which that repeats.
    pub image: Option<Image>,
    pub repeats: BVec2,
}

impl Look {
    /// The look of `layer`, which is in the group that has this one.
    fn of_member(&self, layer: &Layer) -> Self {
        let tint = Tint::parse(&layer.tintcolor).unwrap_or_default()
            * Tint::of_opacity(layer.opacity.unwrap_or(1.0));
        Self {
            is_hidden: self.is_hidden || layer.visible == Some(false),
            tint: self.tint * tint,
            offset_px: self.offset_px + DVec2::new(layer.offsetx, layer.offsety),
            keeps_order: layer.draworder == "index",
            image: Image::new(layer.image.clone(), layer.transparentcolor.clone()),
            repeats: BVec2::new(layer.repeatx, layer.repeaty),
        }
    }
}

impl Leaf<'_> {
    pub fn fault(&self, cause: impl std::fmt::Display) -> ParseError {
        ParseError::new(Place::Part(format!("layer {:?}", self.labels.name)), cause)
    }

    /// The editor's coordinates of a chunk's first tile, moved by the nearest whole offset.
    pub fn corner(&self, chunk: &Chunk) -> I64Vec2 {
        self.whole_offset() + I64Vec2::new(chunk.x.into(), chunk.y.into())
    }

    pub fn whole_offset(&self) -> I64Vec2 {
        self.offset.round().as_ivec2().as_i64vec2()
    }

    /// What decoding its tiles costs, in cells. Starting on a chunk costs about as much as a usual one.
    pub fn cells(&self) -> u64 {
        self.chunks.iter().map(|chunk| (u64::from(chunk.width) * u64::from(chunk.height)).max(256)).sum()
    }

    /// The labels of `layer`, which is in this group.
    fn labels_of(&self, layer: &Layer) -> Labels {
        let group = &self.labels;
        let slash = if group.name.is_empty() { "" } else { "/" };
        let own = &layer.properties.0;
        let inherited =
            group.properties.iter().filter(|theirs| own.iter().all(|own| own.name != theirs.name));
        Labels {
            name: format!("{}{slash}{}", group.name, shortened(&layer.name)),
            class: if layer.class.is_empty() { group.class.clone() } else { shortened(&layer.class).into() },
            properties: own.iter().chain(inherited).cloned().collect(),
            ..Labels::default()
        }
    }
}

/// Gathers the layers of one map.
pub struct Gatherer<'a, 'm> {
    pub projection: &'m Projection,
    /// The size of a layer that is not in chunks; an infinite map has none.
    pub size: Option<[u32; 2]>,
    pub allowed: &'m mut Budget,
    pub leaves: Vec<Leaf<'a>>,
}

impl<'a> Gatherer<'a, '_> {
    pub fn gather(&mut self, layers: Vec<Layer<'a>>, group: &Leaf) -> Result<(), ParseError> {
        for layer in layers {
            self.allowed.spend(1).map_err(|cause| ParseError::new(Place::Whole, cause))?;
            let labels = group.labels_of(&layer);
            let look = group.look.of_member(&layer);
            let whole = layer.data.zip(self.size).map(|(data, [width, height])| {
                let (width, height) = (layer.width.unwrap_or(width), layer.height.unwrap_or(height));
                vec![Chunk { x: 0, y: 0, width, height, data }]
            });
            let leaf = Leaf {
                labels,
                look,
                offset: group.offset
                    + self.projection.cells_from_screen * DVec2::new(layer.offsetx, layer.offsety),
                compression: layer.compression,
                chunks: layer.chunks.or(whole).unwrap_or_default(),
                objects: layer.objects,
            };
            for chunk in &leaf.chunks {
                Grid::check_size(chunk.width.into(), chunk.height.into())
                    .map_err(|cause| leaf.fault(cause))?;
            }
            if layer.layers.is_empty() {
                self.leaves.push(leaf);
            } else {
                self.gather(layer.layers, &leaf)?;
            }
        }
        Ok(())
    }
}
