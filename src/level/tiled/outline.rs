//! Turning shapes into wall cells.
//!
//! Testing cell centres would lose thin walls, and taking every touched cell would close corridors
//! beside shapes drawn by hand. So a shape takes the cells that it reaches some way into, and a thin
//! one takes every cell that it crosses.

use std::ops::Range;

use glam::DVec2;

use crate::level::canvas::Canvas;
use crate::level::source::Budget;

/// How far into a cell a shape may reach without making it wall.
const OVERHANG: f64 = 0.125;
/// The same for thin shapes: only what rounding adds.
const ROUNDING: f64 = 1e-6;

/// A polygon or a line, in cells from the top left corner of the map.
pub struct Outline {
    pub corners: Vec<DVec2>,
    pub closed: bool,
}

impl Outline {
    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let closing = self.corners.last().zip(self.corners.first()).filter(|_| self.closed);
        self.corners.iter().zip(self.corners.iter().skip(1)).chain(closing).map(|(&from, &to)| (from, to))
    }

    fn bounds(&self) -> (DVec2, DVec2) {
        let widen = |(low, high): (DVec2, DVec2), &corner| (low.min(corner), high.max(corner));
        self.corners.iter().fold((DVec2::INFINITY, DVec2::NEG_INFINITY), widen)
    }

    pub fn center(&self) -> DVec2 {
        let (low, high) = self.bounds();
        low.midpoint(high)
    }

    /// The stretch of each cell, from its top or left side, that the shape has to touch.
    fn target(&self) -> Range<f64> {
        let first = self.corners.first().copied().unwrap_or_default();
        let twice_area: f64 = self.edges().map(|(from, to)| (from - first).perp_dot(to - first)).sum();
        let thickness = twice_area.abs() / self.edges().map(|(from, to)| from.distance(to)).sum::<f64>();
        if !self.closed || thickness < 4.0 * ROUNDING {
            // A line along a border belongs to the cells after it.
            -ROUNDING..1.0 - ROUNDING
        } else if thickness < 2.0 * OVERHANG {
            ROUNDING..1.0 - ROUNDING
        } else {
            OVERHANG..1.0 - OVERHANG
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, steps: &mut Budget) -> Result<(), String> {
        if !self.corners.iter().all(|corner| corner.is_finite()) {
            return Err("an object's position or size is not a finite number".into());
        }
        let (target, (low, high), width) = (self.target(), self.bounds(), canvas.width());
        let touched = |from: f64, to: f64, count: usize| {
            let end = ((to - target.start + 1.0).floor() as usize).min(count);
            ((from - target.end).ceil() as usize).min(end)..end
        };
        let rows = touched(low.y, high.y, canvas.height());
        steps.spend(
            (rows.len() as u64 + 1) * (self.corners.len() + touched(low.x, high.x, width).len() / 64) as u64,
        )?;
        let mut crossings = vec![];
        for y in rows {
            let row = canvas.row_mut(y);
            let mut fill = |a: f64, b: f64| row[touched(a.min(b), a.max(b), width)].fill(true);
            let (top, middle, bottom) = (y as f64 + target.start, y as f64 + 0.5, y as f64 + target.end);
            for (from, to) in self.edges().filter(|(a, b)| a.y.max(b.y) >= top && a.y.min(b.y) <= bottom) {
                let x_at = |y: f64| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                let clipped = |end: DVec2| {
                    if (top..=bottom).contains(&end.y) { end.x } else { x_at(end.y.clamp(top, bottom)) }
                };
                fill(clipped(from), clipped(to));
                if self.closed && (from.y <= middle) != (to.y <= middle) {
                    crossings.push(x_at(middle));
                }
            }
            crossings.sort_unstable_by(f64::total_cmp);
            crossings.as_chunks().0.iter().for_each(|&[enter, leave]| fill(enter, leave));
            crossings.clear();
        }
        Ok(())
    }
}
