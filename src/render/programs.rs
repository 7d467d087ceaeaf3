//! The shader programs, and the passes that run them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, TextureFormat};

use super::{DrawContext, Gpu, LAYER_FORMAT, OUTPUT_FORMAT, RANK_FORMAT, RIBBON_FORMAT, STRONGEST_FORMAT};

/// Every shader, as one module: WGSL has no imports, and needs no order.
pub(super) const SOURCE: &str = concat!(
    include_str!("../../shaders/look.wgsl"),
    include_str!("../../shaders/view.wgsl"),
    include_str!("../../shaders/pyramid.wgsl"),
    include_str!("../../shaders/stage.wgsl"),
    include_str!("../../shaders/layers.wgsl"),
    include_str!("../../shaders/props.wgsl"),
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
    Highlighted,
    StageLayer,
    PropLayer,
    RibbonLayer,
    HaloLayer,
    Capsules,
    Bounds,
    Decals,
    Ribbon,
    Points,
    RibbonTexture,
    Repeats,
    StrongestLayer,
    Void,
    Behind,
}

/// A vertex and a fragment shader, with how their output is blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Program {
    Stage,
    HighlightedStage,
    StageWithVoid,
    HighlightedStageWithVoid,
    ShowStage,
    Decals,
    Props,
    ShowProps,
    Clean,
    FindStrongest,
    Strongest,
    DashedClean,
    DashedFindStrongest,
    DashedStrongest,
    Strip,
    Wire,
    Glow,
    Shadow,
    DashedGlow,
    DashedShadow,
    ShowRibbon,
    ShowLinearRibbon,
    ShowRibbonAlone,
}

struct ProgramDescriptor {
    vertex: &'static str,
    fragment: &'static str,
    format: TextureFormat,
    blend: Option<BlendState>,
    bindings: &'static [Binding],
}

impl Program {
    const COUNT: usize = Self::ShowRibbonAlone as usize + 1;

    /// The same for a line of whole dashes, whose pieces have a vertex shader of their own.
    pub(super) fn dashed(self) -> Self {
        match self {
            Self::Clean => Self::DashedClean,
            Self::FindStrongest => Self::DashedFindStrongest,
            Self::Strongest => Self::DashedStrongest,
            Self::Glow => Self::DashedGlow,
            Self::Shadow => Self::DashedShadow,
            _ => self,
        }
    }

    /// Whether a pixel goes to the fragment of the highest rank.
    fn is_ranked(self) -> bool {
        matches!(self.dashed(), Self::DashedClean | Self::DashedFindStrongest | Self::DashedStrongest)
    }

    #[rustfmt::skip]
    fn descriptor(self) -> ProgramDescriptor {
        use Binding::*;
        const MAX: BlendComponent =
            BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation: BlendOperation::Max };
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let largest = Some(BlendState { color: MAX, alpha: MAX });
        let stage = &[View, Stage, Walls, Highlighted, Void];
        let strip = &[View, Ribbon, Points, StageLayer, PropLayer, RibbonTexture];
        let pieces = &[View, Ribbon, Points, Repeats, StageLayer, PropLayer];
        let clean = &[View, Ribbon, Points, Repeats, StageLayer, PropLayer, RibbonTexture];
        let strongest = &[View, Ribbon, Points, Repeats, StageLayer, PropLayer, RibbonTexture, StrongestLayer];
        let program = |vertex, fragment, format, blend, bindings: &'static [Binding]| {
            ProgramDescriptor { vertex, fragment, format, blend, bindings }
        };
        match self {
            Self::Stage => program("full_screen", "draw_stage", LAYER_FORMAT, None, stage),
            Self::HighlightedStage => program("full_screen", "draw_highlighted_stage", LAYER_FORMAT, None, stage),
            Self::StageWithVoid => program("full_screen", "draw_stage_with_void", LAYER_FORMAT, None, stage),
            Self::HighlightedStageWithVoid => program("full_screen", "draw_highlighted_stage_with_void", LAYER_FORMAT, None, stage),
            Self::ShowStage => program("full_screen", "show_stage", OUTPUT_FORMAT, None, &[StageLayer]),
            Self::Decals => program("decal_box", "draw_decal", OUTPUT_FORMAT, over, &[View, Decals, StageLayer]),
            Self::Props => program("prop_box", "draw_props", LAYER_FORMAT, None, &[View, Bounds, Capsules, StageLayer]),
            Self::ShowProps => program("full_screen", "show_props", OUTPUT_FORMAT, over, &[PropLayer]),
            Self::Clean => program("clean_box", "draw_clean", RIBBON_FORMAT, None, clean),
            Self::FindStrongest => program("clean_box", "find_strongest", STRONGEST_FORMAT, None, pieces),
            Self::Strongest => program("clean_box", "draw_strongest", RIBBON_FORMAT, None, strongest),
            Self::DashedClean => ProgramDescriptor { vertex: "dashed_clean_box", ..Self::Clean.descriptor() },
            Self::DashedFindStrongest => ProgramDescriptor { vertex: "dashed_clean_box", ..Self::FindStrongest.descriptor() },
            Self::DashedStrongest => ProgramDescriptor { vertex: "dashed_clean_box", ..Self::Strongest.descriptor() },
            Self::Strip => program("strip_vertex", "draw_strip", RIBBON_FORMAT, over, strip),
            Self::Wire => program("wire_box", "draw_wire", OUTPUT_FORMAT, over, &[View, Ribbon, Points]),
            Self::Glow => program("glow_box", "draw_glow", RIBBON_FORMAT, largest, pieces),
            Self::Shadow => program("shadow_box", "draw_shadow", RIBBON_FORMAT, largest, pieces),
            Self::DashedGlow => ProgramDescriptor { vertex: "dashed_glow_box", ..Self::Glow.descriptor() },
            Self::DashedShadow => ProgramDescriptor { vertex: "dashed_shadow_box", ..Self::Shadow.descriptor() },
            Self::ShowRibbon => program("full_screen", "show_ribbon", OUTPUT_FORMAT, over, &[Ribbon, RibbonLayer, HaloLayer]),
            Self::ShowLinearRibbon => program("full_screen", "show_linear_ribbon", OUTPUT_FORMAT, None, &[Ribbon, RibbonLayer, HaloLayer, Behind]),
            Self::ShowRibbonAlone => program("full_screen", "show_ribbon_alone", OUTPUT_FORMAT, None, &[Ribbon, RibbonLayer]),
        }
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
            let ProgramDescriptor { vertex, fragment, format, blend, .. } = program.descriptor();
            let module = &self.module;
            let write_mask = wgpu::ColorWrites::ALL;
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
                depth_stencil: program.is_ranked().then(|| wgpu::DepthStencilState {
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
pub(super) enum Target {
    ClearedOutput,
    Output,
    Stage,
    Props,
    Strongest,
    Ribbon,
    Halo,
}

/// The vertices of the `full_screen` shader.
pub(super) const FULL_SCREEN: &[Range<u32>] = std::slice::from_ref(&(0..3));
/// The vertices of one screen-space box. See `box_corner` in `shaders/view.wgsl`.
pub(super) const BOX_VERTICES: u32 = 6;

impl DrawContext<'_> {
    /// Copies the output as it is now to where a shader can read it.
    pub(super) fn keep_output(&mut self) {
        let [from, to] = [&self.targets.output, &self.targets.behind].map(wgpu::TextureView::texture);
        self.encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
    }

    /// Runs each program over its ranges of vertices. `bindings` holds what they read, apart from the view
    /// and the layers.
    pub(super) fn pass(
        &mut self,
        target: Target,
        bindings: &[(Binding, wgpu::BindingResource)],
        draws: &[(Program, &[Range<u32>])],
    ) {
        let targets = &*self.targets;
        let view = match target {
            Target::ClearedOutput | Target::Output => &targets.output,
            Target::Stage => &targets.stage,
            Target::Props => &targets.props,
            Target::Strongest => &targets.strongest,
            Target::Ribbon => &targets.ribbon,
            Target::Halo => &targets.halo,
        };
        let load = if target == Target::Output {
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
            label: Some(&format!("{target:?}")),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            depth_stencil_attachment: matches!(draws, [(program, _)] if program.is_ranked()).then_some(rank),
            ..Default::default()
        });
        let resource = |binding: Binding| match binding {
            Binding::View => self.view_buffer.as_entire_binding(),
            Binding::StageLayer => wgpu::BindingResource::TextureView(&targets.stage),
            Binding::PropLayer => wgpu::BindingResource::TextureView(&targets.props),
            Binding::RibbonLayer => wgpu::BindingResource::TextureView(&targets.ribbon),
            Binding::StrongestLayer => wgpu::BindingResource::TextureView(&targets.strongest),
            Binding::HaloLayer => wgpu::BindingResource::TextureView(&targets.halo),
            Binding::Behind => wgpu::BindingResource::TextureView(&targets.behind),
            _ => {
                let found = bindings.iter().find(|(name, _)| *name == binding);
                let (_, resource) = found.expect("the painter binds what it draws with");
                resource.clone()
            }
        };
        for &(program, ranges) in draws.iter().filter(|(_, ranges)| !ranges.is_empty()) {
            let pipeline = self.programs.pipeline(self.gpu, program);
            let entry = |&binding: &Binding| wgpu::BindGroupEntry {
                binding: binding as u32,
                resource: resource(binding),
            };
            let group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(program.descriptor().fragment),
                layout: &pipeline.get_bind_group_layout(0),
                entries: &program.descriptor().bindings.iter().map(entry).collect::<Vec<_>>(),
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &group, &[]);
            for range in ranges {
                pass.draw(range.clone(), 0..1);
            }
        }
    }
}
