//! What tilesets say about their tiles, and how a tile's picture lies in its place.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::DVec2;

use super::model::{Image, Tile, Tileset};
use super::object::own_outline;
use crate::level::art::roles::is_aid;
use crate::level::lookup::shortened;
use crate::level::model::{self, Flip, Labels};
use crate::level::numbers::FLIP_BITS;
use crate::level::outline::Outline;

/// The tilesets of a map, or the one of a template, which numbers its tiles in its own way.
#[derive(Default)]
pub struct Tilesets {
    /// By their first number.
    sets: Vec<Set>,
}

#[derive(Default)]
struct Set {
    first: u32,
    name: String,
    size_px: DVec2,
    offset_px: DVec2,
    anchor: Option<DVec2>,
    fits_grid: bool,
    keeps_shape: bool,
    /// What the paths of its images are relative to.
    folder: PathBuf,
    /// Nothing for a collection of images.
    sheet: Option<Image>,
    margin_px: f64,
    spacing_px: f64,
    is_of_aids: bool,
    described: HashMap<u32, Described>,
}

struct Described {
    index: usize,
    size_px: Option<DVec2>,
    shapes: Vec<Outline>,
    image: Option<(Image, Region)>,
    /// The tile that its animation starts with.
    first_frame: Option<u32>,
}

/// Where a tile is in its image, in pixels.
#[derive(Clone, Copy)]
pub enum Region {
    /// In a sheet, counted along the rows.
    Cell { index: u32, size: DVec2, margin: f64, spacing: f64 },
    /// In an image of its own. Without a size it is all of that.
    Part { corner: DVec2, size: Option<DVec2> },
}

/// A tile's picture, in pixels.
pub struct Picture<'a> {
    /// Its tile, if a tileset says anything about it.
    pub described: Option<usize>,
    /// Zero if the tileset does not say.
    pub size: DVec2,
    pub offset: DVec2,
    /// The point of it that an object's position names, from `[0, 0]` at the top left to `[1, 1]`.
    pub anchor: Option<DVec2>,
    /// Whether a layer draws it at the size of a cell.
    pub fits_grid: bool,
    /// Whether it keeps its proportions when it is drawn at another size.
    pub keeps_shape: bool,
    /// From its top left corner.
    pub shapes: &'a [Outline],
}

pub fn flip_of(gid: u32) -> Flip {
    Flip { horizontal: gid & 1 << 31 != 0, vertical: gid & 1 << 30 != 0, transposed: gid & 1 << 29 != 0 }
}

impl Tilesets {
    /// Adds a tileset, and to `tiles` those of its tiles that it says something about.
    pub fn add(&mut self, first: u32, tileset: Tileset, folder: PathBuf, tiles: &mut Vec<model::Tile>) {
        let mut name = shortened(&tileset.name).to_owned();
        if self.sets.iter().any(|set| set.name == name) {
            name = format!("{name} ({})", self.sets.len());
        }
        let mut set = Set {
            first,
            name,
            size_px: DVec2::new(tileset.tilewidth, tileset.tileheight),
            offset_px: tileset.tileoffset.into(),
            anchor: anchor(&tileset.objectalignment),
            fits_grid: tileset.tilerendersize == "grid",
            keeps_shape: tileset.fillmode == "preserve-aspect-fit",
            folder,
            sheet: Image::new(tileset.image, tileset.transparentcolor),
            margin_px: tileset.margin,
            spacing_px: tileset.spacing,
            is_of_aids: is_aid(&tileset.name),
            described: HashMap::new(),
        };
        for tile in tileset.tiles {
            let region = Region::Part {
                corner: DVec2::new(tile.x, tile.y),
                size: tile.width.zip(tile.height).map(DVec2::from),
            };
            let described = Described {
                index: tiles.len(),
                size_px: own_size(&tile),
                shapes: shapes(&tile),
                first_frame: tile.animation.first().map(|frame| frame.tileid),
                image: Image::new(tile.image, String::new()).map(|image| (image, region)),
            };
            let labels = Labels {
                class: shortened(&tile.kind).into(),
                properties: tile.properties.0,
                ..Labels::default()
            };
            tiles.push(model::Tile { labels, ..set.bare_tile(tile.id) });
            set.described.insert(tile.id, described);
        }
        self.sets.insert(self.sets.partition_point(|other| other.first <= first), set);
    }

    fn set_of(&self, gid: u32) -> Option<(&Set, u32)> {
        let number = gid & !FLIP_BITS;
        let set = self.sets[..self.sets.partition_point(|set| set.first <= number)].last()?;
        Some((set, number - set.first))
    }

    pub fn picture(&self, gid: u32) -> Picture<'_> {
        let set = self.set_of(gid).map(|(set, _)| set);
        let described = self.set_of(gid).and_then(|(set, id)| set.described.get(&id));
        Picture {
            described: described.map(|tile| tile.index),
            size: described.and_then(|tile| tile.size_px).or(set.map(|set| set.size_px)).unwrap_or_default(),
            offset: set.map_or(DVec2::ZERO, |set| set.offset_px),
            anchor: set.and_then(|set| set.anchor),
            fits_grid: set.is_some_and(|set| set.fits_grid),
            keeps_shape: set.is_some_and(|set| set.keeps_shape),
            shapes: described.map_or(&[], |tile| &tile.shapes),
        }
    }

    /// The image that shows the tile `gid`, after the folder that its path is relative to.
    pub fn image_of(&self, gid: u32) -> Option<(&Path, &Image, Region)> {
        let (set, id) = self.set_of(gid)?;
        let index = set.described.get(&id).and_then(|tile| tile.first_frame).unwrap_or(id);
        if let Some((image, region)) = set.described.get(&index).and_then(|tile| tile.image.as_ref()) {
            return Some((&set.folder, image, *region));
        }
        let region =
            Region::Cell { index, size: set.size_px, margin: set.margin_px, spacing: set.spacing_px };
        Some((&set.folder, set.sheet.as_ref()?, region))
    }

    /// Whether the tile `gid` is from a tileset of markers.
    pub fn is_of_aids(&self, gid: u32) -> bool {
        self.set_of(gid).is_some_and(|(set, _)| set.is_of_aids)
    }

    /// The index in `tiles` of the tile `gid`, which is added if its tileset says nothing about it.
    pub fn tile(&self, gid: u32, tiles: &mut Vec<model::Tile>) -> usize {
        self.picture(gid).described.unwrap_or_else(|| {
            tiles.push(match self.set_of(gid) {
                Some((set, id)) => set.bare_tile(id),
                None => Set::default().bare_tile(gid & !FLIP_BITS),
            });
            tiles.len() - 1
        })
    }
}

impl Set {
    fn bare_tile(&self, id: u32) -> model::Tile {
        let number = Some(self.first.saturating_add(id));
        model::Tile { set: self.name.clone(), id: id.to_string(), number, labels: Labels::default() }
    }
}

fn own_size(tile: &Tile) -> Option<DVec2> {
    Some(DVec2::new(tile.width.or(tile.imagewidth)?, tile.height.or(tile.imageheight)?))
}

fn shapes(tile: &Tile) -> Vec<Outline> {
    let objects = tile.objectgroup.objects.iter().filter(|object| object.has_extent());
    let placed = objects.map(|object| {
        let turn = DVec2::from_angle(object.rotation.unwrap_or(0.0).to_radians());
        own_outline(object, None).mapped(|corner| DVec2::new(object.x, object.y) + turn.rotate(corner))
    });
    placed.collect()
}

fn anchor(alignment: &str) -> Option<DVec2> {
    let along = |low: &str, high: &str| {
        if alignment.contains(low) {
            0.0
        } else if alignment.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    let is_stated = !matches!(alignment, "" | "unspecified");
    is_stated.then(|| DVec2::new(along("left", "right"), along("top", "bottom")))
}
