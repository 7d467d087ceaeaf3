//! The successors of jump point search.
//!
//! Among equally short paths, only the one that takes its *sweeping* steps first is followed: diagonal
//! steps, or vertical ones when there are four directions. Such a path turns only beside a wall's corner,
//! so only those cells enter the open list.

use super::{Search, Terrain};
use crate::map::Cell;

/// The eight steps; a heading is an index into them.
pub(super) const STEPS: [Cell; 8] = [
    Cell::new(1, 0),
    Cell::new(-1, 0),
    Cell::new(0, 1),
    Cell::new(0, -1),
    Cell::new(1, 1),
    Cell::new(-1, 1),
    Cell::new(1, -1),
    Cell::new(-1, -1),
];
/// The heading of the start, from which every direction is open.
pub(super) const FROM_START: u8 = 4;

/// The headings worth taking, as bits, by the straight heading of arrival and the walls around.
static ONWARD: [[u8; 512]; 5] = {
    const fn wall(around: usize, x: i32, y: i32) -> bool {
        around >> (3 * y + x + 4) & 1 == 1
    }
    let mut table = [[0; 512]; 5];
    let mut entry = 0;
    while entry < 5 * 512 * 8 {
        let (arrival, around, heading) = (entry / 4096, entry / 8 % 512, entry % 8);
        let (came, step) = (STEPS[arrival], STEPS[heading]);
        let free = !wall(around, step.x, step.y) && !wall(around, step.x, 0) && !wall(around, 0, step.y);
        let forwards = came.x * step.x + came.y * step.y;
        let (side_x, side_y) = (step.x - forwards * came.x, step.y - forwards * came.y);
        // A turn is needed only where a wall kept the previous cell from making it.
        let needed = arrival == FROM_START as usize
            || heading == arrival
            || forwards >= 0 && wall(around, side_x - came.x, side_y - came.y);
        table[arrival][around] |= ((free && needed) as u8) << heading;
        entry += 1;
    }
    table
};

/// Offers `search` every jump point that follows `cell`.
#[inline]
pub(super) fn successors(
    terrain: &Terrain,
    cell: Cell,
    heading: u8,
    goal: Cell,
    diagonals: bool,
    search: &mut Search,
) {
    let mut onward = ONWARD[heading as usize][terrain.around(cell)] & if diagonals { 0xff } else { 0x0f };
    let mut jumper = Jumper { terrain, goal, search };
    while onward != 0 {
        // Each arm is compiled for its own direction.
        match (onward.trailing_zeros(), diagonals) {
            (0, _) => jumper.jump(cell, 0),
            (1, _) => jumper.jump(cell, 1),
            (2, true) => jumper.jump(cell, 2),
            (3, true) => jumper.jump(cell, 3),
            (2, false) => jumper.sweep(cell, 2, [0, 1]),
            (3, false) => jumper.sweep(cell, 3, [0, 1]),
            (4, _) => jumper.sweep(cell, 4, [0, 2]),
            (5, _) => jumper.sweep(cell, 5, [1, 2]),
            (6, _) => jumper.sweep(cell, 6, [0, 3]),
            _ => jumper.sweep(cell, 7, [1, 3]),
        }
        onward &= onward - 1;
    }
}

struct Jumper<'a> {
    terrain: &'a Terrain,
    goal: Cell,
    search: &'a mut Search,
}

impl Jumper<'_> {
    /// Goes straight on to the goal or the next jump point, if there is one before a wall.
    #[inline(always)]
    fn jump(&mut self, from: Cell, heading: u8) {
        let (step, Terrain { rows, columns, .. }) = (STEPS[heading as usize], self.terrain);
        let (steps, on_floor) = match step.y {
            0 => rows.scan(rows.index(from.x, from.y), step.x),
            _ => columns.scan(columns.index(from.y, from.x), step.y),
        };
        let to_goal = self.goal - from;
        if to_goal.perp_dot(step) == 0 && (0..=steps).contains(&to_goal.dot(step)) {
            self.search.reach(self.goal, heading);
        } else if on_floor {
            self.search.reach(from + step * steps, heading);
        }
    }

    /// Steps along `heading` until a wall, jumping along both `branches` from each cell.
    #[inline(always)]
    fn sweep(&mut self, mut cell: Cell, heading: u8, branches: [u8; 2]) {
        let step = STEPS[heading as usize];
        loop {
            cell += step;
            self.jump(cell, branches[0]);
            self.jump(cell, branches[1]);
            if !self.terrain.can_step(cell, step) {
                break;
            }
        }
    }
}
