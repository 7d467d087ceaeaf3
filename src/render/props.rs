//! Draws the props into their layer, and starts the output with the stage, the decals on its floor and
//! the props. See `shaders/props.wgsl`.

use std::slice::from_ref;

use glam::DVec3;

use super::programs::{BOX_VERTICES, FULL_SCREEN};
use super::uniforms::{CapsuleData, DecalData, ViewUniform};
use super::{Binding, DrawContext, Program, Target};
use crate::camera::lifted;
use crate::frame::{Capsule, Decal, Props};

/// Without props there is no stage either, and the output starts transparent.
pub(super) fn paint(context: &mut DrawContext, props: Option<&Props>) {
    let Some(props) = props else {
        context.pass(Target::Props, &[], &[]);
        context.pass(Target::ClearedOutput, &[], &[]);
        return;
    };
    if props.models.is_empty() {
        context.pass(Target::Props, &[], &[]);
        context.pass(Target::ClearedOutput, &[], &[(Program::ShowStage, FULL_SCREEN)]);
        return;
    }
    let view = &context.view;
    let capsules: Vec<_> = props.models.iter().flatten().map(|capsule| capsule_data(capsule, view)).collect();
    let bounds: Vec<_> = props.models.iter().map(|model| bounding_sphere(model, view)).collect();
    let decals: Vec<_> = props.decals.iter().map(|decal| decal_data(decal, view)).collect();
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
    context.pass(Target::Props, &bindings, &[(Program::Props, from_ref(&model_boxes))]);
    let layers = [
        (Program::ShowStage, FULL_SCREEN),
        (Program::Decals, from_ref(&decal_boxes)),
        (Program::ShowProps, FULL_SCREEN),
    ];
    context.pass(Target::ClearedOutput, &bindings, &layers);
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
fn bounding_sphere(model: &[Capsule], view: &ViewUniform) -> [f32; 4] {
    let spheres = || model.iter().flat_map(|capsule| capsule.ends.into_iter().zip(capsule.radii));
    let centre = spheres().map(|(end, _)| end).sum::<DVec3>() / spheres().count() as f64;
    let radius = spheres().map(|(end, radius)| end.distance(centre) + radius).fold(0.0, f64::max);
    let [x, y, z] = view.local(centre);
    [x, y, z, radius as f32]
}

fn decal_data(decal: &Decal, view: &ViewUniform) -> DecalData {
    DecalData {
        centre: view.local(lifted(decal.centre, 0.0)),
        radius: decal.radius as f32,
        color: decal.color.with(decal.opacity as f32),
        half_width: decal.half_width as f32,
        blur: decal.blur as f32,
        on_top: decal.on_top as f32,
        _pad: 0.0,
    }
}
