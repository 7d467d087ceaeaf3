//! What a Tiled file says, as far as walls and art go.
//!
//! The types follow the JSON format and are read from it as they stand; `xml` fills in the same ones.

use std::borrow::Cow;

use glam::DVec2;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::level::json::lenient;
use crate::level::model::Property;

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
    #[serde(default, deserialize_with = "lenient")]
    pub renderorder: String,
    #[serde(default, deserialize_with = "lenient")]
    pub backgroundcolor: String,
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
    pub properties: Properties,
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
    #[serde(deserialize_with = "lenient")]
    pub visible: Option<bool>,
    #[serde(deserialize_with = "lenient")]
    pub opacity: Option<f64>,
    #[serde(deserialize_with = "lenient")]
    pub tintcolor: String,
    #[serde(deserialize_with = "lenient")]
    pub draworder: String,
    #[serde(deserialize_with = "lenient")]
    pub image: String,
    #[serde(deserialize_with = "lenient")]
    pub transparentcolor: String,
    #[serde(deserialize_with = "lenient")]
    pub repeatx: bool,
    #[serde(deserialize_with = "lenient")]
    pub repeaty: bool,
}

/// An image as a file refers to it.
#[derive(Default)]
pub struct Image {
    pub source: String,
    /// The colour that stands for nothing, if any.
    pub transparent: String,
}

impl Image {
    /// Nothing if `source` is empty.
    pub fn new(source: String, transparent: String) -> Option<Self> {
        (!source.is_empty()).then_some(Self { source, transparent })
    }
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

/// Tile numbers as they are stored.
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
    pub properties: Properties,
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
    #[serde(deserialize_with = "lenient")]
    pub visible: Option<bool>,
    #[serde(deserialize_with = "lenient")]
    pub opacity: Option<f64>,
}

impl Object {
    /// Its corners and properties, which each object that has it for a template copies.
    pub fn parts(&self) -> usize {
        let corners = [&self.polygon, &self.polyline].into_iter().flatten().map(Vec::len);
        corners.sum::<usize>() + self.properties.0.len()
    }

    /// Whether it is more than a point.
    pub fn has_extent(&self) -> bool {
        self.polygon.is_some()
            || self.polyline.is_some()
            || [self.width, self.height].iter().flatten().any(|&side| side != 0.0)
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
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
    pub name: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tileoffset: Corner,
    pub objectalignment: String,
    /// `grid` if its tiles are drawn at the size of the map's.
    pub tilerendersize: String,
    #[serde(deserialize_with = "lenient")]
    pub fillmode: String,
    #[serde(deserialize_with = "lenient")]
    pub image: String,
    #[serde(deserialize_with = "lenient")]
    pub transparentcolor: String,
    #[serde(deserialize_with = "lenient")]
    pub margin: f64,
    #[serde(deserialize_with = "lenient")]
    pub spacing: f64,
    pub tiles: Vec<Tile>,
    /// Where JSON from before Tiled 1.2 kept what `tiles` now holds.
    pub tileproperties: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub kind: String,
    /// The size of its own image, in a collection of images.
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    /// The part of that image that it is.
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub properties: Properties,
    #[serde(deserialize_with = "lenient")]
    pub x: f64,
    #[serde(deserialize_with = "lenient")]
    pub y: f64,
    #[serde(deserialize_with = "lenient")]
    pub image: String,
    #[serde(deserialize_with = "lenient")]
    pub animation: Vec<AnimationFrame>,
    pub objectgroup: Shapes,
}

#[derive(Deserialize)]
pub struct AnimationFrame {
    pub tileid: u32,
}

/// What the collision editor drew on a tile.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "collision shapes")]
pub struct Shapes {
    pub objects: Vec<Object>,
}

/// Custom properties. Of one that is a class with members, only the name is kept.
#[derive(Default)]
pub struct Properties(pub Vec<Property>);

impl Properties {
    /// Keeps the first few hundred, so that merging those of a template or a group stays quick.
    pub fn add(&mut self, name: &str, value: &str) {
        if self.0.len() < 256 {
            self.0.push(Property::new(name, value));
        }
    }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a property")]
        struct Stored<'a> {
            #[serde(borrow)]
            name: Cow<'a, str>,
            value: Option<&'a RawValue>,
        }
        let mut properties = Self::default();
        for Stored { name, value } in Vec::deserialize(deserializer)? {
            let value = value.map(RawValue::get).filter(|value| !value.starts_with('{'));
            properties.add(&name, value.unwrap_or_default().trim_matches('"'));
        }
        Ok(properties)
    }
}
