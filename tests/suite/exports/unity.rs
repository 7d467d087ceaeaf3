//! The Unity component, run under Mono against a stand-in for Unity's types.

use std::process::Command;

use serde::Deserialize;
use wayline::curve::{Line, Spline};
use wayline::export;
use wayline::glam::{DVec2, DVec3, dvec2};
use wayline::internals::random::Random;

use super::{Case, run, tool};
use crate::support::{case_count, seed};

/// What the LineRenderer holds after a command.
#[derive(Deserialize)]
struct Report {
    points: Vec<DVec3>,
    /// Red, green, blue, opacity and width at each tenth of what is shown.
    styles: Vec<[f64; 5]>,
    eaten: f64,
    allocated: u64,
    modes: String,
    /// The shader, the sorting order and the vertices of a cap.
    setup: String,
}

pub fn compiler() -> Command {
    let mut mcs = Command::new("mcs");
    mcs.args(["-warnaserror", "-define:UNITY_2022_3_OR_NEWER"])
        .args([tool("UnityStandIn.cs"), tool("UnityGraphicsStandIn.cs")]);
    mcs
}

fn play(case: &Case, commands: &[String]) -> Vec<Report> {
    let game = case.folder.path().join("game.exe");
    run(compiler()
        .arg(format!("-out:{}", game.display()))
        .arg(case.export("GuideLine.cs"))
        .arg(tool("UnityDriver.cs")));
    run(Command::new("mono").arg(game).args(commands))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// A command with points on the floor, as Unity's x and z.
fn with_points(command: &str, points: impl IntoIterator<Item = DVec2>) -> String {
    points
        .into_iter()
        .fold(command.to_owned(), |command, point| format!("{command} {} 0 {}", point.x, point.y))
}

#[track_caller]
fn assert_shows(report: &Report, expected: impl Iterator<Item = DVec3>) {
    let expected: Vec<DVec3> = expected.collect();
    assert_eq!(report.points.len(), expected.len());
    let worst = report
        .points
        .iter()
        .zip(expected)
        .map(|(shown, expected)| shown.distance(expected))
        .fold(0.0, f64::max);
    assert!(worst < 1e-4, "{worst}");
}

fn lifted(point: DVec2) -> DVec3 {
    DVec3::new(point.x, 0.2, point.y)
}

#[test]
fn it_lays_and_eats_the_same_curve_through_any_waypoints() {
    let mut random = Random::new(seed());
    for (alpha, smooth) in [(0.0, 2), (0.0, 7), (0.3, 16), (1.0, 64)] {
        let case = Case::new(&[&format!("curve.alpha={alpha}"), &format!("curve.smooth={smooth}")]);
        let route =
            |count| (0..count).map(|_| dvec2(random.below(20).into(), random.below(3).into())).collect();
        let lengths = [12, 2, 5, 14, 3, 9].into_iter().cycle().take(case_count(6) as usize);
        let mut routes: Vec<Vec<DVec2>> = lengths.map(route).collect();
        routes.push(vec![DVec2::ZERO, DVec2::X, DVec2::X, dvec2(2.0, 1.0)]);
        let commands =
            routes.iter().flat_map(|route| [with_points("route", route.clone()), "eat 0.77".into()]);
        let reports =
            play(&case, &commands.chain(["route".into(), "route 1 1 1".into()]).collect::<Vec<_>>());
        for (route, [whole, eaten]) in routes.iter().zip(reports.as_chunks().0) {
            let spline = Spline { alpha: case.scene.curve.alpha, smooth: case.scene.curve.smooth };
            let line = Line::through(route, spline).unwrap();
            if line.length() == 0.0 {
                assert!(whole.points.is_empty() && eaten.points.is_empty());
                continue;
            }
            assert_shows(whole, line.samples().iter().copied().map(lifted));
            assert_shows(eaten, line.remaining(0.77).map(lifted));
        }
        assert!(reports.iter().rev().take(2).all(|report| report.points.is_empty()));
    }
}

#[test]
fn it_starts_with_the_tuned_route_in_unitys_axes() {
    let look = [
        "ribbon.align=ground",
        "ribbon.texture_mode=tile",
        "ribbon.period=2",
        "ribbon.gradient_mode=perceptual",
    ];
    let case = Case::new(&[&look[..], &["export.tile_size=2", "export.origin=[5,1,9]"]].concat());
    let report = &play(&case, &["frame".into()])[0];
    assert_shows(
        report,
        case.line().samples().iter().map(|p| DVec3::new(5.0 + 2.0 * p.x, 1.4, 9.0 - 2.0 * p.y)),
    );
    assert_eq!((report.modes.as_str(), report.styles[0][4]), ("TransformZ Tile PerceptualBlend 0.25", 0.8));
    let caveats = export::caveats("A.cs".as_ref(), &case.scene, &case.guide);
    assert!(caveats.len() == 1 && caveats[0].contains("leaves out the glow."), "{caveats:?}");
}

#[test]
fn a_character_eats_it_without_allocating() {
    let case = Case::new(&[]);
    let line = case.line();
    let walk = |steps: std::ops::Range<u32>| {
        with_points("walk", steps.map(|step| line.point_at(f64::from(step) / 10.0) * DVec2::new(1.0, -1.0)))
    };
    let reports = play(&case, &[walk(0..20), walk(20..401)]);
    assert!((reports[1].eaten - 40.0).abs() < 1e-3);
    assert!(reports[0].allocated > 0, "the first frame builds the line, so the count works");
    assert_eq!(reports[1].allocated, 0);
}

#[test]
fn a_character_does_not_jump_across_a_u_turn() {
    let case = Case::new(&["route.points=[[0,0],[6,0],[6,1],[0,1]]", "curve.smooth=2"]);
    let commands = ["eat 1.9", "walk 2 0 -0.6", "walk 0 0 0", "eat 99"];
    let reports = play(&case, &commands.map(String::from));
    let return_leg = reports[0].points.last().unwrap();
    assert_eq!(return_leg.z, -1.0, "the character has to stray nearer to the return leg than to its own");
    assert_eq!([reports[1].eaten, reports[2].eaten, reports[3].eaten], [2.0, 2.0, 13.0]);
    assert!(reports[3].points.is_empty());
}

#[test]
fn colours_and_widths_stay_put_unless_refitted() {
    for (refit, first) in [(false, 0.6), (true, 0.0)] {
        let widths = "ribbon.width_curve=[[0,1],[0.3,2,0,-3],[0.9,0.5]]";
        let fade = "ribbon.opacity=[[0,0],[0.02,1],[0.98,1],[1,0]]";
        let case =
            Case::new(&["route.points=[[0,0],[10,0]]", widths, fade, &format!("ribbon.refit={refit}")]);
        for (step, style) in (0..).zip(&play(&case, &["eat 6".into()])[0].styles) {
            let t = first + (1.0 - first) * f64::from(step) / 10.0;
            let whole = case.scene.ribbon.along(1.0, 0.0);
            let [red, green, blue] = whole.color_at(t).map(f64::from);
            let expected = [red, green, blue, whole.opacity_at(t), whole.width_at(t)];
            assert!(
                style.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4),
                "{t}: {style:?} {expected:?}"
            );
        }
    }
}

#[test]
fn keys_in_tiles_and_the_reach_hold_on_any_route() {
    let mut random = Random::new(seed());
    let keys = [
        "ribbon.colors=[['start+1','#ff0000'],['agent+3','#00ff00'],[0.6,'#0000ff'],['goal-2','#ffffff']]",
        "ribbon.opacity=[['agent',0.2],['agent+1.5',1],['goal-1',0.8],[1,0.1]]",
        "ribbon.width_curve=[[0,1],['start+2',2,1,0],['goal-3.3',0.5,0,-0.4],['goal',0.2]]",
        "export.tile_size=2",
    ];
    for setting in ["ribbon.refit=false", "ribbon.refit=true", "ribbon.reach=6.4"] {
        let case = Case::new(&[&keys[..], &[setting]].concat());
        let ribbon = &case.scene.ribbon;
        let walk = |_| {
            let length = random.between(0.7, 5.0).powi(2);
            (length, random.between(0.0, 0.9) * length)
        };
        let walks: Vec<(f64, f64)> = (0..case_count(20)).map(walk).collect();
        let commands = walks.iter().flat_map(|(length, eaten)| {
            [with_points("route", [DVec2::ZERO, DVec2::X * 2.0 * *length]), format!("eat {}", 2.0 * eaten)]
        });
        let reports = play(&case, &commands.collect::<Vec<_>>());
        for (&(length, eaten), [_, report]) in walks.iter().zip(reports.as_chunks().0) {
            let end = length.min(eaten + ribbon.reach.unwrap_or(length));
            assert!((report.points.last().unwrap().x - 2.0 * end).abs() < 1e-4 && report.allocated == 0);
            let style = ribbon.along(length, eaten);
            for (step, shown) in (0..).zip(&report.styles).take(10).skip(1) {
                let at = eaten + (end - eaten) * f64::from(step) / 10.0;
                let is_in_soft_end = ribbon.reach_fade(at - eaten) < 1.0;
                let style_at = |at: f64| {
                    let [red, green, blue] = style.color_at(at).map(f64::from);
                    let opacity = if is_in_soft_end { shown[3] } else { style.opacity_at(at) };
                    [red, green, blue, opacity, 2.0 * style.width_at(at)]
                };
                // Unity's places are floats, which shows where two keys are pushed close together.
                let expected = [-1e-5, 0.0, 1e-5].map(|slip| style_at(at + slip * length));
                let agrees = (0..5).all(|part| {
                    let values = expected.map(|style| style[part]);
                    values.iter().any(|value| shown[part] > value - 1e-3)
                        && values.iter().any(|value| shown[part] < value + 1e-3)
                });
                assert!(agrees, "{setting}, {at} of {length}: {shown:?} {expected:?}");
            }
            assert!(end == length || report.styles[10][3].abs() < 1e-4);
        }
    }
}

#[test]
fn a_gradient_is_cut_to_the_eight_keys_that_matter() {
    let opacity = "ribbon.opacity=[[0,0],[0.1,0.1],[0.2,0.2],[0.3,0.3],[0.4,1],[0.5,0],[0.6,0.1],[0.7,0.2],[0.8,0.3],[0.9,1],[1,0]]";
    let case = Case::new(&[opacity]);
    let shown: Vec<f64> =
        play(&case, &["frame".into()])[0].styles.iter().map(|style| (style[3] * 10.0).round()).collect();
    assert_eq!(shown, [0.0, 1.0, 2.0, 3.0, 10.0, 0.0, 1.0, 2.0, 3.0, 10.0, 0.0]);
    let text = case.text("A.cs");
    assert!(text.contains("// - ribbon.opacity has 11 keys"));
}

#[test]
fn every_name_that_is_taken_compiles_and_names_the_class() {
    let mut case = Case::new(&[]);
    case.scene.map.file = Some("$class$ \"a\"\nbroken\u{2028}too*/.tmx".into());
    // Each word of the script is a name that could clash with it.
    let script = case.text("GuideLine.cs");
    let (own_code, _) = script.split_once("\nnamespace ").unwrap();
    let mut names: Vec<&str> = own_code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    names.sort_by_key(|name| name.to_lowercase());
    names.dedup_by_key(|name| name.to_lowercase());
    let mut mcs = compiler();
    mcs.arg("-target:library").arg(format!("-out:{}", case.folder.path().join("all.dll").display()));
    for name in names {
        if let Ok(path) = case.try_export(&format!("{name}.cs")) {
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(text.replace('@', "").contains(&format!("class {name} :")));
            // They share one copy of the shaping code, or compiling would take minutes.
            if name != "GuideLine" {
                let own_code = text.split_once("\nnamespace ").unwrap().0;
                let shared = own_code.replace(&format!("= WaylineFor_{name};"), "= WaylineFor_GuideLine;");
                std::fs::write(&path, shared).unwrap();
            }
            mcs.arg(path);
        }
    }
    run(&mut mcs);
    for name in ["out.cs", "line.cs", "Line.cs", "Guide.cs", "Route.cs", "Path_2.cs"] {
        case.export(name);
    }
    for name in ["my line.cs", "2d.cs", "LineRenderer.cs", "alpha.cs"] {
        assert!(case.try_export(name).unwrap_err().to_string().contains("GuideLine.cs"));
        assert!(!case.folder.path().join(name).exists());
    }
}

#[test]
fn it_shows_the_tuned_line_of_any_shape_and_makes_it_again_from_cells() {
    for shape in ["spline", "rounded", "flowing"] {
        let case = Case::new(&[&format!("curve.shape={shape}")]);
        let cells = case.guide.route.as_ref().unwrap().cells.iter().map(|cell| cell.as_dvec2());
        let walls = format!("walls {}", case.export("walls.txt").display());
        let reports = play(&case, &[walls, "frame".into(), "route".into(), with_points("path", cells)]);
        let line = case.line();
        let expected = || line.samples().iter().map(|sample| DVec3::new(sample.x, 0.2, -sample.y));
        assert_shows(&reports[0], expected());
        assert!(reports[1].points.is_empty() && reports[2].points.len() == line.samples().len());
        assert!(
            reports[2].points.iter().zip(expected()).all(|(shown, expected)| shown.distance(expected) < 0.01)
        );
    }
}

#[test]
fn it_needs_no_setting_up_and_takes_a_new_export() {
    let case = Case::new(&["export.axes=z-up", "ribbon.width=0.5", "ribbon.width_curve=[[0,1]]"]);
    let reports = play(&case, &["frame", "saved 9", "reload", "older", "reload"].map(String::from));
    assert_eq!(reports[0].setup, "Sprites/Default 1 8");
    assert!(reports[0].points.iter().all(|point| (point.z + 0.2).abs() < 1e-6), "it lies before a 2D floor");
    assert_eq!([reports[2].styles[0][4], reports[4].styles[0][4]], [9.0, 0.5]);
}
