//! A ribbon's colour, opacity and width along one line. The renderer, the editors and the exports all start here.

use super::RibbonSettings;
use crate::picture::Picture;
use crate::style::{
    ARROW_LENGTH, ARROW_WIDTH, Caps, Draw, LONGEST_SOFT_END, Pattern, PlacedKeys, Rgb, SOFT_END_SHARE,
    TextureMode, Width,
};

/// The range of `ribbon.period`.
pub(super) const PERIODS: [f64; 2] = [0.01, 100.0];

/// A ribbon's keys, placed on one line at one moment. Every distance is in tiles from the line's start.
#[derive(Clone, Debug)]
pub struct LineStyle<'a> {
    /// What it was made from.
    pub settings: &'a RibbonSettings,
    /// `ribbon.colors`.
    pub colors: PlacedKeys<Rgb>,
    /// `ribbon.opacity`.
    pub opacity: PlacedKeys<f64>,
    /// `ribbon.width_curve`.
    pub width_curve: PlacedKeys<Width>,
    /// The distance at which `t` is 0: the line's start, or with `ribbon.refit` the agent.
    pub start: f64,
    /// The tiles from there to the goal, where `t` is 1.
    pub length: f64,
}

impl RibbonSettings {
    /// The style of a line of `length` tiles, of which the agent has walked `eaten`.
    ///
    /// ```
    /// let mut scene = wayline::Scene::default();
    /// scene.assign("ribbon.opacity=[['agent', 0], ['agent+2', 1]]")?;
    /// assert_eq!(scene.ribbon.along(64.0, 30.0).opacity_at(31.0), 0.5);
    /// # Ok::<(), wayline::scene::SettingError>(())
    /// ```
    pub fn along(&self, length: f64, eaten: f64) -> LineStyle<'_> {
        let start = if self.refit { eaten } else { 0.0 };
        let length = length - start;
        let agent = eaten - start;
        LineStyle {
            settings: self,
            colors: self.colors.placed(length, agent),
            opacity: self.opacity.placed(length, agent),
            width_curve: self.width_curve.placed_with_slopes(length, agent),
            start,
            length,
        }
    }

    /// These settings with [`TextureMode::Natural`] worked out for `texture`, as a mode that engines have.
    pub fn laid(&self, texture: Option<&Picture>) -> Self {
        let mut laid = self.clone();
        if self.texture_mode != TextureMode::Natural {
            return laid;
        }
        let Some(texture) = texture else { return Self { texture_mode: TextureMode::Stretch, ..laid } };
        laid.texture_mode = TextureMode::Tile;
        if self.pattern == Pattern::Solid {
            let widest = self.width_curve.iter().map(|key| key.value.factor).fold(0.0, f64::max) * self.width;
            let length = widest * f64::from(texture.width) / f64::from(texture.height);
            laid.period = length.clamp(PERIODS[0], PERIODS[1]);
        }
        laid
    }

    /// Whether its texture counts the line's segments, and so depends on `curve.smooth`.
    pub(crate) fn counts_segments(&self) -> bool {
        matches!(self.texture_mode, TextureMode::Spread | TextureMode::Segment)
    }

    /// The tiles over which the line fades out before `ribbon.reach`, if that is set.
    pub fn soft_end(&self) -> Option<f64> {
        self.reach.map(|reach| (reach * SOFT_END_SHARE).min(LONGEST_SOFT_END))
    }

    /// What `ribbon.reach` multiplies the opacity by, `ahead` tiles from the agent.
    pub fn reach_fade(&self, ahead: f64) -> f64 {
        let Some((reach, soft_end)) = self.reach.zip(self.soft_end()) else { return 1.0 };
        let left = ((reach - ahead) / soft_end).clamp(0.0, 1.0);
        left * left * (3.0 - 2.0 * left)
    }

    /// The texture coordinate along the ribbon at sample `index` of `count`, which is `distance` into `length`.
    /// Ask it of settings that are [laid](Self::laid).
    pub fn texture_u(&self, index: usize, count: usize, distance: f64, length: f64) -> f64 {
        match self.texture_mode {
            TextureMode::Stretch => distance / length.max(f64::MIN_POSITIVE),
            TextureMode::Tile | TextureMode::Natural => distance / self.period,
            TextureMode::Spread => index as f64 / (count.max(2) - 1) as f64,
            TextureMode::Segment => index as f64,
        }
    }
}

impl LineStyle<'_> {
    fn t_at(&self, distance: f64) -> f64 {
        ((distance - self.start) / self.length.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// The distance to a key at `t`.
    pub fn distance_at(&self, t: f64) -> f64 {
        self.start + t * self.length
    }

    /// The sRGB colour at `distance`, each channel from 0 to 1.
    pub fn color_at(&self, distance: f64) -> [f32; 3] {
        let mode = self.settings.gradient_mode;
        let (from, to, share) = self.colors.around(self.t_at(distance), mode);
        from.value.mix(to.value, share as f32, mode)
    }

    /// The opacity that the keys give at `distance`.
    pub fn opacity_at(&self, distance: f64) -> f64 {
        let (from, to, share) = self.opacity.around(self.t_at(distance), self.settings.gradient_mode);
        from.value + (to.value - from.value) * share
    }

    /// The width in tiles at `distance`.
    pub fn width_at(&self, distance: f64) -> f64 {
        self.settings.width * self.width_curve.value_at(self.t_at(distance))
    }

    /// A width that the line never exceeds.
    pub fn greatest_width(&self) -> f64 {
        self.settings.width * self.width_curve.peak()
    }

    /// The length and width of the arrowhead; zero unless there is one.
    pub fn arrowhead(&self) -> (f64, f64) {
        let RibbonSettings { caps, draw, width, .. } = *self.settings;
        if (caps, draw) != (Caps::Arrow, Draw::Clean) || self.length <= 0.0 {
            return (0.0, 0.0);
        }
        let width = self.width_at(self.distance_at(1.0) - ARROW_LENGTH * width);
        ((ARROW_LENGTH * width).min(self.length), ARROW_WIDTH * width)
    }
}
