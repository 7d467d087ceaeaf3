//! Values that change along the line: colours, opacity and width.

use std::fmt;
use std::str::FromStr;

use color::{Oklab, OpaqueColor, Srgb};

use super::GradientMode;
use super::position::{Position, place};

/// An sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The colour that is written `#rrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// Each channel from 0 to 1.
    pub fn unit(self) -> [f32; 3] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }

    /// Each channel from 0 to 1, then `opacity`.
    pub fn with(self, opacity: f32) -> [f32; 4] {
        let [red, green, blue] = self.unit();
        [red, green, blue, opacity]
    }

    /// Its coordinates in the space where `mode` mixes.
    pub fn mixable(self, mode: GradientMode) -> [f32; 3] {
        match mode {
            GradientMode::Perceptual => OpaqueColor::<Srgb>::new(self.unit()).convert::<Oklab>().components,
            GradientMode::Blend | GradientMode::Fixed => self.unit(),
        }
    }

    pub(crate) fn mix(self, other: Self, fraction: f32, mode: GradientMode) -> [f32; 3] {
        let mixed = glam::Vec3::from(self.mixable(mode)).lerp(other.mixable(mode).into(), fraction).into();
        match mode {
            GradientMode::Perceptual => OpaqueColor::<Oklab>::new(mixed)
                .convert::<Srgb>()
                .components
                .map(|channel| channel.clamp(0.0, 1.0)),
            GradientMode::Blend | GradientMode::Fixed => mixed,
        }
    }
}

impl From<[f32; 3]> for Rgb {
    fn from(unit: [f32; 3]) -> Self {
        Self(unit.map(|channel| (channel * 255.0).round() as u8))
    }
}

impl FromStr for Rgb {
    type Err = color::ParseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let color = color::parse_color(text)?.to_alpha_color::<Srgb>().to_rgba8();
        // Opacity has keys of its own, and would be lost here.
        if color.a == u8::MAX {
            Ok(Self([color.r, color.g, color.b]))
        } else {
            Err(color::ParseError::WrongNumberOfHexDigits)
        }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A value of the width curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Width {
    /// What `ribbon.width` is multiplied by.
    pub factor: f64,
    /// The slopes into and out of the key. Without them it heads straight for its neighbours.
    pub slopes: Option<[f64; 2]>,
}

/// A value at a position along the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key<T> {
    /// Where it is.
    pub at: Position,
    /// The value there.
    pub value: T,
}

/// At least one key, as a scene states them: those from the start and the agent, the fractions, then those from
/// the goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Keys<T>(Vec<Key<T>>);

impl<T: Copy> Keys<T> {
    /// Sorts `keys`, of which there is at least one.
    pub fn new(keys: impl IntoIterator<Item = (impl Into<Position>, T)>) -> Self {
        let mut keys: Vec<_> = keys.into_iter().map(|(at, value)| Key { at: at.into(), value }).collect();
        assert!(!keys.is_empty(), "a curve needs a key");
        keys.sort_by(|a, b| a.at.order(b.at));
        Self(keys)
    }

    /// The same keys, in the same order, on a line of `length` with the agent `agent` tiles along it.
    pub(crate) fn placed(&self, length: f64, agent: f64) -> PlacedKeys<T> {
        let positions: Vec<Position> = self.iter().map(|key| key.at).collect();
        let placed = place(&positions, length, agent).into_iter().zip(self.iter());
        PlacedKeys(placed.map(|(t, key)| PlacedKey { t, value: key.value }).collect())
    }
}

impl<T> std::ops::Deref for Keys<T> {
    type Target = [Key<T>];

    fn deref(&self) -> &[Key<T>] {
        &self.0
    }
}

impl Keys<Width> {
    /// A curve of straight pieces through `(position, factor)`.
    pub fn straight(keys: impl IntoIterator<Item = (impl Into<Position>, f64)>) -> Self {
        Self::new(keys.into_iter().map(|(at, factor)| (at, Width { factor, slopes: None })))
    }

    /// The stretch of `t` that the slopes into and out of key `index` are stated over. Between two fractions
    /// that is the whole line. Any other piece states them over itself, so it has one shape on every line.
    pub(crate) fn slope_runs(&self, placed: &PlacedKeys<Width>, index: usize) -> [f64; 2] {
        [index.wrapping_sub(1), index + 1].map(|other| match self.get(other) {
            Some(key) if key.at.is_distance() || self[index].at.is_distance() => {
                (placed[other].t - placed[index].t).abs().max(1e-12)
            }
            _ => 1.0,
        })
    }

    /// Like [`Self::placed`], with every slope stated over the whole line.
    pub(crate) fn placed_with_slopes(&self, length: f64, agent: f64) -> PlacedKeys<Width> {
        let mut placed = self.placed(length, agent);
        for index in 0..self.len() {
            if let Some([into, out]) = self[index].value.slopes {
                let runs = self.slope_runs(&placed, index);
                placed.0[index].value.slopes = Some([into / runs[0], out / runs[1]]);
            }
        }
        placed
    }
}

/// A key on one line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedKey<T> {
    /// The position, from 0 at the line's start to 1 at its end. It can lie beyond either.
    pub t: f64,
    /// The value there.
    pub value: T,
}

/// At least one key, in order of `t`. Before the first and after the last, the value is constant.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedKeys<T>(Vec<PlacedKey<T>>);

impl<T: Copy> PlacedKeys<T> {
    /// The keys on either side of `t`, and how far it is from the first to the second.
    pub(crate) fn around(&self, t: f64, mode: GradientMode) -> (PlacedKey<T>, PlacedKey<T>, f64) {
        let next = self.0.partition_point(|key| key.t <= t);
        let from = self.0[next.saturating_sub(1)];
        let to = self.0[next.min(self.0.len() - 1)];
        let blends = to.t > from.t && mode != GradientMode::Fixed;
        (from, to, if blends { (t - from.t) / (to.t - from.t) } else { 1.0 })
    }
}

impl<T> std::ops::Deref for PlacedKeys<T> {
    type Target = [PlacedKey<T>];

    fn deref(&self) -> &[PlacedKey<T>] {
        &self.0
    }
}

impl PlacedKeys<Width> {
    /// The slopes into and out of key `index`, whether it states them or not.
    pub fn slopes(&self, index: usize) -> [f64; 2] {
        let key = self[index];
        let towards = |other: Option<&PlacedKey<Width>>| match other {
            Some(other) if other.t != key.t => (other.value.factor - key.value.factor) / (other.t - key.t),
            _ => 0.0,
        };
        key.value
            .slopes
            .unwrap_or_else(|| [towards(self.get(index.wrapping_sub(1))), towards(self.get(index + 1))])
    }

    /// The cubic Hermite curve through the keys at `t`, never below zero.
    pub fn value_at(&self, t: f64) -> f64 {
        let (from, to, fraction) = self.around(t, GradientMode::Blend);
        let rise = to.value.factor - from.value.factor;
        // How far each slope departs from the straight piece, over the whole piece.
        let bend = |key: PlacedKey<Width>, side: usize| {
            key.value.slopes.map_or(0.0, |slopes| slopes[side] * (to.t - from.t) - rise)
        };
        let bulge = fraction * (1.0 - fraction) * ((1.0 - fraction) * bend(from, 1) - fraction * bend(to, 0));
        (from.value.factor + rise * fraction + bulge).max(0.0)
    }

    /// A tight upper bound on the curve.
    pub fn peak(&self) -> f64 {
        const STEPS: u32 = 32;
        let between = self.array_windows().flat_map(|[from, to]| {
            (1..STEPS).map(|step| {
                self.value_at(from.t + (to.t - from.t) * f64::from(step) / f64::from(STEPS)) * 1.01
            })
        });
        self.iter().map(|key| key.value.factor).chain(between).fold(0.0, f64::max)
    }
}
