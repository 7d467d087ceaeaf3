//! A line's points on the GPU. They are sent once: eating the line changes only a uniform.
//!
//! A very long line has far more segments than the image has pixels for. So the clean drawing leaves out
//! the points that move it by less than a fraction of a pixel, and culls the chunks that are out of view.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Gpu;
use super::screen_area::ScreenArea;
use super::uniforms::PointData;
use crate::camera::{NEAR, View, height_of, lifted};
use crate::curve::{Line, SegmentPosition};
use crate::frame::Ribbon;
use crate::map::Ground;
use crate::style::Draw;

/// Shorter lines are always drawn whole.
const MANY_POINTS: usize = 20_000;
/// How far leaving out points may move the line, and its glow and shadow, at most.
const BODY_TOLERANCE_PX: f64 = 0.25;
const HALO_TOLERANCE_PX: f64 = 1.5;
/// How many segments are culled together.
const CHUNK_SEGMENTS: usize = 256;
/// A line with more segments is taken to cover the whole image.
const MAX_COVERED_SEGMENTS: usize = 2000;
/// How far a soft edge or the least glow reaches past a simplified line, in pixels.
const FRINGE_PX: f64 = 12.0;

pub(super) struct Points {
    pub(super) buffer: wgpu::Buffer,
    line: Arc<Line>,
    ground: Option<Ground>,
    tolerance: f64,
    /// The index in the line of each point.
    kept: Vec<u32>,
    /// A sphere around each chunk of segments and the ground under it.
    bounds: Vec<Sphere>,
}

#[derive(Clone, Copy)]
struct Sphere {
    centre: DVec3,
    radius: f64,
}

impl Points {
    /// Makes `slot` hold the line of `ribbon`, simplified to within `tolerance`. Its shadow falls on `ground`.
    pub(super) fn update<'a>(
        slot: &'a mut Option<Self>,
        gpu: &Gpu,
        ribbon: &Ribbon,
        ground: Option<&Ground>,
        tolerance: f64,
    ) -> &'a Self {
        if let Some(points) = slot
            && (!Arc::ptr_eq(&points.line, &ribbon.line)
                || points.tolerance != tolerance
                || points.ground.as_ref() != ground)
        {
            *slot = None;
        }
        slot.get_or_insert_with(|| {
            let position = |index: u32| {
                lifted(ribbon.line.samples()[index as usize], ribbon.line.heights()[index as usize])
            };
            let distances = ribbon.line.distances();
            let kept = ribbon.line.simplified(tolerance);
            let data: Vec<_> = kept
                .iter()
                .map(|&index| {
                    PointData::new(
                        position(index),
                        distances[index as usize],
                        height_of(ground, position(index).xz()),
                    )
                })
                .collect();
            let bound = |first: usize| {
                let chunk = data[first..].iter().take(CHUNK_SEGMENTS + 1).flat_map(|point| {
                    [point.height, point.ground].map(|height| glam::vec3(point.x, height, point.y).as_dvec3())
                });
                let (low, high) = chunk
                    .fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
                Sphere { centre: low.midpoint(high), radius: low.distance(high) / 2.0 }
            };
            Self {
                buffer: gpu.buffer("ribbon points", &data, wgpu::BufferUsages::STORAGE),
                line: Arc::clone(&ribbon.line),
                bounds: (0..kept.len()).step_by(CHUNK_SEGMENTS).map(bound).collect(),
                ground: ground.cloned(),
                tolerance,
                kept,
            }
        })
    }

    pub(super) fn count(&self) -> u32 {
        self.kept.len() as u32
    }

    /// The place among these points that is `distance` along the line.
    pub(super) fn segment_at(&self, distance: f64) -> SegmentPosition {
        SegmentPosition::among(self.kept.len(), distance, |index| self.distance_to(index as u32))
    }

    /// The distance along the line to one of these points.
    pub(super) fn distance_to(&self, index: u32) -> f64 {
        self.line.distances()[self.kept[index as usize] as usize]
    }

    /// Adds to `area` all within `margin` tiles of `segments`, where they are drawn and on the ground below.
    pub(super) fn cover(&self, area: &mut ScreenArea, segments: Range<u32>, lowered: f64, margin: f64) {
        if segments.len() > MAX_COVERED_SEGMENTS {
            return area.add_all();
        }
        for &pair in self.kept[segments.start as usize..].array_windows().take(segments.len()) {
            let indices: [usize; 2] = pair.map(|index| index as usize);
            let drawn =
                indices.map(|index| lifted(self.line.samples()[index], self.line.heights()[index] - lowered));
            area.add_capsule(drawn, margin, FRINGE_PX);
            area.add_capsule(
                drawn.map(|end| end.with_y(height_of(self.ground.as_ref(), end.xz()))),
                margin,
                FRINGE_PX,
            );
        }
    }

    /// The runs among `segments` that come within `margin` tiles of being seen, or whose shadow does.
    pub(super) fn in_view(&self, segments: Range<u32>, view: &View, margin: f64) -> Vec<Range<u32>> {
        let half_size = (view.size / 2.0 + 16.0) * view.tiles_per_pixel();
        let slant = (half_size * view.convergence()).map(|slope| slope.hypot(1.0));
        let mut runs: Vec<Range<u32>> = Vec::new();
        for (first, &Sphere { centre, radius }) in (0..).step_by(CHUNK_SEGMENTS).zip(&self.bounds) {
            let local = view.local_point(centre);
            let run = segments.start.max(first)..segments.end.min(first + CHUNK_SEGMENTS as u32);
            if run.is_empty()
                || local.xy().abs().cmpgt(half_size * view.spread(local.z) + slant * (radius + margin)).any()
            {
                continue;
            }
            match runs.last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => runs.push(run),
            }
        }
        runs
    }
}

/// How far the line itself may be moved, in tiles.
pub(super) fn body_tolerance(ribbon: &Ribbon, view: &View) -> f64 {
    if ribbon.line.samples().len() < MANY_POINTS
        || ribbon.settings.draw == Draw::Strip
        || counts_segments(ribbon)
    {
        return 0.0;
    }
    in_tiles(BODY_TOLERANCE_PX, ribbon, view)
}

/// The same for its glow and shadow. They are soft, and their wide boxes overlap many times over.
pub(super) fn halo_tolerance(ribbon: &Ribbon, view: &View) -> f64 {
    if counts_segments(ribbon) {
        return 0.0;
    }
    let coarsest = in_tiles(HALO_TOLERANCE_PX, ribbon, view);
    if ribbon.line.samples().len() >= MANY_POINTS {
        return coarsest;
    }
    // Moved by more than this many tiles, a glow would be lumpy, and unlike the one that a game draws.
    let unnoticed = (0.004 / ribbon.settings.glow).log2().floor().exp2();
    unnoticed.clamp(in_tiles(BODY_TOLERANCE_PX, ribbon, view), coarsest)
}

fn counts_segments(ribbon: &Ribbon) -> bool {
    ribbon.texture.is_some() && ribbon.settings.counts_segments()
}

/// At most `pixels` where the ribbon is nearest. It is a power of two, so that zooming seldom changes it.
fn in_tiles(pixels: f64, ribbon: &Ribbon, view: &View) -> f64 {
    let height = ribbon.position_at(ribbon.eaten).y;
    let nearest = view.point_under(view.size * DVec2::new(0.5, 1.0), height);
    let pixel =
        nearest.map_or(view.tiles_per_pixel() * NEAR, |point| view.pixel_size_at(lifted(point, height)));
    (pixel * pixels).log2().floor().exp2()
}
