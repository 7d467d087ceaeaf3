//! The Unity package, and the scene's settings as an asset, in Unity's YAML.

use std::collections::BTreeSet;

use glam::DVec3;

use crate::export::engine::{Bundle, embedded, fingerprint, head_factor, tuned_line};
use crate::export::placement::Placement;
use crate::guide::Guide;
use crate::scene::Scene;
use crate::style::{Keys, Rgb, Width};

const PACKAGE: &str = "Wayline";
const SETTINGS: &str = "GuideLineSettings.asset";
const TEXTURE: &str = "GuideLine.png";
const SETTINGS_SCRIPT: &str = "Wayline/Runtime/GuideLineSettings.cs";
const SHADER: &str = "Wayline/Shaders/GuideLine.shader";
const MATERIAL: &str = "Wayline/Materials/GuideLine.mat";
const HIDDEN_MATERIAL: &str = "Wayline/Materials/GuideLineHidden.mat";

const YAML: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
/// The values of Unity's `CompareFunction`.
const LESS_EQUAL: u8 = 4;
const GREATER: u8 = 5;
/// The script reads the texels, and a compressed or rescaled texture would not be the preview's.
const TEXTURE_IMPORTER: &str = "\
TextureImporter:
  serializedVersion: 11
  mipmaps:
    enableMipMap: 0
  isReadable: 1
  maxTextureSize: 4096
  nPOTScale: 0
  alphaUsage: 1
  alphaIsTransparency: 1
  textureType: 0
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 4096
    textureFormat: -1
    textureCompression: 0
";

pub fn bundle(scene: &Scene, guide: &Guide) -> Bundle {
    let mut bundle = Bundle::new(PACKAGE, SETTINGS, embedded::UNITY_PACKAGE);
    bundle.files.push((MATERIAL.to_owned(), material("GuideLine", LESS_EQUAL).into_bytes()));
    bundle.files.push((HIDDEN_MATERIAL.to_owned(), material("GuideLineHidden", GREATER).into_bytes()));
    if let Some(texture) = &guide.texture {
        bundle.add_picture(TEXTURE, texture);
    }
    bundle.files.push((SETTINGS.to_owned(), asset(scene, guide).into_bytes()));

    // A scene refers to a file by the id in its .meta, so each export gives it the same one.
    let mut folders = BTreeSet::new();
    for (name, _) in &bundle.files {
        folders.extend(name.match_indices('/').map(|(end, _)| &name[..end]));
        bundle.seeds.push(meta(name, if name == TEXTURE { TEXTURE_IMPORTER } else { "" }));
    }
    bundle.seeds.extend(folders.into_iter().map(|name| meta(name, "folderAsset: yes\n")));
    bundle
}

fn guid(name: &str) -> String {
    fingerprint(format!("com.wayline.guide-line/{name}").as_bytes())
}

fn meta(name: &str, importer: &str) -> (String, Vec<u8>) {
    (format!("{name}.meta"), format!("fileFormatVersion: 2\nguid: {}\n{importer}", guid(name)).into_bytes())
}

/// To the main object, of Unity's class number `class`, in the file `name`.
fn reference(name: &str, class: u32) -> String {
    // Unity's own formats are type 2, and imported ones type 3.
    let kind = if name.ends_with(".mat") { 2 } else { 3 };
    format!("{{fileID: {class}00000, guid: {}, type: {kind}}}", guid(name))
}

fn material(name: &str, depth_test: u8) -> String {
    format!(
        "{YAML}--- !u!21 &2100000
Material:
  serializedVersion: 6
  m_ObjectHideFlags: 0
  m_Name: {name}
  m_Shader: {}
  m_CustomRenderQueue: -1
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs: []
    m_Floats:
    - _IsHidden: {}
    - _ZTest: {depth_test}
    m_Colors: []
",
        reference(SHADER, 48),
        u8::from(depth_test == GREATER),
    )
}

fn asset(scene: &Scene, guide: &Guide) -> String {
    let mut text = format!(
        "{YAML}--- !u!114 &11400000
MonoBehaviour:
  m_ObjectHideFlags: 0
  m_GameObject: {{fileID: 0}}
  m_Enabled: 1
  m_EditorHideFlags: 0
  m_Script: {}
  m_Name: GuideLineSettings
",
        reference(SETTINGS_SCRIPT, 115)
    );
    for (name, value) in fields(scene, guide) {
        let space = if value.starts_with('\n') { "" } else { " " };
        text += &format!("  {name}:{space}{value}\n");
    }
    text
}

/// Each enum of the script lists its values in the order of Wayline's.
fn fields(scene: &Scene, guide: &Guide) -> Vec<(&'static str, String)> {
    let Scene { curve, ribbon, .. } = scene;
    let whole = |value: u8| value.to_string();
    let [across, up, down, origin] =
        Placement::for_unity(&scene.export, &guide.world.level.units).columns().map(vector);
    let tuned: String =
        tuned_line(guide).into_iter().map(|point| format!("\n  - {}", vector(point))).collect();
    let width = |Width { factor, slopes }| {
        let [into, out] = slopes.unwrap_or_default().map(number);
        let has_slopes = u8::from(slopes.is_some());
        format!(
            "value: {}\n    hasSlopes: {has_slopes}\n    slopeIn: {into}\n    slopeOut: {out}",
            number(factor)
        )
    };
    vec![
        ("shape", whole(curve.shape as u8)),
        ("waypoints", whole(scene.route.waypoints as u8)),
        ("alpha", number(curve.alpha)),
        ("radius", number(curve.radius)),
        ("margin", number(curve.margin)),
        ("clearance", number(curve.clearance)),
        ("avoidWalls", whole(curve.avoid_walls.into())),
        ("smooth", curve.smooth.to_string()),
        ("height", number(curve.height)),
        ("drape", whole(curve.drape.into())),
        ("ground", whole(scene.map.ground as u8)),
        ("climb", number(scene.route.climb)),
        ("width", number(ribbon.width)),
        ("widthCurve", keys(&ribbon.width_curve, width)),
        ("colors", keys(&ribbon.colors, |value| format!("color: {}", color(value)))),
        ("opacity", keys(&ribbon.opacity, |factor| width(Width { factor, slopes: None }))),
        ("gradientMode", whole(ribbon.gradient_mode as u8)),
        ("refit", whole(ribbon.refit.into())),
        ("reach", number(ribbon.reach.unwrap_or(0.0))),
        ("draw", whole(ribbon.draw as u8)),
        ("caps", whole(ribbon.caps as u8)),
        ("align", whole(ribbon.align as u8)),
        ("blend", whole(ribbon.blend as u8)),
        ("pattern", whole(ribbon.pattern as u8)),
        ("period", number(ribbon.period)),
        ("flow", number(ribbon.flow)),
        ("glow", number(ribbon.glow)),
        ("theme", whole(scene.stage.theme as u8)),
        ("showHidden", number(ribbon.show_hidden)),
        ("outline", number(ribbon.outline)),
        ("outlineColor", color(ribbon.outline_color)),
        ("texture", if guide.texture.is_some() { reference(TEXTURE, 28) } else { "{fileID: 0}".to_owned() }),
        ("textureMode", whole(ribbon.texture_mode as u8)),
        ("material", reference(MATERIAL, 21)),
        ("hiddenMaterial", reference(HIDDEN_MATERIAL, 21)),
        (
            "placement",
            format!("\n    origin: {origin}\n    across: {across}\n    up: {up}\n    down: {down}"),
        ),
        ("headFactor", number(head_factor(ribbon))),
        ("tunedLine", if tuned.is_empty() { "[]".to_owned() } else { tuned }),
    ]
}

fn number(number: f64) -> String {
    (number as f32).to_string()
}

fn vector(vector: DVec3) -> String {
    let [x, y, z] = vector.to_array().map(number);
    format!("{{x: {x}, y: {y}, z: {z}}}")
}

fn color(color: Rgb) -> String {
    let [red, green, blue] = color.unit();
    format!("{{r: {red}, g: {green}, b: {blue}, a: 1}}")
}

fn keys<T: Copy>(keys: &Keys<T>, fields: impl Fn(T) -> String) -> String {
    let listed = keys.iter().map(|key| {
        format!(
            "\n  - anchor: {}\n    amount: {}\n    {}",
            key.at.anchor as u8,
            number(key.at.amount),
            fields(key.value)
        )
    });
    listed.collect()
}
