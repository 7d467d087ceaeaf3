//! Gaps of even width, and goals that are shut off.

use glam::dvec2;
use proptest::prelude::*;
use wayline::Guide;
use wayline::guide::Planner;
use wayline::internals::audit::{Audit, Query};
use wayline::internals::route::Router;
use wayline::map::{Cell, Grid, Region};
use wayline::route::{NoRoute, Reroute};

use super::{SHAPES, distance_to, line_of, on, set_stops};
use crate::maps_support::{any_cell, any_map, cells, drawn, room, route_by, world_of};
use crate::support::seeded;

const EVEN_CORRIDOR: &str =
    ".....#####..... .....#####..... ............... ............... .....#####..... .....#####.....";
const CLOSED_GOAL: &str = "....... ....### ....#.# ....###";

/// Two halls of 12 by 30, with a door for each range of rows in the wall between them.
fn halls(doors: &[std::ops::Range<i32>]) -> Grid {
    let mut grid = Grid::new(25, 30).unwrap();
    for y in (0..30).filter(|y| !doors.iter().any(|door| door.contains(y))) {
        grid.set_wall(Cell::new(12, y), true);
    }
    grid
}

#[test]
fn a_wide_line_runs_down_the_middle_of_an_even_corridor() {
    let grid = drawn(EVEN_CORRIDOR);
    for shape in SHAPES {
        let scene = on(
            &grid,
            &format!("curve.shape={shape} curve.clearance=0.75 route.start=[2,2] route.goal=[12,2]"),
        );
        let line = line_of(&scene);
        assert!(room(&grid, line.samples(), 1.0) >= 0.75);
        assert!((5..10).all(|x| distance_to(&line, dvec2(x.into(), 2.5)) <= 0.25), "{shape}");
    }
}

#[test]
fn a_door_is_open_to_a_clearance_of_just_under_half_its_width() {
    for width in 1..=8 {
        let grid = halls(std::slice::from_ref(&(10..10 + width)));
        let ends = [Cell::new(5, 5), Cell::new(19, 24)];
        let half = f64::from(width) / 2.0;
        assert!(route_by(&Router::new(&grid, half - 0.002), &ends, true).is_ok(), "{width}");
        let cause = route_by(&Router::new(&grid, half), &ends, true).unwrap_err();
        assert!(cause.to_string().ends_with(&format!("needs {} cells", width + 1)), "{cause}");
    }
}

#[test]
fn a_near_even_door_beats_a_far_odd_one() {
    let ends = [Cell::new(8, 3), Cell::new(16, 3)];
    let route = route_by(&Router::new(&halls(&[3..5, 24..27]), 0.75), &ends, true).unwrap();
    assert!(route.cost < 9.0, "{}", route.cost);
    assert!(route.cells.array_windows().all(|&[a, b]| (b - a).abs().max_element() == 1));
    assert_eq!(route.stops, [0, route.cells.len() - 1]);
}

#[test]
fn an_agent_in_an_even_corridor_is_rerouted_from_where_it_stands() {
    let grid = drawn(EVEN_CORRIDOR);
    let scene = on(&grid, "curve.clearance=0.75 route.start=[2,2] route.goal=[12,2]");
    let reroute = Reroute { from: dvec2(5.6, 2.5), vias_passed: 0, heading: None };
    let line = Planner::default().plan(&scene, Some(reroute)).unwrap().line.unwrap();
    assert!(line.length() < 7.0 && room(&grid, line.samples(), 1.0) >= 0.75);
}

#[test]
fn an_audit_blames_only_the_gaps_that_are_too_narrow() {
    let grid = drawn(EVEN_CORRIDOR);
    let queries = [Query { start: Cell::new(2, 2), goal: Cell::new(12, 2), optimal: None }];
    let audit =
        |tuning| Audit::new(&on(&grid, tuning), &world_of(&grid)).run(&queries, &|_, _| true).unwrap();
    assert!(audit("curve.clearance=0.75").passed());
    for report in [audit("curve.clearance=1.2"), audit("curve.clearance=1.2 route.nearest=true")] {
        assert_eq!((report.blocked, report.gaps.len(), report.gaps[0].width), (1, 1, 2));
    }
}

#[test]
fn a_line_goes_as_near_as_it_can_to_a_closed_goal() {
    let guide =
        |tuning| Guide::new(&on(&drawn(CLOSED_GOAL), &format!("route.start=[0,0] {tuning}"))).unwrap();
    let end = |tuning| *guide(tuning).line.unwrap().samples().last().unwrap();
    assert_eq!(guide("route.goal=[5,2]").line, Err(NoRoute::Walled(Cell::ZERO, Cell::new(5, 2)).into()));
    assert_eq!(end("route.goal=[5,2] route.nearest=true"), dvec2(3.0, 2.0));
    assert_eq!(end("route.goal=[6,1] route.nearest=true"), dvec2(6.0, 0.0));
    assert_eq!(end("route.goal=[2,3] route.nearest=true"), dvec2(2.0, 3.0));
    assert!(guide("route.goal=[2,3] route.via=[[5,2]] route.nearest=true").line.is_err());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_nearest_goal_is_the_nearest_cell_with_a_route(
        (grid, mut random) in any_map(14, 40),
        clearance in prop_oneof![Just(0.25), Just(0.75)],
    ) {
        let router = Router::new(&grid, clearance);
        let Some(floor) = Region::all(router.passable()) else { return Ok(()) };
        let [start, goal] = [floor.pick(&mut random), any_cell(&grid, &mut random)];
        let mut scene = on(&grid, &format!("route.nearest=true curve.clearance={clearance}"));
        set_stops(&mut scene, &[start, goal]);
        let end = line_of(&scene).samples().last().unwrap().as_ivec2();
        let reachable = cells(&grid).filter(|&cell| route_by(&router, &[start, cell], true).is_ok());
        prop_assert_eq!(Some(end.distance_squared(goal)), reachable.map(|cell| cell.distance_squared(goal)).min());
    }

    #[test]
    fn a_wide_route_exists_just_where_a_flood_in_half_cells_gets_through(
        (grid, mut random) in any_map(90, 8).prop_filter("small", |(grid, _)| grid.height() < 14),
        clearance in 0.5..1.6,
    ) {
        let router = Router::new(&grid, clearance);
        let Some(floor) = Region::all(router.passable()) else { return Ok(()) };
        let mut halves = Grid::new(2 * grid.width() as u64, 2 * grid.height() as u64).unwrap();
        for point in cells(&halves) {
            halves.set_wall(point, room(&grid, &[point.as_dvec2() / 2.0], 2.0) <= clearance + 0.001);
        }
        let regions = wayline::map::RegionLabels::new(&halves);
        for _ in 0..10 {
            let ends = [floor.pick(&mut random), floor.pick(&mut random)];
            prop_assert_eq!(route_by(&router, &ends, true).is_ok(), regions.joins(2 * ends[0], 2 * ends[1]));
        }
    }
}
