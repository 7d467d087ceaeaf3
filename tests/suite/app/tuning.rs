//! Tuning for a goal, the choice of shape, and the remedies of marks, through the commands and the window.

use egui_kittest::kittest::Queryable;
use serde_json::Value;
use wayline::Scene;
use wayline::internals::editor::{Action, Openable};
use wayline::internals::measure::Problem;
use wayline::internals::scene::EXAMPLES;
use wayline::scene::Shape;

use super::harness::Window;
use super::{Folder, act, set};

const ROOMS: &str = "--set map.generator=rooms --set map.size=[48,36]";

fn tuned(folder: &Folder, arguments: &str) -> Value {
    folder.run(&format!("tune {ROOMS} --json {arguments}")).expect(0, "").json()
}

/// The median of `metric` in an audit of `input`, on routes that tuning has not seen.
fn median(folder: &Folder, input: &str, metric: &str) -> f64 {
    let report = folder.run(&format!("audit {input} --routes 150 --seed 77 --json")).expect(0, "").json();
    report["figures"][metric]["median"].as_f64().unwrap()
}

#[test]
fn each_goal_wins_its_own_metric_in_an_audit_of_the_saved_scene() {
    let folder = Folder::new();
    for goal in ["short", "smooth", "centred"] {
        tuned(&folder, &format!("--for {goal} -o {goal}.toml"));
    }
    let medians = |metric| {
        ["short.toml", "smooth.toml", "centred.toml", ROOMS].map(|input| median(&folder, input, metric))
    };
    let [short, smooth, centred, untuned] = medians("length_ratio");
    assert!(short <= smooth && short < centred && short < untuned);
    let [short, smooth, centred, untuned] = medians("bending");
    assert!(smooth <= short && smooth <= centred && smooth < untuned / 2.0);
    let [short, smooth, centred, untuned] = medians("mean_clearance");
    assert!(centred > 1.1 * short.max(smooth).max(untuned));
}

#[test]
fn the_seed_changes_the_check_and_not_the_advice() {
    let folder = Folder::new();
    let [one, other] =
        [1, 2].map(|seed| tuned(&folder, &format!("--for centred --seed {seed} -o {seed}.toml")));
    assert_eq!(folder.text("1.toml"), folder.text("2.toml"));
    assert_ne!(one["after"]["bending"], other["after"]["bending"]);
    let chosen = &one["trials"][one["chosen"].as_u64().unwrap() as usize];
    assert_ne!(one["after"]["mean_clearance"], chosen["mean_clearance"], "the check has other routes");
}

#[test]
fn the_ends_of_each_safe_range_pass_an_audit_and_the_smooth_is_fine_enough() {
    let folder = Folder::new();
    let advice = tuned(&folder, "--for short --set look=neon -o s.toml");
    let ranges = advice["safe"].as_array().unwrap();
    assert!(ranges.len() >= 2);
    for range in ranges {
        for end in [&range["from"], &range["to"]] {
            let input = format!("s.toml --set {}={end}", range["key"].as_str().unwrap());
            let report = folder.run(&format!("audit {input} --routes 100 --json")).expect(0, "").json();
            assert_eq!([&report["loops"], &report["cusps"], &report["backtracks"]], [0, 0, 0], "{input}");
        }
    }
    assert!(median(&folder, "s.toml", "gap") <= 0.01);
    let mut neon = Scene::default();
    neon.assign("look=neon").unwrap();
    assert_eq!(Scene::load(&folder.path("s.toml")).unwrap().ribbon, neon.ribbon);
}

#[test]
fn the_text_shows_before_after_the_ranges_and_a_plot() {
    let text = Folder::new().ok(&format!("tune {ROOMS} --for centered"));
    for part in [
        "Before: spline, alpha 0.5, margin 0, smooth 16",
        "other routes",
        "curve.margin",
        "Mean clearance against length",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    let plot: String = text.lines().filter_map(|line| Some(line.split_once(" |")?.1)).collect();
    assert!(['A', 'B', 's', 'r'].iter().all(|&mark| plot.contains(mark)), "{text}");
}

#[test]
fn a_level_without_routes_or_a_bad_output_gets_no_advice_and_no_file() {
    let folder = Folder::new();
    folder.run("tune --set map.rows=['.#.'] -o s.toml").expect(1, "no route to tune on");
    folder.run("tune -o s.json").expect(2, ".toml");
    assert!(!folder.path("s.toml").exists());
    folder.put("mine.toml", "curve.alpha = 0.1");
    folder.run("tune mine.toml -o mine.toml").expect(2, "overwrite the input");
}

#[test]
fn an_audit_across_alpha_names_the_range_without_more_faults() {
    let folder = Folder::new();
    let report = folder.run(&format!("audit {ROOMS} --alphas --routes 200 --json")).json();
    let [from, to]: [f64; 2] = serde_json::from_value(report["safe_alphas"].clone()).unwrap();
    assert!((from..=to).contains(&report["best_alpha"].as_f64().unwrap()) && from > 0.0 && from < to);
    let faults = |alpha: f64| {
        let report =
            folder.run(&format!("audit {ROOMS} --routes 200 --json --set curve.alpha={alpha:.1}")).json();
        ["too_close", "loops", "cusps", "backtracks"]
            .map(|kind| report[kind].as_u64().unwrap())
            .iter()
            .sum::<u64>()
    };
    assert!(faults(from) == 0 && faults(to) == 0 && faults(from - 0.1) > 0);
}

#[test]
fn one_button_tunes_the_scene_as_the_command_does_and_undo_takes_it_back() {
    let folder = Folder::new();
    folder.ok("tune -o s.toml");
    let mut window = Window::usual();
    window.press(&["Tune for me"]);
    assert_eq!(window.scene().curve, Scene::load(&folder.path("s.toml")).unwrap().curve);
    assert!(window.scene().curve != Scene::default().curve && window.says("SAFE RANGE"));
    let advised = window.scene().clone();
    window.press(&["Show before"]);
    assert_eq!(window.scene().curve, Scene::default().curve);
    act(window.editor(), Action::Undo);
    assert_eq!(window.scene(), &advised);
    act(window.editor(), Action::Undo);
    assert_eq!(window.scene().curve, Scene::default().curve);
}

#[test]
fn advice_does_not_replace_what_the_user_tuned_meanwhile() {
    let editor = &mut super::editor(None);
    editor.apply(Action::Tune(Default::default()));
    set(editor, "curve.alpha=0.9");
    assert!(editor.advice.is_some());
    assert_eq!((editor.scene().curve.shape, editor.scene().curve.alpha), (Shape::Spline, 0.9));
}

#[test]
fn each_shape_shows_only_its_own_sliders() {
    let mut window = Window::usual();
    for (button, shape, own) in [
        ("Rounded", Shape::Rounded, [false, true]),
        ("Flowing", Shape::Flowing, [false, false]),
        ("Spline", Shape::Spline, [true, false]),
    ] {
        window.press(&[button]);
        assert_eq!(window.scene().curve.shape, shape);
        assert_eq!(["Alpha slider", "Radius slider"].map(|name| window.says(name)), own);
    }
}

#[test]
fn the_button_of_a_mark_removes_it() {
    let open = |name: &str| {
        Action::Open(Openable::Example(*EXAMPLES.iter().find(|one| one.name == name).unwrap()).into())
    };
    for (example, settings, problem) in [
        ("cusp", "", Problem::Cusp),
        ("loop", "", Problem::Loop),
        ("overshoot", "", Problem::TooClose),
        ("folding-strip", "", Problem::Fold),
        ("overshoot", "curve.avoid_walls=true ribbon.width=3", Problem::EdgeTouches),
    ] {
        let mut window = Window::usual();
        act(window.editor(), open(example));
        act(window.editor(), Action::Play(false));
        for setting in settings.split_whitespace() {
            set(window.editor(), setting);
        }
        window.press(&["Bench"]);
        let marks =
            |window: &mut Window| window.editor().plan().current.analysis.as_ref().unwrap().marks.clone();
        let mark = marks(&mut window).into_iter().find(|mark| mark.problem == problem).expect(example);
        let line = window.editor().guide().line.clone().unwrap();
        let remedy = mark.remedy(&line, window.scene());
        window.press_first(&format!("{} at {:.1}", problem.name(), mark.distance));
        window.0.get_by_label(remedy.label()).click();
        window.rest();
        let is_same = |left: &wayline::internals::measure::Mark| {
            left.problem == problem && left.position.distance(mark.position) < 0.3
        };
        assert!(!marks(&mut window).iter().any(is_same), "{example}: {remedy:?}");
    }
}
