//! The values that a ribbon's style is made of: colours, keys, textures and modes.

mod glow;
mod keys;
mod position;
mod texture;

use crate::choice::choice;
pub use glow::{CORE_GLOW, Glow};
pub use keys::{Key, Keys, PlacedKey, PlacedKeys, Rgb, Width};
pub use position::{Anchor, Position, PositionError};
pub use texture::{EmbeddedTexture, TextureSource};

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
        /// Repeated at its own shape, as high as the ribbon is wide. With a pattern, once in each repeat of that.
        Natural = "natural",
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

/// Half a dash's length, in periods.
pub const DASH: f64 = 0.32;
/// An arrowhead's length, in widths of the line where it starts.
pub const ARROW_LENGTH: f64 = 1.9;
/// An arrowhead's width, in widths of the line where it starts.
pub const ARROW_WIDTH: f64 = 2.2;
/// The share of `ribbon.reach` that its soft end takes.
pub const SOFT_END_SHARE: f64 = 1.0 / 3.0;
/// The most tiles that it takes.
pub const LONGEST_SOFT_END: f64 = 3.0;
/// The shortest period that is drawn as whole pieces, in pixels. A finer pattern is cut out of the band.
pub const MIN_STAMP_PX: f64 = 4.0;
