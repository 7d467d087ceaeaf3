//! The colours of the stage in each theme.

use glam::Vec4;

use crate::scene::Theme;
use crate::style::Rgb;

/// The costs of a road, plain floor, grass, mud and water.
const NAMED_COSTS: [f64; 5] = [0.5, 1.0, 1.5, 4.0, 10.0];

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
    /// The top of a wall that is far from any floor.
    pub wall_core: Rgb,
    /// The edge of a top.
    pub wall_rim: Rgb,
    /// The side of a wall.
    pub wall_side: Rgb,
    /// The side of the slab under the floor.
    pub slab_side: Rgb,
    /// The side of a cliff, and of the slab under hills.
    pub cliff: Rgb,
    /// What the lowest and the highest ground are multiplied by.
    pub heights: [[f32; 3]; 2],
    /// The floor of a road, and of grass, mud and water.
    pub terrain: [Rgb; 4],
    /// The tint of searched cells.
    pub highlight: Rgb,
    /// The start's marker.
    pub start: Rgb,
    /// The goal's marker.
    pub goal: Rgb,
    /// The markers of via cells.
    pub via: Rgb,
}

impl Palette {
    /// What a cell of `cost` lays over the floor, premultiplied. Costs between the named ones blend, by their ratios.
    pub fn cost_tint(&self, cost: f64) -> [u8; 4] {
        let [road, grass, mud, water] = self.terrain.map(|color| Vec4::from(color.with(1.0)));
        let tints = [road, Vec4::ZERO, grass, mud, water];
        let above = NAMED_COSTS.partition_point(|&named| named < cost).clamp(1, NAMED_COSTS.len() - 1);
        let [low, high] = [NAMED_COSTS[above - 1], NAMED_COSTS[above]];
        let tint = tints[above - 1].lerp(tints[above], (cost / low).log(high / low).clamp(0.0, 1.0) as f32);
        (tint * 255.0).round().to_array().map(|channel| channel as u8)
    }

    /// The colour of level floor that has `cost`.
    pub fn floor_of(&self, cost: f64) -> Rgb {
        let tint = self.cost_tint(cost);
        let bare = |channel: usize| u16::from(self.floor.0[channel]) * u16::from(255 - tint[3]) / 255;
        Rgb(std::array::from_fn(|channel| tint[channel].saturating_add(bare(channel) as u8)))
    }
}

impl Theme {
    /// Its colours.
    pub fn palette(self) -> Palette {
        let hex = Rgb::hex;
        match self {
            Self::Dark => Palette {
                sky: [hex(0x0f1220), hex(0x1a1e31)],
                floor: hex(0x2b3452),
                grid_line: hex(0x3a4568),
                shade: hex(0x7c7f98),
                wall_top: hex(0x56648f),
                wall_core: hex(0x161a2b),
                wall_rim: hex(0x7f8ebd),
                wall_side: hex(0x404b76),
                slab_side: hex(0x232945),
                cliff: hex(0x3d3446),
                heights: [[0.88, 0.9, 0.95], [1.65, 1.62, 1.45]],
                terrain: [hex(0x6b6659), hex(0x2c5240), hex(0x4d3524), hex(0x154a80)],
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
                wall_core: hex(0xcdd6e3),
                wall_rim: hex(0xffffff),
                wall_side: hex(0xc4c5d0),
                slab_side: hex(0xb3a68f),
                cliff: hex(0xa08a72),
                heights: [[0.8, 0.83, 0.84], [1.0, 1.0, 1.0]],
                terrain: [hex(0xb4b2b0), hex(0xa9c986), hex(0xa8825c), hex(0x7db6e0)],
                highlight: hex(0x57aee6),
                start: hex(0x0fb396),
                goal: hex(0xf03e75),
                via: hex(0xe69a12),
            },
        }
    }
}
