//! Pictures as maps: a pixel is a cell, and dark is wall.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use super::canvas::Canvas;
use crate::files::{Fault, Place};

/// Where each pass over the picture starts and how it steps, as `[x, y, step_x, step_y]`.
const ONE_PASS: &[[usize; 4]] = &[[0, 0, 1, 1]];
const INTERLACED_PASSES: &[[usize; 4]] =
    &[[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

pub fn read(path: &Path) -> Result<Canvas, Fault> {
    let broken = |cause| Fault::new(Place::Whole, format_args!("not a whole PNG picture: {cause}"));
    let file = File::open(path).map_err(|cause| Fault::new(Place::Whole, cause))?;
    let mut decoder = png::Decoder::new(BufReader::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(broken)?;
    let (width, height) = (header.width as usize, header.height as usize);
    let passes = if header.interlaced { INTERLACED_PASSES } else { ONE_PASS };
    let mut canvas = Canvas::new(width, height, Place::Whole)?;
    let mut reader = decoder.read_info().map_err(broken)?;
    let channels = reader.output_color_type().0.samples();
    for &[left, top, step_x, step_y] in passes.iter().filter(|[left, ..]| *left < width) {
        for y in (top..height).step_by(step_y) {
            let row = reader.next_row().map_err(broken)?;
            let row = row.ok_or_else(|| Fault::new(Place::Whole, "the picture has too few rows"))?;
            for (cell, pixel) in
                canvas.row_mut(y)[left..].iter_mut().step_by(step_x).zip(row.data().chunks(channels))
            {
                *cell = is_wall(pixel);
            }
        }
    }
    reader.finish().map_err(broken)?;
    Ok(canvas)
}

/// Whether a pixel is more dark than light, and more opaque than not.
#[inline]
fn is_wall(pixel: &[u8]) -> bool {
    // The luma weights of Rec. 601, in 256ths.
    let is_dark = |r, g, b| 77 * u32::from(r) + 150 * u32::from(g) + 29 * u32::from(b) < 128 * 256;
    match *pixel {
        [grey] => grey < 128,
        [grey, alpha] => (grey < 128) & (alpha >= 128),
        [r, g, b] => is_dark(r, g, b),
        [r, g, b, alpha] => is_dark(r, g, b) & (alpha >= 128),
        _ => false,
    }
}
