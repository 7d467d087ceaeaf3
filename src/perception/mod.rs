//! How different two colours look, with each kind of colour vision.

mod dichromat;
mod difference;

use std::sync::LazyLock;

use color::{ColorSpace, Srgb};
use glam::DVec3;
use serde::Serialize;

use crate::scene::Vision;
pub use dichromat::Dichromat;
pub use difference::{ciede2000, lab, luminance_ratio};

/// How far two colours are apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Contrast {
    /// Their CIEDE2000 difference: about 1 is just noticeable, and black and white are 100 apart.
    pub difference: f64,
    /// The WCAG 2 ratio of their luminances, from 1 to 21.
    pub ratio: f64,
}

impl Contrast {
    /// That of two sRGB colours, as they are seen with `vision`.
    pub fn between(one: [u8; 3], other: [u8; 3], vision: Vision) -> Self {
        let [one, other] = [one, other].map(|color| seen(color, vision));
        Self { difference: ciede2000(lab(one), lab(other)), ratio: luminance_ratio(one, other) }
    }
}

/// The linear light that looks to a typical eye as the sRGB `color` does with `vision`.
pub fn seen(color: [u8; 3], vision: Vision) -> DVec3 {
    static LINEAR: LazyLock<[f64; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| Srgb::to_linear_srgb([byte as f32 / 255.0; 3])[0].into())
    });
    let light = DVec3::from(color.map(|byte| LINEAR[usize::from(byte)]));
    Dichromat::of(vision).map_or(light, |dichromat| dichromat.sees(light))
}
