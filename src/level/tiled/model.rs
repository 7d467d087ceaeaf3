//! What a Tiled file says, as far as walls go.
//!
//! The types follow the JSON format and are read from it as they stand; `xml` fills in the same ones.

use std::borrow::Cow;

use glam::DVec2;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::level::choice::names_walls;

#[derive(Default, Deserialize)]
#[serde(expecting = "a Tiled map")]
pub struct Map<'a> {
    #[serde(default)]
    pub orientation: String,
    #[serde(default)]
    pub infinite: bool,
    pub width: u64,
    pub height: u64,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(borrow)]
    pub layers: Vec<Layer<'a>>,
}

/// A layer of tiles, of objects, of an image or of other layers.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub struct Layer<'a> {
    pub name: String,
    pub class: String,
    pub properties: Collides,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub compression: String,
    #[serde(borrow)]
    pub data: Option<Data<'a>>,
    pub chunks: Option<Vec<Chunk<'a>>>,
    pub objects: Vec<Object>,
    pub layers: Vec<Self>,
}

/// A rectangle of tiles.
#[derive(Deserialize)]
#[serde(expecting = "a chunk")]
pub struct Chunk<'a> {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    #[serde(borrow)]
    pub data: Data<'a>,
}

/// Tile numbers as they are stored. Most layers are scenery, and are never decoded.
pub enum Data<'a> {
    List(&'a str),
    Base64(Cow<'a, str>),
    Decoded(Vec<u32>),
}

impl<'de: 'a, 'a> Deserialize<'de> for Data<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?.get();
        if raw.starts_with('"') {
            serde_json::from_str(raw).map(Self::Base64).map_err(D::Error::custom)
        } else {
            Ok(Self::List(raw))
        }
    }
}

/// An object. What it leaves out comes from its template.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub struct Object {
    pub name: Option<String>,
    /// Tiled 1.9 alone wrote `type` as `class`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub template: Option<String>,
    pub properties: Collides,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// Degrees clockwise.
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub capsule: bool,
    pub text: Option<IgnoredAny>,
    pub polygon: Option<Vec<Corner>>,
    pub polyline: Option<Vec<Corner>>,
}

impl Object {
    /// Whether it is more than a point.
    pub fn has_extent(&self) -> bool {
        self.polygon.is_some()
            || self.polyline.is_some()
            || [self.width, self.height].iter().flatten().any(|&side| side != 0.0)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a corner")]
pub struct Corner {
    pub x: f64,
    pub y: f64,
}

impl From<Corner> for DVec2 {
    fn from(Corner { x, y }: Corner) -> Self {
        Self::new(x, y)
    }
}

#[derive(Default, Deserialize)]
#[serde(expecting = "an object template")]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tileset")]
pub struct Tileset {
    pub firstgid: u32,
    /// The file that holds the rest.
    pub source: Option<String>,
    pub objectalignment: String,
    pub tiles: Vec<Tile>,
    /// Where JSON from before Tiled 1.2 kept what `tiles` now holds.
    pub tileproperties: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub struct Tile {
    pub id: u32,
    pub properties: Collides,
    pub objectgroup: Shapes,
}

/// What the collision editor drew on a tile.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "collision shapes")]
pub struct Shapes {
    pub objects: Vec<Object>,
}

/// What a list of custom properties says about colliding, if anything.
#[derive(Clone, Copy, Default)]
pub struct Collides(pub Option<bool>);

impl Collides {
    pub fn note(&mut self, name: &str, value: &str) {
        let is = |words: [&str; 2]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
        if (is(["true", "1"]) || is(["false", "0"])) && names_walls(name) {
            self.0 = Some(self.0 == Some(true) || is(["true", "1"]));
        }
    }
}

impl<'de> Deserialize<'de> for Collides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a property")]
        struct Property<'a> {
            #[serde(borrow)]
            name: Cow<'a, str>,
            value: Option<&'a RawValue>,
        }
        let mut collides = Self::default();
        for Property { name, value } in Vec::deserialize(deserializer)? {
            collides.note(&name, value.map_or("", RawValue::get).trim_matches('"'));
        }
        Ok(collides)
    }
}
