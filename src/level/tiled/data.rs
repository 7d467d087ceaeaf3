//! Decoding the tiles of a chunk.

use std::borrow::Cow;
use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::model::{Chunk, Data};
use crate::level::lookup::shortened;
use crate::level::numbers::{check_count, parse_list};

impl Chunk<'_> {
    /// Its tiles, row after row. The caller has checked its size.
    pub fn gids(&self, compression: &str) -> Result<Cow<'_, [u32]>, String> {
        let count = self.width as usize * self.height as usize;
        let gids: Cow<[u32]> = match &self.data {
            Data::Decoded(gids) => gids.into(),
            Data::List(list) => parse_list(list, count)?.into(),
            Data::Base64(text) => {
                let bytes = unpack(text, compression, 4 * (count + 1))
                    .map_err(|cause| format!("its tiles cannot be unpacked: {cause}"))?;
                bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect()
            }
        };
        check_count(gids.len(), count)?;
        Ok(gids)
    }
}

/// The bytes that `text` holds. Inflating stops at `limit`, however much there is.
fn unpack(text: &str, compression: &str, limit: usize) -> io::Result<Vec<u8>> {
    let packed = BASE64_STANDARD
        .decode(text.split_ascii_whitespace().collect::<String>())
        .map_err(io::Error::other)?;
    let reader: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&*packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&*packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&*packed).map_err(io::Error::other)?),
        other => return Err(io::Error::other(format!("{:?} is not zlib, gzip or zstd", shortened(other)))),
    };
    let mut bytes = Vec::with_capacity(limit);
    reader.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
