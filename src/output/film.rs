//! Recording the walk.

use std::path::Path;

use super::{Clip, OutputError, Timeline, walk_seconds};
use crate::agent::Moment;
use crate::files;
use crate::frame::Frame;
use crate::guide::Guide;
use crate::picture::Picture;
use crate::picture::film::{self, Film, Format};
use crate::progress::{self, Progress};
use crate::render::{GpuError, Renderer};
use crate::scene::Scene;
use crate::screenshot::Shot;

/// Replaces `path` with `clip` of the walk, at a fixed time step. Of `shot`'s moment it keeps only where the line starts.
pub fn film(
    renderer: &mut Renderer,
    scene: &Scene,
    guide: &Guide,
    shot: &Shot,
    clip: Clip,
    path: &Path,
    progress: Progress,
) -> Result<Timeline, OutputError> {
    files::protect_inputs(path, guide.files(scene))?;
    let timeline = Timeline::new(clip, walk_seconds(scene, guide), Format::of(path)?)?;
    record(&timeline, shot.size, path, progress, |index| {
        renderer.capture(&frame_at(scene, guide, shot, &timeline, index))
    })?;
    Ok(timeline)
}

pub(super) fn frame_at(scene: &Scene, guide: &Guide, shot: &Shot, timeline: &Timeline, index: u32) -> Frame {
    let moment =
        Moment { reroute: shot.moment.reroute, ..timeline.moment(index, walk_seconds(scene, guide)) };
    Frame::new(scene, guide, &Shot { moment, ..shot.clone() })
}

/// Replaces `path` with the pictures that `draw` gives for the frames of `timeline`.
pub(super) fn record(
    timeline: &Timeline,
    [width, height]: [u32; 2],
    path: &Path,
    progress: Progress,
    mut draw: impl FnMut(u32) -> Result<Picture, GpuError>,
) -> Result<(), OutputError> {
    let frames = timeline.frames;
    let mut first: Option<Picture> = None;
    let mut in_order = 0;
    film::write(path, Film { width, height, frames, frames_per_second: timeline.rate() }, |index| {
        // A GIF first samples frames from all over the film, which are not progress.
        if index == in_order {
            in_order += 1;
        }
        progress::report(progress, in_order as usize, frames as usize)?;
        let mut picture = draw(index)?;
        let first = first.get_or_insert_with(|| picture.clone());
        let weight = (timeline.dissolved(index) * 256.0) as u16;
        if weight > 0 {
            for (own, &first) in picture.rgba.iter_mut().zip(&first.rgba) {
                *own = ((u16::from(*own) * (256 - weight) + u16::from(first) * weight + 128) / 256) as u8;
            }
        }
        Ok(picture)
    })
}
