//! Close views from above, and the pixels in them that a ribbon paints.
//!
//! A ribbon is read in lanes that run along it, each a pixel wide. An outline or a bright core is a lane that stands out
//! all the way, where a few odd pixels of busy art behind the line are not.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use crate::agent::Moment;
use crate::camera::{Camera, View};
use crate::frame::{Frame, Ribbon};
use crate::guide::Guide;
use crate::picture::Picture;
use crate::scene::{RibbonSettings, Scene, Vision};
use crate::style::{Pattern, TextureMode};

/// The tiles from one reading to the next.
pub const STEP: f64 = 0.5;
/// The ribbon is drawn this many pixels wide, so that a thin outline has a lane to itself.
const WIDTH_PX: f64 = 14.0;
/// The places that are looked at in each lane.
const LANE_SAMPLES: u32 = 12;
const LONGEST_LANE: f64 = 4.0;
/// On the way to a key of no opacity, the line is meant to vanish below this share of the other key's.
const FADED: f64 = 0.75;

/// The view straight down on `target`.
pub fn from_above(target: DVec3, pixels_per_tile: f64, size: DVec2) -> View {
    let span = size.y / pixels_per_tile;
    View::new(
        Camera { center: target.xz(), height: target.y, span, yaw: 0.0, pitch: FRAC_PI_2, lens: 0.0 },
        size,
    )
}

/// What is behind a line: the stage, without the agent and the markers.
pub fn bare_frame(view: View, scene: &Scene, guide: &Guide) -> Frame {
    let mut frame = Frame::through(view, scene, guide, &Moment::default());
    frame.ribbons.clear();
    frame.vision = Vision::Typical;
    if let Some(stage) = &mut frame.stage {
        stage.props = Default::default();
    }
    frame
}

/// All of the line of `scene`, before the agent moves.
pub fn whole_ribbon(scene: &Scene, guide: &Guide) -> Option<Ribbon> {
    let ribbon = Ribbon::new(scene, guide, &Moment::default()).filter(|ribbon| ribbon.line.length() > 0.0)?;
    Some(Ribbon { settings: RibbonSettings { reach: None, wireframe: false, ..ribbon.settings }, ..ribbon })
}

pub fn color_at(picture: &Picture, pixel: UVec2) -> [u8; 3] {
    let [red, green, blue, _] = picture.pixel(pixel.x, pixel.y);
    [red, green, blue]
}

pub fn opacity_at(picture: &Picture, pixel: UVec2) -> u8 {
    picture.pixel(pixel.x, pixel.y)[3]
}

/// How one ribbon is read.
pub struct Lanes<'a> {
    ribbon: &'a Ribbon,
    pub pixels_per_tile: f64,
    /// The length of a lane, which holds a whole repeat of the pattern.
    length: f64,
    /// The greatest opacity of its texture, out of 255.
    texture_peak: u8,
}

impl<'a> Lanes<'a> {
    pub fn of(ribbon: &'a Ribbon) -> Self {
        let settings = &ribbon.settings;
        let is_tiled = ribbon.texture.is_some() && settings.texture_mode == TextureMode::Tile;
        let repeats = is_tiled || settings.pattern != Pattern::Solid;
        let peak = |texture: &Picture| texture.rgba.iter().skip(3).step_by(4).copied().max();
        Self {
            ribbon,
            pixels_per_tile: (WIDTH_PX / ribbon.style().greatest_width()).clamp(1.0, 128.0),
            length: if repeats { settings.period.clamp(STEP, LONGEST_LANE) } else { STEP },
            texture_peak: ribbon.texture.as_deref().and_then(peak).unwrap_or(u8::MAX),
        }
    }

    /// The pixels that a view needs, to hold every lane of the readings on `tiles` of the line.
    pub fn room_for(&self, tiles: f64) -> f64 {
        ((tiles + self.length + self.ribbon.style().greatest_width()) * self.pixels_per_tile).ceil() + 4.0
    }

    /// The pixels of each lane around `distance`, where `alone` is the ribbon by itself in `view`. There are none where
    /// it is meant to vanish: in a fade, a taper or a hole of its texture.
    pub fn at(&self, distance: f64, view: &View, alone: &Picture) -> Vec<Vec<UVec2>> {
        let style = self.ribbon.style();
        let opacity = style.opacity_at(distance);
        let (before, after, _) = style.opacity.around(distance / style.length, style.settings.gradient_mode);
        let is_faded =
            before.value.min(after.value) == 0.0 && opacity < FADED * before.value.max(after.value);
        let width = style.width_at(distance);
        let count = (width * self.pixels_per_tile).round() as u32;
        if is_faded || count < 3 {
            return Vec::new();
        }

        let mut lanes = vec![Vec::new(); count as usize];
        for sample in 0..LANE_SAMPLES {
            let along = distance + self.length * ((f64::from(sample) + 0.5) / f64::from(LANE_SAMPLES) - 0.5);
            let along = along.clamp(0.0, style.length);
            let Some(middle) = view.project(self.ribbon.position_at(along)) else { continue };
            let across = DVec2::from_angle(self.ribbon.line.heading_at(along, 0.1)).perp();
            for (lane, number) in lanes.iter_mut().zip(0..count) {
                let pixel = middle + across * (f64::from(number) - f64::from(count - 1) / 2.0);
                lane.push(pixel.clamp(DVec2::ZERO, view.size - 1.0).as_uvec2());
            }
        }

        let peak = lanes.iter().flatten().map(|&pixel| opacity_at(alone, pixel)).max().unwrap_or(0);
        if peak == 0 || f64::from(peak) < opacity * f64::from(self.texture_peak) / 2.0 {
            return Vec::new();
        }
        for lane in &mut lanes {
            lane.retain(|&pixel| opacity_at(alone, pixel) > peak / 2);
        }
        let fullest = lanes.iter().map(Vec::len).max().unwrap_or(0);
        lanes.retain(|lane| 4 * lane.len() >= fullest);
        lanes
    }
}
