//! Where on the map an item is.

use super::Chosen;
use super::plan::{Plan, Switches};
use crate::map::Grid;

impl Chosen {
    /// The walls that the item at `index` would give by itself.
    pub fn footprint(&self, index: usize) -> Grid {
        let survey = &self.walls.survey;
        let alone = Switches::default().with(&[self.listed[index]]);
        Plan::new(survey, &self.walls.catalog, &alone).paint(survey).to_grid()
    }
}
