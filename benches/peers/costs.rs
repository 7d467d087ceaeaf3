//! The cheapest route against `pathfinding::astar`, and what a stroke of a terrain brush costs.

use pathfinding::prelude::astar;
use wayline::Scene;
use wayline::guide::Planner;
use wayline::internals::choice::Choice;
use wayline::internals::progress::uninterrupted;
use wayline::internals::random::Random;
use wayline::internals::route::{Router, Search};
use wayline::level::{self, Selection};
use wayline::map::{Cell, CostKind, Field, Generator, Grid, Region};

use crate::{geometric_mean, moving_ai_maps, timed};

const QUERIES: usize = 30;
const ROUNDS: usize = 2;

/// Prints a row for each map, the geometric mean of the ratios, and the time of a stroke.
pub fn run() {
    println!("map                    pathfinding µs  wayline µs    ratio   build µs");
    let mut maps = vec![("open 512".to_owned(), Grid::new(512, 512).unwrap())];
    for kind in [Generator::Rooms, Generator::Scatter] {
        maps.push((format!("generated {}", kind.name()), kind.generate(Cell::new(601, 401), 2718).unwrap()));
    }
    for path in moving_ai_maps() {
        let grid = level::read(&path, &Selection::default()).unwrap().grid;
        maps.push((path.file_stem().unwrap().to_string_lossy().into_owned(), grid));
    }
    let ratios: Vec<f64> = maps.iter().map(|(name, grid)| compare(name, grid)).collect();
    strokes();
    println!("costs: {:.1} x pathfinding", geometric_mean(&ratios));
}

/// Discs of every named kind, 8 to 48 tiles across, over about half of a map.
fn patches(size: Cell, random: &mut Random) -> Field {
    let mut costs = Field::filled(size, 1.0);
    for _ in 0..size.element_product() / 1000 + 1 {
        let centre = Cell::new(random.below(size.x as u32) as i32, random.below(size.y as u32) as i32);
        let radius = 4 + random.below(21) as i32;
        let cost = CostKind::ALL[random.below(4) as usize].cost();
        for y in -radius..=radius {
            for x in (-radius..=radius).filter(|x| x * x + y * y <= radius * radius) {
                costs.set(centre + Cell::new(x, y), cost);
            }
        }
    }
    costs
}

fn compare(name: &str, grid: &Grid) -> f64 {
    let random = &mut Random::new(47);
    let costs = patches(grid.size(), random);
    let floor = Region::largest(grid).unwrap();
    let queries = [(); QUERIES].map(|()| [floor.pick(random), floor.pick(random)]);
    let (router, build) = timed(ROUNDS, || Router::with_costs(grid, Some(&costs), 0.25));
    let peer = Peer::new(grid, &costs);
    let (expected, theirs) = timed(ROUNDS, || queries.map(|ends| peer.cost(ends)));
    let search = &mut Search::default();
    let (found, ours) = timed(ROUNDS, || {
        queries.map(|ends| {
            uninterrupted(|interrupt| router.route(search, &ends, true, None, interrupt)).unwrap().cost
        })
    });
    for (found, expected) in found.into_iter().zip(expected) {
        assert!((found - expected).abs() < 0.01, "{name}: {found} against {expected}");
    }
    let [each_theirs, each_ours] = [theirs, ours].map(|seconds| seconds * 1e6 / QUERIES as f64);
    println!("{name:<22}{each_theirs:>15.0}{each_ours:>12.0}{:>9.1}{:>11.0}", theirs / ours, build * 1e6);
    theirs / ours
}

/// The whole plan after each of some strokes and clicks, on a route across an open map of 512 cells a side.
fn strokes() {
    let mut scene = Scene::default();
    let size = Cell::splat(512);
    scene.map.rows = Some(Grid::new(512, 512).unwrap());
    scene.route.start = Some(Cell::splat(5));
    scene.route.goal = Some(size - 5);
    let costs = patches(size, &mut Random::new(5));
    for cell in (0..size.y).flat_map(|y| (0..size.x).map(move |x| Cell::new(x, y))) {
        scene.map.painted_costs.set(cell, Some(costs.get(cell)).filter(|&cost| cost != 1.0));
        let hills = ((f64::from(cell.x) / 40.0).sin() + (f64::from(cell.y) / 55.0).sin()) * 4.0;
        scene.map.painted_heights.set(cell, Some((hills * 2.0).round() / 2.0));
    }
    let mut planner = Planner::default();
    planner.plan(&scene, None).unwrap().line.unwrap();
    type Edit = fn(&mut Scene, Cell);
    let edits: [(&str, Edit); 3] = [
        ("a cost stroke", |scene, cell| scene.map.painted_costs.set_run(cell, cell.x + 4, Some(3.0))),
        ("a height stroke", |scene, cell| scene.map.painted_heights.set_run(cell, cell.x + 4, Some(20.0))),
        ("a click", |scene, cell| scene.route.goal = Some(Cell::new(cell.x + 300, 500))),
    ];
    for (name, edit) in edits {
        let mut times: Vec<f64> = (100..121)
            .map(|step| {
                edit(&mut scene, Cell::splat(step));
                timed(1, || planner.plan(&scene, None).unwrap().line.unwrap()).1
            })
            .collect();
        times.sort_by(f64::total_cmp);
        println!("{name} on 512 x 512, planned corner to corner: {:.1} ms", times[times.len() / 2] * 1e3);
    }
}

/// `pathfinding` on a flat grid with a rim of wall, with whole costs and the octile distance times the least cost.
struct Peer {
    /// Twice the cost of each cell; zero for a wall.
    costs: Vec<u64>,
    stride: i32,
    least: u64,
}

impl Peer {
    const STRAIGHT: u64 = 33_461;
    const DIAGONAL: u64 = 47_321;

    fn new(grid: &Grid, costs: &Field) -> Self {
        let cells = (-1..=grid.height()).flat_map(|y| (-1..=grid.width()).map(move |x| Cell::new(x, y)));
        let costs: Vec<u64> =
            cells.map(|cell| if grid.is_wall(cell) { 0 } else { (2.0 * costs.get(cell)) as u64 }).collect();
        let least = costs.iter().copied().filter(|&cost| cost > 0).min().unwrap();
        Self { costs, stride: grid.width() + 2, least }
    }

    fn cost(&self, [start, goal]: [Cell; 2]) -> f64 {
        let cost = |x: i32, y: i32| self.costs[((y + 1) * self.stride + x + 1) as usize];
        let successors = |&(x, y): &(i32, i32)| {
            [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
                .into_iter()
                .filter(move |&(dx, dy)| {
                    cost(x + dx, y + dy) > 0 && cost(x + dx, y) > 0 && cost(x, y + dy) > 0
                })
                .map(move |(dx, dy)| {
                    let length = if dx * dy == 0 { Self::STRAIGHT } else { Self::DIAGONAL };
                    ((x + dx, y + dy), length * (cost(x, y) + cost(x + dx, y + dy)))
                })
        };
        let octile = |&(x, y): &(i32, i32)| {
            let [dx, dy] = [x.abs_diff(goal.x), y.abs_diff(goal.y)].map(u64::from);
            2 * self.least * (dx.max(dy) * Self::STRAIGHT + dx.min(dy) * (Self::DIAGONAL - Self::STRAIGHT))
        };
        let (_, cost) = astar(&start.into(), successors, octile, |&cell| cell == goal.into()).unwrap();
        cost as f64 / (4 * Self::STRAIGHT) as f64
    }
}
