//! LDtk projects. Only the chosen level is parsed, and of that only IntGrid layers and entities.

use std::borrow::Cow;
use std::path::Path;

use glam::DVec2;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::canvas::Canvas;
use super::choice::{self, Offer};
use super::ends::Ends;
use super::numbers::{self, WallValues};
use super::source::{Budget, Source};
use super::text::shortened;
use super::{Level, LevelError, Selection, json};
use crate::files::{FileError, ParseError, Place};
use crate::limits::{LAYERS, LEVELS};
use crate::map::Grid;

/// A project, or one of its worlds.
#[derive(Deserialize)]
#[serde(expecting = "an LDtk project")]
struct World<'a> {
    #[serde(borrow, default)]
    identifier: Cow<'a, str>,
    levels: Option<&'a RawValue>,
    worlds: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
struct StoredLevel<'a> {
    #[serde(borrow)]
    identifier: Cow<'a, str>,
    layer_instances: Option<&'a RawValue>,
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
struct Layer<'a> {
    #[serde(borrow, rename = "__identifier")]
    name: Cow<'a, str>,
    #[serde(borrow, rename = "__type")]
    kind: Cow<'a, str>,
    #[serde(rename = "__cWid")]
    width: u32,
    #[serde(rename = "__cHei")]
    height: u32,
    #[serde(rename = "__gridSize")]
    cell_px: f64,
    #[serde(default, rename = "__pxTotalOffsetX")]
    offset_x_px: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    offset_y_px: f64,
    int_grid_csv: Option<&'a RawValue>,
    /// Before LDtk 0.8: only the filled cells.
    int_grid: Option<&'a RawValue>,
    entity_instances: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a cell")]
struct FilledCell {
    coord_id: usize,
    /// One less than the value that the editor shows today.
    v: u32,
}

#[derive(Deserialize)]
#[serde(expecting = "an entity")]
struct Entity<'a> {
    #[serde(borrow, rename = "__identifier")]
    name: Cow<'a, str>,
    #[serde(rename = "__grid")]
    cell: DVec2,
}

pub fn read(
    source: &mut Source,
    path: &Path,
    text: &str,
    selection: &Selection,
) -> Result<Level, LevelError> {
    let (names, mut stored) = list_levels(text).map_err(|error| error.in_file(path))?;
    let index = match &selection.level {
        None => 0,
        Some(wanted) => choice::find(&names, wanted)
            .or_else(|| wanted.parse().ok().filter(|&index| index < names.len()))
            .ok_or_else(|| {
                let choices = choice::listed(names.iter());
                FileError::new(
                    path,
                    format_args!("no single level is named {wanted:?}; map.level can be {choices}"),
                )
            })?,
    };
    match stored.swap_remove(index) {
        StoredLevel { layer_instances: None, external_rel_path: Some(relative), .. } => {
            let (path, text) = source.linked(path, &relative)?;
            let level = json::parse(&text, &text).map_err(|error| error.in_file(&path))?;
            read_level(&path, &text, &level, names, selection)
        }
        level => read_level(path, text, &level, names, selection),
    }
}

/// The levels of every world, at least one, and their names.
fn list_levels(text: &str) -> Result<(Vec<String>, Vec<StoredLevel<'_>>), ParseError> {
    let project: World = json::parse(text, text)?;
    let mut parts = Budget::new(LEVELS, "worlds and levels");
    let mut worlds = vec![];
    json::for_each(text, project.worlds, |world: World| parts.spend(1).map(|()| worlds.push(world)))?;
    let (mut names, mut levels) = (vec![], vec![]);
    for world in [&project].into_iter().chain(&worlds) {
        let prefix =
            if worlds.len() > 1 { format!("{}/", shortened(&world.identifier)) } else { String::new() };
        json::for_each(text, world.levels, |level: StoredLevel| {
            names.push(format!("{prefix}{}", shortened(&level.identifier)));
            levels.push(level);
            parts.spend(1)
        })?;
    }
    if levels.is_empty() {
        return Err(ParseError::new(Place::Whole, "this is not an LDtk project with a level in it"));
    }
    Ok((choice::distinct(names), levels))
}

fn read_level(
    path: &Path,
    text: &str,
    level: &StoredLevel,
    levels: Vec<String>,
    selection: &Selection,
) -> Result<Level, LevelError> {
    let (layers, ends) = list_layers(text, level).map_err(|error| error.in_file(path))?;
    if layers.is_empty() {
        let place = Place::Part(format!("level {:?}", shortened(&level.identifier)));
        return Err(ParseError::new(place, "it has no IntGrid layer to take walls from")
            .in_file(path)
            .into());
    }
    let offer = |layer: &Layer| Offer {
        name: shortened(&layer.name).to_owned(),
        marked: choice::names_walls(&layer.name),
        cells: u64::from(layer.width) * u64::from(layer.height),
    };
    let offers: Vec<Offer> = layers.iter().map(offer).collect();
    let values = WallValues::new(&selection.values);
    let (chosen, level) =
        choice::choose(path, &offers, levels, selection, |index| layers[index].draw(text, &values))?;
    Ok(ends.place(level, |px| (px - layers[chosen].offset_px()) / layers[chosen].cell_px))
}

/// The IntGrid layers, and the ends in pixels, since each layer has a grid of its own.
fn list_layers<'a>(text: &str, level: &StoredLevel<'a>) -> Result<(Vec<Layer<'a>>, Ends), ParseError> {
    let (mut layers, mut ends, mut allowed) = (vec![], Ends::default(), Budget::new(LAYERS, "layers"));
    json::for_each(text, level.layer_instances, |layer: Layer| {
        allowed.spend(1).map(|()| layers.push(layer))
    })?;
    for layer in &layers {
        json::for_each(text, layer.entity_instances, |entity: Entity| {
            ends.note(&entity.name, || (entity.cell + 0.5) * layer.cell_px + layer.offset_px());
            Ok(())
        })?;
    }
    layers.retain(|layer| layer.kind == "IntGrid");
    for layer in &layers {
        Grid::check_size(layer.width.into(), layer.height.into())
            .map_err(|cause| ParseError::new(layer.place(), cause))?;
    }
    Ok((layers, ends))
}

impl Layer<'_> {
    fn place(&self) -> Place {
        Place::Part(format!("layer {:?}", shortened(&self.name)))
    }

    fn offset_px(&self) -> DVec2 {
        DVec2::new(self.offset_x_px, self.offset_y_px)
    }

    fn draw(&self, text: &str, values: &WallValues) -> Result<Canvas, ParseError> {
        let mut canvas = Canvas::new(self.width as usize, self.height as usize, self.place())?;
        let cells = canvas.cells_mut();
        if self.int_grid_csv.is_none() && self.int_grid.is_some() {
            cells.fill(values.contains(0));
            json::for_each(text, self.int_grid, |filled: FilledCell| {
                *cells.get_mut(filled.coord_id).ok_or("this cell is outside its layer")? =
                    values.contains(filled.v.saturating_add(1));
                Ok(())
            })?;
        } else {
            let list = self.int_grid_csv.map_or("", RawValue::get);
            let numbers = numbers::parse_list(list, cells.len())
                .map_err(|cause| ParseError::new(self.place(), cause))?;
            cells.iter_mut().zip(numbers).for_each(|(cell, value)| *cell = values.contains(value));
        }
        Ok(canvas)
    }
}
