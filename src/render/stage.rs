//! Ray traces the ground and the walls into their layers. See `shaders/stage.wgsl`.

use glam::{BVec3, DVec2, DVec3};

use super::art::{ArtPainter, is_flat};
use super::map_texture::{FieldTexture, GridTexture, pyramid_size};
use super::pass::{FULL_SCREEN, Shapes};
use super::programs::Features;
use super::pyramid::Pyramid;
use super::relief::{light_row, wall_cores};
use super::screen_area::ScreenArea;
use super::uniforms::{StageUniform, ViewUniform};
use super::{Binding, DrawContext, Gpu, Program, Target};
use crate::cache::Cache;
use crate::camera::{NEAR, SLAB, View, lifted};
use crate::frame::{Props, Stage};
use crate::map::{Field, Grid, Ground, Surface};
use crate::scene::Theme;
use crate::style::Rgb;

const HIGHLIGHT_OPACITY: f32 = 0.38;
/// Walls are painted on the ground once they are lower than this many pixels, if a pixel's size in tiles is in this range.
const FAR_WALL_PX: f64 = 1.6;
const FAR_PIXEL: [f64; 2] = [0.3, 1.0];
/// Room around the stage for its soft edges, in pixels.
const MARGIN_PX: f64 = 6.0;
/// Hills are looked at in this many blocks a side, to find where they are in the image.
const HILL_BLOCKS: u32 = 32;
/// About how many contour lines there are from the lowest ground to the highest.
const CONTOURS: f64 = 10.0;

/// Everything that the stage's layers depend on.
pub(super) type StageInputs = (ViewUniform, Stage);

#[derive(Default)]
pub(super) struct StagePainter {
    walls: Option<GridTexture>,
    cores: Option<GridTexture>,
    core_cells: Cache<(Grid, Option<Grid>), Grid>,
    void: Option<GridTexture>,
    highlight: Option<GridTexture>,
    heights: Option<FieldTexture<f32, ()>>,
    relief: Option<FieldTexture<u8, (Surface, f64)>>,
    costs: Option<FieldTexture<[u8; 4], Theme>>,
    overlay: Option<GridTexture>,
    art: ArtPainter,
}

impl StagePainter {
    /// Brings the stage's layers up to date. Without a stage they are left blank, and hide nothing.
    pub(super) fn paint(&mut self, context: &mut DrawContext, stage: Option<&Stage>) {
        let inputs = stage.map(|stage| (context.view, Stage { props: Props::default(), ..stage.clone() }));
        if context.targets.stage_inputs == inputs {
            return;
        }
        context.targets.stage_inputs = inputs;
        let Some(stage) = stage else {
            context.pass(Target::FlatStage, &[], &[]);
            return;
        };
        let gpu = context.gpu;
        let extent = Extent::of(stage, context.camera);
        let uniform = gpu.buffer("stage", &[uniform(stage, &extent)], wgpu::BufferUsages::UNIFORM);
        let mut textures = self.textures(gpu, stage);
        let art = self.art.prepare(context, stage, &mut textures);
        let art = gpu.buffer("art", &[art], wgpu::BufferUsages::UNIFORM);
        let mut bindings =
            vec![(Binding::Stage, uniform.as_entire_binding()), (Binding::Art, art.as_entire_binding())];
        bindings
            .extend(textures.iter().map(|(name, view)| (*name, wgpu::BindingResource::TextureView(view))));

        let features = Features {
            has_ground: stage.ground.is_some(),
            has_slopes: has_slopes(stage),
            has_void: stage.void.is_some(),
            has_costs: stage.costs.is_some(),
            has_highlight: stage.highlight.is_some(),
            has_art: stage.art.is_some(),
            has_overlay: stage.art.as_ref().is_some_and(|art| art.overlay.is_some()),
            has_near: extent.has_near(),
            has_far: extent.has_far(),
            ..Features::default()
        };
        if features.has_ground {
            context.pass(
                Target::Beams,
                &bindings,
                &[(Program::Beams { has_far: features.has_far }, FULL_SCREEN)],
            );
        }
        let mut area = context.screen_area();
        area.add_hull(&extent.corners, MARGIN_PX);
        let mut sky =
            Features { has_ground: features.has_ground, has_void: features.has_void, ..Features::default() };
        let mut program = Program::Stage(features);
        if let Some(art) = stage.art.as_ref().filter(|_| is_flat(stage)) {
            let corners = art.art.extent().transformed(art.px_from_floor.inverse()).corners();
            area.add_hull(&corners.map(|corner| lifted(corner, 0.0)), MARGIN_PX);
            program = Program::FlatArt(features);
            // There is no slab to cast a shadow.
            sky.has_void = true;
        }
        let [area, _] = area.split_by(&self.hills_area(context, stage, &extent, f64::MAX));
        // Distant hills get a shader without the code for near ones, which some adapters run for every pixel.
        // A ray finishes the square that it is in, so it may find near ground a little further on.
        let [near, far] = area.split_by(&self.hills_area(context, stage, &extent, extent.far_depth + 2.0));
        context.pass(
            if features.has_ground { Target::HillyStage } else { Target::FlatStage },
            &bindings,
            &[
                (Program::Sky(sky), Shapes::Rects(&area.rects_outside())),
                (program, Shapes::Rects(&near.rects())),
                (Program::Stage(Features { has_near: false, ..features }), Shapes::Rects(&far.rects())),
            ],
        );
    }

    /// Where hills may be seen nearer than `depth`, which is everywhere if there are none.
    fn hills_area<'a>(
        &self,
        context: &DrawContext<'a>,
        stage: &Stage,
        extent: &Extent,
        depth: f64,
    ) -> ScreenArea<'a> {
        let mut area = context.screen_area();
        let Some(blocks) = self.heights.as_ref().and_then(|heights| heights.blocks(HILL_BLOCKS)) else {
            area.add_all();
            return area;
        };
        for ([first, last], highest) in blocks {
            // A slope reaches to the next cell's centre.
            let low = lifted(first.as_dvec2() - 1.0, extent.heights[0] - SLAB);
            let high = lifted(last.as_dvec2() + 1.0, f64::from(highest) + stage.settings.wall_height);
            area.add_nearer_part(&corners_of(low, high), depth, MARGIN_PX);
        }
        area
    }

    /// The textures of all that `stage` has. The others are freed.
    fn textures(&mut self, gpu: &Gpu, stage: &Stage) -> Vec<(Binding, wgpu::TextureView)> {
        let Stage { grid, void, highlight, costs, ground, settings, .. } = stage;
        let cores = self.core_cells.get((grid.clone(), void.clone()), || wall_cores(grid, void.as_ref()));
        let mut textures = Vec::new();
        for (binding, slot, cells) in [
            (Binding::Walls, &mut self.walls, Some(grid)),
            (Binding::Cores, &mut self.cores, Some(&*cores)),
            (Binding::Void, &mut self.void, void.as_ref()),
            (
                Binding::OverlaidWalls,
                &mut self.overlay,
                stage.art.as_ref().and_then(|art| art.overlay.as_ref()),
            ),
            (Binding::Highlighted, &mut self.highlight, highlight.as_ref()),
        ] {
            match cells {
                Some(cells) => textures.push((binding, GridTexture::update(slot, gpu, cells))),
                None => *slot = None,
            }
        }
        match costs {
            Some(costs) => textures.push((Binding::CostTints, self.cost_tints(gpu, costs, settings.theme))),
            None => self.costs = None,
        }
        if let Some(ground) = ground {
            textures.extend(self.hills(gpu, ground));
        } else {
            self.heights = None;
            self.relief = None;
        }
        textures
    }

    fn cost_tints(&mut self, gpu: &Gpu, costs: &Field, theme: Theme) -> wgpu::TextureView {
        let palette = theme.palette();
        FieldTexture::update(&mut self.costs, gpu, (costs, theme), 0, |first, texels| {
            let mut last = Cache::default();
            for (&cost, texel) in costs.row(first.y)[first.x as usize..].iter().zip(texels) {
                *texel = *last.get(cost, || palette.cost_tint(cost));
            }
        })
    }

    fn hills(&mut self, gpu: &Gpu, ground: &Ground) -> [(Binding, wgpu::TextureView); 2] {
        let field = ground.heights();
        let heights = FieldTexture::update(&mut self.heights, gpu, (field, ()), 0, |first, texels| {
            for (&height, texel) in field.row(first.y)[first.x as usize..].iter().zip(texels) {
                *texel = height as f32;
            }
        });
        let shape = (ground.surface(), ground.climb());
        let light = |first, texels: &mut [u8]| light_row(ground, first, texels);
        let relief = FieldTexture::update(&mut self.relief, gpu, (field, shape), 1, light);
        [(Binding::Heights, heights), (Binding::Relief, relief)]
    }
}

/// Where a stage lies in a view.
struct Extent {
    /// The lowest and the highest ground.
    heights: [f64; 2],
    /// The corners of the box around it.
    corners: [DVec3; 8],
    /// The least and the greatest depth at which it may be seen.
    depths: [f64; 2],
    /// The size of a pixel from which it is drawn as distant, and the depth where that begins.
    far_pixel: f64,
    far_depth: f64,
}

impl Extent {
    fn of(stage: &Stage, view: &View) -> Self {
        let wall_height = stage.settings.wall_height;
        let heights = stage.ground.as_ref().map_or([0.0; 2], Ground::range);
        let low = lifted(DVec2::splat(-0.5), heights[0] - SLAB);
        let high = lifted(stage.grid.size().as_dvec2() - 0.5, heights[1] + wall_height);
        let corners = corners_of(low, high);

        let corner_depths = corners.map(|corner| view.local_point(corner).z);
        let mut nearest = corner_depths.into_iter().fold(f64::MAX, f64::min);
        let mut furthest = corner_depths.into_iter().fold(f64::MIN, f64::max);
        // Of a large map, the image may show only what lies between its bottom and its top edge.
        let depth_under = |row: f64, height: f64| {
            let point = view.point_under(DVec2::new(0.0, row), height)?;
            Some(view.local_point(lifted(point, height)).z)
        };
        let rows = [-MARGIN_PX, view.size.y + MARGIN_PX];
        if let [Some(top), Some(bottom)] = rows.map(|row| depth_under(row, high.y)) {
            nearest = nearest.max(top.min(bottom));
        }
        if let [Some(top), Some(bottom)] = rows.map(|row| depth_under(row, low.y)) {
            furthest = furthest.min(top.max(bottom));
        }
        let margin = |depth: f64| MARGIN_PX * view.tiles_per_pixel() * view.spread(depth).max(NEAR);
        let near_plane = (NEAR - 1.0) / view.convergence();
        let depths = [(nearest - margin(nearest)).max(near_plane), furthest + margin(furthest)];

        let far_pixel = (wall_height / FAR_WALL_PX).clamp(FAR_PIXEL[0], FAR_PIXEL[1]);
        let far_depth = (far_pixel / view.tiles_per_pixel() - 1.0) / view.convergence().max(1e-12);
        Self { heights, corners, depths, far_pixel, far_depth }
    }

    fn has_near(&self) -> bool {
        self.depths[0] < self.far_depth
    }

    fn has_far(&self) -> bool {
        self.depths[1] > self.far_depth
    }
}

fn corners_of(low: DVec3, high: DVec3) -> [DVec3; 8] {
    std::array::from_fn(|index| {
        DVec3::select(BVec3::new(index & 1 > 0, index & 2 > 0, index & 4 > 0), high, low)
    })
}

fn has_slopes(stage: &Stage) -> bool {
    stage.ground.as_ref().is_some_and(|ground| ground.surface() == Surface::Slopes)
}

fn uniform(stage: &Stage, extent: &Extent) -> StageUniform {
    let palette = stage.settings.theme.palette();
    let opaque = |color: Rgb| color.with(1.0);
    let [lowest, highest] = extent.heights;
    let size = pyramid_size(stage.grid.size());
    // Rounding heights to f32 must not make a cliff.
    let rounding = 4.0 * f64::from(f32::EPSILON) * lowest.abs().max(highest.abs());
    let climb = stage.ground.as_ref().map_or(0.0, |ground| ground.climb() + rounding);
    StageUniform {
        size: stage.grid.size().as_vec2().into(),
        pyramid_size: size.as_ivec2().into(),
        texel_size: Pyramid::whole_size(size).as_vec2().recip().into(),
        depths: extent.depths.map(|depth| depth as f32),
        heights: extent.heights.map(|height| height as f32),
        wall_height: stage.settings.wall_height as f32,
        bottom: (lowest - SLAB) as f32,
        join: if has_slopes(stage) { climb as f32 } else { 0.0 },
        climb: climb as f32,
        far_depth: extent.far_depth as f32,
        far_pixel: extent.far_pixel as f32,
        sky_high: palette.sky[0].unit(),
        grid: stage.settings.grid.into(),
        sky_low: palette.sky[1].unit(),
        wall_highlight: stage.highlights_walls.into(),
        floor: palette.floor.unit(),
        cost_tint: stage.cost_tint as f32,
        grid_line: std::array::from_fn(|channel| {
            palette.grid_line.unit()[channel] - palette.floor.unit()[channel]
        }),
        contour: ((highest - lowest) / CONTOURS).log2().round().exp2().max(0.5) as f32,
        shade: opaque(palette.shade),
        wall_top: opaque(palette.wall_top),
        wall_core: opaque(palette.wall_core),
        wall_rim: opaque(palette.wall_rim),
        wall_side: opaque(palette.wall_side),
        bank: opaque(if stage.ground.is_some() { palette.cliff } else { palette.slab_side }),
        low_ground: glam::Vec3::from(palette.heights[0]).extend(1.0).into(),
        high_ground: glam::Vec3::from(palette.heights[1]).extend(1.0).into(),
        highlight: palette.highlight.with(HIGHLIGHT_OPACITY),
    }
}
