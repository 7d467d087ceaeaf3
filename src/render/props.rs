//! Draws the props into their layer, and then the decals and the props onto the output. See `shaders/props.wgsl`.

use std::slice::from_ref;

use glam::DVec3;

use super::pass::{BOX_VERTICES, Shapes};
use super::uniforms::{CapsuleData, DecalData, ViewUniform};
use super::{Binding, DrawContext, Program, Target};
use crate::frame::{Capsule, Decal, Stage};

/// On hills, a decal covers the ground up to this many times its radius above and below its centre.
const DECAL_SLOPE: f64 = 1.0;

pub(super) fn paint(context: &mut DrawContext, stage: Option<&Stage>) {
    let Some(Stage { props, ground, .. }) = stage.filter(|stage| !stage.props.models.is_empty()) else {
        context.pass(Target::Props, &[], &[]);
        return;
    };
    let view = &context.view;
    let mut area = context.screen_area();
    let mut bounds = Vec::new();
    for model in &props.models {
        let (centre, radius) = bounding_sphere(model);
        area.add_capsule([centre; 2], radius, 2.0);
        let [x, y, z] = view.local(centre);
        bounds.push([x, y, z, radius as f32]);
    }
    let slope = if ground.is_some() { DECAL_SLOPE } else { 0.0 };
    let capsules: Vec<_> = props.models.iter().flatten().map(|capsule| capsule_data(capsule, view)).collect();
    let decals: Vec<_> = props.decals.iter().map(|decal| decal_data(decal, slope, view)).collect();
    let capsules = context.gpu.buffer("capsules", &capsules, wgpu::BufferUsages::STORAGE);
    let bounds = context.gpu.buffer("model bounds", &bounds, wgpu::BufferUsages::STORAGE);
    let decals = context.gpu.buffer("decals", &decals, wgpu::BufferUsages::STORAGE);
    let bindings = [
        (Binding::Capsules, capsules.as_entire_binding()),
        (Binding::Bounds, bounds.as_entire_binding()),
        (Binding::Decals, decals.as_entire_binding()),
    ];
    let model_boxes = 0..BOX_VERTICES * props.models.len() as u32;
    let decal_boxes = 0..BOX_VERTICES * props.decals.len() as u32;
    context.pass(Target::Props, &bindings, &[(Program::Props, Shapes::Vertices(from_ref(&model_boxes)))]);
    let rects = area.rects();
    let layers = [
        (Program::Decals, Shapes::Vertices(from_ref(&decal_boxes))),
        (Program::ShowProps, Shapes::Rects(&rects)),
    ];
    context.pass(Target::Output, &bindings, &layers);
}

fn capsule_data(capsule: &Capsule, view: &ViewUniform) -> CapsuleData {
    CapsuleData {
        a: view.local(capsule.ends[0]),
        radius_a: capsule.radii[0] as f32,
        b: view.local(capsule.ends[1]),
        radius_b: capsule.radii[1] as f32,
        color: capsule.color.unit(),
        emission: capsule.emissive.into(),
    }
}

/// The centre and the radius of a sphere around `model`.
fn bounding_sphere(model: &[Capsule]) -> (DVec3, f64) {
    let spheres = || model.iter().flat_map(|capsule| capsule.ends.into_iter().zip(capsule.radii));
    let centre = spheres().map(|(end, _)| end).sum::<DVec3>() / spheres().count() as f64;
    let radius = spheres().map(|(end, radius)| end.distance(centre) + radius).fold(0.0, f64::max);
    (centre, radius)
}

fn decal_data(decal: &Decal, slope: f64, view: &ViewUniform) -> DecalData {
    DecalData {
        centre: view.local(decal.centre),
        radius: decal.radius as f32,
        color: decal.color.with(decal.opacity as f32),
        half_width: decal.half_width as f32,
        blur: decal.blur as f32,
        on_top: decal.on_top as f32,
        reach: ((decal.radius + decal.half_width + decal.blur) * slope.hypot(1.0)) as f32,
    }
}
