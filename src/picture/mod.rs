//! Pictures in memory, and the files that hold them.

mod decode;
pub mod film;
mod rect;
mod scene_chunk;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

pub(crate) use decode::{Rows, SampleByte};
pub use rect::Rect;
pub use scene_chunk::read_scene;

use crate::files::{self, FileError};
use crate::limits::READ_SIDE;

/// An image of 8-bit sRGB pixels, and the scene that it shows.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Pixels from left to right.
    pub width: u32,
    /// Pixels from top to bottom.
    pub height: u32,
    /// Red, green, blue and straight alpha of each pixel, row by row from the top.
    pub rgba: Vec<u8>,
    /// The recorded scene, as text.
    pub scene: Option<String>,
}

impl Picture {
    /// Reads a PNG of any colour type and depth. Of a 16-bit sample it keeps the high byte.
    ///
    /// If the recorded scene is damaged, the pixels are still read. The scene is left out,
    /// and opening it as a scene says what is wrong.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::read_up_to(path, READ_SIDE)
    }

    /// Like [`Picture::read`], but refuses one with more than `side` pixels along a side.
    pub fn read_up_to(path: &Path, side: u32) -> Result<Self, FileError> {
        let picture = Self::of_rows(Rows::open(path, side, SampleByte::High)?, path)?;
        Ok(Self { scene: read_scene(path).unwrap_or_default(), ..picture })
    }

    /// The same for the bytes of a PNG that errors call `name`. It reads only the pixels.
    pub(crate) fn decode(png: Vec<u8>, name: &Path, side: u32) -> Result<Self, FileError> {
        Self::of_rows(Rows::new(Box::new(io::Cursor::new(png)), name, side, SampleByte::High)?, name)
    }

    fn of_rows(mut rows: Rows, path: &Path) -> Result<Self, FileError> {
        let [width, height] = rows.size();
        let mut rgba = zeroed(width as usize * height as usize * 4, path)?;
        rows.read(&mut rgba)?;
        Ok(Self { width, height, rgba, scene: None })
    }

    /// Replaces `path` with this picture as a PNG. The same picture always gives the same bytes.
    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        files::write_with(path, |out| self.encode(out))
    }

    /// A picture of one colour.
    pub fn filled([width, height]: [u32; 2], color: [u8; 4]) -> Self {
        Self { width, height, rgba: color.repeat(width as usize * height as usize), scene: None }
    }

    /// Copies `other` over this picture with its top left at `[x, y]`, as far as it fits.
    pub fn paste(&mut self, other: &Self, [x, y]: [u32; 2]) {
        let width = other.width.min(self.width - x) as usize;
        let rows = self.rgba.as_chunks_mut().0.chunks_mut(self.width as usize).skip(y as usize);
        for (row, source) in rows.zip(0..other.height) {
            row[x as usize..][..width].copy_from_slice(&other.row(source)[..width]);
        }
    }

    /// Red, green, blue and alpha at `x` from the left and `y` from the top.
    ///
    /// # Panics
    ///
    /// Outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.row(y)[x as usize]
    }

    fn row(&self, y: u32) -> &[[u8; 4]] {
        &self.rgba.as_chunks().0[y as usize * self.width as usize..][..self.width as usize]
    }

    pub(crate) fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = rgba_encoder(out, self.width, self.height).write_header()?;
        if let Some(scene) = &self.scene {
            writer.write_text_chunk(&scene_chunk::chunk_with(scene))?;
        }
        writer.write_image_data(&self.rgba)?;
        Ok(writer.finish()?)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({} x {}, scene: {:?})", self.width, self.height, self.scene)
    }
}

fn rgba_encoder<W: Write>(out: W, width: u32, height: u32) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    // On rendered pictures this compresses as well as choosing a filter for each row, and decodes in half
    // the time.
    encoder.set_filter(png::Filter::Up);
    encoder
}

/// A buffer for the pixels of `path`. A picture within the limits can still need a gigabyte, so
/// this may fail.
pub(crate) fn zeroed<T: Clone + Default>(length: usize, path: &Path) -> Result<Vec<T>, FileError> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(length).map_err(|_| {
        let mebibytes = (length * size_of::<T>()) >> 20;
        FileError::new(path, format_args!("its pixels need {mebibytes} MiB, more memory than there is"))
    })?;
    buffer.resize(length, T::default());
    Ok(buffer)
}
