//! Which parts of the art a view needs, and at which scales.

use std::collections::VecDeque;

use glam::{DAffine2, DMat2, DVec2, DVec3, IVec2, UVec2, Vec3Swizzles};

use crate::art::{Bounds, Window};
use crate::camera::{NEAR, View, lifted};
use crate::frame::StageArt;

/// The side of a page, in texels. As in `shaders/art.wgsl`.
pub const PAGE_SIDE: u32 = 128;
/// A page is stored with the last row and column of its neighbours, so that the four texels of a filter are together.
pub const STORED_SIDE: u32 = PAGE_SIDE + 1;
/// Beyond this level, positions would overflow.
const LAST_LEVEL: u32 = 22;
/// `shaders/art.wgsl` starts to blend a level with the one below it where a pixel is this many of its texels wide.
const FINER_BELOW: f64 = 0.8;

/// A square of the art at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Page {
    pub level: u32,
    pub index: IVec2,
}

impl Page {
    pub fn window(self) -> Window {
        Window {
            corner: self.index * PAGE_SIDE as i32 - 1,
            size: UVec2::splat(STORED_SIDE),
            level: self.level,
        }
    }

    fn children(self) -> [Self; 4] {
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|offset| Self { level: self.level - 1, index: 2 * self.index + offset })
    }
}

/// A view of the art.
pub struct Sight<'a> {
    view: &'a View,
    /// The part of the image that is being drawn, in tiles right of and above its centre, at the camera's target.
    tile: Bounds,
    /// The lowest and the highest that the art lies.
    heights: [f64; 2],
    extent: Bounds,
    px_from_floor: DMat2,
    floor_from_px: DAffine2,
}

impl<'a> Sight<'a> {
    /// `tile` is the part of the image that is being drawn, in pixels.
    pub fn new(art: &StageArt, view: &'a View, tile: Bounds, heights: [f64; 2]) -> Self {
        let scale = DAffine2::from_scale(DVec2::new(1.0, -1.0) * view.tiles_per_pixel());
        Self {
            view,
            tile: tile.grown(2.0).moved(-view.size / 2.0).transformed(scale),
            heights,
            extent: art.art.extent(),
            px_from_floor: art.px_from_floor.matrix2,
            floor_from_px: art.px_from_floor.inverse(),
        }
    }

    /// The pages that the shader will look for, the coarsest first, and no more than `most`.
    pub fn pages(&self, most: usize) -> Vec<Page> {
        let level = self.coarsest_level();
        let side = f64::from(PAGE_SIDE << level);
        let reach = self.extent.grown(f64::from(1 << level));
        let [first, last] = [reach.low, reach.high].map(|corner| (corner / side).floor().as_ivec2());
        let roots = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        let mut waiting: VecDeque<Page> = roots.map(|index| Page { level, index }).collect();
        let mut pages = Vec::new();
        while pages.len() < most
            && let Some(page) = waiting.pop_front()
        {
            let Some(depth) = self.nearest_depth(page) else { continue };
            pages.push(page);
            if page.level > 0 && self.pixel_width(depth) < FINER_BELOW * f64::from(1 << page.level) {
                waiting.extend(page.children());
            }
        }
        pages
    }

    /// One at which the art fits on a page, and which suits the camera's target however far away that is.
    fn coarsest_level(&self) -> u32 {
        let texel_px =
            (self.extent.size().max_element() / f64::from(PAGE_SIDE)).max(2.0 * self.pixel_width(0.0));
        (texel_px.log2().ceil() as u32).min(LAST_LEVEL)
    }

    /// The least depth of the art on `page`, unless that is out of view.
    fn nearest_depth(&self, page: Page) -> Option<f64> {
        let texel_px = f64::from(1 << page.level);
        let area = page.window().bounds().intersection(self.extent.grown(texel_px));
        if area.size().min_element() == 0.0 {
            return None;
        }
        let local = |corner: DVec2| {
            self.heights.map(|height| {
                self.view.local_point(lifted(self.floor_from_px.transform_point2(corner), height))
            })
        };
        let corners = area.corners().map(local);
        let corners = corners.as_flattened();
        let is_beyond = |is_outside: &dyn Fn(DVec3, f64) -> bool| {
            corners.iter().all(|&corner| is_outside(corner, self.view.spread(corner.z)))
        };
        let is_out_of_view = is_beyond(&|_, spread| spread < NEAR)
            || (0..2).any(|axis| {
                is_beyond(&|corner, spread| corner[axis] < self.tile.low[axis] * spread)
                    || is_beyond(&|corner, spread| corner[axis] > self.tile.high[axis] * spread)
            });
        (!is_out_of_view).then(|| corners.iter().map(|corner| corner.z).fold(f64::MAX, f64::min))
    }

    /// How many of the art's pixels one of the image's spans at `depth`, at the least.
    fn pixel_width(&self, depth: f64) -> f64 {
        let spread = self.view.spread(depth).max(NEAR);
        // A flat floor is foreshortened. A hillside may face the camera.
        let is_flat = self.heights == [0.0; 2];
        let stretch = if is_flat { (spread / self.view.camera.pitch.sin().max(1e-3)).max(1.0) } else { 1.0 };
        let across = self.px_from_floor * self.view.right.xz();
        let along = self.px_from_floor * self.view.ahead() * stretch;
        (across * across + along * along).max_element().sqrt() * self.view.tiles_per_pixel() * spread
    }
}
