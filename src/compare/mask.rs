//! Which pixels are different, and how they cluster.

use std::cmp::Reverse;
use std::path::Path;

use serde::Serialize;

use super::Tolerance;
use crate::files::FileError;
use crate::map::set_bits;
use crate::picture::{Rect, zeroed};

/// Different pixels this near belong together, so that a dotted line is not a row of strays.
const STRAY_REACH: u32 = 3;
/// A picture has at least this many pixels for each stray one.
const PIXELS_PER_STRAY: u64 = 16;
/// Regions are joined from square tiles that touch. Each tile is one `u16` wide.
const TILE_SIDE: u32 = u16::BITS;
/// More boxes than this would hide what they point at.
const MAX_REGIONS: usize = 100;

/// Different pixels that lie near each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Region {
    /// The bounding box around them.
    #[serde(flatten)]
    pub bounds: Rect,
    /// How many they are.
    pub pixels: u32,
}

impl Region {
    fn join(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), pixels: self.pixels + other.pixels }
    }
}

/// One bit a pixel: pixel `x` of a row is bit `x % 64` of word `x / 64`.
#[derive(Clone)]
pub struct Mask {
    pub size: [u32; 2],
    pub row_words: usize,
    pub words: Vec<u64>,
}

impl Mask {
    /// `source` is the file that the error names if there is not enough memory.
    pub fn blank(size @ [width, height]: [u32; 2], source: &Path) -> Result<Self, FileError> {
        let row_words = width.div_ceil(64) as usize;
        Ok(Self { size, row_words, words: zeroed(row_words * height as usize, source)? })
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The x and y of each different pixel.
    pub fn pixels(&self) -> impl Iterator<Item = (u32, u32)> {
        self.marked_words().flat_map(|(x, y, word)| set_bits(word).map(move |bit| (x + bit as u32, y)))
    }

    /// Each word that is not zero, after the x and y of its first pixel.
    fn marked_words(&self) -> impl Iterator<Item = (u32, u32, u64)> {
        let marked = self.words.iter().enumerate().filter(|(_, word)| **word != 0);
        marked.map(|(at, &word)| ((at % self.row_words * 64) as u32, (at / self.row_words) as u32, word))
    }

    /// Clears a pixel, and says whether it was set.
    fn take(&mut self, (x, y): (u32, u32)) -> bool {
        let word = &mut self.words[y as usize * self.row_words + x as usize / 64];
        let bit = 1 << (x % 64);
        let was_set = *word & bit != 0;
        *word &= !bit;
        was_set
    }

    /// Whether the different pixels are few enough, and far enough apart, to pass.
    pub fn has_only_strays(&self, tolerance: Tolerance) -> bool {
        let area = u64::from(self.size[0]) * u64::from(self.size[1]);
        if self.count() > u64::from(tolerance.strays).min(area / PIXELS_PER_STRAY) {
            return false;
        }
        let mut unvisited = self.clone();
        let allowed = tolerance.stray_size as usize;
        for first in self.pixels() {
            let cluster = flood_fill(first, STRAY_REACH, self.size, |at| unvisited.take(at).then_some(()));
            if cluster.take(allowed.saturating_add(1)).count() > allowed {
                return false;
            }
        }
        true
    }

    /// The largest regions, largest first.
    pub fn regions(&self) -> Vec<Region> {
        let size @ [columns, rows] = self.size.map(|side| side.div_ceil(TILE_SIDE));
        let index = |(column, row): (u32, u32)| (row * columns + column) as usize;
        let mut tiles: Vec<Option<Region>> = vec![None; (columns * rows) as usize];
        for (word_x, y, word) in self.marked_words() {
            let lanes =
                (0..64).step_by(TILE_SIDE as usize).map(|shift| (word_x + shift, (word >> shift) as u16));
            for (x, bits) in lanes.filter(|&(_, bits)| bits != 0) {
                let bounds = Rect::spanning(x + bits.trailing_zeros()..x + bits.ilog2() + 1, y..y + 1);
                let run = Region { bounds, pixels: bits.count_ones() };
                let tile = &mut tiles[index((x / TILE_SIDE, y / TILE_SIDE))];
                *tile = Some(tile.map_or(run, |tile| tile.join(run)));
            }
        }
        let gather = |first| flood_fill(first, 1, size, |at| tiles[index(at)].take()).reduce(Region::join);
        let mut regions: Vec<Region> =
            Rect::spanning(0..columns, 0..rows).pixels().filter_map(gather).collect();
        regions.sort_by_key(|region| Reverse(region.pixels));
        regions.truncate(MAX_REGIONS);
        regions
    }
}

/// Flood fills a grid of `size` from `first`, across gaps of up to `reach`. `take` removes the item at a
/// position, if there is one, and the fill yields those items.
fn flood_fill<T>(
    first: (u32, u32),
    reach: u32,
    size: [u32; 2],
    mut take: impl FnMut((u32, u32)) -> Option<T>,
) -> impl Iterator<Item = T> {
    let mut found = Vec::from_iter(take(first).map(|find| (first, find)));
    std::iter::from_fn(move || {
        let ((x, y), find) = found.pop()?;
        let near = Rect::pixel(x, y).grown(reach, size).pixels();
        found.extend(near.filter_map(|at| Some((at, take(at)?))));
        Some(find)
    })
}
