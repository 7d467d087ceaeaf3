//! Reading a rendered frame back from the GPU.

use glam::UVec2;

use super::{Gpu, GpuError, Renderer};
use crate::frame::Frame;
use crate::limits::RENDERED_SIDE;
use crate::picture::Picture;

/// A larger image is drawn in tiles, since its layers take 60 bytes a pixel.
const TILE_SIDE: u32 = 2048;

impl Renderer {
    /// Refuses a size that cannot be rendered, before anything is set up for it.
    pub fn check_size([width, height]: [u32; 2]) -> Result<(), GpuError> {
        let allowed = 1..=RENDERED_SIDE;
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(())
        } else {
            Err(GpuError::Size(width, height))
        }
    }

    /// Draws `frame` and reads it back. The picture carries no scene yet.
    pub fn capture(&mut self, frame: &Frame) -> Result<Picture, GpuError> {
        let size = frame.view.size.as_uvec2();
        Self::check_size(size.into())?;
        if size.max_element() <= TILE_SIDE {
            let whole = self.draw(frame);
            return self.gpu.read_back(whole.texture());
        }
        let mut picture = Picture::filled(size.into(), [0; 4]);
        let tiles = size.map(|side| side.div_ceil(TILE_SIDE));
        let tile_size = (size + tiles - 1) / tiles;
        for index in 0..tiles.element_product() {
            let origin = UVec2::new(index % tiles.x, index / tiles.x) * tile_size;
            let tile = self.draw_tile(frame, origin, tile_size);
            picture.paste(&self.gpu.read_back(tile.texture())?, origin.into());
        }
        Ok(picture)
    }
}

impl Gpu {
    /// The pixels of a texture that has four bytes in each.
    pub(super) fn read_back(&self, texture: &wgpu::Texture) -> Result<Picture, GpuError> {
        let width = texture.width();
        let height = texture.height();
        let padded_row = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(padded_row) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let mut encoder =
            self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("readback") });
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        // Another thread may be the one whose waiting completes the mapping.
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| {
            // The receiver is gone if the device failed first.
            let _ = sender.send(result);
        });
        self.finish()?;
        // If the mapping failed, `get_mapped_range` reports it.
        let _ = mapped.recv();
        let bytes = buffer.get_mapped_range(..).map_err(|error| GpuError::Failed(error.to_string()))?;
        let rows: Vec<&[u8]> =
            bytes.chunks(padded_row as usize).map(|row| &row[..4 * width as usize]).collect();
        Ok(Picture { width, height, rgba: rows.concat(), scene: None })
    }
}
