//! Turning shapes into wall cells.
//!
//! A shape takes the cells whose centres it covers, so a passage over a tile wide keeps a cell of floor.
//! That alone would lose thin walls. So wherever a shape still lies across the step between two floor
//! cells, one of the two becomes wall, and a closed barrier stays closed. Taking every touched cell
//! instead would close the doors in walls that were drawn off the grid.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2Swizzles};

use super::canvas::Canvas;
use super::outline::{Outline, centers};
use crate::map::Cell;

/// A step is also tried this far to either side. If both are barred, it only leads through a crack.
const CRACK: f64 = 0.125;

// What is known about the step from a cell to the next one, as bits.
const BARRED_MIDDLE: u8 = 1;
const BARRED_BEFORE: u8 = 2;
const BARRED_AFTER: u8 = 4;
const NEARER_TO_NEXT: u8 = 8;

/// Adds the walls that `outlines` make.
pub fn draw(outlines: &[&Outline], canvas: &mut Canvas) {
    let size = canvas.size();
    let mut spans = vec![];
    for outline in outlines {
        let (low, high) = outline.bounds();
        for y in centers(low.y, high.y, size.y) {
            outline.spans_at(f64::from(y) + 0.5, &mut spans);
            for &[enter, leave] in &spans {
                let columns = centers(enter, leave, size.x);
                canvas.row_mut(y as usize)[columns.start as usize..columns.end as usize].fill(true);
            }
        }
    }
    for direction in [Cell::X, Cell::Y] {
        Steps::barred_by(outlines, canvas, direction).close(canvas);
    }
    for outline in outlines {
        mark_if_missed(outline, canvas);
    }
}

/// The steps in one direction between floor cells that shapes lie across.
struct Steps {
    direction: Cell,
    width: usize,
    flags: Vec<u8>,
    /// The cells that have any flag.
    flagged: Vec<Cell>,
}

impl Steps {
    fn barred_by(outlines: &[&Outline], canvas: &Canvas, direction: Cell) -> Self {
        let flags = vec![0; canvas.cells().len()];
        let mut steps = Self { direction, width: canvas.width(), flags, flagged: vec![] };
        for outline in outlines {
            if direction == Cell::X {
                steps.add(outline, canvas, |cell| cell);
            } else {
                steps.add(&outline.mapped(DVec2::yx), canvas, IVec2::yx);
            }
        }
        steps
    }

    /// Notes the steps along rows that `outline` bars. `to_map` undoes any swap of its axes.
    fn add(&mut self, outline: &Outline, canvas: &Canvas, to_map: impl Fn(Cell) -> Cell) {
        let (low, high) = outline.bounds();
        let mut spans = vec![];
        for (shift, flag) in [(0.0, BARRED_MIDDLE), (-CRACK, BARRED_BEFORE), (CRACK, BARRED_AFTER)] {
            for y in centers(low.y - shift, high.y - shift, to_map(canvas.size()).y) {
                outline.spans_at(f64::from(y) + 0.5 + shift, &mut spans);
                for &[enter, leave] in &spans {
                    for edge in [enter, leave] {
                        let x = (edge - 0.5).ceil() - 1.0;
                        let is_nearer_to_next = enter.midpoint(leave) >= x + 1.0;
                        let side = if is_nearer_to_next { NEARER_TO_NEXT } else { 0 };
                        self.flag(to_map(Cell::new(x as i32, y)), flag | side, canvas);
                    }
                }
            }
        }
    }

    fn flag(&mut self, cell: Cell, flags: u8, canvas: &Canvas) {
        if canvas.get(cell) == Some(false) && canvas.get(cell + self.direction) == Some(false) {
            let known = &mut self.flags[cell.y as usize * self.width + cell.x as usize];
            if *known == 0 {
                self.flagged.push(cell);
            }
            *known |= flags;
        }
    }

    fn flags_at(&self, cell: Cell) -> u8 {
        self.flags[cell.y as usize * self.width + cell.x as usize]
    }

    /// Whether the step from `cell`, which is on the map, is barred.
    fn is_barred(&self, cell: Cell) -> bool {
        let flags = self.flags_at(cell);
        flags & BARRED_MIDDLE != 0 || flags & BARRED_BEFORE != 0 && flags & BARRED_AFTER != 0
    }

    /// Makes a wall on one side of each: the nearer, unless that is all the width that a passage has.
    fn close(&self, canvas: &mut Canvas) {
        for &cell in self.flagged.iter().filter(|&&cell| self.is_barred(cell)) {
            let (previous, next) = (cell - self.direction, cell + self.direction);
            if canvas.get(cell) == Some(true) || canvas.get(next) == Some(true) {
                continue;
            }
            let is_narrow = canvas.get(previous).is_some_and(|wall| wall || self.is_barred(previous));
            let next_is_narrow = canvas.get(next + self.direction) == Some(true) || self.is_barred(next);
            let is_crack = self.flags_at(cell) & BARRED_MIDDLE == 0;
            let takes_next = if is_narrow == next_is_narrow || is_crack {
                self.flags_at(cell) & NEARER_TO_NEXT != 0
            } else {
                is_narrow
            };
            canvas.mark(if takes_next { next } else { cell });
        }
    }
}

/// Gives a cell to a small shape that stands free between the centres, such as a post.
fn mark_if_missed(outline: &Outline, canvas: &mut Canvas) {
    let (low, high) = outline.bounds();
    let size = high - low;
    if size.max_element() > 1.0 || size.min_element() < CRACK {
        return;
    }
    let cell = outline.center().floor().as_ivec2();
    let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| cell.saturating_add(Cell::new(x, y))));
    // Beside a wall it could close a passage, and the wall already keeps the line away.
    if around.into_iter().all(|near| canvas.get(near) != Some(true)) {
        canvas.mark(cell);
    }
}

/// About the cells that `outline` takes by itself on a map of `size`, as runs along rows.
pub fn runs(outline: &Outline, size: IVec2) -> Vec<(i32, Range<i32>)> {
    let (low, high) = outline.bounds();
    let cell_of = |point: DVec2| {
        let cell = point.floor().as_ivec2();
        let is_on_map = cell.cmpge(Cell::ZERO).all() && cell.cmplt(size).all();
        is_on_map.then(|| (cell.y, cell.x..cell.x + 1))
    };
    let (mut runs, mut spans) = (vec![], vec![]);
    for y in centers(low.y, high.y, size.y) {
        let middle = f64::from(y) + 0.5;
        outline.spans_at(middle, &mut spans);
        for &[enter, leave] in &spans {
            match centers(enter, leave, size.x) {
                none if none.is_empty() => runs.extend(cell_of(DVec2::new(enter.midpoint(leave), middle))),
                columns => runs.push((y, columns)),
            }
        }
    }
    let turned = outline.mapped(DVec2::yx);
    for x in centers(low.x, high.x, size.x) {
        let middle = f64::from(x) + 0.5;
        turned.spans_at(middle, &mut spans);
        let thin = spans.iter().filter(|&&[enter, leave]| centers(enter, leave, size.y).is_empty());
        runs.extend(thin.filter_map(|&[enter, leave]| cell_of(DVec2::new(middle, enter.midpoint(leave)))));
    }
    if runs.is_empty() {
        runs.extend(cell_of(outline.center()));
    }
    runs
}
