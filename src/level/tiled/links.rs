//! Parsing a map and the tilesets and templates that it links to, each in either format.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;

use super::markup::{Element, Markup};
use super::model::{Object, Template, Tileset};
use super::tilesets::Tilesets;
use super::xml;
use crate::files::{self, FileError, ParseError, Place};
use crate::level::json;
use crate::level::model::Tile;
use crate::level::source::{Budgets, Source};

const TOO_OLD: &str = "this JSON is from before Tiled 1.2; save it again in Tiled";

/// A template, whose tile numbers are its own and not the map's.
pub struct Pattern {
    pub object: Object,
    pub tilesets: Tilesets,
}

pub struct Links<'s> {
    source: &'s mut Source,
    templates: HashMap<String, Rc<Pattern>>,
    pub budgets: Budgets,
    /// The tiles of every tileset so far.
    pub tiles: Vec<Tile>,
}

impl<'s> Links<'s> {
    pub fn new(source: &'s mut Source) -> Self {
        Self { source, templates: HashMap::new(), budgets: Budgets::default(), tiles: vec![] }
    }

    /// Reads JSON, or XML with the element `root`. Tiled allows any name for either.
    pub fn parse<'a, T: Deserialize<'a>>(
        &mut self,
        path: &Path,
        text: &'a str,
        root: &str,
        from_xml: impl FnOnce(&mut Markup<'a, '_>, &Element) -> Result<T, ParseError>,
    ) -> Result<T, FileError> {
        if !text.trim_start().starts_with('{') {
            let opened = Markup::open(text, root, &mut self.budgets.parts);
            return opened
                .and_then(|(mut xml, root)| from_xml(&mut xml, &root))
                .map_err(|error| error.in_file(path));
        }
        // Nothing is kept that does not open with a bracket.
        let brackets = text.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count();
        self.budgets.parts.spend(brackets as u64).map_err(|cause| FileError::new(path, cause))?;
        json::parse(text, text).map_err(|error| {
            if is_too_old(text) { ParseError::new(Place::Whole, TOO_OLD) } else { error }.in_file(path)
        })
    }

    /// Completes the `tilesets` of the file at `path`.
    pub fn tilesets(
        &mut self,
        path: &Path,
        tilesets: impl IntoIterator<Item = Tileset>,
    ) -> Result<Tilesets, FileError> {
        let mut complete = Tilesets::default();
        for mut tileset in tilesets {
            self.budgets.files.spend(1).map_err(|cause| FileError::new(path, cause))?;
            let first = tileset.firstgid;
            let mut folder = files::folder_of(path).to_owned();
            if let Some(relative) = &tileset.source {
                let (path, text) = self.source.linked(path, relative)?;
                tileset = self.parse(&path, &text, "tileset", xml::tileset)?;
                folder = files::folder_of(&path).to_owned();
            }
            if tileset.tileproperties.is_some() {
                return Err(FileError::new(path, TOO_OLD));
            }
            complete.add(first, tileset, folder, &mut self.tiles);
        }
        Ok(complete)
    }

    /// The template that the map at `path` calls `relative`.
    pub fn template(&mut self, path: &Path, relative: &str) -> Result<Rc<Pattern>, FileError> {
        if let Some(known) = self.templates.get(relative) {
            return Ok(known.clone());
        }
        self.budgets.files.spend(1).map_err(|cause| FileError::new(path, cause))?;
        let (path, text) = self.source.linked(path, relative)?;
        let Template { tileset, object } = self.parse(&path, &text, "template", xml::template)?;
        let pattern = Rc::new(Pattern { object, tilesets: self.tilesets(&path, tileset)? });
        self.templates.insert(relative.to_owned(), pattern.clone());
        Ok(pattern)
    }
}

/// Whether JSON states a version from when properties and tiles were objects, not lists.
fn is_too_old(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Versioned {
        version: f64,
    }
    serde_json::from_str(text).is_ok_and(|Versioned { version }| version < 1.2)
}
