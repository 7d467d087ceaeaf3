//! What a level looks like: layers of placed sprites, and the compositor that draws any part of them at any scale.
//!
//! The whole picture never exists. A map holds two bytes a cell and its tiles' pixels once, so memory follows
//! the tilesets. Positions are in the level's own pixels, with y down.

mod bitmap;
mod bounds;
mod canvas;
mod scatter;
mod stamp;
mod tiles;

use std::fmt;

use glam::{DVec2, IVec2, UVec2};
use rayon::prelude::*;

use crate::limits::RENDERED_SIDE;
use crate::picture::Picture;
pub use bitmap::{Bitmap, IMAGE_EXTENSIONS, Sprite};
pub use bounds::Bounds;
use canvas::Canvas;
pub use canvas::{Patch, Window};
pub use scatter::{Placement, Scatter};
pub use stamp::{Stamp, Tint};
pub use tiles::{DrawOrder, Tiles};

/// Art further than this from the origin is cut off, in pixels: sixteen times the largest map of 64-pixel tiles.
pub const FURTHEST_PX: f64 = (1 << 22) as f64;
/// Rows that one thread draws at a time.
const STRIP_ROWS: u32 = 32;

/// Layers of pictures.
pub struct Art {
    /// What the level's editor exports as an image.
    pub frame: Bounds,
    /// The colour that the editor shows behind the layers.
    pub background: Option<Tint>,
    /// The areas of all its sprites, added up.
    pub area: f64,
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

/// One layer of art.
pub struct Layer {
    /// What it shows.
    pub content: Content,
    /// Whether the game draws it above the player.
    pub is_overhead: bool,
}

/// The sprites of a layer.
pub enum Content {
    /// One at most in each cell of a grid.
    Tiles(Tiles),
    /// Any number, anywhere.
    Scatter(Scatter),
}

impl Content {
    /// A box that holds all of it.
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Tiles(tiles) => tiles.bounds(),
            Self::Scatter(scatter) => scatter.bounds(),
        }
    }

    /// The areas of its sprites, added up.
    pub fn area(&self) -> f64 {
        match self {
            Self::Tiles(tiles) => tiles.area(),
            Self::Scatter(scatter) => scatter.area(),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        match self {
            Self::Tiles(tiles) => tiles.draw(canvas),
            Self::Scatter(scatter) => scatter.draw(canvas),
        }
    }
}

/// Art that is too large for one picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its art is {0} x {1} pixels, and a picture has 1 to {RENDERED_SIDE} pixels a side")]
pub struct PictureSizeError(u32, u32);

impl Art {
    /// The art that is just `bitmap`, with its top left corner at the origin.
    pub fn of_bitmap(bitmap: Bitmap) -> Self {
        let frame = Bounds::sized(DVec2::ZERO, bitmap.size().as_dvec2());
        let stamp = Stamp::filling(Sprite::new(bitmap.into()).into(), frame, Tint::WHITE);
        let content = Content::Scatter(Scatter::of_stamps(vec![stamp]));
        Self {
            frame,
            background: None,
            area: content.area(),
            layers: vec![Layer { content, is_overhead: false }],
        }
    }

    /// A box that holds all of it. Tall tiles and sprites may reach out of the frame.
    pub fn extent(&self) -> Bounds {
        let all = self.layers.iter().map(|layer| layer.content.bounds()).fold(self.frame, Bounds::union);
        all.intersection(Bounds { low: DVec2::splat(-FURTHEST_PX), high: DVec2::splat(FURTHEST_PX) })
    }

    /// Draws the part of it that is in `window`.
    pub fn compose(&self, window: Window) -> Patch {
        let mut patch = Patch::blank(window);
        let mut canvas = Canvas::blank(window);
        for layer in &self.layers {
            layer.content.draw(&mut canvas);
            patch.take_layer(&mut canvas, layer.is_overhead);
        }
        patch
    }

    /// Its frame, pixel for pixel, on a transparent background.
    pub fn picture(&self) -> Result<Picture, PictureSizeError> {
        let corner = self.frame.low.floor();
        let size = (self.frame.high.ceil() - corner).as_uvec2();
        if size.max_element() > RENDERED_SIDE || size.min_element() == 0 {
            return Err(PictureSizeError(size.x, size.y));
        }
        let mut picture = Picture::filled(size.into(), [0; 4]);
        let strips = picture.rgba.as_chunks_mut().0.par_chunks_mut((size.x * STRIP_ROWS) as usize);
        strips.enumerate().for_each(|(index, pixels)| {
            let corner = corner.as_ivec2().saturating_add(IVec2::Y * (index as u32 * STRIP_ROWS) as i32);
            let size = UVec2::new(size.x, pixels.len() as u32 / size.x);
            let patch = self.compose(Window { corner, size, level: 0 });
            for (pixel, color) in pixels.iter_mut().zip(patch.colors) {
                *pixel = bitmap::straight_bytes(color);
            }
        });
        Ok(picture)
    }
}

/// Art equals only itself, which takes no time to check.
impl PartialEq for Art {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Art {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Art({:?}, {} layers)", self.frame, self.layers.len())
    }
}
