//! The art of a Tiled map, placed as Tiled draws it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use glam::{DAffine2, DVec2, I64Vec2, Vec2};

use super::layers::Leaf;
use super::links::Pattern;
use super::model::{Image, Object};
use super::object::Instance;
use super::tilesets::{Picture, Region, Tilesets, flip_of};
use super::{Builder, Opened, extent};
use crate::art::{Bitmap, Bounds, Content, DrawOrder, Placement, Scatter, Sprite, Stamp, Tiles, Tint};
use crate::files::{self, FileError};
use crate::level::art::roles::{Evidence, is_aid, is_player};
use crate::level::art::{Collector, Images, Page};
use crate::level::model::Flip;
use crate::level::numbers::FLIP_BITS;
use crate::level::source::Source;
use crate::level::tile_grid::Palette;

pub fn read(
    source: &mut Source,
    path: &Path,
    text: &str,
    collector: &mut Collector,
) -> Result<Page, FileError> {
    let Opened { builder, leaves, render_order, background, is_infinite } = Opened::new(source, path, text)?;
    let order = if builder.projection.isometric {
        DrawOrder::Diagonals
    } else {
        DrawOrder::Rows { leftwards: render_order.starts_with("left"), upwards: render_order.ends_with("up") }
    };
    let mut reader = Reader { builder, collector, order };
    let frame = reader.frame(&leaves, is_infinite);
    for leaf in &leaves {
        if let Some(image) = &leaf.look.image {
            reader.image_layer(leaf, image, frame)?;
        } else if leaf.chunks.is_empty() {
            reader.object_layer(leaf)?;
        } else {
            reader.tile_layer(leaf)?;
        }
    }
    Ok(Page { frame: Some(frame), background: Tint::parse(&background) })
}

struct Reader<'a, 'c, 's> {
    builder: Builder<'a>,
    collector: &'c mut Collector<'s>,
    order: DrawOrder,
}

/// An object that shows a tile.
struct TileObject<'a> {
    own: &'a Object,
    template: Option<std::rc::Rc<Pattern>>,
    is_aid: bool,
}

impl Reader<'_, '_, '_> {
    /// The map's own box, with room for the offset of each layer.
    fn frame(&self, leaves: &[Leaf], is_infinite: bool) -> Bounds {
        let chunks = leaves.iter().filter(|_| is_infinite).flat_map(|leaf| &leaf.chunks).map(|chunk| {
            Bounds::sized(
                DVec2::new(chunk.x.into(), chunk.y.into()),
                DVec2::new(chunk.width.into(), chunk.height.into()),
            )
        });
        let cells =
            chunks.reduce(Bounds::union).unwrap_or(Bounds::sized(DVec2::ZERO, self.builder.size.as_dvec2()));
        let map = cells.transformed(self.builder.projection.screen_from_tiles());
        leaves.iter().map(|leaf| map.moved(leaf.look.offset_px)).fold(map, Bounds::union)
    }

    fn tile_layer(&mut self, leaf: &Leaf) -> Result<(), FileError> {
        let path = self.builder.path;
        let fault = |cause: String| leaf.fault(cause).in_file(path);
        let (low, high) = extent(std::slice::from_ref(leaf)).unwrap_or_default();
        let size = high - low;
        crate::map::Grid::check_size(size.x as u64, size.y as u64)
            .map_err(|cause| fault(cause.to_string()))?;
        let mut palette = Palette::default();
        let grid = self.builder.cells(leaf, low, size.as_ivec2(), &mut palette).map_err(fault)?;
        let gids: Vec<u32> = palette.keys.iter().map(|&key| key as u32).collect();
        if gids.is_empty() {
            return Ok(());
        }
        self.builder.links.budgets.copies.spend(gids.len() as u64).map_err(fault)?;
        let Builder { tilesets, projection, .. } = &self.builder;
        let evidence = Evidence {
            labels: &leaf.labels,
            is_visible: !leaf.look.is_hidden,
            different_tiles: Some(gids.iter().map(|gid| gid & !FLIP_BITS).collect::<HashSet<_>>().len()),
            holds_aids: gids.iter().all(|&gid| tilesets.is_of_aids(gid)),
        };
        let Some(shown) = self.collector.list(&evidence) else { return Ok(()) };
        let images = &mut self.collector.images;
        let stamp = |&gid: &u32| {
            let sprite = sprite(images, tilesets, gid, shown.is_asked_for)?;
            let picture = tilesets.picture(gid);
            let size = if picture.fits_grid { projection.tile_px } else { sprite.size().as_dvec2() };
            let transform = standing(&sprite, &picture, flip_of(gid), size);
            Some(Stamp::new(
                sprite,
                DAffine2::from_translation(projection.foot_in_cell()) * transform,
                leaf.look.tint,
            ))
        };
        let stamps = gids.iter().map(stamp).collect();
        let first_tile: I64Vec2 = low - leaf.whole_offset();
        let px_from_cells = DAffine2::from_translation(leaf.look.offset_px)
            * projection.screen_from_tiles()
            * DAffine2::from_translation(first_tile.as_dvec2());
        self.collector
            .add(Content::Tiles(Tiles::new(grid.into_rows(), stamps, px_from_cells, self.order)), shown);
        Ok(())
    }

    fn object_layer(&mut self, leaf: &Leaf) -> Result<(), FileError> {
        let Builder { path, links, tilesets, projection, .. } = &mut self.builder;
        let mut objects = vec![];
        let mut tiles = HashSet::new();
        let mut has_player = is_player(&leaf.labels.name);
        for own in &leaf.objects {
            let template = own.template.as_ref().map(|name| links.template(path, name)).transpose()?;
            let instance = Instance { own, template: template.as_deref() };
            let names = instance.name_and_class();
            has_player |= names.into_iter().any(is_player);
            if let Some((gid, tilesets)) =
                instance.tile(tilesets).filter(|_| instance.get(|o| o.visible) != Some(false))
            {
                let is_aid =
                    tilesets.is_of_aids(gid) || names.into_iter().any(|name| is_aid(name) || is_player(name));
                tiles.insert(gid & !FLIP_BITS);
                objects.push(TileObject { own, template, is_aid });
            }
        }
        let evidence = Evidence {
            labels: &leaf.labels,
            is_visible: !leaf.look.is_hidden,
            different_tiles: Some(tiles.len()),
            // Among this many aids, the few objects with other names are markers too.
            holds_aids: 5 * objects.iter().filter(|object| object.is_aid).count() >= 4 * objects.len(),
        };
        if let Some(shown) = (!objects.is_empty()).then(|| self.collector.list(&evidence)).flatten() {
            objects.retain(|object| shown.is_asked_for || !object.is_aid);
            if !leaf.look.keeps_order {
                objects.sort_by(|one, other| one.own.y.total_cmp(&other.own.y));
            }
            let stamp = |object: &TileObject| {
                let instance = Instance { own: object.own, template: object.template.as_deref() };
                let (gid, tilesets) = instance.tile(tilesets)?;
                let sprite = sprite(&mut self.collector.images, tilesets, gid, true)?;
                let picture = tilesets.picture(gid);
                let size = instance.size().unwrap_or(sprite.size().as_dvec2());
                let foot = (DVec2::Y - projection.anchor_of(&picture)) * size;
                let position = leaf.look.offset_px + projection.screen_from_object(object.own);
                let transform = DAffine2::from_angle_translation(instance.rotation(), position)
                    * DAffine2::from_translation(foot)
                    * standing(&sprite, &picture, flip_of(gid), size);
                let opacity = Tint::of_opacity(instance.get(|object| object.opacity).unwrap_or(1.0));
                Some(Stamp::new(sprite, transform, leaf.look.tint * opacity))
            };
            let stamps = objects.iter().filter_map(stamp).collect();
            self.collector.add(Content::Scatter(Scatter::of_stamps(stamps)), shown);
        }
        self.collector.is_past_player |= has_player;
        Ok(())
    }

    fn image_layer(&mut self, leaf: &Leaf, image: &Image, frame: Bounds) -> Result<(), FileError> {
        let evidence = Evidence {
            labels: &leaf.labels,
            is_visible: !leaf.look.is_hidden,
            different_tiles: Some(1),
            holds_aids: false,
        };
        let Some(shown) = self.collector.list(&evidence) else { return Ok(()) };
        let images = &mut self.collector.images;
        let bitmap = load(images, files::folder_of(self.builder.path), image);
        let Some(sprite) = bitmap.and_then(|bitmap| images.whole(&bitmap)) else { return Ok(()) };
        let size = sprite.size().as_dvec2();
        let offset = leaf.look.offset_px;
        let first = DVec2::select(leaf.look.repeats, ((frame.low - offset) / size).floor(), DVec2::ZERO);
        let end = DVec2::select(leaf.look.repeats, ((frame.high - offset) / size).ceil(), DVec2::ONE);
        let count = (end - first).as_uvec2();
        let counted = self.builder.links.budgets.listed_tiles.spend(count.as_u64vec2().element_product());
        counted.map_err(|cause| leaf.fault(cause).in_file(self.builder.path))?;
        let place = |index: u32| {
            let anchor = Vec2::new((index % count.x) as f32, (index / count.x) as f32) * size.as_vec2();
            Placement { anchor, stamp: 0 }
        };
        let stamp = Stamp::filling(sprite, Bounds::sized(offset + first * size, size), leaf.look.tint);
        let scatter = Scatter::new([stamp].into(), (0..count.element_product()).map(place).collect());
        self.collector.add(Content::Scatter(scatter), shown);
        Ok(())
    }
}

fn load(images: &mut Images, folder: &Path, image: &Image) -> Option<Arc<Bitmap>> {
    let transparent =
        Tint::parse(&image.transparent).map(|color| (color.0.truncate() * 255.0).round().as_u8vec3().into());
    images.image(&folder.join(image.source.replace('\\', "/")), transparent)
}

/// The picture of the tile `gid`, unless it has none, or is an aid and those are not wanted.
fn sprite(images: &mut Images, tilesets: &Tilesets, gid: u32, with_aids: bool) -> Option<Arc<Sprite>> {
    let (folder, image, region) =
        tilesets.image_of(gid).filter(|_| with_aids || !tilesets.is_of_aids(gid))?;
    let bitmap = load(images, folder, image)?;
    let whole = bitmap.size().as_dvec2();
    let part = match region {
        Region::Part { corner, size } => Bounds::sized(corner, size.unwrap_or(whole)),
        Region::Cell { index, size, margin, spacing } => {
            // Tiled counts the columns in the image as it is now, whatever the tileset has noted.
            let count = ((whole - margin + spacing) / (size + spacing)).floor();
            let cell = DVec2::new(f64::from(index) % count.x, (f64::from(index) / count.x).floor());
            cell.cmplt(count).all().then(|| Bounds::sized(margin + cell * (size + spacing), size))?
        }
    };
    images.part(&bitmap, part, false)
}

/// The transform of a tile that is drawn at `size` with its bottom left corner at the origin.
fn standing(sprite: &Sprite, picture: &Picture, flip: Flip, size: DVec2) -> DAffine2 {
    let stretch = size / sprite.size().as_dvec2();
    let scale = if picture.keeps_shape { DVec2::splat(stretch.min_element()) } else { stretch };
    let center = flip.apply(size).abs() * DVec2::new(0.5, -0.5) + picture.offset * scale;
    DAffine2::from_mat2_translation(flip.matrix(), center) * DAffine2::from_scale(scale)
}
