//! A* over costs and cliffs.
//!
//! Where all around a cell costs the same, the rule of jump point search holds: of equally cheap ways, only the one
//! that goes diagonally first is followed. Most cells then have one successor, straight on, and such a run is
//! labelled in a tight loop that never sees the open list. Only at a change of cost are all eight steps tried.
//!
//! Jumping to the next change of cost from a table, as Carlson and others do, has to redo that table far and wide
//! after a stroke of the brush. Here a stroke redoes three rows.

use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};
use std::sync::LazyLock;

use super::buckets::Buckets;
use super::search::{GridPath, REPLAY_CELLS};
use super::terrain::STEPS;
use super::weighted::{EVEN, Weighted};
use crate::map::Cell;
use crate::progress::{Cancelled, Interrupt};

/// A run goes on for at most this many cells. What it labels out of turn may have to be labelled again.
const LONGEST_RUN: i32 = 32;
/// A bucket spans this many steps over the cheapest floor.
const BUCKET_STEPS: f64 = 2.0;
/// Cells that are expanded between two looks at the interrupt: about a millisecond.
const CELLS_PER_CHECK: usize = 16_384;
/// Half the length of the step along each heading.
const HALF_LENGTHS: [f64; 8] =
    [0.5, 0.5, 0.5, 0.5, FRAC_1_SQRT_2, FRAC_1_SQRT_2, FRAC_1_SQRT_2, FRAC_1_SQRT_2];
/// The heading of the start.
const FROM_START: usize = 8;

/// The cheapest known way to a cell: the bits of its cost, inverted, with its last heading in the lowest four.
/// So a higher label is a better one, and zero is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Label(u64);

impl Label {
    const HEADING_BITS: u64 = 15;
    /// Two ways whose costs are this near in their last bits tie. It is a millionth of a millionth.
    const TIE: u64 = 1 << 12;

    #[inline]
    fn new(cost: f64, heading: usize) -> Self {
        Self(!(cost.to_bits() | Self::HEADING_BITS) | heading as u64)
    }

    /// Rounded up, so that no circuit can seem to save anything.
    #[inline]
    fn cost(self) -> f64 {
        f64::from_bits(!self.0 | Self::HEADING_BITS)
    }

    #[inline]
    fn beats(self, known: u64) -> bool {
        self.0 > known + Self::TIE
    }

    #[inline]
    fn heading(self) -> usize {
        (self.0 & Self::HEADING_BITS) as usize
    }
}

/// The working memory of the search.
#[derive(Debug, Default)]
pub(super) struct Cheapest {
    /// Plain numbers, which the system hands out as zeros without touching them.
    labels: Vec<u64>,
    /// The rows of `labels` that the last search wrote to, as a range of it.
    written: [usize; 2],
    open: Buckets<(Label, [u16; 2])>,
}

impl Cheapest {
    /// The cheapest path between two floor cells.
    pub(super) fn find(
        &mut self,
        map: &Weighted,
        ends: [Cell; 2],
        diagonals: bool,
        interrupt: Interrupt,
    ) -> Result<Option<GridPath>, Cancelled> {
        self.run::<true>(map, ends, diagonals, interrupt, |_| true)?;
        let label_of = |cell: Cell| Label(self.labels[map.index(cell)]);
        if label_of(ends[1]).0 == 0 {
            return Ok(None);
        }
        let back = |&cell: &Cell| STEPS.get(label_of(cell).heading()).map(|&step| cell - step);
        let mut cells: Vec<Cell> = std::iter::successors(Some(ends[1]), back).collect();
        cells.reverse();
        let step_cost = |&[from, to]: &[Cell; 2]| {
            (to - from).as_dvec2().length() * map.costs.get(from).midpoint(map.costs.get(to))
        };
        let cost = cells.array_windows().map(step_cost).fold(0.0, |sum, step| sum + step);
        Ok(Some(GridPath { cells, cost }))
    }

    /// The cells that plain A* expands, in order, up to the limit of a replay.
    pub(super) fn replay(
        &mut self,
        map: &Weighted,
        ends: [Cell; 2],
        diagonals: bool,
        interrupt: Interrupt,
    ) -> Result<Vec<Cell>, Cancelled> {
        let mut expanded = Vec::new();
        self.run::<false>(map, ends, diagonals, interrupt, |cell| {
            expanded.push(cell);
            cell != ends[1] && expanded.len() < REPLAY_CELLS
        })?;
        Ok(expanded)
    }

    /// Labels cells until the goal has its cheapest way, or `goes_on` says no to one that is expanded.
    fn run<const PRUNES: bool>(
        &mut self,
        map: &Weighted,
        [start, goal]: [Cell; 2],
        diagonals: bool,
        interrupt: Interrupt,
        mut goes_on: impl FnMut(Cell) -> bool,
    ) -> Result<(), Cancelled> {
        self.restart(map);
        let least_cost = map.least_cost();
        let per_cost = 1.0 / (BUCKET_STEPS * least_cost);
        let diagonal_extra = if diagonals { SQRT_2 - 1.0 } else { 1.0 };
        let bucket = |cost: f64, cell: Cell| {
            let apart = (goal - cell).abs();
            let left = f64::from(apart.max_element()) + diagonal_extra * f64::from(apart.min_element());
            ((cost + least_cost * left) * per_cost) as i64 as u64
        };
        let successors = &SUCCESSORS[usize::from(diagonals)];
        let offsets = STEPS.map(|step| step.y as isize * map.stride as isize + step.x as isize);
        let Self { labels, written, open } = self;
        let labels = &mut labels[..map.entries.len()];
        let reach = (LONGEST_RUN as usize + 1) * map.stride;

        let first = Label::new(f64::MIN_POSITIVE, FROM_START);
        labels[map.index(start)] = first.0;
        open.push(bucket(0.0, start), (first, start.as_u16vec2().into()));
        let mut batch = Vec::new();
        let mut unchecked = 0;
        let mut limit = u64::MAX;
        while open.take(limit, &mut batch) {
            for &(label, [x, y]) in &batch {
                let cell = Cell::new(x.into(), y.into());
                let index = map.index(cell);
                if labels[index] != label.0 {
                    continue;
                }
                *written = [written[0].min(index.saturating_sub(reach)), written[1].max(index + reach)];
                if !goes_on(cell) {
                    return Ok(());
                }
                let entry = map.entries[index];
                let own_cost = map.cost(cell.y, entry);
                let mut next_costs = [own_cost; 8];
                let cost_of = |heading: usize, next_cost: f64| {
                    label.cost() + HALF_LENGTHS[heading] * (own_cost + next_cost)
                };
                let mut headings = successors[label.heading()][usize::from(entry as u8)];
                if !PRUNES || entry & EVEN == 0 {
                    // Most of the eight are no better. To find them all at once saves as many unpredictable branches.
                    let mut better = 0;
                    for heading in 0..8 {
                        let at = index.wrapping_add_signed(offsets[heading]);
                        let known = labels[at];
                        next_costs[heading] = map.cost(cell.y + STEPS[heading].y, map.entries[at]);
                        better |=
                            u8::from(Label::new(cost_of(heading, next_costs[heading]), heading).beats(known))
                                << heading;
                    }
                    headings = better & successors[FROM_START][usize::from(entry as u8)];
                }
                while headings != 0 {
                    let heading = headings.trailing_zeros() as usize % 8;
                    headings &= headings - 1;
                    let mut next = cell + STEPS[heading];
                    let mut at = index.wrapping_add_signed(offsets[heading]);
                    let next_cost = next_costs[heading];
                    let mut cost = cost_of(heading, next_cost);
                    for left in (0..LONGEST_RUN).rev() {
                        let reached = Label::new(cost, heading);
                        if !reached.beats(labels[at]) {
                            break;
                        }
                        labels[at] = reached.0;
                        let entry = map.entries[at];
                        let onwards = successors[heading][usize::from(entry as u8)];
                        if PRUNES && entry & EVEN != 0 && onwards == 0 {
                            break;
                        }
                        if !PRUNES
                            || entry & EVEN == 0
                            || onwards != 1 << heading
                            || heading >= 4
                            || left == 0
                        {
                            open.push(bucket(cost, next), (reached, next.as_u16vec2().into()));
                            break;
                        }
                        cost += next_cost;
                        next += STEPS[heading];
                        at = at.wrapping_add_signed(offsets[heading]);
                    }
                }
            }
            if labels[map.index(goal)] != 0 {
                limit = bucket(Label(labels[map.index(goal)]).cost(), goal);
            }
            unchecked += batch.len();
            if unchecked >= CELLS_PER_CHECK {
                unchecked = 0;
                interrupt()?;
            }
        }
        Ok(())
    }

    fn restart(&mut self, map: &Weighted) {
        if self.labels.len() < map.entries.len() {
            self.labels = vec![0; map.entries.len()];
        } else {
            let end = self.written[1].min(self.labels.len());
            self.labels[self.written[0].min(end)..end].fill(0);
        }
        self.written = [usize::MAX, 0];
        self.open.clear();
    }
}

/// The headings to try from a cell on even ground, as bits: without and with diagonals, for the heading that it was
/// reached by, and for those that are open.
static SUCCESSORS: LazyLock<[[[u8; 256]; 9]; 2]> = LazyLock::new(|| {
    [false, true].map(|diagonals| {
        std::array::from_fn(|heading| std::array::from_fn(|open| successors(heading, open as u8, diagonals)))
    })
});

fn successors(heading: usize, open: u8, diagonals: bool) -> u8 {
    let bit = |step: Cell| STEPS.iter().position(|&other| other == step).map_or(0, |heading| 1u8 << heading);
    let allowed = if diagonals { open } else { open & 0x0f };
    let Some(&step) = STEPS.get(heading) else { return allowed };
    let mut wanted = bit(step) | bit(step * Cell::X) | bit(step * Cell::Y);
    if heading < 4 {
        for side in [step.perp(), -step.perp()] {
            // Without diagonals, a way goes up or down first, and may turn off that anywhere.
            if open & bit(side - step) == 0 || !diagonals && step.x == 0 {
                wanted |= bit(side) | bit(side + step);
            }
        }
    }
    allowed & wanted
}
