//! Draws one ribbon into its layers and blends it onto the output. See `shaders/ribbon.wgsl`.

use std::ops::Range;
use std::slice::from_ref;
use std::sync::Arc;

use super::points::{Points, body_tolerance, halo_tolerance};
use super::programs::WHOLE_TILE;
use super::pyramid::Pyramid;
use super::uniforms::{PointData, RibbonUniform};
use super::{Attach, Binding, Drawing, Gpu, Program};
use crate::cache::Cache;
use crate::camera::View;
use crate::curve::Spot;
use crate::frame::Ribbon;
use crate::limits::KEYS;
use crate::picture::Picture;
use crate::scene::Theme;
use crate::style::strip::MITRE_LIMIT;
use crate::style::{Align, Blend, Caps, Draw, Pattern, TextureMode};

/// No glow or shadow reaches further than this from the ribbon's edge, in tiles.
const HALO_REACH: f64 = 1.0;
/// A glow stronger than this burns the ribbon's middle white.
const CORE_GLOW: f32 = 0.65;
/// The shortest period, and the most repeats, that are drawn as stamps.
const LEAST_STAMP_PX: f64 = 4.0;
const MOST_STAMPS: f64 = 1e6;

#[derive(Default)]
pub(super) struct RibbonPainter {
    body: Option<Points>,
    halo: Option<Points>,
    texture: Cache<Option<Arc<Picture>>, Pyramid>,
}

impl RibbonPainter {
    /// Off stage, the ribbon is drawn alone: without glow, shadow or wireframe.
    pub(super) fn paint(&mut self, drawing: &mut Drawing, view: &View, ribbon: &Ribbon, on_stage: bool) {
        if ribbon.eaten >= ribbon.line.length() {
            return;
        }
        let (gpu, settings) = (drawing.gpu, &ribbon.settings);
        let upload =
            || Pyramid::of(gpu, ribbon.texture.as_deref().unwrap_or(&Picture::filled([1, 1], [0; 4])));
        let texture = &self.texture.get(ribbon.texture.clone(), upload).texture;
        let light = if on_stage { lighting(ribbon, view) } else { RibbonUniform::default() };
        let batch = |slot, tolerance| {
            Batch::new(gpu, Points::showing(slot, gpu, ribbon, tolerance), ribbon, view, light)
        };

        let body = batch(&mut self.body, body_tolerance(ribbon, view));
        let own = body.bindings(texture);
        let [corners, wires] =
            [2, 24].map(|per_point| per_point * body.left.start..per_point * body.left.end);
        match settings.draw {
            Draw::Clean => drawing.pass(Attach::Ribbon, &own, &[(Program::Clean, &body.boxes)]),
            Draw::Strip => drawing.pass(Attach::Ribbon, &own, &[(Program::Strip, from_ref(&corners))]),
        }
        if !on_stage {
            return drawing.pass(Attach::Output, &own, &[(Program::ShowRibbonAlone, WHOLE_TILE)]);
        }

        let only_if = |wanted: bool, vertices| if wanted { vertices } else { &[][..] };
        let halo = batch(&mut self.halo, halo_tolerance(ribbon, view));
        let halos = [
            (Program::Glow, only_if(light.glow + light.bed > 0.0, &halo.boxes)),
            // From afar, the shadow is lost behind the line.
            (Program::Shadow, only_if(light.shadow > 0.0 && view.tiles_per_pixel() < 0.5, &halo.boxes)),
        ];
        drawing.pass(Attach::Halo, &halo.bindings(texture), &halos);
        let wires = only_if(settings.wireframe && settings.draw == Draw::Strip, from_ref(&wires));
        drawing.pass(Attach::Output, &own, &[(Program::ShowRibbon, WHOLE_TILE), (Program::Wire, wires)]);
    }
}

/// What it takes to draw a ribbon through one set of points.
struct Batch<'a> {
    points: &'a Points,
    uniform: wgpu::Buffer,
    /// The points that are not yet eaten.
    left: Range<u32>,
    boxes: Vec<Range<u32>>,
}

impl<'a> Batch<'a> {
    fn new(gpu: &Gpu, points: &'a Points, ribbon: &Ribbon, view: &View, light: RibbonUniform) -> Self {
        let uniform = uniform(ribbon, points.spot_at(ribbon.eaten), view, light);
        Self {
            points,
            uniform: gpu.buffer("ribbon", &[uniform], wgpu::BufferUsages::UNIFORM),
            left: uniform.cut_segment..points.count(),
            boxes: boxes(points, &uniform, ribbon, view),
        }
    }

    fn bindings(&'a self, texture: &'a wgpu::TextureView) -> [(Binding, wgpu::BindingResource<'a>); 3] {
        [
            (Binding::Ribbon, self.uniform.as_entire_binding()),
            (Binding::Points, self.points.buffer.as_entire_binding()),
            (Binding::RibbonTexture, wgpu::BindingResource::TextureView(texture)),
        ]
    }
}

/// The vertices of the pieces that may be seen, numbered as in `shaders/pieces.wgsl`.
fn boxes(points: &Points, uniform: &RibbonUniform, ribbon: &Ribbon, view: &View) -> Vec<Range<u32>> {
    let (head, period) = (points.count() - 1, ribbon.settings.period);
    let stamp_reach = if uniform.stamp == 0 { 0.0 } else { f64::from(uniform.most_radius) + period };
    let margin = f64::from(uniform.most_radius) + stamp_reach + ribbon.height + HALO_REACH;
    let mut runs = points.in_view(uniform.cut_segment..head, view, ribbon.height, margin);
    if uniform.stamp != 0 {
        let stamp_after = |point| {
            let travelled = points.distance_to(point) - ribbon.eaten + f64::from(uniform.phase);
            head + 1 + (travelled / period).round() as u32
        };
        runs.iter_mut().for_each(|run| *run = stamp_after(run.start)..stamp_after(run.end));
    } else if uniform.arrow_length >= uniform.remaining {
        runs.clear();
    }
    runs.extend((uniform.arrow_length > 0.0).then_some(head..head + 1));
    runs.into_iter().map(|run| 6 * run.start..6 * run.end).collect()
}

/// Whether each repeat of the pattern is a piece of its own. Fine ones are cut out of the band, which can
/// blur them.
fn is_stamped(Ribbon { settings, line, .. }: &Ribbon, view: &View) -> bool {
    settings.draw == Draw::Clean
        && matches!(settings.pattern, Pattern::Dots | Pattern::Chevrons)
        && settings.period >= (LEAST_STAMP_PX * view.tiles_per_pixel()).max(line.length() / MOST_STAMPS)
}

/// The light and shade around a ribbon; the rest of the uniform is left blank.
fn lighting(Ribbon { settings, theme, height, .. }: &Ribbon, view: &View) -> RibbonUniform {
    let by_theme = |dark: f32, light: f32| if *theme == Theme::Dark { dark } else { light };
    let covers = f32::from(settings.blend == Blend::Normal);
    // A line that fades for being thinner than a pixel is marked by a glow instead.
    let thinness = 1.0 - settings.width * settings.width_curve.peak() / view.tiles_per_pixel();
    RibbonUniform {
        glow: (settings.glow as f32 * by_theme(1.0, 0.6)).max(thinness as f32),
        // On a light floor, added light would only bleach it.
        glow_cover: by_theme(0.3, 1.0),
        bed: by_theme(0.0, 0.72) * (1.0 - covers),
        core: by_theme(0.8, 0.6) * ((settings.glow as f32 - CORE_GLOW) / (1.0 - CORE_GLOW)).max(0.0),
        shadow: by_theme(0.5, 0.22) * covers * (*height as f32 * 10.0).min(1.0),
        wire_shade: by_theme(1.0, 0.0),
        ..Default::default()
    }
}

fn uniform(ribbon: &Ribbon, cut: Spot, view: &View, light: RibbonUniform) -> RibbonUniform {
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
    let (cut_out, stamp) = if is_stamped(ribbon, view) {
        (Pattern::Solid, settings.pattern)
    } else {
        (settings.pattern, Pattern::Solid)
    };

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
        pattern: cut_out as u32,
        stamp: stamp as u32,
        caps: if settings.draw == Draw::Clean { settings.caps } else { Caps::Butt } as u32,
        period: settings.period as f32,
        phase: phase as f32,
        u_at_cut: u_at_cut as f32,
        u_per_tile: u_per_tile as f32,
        u_per_segment: u_per_segment as f32,
        texture_repeats: matches!(settings.texture_mode, TextureMode::Tile | TextureMode::Segment).into(),
        has_texture: ribbon.texture.is_some().into(),
        show_hidden: settings.show_hidden as f32,
        cover: (settings.blend == Blend::Normal).into(),
        mitre_limit: MITRE_LIMIT as f32,
        ..light
    }
}

fn key_table(keys: impl Iterator<Item = (f64, [f32; 3])>) -> [[f32; 4]; KEYS] {
    let mut table = [[0.0; 4]; KEYS];
    for (row, (t, [x, y, z])) in table.iter_mut().zip(keys) {
        *row = [x, y, z, t as f32];
    }
    table
}
