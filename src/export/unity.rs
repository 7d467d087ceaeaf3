//! A Unity component: `assets/unity/GuideLine.cs` with the scene's values filled in.

use std::io::{self, Write};
use std::path::Path;

use glam::{DVec2, DVec3, Vec3};

use super::{Out, Subject};
use crate::choice::Choice;
use crate::scene::{RibbonSettings, Shape};
use crate::style::{Align, GradientMode, Key, Rgb, TextureMode, Width};

/// C# with a `$name$` wherever a value goes.
const TEMPLATE: &str = include_str!("../../assets/unity/GuideLine.cs");
/// Colour keys, and opacity keys, in a Unity gradient.
const MAX_GRADIENT_KEYS: usize = 8;
/// Waypoints that are written into the script. Compilers fail on far longer initialisers.
const MAX_LISTED_WAYPOINTS: usize = 2000;
/// A line of more samples than that is thinned to within this distance of itself, in tiles.
const THINNING_TOLERANCE: f64 = 0.002;
/// What needs an `@` before it to be the name of a class.
const KEYWORDS: &str = "abstract as async await base bool break byte case catch char checked class const \
    continue decimal default delegate do double else enum event explicit extension extern false file finally \
    fixed float for foreach goto if implicit in int interface internal is lock long namespace new null object \
    operator out override params partial private protected public readonly record ref required return sbyte \
    scoped sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong \
    unchecked unsafe ushort using virtual void volatile while";

pub fn write(out: &mut Out, subject: Subject, path: &Path) -> io::Result<()> {
    let class =
        class_name(&path.file_stem().unwrap_or_default().to_string_lossy()).map_err(io::Error::other)?;
    // One pass, so that a name with a `$` in it is never taken for a placeholder.
    for (index, part) in TEMPLATE.split('$').enumerate() {
        let text = if index % 2 == 0 { part } else { &value(part, subject, &class) };
        out.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// The points that the component lays its spline through. It knows no other shape, so for those it gets the
/// finished line, which it joins with straight legs.
fn waypoints(Subject { scene, line, .. }: Subject) -> Vec<DVec2> {
    let samples = line.samples();
    match scene.curve.shape {
        Shape::Spline => line.path().waypoints().to_vec(),
        _ if samples.len() <= MAX_LISTED_WAYPOINTS => samples.to_vec(),
        _ => line.simplified(THINNING_TOLERANCE).into_iter().map(|index| samples[index as usize]).collect(),
    }
}

pub fn caveats(subject: Subject) -> Vec<String> {
    let scene = subject.scene;
    let ribbon = &scene.ribbon;
    let mut caveats = vec![];
    for (key, count) in [("ribbon.colors", ribbon.colors.len()), ("ribbon.opacity", ribbon.opacity.len())] {
        if count > MAX_GRADIENT_KEYS {
            caveats.push(format!(
                "{key} has {count} keys; Unity holds {MAX_GRADIENT_KEYS}, so the least visible are dropped."
            ));
        }
    }
    if scene.curve.shape != Shape::Spline {
        caveats.push(format!(
            "The script cannot make the {} shape. It holds this line's points, with smooth at 2; waypoints that you pass in are joined by straight legs, or by a spline if you raise smooth.",
            scene.curve.shape.name()
        ));
    }
    if waypoints(subject).len() > MAX_LISTED_WAYPOINTS {
        caveats.push(format!(
            "The route has over {MAX_LISTED_WAYPOINTS} waypoints and is left out; call SetWaypoints."
        ));
    }
    caveats
}

/// Unity finds a component by the name of its file, so a name that C# cannot take is refused.
fn class_name(stem: &str) -> Result<String, String> {
    let is_part = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '_';
    if !stem.starts_with(|first: char| first.is_ascii_alphabetic()) || !stem.chars().all(is_part) {
        return Err(format!(
            "{stem:?} cannot name a C# class; start with a letter and use only A-Z, digits and _, as in GuideLine.cs"
        ));
    }
    // The template's fields, and its types and methods, which all start with a capital.
    let mut code = TEMPLATE.lines().filter_map(|line| line.split("//").next()?.split('"').next());
    let taken = |line: &str| {
        let declared = line.strip_prefix("    public ").and_then(|field| field.split([' ', ';']).nth(1));
        declared == Some(stem)
            || stem.starts_with(char::is_uppercase) && line.split(|c| !is_part(c)).any(|word| word == stem)
    };
    if code.any(taken) {
        return Err(format!("the script already uses the name {stem}; choose another, such as GuideLine.cs"));
    }
    Ok(if KEYWORDS.split(' ').any(|keyword| keyword == stem) { format!("@{stem}") } else { stem.to_owned() })
}

/// The C# for one placeholder in the template.
fn value(placeholder: &str, subject: Subject, class: &str) -> String {
    let scene = subject.scene;
    let ribbon = &scene.ribbon;
    let export = &scene.export;
    let vector = |vector: DVec3| floats(&vector.to_array());
    match placeholder {
        "title" => subject.title(),
        "caveats" => caveats(subject).iter().map(|caveat| format!("// - {caveat}\n")).collect(),
        "class" => class.to_owned(),
        "alpha" => floats(&[scene.curve.alpha]),
        "smooth" if scene.curve.shape == Shape::Spline => scene.curve.smooth.to_string(),
        "smooth" => "2".to_owned(),
        "height" => floats(&[scene.curve.height * export.tile_size]),
        "up" => vector(export.axes.basis().y_axis),
        "width" => floats(&[ribbon.width * export.tile_size]),
        "period" => floats(&[ribbon.period * export.tile_size]),
        "refit" => ribbon.refit.to_string(),
        "waypoints" => {
            let waypoints = waypoints(subject);
            let listed = if waypoints.len() <= MAX_LISTED_WAYPOINTS { &waypoints[..] } else { &[] };
            items(2, "Vector3", listed.iter().map(|&point| vector(export.position(point, 0.0))))
        }
        "width_keys" => {
            let key = |(index, key): (usize, &Key<Width>)| {
                let [into, out_of] = ribbon.width_curve.slopes(index);
                floats(&[key.t, key.value.factor, into, out_of])
            };
            items(2, "Keyframe", ribbon.width_curve.iter().enumerate().map(key))
        }
        "color_keys" => {
            let key = |key: Key<Rgb>| {
                format!("new Color({}), {}", vector(Vec3::from(key.value.unit()).into()), floats(&[key.t]))
            };
            let mixable = |color: Rgb| color.mixable(ribbon.gradient_mode).into();
            items(3, "GradientColorKey", reduce_keys(&ribbon.colors, mixable).into_iter().map(key))
        }
        "alpha_keys" => {
            let keys = reduce_keys(&ribbon.opacity, |opacity| Vec3::splat(opacity as f32));
            items(3, "GradientAlphaKey", keys.iter().map(|key| floats(&[key.value, key.t])))
        }
        _ => enum_member(placeholder, ribbon).to_owned(),
    }
}

fn enum_member(placeholder: &str, ribbon: &RibbonSettings) -> &'static str {
    match placeholder {
        "gradient_mode" => match ribbon.gradient_mode {
            GradientMode::Blend => "Blend",
            GradientMode::Fixed => "Fixed",
            GradientMode::Perceptual => "PerceptualBlend",
        },
        "alignment" => match ribbon.align {
            Align::Camera => "View",
            Align::Ground => "TransformZ",
        },
        "texture_mode" => match ribbon.texture_mode {
            TextureMode::Stretch => "Stretch",
            TextureMode::Tile => "Tile",
            TextureMode::Spread => "DistributePerSegment",
            TextureMode::Segment => "RepeatPerSegment",
        },
        _ => unreachable!("the template has no placeholder {placeholder}"),
    }
}

fn floats(numbers: &[f64]) -> String {
    // The slope between two keys that nearly coincide can be too steep for a float.
    let literal = |&number: &f64| format!("{}f", (number as f32).clamp(f32::MIN, f32::MAX));
    numbers.iter().map(literal).collect::<Vec<_>>().join(", ")
}

/// A line `new Type(arguments),` for each item.
fn items(indents: usize, kind: &str, arguments: impl Iterator<Item = String>) -> String {
    arguments.map(|arguments| format!("\n{}new {kind}({arguments}),", "    ".repeat(indents))).collect()
}

/// As many of `keys` as Unity holds, dropping each time the one whose loss changes the least area.
fn reduce_keys<T: Copy>(keys: &[Key<T>], as_vector: impl Fn(T) -> Vec3) -> Vec<Key<T>> {
    let loss = |&[before, key, after]: &[Key<T>; 3]| {
        let rise = |to: Key<T>| as_vector(to.value) - as_vector(before.value);
        (rise(key) * (after.t - before.t) as f32).distance(rise(after) * (key.t - before.t) as f32)
    };
    let mut keys = keys.to_vec();
    while keys.len() > MAX_GRADIENT_KEYS {
        let least = keys.array_windows().map(loss).enumerate().min_by(|(_, a), (_, b)| a.total_cmp(b));
        keys.remove(least.map_or(0, |(before, _)| before + 1));
    }
    keys
}
