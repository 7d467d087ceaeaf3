//! A map with costs or cliffs, prepared for searching, in four bytes a cell.

use super::terrain::STEPS;
use crate::limits::COSTS;
use crate::map::{Cell, Field, Grid};

/// In a cell's entry, above a bit for each heading that is open: all the cells that those lead to cost what it does.
pub(super) const EVEN: u32 = 1 << 8;
/// The bits above that tell which stretch of its row the cell is in.
const STRETCH_SHIFT: u32 = 9;

/// The steps that each cell has, and what they cost. It follows edits without being rebuilt.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Weighted {
    grid: Grid,
    pub costs: Field,
    /// From one row to the next in `entries`.
    pub stride: usize,
    pub entries: Vec<u32>,
    /// The cost of each stretch of equal cells in each row. Unlike the costs themselves, these stay in the cache.
    stretches: Vec<Vec<f64>>,
    /// The least cost in each row, among the cells that have a step.
    least_costs: Vec<f64>,
}

impl Weighted {
    pub(super) fn new(grid: &Grid, costs: Field) -> Self {
        // With a power of two, the cells of a column would all compete for one place in the processor's cache.
        let stride = ((grid.width() as usize + 2).div_ceil(8) | 1) * 8;
        let rows = grid.height() as usize;
        let entries = vec![0; stride * (rows + 2)];
        let mut weighted = Self {
            grid: grid.clone(),
            costs,
            stride,
            entries,
            stretches: vec![vec![1.0]; rows + 2],
            least_costs: vec![0.0; rows],
        };
        for y in 0..grid.height() {
            weighted.refresh(y);
        }
        weighted
    }

    /// Changes to `grid` and `costs`, recomputing only the rows around those that differ.
    pub(super) fn update(&mut self, grid: &Grid, costs: Field) {
        if grid.size() != self.grid.size() {
            *self = Self::new(grid, costs);
            return;
        }
        // It has a place for the border at either end.
        let mut is_stale = vec![false; grid.height() as usize + 2];
        let mut change_row = |y: i32| is_stale[y as usize..][..3].fill(true);
        self.costs.changed_rows(&costs).for_each(&mut change_row);
        for (old, new) in barriers(&self.grid).iter().zip(&barriers(grid)) {
            old.changes(new).for_each(|cell| change_row(cell.y));
        }
        self.grid = grid.clone();
        self.costs = costs;
        for y in (0..grid.height()).filter(|&y| is_stale[y as usize + 1]) {
            self.refresh(y);
        }
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The least cost of any floor.
    pub(super) fn least_cost(&self) -> f64 {
        self.least_costs.iter().copied().fold(COSTS[1], f64::min)
    }

    /// The place of `cell` in `entries`. The cells just outside the map have places too.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.y + 1) as usize * self.stride + (cell.x + 1) as usize
    }

    /// The cost of the cell in row `y` that has `entry`. It is any cost where that is just outside the map.
    #[inline]
    pub(super) fn cost(&self, y: i32, entry: u32) -> f64 {
        self.stretches[(y + 1) as usize][(entry >> STRETCH_SHIFT) as usize]
    }

    fn refresh(&mut self, y: i32) {
        let own = Links::of(&self.grid, y);
        let above = Links::of(&self.grid, y - 1);
        let row = self.costs.row(y);
        let first = self.index(Cell::new(0, y));
        let entries = &mut self.entries[first..][..row.len()];
        for (word, entries) in entries.chunks_mut(64).enumerate() {
            let from_left =
                |bits: &[u64]| bits[word] << 1 | word.checked_sub(1).map_or(0, |left| bits[left] >> 63);
            // In the order of the headings.
            let open = [
                own.east[word],
                from_left(&own.east),
                own.south[word],
                above.south[word],
                own.block[word],
                from_left(&own.block),
                above.block[word],
                from_left(&above.block),
            ];
            for (bit, entry) in entries.iter_mut().enumerate() {
                *entry = open.iter().rfold(1, |entry, bits| entry << 1 | (bits >> bit & 1) as u32);
            }
        }
        for (heading, step) in STEPS.into_iter().enumerate() {
            let next_row = self.costs.row((y + step.y).clamp(0, self.grid.height() - 1));
            let [skipped, next_skipped] = [step.x < 0, step.x > 0].map(usize::from);
            let costs = row[skipped..].iter().zip(&next_row[next_skipped..]);
            for (entry, (own, next)) in entries[skipped..].iter_mut().zip(costs) {
                *entry &= !(EVEN * (*entry >> heading & u32::from(own != next)));
            }
        }
        let stretches = &mut self.stretches[y as usize + 1];
        stretches.clear();
        let mut least = COSTS[1];
        for (&cost, entry) in row.iter().zip(entries) {
            if stretches.last() != Some(&cost) {
                stretches.push(cost);
            }
            if cost < least && *entry != EVEN {
                least = cost;
            }
            *entry |= (stretches.len() as u32 - 1) << STRETCH_SHIFT;
        }
        self.least_costs[y as usize] = least;
    }
}

/// What is open around the cells of a row, as bits.
struct Links {
    /// The step to the right.
    east: Vec<u64>,
    /// The step down.
    south: Vec<u64>,
    /// Both diagonals of the four cells that it is the top left of.
    block: Vec<u64>,
}

impl Links {
    fn of(grid: &Grid, y: i32) -> Self {
        let words = (grid.width() as usize).div_ceil(64);
        let clear = |barriers: Option<&Grid>, y: i32| -> Vec<u64> {
            let mut bits = match barriers {
                _ if !(0..grid.height()).contains(&y) => vec![0; words],
                Some(barriers) => barriers.row(y).iter().map(|word| !word).collect(),
                None => vec![u64::MAX; words],
            };
            bits[words - 1] &= u64::MAX >> (-grid.width()).rem_euclid(64);
            bits
        };
        let both = |one: &[u64], other: &[u64]| -> Vec<u64> {
            one.iter().zip(other).map(|(one, other)| one & other).collect()
        };
        let with_next = |bits: &[u64]| -> Vec<u64> {
            (0..words)
                .map(|word| bits[word] & (bits[word] >> 1 | bits.get(word + 1).map_or(0, |next| next << 63)))
                .collect()
        };
        let cliffs = grid.cliffs();
        let east_in =
            |y: i32| both(&with_next(&clear(Some(grid), y)), &clear(cliffs.map(|cliffs| &cliffs.east), y));
        let east = east_in(y);
        let floors = both(&clear(Some(grid), y), &clear(Some(grid), y + 1));
        let south = both(&floors, &clear(cliffs.map(|cliffs| &cliffs.south), y));
        let sides = both(&both(&east, &east_in(y + 1)), &with_next(&south));
        Self { block: both(&sides, &clear(cliffs.map(|cliffs| &cliffs.corners), y)), east, south }
    }
}

/// The walls of `grid`, and each kind of its cliffs.
fn barriers(grid: &Grid) -> [Grid; 4] {
    match grid.cliffs().cloned() {
        Some(cliffs) => [grid.clone(), cliffs.east, cliffs.south, cliffs.corners],
        None => [grid.clone(), grid.cleared(), grid.cleared(), grid.cleared()],
    }
}
