//! The search, via cells and thinning.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;

use glam::dvec2;
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use wayline::internals::curve::thin;
use wayline::internals::progress::{Cancelled, uninterrupted};
use wayline::internals::random::Random;
use wayline::internals::route::{GridPath, Router, Search, Terrain};
use wayline::map::{Cell, Generator, Grid};
use wayline::route::{NoRoute, Route};
use wayline::scene::Thinning;

use crate::maps_support::{any_cell, any_map, assert_near, benchmarks, cells, drawn, room, route_by};
use crate::support::seeded;

fn can_step(grid: &Grid, from: Cell, to: Cell, diagonals: bool) -> bool {
    (1..=1 + i32::from(diagonals)).contains(&from.distance_squared(to))
        && [from, to, from.with_x(to.x), from.with_y(to.y)].iter().all(|&cell| !grid.is_wall(cell))
}

/// The cost from `start` to any cell, by the `pathfinding` crate.
fn costs_from(grid: &Grid, start: Cell, diagonals: bool) -> impl Fn(Cell) -> Option<f64> + use<> {
    let reached = dijkstra_all(&start, |&from| {
        let around = (0..9).map(move |nth| from + Cell::new(nth % 3 - 1, nth / 3 - 1));
        let steps = around.filter(move |&to| can_step(grid, from, to, diagonals));
        steps.map(move |to| (to, ((to - from).as_dvec2().length() * 1e12) as u64))
    });
    let on_floor = !grid.is_wall(start);
    move |goal| {
        reached.get(&goal).map(|way| way.1 as f64 / 1e12).or((on_floor && goal == start).then_some(0.0))
    }
}

/// The path, checked to be walkable and as long as it says.
fn find(
    search: &mut Search,
    terrain: &Terrain,
    start: Cell,
    goal: Cell,
    diagonals: bool,
) -> Option<GridPath> {
    let path = search.find(terrain, start, goal, diagonals)?;
    assert_eq!((path.cells[0], path.cells[path.cells.len() - 1]), (start, goal));
    assert!(path.cells.array_windows().all(|&[from, to]| can_step(terrain.grid(), from, to, diagonals)));
    assert_near(path.cells.array_windows().map(|[a, b]| (a - b).as_dvec2().length()).sum(), path.cost, 1e-6);
    Some(path)
}

fn toggle(grid: &mut Grid, count: usize, random: &mut Random) {
    for _ in 0..count {
        let cell = any_cell(grid, random);
        grid.set_wall(cell, !grid.is_wall(cell));
    }
}

fn turns(cells: &[Cell]) -> usize {
    cells.array_windows().filter(|[a, b, c]| b - a != c - b).count()
}

fn route(grid: &Grid, clearance: f64, stops: &[(i32, i32)]) -> Result<Route, NoRoute> {
    let stops: Vec<Cell> = stops.iter().map(|&stop| stop.into()).collect();
    route_by(&Router::new(grid, clearance), &stops, true)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn paths_are_shortest_and_follow_edits((mut grid, mut random) in any_map(135, 60), diagonals: bool) {
        let (mut terrain, mut search) = (Terrain::new(&grid), Search::default());
        for edits in [0, 1, 40] {
            toggle(&mut grid, edits, &mut random);
            terrain.update(&grid);
            assert!(terrain == Terrain::new(&grid));
            let start = any_cell(&grid, &mut random);
            let expected = costs_from(&grid, start, diagonals);
            for goal in [(); 30].map(|()| any_cell(&grid, &mut random)) {
                let cost = find(&mut search, &terrain, start, goal, diagonals).map(|path| path.cost);
                assert_near(cost.unwrap_or(-1.0), expected(goal).unwrap_or(-1.0), 1e-6);
            }
            let goal = any_cell(&grid, &mut random);
            let fresh = Search::default().find(&terrain, start, goal, diagonals);
            assert_eq!(search.find(&terrain, start, goal, diagonals), fresh, "earlier searches leave no trace");
        }
    }

    #[test]
    fn an_updated_router_equals_a_fresh_one((mut grid, mut random) in any_map(70, 2), clearance in 0.0..4.0) {
        let mut router = Router::new(&grid, clearance);
        for (edits, clearance) in [(1, clearance), (0, clearance), (3, clearance), (1, clearance / 2.0)] {
            toggle(&mut grid, edits, &mut random);
            router.update(&grid, None, clearance);
            assert!(router.terrain() == Router::new(&grid, clearance).terrain());
        }
    }

    #[test]
    fn the_replay_is_plain_a_star((grid, mut random) in any_map(40, 30), diagonals: bool) {
        let [start, goal] = [(); 2].map(|()| any_cell(&grid, &mut random));
        let cost_to = costs_from(&grid, start, diagonals);
        let Some(best) = cost_to(goal) else { return Ok(()) };
        let estimate = |cell: Cell| {
            let apart = (goal - cell).abs().as_dvec2();
            let saving = if diagonals { (2.0 - SQRT_2) * apart.min_element() } else { 0.0 };
            cost_to(cell).map_or(f64::INFINITY, |cost| cost + apart.element_sum() - saving)
        };
        let replay = uninterrupted(|interrupt| Search::default().replay(&Terrain::new(&grid), [start, goal], diagonals, interrupt));
        let mut seen = HashSet::new();
        for &cell in &replay {
            assert!(cell == start || seen.iter().any(|&from| can_step(&grid, from, cell, diagonals)));
            assert!(estimate(cell) < best + 0.56, "within a bucket of the open list");
            seen.insert(cell);
        }
        assert!(cells(&grid).all(|cell| estimate(cell) > best - 1e-6 || seen.contains(&cell)));
    }

    #[test]
    fn waypoints_keep_the_stops_and_their_legs_keep_the_clearance(
        (grid, mut random) in any_map(60, 4),
        clearance in prop_oneof![0.0..0.49, 0.0..4.0],
    ) {
        let stops = [(); 3].map(|()| any_cell(&grid, &mut random));
        let router = Router::new(&grid, clearance);
        let Ok(route) = route_by(&router, &stops, true) else { return Ok(()) };
        assert_eq!(route.stops.iter().map(|&index| route.cells[index]).collect::<Vec<_>>(), stops);
        let legs = stops.array_windows().map(|&[a, b]| costs_from(router.terrain().grid(), a, true)(b).unwrap_or(f64::INFINITY));
        let over_centres: f64 = legs.sum();
        // A gap of even width has no way over cell centres, and is taken only where that is shorter.
        if route.half_steps.is_some() {
            assert!(route.cost <= over_centres + 1e-6);
        } else {
            assert_near(route.cost, over_centres, 1e-6);
        }
        let [every, turning, taut] = [Thinning::Cells, Thinning::Turns, Thinning::Taut].map(|thinning| {
            let waypoints = thin(&route, &grid, thinning);
            assert!(stops.iter().all(|stop| waypoints.contains(&stop.as_dvec2())));
            assert!(room(&grid, &waypoints, 5.0) >= clearance);
            waypoints.len()
        });
        let steps = route.half_steps.as_ref().map_or(&route.cells, |halves| &halves.points);
        assert_eq!(every, steps.len());
        assert!(taut <= turning && turning <= turns(steps) + stops.len());
    }
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn costs_match_the_scenario_files() {
    let search = &mut Search::default();
    for (grid, rows) in benchmarks(300) {
        let terrain = Terrain::new(&grid);
        for row in rows {
            assert_near(find(search, &terrain, row.start, row.goal, true).unwrap().cost, row.cost, 0.01);
        }
    }
}

#[test]
fn the_longest_moves_on_the_largest_map_stay_in_order() {
    // A wall with its one gap at the far side, so that single moves lead thousands of tiles off course.
    let mut grid = Grid::new(4096, 4096).unwrap();
    for x in 0..4095 {
        grid.set_wall(Cell::new(x, 4094), true);
    }
    let (terrain, search) = (Terrain::new(&grid), &mut Search::default());
    let ways = [(Cell::ZERO, 4093.0 * SQRT_2 + 4099.0, 12285.0), (Cell::new(0, 4093), 8192.0, 8192.0)];
    for (end, in_eight, in_four) in ways {
        for [start, goal] in [[end, Cell::new(0, 4095)], [Cell::new(0, 4095), end]] {
            assert_near(find(search, &terrain, start, goal, true).unwrap().cost, in_eight, 1e-6);
            assert_near(find(search, &terrain, start, goal, false).unwrap().cost, in_four, 1e-6);
        }
    }
}

#[test]
fn costs_far_beyond_one_turn_of_the_open_list_are_right() {
    let grid = Generator::Maze.generate(Cell::new(4095, 81), 3).unwrap();
    let (terrain, goal) = (Terrain::new(&grid), grid.size() - 1);
    let expected = costs_from(&grid, Cell::ZERO, false)(goal).unwrap();
    assert!(expected > 20_000.0);
    for diagonals in [true, false] {
        assert_eq!(
            find(&mut Search::default(), &terrain, Cell::ZERO, goal, diagonals).unwrap().cost,
            expected
        );
    }
}

#[test]
fn ties_break_towards_fewer_turns() {
    let turns_of = |grid: &Grid, start: (i32, i32), goal: (i32, i32), diagonals| {
        let path = find(&mut Search::default(), &Terrain::new(grid), start.into(), goal.into(), diagonals);
        path.map(|path| (path.cost, turns(&path.cells))).unwrap()
    };
    let open = Grid::new(8, 3).unwrap();
    assert_eq!(turns_of(&open, (0, 1), (7, 1), true), (7.0, 0));
    assert_eq!(turns_of(&open, (0, 0), (7, 2), true).1, 1);
    assert_eq!(turns_of(&open, (0, 0), (7, 2), false), (9.0, 1));
    // Taking each step down as early as possible would make a staircase.
    let stairs = drawn("......... ##....... ####..... ######...");
    assert_eq!(turns_of(&stairs, (0, 0), (8, 3), true).1, 1);
    assert_eq!(turns_of(&stairs, (0, 0), (8, 3), false).1, 1);
}

#[test]
fn a_ring_of_corridor_is_searched_once() {
    let grid = drawn("...#. .#.#. ...#.");
    assert_eq!(route(&grid, 0.25, &[(1, 0), (4, 0)]), Err(NoRoute::Walled(Cell::X, 4 * Cell::X)));
    assert_eq!(route(&grid, 0.25, &[(1, 0), (0, 2)]).unwrap().cost, 3.0);
}

#[test]
fn each_reason_for_no_route_is_told_apart() {
    let cell = Cell::new;
    assert_eq!(route(&drawn(".# #."), 0.25, &[(0, 0), (1, 1)]), Err(NoRoute::Walled(cell(0, 0), cell(1, 1))));
    let door = drawn("...#... ....... ...#...");
    let why = |clearance, stops: &[_]| route(&door, clearance, stops).unwrap_err();
    let outside = NoRoute::Outside { key: "route.via", cell: cell(7, 0), size: cell(7, 3) };
    assert_eq!(why(0.25, &[(0, 0), (7, 0), (1, 1)]), outside);
    assert_eq!(why(0.25, &[(3, 0), (1, 1)]), NoRoute::InWall("start", cell(3, 0)));
    assert_eq!(why(1.0, &[(1, 1), (0, 0)]), NoRoute::TooNearWall("goal", cell(0, 0), 1.0));
    assert_eq!(why(1.0, &[(1, 1), (5, 1)]), NoRoute::TooNarrow(cell(1, 1), cell(5, 1), 1.0));
    assert_eq!(route(&door, 0.49, &[(1, 1), (5, 1)]).unwrap().cost, 4.0);
    assert_eq!(route(&door, 0.25, &[(1, 1), (1, 1)]).unwrap().cells, [cell(1, 1)]);
}

#[test]
fn an_interrupted_search_stops_early_and_leaves_its_memory_usable() {
    let terrain = Terrain::new(&Generator::Maze.generate(Cell::splat(801), 1).unwrap());
    let ends = [Cell::ZERO, Cell::splat(800)];
    let search = &mut Search::default();
    let checks = std::cell::Cell::new(0);
    let stop_at_second_check = || {
        checks.set(checks.get() + 1);
        if checks.get() < 2 { Ok(()) } else { Err(Cancelled) }
    };
    assert_eq!(search.find_until(&terrain, ends, true, &stop_at_second_check), Err(Cancelled));
    assert_eq!(checks.get(), 2);
    assert_eq!(
        search.find(&terrain, ends[0], ends[1], true),
        Search::default().find(&terrain, ends[0], ends[1], true)
    );
}

#[test]
fn a_route_of_too_many_cells_is_refused() {
    let stops: Vec<_> = (0..9000).map(|nth| (nth % 2 * 4095, 0)).collect();
    assert_eq!(route(&Grid::new(4096, 1).unwrap(), 0.25, &stops).err(), Some(NoRoute::TooManyCells));
}

#[test]
fn a_shortcut_allows_for_the_body() {
    let grid = drawn("..... .#...");
    let taut =
        |goal, clearance| thin(&route(&grid, clearance, &[(0, 0), goal]).unwrap(), &grid, Thinning::Taut);
    assert_eq!(taut((3, 1), 0.3).len(), 3);
    // This one passes the wall's corner at 0.12.
    assert_eq!(taut((4, 1), 0.3).len(), 3);
    assert_eq!(taut((4, 1), 0.05), [dvec2(0.0, 0.0), dvec2(4.0, 1.0)]);
}
