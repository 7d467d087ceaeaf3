//! The three shapes against each other, Chaikin's corner cutting and a gradient-descent smoother.

use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;
use wayline::Scene;
use wayline::curve::{Line, Path};
use wayline::guide::World;
use wayline::internals::choice::Choice;
use wayline::internals::curve::thin;
use wayline::internals::guide::{Options, Pipeline};
use wayline::internals::measure::Metrics;
use wayline::internals::random::Random;
use wayline::level::{self, Selection};
use wayline::map::{Cell, Generator, Grid, Region};
use wayline::route::Route;
use wayline::scene::{Shape, Thinning};

use crate::smoothers::{bending_and_radius, chaikin, descent};
use crate::{geometric_mean, moving_ai_maps, timed};

/// The routes of each map that are compared, and the lengths that they have.
const ROUTES: usize = 100;
const LENGTHS: std::ops::RangeInclusive<f64> = 30.0..=130.0;
const SMOOTHERS: [&str; 5] = ["spline", "rounded", "flowing", "Chaikin", "descent"];
/// A line that bends less than this is straight, and a ratio of two such lines says nothing.
const STRAIGHT: f64 = 1e-6;

/// A map, and the ends of the routes to try on it.
struct Map {
    name: String,
    world: World,
    ends: Vec<[Cell; 2]>,
    /// Those of them whose route has one of [`LENGTHS`].
    compared: Vec<[Cell; 2]>,
}

/// How one smoother does on one route, or the medians over a map's routes.
#[derive(Clone, Copy)]
struct Figures {
    bending: f64,
    radius: f64,
    length: f64,
    seconds_per_tile: f64,
    /// How many lines are inside the clearance.
    too_near: usize,
}

pub fn run() {
    let moving_ai: Vec<Map> = moving_ai_maps().iter().map(|path| read(path)).collect();
    let generated = [Generator::Rooms, Generator::Maze, Generator::Scatter];
    let generated: Vec<Map> =
        generated.into_iter().flat_map(|kind| [1618, 1414].map(|seed| generate(kind, seed))).collect();
    for (title, maps) in [("Moving AI maps", &moving_ai), ("generated maps", &generated)] {
        println!("\n{title}, medians of up to {ROUTES} routes each");
        println!(
            "{:<28}{:>9}{:>9}{:>9}{:>16}{:>10}",
            "", "bending", "radius", "length", "µs / 100 tiles", "too near"
        );
        summarise(title, &maps.iter().map(compare).collect::<Vec<_>>());
    }
    time_by_length();
    for (title, maps) in [("every scenario row", &moving_ai), ("generated maps", &generated)] {
        let rows: usize = maps.iter().map(|map| map.ends.len()).sum();
        for &shape in Shape::ALL {
            let count: usize = maps.iter().map(|map| count_too_near(map, shape)).sum();
            println!("too near a wall, {title}, {}: {count} of {rows} (target: none)", shape.name());
            assert_eq!(count, 0);
        }
    }
}

fn read(path: &std::path::Path) -> Map {
    let grid = level::read(path, &Selection::default()).unwrap().grid;
    let rows = level::read_scenarios(&path.with_extension("map.scen"), &grid).unwrap();
    let fitting: Vec<_> = rows.iter().filter(|row| LENGTHS.contains(&row.cost)).collect();
    let compared = fitting.iter().step_by(fitting.len().div_ceil(ROUTES)).map(|row| [row.start, row.goal]);
    Map {
        name: path.file_stem().unwrap().to_string_lossy().into(),
        world: World::from(grid),
        ends: rows.iter().map(|row| [row.start, row.goal]).collect(),
        compared: compared.collect(),
    }
}

fn generate(kind: Generator, seed: u32) -> Map {
    let world = World::from(kind.generate(Cell::new(101, 81), seed).unwrap());
    let floor = Region::largest(&world.walls).unwrap();
    let random = &mut Random::new(seed.into());
    let ends: Vec<[Cell; 2]> = (0..1000).map(|_| [floor.pick(random), floor.pick(random)]).collect();
    let pipeline = &mut Pipeline::default();
    let fitting = ends.iter().copied().filter(|&ends| LENGTHS.contains(&route(pipeline, &world, ends).cost));
    let compared = fitting.take(ROUTES).collect();
    Map { name: format!("{} {seed}", kind.name()), world, ends, compared }
}

fn options(shape: Shape, margin: f64) -> Options {
    let mut scene = Scene::default();
    scene.curve.shape = shape;
    scene.curve.margin = margin;
    Options::from(&scene)
}

fn route(pipeline: &mut Pipeline, world: &World, [start, goal]: [Cell; 2]) -> Arc<Route> {
    pipeline
        .run_to_end(&Arc::new(world.between(start, goal)), &options(Shape::Spline, 0.0), None)
        .route
        .unwrap()
}

/// The line along `route`, and the seconds from its cells to its samples.
fn shaped(route: &Route, walls: &Grid, options: &Options) -> (Line, f64) {
    timed(3, || {
        let waypoints = thin(route, walls, Thinning::Taut);
        Line::new(Arc::new(Path::along(route, &waypoints, walls, None, &options.path).unwrap()), 0.0)
    })
}

/// The figures of each of [`SMOOTHERS`] on `route`. The peers smooth its cells.
fn measure(route: &Route, walls: &Grid) -> [Figures; 5] {
    let figures = |points: &[DVec2], (bending, radius), seconds: f64| Figures {
        bending,
        radius,
        length: points.array_windows().map(|[a, b]| a.distance(*b)).sum(),
        seconds_per_tile: seconds / route.cost,
        too_near: usize::from(walls.line_clearance(points, route.clearance) < route.clearance),
    };
    let own = |shape| {
        let (line, seconds) = shaped(route, walls, &options(shape, 0.0));
        let metrics = Metrics::of(&line, walls, None);
        figures(line.samples(), (metrics.bending, metrics.radius.unwrap_or(f64::INFINITY)), seconds)
    };
    let cells: Vec<DVec2> = route.points().collect();
    let peer = |smooth: fn(&[DVec2]) -> Vec<DVec2>| {
        let (points, seconds) = timed(3, || smooth(&cells));
        figures(&points, bending_and_radius(&points), seconds)
    };
    [own(Shape::Spline), own(Shape::Rounded), own(Shape::Flowing), peer(chaikin), peer(descent)]
}

/// Prints the medians of each smoother on `map`, and gives them.
fn compare(map: &Map) -> [Figures; 5] {
    let pipeline = &mut Pipeline::default();
    let routes: Vec<[Figures; 5]> = map
        .compared
        .iter()
        .map(|&ends| measure(&route(pipeline, &map.world, ends), &map.world.walls))
        .collect();
    std::array::from_fn(|smoother| {
        let median = |figure: fn(&Figures) -> f64| {
            let mut values: Vec<f64> = routes.iter().map(|route| figure(&route[smoother])).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        let medians = Figures {
            bending: median(|figures| figures.bending),
            radius: median(|figures| figures.radius),
            length: median(|figures| figures.length),
            seconds_per_tile: median(|figures| figures.seconds_per_tile),
            too_near: routes.iter().map(|route| route[smoother].too_near).sum(),
        };
        let Figures { bending, radius, length, seconds_per_tile, too_near } = medians;
        let name = if smoother == 0 { &map.name } else { "" };
        let time = seconds_per_tile * 1e8;
        println!(
            "{name:<19}{:<9}{bending:>9.3}{radius:>9.2}{length:>9.2}{time:>16.0}{too_near:>10}",
            SMOOTHERS[smoother]
        );
        medians
    })
}

/// Prints each smoother against the spline, as geometric means over the maps.
fn summarise(title: &str, maps: &[[Figures; 5]]) {
    let bent: Vec<_> =
        maps.iter().filter(|map| map[0].bending > STRAIGHT && map[2].bending > STRAIGHT).collect();
    println!(
        "\n{title} against the spline, over the {} of {} where the median line bends",
        bent.len(),
        maps.len()
    );
    for (smoother, name) in SMOOTHERS.into_iter().enumerate().skip(1) {
        let ratio = |figure: fn(&Figures) -> f64| {
            geometric_mean(
                &bent.iter().map(|map| figure(&map[smoother]) / figure(&map[0])).collect::<Vec<_>>(),
            )
        };
        let slowest = maps.iter().map(|map| map[smoother].seconds_per_tile * 1e8).fold(0.0, f64::max);
        let too_near: usize = maps.iter().map(|map| map[smoother].too_near).sum();
        println!(
            "{name:<9}bending x {:.3}, radius x {:.2}, length x {:.3}; at most {slowest:.0} µs / 100 tiles; {too_near} too near",
            ratio(|figures| figures.bending),
            ratio(|figures| figures.radius),
            ratio(|figures| figures.length),
        );
    }
    println!(
        "targets for flowing: bending x 0.333 or less, radius x 2 or more, length x 1 or less; under 1000 µs"
    );
}

/// Prints the time for 100 tiles on ever longer routes through rooms and a maze.
fn time_by_length() {
    println!("\nµs / 100 tiles (target: under 1000, at any length), with a margin of 0 and of 1.5");
    println!("{:<8}{:>8}{:>16}{:>16}{:>16}", "map", "length", "spline", "rounded", "flowing");
    for (kind, sides) in [(Generator::Rooms, [71, 701, 4001]), (Generator::Maze, [15, 61, 301])] {
        for side in sides {
            let world = World::from(kind.generate(Cell::splat(side), 1618).unwrap());
            let ends = Region::largest(&world.walls).unwrap().far_ends();
            let route = route(&mut Pipeline::default(), &world, ends);
            print!("{:<8}{:>8.0}", kind.name(), route.cost);
            for (&shape, margin) in Shape::ALL.iter().flat_map(|shape| [(shape, 0.0), (shape, 1.5)]) {
                print!("{:>8.0}", shaped(&route, &world.walls, &options(shape, margin)).1 * 1e8 / route.cost);
            }
            println!();
        }
    }
    println!();
}

fn count_too_near(map: &Map, shape: Shape) -> usize {
    let options = options(shape, 0.0);
    let clearance = options.route.clearance;
    let is_too_near = |pipeline: &mut Pipeline, &[start, goal]: &[Cell; 2]| {
        let line =
            pipeline.run_to_end(&Arc::new(map.world.between(start, goal)), &options, None).line.unwrap();
        usize::from(map.world.walls.line_clearance(line.samples(), clearance) < clearance)
    };
    map.ends.par_iter().map_init(Pipeline::default, is_too_near).sum()
}
