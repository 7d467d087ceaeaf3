//! What a look makes of any colour behind it.
//!
//! Every way of blending treats red, green and blue apart. So a sample line that is drawn over a few greys gives
//! its colours over everything, and a level need not be drawn again for each colour of the line.

use std::sync::Arc;

use glam::{DVec2, UVec2};

use super::LEAST_DIFFERENCE;
use super::lanes::{Lanes, STEP, bare_frame, color_at, from_above, opacity_at, whole_ribbon};
use crate::art::{Art, Bitmap};
use crate::frame::Frame;
use crate::guide::Guide;
use crate::level::art::LevelArt;
use crate::perception::Contrast;
use crate::render::{GpuError, Renderer};
use crate::scene::{RibbonSettings, Scene, Vision};

const SAMPLE: &str = "format = 2
map = { generator = 'empty', size = [64, 64] }
route.points = [[20, 32], [44, 32]]
stage.backdrop = 'grey'";
/// From black to white.
const GREYS: usize = 9;
/// The places along the sample that stand for the whole line.
const PLACES: usize = 12;

/// The colour of one lane over each of the greys.
type Curve = [[u8; 3]; GREYS];

pub struct Response {
    /// The lanes of each place.
    places: Vec<Vec<Curve>>,
}

impl Response {
    /// That of the look of `scene`, whose guide is `own`.
    pub fn of(renderer: &mut Renderer, scene: &Scene, own: &Guide) -> Result<Self, GpuError> {
        let mut sample = Scene::parse(SAMPLE).expect("the sample is a valid scene");
        sample.ribbon = RibbonSettings { texture: None, ..scene.ribbon.clone() };
        sample.curve.height = scene.curve.height;
        sample.stage.theme = scene.stage.theme;
        sample.stage.color_space = scene.stage.color_space;
        let mut guide = Guide::new(&sample).expect("the sample reads no file");
        guide.texture.clone_from(&own.texture);
        let ribbon = whole_ribbon(&sample, &guide).expect("the sample has a line");
        let lanes = Lanes::of(&ribbon);
        let length = ribbon.line.length();
        let size = DVec2::new(lanes.room_for(length), lanes.room_for(0.0));
        let view = from_above(ribbon.position_at(length / 2.0), lanes.pixels_per_tile, size);
        let frame =
            |guide: &Guide| Frame { ribbons: vec![ribbon.clone()], ..bare_frame(view, &sample, guide) };

        let alone = renderer.capture(&Frame { stage: None, ..frame(&guide) })?;
        let mut pictures = Vec::new();
        for index in 0..GREYS {
            let grey = (255.0 * index as f64 / (GREYS - 1) as f64).round() as u8;
            let art = Art::of_bitmap(Bitmap::filled(UVec2::splat(64), [grey; 3]));
            guide.art = Some(Arc::new(LevelArt { art: Some(Arc::new(art)), ..LevelArt::default() }));
            pictures.push(renderer.capture(&frame(&guide))?);
        }

        let distances = (0..(length / STEP) as u32).map(|index| (f64::from(index) + 0.5) * STEP);
        let shown: Vec<_> = distances
            .map(|distance| lanes.at(distance, &view, &alone))
            .filter(|lanes| !lanes.is_empty())
            .collect();
        let curve = |lane: &Vec<UVec2>| -> Option<Curve> {
            let pixel = lane.iter().copied().max_by_key(|&pixel| opacity_at(&alone, pixel))?;
            Some(std::array::from_fn(|index| color_at(&pictures[index], pixel)))
        };
        let mut places: Vec<Vec<Curve>> = Vec::new();
        for index in 0..PLACES.min(shown.len()) {
            let nth = index * (shown.len() - 1) / (PLACES.min(shown.len()) - 1).max(1);
            let mut curves: Vec<Curve> = shown[nth].iter().filter_map(curve).collect();
            curves.dedup();
            places.push(curves);
        }
        places.dedup();
        Ok(Self { places })
    }

    /// Whether any part of the line is lost on the colour `behind`, where the share `visible` of it shows.
    pub fn is_lost_on(&self, behind: [u8; 3], visible: f64, vision: Vision) -> bool {
        let stands_out = |curve: &Curve| {
            let drawn = std::array::from_fn(|channel| {
                let under = f64::from(behind[channel]);
                let position = under / 255.0 * (GREYS - 1) as f64;
                let below = (position as usize).min(GREYS - 2);
                let [low, high] = [below, below + 1].map(|index| f64::from(curve[index][channel]));
                let painted = low + (high - low) * (position - below as f64);
                (under + (painted - under) * visible).round() as u8
            });
            Contrast::between(drawn, behind, vision).difference >= LEAST_DIFFERENCE
        };
        // A look that shows nothing is lost everywhere.
        self.places.is_empty() || self.places.iter().any(|lanes| !lanes.iter().any(stands_out))
    }
}
