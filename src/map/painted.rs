//! Numbers that are painted on some cells, as runs along the rows.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Cell, Field};
use crate::limits::MAP_SIDE;

/// The cells from `first` to `last` of a row, which have one value.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    first: i32,
    last: i32,
    value: f64,
}

/// A number for each of some cells, within the size of the largest map. Copies share the rows that they have in
/// common.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Painted(Arc<BTreeMap<i32, Arc<Vec<Run>>>>);

impl Painted {
    /// Whether no cell has a value.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value of `cell`, if it has one.
    pub fn get(&self, cell: Cell) -> Option<f64> {
        let runs = self.0.get(&cell.y)?;
        let run = runs.get(runs.partition_point(|run| run.last < cell.x))?;
        (run.first <= cell.x).then_some(run.value)
    }

    /// Gives `cell` a value, or takes it away.
    pub fn set(&mut self, cell: Cell, value: Option<f64>) {
        if self.get(cell) != value {
            self.set_run(cell, cell.x, value);
        }
    }

    /// The same for each cell from `from` to `last_x` in its row.
    pub fn set_run(&mut self, from: Cell, last_x: i32, value: Option<f64>) {
        let first = from.x.max(0);
        let last = last_x.min(MAP_SIDE as i32 - 1);
        if first > last || !(0..MAP_SIDE as i32).contains(&from.y) {
            return;
        }
        let rows = Arc::make_mut(&mut self.0);
        let runs = Arc::make_mut(rows.entry(from.y).or_default());
        // Those that only touch it are taken too, so that equal neighbours become one.
        let near = runs.partition_point(|run| run.last < first - 1)
            ..runs.partition_point(|run| run.first <= last + 1);
        let before = runs[near.clone()].first().map(|&run| Run { last: run.last.min(first - 1), ..run });
        let after = runs[near.clone()].last().map(|&run| Run { first: run.first.max(last + 1), ..run });
        let own = value.map(|value| Run { first, last, value });
        let mut new: Vec<Run> = Vec::new();
        for run in [before, own, after].into_iter().flatten().filter(|run| run.first <= run.last) {
            match new.last_mut() {
                Some(previous) if previous.value == run.value && previous.last + 1 == run.first => {
                    previous.last = run.last;
                }
                _ => new.push(run),
            }
        }
        runs.splice(near, new);
        if runs.is_empty() {
            rows.remove(&from.y);
        }
    }

    /// Each run, row by row: its first cell, its last x and its value.
    pub fn runs(&self) -> impl Iterator<Item = (Cell, i32, f64)> {
        let rows = self.0.iter();
        rows.flat_map(|(&y, runs)| runs.iter().map(move |run| (Cell::new(run.first, y), run.last, run.value)))
    }

    /// Each cell that has a value, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.runs().flat_map(|(first, last_x, _)| (first.x..=last_x).map(move |x| first.with_x(x)))
    }

    /// The same values, `shift` further on.
    pub fn shifted(&self, shift: Cell) -> Self {
        let mut shifted = Self::default();
        for (first, last_x, value) in self.runs() {
            shifted.set_run(first + shift, last_x + shift.x, Some(value));
        }
        shifted
    }

    /// `field` with these values on top.
    pub fn over(&self, mut field: Field) -> Field {
        let size = field.size();
        for (first, last_x, value) in self.runs().filter(|(first, ..)| first.cmplt(size).all()) {
            field.row_mut(first.y)[first.x as usize..=last_x.min(size.x - 1) as usize].fill(value);
        }
        field
    }
}
