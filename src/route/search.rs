//! Grid A*. One loop serves jump point search, which finds routes, and plain A*, which the replay shows.

use super::frontier::Frontier;
use super::jumps::Jumps;
use super::straighten;
use super::terrain::{STEPS, Terrain};
use crate::map::Cell;

/// Nodes that jump point search expands together.
const BATCH: usize = 32;
/// A replay ends after this many cells, which bounds its memory.
const REPLAY_CELLS: usize = 2_000_000;

/// A shortest way between two cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Every cell, both ends included.
    pub cells: Vec<Cell>,
    /// Its length in tiles.
    pub cost: f64,
}

/// The working memory of searches. Keep one for each thread, and it allocates next to nothing.
#[derive(Debug, Default)]
pub struct Search {
    frontier: Frontier,
    jumps: Jumps,
}

impl Search {
    /// The shortest path from `start` to `goal`, in 8 directions or in 4, never across a wall's corner.
    pub fn find(&mut self, terrain: &Terrain, start: Cell, goal: Cell, diagonals: bool) -> Option<Path> {
        let expand = |frontier: &mut Frontier, nodes: &[u32]| match diagonals {
            true => self.jumps.expand::<true>(terrain, frontier, nodes),
            false => self.jumps.expand::<false>(terrain, frontier, nodes),
        };
        run::<BATCH>(&mut self.frontier, terrain, [start, goal], diagonals, expand)?;
        Some(straighten::path(terrain, self.frontier.way_back()?, diagonals))
    }

    /// The cells that plain A* expands, in order, on its way from `start` to `goal`: the first 2 million.
    pub fn replay(&mut self, terrain: &Terrain, start: Cell, goal: Cell, diagonals: bool) -> Vec<Cell> {
        let mut expanded = Vec::new();
        let steps = &STEPS[..if diagonals { 8 } else { 4 }];
        run::<1>(&mut self.frontier, terrain, [start, goal], diagonals, |frontier, nodes| {
            for &node in nodes.iter().take(REPLAY_CELLS - expanded.len()) {
                let cell = frontier.node(node).cell;
                expanded.push(cell);
                if cell == goal {
                    return frontier.finish(node);
                }
                for (heading, &step) in (0..).zip(steps).filter(|&(_, &step)| terrain.can_go(cell, step, 1)) {
                    frontier.reach(node, cell + step, heading);
                }
            }
        });
        expanded
    }
}

/// Expands up to `AT_ONCE` nodes at a time until no better way is left. Nothing if an end is in a wall.
fn run<const AT_ONCE: usize>(
    frontier: &mut Frontier,
    terrain: &Terrain,
    [start, goal]: [Cell; 2],
    diagonals: bool,
    mut expand: impl FnMut(&mut Frontier, &[u32]),
) -> Option<()> {
    let grid = Some(terrain.grid()).filter(|grid| !grid.is_wall(start) && !grid.is_wall(goal))?;
    frontier.restart(grid.size(), start, goal, diagonals);
    let mut room = [0; AT_ONCE];
    while let Some(nodes) = frontier.next(&mut room) {
        expand(frontier, nodes);
    }
    Some(())
}
