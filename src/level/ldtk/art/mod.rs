//! The art of an LDtk level: its background image, its tiles and auto-layers, and the tiles of its entities.

mod entities;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::{DAffine2, DVec2};
use serde::Deserialize;

use super::project::{Project, StoredLayer, StoredLevel};
use super::{Reader, with_level};
use crate::art::{Bounds, Content, Placement, Scatter, Stamp, Tint};
use crate::files::{self, FileError, ParseError};
use crate::level::art::roles::{Evidence, is_aid};
use crate::level::art::{Collector, Page};
use crate::level::json;
use crate::level::model::{Flip, Labels};
use crate::level::source::{Budgets, Source};
use entities::EntityDefinition;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "definitions")]
struct Definitions {
    tilesets: Vec<Tileset>,
    entities: Vec<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset")]
struct Tileset {
    uid: i64,
    identifier: String,
    /// The editor's own icons have none.
    rel_path: Option<String>,
    tile_grid_size: f64,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
struct Tile {
    px: DVec2,
    src: DVec2,
    #[serde(default, rename = "f")]
    flips: u8,
    #[serde(rename = "a")]
    opacity: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the place of a background")]
struct BackgroundPlace {
    top_left_px: DVec2,
    scale: DVec2,
    crop_rect: [f64; 4],
}

fn rectangle([x, y, width, height]: [f64; 4]) -> Bounds {
    Bounds::sized(DVec2::new(x, y), DVec2::new(width, height))
}

pub fn read(
    source: &mut Source,
    path: &Path,
    text: &str,
    wanted: Option<&str>,
    collector: &mut Collector,
) -> Result<Page, FileError> {
    let project = Project::parse(text, &mut Budgets::default().parts).map_err(|error| error.in_file(path))?;
    let definitions = project.stored_definitions.map(|stored| json::parse(text, stored.get()));
    let definitions = definitions.transpose().map_err(|error| error.in_file(path))?.unwrap_or_default();
    let folder = files::folder_of(path);
    with_level(source, path, text, &project, wanted, |reader: &Reader, level| {
        let mut painter =
            Painter { text: reader.text, folder, definitions, collector, budgets: Budgets::default() };
        painter.level(level, &reader.layers).map_err(|error| error.in_file(reader.path))
    })
}

struct Painter<'a, 'c, 's> {
    text: &'a str,
    folder: &'a Path,
    definitions: Definitions,
    collector: &'c mut Collector<'s>,
    budgets: Budgets,
}

impl Painter<'_, '_, '_> {
    fn level(&mut self, level: &StoredLevel, layers: &[StoredLayer]) -> Result<Page, ParseError> {
        let frame = Bounds::sized(DVec2::ZERO, DVec2::new(level.px_wid, level.px_hei));
        self.background(level, frame)?;
        for layer in layers.iter().rev() {
            if layer.kind == "Entities" {
                self.entity_layer(layer)?;
            } else {
                self.tile_layer(layer)?;
            }
        }
        let background = level.background_color.as_deref().and_then(Tint::parse);
        Ok(Page { frame: (frame.size().min_element() > 0.0).then_some(frame), background })
    }

    fn background(&mut self, level: &StoredLevel, frame: Bounds) -> Result<(), ParseError> {
        let (Some(relative), Some(place)) = (&level.bg_rel_path, level.background_place) else {
            return Ok(());
        };
        let place: BackgroundPlace = json::parse(self.text, place.get())?;
        let labels = &Labels::named("Background image");
        let evidence = Evidence { labels, is_visible: true, different_tiles: None, holds_aids: false };
        let Some(shown) = self.collector.list(&evidence) else { return Ok(()) };
        let images = &mut self.collector.images;
        let Some(image) = images.image(&self.folder.join(relative), None) else { return Ok(()) };
        let crop = rectangle(place.crop_rect);
        let stamp = if level.bg_pos.as_deref() == Some("Repeat") {
            let pivot = DVec2::new(level.bg_pivot_x, level.bg_pivot_y);
            let corner = pivot * (image.size().as_dvec2() - frame.size());
            images
                .part(&image, frame.moved(corner), true)
                .map(|sprite| Stamp::filling(sprite, frame, Tint::WHITE))
        } else {
            let placed = Bounds::sized(place.top_left_px, crop.size() * place.scale);
            images.part(&image, crop, false).map(|sprite| Stamp::filling(sprite, placed, Tint::WHITE))
        };
        self.collector.add(Content::Scatter(Scatter::of_stamps(stamp.into_iter().collect())), shown);
        Ok(())
    }

    fn tileset(&self, uid: Option<i64>) -> Option<&Tileset> {
        match (&self.definitions.tilesets[..], uid) {
            ([only], None) => Some(only),
            (tilesets, uid) => tilesets.iter().find(|tileset| Some(tileset.uid) == uid),
        }
    }

    fn tile_layer(&mut self, layer: &StoredLayer) -> Result<(), ParseError> {
        let Some(tileset) = self.tileset(layer.tileset) else { return Ok(()) };
        let Some(path) = tileset.rel_path.as_ref().map(|relative| self.folder.join(relative)) else {
            return Ok(());
        };
        let side = if tileset.tile_grid_size > 0.0 { tileset.tile_grid_size } else { layer.cell_px };
        let is_of_aids = is_aid(&tileset.identifier);

        let mut kinds: Vec<Tile> = vec![];
        let mut indices = HashMap::new();
        let mut placements = vec![];
        for list in [layer.auto_layer_tiles, layer.grid_tiles] {
            json::for_each(self.text, list, |tile: Tile| {
                let anchor = (tile.px + layer.offset_px()).as_vec2();
                let kind = (tile.src.as_ivec2(), tile.flips, tile.opacity.map(f64::to_bits));
                let stamp = *indices.entry(kind).or_insert(kinds.len() as u32);
                placements.push(Placement { anchor, stamp });
                if stamp as usize == kinds.len() {
                    kinds.push(tile);
                    self.budgets.parts.spend(1)?;
                }
                Ok(())
            })?;
        }
        let different_tiles = kinds.iter().map(|tile| tile.src.as_ivec2()).collect::<HashSet<_>>().len();
        let evidence = Evidence {
            labels: &Labels::named(&layer.name),
            is_visible: layer.visible != Some(false),
            different_tiles: (layer.kind == "Tiles").then_some(different_tiles),
            holds_aids: is_of_aids,
        };
        let Some(shown) = (!kinds.is_empty()).then(|| self.collector.list(&evidence)).flatten() else {
            return Ok(());
        };
        let images = &mut self.collector.images;
        let Some(image) = images.image(&path, None) else { return Ok(()) };
        let stamp = |tile: &Tile| {
            let sprite = images.part(&image, Bounds::sized(tile.src, DVec2::splat(side)), false)?;
            let flip =
                Flip { horizontal: tile.flips & 1 != 0, vertical: tile.flips & 2 != 0, transposed: false };
            let transform = DAffine2::from_mat2_translation(flip.matrix(), DVec2::splat(side / 2.0));
            let opacity = layer.opacity.unwrap_or(1.0) * tile.opacity.unwrap_or(1.0);
            Some(Stamp::new(sprite, transform, Tint::of_opacity(opacity)))
        };
        if let Some(stamps) = kinds.iter().map(stamp).collect() {
            self.collector.add(Content::Scatter(Scatter::new(stamps, placements)), shown);
        }
        Ok(())
    }
}
