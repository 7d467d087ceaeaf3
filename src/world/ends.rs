//! Choosing a start and a goal where the scene and the level name none.

use crate::map::{Cell, Grid, Region};

/// A cell has a clearance if its centre has this much more, as in the search.
const SLACK: f64 = 0.001;

/// Fills in the missing ends, at least `clearance` from the walls if the map allows. Nothing without floor.
pub(super) fn choose(walls: &Grid, given: [Option<Cell>; 2], clearance: f64) -> Option<[Cell; 2]> {
    if let [Some(start), Some(goal)] = given {
        return Some([start, goal]);
    }
    let roomy = walls.inflated(clearance + SLACK);
    if roomy != *walls && is_mostly_connected(&roomy) {
        far_apart(&roomy, given)
    } else {
        far_apart(walls, given)
    }
}

/// Whether half of the floor, and more than one cell, is in one region.
fn is_mostly_connected(grid: &Grid) -> bool {
    let floor = grid.size().element_product() as usize - grid.wall_count();
    Region::largest(grid).is_some_and(|region| region.cell_count() > 1 && 2 * region.cell_count() >= floor)
}

/// Two connected cells that are far apart. An end that is given gets a partner that it can reach.
fn far_apart(grid: &Grid, [start, goal]: [Option<Cell>; 2]) -> Option<[Cell; 2]> {
    let Some(given) = start.or(goal) else { return Some(Region::largest(grid)?.far_ends()) };
    let region = Region::around(grid, given).or_else(|| Region::largest(grid))?;
    let distance = |cell: &Cell| cell.as_i64vec2().distance_squared(given.as_i64vec2());
    let partner = region.far_ends().into_iter().max_by_key(distance)?;
    Some([start.unwrap_or(partner), goal.unwrap_or(partner)])
}
