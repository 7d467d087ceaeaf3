//! GIF and APNG films, played back by the rules of each format.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use proptest::prelude::*;
use tempfile::tempdir;
use wayline::internals::files::FileError;
use wayline::internals::picture::Picture;
use wayline::internals::picture::film::{self, Film};

use crate::pictures::painted;
use crate::support::seeded;

/// What a player shows, and for how many seconds.
type Shown = (Picture, f64);

/// Lays `patch`, which is `width` wide, on `canvas`.
fn lay(canvas: &mut Picture, [left, top, width]: [u32; 3], patch: &[u8], blend: bool) {
    for (index, pixel) in (0..).zip(patch.chunks(4)).filter(|(_, pixel)| !blend || pixel[3] > 0) {
        assert!(!blend || pixel[3] == 255);
        let at = ((top + index / width) * canvas.width + left + index % width) as usize * 4;
        canvas.rgba[at..at + 4].copy_from_slice(pixel);
    }
}

/// Two loops on one canvas, so that whatever the first leaves behind shows in the second.
fn play_gif(path: &Path) -> Vec<Shown> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(path).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let mut canvas = painted(decoder.width().into(), decoder.height().into(), |_, _| [0; 4]);
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    let show = |frame: &gif::Frame| {
        let place = [frame.left, frame.top, frame.width].map(u32::from);
        lay(&mut canvas, place, &frame.buffer, true);
        let shown = (canvas.clone(), f64::from(frame.delay) / 100.0);
        if frame.dispose == gif::DisposalMethod::Background {
            lay(&mut canvas, place, &vec![0; frame.buffer.len()], false);
        }
        shown
    };
    let mut shown: Vec<Shown> = frames.iter().chain(&frames).map(show).collect();
    assert_eq!(shown.split_off(frames.len()), shown);
    shown
}

fn play_apng(path: &Path) -> Vec<Shown> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let control = reader.info().animation_control.unwrap();
    assert_eq!(control.num_plays, 0);
    let mut canvas = painted(reader.info().width, reader.info().height, |_, _| [0; 4]);
    let mut patch = canvas.rgba.clone();
    let show = |_| {
        let length = reader.next_frame(&mut patch).unwrap().buffer_size();
        let frame = reader.info().frame_control.unwrap();
        assert_eq!(frame.dispose_op, png::DisposeOp::None);
        let blend = frame.blend_op == png::BlendOp::Over;
        lay(&mut canvas, [frame.x_offset, frame.y_offset, frame.width], &patch[..length], blend);
        (canvas.clone(), f64::from(frame.delay_num) / f64::from(frame.delay_den))
    };
    (0..control.num_frames).map(show).collect()
}

/// Writes `frames` at 30 a second. Gives what a player shows of them, and the size of the file.
fn record(name: &str, frames: &[Picture]) -> (Vec<Picture>, u64) {
    let folder = tempdir().unwrap();
    let path = folder.path().join(name);
    let Picture { width, height, .. } = frames[0];
    let film = Film { width, height, frames: frames.len() as u32, frames_per_second: 30 };
    film::write::<FileError>(&path, film, |index| Ok(frames[index as usize].clone())).unwrap();
    let shown = if name.ends_with(".gif") { play_gif(&path) } else { play_apng(&path) };
    let seconds: f64 = shown.iter().map(|(_, seconds)| seconds).sum();
    assert!((seconds - frames.len() as f64 / 30.0).abs() < 0.01, "it lasts {seconds} s");
    (shown.into_iter().map(|(picture, _)| picture).collect(), fs::metadata(path).unwrap().len())
}

/// Frames that each set a few pixels of the one before to one of `colors`.
fn edits(colors: &'static [[u8; 4]]) -> impl Strategy<Value = Vec<Picture>> {
    let color = || prop::sample::select(colors);
    let frames = prop::collection::vec(prop::collection::vec((0..35usize, color()), 0..12), 1..8);
    (color(), frames).prop_map(|(ground, frames)| {
        let mut picture = painted(7, 5, |_, _| ground);
        let edit = |edits: Vec<(usize, [u8; 4])>| {
            for (at, color) in edits {
                picture.rgba.as_chunks_mut().0[at] = color;
            }
            picture.clone()
        };
        frames.into_iter().map(edit).collect()
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn an_apng_is_lossless(frames in edits(&[[0; 4], [9, 8, 7, 100], [200, 0, 0, 255], [0, 90, 0, 255]])) {
        prop_assert_eq!(record("a.apng", &frames).0, frames);
    }

    #[test]
    fn a_gif_of_few_colors_is_lossless(frames in edits(&[[0; 4], [201, 3, 0, 255], [0, 90, 255, 255]])) {
        prop_assert_eq!(record("a.gif", &frames).0, frames);
    }
}

/// Two small lights that cross a gradient of far more than 255 colours, along its top and bottom.
fn lights_on_a_gradient(frames: u32) -> Vec<Picture> {
    let frame = |index| {
        painted(192, 128, |x, y| match (x / 4, y / 4) {
            place if place == (index, 0) || place == (47 - index, 31) => [255, 250, 40, 255],
            _ => [20 + x as u8 / 2, 30 + y as u8, 160 - (x + y) as u8 / 3, 255],
        })
    };
    (0..frames).map(frame).collect()
}

#[test]
fn a_gif_has_no_bands_and_no_flicker() {
    let frames = lights_on_a_gradient(20);
    let (shown, _) = record("a.gif", &frames);
    let still = |picture: &Picture| picture.rgba[192 * 4 * 4..192 * 4 * 124].to_vec();
    assert!(shown.iter().all(|picture| still(picture) == still(&shown[0])));
    assert_eq!(shown[7].pixel(29, 1), [255, 250, 40, 255]);

    // A band is an error that does not average out over a few pixels.
    let mut errors = Vec::new();
    for (column, row, channel) in
        (0..48 * 30 * 3).map(|index| (index % 48, 1 + index / 48 % 30, index / 1440))
    {
        let mean = |picture: &Picture| {
            let tile =
                (0..16).map(|at| picture.pixel(column * 4 + at % 4, row * 4 + at / 4)[channel as usize]);
            tile.map(f64::from).sum::<f64>() / 16.0
        };
        errors.push((mean(&shown[0]) - mean(&frames[0])).abs());
    }
    let typical = errors.iter().sum::<f64>() / errors.len() as f64;
    assert!(typical < 0.5, "{typical}");
}

#[test]
fn what_stands_still_is_stored_once() {
    for name in ["a.gif", "a.apng"] {
        let mut random = wayline::internals::random::Random::new(1);
        let grain: Vec<u8> =
            (0..192 * 128 * 4).map(|at| if at % 4 == 1 { random.below(32) as u8 } else { 0 }).collect();
        let mut frames = lights_on_a_gradient(20);
        frames
            .iter_mut()
            .flat_map(|frame| frame.rgba.iter_mut().zip(&grain))
            .for_each(|(byte, grain)| *byte ^= grain);
        let [one, twenty] = [&frames[..1], &frames].map(|frames| record(name, frames).1);
        assert!(twenty < one * 2, "{name}: {one} and {twenty} bytes");
    }
}

#[test]
fn changes_anywhere_in_a_wide_row_are_kept() {
    let places = [0, 63, 64, 127, 128, 199];
    let frames =
        places.map(|place| {
            painted(200, 2, |x, y| {
                if y == 1 && (x == place || x == 199 - place) { [201, 3, 0, 255] } else { [0; 4] }
            })
        });
    for name in ["a.gif", "a.apng"] {
        assert!(record(name, &frames).0 == frames, "{name}");
    }
}

#[test]
fn a_gif_shows_half_opacity_as_half_the_pixels() {
    let (shown, _) = record("a.gif", &[painted(8, 8, |_, _| [10, 20, 30, 128])]);
    assert_eq!(shown[0].rgba.chunks(4).filter(|pixel| pixel[3] == 255).count(), 32);
}

#[test]
fn a_film_that_fails_leaves_the_old_file() {
    let folder = tempdir().unwrap();
    let film = Film { width: 2, height: 2, frames: 40, frames_per_second: 25 };
    let cancelled = FileError::new(Path::new("caller"), "cancelled");
    let draw = |index| if index == 38 { Err(cancelled.clone()) } else { Ok(painted(2, 2, |_, _| [0; 4])) };
    for (name, film, message) in [
        ("a.gif", film, "caller: cancelled"),
        ("a.apng", film, "caller: cancelled"),
        ("a.mp4", film, "caller: cancelled"),
        ("a.avi", film, ".gif, .apng, .mp4 or .webm"),
        ("a.gif", Film { frames: 0, ..film }, "at least one frame"),
        ("a.gif", Film { frames_per_second: 60, ..film }, "1 to 50 frames a second"),
        ("a.apng", Film { frames_per_second: 0, ..film }, "1 to 1000 frames a second"),
        ("a.gif", Film { width: 8193, ..film }, "8192"),
        ("a.apng", Film { width: 3, ..film }, "frame 0 is not the size"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let error = film::write(&path, film, draw).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}
