//! A grid as a texture with its smaller levels, kept up to date by sending only what changed.

use glam::UVec2;

use super::Gpu;
use super::pyramid::Pyramid;
use crate::map::{Cell, Grid};

/// A byte for each cell, and each smaller level the mean of four. Its sides are powers of two, so that
/// every texel is a whole block of cells.
pub(super) struct Mask {
    pub(super) pyramid: Pyramid,
    /// What the texture shows.
    grid: Grid,
    levels: Vec<(UVec2, Vec<u8>)>,
}

impl Mask {
    /// The mask in `slot`, made to show `grid`.
    pub(super) fn showing<'a>(slot: &'a mut Option<Self>, gpu: &Gpu, grid: &Grid) -> &'a Self {
        slot.take_if(|mask| mask.grid.size() != grid.size());
        let mask = slot.get_or_insert_with(|| Self::blank(gpu, grid));
        mask.update(gpu, grid);
        mask
    }

    fn blank(gpu: &Gpu, like: &Grid) -> Self {
        let size = like.size().as_uvec2().map(u32::next_power_of_two);
        let pyramid = Pyramid::blank(gpu, "map", size, wgpu::TextureFormat::R8Unorm);
        let levels =
            pyramid.level_sizes().map(|size| (size, vec![0; size.element_product() as usize])).collect();
        Self { pyramid, grid: like.cleared(), levels }
    }

    fn update(&mut self, gpu: &Gpu, grid: &Grid) {
        let (mut low, mut high) = (UVec2::MAX, UVec2::ZERO);
        let (size, cells) = &mut self.levels[0];
        self.grid.changes(grid).map(Cell::as_uvec2).for_each(|cell| {
            cells[(cell.y * size.x + cell.x) as usize] ^= u8::MAX;
            (low, high) = (low.min(cell), high.max(cell));
        });
        self.grid = grid.clone();
        if low == UVec2::MAX {
            return;
        }
        for level in 0..self.levels.len() {
            let (low, high) = (low >> level as u32, high >> level as u32);
            let columns = low.x as usize..high.x as usize + 1;
            let (finer, rest) = self.levels.split_at_mut(level);
            let (size, texels) = &mut rest[0];
            let mut patch = Vec::with_capacity((high - low + 1).element_product() as usize);
            for y in low.y..=high.y {
                let row = &mut texels[(y * size.x) as usize..][columns.clone()];
                if let Some((finer_size, finer)) = finer.last() {
                    // Beyond the shorter side of the texture there is no wall.
                    let line =
                        |y: u32| finer.chunks(finer_size.x as usize).nth(y as usize).unwrap_or_default();
                    let pair = |line: &[u8], x: usize| {
                        line.iter().skip(2 * x).take(2).map(|&texel| u32::from(texel)).sum::<u32>()
                    };
                    let (upper, lower) = (line(2 * y), line(2 * y + 1));
                    for (x, texel) in columns.clone().zip(&mut *row) {
                        *texel = ((pair(upper, x) + pair(lower, x) + 2) / 4) as u8;
                    }
                }
                patch.extend_from_slice(row);
            }
            self.pyramid.write(gpu, level as u32, low, high - low + 1, &patch);
        }
    }
}
