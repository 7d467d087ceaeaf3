//! The window's surface, and the device behind it.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::Screen;
use crate::render::{Gpu, GpuError};

pub struct Graphics {
    pub screen: Screen,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    gpu: Gpu,
}

impl Graphics {
    pub fn new(window: &Arc<Window>, event_loop: &ActiveEventLoop) -> Result<Self, GpuError> {
        let open = |backends| {
            let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
                event_loop.owned_display_handle(),
            ));
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor });
            let surface = instance
                .create_surface(Arc::clone(window))
                .map_err(|error| GpuError::NoAdapter(error.to_string()))?;
            Ok((Gpu::open(&instance, Some(&surface))?, surface))
        };
        // A software Vulkan driver must not win over a real GPU that has only GL.
        let in_hardware = Gpu::with_best_backend(open).ok().filter(|(gpu, _)| !gpu.is_software());
        let (gpu, surface) = match in_hardware {
            Some(opened) => opened,
            None => open(wgpu::Backends::all().with_env())?,
        };
        let unusable = || GpuError::NoAdapter("it cannot draw into this window".into());
        // egui and the renderer both work in sRGB numbers, which an sRGB format would encode a second time.
        let format = egui_wgpu::preferred_framebuffer_format(&surface.get_capabilities(&gpu.adapter).formats)
            .map_err(|_| unusable())?;
        let usual = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(unusable)?;
        let configuration = wgpu::SurfaceConfiguration {
            format,
            present_mode: wgpu::PresentMode::AutoVsync,
            desired_maximum_frame_latency: 1,
            ..usual
        };
        Ok(Self { screen: Screen::new(&gpu, format), surface, configuration, is_configured: false, gpu })
    }

    pub fn largest_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// Shows `output` in the window, whose size is not zero. After an error, it must be created again.
    pub fn present(
        &mut self,
        window: &Window,
        context: &egui::Context,
        output: egui::FullOutput,
    ) -> Result<(), GpuError> {
        let size = <[u32; 2]>::from(window.inner_size()).map(|side| side.clamp(1, self.largest_side()));
        let [width, height] = size;
        if !self.is_configured || width != self.configuration.width || height != self.configuration.height {
            self.configuration.width = width;
            self.configuration.height = height;
            self.surface.configure(&self.gpu.device, &self.configuration);
            self.is_configured = true;
        }
        let mut outcome = Ok(());
        let texture = match self.gpu.check().map(|()| self.surface.get_current_texture()) {
            Ok(CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture)) => {
                Some(texture)
            }
            Ok(CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Timeout) => {
                self.is_configured = false;
                window.request_redraw();
                None
            }
            Ok(CurrentSurfaceTexture::Occluded) | Err(_) => None,
            Ok(CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation) => {
                outcome = Err(GpuError::Failed("the window's surface was lost".into()));
                None
            }
        };
        let target = texture.as_ref().map(|texture| texture.texture.create_view(&Default::default()));
        self.screen.ui_renderer.paint(context, output, target.as_ref());
        if let Some(texture) = texture {
            window.pre_present_notify();
            self.gpu.queue.present(texture);
        }
        self.gpu.check()?;
        outcome
    }
}
