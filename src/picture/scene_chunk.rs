//! The scene that a PNG carries: an `iTXt` chunk with the keyword `wayline`.
//!
//! The `png` crate keeps every text chunk that it passes and drops a damaged one silently, so
//! this walks the chunks itself: it steps over the pixels and holds nothing but the scene.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use flate2::Crc;
use flate2::bufread::ZlibDecoder;
use png::text_metadata::ITXtChunk;

use super::decode::unreadable;
use crate::files::{FileError, ParseError, Place};
use crate::limits::SCENE_BYTES;

const SIGNATURE: [u8; 8] = *b"\x89PNG\r\n\x1a\n";
const KEYWORD: &str = "wayline";
/// A longer scene is compressed. A shorter one stays legible to any tool.
const PLAIN_BYTES: usize = 16 << 10;
/// What a chunk may hold besides its text: flags, a language and a translated keyword.
const FIELD_BYTES: u64 = 1 << 10;

/// The scene recorded in a PNG, before or after its pixels, which are not decoded.
pub fn read_scene(path: &Path) -> Result<Option<String>, FileError> {
    let chunk = find(path).map_err(|cause| unreadable(path, cause))?;
    let fault = |cause| ParseError::new(Place::Part("recorded scene".to_owned()), cause).in_file(path);
    chunk.map(|(file, length)| read_text(file, length).map_err(fault)).transpose()
}

pub(super) fn chunk_with(scene: &str) -> ITXtChunk {
    let mut chunk = ITXtChunk::new(KEYWORD, scene);
    chunk.compressed = scene.len() > PLAIN_BYTES;
    chunk
}

/// The file from just after the keyword, and how much of the chunk is left.
fn find(path: &Path) -> io::Result<Option<(BufReader<File>, u64)>> {
    let mut file = BufReader::new(File::open(path)?);
    if read_bytes(&mut file)? != SIGNATURE {
        return Err(io::Error::other("not a readable PNG: it does not start like one"));
    }
    loop {
        let mut left = u64::from(u32::from_be_bytes(read_bytes(&mut file)?));
        match &read_bytes(&mut file)? {
            b"IEND" => return Ok(None),
            b"iTXt" if left > KEYWORD.len() as u64 => {
                let keyword: [u8; KEYWORD.len() + 1] = read_bytes(&mut file)?;
                left -= keyword.len() as u64;
                if keyword.strip_suffix(b"\0") == Some(KEYWORD.as_bytes()) {
                    return Ok(Some((file, left)));
                }
            }
            _ => {}
        }
        file.seek_relative(left as i64 + size_of::<u32>() as i64)?;
    }
}

fn read_text(mut file: impl Read, length: u64) -> io::Result<String> {
    let too_large = || io::Error::other(format!("larger than the limit of {} MiB", SCENE_BYTES >> 20));
    let damaged = || io::Error::other("the chunk is damaged");
    if length > SCENE_BYTES + FIELD_BYTES {
        return Err(too_large());
    }
    let mut body = vec![0; length as usize];
    let stated_sum =
        file.read_exact(&mut body).and_then(|()| read_bytes(&mut file)).map_err(|_| damaged())?;
    let mut sum = Crc::new();
    for part in [b"iTXt", KEYWORD.as_bytes(), b"\0", &body] {
        sum.update(part);
    }
    if sum.sum().to_be_bytes() != stated_sum {
        return Err(damaged());
    }

    let ([compressed, _method], fields) = body.split_first_chunk().ok_or_else(damaged)?;
    let stored = fields.splitn(3, |&byte| byte == 0).nth(2).ok_or_else(damaged)?;
    let mut text = Vec::new();
    if *compressed == 0 {
        text.extend_from_slice(stored);
    } else {
        ZlibDecoder::new(stored).take(SCENE_BYTES + 1).read_to_end(&mut text)?;
    }
    if text.len() as u64 > SCENE_BYTES {
        return Err(too_large());
    }
    String::from_utf8(text).map_err(io::Error::other)
}

fn read_bytes<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
