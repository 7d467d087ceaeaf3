//! The tiles that LDtk shows for entities.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec2;
use serde::Deserialize;

use super::{Painter, rectangle};
use crate::art::{Bitmap, Bounds, Content, Scatter, Stamp, Tint};
use crate::files::ParseError;
use crate::level::art::Images;
use crate::level::art::roles::{Evidence, is_aid, is_player};
use crate::level::json;
use crate::level::ldtk::project::StoredLayer;
use crate::level::model::Labels;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "the definition of an entity")]
pub struct EntityDefinition {
    uid: i64,
    tile_render_mode: String,
    tile_opacity: Option<f64>,
    /// Top, right, bottom and left.
    nine_slice_borders: Vec<f64>,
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

impl Painter<'_, '_, '_> {
    pub(super) fn entity_layer(&mut self, layer: &StoredLayer) -> Result<(), ParseError> {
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
