//! Parsing a map and the tilesets and templates that it links to, each in either format.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use glam::DVec2;
use serde::Deserialize;

use super::data::unflipped;
use super::markup::{Element, Markup};
use super::model::{Object, Template, Tileset};
use super::xml;
use crate::files::{FileError, ParseError, Place};
use crate::level::json;
use crate::level::numbers::WallValues;
use crate::level::source::{Budget, Source};
use crate::limits::{LEVEL_PARTS, LINKED_FILES};

/// What tilesets say about their tiles.
pub struct Tiles {
    /// The tiles that have a collision shape or property.
    pub solid: WallValues,
    /// Each tileset's first number, and which point of its tiles an object's position names.
    anchors: Vec<(u32, DVec2)>,
}

impl Tiles {
    pub fn is_solid(&self, gid: u32) -> bool {
        self.solid.are_chosen() && self.solid.contains(unflipped(gid))
    }

    /// From `[0, 0]` at a tile's top left to `[1, 1]`.
    pub fn anchor(&self, gid: u32) -> DVec2 {
        let before = self.anchors.partition_point(|&(first, _)| first <= unflipped(gid));
        self.anchors[..before].last().map_or(DVec2::Y, |&(_, anchor)| anchor)
    }
}

/// A template, whose tile numbers are its own and not the map's.
pub struct Pattern {
    pub object: Object,
    pub tiles: Tiles,
}

pub struct Links<'s> {
    source: &'s mut Source,
    parts: Budget,
    files: Budget,
    templates: HashMap<String, Rc<Pattern>>,
}

impl<'s> Links<'s> {
    pub fn new(source: &'s mut Source) -> Self {
        let parts = Budget::new(LEVEL_PARTS, "objects, corners, chunks and other parts");
        Self {
            source,
            parts,
            files: Budget::new(LINKED_FILES, "tilesets and templates"),
            templates: HashMap::new(),
        }
    }

    /// Reads JSON, or XML with the element `root`. Tiled allows any name for either.
    pub fn parse<'a, T: Deserialize<'a>>(
        &mut self,
        path: &Path,
        text: &'a str,
        root: &str,
        from_xml: impl FnOnce(&mut Markup<'a, '_>, &Element) -> Result<T, ParseError>,
    ) -> Result<T, FileError> {
        let parsed = if text.trim_start().starts_with('{') {
            // Nothing is kept that does not open with a bracket.
            let brackets = text.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count();
            let counted =
                self.parts.spend(brackets as u64).map_err(|cause| ParseError::new(Place::Whole, cause));
            counted.and_then(|()| json::parse(text, text))
        } else {
            Markup::open(text, root, &mut self.parts).and_then(|(mut xml, root)| from_xml(&mut xml, &root))
        };
        parsed.map_err(|error| error.in_file(path))
    }

    /// Completes the `tilesets` of the file at `path`.
    pub fn tiles(
        &mut self,
        path: &Path,
        tilesets: impl IntoIterator<Item = Tileset>,
    ) -> Result<Tiles, FileError> {
        let (mut solid, mut anchors) = (vec![], vec![]);
        for mut tileset in tilesets {
            self.files.spend(1).map_err(|cause| FileError::new(path, cause))?;
            let first = tileset.firstgid;
            if let Some(relative) = &tileset.source {
                let (path, text) = self.source.linked(path, relative)?;
                tileset = self.parse(&path, &text, "tileset", xml::tileset)?;
            }
            if tileset.tileproperties.is_some() {
                return Err(FileError::new(
                    path,
                    "this JSON is from before Tiled 1.2; save it again in Tiled",
                ));
            }
            let tiles = tileset.tiles.iter();
            let tiles = tiles.filter(|tile| {
                tile.properties.0.unwrap_or(tile.objectgroup.objects.iter().any(Object::has_extent))
            });
            solid.extend(tiles.map(|tile| first.saturating_add(tile.id)).filter(|&gid| gid != 0));
            anchors.push((first, anchor(&tileset.objectalignment)));
        }
        Ok(Tiles { solid: WallValues::new(&solid), anchors })
    }

    /// The template that the map at `path` calls `relative`.
    pub fn template(&mut self, path: &Path, relative: &str) -> Result<Rc<Pattern>, FileError> {
        if let Some(known) = self.templates.get(relative) {
            return Ok(known.clone());
        }
        self.files.spend(1).map_err(|cause| FileError::new(path, cause))?;
        let (path, text) = self.source.linked(path, relative)?;
        let Template { tileset, object } = self.parse(&path, &text, "template", xml::template)?;
        let pattern = Rc::new(Pattern { object, tiles: self.tiles(&path, tileset)? });
        self.templates.insert(relative.to_owned(), pattern.clone());
        Ok(pattern)
    }
}

fn anchor(alignment: &str) -> DVec2 {
    let along = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    match alignment {
        "" | "unspecified" => DVec2::Y,
        _ => DVec2::new(along("left", "right"), along("top", "bottom")),
    }
}
