//! `wayline compare` against the native odiff binary, as whole commands on a 4K pair.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use glam::{Vec2, Vec3, vec2, vec3};
use wayline::internals::picture::Picture;

const SIZE: [u32; 2] = [3840, 2160];
const ROUNDS: usize = 15;
const WAYLINE_DIFFERENT: i32 = 1;
const ODIFF_DIFFERENT: i32 = 22;

/// Prints how many times as fast as odiff Wayline is, with and without a diff, on two encoders' files.
pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let (ours, theirs) =
        ([file("old.png"), file("new.png")], [file("old-magick.png"), file("new-magick.png")]);
    for ((ours, theirs), bend) in ours.iter().zip(&theirs).zip([0.20, 0.23]) {
        screenshot(bend).write(ours).unwrap();
        let converted =
            Command::new("convert").args([ours, theirs]).status().expect("ImageMagick is installed");
        assert!(converted.success());
    }

    for (encoder, pair) in [("Wayline", &ours), ("ImageMagick", &theirs)] {
        for (work, diff) in [("verdict", None), ("with a diff", Some(file("diff.png")))] {
            let mut wayline = Command::new(env!("CARGO_BIN_EXE_wayline"));
            wayline.arg("compare").args(pair).args(diff.iter().flat_map(|diff| [Path::new("--diff"), diff]));
            let mut odiff = Command::new(native_odiff());
            odiff.args(pair).args(&diff);
            let rounds: [_; ROUNDS] = std::array::from_fn(|_| {
                [time(&mut wayline, WAYLINE_DIFFERENT), time(&mut odiff, ODIFF_DIFFERENT)]
            });
            let [wayline, odiff] = [0, 1].map(|tool| median(rounds.map(|round| round[tool])));
            let ratio = odiff / wayline;
            println!(
                "compare, {work}, PNGs by {encoder}: {ratio:.1} x odiff ({wayline:.0} ms, {odiff:.0} ms)"
            );
        }
    }
}

/// npm installs one package under `@odiff`: the binary for this platform, without its Node wrapper.
fn native_odiff() -> PathBuf {
    let packages = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/node_modules/@odiff");
    let mut installed = packages.read_dir().expect("`npm install` has been run in benches/peers");
    installed.next().expect("odiff has a binary for this platform").unwrap().path().join("odiff")
}

/// Milliseconds to run `command`, which must end with `status`.
fn time(command: &mut Command, status: i32) -> f64 {
    let start = Instant::now();
    let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert_eq!(ended.code(), Some(status), "{command:?} should find a difference");
    start.elapsed().as_secs_f64() * 1e3
}

fn median(mut times: [f64; ROUNDS]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}

/// A lit, tiled floor in perspective under a glowing line. It is computed here so that no GPU is needed.
fn screenshot(bend: f32) -> Picture {
    let [width, height] = SIZE;
    let color = |at: Vec2| {
        let floor = vec2(at.x - 0.9, 1.0) * 9.0 / (at.y + 0.6);
        let from_joint = (floor - floor.round()).abs().min_element();
        let tile = 0.85 + 0.15 * (floor.floor().dot(vec2(12.9, 78.2))).sin();
        let light = 1.0 / (1.0 + 2.0 * at.distance_squared(vec2(0.8, 0.45)));
        let from_line = (at.y - 0.5 - bend * (at.x * 5.0).sin()).abs();
        let glow = 0.6 * (-from_line * 60.0).exp() + ((0.008 - from_line) * height as f32).clamp(0.0, 1.0);
        vec3(70.0, 80.0, 105.0) * tile * light * (0.6 + from_joint * 20.0).min(1.0)
            + vec3(60.0, 200.0, 255.0) * glow
    };
    let pixel = |index: u32| {
        let Vec3 { x, y, z } = color(vec2((index % width) as f32, (index / width) as f32) / height as f32);
        [x as u8, y as u8, z as u8, 255]
    };
    Picture { width, height, rgba: (0..width * height).flat_map(pixel).collect(), scene: None }
}
