//! A layer of tiles on a grid, at two bytes a cell.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{DAffine2, DVec2, IVec2, Vec4};

use super::canvas::Canvas;
use super::{Bounds, Stamp};

/// Tiles that are no larger than this many texels, in cells no larger than one, are drawn as their mean colours.
const DISTANT_TILE_TEXELS: f64 = 4.0;

/// Which of two tiles that overlap is drawn first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawOrder {
    /// Row by row.
    Rows {
        /// Whether each row starts at its right end.
        leftwards: bool,
        /// Whether the last row is first.
        upwards: bool,
    },
    /// By `x + y` and then by `x`, which on an isometric map is from the back to the front.
    Diagonals,
}

/// A grid of tiles.
pub struct Tiles {
    /// For each cell 0, or one more than the index of its stamp. A row with nothing in it may be empty.
    rows: Vec<Vec<u16>>,
    size: IVec2,
    /// Each is anchored at its cell's corner. There is none for a tile without an image.
    stamps: Vec<Option<Stamp>>,
    px_from_cells: DAffine2,
    order: DrawOrder,
    /// The box around all the stamps.
    reach: Bounds,
    /// The colour of a cell from far away, by what it holds.
    distant_colors: OnceLock<Vec<Vec4>>,
}

impl Tiles {
    /// `px_from_cells` leads from the grid, with the corners of cells on whole numbers.
    pub fn new(
        rows: Vec<Vec<u16>>,
        stamps: Vec<Option<Stamp>>,
        px_from_cells: DAffine2,
        order: DrawOrder,
    ) -> Self {
        let size = IVec2::new(rows.iter().map(Vec::len).max().unwrap_or(0) as i32, rows.len() as i32);
        let reach = stamps.iter().flatten().map(Stamp::bounds).fold(Bounds::EMPTY, Bounds::union);
        Self { rows, size, stamps, px_from_cells, order, reach, distant_colors: OnceLock::new() }
    }

    pub(super) fn bounds(&self) -> Bounds {
        let anchors = Bounds::sized(DVec2::ZERO, (self.size - 1).as_dvec2()).transformed(self.px_from_cells);
        Bounds { low: anchors.low + self.reach.low, high: anchors.high + self.reach.high }
    }

    pub(super) fn area(&self) -> f64 {
        let areas: Vec<u64> = self.by_slot(|stamp| stamp.area().min(u32::MAX.into()).ceil() as u64);
        self.rows.iter().flatten().map(|&slot| areas[usize::from(slot)]).sum::<u64>() as f64
    }

    /// A table with an entry for each number that a cell can hold.
    fn by_slot<T: Default>(&self, of_stamp: impl Fn(&Stamp) -> T) -> Vec<T> {
        let entries = self.stamps.iter().map(|stamp| stamp.as_ref().map(&of_stamp).unwrap_or_default());
        std::iter::once(T::default()).chain(entries).collect()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        if !self.bounds().overlaps(canvas.bounds) {
            return;
        }
        let texel_px = canvas.window.texel_px();
        if self.cell_area() <= texel_px * texel_px
            && self.reach.size().max_element() <= DISTANT_TILE_TEXELS * texel_px
        {
            return self.draw_distant(canvas);
        }
        let anchors =
            Bounds { low: canvas.bounds.low - self.reach.high, high: canvas.bounds.high - self.reach.low };
        let cells = anchors.transformed(self.px_from_cells.inverse());
        let [columns, rows] = self.clipped(cells.low.floor(), cells.high.floor() + 1.0);
        match self.order {
            DrawOrder::Rows { leftwards, upwards } => {
                for y in in_order(&rows, upwards).filter(|&y| !self.rows[y].is_empty()) {
                    for x in in_order(&columns, leftwards) {
                        self.draw_cell(canvas, x, y);
                    }
                }
            }
            DrawOrder::Diagonals => {
                for sum in columns.start + rows.start..columns.end + rows.end {
                    let first = columns.start.max((sum + 1).saturating_sub(rows.end));
                    for x in first..columns.end.min(sum + 1 - rows.start) {
                        self.draw_cell(canvas, x, sum - x);
                    }
                }
            }
        }
    }

    fn cell_area(&self) -> f64 {
        self.px_from_cells.matrix2.determinant().abs()
    }

    /// The columns and the rows from `low` up to `high` that the grid has.
    #[inline]
    fn clipped(&self, low: DVec2, high: DVec2) -> [Range<usize>; 2] {
        let clip = |along: f64, side: i32| (along as usize).min(side as usize);
        [
            clip(low.x, self.size.x)..clip(high.x, self.size.x),
            clip(low.y, self.size.y)..clip(high.y, self.size.y),
        ]
    }

    #[inline]
    fn draw_cell(&self, canvas: &mut Canvas, x: usize, y: usize) {
        if let Some(index) = self.rows[y].get(x).and_then(|slot| slot.checked_sub(1))
            && let Some(stamp) = &self.stamps[usize::from(index)]
        {
            stamp.draw(canvas, self.px_from_cells.transform_point2(DVec2::new(x as f64, y as f64)));
        }
    }

    /// Gives each texel the mean of the cells under it, which costs one addition a cell.
    fn draw_distant(&self, canvas: &mut Canvas) {
        let colors = self.distant_colors.get_or_init(|| {
            self.by_slot(|stamp| {
                let color = stamp.mean_color() * (stamp.area() / self.cell_area()) as f32;
                color / color.w.max(1.0)
            })
        });
        let cells_from_px = self.px_from_cells.inverse();
        let side = canvas.window.texel_px() / self.cell_area().sqrt();
        let size = canvas.window.size;
        // Casts round towards zero, and much faster than `floor` does. This keeps the numbers above zero.
        let bias = f64::from(1 << 30);
        let rounded = |point: DVec2| (point + bias + 0.5).as_i64vec2().as_dvec2() - bias;
        canvas.is_blank = false;
        for y in 0..size.y {
            for x in 0..size.x {
                let center = cells_from_px.transform_point2(canvas.center_of(x, y));
                let low = rounded(center - side / 2.0);
                let high = rounded(center + side / 2.0).max(low + 1.0);
                let [columns, rows] = self.clipped(low, high);
                let mut sum = Vec4::ZERO;
                for row in &self.rows[rows] {
                    for &slot in row.get(columns.clone()).unwrap_or_default() {
                        sum += colors[usize::from(slot)];
                    }
                }
                canvas.colors[(y * size.x + x) as usize] = sum / (high - low).element_product() as f32;
            }
        }
    }
}

fn in_order(range: &Range<usize>, is_reversed: bool) -> impl Iterator<Item = usize> {
    range.clone().map(move |index| if is_reversed { range.start + range.end - 1 - index } else { index })
}
