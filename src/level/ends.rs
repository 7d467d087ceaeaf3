//! Choosing the start and the goal among a level's markers.

use glam::DVec2;

use super::canvas::Canvas;
use super::names::Marker;
use super::play_area::flood;
use crate::map::Cell;

/// A spawn that overlaps a wall moves at most this many cells each way.
const NUDGE: i32 = 2;

/// The start and the goal. `markers` are in the order of the file, with their positions.
pub fn choose(markers: &[(Marker, DVec2)], walls: &Canvas) -> [Option<Cell>; 2] {
    let positions = |wanted: Marker| {
        markers.iter().filter(move |&&(marker, _)| marker == wanted).map(|&(_, position)| position)
    };
    let on_floor = |wanted: Marker| positions(wanted).find_map(|position| nearest_floor(position, walls));
    let spawn = || [Marker::PlayerSpawn, Marker::Player, Marker::Spawn].into_iter().find_map(on_floor);
    let start = positions(Marker::Start).next().map(cell_of).or_else(spawn);
    // A guess must not cost the level its line.
    let is_reached = |goal: &Cell| {
        start.is_none_or(|start| start != *goal && flood(walls, vec![start]).get(*goal) == Some(true))
    };
    let goal = positions(Marker::Goal).next().map(cell_of);
    [start, goal.or_else(|| on_floor(Marker::Finish).filter(is_reached))]
}

fn cell_of(position: DVec2) -> Cell {
    // An end may be off the map, but not so far that sums of cells overflow.
    const FAR: DVec2 = DVec2::splat(1e6);
    position.floor().max(-FAR).min(FAR).as_ivec2()
}

fn nearest_floor(position: DVec2, walls: &Canvas) -> Option<Cell> {
    let own = cell_of(position);
    if walls.get(own) == Some(false) {
        return Some(own);
    }
    let around = (-NUDGE..=NUDGE).flat_map(|y| (-NUDGE..=NUDGE).map(move |x| own + Cell::new(x, y)));
    let distance = |cell: &Cell| position.distance_squared(cell.as_dvec2() + 0.5);
    around.filter(|&cell| walls.get(cell) == Some(false)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
