//! The ground under the whole width of a ribbon.

use glam::DVec2;

use crate::map::{Cell, Ground, cell_at, crossings};
use crate::scene::RibbonSettings;

/// The width keys are placed on a line of this length to find their peak, which hardly depends on it.
const TYPICAL_LENGTH: f64 = 100.0;
/// The ground is looked at no further than this to each side, in tiles, which bounds the work.
const MOST_HALF_WIDTH: f64 = 8.0;

/// How far a ribbon reaches to each side of its line, in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footprint {
    /// Half of its greatest width.
    pub half_width: f64,
    /// The length of its arrowhead, or zero.
    pub head_length: f64,
    /// Half of that one's width.
    pub head_half_width: f64,
}

impl From<&RibbonSettings> for Footprint {
    fn from(ribbon: &RibbonSettings) -> Self {
        let style = ribbon.along(TYPICAL_LENGTH, 0.0);
        let (head_length, head_width) = style.arrowhead();
        Self {
            half_width: MOST_HALF_WIDTH.min(style.greatest_width() / 2.0),
            head_length,
            head_half_width: MOST_HALF_WIDTH.min(head_width / 2.0),
        }
    }
}

/// The rectangle that a ribbon covers along one segment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Band {
    from: DVec2,
    direction: DVec2,
    pub length: f64,
    half_width: f64,
    /// How far the join or the cap at each end reaches past that end.
    overhangs: [f64; 2],
}

impl Footprint {
    /// The band along the segment that leaves `points[index]`, which ends `left` tiles before the goal.
    pub(super) fn band(self, points: &[DVec2], index: usize, left: f64) -> Band {
        let [from, to] = [points[index], points[index + 1]];
        let direction = (to - from).normalize_or(DVec2::X);
        let head = if left < self.head_length { self.head_half_width } else { 0.0 };
        let half_width = self.half_width.max(head);
        let overhang = |leg: Option<DVec2>| {
            let Some(other) = leg.and_then(DVec2::try_normalize) else { return half_width };
            // The tangent of half the turn, as a mitre has it.
            let cosine = direction.dot(other);
            half_width * if cosine > 0.0 { direction.perp_dot(other).abs() / (1.0 + cosine) } else { 1.0 }
        };
        let before = index.checked_sub(1).map(|before| from - points[before]);
        let after = points.get(index + 2).map(|&after| after - to);
        Band {
            from,
            direction,
            length: from.distance(to),
            half_width,
            overhangs: [overhang(before), overhang(after)],
        }
    }
}

impl Band {
    /// How far `ground` stands above the band at the most, if its ends are at `heights`. It is negative if all is below.
    pub(super) fn depth(&self, ground: &Ground, heights: [f64; 2]) -> f64 {
        let slope = (heights[1] - heights[0]) / self.length.max(f64::MIN_POSITIVE);
        let along = |point: DVec2| (point - self.from).dot(self.direction);
        let depth_at =
            |cell: Cell, point: DVec2| ground.height_on(cell, point) - heights[0] - slope * along(point);
        let [first, last] = [-self.overhangs[0], self.length + self.overhangs[1]];
        let side = self.direction.perp() * self.half_width;
        let [back, front] = [first, last].map(|distance| self.from + self.direction * distance);
        let corners = [back - side, back + side, front + side, front - side, back - side];
        let low = back.min(front) - side.abs();
        let high = back.max(front) + side.abs();
        if let Some(height) = one_height(ground, cell_at(low - 0.5), cell_at(high + 0.5)) {
            return height - heights[0].min(heights[1]);
        }

        // Each quarter of a cell is one bilinear patch, so the deepest point is on the rim or at a corner of one.
        let mut depth = f64::NEG_INFINITY;
        for &[start, end] in corners.array_windows() {
            for (quarter, shares) in crossings(2.0 * start - 0.5, 2.0 * end - 0.5) {
                let cell = (quarter + 1) >> 1;
                let [entering, middle, leaving] = [shares[0], shares[0].midpoint(shares[1]), shares[1]]
                    .map(|share| depth_at(cell, start + (end - start) * share));
                let bulge = (middle - entering.midpoint(leaving)).max(0.0);
                depth = depth.max(entering.max(leaving) + bulge);
            }
        }
        for y in (2.0 * low.y).ceil() as i32..=(2.0 * high.y).floor() as i32 {
            for x in (2.0 * low.x).ceil() as i32..=(2.0 * high.x).floor() as i32 {
                let halves = Cell::new(x, y);
                let point = halves.as_dvec2() / 2.0;
                let aside = self.direction.perp_dot(point - self.from);
                if aside.abs() <= self.half_width && (first..=last).contains(&along(point)) {
                    for offset in [Cell::ZERO, Cell::X, Cell::Y, Cell::ONE] {
                        depth = depth.max(depth_at((halves + offset) >> 1, point));
                    }
                }
            }
        }
        // A join or a cap is level, so the one at the upper end lacks this much of the slope.
        depth + slope.abs() * self.overhangs[usize::from(slope > 0.0)]
    }
}

/// The height of all the cells from `low` to `high`, if they have but one.
fn one_height(ground: &Ground, low: Cell, high: Cell) -> Option<f64> {
    let height = ground.heights().get(low);
    let mut cells = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
    cells.all(|cell| ground.heights().get(cell) == height).then_some(height)
}
