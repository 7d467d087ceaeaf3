//! The range and length of films, videos as ffmpeg reads them back, and sheets that move.

use wayline::internals::output::{Clip, Timeline};
use wayline::internals::picture::Picture;
use wayline::internals::picture::film::Format;
use wayline::internals::random::Random;

use super::{Folder, Ran, WAYLINE};
use crate::frames::rig::differing;
use crate::support::{case_count, seed};

/// Four seconds of walking, close up.
const WALK: &str = "format = 2
map.generator = 'empty'
route.points = [[4, 9], [20, 9]]
camera = { view = 'top', center = [12, 9], span = 10 }
ribbon = { width = 2, colors = [[0, '#e04010']] }
output.size = [128, 64]";

/// Every frame of a film, as ffmpeg decodes it.
fn frames(folder: &Folder, input: &str, [width, height]: [u32; 2]) -> Vec<Picture> {
    let arguments = format!("-v error {input} -vsync passthrough -f rawvideo -pix_fmt rgba -");
    let output = folder.command("ffmpeg").args(arguments.split(' ')).output().expect("ffmpeg is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let frames = output.stdout.chunks((4 * width * height) as usize);
    frames.map(|rgba| Picture { width, height, rgba: rgba.to_vec(), scene: None }).collect()
}

fn probe(folder: &Folder, name: &str) -> String {
    let arguments = "-v error -show_entries stream=codec_name,width,height:format=duration -of csv=p=0";
    let ran = Ran::of(folder.command("ffprobe").args(arguments.split(' ')).arg(name));
    ran.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn any_clip_has_its_length_and_walks_its_whole_range_evenly() {
    let random = &mut Random::new(seed());
    for _ in 0..case_count(500) {
        let walk = random.between(-2.0, 7.0).exp();
        let from = random.between(0.0, 0.5);
        let to = if random.below(2) == 0 { 1.0 } else { random.between(0.6, 1.0) };
        let seconds = (random.below(2) == 0).then(|| f64::from(1 + random.below(40)));
        let format = [Format::Gif, Format::Mp4][random.below(2) as usize];
        let timeline = Timeline::new(Clip { from, to, seconds, rate: 25 }, walk, format).unwrap();
        let own_time = (to - from) * walk;
        match seconds {
            Some(seconds) => assert_eq!(timeline.seconds(), seconds),
            None if own_time > 20.0 => assert_eq!(timeline.seconds(), 20.0),
            None if own_time < 18.0 => assert!(timeline.speed == 1.0 && timeline.seconds() < own_time + 1.55),
            None => assert!(timeline.seconds() <= 20.0),
        }
        let places: Vec<f64> =
            (0..timeline.frames).map(|index| timeline.moment(index, walk).progress).collect();
        let step = timeline.speed / 25.0 / walk;
        assert!(places[0] == from && to - places[places.len() - 1] <= step * 1.001, "{timeline:?}");
        assert!(places.windows(2).all(|pair| pair[1] == to || (pair[1] - pair[0] - step).abs() < 1e-9));
        let waiting = places.iter().filter(|&&place| place == to).count();
        assert!(waiting <= 39 && (0..timeline.frames).all(|index| timeline.moment(index, walk).is_valid()));
    }
}

#[test]
fn a_video_shows_its_range_in_the_colours_of_a_still() {
    let folder = Folder::new();
    folder.put("s.toml", WALK);
    folder.ok("render s.toml -o from.png --progress 0.25");
    folder.ok("render s.toml -o to.png --progress 0.75");
    for (name, codec) in [("a.mp4", "h264"), ("a.webm", "vp9")] {
        folder.ok(&format!("render s.toml -o {name} --from 0.25 --to 0.75 --seconds 3 --fps 4"));
        assert_eq!(probe(&folder, name), format!("{codec},128,64 3.000000"));
        let shown = frames(&folder, &format!("-i {name}"), [128, 64]);
        assert_eq!(shown.len(), 12);
        for (frame, still, other) in [(&shown[0], "from.png", "to.png"), (&shown[11], "to.png", "from.png")] {
            let [same, different] = [still, other].map(|name| differing(frame, &folder.picture(name), 70));
            assert!(same < 60 && different > 300, "{name}: {same} and {different}");
        }
        let [ours, theirs] = [&folder.picture("from.png"), &shown[0]].map(|picture| picture.pixel(64, 32));
        assert!((0..3).all(|channel| ours[channel].abs_diff(theirs[channel]) < 9), "{ours:?} and {theirs:?}");
    }
}

#[test]
fn a_video_takes_an_odd_size_and_a_transparent_background() {
    let folder = Folder::new();
    folder.put("s.toml", WALK);
    for (name, decoder, background) in [("a.mp4", "h264", 255), ("a.webm", "libvpx-vp9", 0)] {
        folder.ok(&format!("render s.toml -o {name} --size 127x63 --only ribbon --seconds 1 --fps 2"));
        let first = &frames(&folder, &format!("-c:v {decoder} -i {name}"), [128, 64])[0];
        assert!(first.pixel(64, 5)[3].abs_diff(background) < 4 && first.pixel(64, 5)[0] < 8, "{name}");
        assert!(first.pixel(64, 31)[0] > 200 && first.pixel(64, 31)[3] > 250, "{name}");
    }
}

#[test]
fn without_ffmpeg_a_video_says_what_to_install_and_keeps_the_old_file() {
    let folder = Folder::new();
    folder.put("a.mp4", "old");
    let mut command = folder.command(WAYLINE);
    command.args(["render", "-o", "a.mp4", "--size", "32x32"]).env("PATH", folder.path("nothing"));
    Ran::of(&mut command).expect(2, "need ffmpeg, which is not on the PATH. Install it");
    assert_eq!(folder.text("a.mp4"), "old");
}

#[test]
fn a_long_walk_is_sped_up_and_a_wrong_range_is_refused() {
    let folder = Folder::new();
    folder.put("s.toml", WALK);
    folder.run("render s.toml -o a.gif --set agent.speed=0.1 --fps 1").expect(0, "8.6 times its speed");
    assert_eq!(probe(&folder, "a.gif"), "gif,128,64 20.000000");
    for (arguments, message) in [
        ("-o b.gif --from 0.6 --to 0.2", "must end after it starts"),
        ("-o b.gif --seconds 0", "seconds above 0"),
        ("-o b.gif --seconds nan", "seconds above 0"),
        ("-o b.gif --to 2", "from 0 to 1"),
        ("-o b.mp4 --fps 0", "1 to 240 frames"),
        ("-o b.png --seconds 3", "are for films"),
    ] {
        folder.run(&format!("render s.toml {arguments}")).expect(2, message);
    }
}

#[test]
fn a_sheet_as_a_clip_holds_each_walk_on_one_clock() {
    let folder = Folder::new();
    folder.put("s.toml", WALK);
    let sweep = "sweep s.toml --vary agent.speed=4,8";
    folder.ok(&format!("{sweep} -o sheet.apng --fps 2"));
    folder.ok(&format!("{sweep} -o sheet.png"));
    let shown = frames(&folder, "-i sheet.apng", [304, 160]);
    assert!(shown.len() == 11 && shown[0] == folder.picture("sheet.png"));
    // After a second, with the captions as they were.
    let mut expected = shown[0].clone();
    for (speed, left) in [(4, 16), (8, 160)] {
        let progress = f64::from(speed) / 16.0;
        folder.ok(&format!("render s.toml -o cell.png --set agent.speed={speed} --progress {progress}"));
        expected.paste(&folder.picture("cell.png"), [left, 16]);
    }
    assert_eq!(differing(&shown[2], &expected, 1), 0);
    folder.run(&format!("{sweep} --vary curve.smooth=2,3,4,5,6,7,8,9,10 -o b.gif")).expect(2, "limit of 16");
}
