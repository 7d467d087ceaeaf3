//! The Godot add-on, and the scene's settings as a resource.

mod resaved;

use std::path::Path;

use glam::DVec3;

use super::engine::{Bundle, embedded, head_factor, tuned_line};
use super::placement::Placement;
use super::title;
use crate::choice::Choice;
use crate::files;
use crate::guide::Guide;
use crate::limits::SCENE_BYTES;
use crate::scene::{Axes, ExportUnits, Scene};
use crate::style::{Keys, Rgb, Width};

const ADDON: &str = "addons/wayline";
const SETTINGS: &str = "guide_line.tres";
const TEXTURE: &str = "guide_line.png";

pub fn bundle(scene: &Scene, guide: &Guide, folder: &Path) -> Bundle {
    let mut bundle = Bundle::new(ADDON, SETTINGS, embedded::GODOT_ADDON);
    if let Some(texture) = &guide.texture {
        bundle.add_picture(TEXTURE, texture);
    }
    let old_path = Some(folder.join(SETTINGS)).filter(|path| path.is_file());
    let old = old_path.and_then(|path| files::read_text(&path, SCENE_BYTES).ok()).unwrap_or_default();
    bundle.files.push((SETTINGS.to_owned(), resource(scene, guide, resaved::uid(&old)).into_bytes()));
    bundle.meaning_of_settings = resaved::meaning;
    bundle
}

pub fn caveats(scene: &Scene, guide: &Guide) -> Vec<String> {
    let units = &guide.world.level.units;
    let mut caveats = Vec::new();
    if matches!(Placement::new(&scene.export, units).axes, Axes::Unity | Axes::ZUp) {
        caveats.push(
            "These are not Godot's axes, so the line is mirrored or on its side there. Set export.axes=y-up."
                .into(),
        );
    }
    if scene.export.units == ExportUnits::Tiles && scene.export.tile_size == 1.0 && units.scale() != 1.0 {
        caveats.push(format!(
            "A tile is 1 unit in this export, and {} in the level. For a 2D game, set export.units=level.",
            units.scale()
        ));
    }
    caveats
}

/// Its paths are relative, so that the export works in any folder of a project.
fn resource(scene: &Scene, guide: &Guide, uid: Option<&str>) -> String {
    let uid = uid.map(|id| format!(" uid=\"uid://{id}\"")).unwrap_or_default();
    let mut text = format!(
        "[gd_resource type=\"Resource\" script_class=\"GuideLineSettings\" format=3{uid}]\n\n\
         [ext_resource type=\"Script\" path=\"{ADDON}/settings.gd\" id=\"1\"]\n"
    );
    let mut properties = properties(scene, guide);
    if guide.texture.is_some() {
        text += &format!("[ext_resource type=\"Texture2D\" path=\"{TEXTURE}\" id=\"2\"]\n");
        properties.push(("texture", "ExtResource(\"2\")".to_owned()));
    }
    text += "\n[resource]\nscript = ExtResource(\"1\")\n";
    for (name, value) in properties {
        text += &format!("{name} = {value}\n");
    }
    text
}

fn properties(scene: &Scene, guide: &Guide) -> Vec<(&'static str, String)> {
    let Scene { curve, ribbon, .. } = scene;
    let placement = Placement::new(&scene.export, &guide.world.level.units).game_from_tiles;
    let rows = placement.matrix3.transpose().to_cols_array();
    let tuned: Vec<f64> = tuned_line(guide).iter().flat_map(DVec3::to_array).map(rounded).collect();
    let width = |Width { factor, slopes }| match slopes {
        Some([into, out]) => numbers(&[factor, into, out]),
        None => number(factor),
    };
    vec![
        ("resource_name", quoted(&title(scene))),
        ("shape", quoted(curve.shape.name())),
        ("waypoints", quoted(scene.route.waypoints.name())),
        ("alpha", number(curve.alpha)),
        ("radius", number(curve.radius)),
        ("margin", number(curve.margin)),
        ("clearance", number(curve.clearance)),
        ("avoid_walls", curve.avoid_walls.to_string()),
        ("smooth", curve.smooth.to_string()),
        ("height", number(curve.height)),
        ("drape", curve.drape.to_string()),
        ("ground", quoted(scene.map.ground.name())),
        ("climb", number(scene.route.climb)),
        ("width", number(ribbon.width)),
        ("width_curve", keys(&ribbon.width_curve, width)),
        ("colors", keys(&ribbon.colors, color)),
        ("opacity", keys(&ribbon.opacity, number)),
        ("gradient_mode", quoted(ribbon.gradient_mode.name())),
        ("refit", ribbon.refit.to_string()),
        ("reach", number(ribbon.reach.unwrap_or(0.0))),
        ("draw", quoted(ribbon.draw.name())),
        ("caps", quoted(ribbon.caps.name())),
        ("align", quoted(ribbon.align.name())),
        ("blend", quoted(ribbon.blend.name())),
        ("pattern", quoted(ribbon.pattern.name())),
        ("period", number(ribbon.period)),
        ("flow", number(ribbon.flow)),
        ("glow", number(ribbon.glow)),
        ("theme", quoted(scene.stage.theme.name())),
        ("show_hidden", number(ribbon.show_hidden)),
        ("outline", number(ribbon.outline)),
        ("outline_color", color(ribbon.outline_color)),
        ("texture_mode", quoted(ribbon.texture_mode.name())),
        (
            "placement",
            format!("Transform3D({}, {})", numbers(&rows), numbers(&placement.translation.to_array())),
        ),
        ("head_factor", number(head_factor(ribbon))),
        ("tuned_line", format!("PackedVector3Array({})", numbers(&tuned))),
    ]
}

/// To a hundred-thousandth of a tile, which keeps the file short.
fn rounded(tiles: f64) -> f64 {
    (tiles * 1e5).round() / 1e5
}

/// With a point or an exponent, or Godot would read an integer.
fn number(number: f64) -> String {
    format!("{number:?}")
}

fn numbers(numbers: &[f64]) -> String {
    numbers.iter().copied().map(number).collect::<Vec<_>>().join(", ")
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn color(color: Rgb) -> String {
    let [red, green, blue] = color.unit();
    format!("Color({red}, {green}, {blue}, 1)")
}

fn keys<T: Copy>(keys: &Keys<T>, value: impl Fn(T) -> String) -> String {
    let listed = keys.iter().map(|key| {
        let at = if key.at.is_distance() { quoted(&key.at.to_string()) } else { number(key.at.amount) };
        format!("[{at}, {}]", value(key.value))
    });
    format!("[{}]", listed.collect::<Vec<_>>().join(", "))
}
