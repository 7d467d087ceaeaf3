//! Exact distances to walls. A wall is the unit square around its cell's centre, and a cliff counts as a wall.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::DVec2;

use super::{Cell, Cliffs, Grid, ceil, cell_at, floor};

/// `walls_beside` finds every wall that is nearer than this.
const SCANNED: f64 = 64.0;
/// From the centre of a wall to its corner.
const HALF_A_WALL: DVec2 = DVec2::splat(0.5);

impl Grid {
    /// The least distance from the segment `a`-`b` to a wall, or `limit` if no wall is nearer.
    ///
    /// The cost grows with the area within `limit` of the segment, so ask for no more than is needed.
    pub fn segment_clearance(&self, a: DVec2, b: DVec2, limit: f64) -> f64 {
        self.nearest_wall(a, b, limit, f64::MIN_POSITIVE)
    }

    /// The same, but any wall nearer than `near_enough` ends the search.
    fn nearest_wall(&self, a: DVec2, b: DVec2, limit: f64, near_enough: f64) -> f64 {
        let low = a.min(b);
        let high = a.max(b);
        // From the centres of the cells outside, so that it rounds as the distance to any other wall does.
        let to_outside = (low + 1.0).min(self.size().as_dvec2() - high).min_element() - 0.5;
        let mut nearest = limit.min(to_outside).max(0.0);
        if a == b && nearest < SCANNED && self.cliffs().is_none() {
            return self.nearest_to_point(a, nearest);
        }
        let x_per_y = (b.x - a.x) / (b.y - a.y);
        let top = ceil(low.y - nearest - 0.5);
        let bottom = floor(high.y + nearest + 0.5);
        for y in top.max(0)..=bottom.min(self.height() - 1) {
            if nearest < near_enough {
                break;
            }
            // Only the part of the segment that is within reach of this row matters.
            let reach = nearest + 0.5;
            let x_at = |at: f64| a.x + (at.clamp(low.y, high.y) - a.y) * x_per_y;
            let (one, other) = if x_per_y.is_finite() {
                (x_at(f64::from(y) - reach), x_at(f64::from(y) + reach))
            } else {
                (a.x, b.x)
            };
            // The reach is round: a row far above or below the segment has less of it to either side.
            let above_or_below = (low.y - f64::from(y)).max(f64::from(y) - high.y) - 0.5;
            let sideways = if above_or_below > 1.0 {
                (nearest * nearest - above_or_below * above_or_below).max(0.0).sqrt() + 0.501
            } else {
                reach
            };
            let columns = ceil(one.min(other) - sideways)..=floor(one.max(other) + sideways);
            for x in self.walls_in_row(y, columns.clone()) {
                let centre = Cell::new(x, y).as_dvec2();
                nearest = nearest.min(distance_to_box(a - centre, b - centre, HALF_A_WALL));
            }
            let Some(cliffs) = self.cliffs() else { continue };
            for (edges, across) in [(&cliffs.east, DVec2::X / 2.0), (&cliffs.south, DVec2::Y / 2.0)] {
                for x in edges.walls_in_row(y, columns.clone()) {
                    let centre = Cell::new(x, y).as_dvec2() + across;
                    nearest = nearest.min(distance_to_box(a - centre, b - centre, HALF_A_WALL - across));
                }
            }
        }
        nearest
    }

    /// The same for a point that is at least `limit` from the map's edge. Only the first wall to either side of it
    /// in each row can be the nearest, so this is far quicker in a wide place.
    fn nearest_to_point(&self, point: DVec2, limit: f64) -> f64 {
        let own = cell_at(point);
        let mut least_squared = f64::INFINITY;
        for step in [-1, 1] {
            let mut cell = own + Cell::Y * step.max(0);
            while self.contains(cell) {
                let above_or_below = ((point.y - f64::from(cell.y)).abs() - 0.5).max(0.0);
                if above_or_below >= limit || above_or_below * above_or_below >= least_squared {
                    break;
                }
                let [left, right] = if self.is_wall(cell) { [cell.x; 2] } else { self.walls_beside(cell) };
                let aside = ((point.x - f64::from(left)).abs().min((point.x - f64::from(right)).abs()) - 0.5)
                    .max(0.0);
                least_squared = least_squared.min(aside * aside + above_or_below * above_or_below);
                cell.y += step;
            }
        }
        limit.min(least_squared.sqrt())
    }

    /// Whether the segment `a`-`b` keeps `clearance`, which is above zero, from every wall.
    pub fn is_clear(&self, a: DVec2, b: DVec2, clearance: f64) -> bool {
        self.nearest_wall(a, b, clearance, clearance) >= clearance
    }

    /// The least distance from the line through `points` to a wall, or `limit` if no wall is nearer.
    pub fn line_clearance(&self, points: &[DVec2], limit: f64) -> f64 {
        let first = points[0];
        let last = points[points.len() - 1];
        if points.len() <= 2 {
            return self.segment_clearance(first, last, limit);
        }
        // No point is further from the chord than this, so one query along it often settles them all.
        let deviation =
            points.iter().map(|&point| distance_to_segment(point, first, last)).fold(0.0, f64::max);
        if deviation < 1e-12 {
            return self.segment_clearance(first, last, limit);
        }
        if deviation < limit + 1.0 && self.is_clear(first, last, limit + deviation) {
            return limit;
        }
        let middle = points.len() / 2;
        let first_half = self.line_clearance(&points[..=middle], limit);
        self.line_clearance(&points[middle..], first_half)
    }

    /// The distance from `point` to the nearest wall, however far that is.
    pub fn point_clearance(&self, point: DVec2) -> f64 {
        let mut limit = 1.0;
        loop {
            let nearest = self.segment_clearance(point, point, limit);
            if nearest < limit {
                return nearest;
            }
            limit *= 4.0;
        }
    }

    /// The least distance from the line through `points` to a wall.
    pub fn least_clearance(&self, points: &[DVec2]) -> f64 {
        // A few points give a low limit to start with, which lets most of the line be skipped.
        let mut limit = self.point_clearance(points[0]);
        for &point in points.iter().rev().step_by(1 + points.len() / 32) {
            limit = self.segment_clearance(point, point, limit);
        }
        self.line_clearance(points, limit)
    }

    /// The floor cells up to `reach` cells from `point`, each with the square of its centre's distance.
    pub(crate) fn floor_around(&self, point: DVec2, reach: i32) -> impl Iterator<Item = (Cell, f64)> {
        let around = (-reach..=reach)
            .flat_map(move |y| (-reach..=reach).map(move |x| cell_at(point) + Cell::new(x, y)));
        around
            .filter(|&cell| !self.is_wall(cell))
            .map(move |cell| (cell, cell.as_dvec2().distance_squared(point)))
    }

    /// The floor cell whose centre is nearest to `point`, among those up to `reach` cells away.
    pub fn nearest_floor(&self, point: DVec2, reach: i32) -> Option<Cell> {
        self.floor_around(point, reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    /// How far `point` is from the floor, as far as four cells; zero on it.
    pub fn depth_in_wall(&self, point: DVec2) -> f64 {
        let to_floor =
            |cell: Cell| distance_to_box(point - cell.as_dvec2(), point - cell.as_dvec2(), HALF_A_WALL);
        [0, 1, 4].into_iter().find_map(|reach| self.nearest_floor(point, reach)).map_or(4.0, to_floor)
    }

    /// This map with a wall wherever a cell's centre is within `distance` of one.
    pub fn inflated(&self, distance: f64) -> Self {
        self.inflated_rows(distance, self.cleared(), 0..=self.height() - 1)
    }

    /// The same, given what an `earlier` map of this size was `inflated` to.
    pub(crate) fn inflated_since(&self, distance: f64, earlier: &Self, inflated: &Self) -> Self {
        let (top, bottom) =
            earlier.changes(self).fold((self.height(), -1), |(top, _), cell| (top.min(cell.y), cell.y));
        if earlier.cliffs().is_some() {
            return self.inflated(distance);
        }
        self.inflated_rows(distance, inflated.clone(), top..=bottom)
    }

    /// Recomputes the rows of `inflated` that are within `distance` of the rows `changed`.
    fn inflated_rows(&self, distance: f64, inflated: Self, changed: RangeInclusive<i32>) -> Self {
        if distance < 0.5 {
            return self.clone();
        }
        let Some(cliffs) = self.cliffs() else {
            return self.dilated_rows(distance, 0.5, inflated, changed);
        };
        // The end of a cliff can be too near to a step, though not to either of its cells.
        let halves = self.inflated_in_halves(distance);
        let every_other = |offset: Cell| {
            let mut points = self.cleared();
            for y in 0..self.height() {
                points.set_row(y, (0..).map(|x| halves.is_wall(2 * Cell::new(x, y) + offset)));
            }
            points
        };
        let mut inflated = every_other(Cell::ZERO);
        inflated.cliffs = Some(Arc::new(Cliffs {
            east: every_other(Cell::X),
            south: every_other(Cell::Y),
            corners: every_other(Cell::ONE).union(&cliffs.corners),
        }));
        inflated
    }

    /// The centres, edges and corners of the cells as a map of their own, at doubled coordinates, with a wall
    /// wherever such a point is within `distance` of one.
    pub(crate) fn inflated_in_halves(&self, distance: f64) -> Self {
        let mut touching = Self::all_floor(2 * self.size() - 1);
        for y in 0..touching.height() {
            let rows = [self.row(y / 2), self.row((y + 1) / 2)];
            let word = |index: usize| rows.iter().fold(0, |word, row| word | row.get(index).unwrap_or(&0));
            let spare_bits = (-touching.width()).rem_euclid(64);
            let target = touching.row_mut(y);
            for (index, target) in target.iter_mut().enumerate() {
                let cells = ((u128::from(word(index / 2 + 1)) << 64 | u128::from(word(index / 2)))
                    >> (index % 2 * 32)) as u64;
                *target = spread(cells) | spread(cells | cells >> 1) << 1;
            }
            target[target.len() - 1] &= u64::MAX >> spare_bits;
        }
        self.visit_cliffs(Cell::ZERO, self.size(), |[from, to]| {
            for point in [from, from.midpoint(to), to] {
                touching.set_wall((2.0 * point).as_ivec2(), true);
            }
        });
        // The point of a wall that is nearest to one of these points is one of them too.
        touching.dilated_rows(2.0 * distance, 0.0, touching.cleared(), 0..=touching.height() - 1)
    }

    /// The same as `inflated_rows`, for walls that reach `half_side` from their centres.
    fn dilated_rows(
        &self,
        distance: f64,
        half_side: f64,
        mut inflated: Self,
        changed: RangeInclusive<i32>,
    ) -> Self {
        let gap = |cells: i32| (f64::from(cells) - half_side).max(0.0);
        let reach = (distance + half_side) as i32;
        let offsets: Vec<(i32, i32)> = (-reach..=reach)
            .flat_map(|dy| (0..=reach).map(move |dx| (dx, dy)))
            .filter(|&(dx, dy)| gap(dx).hypot(gap(dy.abs())) <= distance)
            .collect();
        for y in (changed.start() - reach).max(0)..self.height().min(changed.end() + reach + 1) {
            if y < reach || y >= self.height() - reach {
                inflated.set_row(y, std::iter::repeat(true));
                continue;
            }
            let target = inflated.row_mut(y);
            target.fill(0);
            for &(dx, dy) in &offsets {
                let source = self.row(y + dy);
                let word = |index: usize| u128::from(source.get(index).copied().unwrap_or(0));
                for (index, target) in target.iter_mut().enumerate() {
                    let from_left = (word(index) << 64 | word(index.wrapping_sub(1))) >> (64 - dx);
                    let from_right = (word(index + 1) << 64 | word(index)) >> dx;
                    *target |= (from_left | from_right) as u64;
                }
            }
            target[target.len() - 1] &= u64::MAX >> (-self.width()).rem_euclid(64);
            for x in (0..reach).chain(self.width() - reach..self.width()) {
                inflated.set_wall(Cell::new(x, y), true);
            }
        }
        inflated
    }
}

/// The low 32 bits of `bits`, each at twice its position.
fn spread(bits: u64) -> u64 {
    let mut bits = bits & 0xffff_ffff;
    bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}

/// How far along `a`-`b`, from 0 to 1, the point nearest to `point` is.
#[inline]
pub fn nearest_fraction(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    ((point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// The distance from `point` to the segment `a`-`b`.
#[inline]
pub fn distance_to_segment(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    point.distance(a + (b - a) * nearest_fraction(point, a, b))
}

/// The distance from the segment `a`-`b` to the box from `-half` to `half`.
#[inline]
fn distance_to_box(a: DVec2, b: DVec2, half: DVec2) -> f64 {
    let normal = (b - a).perp();
    let offset = a.dot(normal);
    let half_extent = normal.abs().dot(half);
    if a.min(b).cmple(half).all() && a.max(b).cmpge(-half).all() && offset.abs() <= half_extent {
        return 0.0;
    }
    // They are nearest at an end of the segment, or at the corner that faces it.
    let to_end = |end: DVec2| (end.abs() - half).max(DVec2::ZERO).length_squared();
    let corner = half.copysign(normal * offset);
    let to_corner = corner.distance_squared(a + (b - a) * nearest_fraction(corner, a, b));
    to_end(a).min(to_end(b)).min(to_corner).sqrt()
}
