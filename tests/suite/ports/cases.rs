//! The routes of the vectors: Wayline's own, and the unruly paths that games find.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use pathfinding::prelude::astar;
use wayline::Guide;
use wayline::curve::Line;
use wayline::guide::{BadPath, GivenPath, Planner, Terrain};
use wayline::internals::random::Random;
use wayline::internals::route::Router;
use wayline::map::{Cell, Generator, Grid, Region, cell_at};
use wayline::route::Reroute;

use super::vectors::{Case, Land};
use crate::maps_support::any_cell;
use crate::shapes::set_stops;
use crate::support::seed;

/// A case, with the line that Rust makes of it, if any.
pub struct Vector {
    pub case: Case,
    pub assignments: String,
    pub line: Option<Arc<Line>>,
    /// With the cliffs.
    pub walls: Grid,
}

fn one_of<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u32) as usize]
}

/// A land and settings for case number `index`. Each run of twelve has every shape with and without costs and heights.
fn any_setting(index: u32, random: &mut Random) -> (Land, String) {
    let generator = one_of(
        random,
        &[Generator::Rooms, Generator::Rooms, Generator::Scatter, Generator::Scatter, Generator::Maze],
    );
    let side = if generator == Generator::Maze { 9 } else { 16 };
    let size = Cell::new(side + random.below(16) as i32, side + random.below(6) as i32);
    let land = Land::random(generator, size, [index & 1 == 1, index & 2 == 2], random);
    let mut assignments = format!("curve.shape={}", ["spline", "rounded", "flowing"][index as usize % 3]);
    for (key, values) in [
        ("curve.clearance", "0.25 0.25 0.25 0.25 0 0.1 0.4 0.45 0.6 0.9"),
        ("curve.margin", "0 0 0 0 0.7 1.5 3"),
        ("curve.alpha", "0.5 0.5 0 0.3 1"),
        ("curve.radius", "1.5 1.5 0.4 4"),
        ("curve.smooth", "16 16 2 5 24"),
        ("curve.height", "0.2 0.2 0 1"),
        ("curve.drape", "true true true false"),
        ("curve.avoid_walls", "true true true true true true true true true false"),
        ("route.waypoints", "taut taut taut turns cells"),
        ("route.diagonals", "true true true false"),
        ("route.climb", "0.5 0.5 1"),
        ("map.ground", "slopes steps"),
        ("ribbon.caps", "round arrow"),
        ("ribbon.width", "0.4 0.4 1.1"),
    ] {
        assignments += &format!(" {key}={}", one_of(random, &values.split(' ').collect::<Vec<_>>()));
    }
    (land, assignments)
}

/// Routes of Wayline's own search, with the lines that it exports. Some have via cells, or start in mid-walk.
pub fn own_routes(count: u32) -> Vec<Vector> {
    let random = &mut Random::new(seed());
    let mut vector = |index: u32| {
        let (land, assignments) = any_setting(index, random);
        let mut scene = land.scene(&assignments);
        let walls = Guide::new(&scene).unwrap().world.walls.clone();
        let floor = Region::largest(Router::new(&walls, scene.curve.clearance).passable())?;
        let stops: Vec<Cell> = (0..one_of(random, &[2, 2, 2, 2, 2, 3])).map(|_| floor.pick(random)).collect();
        set_stops(&mut scene, &stops);
        let from = stops[0].as_dvec2() + DVec2::new(random.between(-0.4, 0.4), random.between(-0.4, 0.4));
        let heading = (random.below(4) > 0).then(|| random.between(-3.0, 3.0));
        let reroute = (random.below(6) == 0).then_some(Reroute { from, vias_passed: 0, heading });
        let guide = Planner::default().plan(&scene, reroute).unwrap();
        let route = guide.route.filter(|route| route.length() > 8.0)?;
        let line = guide.line.unwrap();
        let mut case =
            Case { from: route.from, heading: route.heading, ..Case::of_cells(land, scene, &route.cells) };
        case.vias = route.stops[1..route.stops.len() - 1].to_vec();
        if let Some(halves) = &route.half_steps {
            case.is_cells = false;
            case.points = route.points().map(|point| DVec3::new(point.x, 0.0, point.y)).collect();
            case.vias = halves.stops[1..halves.stops.len() - 1].to_vec();
        }
        case.walk = walk_beside(&line, random);
        Some(Vector { case, assignments, line: Some(line), walls })
    };
    (0..count).map(|index| std::iter::repeat_with(|| vector(index)).flatten().next().unwrap()).collect()
}

/// A character that weaves along `line`, now and then far from it, and comes to stand at its end.
fn walk_beside(line: &Line, random: &mut Random) -> Vec<DVec2> {
    let frames = (line.length() / 0.6) as u32 + 6;
    let place = |frame: u32| {
        let off =
            DVec2::from_angle(random.between(0.0, 6.3)) * one_of(random, &[0.05, 0.1, 0.2, 0.3, 0.7, 2.0]);
        line.point_at(f64::from(frame) * 0.6) + off
    };
    (0..frames).map(place).collect()
}

/// The way of a search that cuts corners, and knows no cliffs, costs or clearance.
pub fn corner_cutting(walls: &Grid, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
    let neighbours = |&cell: &Cell| {
        let steps = (0..9).map(|index| Cell::new(index % 3 - 1, index / 3 - 1));
        // It does not squeeze between two walls.
        let is_open = move |step: &Cell| {
            let is_squeezed = walls.is_wall(cell + step * Cell::X) && walls.is_wall(cell + step * Cell::Y);
            !is_squeezed && !walls.is_wall(cell + step)
        };
        steps.filter(is_open).map(move |step| (cell + step, (step.as_dvec2().length() * 100.0) as u32))
    };
    Some(astar(&start, neighbours, |_| 0, |&cell| cell == goal)?.0)
}

/// Paths that break the rules of Wayline's search, with the lines of the library call.
pub fn unruly_paths(count: u32) -> Vec<Vector> {
    let random = &mut Random::new(seed() + 1);
    let vector = |index: u32| {
        let (land, assignments) = any_setting(index, random);
        let scene = land.scene(&assignments);
        let walls = Guide::new(&scene).unwrap().world.walls.clone();
        let ends = [(); 2].map(|()| any_cell(&land.walls, random));
        let mut cells = corner_cutting(&land.walls, ends[0], ends[1]).unwrap_or(ends.to_vec());
        let kind = index / 12 % 6;
        match kind {
            // Gaps and repeats.
            1 => cells = cells.iter().flat_map(|&cell| vec![cell; one_of(random, &[0, 0, 1, 2])]).collect(),
            2 => cells.truncate(random.below(3) as usize),
            // To and fro.
            3 => cells.extend(cells.clone().into_iter().rev().take(random.below(12) as usize)),
            _ => {}
        }
        let mut case = Case::of_cells(land, scene, &cells);
        case.tells_walls = random.below(5) > 0;
        case.vias = (0..random.below(2)).map(|_| random.below(20) as usize).collect();
        if kind >= 4 {
            // As over a navigation mesh: a few points, on the corners of cells or anywhere, and a ramp.
            case.is_cells = false;
            case.points = case.points.into_iter().step_by(3).collect();
            for (index, point) in (0..).zip(&mut case.points) {
                let mut off =
                    || if kind == 4 { one_of(random, &[-0.5, 0.5]) } else { random.between(-0.5, 0.5) };
                *point += DVec3::new(off(), f64::from(index).clamp(2.0, 4.0) * 0.7, off());
            }
        }
        if let Some(first) = case.points.first().filter(|_| random.below(6) == 0) {
            case.from = Some(DVec2::new(first.x, first.z) + random.between(-0.4, 0.4));
            case.heading = Some(random.between(-3.0, 3.0));
        }
        let line = line_of(&case).ok().map(Arc::new);
        case.walk = line.as_ref().map_or(vec![DVec2::ZERO], |line| walk_beside(line, random));
        Vector { case, assignments, line, walls }
    };
    (0..count).map(vector).collect()
}

/// The line of the library call, in the game's coordinates.
pub fn line_of(case: &Case) -> Result<Line, BadPath> {
    let Case { land, origin, .. } = case;
    let shift = origin.as_dvec2();
    let points = case.points.iter().map(|&point| point + DVec3::new(shift.x, 0.0, shift.y));
    let mut path = if case.is_cells {
        GivenPath::cells(points.map(|point| cell_at(DVec2::new(point.x, point.z))))
    } else {
        GivenPath::points(points)
    };
    if let Some(from) = case.from {
        path = path.starting_at(from + shift, case.heading);
    }
    let is_wall = |cell: Cell| land.walls.is_wall(cell - origin);
    let [cost, height] = [&land.costs, &land.heights]
        .map(|field| field.as_ref().map(|field| move |cell: Cell| field.get(cell - origin)));
    let terrain = Terrain {
        is_wall: case.tells_walls.then_some(&is_wall),
        cost: cost.as_ref().map(|cost| cost as _),
        height: height.as_ref().map(|height| height as _),
    };
    path.via(case.vias.iter().copied()).line(terrain, &case.scene)
}
