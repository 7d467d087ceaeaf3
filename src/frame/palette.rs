//! The colours of the stage in each theme.

use crate::scene::Theme;
use crate::style::Rgb;

/// The colours of a theme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// The background at the image's top and bottom.
    pub sky: [Rgb; 2],
    /// The floor in the sun.
    pub floor: Rgb,
    /// The lines between tiles.
    pub grid_line: Rgb,
    /// The colour that the darkest shadow multiplies a surface by.
    pub shade: Rgb,
    /// The top of a wall.
    pub wall_top: Rgb,
    /// The edge of that top.
    pub wall_rim: Rgb,
    /// The side of a wall.
    pub wall_side: Rgb,
    /// The side of the slab under the floor.
    pub slab_side: Rgb,
    /// The tint of searched cells.
    pub highlight: Rgb,
    /// The start's marker.
    pub start: Rgb,
    /// The goal's marker.
    pub goal: Rgb,
    /// The markers of via cells.
    pub via: Rgb,
}

impl Theme {
    /// Its colours.
    pub fn palette(self) -> Palette {
        let hex = Rgb::hex;
        match self {
            Self::Dark => Palette {
                sky: [hex(0x0f1220), hex(0x1a1e31)],
                floor: hex(0x232a42),
                grid_line: hex(0x323b59),
                shade: hex(0x7c7f98),
                wall_top: hex(0x4b5880),
                wall_rim: hex(0x7382b0),
                wall_side: hex(0x38426a),
                slab_side: hex(0x272e4b),
                highlight: hex(0x3f9fd8),
                start: hex(0x3ee6c4),
                goal: hex(0xff5f8f),
                via: hex(0xffcb52),
            },
            Self::Light => Palette {
                sky: [hex(0xdfe6ee), hex(0xc9d3e0)],
                floor: hex(0xe0d6c2),
                grid_line: hex(0xcbc0a9),
                shade: hex(0xb0aebc),
                wall_top: hex(0xf6f5f2),
                wall_rim: hex(0xffffff),
                wall_side: hex(0xc4c5d0),
                slab_side: hex(0xb3a68f),
                highlight: hex(0x57aee6),
                start: hex(0x0fb396),
                goal: hex(0xf03e75),
                via: hex(0xe69a12),
            },
        }
    }
}
