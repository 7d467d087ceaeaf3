//! What the stage shows of a map's shape beyond its cells: how the sun lights its slopes, and which walls lie deep
//! inside others.

use glam::DVec2;

use crate::map::{Cell, Grid, Ground, Surface};

/// As in `shaders/surfaces.wgsl`.
const TO_SUN: DVec2 = DVec2::new(-0.78, -0.62);
/// Slopes are lit as if they were this much steeper, since those that can be walked are gentle.
const EXAGGERATION: f64 = 1.8;
/// Slopes away from the sun darken only by this share, or they would sink into the dark background.
const LEE_SHADE: f64 = 0.6;
/// How much darker the foot of a cliff is. It is all that shows of one from far above.
const CLIFF_SHADE: f64 = 0.2;
/// A wall is in a core if there is no floor within this many cells.
const CORE_DEPTH: i32 = 2;

/// The light on the cells of a row from `first` on, where 128 is that on level ground.
pub(super) fn light_row(ground: &Ground, first: Cell, texels: &mut [u8]) {
    let heights = ground.heights();
    let last = heights.size() - 1;
    let [above, row, below] = [-1, 0, 1].map(|step| heights.row((first.y + step).clamp(0, last.y)));
    let climb = ground.climb();
    let steepness = if ground.surface() == Surface::Slopes { EXAGGERATION / 2.0 } else { 0.0 };
    for (x, texel) in (first.x as usize..).zip(texels) {
        let beside = [row[x.saturating_sub(1)], row[(x + 1).min(last.x as usize)], above[x], below[x]];
        let rises = beside.map(|height| height - row[x]);
        let [left, right, up, down] = rises.map(|rise| if rise.abs() <= climb { rise } else { 0.0 });
        let slope = DVec2::new(right - left, down - up) * steepness;
        // The sun is 45 degrees up.
        let sunlight = (1.0 - slope.dot(TO_SUN)) / (1.0 + slope.length_squared()).sqrt();
        let shade = if rises.iter().any(|&rise| rise > climb) { CLIFF_SHADE } else { 0.0 };
        let change = (sunlight - 1.0) * if sunlight < 1.0 { LEE_SHADE } else { 1.0 };
        *texel = (128.0 + 100.0 * (change - shade).max(-0.6)) as u8;
    }
}

/// The walls that have no floor near them. What lies beyond the map, and its `void`, is no floor.
pub(super) fn wall_cores(walls: &Grid, void: Option<&Grid>) -> Grid {
    let blocked = void.map_or_else(|| walls.clone(), |void| walls.union(void));
    let words = walls.row(0).len();
    let beyond_width = !(u64::MAX >> (words as i32 * 64 - walls.width()));
    let mut cores = walls.clone();
    // With a word of wall at each end.
    let mut columns = vec![u64::MAX; words + 2];
    for y in 0..walls.height() {
        columns.fill(u64::MAX);
        for other in (y - CORE_DEPTH).max(0)..=(y + CORE_DEPTH).min(walls.height() - 1) {
            for (column, word) in columns[1..].iter_mut().zip(blocked.row(other)) {
                *column &= word;
            }
        }
        columns[words] |= beyond_width;
        for (core, &[before, own, after]) in cores.row_mut(y).iter_mut().zip(columns.array_windows()) {
            *core &= own;
            for shift in 1..=CORE_DEPTH {
                *core &= (own << shift | before >> (64 - shift)) & (own >> shift | after << (64 - shift));
            }
        }
    }
    cores
}
