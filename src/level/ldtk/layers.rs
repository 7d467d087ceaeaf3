//! Turning the layers of an LDtk level into the model, all on one grid.

use std::collections::HashMap;

use glam::{DAffine2, DVec2, IVec2};
use serde_json::value::RawValue;

use super::project::{Definitions, Entity, Field, FilledCell, PlacedTile, StoredLayer, TilesetDefinition};
use crate::files::ParseError;
use crate::level::lookup::shortened;
use crate::level::model::{Flip, Labels, Layer, LayerKind, Model, Object, Piece, Property, Tile};
use crate::level::outline::Outline;
use crate::level::source::Budgets;
use crate::level::tile_grid::{Palette, Slot, TileGrid};
use crate::level::{Units, json, numbers};

/// `stored` are from the top down, and `main` has the grid of the map.
pub fn build(
    text: &str,
    stored: &[StoredLayer],
    main: &StoredLayer,
    definitions: &Definitions,
) -> Result<Model, ParseError> {
    let mut builder = Builder { text, main, definitions, budgets: Budgets::default(), tiles: vec![] };
    let mut layers = vec![];
    for layer in stored.iter().rev() {
        layers.push(match &*layer.kind {
            "Entities" => builder.entity_layer(layer)?,
            "IntGrid" => builder.value_layer(layer)?,
            _ => builder.tile_layer(layer)?,
        });
    }
    let center_px = main.offset_px() + main.cell_px / 2.0;
    let units =
        Units::screen(DAffine2::from_scale_angle_translation(DVec2::splat(main.cell_px), 0.0, center_px));
    Ok(Model { size: main.size(), units, tiles: builder.tiles, layers, ..Model::default() })
}

impl StoredLayer<'_> {
    fn size(&self) -> IVec2 {
        IVec2::new(self.width as i32, self.height as i32)
    }

    pub fn has_grid_of(&self, other: &Self) -> bool {
        self.size() == other.size() && self.cell_px == other.cell_px && self.offset_px() == other.offset_px()
    }

    fn to_cells(&self, px: DVec2) -> DVec2 {
        (px - self.offset_px()) / self.cell_px
    }
}

struct Builder<'a> {
    text: &'a str,
    main: &'a StoredLayer<'a>,
    definitions: &'a Definitions,
    budgets: Budgets,
    tiles: Vec<Tile>,
}

impl Builder<'_> {
    fn add_tile(&mut self, tile: Tile) -> Piece {
        self.tiles.push(tile);
        Piece::of_tile(self.tiles.len() - 1)
    }

    /// Room for the cells of `layer` on its own grid.
    fn empty_cells(&mut self, layer: &StoredLayer) -> Result<Vec<Slot>, ParseError> {
        let count = layer.size().element_product().max(self.main.size().element_product());
        self.budgets.cells.spend(count as u64).map_err(|cause| layer.fault(cause))?;
        Ok(vec![0; layer.size().element_product() as usize])
    }

    fn value_layer(&mut self, layer: &StoredLayer) -> Result<Layer, ParseError> {
        let (mut cells, mut palette) = (self.empty_cells(layer)?, Palette::default());
        if layer.int_grid_csv.is_none() && layer.int_grid.is_some() {
            json::for_each(self.text, layer.int_grid, |filled: FilledCell| {
                let cell = cells.get_mut(filled.coord_id).ok_or("this cell is outside its layer")?;
                *cell = palette.slot(filled.v.saturating_add(1).into())?;
                Ok(())
            })?;
        } else {
            let list = layer.int_grid_csv.map_or("", RawValue::get);
            let values = numbers::parse_list(list, cells.len()).map_err(|cause| layer.fault(cause))?;
            for (cell, value) in cells.iter_mut().zip(values).filter(|&(_, value)| value != 0) {
                *cell = palette.slot(value.into()).map_err(|cause| layer.fault(cause))?;
            }
        }
        self.budgets.copies.spend(palette.keys.len() as u64).map_err(|cause| layer.fault(cause))?;
        let mut labels = self.value_labels(layer);
        let mut pieces = vec![];
        for value in palette.keys.iter().map(|&key| key as u32) {
            let (set, labels) =
                (shortened(&layer.name).to_owned(), labels.remove(&value).unwrap_or_default());
            pieces.push(self.add_tile(Tile { set, id: value.to_string(), number: Some(value), labels }));
        }
        Ok(Layer {
            labels: Labels::named(&layer.name),
            kind: LayerKind::Values,
            pieces,
            grid: self.regridded(layer, &cells),
        })
    }

    fn value_labels(&self, layer: &StoredLayer) -> HashMap<u32, Labels> {
        let Some(definition) =
            self.definitions.layers.iter().find(|own| Some(own.uid) == layer.layer_def_uid)
        else {
            return HashMap::new();
        };
        let groups: HashMap<i64, &str> = definition
            .int_grid_values_groups
            .iter()
            .filter_map(|group| Some((group.uid, shortened(group.identifier.as_ref()?))))
            .collect();
        let mut labels = HashMap::new();
        for (place, value) in (1..).zip(&definition.int_grid_values) {
            let class = groups.get(&value.group_uid).copied().unwrap_or_default().to_owned();
            let name = value.identifier.as_deref().unwrap_or_default();
            labels.insert(value.value.unwrap_or(place), Labels { class, ..Labels::named(name) });
        }
        labels
    }

    fn tile_layer(&mut self, layer: &StoredLayer) -> Result<Layer, ParseError> {
        let tileset = match (&self.definitions.tilesets[..], layer.tileset) {
            ([only], None) => Some(only),
            (tilesets, uid) => tilesets.iter().find(|tileset| Some(tileset.uid) == uid),
        };
        let labels = match tileset {
            Some(tileset) => self.tile_labels(tileset).map_err(|cause| layer.fault(cause))?,
            None => HashMap::new(),
        };
        let (mut cells, mut palette) = (self.empty_cells(layer)?, Palette::default());
        for list in [layer.auto_layer_tiles, layer.grid_tiles] {
            json::for_each(self.text, list, |tile: PlacedTile| {
                let cell = (tile.px / layer.cell_px).round().as_ivec2();
                if cell.cmplt(IVec2::ZERO).any() || cell.cmpge(layer.size()).any() {
                    return Ok(());
                }
                let slot = &mut cells[(cell.y * layer.size().x + cell.x) as usize];
                // Of tiles that are stacked in one cell, one that says something hides one that does not.
                let covers_label =
                    *slot != 0 && labels.contains_key(&((palette.keys[usize::from(*slot) - 1] >> 2) as u32));
                if !covers_label || labels.contains_key(&tile.id) {
                    *slot = palette.slot(u64::from(tile.id) << 2 | u64::from(tile.flips & 3))?;
                }
                Ok(())
            })?;
        }
        let mut pieces = vec![];
        for &key in &palette.keys {
            let id = (key >> 2) as u32;
            let set = tileset.map_or("", |tileset| shortened(&tileset.identifier)).to_owned();
            let labels = labels.get(&id).cloned().unwrap_or_default();
            self.budgets.copies.spend(1 + labels.tags.len() as u64).map_err(|cause| layer.fault(cause))?;
            let flip = Flip { horizontal: key & 1 != 0, vertical: key & 2 != 0, transposed: false };
            pieces.push(Piece {
                flip,
                ..self.add_tile(Tile { set, id: id.to_string(), number: None, labels })
            });
        }
        Ok(Layer {
            labels: Labels::named(&layer.name),
            kind: LayerKind::Tiles,
            pieces,
            grid: self.regridded(layer, &cells),
        })
    }

    fn tile_labels(&mut self, tileset: &TilesetDefinition) -> Result<HashMap<u32, Labels>, String> {
        let mut labels: HashMap<u32, Labels> = HashMap::new();
        for tag in &tileset.enum_tags {
            self.budgets.copies.spend(tag.tile_ids.len() as u64 + 1)?;
            for &id in &tag.tile_ids {
                labels.entry(id).or_default().tags.push(shortened(&tag.enum_value_id).into());
            }
        }
        self.budgets.copies.spend(tileset.custom_data.len() as u64)?;
        for custom in &tileset.custom_data {
            // The data is free text: a word, or one `name: value` with or without JSON around it.
            let (data, own) = (shortened(&custom.data), labels.entry(custom.tile_id).or_default());
            let bare = |text: &str| text.trim_matches(|letter: char| !letter.is_alphanumeric()).to_owned();
            for part in data.split([',', '\n']) {
                match part.split_once([':', '=']) {
                    Some((name, value)) => own.properties.push(Property::new(&bare(name), &bare(value))),
                    None => own.tags.push(bare(part)),
                }
            }
        }
        Ok(labels)
    }

    /// The `cells` of `layer` on the map's grid: each takes what is under its centre.
    fn regridded(&self, layer: &StoredLayer, cells: &[Slot]) -> TileGrid {
        let rows = cells.chunks(layer.width as usize);
        if layer.has_grid_of(self.main) {
            return TileGrid::of_rows(rows.map(<[Slot]>::to_vec).collect());
        }
        let rows: Vec<&[Slot]> = rows.collect();
        let source = |index: i32| {
            let px = self.main.offset_px() + (f64::from(index) + 0.5) * self.main.cell_px;
            layer.to_cells(px).floor().to_array().map(|along| (along >= 0.0).then_some(along as usize))
        };
        let columns: Vec<Option<usize>> = (0..self.main.size().x).map(|x| source(x)[0]).collect();
        let row = |y: i32| {
            let row = source(y)[1].and_then(|y| rows.get(y).copied()).unwrap_or_default();
            columns.iter().map(|x| x.and_then(|x| row.get(x).copied()).unwrap_or(0)).collect()
        };
        TileGrid::of_rows((0..self.main.size().y).map(row).collect())
    }

    fn entity_layer(&mut self, layer: &StoredLayer) -> Result<Layer, ParseError> {
        let mut entities: Vec<Entity> = vec![];
        json::for_each(self.text, layer.entity_instances, |entity| {
            entities.push(entity);
            self.budgets.parts.spend(1)
        })?;
        let mut pieces = vec![];
        for entity in entities {
            let center_px = (entity.cell + 0.5) * layer.cell_px;
            let size_px =
                DVec2::new(entity.width.unwrap_or(layer.cell_px), entity.height.unwrap_or(layer.cell_px));
            let corner_px = entity.px.map_or(center_px - size_px / 2.0, |px| px - entity.pivot * size_px);
            let place = |px: DVec2| self.main.to_cells(px + layer.offset_px());
            let (center, body) =
                (place(center_px), vec![Outline::rectangle(corner_px, size_px).mapped(place)]);
            pieces.push(Piece::of_object(Object { labels: self.entity_labels(&entity)?, center, body }));
        }
        Ok(Layer::of_objects(Labels::named(&layer.name), pieces))
    }

    fn entity_labels(&mut self, entity: &Entity) -> Result<Labels, ParseError> {
        let mut labels = Labels::named(&entity.name);
        json::for_each(self.text, entity.tags, |tag: String| {
            labels.tags.push(shortened(&tag).into());
            self.budgets.copies.spend(1)
        })?;
        json::for_each(self.text, entity.field_instances, |field: Field| {
            labels
                .properties
                .push(Property::new(&field.name, field.value.map_or("", RawValue::get).trim_matches('"')));
            self.budgets.copies.spend(1)
        })?;
        Ok(labels)
    }
}
