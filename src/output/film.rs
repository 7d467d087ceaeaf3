//! Recording the walk.

use std::path::Path;

use super::OutputError;
use crate::agent::Moment;
use crate::files;
use crate::frame::{CHEER_SECONDS, Frame};
use crate::guide::Guide;
use crate::limits::FILM_FRAMES;
use crate::picture::film::{self, Film};
use crate::progress::{self, Progress};
use crate::render::Renderer;
use crate::scene::Scene;
use crate::screenshot::Shot;

/// The size of a film, unless another is asked for.
pub const FILM_SIZE: [u32; 2] = [800, 450];
/// Its frames a second, likewise.
pub const FILM_RATE: u32 = 25;
/// The end dissolves into the first frame, so that the loop has no jump.
const DISSOLVE_SECONDS: f64 = 0.3;

/// Replaces `path`, a `.gif` or `.apng`, with the walk from `shot`'s moment to the goal, at a fixed time step.
pub fn film(
    renderer: &mut Renderer,
    scene: &Scene,
    guide: &Guide,
    shot: &Shot,
    rate: u32,
    path: &Path,
    progress: Progress,
) -> Result<(), OutputError> {
    files::protect_inputs(path, guide.files(scene))?;
    let whole_walk = guide.line.as_ref().map_or(0.0, |line| line.length() / scene.agent.speed);
    let begin = shot.moment.progress * whole_walk;
    let seconds = whole_walk - begin + CHEER_SECONDS + DISSOLVE_SECONDS;
    let frames = (seconds * f64::from(rate)).ceil() as u32;
    if frames > FILM_FRAMES {
        let cause =
            format!("this walk takes {frames} frames, past the limit of {FILM_FRAMES}; raise agent.speed");
        return Err(OutputError::Limit(cause));
    }
    let mut draw = |index: u32| {
        let time = begin + f64::from(index) / f64::from(rate);
        let moment = Moment {
            progress: (time / whole_walk.max(f64::MIN_POSITIVE)).min(1.0),
            time: Some(time),
            rested: (time > whole_walk).then_some(time - whole_walk),
            reroute: shot.moment.reroute,
            ..Moment::default()
        };
        renderer.capture(&Frame::new(scene, guide, &Shot { moment, ..shot.clone() }))
    };
    let first = draw(0)?;
    let mut in_order = 0;
    let [width, height] = shot.size;
    film::write(path, Film { width, height, frames, frames_per_second: rate }, |index| {
        // A GIF first samples frames from all over the film, which are not progress.
        if index == in_order {
            in_order += 1;
        }
        progress::report(progress, in_order as usize, frames as usize)?;
        let mut picture = draw(index)?;
        let dissolved = 1.0 - f64::from(frames - index) / f64::from(rate) / DISSOLVE_SECONDS;
        if dissolved > 0.0 {
            for (own, &first) in picture.rgba.iter_mut().zip(&first.rgba) {
                *own = (f64::from(*own) + (f64::from(first) - f64::from(*own)) * dissolved).round() as u8;
            }
        }
        Ok(picture)
    })
}
