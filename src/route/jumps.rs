//! The successors of jump point search.
//!
//! Among equally short paths, only the one that takes its *sweeping* steps first is followed: diagonal
//! steps, or vertical ones when there are four directions. Such a path turns only beside a wall's corner,
//! so only those cells enter the open list.
//!
//! Walls are unpredictable, and a wrongly guessed branch costs more than a jump. So directions are data
//! here, and the jumps of several nodes are first listed without branching, and then made in one loop.

use super::frontier::{Frontier, Node};
use super::terrain::{STEPS, Terrain};
use crate::limits::MAP_SIDE;
use crate::map::{Cell, set_bits};

/// The most jumps of one node: four of its own, and two from each cell of four sweeps.
const MOST_JUMPS: usize = 4 + 8 * MAP_SIDE as usize;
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

/// A straight move that ends at a jump point.
#[derive(Clone, Copy, Debug, Default)]
struct Jump {
    from: Cell,
    parent: u32,
    heading: u8,
}

/// Room to list jumps in.
#[derive(Debug, Default)]
pub(super) struct Jumps(Vec<Jump>);

impl Jumps {
    /// Offers `frontier` every jump point that follows one of the nodes `parents`.
    #[inline]
    pub(super) fn expand<const DIAGONALS: bool>(
        &mut self,
        terrain: &Terrain,
        frontier: &mut Frontier,
        parents: &[u32],
    ) {
        let (goal, mut count) = (frontier.goal(), 0);
        for &parent in parents {
            if self.0.len() < count + MOST_JUMPS {
                self.0.resize(2 * count + MOST_JUMPS, Jump::default());
            }
            let Node { cell, heading, .. } = frontier.node(parent);
            let onward = ONWARD[heading as usize][terrain.around(cell)];
            let jumps = &mut self.0[..];
            let mut list = |from, heading, wanted: bool| {
                jumps[count] = Jump { from, parent, heading };
                count += usize::from(wanted);
            };
            let leads = terrain.leads(cell);
            for heading in 0..if DIAGONALS { 4 } else { 2 } {
                list(cell, heading, (onward >> heading & 1 == 1) & leads(heading));
            }
            let mut finishes = (cell.x == goal.x || cell.y == goal.y) && runs_to(terrain, cell, goal);
            for heading in set_bits(u64::from(onward & if DIAGONALS { 0xf0 } else { 0x0c })) {
                let (heading, step) = (heading as u8, STEPS[heading as usize % 8]);
                let branches = if DIAGONALS { [heading & 1, heading >> 1] } else { [0, 1] };
                let mut end = cell;
                loop {
                    end += step;
                    let leads = terrain.leads(end);
                    branches.into_iter().for_each(|branch| list(end, branch, leads(branch)));
                    if !(if DIAGONALS { leads(heading) } else { terrain.can_step(end, step) }) {
                        break;
                    }
                }
                // The goal is no jump point, so it is looked for from where the sweep drew level with it.
                let ahead = (goal - cell) * step;
                let level = if DIAGONALS { ahead.min_element() } else { ahead.y };
                finishes |= ((level - 1) as u32) < end.y.abs_diff(cell.y)
                    && runs_to(terrain, cell + step * level, goal);
            }
            if finishes {
                frontier.finish(parent);
            }
        }
        for &Jump { from, parent, heading } in &self.0[..count] {
            let steps = terrain.steps_to_stop(from, heading);
            frontier.reach(parent, from + STEPS[heading as usize % 8] * steps, heading);
        }
    }
}

/// Whether a jump from `cell`, which is in the row or column of `goal`, gets that far.
fn runs_to(terrain: &Terrain, cell: Cell, goal: Cell) -> bool {
    let heading = 2 * u8::from(goal.y != cell.y) + u8::from((goal - cell).element_sum() < 0);
    terrain.steps_to_stop(cell, heading) as u32 >= cell.manhattan_distance(goal)
}
