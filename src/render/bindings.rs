//! What the shaders read.

use wgpu::{BindingType, BufferBindingType, SamplerBindingType, TextureSampleType};

/// Each by its `@binding` number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binding {
    View = 0,
    Stage = 1,
    Walls = 2,
    Highlighted = 3,
    WallLayer = 4,
    PropLayer = 5,
    RibbonLayer = 6,
    HaloLayer = 7,
    Capsules = 8,
    Bounds = 9,
    Decals = 10,
    Ribbon = 11,
    Points = 12,
    RibbonTexture = 13,
    Repeats = 14,
    StrongestLayer = 15,
    Void = 16,
    Behind = 17,
    Cores = 18,
    Heights = 19,
    Relief = 20,
    CostTints = 21,
    Gatherer = 22,
    BeamLayer = 23,
    GroundLayer = 24,
    Art = 30,
    ArtAtlas = 31,
    ArtTable = 32,
    OverlaidWalls = 33,
    Dichromat = 40,
}

const FLOAT: TextureSampleType = TextureSampleType::Float { filterable: false };

impl Binding {
    /// Layouts are stated, because one that wgpu derives has a filtering sampler, which cannot gather integers.
    pub(super) fn layout(self) -> wgpu::BindGroupLayoutEntry {
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let ty = match self {
            Self::View | Self::Stage | Self::Ribbon | Self::Art | Self::Dichromat => {
                buffer(BufferBindingType::Uniform)
            }
            Self::Capsules | Self::Bounds | Self::Decals | Self::Points | Self::Repeats => {
                buffer(BufferBindingType::Storage { read_only: true })
            }
            Self::Walls | Self::Highlighted | Self::Void | Self::Cores | Self::Relief => texture(FLOAT),
            Self::RibbonLayer | Self::HaloLayer | Self::Behind | Self::RibbonTexture => texture(FLOAT),
            Self::OverlaidWalls => texture(FLOAT),
            Self::Heights | Self::CostTints | Self::ArtAtlas | Self::ArtTable => {
                texture(TextureSampleType::Uint)
            }
            Self::WallLayer
            | Self::GroundLayer
            | Self::PropLayer
            | Self::StrongestLayer
            | Self::BeamLayer => texture(TextureSampleType::Uint),
            Self::Gatherer => BindingType::Sampler(SamplerBindingType::NonFiltering),
        };
        let visibility = match ty {
            BindingType::Buffer { .. } => wgpu::ShaderStages::VERTEX_FRAGMENT,
            _ => wgpu::ShaderStages::FRAGMENT,
        };
        wgpu::BindGroupLayoutEntry { binding: self as u32, visibility, ty, count: None }
    }
}

/// What is bound where a painter has nothing of its own.
#[derive(Clone)]
pub(super) struct Defaults {
    gatherer: wgpu::Sampler,
    floats: wgpu::TextureView,
    integers: wgpu::TextureView,
}

impl Defaults {
    pub(super) fn new(gpu: &super::Gpu) -> Self {
        let blank = |format| gpu.texture("blank", glam::UVec2::ONE, format, wgpu::TextureUsages::COPY_DST);
        Self {
            gatherer: gpu.device.create_sampler(&wgpu::SamplerDescriptor::default()),
            floats: blank(wgpu::TextureFormat::R8Unorm),
            integers: blank(wgpu::TextureFormat::R32Uint),
        }
    }

    /// A texture that a frame's features leave unread has to be bound all the same.
    pub(super) fn resource(&self, binding: Binding) -> Option<wgpu::BindingResource<'_>> {
        match binding.layout().ty {
            BindingType::Sampler(_) => Some(wgpu::BindingResource::Sampler(&self.gatherer)),
            BindingType::Texture { sample_type: FLOAT, .. } => {
                Some(wgpu::BindingResource::TextureView(&self.floats))
            }
            BindingType::Texture { .. } => Some(wgpu::BindingResource::TextureView(&self.integers)),
            _ => None,
        }
    }
}
