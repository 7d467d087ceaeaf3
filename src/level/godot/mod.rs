//! Godot 4 scenes: `TileMapLayer` and `TileMap` nodes, and static bodies.

pub mod art;
mod bodies;
mod file;
mod layout;
mod physics;
mod tile_set;
mod tree;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::{DAffine2, IVec2};
use tscn::Value;

use super::engine::{Scene, TileMap};
use super::model::{Collider, Labels, Model};
use super::source::Source;
use super::tile_grid::Palette;
use super::{Plane, lookup};
use crate::files::{FileError, ParseError, Place};
use file::Project;
use layout::Layout;
use physics::Physics;
use tile_set::{TileId, TileSet};
use tree::{Node, Tree};

/// A cell is six numbers of 16 bits: x, y, the source, the place in the atlas and the alternative.
const CELL_BYTES: usize = 12;

pub fn read(source: &mut Source, path: &Path) -> Result<Model, FileError> {
    let mut project = Project::new(source, path);
    let file = project.open(path)?;
    let tree = Tree::of(&mut project, &file)?;
    let transforms = tree.transforms();
    let physics = Physics::new(bodies::player_mask(&tree), &project.settings()?);
    let mut reader =
        Reader { path, project, physics: &physics, tile_sets: HashMap::new(), scene: Scene::default() };
    for (index, (node, transform)) in tree.nodes.iter().zip(&transforms).enumerate() {
        if let Some(transform) = transform.filter(|_| node.is_tile_map()) {
            reader.add_node(node, &tree.path(index), transform)?;
        }
    }
    let Reader { mut project, mut scene, .. } = reader;
    let missing: Vec<String> = tree.missing.iter().cloned().collect::<BTreeSet<_>>().into_iter().collect();
    if !missing.is_empty() {
        scene.notes.push(format!("scenes not read: {}", lookup::listed(&missing)));
    }
    if scene.maps.is_empty() {
        let has_grid_map = tree.nodes.iter().any(|node| node.class == "GridMap");
        let hint = if has_grid_map {
            "a 3D GridMap cannot be read"
        } else {
            "open the scene that holds the level's tiles"
        };
        let notes: String = scene.notes.iter().map(|note| format!(" ({note})")).collect();
        return Err(FileError::new(
            path,
            format_args!("it has no TileMapLayer or TileMap with tiles{notes}; {hint}"),
        ));
    }
    scene.bodies = bodies::bodies(&mut project, &tree, &transforms, &physics)?;
    scene.markers = bodies::markers(&tree, &transforms);
    scene
        .into_model(Plane::Screen, 0.0, &mut project.budgets.cells)
        .map_err(|cause| FileError::new(path, cause))
}

struct Reader<'a> {
    path: &'a Path,
    project: Project<'a>,
    physics: &'a Physics,
    /// By their file and section.
    tile_sets: HashMap<Option<(PathBuf, usize)>, Rc<TileSet>>,
    scene: Scene,
}

impl Reader<'_> {
    fn fault(&self, node: &str, cause: impl std::fmt::Display) -> FileError {
        ParseError::new(Place::Part(format!("node {node:?}")), cause).in_file(self.path)
    }

    fn add_node(&mut self, node: &Node, name: &str, transform: DAffine2) -> Result<(), FileError> {
        for StoredLayer { labels, data, .. } in stored_layers(node, name) {
            let bytes =
                cell_bytes(data, node.class == "TileMapLayer").map_err(|cause| self.fault(name, cause))?;
            if !bytes.is_empty() {
                let tile_set = self.tile_set(node, name)?;
                self.add_layer(labels, &bytes, &tile_set, transform)
                    .map_err(|cause| self.fault(name, cause))?;
            }
        }
        Ok(())
    }

    fn tile_set(&mut self, node: &Node, name: &str) -> Result<Rc<TileSet>, FileError> {
        let part = match node.find("tile_set") {
            Some((file, value)) => self.project.resource(file, value)?,
            None => None,
        };
        let key = part.as_ref().map(|part| (part.file.path.clone(), part.index));
        if let Some(known) = self.tile_sets.get(&key) {
            return Ok(known.clone());
        }
        let layout = Layout::of(part.as_ref()).map_err(|cause| self.fault(name, cause))?;
        let tile_set = Rc::new(TileSet::read(&mut self.project, part.as_ref(), layout, self.physics)?);
        self.tile_sets.insert(key, tile_set.clone());
        Ok(tile_set)
    }

    fn add_layer(
        &mut self,
        labels: Labels,
        bytes: &[u8],
        tile_set: &TileSet,
        transform: DAffine2,
    ) -> Result<(), String> {
        self.project.budgets.layers.spend(1)?;
        self.project.budgets.listed_tiles.spend((bytes.len() / CELL_BYTES) as u64)?;
        let mut palette = Palette::default();
        let mut cells = Vec::with_capacity(bytes.len() / CELL_BYTES);
        for (place, tile) in cells_in(bytes) {
            cells.push((tile_set.layout.on_grid(place), palette.slot(tile)?));
        }
        let mut pieces = vec![];
        for key in palette.keys {
            let piece = tile_set.piece(tile_id(key), &mut self.scene.tiles);
            let corners: usize = piece.shapes.iter().map(|shape| shape.corners.len()).sum();
            let properties = self.scene.tiles.last().map_or(0, |tile| tile.labels.properties.len());
            self.project.budgets.copies.spend((1 + corners + properties) as u64)?;
            pieces.push(piece);
        }
        let world_from_tiles = transform * tile_set.layout.local_from_grid;
        self.scene.maps.push(TileMap { labels, world_from_tiles, cells, pieces });
        Ok(())
    }
}

/// The place of each tile in `bytes`, with the number that [`tile_id`] takes apart.
fn cells_in(bytes: &[u8]) -> impl Iterator<Item = (IVec2, u64)> {
    bytes.as_chunks::<CELL_BYTES>().0.iter().filter_map(|&[x_low, x_high, y_low, y_high, ref tile @ ..]| {
        let [x, y] = [[x_low, x_high], [y_low, y_high]].map(|bytes| i16::from_le_bytes(bytes).into());
        // A source of -1 is a cell that was erased.
        (tile[..2] != [0xff; 2]).then(|| (IVec2::new(x, y), u64::from_le_bytes(*tile)))
    })
}

fn tile_id(key: u64) -> TileId {
    [0, 16, 32, 48].map(|shift| (key >> shift) as u16)
}

struct StoredLayer<'a> {
    labels: Labels,
    /// Its cells.
    data: &'a Value,
    /// Which layer of a `TileMap` it is.
    number: Option<u32>,
}

/// The layers of a node that are enabled.
fn stored_layers<'a>(node: &'a Node, name: &str) -> Vec<StoredLayer<'a>> {
    if node.class == "TileMapLayer" {
        let collider = (node.flag("collision_enabled") == Some(false)).then_some(Collider::Passable);
        let data = node.get("tile_map_data").filter(|_| node.flag("enabled") != Some(false));
        let labels = Labels { collider, ..Labels::named(name) };
        return data.map(|data| StoredLayer { labels, data, number: None }).into_iter().collect();
    }
    let properties = node.parts.iter().flat_map(|part| &part.section().props);
    let values: HashMap<&str, &Value> =
        properties.map(|property| (property.key.as_str(), &property.value)).collect();
    let number = |key: &&str| key.strip_prefix("layer_")?.strip_suffix("/tile_data")?.parse::<u32>().ok();
    let numbers: BTreeSet<u32> = values.keys().filter_map(number).collect();
    let mut layers = vec![];
    for number in &numbers {
        let get = |key: &str| values.get(&*format!("layer_{number}/{key}")).copied();
        let name = match get("name").map(file::text).filter(|own| !own.is_empty()) {
            Some(own) => format!("{name}/{own}"),
            None if numbers.len() == 1 => name.to_owned(),
            None => format!("{name}/Layer {number}"),
        };
        let is_enabled = get("enabled").is_none_or(|enabled| file::text(enabled) == "true");
        let layer = |data| StoredLayer { labels: Labels::named(&name), data, number: Some(*number) };
        layers.extend(get("tile_data").filter(|_| is_enabled).map(layer));
    }
    layers
}

/// The cells of a `TileMapLayer`, which are bytes after a version, or of a `TileMap`, which are 32-bit numbers.
fn cell_bytes(data: &Value, is_layer_node: bool) -> Result<Vec<u8>, String> {
    let numbers = |items: &[Value]| {
        items.iter().map(Value::as_num).collect::<Option<Vec<f64>>>().ok_or("its tiles are not numbers")
    };
    let mut bytes: Vec<u8> = match file::items(data) {
        [Value::Str(text)] => {
            BASE64_STANDARD.decode(text).map_err(|cause| format!("its tiles cannot be unpacked: {cause}"))?
        }
        items if is_layer_node => numbers(items)?.into_iter().map(|byte| byte as u8).collect(),
        items => {
            numbers(items)?.into_iter().flat_map(|number| (number as i64 as u32).to_le_bytes()).collect()
        }
    };
    if is_layer_node && !bytes.is_empty() {
        if !bytes.starts_with(&[0, 0]) {
            return Err("its tiles are in a format that is newer than this version of Wayline".into());
        }
        bytes.drain(..2);
    }
    if !bytes.len().is_multiple_of(CELL_BYTES) {
        return Err("its tiles end in the middle of one".into());
    }
    Ok(bytes)
}
