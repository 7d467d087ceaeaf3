//! Metrics, marks and plots, against closed forms and kurbo.

use glam::{DVec2, dvec2};
use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, ParamCurveCurvature, ParamCurveNearest, Point};
use proptest::prelude::*;
use wayline::Guide;
use wayline::curve::{Line, Piece};
use wayline::internals::measure::{Mark, Metrics, Problem, marks, profile};
use wayline::internals::scene::EXAMPLES;
use wayline::map::Grid;

use crate::curves::any_points;
use crate::maps_support::{any_map, assert_near, drawn, line, room, scene};
use crate::support::seeded;

fn open() -> Grid {
    Grid::new(40, 40).unwrap()
}

fn point(point: DVec2) -> Point {
    Point::new(point.x, point.y)
}

/// The Bézier through four points of `span`, which takes no derivative on trust.
fn bezier(span: Piece) -> CubicBez {
    let [a, b, c, d] = [0.0, 1.0, 2.0, 3.0].map(|third| span.point(third / 3.0));
    let handle = |a: DVec2, b, c, d| point((a * -5.0 + 18.0 * b - 9.0 * c + 2.0 * d) / 6.0);
    CubicBez::new(point(a), handle(a, b, c, d), handle(d, c, b, a), point(d))
}

fn greatest(steps: u32, value: impl Fn(f64) -> f64) -> f64 {
    (0..=steps).map(|step| value(f64::from(step) / f64::from(steps))).fold(0.0, f64::max)
}

/// How far `curve` strays from its chord.
fn stray(curve: CubicBez) -> f64 {
    let distance =
        |t: f64| kurbo::Line::new(curve.p0, curve.p3).nearest(curve.eval(t), 0.0).distance_sq.sqrt();
    let steps = (0..=300).map(|step| f64::from(step) / 300.0);
    let worst = steps.max_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap();
    // A turn back at an end can be narrower than a step.
    let closer = |around: f64| greatest(60, |t| distance((around + (t - 0.5) / 150.0).clamp(0.0, 1.0)));
    closer(worst).max(closer(0.0)).max(closer(1.0))
}

/// The marks of one kind on `line`, with a ribbon of even `width`.
fn marked(problem: Problem, line: &Line, walls: &Grid, width: f64) -> Vec<Mark> {
    let scene = scene(&format!("ribbon.width={width} ribbon.width_curve=[[0,1]]"));
    marks(line, walls, &scene).into_iter().filter(|mark| mark.problem == problem).collect()
}

fn example(name: &str, assignments: &[&str]) -> (Metrics, Vec<Mark>) {
    let asset = EXAMPLES.iter().find(|asset| asset.name == name).unwrap();
    let mut scene = asset.scene();
    for assignment in assignments {
        scene.assign(assignment).unwrap();
    }
    let guide = Guide::new(&scene).unwrap();
    let line = guide.line.unwrap();
    (Metrics::of(&line, &guide.world.walls, None), marks(&line, &guide.world.walls, &scene))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn figures_agree_with_kurbo(points in any_points(), alpha in 0.0..1.0, smooth in 2..20u32) {
        let line = line(&points, alpha, smooth);
        let figures = Metrics::of(&line, &open(), None);
        let curves: Vec<_> = line.path().pieces().iter().copied().map(bezier).collect();
        let most = |value: &dyn Fn(CubicBez) -> f64| curves.iter().copied().map(value).fold(0.0, f64::max);
        let segments = f64::from(smooth - 1);
        let gap = most(&|curve| {
            let pieces = (1..smooth).map(f64::from).map(|end| curve.subsegment((end - 1.0) / segments..end / segments));
            pieces.map(stray).fold(0.0, f64::max)
        });
        assert_near(figures.gap, gap, 1e-3 * gap + 1e-9);
        assert_near(figures.overshoot, most(&stray), 1e-3);
        let radius = 1.0 / most(&|curve| greatest(4000, |t| curve.curvature(t).abs()));
        assert_near(figures.radius.unwrap_or(1e6), radius.min(1e6), 1e-3 * radius.min(1e6) + 1e-4);
        assert_eq!((figures.length_ratio, figures.samples), (None, line.samples().len()));
        let length: f64 = curves.iter().map(|curve| curve.arclen(1e-9)).sum();
        assert!(figures.length <= length + 1e-6);
        assert_near(self::line(&points, alpha, 64).length(), length, 1e-3 * length);
    }

    #[test]
    fn wall_marks_figures_and_plots_agree_with_a_plain_check((grid, _) in any_map(60, 3), points in any_points()) {
        let line = line(&points, 0.5, 9);
        let least = room(&grid, line.samples(), 30.0);
        assert_near(Metrics::of(&line, &grid, None).clearance, least, 1e-9);
        let plotted = profile(&line, &grid).iter().map(|reading| reading.clearance).fold(f64::MAX, f64::min);
        assert_near(plotted, least, 1e-9);
        let too_close = marked(Problem::TooClose, &line, &grid, 0.1);
        let nearest = too_close.iter().map(|mark| mark.amount.max(0.0)).fold(0.25, f64::min);
        assert_near(nearest, least.min(0.25), 1e-9);
    }
}

#[test]
fn the_plot_of_wall_distance_has_no_ceiling() {
    let readings = profile(&line(&[(12.0, 20.0), (28.0, 20.0)], 0.5, 17), &open());
    for reading in &readings {
        // The walls are the map's sides, half a cell beyond the centres 0 and 39.
        let x = 12.0 + reading.distance;
        assert_near(reading.clearance, (x + 0.5).min(39.5 - x).min(19.5), 1.0);
    }
    assert!(readings.iter().any(|reading| reading.clearance > 18.0));
}

#[test]
fn an_overshoot_in_the_last_step_of_a_piece_is_found() {
    let line = line(&[(1.1934, 5.7162), (2.5532, 13.1566), (0.4437, 1.6461)], 0.6777, 2);
    let expected = line.path().pieces().iter().map(|&piece| stray(bezier(piece))).fold(0.0, f64::max);
    let metrics = Metrics::of(&line, &open(), None);
    assert!(expected > 0.005);
    assert_near(metrics.overshoot, expected, 1e-5);
    assert_near(metrics.gap, expected, 1e-5);
}

#[test]
fn alpha_sets_the_overshoot_of_a_hairpin() {
    for (alpha, expected) in [(0.0, 1.250), (0.5, 0.190), (1.0, 0.023)] {
        let line = line(&[(0.0, 0.0), (10.0, 0.0), (10.0, 1.0), (0.0, 1.0)], alpha, 63);
        assert_near(line.samples().iter().map(|sample| sample.x - 10.0).fold(0.0, f64::max), expected, 5e-4);
        assert_near(line.path().pieces()[1].overshoot(0.0), expected, 5e-4);
    }
}

#[test]
fn a_straight_line_has_no_radius_and_a_reversal_has_none_to_spare() {
    let radius = |points: &[_]| Metrics::of(&line(points, 0.5, 16), &open(), None).radius;
    assert_eq!(radius(&[(1.0, 1.0)]), None);
    assert_eq!(radius(&[(0.0, 0.0), (1.0, 3.0), (7.0, 21.0)]), None);
    assert_eq!(radius(&[(0.0, 0.0), (3.0, 0.0), (1.0, 0.0)]), Some(0.0));
}

#[test]
fn a_circle_has_its_curvature_and_folds_a_strip_wider_than_itself() {
    let around = (0..60).map(|step| (20.0 + 2.0 * DVec2::from_angle(f64::from(step) / 10.0)).into());
    let circle = line(&around.collect::<Vec<_>>(), 0.5, 16);
    let readings = profile(&circle, &open());
    for reading in &readings[30..570] {
        assert_near(reading.curvature, 0.5, 0.01);
    }
    assert_near(readings[300].distance, 5.9, 0.01);
    let inner_folds = |width| {
        let folds = marked(Problem::Fold, &circle, &open(), width);
        folds.iter().filter(|mark| (0.5..11.3).contains(&mark.distance)).count()
    };
    assert_eq!(inner_folds(3.9), 0);
    assert_eq!(marked(Problem::Fold, &circle, &open(), 4.1).len(), 1);
}

#[test]
fn a_wall_is_marked_where_the_line_is_nearest_to_it() {
    let grid = drawn("......... ......... ....#.... .........");
    let at = |problem, y, width| marked(problem, &line(&[(1.0, y), (7.0, y)], 0.5, 8), &grid, width);
    assert!(at(Problem::EdgeTouches, 1.0, 0.99).is_empty() && at(Problem::TooClose, 1.24, 0.1).is_empty());
    for (problem, y, width) in [(Problem::EdgeTouches, 1.0, 1.01), (Problem::TooClose, 1.3, 0.1)] {
        let [mark] = at(problem, y, width)[..] else { panic!("one {problem:?}") };
        assert_near(mark.amount, 1.5 - y, 1e-9);
        assert_near(mark.position.x, 4.0, 0.65);
    }
    // However long the segment is, the mark is at the wall.
    let long = line(&[(3.0, 1.7), (39.0, 1.7)], 0.5, 2);
    let mut walls = open();
    walls.set_wall([6, 2].into(), true);
    let [mark] = marked(Problem::TooClose, &long, &walls, 0.1)[..] else { panic!("one mark") };
    assert!(mark.position.abs_diff_eq(dvec2(6.0, 1.7), 0.5), "{mark:?}");
    assert_near(mark.amount, -0.2, 1e-9);
    assert_near(mark.distance, mark.position.x - 3.0, 1e-9);
}

#[test]
fn a_backtrack_is_measured_along_its_leg() {
    // Both tangents are 5.5 along a leg of 1, which gives this cubic.
    let line = line(&[(1.0, 1.0), (11.0, 5.0), (12.0, 5.0), (22.0, 9.0)], 0.0, 16);
    let x = |t: f64| 5.5 * t - 13.5 * t * t + 9.0 * t * t * t;
    let turn = (27.0 - (27.0f64 * 27.0 - 4.0 * 27.0 * 5.5).sqrt()) / 54.0;
    let [mark] = marked(Problem::Backtrack, &line, &open(), 0.1)[..] else { panic!("one mark") };
    assert_near(mark.amount, x(turn) - x(1.0 - turn), 0.01);
}

#[test]
fn a_loop_is_marked_where_the_curve_crosses_itself() {
    let line = line(&[(1.0, 9.0), (9.85, 2.0), (10.15, 2.0), (19.0, 9.0)], 0.0, 64);
    let [mark] = marked(Problem::Loop, &line, &open(), 0.1)[..] else { panic!("one mark") };
    // The figure is symmetric, so it crosses on its axis, at a height that it passes twice.
    let crossings = line.samples().array_windows().filter(|[a, b]| a.x < 10.0 && b.x >= 10.0);
    let heights: Vec<_> = crossings.map(|[a, b]| a.y + (b.y - a.y) * (10.0 - a.x) / (b.x - a.x)).collect();
    assert!(heights.len() == 2 && heights.iter().all(|&y| mark.position.abs_diff_eq(dvec2(10.0, y), 0.01)));
}

#[test]
fn each_example_shows_its_fault_and_its_remedy_works() {
    let lessons = [
        ("cusp", Problem::Cusp, "curve.alpha=0.5"),
        ("loop", Problem::Loop, "curve.alpha=0.5"),
        ("overshoot", Problem::TooClose, "curve.avoid_walls=true"),
        ("folding-strip", Problem::Fold, "ribbon.width=0.1"),
    ];
    for (name, problem, remedy) in lessons {
        let worst = |assignments| example(name, assignments).1.iter().map(|mark| mark.problem).min();
        assert_eq!(worst(&[]), Some(problem), "{name}");
        let remedy = [remedy];
        assert!(worst(&remedy).is_none_or(|left| left > problem && left > Problem::Backtrack), "{name}");
    }
    assert!(example("too-coarse", &[]).0.gap > 0.2);
    assert!(example("too-coarse", &["curve.smooth=16"]).0.gap < 0.02);
}

#[test]
fn a_right_angle_bulges_into_its_corridor_until_it_is_repaired() {
    let (figures, marks) = example("overshoot", &[]);
    assert_near(figures.overshoot, 20.0 / 27.0, 1e-9);
    assert_near(marks.iter().map(|mark| mark.amount).fold(0.0, f64::min), -0.24, 0.001);
    let (repaired, _) = example("overshoot", &["curve.avoid_walls=true"]);
    assert!(figures.clearance == 0.0 && repaired.clearance >= 0.25 && repaired.added_waypoints > 0);
}
