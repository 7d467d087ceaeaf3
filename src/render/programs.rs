//! The shader programs.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, TextureFormat};

use super::bindings::{Binding, Defaults};
use super::{BITS_FORMAT, Gpu, LAYER_FORMAT, OUTPUT_FORMAT, RANK_FORMAT, RIBBON_FORMAT};

/// Every shader, as one module: WGSL has no imports, and needs no order.
pub(super) const SOURCE: &str = concat!(
    include_str!("../../shaders/look.wgsl"),
    include_str!("../../shaders/view.wgsl"),
    include_str!("../../shaders/pyramid.wgsl"),
    include_str!("../../shaders/map.wgsl"),
    include_str!("../../shaders/skipping.wgsl"),
    include_str!("../../shaders/patches.wgsl"),
    include_str!("../../shaders/near.wgsl"),
    include_str!("../../shaders/far.wgsl"),
    include_str!("../../shaders/beams.wgsl"),
    include_str!("../../shaders/surfaces.wgsl"),
    include_str!("../../shaders/art.wgsl"),
    include_str!("../../shaders/painted.wgsl"),
    include_str!("../../shaders/stage.wgsl"),
    include_str!("../../shaders/layers.wgsl"),
    include_str!("../../shaders/props.wgsl"),
    include_str!("../../shaders/ribbon.wgsl"),
    include_str!("../../shaders/pieces.wgsl"),
    include_str!("../../shaders/clean.wgsl"),
    include_str!("../../shaders/halo.wgsl"),
    include_str!("../../shaders/strip.wgsl"),
    include_str!("../../shaders/vision.wgsl"),
);

/// What a stage has. Each combination is compiled by itself, with the overrides in `shaders/map.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Features {
    pub has_ground: bool,
    pub has_slopes: bool,
    pub has_void: bool,
    pub has_costs: bool,
    pub has_highlight: bool,
    pub has_art: bool,
    pub has_overlay: bool,
    pub has_near: bool,
    pub has_far: bool,
    /// Of a ribbon, for its halo.
    pub has_texture: bool,
}

impl Features {
    fn overrides(self) -> Vec<(&'static str, f64)> {
        let switches = [
            ("HAS_GROUND", self.has_ground),
            ("HAS_SLOPES", self.has_slopes),
            ("HAS_VOID", self.has_void),
            ("HAS_COSTS", self.has_costs),
            ("HAS_HIGHLIGHT", self.has_highlight),
            ("HAS_ART", self.has_art),
            ("HAS_OVERLAY", self.has_overlay),
            ("HAS_NEAR", self.has_near),
            ("HAS_FAR", self.has_far),
            ("HAS_TEXTURE", self.has_texture),
        ];
        switches.map(|(name, is_on)| (name, is_on.into())).into()
    }
}

/// A vertex and a fragment shader, with how their output is blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Program {
    Beams { has_far: bool },
    Sky(Features),
    Stage(Features),
    FlatArt(Features),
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
    Glow(Features),
    Shadow(Features),
    DashedGlow(Features),
    DashedShadow(Features),
    ShowRibbon,
    ShowLinearRibbon,
    ShowRibbonAlone,
    ShowAsDichromat,
}

struct ProgramDescriptor {
    vertex: &'static str,
    fragment: &'static str,
    format: TextureFormat,
    blend: Option<BlendState>,
    bindings: &'static [Binding],
}

impl Program {
    pub(super) fn bindings(self) -> &'static [Binding] {
        self.descriptor().bindings
    }

    fn features(self) -> Features {
        match self {
            Self::Beams { has_far } => Features { has_ground: true, has_far, ..Features::default() },
            Self::Sky(features) | Self::Stage(features) | Self::FlatArt(features) => features,
            Self::Glow(features) | Self::DashedGlow(features) => features,
            Self::Shadow(features) | Self::DashedShadow(features) => features,
            _ => Features::default(),
        }
    }

    /// The format of each of its targets.
    fn formats(self) -> Vec<TextureFormat> {
        let mut formats = vec![self.descriptor().format];
        if let Self::Sky(features) | Self::Stage(features) | Self::FlatArt(features) = self {
            formats.extend(std::iter::repeat_n(LAYER_FORMAT, 1 + usize::from(features.has_ground)));
        }
        formats
    }

    /// The same for a line of whole dashes, whose pieces have a vertex shader of their own.
    pub(super) fn dashed(self) -> Self {
        match self {
            Self::Clean => Self::DashedClean,
            Self::FindStrongest => Self::DashedFindStrongest,
            Self::Strongest => Self::DashedStrongest,
            Self::Glow(features) => Self::DashedGlow(features),
            Self::Shadow(features) => Self::DashedShadow(features),
            _ => self,
        }
    }

    /// Whether a pixel goes to the fragment of the highest rank.
    pub(super) fn is_ranked(self) -> bool {
        matches!(self.dashed(), Self::DashedClean | Self::DashedFindStrongest | Self::DashedStrongest)
    }

    #[rustfmt::skip]
    fn descriptor(self) -> ProgramDescriptor {
        use Binding::*;
        const MAX: BlendComponent =
            BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation: BlendOperation::Max };
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let largest = Some(BlendState { color: MAX, alpha: MAX });
        let stage = &[View, Stage, Gatherer, Walls, Cores, Highlighted, Void, Heights, Relief, CostTints, BeamLayer, Art, ArtAtlas, ArtTable, OverlaidWalls];
        let strip = &[View, Ribbon, Points, WallLayer, GroundLayer, PropLayer, RibbonTexture];
        let pieces = &[View, Ribbon, Points, Repeats, WallLayer, GroundLayer, PropLayer];
        let clean = &[View, Ribbon, Points, Repeats, WallLayer, GroundLayer, PropLayer, RibbonTexture];
        let strongest = &[View, Ribbon, Points, Repeats, WallLayer, GroundLayer, PropLayer, RibbonTexture, StrongestLayer];
        let program = |vertex, fragment, format, blend, bindings: &'static [Binding]| {
            ProgramDescriptor { vertex, fragment, format, blend, bindings }
        };
        match self {
            Self::Beams { .. } => program("full_screen", "trace_beam", LAYER_FORMAT, None, &[View, Stage, Gatherer, Walls, Heights]),
            Self::Sky(_) => program("full_screen", "draw_sky", OUTPUT_FORMAT, None, &[View, Stage]),
            Self::Stage(_) => program("full_screen", "draw_stage", OUTPUT_FORMAT, None, stage),
            Self::FlatArt(_) => program("full_screen", "draw_flat_art", OUTPUT_FORMAT, None, stage),
            Self::Decals => program("decal_box", "draw_decal", OUTPUT_FORMAT, over, &[View, Decals, WallLayer, GroundLayer]),
            Self::Props => program("prop_box", "draw_props", LAYER_FORMAT, None, &[View, Bounds, Capsules, WallLayer, GroundLayer]),
            Self::ShowProps => program("full_screen", "show_props", OUTPUT_FORMAT, over, &[PropLayer]),
            Self::Clean => program("clean_box", "draw_clean", RIBBON_FORMAT, None, clean),
            Self::FindStrongest => program("clean_box", "find_strongest", BITS_FORMAT, None, pieces),
            Self::Strongest => program("clean_box", "draw_strongest", RIBBON_FORMAT, None, strongest),
            Self::DashedClean => ProgramDescriptor { vertex: "dashed_clean_box", ..Self::Clean.descriptor() },
            Self::DashedFindStrongest => ProgramDescriptor { vertex: "dashed_clean_box", ..Self::FindStrongest.descriptor() },
            Self::DashedStrongest => ProgramDescriptor { vertex: "dashed_clean_box", ..Self::Strongest.descriptor() },
            Self::Strip => program("strip_vertex", "draw_strip", RIBBON_FORMAT, over, strip),
            Self::Wire => program("wire_box", "draw_wire", OUTPUT_FORMAT, over, &[View, Ribbon, Points]),
            Self::Glow(_) => program("glow_box", "draw_glow", RIBBON_FORMAT, largest, clean),
            Self::Shadow(_) => program("shadow_box", "draw_shadow", RIBBON_FORMAT, largest, clean),
            Self::DashedGlow(features) => ProgramDescriptor { vertex: "dashed_glow_box", ..Self::Glow(features).descriptor() },
            Self::DashedShadow(features) => ProgramDescriptor { vertex: "dashed_shadow_box", ..Self::Shadow(features).descriptor() },
            Self::ShowRibbon => program("full_screen", "show_ribbon", OUTPUT_FORMAT, over, &[Ribbon, RibbonLayer, HaloLayer]),
            Self::ShowLinearRibbon => program("full_screen", "show_linear_ribbon", OUTPUT_FORMAT, None, &[Ribbon, RibbonLayer, HaloLayer, Behind]),
            Self::ShowRibbonAlone => program("full_screen", "show_ribbon_alone", OUTPUT_FORMAT, None, &[Ribbon, RibbonLayer]),
            Self::ShowAsDichromat => program("full_screen", "show_as_dichromat", OUTPUT_FORMAT, None, &[Dichromat, Behind]),
        }
    }
}

/// The programs of one device, each compiled when it is first used.
#[derive(Clone)]
pub(super) struct Programs {
    module: wgpu::ShaderModule,
    pipelines: Arc<Mutex<HashMap<(Program, bool), wgpu::RenderPipeline>>>,
    pub(super) defaults: Defaults,
}

impl Programs {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SOURCE.into());
        let module =
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("wayline"), source });
        Self { module, pipelines: Arc::default(), defaults: Defaults::new(gpu) }
    }

    /// `has_ground` is for the programs that read the ground layer.
    pub(super) fn pipeline(&self, gpu: &Gpu, program: Program, has_ground: bool) -> wgpu::RenderPipeline {
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        let has_ground = has_ground && program.bindings().contains(&Binding::GroundLayer);
        pipelines
            .entry((program, has_ground))
            .or_insert_with(|| self.compile(gpu, program, has_ground))
            .clone()
    }

    fn compile(&self, gpu: &Gpu, program: Program, has_ground: bool) -> wgpu::RenderPipeline {
        let ProgramDescriptor { vertex, fragment, blend, bindings, .. } = program.descriptor();
        let label = Some(fragment);
        let module = &self.module;
        let entries: Vec<_> = bindings.iter().map(|binding| binding.layout()).collect();
        let group = gpu
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
        let layout =
            wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&group)], immediate_size: 0 };
        let target = |format| {
            // The sky hides nothing, which is what the layers are cleared to.
            let is_unchanged = matches!(program, Program::Sky(_)) && format == LAYER_FORMAT;
            let write_mask = if is_unchanged { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
            Some(wgpu::ColorTargetState { format, blend, write_mask })
        };
        let mut features = program.features();
        features.has_ground |= has_ground;
        let constants = features.overrides();
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&gpu.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: compilation_options.clone(),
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
                compilation_options,
                targets: &program.formats().into_iter().map(target).collect::<Vec<_>>(),
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
