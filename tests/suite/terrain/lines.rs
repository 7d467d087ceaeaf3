//! Every shape among costs and cliffs.

use glam::{DVec2, dvec2};
use proptest::prelude::*;
use wayline::Guide;
use wayline::guide::Planner;
use wayline::internals::measure::Metrics;
use wayline::map::{Cell, Field, Grid, distance_to_segment};
use wayline::route::Reroute;

use super::{Land, any_land, cost_of};
use crate::maps_support::{assert_near, cells, room};
use crate::shapes::guarantees::any_tuning;
use crate::shapes::{SHAPES, worst_kink};
use crate::support::seeded;

/// The least distance from the line through `points` to a cliff between two cells.
fn room_from_cliffs(land: &Land, points: &[DVec2]) -> f64 {
    let mut least = f64::INFINITY;
    for (cell, step) in cells(&land.walls).flat_map(|cell| Cell::AXES.map(|step| (cell, step))) {
        if (land.heights.get(cell) - land.heights.get(cell + step)).abs() <= 0.5 + 1e-9 {
            continue;
        }
        let middle = cell.as_dvec2() + step.as_dvec2() / 2.0;
        let [c, d] = [-0.5, 0.5].map(|along| middle + step.perp().as_dvec2() * along);
        for &[a, b] in points.array_windows() {
            let parts = |from: DVec2, to: DVec2, one: DVec2, other: DVec2| {
                (to - from).perp_dot(one - from) * (to - from).perp_dot(other - from) < 0.0
            };
            if parts(a, b, c, d) && parts(c, d, a, b) {
                return 0.0;
            }
            let ends = [(a, c, d), (b, c, d), (c, a, b), (d, a, b)];
            least = ends
                .iter()
                .map(|&(point, from, to)| distance_to_segment(point, from, to))
                .fold(least, f64::min);
        }
    }
    least
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_line_costs_at_most_a_twentieth_more_than_its_route(
        (land, mut random) in any_land(40, &[(true, false), (true, false), (true, true)]),
        tuning in any_tuning(),
        stops in 2..5usize,
    ) {
        let Some(scene) = land.routed(&tuning, stops, &mut random) else { return Ok(()) };
        let guide = Guide::new(&scene).unwrap();
        let Some(costs) = &guide.world.costs else { return Ok(()) };
        let (route, line) = (guide.route.unwrap(), guide.line.unwrap());
        let cost = cost_of(line.samples(), &land.costs);
        prop_assert!(cost <= 1.05 * route.cost + 1e-9, "{cost} against {} in\n{}", route.cost, scene.to_toml());
        // A segment that runs on the edge between two cells may be priced by either.
        let either_side = |pick: fn(f64, f64) -> f64| -> f64 {
            let of_segment = |ends: &[DVec2; 2]| {
                let [one, other] = [-1e-9, 1e-9].map(|shift| cost_of(&ends.map(|end| end + dvec2(shift, 0.7 * shift)), &land.costs));
                pick(one, other)
            };
            line.samples().array_windows().map(of_segment).sum()
        };
        let found = costs.along(line.samples());
        let is_between = || either_side(f64::min) - 1e-6 * cost <= found && found <= either_side(f64::max) + 1e-6 * cost;
        prop_assert!((found - cost).abs() <= 1e-6 * cost || is_between(), "{found} against {cost}");
        prop_assert!(room(&land.walls, line.plan().samples(), 3.0) >= scene.curve.clearance);
        // Past this ratio, even the smallest turn at a via cell can cost too much.
        let [least, most] = costs.range();
        if !tuning.contains("spline") && most <= 20.0 * least {
            prop_assert!(worst_kink(&line) < 1e-3, "a kink of {} in\n{}", worst_kink(&line), scene.to_toml());
        }
    }

    #[test]
    fn a_line_keeps_the_clearance_from_cliffs(
        (land, mut random) in any_land(30, &[(false, true)]),
        tuning in any_tuning(),
        drape in any::<bool>(),
    ) {
        let Some(scene) = land.routed(&format!("{tuning} curve.drape={drape}"), 3, &mut random) else { return Ok(()) };
        let guide = Guide::new(&scene).unwrap();
        let line = guide.line.unwrap();
        let samples = line.plan().samples();
        let least = room_from_cliffs(&land, samples).min(room(&land.walls, samples, 40.0));
        prop_assert!(least >= scene.curve.clearance && least > 0.0, "{least} in\n{}", scene.to_toml());
        prop_assert!(samples.len() == 1 || (guide.world.walls.least_clearance(samples) - least).abs() < 1e-6);
    }
}

/// Grass, with a road three tiles wide along the top and down the right.
fn corner_road() -> Land {
    let walls = Grid::new(40, 40).unwrap();
    let on_road =
        |cell: Cell| (4..7).contains(&cell.y) && cell.x < 35 || (32..35).contains(&cell.x) && cell.y >= 4;
    let costs = Field::from_fn(walls.size(), |cell| if on_road(cell) { 0.5 } else { 4.0 });
    Land { heights: Field::filled(walls.size(), 0.0), walls, costs }
}

#[test]
fn every_shape_stays_on_the_road_and_still_turns_widely() {
    let land = corner_road();
    for shape in SHAPES {
        let scene = land.scene(&format!("curve.shape={shape} route.start=[1,5] route.goal=[33,38]"));
        let guide = Guide::new(&scene).unwrap();
        let line = guide.line.unwrap();
        let metrics = Metrics::of(&line, &land.walls, guide.route.as_deref());
        assert_near(
            metrics.cost_ratio.unwrap(),
            cost_of(line.samples(), &land.costs) / guide.route.unwrap().cost,
            1e-9,
        );
        assert!(cost_of(line.samples(), &land.costs) < 0.52 * line.length(), "{shape}");
        assert!(shape == "spline" || metrics.radius.unwrap() > 1.4, "{shape}: {metrics:?}");
    }
}

#[test]
fn a_reroute_among_costs_leaves_the_way_that_the_agent_faces() {
    for shape in SHAPES {
        let scene = corner_road().scene(&format!("curve.shape={shape} route.start=[1,5] route.goal=[33,38]"));
        let reroute = Reroute { from: dvec2(10.2, 4.7), vias_passed: 0, heading: Some(3.0) };
        let line = Planner::default().plan(&scene, Some(reroute)).unwrap().line.unwrap();
        assert!(
            line.path().pieces()[0].velocity(0.0).angle_to(DVec2::from_angle(3.0)).abs() < 1e-6,
            "{shape}"
        );
    }
}

#[test]
fn a_cost_far_from_the_route_changes_no_shape() {
    let mut land = corner_road();
    land.costs = Field::filled(land.walls.size(), 1.0);
    for y in 0..25 {
        land.walls.set_wall(Cell::new(15, y), true);
    }
    for shape in SHAPES {
        let plain = land.scene(&format!("curve.shape={shape} route.start=[5,14] route.goal=[25,14]"));
        let mut with_cost = plain.clone();
        with_cost.map.painted_costs.set(Cell::new(39, 39), Some(4.0));
        let [plain, with_cost] = [plain, with_cost].map(|scene| Guide::new(&scene).unwrap().line.unwrap());
        assert_near(with_cost.length(), plain.length(), 0.2);
    }
}
