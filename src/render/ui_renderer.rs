//! Paints egui's output, in a window or into a picture.

use super::{Gpu, GpuError, OUTPUT_FORMAT};
use crate::picture::Picture;

/// egui's renderer on one device.
pub struct UiRenderer {
    gpu: Gpu,
    renderer: egui_wgpu::Renderer,
}

impl UiRenderer {
    /// A painter for targets of `format`, which should not be an sRGB one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self { gpu: gpu.clone(), renderer: egui_wgpu::Renderer::new(&gpu.device, format, options) }
    }

    /// Lets egui show `texture`, under the same `id` as before if there is one.
    pub fn register_texture(
        &mut self,
        texture: &wgpu::TextureView,
        id: &mut Option<egui::TextureId>,
    ) -> egui::TextureId {
        let device = &self.gpu.device;
        let filter = wgpu::FilterMode::Linear;
        match *id {
            Some(known) => {
                self.renderer.update_egui_texture_from_wgpu_texture(device, texture, filter, known);
                known
            }
            None => *id.insert(self.renderer.register_native_texture(device, texture, filter)),
        }
    }

    /// Uploads the fonts of a `context` that has already drawn on another device.
    #[expect(
        clippy::redundant_closure_for_method_calls,
        reason = "the method's path does not fit every lifetime"
    )]
    pub fn restore_fonts(&mut self, context: &egui::Context) {
        let atlas = egui::epaint::ImageDelta::full(
            context.fonts(|fonts| fonts.image()),
            egui::TextureOptions::LINEAR,
        );
        self.renderer.update_texture(&self.gpu.device, &self.gpu.queue, egui::TextureId::default(), &atlas);
    }

    /// Paints `output` into `target`. Without a target, it still uploads the textures that later frames need.
    pub fn paint(
        &mut self,
        context: &egui::Context,
        mut output: egui::FullOutput,
        target: Option<&wgpu::TextureView>,
    ) {
        let Gpu { device, queue, .. } = &self.gpu;
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in &deltas {
                self.renderer.update_texture(device, queue, id, delta);
            }
        }
        // egui-wgpu panics if it cannot write to its buffers.
        if let Some(view) = target
            && self.gpu.check().is_ok()
        {
            let meshes = context.tessellate(output.shapes, output.pixels_per_point);
            let size_in_pixels = [view.texture().width(), view.texture().height()];
            let screen =
                egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point };
            let mut encoder =
                device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("ui") });
            let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
            let ops = wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            };
            let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("ui"),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops,
                })],
                ..Default::default()
            });
            self.renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
            queue.submit(uploads.into_iter().chain([encoder.finish()]));
        }
        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
        }
    }

    /// Paints `output` into a picture of `size`. The painter's format must be [`OUTPUT_FORMAT`].
    pub fn capture(
        &mut self,
        context: &egui::Context,
        output: egui::FullOutput,
        size: [u32; 2],
    ) -> Result<Picture, GpuError> {
        let target =
            self.gpu.texture("ui", size.into(), OUTPUT_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT);
        self.paint(context, output, Some(&target));
        self.gpu.read_back(target.texture())
    }
}
