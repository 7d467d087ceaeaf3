//! The art of an LDtk level: its background image, its tiles and auto-layers, and the tiles of its entities.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use serde::Deserialize;

use super::project::{Project, StoredLayer, StoredLevel};
use super::{Reader, with_level};
use crate::art::{Bitmap, Bounds, Content, Placement, Scatter, Stamp, Tint};
use crate::files::{self, FileError, ParseError};
use crate::level::art::roles::{Evidence, is_aid, is_player};
use crate::level::art::{Collector, Images, Page};
use crate::level::json;
use crate::level::model::{Flip, Labels};
use crate::level::source::{Budgets, Source};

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

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "the definition of an entity")]
struct EntityDefinition {
    uid: i64,
    tile_render_mode: String,
    tile_opacity: Option<f64>,
    /// Top, right, bottom and left.
    nine_slice_borders: Vec<f64>,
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
#[serde(rename_all = "camelCase", expecting = "an entity")]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(default, rename = "__pivot")]
    pivot: DVec2,
    #[serde(rename = "__tile")]
    tile: Option<EntityTile>,
    #[serde(default)]
    def_uid: i64,
    #[serde(default)]
    px: DVec2,
    width: Option<f64>,
    height: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "the tile of an entity")]
struct EntityTile {
    tileset_uid: i64,
    x: f64,
    y: f64,
    w: f64,
    h: f64,
    /// The same four, before LDtk 1.0.
    src_rect: Option<[f64; 4]>,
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

    fn entity_layer(&mut self, layer: &StoredLayer) -> Result<(), ParseError> {
        let mut entities: Vec<Entity> = vec![];
        json::for_each(self.text, layer.entity_instances, |entity| {
            entities.push(entity);
            self.budgets.parts.spend(1)
        })?;
        let has_player = entities.iter().any(|entity| is_player(&entity.name));
        let with_image = |entity: Entity| {
            let tileset = self.tileset(Some(entity.tile.as_ref()?.tileset_uid))?;
            Some((self.folder.join(tileset.rel_path.as_ref()?), entity))
        };
        let entities: Vec<_> = entities.into_iter().filter_map(with_image).collect();
        let labels = &Labels::named(&layer.name);
        let evidence = Evidence {
            labels,
            is_visible: layer.visible != Some(false),
            different_tiles: None,
            holds_aids: is_aid(&layer.name),
        };
        if let Some(shown) = (!entities.is_empty()).then(|| self.collector.list(&evidence)).flatten() {
            let definitions: HashMap<i64, &EntityDefinition> =
                self.definitions.entities.iter().map(|definition| (definition.uid, definition)).collect();
            let mut stamps = vec![];
            for (path, entity) in &entities {
                let images = &mut self.collector.images;
                if (shown.is_asked_for || !is_player(&entity.name) && !is_aid(&entity.name))
                    && let Some(image) = images.image(path, None)
                {
                    let unknown = EntityDefinition::default();
                    let definition = definitions.get(&entity.def_uid).copied().unwrap_or(&unknown);
                    stamps.extend(entity.stamps(definition, layer, &image, images));
                }
            }
            self.collector.add(Content::Scatter(Scatter::of_stamps(stamps)), shown);
        }
        self.collector.is_past_player |= has_player;
        Ok(())
    }
}

impl Entity {
    /// Its tile, fitted to its box in the way that its `definition` says.
    fn stamps(
        &self,
        definition: &EntityDefinition,
        layer: &StoredLayer,
        image: &Arc<Bitmap>,
        images: &mut Images,
    ) -> Vec<Stamp> {
        let Some(tile) = &self.tile else { return vec![] };
        let tile = rectangle(tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]));
        let size = DVec2::new(self.width.unwrap_or(layer.cell_px), self.height.unwrap_or(layer.cell_px));
        let at_pivot = |size: DVec2| Bounds::sized(self.px + layer.offset_px() - self.pivot * size, size);
        let cropped = |size: DVec2| Bounds::sized(tile.low + (tile.size() - size) * self.pivot, size);
        let ratios = size / tile.size();
        // Each is a part of the image, and where it goes.
        let parts = match (definition.tile_render_mode.as_str(), &definition.nine_slice_borders[..]) {
            ("Stretch", _) => vec![(tile, at_pivot(size))],
            ("Cover", _) => vec![(cropped(size / ratios.max_element()), at_pivot(size))],
            ("FullSizeCropped" | "Crop", _) => {
                vec![(cropped(size.min(tile.size())), at_pivot(size.min(tile.size())))]
            }
            ("FullSizeUncropped", _) => vec![(tile, at_pivot(tile.size()))],
            ("Repeat", _) => nine_slices(tile, at_pivot(size), DVec2::ZERO, DVec2::ZERO),
            ("NineSlice", &[top, right, bottom, left]) => {
                nine_slices(tile, at_pivot(size), DVec2::new(left, top), DVec2::new(right, bottom))
            }
            _ => vec![(tile, at_pivot(tile.size() * ratios.min_element()))],
        };
        let tint = Tint::of_opacity(layer.opacity.unwrap_or(1.0) * definition.tile_opacity.unwrap_or(1.0));
        let repeats = matches!(definition.tile_render_mode.as_str(), "Repeat" | "NineSlice");
        let stamp = |(part, place): (Bounds, Bounds)| {
            let mut sprite = images.part(image, part, false)?;
            if repeats {
                sprite = images.part(sprite.bitmap(), Bounds::sized(DVec2::ZERO, place.size()), true)?;
            }
            Some(Stamp::filling(sprite, place, tint))
        };
        parts.into_iter().filter_map(stamp).collect()
    }
}

/// The corners, edges and middle of `tile`, each with its part of `place`. The borders are `before` and `after`.
fn nine_slices(tile: Bounds, place: Bounds, before: DVec2, after: DVec2) -> Vec<(Bounds, Bounds)> {
    let slice = |whole: Bounds, column: usize, row: usize| {
        let cuts = [whole.low, whole.low + before, whole.high - after, whole.high];
        Bounds { low: cuts[column].with_y(cuts[row].y), high: cuts[column + 1].with_y(cuts[row + 1].y) }
    };
    (0..9).map(|index| (slice(tile, index % 3, index / 3), slice(place, index % 3, index / 3))).collect()
}
