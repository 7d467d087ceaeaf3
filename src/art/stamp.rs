//! A sprite as it is placed: turned, stretched and tinted.

use std::ops::{Mul, Range};
use std::sync::Arc;

use glam::{DAffine2, DVec2, Vec4};

use super::bitmap::unit_color;
use super::canvas::{Canvas, blend};
use super::{Bounds, Sprite};

/// A texel whose centre is on an edge goes with what is left of it or above it.
const TIE_BREAK: f64 = 1e-6;

/// Red, green, blue and opacity, by which a sprite's are multiplied. 1 leaves a channel as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint(pub Vec4);

impl Tint {
    /// The tint that changes nothing.
    pub const WHITE: Self = Self(Vec4::ONE);

    /// The tint that only fades.
    pub fn of_opacity(opacity: f64) -> Self {
        Self(Vec4::ONE.with_w(opacity as f32))
    }

    /// Reads `#rrggbb` or `#aarrggbb`, with or without the `#`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim_start_matches('#');
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some(Self(unit_color([red, green, blue, u8::MAX]))),
            8 => Some(Self(unit_color([red, green, blue, alpha]))),
            _ => None,
        }
    }

    /// It as a premultiplied colour. A tint can only darken.
    pub fn premultiplied(self) -> Vec4 {
        let color = Vec4::select(self.0.is_finite_mask(), self.0, Vec4::ONE).clamp(Vec4::ZERO, Vec4::ONE);
        color.with_w(1.0) * color.w
    }
}

impl Default for Tint {
    fn default() -> Self {
        Self::WHITE
    }
}

impl Mul for Tint {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }
}

/// A sprite with its place relative to an anchor. One stamp serves every cell that holds the same tile.
pub struct Stamp {
    sprite: Arc<Sprite>,
    /// From pixels around the anchor to the sprite, which spans 0 to 1.
    to_sprite: DAffine2,
    /// Premultiplied.
    tint: Vec4,
    bounds: Bounds,
    /// How many mip levels the sprite is shrunk by.
    shrink: i32,
    /// Whether its edges run along those of the texels.
    is_upright: bool,
}

impl Stamp {
    /// `transform` leads from the sprite's pixels, measured from its centre, to pixels around the anchor.
    pub fn new(sprite: Arc<Sprite>, transform: DAffine2, tint: Tint) -> Self {
        let from_sprite = transform
            * DAffine2::from_scale(sprite.size().as_dvec2())
            * DAffine2::from_translation(DVec2::splat(-0.5));
        let to_sprite = from_sprite.inverse();
        let has_area = from_sprite.is_finite() && to_sprite.is_finite();
        let unit = Bounds::sized(DVec2::ZERO, DVec2::ONE);
        Self {
            sprite,
            to_sprite,
            tint: tint.premultiplied(),
            bounds: if has_area { unit.transformed(from_sprite) } else { Bounds::EMPTY },
            shrink: (-transform.matrix2.determinant().abs().log2() / 2.0).round().clamp(-32.0, 32.0) as i32,
            is_upright: [transform.x_axis, transform.y_axis]
                .iter()
                .all(|axis| axis.abs().min_element() <= 1e-6 * axis.length()),
        }
    }

    /// The stamp that stretches `sprite` over `bounds`.
    pub fn filling(sprite: Arc<Sprite>, bounds: Bounds, tint: Tint) -> Self {
        let scale = bounds.size() / sprite.size().as_dvec2();
        Self::new(sprite, DAffine2::from_scale_angle_translation(scale, 0.0, bounds.center()), tint)
    }

    /// The box around it, from its anchor.
    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub(super) fn area(&self) -> f64 {
        self.bounds.size().element_product()
    }

    /// Its premultiplied colour from far away.
    pub(super) fn mean_color(&self) -> Vec4 {
        unit_color(self.sprite.mip(u32::MAX).pixels()[0]) * self.tint
    }

    #[inline]
    pub(super) fn draw(&self, canvas: &mut Canvas, anchor: DVec2) {
        let placed = self.bounds.moved(anchor);
        if !placed.overlaps(canvas.bounds) {
            return;
        }
        canvas.is_blank = false;
        let is_reduced = canvas.window.level > 0;
        let [across, down] = [0, 1].map(|axis| Span {
            low: (placed.low[axis] - canvas.bounds.low[axis]) * canvas.texels_per_px,
            high: (placed.high[axis] - canvas.bounds.low[axis]) * canvas.texels_per_px,
            side: canvas.window.size[axis],
            is_reduced,
        });
        let mip = if is_reduced { canvas.window.level.saturating_add_signed(self.shrink) } else { 0 };
        if self.is_upright {
            self.draw_upright(canvas, mip, across, down);
        } else {
            self.draw_turned(canvas, mip, across, down, anchor);
        }
    }

    /// Each column and each row of texels has one of the sprite's, so that a texel costs one addition.
    fn draw_upright(&self, canvas: &mut Canvas, mip: u32, across: Span, down: Span) {
        let bitmap = self.sprite.mip(mip);
        let pixels = bitmap.pixels();
        let source_along = |step: DVec2| {
            let axis = usize::from(step.y.abs() > step.x.abs());
            let count = bitmap.size()[axis];
            let stride = if axis == 0 { 1 } else { bitmap.size().x };
            move |(share, coverage): (f64, f32)| {
                let share = if step[axis] < 0.0 { 1.0 - share } else { share };
                ((((share * f64::from(count)) as u32).min(count - 1) * stride) as usize, coverage)
            }
        };
        let source_column = source_along(self.to_sprite.x_axis);
        let source_row = source_along(self.to_sprite.y_axis);
        let columns = across.texels();
        canvas.columns.clear();
        canvas.columns.extend(columns.clone().map(|x| source_column(across.sample(x))));
        for y in down.texels() {
            let (row, row_coverage) = source_row(down.sample(y));
            let tint = self.tint * row_coverage;
            let texels = &mut canvas.colors[(y * across.side + columns.start) as usize..];
            for (texel, &(column, coverage)) in texels.iter_mut().zip(&canvas.columns) {
                let pixel = pixels[row + column];
                if pixel[3] != 0 {
                    blend(texel, unit_color(pixel) * tint * coverage, across.is_reduced);
                }
            }
        }
    }

    fn draw_turned(&self, canvas: &mut Canvas, mip: u32, across: Span, down: Span, anchor: DVec2) {
        let bitmap = self.sprite.mip(mip);
        for y in down.texels() {
            for x in across.texels() {
                let share = self.to_sprite.transform_point2(canvas.center_of(x, y) - anchor);
                let at = (share * bitmap.size().as_dvec2()).as_uvec2();
                if share.min_element() >= 0.0 && at.cmplt(bitmap.size()).all() {
                    let color = unit_color(bitmap.pixels()[(at.y * bitmap.size().x + at.x) as usize]);
                    blend(
                        &mut canvas.colors[(y * across.side + x) as usize],
                        color * self.tint,
                        across.is_reduced,
                    );
                }
            }
        }
    }
}

/// Where a stamp lies along one axis of a canvas, in texels.
#[derive(Clone, Copy)]
struct Span {
    low: f64,
    high: f64,
    /// The length of the canvas.
    side: u32,
    /// At full size a texel is in or out by its centre, as in the editors. Otherwise it counts by its share.
    is_reduced: bool,
}

impl Span {
    #[inline]
    fn texels(self) -> Range<u32> {
        let [before, after] = if self.is_reduced { [0.0, 1.0 - TIE_BREAK] } else { [0.5 + TIE_BREAK; 2] };
        ((self.low + before) as u32).min(self.side)..((self.high + after) as u32).min(self.side)
    }

    /// How far along the stamp `texel` is, from 0 to 1, and how much of the texel it covers.
    #[inline]
    fn sample(self, texel: u32) -> (f64, f32) {
        let mut from = f64::from(texel);
        let mut to = from + 1.0;
        if self.is_reduced {
            from = from.max(self.low);
            to = to.min(self.high);
        }
        (((from + to) / 2.0 - TIE_BREAK - self.low) / (self.high - self.low), (to - from) as f32)
    }
}
