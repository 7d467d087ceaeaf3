//! The Unity package: its scripts under Mono against a stand-in for Unity's types, and its shader through glslang.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use wayline::export::{Engine, EngineExport};
use wayline::glam::DVec3;

use super::unity::compiler;
use super::{Case, run, tool};

/// What the renderer makes of a case's route.
#[derive(Deserialize)]
pub struct Shaped {
    points: Vec<DVec3>,
    /// The points again, as the shader finds them from its texture and its matrix.
    drawn: Vec<DVec3>,
    pub style: Vec<f64>,
    /// Each enum's field and value.
    choices: String,
}

/// Every shape, and every setting away from its default in one case or another.
pub fn varied_cases() -> Vec<Case> {
    let keys = [
        "ribbon.colors=[['start+1','#ff0000'],['agent+3','#00ff00'],[0.6,'#0000ff'],['goal-2','#ffffff']]",
        "ribbon.width_curve=[[0,1,0,9],[0.3,2,1,0],['goal-3.3',0.5,0,-0.4],['goal',0.2]]",
        "ribbon.reach=7",
        "ribbon.gradient_mode=fixed",
        "stage.theme=light",
    ];
    let mut cases = vec![
        Case::new(&[]),
        Case::new(
            &[&keys[..], &["export.tile_size=2.5", "export.origin=[5,1,-9]", "curve.alpha=0.3"]].concat(),
        ),
        Case::new(&[
            "look=unity",
            "route.waypoints=turns",
            "export.axes=screen",
            "export.tile_size=16",
            "curve.height=1",
        ]),
        Case::new(&["look=navigator", "curve.shape=rounded", "curve.radius=2", "curve.clearance=0.3"]),
        Case::new(&["look=chevrons", "curve.shape=flowing", "curve.margin=1"]),
        Case::new(&["look=ember", "route.waypoints=cells", "curve.avoid_walls=false"]),
    ];
    let terrain: [&[&str]; 4] = [
        &["look=navigator"],
        &["curve.shape=flowing", "map.ground=steps", "route.climb=0.75"],
        &["curve.shape=rounded", "ribbon.caps=arrow", "ribbon.width=0.45"],
        &["curve.drape=false"],
    ];
    cases.extend(terrain.map(on_hills));
    cases
}

/// The demo with mud and hills.
fn on_hills(settings: &[&str]) -> Case {
    let mut case = Case::new(settings);
    let size = case.guide.world.walls.size();
    let cost = |x: i32, y: i32| if (x / 3 + y / 2) % 4 == 0 { 3.0 } else { 1.0 };
    let height = |x: i32, y: i32| f64::from(((x + y / 2) % 10 - 5).abs()) / 4.0;
    let table = |name: &str, value: &dyn Fn(i32, i32) -> f64| {
        let row = |y: i32| (0..size.x).map(|x| value(x, y).to_string()).collect::<Vec<_>>().join(",") + "\n";
        let path = case.folder.path().join(name);
        fs::write(&path, (0..size.y).map(row).collect::<String>()).unwrap();
        Some(path)
    };
    case.scene.map.cost_file = table("costs.csv", &cost);
    case.scene.map.height_file = table("heights.csv", &height);
    case.guide = wayline::Guide::new(&case.scene).unwrap();
    case
}

fn export(case: &Case) -> PathBuf {
    let folder = case.folder.path().join("Assets");
    EngineExport::prepare(Engine::Unity, &folder, &case.scene, &case.guide).unwrap().write(&[]).unwrap();
    folder
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    walkdir::WalkDir::new(folder).min_depth(1).into_iter().map(|entry| entry.unwrap().into_path())
}

/// Builds the package of `case` into a program with `driver`, beside the single script.
fn game(case: &Case, driver: &str) -> Command {
    let game = case.folder.path().join("game.exe");
    let folder = export(case);
    let scripts = files_in(&folder).filter(|path| path.extension().is_some_and(|end| end == "cs"));
    let mut mcs = compiler();
    mcs.args(["-define:WAYLINE_TILEMAP", "-define:WAYLINE_NAVMESH"]).arg(format!("-out:{}", game.display()));
    run(mcs.args(scripts).arg(case.export("GuideLine.cs")).arg(tool("UnityPackageDriver.cs")));
    let mut mono = Command::new("mono");
    mono.arg(game).arg(driver);
    mono
}

pub fn shape_all(cases: &[Case]) -> Vec<Shaped> {
    let mut mono = game(&cases[0], "shape");
    for case in cases {
        let cells =
            case.guide.route.as_ref().unwrap().cells.iter().map(|cell| format!("{} {}", cell.x, cell.y));
        mono.arg(export(case).join("GuideLineSettings.asset")).arg(case.export("walls.txt"));
        mono.arg(cells.collect::<Vec<_>>().join(" "));
    }
    run(&mut mono).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_asset_and_a_games_cells_give_the_previews_line() {
    let cases = varied_cases();
    let shaped = shape_all(&cases);
    assert_eq!(shaped.len(), cases.len());
    for (case, shaped) in cases.iter().zip(shaped) {
        let export = &case.scene.export;
        let is_2d = export.tile_size == 16.0;
        let in_unity =
            |at: DVec3| if is_2d { DVec3::new(at.x, at.z, -at.y) } else { DVec3::new(at.x, at.y, -at.z) };
        let line = case.line();
        assert_eq!([shaped.points.len(), shaped.drawn.len()], [line.samples().len(); 2]);
        for ((at, point), drawn) in line.positions().zip(shaped.points).zip(shaped.drawn) {
            let expected = export.origin + in_unity(at) * export.tile_size;
            assert!(
                expected.distance(point).max(expected.distance(drawn)) < 0.01 * export.tile_size,
                "{expected} {point} {drawn}"
            );
        }
        let ribbon = &case.scene.ribbon;
        let choices = format!(
            "gradientMode={:?} draw={:?} caps={:?} align={:?} blend={:?} pattern={:?} theme={:?} textureMode={:?}",
            ribbon.gradient_mode,
            ribbon.draw,
            ribbon.caps,
            ribbon.align,
            ribbon.blend,
            ribbon.pattern,
            case.scene.stage.theme,
            ribbon.laid(case.guide.texture.as_deref()).texture_mode,
        );
        assert!(shaped.choices.ends_with(&choices), "{}", shaped.choices);
    }
}

#[test]
fn a_game_can_use_the_renderer_and_its_adapters() {
    let case = Case::new(&[]);
    let printed = run(game(&case, "behave").arg(export(&case).join("GuideLineSettings.asset")));
    assert!(
        printed.lines().all(|line| line.starts_with("ok: ")) && printed.lines().count() > 15,
        "{printed}"
    );
}

#[test]
fn every_file_has_an_id_and_every_reference_finds_one() {
    let case = Case::new(&["look=unity"]);
    let paths: Vec<PathBuf> = files_in(&export(&case)).filter(|path| !path.ends_with(".exported")).collect();
    let (metas, others): (Vec<_>, Vec<_>) =
        paths.iter().partition(|path| path.extension().is_some_and(|end| end == "meta"));
    let guid_of = |path: &Path| {
        let meta = fs::read_to_string(format!("{}.meta", path.display())).unwrap();
        meta.lines().find_map(|line| line.strip_prefix("guid: ")).unwrap().to_owned()
    };
    let guids: std::collections::BTreeMap<String, &PathBuf> =
        others.iter().map(|path| (guid_of(path), *path)).collect();
    assert!(guids.len() == metas.len() && guids.keys().all(|guid| guid.len() == 32));
    let mut referred = Vec::new();
    for path in
        others.iter().filter(|path| path.extension().is_some_and(|end| end == "mat" || end == "asset"))
    {
        for reference in fs::read_to_string(path).unwrap().split("guid: ").skip(1) {
            referred.push(guids[&reference[..32]].file_name().unwrap().to_str().unwrap());
        }
    }
    referred.sort_unstable();
    referred.dedup();
    assert_eq!(
        referred,
        ["GuideLine.mat", "GuideLine.png", "GuideLine.shader", "GuideLineHidden.mat", "GuideLineSettings.cs"]
    );
    // Scenes that were made with an earlier export hold this id.
    assert_eq!(
        guid_of(&export(&case).join("Wayline/Runtime/GuideLineRenderer.cs")),
        "70c2fb103a130248e00e31ff68657519"
    );
}

/// Compiles the package's shader into `vert.spv` and `frag.spv` in `folder`.
pub fn compile_shader(folder: &Path, defines: [&str; 2]) {
    let case = Case::new(&[]);
    let shaders = export(&case).join("Wayline/Shaders");
    let shader = fs::read_to_string(shaders.join("GuideLine.shader")).unwrap();
    let mut program = shader.split_once("HLSLPROGRAM").unwrap().1.split_once("ENDHLSL").unwrap().0.to_owned();
    // Unity would number these itself.
    for (name, register) in [
        (" _GuidePoints", "t1"),
        (" _GuideStyle", "t2"),
        (" _GuidePicture", "t3"),
        (" sampler_GuidePicture", "s4"),
    ] {
        program = program.replace(&format!("{name};"), &format!("{name} : register({register});"));
    }
    fs::write(shaders.join("program.hlsl"), program).unwrap();
    fs::copy(tool("UnityCG.cginc"), shaders.join("UnityCG.cginc")).unwrap();
    for stage in ["vert", "frag"] {
        let mut glslang = Command::new("glslangValidator");
        glslang.current_dir(&shaders).args([
            "-D",
            "-V",
            "-Od",
            "-S",
            stage,
            "-e",
            "main",
            "--source-entrypoint",
            stage,
        ]);
        run(glslang.args(defines).arg("program.hlsl").arg("-o").arg(folder.join(format!("{stage}.spv"))));
    }
}

#[test]
fn the_shader_compiles_for_each_colour_space_and_depth_range() {
    let folder = tempfile::tempdir().unwrap();
    compile_shader(folder.path(), ["-DUNITY_COLORSPACE_GAMMA=1", "-DUNITY_REVERSED_Z=0"]);
    compile_shader(folder.path(), ["-UUNITY_COLORSPACE_GAMMA", "-DUNITY_REVERSED_Z=1"]);
}
