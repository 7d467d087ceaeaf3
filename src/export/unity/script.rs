//! One script for a `LineRenderer`: `assets/unity/GuideLine.cs` with the scene's values filled in, and then the
//! package's shaping code.

use std::io::{self, Write};
use std::path::Path;

use glam::{DVec2, DVec3, Vec3};

use crate::curve::Footprint;
use crate::export::engine::{embedded, fingerprint, tuned_line};
use crate::export::placement::Placement;
use crate::export::{Out, Subject, title};
use crate::scene::{RibbonSettings, Scene, Shape};
use crate::style::{
    Align, Blend, Caps, Draw, GradientMode, Keys, Pattern, PlacedKey, PlacedKeys, Position, Rgb, TextureMode,
};

/// C# with a `$name$` wherever a value goes.
const TEMPLATE: &str = include_str!("../../../assets/unity/GuideLine.cs");
/// Colour keys, and opacity keys, in a Unity gradient.
const MAX_GRADIENT_KEYS: usize = 8;
/// Waypoints that are written into the script. Compilers fail on far longer initialisers.
const MAX_LISTED_WAYPOINTS: usize = 2000;
/// The vertices of a round cap.
const CAP_VERTICES: u8 = 8;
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
    let placement = Placement::for_unity(&subject.scene.export, &subject.guide.world.level.units);
    let subject = Subject { placement, ..subject };
    // One pass, so that a name with a `$` in it is never taken for a placeholder.
    for (index, part) in TEMPLATE.split('$').enumerate() {
        let text = if index % 2 == 0 { part } else { &value(part, subject, &class) };
        out.write_all(text.as_bytes())?;
    }
    for (name, source) in embedded::UNITY_PACKAGE {
        if name.starts_with("Runtime/Core/") && name.ends_with(".cs") || *name == "Runtime/Placement.cs" {
            write!(
                out,
                "\n{}",
                source.replace("namespace Wayline", &format!("namespace {}", namespace(&class)))
            )?;
        }
    }
    Ok(())
}

/// The shaping code has a namespace for each script, so that several and the package can be in one project.
fn namespace(class: &str) -> String {
    format!("WaylineFor_{}", class.trim_start_matches('@'))
}

/// The waypoints that give the tuned line again, if there are any. Only a spline on a flat floor has them.
fn waypoints(Subject { scene, guide, line, .. }: Subject<'_>) -> &[DVec2] {
    let waypoints = line.path().waypoints();
    let is_flat =
        guide.world.ground.is_none() && line.heights().iter().all(|&height| height == scene.curve.height);
    let is_plain = scene.curve.shape == Shape::Spline && is_flat;
    if is_plain && waypoints.len() <= MAX_LISTED_WAYPOINTS { waypoints } else { &[] }
}

pub fn caveats(subject: Subject) -> Vec<String> {
    let ribbon = &subject.scene.ribbon;
    let mut caveats = vec![];
    let is_clean = ribbon.draw == Draw::Clean;
    let lost = [
        (ribbon.pattern != Pattern::Solid, "the pattern"),
        (is_clean && ribbon.caps == Caps::Arrow, "the arrowhead"),
        (ribbon.outline > 0.0, "the outline"),
        (ribbon.glow > 0.0, "the glow"),
        (ribbon.texture.is_some(), "the texture"),
        (ribbon.blend == Blend::Additive, "additive blending"),
        (ribbon.show_hidden > 0.0, "the parts behind walls"),
    ];
    let lost: Vec<&str> = lost.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
    if !lost.is_empty() {
        caveats.push(format!(
            "The single script leaves out {}. The Unity package has all of the look.",
            lost.join(", ")
        ));
    }
    for (key, count, limit) in [
        ("ribbon.colors", ribbon.colors.len(), MAX_GRADIENT_KEYS),
        ("ribbon.opacity", ribbon.opacity.len(), max_alpha_keys(ribbon)),
    ] {
        if count > limit {
            caveats.push(format!(
                "{key} has {count} keys; Unity has room for {limit}, so the least visible are dropped."
            ));
        }
    }
    if ribbon.reach.is_some() {
        caveats.push(
            "Unity reads the soft end of ribbon.reach only at its vertices, and fades it evenly.".into(),
        );
    }
    caveats
}

/// The soft end of a reach takes two of the gradient's keys.
fn max_alpha_keys(ribbon: &RibbonSettings) -> usize {
    MAX_GRADIENT_KEYS - if ribbon.reach.is_some() { 2 } else { 0 }
}

/// Unity finds a component by the name of its file, so a name that C# cannot take is refused.
fn class_name(stem: &str) -> Result<String, String> {
    if !stem.starts_with(|first: char| first.is_ascii_alphabetic()) || !stem.chars().all(is_part) {
        return Err(format!(
            "{stem:?} cannot name a C# class; start with a letter and use only A-Z, digits and _, as in GuideLine.cs"
        ));
    }
    // The template's fields, and its types and methods, which all start with a capital.
    let mut code = TEMPLATE.lines().filter_map(|line| line.split("//").next()?.split('"').next());
    let taken = |line: &str| {
        let declared = line.strip_prefix("    public ").and_then(|field| field.split([' ', ';']).nth(1));
        declared == Some(stem) || stem.starts_with(char::is_uppercase) && words(line).any(|word| word == stem)
    };
    if code.any(taken) || stem == "var" || stem.starts_with(&namespace("")) {
        return Err(format!("the script already uses the name {stem}; choose another, such as GuideLine.cs"));
    }
    Ok(if KEYWORDS.split(' ').any(|keyword| keyword == stem) { format!("@{stem}") } else { stem.to_owned() })
}

fn is_part(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || symbol == '_'
}

/// The names in a line of code, less those of the shaping code, which is in a namespace.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let paths = line.split(|symbol| !is_part(symbol) && symbol != '.');
    paths.flat_map(|path| path.split('.').take(if path.starts_with("WaylineCode.") { 1 } else { usize::MAX }))
}

/// The C# for one placeholder in the template.
fn value(placeholder: &str, subject: Subject, class: &str) -> String {
    let Subject { scene, line, placement, .. } = subject;
    let ribbon = &scene.ribbon;
    let vector = |vector: DVec3| floats(&vector.to_array());
    let style = ribbon.along(line.length(), 0.0);
    let mixable = |color: Rgb| color.mixable(ribbon.gradient_mode).into();
    let colors = || reduce_keys(&ribbon.colors, &style.colors, MAX_GRADIENT_KEYS, mixable);
    let alphas = || {
        reduce_keys(&ribbon.opacity, &style.opacity, max_alpha_keys(ribbon), |opacity| {
            Vec3::splat(opacity as f32)
        })
    };
    match placeholder {
        "title" => title(scene),
        "namespace" => namespace(class),
        "stamp" => fingerprint(
            format!("{:?} {ribbon:?} {} {}", scene.curve, placement.up(), placement.tile_size).as_bytes(),
        ),
        "caveats" => caveats(subject).iter().map(|caveat| format!("// - {caveat}\n")).collect(),
        "class" => class.to_owned(),
        "alpha" => floats(&[scene.curve.alpha]),
        "smooth" => scene.curve.smooth.to_string(),
        "shape_settings" => shape_settings(scene),
        "placement" => {
            let columns = ["across", "up", "down", "origin"].into_iter().zip(placement.columns());
            columns
                .map(|(name, column)| format!("\n        {name} = new Vector3({}),", vector(column)))
                .collect()
        }
        "cap_vertices" if (ribbon.draw, ribbon.caps) == (Draw::Clean, Caps::Round) => {
            CAP_VERTICES.to_string()
        }
        "cap_vertices" => "0".to_owned(),
        "height" => floats(&[scene.curve.height * placement.tile_size]),
        "up" => vector(placement.up()),
        "width" => floats(&[ribbon.width * placement.tile_size]),
        "period" => floats(&[ribbon.period * placement.tile_size]),
        "reach" => floats(&[ribbon.reach.unwrap_or(0.0) * placement.tile_size]),
        "soft_end" => floats(&[ribbon.soft_end().unwrap_or(1.0) * placement.tile_size]),
        "refit" => ribbon.refit.to_string(),
        "waypoints" => items(
            2,
            "Vector3",
            waypoints(subject).iter().map(|&point| vector(placement.position(point, 0.0))),
        ),
        "tuned_line" if waypoints(subject).is_empty() => {
            items(2, "Vector3", tuned_line(subject.guide).into_iter().map(vector))
        }
        "tuned_line" => String::new(),
        "width_keys" => {
            // On a line this long, no two keys are pushed together, so every piece has its shape.
            let keys = ribbon.along(1000.0 * Position::MAX_TILES, 0.0).width_curve;
            let times = times(&ribbon.width_curve);
            // Each piece keeps its shape when its ends are moved to their times.
            let stretch = |one: usize, other: usize| match times.get(other) {
                Some(time) if *time != times[one] => (keys[other].t - keys[one].t) / (time - times[one]),
                _ => 1.0,
            };
            let key = |index: usize| {
                let [into, out_of] = keys.slopes(index);
                let into = into * stretch(index, index.wrapping_sub(1));
                floats(&[times[index], keys[index].value.factor, into, out_of * stretch(index, index + 1)])
            };
            items(3, "Keyframe", (0..keys.len()).map(key))
        }
        "color_keys" => {
            let keys = colors();
            let key = |(color, time): (Rgb, f64)| {
                format!("new Color({}), {}", vector(Vec3::from(color.unit()).into()), floats(&[time]))
            };
            items(4, "GradientColorKey", keys.iter().map(|key| key.value).zip(times(&keys)).map(key))
        }
        "alpha_keys" => {
            let keys = alphas();
            let key = keys.iter().zip(times(&keys)).map(|(key, time)| floats(&[key.value, time]));
            items(4, "GradientAlphaKey", key)
        }
        "width_places" => places(&ribbon.width_curve, placement.tile_size),
        "color_places" => places(&colors(), placement.tile_size),
        "alpha_places" => places(&alphas(), placement.tile_size),
        _ => enum_member(placeholder, ribbon).to_owned(),
    }
}

fn shape_settings(scene: &Scene) -> String {
    let curve = &scene.curve;
    let footprint = Footprint::from(&scene.ribbon);
    let fields = [
        format!("shape = WaylineCode.Core.Shape.{:?}", curve.shape),
        format!("waypoints = WaylineCode.Core.Thinning.{:?}", scene.route.waypoints),
        format!("radius = {:?}", curve.radius),
        format!("margin = {:?}", curve.margin),
        format!("clearance = {:?}", curve.clearance),
        format!("avoidWalls = {}", curve.avoid_walls),
        format!("drape = {}", curve.drape),
        format!("ground = WaylineCode.Core.Surface.{:?}", scene.map.ground),
        format!("climb = {:?}", scene.route.climb),
        format!("halfWidth = {:?}", footprint.half_width),
        format!("headLength = {:?}", footprint.head_length),
        format!("headHalfWidth = {:?}", footprint.head_half_width),
    ];
    fields.map(|field| format!("\n        {field},")).concat()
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
            TextureMode::Tile | TextureMode::Natural => "Tile",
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

fn has_distances<T>(keys: &Keys<T>) -> bool {
    keys.iter().any(|key| key.at.is_distance())
}

/// The time of each key in Unity's own gradient or curve. Keys that have [`places`] are spread evenly.
fn times<T>(keys: &Keys<T>) -> Vec<f64> {
    if has_distances(keys) {
        (0..keys.len()).map(|index| index as f64 / (keys.len().max(2) - 1) as f64).collect()
    } else {
        keys.iter().map(|key| key.at.amount).collect()
    }
}

/// The position of each key in the game's units, unless all are fractions.
fn places<T>(keys: &Keys<T>, tile_size: f64) -> String {
    let place = |at: Position| {
        let unit = if at.is_distance() { tile_size } else { 1.0 };
        format!("KeyAnchor.{:?}, {}", at.anchor, floats(&[at.amount * unit]))
    };
    items(3, "KeyPlace", keys.iter().filter(|_| has_distances(keys)).map(|key| place(key.at)))
}

/// At most `limit` of `keys`, dropping each time the one whose loss changes the least area where they are `placed`.
fn reduce_keys<T: Copy>(
    keys: &Keys<T>,
    placed: &PlacedKeys<T>,
    limit: usize,
    as_vector: impl Fn(T) -> Vec3,
) -> Keys<T> {
    let loss = |&[before, key, after]: &[PlacedKey<T>; 3]| {
        let rise = |to: PlacedKey<T>| as_vector(to.value) - as_vector(before.value);
        (rise(key) * (after.t - before.t) as f32).distance(rise(after) * (key.t - before.t) as f32)
    };
    let mut keys = keys.to_vec();
    let mut placed = placed.to_vec();
    while keys.len() > limit {
        let least = placed.array_windows().map(loss).enumerate().min_by(|(_, a), (_, b)| a.total_cmp(b));
        let index = least.map_or(0, |(before, _)| before + 1);
        keys.remove(index);
        placed.remove(index);
    }
    Keys::new(keys.into_iter().map(|key| (key.at, key.value)))
}
