//! The engine strip as binary glTF.
//!
//! glTF is always right-handed with Y up, and importers convert it. So `export.axes` does not change the
//! file's axes: it says which conversion to expect, and the strip lands where the other exports put it.

use std::io::{self, Write};

use color::{LinearSrgb, OpaqueColor, Srgb};
use glam::{DMat3, DVec2, DVec3, Vec3};
use serde_json::{Value, json};

use super::{Out, Subject};
use crate::curve::strip;
use crate::scene::Axes;
use crate::style::TextureMode;

/// Position, texture coordinates and colour, as floats.
const VERTEX_BYTES: usize = 4 * (3 + 2 + 4);
/// The two triangles of a segment, anticlockwise from above, counted from its first vertex.
const SEGMENT: [u32; 6] = [0, 1, 2, 2, 1, 3];

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const CLAMP_TO_EDGE: u32 = 33071;
const REPEAT: u32 = 10497;

pub fn write(out: &mut Out, subject: Subject) -> io::Result<()> {
    let Subject { scene, guide, line, .. } = subject;
    let ribbon = &scene.ribbon;
    let style = ribbon.along(line.length(), 0.0);
    let count = line.samples().len();
    if count < 2 {
        return Err(io::Error::other("the line is a single point, which makes no mesh"));
    }
    let mut image = vec![];
    if let Some(texture) = &guide.texture {
        texture.encode(&mut image)?;
    }
    let sizes = [2 * count * VERTEX_BYTES, (count - 1) * size_of_val(&SEGMENT), image.len()];
    image.resize(image.len().next_multiple_of(4), 0);
    let mut document = document(subject, sizes).to_string().into_bytes();
    document.resize(document.len().next_multiple_of(4), b' ');

    let binary_bytes = sizes[0] + sizes[1] + image.len();
    let number = |number: usize| (number as u32).to_le_bytes();
    let total = number(12 + 8 + document.len() + 8 + binary_bytes);
    out.write_all([*b"glTF", number(2), total, number(document.len()), *b"JSON"].as_flattened())?;
    out.write_all(&document)?;
    out.write_all([number(binary_bytes), *b"BIN\0"].as_flattened())?;
    for (index, (pair, &distance)) in positions(subject).zip(line.distances()).enumerate() {
        let [red, green, blue] = OpaqueColor::<Srgb>::new(style.color_at(distance))
            .convert::<LinearSrgb>()
            .components
            .map(|c| c.clamp(0.0, 1.0));
        let u = ribbon.texture_u(index, count, distance, line.length()) as f32;
        let opacity = style.opacity_at(distance) as f32;
        for (Vec3 { x, y, z }, v) in pair.into_iter().zip([0.0, 1.0]) {
            out.write_all([x, y, z, u, v, red, green, blue, opacity].map(f32::to_le_bytes).as_flattened())?;
        }
    }
    for first in (0..2 * (count as u32 - 1)).step_by(2) {
        out.write_all(SEGMENT.map(|corner| (first + corner).to_le_bytes()).as_flattened())?;
    }
    out.write_all(&image)
}

/// Undoes what importers for `axes` do to a file.
fn gltf_from_game(axes: Axes) -> DMat3 {
    match axes {
        Axes::Unity => DMat3::from_diagonal(DVec3::new(-1.0, 1.0, 1.0)),
        Axes::YUp | Axes::ZUp | Axes::Screen => axes.basis().transpose(),
    }
}

/// The left and right vertex of each sample. The origin is left to the node, where it keeps its precision.
fn positions(Subject { scene, line, placement, .. }: Subject) -> impl Iterator<Item = [Vec3; 2]> {
    let gltf_from_tiles = gltf_from_game(placement.axes) * placement.game_from_tiles.matrix3;
    let place =
        move |point: DVec2, height: f64| (gltf_from_tiles * DVec3::new(point.x, height, point.y)).as_vec3();
    let edges = strip::edges(line, &scene.ribbon).zip(line.heights());
    edges.map(move |(pair, &height)| pair.map(|point| place(point, height)))
}

fn document(subject: Subject, [vertex_bytes, index_bytes, image_bytes]: [usize; 3]) -> Value {
    let origin = gltf_from_game(subject.placement.axes) * subject.placement.game_from_tiles.translation;
    let widen = |(low, high): (Vec3, Vec3), position| (low.min(position), high.max(position));
    let (low, high) = positions(subject).flatten().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), widen);
    let attribute = |kind: &str, floats_before: usize| {
        let count = vertex_bytes / VERTEX_BYTES;
        json!({"bufferView": 0, "byteOffset": 4 * floats_before, "componentType": FLOAT, "type": kind, "count": count})
    };
    let mut document = json!({
        "asset": {"version": "2.0", "generator": concat!("Wayline ", env!("CARGO_PKG_VERSION"))},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0,
        "scenes": [{"name": super::title(subject.scene), "nodes": [0]}],
        "nodes": [{"name": "Guide line", "mesh": 0, "translation": origin}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2}, "indices": 3, "material": 0},
        ]}],
        "materials": [{
            "name": "Ribbon",
            "extensions": {"KHR_materials_unlit": {}},
            "pbrMetallicRoughness": {"metallicFactor": 0},
            "alphaMode": "BLEND",
            "doubleSided": true,
        }],
        "accessors": [
            attribute("VEC3", 0),
            attribute("VEC2", 3),
            attribute("VEC4", 5),
            {"bufferView": 1, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": index_bytes / 4},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": vertex_bytes, "byteStride": VERTEX_BYTES, "target": ARRAY_BUFFER},
            {"buffer": 0, "byteOffset": vertex_bytes, "byteLength": index_bytes, "target": ELEMENT_ARRAY_BUFFER},
        ],
        "buffers": [{"byteLength": vertex_bytes + index_bytes + image_bytes}],
    });
    document["accessors"][0]["min"] = json!(low);
    document["accessors"][0]["max"] = json!(high);
    if image_bytes > 0 {
        let view = json!({"buffer": 0, "byteOffset": vertex_bytes + index_bytes, "byteLength": image_bytes});
        document["bufferViews"].as_array_mut().expect("it is a list above").push(view);
        document["images"] = json!([{"bufferView": 2, "mimeType": "image/png"}]);
        // Filtering a stretched texture that repeats would bleed each of its ends into the other.
        let wrap_along = match subject.scene.ribbon.texture_mode {
            TextureMode::Tile | TextureMode::Natural | TextureMode::Segment => REPEAT,
            TextureMode::Stretch | TextureMode::Spread => CLAMP_TO_EDGE,
        };
        document["samplers"] = json!([{"wrapS": wrap_along, "wrapT": CLAMP_TO_EDGE}]);
        document["textures"] = json!([{"source": 0, "sampler": 0}]);
        document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    }
    document
}
