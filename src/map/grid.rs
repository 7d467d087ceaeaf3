//! The tile map: one bit a cell.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::IVec2;

use super::Cliffs;
use crate::limits::MAP_SIDE;

/// A cell as `[x, y]`, with `[0, 0]` at the top left. Its centre is on whole numbers.
pub type Cell = IVec2;

/// Rows are stored in shared bands, so a copy costs a few pointers and an edit copies one band.
const BAND_ROWS: usize = 32;

/// A size that no map may have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// No cells at all.
    #[error("the map has no cells")]
    Empty,
    /// Past the limit of 4096 cells a side.
    #[error("a map of {0} x {1} cells is past the limit of {MAP_SIDE} cells a side")]
    TooLarge(u64, u64),
}

/// Which cells are walls. Everything outside is wall too. It may also have [cliffs](Grid::with_cliffs).
///
/// Cloning and comparing are cheap at any size, because clones share the rows that they have in common.
#[derive(Clone, Eq)]
pub struct Grid {
    size: IVec2,
    row_words: usize,
    bands: Vec<Arc<[u64]>>,
    pub(super) cliffs: Option<Arc<Cliffs>>,
}

impl Grid {
    /// Checks a size against the limits, without taking memory for it.
    pub fn check_size(width: u64, height: u64) -> Result<(), SizeError> {
        if width.max(height) > u64::from(MAP_SIDE) {
            Err(SizeError::TooLarge(width, height))
        } else if width.min(height) == 0 {
            Err(SizeError::Empty)
        } else {
            Ok(())
        }
    }

    /// A map that is all floor.
    pub fn new(width: u64, height: u64) -> Result<Self, SizeError> {
        Self::check_size(width, height)?;
        Ok(Self::all_floor(IVec2::new(width as i32, height as i32)))
    }

    /// A map of the same size that is all floor.
    pub fn cleared(&self) -> Self {
        Self::all_floor(self.size)
    }

    pub(super) fn all_floor(size: IVec2) -> Self {
        let row_words = (size.x as usize).div_ceil(64);
        let band: Arc<[u64]> = vec![0; row_words * BAND_ROWS].into();
        Self { size, row_words, bands: vec![band; (size.y as usize).div_ceil(BAND_ROWS)], cliffs: None }
    }

    /// Cells from left to right.
    pub fn width(&self) -> i32 {
        self.size.x
    }

    /// Cells from top to bottom.
    pub fn height(&self) -> i32 {
        self.size.y
    }

    /// Width and height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether `cell` is on the map.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32
    }

    /// Whether `cell` is a wall or outside the map.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        !self.contains(cell) || self.row(cell.y)[cell.x as usize / 64] >> (cell.x % 64) & 1 == 1
    }

    /// Makes `cell` wall or floor. Cells outside the map are left alone.
    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) {
        if self.contains(cell) && self.is_wall(cell) != wall {
            self.row_mut(cell.y)[cell.x as usize / 64] ^= 1 << (cell.x % 64);
        }
    }

    /// Replaces row `y`, from the left. Missing cells are floor and extra ones are dropped.
    pub fn set_row(&mut self, y: i32, walls: impl IntoIterator<Item = bool>) {
        let mut walls = walls.into_iter().take(self.size.x as usize);
        for word in self.row_mut(y) {
            *word = (0..64).zip(&mut walls).fold(0, |word, (bit, wall)| word | u64::from(wall) << bit);
        }
    }

    /// Row `y` as bits: cell `x` is bit `x % 64` of word `x / 64`. Bits past the width are zero.
    #[inline]
    pub fn row(&self, y: i32) -> &[u64] {
        let y = y as usize;
        &self.bands[y / BAND_ROWS][y % BAND_ROWS * self.row_words..][..self.row_words]
    }

    /// Row `y` for writing. The caller leaves the bits past the width zero.
    #[inline]
    pub(crate) fn row_mut(&mut self, y: i32) -> &mut [u64] {
        let y = y as usize;
        &mut Arc::make_mut(&mut self.bands[y / BAND_ROWS])[y % BAND_ROWS * self.row_words..][..self.row_words]
    }

    /// How many cells are walls.
    pub fn wall_count(&self) -> usize {
        self.bands.iter().flat_map(|band| band.iter()).map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has any wall.
    pub fn has_walls(&self) -> bool {
        self.bands.iter().any(|band| band.iter().any(|&word| word != 0))
    }

    /// The top left and bottom right cells of the box around its floor, if it has any.
    pub fn floor_bounds(&self) -> Option<[Cell; 2]> {
        let mut low = Cell::MAX;
        let mut high = Cell::MIN;
        for y in 0..self.size.y {
            for (index, &word) in (0..).zip(self.row(y)) {
                let floor = !word & (u64::MAX >> (index * 64 + 64 - self.size.x).max(0));
                if floor != 0 {
                    low = low.min(Cell::new(index * 64 + floor.trailing_zeros() as i32, y));
                    high = high.max(Cell::new(index * 64 + floor.ilog2() as i32, y));
                }
            }
        }
        (low != Cell::MAX).then_some([low, high])
    }

    /// The cells that are wall here or in `other`, which has the same size.
    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, |own, other| own | other)
    }

    /// The cells that are wall here but not in `other`, which has the same size.
    pub fn difference(&self, other: &Self) -> Self {
        self.combined(other, |own, other| own & !other)
    }

    /// Rows that come out as they were stay shared.
    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        debug_assert_eq!(self.size, other.size);
        let mut combined = self.clone();
        for (band, other) in combined.bands.iter_mut().zip(&other.bands) {
            let words = || band.iter().zip(other.iter());
            if words().any(|(&own, &other)| combine(own, other) != own) {
                *band = words().map(|(&own, &other)| combine(own, other)).collect();
            }
        }
        combined
    }

    /// The x of each wall among `columns` of row `y`, which is on the map.
    pub fn walls_in_row(&self, y: i32, columns: RangeInclusive<i32>) -> impl Iterator<Item = i32> {
        let first = (*columns.start()).max(0);
        let last = (*columns.end()).min(self.size.x - 1);
        let row = self.row(y);
        (first >> 6..=last >> 6).flat_map(move |index| {
            let from_first = u64::MAX << (first - index * 64).max(0);
            let up_to_last = u64::MAX >> (index * 64 + 63 - last).max(0);
            set_bits(row[index as usize] & from_first & up_to_last).map(move |bit| index * 64 + bit)
        })
    }

    /// The x of the first wall to the left of `cell` and of the first to its right, or of the cell 65
    /// away if there is none before it.
    #[inline]
    pub(crate) fn walls_beside(&self, cell: Cell) -> [i32; 2] {
        if !self.contains(cell) {
            return [cell.x - 1, cell.x + 1];
        }
        let row = self.row(cell.y);
        let word = |index: usize| u128::from(row.get(index).copied().unwrap_or(0));
        let index = cell.x as usize / 64;
        let bit = cell.x % 64;
        let left = ((word(index) << 64 | word(index.wrapping_sub(1))) >> bit) as u64;
        let right = ((word(index + 1) << 64 | word(index)) >> (bit + 1)) as u64;
        [
            (cell.x - 1 - left.leading_zeros() as i32).max(-1),
            (cell.x + 1 + right.trailing_zeros() as i32).min(self.size.x),
        ]
    }

    /// The 64 cells of a row from `first` on, as bits. Those outside the map are walls.
    #[inline]
    pub(crate) fn walls_from(&self, first: Cell) -> u64 {
        if !(0..self.size.y).contains(&first.y) || first.x <= -64 || first.x >= self.size.x {
            return u64::MAX;
        }
        let row = self.row(first.y);
        let word = |index: i32| u128::from(row.get(index as usize).copied().unwrap_or(u64::MAX));
        let inside = ((word((first.x >> 6) + 1) << 64 | word(first.x >> 6)) >> (first.x & 63)) as u64;
        inside | u64::MAX.unbounded_shl((self.size.x - first.x) as u32)
    }

    /// The cells that differ in `other`, which has the same size. Shared rows are not read.
    ///
    /// This can be millions of cells. Hot callers use `for_each`, which compiles the nested iterators to
    /// plain nested loops, where a `for` loop would have to resume each of them for every cell.
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        debug_assert_eq!(self.size, other.size);
        let bands = self.bands.iter().zip(&other.bands).enumerate();
        bands.filter(|(_, (old, new))| !Arc::ptr_eq(old, new)).flat_map(move |(band, (old, new))| {
            old.iter().zip(new.iter()).enumerate().flat_map(move |(index, (old, new))| {
                let x = index % self.row_words * 64;
                let y = band * BAND_ROWS + index / self.row_words;
                set_bits(old ^ new).map(move |bit| Cell::new(x as i32 + bit, y as i32))
            })
        })
    }

    /// Each row as text: `#` wall, `.` floor.
    pub fn text_rows(&self) -> impl Iterator<Item = String> {
        let symbol = |x, y| if self.is_wall(Cell::new(x, y)) { '#' } else { '.' };
        (0..self.size.y).map(move |y| (0..self.size.x).map(|x| symbol(x, y)).collect())
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let mut bands = self.bands.iter().zip(&other.bands);
        self.size == other.size
            && bands.all(|(one, other)| Arc::ptr_eq(one, other) || one == other)
            && self.cliffs == other.cliffs
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} x {}, {} walls)", self.size.x, self.size.y, self.wall_count())
    }
}

/// The positions of the set bits of `word`, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let bit = word.trailing_zeros() as i32;
        word &= word - 1;
        Some(bit)
    })
}
