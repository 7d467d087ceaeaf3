//! Costs and heights: the search, the line that answers to them, and where they come from.

mod draping;
mod files;
mod lines;
mod names;
mod search;

use glam::DVec2;
use proptest::prelude::*;
use wayline::internals::random::Random;
use wayline::internals::route::Router;
use wayline::map::{Cell, Field, Grid, Painted, Region};
use wayline::{Guide, Scene};

use crate::maps_support::{any_cell, any_map, cells};

/// A map with a cost and a height for each cell.
#[derive(Clone, Debug)]
struct Land {
    walls: Grid,
    costs: Field,
    heights: Field,
}

/// `plain` everywhere, but for discs and winding tracks of some `values`.
fn patchy(grid: &Grid, plain: f64, values: &[f64], random: &mut Random) -> Field {
    let mut field = Field::filled(grid.size(), plain);
    for _ in 0..random.below(12) {
        let value = values[random.below(values.len() as u32) as usize];
        let mut centre = any_cell(grid, random);
        if random.below(3) > 0 {
            let radius = random.between(0.5, 7.0);
            for cell in cells(grid).filter(|cell| cell.as_dvec2().distance(centre.as_dvec2()) < radius) {
                field.set(cell, value);
            }
            continue;
        }
        let goal = any_cell(grid, random);
        while centre != goal {
            field.set(centre, value);
            centre += (goal - centre).signum() * [Cell::X, Cell::Y, Cell::ONE][random.below(3) as usize];
        }
    }
    field
}

fn any_costs(grid: &Grid, random: &mut Random) -> Field {
    match random.below(6) {
        0 => Field::from_fn(grid.size(), |_| f64::from(1 + random.below(9))),
        1 => Field::from_fn(grid.size(), |_| random.between(1.0, 1.01)),
        2 => patchy(grid, 1.0, &[0.001, 7.0, 1000.0], random),
        _ => patchy(grid, 1.0, &[0.5, 1.5, 4.0, 10.0], random),
    }
}

fn any_heights(grid: &Grid, random: &mut Random) -> Field {
    let waves = DVec2::new(random.between(0.0, 0.6), random.between(0.0, 0.6));
    let hills = |cell: Cell| (f64::from(cell.x) * waves.x).sin() + (f64::from(cell.y) * waves.y).cos();
    match random.below(4) {
        0 => Field::from_fn(grid.size(), hills),
        1 => Field::from_fn(grid.size(), |cell| (hills(cell) * 2.0).round() / 2.0),
        2 => Field::from_fn(grid.size(), |_| f64::from(random.below(4)) / 4.0),
        _ => patchy(grid, 0.0, &[-0.5, 0.5, 1.0, 3.0], random),
    }
}

/// Land with costs, heights or both, as `kinds` offers them.
fn any_land(side: u64, kinds: &'static [(bool, bool)]) -> impl Strategy<Value = (Land, Random)> {
    (any_map(side, 20), prop::sample::select(kinds)).prop_map(
        |((walls, mut random), (has_costs, has_heights))| {
            let costs =
                if has_costs { any_costs(&walls, &mut random) } else { Field::filled(walls.size(), 1.0) };
            let heights =
                if has_heights { any_heights(&walls, &mut random) } else { Field::filled(walls.size(), 0.0) };
            (Land { walls, costs, heights }, random)
        },
    )
}

fn painted(field: &Field, plain: f64) -> Painted {
    let mut painted = Painted::default();
    for y in 0..field.size().y {
        for (x, &value) in (0..).zip(field.row(y)).filter(|&(_, &value)| value != plain) {
            painted.set(Cell::new(x, y), Some(value));
        }
    }
    painted
}

impl Land {
    fn scene(&self, assignments: &str) -> Scene {
        let mut scene = crate::maps_support::scene(assignments);
        scene.map.rows = Some(self.walls.clone());
        scene.map.painted_costs = painted(&self.costs, 1.0);
        scene.map.painted_heights = painted(&self.heights, 0.0);
        scene
    }

    /// A scene on it whose `count` stops can reach each other, if any cell has room for the line.
    fn routed(&self, assignments: &str, count: usize, random: &mut Random) -> Option<Scene> {
        let mut scene = self.scene(assignments);
        let world = Guide::new(&scene).unwrap().world;
        let floor = Region::largest(Router::new(&world.walls, scene.curve.clearance).passable())?;
        let stops: Vec<Cell> = (0..count).map(|_| floor.pick(random)).collect();
        crate::shapes::set_stops(&mut scene, &stops);
        Some(scene)
    }
}

/// What the line through `points` costs. Each segment is cut at every grid line, and priced at the middles.
fn cost_of(points: &[DVec2], costs: &Field) -> f64 {
    let mut total = 0.0;
    for &[from, to] in points.array_windows() {
        let mut cuts = vec![0.0, 1.0];
        for axis in 0..2 {
            for line in from[axis].min(to[axis]).floor() as i32..=from[axis].max(to[axis]) as i32 {
                cuts.push((f64::from(line) + 0.5 - from[axis]) / (to[axis] - from[axis]));
            }
        }
        cuts.retain(|cut| (0.0..=1.0).contains(cut));
        cuts.sort_by(f64::total_cmp);
        for &[first, last] in cuts.array_windows() {
            let middle = from + (to - from) * first.midpoint(last);
            total += (last - first) * from.distance(to) * costs.get((middle + 0.5).floor().as_ivec2());
        }
    }
    total
}
