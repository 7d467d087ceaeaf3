//! A texel for each cell of a map, with its smaller levels. Only what changed is sent. See `shaders/map.wgsl`.

use std::ops::Range;

use glam::UVec2;

use super::Gpu;
use super::pyramid::Pyramid;
use crate::map::{Cell, Field, Grid};

/// A large change is sent in bands of this many rows, so that no copy of the largest level is ever whole.
const BAND_ROWS: u32 = 128;

/// What a map's texture can hold.
pub(super) trait Texel: bytemuck::Pod {
    const FORMAT: wgpu::TextureFormat;

    /// The texel of the next smaller level.
    fn reduce(block: [Self; 4]) -> Self;
}

/// A share, such as that of walls.
impl Texel for u8 {
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;

    /// The mean, rounded up so that zero means none at all.
    fn reduce(block: [Self; 4]) -> Self {
        block.map(u32::from).iter().sum::<u32>().div_ceil(4) as Self
    }
}

/// A premultiplied colour.
impl Texel for [u8; 4] {
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;

    fn reduce(block: [Self; 4]) -> Self {
        std::array::from_fn(|channel| u8::reduce(block.map(|texel| texel[channel])))
    }
}

/// A height. It is stored as its bits, because not every adapter can gather 32-bit floats.
impl Texel for f32 {
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;

    fn reduce([a, b, c, d]: [Self; 4]) -> Self {
        a.max(b).max(c.max(d))
    }
}

/// The texels of one level, or of a box in it, row by row.
struct Texels<T> {
    corner: UVec2,
    size: UVec2,
    values: Vec<T>,
}

impl<T: Texel> Texels<T> {
    fn blank(corner: UVec2, size: UVec2) -> Self {
        Self { corner, size, values: vec![T::zeroed(); size.element_product() as usize] }
    }

    /// Row `y` of the level, or the last that there is.
    fn row(&self, y: u32) -> &[T] {
        let y = (y - self.corner.y).min(self.size.y - 1);
        &self.values[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    /// The box of the next smaller level from `low` to `high` inclusive.
    fn reduced(&self, low: UVec2, high: UVec2) -> Self {
        let mut reduced = Self::blank(low, high - low + 1);
        for (y, row) in (low.y..).zip(reduced.values.chunks_mut(reduced.size.x as usize)) {
            let upper = self.row(2 * y);
            let lower = self.row(2 * y + 1);
            for (x, texel) in (low.x..).zip(row) {
                let left = (2 * x - self.corner.x) as usize;
                let right = (left + 1).min(upper.len() - 1);
                *texel = T::reduce([upper[left], upper[right], lower[left], lower[right]]);
            }
        }
        reduced
    }

    /// Copies `patch` into a whole level.
    fn paste(&mut self, patch: &Self) {
        for (y, row) in (patch.corner.y..).zip(patch.values.chunks(patch.size.x as usize)) {
            self.values[(y * self.size.x + patch.corner.x) as usize..][..row.len()].copy_from_slice(row);
        }
    }
}

/// Every texture of one map has the same layout: its sides are powers of two, so that a texel is a whole block of cells.
pub(super) struct MapTexture<T> {
    pub(super) pyramid: Pyramid,
    size: UVec2,
    /// A copy of each level but the largest, from which the next is computed.
    smaller_levels: Vec<Texels<T>>,
}

/// The size of the largest level in the textures of a map of `size`.
pub(super) fn pyramid_size(size: Cell) -> UVec2 {
    size.as_uvec2().map(u32::next_power_of_two)
}

impl<T: Texel> MapTexture<T> {
    pub(super) fn blank(gpu: &Gpu, size: Cell) -> Self {
        let pyramid = Pyramid::blank(gpu, "map", pyramid_size(size), T::FORMAT);
        let size = size.as_uvec2();
        let levels = 1..pyramid.level_sizes().count();
        let blank_level =
            |level: usize| Texels::blank(UVec2::ZERO, size.map(|side| side.div_ceil(1 << level)));
        Self { pyramid, size, smaller_levels: levels.map(blank_level).collect() }
    }

    /// Replaces the cells from `low` to `high` inclusive. `fill` gives those of a row, from its first cell on.
    pub(super) fn write(&mut self, gpu: &Gpu, [low, high]: [UVec2; 2], fill: impl Fn(Cell, &mut [T])) {
        // Whole blocks of four, from which the next level follows.
        let low = low & !1;
        let high = (high | 1).min(self.size - 1);
        for top in (low.y..=high.y).step_by(BAND_ROWS as usize) {
            let mut low = low.with_y(top);
            let mut high = high.with_y(high.y.min(top + BAND_ROWS - 1));
            let mut cells = Texels::blank(low, high - low + 1);
            for (y, row) in (top..).zip(cells.values.chunks_mut(cells.size.x as usize)) {
                fill(low.with_y(y).as_ivec2(), row);
            }
            self.pyramid.write(gpu, 0, low, cells.size, bytemuck::cast_slice(&cells.values));
            let mut larger = &cells;
            for (number, level) in (1..).zip(&mut self.smaller_levels) {
                low /= 2;
                high /= 2;
                let patch = larger.reduced(low, high);
                self.pyramid.write(gpu, number, low, patch.size, bytemuck::cast_slice(&patch.values));
                level.paste(&patch);
                larger = level;
            }
        }
    }
}

/// The walls of a grid.
pub(super) struct GridTexture {
    texture: MapTexture<u8>,
    shown: Grid,
}

impl GridTexture {
    /// Makes the texture in `slot` show `grid`.
    pub(super) fn update(slot: &mut Option<Self>, gpu: &Gpu, grid: &Grid) -> wgpu::TextureView {
        slot.take_if(|old| old.shown.size() != grid.size());
        let blank = || Self { texture: MapTexture::blank(gpu, grid.size()), shown: grid.cleared() };
        let Self { texture, shown } = slot.get_or_insert_with(blank);
        let mut low = UVec2::MAX;
        let mut high = UVec2::ZERO;
        // Not a `for` loop: see `Grid::changes`.
        shown.changes(grid).map(Cell::as_uvec2).for_each(|cell| {
            low = low.min(cell);
            high = high.max(cell);
        });
        if low != UVec2::MAX {
            texture.write(gpu, [low, high], |first, texels| {
                let words = grid.row(first.y);
                for (x, texel) in (first.x as usize..).zip(texels) {
                    *texel = (words[x / 64] >> (x % 64) & 1) as u8 * u8::MAX;
                }
            });
        }
        *shown = grid.clone();
        texture.pyramid.texture.clone()
    }
}

/// Texels that follow from a field, and from a `Key` that stands for all else that they depend on.
pub(super) struct FieldTexture<T, Key> {
    texture: MapTexture<T>,
    shown: Field,
    key: Key,
}

impl<T: Texel, Key: PartialEq> FieldTexture<T, Key> {
    /// Makes the texture in `slot` show `field`. A texel may depend on the cells up to `reach` rows from its own.
    pub(super) fn update(
        slot: &mut Option<Self>,
        gpu: &Gpu,
        (field, key): (&Field, Key),
        reach: i32,
        fill: impl Fn(Cell, &mut [T]),
    ) -> wgpu::TextureView {
        let size = field.size();
        let old = slot.take().filter(|old| old.shown.size() == size);
        let runs = match &old {
            Some(old) if old.key == key => runs_around(old.shown.changed_rows(field), reach),
            _ => runs_around(0..size.y, 0),
        };
        let mut texture = old.map_or_else(|| MapTexture::blank(gpu, size), |old| old.texture);
        for rows in runs {
            let corners = [Cell::new(0, rows.start.max(0)), Cell::new(size.x, rows.end) - 1];
            texture.write(gpu, corners.map(Cell::as_uvec2), &fill);
        }
        slot.insert(Self { texture, shown: field.clone(), key }).texture.pyramid.texture.clone()
    }
}

impl<T: Texel, Key> FieldTexture<T, Key> {
    /// The first and the last cell of each block of the largest level that has at most `most` a side, and its texel.
    pub(super) fn blocks(&self, most: u32) -> Option<impl Iterator<Item = ([UVec2; 2], T)>> {
        let MapTexture { smaller_levels, size, .. } = &self.texture;
        let (number, level) =
            (1..).zip(smaller_levels).find(|(_, level)| level.size.max_element() <= most)?;
        let side: u32 = 1 << number;
        Some((0..).zip(&level.values).map(move |(index, &texel)| {
            let first = UVec2::new(index % level.size.x, index / level.size.x) * side;
            ([first, (first + side).min(*size) - 1], texel)
        }))
    }
}

/// The rows within `reach` of `rows`, which ascend.
fn runs_around(rows: impl Iterator<Item = i32>, reach: i32) -> Vec<Range<i32>> {
    let mut runs: Vec<Range<i32>> = Vec::new();
    for y in rows {
        match runs.last_mut() {
            Some(last) if last.end >= y - reach => last.end = y + reach + 1,
            _ => runs.push(y - reach..y + reach + 1),
        }
    }
    runs
}
