//! The texels that a part of the art is drawn into.

use glam::{DVec2, IVec2, UVec2, Vec4};

use super::Bounds;
use super::bitmap::color_bytes;

/// A part of the art at one scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Its top left corner, in its own texels from the art's origin.
    pub corner: IVec2,
    /// Its width and height in texels.
    pub size: UVec2,
    /// A texel is two to this power of the art's pixels wide.
    pub level: u32,
}

impl Window {
    /// The width of a texel, in the art's pixels.
    pub(super) fn texel_px(self) -> f64 {
        f64::from(1 << self.level)
    }

    /// What it shows, in the art's pixels.
    pub fn bounds(self) -> Bounds {
        Bounds::sized(self.corner.as_dvec2() * self.texel_px(), self.size.as_dvec2() * self.texel_px())
    }
}

/// One layer, while it is drawn.
pub(super) struct Canvas {
    pub window: Window,
    pub bounds: Bounds,
    pub texels_per_px: f64,
    /// Premultiplied, row by row.
    pub colors: Vec<Vec4>,
    pub is_blank: bool,
    /// Working memory of [`Stamp::draw`](super::Stamp::draw).
    pub columns: Vec<(usize, f32)>,
}

impl Canvas {
    pub fn blank(window: Window) -> Self {
        Self {
            window,
            bounds: window.bounds(),
            texels_per_px: window.texel_px().recip(),
            colors: vec![Vec4::ZERO; window.size.element_product() as usize],
            is_blank: true,
            columns: Vec::new(),
        }
    }

    /// The middle of a texel, in the art's pixels.
    pub fn center_of(&self, x: u32, y: u32) -> DVec2 {
        self.bounds.low + (UVec2::new(x, y).as_dvec2() + 0.5) * self.window.texel_px()
    }
}

/// Puts `color` on `texel`.
///
/// Where a texel stands for several pixels, tiles that meet in it each cover a part. Blending them as usual
/// would leave a seam, so the new one takes the room that is left, and only then hides what is there.
#[inline]
pub(super) fn blend(texel: &mut Vec4, color: Vec4, is_reduced: bool) {
    let room = 1.0 - color.w;
    let kept = match is_reduced {
        false => room,
        true if texel.w > room => room.max(0.0) / texel.w.max(f32::MIN_POSITIVE),
        true => 1.0,
    };
    *texel = color + *texel * kept;
}

/// A part of the art, drawn.
pub struct Patch {
    /// Premultiplied, row by row.
    pub(super) colors: Vec<Vec4>,
    /// How much of each texel the layers above the player cover.
    covers: Vec<f32>,
}

impl Patch {
    pub(super) fn blank(window: Window) -> Self {
        let count = window.size.element_product() as usize;
        Self { colors: vec![Vec4::ZERO; count], covers: vec![0.0; count] }
    }

    /// Lays `canvas` over it, and leaves that blank.
    pub(super) fn take_layer(&mut self, canvas: &mut Canvas, is_overhead: bool) {
        if std::mem::replace(&mut canvas.is_blank, true) {
            return;
        }
        if is_overhead {
            for (cover, color) in self.covers.iter_mut().zip(&canvas.colors) {
                *cover += (1.0 - *cover) * color.w;
            }
        }
        for (texel, color) in self.colors.iter_mut().zip(&mut canvas.colors) {
            blend(texel, std::mem::take(color), false);
        }
    }

    /// Its texels as `shaders/art.wgsl` reads them. The last byte runs up to 127 as the art becomes opaque, and
    /// on to 254 as it covers the line, so that one fetch gives both.
    pub fn packed(&self) -> Vec<[u8; 4]> {
        let pack = |(&color, &cover): (&Vec4, &f32)| {
            let both = if color.w > 0.99 { 1.0 + cover } else { color.w };
            color_bytes(color.with_w(both * 127.0 / 255.0))
        };
        self.colors.iter().zip(&self.covers).map(pack).collect()
    }
}
