//! Exports, checked by the programs that they are meant for.

mod folder;
mod glb;
#[cfg(target_os = "linux")]
mod godot;
mod line_ends;
mod shaders;
#[cfg(unix)]
pub mod svg;
mod tables;
mod unity;
mod unity_package;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use tempfile::TempDir;
use wayline::curve::Line;
use wayline::export::{self, ExportError};
use wayline::{Guide, Scene};

/// A scene, and a folder to export it to.
struct Case {
    scene: Scene,
    guide: Guide,
    folder: TempDir,
}

impl Case {
    /// The demo with `settings`, as `--set` takes them.
    fn new(settings: &[&str]) -> Self {
        let mut scene = Scene::default();
        for setting in settings {
            scene.assign(setting).unwrap();
        }
        Self { guide: Guide::new(&scene).unwrap(), scene, folder: tempfile::tempdir().unwrap() }
    }

    fn line(&self) -> Arc<Line> {
        self.guide.line.clone().unwrap()
    }

    fn try_export(&self, name: &str) -> Result<PathBuf, ExportError> {
        let path = self.folder.path().join(name);
        export::write(&path, &self.scene, &self.guide).map(|()| path)
    }

    #[track_caller]
    fn export(&self, name: &str) -> PathBuf {
        self.try_export(name).unwrap()
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.export(name)).unwrap()
    }
}

/// A straight line from [2, 1] to [6, 1] in three samples, placed away from the origin in `axes`.
fn placed(axes: &str) -> Case {
    let axes = format!("export.axes={axes}");
    let line =
        ["route.points=[[2,1],[6,1]]", "curve.smooth=3", "curve.height=0.5", "ribbon.width_curve=[[0,1]]"];
    Case::new(&[&line[..], &["export.tile_size=2", "export.origin=[100,200,300]", &axes]].concat())
}

fn tool(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tools").join(name)
}

/// What `command` prints. It has to be installed, and to succeed.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output();
    let output = output.unwrap_or_else(|cause| panic!("{command:?}: {cause}; scripts/test installs it"));
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}\n{printed}{errors}");
    printed.into_owned()
}

#[test]
fn only_the_scene_and_the_walls_are_exported_without_a_line() {
    let case = Case::new(&["map.rows=['.#.']", "route.start=[0,0]", "route.goal=[2,0]"]);
    for extension in export::EXTENSIONS {
        match case.try_export(&format!("Out.{}", extension.to_uppercase())) {
            Ok(path) if *extension == "txt" => assert_eq!(std::fs::read_to_string(path).unwrap(), ".#.\n"),
            Ok(path) => assert_eq!((*extension, Scene::load(&path).unwrap()), ("toml", case.scene.clone())),
            Err(error) => assert!(matches!(error, ExportError::NoLine(_)) && *extension != "toml", "{error}"),
        }
    }
    assert_eq!(case.folder.path().read_dir().unwrap().count(), 2);
    assert!(case.try_export("out.obj").unwrap_err().to_string().contains(".json, .csv"));
}

#[test]
fn no_input_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let map = r#"{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"source": "tiles.json"}], "layers": [{"data": [0, 0]}]}"#;
    let inputs = [("map.json", map), ("tiles.json", "{}")];
    for (name, text) in inputs {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let case = Case::new(&[&format!("map.file={}", folder.path().join("map.json").display())]);
    for (name, text) in inputs {
        let path = folder.path().join(".").join(name);
        assert!(
            export::write(&path, &case.scene, &case.guide).unwrap_err().to_string().contains("overwrite")
        );
        assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_line_of_one_point_is_exported_or_refused_plainly() {
    let case = Case::new(&["route.points=[[2,2]]"]);
    for name in ["Out.json", "Out.csv", "Out.svg", "Out.cs"] {
        assert!(!case.text(name).split("namespace Wayline").next().unwrap().contains("NaN"), "{name}");
    }
    assert!(case.try_export("Out.glb").unwrap_err().to_string().contains("single point"));
}
