//! Draws one ribbon into its layers and blends it onto the output. See `shaders/ribbon.wgsl`.

use std::ops::Range;
use std::slice::from_ref;
use std::sync::Arc;

use super::points::{Points, body_tolerance, halo_tolerance};
use super::programs::{BOX_VERTICES, FULL_SCREEN};
use super::pyramid::Pyramid;
use super::uniforms::{PointData, RibbonUniform};
use super::{Binding, DrawContext, Gpu, Program, Target};
use crate::cache::Cache;
use crate::camera::View;
use crate::curve::SegmentPosition;
use crate::curve::strip::MITRE_LIMIT;
use crate::frame::Ribbon;
use crate::limits::KEYS;
use crate::picture::Picture;
use crate::scene::Theme;
use crate::style::{Align, Blend, Caps, Draw, Pattern, TextureMode};

/// No glow or shadow reaches further than this from the ribbon's edge, in tiles.
const HALO_REACH: f64 = 1.0;
/// A glow stronger than this turns the ribbon's middle white.
const CORE_GLOW: f32 = 0.65;
/// The shortest period, and the most repeats, that are drawn as stamps.
const MIN_STAMP_PX: f64 = 4.0;
const MAX_STAMPS: f64 = 1e6;

#[derive(Default)]
pub(super) struct RibbonPainter {
    body: Option<Points>,
    halo: Option<Points>,
    texture: Cache<Option<Arc<Picture>>, Pyramid>,
}

impl RibbonPainter {
    /// Without a stage, the ribbon is drawn alone: without glow, shadow or wireframe.
    pub(super) fn paint(&mut self, context: &mut DrawContext, view: &View, ribbon: &Ribbon, on_stage: bool) {
        if ribbon.eaten >= ribbon.line.length() {
            return;
        }
        let gpu = context.gpu;
        let settings = &ribbon.settings;
        let upload =
            || Pyramid::of(gpu, ribbon.texture.as_deref().unwrap_or(&Picture::filled([1, 1], [0; 4])));
        let texture = &self.texture.get(ribbon.texture.clone(), upload).texture;
        let light = if on_stage { lighting(ribbon, view) } else { RibbonUniform::default() };
        let batch = |slot, tolerance| {
            Batch::new(gpu, Points::update(slot, gpu, ribbon, tolerance), ribbon, view, light)
        };

        let body = batch(&mut self.body, body_tolerance(ribbon, view));
        let bindings = body.bindings(texture);
        // A point has two corners, and each corner starts two wireframe edges.
        let corners = 2 * body.remaining.start..2 * body.remaining.end;
        let wires = 2 * BOX_VERTICES * corners.start..2 * BOX_VERTICES * corners.end;
        match settings.draw {
            Draw::Clean => context.pass(Target::Ribbon, &bindings, &[(Program::Clean, &body.boxes)]),
            Draw::Strip => context.pass(Target::Ribbon, &bindings, &[(Program::Strip, from_ref(&corners))]),
        }
        if !on_stage {
            context.pass(Target::Output, &bindings, &[(Program::ShowRibbonAlone, FULL_SCREEN)]);
            return;
        }

        let halo = batch(&mut self.halo, halo_tolerance(ribbon, view));
        let mut halo_draws = Vec::new();
        if light.glow + light.backing > 0.0 {
            halo_draws.push((Program::Glow, halo.boxes.as_slice()));
        }
        // From far away the line hides its own shadow.
        if light.shadow > 0.0 && view.tiles_per_pixel() < 0.5 {
            halo_draws.push((Program::Shadow, halo.boxes.as_slice()));
        }
        context.pass(Target::Halo, &halo.bindings(texture), &halo_draws);

        let mut output_draws = vec![(Program::ShowRibbon, FULL_SCREEN)];
        if settings.wireframe && settings.draw == Draw::Strip {
            output_draws.push((Program::Wire, from_ref(&wires)));
        }
        context.pass(Target::Output, &bindings, &output_draws);
    }
}

/// What it takes to draw a ribbon through one set of points.
struct Batch<'a> {
    points: &'a Points,
    uniform: wgpu::Buffer,
    /// The points that are not yet eaten.
    remaining: Range<u32>,
    boxes: Vec<Range<u32>>,
}

impl<'a> Batch<'a> {
    fn new(gpu: &Gpu, points: &'a Points, ribbon: &Ribbon, view: &View, light: RibbonUniform) -> Self {
        let uniform = uniform(ribbon, points.segment_at(ribbon.eaten), view, light);
        Self {
            points,
            uniform: gpu.buffer("ribbon", &[uniform], wgpu::BufferUsages::UNIFORM),
            remaining: uniform.cut_segment..points.count(),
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
    let head = points.count() - 1;
    let period = ribbon.settings.period;
    let stamp_reach = if uniform.stamp == 0 { 0.0 } else { f64::from(uniform.max_radius) + period };
    let margin = f64::from(uniform.max_radius) + stamp_reach + ribbon.height + HALO_REACH;
    let mut runs = points.in_view(uniform.cut_segment..head, view, ribbon.height, margin);
    if uniform.stamp != 0 {
        let stamp_after = |point| {
            let travelled = points.distance_to(point) - ribbon.eaten + f64::from(uniform.phase);
            head + 1 + (travelled / period).round() as u32
        };
        for run in &mut runs {
            *run = stamp_after(run.start)..stamp_after(run.end);
        }
    } else if uniform.arrow_length >= uniform.remaining {
        runs.clear();
    }
    if uniform.arrow_length > 0.0 {
        runs.push(head..head + 1);
    }
    runs.into_iter().map(|run| BOX_VERTICES * run.start..BOX_VERTICES * run.end).collect()
}

/// Whether each repeat of the pattern is a piece of its own. Fine ones are cut out of the band, which can
/// blur them.
fn is_stamped(Ribbon { settings, line, .. }: &Ribbon, view: &View) -> bool {
    settings.draw == Draw::Clean
        && matches!(settings.pattern, Pattern::Dots | Pattern::Chevrons)
        && settings.period >= (MIN_STAMP_PX * view.tiles_per_pixel()).max(line.length() / MAX_STAMPS)
}

/// The light and shade around a ribbon; the rest of the uniform is left blank.
fn lighting(Ribbon { settings, theme, height, .. }: &Ribbon, view: &View) -> RibbonUniform {
    let by_theme = |dark: f32, light: f32| if *theme == Theme::Dark { dark } else { light };
    let covers = f32::from(settings.blend == Blend::Normal);
    // A line that fades for being thinner than a pixel is marked by a glow instead.
    let thinness = 1.0 - settings.width * settings.width_curve.peak() / view.tiles_per_pixel();
    RibbonUniform {
        glow: (settings.glow as f32 * by_theme(1.0, 0.6)).max(thinness as f32),
        // On a light floor, added light would only turn it white.
        glow_alpha: by_theme(0.3, 1.0),
        backing: by_theme(0.0, 0.72) * (1.0 - covers),
        core: by_theme(0.8, 0.6) * ((settings.glow as f32 - CORE_GLOW) / (1.0 - CORE_GLOW)).max(0.0),
        shadow: by_theme(0.5, 0.22) * covers * (*height as f32 * 10.0).min(1.0),
        wire_shade: by_theme(1.0, 0.0),
        ..Default::default()
    }
}

fn uniform(ribbon: &Ribbon, cut: SegmentPosition, view: &View, light: RibbonUniform) -> RibbonUniform {
    let Ribbon { line, settings, eaten, .. } = ribbon;
    let remaining = line.length() - eaten;
    // The stretch of the line that the keys and the texture are laid over.
    let (fit_start, fit_length) = if settings.refit { (*eaten, remaining) } else { (0.0, line.length()) };
    let t_at_cut = (eaten - fit_start) / fit_length;
    let t_per_tile = 1.0 / fit_length;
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
        max_radius: (radius * settings.width_curve.peak()) as f32,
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
        blend_alpha: (settings.blend == Blend::Normal).into(),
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
