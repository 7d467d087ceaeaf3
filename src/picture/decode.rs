//! Decoding a PNG a few rows at a time, so that a reader need not hold all of it.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use png::{BitDepth, DecodingError, Transformations};

use super::zeroed;
use crate::files::FileError;

/// Which half of a 16-bit sample to read. An 8-bit sample widens by repeating, so it is both.
#[derive(Clone, Copy)]
pub(crate) enum SampleByte {
    High,
    Low,
}

/// A file, or its bytes in memory.
pub(crate) trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// The rows of a PNG file as 8-bit RGBA, from the top.
pub(crate) struct Rows {
    path: PathBuf,
    reader: png::Reader<BufReader<Box<dyn Source>>>,
    byte: SampleByte,
    /// Samples as the file has them: one row, or all of an interlaced file, whose rows come out of order.
    samples: Vec<u8>,
    row_bytes: usize,
    next_row: usize,
}

impl Rows {
    /// Reads up to the pixels, and refuses more than `side` pixels along a side.
    pub fn open(path: &Path, side: u32, byte: SampleByte) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|cause| FileError::new(path, cause))?;
        Self::new(Box::new(file), path, side, byte)
    }

    /// The same for a `source` that errors call `path`.
    pub fn new(source: Box<dyn Source>, path: &Path, side: u32, byte: SampleByte) -> Result<Self, FileError> {
        let mut decoder = png::Decoder::new(BufReader::with_capacity(1 << 16, source));
        decoder.set_transformations(Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(|cause| unreadable(path, cause))?.size();
        if width.max(height) > side {
            let cause = format!("{width} x {height} pixels is past the limit of {side} pixels a side");
            return Err(FileError::new(path, cause));
        }
        let reader = decoder.read_info().map_err(|cause| unreadable(path, cause))?;
        if reader.info().frame_control.is_some_and(|frame| (frame.width, frame.height) != (width, height)) {
            return Err(FileError::new(path, "not a readable PNG: its first frame does not fill it"));
        }
        let (color, depth) = reader.output_color_type();
        let row_bytes = width as usize * color.samples() * (depth as usize / 8);
        let held_rows = if reader.info().interlaced { height as usize } else { 1 };
        let samples = zeroed(row_bytes * held_rows, path)?;
        Ok(Self { path: path.to_owned(), reader, byte, samples, row_bytes, next_row: 0 })
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.reader.info().size().into()
    }

    /// Whether samples have 16 bits.
    pub fn is_16_bit(&self) -> bool {
        self.reader.info().bit_depth == BitDepth::Sixteen
    }

    /// Fills `rgba` with the next rows. Reading the last one also checks that the file ends properly.
    pub fn read(&mut self, rgba: &mut [u8]) -> Result<(), FileError> {
        for row in rgba.chunks_exact_mut(self.size()[0] as usize * 4) {
            self.read_row(row).map_err(|cause| unreadable(&self.path, cause))?;
        }
        Ok(())
    }

    fn read_row(&mut self, rgba: &mut [u8]) -> Result<(), DecodingError> {
        let is_16_bit = self.is_16_bit();
        let interlaced = self.reader.info().interlaced;
        if !interlaced {
            self.reader.read_row(&mut self.samples)?;
        } else if self.next_row == 0 {
            self.reader.next_frame(&mut self.samples)?;
        }
        let start = if interlaced { self.next_row * self.row_bytes } else { 0 };
        let mut row = &mut self.samples[start..][..self.row_bytes];
        if is_16_bit {
            for sample in 0..row.len() / 2 {
                row[sample] = row[sample * 2 + self.byte as usize];
            }
            row = &mut row[..self.row_bytes / 2];
        }
        expand_to_rgba(row, rgba.as_chunks_mut().0);

        self.next_row += 1;
        if self.next_row == self.size()[1] as usize {
            self.reader.finish()?;
        }
        Ok(())
    }
}

/// Turns a row of grey, grey and alpha, RGB or RGBA into RGBA.
fn expand_to_rgba(samples: &[u8], pixels: &mut [[u8; 4]]) {
    fn convert<const N: usize>(samples: &[u8], pixels: &mut [[u8; 4]], rgba: impl Fn([u8; N]) -> [u8; 4]) {
        for (pixel, &samples) in pixels.iter_mut().zip(samples.as_chunks().0) {
            *pixel = rgba(samples);
        }
    }
    match samples.len() / pixels.len() {
        1 => convert(samples, pixels, |[grey]| [grey, grey, grey, 255]),
        2 => convert(samples, pixels, |[grey, alpha]| [grey, grey, grey, alpha]),
        3 => convert(samples, pixels, |[red, green, blue]| [red, green, blue, 255]),
        _ => pixels.as_flattened_mut().copy_from_slice(samples),
    }
}

pub(super) fn unreadable(path: &Path, cause: impl Into<DecodingError>) -> FileError {
    match cause.into() {
        DecodingError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
            FileError::new(path, "not a readable PNG: the file is truncated")
        }
        DecodingError::IoError(cause) => FileError::new(path, cause),
        cause => FileError::new(path, format_args!("not a readable PNG: {cause}")),
    }
}
