//! Looping animations, as GIF or APNG. Frames are drawn, encoded and dropped one at a time.

mod apng;
mod dither;
mod gif;
mod palette;

use std::io;
use std::path::Path;

use super::{Picture, Rect};
use crate::files::{self, FileError};
use crate::limits::RENDERED_SIDE;

/// The size and timing of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Film {
    /// Pixels from left to right, in every frame.
    pub width: u32,
    /// Pixels from top to bottom, in every frame.
    pub height: u32,
    /// Frames in one loop.
    pub frames: u32,
    /// At most 50 in a GIF, and 1000 in an APNG.
    pub frames_per_second: u32,
}

/// Gives the frame of an index, at the film's size.
type Draw<'a> = dyn FnMut(u32) -> io::Result<Picture> + 'a;

/// Replaces `path`, a `.gif` or an `.apng`, with the frames that `draw` gives for `0..film.frames`.
///
/// Frames are asked for in order, but a GIF first asks for a few from all over the film to choose its
/// colours. An error from `draw` ends the work and leaves the old file.
pub fn write<E: From<FileError>>(
    path: &Path,
    film: Film,
    mut draw: impl FnMut(u32) -> Result<Picture, E>,
) -> Result<(), E> {
    let refuse = |cause: String| Err(FileError::new(path, cause).into());
    let (encode, max_rate): (fn(&mut dyn io::Write, Film, &mut Draw) -> _, _) =
        match files::extension(path).as_str() {
            "gif" => (gif::encode, gif::MAX_FRAME_RATE),
            "apng" => (apng::encode, apng::MAX_FRAME_RATE),
            _ => return refuse("the name of a film ends in .gif or .apng".to_owned()),
        };
    if film.frames == 0 {
        return refuse("a film needs at least one frame".to_owned());
    }
    if !(1..=max_rate).contains(&film.frames_per_second) {
        return refuse(format!("this format plays 1 to {max_rate} frames a second"));
    }
    if film.width.min(film.height) == 0 || film.width.max(film.height) > RENDERED_SIDE {
        return refuse(format!("the limit for a film is 1 to {RENDERED_SIDE} pixels a side"));
    }

    let mut stopped_by = None;
    let written = files::write_with(path, |out| {
        encode(out, film, &mut |index| match draw(index) {
            Ok(frame) if (frame.width, frame.height) == (film.width, film.height) => Ok(frame),
            Ok(_) => Err(io::Error::other(format!("frame {index} is not the size of the film"))),
            Err(error) => {
                stopped_by = Some(error);
                Err(io::Error::other("stopped"))
            }
        })
    });
    match stopped_by {
        Some(error) => Err(error),
        None => Ok(written?),
    }
}

impl Film {
    fn whole(self) -> Rect {
        Rect::spanning(0..self.width, 0..self.height)
    }

    /// Where a pixel is in a frame's buffer.
    fn index(self, (x, y): (u32, u32)) -> usize {
        (y * self.width + x) as usize
    }

    /// The bounding box around the pixels for which `test` holds between two frames.
    fn bounds<T: Copy>(self, before: &[T], after: &[T], test: impl Fn(T, T) -> bool) -> Option<Rect> {
        let rows = before.chunks(self.width as usize).zip(after.chunks(self.width as usize));
        let spans = (0..).zip(rows).filter_map(|(y, (before, after))| {
            let mut tested = before.iter().zip(after).map(|(&before, &after)| test(before, after));
            let first = tested.clone().position(|holds| holds)? as u32;
            Some(Rect::spanning(first..tested.rposition(|holds| holds)? as u32 + 1, y..y + 1))
        });
        spans.reduce(Rect::union)
    }

    /// The box that a frame must redraw. Neither format has empty frames, so a still one redraws a pixel.
    fn changed<T: Copy + PartialEq>(self, before: &[T], after: &[T]) -> Rect {
        self.bounds(before, after, |before, after| before != after).unwrap_or(Rect::pixel(0, 0))
    }

    /// The pixels of `area` before and after.
    fn pairs<T: Copy>(self, area: Rect, before: &[T], after: &[T]) -> impl Iterator<Item = (T, T)> {
        area.pixels().map(move |at| (before[self.index(at)], after[self.index(at)]))
    }

    /// `area` of `after`, with `transparent` wherever `before` already shows the right pixel.
    ///
    /// When most of the area moves, the holes would only break up runs that compress well.
    fn patch<T: Copy + PartialEq>(self, area: Rect, before: &[T], after: &[T], transparent: T) -> Vec<T> {
        let still = self.pairs(area, before, after).filter(|(before, after)| before == after).count();
        let mostly_still = still * 3 > (area.width * area.height) as usize * 2;
        let pixel = |(before, after)| if mostly_still && before == after { transparent } else { after };
        self.pairs(area, before, after).map(pixel).collect()
    }
}
