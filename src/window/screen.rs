//! Everything on the GPU that the window's content is drawn with.

use crate::frame::Frame;
use crate::picture::Picture;
use crate::render::{Gpu, Renderer, UiRenderer};
use crate::ui::Canvas;

/// The renderers of the panes, and the painter of the panels. It can be dropped and created again
/// after a device is lost.
pub struct Screen {
    /// Paints the panels.
    pub ui_renderer: UiRenderer,
    panes: [Pane; 2],
    /// For thumbnails and differences, so that they do not disturb the panes' cached layers.
    offscreen: Renderer,
}

struct Pane {
    renderer: Renderer,
    /// The id under which egui shows its output, once it has drawn.
    texture_id: Option<egui::TextureId>,
}

impl Screen {
    /// A screen on `gpu`, whose panels are painted into targets of `format`.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let offscreen = Renderer::new(gpu);
        Self {
            ui_renderer: UiRenderer::new(gpu, format),
            panes: std::array::from_fn(|_| Pane { renderer: offscreen.sibling(), texture_id: None }),
            offscreen,
        }
    }
}

impl Canvas for Screen {
    fn show(&mut self, pane: usize, frame: &Frame) -> egui::TextureId {
        let Pane { renderer, texture_id } = &mut self.panes[pane];
        self.ui_renderer.register_texture(&renderer.draw(frame), texture_id)
    }

    fn capture(&mut self, frame: &Frame) -> Option<Picture> {
        self.offscreen.capture(frame).ok()
    }

    fn is_slow(&self) -> bool {
        self.offscreen.gpu().is_software()
    }
}
