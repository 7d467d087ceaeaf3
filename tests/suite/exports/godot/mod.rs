//! The add-on in real Godot, which `scripts/godot` installs. `.ci/run` runs these tests.

#[cfg(feature = "app")]
mod pictures;
mod usage;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::de::DeserializeOwned;
use wayline::export::{Engine, EngineExport};
use wayline::{Guide, Scene};

use super::tool;

/// A Godot project with the add-on in it. It is left behind, so that a failure can be looked into.
struct Project {
    folder: PathBuf,
}

impl Project {
    fn new(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("godot-{name}"));
        _ = fs::remove_dir_all(&folder);
        let scene = Scene::default();
        export(&folder, &scene, &Guide::new(&scene).unwrap());
        fs::write(folder.join("project.godot"), "config_version=5\n").unwrap();
        Self { folder }
    }

    /// Exports `scene`, and keeps its settings as `name`.tres.
    fn add_settings(&self, name: &str, scene: &Scene, guide: &Guide) {
        let other = tempfile::tempdir().unwrap();
        export(other.path(), scene, guide);
        let settings = fs::read_to_string(other.path().join("guide_line.tres")).unwrap();
        self.put(&format!("{name}.tres"), &settings.replace("guide_line.png", &format!("{name}.png")));
        if guide.texture.is_some() {
            fs::copy(other.path().join("guide_line.png"), self.folder.join(format!("{name}.png"))).unwrap();
        }
    }

    fn put(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).unwrap();
    }

    /// Has the editor read the project, as it does when it opens.
    fn import(&self) {
        self.godot(Command::new("timeout").arg("300"), &["--headless", "--import"]);
    }

    /// Runs a script of `tests/tools/godot`: without drawing, or with one of the rendering methods.
    fn run(&self, script: &str, method: Option<&str>) -> String {
        fs::copy(tool("godot").join(script), self.folder.join(script)).unwrap();
        let mut command = Command::new("timeout");
        let drawing = match method {
            None => vec!["--headless"],
            Some(method) => {
                command = Command::new("xvfb-run");
                command.args(["--auto-servernum", "timeout"]);
                vec!["--rendering-method", method, "--resolution", "64x64", "--audio-driver", "Dummy"]
            }
        };
        self.godot(command.arg("300"), &[&drawing[..], &["--fixed-fps", "60", "--script", script]].concat())
    }

    /// What Godot prints. It exits with 0 after most errors, so they are looked for.
    fn godot(&self, launcher: &mut Command, arguments: &[&str]) -> String {
        launcher
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/godot"))
            .arg("--path")
            .arg(&self.folder);
        launcher
            .env("XDG_DATA_HOME", self.folder.join(".home"))
            .env("XDG_CONFIG_HOME", self.folder.join(".home"));
        let output = launcher.args(arguments).output().unwrap();
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success() && !printed.contains("ERROR"), "{launcher:?}\n{printed}");
        printed
    }
}

fn export(folder: &Path, scene: &Scene, guide: &Guide) {
    EngineExport::prepare(Engine::Godot, folder, scene, guide).unwrap().write(&[]).unwrap();
}

/// What a script has printed as its result.
fn result<T: DeserializeOwned>(printed: &str) -> T {
    let line = printed.lines().find_map(|line| line.strip_prefix("RESULT "));
    serde_json::from_str(line.unwrap_or_else(|| panic!("{printed}"))).unwrap()
}
