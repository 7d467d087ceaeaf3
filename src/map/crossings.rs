//! The cells that a segment passes over, in order.

use glam::DVec2;

use super::{Cell, cell_at};

/// Each cell under the segment `a`-`b`, with the shares of the segment at which it is entered and left. Where the
/// segment goes through a corner, one of the cells beside it comes too, with no length.
pub(crate) fn crossings(a: DVec2, b: DVec2) -> impl Iterator<Item = (Cell, [f64; 2])> {
    let along = b - a;
    let step = Cell::new(if along.x < 0.0 { -1 } else { 1 }, if along.y < 0.0 { -1 } else { 1 });
    let mut cell = cell_at(a);
    let mut entered = 0.0;
    std::iter::from_fn(move || {
        if entered >= 1.0 {
            return None;
        }
        let to_edges = cell.as_dvec2() + step.as_dvec2() / 2.0 - a;
        let share_at = |to_edge: f64, along: f64| if along == 0.0 { f64::INFINITY } else { to_edge / along };
        let [by_x, by_y] = [share_at(to_edges.x, along.x), share_at(to_edges.y, along.y)];
        let left = by_x.min(by_y).clamp(entered, 1.0);
        let crossing = (cell, [entered, left]);
        cell += step * if by_x < by_y { Cell::X } else { Cell::Y };
        entered = left;
        Some(crossing)
    })
}
