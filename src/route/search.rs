//! Grid A*. One loop serves jump point search, which finds routes, and plain A*, which the replay shows.

use super::cheapest::Cheapest;
use super::frontier::Frontier;
use super::jumps::Jumps;
use super::straighten;
use super::terrain::{STEPS, Terrain};
use crate::map::Cell;
use crate::progress::{Cancelled, Interrupt};

/// Nodes that jump point search expands together.
const BATCH: usize = 32;
/// Rounds of the loop between two looks at the interrupt: about a millisecond.
const ROUNDS_PER_CHECK: u32 = 1024;
/// A replay ends after this many cells, which bounds its memory.
pub(super) const REPLAY_CELLS: usize = 2_000_000;

/// The cheapest way between two cells.
#[derive(Clone, Debug, PartialEq)]
pub struct GridPath {
    /// Every cell, both ends included.
    pub cells: Vec<Cell>,
    /// Its length in tiles, times the costs on the way.
    pub cost: f64,
}

/// The working memory of searches. Keep one for each thread, and it allocates next to nothing.
#[derive(Debug, Default)]
pub struct Search {
    frontier: Frontier,
    jumps: Jumps,
    pub(super) cheapest: Cheapest,
}

impl Search {
    /// The shortest path from `start` to `goal`, in 8 directions or in 4, never across a wall's corner.
    #[cfg(feature = "internals")]
    pub fn find(&mut self, terrain: &Terrain, start: Cell, goal: Cell, diagonals: bool) -> Option<GridPath> {
        crate::progress::uninterrupted(|interrupt| {
            self.find_until(terrain, [start, goal], diagonals, interrupt)
        })
    }

    /// The same, unless `interrupt` stops it.
    pub fn find_until(
        &mut self,
        terrain: &Terrain,
        ends: [Cell; 2],
        diagonals: bool,
        interrupt: Interrupt,
    ) -> Result<Option<GridPath>, Cancelled> {
        if ends.iter().any(|&end| terrain.grid().is_wall(end)) {
            return Ok(None);
        }
        self.frontier.restart(terrain.grid().size(), ends[0], ends[1], diagonals);
        run::<BATCH>(&mut self.frontier, interrupt, |frontier, nodes| {
            if diagonals {
                self.jumps.expand::<true>(terrain, frontier, nodes);
            } else {
                self.jumps.expand::<false>(terrain, frontier, nodes);
            }
        })?;
        Ok(self.frontier.way_back().map(|backwards| straighten::path(terrain, backwards, diagonals)))
    }

    /// The cells that plain A* expands, in order, on its way from `start` to `goal`: the first 2 million.
    pub fn replay(
        &mut self,
        terrain: &Terrain,
        [start, goal]: [Cell; 2],
        diagonals: bool,
        interrupt: Interrupt,
    ) -> Result<Vec<Cell>, Cancelled> {
        let mut expanded = Vec::new();
        if terrain.grid().is_wall(start) || terrain.grid().is_wall(goal) {
            return Ok(expanded);
        }
        let steps = &STEPS[..if diagonals { 8 } else { 4 }];
        self.frontier.restart(terrain.grid().size(), start, goal, diagonals);
        run::<1>(&mut self.frontier, interrupt, |frontier, nodes| {
            for &node in nodes.iter().take(REPLAY_CELLS - expanded.len()) {
                let cell = frontier.node(node).cell;
                expanded.push(cell);
                if cell == goal {
                    frontier.finish(node);
                    return;
                }
                for (heading, &step) in (0..).zip(steps).filter(|&(_, &step)| terrain.can_go(cell, step, 1)) {
                    frontier.reach(node, cell + step, heading);
                }
            }
        })?;
        Ok(expanded)
    }
}

/// Expands up to `AT_ONCE` nodes at a time until no better way is left.
fn run<const AT_ONCE: usize>(
    frontier: &mut Frontier,
    interrupt: Interrupt,
    mut expand: impl FnMut(&mut Frontier, &[u32]),
) -> Result<(), Cancelled> {
    let mut batch = [0; AT_ONCE];
    loop {
        for _ in 0..ROUNDS_PER_CHECK {
            let Some(nodes) = frontier.next(&mut batch) else { return Ok(()) };
            expand(frontier, nodes);
        }
        interrupt()?;
    }
}
