//! What a pixel shows: where its ray first meets the ground or a wall.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{NEAR, View, lifted};
use crate::map::{Cell, Grid, Ground, cell_at};

/// The height of `ground` at `point`. Without any, the floor is at zero.
pub fn height_of(ground: Option<&Ground>, point: DVec2) -> f64 {
    ground.map_or(0.0, |ground| ground.height_at(point))
}

impl View {
    /// Where the ray through `pixel` comes down to `height`, unless it never does.
    pub fn point_under(&self, pixel: DVec2, height: f64) -> Option<DVec2> {
        let (origin, direction) = self.ray(pixel);
        let depth = (height - origin.y) / direction.y;
        (direction.y < -1e-6 && self.spread(depth) > 0.0).then(|| (origin + direction * depth).xz())
    }

    /// Where the ray through `pixel` first comes within `lift` above `ground`, whatever walls are in the way.
    /// Beside the map, the ground is as low as anywhere on it.
    pub fn point_over(&self, pixel: DVec2, ground: Option<&Ground>, lift: f64) -> Option<DVec3> {
        let on_hills =
            ground.and_then(|hills| self.first_hit(pixel, hills.heights().size(), ground, lift, |_| lift));
        let lowest = ground.map_or(0.0, |ground| ground.range()[0]) + lift;
        on_hills.map(|(_, point)| point).or_else(|| Some(lifted(self.point_under(pixel, lowest)?, lowest)))
    }

    /// The cell that `pixel` shows, be it a wall or floor, from above or by its side.
    pub fn pick(
        &self,
        pixel: DVec2,
        walls: &Grid,
        ground: Option<&Ground>,
        wall_height: f64,
    ) -> Option<Cell> {
        let lift = |cell: Cell| if walls.is_wall(cell) { wall_height } else { 0.0 };
        self.first_hit(pixel, walls.size(), ground, wall_height, lift).map(|(cell, _)| cell)
    }

    /// How far in front of `point` the ground or a wall hides it, in tiles; zero if it is in sight.
    pub fn hidden_by(&self, point: DVec3, walls: &Grid, ground: Option<&Ground>, wall_height: f64) -> f64 {
        let Some(pixel) = self.project(point) else { return f64::MAX };
        let lift = |cell: Cell| if walls.is_wall(cell) { wall_height } else { 0.0 };
        let hit = self.first_hit(pixel, walls.size(), ground, wall_height, lift);
        hit.map_or(0.0, |(_, hit)| (point - hit).dot(self.forward).max(0.0))
    }

    /// The first of a map's columns that the ray meets, and where. Each reaches `lift` above the ground, and none
    /// further than `greatest_lift`.
    fn first_hit(
        &self,
        pixel: DVec2,
        size: Cell,
        ground: Option<&Ground>,
        greatest_lift: f64,
        lift: impl Fn(Cell) -> f64,
    ) -> Option<(Cell, DVec3)> {
        let (origin, direction) = self.ray(pixel);
        let [lowest, highest] = ground.map_or([0.0; 2], Ground::range);
        let direction = direction.map(|step| if step == 0.0 { 1e-20 } else { step });
        let low = (lifted(DVec2::splat(-0.5), lowest - 1e-6) - origin) / direction;
        let high = (lifted(size.as_dvec2() - 0.5, highest + greatest_lift + 1e-6) - origin) / direction;
        let mut depth = low.min(high).max_element().max((NEAR - 1.0) / self.convergence());
        let end = low.max(high).min_element();

        // The ground is one patch on each quarter of a cell, so the ray walks from quarter to quarter.
        let heading = direction.xz().signum();
        let mut quarter = (2.0 * (origin + direction * depth).xz()).floor();
        quarter = quarter.clamp(DVec2::NEG_ONE, 2.0 * size.as_dvec2() - 2.0);
        while depth < end {
            let middle = quarter / 2.0 + 0.25;
            let cell = cell_at(middle);
            let exits = (middle + heading / 4.0 - origin.xz()) / direction.xz();
            let exit = exits.min_element().clamp(depth, end);
            let point_at = |share: f64| origin + direction * (depth + (exit - depth) * share);
            let gap = |point: DVec3| {
                point.y - lift(cell) - ground.map_or(0.0, |ground| ground.height_on(cell, point.xz()))
            };
            if let Some(share) = first_root([0.0, 0.5, 1.0].map(|share| gap(point_at(share)))) {
                return Some((cell.clamp(Cell::ZERO, size - 1), point_at(share)));
            }
            let axis = exits.min_position();
            quarter[axis] += heading[axis];
            depth = exit;
        }
        None
    }
}

/// Where from 0 to 1 a quadratic is first at most zero, given its values at 0, a half and 1.
fn first_root([first, middle, last]: [f64; 3]) -> Option<f64> {
    if first <= 0.0 {
        return Some(0.0);
    }
    let bend = 2.0 * (first + last) - 4.0 * middle;
    let rate = last - first - bend;
    let root = 2.0 * first / ((rate * rate - 4.0 * bend * first).sqrt() - rate);
    (0.0..=1.0).contains(&root).then_some(root)
}
