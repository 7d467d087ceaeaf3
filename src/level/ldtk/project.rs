//! What an LDtk project says. Its long lists are left as text until they are needed.

use std::borrow::Cow;

use glam::DVec2;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::files::{ParseError, Place};
use crate::level::json::{self, lenient};
use crate::level::lookup::{self, shortened};
use crate::level::source::Budget;
use crate::limits::LEVELS;

/// A project, or one of its worlds.
#[derive(Deserialize)]
#[serde(expecting = "an LDtk project")]
struct World<'a> {
    #[serde(borrow, default)]
    identifier: Cow<'a, str>,
    levels: Option<&'a RawValue>,
    worlds: Option<&'a RawValue>,
    defs: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "definitions")]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "the definition of a layer")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<ValueDefinition>,
    pub int_grid_values_groups: Vec<ValueGroup>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an IntGrid value")]
pub struct ValueDefinition {
    /// Before LDtk 0.9, its place in the list tells.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub group_uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a group of IntGrid values")]
pub struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tag")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "the data of a tile")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub struct StoredLevel<'a> {
    #[serde(borrow)]
    pub identifier: Cow<'a, str>,
    pub layer_instances: Option<&'a RawValue>,
    pub external_rel_path: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    pub px_wid: f64,
    #[serde(default, deserialize_with = "lenient")]
    pub px_hei: f64,
    #[serde(default, deserialize_with = "lenient")]
    pub bg_rel_path: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    pub bg_pos: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    pub bg_pivot_x: f64,
    #[serde(default, deserialize_with = "lenient")]
    pub bg_pivot_y: f64,
    #[serde(default, rename = "__bgColor", deserialize_with = "lenient")]
    pub background_color: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub struct StoredLayer<'a> {
    #[serde(borrow, rename = "__identifier")]
    pub name: Cow<'a, str>,
    #[serde(borrow, rename = "__type")]
    pub kind: Cow<'a, str>,
    #[serde(rename = "__cWid")]
    pub width: u32,
    #[serde(rename = "__cHei")]
    pub height: u32,
    #[serde(rename = "__gridSize")]
    pub cell_px: f64,
    #[serde(default, rename = "__pxTotalOffsetX")]
    offset_x_px: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    offset_y_px: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: Option<i64>,
    #[serde(default, rename = "__opacity", deserialize_with = "lenient")]
    pub opacity: Option<f64>,
    #[serde(default, deserialize_with = "lenient")]
    pub visible: Option<bool>,
    pub int_grid_csv: Option<&'a RawValue>,
    /// Before LDtk 0.8: only the filled cells.
    pub int_grid: Option<&'a RawValue>,
    pub grid_tiles: Option<&'a RawValue>,
    pub auto_layer_tiles: Option<&'a RawValue>,
    pub entity_instances: Option<&'a RawValue>,
}

impl StoredLayer<'_> {
    pub fn fault(&self, cause: impl std::fmt::Display) -> ParseError {
        ParseError::new(Place::Part(format!("layer {:?}", shortened(&self.name))), cause)
    }

    pub fn offset_px(&self) -> DVec2 {
        DVec2::new(self.offset_x_px, self.offset_y_px)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a cell")]
pub struct FilledCell {
    pub coord_id: usize,
    /// One less than the value that the editor shows today.
    pub v: u32,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub struct PlacedTile {
    pub px: DVec2,
    #[serde(default, rename = "t")]
    pub id: u32,
    /// Bit 0 flips it from left to right, and bit 1 from top to bottom.
    #[serde(default, rename = "f")]
    pub flips: u8,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub struct Entity<'a> {
    #[serde(borrow, rename = "__identifier")]
    pub name: Cow<'a, str>,
    #[serde(rename = "__grid")]
    pub cell: DVec2,
    #[serde(default, rename = "__pivot")]
    pub pivot: DVec2,
    #[serde(rename = "__tags")]
    pub tags: Option<&'a RawValue>,
    pub px: Option<DVec2>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub field_instances: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub struct Field<'a> {
    #[serde(borrow, rename = "__identifier")]
    pub name: Cow<'a, str>,
    #[serde(rename = "__value")]
    pub value: Option<&'a RawValue>,
}

pub struct Project<'a> {
    pub definitions: Definitions,
    /// The same as text, from which the art takes other parts.
    pub stored_definitions: Option<&'a RawValue>,
    /// The levels of every world, at least one.
    pub levels: Vec<StoredLevel<'a>>,
    pub names: Vec<String>,
}

impl<'a> Project<'a> {
    pub fn parse(text: &'a str, parts: &mut Budget) -> Result<Self, ParseError> {
        let project: World = json::parse(text, text)?;
        let mut allowed = Budget::new(LEVELS, "worlds and levels");
        let mut worlds = vec![];
        json::for_each(text, project.worlds, |world: World| {
            worlds.push(world);
            allowed.spend(1)
        })?;
        let (mut names, mut levels) = (vec![], vec![]);
        for world in [&project].into_iter().chain(&worlds) {
            let prefix =
                if worlds.len() > 1 { format!("{}/", shortened(&world.identifier)) } else { String::new() };
            json::for_each(text, world.levels, |level: StoredLevel| {
                names.push(format!("{prefix}{}", shortened(&level.identifier)));
                levels.push(level);
                allowed.spend(1)
            })?;
        }
        if levels.is_empty() {
            return Err(ParseError::new(Place::Whole, "this is not an LDtk project with a level in it"));
        }
        let mut definitions = Definitions::default();
        if let Some(stored) = project.defs.map(RawValue::get) {
            let objects = stored.bytes().filter(|&byte| byte == b'{').count();
            parts.spend(objects as u64).map_err(|cause| ParseError::new(Place::Whole, cause))?;
            definitions = json::parse(text, stored)?;
        }
        Ok(Self { definitions, stored_definitions: project.defs, levels, names: lookup::distinct(names) })
    }
}
