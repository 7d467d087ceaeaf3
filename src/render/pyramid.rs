//! A picture and its mip levels, packed into one plain texture. See `shaders/pyramid.wgsl`.

use glam::{UVec2, Vec4};

use super::Gpu;
use crate::picture::Picture;

/// Every level is at least one texel high, so their column can be taller than the picture.
const SPARE_ROWS: u32 = 16;

pub(super) struct Pyramid {
    pub(super) texture: wgpu::TextureView,
    size: UVec2,
}

impl Pyramid {
    pub(super) fn blank(gpu: &Gpu, label: &str, size: UVec2, format: wgpu::TextureFormat) -> Self {
        Self {
            texture: gpu.texture(label, Self::whole_size(size), format, wgpu::TextureUsages::COPY_DST),
            size,
        }
    }

    /// The size of the texture that holds a picture of `size` with all its levels.
    pub(super) fn whole_size(size: UVec2) -> UVec2 {
        size + UVec2::new(size.x.div_ceil(2), SPARE_ROWS)
    }

    /// Uploads `picture` with premultiplied alpha.
    pub(super) fn of(gpu: &Gpu, picture: &Picture) -> Self {
        let size = UVec2::new(picture.width, picture.height);
        let pyramid = Self::blank(gpu, "ribbon texture", size, wgpu::TextureFormat::Rgba8Unorm);
        let premultiplied = |&pixel: &[u8; 4]| {
            let pixel = Vec4::from(pixel.map(f32::from));
            (pixel.truncate() * pixel.w / 255.0).extend(pixel.w)
        };
        let mut texels: Vec<Vec4> = picture.rgba.as_chunks().0.iter().map(premultiplied).collect();
        for (level, size) in (0..).zip(pyramid.level_sizes()) {
            let bytes: Vec<u8> = texels
                .iter()
                .flat_map(|texel| texel.round().to_array().map(|channel| channel as u8))
                .collect();
            pyramid.write(gpu, level, UVec2::ZERO, size, &bytes);
            let half = (size / 2).max(UVec2::ONE);
            let mean = |index: u32| {
                let corners = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE]
                    .map(|corner| (UVec2::new(index % half.x, index / half.x) * 2 + corner).min(size - 1));
                corners.iter().map(|at| texels[(at.y * size.x + at.x) as usize]).sum::<Vec4>() / 4.0
            };
            texels = (0..half.element_product()).map(mean).collect();
        }
        pyramid
    }

    /// From the whole picture down to one texel.
    pub(super) fn level_sizes(&self) -> impl Iterator<Item = UVec2> {
        (0..=self.size.max_element().ilog2()).map(|level| (self.size >> level).max(UVec2::ONE))
    }

    /// Replaces the rectangle of `size` at `corner` in one level.
    pub(super) fn write(&self, gpu: &Gpu, level: u32, corner: UVec2, size: UVec2, texels: &[u8]) {
        let origin = match level {
            0 => UVec2::ZERO,
            _ => self.size.with_y(self.size.y - 2 * (self.size.y >> level) + level),
        };
        gpu.write_texels(&self.texture, origin + corner, size, texels);
    }
}
