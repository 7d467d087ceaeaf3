//! Grid A*. One loop serves jump point search, which finds routes, and plain A*, which the replay shows.

use super::jumps::{self, FROM_START, STEPS};
use super::queue::Queue;
use super::{Terrain, straighten};
use crate::map::Cell;

/// Costs are whole numbers, so that ties are exact and break alike on every machine. The ratio of these
/// two is within 2e-12 of the square root of two.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;
/// A bucket of the open list spans about a seventh of a tile.
const BUCKET_SHIFT: u32 = 16;

/// A shortest way between two cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Every cell, both ends included.
    pub cells: Vec<Cell>,
    /// Its length in tiles.
    pub cost: f64,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cost: u64,
    cell: Cell,
    parent: u32,
    /// The index in [`STEPS`] of the last step on the way here.
    heading: u8,
    open: bool,
}

/// The working memory of searches. Keep one for each thread, and it allocates next to nothing.
#[derive(Debug, Default)]
pub struct Search {
    nodes: Vec<Node>,
    /// Each cell's index in `nodes`. Never cleared: an entry counts only if that node names the cell.
    slots: Vec<u32>,
    queue: Queue,
    width: usize,
    goal: Cell,
    diagonal_cost: u64,
    /// The cost of the best way to the goal so far.
    best: u64,
    /// The node that is being expanded, and its index.
    current: (Cell, u64, u32),
}

impl Search {
    /// The shortest path from `start` to `goal`, in 8 directions or in 4, never across a wall's corner.
    pub fn find(&mut self, terrain: &Terrain, start: Cell, goal: Cell, diagonals: bool) -> Option<Path> {
        let found = self.run(terrain, start, goal, diagonals, |search, cell, heading| {
            jumps::successors(terrain, cell, heading, goal, diagonals, search);
        });
        found.then(|| {
            let parent = |&index: &usize| (index != 0).then(|| self.nodes[index].parent as usize);
            let backwards = std::iter::successors(Some(self.slots[self.slot(goal)] as usize), parent);
            straighten::path(terrain, backwards.map(|index| self.nodes[index].cell), diagonals)
        })
    }

    /// The cells that plain A* expands, in order, on its way from `start` to `goal`.
    pub fn replay(&mut self, terrain: &Terrain, start: Cell, goal: Cell, diagonals: bool) -> Vec<Cell> {
        let mut expanded = Vec::new();
        let steps = &STEPS[..if diagonals { 8 } else { 4 }];
        self.run(terrain, start, goal, diagonals, |search, cell, _| {
            expanded.push(cell);
            for (heading, &step) in (0..).zip(steps).filter(|&(_, &step)| terrain.can_step(cell, step)) {
                search.reach(cell + step, heading);
            }
        });
        expanded
    }

    fn run(
        &mut self,
        terrain: &Terrain,
        start: Cell,
        goal: Cell,
        diagonals: bool,
        mut expand: impl FnMut(&mut Self, Cell, u8),
    ) -> bool {
        let grid = terrain.grid();
        if grid.is_wall(start) || grid.is_wall(goal) {
            return false;
        }
        let cells = grid.size().element_product() as usize;
        if self.slots.len() < cells {
            self.slots = vec![0; cells];
        }
        self.nodes.clear();
        (self.width, self.goal, self.best) = (grid.width() as usize, goal, u64::MAX);
        self.diagonal_cost = if diagonals { DIAGONAL } else { 2 * STRAIGHT };
        self.queue.restart(bucket(self.distance(start, goal)));
        self.current = (start, 0, 0);
        self.reach(start, FROM_START);
        while let Some(index) = self.queue.pop(bucket(self.best)) {
            let node = self.nodes[index as usize];
            if node.open && (self.best == u64::MAX || node.cost + self.distance(node.cell, goal) < self.best)
            {
                self.nodes[index as usize].open = false;
                self.current = (node.cell, node.cost, index);
                expand(self, node.cell, node.heading);
            }
        }
        self.best != u64::MAX
    }

    /// Offers a way to `cell` from the node being expanded, with nothing in between.
    #[inline]
    pub(super) fn reach(&mut self, cell: Cell, heading: u8) {
        let (from, cost, parent) = self.current;
        let node = Node { cost: cost + self.distance(from, cell), cell, parent, heading, open: true };
        let slot = self.slot(cell);
        match self.nodes.get_mut(self.slots[slot] as usize).filter(|known| known.cell == cell) {
            Some(known) if known.cost <= node.cost => return,
            Some(known) => *known = node,
            None => {
                self.slots[slot] = self.nodes.len() as u32;
                self.nodes.push(node);
            }
        }
        if cell == self.goal {
            self.best = node.cost;
        } else {
            self.queue.push(bucket(node.cost + self.distance(cell, self.goal)), self.slots[slot]);
        }
    }

    #[inline]
    fn slot(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    /// The cost between two cells if no wall is in the way.
    #[inline]
    fn distance(&self, from: Cell, to: Cell) -> u64 {
        let apart = (to - from).abs();
        apart.max_element() as u64 * STRAIGHT + apart.min_element() as u64 * (self.diagonal_cost - STRAIGHT)
    }
}

fn bucket(estimate: u64) -> usize {
    (estimate >> BUCKET_SHIFT) as usize
}
