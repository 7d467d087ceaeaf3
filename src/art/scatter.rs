//! A layer of sprites that may lie anywhere: objects, images, and tiles that are stacked or sorted.

use std::sync::Arc;

use glam::Vec2;

use super::canvas::Canvas;
use super::{Bounds, Stamp};

/// This many placements share a box, and this many boxes a larger one.
const RUN: usize = 64;

/// One use of a stamp.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// Where its anchor is.
    pub anchor: Vec2,
    /// The index of the stamp.
    pub stamp: u32,
}

/// Sprites in the order that they are drawn in.
///
/// Neighbours in that order are mostly neighbours on the map. So boxes around runs of them pass over what is out
/// of view, and unlike a spatial index they keep the order.
pub struct Scatter {
    stamps: Arc<[Stamp]>,
    placements: Vec<Placement>,
    runs: Vec<Bounds>,
    long_runs: Vec<Bounds>,
}

impl Scatter {
    /// The layer with these `placements` of `stamps`, which other layers may share.
    pub fn new(stamps: Arc<[Stamp]>, placements: Vec<Placement>) -> Self {
        let placed = |place: &Placement| stamps[place.stamp as usize].bounds().moved(place.anchor.as_dvec2());
        let runs: Vec<Bounds> = placements
            .chunks(RUN)
            .map(|run| run.iter().map(placed).fold(Bounds::EMPTY, Bounds::union))
            .collect();
        let long_runs = runs.chunks(RUN).map(union).collect();
        Self { stamps, placements, runs, long_runs }
    }

    /// The layer that has each of `stamps` once, anchored at the origin.
    pub fn of_stamps(stamps: Vec<Stamp>) -> Self {
        let placements =
            (0..stamps.len() as u32).map(|stamp| Placement { anchor: Vec2::ZERO, stamp }).collect();
        Self::new(stamps.into(), placements)
    }

    pub(super) fn bounds(&self) -> Bounds {
        union(&self.long_runs)
    }

    pub(super) fn area(&self) -> f64 {
        self.placements.iter().map(|place| self.stamps[place.stamp as usize].area()).sum()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let view = canvas.bounds;
        let long_runs =
            self.long_runs.iter().zip(self.runs.chunks(RUN).zip(self.placements.chunks(RUN * RUN)));
        for (_, (runs, placements)) in long_runs.filter(|(bounds, _)| bounds.overlaps(view)) {
            for (_, run) in
                runs.iter().zip(placements.chunks(RUN)).filter(|(bounds, _)| bounds.overlaps(view))
            {
                for place in run {
                    self.stamps[place.stamp as usize].draw(canvas, place.anchor.as_dvec2());
                }
            }
        }
    }
}

fn union(boxes: &[Bounds]) -> Bounds {
    boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union)
}
