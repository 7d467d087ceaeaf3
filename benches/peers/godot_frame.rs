//! The demo as Godot's Mobile renderer draws it, with 4× MSAA. The scene is in `demo.gd`.

use std::path::Path;
use std::process::Command;

use serde_json::json;
use wayline::internals::camera::SLAB;
use wayline::internals::frame::Frame;

use crate::display::Display;

/// `scripts/godot`, which runs Godot 4, or with `--beside` another program on the same driver.
pub fn script() -> Command {
    let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/godot"));
    command.env("NODEVICE_SELECT", "1");
    command
}

/// The median milliseconds that Godot takes for the map, line and camera of `frame`. Its picture is saved as `picture`.
pub fn median_ms(frame: &Frame, picture: &Path) -> f64 {
    let stage = frame.stage.as_ref().expect("it has a stage");
    let palette = stage.settings.theme.palette();
    let ribbon = &frame.ribbons[0];
    let demo = json!({
        "size": stage.grid.size(),
        "walls": stage.grid.changes(&stage.grid.cleared()).collect::<Vec<_>>(),
        "wall_height": stage.settings.wall_height,
        "slab": SLAB,
        "line": ribbon.line.positions().collect::<Vec<_>>(),
        "width": ribbon.settings.width,
        "target": frame.view.camera.target(),
        "eye": -frame.view.forward / frame.view.convergence(),
        "field_of_view": 2.0 * frame.view.camera.lens.atan().to_degrees(),
        "colors": { "sky": palette.sky[0].to_string(), "floor": palette.floor.to_string(), "wall": palette.wall_top.to_string() },
    });
    let project = tempfile::tempdir().unwrap();
    let folder = project.path();
    std::fs::write(folder.join("project.godot"), include_str!("demo.godot")).unwrap();
    std::fs::write(folder.join("demo.gd"), include_str!("demo.gd")).unwrap();
    std::fs::write(folder.join("demo.json"), demo.to_string()).unwrap();

    let display = Display::start();
    let mut godot = script();
    godot.env("DISPLAY", &display.name).env_remove("WAYLAND_DISPLAY").env("XDG_DATA_HOME", folder);
    godot.arg("--path").arg(folder).args(["--audio-driver", "Dummy", "-s", "demo.gd", "--"]);
    let output = godot.arg(folder.join("demo.json")).arg(picture).output().expect("the script runs");
    let printed = String::from_utf8_lossy(&output.stdout);
    let median = printed.lines().find_map(|line| line.strip_prefix("median ms: ")?.parse().ok());
    // Without Vulkan, Godot falls back to another renderer.
    let median = median.filter(|_| printed.contains("Forward Mobile"));
    median.unwrap_or_else(|| panic!("{printed}{}", String::from_utf8_lossy(&output.stderr)))
}
