//! Where the two pictures of a comparison come from.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use crate::files::FileError;
use crate::limits::READ_SIDE;
use crate::picture::{self, Picture, Rows, SampleByte};

/// One side of a comparison.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    /// A PNG file. It is decoded a few rows at a time.
    File(&'a Path),
    /// A picture in memory, and the file that it was drawn from.
    Drawn(&'a Path, &'a Picture),
    /// A PNG file that is not there. It compares as a picture with no pixels.
    Absent(&'a Path),
}

impl<'a> Source<'a> {
    pub(super) fn path(self) -> &'a Path {
        let (Self::File(path) | Self::Drawn(path, _) | Self::Absent(path)) = self;
        path
    }

    pub(super) fn scene(self) -> Result<Option<String>, FileError> {
        match self {
            Self::File(path) => picture::read_scene(path),
            Self::Drawn(_, picture) => Ok(picture.scene.clone()),
            Self::Absent(_) => Ok(None),
        }
    }

    pub(super) fn write_png(self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::File(path) | Self::Absent(path) => io::copy(&mut File::open(path)?, out).map(drop),
            Self::Drawn(_, picture) => picture.encode(out),
        }
    }

    pub(super) fn open(self, byte: SampleByte) -> Result<Bands<'a>, FileError> {
        Ok(match self {
            Self::File(path) => {
                Bands::Decoded { rows: Box::new(Rows::open(path, READ_SIDE, byte)?), buffer: Vec::new() }
            }
            Self::Drawn(_, picture) => {
                Bands::InMemory { size: [picture.width, picture.height], rgba: &picture.rgba }
            }
            Self::Absent(_) => Bands::InMemory { size: [0, 0], rgba: &[] },
        })
    }
}

#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub old: Source<'a>,
    pub new: Source<'a>,
}

impl<'a> Pair<'a> {
    pub fn paths(self) -> [&'a Path; 2] {
        [self.old.path(), self.new.path()]
    }
}

/// The pixels of a source, handed out from the top in bands of rows.
pub enum Bands<'a> {
    Decoded { rows: Box<Rows>, buffer: Vec<u8> },
    InMemory { size: [u32; 2], rgba: &'a [u8] },
}

impl Bands<'_> {
    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Decoded { rows, .. } => rows.size(),
            Self::InMemory { size, .. } => *size,
        }
    }

    pub fn is_16_bit(&self) -> bool {
        matches!(self, Self::Decoded { rows, .. } if rows.is_16_bit())
    }

    /// As many of `rows` as the picture has. They follow those of the call before.
    pub fn next(&mut self, rows: Range<usize>) -> Result<Band<'_>, FileError> {
        let [width, height] = self.size().map(|side| side as usize);
        let bytes = rows.start.min(height) * width * 4..rows.end.min(height) * width * 4;
        let rgba = match self {
            Self::Decoded { rows, buffer } => {
                buffer.resize(bytes.len(), 0);
                rows.read(buffer)?;
                buffer
            }
            Self::InMemory { rgba, .. } => &rgba[bytes],
        };
        Ok(Band { width, pixels: rgba.as_chunks().0 })
    }
}

pub struct Band<'a> {
    width: usize,
    pixels: &'a [[u8; 4]],
}

impl Band<'_> {
    /// A row, counted from the top of the band. It is empty below the picture.
    pub fn row(&self, index: usize) -> &[[u8; 4]] {
        self.pixels.get(index * self.width..(index + 1) * self.width).unwrap_or_default()
    }
}
