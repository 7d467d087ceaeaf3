//! A map as bit planes that a search can scan 57 cells at a time.
//!
//! Beside the walls, each straight direction has a plane of *stops*: walls, and cells where a way opens
//! to one side. A jump is then a count of zeros. Tables of jump distances would save that count, but take
//! 64 bits a cell where these take 6, and a painted cell would change whole rows and diagonals of them.

use crate::map::{Cell, Grid};

/// Bytes before and after a plane, so that a word can be read around any cell.
const GUARD: usize = 8;

/// One bit a cell, row after row.
#[derive(Clone, Debug)]
struct Plane(Vec<u8>);

impl Plane {
    #[inline]
    fn word(&self, byte: usize) -> u64 {
        u64::from_le_bytes(self.0[byte..byte + 8].try_into().expect("eight bytes"))
    }

    /// At least 57 bits, with bit `at` lowest.
    #[inline]
    fn starting_at(&self, at: usize) -> u64 {
        self.word(at / 8) >> (at % 8)
    }

    /// At least 57 bits, with bit `at` highest.
    #[inline]
    fn ending_at(&self, at: usize) -> u64 {
        self.word(at / 8 - 7) << (7 - at % 8)
    }

    #[inline]
    fn get(&self, at: usize) -> bool {
        self.0[at / 8] >> (at % 8) & 1 == 1
    }
}

/// The planes for travel along rows. A second set, transposed, serves the columns.
#[derive(Clone, Debug)]
pub(super) struct Lanes {
    /// Bits from one lane to the next.
    stride: usize,
    walls: Plane,
    forward_stops: Plane,
    backward_stops: Plane,
}

impl Lanes {
    /// `count` open lanes of `length` cells, inside a ring of wall.
    fn open(length: i32, count: i32) -> Self {
        let (length, count) = (length as usize, count as usize);
        let stride = (length + 2).next_multiple_of(64);
        let lane: Vec<u8> = (0..stride / 8)
            .map(|byte| (0..8).map(|bit| u8::from(!(1..=length).contains(&(byte * 8 + bit))) << bit).sum())
            .collect();
        let ring = vec![u8::MAX; GUARD + stride / 8];
        let walls = Plane([&ring[..], &lane.repeat(count), &ring].concat());
        Self { stride, forward_stops: walls.clone(), backward_stops: walls.clone(), walls }
    }

    #[inline]
    pub(super) fn index(&self, along: i32, lane: i32) -> usize {
        GUARD * 8 + (lane + 1) as usize * self.stride + (along + 1) as usize
    }

    fn flip(&mut self, along: i32, lane: i32) {
        let at = self.index(along, lane);
        self.walls.0[at / 8] ^= 1 << (at % 8);
    }

    /// Recomputes the stops of every lane that is marked in `touched`, or beside one.
    fn refresh(&mut self, touched: &[bool]) {
        let near = |lane: usize| touched[lane.saturating_sub(1)..touched.len().min(lane + 2)].contains(&true);
        for lane in (0..touched.len()).filter(|&lane| near(lane)) {
            let first = self.index(-1, lane as i32) / 8;
            for byte in (first..first + self.stride / 8).step_by(8) {
                let mut stops = [self.walls.word(byte); 2];
                for side in [byte - self.stride / 8, byte + self.stride / 8] {
                    let walls = self.walls.word(side);
                    stops[0] |= !walls & (walls << 1 | self.walls.word(side - 8) >> 63);
                    stops[1] |= !walls & (walls >> 1 | self.walls.word(side + 8) << 63);
                }
                self.forward_stops.0[byte..byte + 8].copy_from_slice(&stops[0].to_le_bytes());
                self.backward_stops.0[byte..byte + 8].copy_from_slice(&stops[1].to_le_bytes());
            }
        }
    }

    /// Steps from `at` to the next stop in the direction of `sign`, and whether that stop is floor.
    #[inline(always)]
    pub(super) fn scan(&self, at: usize, sign: i32) -> (i32, bool) {
        let mut steps = 1;
        loop {
            let zeros = match sign {
                1 => self.forward_stops.starting_at(at + steps).trailing_zeros(),
                _ => self.backward_stops.ending_at(at - steps).leading_zeros(),
            };
            if zeros < 64 {
                let steps = steps as i32 + zeros as i32;
                return (steps, !self.walls.get(at.wrapping_add_signed((steps * sign) as isize)));
            }
            steps += 56;
        }
    }
}

/// A map prepared for [`Search`](super::Search). It follows edits without being rebuilt.
#[derive(Clone, Debug)]
pub struct Terrain {
    grid: Grid,
    pub(super) rows: Lanes,
    pub(super) columns: Lanes,
}

impl Terrain {
    /// Prepares `grid`.
    pub fn new(grid: &Grid) -> Self {
        let (rows, columns) =
            (Lanes::open(grid.width(), grid.height()), Lanes::open(grid.height(), grid.width()));
        let mut terrain = Self { grid: grid.cleared(), rows, columns };
        terrain.update(grid);
        terrain
    }

    /// Becomes `grid`, redoing only the rows and columns around the cells that differ.
    pub fn update(&mut self, grid: &Grid) {
        if grid.size() != self.grid.size() {
            *self = Self::new(grid);
            return;
        }
        let (mut rows, mut columns) =
            (vec![false; grid.height() as usize], vec![false; grid.width() as usize]);
        self.grid.changes(grid).for_each(|Cell { x, y }| {
            self.rows.flip(x, y);
            self.columns.flip(y, x);
            (rows[y as usize], columns[x as usize]) = (true, true);
        });
        self.rows.refresh(&rows);
        self.columns.refresh(&columns);
        self.grid = grid.clone();
    }

    /// The map that it stands for.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The memory that it takes, in bytes.
    pub fn bytes(&self) -> usize {
        3 * (self.rows.walls.0.len() + self.columns.walls.0.len())
    }

    /// The walls among the nine cells around `cell`: the one at `(dx, dy)` is bit `3 * dy + dx + 4`.
    #[inline]
    pub(super) fn around(&self, cell: Cell) -> usize {
        let (at, stride) = (self.rows.index(cell.x - 1, cell.y), self.rows.stride);
        let three = |at| self.rows.walls.starting_at(at) as usize & 7;
        three(at - stride) | three(at) << 3 | three(at + stride) << 6
    }

    /// Whether a step from the floor at `cell` ends on floor and cuts no corner.
    #[inline(always)]
    pub(super) fn can_step(&self, cell: Cell, step: Cell) -> bool {
        let two = |y| self.rows.walls.starting_at(self.rows.index(cell.x + step.x.min(0), y));
        (two(cell.y) | two(cell.y + step.y)) & if step.x == 0 { 1 } else { 3 } == 0
    }
}
