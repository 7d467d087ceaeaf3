//! Draws one ribbon into its layers and blends it onto the output. See `shaders/ribbon.wgsl`.

use std::ops::Range;
use std::slice::from_ref;
use std::sync::Arc;

use glam::{UVec2, Vec4};

use super::points::Points;
use super::programs::WHOLE_TILE;
use super::uniforms::{PointData, RibbonUniform};
use super::{Attach, Binding, Drawing, Gpu, Program};
use crate::camera::View;
use crate::curve::Spot;
use crate::frame::Ribbon;
use crate::limits::KEYS;
use crate::memo::Memo;
use crate::picture::Picture;
use crate::scene::Theme;
use crate::style::strip::MITRE_LIMIT;
use crate::style::{Align, Blend, Caps, Draw, TextureMode};

/// No glow or shadow reaches further than this from the ribbon's edge, in tiles.
const HALO_REACH: f64 = 1.0;

#[derive(Default)]
pub(super) struct RibbonPainter {
    points: Option<Points>,
    texture: Memo<Option<Arc<Picture>>, wgpu::TextureView>,
}

impl RibbonPainter {
    /// Off stage, the ribbon is drawn alone: without glow, shadow or wireframe.
    pub(super) fn paint(&mut self, drawing: &mut Drawing, view: &View, ribbon: &Ribbon, on_stage: bool) {
        if ribbon.eaten >= ribbon.line.length() {
            return;
        }
        let (gpu, settings) = (drawing.gpu, &ribbon.settings);
        let points = Points::showing(&mut self.points, gpu, ribbon, view);
        let texture =
            self.texture.get(ribbon.texture.clone(), || upload_texture(gpu, ribbon.texture.as_deref()));
        let uniform = uniform(ribbon, points.spot_at(ribbon.eaten));
        let buffer = gpu.buffer("ribbon", &[uniform], wgpu::BufferUsages::UNIFORM);
        let own = [
            (Binding::Ribbon, buffer.as_entire_binding()),
            (Binding::Points, points.buffer.as_entire_binding()),
            (Binding::RibbonTexture, wgpu::BindingResource::TextureView(texture)),
        ];

        let (first, count) = (uniform.cut_segment, points.count());
        let margin = f64::from(uniform.most_radius) + ribbon.height + HALO_REACH;
        let mut runs = points.in_view(first..count - 1, view, ribbon.height, margin);
        runs.extend((uniform.arrow_length > 0.0).then_some(count - 1..count));
        let boxes: Vec<Range<u32>> = runs.into_iter().map(|run| 6 * run.start..6 * run.end).collect();
        let (corners, wires) = (2 * first..2 * count, 24 * first..24 * count);
        let only_if = |wanted: bool, vertices| if wanted { vertices } else { &[][..] };

        match settings.draw {
            Draw::Clean => drawing.pass(Attach::Ribbon, &own, &[(Program::Clean, &boxes)]),
            Draw::Strip => drawing.pass(Attach::Ribbon, &own, &[(Program::Strip, from_ref(&corners))]),
        }
        if !on_stage {
            return drawing.pass(Attach::Output, &own, &[(Program::ShowRibbonAlone, WHOLE_TILE)]);
        }
        // From afar, the shadow is lost behind the line.
        let halos = [
            (Program::Glow, uniform.glow > 0.0),
            (Program::Shadow, uniform.shadow > 0.0 && view.tiles_per_pixel() < 0.5),
        ];
        drawing.pass(Attach::Halo, &own, &halos.map(|(program, wanted)| (program, only_if(wanted, &boxes))));
        let wires = only_if(settings.wireframe && settings.draw == Draw::Strip, from_ref(&wires));
        drawing.pass(Attach::Output, &own, &[(Program::ShowRibbon, WHOLE_TILE), (Program::Wire, wires)]);
    }
}

fn uniform(ribbon: &Ribbon, cut: Spot) -> RibbonUniform {
    let Ribbon { line, settings, eaten, .. } = ribbon;
    let remaining = line.length() - eaten;
    // The stretch of the line that the keys and the texture are laid over.
    let (fit_start, fit_length) = if settings.refit { (*eaten, remaining) } else { (0.0, line.length()) };
    let (t_at_cut, t_per_tile) = ((eaten - fit_start) / fit_length, 1.0 / fit_length);
    let phase = (eaten - settings.flow * ribbon.time).rem_euclid(settings.period);
    let first_segment = if settings.refit { cut.segment as f64 + cut.fraction } else { 0.0 };
    let per_segment = 1.0 / (f64::from(line.samples().len() as u32 - 1) - first_segment).max(1e-6);
    let (u_at_cut, u_per_tile, u_per_segment) = match settings.texture_mode {
        TextureMode::Stretch => (t_at_cut, t_per_tile, 0.0),
        TextureMode::Tile => (phase / settings.period, 1.0 / settings.period, 0.0),
        TextureMode::Spread => ((cut.segment as f64 - first_segment) * per_segment, 0.0, per_segment),
        TextureMode::Segment => (0.0, 0.0, 1.0),
    };
    let (head_length, head_width) = settings.arrowhead(fit_length);
    // An arrowhead shrinks as it is eaten.
    let arrow_length = head_length.min(remaining);
    let is_dark = ribbon.theme == Theme::Dark;
    let covers = settings.blend == Blend::Normal;

    let radius = settings.width / 2.0;
    let radii = settings.width_curve.iter().enumerate().map(|(index, key)| {
        let [into, out] = settings.width_curve.slopes(index);
        (key.t, [key.value.factor, into, out].map(|value| (value * radius) as f32))
    });
    RibbonUniform {
        colors: key_table(
            settings.colors.iter().map(|key| (key.t, key.value.mixable(settings.gradient_mode))),
        ),
        opacities: key_table(settings.opacity.iter().map(|key| (key.t, [key.value as f32; 3]))),
        radii: key_table(radii),
        key_counts: [settings.colors.len(), settings.opacity.len(), settings.width_curve.len()]
            .map(|count| count.min(KEYS) as u32),
        gradient_mode: settings.gradient_mode as u32,
        outline_color: settings.outline_color.unit(),
        outline: settings.outline as f32,
        cut: PointData::new(line.point_at(*eaten), *eaten),
        arrow_base: line.point_at(line.length() - arrow_length).as_vec2().into(),
        arrow_length: arrow_length as f32,
        arrow_radius: (head_width / 2.0 * arrow_length / head_length.max(f64::MIN_POSITIVE)) as f32,
        cut_segment: cut.segment as u32,
        cut_fraction: cut.fraction as f32,
        remaining: remaining as f32,
        height: ribbon.height as f32,
        most_radius: (radius * settings.width_curve.peak()) as f32,
        lies_flat: (settings.align == Align::Ground).into(),
        t_at_cut: t_at_cut as f32,
        t_per_tile: t_per_tile as f32,
        pattern: settings.pattern as u32,
        caps: if settings.draw == Draw::Clean { settings.caps } else { Caps::Butt } as u32,
        period: settings.period as f32,
        phase: phase as f32,
        u_at_cut: u_at_cut as f32,
        u_per_tile: u_per_tile as f32,
        u_per_segment: u_per_segment as f32,
        texture_repeats: matches!(settings.texture_mode, TextureMode::Tile | TextureMode::Segment).into(),
        has_texture: ribbon.texture.is_some().into(),
        show_hidden: settings.show_hidden as f32,
        cover: covers.into(),
        // On a light floor, added light would only bleach it.
        glow_cover: if is_dark { 0.3 } else { 1.0 },
        glow: settings.glow as f32,
        shadow: f32::from(covers)
            * if is_dark { 0.55 } else { 0.26 }
            * (ribbon.height as f32 * 10.0).min(1.0),
        mitre_limit: MITRE_LIMIT as f32,
        wire_shade: is_dark.into(),
    }
}

fn key_table(keys: impl Iterator<Item = (f64, [f32; 3])>) -> [[f32; 4]; KEYS] {
    let mut table = [[0.0; 4]; KEYS];
    for (row, (t, [x, y, z])) in table.iter_mut().zip(keys) {
        *row = [x, y, z, t as f32];
    }
    table
}

/// `picture` premultiplied, with its smaller levels. Without one, a texel that is never read.
fn upload_texture(gpu: &Gpu, picture: Option<&Picture>) -> wgpu::TextureView {
    let mut size = picture.map_or(UVec2::ONE, |picture| UVec2::new(picture.width, picture.height));
    let premultiplied = |&pixel: &[u8; 4]| {
        let pixel = Vec4::from(pixel.map(f32::from));
        (pixel.truncate() * pixel.w / 255.0).extend(pixel.w)
    };
    let mut texels: Vec<Vec4> = picture
        .map_or(vec![Vec4::ZERO], |picture| picture.rgba.as_chunks().0.iter().map(premultiplied).collect());
    let levels = size.max_element().ilog2() + 1;
    let texture = gpu.texture(
        "ribbon texture",
        size,
        wgpu::TextureFormat::Rgba8Unorm,
        levels,
        wgpu::TextureUsages::COPY_DST,
    );
    for level in 0..levels {
        let bytes: Vec<u8> =
            texels.iter().flat_map(|texel| texel.round().to_array().map(|channel| channel as u8)).collect();
        gpu.write_texels(&texture, level, UVec2::ZERO, size, &bytes);
        let half = (size / 2).max(UVec2::ONE);
        let mean = |index: u32| {
            let corners = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE]
                .map(|corner| (UVec2::new(index % half.x, index / half.x) * 2 + corner).min(size - 1));
            corners.iter().map(|at| texels[(at.y * size.x + at.x) as usize]).sum::<Vec4>() / 4.0
        };
        (texels, size) = ((0..half.element_product()).map(mean).collect(), half);
    }
    texture
}
