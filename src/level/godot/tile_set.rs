//! What a `TileSet` says about its tiles.

use std::collections::HashMap;

use tscn::Value;

use super::bodies;
use super::file::{self, Part, Project};
use super::layout::Layout;
use super::physics::Physics;
use super::tree::Tree;
use crate::files::{FileError, extension};
use crate::level::model::{Collider, Flip, Labels, Piece, Property, Tile};
use crate::level::outline::Outline;

/// A tile as a cell names it: its source, its place in the atlas and its alternative.
pub type TileId = [u16; 4];

// The bits of an alternative that turn the tile.
const FLIP_HORIZONTAL: u16 = 1 << 12;
const FLIP_VERTICAL: u16 = 1 << 13;
const TRANSPOSE: u16 = 1 << 14;

/// An alternative without the bits that turn its tile, and what those say.
pub fn unturned(alternative: u16) -> (u16, Flip) {
    let has = |bit: u16| alternative & bit != 0;
    let flip =
        Flip { transposed: has(TRANSPOSE), horizontal: has(FLIP_HORIZONTAL), vertical: has(FLIP_VERTICAL) };
    (alternative & !(FLIP_HORIZONTAL | FLIP_VERTICAL | TRANSPOSE), flip)
}

#[derive(Clone, Default)]
struct TileData {
    labels: Labels,
    /// In pixels from the tile's centre.
    shapes: Vec<Outline>,
    terrain_set: Option<String>,
}

pub struct TileSet {
    pub layout: Layout,
    source_names: HashMap<u16, String>,
    tiles: HashMap<TileId, TileData>,
}

/// The properties of the tile set itself, which those of its tiles refer to by number.
struct Settings<'a> {
    values: HashMap<&'a str, &'a Value>,
    physics: &'a Physics,
}

impl TileSet {
    pub fn read(
        project: &mut Project,
        part: Option<&Part>,
        layout: Layout,
        physics: &Physics,
    ) -> Result<Self, FileError> {
        let mut set = Self { layout, source_names: HashMap::new(), tiles: HashMap::new() };
        let Some(part) = part else { return Ok(set) };
        let properties = &part.section().props;
        let settings =
            Settings { values: properties.iter().map(|p| (p.key.as_str(), &p.value)).collect(), physics };
        for property in properties {
            let Some(id) = property.key.strip_prefix("sources/").and_then(|id| id.parse().ok()) else {
                continue;
            };
            let Some(source) = project.resource(&part.file, &property.value)? else { continue };
            let size: usize =
                source.section().props.iter().map(|p| 1 + file::items(&p.value).len() / 2).sum();
            project
                .budgets
                .copies
                .spend(size as u64)
                .map_err(|cause| FileError::new(&part.file.path, cause))?;
            set.source_names.insert(id, source_name(&source, id));
            for property in &source.section().props {
                if let Some((tile, key)) = atlas_key(id, &property.key) {
                    settings.apply(set.tiles.entry(tile).or_default(), key, &property.value);
                } else if let Some((scene, link)) =
                    scene_key(&property.key).zip(source.file.link(&property.value))
                {
                    set.tiles.insert([id, 0, 0, scene], scene_tile(project, &source, link, physics)?);
                }
            }
        }
        Ok(set)
    }

    /// The piece for the tile `id`, whose [`Tile`] is added to `tiles`.
    pub fn piece(&self, [source, x, y, alternative]: TileId, tiles: &mut Vec<Tile>) -> Piece {
        let (alternative, flip) = unturned(alternative);
        let data = self.tiles.get(&[source, x, y, alternative]).cloned().unwrap_or_default();
        let id = if alternative == 0 { format!("{x}:{y}") } else { format!("{x}:{y}:{alternative}") };
        let set = self.source_names.get(&source).cloned().unwrap_or_else(|| format!("source {source}"));
        tiles.push(Tile { set, id, number: None, labels: data.labels });
        let shapes =
            data.shapes.iter().map(|shape| shape.mapped(|point| self.layout.in_cell(flip.apply(point))));
        Piece { flip, shapes: shapes.collect(), ..Piece::of_tile(tiles.len() - 1) }
    }
}

impl Settings<'_> {
    fn text(&self, key: &str) -> Option<String> {
        self.values.get(key).map(|value| file::text(value))
    }

    /// Notes one property of a tile.
    fn apply(&self, tile: &mut TileData, key: &str, value: &Value) {
        if let Some(layer) = key.strip_prefix("custom_data_") {
            let name = self.text(&format!("custom_data_layer_{layer}/name")).unwrap_or_default();
            tile.labels.properties.push(Property::new(&name, &file::text(value)));
        } else if key == "terrain_set" {
            tile.terrain_set = Some(file::text(value));
        } else if let ("terrain", Some(set)) = (key, &tile.terrain_set) {
            tile.labels
                .tags
                .extend(self.text(&format!("terrain_set_{set}/terrain_{}/name", file::text(value))));
        } else if let Some((layer, _)) =
            key.split_once('/').filter(|_| key.starts_with("physics_layer_") && key.ends_with("/points"))
        {
            self.add_polygon(tile, layer, value);
        }
    }

    fn add_polygon(&self, tile: &mut TileData, layer: &str, points: &Value) {
        let corners = file::points(points);
        let Some(bits) =
            self.values.get(&*format!("{layer}/collision_layer")).map_or(Some(1.0), |bits| bits.as_num())
        else {
            return;
        };
        let is_only_layer = !self.values.contains_key("physics_layer_1/collision_layer");
        let collider = match self.physics.collider(bits as u32) {
            _ if corners.len() < 3 => return,
            Some(Collider::Unsure) if is_only_layer => Some(Collider::Solid),
            // A script may still test for it, so a mask that leaves out all the tiles does not settle it.
            None if is_only_layer && bits != 0.0 => Some(Collider::Unsure),
            collider => collider,
        };
        if collider != Some(Collider::Solid) {
            tile.labels.class = self.physics.name(bits as u32);
        }
        if let Some(collider) = collider {
            tile.shapes.push(Outline::polygon(corners));
            if tile.labels.collider != Some(Collider::Solid) {
                tile.labels.collider = Some(collider);
            }
        }
    }
}

fn source_name(source: &Part, id: u16) -> String {
    let texture = || Some(file::stem(source.file.link(source.get("texture")?)?).to_owned());
    let name =
        source.get("resource_name").map(file::text).or_else(texture).unwrap_or_else(|| "source".into());
    if id == 0 { name } else { format!("{name} {id}") }
}

/// The tile and the property that a key such as `3:1/0/terrain` is about.
fn atlas_key(source: u16, key: &str) -> Option<(TileId, &str)> {
    let (x, rest) = key.split_once(':')?;
    let (y, rest) = rest.split_once('/')?;
    let (alternative, property) = rest.split_once('/')?;
    Some(([source, x.parse().ok()?, y.parse().ok()?, alternative.parse().ok()?], property))
}

fn scene_key(key: &str) -> Option<u16> {
    key.strip_prefix("scenes/")?.strip_suffix("/scene")?.parse().ok()
}

/// A tile that is a scene has the shapes of that scene's static bodies.
fn scene_tile(
    project: &mut Project,
    source: &Part,
    link: &str,
    physics: &Physics,
) -> Result<TileData, FileError> {
    let mut tile = TileData { labels: Labels::named(file::stem(link)), ..TileData::default() };
    if let Some(path) = project.locate(&source.file, link).filter(|path| extension(path) == "tscn") {
        let scene = project.open(&path)?;
        let tree = Tree::of(project, &scene)?;
        for body in bodies::bodies(project, &tree, &tree.transforms(), physics)? {
            tile.labels.collider = body.labels.collider;
            tile.shapes.extend(body.body);
        }
    }
    Ok(tile)
}
