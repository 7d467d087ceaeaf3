//! The cells of one layer, at two bytes each. Empty rows take no memory.

use std::collections::HashMap;

use glam::IVec2;

use super::source::Budget;
use crate::map::Cell;

/// What a cell holds: 0 for nothing, or one more than the index of a piece of its layer.
pub type Slot = u16;

#[derive(Default, PartialEq)]
pub struct TileGrid {
    width: usize,
    rows: Vec<Vec<Slot>>,
}

impl TileGrid {
    /// The caller has checked `size`.
    pub fn new(size: IVec2) -> Self {
        Self { width: size.x as usize, rows: vec![vec![]; size.y as usize] }
    }

    /// Row `y` for writing. Its memory is charged to `cells` the first time.
    pub fn row_mut(&mut self, y: usize, cells: &mut Budget) -> Result<&mut [Slot], String> {
        if self.rows[y].is_empty() {
            cells.spend(self.width as u64)?;
            self.rows[y] = vec![0; self.width];
        }
        Ok(&mut self.rows[y])
    }

    /// A grid of `rows`, which are equally long.
    pub fn of_rows(rows: Vec<Vec<Slot>>) -> Self {
        Self { width: rows.first().map_or(0, Vec::len), rows }
    }

    /// Its rows. One with nothing in it may be empty.
    pub fn into_rows(self) -> Vec<Vec<Slot>> {
        self.rows
    }

    /// Each row that may hold something, with its y.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &[Slot])> {
        self.rows.iter().map(Vec::as_slice).enumerate().filter(|(_, row)| !row.is_empty())
    }

    /// The index of the piece in `cell`.
    pub fn piece_at(&self, cell: Cell) -> Option<usize> {
        let row = self.rows.get(usize::try_from(cell.y).ok()?)?;
        usize::from(*row.get(usize::try_from(cell.x).ok()?)?).checked_sub(1)
    }

    /// Each cell that holds something, with the index of its piece.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.rows().flat_map(|(y, row)| {
            let filled = (0..).zip(row).filter(|&(_, &slot)| slot != 0);
            filled.map(move |(x, &slot)| (Cell::new(x, y as i32), usize::from(slot) - 1))
        })
    }
}

/// Gives a slot to each different number that a file has for its cells.
#[derive(Default)]
pub struct Palette {
    /// The numbers in the order of their slots.
    pub keys: Vec<u64>,
    /// The slots of the small numbers that most maps use, so that a cell costs one look.
    small: Vec<Slot>,
    large: HashMap<u64, Slot>,
}

impl Palette {
    const SMALL: u64 = 1 << 16;

    #[inline]
    pub fn slot(&mut self, key: u64) -> Result<Slot, String> {
        match usize::try_from(key).ok().and_then(|index| self.small.get(index)) {
            Some(&slot) if slot != 0 => Ok(slot),
            _ => self.find_or_add(key),
        }
    }

    /// The slot of `key`, or 0 if it has none yet.
    #[inline]
    pub fn known(&self, key: u8) -> Slot {
        self.small.get(usize::from(key)).copied().unwrap_or(0)
    }

    fn find_or_add(&mut self, key: u64) -> Result<Slot, String> {
        if let Some(&slot) = self.large.get(&key) {
            return Ok(slot);
        }
        let slot = Slot::try_from(self.keys.len() + 1)
            .map_err(|_| format!("past the limit of {} different tiles in a layer", Slot::MAX))?;
        self.keys.push(key);
        if key < Self::SMALL {
            self.small.resize(self.small.len().max(key as usize + 1), 0);
            self.small[key as usize] = slot;
        } else {
            self.large.insert(key, slot);
        }
        Ok(slot)
    }
}
