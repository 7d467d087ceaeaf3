//! Bending, needless inflections, the mean distance from walls, and the mark for snaking.

use kurbo::{ParamCurve, ParamCurveCurvature, ParamCurveDeriv};
use proptest::prelude::*;
use wayline::internals::audit::{Audit, Query};
use wayline::internals::measure::{Metrics, Problem};
use wayline::map::{Cell, Grid};

use super::{CORRIDOR, bezier, corridor, elbow, line_of, metrics_of, on, problems_of};
use crate::curves::any_points;
use crate::maps_support::{assert_near, drawn, line, room, scene, world_of};
use crate::support::{data, seeded};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn bending_is_the_integral_of_kurbos_curvature_squared(points in any_points(), alpha in 0.0..1.0) {
        let line = line(&points, alpha, 8);
        let metrics = Metrics::of(&line, &Grid::new(21, 21).unwrap(), None);
        // The oracle's even steps cannot follow a sharper spike.
        prop_assume!(metrics.radius.is_none_or(|radius| radius > 0.01));
        let steps = 4000;
        let mut expected = 0.0;
        for curve in line.path().pieces().iter().map(bezier) {
            for t in (0..steps).map(|step| (f64::from(step) + 0.5) / f64::from(steps)) {
                expected += curve.curvature(t).powi(2) * curve.deriv().eval(t).to_vec2().hypot() / f64::from(steps);
            }
        }
        assert_near(metrics.bending, expected, 1e-3 * expected + 1e-9);
    }
}

#[test]
fn the_mean_distance_is_that_of_even_steps_along_the_line() {
    let grid = elbow(30, 7);
    let scene = on(&grid, "route.start=[0,0] route.goal=[28,29]");
    let line = line_of(&scene);
    let distances = (0..500)
        .map(|step| room(&grid, &[line.point_at((f64::from(step) + 0.5) / 500.0 * line.length())], 5.0));
    assert_near(metrics_of(&scene).mean_clearance, distances.sum::<f64>() / 500.0, 0.01);
}

#[test]
fn only_changes_that_nothing_demands_are_counted() {
    let inflections =
        |tuning| metrics_of(&on(&drawn("......... ##....... ####..... ######..."), tuning)).inflections;
    // Turns that go round walls, or through free points, are needed.
    assert_eq!(metrics_of(&corridor("curve.shape=rounded")).inflections, 0);
    assert_eq!(inflections("curve.shape=flowing route.points=[[0,0],[3,1],[6,0],[9,1]]"), 0);
    // Three corners in the open: left, right and left.
    let open = Grid::new(30, 20).unwrap();
    let zigzag = on(&open, "curve.shape=rounded route.points=[[4,8],[8,10],[12,8],[16,10],[20,8]]");
    assert_eq!(metrics_of(&zigzag).inflections, 2);
    assert_eq!(problems_of(&zigzag), [Problem::Snaking]);
}

#[test]
fn a_spline_that_snakes_is_marked_and_counted_and_the_other_shapes_are_not() {
    let grid = drawn(CORRIDOR);
    let queries = [Query { start: Cell::ZERO, goal: Cell::new(14, 8), optimal: None }];
    for (shape, snakes) in [("spline", true), ("rounded", false), ("flowing", false)] {
        let scene = corridor(&format!("curve.shape={shape}"));
        assert_eq!(problems_of(&scene).contains(&Problem::Snaking), snakes, "{shape}");
        let report = Audit::new(&scene, &world_of(&grid)).run(&queries, &|_, _| true).unwrap();
        assert_eq!(report.snaking, usize::from(snakes));
        assert_eq!(report.metrics["bending"].median, metrics_of(&scene).bending);
    }
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn the_ldtk_sample_snakes_as_a_spline_and_turns_evenly_in_the_other_shapes() {
    let level = |tuning: &str| {
        let mut scene = scene(tuning);
        scene.map.file = Some(data("ldtk/ldtk-samples/Typical_TopDown_example.ldtk"));
        scene
    };
    assert!(problems_of(&level("")).contains(&Problem::Snaking));
    for shape in ["rounded", "flowing"] {
        assert!(problems_of(&level(&format!("curve.shape={shape}"))).is_empty(), "{shape}");
        let tight = metrics_of(&level(&format!("curve.shape={shape} curve.clearance=0.49")));
        assert!(tight.radius.unwrap() > 0.3 && tight.clearance >= 0.49, "{shape}: {tight:?}");
    }
}
