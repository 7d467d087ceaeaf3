//! Ray traces the walls and the floor into its layer. See `shaders/stage.wgsl`.

use super::grid_texture::GridTexture;
use super::programs::FULL_SCREEN;
use super::uniforms::{StageUniform, ViewUniform};
use super::{Binding, DrawContext, Program, Target};
use crate::camera::SLAB;
use crate::frame::Stage;
use crate::map::Grid;
use crate::scene::StageSettings;
use crate::style::Rgb;

const HIGHLIGHT_OPACITY: f32 = 0.38;

/// Everything that the stage layer depends on.
#[derive(PartialEq)]
pub(super) struct StageInputs {
    view: ViewUniform,
    settings: StageSettings,
    walls: Grid,
    void: Option<Grid>,
    highlight: Option<Grid>,
    highlights_walls: bool,
}

#[derive(Default)]
pub(super) struct StagePainter {
    walls: Option<GridTexture>,
    void: Option<GridTexture>,
    highlight: Option<GridTexture>,
}

impl StagePainter {
    /// Brings the stage layer up to date. Without a stage it is left blank, and hides nothing.
    pub(super) fn paint(&mut self, context: &mut DrawContext, stage: Option<&Stage>) {
        let inputs = stage.map(|stage| StageInputs {
            view: context.view,
            settings: stage.settings.clone(),
            walls: stage.grid.clone(),
            void: stage.void.clone(),
            highlight: stage.highlight.clone(),
            highlights_walls: stage.highlights_walls,
        });
        if context.targets.stage_inputs == inputs {
            return;
        }
        context.targets.stage_inputs = inputs;
        let Some(stage) = stage else {
            context.pass(Target::Stage, &[], &[]);
            return;
        };
        let gpu = context.gpu;
        let walls = GridTexture::update(&mut self.walls, gpu, &stage.grid);
        // The plain program reads neither of these, but a texture has to be bound all the same.
        let highlighted = stage
            .highlight
            .as_ref()
            .map_or(walls, |cells| GridTexture::update(&mut self.highlight, gpu, cells));
        let void = stage.void.as_ref().map_or(walls, |cells| GridTexture::update(&mut self.void, gpu, cells));
        let program = match (&stage.highlight, &stage.void) {
            (None, None) => Program::Stage,
            (Some(_), None) => Program::HighlightedStage,
            (None, Some(_)) => Program::StageWithVoid,
            (Some(_), Some(_)) => Program::HighlightedStageWithVoid,
        };
        let uniform = gpu.buffer("stage", &[uniform(stage)], wgpu::BufferUsages::UNIFORM);
        let bindings = [
            (Binding::Stage, uniform.as_entire_binding()),
            (Binding::Walls, wgpu::BindingResource::TextureView(&walls.pyramid.texture)),
            (Binding::Highlighted, wgpu::BindingResource::TextureView(&highlighted.pyramid.texture)),
            (Binding::Void, wgpu::BindingResource::TextureView(&void.pyramid.texture)),
        ];
        context.pass(Target::Stage, &bindings, &[(program, FULL_SCREEN)]);
    }
}

fn uniform(stage: &Stage) -> StageUniform {
    let palette = stage.settings.theme.palette();
    let opaque = |color: Rgb| color.with(1.0);
    StageUniform {
        size: stage.grid.size().as_vec2().into(),
        wall_height: stage.settings.wall_height as f32,
        slab: SLAB as f32,
        sky_high: palette.sky[0].unit(),
        grid: stage.settings.grid.into(),
        sky_low: palette.sky[1].unit(),
        wall_highlight: stage.highlights_walls.into(),
        floor: opaque(palette.floor),
        grid_line: opaque(palette.grid_line),
        shade: opaque(palette.shade),
        wall_top: opaque(palette.wall_top),
        wall_rim: opaque(palette.wall_rim),
        wall_side: opaque(palette.wall_side),
        slab_side: opaque(palette.slab_side),
        highlight: palette.highlight.with(HIGHLIGHT_OPACITY),
    }
}
