//! PNG files and the scene that they carry.

use std::fs;
use std::path::Path;

use png::text_metadata::ITXtChunk;
use png::{BitDepth, ColorType};
use proptest::prelude::*;
use tempfile::tempdir;
use wayline::internals::limits::{READ_SIDE, SCENE_BYTES};
use wayline::internals::picture::{Picture, read_scene};
use wayline::internals::random::Random;

use crate::support::seeded;

/// A picture with no scene, whose pixel at each x and y is `pixel`.
pub fn painted(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Picture {
    let rgba = (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect();
    Picture { width, height, rgba, scene: None }
}

/// Writes `samples` as they are, through the `png` crate.
pub fn write_samples(path: &Path, [width, height]: [u32; 2], format: (ColorType, BitDepth), samples: &[u8]) {
    let mut encoder = png::Encoder::new(fs::File::create(path).unwrap(), width, height);
    encoder.set_color(format.0);
    encoder.set_depth(format.1);
    if format.0 == ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 4, 5, 6]);
        encoder.set_trns(&[7]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
}

/// Writes a PNG that starts with `info`, and whose chunks `fill` then adds.
fn write_chunks(path: &Path, info: png::Info, fill: impl FnOnce(&mut png::Writer<fs::File>)) {
    fill(
        &mut png::Encoder::with_info(fs::File::create(path).unwrap(), info).unwrap().write_header().unwrap(),
    );
}

fn write_with_text_last(path: &Path, chunks: &[ITXtChunk]) {
    write_chunks(path, png::Info::with_size(1, 1), |writer| {
        writer.write_image_data(&[9]).unwrap();
        for chunk in chunks {
            writer.write_text_chunk(chunk).unwrap();
        }
    });
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_picture_survives_its_file(width in 1..40u32, height in 1..40u32, seed: u64, scene: Option<String>) {
        let (folder, mut random) = (tempdir().unwrap(), Random::new(seed));
        let picture = Picture { scene, ..painted(width, height, |_, _| (random.bits() as u32).to_le_bytes()) };
        let [first, second] = ["a.png", "b.png"].map(|name| folder.path().join(name));
        picture.write(&first).unwrap();
        picture.write(&second).unwrap();
        prop_assert_eq!(Picture::read(&first).unwrap(), picture);
        prop_assert_eq!(fs::read(first).unwrap(), fs::read(second).unwrap());
    }
}

#[test]
fn every_color_type_and_depth_reads_as_rgba() {
    use {BitDepth::*, ColorType::*};
    let cases: [(_, &[u8], _); 9] = [
        ((Grayscale, One), &[0b0100_0000], [[0, 0, 0, 255], [255; 4]]),
        ((Grayscale, Four), &[0x1e], [[17, 17, 17, 255], [238, 238, 238, 255]]),
        ((Grayscale, Sixteen), &[1, 2, 3, 4], [[1, 1, 1, 255], [3, 3, 3, 255]]),
        ((GrayscaleAlpha, Eight), &[1, 2, 3, 4], [[1, 1, 1, 2], [3, 3, 3, 4]]),
        ((GrayscaleAlpha, Sixteen), &[1, 0, 2, 0, 3, 0, 4, 0], [[1, 1, 1, 2], [3, 3, 3, 4]]),
        ((Indexed, Two), &[0b0100_0000], [[4, 5, 6, 255], [1, 2, 3, 7]]),
        ((Rgb, Eight), &[1, 2, 3, 4, 5, 6], [[1, 2, 3, 255], [4, 5, 6, 255]]),
        ((Rgb, Sixteen), &[1, 9, 2, 9, 3, 9, 4, 9, 5, 9, 6, 9], [[1, 2, 3, 255], [4, 5, 6, 255]]),
        ((Rgba, Sixteen), &[1, 9, 2, 9, 3, 9, 4, 9, 5, 9, 6, 9, 7, 9, 8, 9], [[1, 2, 3, 4], [5, 6, 7, 8]]),
    ];
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.png");
    for (format, samples, expected) in cases {
        write_samples(&path, [2, 1], format, samples);
        let picture = Picture::read(&path).unwrap();
        assert_eq!([picture.pixel(0, 0), picture.pixel(1, 0)], expected, "{format:?}");
    }
}

#[test]
fn an_interlaced_file_reads_in_order() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.png");
    // The passes of a 3 x 3 image whose pixels count from 1. Each row starts with its filter, 0.
    let passes = [0, 1, 0, 3, 0, 7, 9, 0, 2, 0, 8, 0, 4, 5, 6];
    let mut compressed = Vec::new();
    std::io::copy(&mut flate2::read::ZlibEncoder::new(&passes[..], Default::default()), &mut compressed)
        .unwrap();
    let mut info = png::Info::with_size(3, 3);
    info.interlaced = true;
    write_chunks(&path, info, |writer| writer.write_chunk(png::chunk::IDAT, &compressed).unwrap());
    let grey = |x, y| (y * 3 + x + 1) as u8;
    assert_eq!(
        Picture::read(&path).unwrap(),
        painted(3, 3, |x, y| [grey(x, y), grey(x, y), grey(x, y), 255])
    );
}

#[test]
fn a_file_cut_anywhere_is_an_error() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.png");
    Picture { scene: Some("a = 1".into()), ..painted(5, 5, |x, y| [x as u8, y as u8, 0, 255]) }
        .write(&path)
        .unwrap();
    let whole = fs::read(&path).unwrap();
    for length in 0..whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        let error = Picture::read(&path).unwrap_err().to_string();
        assert!(error.contains("a.png") && error.contains("truncated"), "at {length}: {error}");
    }
}

#[test]
fn the_size_limit_is_checked_from_the_header() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.png");
    for (width, height) in [(READ_SIDE + 1, 1), (1, READ_SIDE + 1), (i32::MAX as u32, i32::MAX as u32)] {
        write_chunks(&path, png::Info::with_size(width, height), |_| {});
        assert!(Picture::read(&path).unwrap_err().cause.contains("limit of 16384"));
    }
    painted(READ_SIDE, 1, |_, _| [0; 4]).write(&path).unwrap();
    assert_eq!(Picture::read(&path).unwrap().width, READ_SIDE);
}

#[test]
fn other_programs_find_the_scene_before_the_pixels() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.png");
    for scene in ["name = \"é\"".to_owned(), "#.".repeat(50_000)] {
        Picture { scene: Some(scene.clone()), ..painted(1, 1, |_, _| [0; 4]) }.write(&path).unwrap();
        let bytes = fs::read(&path).unwrap();
        assert!(bytes.len() < 5000);
        let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let chunk = &reader.info().utf8_text[0];
        assert_eq!((chunk.keyword.as_str(), &chunk.get_text().unwrap()), ("wayline", &scene));
        assert_eq!(read_scene(&path).unwrap(), Some(scene));
    }
}

#[test]
fn the_scene_is_found_after_the_pixels_among_other_text() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.png");
    let mut chunks = vec![ITXtChunk::new("a", ""), ITXtChunk::new("waylines", "other")];
    write_with_text_last(&path, &chunks);
    assert_eq!(read_scene(&path).unwrap(), None);
    chunks.push(ITXtChunk::new("wayline", "scene"));
    chunks[2].language_tag = "en".into();
    write_with_text_last(&path, &chunks);
    assert_eq!(read_scene(&path).unwrap().as_deref(), Some("scene"));
}

#[test]
fn a_scene_past_the_limit_is_refused_compressed_or_not() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.png");
    for compressed in [true, false] {
        let mut chunk = ITXtChunk::new("wayline", " ".repeat(SCENE_BYTES as usize + 1));
        chunk.compressed = compressed;
        write_with_text_last(&path, &[chunk]);
        assert!(read_scene(&path).unwrap_err().cause.contains("limit of 32 MiB"));
    }
}

#[test]
fn a_damaged_scene_is_an_error_that_leaves_the_pixels_readable() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.png");
    write_with_text_last(&path, &[ITXtChunk::new("wayline", "~")]);
    let mut bytes = fs::read(&path).unwrap();
    let last_of_text = bytes.len() - 17;
    bytes[last_of_text] ^= 1;
    fs::write(&path, bytes).unwrap();
    assert!(read_scene(&path).unwrap_err().to_string().contains("recorded scene: the chunk is damaged"));
    assert_eq!(Picture::read(&path).unwrap(), painted(1, 1, |_, _| [9, 9, 9, 255]));
}
