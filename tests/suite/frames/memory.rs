//! Drawing changing frames must not make memory grow, in the renderer or in the driver.

use std::process::Command;
use std::sync::Arc;

use wayline::internals::frame::Frame;
use wayline::internals::picture::Picture;
use wayline::internals::render::{Gpu, Renderer};
use wayline::internals::scene::LOOKS;
use wayline::map::{Cell, Field, Ground, Surface};

use super::rig::Setup;

const WARM_UP_FRAMES: u32 = 12;
const MEASURED_FRAMES: u32 = 48;
/// A shader that is compiled again for each frame costs more than four times this.
const MAX_GROWTH_KIB: u64 = 8 << 10;

/// The process's resident memory, without mapped files.
fn resident_kib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let value = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    value.trim_end_matches("kB").trim().parse().unwrap()
}

/// A frame with another size, camera, map, highlight, line and texture than the one before.
fn changed_frame(look: &str, step: u32) -> Frame {
    let settings = format!("look={look} ribbon.wireframe=true camera.yaw={step} curve.alpha=0.{step}");
    // A line that retraces itself has shaders of its own.
    let overlap = if step % 4 < 2 { "route.points=[[3,3],[20,9],[3,3]] ribbon.reach=90" } else { "" };
    let mut frame = Setup::demo([64 + step % 3, 48]).with(&settings).with(overlap).frame();
    let stage = frame.stage.as_mut().unwrap();
    stage.grid.set_wall(Cell::new(step as i32 % 20, 5), true);
    if step.is_multiple_of(2) {
        stage.highlight = Some(stage.grid.cleared());
    }
    if step.is_multiple_of(3) {
        stage.void = Some(stage.grid.cleared());
    }
    if look == "neon" {
        let field =
            Field::from_fn(stage.grid.size(), |cell| 1.0 + f64::from((cell.x + step as i32) % 7) / 4.0);
        stage.ground = Some(Ground::new(field.clone(), Surface::Slopes, 0.5));
        stage.costs = Some(field);
    }
    if look == "unity" {
        frame.ribbons[0].texture = Some(Arc::new(Picture::filled([256, 256], [step as u8; 4])));
    }
    frame
}

#[test]
fn memory_stays_flat_while_everything_in_a_frame_changes() {
    // Tests on other threads would be measured too, so this one runs again in a process of its own.
    if std::env::var_os("WAYLINE_MEASURING").is_none() {
        let name = std::thread::current().name().unwrap().to_owned();
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command.args(["--exact", &name]).env("WAYLINE_MEASURING", "1").output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(printed.contains("ok. 1 passed"), "{printed}");
        return;
    }
    for backend in [wgpu::Backends::VULKAN, wgpu::Backends::GL] {
        let gpu = Gpu::on(backend).unwrap();
        for look in LOOKS {
            // Lavapipe decides at a pipeline's first draw whether to keep specialising it.
            let mut renderer = Renderer::new(&gpu);
            for step in 0..WARM_UP_FRAMES {
                renderer.capture(&changed_frame(look.name, step)).unwrap();
            }
            let before = resident_kib();
            for step in WARM_UP_FRAMES..WARM_UP_FRAMES + MEASURED_FRAMES {
                renderer.capture(&changed_frame(look.name, step)).unwrap();
            }
            let growth = resident_kib().saturating_sub(before);
            assert!(growth < MAX_GROWTH_KIB, "{} on {backend:?} grew by {growth} KiB", look.name);
        }
    }
}
