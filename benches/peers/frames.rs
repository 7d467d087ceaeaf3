//! What a 1080p frame costs, on generated maps and lines, and beside Godot.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use wayline::curve::{Line, Spline};
use wayline::glam::DVec2;
use wayline::internals::camera::{Camera, View};
use wayline::internals::frame::Frame;
use wayline::internals::render::{Gpu, Renderer};
use wayline::internals::screenshot::Shot;
use wayline::map::{Cell, Field, Ground, Surface};
use wayline::{Guide, Scene};

use crate::godot_frame;

/// Each figure is the median of the frames that fit in this time, and of at least five.
const PATIENCE: Duration = Duration::from_millis(1500);
/// The argument that makes this program time only the frames that are compared with Godot's.
const JOB: &str = "--frames-beside-godot";
/// Wayline and Godot take turns this often, and each counts by its best, since other work may slow either.
const ROUNDS: usize = 3;
/// How often each of two frames is drawn when they take turns.
const TURNS: usize = 21;

/// Prints each figure beside its target.
pub fn run() {
    let gpu = Gpu::headless().expect("the benchmark needs a graphics adapter");
    let info = gpu.adapter.get_info();
    println!("frames at 1920 x 1080 on {} ({}), each drawn and waited for", info.name, info.backend);
    let renderer = &mut Renderer::new(&gpu);

    let [clean, strip] = ["ribbon.draw=clean", "ribbon.draw=strip"].map(|drawing| {
        let frame = meandering(&["map.generator=empty", "map.size=[1024,1024]", drawing], 1_000_000);
        median_ms(renderer, Frame { stage: None, ..frame }, orbit)
    });
    println!("  a million points, clean   {clean:8.2} ms  {:.2} x the strip (target 2)", clean / strip);
    println!("  a million points, strip   {strip:8.2} ms");

    let demo = median_ms(renderer, frame_of(&[]), orbit);
    println!("  demo, moving camera       {demo:8.2} ms  (target 2 ms on a GPU)");
    println!("  demo, still camera        {:8.2} ms", median_ms(renderer, frame_of(&[]), walk));

    time_hills(renderer);

    let mut rooms = frame_of(&["map.generator=rooms", "map.size=[1024,1024]"]);
    let large = median_ms(renderer, rooms.clone(), orbit);
    println!("  1024 x 1024 map           {large:8.2} ms  {:.2} x the demo (target 2)", large / demo);
    let still = [(); 2].map(|()| bytes_for(renderer, &rooms))[1];
    let grid = &mut rooms.stage.as_mut().expect("it has a stage").grid;
    grid.set_wall(Cell::splat(500), !grid.is_wall(Cell::splat(500)));
    let painted = bytes_for(renderer, &rooms) - still;
    println!("  one painted cell          {painted:8} bytes, beside the {still} of every frame");

    let limits = ["map.generator=rooms", "map.size=[4096,4096]", "route.points=[[0,0],[4095,4095]]"];
    let limits = median_ms(renderer, meandering(&limits, 3_999_000), orbit);
    println!("  4096 x 4096, 4M samples   {limits:8.2} ms  (target 8 ms on a GPU)");

    compare_with_godot();
}

/// Times hills beside the demo, and a stroke on them.
fn time_hills(renderer: &mut Renderer) {
    let large = || frame_of(&["map.generator=rooms", "map.size=[512,512]"]);
    let large_hills = with_hills(large(), Surface::Slopes);
    for (name, frame) in [
        ("demo on slopes", with_hills(frame_of(&[]), Surface::Slopes)),
        ("demo on steps", with_hills(frame_of(&[]), Surface::Steps)),
        ("512 x 512 map on slopes", large_hills.clone()),
    ] {
        let [time, demo] = medians_in_turn(renderer, [frame, frame_of(&[])]);
        println!("  {name:25} {time:8.2} ms  {:.2} x the demo (target 1.5)", time / demo);
    }
    let stroke = median_ms(renderer, large_hills, raise);
    println!("  the same, being raised    {stroke:8.2} ms");
}

fn compare_with_godot() {
    let picture = Path::new(env!("CARGO_TARGET_TMPDIR")).join("godot-demo.png");
    let mut ours = f64::MAX;
    let mut theirs = f64::MAX;
    for round in 0..ROUNDS {
        let mut command = godot_frame::script();
        command.arg("--beside").arg(std::env::current_exe().unwrap()).args([JOB, &round.to_string()]);
        let output = command.env("WGPU_BACKEND", "vulkan").output().expect("the script runs");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8_lossy(&output.stdout);
        let (report, time) = printed.trim_end().rsplit_once('\n').unwrap_or(("", printed.trim_end()));
        if round == 0 {
            println!("{report}");
        }
        ours = ours.min(time.parse().expect("the last line is a time"));
        theirs = theirs.min(godot_frame::median_ms(&frame_of(&[]), &picture));
    }
    println!("  demo, moving camera       {ours:8.2} ms");
    println!("  in Godot, Mobile, 4x MSAA {theirs:8.2} ms  (its picture is {})", picture.display());
    println!("frames: {:.2} x godot", theirs / ours);
}

/// Times the demo on whatever driver this program was started on, if that is what it was started for.
pub fn serve() -> bool {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, flag, round] = &arguments[..] else { return false };
    if flag != JOB {
        return false;
    }
    let gpu = Gpu::headless().expect("the benchmark needs a graphics adapter");
    let renderer = &mut Renderer::new(&gpu);
    let demo = median_ms(renderer, frame_of(&[]), orbit);
    if round == "0" {
        println!("on Godot's driver, {}", gpu.adapter.get_info().driver_info);
        time_hills(renderer);
    }
    println!("{demo}");
    true
}

/// `frame` on rolling hills with a mesa.
fn with_hills(mut frame: Frame, surface: Surface) -> Frame {
    let stage = frame.stage.as_mut().expect("it has a stage");
    let size = stage.grid.size().as_dvec2();
    let wave = size.y / 5.0;
    let height = |cell: Cell| {
        let at = cell.as_dvec2() / wave;
        let is_on_mesa = cell.as_dvec2().distance(size * DVec2::new(0.55, 0.7)) < wave;
        wave * (0.2 * (1.0 + at.x.sin() * at.y.cos()) + 0.4 * f64::from(is_on_mesa))
    };
    let ground = Ground::new(Field::from_fn(stage.grid.size(), height), surface, 0.5);
    stage.ground = Some(ground);
    frame
}

/// One move of a brush that is five cells wide.
fn raise(frame: &mut Frame) {
    let ground = frame.stage.as_mut().and_then(|stage| stage.ground.as_mut()).expect("it has hills");
    let mut heights = ground.heights().clone();
    for y in 100..105 {
        for height in &mut heights.row_mut(y)[100..105] {
            *height += 0.01;
        }
    }
    *ground = Ground::new(heights, ground.surface(), ground.climb());
}

fn scene_of(settings: &[&str]) -> Scene {
    let mut scene = Scene::default();
    for setting in settings {
        scene.assign(setting).expect("the settings are valid");
    }
    scene
}

fn frame_of(settings: &[&str]) -> Frame {
    let scene = scene_of(settings);
    Frame::new(&scene, &Guide::new(&scene).expect("the map is generated"), &Shot::default())
}

/// A frame with a line of about `samples` that sweeps its map in rows, and turns every few tiles.
fn meandering(settings: &[&str], samples: usize) -> Frame {
    const STEP: f64 = 4.0;
    let shape = Spline { alpha: 0.5, smooth: 16 };
    let scene = scene_of(settings);
    let mut guide = Guide::new(&scene).expect("the map is generated");
    let side = f64::from(guide.world.walls.width());
    let (count, per_row) = (samples / (shape.smooth as usize - 1), (side / STEP) as usize);
    let waypoint = |index: usize| {
        let (row, column) = (index / per_row, index % per_row);
        let column = if row % 2 == 0 { column } else { per_row - 1 - column };
        DVec2::new(
            column as f64 * STEP,
            (row * per_row) as f64 / count as f64 * side + (column % 2) as f64 * 2.0,
        )
    };
    let waypoints: Vec<_> = (0..count).map(waypoint).collect();
    guide.line = Ok(Arc::new(Line::through(&waypoints, shape).expect("it is within the limit")));
    Frame::new(&scene, &guide, &Shot::default())
}

fn walk(frame: &mut Frame) {
    frame.ribbons[0].eaten += 0.001;
}

fn orbit(frame: &mut Frame) {
    let camera = frame.view.camera;
    frame.view = View::new(Camera { yaw: camera.yaw + 1e-4, ..camera }, frame.view.size);
    walk(frame);
}

fn draw(renderer: &mut Renderer, frame: &Frame) {
    renderer.draw(frame);
    renderer.gpu().finish().expect("the frame is drawn");
}

/// The first frame compiles shaders and sends the map and the line, so it is not counted.
fn median_ms(renderer: &mut Renderer, mut frame: Frame, advance: fn(&mut Frame)) -> f64 {
    draw(renderer, &frame);
    let (started, mut times) = (Instant::now(), Vec::new());
    while times.len() < 5 || started.elapsed() < PATIENCE {
        times.push(time_next(renderer, &mut frame, advance));
    }
    median_of(times)
}

/// The same for two frames with a moving camera. They take turns, so that other work slows both alike.
fn medians_in_turn(renderer: &Renderer, frames: [Frame; 2]) -> [f64; 2] {
    let mut sides = frames.map(|frame| (renderer.sibling(), frame, Vec::new()));
    for _ in 0..=TURNS {
        for (renderer, frame, times) in &mut sides {
            times.push(time_next(renderer, frame, orbit));
        }
    }
    sides.map(|(_, _, mut times)| median_of(times.split_off(1)))
}

fn time_next(renderer: &mut Renderer, frame: &mut Frame, advance: fn(&mut Frame)) -> Duration {
    advance(frame);
    let start = Instant::now();
    draw(renderer, frame);
    start.elapsed()
}

/// In milliseconds.
fn median_of(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn bytes_for(renderer: &mut Renderer, frame: &Frame) -> u64 {
    let before = renderer.gpu().uploaded_bytes();
    draw(renderer, frame);
    renderer.gpu().uploaded_bytes() - before
}
