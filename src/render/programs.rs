//! The shader programs, and the passes that run them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, TextureFormat};

use super::{Drawing, Gpu, LAYER_FORMAT, OUTPUT_FORMAT, RANK_FORMAT, RIBBON_FORMAT};

/// Every shader, as one module: WGSL has no imports, and needs no order.
pub(super) const SOURCE: &str = concat!(
    include_str!("../../shaders/view.wgsl"),
    include_str!("../../shaders/pyramid.wgsl"),
    include_str!("../../shaders/stage.wgsl"),
    include_str!("../../shaders/layers.wgsl"),
    include_str!("../../shaders/figures.wgsl"),
    include_str!("../../shaders/ribbon.wgsl"),
    include_str!("../../shaders/pieces.wgsl"),
    include_str!("../../shaders/clean.wgsl"),
    include_str!("../../shaders/halo.wgsl"),
    include_str!("../../shaders/strip.wgsl"),
);

/// What the shaders read, in the order of their `@binding` numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binding {
    View,
    Stage,
    Walls,
    Washed,
    StageLayer,
    FigureLayer,
    RibbonLayer,
    HaloLayer,
    Limbs,
    Bounds,
    Decals,
    Ribbon,
    Points,
    RibbonTexture,
}

/// A vertex and a fragment shader, with how their output is blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Program {
    Stage,
    HighlightedStage,
    ShowStage,
    Decals,
    Figures,
    ShowFigures,
    Clean,
    Strip,
    Wire,
    Glow,
    Shadow,
    ShowRibbon,
    ShowRibbonAlone,
}

struct Recipe {
    entries: (&'static str, &'static str),
    format: TextureFormat,
    blend: Option<BlendState>,
    bindings: &'static [Binding],
}

impl Program {
    const COUNT: usize = Self::ShowRibbonAlone as usize + 1;

    #[rustfmt::skip]
    fn recipe(self) -> Recipe {
        use Binding::*;
        const MAX: BlendComponent =
            BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation: BlendOperation::Max };
        let (over, largest) = (Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING), Some(BlendState { color: MAX, alpha: MAX }));
        let body = &[View, Ribbon, Points, StageLayer, FigureLayer, RibbonTexture];
        let halo = &[View, Ribbon, Points, StageLayer, FigureLayer];
        let (entries, format, blend, bindings): (_, _, _, &[Binding]) = match self {
            Self::Stage => (("whole_tile", "draw_stage"), LAYER_FORMAT, None, &[View, Stage, Walls, Washed]),
            Self::HighlightedStage => (("whole_tile", "draw_highlighted_stage"), LAYER_FORMAT, None, &[View, Stage, Walls, Washed]),
            Self::ShowStage => (("whole_tile", "show_stage"), OUTPUT_FORMAT, None, &[StageLayer]),
            Self::Decals => (("decal_box", "draw_decal"), OUTPUT_FORMAT, over, &[View, Decals, StageLayer]),
            Self::Figures => (("figure_box", "draw_figures"), LAYER_FORMAT, None, &[View, Bounds, Limbs, StageLayer]),
            Self::ShowFigures => (("whole_tile", "show_figures"), OUTPUT_FORMAT, over, &[FigureLayer]),
            Self::Clean => (("clean_box", "draw_clean"), RIBBON_FORMAT, None, body),
            Self::Strip => (("strip_vertex", "draw_strip"), RIBBON_FORMAT, over, body),
            Self::Wire => (("wire_box", "draw_wire"), OUTPUT_FORMAT, over, &[View, Ribbon, Points]),
            Self::Glow => (("glow_box", "draw_glow"), RIBBON_FORMAT, largest, halo),
            Self::Shadow => (("shadow_box", "draw_shadow"), RIBBON_FORMAT, largest, halo),
            Self::ShowRibbon => (("whole_tile", "show_ribbon"), OUTPUT_FORMAT, over, &[Ribbon, RibbonLayer, HaloLayer]),
            Self::ShowRibbonAlone => (("whole_tile", "show_ribbon_alone"), OUTPUT_FORMAT, None, &[RibbonLayer]),
        };
        Recipe { entries, format, blend, bindings }
    }
}

/// The programs of one device, each compiled when it is first used.
#[derive(Clone)]
pub(super) struct Programs {
    module: wgpu::ShaderModule,
    pipelines: Arc<[OnceLock<wgpu::RenderPipeline>; Program::COUNT]>,
}

impl Programs {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SOURCE.into());
        let module =
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("wayline"), source });
        Self { module, pipelines: Arc::default() }
    }

    fn pipeline(&self, gpu: &Gpu, program: Program) -> &wgpu::RenderPipeline {
        self.pipelines[program as usize].get_or_init(|| {
            let Recipe { entries: (vertex, fragment), format, blend, .. } = program.recipe();
            let (module, write_mask) = (&self.module, wgpu::ColorWrites::ALL);
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: (program == Program::Clean).then(|| wgpu::DepthStencilState {
                    format: RANK_FORMAT,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::Greater),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask })],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

/// The target of a pass. All but `Output` start cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attach {
    FreshOutput,
    Output,
    Stage,
    Figures,
    Ribbon,
    Halo,
}

/// The vertices of the `whole_tile` shader.
pub(super) const WHOLE_TILE: &[Range<u32>] = std::slice::from_ref(&(0..3));

impl Drawing<'_> {
    /// Runs each program over its ranges of vertices. `own` holds what they read beside view and layers.
    pub(super) fn pass(
        &mut self,
        attach: Attach,
        own: &[(Binding, wgpu::BindingResource)],
        draws: &[(Program, &[Range<u32>])],
    ) {
        let targets = &*self.targets;
        let view = match attach {
            Attach::FreshOutput | Attach::Output => &targets.output,
            Attach::Stage => &targets.stage,
            Attach::Figures => &targets.figures,
            Attach::Ribbon => &targets.ribbon,
            Attach::Halo => &targets.halo,
        };
        let load = if attach == Attach::Output {
            wgpu::LoadOp::Load
        } else {
            wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)
        };
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let rank = wgpu::RenderPassDepthStencilAttachment {
            view: &targets.rank,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(&format!("{attach:?}")),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            depth_stencil_attachment: matches!(draws, [(Program::Clean, _)]).then_some(rank),
            ..Default::default()
        });
        let resource = |binding: Binding| match binding {
            Binding::View => self.view_buffer.as_entire_binding(),
            Binding::StageLayer => wgpu::BindingResource::TextureView(&targets.stage),
            Binding::FigureLayer => wgpu::BindingResource::TextureView(&targets.figures),
            Binding::RibbonLayer => wgpu::BindingResource::TextureView(&targets.ribbon),
            Binding::HaloLayer => wgpu::BindingResource::TextureView(&targets.halo),
            _ => own
                .iter()
                .find(|(name, _)| *name == binding)
                .expect("the painter binds what it draws with")
                .1
                .clone(),
        };
        for &(program, ranges) in draws.iter().filter(|(_, ranges)| !ranges.is_empty()) {
            let pipeline = self.programs.pipeline(self.gpu, program);
            let entry = |&binding: &Binding| wgpu::BindGroupEntry {
                binding: binding as u32,
                resource: resource(binding),
            };
            let group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(program.recipe().entries.1),
                layout: &pipeline.get_bind_group_layout(0),
                entries: &program.recipe().bindings.iter().map(entry).collect::<Vec<_>>(),
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &group, &[]);
            ranges.iter().for_each(|range| pass.draw(range.clone(), 0..1));
        }
    }
}
