//! Unity scenes and prefabs: Tilemaps with their colliders, in the units of their Grid.

mod assets;
mod bodies;
mod document;
mod hierarchy;
mod prefabs;
mod yaml;

use std::path::Path;

use glam::{DAffine2, DAffine3, DMat3, DVec2, DVec3, IVec2, Vec3Swizzles};

use super::Plane;
use super::engine::{Scene, TileMap};
use super::model::{Collider, Labels, Model, Piece, Tile};
use super::source::Source;
use super::tile_grid::Palette;
use crate::files::{FileError, ParseError, Place};
use document::{Class, Object};
use hierarchy::Node;
use prefabs::Loader;
use yaml::Value;

pub fn read(source: &mut Source, path: &Path) -> Result<Model, FileError> {
    let mut loader = Loader::new(source, path);
    let objects = loader.load(path, 0)?;
    let nodes = hierarchy::nodes(&objects);
    let mut scene = Scene::default();
    if !loader.missing.is_empty() {
        scene.notes.push(format!("prefabs not found: {}", loader.missing.len()));
    }
    let mut ground: Option<(Plane, f64)> = None;
    for node in &nodes {
        let Some(tilemap) = node.component(Class::Tilemap).filter(|tilemap| !tilemap.tiles.is_empty()) else {
            continue;
        };
        let fault = |cause: String| {
            ParseError::new(Place::Part(format!("Tilemap {:?}", node.name())), cause).in_file(path)
        };
        let world = node.world * local_from_tiles(node.grid).map_err(fault)?;
        let (plane, _) = *ground.get_or_insert(plane_of(world).map_err(fault)?);
        let [x_axis, y_axis, origin] =
            [world.x_axis, world.y_axis, world.translation].map(|point| flat(plane, point));
        let mut builder = Builder { loader: &mut loader, tiles: &mut scene.tiles, fault: &fault };
        scene.maps.push(builder.tile_map(node, tilemap, DAffine2::from_cols(x_axis, y_axis, origin))?);
    }
    let Some((plane, depth)) = ground else {
        let notes: String = scene.notes.iter().map(|note| format!(" ({note})")).collect();
        let cause = format!(
            "it has no active Tilemap with tiles{notes}; open the scene or prefab that holds the level's Grid"
        );
        return Err(FileError::new(path, cause));
    };
    scene.markers = bodies::markers(&nodes, |point| flat(plane, point));
    if plane == Plane::UnityXy {
        scene.bodies = bodies::bodies(&nodes, |point| flat(plane, point));
    }
    scene.into_model(plane, depth, &mut loader.budgets.cells).map_err(|cause| FileError::new(path, cause))
}

fn flat(plane: Plane, point: DVec3) -> DVec2 {
    if plane == Plane::UnityXz { point.xz() } else { point.xy() }
}

/// The plane that a tilemap lies in, and where that crosses the third axis.
fn plane_of(world: DAffine3) -> Result<(Plane, f64), String> {
    let normal = world.x_axis.cross(world.y_axis).abs();
    if normal.z >= normal.x.max(normal.y) {
        Ok((Plane::UnityXy, world.translation.z))
    } else if normal.y >= normal.x {
        Ok((Plane::UnityXz, world.translation.y))
    } else {
        Err("it stands in the plane of y and z; one in x and y, or in x and z, can be read".into())
    }
}

/// From tile coordinates with y negated and centres on whole numbers, to the space of a tilemap in `grid`.
fn local_from_tiles(grid: Option<&Object>) -> Result<DAffine3, String> {
    let field = |key: &str| grid.map_or(&Value::Missing, |grid| grid.fields.get(key));
    let size = field("m_CellSize").vector(1.0).xy();
    let pitch = size + field("m_CellGap").vector(0.0).xy();
    let [x_axis, y_axis, center] = match field("m_CellLayout").text() {
        "" | "0" => [DVec2::new(pitch.x, 0.0), DVec2::new(0.0, pitch.y), size / 2.0],
        "2" | "3" => [pitch / 2.0, DVec2::new(-pitch.x, pitch.y) / 2.0, DVec2::new(0.0, size.y / 2.0)],
        _ => {
            return Err(
                "a hexagonal Grid cannot be read as a square one; rectangular and isometric ones can".into(),
            );
        }
    };
    let swizzle = match field("m_CellSwizzle").text() {
        "1" => DVec3::xzy,
        "2" => DVec3::yxz,
        "3" => DVec3::yzx,
        "4" => DVec3::zxy,
        "5" => DVec3::zyx,
        _ => std::convert::identity,
    };
    let [x_axis, y_axis, center] = [x_axis, -y_axis, center].map(|point| swizzle(point.extend(0.0)));
    Ok(DAffine3::from_mat3_translation(DMat3::from_cols(x_axis, y_axis, swizzle(DVec3::Z)), center))
}

struct Builder<'a, 's> {
    loader: &'a mut Loader<'s>,
    tiles: &'a mut Vec<Tile>,
    fault: &'a dyn Fn(String) -> FileError,
}

impl Builder<'_, '_> {
    fn tile_map(
        &mut self,
        node: &Node,
        tilemap: &Object,
        world_from_tiles: DAffine2,
    ) -> Result<TileMap, FileError> {
        let budgets = &mut self.loader.budgets;
        budgets.layers.spend(1).map_err(self.fault)?;
        budgets.listed_tiles.spend(tilemap.tiles.len() as u64).map_err(self.fault)?;
        let mut palette = Palette::default();
        let mut cells = Vec::with_capacity(tilemap.tiles.len());
        for tile in &tilemap.tiles {
            let slot = palette
                .slot(u64::from(tile.asset) << 1 | u64::from(tile.has_no_collider))
                .map_err(self.fault)?;
            cells.push((tile.place * IVec2::new(1, -1), slot));
        }
        let collider = node.component(Class::TilemapCollider);
        let is_solid = collider.is_some_and(|collider| node.is_solid(collider));
        let mut pieces = vec![];
        for key in palette.keys {
            let (mut tile, has_collider) = self.tile(node, tilemap, (key >> 1) as usize)?;
            if is_solid {
                let has_collider = has_collider.unwrap_or(key & 1 == 0);
                tile.labels.collider = Some(if has_collider { Collider::Solid } else { Collider::Passable });
            }
            self.tiles.push(tile);
            pieces.push(Piece::of_tile(self.tiles.len() - 1));
        }
        let is_trigger = collider.is_some() && !is_solid;
        let labels =
            Labels { collider: is_trigger.then_some(Collider::Passable), ..Labels::named(node.name()) };
        Ok(TileMap { labels, world_from_tiles, cells, pieces })
    }

    /// One of a tilemap's tile assets, and whether that has a collider, if it is at hand and says.
    fn tile(
        &mut self,
        node: &Node,
        tilemap: &Object,
        index: usize,
    ) -> Result<(Tile, Option<bool>), FileError> {
        let entry = tilemap.fields.get("m_TileAssetArray").items().get(index);
        let guid = entry.map_or("", |entry| entry.get("m_Data").get("guid").text());
        let asset = if guid.is_empty() { None } else { self.loader.assets.tile(self.loader.source, guid)? };
        Ok(match asset {
            Some(asset) => (Tile { id: asset.name, ..Tile::default() }, asset.has_collider),
            None => (Tile { set: node.name().to_owned(), id: index.to_string(), ..Tile::default() }, None),
        })
    }
}
