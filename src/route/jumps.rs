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

/// The headings worth taking, as bits, by the heading of arrival and the cell's four diagonal leads.
static ONWARD: [[u8; 16]; 5] = {
    let mut table = [[u8::MAX; 16]; 5];
    let mut entry = 0;
    while entry < 4 * 16 * 8 {
        let (arrival, diagonals, heading) = (entry / 128, entry / 8 % 16, entry % 8);
        let (came, step) = (STEPS[arrival], STEPS[heading]);
        let forwards = came.x * step.x + came.y * step.y;
        // A turn is needed only where a wall, beside the previous cell, kept that one from making it.
        let (back_x, back_y) = (step.x - (forwards + 1) * came.x, step.y - (forwards + 1) * came.y);
        let walled = diagonals >> ((back_x < 0) as usize + 2 * (back_y < 0) as usize) & 1 == 0;
        let needed = heading == arrival || forwards >= 0 && walled;
        table[arrival][diagonals] ^= (!needed as u8) << heading;
        entry += 1;
    }
    table
};

/// A straight move that ends at a jump point.
#[derive(Clone, Copy, Debug, Default)]
struct Jump {
    /// Where it starts.
    cell: Cell,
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
            let leads = terrain.leads(cell);
            let onward = ONWARD[heading as usize][leads as usize >> 4];
            let jumps = &mut self.0[..];
            let mut list = |cell, heading, leads: u8| {
                jumps[count] = Jump { cell, parent, heading };
                count += usize::from(leads >> heading & 1);
            };
            for heading in 0..if DIAGONALS { 4 } else { 2 } {
                list(cell, heading, onward & leads);
            }
            let mut finishes = (cell.x == goal.x || cell.y == goal.y) && runs_to(terrain, cell, goal);
            for heading in set_bits(u64::from(onward & if DIAGONALS { leads & 0xf0 } else { 0x0c })) {
                let (heading, step) = (heading as u8, STEPS[heading as usize % 8]);
                let branches = if DIAGONALS { [heading & 1, heading >> 1] } else { [0, 1] };
                let either = 1 << branches[0] | 1 << branches[1];
                let mut steps = 0;
                for leads in terrain.leads_after(cell, step) {
                    if !DIAGONALS && terrain.grid().is_wall(cell + step * (steps + 1)) {
                        break;
                    }
                    steps += 1;
                    if leads & either != 0 {
                        branches.into_iter().for_each(|branch| list(cell + step * steps, branch, leads));
                    }
                    if DIAGONALS && leads >> heading & 1 == 0 {
                        break;
                    }
                }
                // The goal is no jump point, so it is looked for from where the sweep drew level with it.
                let ahead = (goal - cell) * step;
                let level = if DIAGONALS { ahead.min_element() } else { ahead.y };
                finishes |=
                    ((level - 1) as u32) < steps as u32 && runs_to(terrain, cell + step * level, goal);
            }
            if finishes {
                frontier.finish(parent);
            }
        }
        for &Jump { cell, parent, heading } in &self.0[..count] {
            frontier.reach(
                parent,
                cell + STEPS[heading as usize % 8] * terrain.steps_to_stop(cell, heading),
                heading,
            );
        }
    }
}

/// Whether a jump from `cell`, which is in the row or column of `goal`, gets that far.
fn runs_to(terrain: &Terrain, cell: Cell, goal: Cell) -> bool {
    let heading = 2 * u8::from(goal.y != cell.y) + u8::from((goal - cell).element_sum() < 0);
    terrain.steps_to_stop(cell, heading) as u32 >= cell.manhattan_distance(goal)
}
