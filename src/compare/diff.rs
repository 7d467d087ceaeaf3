//! The diff image: the new picture in dim grey, with different pixels highlighted and regions boxed.
//!
//! It is held and written as palette indices, a quarter of the bytes that RGBA would have to compress.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use super::mask::{Mask, Region};
use super::source::Band;
use crate::files::FileError;
use crate::picture::{Picture, Rect, zeroed};

/// The indices below this are the backdrop's greys, darkest first.
const GREYS: u8 = 64;
const HIGHLIGHT: u8 = GREYS;
const BOX: u8 = GREYS + 1;
/// A box's line gets one pixel thicker for each this many of the picture's, to show when scaled down.
const SIDE_PER_LINE_PIXEL: u32 = 1000;

fn color(index: u8) -> [u8; 3] {
    match index {
        HIGHLIGHT => [255, 45, 110],
        BOX => [255, 214, 10],
        grey => [20 + grey * 2; 3],
    }
}

#[derive(Default)]
pub struct Diff {
    size: [u32; 2],
    indices: Vec<u8>,
}

impl Diff {
    /// `source` is the file that the error names if there is not enough memory.
    pub fn blank(size @ [width, height]: [u32; 2], source: &Path) -> Result<Self, FileError> {
        Ok(Self { size, indices: zeroed(width as usize * height as usize, source)? })
    }

    pub fn draw_backdrop(&mut self, rows: Range<usize>, band: &Band) {
        let width = self.size[0] as usize;
        let lines = self.indices[rows.start * width..].par_chunks_mut(width).take(rows.len());
        lines.enumerate().for_each(|(row, indices)| {
            for (index, &pixel) in indices.iter_mut().zip(band.row(row)) {
                // Shifting one word, unlike taking four bytes, compiles to vector instructions.
                let channel = |at: u32| u32::from_le_bytes(pixel) >> (8 * at) & 255;
                let brightness = ((channel(0) + 2 * channel(1) + channel(2)) / 4) as u16;
                *index = (brightness * channel(3) as u16 / (u16::MAX / u16::from(GREYS) + 1)) as u8;
            }
        });
    }

    pub fn draw_changes(&mut self, mask: &Mask, regions: &[Region]) {
        let size = self.size;
        let [width, height] = size;
        let line = width.max(height).div_ceil(SIDE_PER_LINE_PIXEL);
        let mut paint = |(x, y), index| self.indices[(y * width + x) as usize] = index;
        for region in regions {
            let [inner, outer] = [3 + line, 3 + 2 * line].map(|margin| region.bounds.grown(margin, size));
            let columns = outer.columns();
            let rows = outer.rows();
            let edges = [
                Rect::spanning(columns.clone(), rows.start..inner.y),
                Rect::spanning(columns.clone(), inner.rows().end..rows.end),
                Rect::spanning(columns.start..inner.x, rows.clone()),
                Rect::spanning(inner.columns().end..columns.end, rows),
            ];
            for edge in edges {
                for at in edge.pixels() {
                    paint(at, BOX);
                }
            }
        }
        // This can be every pixel, and `for_each` compiles nested iterators to plain nested loops.
        mask.pixels().for_each(|at| paint(at, HIGHLIGHT));
    }

    pub fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette((0..=BOX).flat_map(color).collect::<Vec<u8>>());
        encoder.set_compression(png::Compression::Fastest);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        stream.write_all(&self.indices)?;
        stream.finish()?;
        Ok(writer.finish()?)
    }

    pub fn to_picture(&self, source: &Path) -> Result<Picture, FileError> {
        let mut rgba = zeroed(self.indices.len() * 4, source)?;
        for (pixel, &index) in rgba.as_chunks_mut().0.iter_mut().zip(&self.indices) {
            let [red, green, blue] = color(index);
            *pixel = [red, green, blue, 255];
        }
        Ok(Picture { width: self.size[0], height: self.size[1], rgba, scene: None })
    }
}
