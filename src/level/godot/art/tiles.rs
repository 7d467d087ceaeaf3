//! The tiles of a Godot tile map, in the order that Godot draws them.

use std::collections::HashSet;
use std::rc::Rc;

use glam::{DAffine2, DVec2, IVec2};
use tscn::Value;

use super::textures::{Sources, TileLook, color};
use super::{Inherited, Item, Scene, Walker};
use crate::art::Placement;
use crate::files::FileError;
use crate::level::art::roles::Evidence;
use crate::level::godot::layout::Layout;
use crate::level::godot::tree::Node;
use crate::level::godot::{StoredLayer, cell_bytes, cells_in, file, tile_id};
use crate::level::tile_grid::Palette;

/// One of the different tiles of a layer, ready to be placed.
struct Kind {
    /// Measured from the centre of a cell.
    items: Vec<Item>,
    y_sort_origin: f64,
}

impl Walker<'_, '_, '_> {
    pub(super) fn tile_layer(
        &mut self,
        node: &Node,
        stored: &StoredLayer,
        transform: DAffine2,
        above: Inherited,
    ) -> Result<(), FileError> {
        let bytes =
            cell_bytes(stored.data, node.class == "TileMapLayer").map_err(|cause| self.fault(cause))?;
        let Some((file, value)) = node.find("tile_set").filter(|_| !bytes.is_empty()) else { return Ok(()) };
        let Some(tile_set) = self.project.resource(file, value)? else { return Ok(()) };
        let layout = Layout::of(Some(&tile_set)).map_err(|cause| self.fault(cause))?;
        let mut palette = Palette::default();
        let cells = cells_in(&bytes).map(|(place, tile)| Ok((place, palette.slot(tile)?)));
        let mut cells = cells.collect::<Result<Vec<_>, String>>().map_err(|cause| self.fault(cause))?;

        let different_tiles =
            palette.keys.iter().map(|&key| tile_id(key)).map(|[source, x, y, _]| [source, x, y]);
        let evidence = Evidence {
            labels: &stored.labels,
            is_visible: !above.is_hidden,
            different_tiles: Some(different_tiles.collect::<HashSet<_>>().len()),
            holds_aids: false,
        };
        let layer = if above.layer.is_some() {
            above.layer.filter(|_| !above.is_hidden)
        } else {
            self.list(&evidence)?
        };
        let Some(layer) = layer else { return Ok(()) };

        // A `TileMap` keeps for each of its layers what a `TileMapLayer` has as a node.
        let of_layer = |key: &str| node.get(&format!("layer_{}/{key}", stored.number?));
        let number = |key: &str| of_layer(key).or(node.get(key)).and_then(Value::as_num);
        let sorts = match stored.number {
            Some(_) => of_layer("y_sort_enabled").is_some_and(|value| file::text(value) == "true"),
            None => above.is_sorted,
        };
        let style = Inherited {
            outer: DAffine2::from_mat2(transform.matrix2),
            tint: above.tint * color(of_layer("modulate")),
            z_index: above
                .z_index
                .saturating_add(of_layer("z_index").and_then(Value::as_num).unwrap_or(0.0) as i32),
            is_hidden: false,
            layer: Some(layer),
            ..above
        };
        let key = (tile_set.file.path.clone(), tile_set.index);
        if !self.sources.contains_key(&key) {
            self.sources.insert(key.clone(), Rc::new(Sources::read(&mut self.project, &tile_set)?));
        }
        let sources = Rc::clone(&self.sources[&key]);
        let kinds = palette.keys.iter().map(|&key| self.kind(&sources, key, layer, style));
        let kinds = kinds.collect::<Result<Vec<_>, _>>()?;

        if sorts {
            let sign = if node.flag("x_draw_order_reversed") == Some(true) { -1 } else { 1 };
            cells.sort_by_key(|&(place, _)| (sign * place.x, place.y));
        } else {
            sort_by_quadrant(
                &mut cells,
                &layout,
                node.number("rendering_quadrant_size").unwrap_or(16.0) as i32,
            );
        }
        let first = self.items.len();
        let y_sort_origin = number("y_sort_origin").unwrap_or(0.0);
        for (place, slot) in cells {
            let kind = &kinds[usize::from(slot) - 1];
            self.project
                .budgets
                .listed_tiles
                .spend(kind.items.len() as u64)
                .map_err(|cause| self.fault(cause))?;
            let center = layout.center_px(place);
            let anchor = transform.transform_point2(center).as_vec2();
            let sorted_at =
                if sorts { center + DVec2::Y * (y_sort_origin + kind.y_sort_origin) } else { DVec2::ZERO };
            let y = transform.transform_point2(sorted_at).y as f32;
            self.items.extend(kind.items.iter().map(|item| {
                let placement = Placement { anchor: anchor + item.placement.anchor, ..item.placement };
                Item { placement, y, is_sorted: sorts, ..*item }
            }));
        }
        if sorts && !above.is_sorted {
            self.items[first..].sort_by(|one, other| one.y.total_cmp(&other.y));
        }
        Ok(())
    }

    fn kind(&mut self, sources: &Sources, key: u64, layer: u32, style: Inherited) -> Result<Kind, FileError> {
        Ok(match sources.look(&mut self.project, &mut self.collector.images, tile_id(key)) {
            Some(TileLook::Atlas { picture, tint, z_index, y_sort_origin }) => {
                let own = Inherited {
                    tint: style.tint * tint,
                    z_index: style.z_index.saturating_add(z_index),
                    ..style
                };
                Kind { items: vec![self.item(picture, style.outer, layer, own)?], y_sort_origin }
            }
            Some(TileLook::Scene(file)) => {
                let scene = Scene::of(&mut self.project, &file)?;
                let first = self.items.len();
                self.visit(&scene, 0, Inherited { is_sorted: false, ..style })?;
                Kind { items: self.items.split_off(first), y_sort_origin: 0.0 }
            }
            None => Kind { items: vec![], y_sort_origin: 0.0 },
        })
    }
}

/// Godot draws squares of `side` cells from the top down and from right to left, and each column by column.
fn sort_by_quadrant<T>(cells: &mut [(IVec2, T)], layout: &Layout, side: i32) {
    let side = IVec2::splat(side.clamp(1, 128));
    cells.sort_by_cached_key(|&(place, _)| {
        let corner = (layout.center_px(place.div_euclid(side)) * 2.0).as_ivec2();
        [corner.y, -corner.x, place.x, place.y]
    });
}
