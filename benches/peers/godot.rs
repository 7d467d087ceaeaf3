//! In real Godot: eating a line against setting a `Line2D`'s points, and the frames that a new path takes.

use std::fs;
use std::path::Path;
use std::process::Command;

use wayline::export::{self, Engine, EngineExport};
use wayline::{Guide, Scene};

pub fn run() {
    let mut scene = Scene::default();
    for setting in ["map.generator=rooms", "map.size=[90,64]"] {
        scene.assign(setting).unwrap();
    }
    let guide = Guide::new(&scene).unwrap();
    let project = tempfile::tempdir().unwrap();
    let folder = project.path();
    EngineExport::prepare(Engine::Godot, folder, &scene, &guide).unwrap().write(&[]).unwrap();
    for name in ["line.json", "walls.txt"] {
        export::write(&folder.join(name), &scene, &guide).unwrap();
    }
    fs::write(folder.join("project.godot"), "config_version=5\n").unwrap();
    fs::write(folder.join("eating.gd"), include_str!("eating.gd")).unwrap();

    let godot = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/godot");
    let imported = Command::new(&godot).current_dir(folder).args(["--headless", "--import"]).output();
    assert!(imported.unwrap().status.success());
    // With a real renderer, so that uploads count.
    let mut timed = Command::new("xvfb-run");
    timed.current_dir(folder).arg("--auto-servernum").arg(godot).args([
        "--no-header",
        "--script",
        "eating.gd",
    ]);
    timed.args([
        "--rendering-method",
        "mobile",
        "--resolution",
        "64x64",
        "--audio-driver",
        "Dummy",
        "--disable-vsync",
    ]);
    assert!(timed.status().expect("xvfb-run is installed").success());
}
