//! Turns jump points into cells, breaking ties towards fewer turns.
//!
//! Two runs of steps cost the same in either order. Wherever swapping them joins two runs of one
//! direction and meets no wall, they are swapped.

use std::f64::consts::SQRT_2;

use super::{GridPath, Terrain};
use crate::map::Cell;

/// `count` equal steps.
#[derive(Clone, Copy)]
struct Run {
    step: Cell,
    count: i32,
}

impl Run {
    fn offset(self) -> Cell {
        self.step * self.count
    }
}

/// Runs that lead from the goal back to `end`.
struct Trail<'a> {
    terrain: &'a Terrain,
    runs: Vec<Run>,
    end: Cell,
}

impl Trail<'_> {
    /// Whether `first` and `second`, which leave `from`, can be taken in the other order.
    fn can_swap(&self, from: Cell, first: Run, second: Run) -> bool {
        self.terrain.can_go(from, second.step, second.count)
            && self.terrain.can_go(from + second.offset(), first.step, first.count)
    }

    fn pop(&mut self) {
        if let Some(run) = self.runs.pop() {
            self.end -= run.offset();
        }
    }

    fn push(&mut self, run: Run) {
        match self.runs[..] {
            _ if run.count == 0 => {}
            [.., last] if last.step == run.step => {
                self.pop();
                self.push(Run { count: last.count + run.count, ..run });
            }
            [.., first, middle] if first.step == run.step => {
                let joined = Run { count: first.count + run.count, ..run };
                let corner = self.end - middle.offset();
                let order = if self.can_swap(corner, middle, run) {
                    [joined, middle]
                } else if self.can_swap(corner - first.offset(), first, middle) {
                    [middle, joined]
                } else {
                    self.append(run);
                    return;
                };
                self.pop();
                self.pop();
                for run in order {
                    self.push(run);
                }
            }
            _ => self.append(run),
        }
    }

    fn append(&mut self, run: Run) {
        self.runs.push(run);
        self.end += run.offset();
    }
}

/// The path through jump points that are given from the goal back to the start.
pub(super) fn path(
    terrain: &Terrain,
    mut backwards: impl Iterator<Item = Cell>,
    diagonals: bool,
) -> GridPath {
    let goal = backwards.next().expect("a path has a goal");
    let mut trail = Trail { terrain, runs: Vec::with_capacity(32), end: goal };
    for point in backwards {
        let apart = point - trail.end;
        let sweep = if diagonals {
            Run { step: apart.signum(), count: apart.abs().min_element() }
        } else {
            Run { step: apart.signum() * Cell::Y, count: apart.y.abs() }
        };
        let rest = apart - sweep.offset();
        trail.push(Run { step: rest.signum(), count: rest.abs().max_element() });
        trail.push(sweep);
    }
    let steps: i32 = trail.runs.iter().map(|run| run.count).sum();
    let diagonal_steps: i32 = trail.runs.iter().map(|run| run.count * run.step.element_product().abs()).sum();
    let mut cells = Vec::with_capacity(steps as usize + 1);
    let mut from = trail.end;
    for run in trail.runs.iter().rev() {
        cells.extend((0..run.count).map(|index| from - run.step * index));
        from -= run.offset();
    }
    cells.push(goal);
    GridPath { cells, cost: f64::from(steps - diagonal_steps) + f64::from(diagonal_steps) * SQRT_2 }
}
