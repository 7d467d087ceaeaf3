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

/// The lowest bit of each of eight bytes.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// A byte for each bit of the rows. Its bit number `heading` tells whether the cell has a *lead* that way:
/// a jump point before the next wall if the heading is straight, a free step if it is diagonal.
#[derive(Clone, Debug, PartialEq)]
struct Leads(Vec<u8>);

impl Leads {
    /// The cells of `word` that have a lead along `heading`.
    fn get(&self, word: usize, heading: usize) -> u64 {
        let eights = self.0[64 * word..][..64].as_chunks().0;
        let gather = |eight: u64| (eight >> heading & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        eights.iter().rfold(0, |cells, &eight| cells << 8 | gather(u64::from_le_bytes(eight)))
    }

    /// Sets them, and tells whether that is a change.
    #[inline]
    fn set(&mut self, word: usize, heading: usize, cells: u64) -> bool {
        let mut changes = 0;
        for (eight, cells) in self.0[64 * word..][..64].as_chunks_mut().0.iter_mut().zip(cells.to_le_bytes())
        {
            // Each byte keeps its own bit of `cells`, which the addition carries to the top.
            let spread = (((u64::from(cells) * LOW_BITS) & 0x8040_2010_0804_0201) + 0x7f * LOW_BITS) >> 7;
            let old = u64::from_le_bytes(*eight);
            let change = (old >> heading ^ spread) & LOW_BITS;
            *eight = (old ^ change << heading).to_le_bytes();
            changes |= change;
        }
        changes != 0
    }
}

/// A map prepared for [`Search`](super::Search). It follows edits without being rebuilt.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    grid: Grid,
    /// The rows and the columns.
    lanes: [Lanes; 2],
    leads: Leads,
}

impl Terrain {
    /// Prepares `grid`.
    pub fn new(grid: &Grid) -> Self {
        let lanes = Cell::AXES.map(|axis| Lanes::open(grid.size(), axis));
        let leads = Leads(vec![0; 64 * lanes[0].walls.words()]);
        let mut terrain = Self { grid: grid.cleared(), lanes, leads };
        terrain.apply_changes(grid, true);
        terrain
    }

    /// Changes to `grid`, recomputing only the rows and columns around the cells that differ.
    pub fn update(&mut self, grid: &Grid) {
        if grid.size() == self.grid.size() {
            self.apply_changes(grid, false);
        } else {
            *self = Self::new(grid);
        }
    }

    /// Flips the cells that differ in `grid`, and recomputes the lanes that this makes stale.
    fn apply_changes(&mut self, grid: &Grid, all_stale: bool) {
        // Each has a place for the border at either end.
        let mut stale = [grid.height(), grid.width()].map(|count| vec![all_stale; count as usize + 2]);
        // Not a `for` loop: see `Grid::changes`.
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
        for x in (0..grid.width() as usize).filter(|x| stale[1][x + 1]) {
            self.lanes[1].refresh(x);
        }
        let words = (0..).zip(stale[1].chunks(64)).filter(|(_, columns)| columns.contains(&true));
        let words: Vec<usize> = words.map(|(word, _)| word).collect();
        let rows = (0..grid.height() as usize).map(|y| (y, stale[0][y + 1]));
        self.refresh_column_leads(2, rows.clone().rev(), &words);
        self.refresh_column_leads(3, rows, &words);
    }

    /// Recomputes the diagonal and the horizontal leads of row `y`.
    fn refresh_row_leads(&mut self, y: usize) {
        let rows = &self.lanes[0];
        let mut carries = [false; 2];
        // Added to the floor, each jump point sends a carry through the floor above it, as far as a wall.
        let mut beyond = |heading: usize, floor: u64, points: u64| {
            let (sum, carry) = floor.carrying_add(points, carries[heading]);
            carries[heading] = carry;
            sum ^ floor ^ points
        };
        for (word, from_right) in rows.words_of(y).zip(rows.words_of(y).rev()) {
            let [floor, points] =
                [rows.floor(from_right, Cell::ZERO), rows.jump_points(from_right, STEPS[0])];
            self.leads.set(
                from_right,
                0,
                beyond(0, floor.reverse_bits(), points.reverse_bits()).reverse_bits(),
            );
            self.leads.set(
                word,
                1,
                beyond(1, rows.floor(word, Cell::ZERO), rows.jump_points(word, STEPS[1])),
            );
            for (heading, step) in STEPS.into_iter().enumerate().skip(4) {
                let sides = rows.floor(word, step * Cell::X) & rows.floor(word, step * Cell::Y);
                self.leads.set(word, heading, sides & rows.floor(word, step));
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
        let rows = &self.lanes[0];
        let step = STEPS[heading];
        let mut changed = false;
        for (y, stale) in order {
            if changed || stale {
                changed = false;
                for word in words.iter().map(|word| rows.words_of(y).start + word) {
                    let next = word.wrapping_add_signed(step.y as isize * rows.stride as isize);
                    let leads =
                        rows.jump_points(next, step) | rows.floor(word, step) & self.leads.get(next, heading);
                    changed |= self.leads.set(word, heading, leads);
                }
            }
        }
    }

    /// The map that it stands for.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The memory that it takes, in bytes.
    #[cfg(feature = "internals")]
    pub fn bytes(&self) -> usize {
        self.leads.0.len() + self.lanes.iter().map(|lanes| 3 * 8 * lanes.walls.words()).sum::<usize>()
    }

    /// The headings along which `cell` has a lead, as bits.
    #[inline]
    pub(super) fn leads(&self, cell: Cell) -> u8 {
        self.leads.0[self.lanes[0].walls.index(cell)]
    }

    /// The same for each cell on from `cell`. The caller stops at a wall.
    #[inline]
    pub(super) fn leads_after(&self, cell: Cell, step: Cell) -> impl Iterator<Item = u8> {
        let mut at = self.lanes[0].walls.index(cell);
        let stride = self.lanes[0].walls.offset(step);
        let leads = &self.leads.0[..];
        std::iter::repeat_with(move || {
            at = at.wrapping_add_signed(stride);
            leads[at]
        })
    }

    /// The steps from `cell` along a straight `heading` to the next wall or jump point.
    #[inline]
    pub(super) fn steps_to_stop(&self, cell: Cell, heading: u8) -> i32 {
        self.lanes[heading as usize / 2 % 2].stops[heading as usize % 2].scan(cell)
    }

    /// Whether `count` equal steps from the floor at `cell` stay on floor and cut no corner.
    #[inline]
    pub(super) fn can_go(&self, cell: Cell, step: Cell, count: i32) -> bool {
        if step.x == 0 || step.y == 0 {
            let walls = &self.lanes[usize::from(step.x == 0)].walls;
            let first = (cell + step).min(cell + step * count);
            return first.min_element() >= 0 && walls.scan(first - step.abs()) > count;
        }
        let heading = 4 + u8::from(step.x < 0) + 2 * u8::from(step.y < 0);
        self.leads_after(cell - step, step).take(count as usize).all(|leads| leads >> heading & 1 == 1)
    }
}
