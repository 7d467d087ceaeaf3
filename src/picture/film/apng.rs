//! A lossless film. Each frame after the first holds only what changed.

use std::io::{self, Write};

use png::BlendOp;

use super::{Draw, Film};
use crate::picture::rgba_encoder;

/// Frames a second. Players time frames in whole milliseconds.
pub const MAX_FRAME_RATE: u32 = 1000;

pub fn encode(out: &mut dyn Write, film: Film, draw: &mut Draw) -> io::Result<()> {
    let mut encoder = rgba_encoder(out, film.width, film.height);
    encoder.set_animated(film.frames, 0)?;
    encoder.set_frame_delay(1, film.frames_per_second as u16)?;
    let mut writer = encoder.write_header()?;
    let mut shown = draw(0)?.rgba;
    writer.write_image_data(&shown)?;

    for index in 1..film.frames {
        let frame = draw(index)?.rgba;
        let before = shown.as_chunks::<4>().0;
        let after = frame.as_chunks().0;
        let area = film.changed(before, after);
        // Blending can only put a pixel in place if it is opaque.
        let (blend, pixels) = if film.pairs(area, before, after).all(|(_, after)| after[3] == 255) {
            (BlendOp::Over, film.patch(area, before, after, [0; 4]))
        } else {
            (BlendOp::Source, film.pairs(area, before, after).map(|(_, after)| after).collect())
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
