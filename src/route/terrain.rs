//! A map prepared for searching, in 14 bits a cell.

use super::lanes::Lanes;
use crate::map::{Cell, Grid};

/// The eight steps; a *heading* is an index into them.
pub(super) const STEPS: [Cell; 8] = [
    Cell::new(1, 0),
    Cell::new(-1, 0),
    Cell::new(0, 1),
    Cell::new(0, -1),
    Cell::new(1, 1),
    Cell::new(-1, 1),
    Cell::new(1, -1),
    Cell::new(-1, -1),
];

/// For each heading, which of 64 cells in a row have a *lead* that way: a jump point before the next wall
/// if it is straight, a free step if it is diagonal. They fill one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
struct Leads([u64; 8]);

/// A map prepared for [`Search`](super::Search). It follows edits without being rebuilt.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    grid: Grid,
    /// The rows and the columns.
    lanes: [Lanes; 2],
    /// One for each word of the rows.
    leads: Vec<Leads>,
}

impl Terrain {
    /// Prepares `grid`.
    pub fn new(grid: &Grid) -> Self {
        let lanes = Cell::AXES.map(|axis| Lanes::open(grid.size(), axis));
        let leads = vec![Leads::default(); lanes[0].walls.words()];
        let mut terrain = Self { grid: grid.cleared(), lanes, leads };
        terrain.follow(grid, true);
        terrain
    }

    /// Becomes `grid`, redoing only the rows and columns around the cells that differ.
    pub fn update(&mut self, grid: &Grid) {
        if grid.size() == self.grid.size() { self.follow(grid, false) } else { *self = Self::new(grid) }
    }

    fn follow(&mut self, grid: &Grid, all_stale: bool) {
        // Each has a place for the ring at either end.
        let mut stale = [grid.height(), grid.width()].map(|count| vec![all_stale; count as usize + 2]);
        self.grid.changes(grid).for_each(|cell| {
            for ((lanes, stale), lane) in self.lanes.iter_mut().zip(&mut stale).zip([cell.y, cell.x]) {
                lanes.flip(cell);
                stale[lane as usize..][..3].fill(true);
            }
        });
        self.grid = grid.clone();
        for y in (0..grid.height() as usize).filter(|y| stale[0][y + 1]) {
            self.lanes[0].refresh(y);
            self.refresh_row_leads(y);
        }
        (0..grid.width() as usize).filter(|x| stale[1][x + 1]).for_each(|x| self.lanes[1].refresh(x));
        let words = (0..).zip(stale[1].chunks(64)).filter(|(_, columns)| columns.contains(&true));
        let words: Vec<usize> = words.map(|(word, _)| word).collect();
        let rows = (0..grid.height() as usize).map(|y| (y, stale[0][y + 1]));
        self.refresh_column_leads(2, rows.clone().rev(), &words);
        self.refresh_column_leads(3, rows, &words);
    }

    /// Recomputes the diagonal and the horizontal leads of row `y`.
    fn refresh_row_leads(&mut self, y: usize) {
        let (rows, mut carries) = (&self.lanes[0], [false; 2]);
        // Added to the floor, each jump point sends a carry through the floor above it, as far as a wall.
        let mut beyond = |heading: usize, floor: u64, points: u64| {
            let sum;
            (sum, carries[heading]) = floor.carrying_add(points, carries[heading]);
            sum ^ floor ^ points
        };
        for (word, from_right) in rows.words_of(y).zip(rows.words_of(y).rev()) {
            let [floor, points] =
                [rows.floor(from_right, Cell::ZERO), rows.jump_points(from_right, STEPS[0])];
            self.leads[from_right].0[0] =
                beyond(0, floor.reverse_bits(), points.reverse_bits()).reverse_bits();
            let leads = &mut self.leads[word].0;
            leads[1] = beyond(1, rows.floor(word, Cell::ZERO), rows.jump_points(word, STEPS[1]));
            for (lead, step) in leads.iter_mut().zip(STEPS).skip(4) {
                *lead = rows.floor(word, step)
                    & rows.floor(word, step * Cell::X)
                    & rows.floor(word, step * Cell::Y);
            }
        }
    }

    /// Recomputes the leads of a vertical `heading` in some `words` of each row that is stale or follows a
    /// change. `order` gives the rows against the heading.
    fn refresh_column_leads(
        &mut self,
        heading: usize,
        order: impl Iterator<Item = (usize, bool)>,
        words: &[usize],
    ) {
        let (rows, step, mut changed) = (&self.lanes[0], STEPS[heading], false);
        for (y, stale) in order {
            if std::mem::take(&mut changed) || stale {
                for word in words.iter().map(|word| rows.words_of(y).start + word) {
                    let next = word.wrapping_add_signed(step.y as isize * rows.stride as isize);
                    let leads =
                        rows.jump_points(next, step) | rows.floor(word, step) & self.leads[next].0[heading];
                    changed |= std::mem::replace(&mut self.leads[word].0[heading], leads) != leads;
                }
            }
        }
    }

    /// The map that it stands for.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The memory that it takes, in bytes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.leads[..])
            + self.lanes.iter().map(|lanes| 3 * 8 * lanes.walls.words()).sum::<usize>()
    }

    /// Tells for a heading whether `cell` has a lead that way.
    #[inline]
    pub(super) fn leads(&self, cell: Cell) -> impl Fn(u8) -> bool {
        let at = self.lanes[0].walls.index(cell);
        let Leads(leads) = &self.leads[at / 64];
        move |heading| leads[heading as usize % 8] >> (at % 64) & 1 == 1
    }

    /// The steps from `cell` along a straight `heading` to the next wall or jump point.
    #[inline]
    pub(super) fn steps_to_stop(&self, cell: Cell, heading: u8) -> i32 {
        self.lanes[heading as usize / 2 % 2].stops[heading as usize % 2].scan(cell)
    }

    /// The walls among the nine cells around `cell`: the one at `(dx, dy)` is bit `3 * dy + dx + 4`.
    #[inline]
    pub(super) fn around(&self, cell: Cell) -> usize {
        let three = |dy| self.walls_from(cell + Cell::new(-1, dy)) as usize & 7;
        three(-1) | three(0) << 3 | three(1) << 6
    }

    /// Whether a step from the floor at `cell` ends on floor and cuts no corner.
    #[inline]
    pub(super) fn can_step(&self, cell: Cell, step: Cell) -> bool {
        let two = |dy| self.walls_from(cell + Cell::new(step.x.min(0), dy));
        (two(0) | two(step.y)) & if step.x == 0 { 1 } else { 3 } == 0
    }

    #[inline]
    fn walls_from(&self, cell: Cell) -> u64 {
        self.lanes[0].walls.bits_from(self.lanes[0].walls.index(cell))
    }
}
