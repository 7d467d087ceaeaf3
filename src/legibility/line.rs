//! The contrast along one line.

use glam::{DVec2, UVec2};
use serde::Serialize;

use super::lanes::{Lanes, STEP, bare_frame, color_at, from_above, whole_ribbon};
use super::{ByVision, ContrastError, LEAST_DIFFERENCE};
use crate::frame::{Frame, Ribbon};
use crate::guide::Guide;
use crate::perception::Contrast;
use crate::picture::Picture;
use crate::progress::{self, Progress};
use crate::render::Renderer;
use crate::scene::{Scene, Vision};

/// How much of the line each picture holds, in pixels.
const PART_PX: f64 = 320.0;
/// Of a longer line, this many parts are measured, evenly spread.
const MOST_PARTS: usize = 256;

/// The contrast at one place on a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// Tiles from the line's start.
    pub distance: f64,
    /// That of the lane that stands out most.
    pub contrast: ByVision<Contrast>,
}

/// A part of a line that is lost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stretch {
    /// Where it begins, in tiles from the line's start.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
}

/// How a line stands out from what is behind it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineContrast {
    /// From the start to the goal. There are none where the line is meant to vanish.
    pub readings: Vec<Reading>,
    /// The tiles that each stands for.
    step: f64,
}

impl LineContrast {
    /// Measures the line of `scene`, whose `guide` has its art.
    pub fn measure(
        renderer: &mut Renderer,
        scene: &Scene,
        guide: &Guide,
        progress: Progress,
    ) -> Result<Self, ContrastError> {
        Ok(Self::of_each(renderer, std::slice::from_ref(scene), guide, progress)?.remove(0))
    }

    /// The same for `scenes` that differ only in the ribbon's paint.
    pub(super) fn of_each(
        renderer: &mut Renderer,
        scenes: &[Scene],
        guide: &Guide,
        progress: Progress,
    ) -> Result<Vec<Self>, ContrastError> {
        let ribbons: Vec<Ribbon> = scenes.iter().filter_map(|scene| whole_ribbon(scene, guide)).collect();
        let Some(first) = ribbons.first() else { return Ok(vec![Self::default(); scenes.len()]) };
        let lanes = Lanes::of(first);
        let count = (first.line.length() / STEP).ceil() as usize;
        let step = first.line.length() / count as f64;
        let per_part = ((PART_PX / lanes.pixels_per_tile / step) as usize).clamp(1, count);
        let size = DVec2::splat(lanes.room_for(per_part as f64 * step));
        let all_parts = count.div_ceil(per_part);
        let parts = all_parts.min(MOST_PARTS);

        let mut measured = vec![Self { readings: Vec::new(), step }; scenes.len()];
        for part in 0..parts {
            progress::report(progress, part, parts)?;
            let start = part * all_parts / parts * per_part;
            let end = (start + per_part).min(count);
            let middle = first.position_at((start + end) as f64 / 2.0 * step);
            let view = from_above(middle, lanes.pixels_per_tile, size);
            let bare = bare_frame(view, &scenes[0], guide);
            let with = |ribbon: &Ribbon| Frame { ribbons: vec![ribbon.clone()], ..bare.clone() };
            let alone = renderer.capture(&Frame { stage: None, ..with(first) })?;
            let behind = renderer.capture(&bare)?;
            let distances = (start..end).map(|index| (index as f64 + 0.5) * step);
            let places: Vec<_> =
                distances.map(|distance| (distance, lanes.at(distance, &view, &alone))).collect();
            for (ribbon, line) in ribbons.iter().zip(&mut measured) {
                let drawn = renderer.capture(&with(ribbon))?;
                for (distance, lanes) in places.iter().filter(|(_, lanes)| !lanes.is_empty()) {
                    let contrast = ByVision::new(|vision| strongest_lane(lanes, &drawn, &behind, vision));
                    line.readings.push(Reading { distance: *distance, contrast });
                }
            }
        }
        Ok(measured)
    }

    /// The tiles of the line that were measured.
    pub fn length(&self) -> f64 {
        self.readings.len() as f64 * self.step
    }

    /// Its least contrast, unless nothing was measured.
    pub fn least(&self, vision: Vision) -> Option<Contrast> {
        let contrasts = self.readings.iter().map(|reading| reading.contrast[vision]);
        contrasts.min_by(|one, other| one.difference.total_cmp(&other.difference))
    }

    /// Where it is lost for two readings or more. The eye bridges a shorter gap.
    pub fn lost(&self, vision: Vision) -> Vec<Stretch> {
        let is_lost = |reading: &Reading| reading.contrast[vision].difference < LEAST_DIFFERENCE;
        let joins = |one: &Reading, next: &Reading| {
            is_lost(one) == is_lost(next) && next.distance - one.distance < 1.5 * self.step
        };
        let runs = self.readings.chunk_by(joins);
        runs.filter(|run| is_lost(&run[0]) && run.len() >= self.readings.len().min(2))
            .map(|run| Stretch {
                from: run[0].distance - self.step / 2.0,
                to: run[run.len() - 1].distance + self.step / 2.0,
            })
            .collect()
    }

    /// Those stretches, added up.
    pub fn lost_length(&self, vision: Vision) -> f64 {
        self.lost(vision).iter().fold(0.0, |sum, stretch| sum + stretch.to - stretch.from)
    }
}

/// The greatest among `lanes` of the median contrast between each pixel and what it covers.
fn strongest_lane(lanes: &[Vec<UVec2>], drawn: &Picture, behind: &Picture, vision: Vision) -> Contrast {
    let by_difference = |one: &Contrast, other: &Contrast| one.difference.total_cmp(&other.difference);
    let median = |lane: &Vec<UVec2>| {
        let at = |&pixel: &UVec2| Contrast::between(color_at(drawn, pixel), color_at(behind, pixel), vision);
        let mut contrasts: Vec<Contrast> = lane.iter().map(at).collect();
        *contrasts.select_nth_unstable_by(lane.len() / 2, by_difference).1
    };
    lanes.iter().map(median).max_by(by_difference).unwrap_or_default()
}
