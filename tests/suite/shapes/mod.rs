//! The three shapes, the margin, gaps of even width, and the measures of how a line looks.

mod flowing;
mod gaps;
pub mod guarantees;
mod margin;
mod measures;
mod rounded;

use std::sync::Arc;

use glam::DVec2;
use kurbo::{CubicBez, Point};
use wayline::curve::{Line, Piece};
use wayline::internals::measure::{Metrics, Problem, marks};
use wayline::map::{Cell, Grid, distance_to_segment};
use wayline::{Guide, Scene};

use crate::maps_support::{drawn, scene};

pub const SHAPES: [&str; 3] = ["spline", "rounded", "flowing"];

/// A one-tile corridor with two turns to the right and two to the left.
const CORRIDOR: &str = "........####### #######.####### #######.####### #######.####### \
                        ..#####.####### ##......####### ##.############ ##.############ ##.............";
const ALONG_CORRIDOR: &str = "route.start=[0,0] route.goal=[14,8]";

/// A scene with `assignments` on `grid`.
fn on(grid: &Grid, assignments: &str) -> Scene {
    let mut scene = scene(assignments);
    scene.map.rows = Some(grid.clone());
    scene
}

pub fn set_stops(scene: &mut Scene, stops: &[Cell]) {
    scene.route.start = stops.first().copied();
    scene.route.via = stops[1..stops.len() - 1].to_vec();
    scene.route.goal = stops.last().copied();
}

fn line_of(scene: &Scene) -> Arc<Line> {
    Guide::new(scene).unwrap().line.unwrap()
}

fn metrics_of(scene: &Scene) -> Metrics {
    let guide = Guide::new(scene).unwrap();
    Metrics::of(&guide.line.unwrap(), &guide.world.walls, None)
}

fn problems_of(scene: &Scene) -> Vec<Problem> {
    let guide = Guide::new(scene).unwrap();
    marks(&guide.line.unwrap(), &guide.world.walls, scene).iter().map(|mark| mark.problem).collect()
}

fn corridor(assignments: &str) -> Scene {
    on(&drawn(CORRIDOR), &format!("{ALONG_CORRIDOR} {assignments}"))
}

/// A corridor of `width` along the top and down the right of a square of `side`.
fn elbow(side: i32, width: i32) -> Grid {
    let mut grid = Grid::new(side as u64, side as u64).unwrap();
    for y in width..side {
        for x in 0..side - width {
            grid.set_wall(Cell::new(x, y), true);
        }
    }
    grid
}

fn distance_to(line: &Line, point: DVec2) -> f64 {
    let distances = line.samples().array_windows().map(|&[from, to]| distance_to_segment(point, from, to));
    distances.fold(point.distance(line.samples()[0]), f64::min)
}

/// The widest angle at which two pieces of `line` meet.
pub fn worst_kink(line: &Line) -> f64 {
    let joints = line.path().pieces().array_windows();
    joints.map(|[one, next]| one.velocity(1.0).angle_to(next.velocity(0.0)).abs()).fold(0.0, f64::max)
}

fn bezier(piece: &Piece) -> CubicBez {
    let [start, end] = piece.ends();
    let controls = [start, start + piece.velocity(0.0) / 3.0, end - piece.velocity(1.0) / 3.0, end];
    let [a, b, c, d] = controls.map(|point| Point::new(point.x, point.y));
    CubicBez::new(a, b, c, d)
}
