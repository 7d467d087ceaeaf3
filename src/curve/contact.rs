//! The walls to either side of a short segment, as the relaxation needs them: how far, where, and which way.
//!
//! A segment is nearest to a wall at one of its ends or at a corner of the wall. Its far end is the next
//! segment's start, so each side has two contacts.

use glam::DVec2;

use crate::map::{Cell, Grid, cell_at};

/// A wall that is more nearly ahead or behind than this, as a cosine, is beside another segment.
const LEAST_FACING: f64 = 0.3;
/// Along a straight wall many contacts tie. Within this the first wins, so that rounding does not choose.
const TIE: f64 = 1e-9;

/// Where a wall is nearest to a segment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// How far away it is; negative if the segment cuts into it.
    pub distance: f64,
    /// The place on the segment, from 0 to 1.
    pub share: f64,
    /// The direction that leads away from the wall.
    pub away: DVec2,
}

impl Contact {
    const NONE: Self = Self { distance: f64::INFINITY, share: 0.0, away: DVec2::ZERO };
}

/// The walls on one side of a segment. Where there is none, the distance is infinite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    /// The nearest to its start.
    pub at_start: Contact,
    /// The nearest corner beside it.
    pub corner: Contact,
}

impl Side {
    pub(super) const OPEN: Self = Self { at_start: Contact::NONE, corner: Contact::NONE };

    pub(super) fn nearest(&self) -> &Contact {
        if self.corner.distance < self.at_start.distance - TIE { &self.corner } else { &self.at_start }
    }
}

/// The walls within `reach` of the segment `a`-`b`. The first side is that of its direction's `perp`.
pub(super) fn sides(walls: &Grid, a: DVec2, b: DVec2, reach: f64) -> [Side; 2] {
    let mut sides = [Side::OPEN; 2];
    let along = b - a;
    let per_length_squared = 1.0 / along.length_squared();
    let normal = along.perp() * per_length_squared.sqrt();
    let to_corner = (normal + TIE).signum();
    // A square, or with no size a point.
    let mut offer = |centre: DVec2, half_side: f64| {
        let start = a - centre;
        let is_second = start.dot(normal) > 0.0;
        let side = &mut sides[usize::from(is_second)];
        let inwards = if is_second { normal } else { -normal };

        let from_corner = start - to_corner * if is_second { half_side } else { -half_side };
        let across = from_corner.dot(inwards);
        // No part of it is nearer than this corner is to the segment's line.
        if across >= side.corner.distance.max(side.at_start.distance).min(reach) {
            return;
        }
        let share = -from_corner.dot(along) * per_length_squared;
        if (-TIE..=1.0 + TIE).contains(&share) && across < side.corner.distance - TIE {
            side.corner = Contact { distance: across, share, away: inwards };
        }

        let outside = start - start.clamp(DVec2::splat(-half_side), DVec2::splat(half_side));
        let squared = outside.length_squared();
        let nearest = side.at_start.distance.min(reach);
        if squared == 0.0 && across < nearest {
            side.at_start = Contact { distance: across, share: 0.0, away: inwards };
        } else if squared > 0.0 && squared < nearest * nearest.abs() - TIE {
            let distance = squared.sqrt();
            if outside.dot(inwards) >= LEAST_FACING * distance {
                side.at_start = Contact { distance, share: 0.0, away: outside / distance };
            }
        }
    };
    let low = cell_at(a.min(b) - reach);
    let high = cell_at(a.max(b) + reach);
    let column = cell_at(a.midpoint(b)).x;
    for y in low.y..=high.y {
        // In each row, the first wall to the left and to the right hide the others.
        let row = walls.walls_from(Cell::new(column - 32, y));
        let left = column - 1 - (row as u32).leading_zeros() as i32;
        let right = column + 1 + (row >> 33).trailing_zeros() as i32;
        if left >= low.x {
            offer(Cell::new(left, y).as_dvec2(), 0.5);
        }
        if right <= high.x {
            offer(Cell::new(right, y).as_dvec2(), 0.5);
        }
        if row >> 32 & 1 == 1 {
            offer(Cell::new(column, y).as_dvec2(), 0.5);
        }
    }
    walls.visit_cliffs(low, high, |[from, to]| {
        for point in [from, to, a.clamp(from, to)] {
            offer(point, 0.0);
        }
    });
    sides
}
