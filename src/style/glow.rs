//! How a ribbon's glow suits the floor that it lies on.

/// A glow stronger than this turns the ribbon's middle white.
pub const CORE_GLOW: f64 = 0.65;

/// The light around a ribbon whose `ribbon.glow` is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// How bright it is.
    pub strength: f32,
    /// How much it covers the floor, where 0 only adds light.
    pub alpha: f32,
    /// How dark the floor is made under an additive ribbon.
    pub backing: f32,
    /// How white the ribbon's middle turns.
    pub core: f32,
}

impl Glow {
    /// On a dark floor.
    pub const ON_DARK: Self = Self { strength: 1.0, alpha: 0.3, backing: 0.0, core: 0.8 };
    /// On a light floor, which added light would only turn white.
    pub const ON_LIGHT: Self = Self { strength: 0.6, alpha: 1.0, backing: 0.72, core: 0.6 };
}
