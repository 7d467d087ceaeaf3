//! A lossless film. Each frame after the first holds only what changed.

use std::io::{self, Write};

use png::BlendOp;

use super::{Film, NextFrame};
use crate::picture::rgba_encoder;

/// Frames a second. Players time frames in whole milliseconds.
pub const MAX_FRAME_RATE: u32 = 1000;

pub fn encode(out: &mut dyn Write, film: Film, next: &mut NextFrame) -> io::Result<()> {
    let mut encoder = rgba_encoder(out, film.width, film.height);
    encoder.set_animated(film.frames, 0)?;
    encoder.set_frame_delay(1, film.frames_per_second as u16)?;
    let mut writer = encoder.write_header()?;
    let mut shown = next()?.rgba;
    writer.write_image_data(&shown)?;

    for _ in 1..film.frames {
        let frame = next()?.rgba;
        let before = shown.as_chunks::<4>().0;
        let after = frame.as_chunks().0;
        let area = film.changed(before, after);
        // Blending can only put a pixel in place if it is opaque.
        let is_opaque = film.rows(area, after).all(|row| row.iter().all(|pixel| pixel[3] == 255));
        let (blend, pixels) = if is_opaque {
            (BlendOp::Over, film.patch(area, before, after, [0; 4]))
        } else {
            (BlendOp::Source, film.cut(area, after))
        };
        writer.reset_frame_position()?;
        writer.set_frame_dimension(area.width, area.height)?;
        writer.set_frame_position(area.x, area.y)?;
        writer.set_blend_op(blend)?;
        writer.write_image_data(pixels.as_flattened())?;
        shown = frame;
    }
    Ok(writer.finish()?)
}
