//! Binary glTF.

use std::process::Command;

use serde_json::Value;
use wayline::glam::{Vec3, vec3};

use super::{Case, placed, run, tool};

/// What an importer does to a position.
type Import = fn(Vec3) -> Vec3;

/// A file read through its accessors, as an importer would.
struct Model {
    document: Value,
    binary: Vec<u8>,
}

impl Model {
    fn of(case: &Case) -> Self {
        let bytes = std::fs::read(case.export("out.glb")).unwrap();
        let (document, rest) =
            bytes[20..].split_at(u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize);
        Self { document: serde_json::from_slice(document).unwrap(), binary: rest[8..].into() }
    }

    fn items<const N: usize>(&self, pointer: &str) -> Vec<[[u8; 4]; N]> {
        let number = |value: &Value, default| value.as_u64().map_or(default, |number| number as usize);
        let index = self.document["meshes"][0]["primitives"][0].pointer(pointer).unwrap();
        let accessor = &self.document["accessors"][number(index, 0)];
        let view = &self.document["bufferViews"][number(&accessor["bufferView"], 0)];
        let bytes = &self.binary[number(&view["byteOffset"], 0) + number(&accessor["byteOffset"], 0)..];
        let items = bytes.chunks(number(&view["byteStride"], 4 * N)).take(number(&accessor["count"], 0));
        items.map(|item| item.as_chunks().0[..N].try_into().unwrap()).collect()
    }

    fn attribute<const N: usize>(&self, name: &str) -> Vec<[f32; N]> {
        self.items(&format!("/attributes/{name}"))
            .into_iter()
            .map(|item| item.map(f32::from_le_bytes))
            .collect()
    }

    fn world_positions(&self) -> Vec<Vec3> {
        let origin: Vec3 = serde_json::from_value(self.document["nodes"][0]["translation"].clone()).unwrap();
        self.attribute("POSITION").into_iter().map(|position| origin + Vec3::from(position)).collect()
    }
}

#[test]
fn the_khronos_validator_finds_nothing() {
    let cases = [
        Case::new(&[]),
        placed("unity"),
        Case::new(&["ribbon.texture=arrow", "ribbon.texture_mode=tile", "ribbon.gradient_mode=perceptual"]),
        Case::new(&["ribbon.width=0", "ribbon.colors=[[0,'#ffffff']]", "route.points=[[0,0],[3,0],[1,0]]"]),
    ];
    for case in cases {
        run(Command::new("node").arg(tool("validate-glb.js")).arg(case.export("out.glb")));
    }
}

#[test]
fn the_strip_lands_where_the_other_exports_do_and_faces_up() {
    let imports: [(_, Import, _); 3] = [
        ("y-up", |gltf| gltf, vec3(104.0, 201.0, 301.6)),
        ("unity", |gltf| vec3(-gltf.x, gltf.y, gltf.z), vec3(104.0, 201.0, 298.4)),
        ("z-up", |gltf| vec3(gltf.x, -gltf.z, gltf.y), vec3(104.0, 198.4, 301.0)),
    ];
    for (axes, import, first_left) in imports {
        let model = Model::of(&placed(axes));
        let positions = model.world_positions();
        assert_eq!(positions.len(), 6);
        assert!(import(positions[0]).distance(first_left) < 1e-4, "{axes}: {}", import(positions[0]));
        let corners: Vec<Vec3> = model
            .items("/indices")
            .iter()
            .map(|&[index]| positions[u32::from_le_bytes(index) as usize])
            .collect();
        let areas = corners.as_chunks().0.iter().map(|&[a, b, c]| (b - a).cross(c - a).y / 2.0);
        assert!((areas.sum::<f32>() - 8.0 * 0.8).abs() < 1e-3, "{axes}");
    }
}

#[test]
fn vertices_carry_linear_colours_and_texture_coordinates() {
    let style = [
        "ribbon.colors=[[0,'#ff8000']]",
        "ribbon.opacity=[[0,0],[1,1]]",
        "ribbon.texture_mode=tile",
        "ribbon.period=2",
    ];
    let model =
        Model::of(&Case::new(&[&style[..], &["route.points=[[0,0],[5,0]]", "curve.smooth=2"]].concat()));
    assert_eq!(model.attribute("TEXCOORD_0"), [[0.0, 0.0], [0.0, 1.0], [2.5, 0.0], [2.5, 1.0]]);
    let colors = model.attribute::<4>("COLOR_0").into_iter().map(|color| color.map(|c| (c * 1000.0).round()));
    assert_eq!(
        colors.step_by(2).collect::<Vec<_>>(),
        [[1000.0, 216.0, 0.0, 0.0], [1000.0, 216.0, 0.0, 1000.0]]
    );
    assert!(model.document["materials"][0]["extensions"]["KHR_materials_unlit"].is_object());
}

#[test]
fn the_sampler_repeats_only_a_texture_that_is_meant_to_repeat() {
    const CLAMP_TO_EDGE: u32 = 33071;
    const REPEAT: u32 = 10497;
    for (mode, along) in
        [("stretch", CLAMP_TO_EDGE), ("spread", CLAMP_TO_EDGE), ("tile", REPEAT), ("segment", REPEAT)]
    {
        let model = Model::of(&Case::new(&["ribbon.texture=arrow", &format!("ribbon.texture_mode={mode}")]));
        let sampler = &model.document["samplers"][0];
        assert_eq!([&sampler["wrapS"], &sampler["wrapT"]], [along, CLAMP_TO_EDGE], "{mode}");
    }
}
