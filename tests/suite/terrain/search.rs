//! The cheapest route, against Dijkstra's method on the rule as the manual states it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use proptest::prelude::*;
use wayline::Guide;
use wayline::guide::{NoLine, Planner};
use wayline::internals::guide::{Options, Pipeline};
use wayline::internals::progress::uninterrupted;
use wayline::map::{Cell, Field, Grid, RegionLabels};
use wayline::route::NoRoute;

use super::{Land, any_land};
use crate::maps_support::{any_cell, assert_near, scene};
use crate::support::seeded;

const ALL_KINDS: &[(bool, bool)] = &[(true, false), (false, true), (true, true)];

/// What the step costs, if it can be taken.
fn step_cost(land: &Land, from: Cell, to: Cell, diagonals: bool) -> Option<f64> {
    let block = [from, to, from.with_x(to.x), from.with_y(to.y)];
    let heights = block.map(|cell| land.heights.get(cell));
    let is_level = heights.iter().all(|one| heights.iter().all(|other| one - other <= 0.5 + 1e-9));
    let length = from.as_dvec2().distance(to.as_dvec2());
    let is_step = length == 1.0 || diagonals && (to - from).abs() == Cell::ONE;
    (is_step && is_level && block.iter().all(|&cell| !land.walls.is_wall(cell)))
        .then(|| length * (land.costs.get(from) + land.costs.get(to)) / 2.0)
}

fn dijkstra(land: &Land, start: Cell, diagonals: bool) -> HashMap<Cell, f64> {
    let mut costs = HashMap::new();
    // The bits of numbers that are not negative sort as the numbers do.
    let mut open = BinaryHeap::from([Reverse((0, start.to_array()))]);
    while let Some(Reverse((bits, cell))) = open.pop() {
        let cell = Cell::from(cell);
        if costs.contains_key(&cell) {
            continue;
        }
        costs.insert(cell, f64::from_bits(bits));
        for next in (0..9).map(|index| cell + Cell::new(index % 3 - 1, index / 3 - 1)) {
            if let Some(step) = step_cost(land, cell, next, diagonals) {
                open.push(Reverse(((f64::from_bits(bits) + step).to_bits(), next.to_array())));
            }
        }
    }
    costs
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_route_is_the_cheapest((land, mut random) in any_land(48, ALL_KINDS), diagonals in any::<bool>()) {
        let mut scene = land.scene(&format!("route.diagonals={diagonals} curve.avoid_walls=false"));
        let start = any_cell(&land.walls, &mut random);
        prop_assume!(!land.walls.is_wall(start));
        let cheapest = dijkstra(&land, start, diagonals);
        let mut planner = Planner::default();
        scene.route.start = Some(start);
        for _ in 0..6 {
            let goal = any_cell(&land.walls, &mut random);
            scene.route.goal = Some(goal);
            let guide = planner.plan(&scene, None).unwrap();
            prop_assert_eq!(guide.route.is_some(), cheapest.contains_key(&goal), "{} to {}", start, goal);
            prop_assert_eq!(RegionLabels::new(&guide.world.walls).joins(start, goal), guide.route.is_some());
            let Some(route) = guide.route else { continue };
            prop_assert!((route.cost - cheapest[&goal]).abs() <= 1e-9 * route.cost, "{} against {}", route.cost, cheapest[&goal]);
            let steps = route.cells.array_windows().map(|&[from, to]| step_cost(&land, from, to, diagonals));
            let sum: Option<f64> = steps.sum();
            prop_assert!(sum.is_some_and(|sum| (sum - route.cost).abs() <= 1e-9 * sum), "{:?}", route.cells);
            prop_assert_eq!([route.cells[0], route.cells[route.cells.len() - 1]], [start, goal]);
        }
    }

    #[test]
    fn a_planner_that_follows_strokes_agrees_with_a_new_one(
        (land, mut random) in any_land(40, ALL_KINDS),
        clearance in prop_oneof![Just(0.25), Just(0.6), Just(1.2)],
    ) {
        let Some(mut scene) = land.routed(&format!("curve.clearance={clearance}"), 2, &mut random) else { return Ok(()) };
        let mut planner = Planner::default();
        for _ in 0..5 {
            prop_assert_eq!(planner.plan(&scene, None), Guide::new(&scene));
            let cell = any_cell(&land.walls, &mut random);
            match random.below(5) {
                0 => scene.map.paint(&land.walls, [cell], !land.walls.is_wall(cell)),
                1 => scene.map.painted_costs.set_run(cell, cell.x + 5, Some(0.25)),
                2 => scene.map.painted_heights.set_run(cell, cell.x + 5, Some(2.0)),
                3 => scene.map.painted_heights = Default::default(),
                _ => scene.route.climb = random.between(0.0, 1.5),
            }
        }
    }
}

#[test]
fn a_cliff_is_named_as_the_cause_and_a_stair_opens_it() {
    let cliff = "map.rows=['.....','.....'] map.painted_heights=[[3,0,4,1],[3,1,4,1]] route.start=[0,0] route.goal=[4,0]";
    let line = |more: &str| Guide::new(&scene(&format!("{cliff} {more}"))).unwrap();
    assert_eq!(line("").line, Err(NoLine::Route(NoRoute::Cliffed(Cell::ZERO, Cell::new(4, 0)))));
    assert_eq!(line("route.climb=1").route.unwrap().cost, 4.0);
    assert_eq!(line("route.nearest=true").route.unwrap().cells.last(), Some(&Cell::new(2, 0)));
    let stair = line("map.painted_heights=[[3,0,4,1],[2,1,0.5],[3,1,4,1]]").route.unwrap();
    assert!(stair.cells.contains(&Cell::new(2, 1)) && stair.cells.contains(&Cell::new(3, 1)));
}

#[test]
fn the_replay_spreads_along_the_road_and_ends_at_the_goal() {
    let walls = Grid::new(41, 41).unwrap();
    let costs = Field::from_fn(walls.size(), |cell| if cell.y == 20 { 0.5 } else { 10.0 });
    let land = Land { heights: Field::filled(walls.size(), 0.0), walls, costs };
    let scene = land.scene("route.start=[20,20] route.goal=[20,22]");
    let guide = Guide::new(&scene).unwrap();
    assert_near(guide.route.unwrap().cost, 15.25, 1e-12);
    let options = Options::from(&scene).route;
    let expanded = uninterrupted(|interrupt| {
        Pipeline::default().expanded_cells(&guide.world, &options, None, interrupt)
    });
    assert_eq!(expanded.last(), Some(&Cell::new(20, 22)));
    assert!(expanded.contains(&Cell::new(8, 20)) && !expanded.contains(&Cell::new(20, 17)));
}
