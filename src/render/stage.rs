//! Traces the diorama into its layer. See `shaders/stage.wgsl`.

use super::mask::Mask;
use super::programs::WHOLE_TILE;
use super::uniforms::{StageUniform, ViewUniform};
use super::{Attach, Binding, Drawing, Program};
use crate::camera::SLAB;
use crate::frame::Stage;
use crate::map::Grid;
use crate::scene::StageSettings;
use crate::style::Rgb;

const WASH_OPACITY: f32 = 0.38;

/// Everything that the stage layer depends on.
pub(super) type Traced = (ViewUniform, StageSettings, Grid, Option<Grid>);

#[derive(Default)]
pub(super) struct StagePainter {
    walls: Option<Mask>,
    wash: Option<Mask>,
}

impl StagePainter {
    /// Brings the stage layer up to date. Without a stage it is left blank, and hides nothing.
    pub(super) fn paint(&mut self, drawing: &mut Drawing, stage: Option<&Stage>) {
        let traced =
            stage.map(|stage| (drawing.view, stage.settings.clone(), stage.grid.clone(), stage.wash.clone()));
        if drawing.targets.traced == traced {
            return;
        }
        drawing.targets.traced = traced;
        let Some(stage) = stage else { return drawing.pass(Attach::Stage, &[], &[]) };
        let gpu = drawing.gpu;
        let walls = Mask::showing(&mut self.walls, gpu, &stage.grid);
        let washed = stage.wash.as_ref().map_or(walls, |wash| Mask::showing(&mut self.wash, gpu, wash));
        let uniform = gpu.buffer("stage", &[uniform(stage)], wgpu::BufferUsages::UNIFORM);
        let own = [
            (Binding::Stage, uniform.as_entire_binding()),
            (Binding::Walls, wgpu::BindingResource::TextureView(&walls.pyramid.texture)),
            (Binding::Washed, wgpu::BindingResource::TextureView(&washed.pyramid.texture)),
        ];
        let program = if stage.wash.is_some() { Program::HighlightedStage } else { Program::Stage };
        drawing.pass(Attach::Stage, &own, &[(program, WHOLE_TILE)]);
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
        sky_low: opaque(palette.sky[1]),
        floor: opaque(palette.floor),
        grid_line: opaque(palette.grid_line),
        shade: opaque(palette.shade),
        wall_top: opaque(palette.wall_top),
        wall_rim: opaque(palette.wall_rim),
        wall_side: opaque(palette.wall_side),
        slab_side: opaque(palette.slab_side),
        wash: palette.wash.with(WASH_OPACITY),
    }
}
