//! Draws a [`Frame`] into a texture. The window and the command line both go through here.
//!
//! The stage is traced into a layer, which is kept while the camera and the map stay as they are. The
//! props get a layer, and so does each ribbon with its glow and shadow. Then the layers are blended.
//! Each shader in `shaders/` starts with its method.

mod art;
mod bindings;
mod capture;
mod gpu;
mod map_texture;
mod pass;
mod points;
mod programs;
mod props;
mod pyramid;
mod relief;
mod ribbon;
mod screen_area;
mod stage;
mod steady;
mod ui_renderer;
mod uniforms;
mod vision;

use glam::UVec2;
use wgpu::TextureFormat;

use crate::cache::Cache;
use crate::camera::View;
use crate::frame::Frame;
use bindings::Binding;
pub use gpu::{Gpu, GpuError};
use pass::Target;
use programs::{Program, Programs};
use screen_area::{Rect, ScreenArea};
pub use ui_renderer::UiRenderer;
use uniforms::ViewUniform;

/// The format of what [`Renderer::draw`] returns. It holds sRGB numbers, which are blended as they are.
pub const OUTPUT_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const LAYER_FORMAT: TextureFormat = TextureFormat::Rg32Uint;
const RIBBON_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
const BITS_FORMAT: TextureFormat = TextureFormat::R32Uint;
const RANK_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// As in `shaders/beams.wgsl`.
const BEAM_PIXELS: u32 = 8;

/// The textures for one size of image.
struct Targets {
    output: wgpu::TextureView,
    /// The output before a ribbon that is blended in linear light, which the hardware's blending cannot do.
    behind: wgpu::TextureView,
    /// The depth at which the rays of each square of pixels start.
    beams: wgpu::TextureView,
    /// The stage's colour, and what its walls and its hills hide.
    stage: wgpu::TextureView,
    walls: wgpu::TextureView,
    ground: wgpu::TextureView,
    props: wgpu::TextureView,
    ribbon: wgpu::TextureView,
    /// The depth buffer that picks which piece of a clean ribbon a pixel shows.
    rank: wgpu::TextureView,
    /// Which pass of a ribbon that overlaps itself is the strongest at each pixel.
    strongest: wgpu::TextureView,
    halo: wgpu::TextureView,
    /// What `stage` was last drawn from, if anything.
    stage_inputs: Option<stage::StageInputs>,
}

impl Targets {
    fn new(gpu: &Gpu, size: UVec2) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let target = |label, format| gpu.texture(label, size, format, usage);
        Self {
            output: gpu.texture("output", size, OUTPUT_FORMAT, usage | wgpu::TextureUsages::COPY_DST),
            behind: gpu.texture("behind", size, OUTPUT_FORMAT, wgpu::TextureUsages::COPY_DST),
            beams: gpu.texture("beams", size.map(|side| side.div_ceil(BEAM_PIXELS)), LAYER_FORMAT, usage),
            stage: target("stage", OUTPUT_FORMAT),
            walls: target("wall layer", LAYER_FORMAT),
            ground: target("ground layer", LAYER_FORMAT),
            props: target("prop layer", LAYER_FORMAT),
            ribbon: target("ribbon layer", RIBBON_FORMAT),
            rank: target("ribbon rank", RANK_FORMAT),
            strongest: target("strongest pass", BITS_FORMAT),
            halo: target("halo layer", RIBBON_FORMAT),
            stage_inputs: None,
        }
    }
}

/// What every pass of one frame needs.
struct DrawContext<'a> {
    gpu: &'a Gpu,
    programs: &'a Programs,
    encoder: wgpu::CommandEncoder,
    targets: &'a mut Targets,
    camera: &'a View,
    /// The part of the image that is being drawn.
    tile: Rect,
    has_ground: bool,
    view: ViewUniform,
    view_buffer: wgpu::Buffer,
}

impl<'a> DrawContext<'a> {
    fn screen_area(&self) -> ScreenArea<'a> {
        ScreenArea::empty(self.camera, self.tile)
    }
}

/// Draws frames, and keeps on the GPU whatever the next frame may share with the last.
pub struct Renderer {
    gpu: Gpu,
    programs: Programs,
    targets: Cache<UVec2, Targets>,
    stage: stage::StagePainter,
    ribbons: Vec<ribbon::RibbonPainter>,
}

impl Renderer {
    /// A renderer that draws on `gpu`.
    pub fn new(gpu: &Gpu) -> Self {
        Self::with_programs(gpu, Programs::new(gpu))
    }

    /// Another renderer for a second view, which shares this one's compiled shaders.
    pub fn sibling(&self) -> Self {
        Self::with_programs(&self.gpu, self.programs.clone())
    }

    fn with_programs(gpu: &Gpu, programs: Programs) -> Self {
        Self {
            gpu: gpu.clone(),
            programs,
            targets: Cache::default(),
            stage: Default::default(),
            ribbons: Vec::new(),
        }
    }

    /// The device that it draws on.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Draws `frame`. The texture is overwritten by the next call.
    pub fn draw(&mut self, frame: &Frame) -> wgpu::TextureView {
        self.draw_tile(frame, UVec2::ZERO, frame.view.size.as_uvec2())
    }

    fn draw_tile(&mut self, frame: &Frame, origin: UVec2, size: UVec2) -> wgpu::TextureView {
        let gpu = &self.gpu;
        let view = ViewUniform::new(&frame.view, origin, size);
        let mut context = DrawContext {
            gpu,
            programs: &self.programs,
            encoder: gpu
                .device
                .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") }),
            targets: self.targets.get(size, || Targets::new(gpu, size)),
            camera: &frame.view,
            has_ground: frame.stage.as_ref().is_some_and(|stage| stage.ground.is_some()),
            tile: Rect { corner: origin, size },
            view_buffer: gpu.buffer("view", &[view], wgpu::BufferUsages::UNIFORM),
            view,
        };
        self.stage.paint(&mut context, frame.stage.as_ref());
        context.show_stage();
        props::paint(&mut context, frame.stage.as_ref());
        // Counted from the top, so that the main ribbon keeps its points when one is added beneath it.
        self.ribbons.resize_with(frame.ribbons.len(), Default::default);
        for (painter, ribbon) in self.ribbons.iter_mut().rev().zip(&frame.ribbons) {
            painter.paint(&mut context, ribbon, frame.stage.as_ref());
        }
        vision::paint(&mut context, frame.vision);
        gpu.queue.submit([context.encoder.finish()]);
        context.targets.output.clone()
    }
}
