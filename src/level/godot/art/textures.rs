//! The pictures that Godot's sprites and tiles show.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine2, DVec2, Vec4};
use tscn::Value;

use crate::art::{Bitmap, Bounds, Sprite, Tint};
use crate::files::{FileError, extension};
use crate::level::art::Images;
use crate::level::godot::file::{self, File, Part, Project};
use crate::level::godot::tile_set::{TileId, unturned};
use crate::level::godot::tree::Node;
use crate::level::model::Flip;

/// Textures inside one another. One that holds itself ends here.
const NESTING: usize = 8;
/// The value of `texture_repeat` that tiles a texture.
const REPEAT_ENABLED: f64 = 2.0;

/// A sprite, and the way from its pixels, measured from its centre, to those of its node or cell.
pub struct Picture {
    pub sprite: Arc<Sprite>,
    pub transform: DAffine2,
}

/// An image, or a part of one.
struct Texture {
    image: Arc<Bitmap>,
    region: Bounds,
}

pub fn color(value: Option<&Value>) -> Tint {
    let channels: Vec<f32> =
        value.map_or(&[][..], file::items).iter().filter_map(|item| Some(item.as_num()? as f32)).collect();
    channels.try_into().map_or(Tint::WHITE, |channels| Tint(Vec4::from_array(channels)))
}

fn rectangle(value: &Value) -> Option<Bounds> {
    let [corner, size] = file::points(value).try_into().ok()?;
    Some(Bounds::sized(corner, size))
}

fn texture(
    project: &mut Project,
    images: &mut Images,
    file: &Rc<File>,
    value: &Value,
    depth: usize,
) -> Option<Texture> {
    if let Some(link) = file.link(value).filter(|link| extension(link.as_ref()) != "tres") {
        let image = images.image(&project.likeliest_path(file, link), None)?;
        return Some(Texture { region: Bounds::sized(DVec2::ZERO, image.size().as_dvec2()), image });
    }
    let part = project.resource(file, value).ok().flatten().filter(|_| depth < NESTING)?;
    let inner = part.get("atlas").or(part.get("diffuse_texture"))?;
    let inner = texture(project, images, &part.file, inner, depth + 1)?;
    let region = part.get("region").and_then(rectangle).filter(|region| region.size() != DVec2::ZERO);
    Some(Texture { region: region.map_or(inner.region, |region| region.moved(inner.region.low)), ..inner })
}

/// Whether `node` is of a class that [`of_sprite`] reads.
pub fn is_sprite(node: &Node) -> bool {
    matches!(node.class.as_str(), "Sprite2D" | "AnimatedSprite2D")
}

/// What a `Sprite2D` or an `AnimatedSprite2D` shows in the editor.
pub fn of_sprite(project: &mut Project, images: &mut Images, node: &Node) -> Option<Picture> {
    let frame = node.number("frame").unwrap_or(0.0);
    let Texture { image, mut region } = if node.class == "AnimatedSprite2D" {
        let (file, value) = node.find("sprite_frames")?;
        let frames = project.resource(file, value).ok()??;
        let name = node.get("animation").map_or("default".into(), file::text);
        let animations = file::items(frames.get("animations")?);
        let is_named =
            |animation: &&Value| file::entry(animation, "name").is_some_and(|own| file::text(own) == name);
        let animation = animations.iter().find(is_named).or(animations.first())?;
        let shown = file::items(file::entry(animation, "frames")?).get(frame as usize)?;
        texture(project, images, &frames.file, file::entry(shown, "texture")?, 0)?
    } else {
        let (file, value) = node.find("texture")?;
        texture(project, images, file, value, 0)?
    };
    if node.class == "Sprite2D" {
        if node.flag("region_enabled") == Some(true) {
            region = rectangle(node.get("region_rect")?)?.moved(region.low);
        }
        let [columns, rows] = ["hframes", "vframes"].map(|key| node.number(key).unwrap_or(1.0).max(1.0));
        let size = region.size() / DVec2::new(columns, rows);
        region =
            Bounds::sized(region.low + DVec2::new(frame % columns, (frame / columns).floor()) * size, size);
    }
    let sprite = images.part(&image, region, node.number("texture_repeat") == Some(REPEAT_ENABLED))?;
    let is_on = |key: &str| node.flag(key) == Some(true);
    let flip = Flip { horizontal: is_on("flip_h"), vertical: is_on("flip_v"), transposed: false };
    let offset = node.get("offset").and_then(file::vector).unwrap_or_default();
    let center = if node.flag("centered") == Some(false) { offset + region.size() / 2.0 } else { offset };
    Some(Picture { sprite, transform: DAffine2::from_mat2_translation(flip.matrix(), center) })
}

/// What a tile looks like.
pub enum TileLook {
    Atlas {
        picture: Picture,
        tint: Tint,
        z_index: i32,
        y_sort_origin: f64,
    },
    /// It is an instance of the scene in this file.
    Scene(Rc<File>),
}

/// The sources of a tile set, each with its properties by their keys.
#[derive(Default)]
pub struct Sources(HashMap<u16, (Part, HashMap<String, usize>)>);

impl Sources {
    pub fn read(project: &mut Project, tile_set: &Part) -> Result<Self, FileError> {
        let mut sources = HashMap::new();
        for property in &tile_set.section().props {
            if let Some(id) = property.key.strip_prefix("sources/").and_then(|id| id.parse().ok())
                && let Some(source) = project.resource(&tile_set.file, &property.value)?
            {
                let properties = &source.section().props;
                let counted = project.budgets.copies.spend(properties.len() as u64);
                counted.map_err(|cause| FileError::new(&tile_set.file.path, cause))?;
                let keys =
                    properties.iter().enumerate().map(|(index, own)| (own.key.clone(), index)).collect();
                sources.insert(id, (source, keys));
            }
        }
        Ok(Self(sources))
    }

    pub fn look(
        &self,
        project: &mut Project,
        images: &mut Images,
        [source, x, y, turned]: TileId,
    ) -> Option<TileLook> {
        let (source, keys) = self.0.get(&source)?;
        let get = |key: &str| Some(&source.section().props[*keys.get(key)?].value);
        let (alternative, cell_flip) = unturned(turned);
        if let Some(scene) = get(&format!("scenes/{alternative}/scene")) {
            let path = project.locate(&source.file, source.file.link(scene)?)?;
            return (extension(&path) == "tscn").then(|| project.open(&path).ok().map(TileLook::Scene))?;
        }
        get(&format!("{x}:{y}/{alternative}"))?;
        let own = |key: &str| get(&format!("{x}:{y}/{alternative}/{key}"));
        let vector = |value: Option<&Value>, default: f64| {
            value.and_then(file::vector).unwrap_or(DVec2::splat(default))
        };
        let separation = vector(get("separation"), 0.0);
        let step = vector(get("texture_region_size"), 16.0) + separation;
        let corner = vector(get("margins"), 0.0) + DVec2::new(x.into(), y.into()) * step;
        let size = vector(get(&format!("{x}:{y}/size_in_atlas")), 1.0) * step - separation;
        let Texture { image, region } = texture(project, images, &source.file, get("texture")?, 0)?;
        let sprite = images.part(&image, Bounds::sized(region.low + corner, size), false)?;

        let is_on = |key: &str| own(key).is_some_and(|value| file::text(value) == "true");
        let flip =
            Flip { horizontal: is_on("flip_h"), vertical: is_on("flip_v"), transposed: is_on("transpose") };
        let transform = DAffine2::from_mat2(cell_flip.matrix())
            * DAffine2::from_mat2_translation(flip.matrix(), -vector(own("texture_origin"), 0.0));
        let number = |key: &str| own(key).and_then(Value::as_num).unwrap_or(0.0);
        Some(TileLook::Atlas {
            picture: Picture { sprite, transform },
            tint: color(own("modulate")),
            z_index: number("z_index") as i32,
            y_sort_origin: number("y_sort_origin"),
        })
    }
}
