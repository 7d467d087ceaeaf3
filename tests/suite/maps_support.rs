//! Maps, lines and a plain wall check, for the tests of routes, curves and metrics.

use glam::DVec2;
use proptest::prelude::*;
use wayline::Scene;
use wayline::curve::{Line, Spline};
use wayline::guide::World;
use wayline::internals::progress::uninterrupted;
use wayline::internals::random::Random;
use wayline::internals::route::{Router, Search};
use wayline::level::{self, Scenario, Selection};
use wayline::map::{Cell, Grid, cell_at};
use wayline::route::{NoRoute, Route};

use crate::support::data;

/// A map from rows that are parted by spaces.
pub fn drawn(rows: &str) -> Grid {
    level::parse_rows(rows.split(' ')).unwrap()
}

/// A world of `grid`, for work that brings its own stops.
pub fn world_of(grid: &Grid) -> World {
    grid.clone().into()
}

pub fn route_by(router: &Router, stops: &[Cell], diagonals: bool) -> Result<Route, NoRoute> {
    uninterrupted(|interrupt| router.route(&mut Search::default(), stops, diagonals, None, interrupt))
}

pub fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let size = grid.size();
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Cell::new(x, y)))
}

pub fn any_cell(grid: &Grid, random: &mut Random) -> Cell {
    Cell::new(random.below(grid.width() as u32) as i32, random.below(grid.height() as u32) as i32)
}

/// Maps of up to `side` cells a side, with up to `percent` blocks for every hundred cells, and a stream
/// of random numbers to go with each.
pub fn any_map(side: u64, percent: u64) -> impl Strategy<Value = (Grid, Random)> {
    (1..=side, 1..=side, 0..=percent, 1..5u32, any::<u64>()).prop_map(
        |(width, height, percent, block, seed)| {
            let (mut grid, mut random) = (Grid::new(width, height).unwrap(), Random::new(seed));
            for _ in 0..width * height * percent / 100 / u64::from(block * block) {
                let corner = any_cell(&grid, &mut random);
                let block = Grid::new((1 + random.below(block)).into(), (1 + random.below(block)).into());
                for cell in cells(&block.unwrap()) {
                    grid.set_wall(corner + cell, true);
                }
            }
            (grid, random)
        },
    )
}

/// Each Moving AI map, with `count` evenly spaced rows of its scenario file.
pub fn benchmarks(count: usize) -> Vec<(Grid, Vec<Scenario>)> {
    let files = data("movingai").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = files.filter(|path| path.extension().is_some_and(|end| end == "scen")).map(|path| {
        let grid = level::read(&path.with_extension(""), &Selection::default()).unwrap().grid;
        let rows = level::read_scenarios(&path, &grid).unwrap();
        (grid, (1..=count).map(|nth| rows[nth * (rows.len() - 1) / count]).collect())
    });
    let benchmarks: Vec<_> = read.collect();
    assert_eq!(benchmarks.len(), 11);
    benchmarks
}

/// The default scene with `assignments`, which are parted by spaces.
pub fn scene(assignments: &str) -> Scene {
    let mut scene = Scene::default();
    for assignment in assignments.split_whitespace() {
        scene.assign(assignment).unwrap();
    }
    scene
}

pub fn line(points: &[(f64, f64)], alpha: f64, smooth: u32) -> Line {
    let points: Vec<DVec2> = points.iter().map(|&point| point.into()).collect();
    Line::through(&points, Spline { alpha, smooth }).unwrap()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// The least distance from the line through `points` to a wall, up to `limit`. It shares neither code nor
/// method with the product: the distance to a square is convex along a segment, so thirds close in on it.
pub fn room(grid: &Grid, points: &[DVec2], limit: f64) -> f64 {
    let mut least = limit;
    for (&from, &to) in points.iter().zip(points.iter().skip(1).chain(points.last())) {
        let (low, high) = (cell_at(from.min(to) - least), cell_at(from.max(to) + least));
        let near = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
        for wall in near.filter(|&cell| grid.is_wall(cell)).map(Cell::as_dvec2) {
            let distance = |t: f64| {
                let point = from.lerp(to, t);
                point.distance(point.clamp(wall - 0.5, wall + 0.5))
            };
            let (mut start, mut span) = (0.0, 1.0);
            while span > 1e-12 && distance(start) - span * from.distance(to) < least {
                span *= 2.0 / 3.0;
                if distance(start + span / 2.0) > distance(start + span) {
                    start += span / 2.0;
                }
            }
            least = least.min(distance(start));
        }
    }
    least
}
