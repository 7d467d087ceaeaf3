//! The table in which the shader looks up where a page is in the atlas.

use glam::{IVec2, UVec2};

use super::pages::Page;

/// A square of this many pages is wider than any image can show of one level.
const LONGEST_SIDE: i32 = 256;

/// For each level a square of entries, all around the same place. An entry is 0, or one more than a slot.
#[derive(Default, PartialEq)]
pub struct Table {
    /// The page of level 0 that is in the middle.
    pub center: IVec2,
    pub side: u32,
    pub coarsest_level: u32,
    /// The squares one under another, from level 0.
    pub entries: Vec<u32>,
}

impl Table {
    /// `pages` are in order from the coarsest, and each is in one of `slots`.
    pub fn new(pages: &[Page], slots: &[usize]) -> Self {
        let [coarsest_level, finest_level] =
            [pages.first(), pages.last()].map(|page| page.map_or(0, |page| page.level));
        let finest = pages.iter().filter(|page| page.level == finest_level).map(|page| page.index);
        let [low, high] =
            [IVec2::min, IVec2::max].map(|pick| finest.clone().reduce(pick).unwrap_or_default());
        let center = ((low + high) / 2) << finest_level;
        let offset = |page: &Page| page.index - (center >> page.level);
        let reach = pages.iter().map(|page| offset(page).abs().max_element()).max().unwrap_or(0);
        // A power of two, so that the texture is seldom replaced.
        let side = ((2 * reach + 1).min(LONGEST_SIDE) as u32).next_power_of_two();
        let mut entries = vec![0; (side * side * (coarsest_level + 1)) as usize];
        for (page, &slot) in pages.iter().zip(slots) {
            let at = (offset(page) + side as i32 / 2).as_uvec2();
            if at.max_element() < side {
                entries[((page.level * side + at.y) * side + at.x) as usize] = slot as u32 + 1;
            }
        }
        Self { center, side, coarsest_level, entries }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(1, self.coarsest_level + 1) * self.side
    }
}
