//! What holds for every shape.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};
use proptest::prelude::*;
use wayline::Guide;
use wayline::guide::{NoLine, Planner};
use wayline::internals::agent::Moment;
use wayline::internals::measure::{Metrics, marks, profile};
use wayline::internals::route::Router;
use wayline::map::{Grid, Region};
use wayline::route::Reroute;

use super::{SHAPES, corridor, distance_to, elbow, line_of, on, set_stops, worst_kink};
use crate::maps_support::{any_map, benchmarks, drawn, room, scene};
use crate::support::seeded;

pub fn any_tuning() -> impl Strategy<Value = String> {
    let shape = prop::sample::select(&SHAPES[..]);
    let clearance = prop_oneof![Just(0.0), Just(0.25), Just(0.498), Just(0.75), 0.0..2.0];
    let margin = prop_oneof![Just(0.0), 0.0..4.0];
    let smooth = prop_oneof![Just(2), Just(16), 2..20];
    let waypoints = prop::sample::select(&["taut", "taut", "turns", "cells"][..]);
    (shape, clearance, margin, 0.1..8.0, smooth, waypoints, any::<bool>()).prop_map(
        |(shape, clearance, margin, radius, smooth, waypoints, diagonals)| {
            format!(
                "curve.shape={shape} curve.clearance={clearance:?} curve.margin={margin:?} curve.radius={radius:?} \
                 curve.smooth={smooth} route.waypoints={waypoints} route.diagonals={diagonals}"
            )
        },
    )
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_line_keeps_the_clearance_and_passes_smoothly_through_its_stops(
        (grid, mut random) in prop_oneof![any_map(40, 35), any_map(50, 3)],
        tuning in any_tuning(),
        vias in 0..3usize,
    ) {
        let mut scene = on(&grid, &tuning);
        let clearance = scene.curve.clearance;
        let Some(floor) = Region::largest(Router::new(&grid, clearance).passable()) else { return Ok(()) };
        let stops: Vec<_> = (0..vias + 2).map(|_| floor.pick(&mut random)).collect();
        set_stops(&mut scene, &stops);
        let line = line_of(&scene);
        let samples = line.samples();
        let least = room(&grid, samples, clearance + 0.01);
        prop_assert!(least >= clearance && least > 0.0, "{least} through {stops:?}");
        prop_assert!(samples.array_windows().all(|[a, b]| a != b));
        prop_assert_eq!([samples[0], samples[samples.len() - 1]], [stops[0].as_dvec2(), stops[vias + 1].as_dvec2()]);
        let mut rest = samples;
        for stop in &stops {
            let at = rest.iter().position(|&sample| sample == stop.as_dvec2());
            prop_assert!(at.is_some(), "it misses {stop} of {stops:?}");
            rest = &rest[at.unwrap()..];
        }
        if !tuning.contains("spline") {
            prop_assert!(worst_kink(&line) < 1e-3, "a kink of {} in\n{}", worst_kink(&line), scene.to_toml());
        }
        let metrics = Metrics::of(&line, &grid, None);
        prop_assert!(metrics.bending.is_finite() && metrics.mean_clearance >= metrics.clearance - 1e-9);
        prop_assert!(marks(&line, &grid, &scene).iter().all(|mark| mark.position.is_finite()));
        prop_assert!(profile(&line, &grid).iter().all(|reading| reading.curvature.is_finite()));
    }

    #[test]
    fn a_reroute_starts_at_the_agent_and_stays_out_of_walls(
        (grid, mut random) in any_map(30, 25),
        tuning in any_tuning(),
        heading in -PI..PI,
    ) {
        let mut scene = on(&grid, &tuning);
        let clearance = scene.curve.clearance;
        let Some(floor) = Region::largest(Router::new(&grid, clearance).passable()) else { return Ok(()) };
        scene.route.goal = Some(floor.pick(&mut random));
        let from = floor.pick(&mut random).as_dvec2() + dvec2(random.between(-0.49, 0.49), random.between(-0.49, 0.49));
        let reroute = Reroute { from, vias_passed: 0, heading: Some(heading) };
        let line = Planner::default().plan(&scene, Some(reroute)).unwrap().line.unwrap();
        prop_assert_eq!(line.samples()[0], from);
        let at_first = room(&grid, &[from], 3.0);
        let least = room(&grid, line.samples(), 3.0);
        // The turn off the heading may keep nine tenths of the distance, and a spline through it half of that.
        prop_assert!(least > 0.0 && least >= clearance.min(0.45 * at_first) - 1e-9, "{least} from {from}, at {at_first}");
    }

    #[test]
    fn any_free_points_give_a_finite_line_between_their_ends(
        points in prop::collection::vec((0..6u8, 0..3u8), 1..8),
        scale in prop_oneof![Just(1.0f64), Just(1e-7), 0.001..50.0],
        shape in prop::sample::select(&SHAPES[..]),
    ) {
        let mut scene = scene(&format!("curve.shape={shape}"));
        let points: Vec<DVec2> = points.iter().map(|&(x, y): &(u8, u8)| dvec2(x.into(), y.into()) * scale).collect();
        scene.route.points = points.clone().into();
        let line = line_of(&scene);
        prop_assert!(line.length() < 100.0 * scale + 10.0);
        prop_assert!(line.samples()[0] == points[0] && line.samples().last() == points.last());
        if shape != "rounded" {
            prop_assert!(points.iter().all(|point| line.samples().contains(point)));
        }
    }
}

#[test]
fn a_line_that_doubles_back_beside_a_wall_has_no_kink() {
    let grid = drawn(
        "....#..................... .....##................... .......................... \
         ..........##........#..... ..........................",
    );
    let scene = on(
        &grid,
        "curve.shape=flowing curve.clearance=0.498 curve.smooth=2 route.diagonals=false \
         route.start=[8,1] route.via=[[22,0],[5,0]] route.goal=[8,2]",
    );
    assert!(worst_kink(&line_of(&scene)) < 1e-3);
}

#[test]
fn a_reroute_leaves_the_way_that_the_agent_faces() {
    let open = Grid::new(30, 20).unwrap();
    for shape in SHAPES {
        let scene = on(&open, &format!("curve.shape={shape} route.start=[0,0] route.goal=[28,10]"));
        for heading in (0..16).map(|step| f64::from(step) * PI / 8.0) {
            let reroute = Reroute { from: dvec2(10.3, 9.8), vias_passed: 0, heading: Some(heading) };
            let line = Planner::default().plan(&scene, Some(reroute)).unwrap().line.unwrap();
            let leaving = line.path().pieces()[0].velocity(0.0);
            assert!(leaving.angle_to(DVec2::from_angle(heading)).abs() < 1e-6, "{shape} at {heading}");
            let radius = Metrics::of(&line, &open, None).radius.unwrap();
            assert!(radius > if shape == "spline" { 0.02 } else { 0.8 }, "{shape} at {heading}: {radius}");
        }
    }
}

#[test]
fn a_reroute_from_a_place_on_the_line_goes_on_as_the_line_did() {
    for shape in ["rounded", "flowing"] {
        let scene = corridor(&format!("curve.shape={shape}"));
        let whole = line_of(&scene);
        for distance in (1..40).map(|step| f64::from(step) * 0.6) {
            let heading = whole.heading_at(distance, 0.05);
            let reroute = Reroute { from: whole.point_at(distance), vias_passed: 0, heading: Some(heading) };
            let line = Planner::default().plan(&scene, Some(reroute)).unwrap().line.unwrap();
            let leaving = line.path().pieces()[0].velocity(0.0);
            assert!(leaving.angle_to(DVec2::from_angle(heading)).abs() < 1e-4, "{shape} at {distance}");
            let furthest =
                line.samples().iter().map(|&sample| distance_to(&whole, sample)).fold(0.0, f64::max);
            assert!(furthest < 0.45, "{shape} at {distance}: {furthest}");
        }
    }
}

#[test]
fn a_screenshot_from_before_headings_still_opens() {
    let moment: Moment =
        toml::from_str("progress = 0.5\n[departure]\nfrom = [1.5, 2.0]\nvias_passed = 1").unwrap();
    assert_eq!(moment.reroute, Some(Reroute { from: dvec2(1.5, 2.0), vias_passed: 1, heading: None }));
    let reroute = moment.reroute.map(|reroute| Reroute { heading: Some(f64::NAN), ..reroute });
    assert!(moment.is_valid() && !Moment { reroute, ..moment }.is_valid());
}

#[test]
fn moving_the_goal_by_a_cell_changes_little() {
    let grid = elbow(40, 6);
    for tuning in SHAPES
        .map(|shape| ["0", "2"].map(|margin| format!("curve.shape={shape} curve.margin={margin}")))
        .concat()
    {
        let line_to =
            |y: i32| line_of(&on(&grid, &format!("{tuning} route.start=[1,3] route.goal=[36,{y}]")));
        for y in 25..39 {
            let longer = line_to(y + 1);
            let furthest =
                line_to(y).samples().iter().map(|&sample| distance_to(&longer, sample)).fold(0.0, f64::max);
            assert!(furthest < 0.6, "{tuning}, to row {y}: {furthest}");
        }
    }
}

#[test]
fn a_flowing_line_past_the_limit_is_refused() {
    let far = scene("curve.shape=flowing curve.smooth=64 map.generator=maze map.size=[1501,1501]");
    assert!(matches!(Guide::new(&far).unwrap().line, Err(NoLine::TooLong(_))));
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn no_shape_on_the_benchmark_maps_comes_too_near_a_wall() {
    for (grid, rows) in benchmarks(6) {
        let planner = &mut Planner::default();
        for tuning in ["curve.shape=rounded", "curve.shape=flowing", "curve.margin=1.5"] {
            for row in &rows {
                let mut scene = on(&grid, tuning);
                set_stops(&mut scene, &[row.start, row.goal]);
                let line = planner.plan(&scene, None).unwrap().line.unwrap();
                assert!(room(&grid, line.samples(), 0.26) >= 0.25, "{tuning} on {row:?}");
            }
        }
    }
}
