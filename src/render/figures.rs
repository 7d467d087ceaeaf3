//! Draws the figures into their layer, and starts the output with the stage, the marks on its floor and
//! the figures. See `shaders/figures.wgsl`.

use std::slice::from_ref;

use glam::DVec3;

use super::programs::WHOLE_TILE;
use super::uniforms::{DecalData, LimbData};
use super::{Attach, Binding, Drawing, Program};
use crate::camera::lifted;
use crate::frame::{Cast, Decal, Limb};

/// Without a cast there is no stage either, and the output starts transparent.
pub(super) fn paint(drawing: &mut Drawing, cast: Option<&Cast>) {
    let Some(cast) = cast.filter(|cast| !cast.figures.is_empty()) else {
        drawing.pass(Attach::Figures, &[], &[]);
        return drawing.pass(
            Attach::FreshOutput,
            &[],
            &[(Program::ShowStage, if cast.is_some() { WHOLE_TILE } else { &[] })],
        );
    };
    let view = drawing.view;
    let limb = |&Limb { ends, radii, color, shines }: &Limb| LimbData {
        a: view.local(ends[0]),
        radius_a: radii[0] as f32,
        b: view.local(ends[1]),
        radius_b: radii[1] as f32,
        color: color.unit(),
        shine: shines.into(),
    };
    let bound = |limbs: &Vec<Limb>| {
        let balls = || limbs.iter().flat_map(|limb| limb.ends.into_iter().zip(limb.radii));
        let centre = balls().map(|(end, _)| end).sum::<DVec3>() / balls().count() as f64;
        let [x, y, z] = view.local(centre);
        [x, y, z, balls().map(|(end, radius)| end.distance(centre) + radius).fold(0.0, f64::max) as f32]
    };
    let decal = |decal: &Decal| DecalData {
        centre: view.local(lifted(decal.centre, 0.0)),
        radius: decal.radius as f32,
        color: decal.color.with(decal.opacity as f32),
        half_width: decal.half_width as f32,
        blur: decal.blur as f32,
        on_top: decal.on_top as f32,
        _pad: 0.0,
    };
    let (gpu, storage) = (drawing.gpu, wgpu::BufferUsages::STORAGE);
    let limbs = gpu.buffer("limbs", &cast.figures.iter().flatten().map(limb).collect::<Vec<_>>(), storage);
    let bounds = gpu.buffer("figure bounds", &cast.figures.iter().map(bound).collect::<Vec<_>>(), storage);
    let decals = gpu.buffer("decals", &cast.decals.iter().map(decal).collect::<Vec<_>>(), storage);
    let own = [
        (Binding::Limbs, limbs.as_entire_binding()),
        (Binding::Bounds, bounds.as_entire_binding()),
        (Binding::Decals, decals.as_entire_binding()),
    ];
    let [figure_boxes, decal_boxes] =
        [cast.figures.len(), cast.decals.len()].map(|count| 0..6 * count as u32);
    drawing.pass(Attach::Figures, &own, &[(Program::Figures, from_ref(&figure_boxes))]);
    let layers = [
        (Program::ShowStage, WHOLE_TILE),
        (Program::Decals, from_ref(&decal_boxes)),
        (Program::ShowFigures, WHOLE_TILE),
    ];
    drawing.pass(Attach::FreshOutput, &own, &layers);
}
