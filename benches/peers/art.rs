//! What a 1080p frame with art costs, beside the demo's.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use wayline::Scene;
use wayline::guide::Planner;
use wayline::internals::camera::View;
use wayline::internals::frame::Frame;
use wayline::internals::render::{Gpu, Renderer};
use wayline::internals::screenshot::Shot;

const FRAMES: usize = 15;
/// How far the camera moves in a frame: across the image in two seconds, at 60 frames a second.
const PAN_PX: f64 = 16.0;
const LARGE_SIDE: usize = 2048;

/// Prints each figure beside its target.
pub fn run() {
    let gpu = Gpu::headless().expect("the benchmark needs a graphics adapter");
    let renderer = Renderer::new(&gpu);
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/examples");
    let folder = tempfile::tempdir().expect("a scratch folder");
    let on_file = |path: PathBuf| {
        let mut scene = Scene::default();
        scene.map.file = Some(path);
        scene
    };
    let flat = on_file(examples.join("village/village.tmx"));
    let hilly = Scene::load(&examples.join("village.toml")).expect("the example is valid");
    let large = on_file(large_level(&examples.join("village/tiles.png"), folder.path()));
    let near = "route.points=[[1020,1020],[1040,1030]] camera.center=[1024,1024]";

    println!(
        "art at 1920 x 1080 on {}, the camera moving (target 1.5 x the demo)",
        gpu.adapter.get_info().name
    );
    for (name, scene, settings) in [
        ("village, flat, from above", &flat, "camera.view=top".to_owned()),
        ("village, flat, in orbit", &flat, String::new()),
        ("village, overlay", &flat, "camera.view=top stage.walls=overlay".into()),
        ("village, raised walls", &flat, "stage.walls=raised".into()),
        ("village, terraces", &hilly, String::new()),
        ("2048 x 2048, close", &large, format!("{near} camera.view=top camera.span=30")),
        ("2048 x 2048, low camera", &large, format!("{near} camera.pitch=20 camera.span=30")),
        ("2048 x 2048, whole", &large, format!("{near} camera.view=top")),
    ] {
        let mut frames = [frame_of(&Scene::default(), ""), frame_of(scene, &settings)];
        // This compiles the shaders.
        draw_ms(&mut renderer.sibling(), &mut frames[1].clone());
        let mut renderers = [renderer.sibling(), renderer.sibling()];
        let mut draw_both = || [0, 1].map(|side| draw_ms(&mut renderers[side], &mut frames[side]));
        let [_, first] = draw_both();
        let times: Vec<[f64; 2]> = (0..FRAMES).map(|_| draw_both()).collect();
        let [demo, art] = [0, 1].map(|side| {
            let mut own: Vec<f64> = times.iter().map(|both| both[side]).collect();
            own.sort_by(f64::total_cmp);
            own[FRAMES / 2]
        });
        println!("  {name:26}{art:8.1} ms  {:.2} x the demo; the first frame {first:.0} ms", art / demo);
    }
}

/// A level of three layers of tiles from `sheet`, of which the upper two are sparse.
fn large_level(sheet: &Path, folder: &Path) -> PathBuf {
    let size = format!(r#"width="{LARGE_SIDE}" height="{LARGE_SIDE}""#);
    let tile_size = r#"tilewidth="16" tileheight="16""#;
    let mut text = format!(
        r#"<map orientation="orthogonal" {size} {tile_size}>
        <tileset firstgid="1" name="a" {tile_size}><image source="{}"/></tileset>"#,
        sheet.display()
    );
    for (name, every, first) in [("Ground", 1, 1), ("Details", 7, 100), ("Walls", 23, 200)] {
        let tile = |index: usize| if index.is_multiple_of(every) { first + index % 17 } else { 0 };
        let tiles: Vec<String> = (0..LARGE_SIDE * LARGE_SIDE).map(|index| tile(index).to_string()).collect();
        _ = write!(
            text,
            r#"<layer name="{name}" {size}><data encoding="csv">{}</data></layer>"#,
            tiles.join(",")
        );
    }
    let path = folder.join("large.tmx");
    std::fs::write(&path, text + "</map>").expect("room in the scratch folder");
    path
}

fn frame_of(scene: &Scene, settings: &str) -> Frame {
    let mut scene = scene.clone();
    for setting in settings.split_whitespace() {
        scene.assign(setting).expect("the settings are valid");
    }
    let guide = Planner::with_art().plan(&scene, None).expect("the level is valid");
    Frame::new(&scene, &guide, &Shot::default())
}

/// Moves the camera, and times the frame.
fn draw_ms(renderer: &mut Renderer, frame: &mut Frame) -> f64 {
    let mut camera = frame.view.camera;
    camera.center.x += PAN_PX * frame.view.tiles_per_pixel();
    frame.view = View::new(camera, frame.view.size);
    let start = Instant::now();
    renderer.draw(frame);
    renderer.gpu().finish().expect("the frame is drawn");
    start.elapsed().as_secs_f64() * 1e3
}
