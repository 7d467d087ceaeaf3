//! Maps made from a seed.
//!
//! Scenes and screenshots store only the generator's name and the seed, so what each one makes is part
//! of the file format and must never change.

use super::{Cell, Grid, SizeError, cells_between};
use crate::choice::choice;
use crate::random::Random;

choice! {
    /// A kind of generated map.
    Generator {
        /// Floor only.
        Empty = "empty",
        /// Rooms joined by doors.
        Rooms = "rooms",
        /// Corridors one tile wide, with one way between any two cells.
        Maze = "maze",
        /// Small blocks on open ground.
        Scatter = "scatter",
    }
}

impl Generator {
    /// The map of this kind that belongs to `seed`.
    pub fn generate(self, size: Cell, seed: u32) -> Result<Grid, SizeError> {
        let mut grid = Grid::new(size.x as u64, size.y as u64)?;
        let random = &mut Random::new(seed.into());
        match self {
            Self::Empty => {}
            Self::Rooms => rooms(&mut grid, random),
            Self::Maze => maze(&mut grid, random),
            Self::Scatter => scatter(&mut grid, random),
        }
        Ok(grid)
    }
}

fn draw(grid: &mut Grid, from: Cell, to: Cell, wall: bool) {
    for cell in cells_between(from, to) {
        grid.set_wall(cell, wall);
    }
}

/// Divides the floor again and again, with a door in each new wall.
fn rooms(grid: &mut Grid, random: &mut Random) {
    const MIN_ROOM_SIDE: i32 = 4;
    const DOOR_WIDTH: i32 = 2;
    let mut rooms = vec![(Cell::ZERO, grid.size() - 1)];
    while let Some((low, high)) = rooms.pop() {
        let size = high - low + 1;
        let (across, along) = if size.x > size.y { (Cell::X, Cell::Y) } else { (Cell::Y, Cell::X) };
        let slack = size.dot(across) - 2 * MIN_ROOM_SIDE;
        let length = size.dot(along);
        if slack <= 1 + random.below(4) as i32 {
            continue;
        }
        let from = low + across * (MIN_ROOM_SIDE + random.below(slack as u32) as i32);
        let to = from + along * (length - 1);
        draw(grid, from, to, true);
        for _ in 0..=length / 14 {
            let door = from + along * random.below((length - DOOR_WIDTH + 1).max(1) as u32) as i32;
            draw(grid, door, door + along * (DOOR_WIDTH - 1), false);
        }
        // A wall that ends in an earlier door would narrow it, so it stops short.
        for (end, outwards) in [(from, -along), (to, along)] {
            if !grid.is_wall(end + outwards) {
                draw(grid, end, end - outwards, false);
            }
        }
        rooms.extend([(low, to - across), (from + across, high)]);
    }
}

/// Carves a depth-first maze between the cells whose coordinates are both even.
fn maze(grid: &mut Grid, random: &mut Random) {
    for y in 0..grid.height() {
        grid.set_row(y, std::iter::repeat(true));
    }
    grid.set_wall(Cell::ZERO, false);
    let mut trail = vec![Cell::ZERO];
    while let Some(&cell) = trail.last() {
        let mut open = [Cell::ZERO; 4];
        let mut count = 0;
        // Each step is written whether it is open or not, which avoids a branch that cannot be predicted.
        for step in [Cell::X, Cell::Y, Cell::NEG_X, Cell::NEG_Y] {
            open[count] = step;
            count += usize::from(grid.contains(cell + 2 * step) && grid.is_wall(cell + 2 * step));
        }
        if count == 0 {
            trail.pop();
        } else {
            let step = open[random.below(count as u32) as usize];
            grid.set_wall(cell + step, false);
            grid.set_wall(cell + 2 * step, false);
            trail.push(cell + 2 * step);
        }
    }
}

fn scatter(grid: &mut Grid, random: &mut Random) {
    for _ in 0..grid.size().element_product() / 16 {
        let from =
            Cell::new(random.below(grid.width() as u32) as i32, random.below(grid.height() as u32) as i32);
        draw(grid, from, from + Cell::new(random.below(2) as i32, random.below(2) as i32), true);
    }
}
