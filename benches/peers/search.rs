//! [`Search::find`] against `pathfinding::astar`, in 8 directions.

use pathfinding::prelude::astar;
use wayline::internals::choice::Choice;
use wayline::internals::random::Random;
use wayline::internals::route::{Search, Terrain};
use wayline::level::{self, Selection};
use wayline::map::{Cell, Generator, Grid, Region};

use crate::{geometric_mean, moving_ai_maps, timed};

const QUERIES: usize = 100;
/// Both sides get the best of as many rounds.
const ROUNDS: usize = 3;

/// A start, a goal, and the cost that a scenario file states.
type Query = (Cell, Cell, Option<f64>);

/// Prints a row for each map, and the geometric mean of the ratios.
pub fn run() {
    println!("map                    pathfinding µs  wayline µs    ratio   build µs  update µs  memory KiB");
    let generated = [Generator::Rooms, Generator::Maze, Generator::Scatter].map(|kind| {
        let grid = kind.generate(Cell::new(601, 401), 2718).unwrap();
        let (floor, random) = (Region::largest(&grid).unwrap(), &mut Random::new(31));
        let queries = [(); QUERIES].map(|()| (floor.pick(random), floor.pick(random), None));
        compare(&format!("generated {}", kind.name()), &grid, &queries)
    });
    println!("generated maps: {:.1} x pathfinding", geometric_mean(&generated));

    let maps = moving_ai_maps();
    let ratios = maps.iter().map(|path| {
        let grid = level::read(path, &Selection::default()).unwrap().grid;
        let rows = level::read_scenarios(&path.with_extension("map.scen"), &grid).unwrap();
        let sample = (0..QUERIES).map(|nth| rows[nth * rows.len() / QUERIES]);
        let queries: Vec<_> = sample.map(|row| (row.start, row.goal, Some(row.cost))).collect();
        compare(&path.file_stem().unwrap().to_string_lossy(), &grid, &queries)
    });
    println!("search: {:.1} x pathfinding", geometric_mean(&ratios.collect::<Vec<_>>()));
}

/// Prints the row of one map, and gives its ratio.
fn compare(name: &str, grid: &Grid, queries: &[Query]) -> f64 {
    let (mut terrain, build) = timed(ROUNDS, || Terrain::new(grid));
    let (peer, mut search) = (Peer::new(grid), Search::default());
    let (expected, theirs) =
        timed(ROUNDS, || queries.iter().map(|&(start, goal, _)| peer.cost(start, goal)).collect::<Vec<_>>());
    let (costs, ours) = timed(ROUNDS, || {
        let cost = |&(start, goal, _): &Query| search.find(&terrain, start, goal, true).unwrap().cost;
        queries.iter().map(cost).collect::<Vec<_>>()
    });
    for ((query, cost), expected) in queries.iter().zip(costs).zip(expected) {
        let agrees =
            (cost - expected).abs() < 0.01 && query.2.is_none_or(|stated| (cost - stated).abs() < 0.01);
        assert!(agrees, "{name}, {query:?}: {cost} against {expected}");
    }

    let mut painted = grid.clone();
    let ((), update) = timed(1, || {
        for &(cell, ..) in queries {
            painted.set_wall(cell, !painted.is_wall(cell));
            terrain.update(&painted);
        }
    });
    let each = |seconds: f64| seconds * 1e6 / queries.len() as f64;
    let (ratio, build, memory) = (theirs / ours, build * 1e6, terrain.bytes() as f64 / 1024.0);
    let [theirs, ours, update] = [theirs, ours, update].map(each);
    println!("{name:<22}{theirs:>15.1}{ours:>12.2}{ratio:>9.1}{build:>11.0}{update:>11.2}{memory:>12.0}");
    ratio
}

/// `pathfinding` on a flat grid with a rim of wall, with whole costs and the octile heuristic.
struct Peer {
    floor: Vec<bool>,
    stride: i32,
}

impl Peer {
    const STRAIGHT: u32 = 33_461;
    const DIAGONAL: u32 = 47_321;

    fn new(grid: &Grid) -> Self {
        let cells = (-1..=grid.height()).flat_map(|y| (-1..=grid.width()).map(move |x| Cell::new(x, y)));
        Self { floor: cells.map(|cell| !grid.is_wall(cell)).collect(), stride: grid.width() + 2 }
    }

    fn cost(&self, start: Cell, goal: Cell) -> f64 {
        let free = |x: i32, y: i32| self.floor[((y + 1) * self.stride + x + 1) as usize];
        let successors = |&(x, y): &(i32, i32)| {
            [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
                .into_iter()
                .filter(move |&(dx, dy)| free(x + dx, y + dy) && free(x + dx, y) && free(x, y + dy))
                .map(move |(dx, dy)| {
                    ((x + dx, y + dy), if dx * dy == 0 { Self::STRAIGHT } else { Self::DIAGONAL })
                })
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(goal.x), y.abs_diff(goal.y));
            dx.max(dy) * Self::STRAIGHT + dx.min(dy) * (Self::DIAGONAL - Self::STRAIGHT)
        };
        let (_, cost) = astar(&start.into(), successors, octile, |&cell| cell == goal.into()).unwrap();
        f64::from(cost) / f64::from(Self::STRAIGHT)
    }
}
