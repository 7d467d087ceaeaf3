//! Films, as GIF, APNG, MP4 or WebM. A frame is encoded while the next is drawn, and then dropped.

mod apng;
mod dither;
mod gif;
mod palette;
mod video;

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::mpsc;

use super::{Picture, Rect};
use crate::choice::{Choice, choice};
use crate::files::{self, FileError};
use crate::limits::RENDERED_SIDE;
pub use video::check_ffmpeg;

/// How many drawn frames may wait for the encoder.
const QUEUED_FRAMES: usize = 2;

choice! {
    /// A kind of film, named by its extension.
    Format {
        /// 255 colours, in a loop.
        Gif = "gif",
        /// Lossless, in a loop.
        Apng = "apng",
        /// H.264, through ffmpeg.
        Mp4 = "mp4",
        /// VP9, through ffmpeg.
        Webm = "webm",
    }
}

impl Format {
    /// The one that `path` is named for.
    pub fn of(path: &Path) -> Result<Self, FileError> {
        let extension = files::extension(path);
        let found = Self::ALL.iter().copied().find(|format| format.name() == extension);
        found.ok_or_else(|| FileError::new(path, "the name of a film ends in .gif, .apng, .mp4 or .webm"))
    }

    /// Whether ffmpeg writes it. Such a film plays once, where the others loop.
    pub fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm)
    }

    /// The most frames that it plays in a second.
    pub fn max_rate(self) -> u32 {
        match self {
            Self::Gif => gif::MAX_FRAME_RATE,
            Self::Apng => apng::MAX_FRAME_RATE,
            Self::Mp4 | Self::Webm => video::MAX_FRAME_RATE,
        }
    }
}

/// The size and timing of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Film {
    /// Pixels from left to right, in every frame.
    pub width: u32,
    /// Pixels from top to bottom, in every frame.
    pub height: u32,
    /// Frames in one loop.
    pub frames: u32,
    /// At most the format's [`Format::max_rate`].
    pub frames_per_second: u32,
}

/// Waits for the next frame, which has the film's size.
type NextFrame<'a> = dyn FnMut() -> io::Result<Picture> + 'a;

/// Replaces `path` with the frames that `draw` gives for `0..film.frames`, in the format of its extension.
///
/// Frames are asked for in order, but a GIF first asks for a few from all over the film to choose its
/// colours. An error from `draw` ends the work and leaves the old file.
pub fn write<E: From<FileError>>(
    path: &Path,
    film: Film,
    mut draw: impl FnMut(u32) -> Result<Picture, E>,
) -> Result<(), E> {
    let refuse = |cause: String| Err(FileError::new(path, cause).into());
    let format = Format::of(path)?;
    if film.frames == 0 {
        return refuse("a film needs at least one frame".to_owned());
    }
    if !(1..=format.max_rate()).contains(&film.frames_per_second) {
        return refuse(format!("this format plays 1 to {} frames a second", format.max_rate()));
    }
    if film.width.min(film.height) == 0 || film.width.max(film.height) > RENDERED_SIDE {
        return refuse(format!("the limit for a film is 1 to {RENDERED_SIDE} pixels a side"));
    }

    std::thread::scope(|scope| {
        let (sender, drawn) = mpsc::sync_channel(QUEUED_FRAMES);
        let encoder = scope.spawn(move || {
            let next = &mut || drawn.recv().map_err(io::Error::other);
            files::write_with(path, |out| match format {
                Format::Gif => gif::encode(out, film, next),
                Format::Apng => apng::encode(out, film, next),
                Format::Mp4 | Format::Webm => video::encode(out, film, format, next),
            })
        });
        let samples = gif::sampled_frames(film).filter(|_| format == Format::Gif);
        // Returning early drops the sender, which fails the encoder before it replaces anything.
        for index in samples.chain(0..film.frames) {
            let frame = draw(index)?;
            if (frame.width, frame.height) != (film.width, film.height) {
                return refuse(format!("frame {index} is not the size of the film"));
            }
            if sender.send(frame).is_err() {
                break;
            }
        }
        Ok(encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })
}

impl Film {
    fn whole(self) -> Rect {
        Rect::spanning(0..self.width, 0..self.height)
    }

    /// Where a pixel is in a frame's buffer.
    fn index(self, (x, y): (u32, u32)) -> usize {
        (y * self.width + x) as usize
    }

    /// The bounding box around the pixels that differ between two frames, and for which `test` holds.
    fn bounds<T: Copy + PartialEq>(
        self,
        before: &[T],
        after: &[T],
        test: impl Fn(T, T) -> bool,
    ) -> Option<Rect> {
        let rows = before.chunks(self.width as usize).zip(after.chunks(self.width as usize));
        let spans = (0..).zip(rows).filter_map(|(y, (before, after))| {
            let holds = |x: &usize| before[*x] != after[*x] && test(before[*x], after[*x]);
            let first = changed_blocks(before, after).flatten().find(holds)? as u32;
            let last = changed_blocks(before, after).flatten().rfind(holds)? as u32;
            Some(Rect::spanning(first..last + 1, y..y + 1))
        });
        spans.reduce(Rect::union)
    }

    /// The box that a frame must redraw. Neither format has empty frames, so a still one redraws a pixel.
    fn changed<T: Copy + PartialEq>(self, before: &[T], after: &[T]) -> Rect {
        self.bounds(before, after, |_, _| true).unwrap_or(Rect::pixel(0, 0))
    }

    /// The rows of `area` in a frame.
    fn rows<T>(self, area: Rect, frame: &[T]) -> impl Iterator<Item = &[T]> {
        area.rows().map(move |y| &frame[self.index((area.x, y))..][..area.width as usize])
    }

    /// `area` of a frame.
    fn cut<T: Copy>(self, area: Rect, frame: &[T]) -> Vec<T> {
        self.rows(area, frame).collect::<Vec<_>>().concat()
    }

    /// `area` of `after`, with `transparent` wherever `before` already shows the right pixel.
    ///
    /// When most of the area moves, the holes would only break up runs that compress well.
    fn patch<T: Copy + PartialEq>(self, area: Rect, before: &[T], after: &[T], transparent: T) -> Vec<T> {
        let mut patch = vec![transparent; (area.width * area.height) as usize];
        let mut moved = 0;
        let rows = self.rows(area, before).zip(self.rows(area, after));
        for (row, (before, after)) in patch.chunks_mut(area.width as usize).zip(rows) {
            for block in changed_blocks(before, after) {
                for x in block.filter(|&x| before[x] != after[x]) {
                    row[x] = after[x];
                    moved += 1;
                }
            }
        }
        if 3 * moved < patch.len() { patch } else { self.cut(area, after) }
    }
}

/// The blocks of a row in which some pixel differs. Comparing a whole block is many times faster than comparing its
/// pixels, and most of a frame stands still.
fn changed_blocks<T: PartialEq>(before: &[T], after: &[T]) -> impl DoubleEndedIterator<Item = Range<usize>> {
    const BLOCK: usize = 64;
    let length = if before == after { 0 } else { before.len() };
    let blocks = (0..length.div_ceil(BLOCK)).map(move |block| block * BLOCK..length.min((block + 1) * BLOCK));
    blocks.filter(move |block| before[block.clone()] != after[block.clone()])
}
