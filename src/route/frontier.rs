//! The state of A*: the paths found so far, and the open list of those to extend next.

use super::jumps::FROM_START;
use super::queue::Queue;
use crate::map::Cell;

/// Costs are whole numbers, so that ties are exact and break alike on every machine. The ratio of these
/// two is within 2e-12 of the square root of two.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;
/// A bucket of the open list spans about half a tile. Wider ones make larger batches, but more needless work.
const BUCKET_SHIFT: u32 = 18;
/// The node that stands for no path at all. It is the start's parent.
const NO_NODE: u32 = 0;

/// A path to a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    cost: u64,
    pub(super) cell: Cell,
    parent: u32,
    /// The heading of its last step.
    pub(super) heading: u8,
    /// Whether no cheaper path to its cell is known.
    cheapest: bool,
}

/// The state of one search, in memory that the next one reuses.
#[derive(Debug, Default)]
pub(super) struct Frontier {
    /// In the order in which they were queued.
    nodes: Vec<Node>,
    /// Each cell's cheapest node, plus `slot_base`. Entries of earlier searches are lower, so they
    /// need no clearing.
    slots: Vec<u32>,
    slot_base: u32,
    queue: Queue,
    width: usize,
    goal: Cell,
    /// What a diagonal step costs more than a straight one.
    diagonal_extra: u64,
    best: BestPath,
}

/// The best path to the goal so far. Paths are ordered by cost, and then by their last node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct BestPath {
    cost: u64,
    last: u32,
}

impl Frontier {
    /// Begins a search on a map of `size`.
    pub(super) fn restart(&mut self, size: Cell, start: Cell, goal: Cell, diagonals: bool) {
        let cells = size.element_product() as usize;
        self.slot_base += self.nodes.len() as u32;
        if self.slots.len() < cells || self.slot_base > u32::MAX / 2 {
            self.slots = vec![0; cells];
            self.slot_base = 0;
        }
        self.width = size.x as usize;
        self.goal = goal;
        self.best = BestPath { cost: u64::MAX, last: NO_NODE };
        self.diagonal_extra = if diagonals { DIAGONAL - STRAIGHT } else { STRAIGHT };
        let first = Node { cost: 0, cell: start, parent: NO_NODE, heading: FROM_START, cheapest: true };
        self.nodes.clear();
        self.queue.restart(bucket(self.estimate(first)));
        // The queue numbers the nodes, so `NO_NODE` passes through it too.
        self.queue.push(bucket(self.estimate(first)));
        self.nodes.push(Node { cost: u64::MAX, cheapest: false, ..first });
        self.add(first);
    }

    pub(super) fn goal(&self) -> Cell {
        self.goal
    }

    #[inline]
    pub(super) fn node(&self, index: u32) -> Node {
        self.nodes[index as usize]
    }

    /// Some of the most promising nodes, in `buffer`; or nothing if the search is over.
    #[inline]
    pub(super) fn next<'a>(&mut self, buffer: &'a mut [u32]) -> Option<&'a [u32]> {
        let mut count = 0;
        // Each node is written whether it is kept or not, which avoids a branch that cannot be predicted.
        let any = self.queue.pop(bucket(self.best.cost), buffer.len(), |index| {
            buffer[count] = index;
            count += usize::from(self.nodes[index as usize].cheapest);
        });
        if self.best.last != NO_NODE {
            let popped = count;
            count = 0;
            for place in 0..popped {
                buffer[count] = buffer[place];
                count += usize::from(self.estimate(self.node(buffer[place])) < self.best.cost);
            }
        }
        any.then_some(&buffer[..count])
    }

    /// Offers a path to `cell` from the node `parent`, with nothing in between.
    #[inline(always)]
    pub(super) fn reach(&mut self, parent: u32, cell: Cell, heading: u8) {
        let from = self.node(parent);
        let cost = from.cost + self.distance(from.cell, cell);
        let known = self.slots[self.slot(cell)].saturating_sub(self.slot_base);
        let known = &mut self.nodes[known as usize];
        if cost < known.cost {
            known.cheapest = false;
            self.add(Node { cost, cell, parent, heading, cheapest: true });
        }
    }

    /// Offers a path to the goal from the node `last`, with nothing in between.
    pub(super) fn finish(&mut self, last: u32) {
        self.best = self.best.min(BestPath { cost: self.estimate(self.node(last)), last });
    }

    /// The goal, and the cell of each node on the best path from there back to the start.
    pub(super) fn way_back(&self) -> Option<impl Iterator<Item = Cell>> {
        let node = |index| (index != NO_NODE).then(|| self.node(index));
        let nodes = std::iter::successors(Some(node(self.best.last)?), move |child| node(child.parent));
        Some(std::iter::once(self.goal).chain(nodes.map(|node| node.cell)))
    }

    #[inline(always)]
    fn add(&mut self, node: Node) {
        let slot = self.slot(node.cell);
        self.slots[slot] = self.slot_base + self.nodes.len() as u32;
        self.queue.push(bucket(self.estimate(node)));
        self.nodes.push(node);
    }

    #[inline]
    fn slot(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    #[inline]
    fn estimate(&self, node: Node) -> u64 {
        node.cost + self.distance(node.cell, self.goal)
    }

    /// The cost between two cells if no wall is in the way.
    #[inline]
    fn distance(&self, from: Cell, to: Cell) -> u64 {
        let across = from.x.abs_diff(to.x);
        let down = from.y.abs_diff(to.y);
        u64::from(across.max(down)) * STRAIGHT + u64::from(across.min(down)) * self.diagonal_extra
    }
}

fn bucket(estimate: u64) -> usize {
    (estimate >> BUCKET_SHIFT) as usize
}
