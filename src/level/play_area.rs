//! Telling the part of a map where the game takes place from the void around it.
//!
//! Floor with no tile on any layer is void when the drawn floor looks like the whole level: it is walled
//! in, or it is on a layer named for floor. The air of a platform game, with a few flowers in it, does
//! not. Apart from that, what lies outside a closed room is void when the game is played inside.

use super::canvas::Canvas;
use crate::map::Cell;

/// Which cells have something drawn on them.
pub struct Art {
    /// On any layer.
    pub drawn: Canvas,
    /// On a layer that is named for floor.
    pub floor: Canvas,
}

/// The floor cells that are outside the play area. `ends` are the level's own start and goal.
pub fn void(walls: &Canvas, art: &Art, ends: &[Cell]) -> Canvas {
    let ends: Vec<Cell> = ends.iter().copied().filter(|&end| walls.get(end) == Some(false)).collect();
    let bare = walls.combined(&art.drawn, |wall, drawn| !wall & !drawn);
    let has_bare = bare.cells().contains(&true);
    let mut void = Canvas::blank(walls.size());
    if ends.is_empty() && !has_bare {
        return void;
    }
    let outside = flood(walls, border(walls));
    let ground = walls.combined(&art.drawn, |wall, drawn| !wall & drawn);
    if has_bare && ends.iter().all(|&end| bare.get(end) == Some(false)) && is_whole_level(walls, &ground, art)
    {
        // In a closed room, the cells beside a rug are floor too.
        let closed_ground = ground.combined(&outside, |ground, outside| ground & !outside);
        void = bare.combined(&flood(walls, run_starts(&closed_ground)), |bare, in_room| bare & !in_room);
    }
    let is_played_inside = if ends.is_empty() {
        let inside = walls.combined(&outside, |wall, outside| !wall & !outside).count();
        let drawn_outside = outside.combined(&ground, |outside, ground| outside & ground).count();
        inside * 2 >= outside.count() && drawn_outside * 10 <= outside.count()
    } else {
        ends.iter().all(|&end| outside.get(end) == Some(false))
    };
    if is_played_inside { void.combined(&outside, |void, outside| void | outside) } else { void }
}

/// Whether `ground`, the floor that has art on it, could be all the floor that the game has.
fn is_whole_level(walls: &Canvas, ground: &Canvas, art: &Art) -> bool {
    let area = ground.count();
    if area == 0 || area * 4 < walls.count() {
        return false;
    }
    let (mut rim, mut open_rim) = (0, 0);
    for step in [1, walls.width()] {
        let here = ground.cells().iter().zip(walls.cells());
        for ((&is_ground, &is_wall), (&next_is_ground, &next_is_wall)) in here.clone().zip(here.skip(step)) {
            let is_rim = is_ground != next_is_ground;
            rim += usize::from(is_rim);
            open_rim += usize::from(is_rim & !is_wall & !next_is_wall);
        }
    }
    // Paths over a background that is not made of tiles are nearly all rim.
    let is_island = ground.combined(&art.floor, |ground, floor| ground & floor).count() * 2 >= area
        && open_rim * 2 <= area;
    // Void lies around a level. Bare cells that touch its floor everywhere are gaps in a sprinkling of tiles.
    let bare = walls.cells().len() - walls.count() - area;
    is_island || open_rim * 3 <= rim && open_rim * 3 <= bare
}

/// The first cell of each run of marked cells along a row.
fn run_starts(canvas: &Canvas) -> Vec<Cell> {
    let mut starts = vec![];
    for y in 0..canvas.height() {
        let row = canvas.row(y);
        let columns = (0..row.len()).filter(|&x| row[x] && (x == 0 || !row[x - 1]));
        starts.extend(columns.map(|x| Cell::new(x as i32, y as i32)));
    }
    starts
}

fn border(canvas: &Canvas) -> Vec<Cell> {
    let last = canvas.size() - 1;
    let rows = (0..=last.x).flat_map(|x| [Cell::new(x, 0), Cell::new(x, last.y)]);
    rows.chain((0..=last.y).flat_map(|y| [Cell::new(0, y), Cell::new(last.x, y)])).collect()
}

/// The floor that can be reached from any of `seeds`.
pub fn flood(walls: &Canvas, mut seeds: Vec<Cell>) -> Canvas {
    let mut closed = walls.clone();
    while let Some(seed) = seeds.pop() {
        if closed.get(seed) != Some(false) {
            continue;
        }
        let (x, row) = (seed.x as usize, closed.row_mut(seed.y as usize));
        let from = row[..x].iter().rposition(|&is_closed| is_closed).map_or(0, |wall| wall + 1);
        let to = row[x..].iter().position(|&is_closed| is_closed).map_or(row.len(), |length| x + length);
        row[from..to].fill(true);
        for y in [seed.y - 1, seed.y + 1].into_iter().filter(|y| (0..walls.size().y).contains(y)) {
            let row = closed.row(y as usize);
            let run_starts = (from..to).filter(|&x| !row[x] && (x == from || row[x - 1]));
            seeds.extend(run_starts.map(|x| Cell::new(x as i32, y)));
        }
    }
    closed.combined(walls, |closed, wall| closed & !wall)
}
