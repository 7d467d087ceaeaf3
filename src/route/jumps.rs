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
use crate::map::{Cell, set_bits};

/// A sweep that has listed this many jumps queues the rest of itself. Otherwise, among many walls, each node
/// on a long line would list all of that line's jumps again.
const SWEEP_JUMPS: usize = 12;
/// The most jumps of one node: four of its own, and those of four sweeps.
const MAX_JUMPS: usize = 4 + 4 * (SWEEP_JUMPS + 2);
/// The heading of the start, from which every direction is open.
pub(super) const FROM_START: u8 = 8;

/// The headings worth taking, as bits, by the heading of arrival and the cell's four diagonal leads.
/// These are the pruning rules of jump point search, as a table. `terrain.rs` defines headings and leads.
static ONWARD: [[u8; 16]; 9] = {
    let mut table = [[u8::MAX; 16]; 9];
    let mut entry = 0;
    while entry < 8 * 16 * 8 {
        let arrival = entry / 128;
        let diagonals = entry / 8 % 16;
        let heading = entry % 8;
        let came = STEPS[arrival];
        let step = STEPS[heading];
        let forwards = came.x * step.x + came.y * step.y;
        // A turn is needed only where a wall, beside the previous cell, kept that one from making it.
        let back_x = step.x - (forwards + 1) * came.x;
        let back_y = step.y - (forwards + 1) * came.y;
        let walled = diagonals >> ((back_x < 0) as usize + 2 * (back_y < 0) as usize) & 1 == 0;
        let needed = if arrival < 4 { heading == arrival || forwards >= 0 && walled } else { forwards > 0 };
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

/// The jumps of some nodes, in memory that is reused.
#[derive(Debug, Default)]
pub(super) struct Jumps(Vec<Jump>);

/// Jumps being listed, in a buffer that is large enough.
struct List<'a> {
    buffer: &'a mut [Jump],
    count: usize,
    parent: u32,
}

impl List<'_> {
    /// Lists the jump if `leads` has it. It is written either way, to spare a branch.
    #[inline]
    fn offer(&mut self, cell: Cell, heading: u8, leads: u8) {
        self.buffer[self.count] = Jump { cell, parent: self.parent, heading };
        self.count += usize::from(leads >> heading & 1);
    }

    /// Lists the jumps to either side of a sweep from `cell`, and tells how many steps it took.
    #[inline]
    fn sweep<const DIAGONALS: bool>(
        &mut self,
        terrain: &Terrain,
        frontier: &mut Frontier,
        cell: Cell,
        heading: u8,
    ) -> i32 {
        let step = STEPS[heading as usize % 8];
        let branches = if DIAGONALS { [heading & 1, heading >> 1] } else { [0, 1] };
        // In four directions, a cell has so many equal ways to it that every branching is worth a node.
        let full = self.count + if DIAGONALS { SWEEP_JUMPS } else { 0 };
        let mut steps = 0;
        for leads in terrain.leads_after(cell, step) {
            if !DIAGONALS && terrain.grid().is_wall(cell + step * (steps + 1)) {
                break;
            }
            steps += 1;
            if leads & (1 << branches[0] | 1 << branches[1]) != 0 {
                if self.count >= full {
                    frontier.reach(self.parent, cell + step * steps, heading);
                    break;
                }
                for branch in branches {
                    self.offer(cell + step * steps, branch, leads);
                }
            }
            if DIAGONALS && leads >> heading & 1 == 0 {
                break;
            }
        }
        steps
    }
}

impl Jumps {
    /// Offers `frontier` every jump point that follows one of the nodes `parents`.
    #[inline]
    pub(super) fn expand<const DIAGONALS: bool>(
        &mut self,
        terrain: &Terrain,
        frontier: &mut Frontier,
        parents: &[u32],
    ) {
        self.0.resize(self.0.len().max(parents.len() * MAX_JUMPS), Jump::default());
        let goal = frontier.goal();
        let mut list = List { buffer: &mut self.0, count: 0, parent: 0 };
        for &parent in parents {
            list.parent = parent;
            let Node { cell, heading, .. } = frontier.node(parent);
            let leads = terrain.leads(cell);
            let in_vertical_sweep = !DIAGONALS && heading / 2 == 1;
            let onward = if in_vertical_sweep {
                1 << heading | 0b11
            } else {
                ONWARD[heading as usize][leads as usize >> 4]
            };
            for heading in 0..if DIAGONALS { 4 } else { 2 } {
                list.offer(cell, heading, onward & leads);
            }
            let mut finishes = (cell.x == goal.x || cell.y == goal.y) && runs_to(terrain, cell, goal);
            for heading in set_bits(u64::from(onward & if DIAGONALS { leads & 0xf0 } else { 0x0c })) {
                let steps = list.sweep::<DIAGONALS>(terrain, frontier, cell, heading as u8);
                // The goal is no jump point, so it is looked for from where the sweep drew level with it.
                let step = STEPS[heading as usize % 8];
                let ahead = (goal - cell) * step;
                let level = if DIAGONALS { ahead.min_element() } else { ahead.y };
                // The casts make one comparison test for `1 <= level <= steps`.
                finishes |=
                    ((level - 1) as u32) < steps as u32 && runs_to(terrain, cell + step * level, goal);
            }
            if finishes {
                frontier.finish(parent);
            }
        }
        for &Jump { cell, parent, heading } in &list.buffer[..list.count] {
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
