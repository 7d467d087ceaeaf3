//! How a ribbon looks along its length. The shaders evaluate the same keys; this is their twin on the CPU.

mod keys;
pub mod strip;
mod texture;

use crate::choice::choice;
use crate::scene::RibbonSettings;
pub use keys::{Key, Keys, Rgb, Width};
pub use texture::TextureSource;

choice! {
    /// Which way a ribbon faces.
    Align {
        /// Towards the eye.
        Camera = "camera",
        /// Up: it lies flat.
        Ground = "ground",
    }
}

choice! {
    /// How a ribbon is drawn.
    Draw {
        /// As the exact union of its segments, blended once.
        Clean = "clean",
        /// As a game engine draws it: two vertices a sample.
        Strip = "strip",
    }
}

choice! {
    /// The shapes that a ribbon is made of.
    Pattern {
        /// One unbroken band.
        Solid = "solid",
        /// Rounded dashes.
        Dashes = "dashes",
        /// Discs.
        Dots = "dots",
        /// Arrows that point to the goal.
        Chevrons = "chevrons",
    }
}

choice! {
    /// How a clean ribbon ends.
    Caps {
        /// In half discs.
        Round = "round",
        /// Cut square.
        Butt = "butt",
        /// In an arrowhead at the goal.
        Arrow = "arrow",
    }
}

choice! {
    /// How a gradient gets from one key to the next, as in Unity.
    GradientMode {
        /// Mixes the stored sRGB numbers.
        Blend = "blend",
        /// Takes the next key.
        Fixed = "fixed",
        /// Mixes in Oklab.
        Perceptual = "perceptual",
    }
}

choice! {
    /// How a texture is laid along a ribbon, as in Unity.
    TextureMode {
        /// Once over the whole length.
        Stretch = "stretch",
        /// Once every `ribbon.period`.
        Tile = "tile",
        /// Once over the whole line, with an equal share for each segment.
        Spread = "spread",
        /// Once for each segment.
        Segment = "segment",
    }
}

choice! {
    /// How a ribbon mixes with what is behind it.
    Blend {
        /// It covers it.
        Normal = "normal",
        /// It adds light, so black is invisible.
        Additive = "additive",
    }
}

/// An arrowhead's length, in widths of the line where it starts.
pub const ARROW_LENGTH: f64 = 1.9;
/// An arrowhead's width, in widths of the line where it starts.
pub const ARROW_WIDTH: f64 = 2.2;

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
