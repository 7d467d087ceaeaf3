//! MP4 and WebM, by piping raw frames to ffmpeg.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};

use super::{Film, Format, NextFrame};
use crate::choice::Choice;
use crate::picture::Picture;

/// Frames a second.
pub const MAX_FRAME_RATE: u32 = 240;

/// H.264 as every browser and chat program plays it, with its index first so that it starts at once.
const H264: &str = "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart";
const VP9: &str = "-c:v libvpx-vp9 -crf 22 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1";
/// Without these tags a player guesses the colours from the size.
const COLORS: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
/// Colour is stored for squares of four pixels, so each side is made even.
const FILTERS: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=black@0,scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd";

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn not_started(error: &io::Error) -> io::Error {
    let cause = if error.kind() == io::ErrorKind::NotFound {
        "is not on the PATH".to_owned()
    } else {
        format!("does not start ({error})")
    };
    io::Error::other(format!(
        "MP4 and WebM need ffmpeg, which {cause}. Install it (apt install ffmpeg, brew install ffmpeg or \
         winget install ffmpeg), or make a .gif or .apng"
    ))
}

/// Fails with advice if ffmpeg cannot be run.
pub fn check_ffmpeg() -> io::Result<()> {
    ffmpeg().arg("-version").status().map(drop).map_err(|error| not_started(&error))
}

pub fn encode(out: &mut dyn Write, film: Film, format: Format, next: &mut NextFrame) -> io::Result<()> {
    let first = next()?;
    let is_opaque = first.rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == 255);
    let keeps_alpha = format == Format::Webm && !is_opaque;
    // ffmpeg goes back to write the index, so it needs a file rather than a pipe.
    let folder = tempfile::tempdir()?;
    let encoded = folder.path().join("film").with_extension(format.name());
    let log = folder.path().join("log");
    let Film { width, height, frames_per_second, .. } = film;
    let arguments = format!(
        "-v error -f rawvideo -pix_fmt rgba -video_size {width}x{height} -framerate {frames_per_second} \
         -i pipe:0 -vf {FILTERS} {COLORS} {} -pix_fmt {}",
        if format == Format::Mp4 { H264 } else { VP9 },
        if keeps_alpha { "yuva420p" } else { "yuv420p" },
    );
    let mut child = ffmpeg()
        .args(arguments.split(' '))
        .arg(&encoded)
        .stdin(Stdio::piped())
        .stderr(File::create(&log)?)
        .spawn()
        .map_err(|error| not_started(&error))?;

    let mut pipe = child.stdin.take().expect("it is piped");
    let mut send = |mut frame: Picture| {
        if !is_opaque && !keeps_alpha {
            lay_on_black(&mut frame);
        }
        pipe.write_all(&frame.rgba)
    };
    let sent = send(first).and_then(|()| (1..film.frames).try_for_each(|_| send(next()?)));
    drop(pipe);
    let status = child.wait()?;
    if !status.success() {
        let said = String::from_utf8_lossy(&fs::read(&log)?).lines().next().map(str::to_owned);
        return Err(io::Error::other(format!("ffmpeg failed: {}", said.unwrap_or(status.to_string()))));
    }
    sent?;
    io::copy(&mut File::open(encoded)?, out).map(drop)
}

fn lay_on_black(picture: &mut Picture) {
    for pixel in picture.rgba.as_chunks_mut::<4>().0 {
        let [red, green, blue, _] =
            pixel.map(|channel| (u16::from(channel) * u16::from(pixel[3]) / 255) as u8);
        *pixel = [red, green, blue, 255];
    }
}
