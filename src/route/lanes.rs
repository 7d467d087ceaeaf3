//! Rows or columns as bit planes that a search can scan 57 cells at a time.
//!
//! Each straight direction has a plane of *stops*: walls, and *jump points*, where a way opens to one side.
//! A jump is then a count of zeros. Tables of jump distances would save that count, but take 64 bits a
//! cell, and a painted cell would change whole rows and diagonals of them.

use std::ops::Range;

use crate::map::Cell;

/// Bytes before and after a plane, so that words can be read around any cell.
const PADDING: usize = 16;

/// One bit a cell, with a border of one more cell all round.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plane {
    bytes: Vec<u8>,
    /// The bit of the cell `[0, 0]`.
    origin: i32,
    /// The bits from a cell to the next in x and in y.
    strides: Cell,
}

impl Plane {
    /// The bit of `cell`.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        (self.origin + cell.dot(self.strides)) as usize
    }

    /// The bits from a cell to the one `step` away.
    #[inline]
    pub(super) fn offset(&self, step: Cell) -> isize {
        step.dot(self.strides) as isize
    }

    /// At least 57 bits, with bit `at` lowest.
    #[inline]
    fn bits_from(&self, at: usize) -> u64 {
        u64::from_le_bytes(self.bytes[at / 8..at / 8 + 8].try_into().expect("eight bytes")) >> (at % 8)
    }

    /// The steps from `cell` to the next set bit.
    #[inline]
    pub(super) fn scan(&self, cell: Cell) -> i32 {
        let at = self.index(cell);
        let mut steps = 1;
        loop {
            match self.bits_from(at + steps) {
                0 => steps += 56,
                bits => return steps as i32 + bits.trailing_zeros() as i32,
            }
        }
    }

    /// Its size in words of 64 cells.
    pub(super) fn words(&self) -> usize {
        self.bytes.len() / 8
    }

    fn set_word(&mut self, word: usize, bits: u64) {
        self.bytes[8 * word..8 * word + 8].copy_from_slice(&bits.to_le_bytes());
    }
}

/// The planes for travel along one axis. A *lane* is one row or one column.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Lanes {
    axis: Cell,
    /// Words from one lane to the next.
    pub(super) stride: usize,
    pub(super) walls: Plane,
    /// Forwards and backwards. The second is stored back to front, so that one loop scans both.
    pub(super) stops: [Plane; 2],
}

impl Lanes {
    /// The lanes along `axis` of an open map of `size`, each still to be refreshed.
    pub(super) fn open(size: Cell, axis: Cell) -> Self {
        let across = Cell::ONE - axis;
        let length = size.dot(axis) as usize;
        let lane_bits = (length + 2).next_multiple_of(64);
        let lane: Vec<u8> = (0..lane_bits / 8)
            .map(|byte| {
                (0..8).map(|bit| u8::from(!(1..=length).contains(&(byte * 8 + bit))) << bit).sum::<u8>()
            })
            .collect();
        let border = vec![u8::MAX; PADDING + lane.len()];
        let bytes = [&border[..], &lane.repeat(size.dot(across) as usize), &border].concat();
        let origin = 8 * border.len() as i32 + 1;
        let strides = axis + across * lane_bits as i32;
        let backwards =
            Plane { origin: 8 * bytes.len() as i32 - 1 - origin, strides: -strides, bytes: bytes.clone() };
        let walls = Plane { bytes, origin, strides };
        Self { axis, stride: lane_bits / 64, stops: [walls.clone(), backwards], walls }
    }

    /// Turns `cell` from floor to wall, or back.
    pub(super) fn flip(&mut self, cell: Cell) {
        let at = self.walls.index(cell);
        self.walls.bytes[at / 8] ^= 1 << (at % 8);
    }

    /// The words that hold `lane`.
    pub(super) fn words_of(&self, lane: usize) -> Range<usize> {
        let first = PADDING / 8 + (lane + 1) * self.stride;
        first..first + self.stride
    }

    /// The cells of `word` that have floor at `offset` from them.
    #[inline]
    pub(super) fn floor(&self, word: usize, offset: Cell) -> u64 {
        let at = (64 * word).wrapping_add_signed(self.walls.offset(offset));
        let bytes = self.walls.bytes[at / 8..at / 8 + 16].try_into().expect("sixteen bytes");
        !(u128::from_le_bytes(bytes) >> (at % 8)) as u64
    }

    /// The cells of `word` that are jump points for a straight `step`.
    #[inline]
    pub(super) fn jump_points(&self, word: usize, step: Cell) -> u64 {
        let opens = |side: Cell| self.floor(word, side) & !self.floor(word, side - step);
        self.floor(word, Cell::ZERO) & (opens(step.perp()) | opens(-step.perp()))
    }

    /// Recomputes the stops of `lane`.
    pub(super) fn refresh(&mut self, lane: usize) {
        for word in self.words_of(lane) {
            let stops = |step| !self.floor(word, Cell::ZERO) | self.jump_points(word, step);
            let forwards = stops(self.axis);
            let backwards = stops(-self.axis);
            self.stops[0].set_word(word, forwards);
            self.stops[1].set_word(self.walls.words() - 1 - word, backwards.reverse_bits());
        }
    }
}
