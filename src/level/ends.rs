//! The objects named start and goal.

use glam::DVec2;

use super::Level;

/// Where the first object of either name is, in any unit.
#[derive(Default)]
pub struct Ends {
    start: Option<DVec2>,
    goal: Option<DVec2>,
}

impl Ends {
    /// Notes an object at `position`, and tells whether its `name` makes it an end.
    pub fn note(&mut self, name: &str, position: impl FnOnce() -> DVec2) -> bool {
        let mut ends = [("start", &mut self.start), ("goal", &mut self.goal)].into_iter();
        let found = ends.find(|(end, _)| name.eq_ignore_ascii_case(end));
        found.map(|(_, end)| end.get_or_insert_with(position)).is_some()
    }

    /// Puts the ends on `level`. `to_cells` measures a position from the map's top left corner.
    pub fn place(&self, level: Level, to_cells: impl Fn(DVec2) -> DVec2) -> Level {
        // An end may be off the map, but not so far that sums of cells overflow.
        const FAR: DVec2 = DVec2::splat(1e6);
        let cell = |position| to_cells(position).floor().max(-FAR).min(FAR).as_ivec2();
        Level { start: self.start.map(cell), goal: self.goal.map(cell), ..level }
    }
}
