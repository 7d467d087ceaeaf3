//! A film in 255 colours. One palette serves every frame, so what stands still never flickers and need
//! not be stored again.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::dither::{Dither, TRANSPARENT};
use super::palette::Histogram;
use super::{Film, NextFrame};

/// Frames a second. Browsers slow down any frame shorter than two hundredths of a second.
pub const MAX_FRAME_RATE: u32 = 50;
/// How many frames the palette is chosen from.
const SAMPLED_FRAMES: u32 = 12;

/// The frames that the palette is chosen from.
pub fn sampled_frames(film: Film) -> impl Iterator<Item = u32> {
    let samples = u64::from(film.frames.min(SAMPLED_FRAMES));
    (0..samples).map(move |sample| (sample * u64::from(film.frames - 1) / (samples - 1).max(1)) as u32)
}

/// It takes the [`sampled_frames`], and then every frame.
pub fn encode(out: &mut dyn Write, film: Film, next_frame: &mut NextFrame) -> io::Result<()> {
    let mut histogram = Histogram::new();
    for _ in sampled_frames(film) {
        histogram.add(&next_frame()?);
    }
    let palette = histogram.palette(TRANSPARENT as usize);
    let mut table = palette.srgb();
    table.resize(TRANSPARENT as usize + 1, [0; 3]);
    let mut encoder = Encoder::new(out, film.width as u16, film.height as u16, table.as_flattened())
        .map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;

    let mut dither = Dither::new(palette);
    let first = dither.indices(next_frame()?);
    let mut shown = vec![TRANSPARENT; first.len()];
    let mut current = first.clone();
    for index in 0..film.frames {
        let next = if index + 1 < film.frames { dither.indices(next_frame()?) } else { first.clone() };
        let changed = if index == 0 { film.whole() } else { film.changed(&shown, &current) };
        // A frame cannot make a pixel transparent. The one before must cover that pixel and be disposed of.
        let vanishing = film.bounds(&current, &next, |_, next| next == TRANSPARENT);
        let area = vanishing.map_or(changed, |vanishing| vanishing.union(changed));
        let frame = Frame {
            delay: (start_centiseconds(film, index + 1) - start_centiseconds(film, index)) as u16,
            dispose: if vanishing.is_some() { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: Some(TRANSPARENT),
            left: area.x as u16,
            top: area.y as u16,
            width: area.width as u16,
            height: area.height as u16,
            buffer: film.patch(area, &shown, &current, TRANSPARENT).into(),
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        shown = current;
        current = next;
        if vanishing.is_some() {
            for y in area.rows() {
                shown[film.index((area.x, y))..][..area.width as usize].fill(TRANSPARENT);
            }
        }
    }
    encoder.into_inner().map_err(io::Error::other)?;
    Ok(())
}

/// Rounding when frames start, not how long they last, keeps the film's length true at any rate.
fn start_centiseconds(film: Film, index: u32) -> u64 {
    u64::from(index) * 100 / u64::from(film.frames_per_second)
}
