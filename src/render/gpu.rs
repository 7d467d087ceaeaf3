//! Finding a graphics adapter, and creating buffers and textures on it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::UVec2;

/// Why nothing can be drawn.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    /// No driver answers.
    #[error(
        "no usable graphics adapter was found ({0}). Install your GPU's driver, or a software one: on \
         Debian or Ubuntu, apt install mesa-vulkan-drivers libvulkan1"
    )]
    NoAdapter(String),
    /// The device was lost, or refused the work.
    #[error("the graphics device failed: {0}")]
    Failed(String),
    /// The picture is past the limit.
    #[error("an image of {0} x {1} pixels cannot be rendered: the limit is 1 to 8192 pixels a side")]
    Size(u32, u32),
}

/// An open graphics device. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The adapter that it is on.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    failure: Arc<OnceLock<String>>,
    uploaded: Arc<AtomicU64>,
}

impl Gpu {
    /// Opens the best adapter, without a display. `WGPU_BACKEND` narrows the choice.
    pub fn headless() -> Result<Self, GpuError> {
        Self::with_best_backend(Self::on)
    }

    /// Tries `open` without GL first, because loading that takes longer than a small render.
    pub fn with_best_backend<T>(open: impl Fn(wgpu::Backends) -> Result<T, GpuError>) -> Result<T, GpuError> {
        let allowed = wgpu::Backends::all().with_env();
        open(allowed & wgpu::Backends::PRIMARY).or_else(|_| open(allowed))
    }

    /// Opens the best adapter of `backends`, without a display.
    pub fn on(backends: wgpu::Backends) -> Result<Self, GpuError> {
        let descriptor = wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
        };
        Self::open(&wgpu::Instance::new(descriptor), None)
    }

    /// Opens the best adapter of `instance` that can show on `surface`.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|e| GpuError::NoAdapter(e.to_string()))?;
        if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::VERTEX_STORAGE) {
            return Err(GpuError::NoAdapter(format!(
                "{} has no storage buffers in vertex shaders",
                adapter.get_info().name
            )));
        }
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("wayline"),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|e| GpuError::NoAdapter(e.to_string()))?;

        // By default wgpu panics on an error. Only the first failure is kept: it causes the later ones.
        let failure = Arc::new(OnceLock::new());
        let on_error = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        let on_loss = Arc::clone(&failure);
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| format!("it was lost. {message}"));
        });
        Ok(Self { adapter, device, queue, failure, uploaded: Arc::default() })
    }

    /// Whether it is a software renderer, which runs on the CPU.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Whether everything so far has worked. After a failure, only a new device will.
    pub fn check(&self) -> Result<(), GpuError> {
        match self.failure.get() {
            Some(failure) => Err(GpuError::Failed(failure.clone())),
            None => Ok(()),
        }
    }

    /// Waits until all submitted work is done.
    pub fn finish(&self) -> Result<(), GpuError> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check()?;
        waited.map_err(|error| GpuError::Failed(error.to_string()))?;
        Ok(())
    }

    /// The bytes that renderers have sent to it so far.
    #[cfg(feature = "internals")]
    pub fn uploaded_bytes(&self) -> u64 {
        self.uploaded.load(Ordering::Relaxed)
    }

    pub(super) fn buffer<T: bytemuck::Pod>(
        &self,
        label: &str,
        items: &[T],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        self.uploaded.fetch_add(size_of_val(items) as u64, Ordering::Relaxed);
        // Not `create_buffer_init`, which panics on a lost device.
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size_of_val(items) as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        buffer
    }

    /// A texture that shaders can read, and that can be copied from.
    pub(super) fn texture(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let readable = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_SRC;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: if format.is_depth_stencil_format() { usage } else { usage | readable },
            view_formats: &[],
        });
        texture.create_view(&wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() })
    }

    /// Replaces the rectangle of `size` at `origin` in a texture.
    pub(super) fn write_texels(&self, view: &wgpu::TextureView, origin: UVec2, size: UVec2, texels: &[u8]) {
        self.uploaded.fetch_add(texels.len() as u64, Ordering::Relaxed);
        let origin = wgpu::Origin3d { x: origin.x, y: origin.y, z: 0 };
        let target = wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(texels.len() as u32 / size.y),
            ..Default::default()
        };
        self.queue.write_texture(target, texels, layout, extent(size));
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
