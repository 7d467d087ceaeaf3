//! The parts of the image that a pass needs to cover. A software adapter pays for every pixel, even an empty one.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use crate::camera::{NEAR, View};

/// The side of the squares that an area is made of, in pixels.
const SQUARE: u32 = 32;
/// A long capsule is covered in at most this many boxes.
const MAX_PARTS: f64 = 32.0;

/// Pixels of the tile that is being drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub(super) corner: UVec2,
    pub(super) size: UVec2,
}

/// A set of squares of one tile of the image.
pub(super) struct ScreenArea<'a> {
    view: &'a View,
    tile: Rect,
    columns: u32,
    is_covered: Vec<bool>,
}

impl<'a> ScreenArea<'a> {
    /// Nothing of `tile`, whose corner is a pixel of `view`.
    pub(super) fn empty(view: &'a View, tile: Rect) -> Self {
        let squares = tile.size.map(|side| side.div_ceil(SQUARE));
        Self { view, tile, columns: squares.x, is_covered: vec![false; squares.element_product() as usize] }
    }

    pub(super) fn add_all(&mut self) {
        self.is_covered.fill(true);
    }

    /// Adds all that is within `radius` tiles, and then `margin_px` pixels, of the line between `ends`.
    pub(super) fn add_capsule(&mut self, ends: [DVec3; 2], radius: f64, margin_px: f64) {
        let [Some(from), Some(to)] = ends.map(|end| self.disc_around(end, radius, margin_px)) else {
            let is_behind = |end: &DVec3| self.view.spread(self.view.local_point(*end).z + radius) < 0.0;
            if !ends.iter().all(is_behind) {
                self.add_all();
            }
            return;
        };
        let reach = from.z.max(to.z);
        let parts = (from.xy().distance(to.xy()) / f64::from(2 * SQUARE)).ceil().clamp(1.0, MAX_PARTS);
        for part in 0..parts as u32 {
            let [one, other] = [part, part + 1].map(|end| from.xy().lerp(to.xy(), f64::from(end) / parts));
            self.add_box(one.min(other) - reach, one.max(other) + reach);
        }
    }

    /// Adds all that is within `margin_px` pixels of the convex hull of `corners`.
    pub(super) fn add_hull(&mut self, corners: &[DVec3], margin_px: f64) {
        let Some(pixels) =
            corners.iter().map(|&corner| self.view.project(corner)).collect::<Option<Vec<_>>>()
        else {
            return self.add_all();
        };
        for y in (0..self.tile.size.y).step_by(SQUARE as usize) {
            let middle = f64::from(self.tile.corner.y + y + SQUARE / 2);
            let reach = f64::from(SQUARE / 2) + margin_px;
            // The hull is widest in this row where the line between two of its corners enters it or ends.
            let mut left = f64::INFINITY;
            let mut right = f64::NEG_INFINITY;
            for from in &pixels {
                for to in &pixels {
                    let rise = from.y.clamp(middle - reach, middle + reach) - from.y;
                    let share = if rise == 0.0 { 0.0 } else { rise / (to.y - from.y) };
                    if (0.0..=1.0).contains(&share) {
                        left = left.min(from.lerp(*to, share).x);
                        right = right.max(from.lerp(*to, share).x);
                    }
                }
            }
            self.add_box(DVec2::new(left - margin_px, middle), DVec2::new(right + margin_px, middle));
        }
    }

    /// Adds all that is within `margin_px` pixels of the part of a box, with these `corners`, that is nearer than `depth`.
    pub(super) fn add_nearer_part(&mut self, corners: &[DVec3; 8], depth: f64, margin_px: f64) {
        let beyond = corners.map(|corner| self.view.local_point(corner).z - depth);
        let mut low = DVec2::INFINITY;
        let mut high = DVec2::NEG_INFINITY;
        for from in (0..8).filter(|&index| beyond[index] < 0.0) {
            // Corners whose numbers differ in one bit share an edge.
            for to in [from, from ^ 1, from ^ 2, from ^ 4] {
                let share = if beyond[to] > 0.0 { beyond[from] / (beyond[from] - beyond[to]) } else { 0.0 };
                let Some(pixel) = self.view.project(corners[from].lerp(corners[to], share)) else {
                    return self.add_all();
                };
                low = low.min(pixel);
                high = high.max(pixel);
            }
        }
        if low.is_finite() {
            self.add_box(low - margin_px, high + margin_px);
        }
    }

    /// The part of it that is in `other`, and the rest.
    pub(super) fn split_by(&self, other: &Self) -> [Self; 2] {
        [true, false].map(|is_inside| {
            let squares = self.is_covered.iter().zip(&other.is_covered);
            Self { is_covered: squares.map(|(&own, &theirs)| own && theirs == is_inside).collect(), ..*self }
        })
    }

    /// The area as rectangles that do not overlap.
    pub(super) fn rects(&self) -> Vec<Rect> {
        self.rects_where(true)
    }

    /// The same for the rest of the tile.
    pub(super) fn rects_outside(&self) -> Vec<Rect> {
        self.rects_where(false)
    }

    fn rects_where(&self, is_covered: bool) -> Vec<Rect> {
        let mut rects: Vec<Rect> = Vec::new();
        for (y, row) in (0..).zip(self.is_covered.chunks(self.columns as usize)) {
            let mut x = 0;
            for run in row.chunk_by(bool::eq) {
                let corner = UVec2::new(x, y) * SQUARE;
                x += run.len() as u32;
                if run[0] != is_covered {
                    continue;
                }
                let size = (UVec2::new(x, y + 1) * SQUARE).min(self.tile.size) - corner;
                match rects.last_mut() {
                    Some(last)
                        if last.corner + last.size == corner + size.with_y(0) && last.size.x == size.x =>
                    {
                        last.size.y += size.y;
                    }
                    _ => rects.push(Rect { corner, size }),
                }
            }
        }
        rects
    }

    /// The pixel and the radius of a disc that holds a sphere, as `disc_around` in `shaders/view.wgsl` finds them.
    fn disc_around(&self, centre: DVec3, radius: f64, margin_px: f64) -> Option<DVec3> {
        let view = self.view;
        let local = view.local_point(centre);
        let nearest = view.spread(local.z - radius);
        let pixel = view.project(centre).filter(|_| nearest >= NEAR)?;
        let stretch = (local.xy() / view.spread(local.z) * view.convergence()).extend(1.0).length();
        Some(pixel.extend((radius / (nearest * view.tiles_per_pixel()) + margin_px) * stretch))
    }

    fn add_box(&mut self, low: DVec2, high: DVec2) {
        let rows = self.is_covered.len() as u32 / self.columns;
        let squares = UVec2::new(self.columns, rows);
        let in_squares = |pixel: DVec2| (pixel - self.tile.corner.as_dvec2()) / f64::from(SQUARE);
        let low = in_squares(low).as_uvec2().min(squares);
        let high = in_squares(high).ceil().as_uvec2().clamp(low, squares);
        for y in low.y..high.y {
            self.is_covered[(y * self.columns) as usize..][low.x as usize..high.x as usize].fill(true);
        }
    }
}
