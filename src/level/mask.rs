//! Pictures as maps: a pixel is a cell, and dark is wall.

use std::path::Path;

use super::canvas::Canvas;
use crate::files::{FileError, Place};
use crate::limits::MAP_SIDE;
use crate::picture::{Rows, SampleByte};

pub fn read(path: &Path) -> Result<Canvas, FileError> {
    let mut rows = Rows::open(path, MAP_SIDE, SampleByte::High)?;
    let [width, height] = rows.size().map(|side| side as usize);
    let mut canvas = Canvas::new(width, height, Place::Whole).map_err(|error| error.in_file(path))?;
    let mut pixels = vec![[0; 4]; width];
    for y in 0..height {
        rows.read(pixels.as_flattened_mut())?;
        for (cell, &pixel) in canvas.row_mut(y).iter_mut().zip(&pixels) {
            *cell = is_wall(pixel);
        }
    }
    Ok(canvas)
}

/// Whether a pixel is more dark than light, and more opaque than not.
fn is_wall(pixel: [u8; 4]) -> bool {
    let [red, green, blue, alpha] = pixel.map(u16::from);
    // The luma weights of Rec. 601, in 256ths.
    (77 * red + 150 * green + 29 * blue < 128 * 256) & (alpha >= 128)
}
