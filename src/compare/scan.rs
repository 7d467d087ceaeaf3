//! The pass over the pixels. Both pictures are decoded at once, in bands that stay in the processor's
//! cache, and all that is kept is one bit a pixel.

use rayon::prelude::*;

use super::Tolerance;
use super::diff::Diff;
use super::mask::Mask;
use super::source::{Bands, Pair};
use crate::files::FileError;
use crate::picture::SampleByte;

const BAND_PIXELS: usize = 1 << 17;

pub struct Scan {
    /// Width and height of the old picture and of the new.
    pub sizes: [[u32; 2]; 2],
    /// Large enough for both, laid at the top left. A pixel that only one of them has is different.
    pub mask: Mask,
    pub largest_difference: u8,
}

impl Scan {
    /// Finds the different pixels, and gives `diff` its backdrop on the way.
    pub fn of(pair: Pair, tolerance: Tolerance, mut diff: Option<&mut Diff>) -> Result<Self, FileError> {
        let open = |byte| Ok([pair.old.open(byte)?, pair.new.open(byte)?]);
        let sides = open(SampleByte::High)?;
        let sizes @ [old, new] = sides.each_ref().map(Bands::size);
        let canvas = [old[0].max(new[0]), old[1].max(new[1])];
        if let Some(diff) = &mut diff {
            **diff = Diff::blank(canvas, pair.new.path())?;
        }
        let mut scan = Self { sizes, mask: Mask::blank(canvas, pair.new.path())?, largest_difference: 0 };
        let low_bytes_count = tolerance.noise == 0 && sides.iter().any(Bands::is_16_bit);
        scan.largest_difference = scan.mark(sides, tolerance, diff)?;
        if low_bytes_count {
            let in_low_bytes = scan.mark(open(SampleByte::Low)?, tolerance, None)?;
            scan.largest_difference = scan.largest_difference.max(in_low_bytes.min(1));
        }
        Ok(scan)
    }

    /// Adds to the mask, and returns the largest difference.
    fn mark(
        &mut self,
        [mut old, mut new]: [Bands; 2],
        tolerance: Tolerance,
        mut diff: Option<&mut Diff>,
    ) -> Result<u8, FileError> {
        let row_words = self.mask.row_words.max(1);
        let band_rows = BAND_PIXELS.div_ceil(row_words * 64);
        let mut largest = 0;
        for (band, words) in self.mask.words.chunks_mut(band_rows * row_words).enumerate() {
            let rows = band * band_rows..(band + 1) * band_rows;
            let (old, new) = rayon::join(|| old.next(rows.clone()), || new.next(rows.clone()));
            let old = old?;
            let new = new?;
            let mark = |(row, words)| mark_row(old.row(row), new.row(row), tolerance, words);
            largest = words.par_chunks_mut(row_words).enumerate().map(mark).reduce(|| largest, u8::max);
            if let Some(diff) = &mut diff {
                diff.draw_backdrop(rows, &new);
            }
        }
        Ok(largest)
    }
}

fn mark_row(old: &[[u8; 4]], new: &[[u8; 4]], tolerance: Tolerance, words: &mut [u64]) -> u8 {
    let shared = old.len().min(new.len());
    let longer = old.len().max(new.len());
    let mut largest = 0;
    for (word, (old, new)) in words.iter_mut().zip(old[..shared].chunks(64).zip(new[..shared].chunks(64))) {
        let (bits, difference) = tolerance.different(old, new);
        *word |= bits;
        largest = largest.max(difference);
    }
    for x in shared..longer {
        words[x / 64] |= 1 << (x % 64);
    }
    largest
}
