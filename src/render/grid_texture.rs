//! A grid as a texture with its smaller levels, kept up to date by sending only what changed.

use glam::UVec2;

use super::Gpu;
use super::pyramid::Pyramid;
use crate::map::{Cell, Grid};

/// A byte for each cell, and each smaller level the mean of four. Its sides are powers of two, so that
/// every texel is a whole block of cells.
pub(super) struct GridTexture {
    pub(super) pyramid: Pyramid,
    /// What the texture shows.
    grid: Grid,
    /// A copy of each level's texels, from which the next smaller level is computed.
    levels: Vec<Level>,
}

struct Level {
    size: UVec2,
    texels: Vec<u8>,
}

impl Level {
    /// Row `y`. It is empty below the level, where there is no wall.
    fn row(&self, y: u32) -> &[u8] {
        self.texels.chunks(self.size.x as usize).nth(y as usize).unwrap_or_default()
    }
}

impl GridTexture {
    /// Makes the texture in `slot` show `grid`, and replaces it if it has another size.
    pub(super) fn update<'a>(slot: &'a mut Option<Self>, gpu: &Gpu, grid: &Grid) -> &'a Self {
        if slot.as_ref().is_some_and(|texture| texture.grid.size() != grid.size()) {
            *slot = None;
        }
        let texture = slot.get_or_insert_with(|| Self::blank(gpu, grid));
        texture.upload_changes(gpu, grid);
        texture
    }

    fn blank(gpu: &Gpu, like: &Grid) -> Self {
        let size = like.size().as_uvec2().map(u32::next_power_of_two);
        let pyramid = Pyramid::blank(gpu, "map", size, wgpu::TextureFormat::R8Unorm);
        let blank_level = |size: UVec2| Level { size, texels: vec![0; size.element_product() as usize] };
        let levels = pyramid.level_sizes().map(blank_level).collect();
        Self { pyramid, grid: like.cleared(), levels }
    }

    fn upload_changes(&mut self, gpu: &Gpu, grid: &Grid) {
        // The corners of the box around the changed cells.
        let mut low = UVec2::MAX;
        let mut high = UVec2::ZERO;
        let Level { size, texels } = &mut self.levels[0];
        // Not a `for` loop: see `Grid::changes`.
        self.grid.changes(grid).map(Cell::as_uvec2).for_each(|cell| {
            texels[(cell.y * size.x + cell.x) as usize] ^= u8::MAX;
            low = low.min(cell);
            high = high.max(cell);
        });
        self.grid = grid.clone();
        if low == UVec2::MAX {
            return;
        }
        for level in 0..self.levels.len() {
            self.upload_box(gpu, level, low >> level as u32, high >> level as u32);
        }
    }

    /// Recomputes the texels of `level` from `low` to `high` inclusive, and uploads them.
    fn upload_box(&mut self, gpu: &Gpu, level: usize, low: UVec2, high: UVec2) {
        let columns = low.x as usize..high.x as usize + 1;
        let (larger_levels, rest) = self.levels.split_at_mut(level);
        let Level { size, texels } = &mut rest[0];
        let mut patch = Vec::with_capacity((high - low + 1).element_product() as usize);
        for y in low.y..=high.y {
            let row = &mut texels[(y * size.x) as usize..][columns.clone()];
            if let Some(larger) = larger_levels.last() {
                let upper = larger.row(2 * y);
                let lower = larger.row(2 * y + 1);
                for (x, texel) in columns.clone().zip(&mut *row) {
                    *texel = ((pair_sum(upper, x) + pair_sum(lower, x) + 2) / 4) as u8;
                }
            }
            patch.extend_from_slice(row);
        }
        self.pyramid.write(gpu, level as u32, low, high - low + 1, &patch);
    }
}

/// The sum of the two texels of `row` that lie under texel `x` of the next smaller level.
fn pair_sum(row: &[u8], x: usize) -> u32 {
    row.iter().skip(2 * x).take(2).map(|&texel| u32::from(texel)).sum()
}
