//! A three-way merge of drafts, key by key, and of what is painted cell by cell.

use crate::map::{Cells, Grid, Painted};
use crate::scene::{Draft, MapSettings, PARAMETERS, Scene};

/// The result of a merge.
pub(super) struct Merged {
    /// Both sets of edits. Where they conflict, it has ours.
    pub draft: Draft,
    /// Theirs, but for the keys in conflict, which keep the old base so that they still are.
    pub base: Draft,
    /// The keys that both have changed, to different values.
    pub conflicts: Vec<&'static str>,
}

/// Merges what `theirs` and `ours` have each made of `base`.
pub(super) fn merge(base: &Draft, theirs: &Draft, ours: &Draft) -> Merged {
    let base = base.counted_from(ours.scene.map.origin);
    let theirs = theirs.counted_from(ours.scene.map.origin);
    let mut merged = Merged { draft: ours.clone(), base: theirs.clone(), conflicts: Vec::new() };

    let merged_walls = merge_walls(&base.scene.map, &theirs.scene.map, &ours.scene.map);
    for row in PARAMETERS.iter().filter(|row| row.differs(&base.scene, &theirs.scene)) {
        if !row.differs(&base.scene, &ours.scene) {
            row.copy(&theirs.scene, &mut merged.draft.scene);
        } else if row.get(&merged_walls).is_some() && WALL_KEYS.contains(&row.key) {
            row.copy(&merged_walls, &mut merged.draft.scene);
        } else if row.differs(&theirs.scene, &ours.scene) {
            merged.conflicts.push(row.key);
            row.copy(&base.scene, &mut merged.base.scene);
        }
    }
    if !merged.draft.scene.map.has_one_source() {
        merged.conflicts.push("the map");
        merged.draft.scene.map = ours.scene.map.clone();
        merged.base.scene.map = base.scene.map;
    }

    if ours.side_a == base.side_a {
        merged.draft.side_a = theirs.side_a;
    } else if theirs.side_a != base.side_a && theirs.side_a != ours.side_a {
        merged.conflicts.push("side A");
        merged.base.side_a = base.side_a;
    }
    merged
}

/// The keys that are merged cell by cell.
const WALL_KEYS: [&str; 5] =
    ["map.rows", "map.painted", "map.erased", "map.painted_costs", "map.painted_heights"];

/// A scene with our painting on top of their walls. It has no rows if their sizes disagree.
fn merge_walls(base: &MapSettings, theirs: &MapSettings, ours: &MapSettings) -> Scene {
    let mut merged = Scene::default();
    merged.map.painted = merge_cells(&base.painted, &theirs.painted, &ours.painted);
    merged.map.erased = merge_cells(&base.erased, &theirs.erased, &ours.erased);
    merged.map.painted_costs = merge_values(&base.painted_costs, &theirs.painted_costs, &ours.painted_costs);
    merged.map.painted_heights =
        merge_values(&base.painted_heights, &theirs.painted_heights, &ours.painted_heights);
    if let (Some(base), Some(theirs), Some(ours)) = (&base.rows, &theirs.rows, &ours.rows)
        && base.size() == ours.size()
        && base.size() == theirs.size()
    {
        merged.map.rows = Some(merge_grids(base, theirs, ours));
    }
    merged
}

fn merge_grids(base: &Grid, theirs: &Grid, ours: &Grid) -> Grid {
    let mut merged = theirs.clone();
    for cell in base.changes(ours) {
        merged.set_wall(cell, ours.is_wall(cell));
    }
    merged
}

fn merge_cells(base: &Cells, theirs: &Cells, ours: &Cells) -> Cells {
    Cells::from_grid(merge_grids(base.as_grid(), theirs.as_grid(), ours.as_grid()))
}

fn merge_values(base: &Painted, theirs: &Painted, ours: &Painted) -> Painted {
    let mut merged = theirs.clone();
    for cell in base.cells().chain(ours.cells()).filter(|&cell| base.get(cell) != ours.get(cell)) {
        merged.set(cell, ours.get(cell));
    }
    merged
}
