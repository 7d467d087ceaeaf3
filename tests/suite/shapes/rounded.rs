//! Straight runs and arcs.

use glam::{DVec2, dvec2};
use kurbo::{Arc, ParamCurveCurvature, ParamCurveNearest, Point, Shape};
use proptest::prelude::*;
use wayline::internals::measure::Problem;
use wayline::map::Grid;

use super::{bezier, corridor, distance_to, elbow, line_of, metrics_of, on, problems_of};
use crate::maps_support::{assert_near, scene};
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_corner_becomes_kurbos_arc(radius in 0.1..8.0f64, turn in 0.05..2.6f64, turns_left: bool) {
        let side = if turns_left { -1.0 } else { 1.0 };
        let mut scene = scene(&format!("curve.shape=rounded curve.radius={radius}"));
        scene.route.points = [dvec2(-40.0, 0.0), DVec2::ZERO, DVec2::from_angle(turn * side) * 40.0].into();
        let line = line_of(&scene);
        let arm = radius * (turn / 2.0).tan();
        let start = -side * std::f64::consts::FRAC_PI_2;
        let arc = Arc::new((-arm, side * radius), (radius, radius), start, turn * side, 0.0).to_path(1e-9);
        // The tiniest arcs have fewer samples, whose chords fall a little shorter.
        assert_near(line.length(), 80.0 - 2.0 * arm + arc.perimeter(1e-9), 1e-3 * radius + 2e-4);
        let [_, bent @ .., _] = line.path().pieces() else { panic!("two runs") };
        prop_assert!(!bent.is_empty());
        for piece in bent {
            for t in (0..=8).map(|step| f64::from(step) / 8.0) {
                let point = Point::new(piece.point(t).x, piece.point(t).y);
                let off = arc.segments().map(|part| part.nearest(point, 1e-9).distance_sq).fold(f64::MAX, f64::min);
                assert_near(off.sqrt(), 0.0, 1e-5 * radius);
                assert_near(bezier(piece).curvature(t).abs() * radius, 1.0, 2e-3);
            }
        }
        assert_near(metrics_of(&scene).bending, turn / radius, 1e-4 / radius);
    }
}

#[test]
fn a_one_tile_corridor_has_runs_on_its_centre_line_and_equal_turns() {
    // Each arc is as wide as the inner corner allows: (√½ - clearance) / (√2 - 1).
    for (tuning, radius) in
        [("", 1.1), ("curve.clearance=0.49", 0.52), ("curve.margin=1", 0.5), ("curve.radius=0.4", 0.4)]
    {
        let scene = corridor(&format!("curve.shape=rounded {tuning}"));
        let line = line_of(&scene);
        let (runs, arcs): (Vec<_>, Vec<_>) =
            line.path().pieces().iter().partition(|piece| piece.bending() == 0.0);
        assert_eq!((runs.len(), arcs.len()), (5, 8), "{tuning}");
        for [from, to] in runs.into_iter().map(wayline::curve::Piece::ends) {
            assert!((from.cmpeq(to) & from.cmpeq(from.round())).any(), "{tuning}: {from} to {to}");
        }
        for arc in arcs {
            assert_near(1.0 / bezier(arc).curvature(0.5).abs(), radius, 0.01);
        }
        assert_eq!(metrics_of(&scene).inflections, 0);
    }
}

#[test]
fn a_turn_swings_out_to_have_its_radius_where_there_is_room() {
    let mut hairpin = Grid::new(40, 31).unwrap();
    for x in 0..20 {
        hairpin.set_wall((x, 15).into(), true);
    }
    let ways = [
        (elbow(30, 6), "route.start=[1,4] route.goal=[25,28]"),
        (hairpin, "route.start=[2,14] route.goal=[2,16]"),
    ];
    for (grid, ends) in ways {
        for radius in [0.5, 1.5, 3.0, 6.0] {
            let scene = on(&grid, &format!("curve.shape=rounded curve.radius={radius} {ends}"));
            assert_near(metrics_of(&scene).radius.unwrap(), radius, 0.02 * radius);
        }
    }
}

#[test]
fn two_turns_that_crowd_a_leg_share_it() {
    let scene = scene("curve.shape=rounded curve.radius=5 route.points=[[0,0],[10,0],[10,3],[0,3]]");
    assert_near(metrics_of(&scene).radius.unwrap(), 1.5, 0.002);
}

#[test]
fn without_avoiding_walls_an_arc_keeps_its_radius_and_is_marked() {
    let scene = corridor("curve.shape=rounded curve.radius=1.5 curve.avoid_walls=false");
    assert_near(metrics_of(&scene).radius.unwrap(), 1.5, 0.002);
    assert!(problems_of(&scene).contains(&Problem::TooClose));
}

#[test]
fn its_waypoints_as_free_points_give_the_same_line() {
    let mut scene = on(&elbow(30, 6), "curve.shape=rounded route.start=[1,4] route.goal=[25,28]");
    let searched = line_of(&scene);
    scene.route.points = searched.path().waypoints().into();
    assert!(line_of(&scene).samples().iter().all(|&sample| distance_to(&searched, sample) < 0.02));
}
