//! Ordered dithering: any colour as a fine pattern of a palette's colours.
//!
//! Each colour becomes 16 palette entries that average to it, and a pixel's place in a 4 x 4 tile picks
//! one. A pixel so depends on nothing but its own colour and place. Diffusing the error instead would
//! make a still backdrop crawl wherever the line has passed above it.

use glam::Vec3A;

use super::changed_blocks;
use super::palette::{Palette, point};
use crate::picture::Picture;

/// The index of a transparent pixel. Colours have the indices below it.
pub const TRANSPARENT: u8 = 255;

/// The rank of each pixel of the tile. Any number of the lowest ranks is spread evenly.
const BAYER_MATRIX: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// How hard each entry of a mix corrects those before it. At 1, far colours join in and show as specks.
const CORRECTION: f32 = 0.5;
const CACHE_BITS: u32 = 18;

/// Palette indices, darkest first.
type Mix = [u8; 16];

pub struct Dither {
    palette: Palette,
    /// The latest colour to hash to each slot.
    cache: Vec<Option<CachedMix>>,
    /// The last picture and its indices, which hold wherever the next is the same.
    last: Option<(Picture, Vec<u8>)>,
}

#[derive(Clone)]
struct CachedMix {
    color: [u8; 3],
    mix: Mix,
}

impl Dither {
    pub fn new(palette: Palette) -> Self {
        Self { palette, cache: vec![None; 1 << CACHE_BITS], last: None }
    }

    /// The palette index of each pixel. Partial opacity becomes a pattern too.
    pub fn indices(&mut self, picture: Picture) -> Vec<u8> {
        let width = picture.width as usize;
        // Before the first frame, everything is transparent.
        let (last, mut indices) = self.last.take().unwrap_or_else(|| {
            let blank = Picture::filled([picture.width, picture.height], [0; 4]);
            (blank, vec![TRANSPARENT; picture.rgba.len() / 4])
        });
        for (y, row) in (0..).zip(indices.chunks_mut(width)) {
            let pixels = picture.row(y);
            let ranks = BAYER_MATRIX[y as usize % 4];
            for block in changed_blocks(last.row(y), pixels) {
                for x in block {
                    let [red, green, blue, alpha] = pixels[x];
                    let rank = ranks[x % 4];
                    row[x] = if alpha < rank * 16 + 8 {
                        TRANSPARENT
                    } else {
                        self.cached_mix([red, green, blue])[rank as usize]
                    };
                }
            }
        }
        self.last = Some((picture, indices.clone()));
        indices
    }

    fn cached_mix(&mut self, color @ [red, green, blue]: [u8; 3]) -> &Mix {
        let hash = u32::from_le_bytes([red, green, blue, 0]).wrapping_mul(0x9e37_79b9) >> (32 - CACHE_BITS);
        let slot = &mut self.cache[hash as usize];
        if slot.as_ref().is_some_and(|cached| cached.color != color) {
            *slot = None;
        }
        &slot.get_or_insert_with(|| CachedMix { color, mix: mix(&self.palette, point(color)) }).mix
    }
}

fn mix(palette: &Palette, target: Vec3A) -> Mix {
    let mut error = Vec3A::ZERO;
    let mut mix = Mix::default();
    for index in &mut mix {
        *index = palette.nearest(target + error * CORRECTION);
        error += target - palette.0[*index as usize];
    }
    mix.sort_unstable();
    mix
}
