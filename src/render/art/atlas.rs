//! The texture that holds the pages in use, and some that were used lately.

use std::collections::HashMap;

use glam::UVec2;
use rayon::prelude::*;

use super::pages::{Page, STORED_SIDE};
use crate::art::Art;
use crate::render::Gpu;

/// As in `shaders/art.wgsl`.
const COLUMNS: u32 = 32;
/// With more, the texture would be over 8192 texels high.
const MOST_ROWS: u32 = 63;
pub const MOST_PAGES: usize = (COLUMNS * MOST_ROWS) as usize;
/// Pages that are drawn before any is sent, which bounds the memory that they take on the way.
const BATCH: usize = 64;

struct Slot {
    page: Page,
    /// The last call of [`Atlas::hold`] that wanted it.
    last_use: u64,
}

pub struct Atlas {
    pub texture: wgpu::TextureView,
    capacity: usize,
    slots: Vec<Slot>,
    places: HashMap<Page, usize>,
    uses: u64,
}

impl Atlas {
    /// An empty one with room for `pages`, and for as many again that the camera may come back to.
    pub fn new(gpu: &Gpu, pages: usize) -> Self {
        let rows = (2 * pages as u32).div_ceil(COLUMNS).clamp(1, MOST_ROWS);
        let size = UVec2::new(COLUMNS, rows) * STORED_SIDE;
        Self {
            texture: gpu.texture("art", size, wgpu::TextureFormat::R32Uint, wgpu::TextureUsages::COPY_DST),
            capacity: (COLUMNS * rows) as usize,
            slots: Vec::new(),
            places: HashMap::new(),
            uses: 0,
        }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Draws those of `pages` that it lacks, in place of the ones that were used longest ago. It returns the slot of each.
    pub fn hold(&mut self, gpu: &Gpu, art: &Art, pages: &[Page]) -> Vec<usize> {
        self.uses += 1;
        let mut missing = Vec::new();
        for &page in pages {
            match self.places.get(&page) {
                Some(&place) => self.slots[place].last_use = self.uses,
                None => missing.push(page),
            }
        }
        for batch in missing.chunks(BATCH) {
            let drawn: Vec<_> = batch.par_iter().map(|page| art.compose(page.window()).packed()).collect();
            for (&page, texels) in batch.iter().zip(drawn) {
                let place = self.take_slot(page) as u32;
                let corner = UVec2::new(place % COLUMNS, place / COLUMNS) * STORED_SIDE;
                gpu.write_texels(&self.texture, corner, UVec2::splat(STORED_SIDE), texels.as_flattened());
            }
        }
        pages.iter().map(|page| self.places[page]).collect()
    }

    fn take_slot(&mut self, page: Page) -> usize {
        let slot = Slot { page, last_use: self.uses };
        let place = if self.slots.len() < self.capacity {
            self.slots.push(slot);
            self.slots.len() - 1
        } else {
            let oldest = (0..self.capacity).min_by_key(|&place| self.slots[place].last_use).unwrap_or(0);
            self.places.remove(&std::mem::replace(&mut self.slots[oldest], slot).page);
            oldest
        };
        self.places.insert(page, place);
        place
    }
}
