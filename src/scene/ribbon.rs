//! A ribbon's colour, opacity and width along the line. The shaders evaluate the same keys.

use super::RibbonSettings;
use crate::style::{ARROW_LENGTH, ARROW_WIDTH, Caps, Draw, TextureMode};

impl RibbonSettings {
    /// The sRGB colour, each channel from 0 to 1, at the share `t` of the line's length.
    pub fn color_at(&self, t: f64) -> [f32; 3] {
        let (from, to, share) = self.colors.around(t, self.gradient_mode);
        from.value.mix(to.value, share as f32, self.gradient_mode)
    }

    /// The opacity at `t`.
    pub fn opacity_at(&self, t: f64) -> f64 {
        let (from, to, share) = self.opacity.around(t, self.gradient_mode);
        from.value + (to.value - from.value) * share
    }

    /// The width in tiles at `t`.
    pub fn width_at(&self, t: f64) -> f64 {
        self.width * self.width_curve.value_at(t)
    }

    /// The length and width of the arrowhead on a line of `length`; zero unless there is one.
    pub fn arrowhead(&self, length: f64) -> (f64, f64) {
        if (self.caps, self.draw) != (Caps::Arrow, Draw::Clean) || length <= 0.0 {
            return (0.0, 0.0);
        }
        let width = self.width_at(1.0 - ARROW_LENGTH * self.width / length);
        ((ARROW_LENGTH * width).min(length), ARROW_WIDTH * width)
    }

    /// The texture coordinate along the ribbon at sample `index` of `count`, which is `distance` into `length`.
    pub fn texture_u(&self, index: usize, count: usize, distance: f64, length: f64) -> f64 {
        match self.texture_mode {
            TextureMode::Stretch => distance / length.max(f64::MIN_POSITIVE),
            TextureMode::Tile => distance / self.period,
            TextureMode::Spread => index as f64 / (count.max(2) - 1) as f64,
            TextureMode::Segment => index as f64,
        }
    }
}
