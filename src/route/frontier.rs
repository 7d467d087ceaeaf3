//! What A* remembers: the ways found so far, and which of them to follow next.

use super::jumps::FROM_START;
use super::queue::Queue;
use crate::map::Cell;

/// Costs are whole numbers, so that ties are exact and break alike on every machine. The ratio of these
/// two is within 2e-12 of the square root of two.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;
/// A bucket of the open list spans about half a tile. Wider ones make larger batches, but more needless work.
const BUCKET_SHIFT: u32 = 18;
/// The node that stands for no way at all. It is the start's parent.
const NOWHERE: u32 = 0;

/// A way to a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    cost: u64,
    pub(super) cell: Cell,
    parent: u32,
    /// The heading of its last step.
    pub(super) heading: u8,
    /// Whether no cheaper way to its cell is known.
    cheapest: bool,
}

/// The state of one search, in memory that the next one reuses.
#[derive(Debug, Default)]
pub(super) struct Frontier {
    /// In the order in which they were queued.
    nodes: Vec<Node>,
    /// Each cell's cheapest node, plus `retired`. Entries of earlier searches are lower, so need no clearing.
    slots: Vec<u32>,
    retired: u32,
    queue: Queue,
    width: usize,
    goal: Cell,
    /// What a diagonal step costs more than a straight one.
    surcharge: u64,
    /// The cost of the best way to the goal so far, and its last node.
    best: (u64, u32),
}

impl Frontier {
    /// Begins a search on a map of `size`.
    pub(super) fn restart(&mut self, size: Cell, start: Cell, goal: Cell, diagonals: bool) {
        let cells = size.element_product() as usize;
        self.retired += self.nodes.len() as u32;
        if self.slots.len() < cells || self.retired > u32::MAX / 2 {
            (self.slots, self.retired) = (vec![0; cells], 0);
        }
        (self.width, self.goal, self.best) = (size.x as usize, goal, (u64::MAX, NOWHERE));
        self.surcharge = if diagonals { DIAGONAL - STRAIGHT } else { STRAIGHT };
        let first = Node { cost: 0, cell: start, parent: NOWHERE, heading: FROM_START, cheapest: true };
        self.nodes.clear();
        self.queue.restart(bucket(self.estimate(first)));
        // The queue numbers the nodes, so `NOWHERE` passes through it too.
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

    /// Some of the most promising nodes, in `room`; or nothing if the search is over.
    #[inline]
    pub(super) fn next<'a>(&mut self, room: &'a mut [u32]) -> Option<&'a [u32]> {
        let mut count = 0;
        let any = self.queue.pop(bucket(self.best.0), room.len(), |index| {
            room[count] = index;
            count += usize::from(self.nodes[index as usize].cheapest);
        });
        if self.best.1 != NOWHERE {
            for place in 0..std::mem::take(&mut count) {
                room[count] = room[place];
                count += usize::from(self.estimate(self.node(room[place])) < self.best.0);
            }
        }
        any.then_some(&room[..count])
    }

    /// Offers a way to `cell` from the node `parent`, with nothing in between.
    #[inline(always)]
    pub(super) fn reach(&mut self, parent: u32, cell: Cell, heading: u8) {
        let from = self.node(parent);
        let cost = from.cost + self.distance(from.cell, cell);
        let known = self.slots[self.slot(cell)].saturating_sub(self.retired);
        let known = &mut self.nodes[known as usize];
        if cost < known.cost {
            known.cheapest = false;
            self.add(Node { cost, cell, parent, heading, cheapest: true });
        }
    }

    /// Offers a way to the goal from the node `last`, with nothing in between.
    pub(super) fn finish(&mut self, last: u32) {
        self.best = self.best.min((self.estimate(self.node(last)), last));
    }

    /// The goal, and the cell of each node on the best way from there back to the start.
    pub(super) fn way_back(&self) -> Option<impl Iterator<Item = Cell>> {
        let node = |index| (index != NOWHERE).then(|| self.node(index));
        let nodes = std::iter::successors(Some(node(self.best.1)?), move |child| node(child.parent));
        Some(std::iter::once(self.goal).chain(nodes.map(|node| node.cell)))
    }

    #[inline(always)]
    fn add(&mut self, node: Node) {
        let slot = self.slot(node.cell);
        self.slots[slot] = self.retired + self.nodes.len() as u32;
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
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        u64::from(across.max(down)) * STRAIGHT + u64::from(across.min(down)) * self.surcharge
    }
}

fn bucket(estimate: u64) -> usize {
    (estimate >> BUCKET_SHIFT) as usize
}
