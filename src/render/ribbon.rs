//! Draws one ribbon into its layers and blends it onto the output. See `shaders/ribbon.wgsl`.

use std::ops::Range;
use std::slice::from_ref;
use std::sync::Arc;

use super::pass::{BOX_VERTICES, FULL_SCREEN, Shapes};
use super::points::{Points, body_tolerance, halo_tolerance};
use super::programs::Features;
use super::pyramid::Pyramid;
use super::steady::steady_stretch;
use super::uniforms::{PointData, RepeatData, RibbonUniform};
use super::{Binding, DrawContext, Gpu, Program, Target};
use crate::cache::Cache;
use crate::camera::View;
use crate::curve::strip::{self, MITRE_LIMIT};
use crate::curve::{Line, SegmentPosition};
use crate::frame::{Passes, Repeat, Ribbon, Stage};
use crate::limits::KEYS;
use crate::picture::Picture;
use crate::scene::{ColorSpace, LineStyle, Theme};
use crate::style::{Align, Blend, CORE_GLOW, Caps, Draw, Glow, MIN_STAMP_PX, Pattern, TextureMode};

/// No glow or shadow reaches further than this from the ribbon's edge, in tiles.
const HALO_REACH: f64 = 0.8;
/// How far hills may lift or drop a shadow from the ground under the middle of its segment, in tiles.
const SHADOW_ON_HILLS: f32 = 0.2;
/// The most repeats that are drawn as stamps.
const MAX_STAMPS: f64 = 1e6;

#[derive(Default)]
pub(super) struct RibbonPainter {
    body: Option<Points>,
    halo: Option<Points>,
    texture: Cache<Option<Arc<Picture>>, Pyramid>,
    overlaps: Overlaps,
}

/// Where the last line overlaps itself, kept while the line and its width stay the same.
#[derive(Default)]
struct Overlaps {
    searched: Option<(Arc<Line>, f64)>,
    passes: Option<Passes>,
}

impl Overlaps {
    fn of(&mut self, ribbon: &Ribbon) -> Option<&Passes> {
        // The width before the walk, so that keys that follow the agent do not cause a search in every frame.
        let width = strip::greatest_width(&ribbon.line, &ribbon.settings);
        let is_known = |(line, known): &(Arc<Line>, f64)| Arc::ptr_eq(line, &ribbon.line) && *known == width;
        if !self.searched.as_ref().is_some_and(is_known) {
            self.searched = Some((Arc::clone(&ribbon.line), width));
            self.passes = Passes::find(&ribbon.line, width);
        }
        self.passes.as_ref()
    }
}

impl RibbonPainter {
    /// Without a stage, the ribbon is drawn alone: without glow, shadow or wireframe.
    pub(super) fn paint(&mut self, context: &mut DrawContext, ribbon: &Ribbon, stage: Option<&Stage>) {
        if ribbon.eaten >= ribbon.line.length() {
            return;
        }
        let gpu = context.gpu;
        let view = context.camera;
        let ground = stage.and_then(|stage| stage.ground.as_ref());
        let settings = &ribbon.settings;
        let upload =
            || Pyramid::of(gpu, ribbon.texture.as_deref().unwrap_or(&Picture::filled([1, 1], [0; 4])));
        let texture = &self.texture.get(ribbon.texture.clone(), upload).texture;
        let style = ribbon.style();
        let light = stage.map(|stage| lighting(ribbon, &style, view, stage)).unwrap_or_default();
        let passes = if settings.draw == Draw::Clean { self.overlaps.of(ribbon) } else { None };
        let batch = |slot, ground, tolerance| {
            let points = Points::update(slot, gpu, ribbon, ground, tolerance);
            let uniform = uniform(ribbon, &style, points.segment_at(ribbon.eaten), view, light);
            Batch::new(gpu, points, uniform, ribbon, view, passes)
        };
        let has_dashes = settings.pattern == Pattern::Dashes && is_stamped(ribbon, view);
        let of_pieces = |program: Program| if has_dashes { program.dashed() } else { program };

        let body = batch(&mut self.body, None, body_tolerance(ribbon, view));
        let bindings = body.bindings(texture);
        // A point has two corners, and each corner starts two wireframe edges.
        let corners = 2 * body.shown.start..2 * body.shown.end;
        let wires = 2 * BOX_VERTICES * corners.start..2 * BOX_VERTICES * corners.end;
        match settings.draw {
            Draw::Clean if passes.is_some() => {
                context.pass(
                    Target::Strongest,
                    &bindings,
                    &[(of_pieces(Program::FindStrongest), Shapes::Vertices(&body.boxes))],
                );
                context.pass(
                    Target::Ribbon,
                    &bindings,
                    &[(of_pieces(Program::Strongest), Shapes::Vertices(&body.boxes))],
                );
            }
            Draw::Clean => {
                context.pass(
                    Target::Ribbon,
                    &bindings,
                    &[(of_pieces(Program::Clean), Shapes::Vertices(&body.boxes))],
                );
            }
            Draw::Strip => context.pass(
                Target::Ribbon,
                &bindings,
                &[(Program::Strip, Shapes::Vertices(from_ref(&corners)))],
            ),
        }
        if stage.is_none() {
            context.pass(Target::Output, &bindings, &[(Program::ShowRibbonAlone, FULL_SCREEN)]);
            return;
        }

        let halo = batch(&mut self.halo, ground, halo_tolerance(ribbon, view));
        let mut halo_draws = Vec::new();
        let features = Features { has_texture: ribbon.texture.is_some(), ..Features::default() };
        if light.glow + light.backing > 0.0 {
            halo_draws.push((of_pieces(Program::Glow(features)), Shapes::Vertices(&halo.boxes)));
        }
        // From far away the line hides its own shadow.
        if light.shadow > 0.0 && view.tiles_per_pixel() < 0.5 {
            halo_draws.push((of_pieces(Program::Shadow(features)), Shapes::Vertices(&halo.boxes)));
        }
        context.pass(Target::Halo, &halo.bindings(texture), &halo_draws);

        let mut area = context.screen_area();
        halo.points.cover(&mut area, halo.shown.start..halo.shown.end - 1, ribbon.lowered, halo.reach);
        let rects = area.rects();
        let mut output_draws = match ribbon.color_space {
            ColorSpace::Gamma => vec![(Program::ShowRibbon, Shapes::Rects(&rects))],
            ColorSpace::Linear => {
                context.keep_output();
                vec![(Program::ShowLinearRibbon, Shapes::Rects(&rects))]
            }
        };
        if settings.wireframe && settings.draw == Draw::Strip {
            output_draws.push((Program::Wire, Shapes::Vertices(from_ref(&wires))));
        }
        context.pass(Target::Output, &bindings, &output_draws);
    }
}

/// What it takes to draw a ribbon through one set of points.
struct Batch<'a> {
    points: &'a Points,
    uniform: wgpu::Buffer,
    repeats: wgpu::Buffer,
    /// The points from the cut to the end of the reach.
    shown: Range<u32>,
    boxes: Vec<Range<u32>>,
    /// Nothing is drawn further than this from its line or the ground below, in tiles.
    reach: f64,
}

impl<'a> Batch<'a> {
    fn new(
        gpu: &Gpu,
        points: &'a Points,
        uniform: RibbonUniform,
        ribbon: &Ribbon,
        view: &View,
        passes: Option<&Passes>,
    ) -> Self {
        let segments = uniform.cut_segment..points.segment_at(ribbon.shown_to()).segment as u32 + 1;
        let pieces = Pieces::in_view(points, segments.clone(), &uniform, ribbon, view);
        let repeats = repeats(&pieces.repeats, passes, ribbon, uniform.phase.into());
        Self {
            points,
            uniform: gpu.buffer("ribbon", &[uniform], wgpu::BufferUsages::UNIFORM),
            repeats: gpu.buffer("ribbon repeats", &repeats, wgpu::BufferUsages::STORAGE),
            shown: segments.start..segments.end + 1,
            reach: reach_of(&uniform),
            boxes: pieces.boxes(points.count() - 1),
        }
    }

    fn bindings(&'a self, texture: &'a wgpu::TextureView) -> [(Binding, wgpu::BindingResource<'a>); 4] {
        [
            (Binding::Ribbon, self.uniform.as_entire_binding()),
            (Binding::Points, self.points.buffer.as_entire_binding()),
            (Binding::Repeats, self.repeats.as_entire_binding()),
            (Binding::RibbonTexture, wgpu::BindingResource::TextureView(texture)),
        ]
    }
}

/// How far from its line a ribbon, its glow and its shadow reach at most, in tiles.
fn reach_of(uniform: &RibbonUniform) -> f64 {
    let is_stamped = uniform.stamp != Pattern::Solid as u32;
    let stamp = if is_stamped { uniform.max_radius + uniform.period } else { 0.0 };
    let band = uniform.max_radius * uniform.mitre_limit + stamp;
    f64::from(band.max(uniform.arrow_radius + uniform.arrow_length) + uniform.shadow_margin) + HALO_REACH
}

/// The pieces that may be seen.
struct Pieces {
    segments: Vec<Range<u32>>,
    has_head: bool,
    /// The repeats of the pattern, counted from the one at the cut.
    repeats: Vec<Range<u32>>,
}

impl Pieces {
    fn in_view(
        points: &Points,
        segments: Range<u32>,
        uniform: &RibbonUniform,
        ribbon: &Ribbon,
        view: &View,
    ) -> Self {
        let period = ribbon.settings.period;
        let is_stamped = uniform.stamp != Pattern::Solid as u32;
        let mut segments = points.in_view(segments, view, reach_of(uniform) + ribbon.lowered);
        let repeat_at = |point| {
            let ahead = points.distance_to(point).min(ribbon.shown_to()) - ribbon.eaten;
            ((ahead + f64::from(uniform.phase)) / period) as u32
        };
        // The dash after the last may be the one that leads into the arrowhead.
        let repeats_on = |run: &Range<u32>| repeat_at(run.start)..repeat_at(run.end) + 2;
        let repeats = if is_stamped { segments.iter().map(repeats_on).collect() } else { Vec::new() };
        let is_all_head = uniform.arrow_length >= uniform.remaining;
        if is_all_head || is_stamped && ribbon.settings.pattern != Pattern::Dashes {
            segments.clear();
        }
        let repeats = if is_all_head { Vec::new() } else { repeats };
        Self { segments, has_head: uniform.arrow_length > 0.0, repeats }
    }

    /// Their vertices, numbered as in `shaders/pieces.wgsl`. `head` is the number of the last point.
    fn boxes(self, head: u32) -> Vec<Range<u32>> {
        let repeats = self.repeats.into_iter().map(|run| head + 1 + run.start..head + 1 + run.end);
        let runs = self.segments.into_iter().chain(repeats).chain(self.has_head.then_some(head..head + 1));
        runs.map(|run| BOX_VERTICES * run.start..BOX_VERTICES * run.end).collect()
    }
}

/// How each repeat is drawn, up to the end of `runs`, and one more that stands for the rest.
fn repeats(runs: &[Range<u32>], passes: Option<&Passes>, ribbon: &Ribbon, phase: f64) -> Vec<RepeatData> {
    let alone = RepeatData::from(Repeat::ALONE);
    let Some((passes, last)) = passes.zip(runs.last()) else { return vec![alone] };
    let style = ribbon.style();
    let mut repeats = vec![alone; last.end as usize + 1];
    for number in runs.iter().cloned().flatten() {
        let middle = ribbon.eaten + (f64::from(number) + 0.5) * ribbon.settings.period - phase;
        repeats[number as usize] = passes.repeat(&ribbon.line, &style, ribbon.eaten, middle).into();
    }
    repeats
}

/// Whether each repeat of the pattern is a piece of its own. Fine ones are cut out of the band, which can
/// blur them.
fn is_stamped(Ribbon { settings, line, .. }: &Ribbon, view: &View) -> bool {
    settings.draw == Draw::Clean
        && settings.pattern != Pattern::Solid
        && settings.period >= (MIN_STAMP_PX * view.tiles_per_pixel()).max(line.length() / MAX_STAMPS)
}

/// The light and shade around a ribbon; the rest of the uniform is left blank.
fn lighting(
    Ribbon { settings, theme, lowered, .. }: &Ribbon,
    style: &LineStyle,
    view: &View,
    stage: &Stage,
) -> RibbonUniform {
    let by_theme = |dark: f32, light: f32| if *theme == Theme::Dark { dark } else { light };
    let glow = if *theme == Theme::Dark { Glow::ON_DARK } else { Glow::ON_LIGHT };
    let covers = f32::from(settings.blend == Blend::Normal);
    // A line that fades for being thinner than a pixel is marked by a glow instead.
    let thinness = 1.0 - style.greatest_width() / view.tiles_per_pixel();
    RibbonUniform {
        glow: (settings.glow as f32 * glow.strength).max(thinness as f32),
        glow_alpha: glow.alpha,
        backing: glow.backing * (1.0 - covers),
        core: glow.core * ((settings.glow - CORE_GLOW) / (1.0 - CORE_GLOW)).max(0.0) as f32,
        shadow: by_theme(0.5, 0.22) * covers * f32::from(*lowered == 0.0),
        shadow_margin: if stage.ground.is_some() { SHADOW_ON_HILLS } else { 0.0 },
        wire_shade: by_theme(1.0, 0.02),
        ..Default::default()
    }
}

fn uniform(
    ribbon: &Ribbon,
    style: &LineStyle,
    cut: SegmentPosition,
    view: &View,
    light: RibbonUniform,
) -> RibbonUniform {
    let Ribbon { line, settings, eaten, .. } = ribbon;
    let remaining = line.length() - eaten;
    let t_at_cut = (eaten - style.start) / style.length;
    let t_per_tile = 1.0 / style.length;
    let phase = (eaten - settings.flow * ribbon.time).rem_euclid(settings.period);
    let first_segment = if settings.refit { cut.segment as f64 + cut.fraction } else { 0.0 };
    let per_segment = 1.0 / (f64::from(line.samples().len() as u32 - 1) - first_segment).max(1e-6);
    let (u_at_cut, u_per_tile, u_per_segment) = match settings.texture_mode {
        TextureMode::Stretch => (t_at_cut, t_per_tile, 0.0),
        TextureMode::Tile | TextureMode::Natural => (phase / settings.period, 1.0 / settings.period, 0.0),
        TextureMode::Spread => ((cut.segment as f64 - first_segment) * per_segment, 0.0, per_segment),
        TextureMode::Segment => (0.0, 0.0, 1.0),
    };
    let (head_length, head_width) = style.arrowhead();
    // An arrowhead shrinks as it is eaten.
    let arrow_length = head_length.min(remaining);
    let (cut_out, stamp) = if is_stamped(ribbon, view) {
        (Pattern::Solid, settings.pattern)
    } else {
        (settings.pattern, Pattern::Solid)
    };

    let cut_point = PointData::new(ribbon.position_at(*eaten), *eaten, 0.0);
    let radius = settings.width / 2.0;
    // From the cut, a key near the agent is exact in f32 however long the line is.
    let s_at = |t: f64| style.distance_at(t) - eaten;
    let radii = style.width_curve.iter().enumerate().map(|(index, key)| {
        let [into, out] = style.width_curve.slopes(index).map(|slope| slope * t_per_tile);
        (s_at(key.t), [key.value.factor, into, out].map(|value| (value * radius) as f32))
    });
    let uniform = RibbonUniform {
        colors: key_table(
            style.colors.iter().map(|key| (s_at(key.t), key.value.mixable(settings.gradient_mode))),
        ),
        opacities: key_table(style.opacity.iter().map(|key| (s_at(key.t), [key.value as f32; 3]))),
        radii: key_table(radii),
        key_counts: [settings.colors.len(), settings.opacity.len(), settings.width_curve.len()]
            .map(|count| count.min(KEYS) as u32),
        gradient_mode: settings.gradient_mode as u32,
        outline_color: settings.outline_color.unit(),
        outline: settings.outline as f32,
        cut_whole_tiles: cut_point.whole_tiles,
        cut_part_tile: cut_point.part_tile,
        arrow_base: ribbon.position_at(line.length() - arrow_length).as_vec3().into(),
        arrow_length: arrow_length as f32,
        arrow_radius: (head_width / 2.0 * arrow_length / head_length.max(f64::MIN_POSITIVE)) as f32,
        cut_segment: cut.segment as u32,
        cut_fraction: cut.fraction as f32,
        remaining: remaining as f32,
        lowered: ribbon.lowered as f32,
        max_radius: (style.greatest_width() / 2.0) as f32,
        lies_flat: (settings.align == Align::Ground).into(),
        reach: settings.reach.map_or(f32::MAX, |reach| reach as f32),
        soft_end: settings.soft_end().unwrap_or(1.0) as f32,
        pattern: cut_out as u32,
        stamp: stamp as u32,
        caps: if settings.draw == Draw::Clean { settings.caps } else { Caps::Butt } as u32,
        period: settings.period as f32,
        phase: phase as f32,
        u_at_cut: u_at_cut as f32,
        u_per_tile: u_per_tile as f32,
        u_per_segment: u_per_segment as f32,
        texture_repeats: (!matches!(settings.texture_mode, TextureMode::Stretch | TextureMode::Spread))
            .into(),
        has_texture: ribbon.texture.is_some().into(),
        show_hidden: settings.show_hidden as f32,
        blend_alpha: (settings.blend == Blend::Normal).into(),
        mitre_limit: MITRE_LIMIT as f32,
        is_linear: (ribbon.color_space == ColorSpace::Linear).into(),
        ..light
    };
    RibbonUniform { steady: steady_stretch(&uniform), ..uniform }
}

fn key_table(keys: impl Iterator<Item = (f64, [f32; 3])>) -> [[f32; 4]; KEYS] {
    let mut table = [[0.0; 4]; KEYS];
    for (row, (s, [x, y, z])) in table.iter_mut().zip(keys) {
        *row = [x, y, z, s as f32];
    }
    table
}
