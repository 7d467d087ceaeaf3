//! Everything on the GPU that the window's content is drawn with.

use crate::frame::Frame;
use crate::picture::Picture;
use crate::render::{Gpu, Interface, Renderer};
use crate::ui::Canvas;

/// The renderers of the panes, and the painter of the panels. It holds nothing that cannot be made again.
pub struct Screen {
    /// Paints the panels.
    pub interface: Interface,
    panes: [(Renderer, Option<egui::TextureId>); 2],
    /// For thumbnails and differences, so that they do not disturb what the panes keep.
    aside: Renderer,
}

impl Screen {
    /// A screen on `gpu`, whose panels are painted into targets of `format`.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let aside = Renderer::new(gpu);
        Self {
            interface: Interface::new(gpu, format),
            panes: [(); 2].map(|()| (aside.sibling(), None)),
            aside,
        }
    }
}

impl Canvas for Screen {
    fn show(&mut self, pane: usize, frame: &Frame) -> egui::TextureId {
        let (renderer, id) = &mut self.panes[pane];
        self.interface.share(&renderer.draw(frame), id)
    }

    fn capture(&mut self, frame: &Frame) -> Option<Picture> {
        self.aside.capture(frame).ok()
    }

    fn is_slow(&self) -> bool {
        self.aside.gpu().is_software()
    }
}
