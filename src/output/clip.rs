//! The timing of a film: which part of the walk it shows, and how fast.

use super::OutputError;
use crate::agent::Moment;
use crate::frame::CHEER_SECONDS;
use crate::guide::Guide;
use crate::limits::FILM_FRAMES;
use crate::picture::film::Format;
use crate::scene::Scene;

/// Frames a second, unless another rate is asked for.
pub const FILM_RATE: u32 = 25;
/// A longer walk is sped up to this, unless a length is asked for.
pub const LONGEST_SECONDS: f64 = 20.0;
/// The end of a loop dissolves into its first frame, so that it has no jump.
const DISSOLVE_SECONDS: f64 = 0.3;
/// The cheer and the dissolve are hurried where they would take more than this share of a shortened film.
const ENDING_SHARE: f64 = 1.0 / 3.0;

/// What is asked of a film.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    /// The share of the line at which it starts.
    pub from: f64,
    /// The share at which it ends.
    pub to: f64,
    /// Its length. Unless given, the walk's own time, up to [`LONGEST_SECONDS`].
    pub seconds: Option<f64>,
    /// Its frames a second.
    pub rate: u32,
}

impl Default for Clip {
    fn default() -> Self {
        Self { from: 0.0, to: 1.0, seconds: None, rate: FILM_RATE }
    }
}

/// The seconds that the agent of `scene` takes for its whole line.
pub fn walk_seconds(scene: &Scene, guide: &Guide) -> f64 {
    guide.line.as_ref().map_or(0.0, |line| line.length() / scene.agent.speed)
}

/// A clip, fitted to a walk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    clip: Clip,
    /// How many frames it has.
    pub frames: u32,
    /// How many times its own speed the agent has.
    pub speed: f64,
    /// The same for the cheer and the dissolve.
    ending_speed: f64,
    dissolves: bool,
}

impl Timeline {
    /// `clip` of a line that takes `whole_walk` seconds, or of several whose longest does.
    pub fn new(clip: Clip, whole_walk: f64, format: Format) -> Result<Self, OutputError> {
        let Clip { from, to, seconds, rate } = clip;
        if from >= to && to < 1.0 {
            return Err(OutputError::Limit(format!("a film from {from} to {to} must end after it starts")));
        }
        let dissolves = !format.is_video();
        let walk = (to - from) * whole_walk;
        let ending = f64::from(to == 1.0) * CHEER_SECONDS + f64::from(dissolves) * DISSOLVE_SECONDS;
        let own_time = walk + ending;
        let rate = f64::from(rate);
        let seconds = seconds.or((own_time > LONGEST_SECONDS).then_some(LONGEST_SECONDS));
        let frames = seconds.map_or((own_time * rate).ceil(), |seconds| (seconds * rate).round()).max(1.0);
        if frames > f64::from(FILM_FRAMES) {
            return Err(OutputError::Limit(format!(
                "this film takes {frames} frames, past the limit of {FILM_FRAMES}; lower its length or its rate"
            )));
        }
        let mut timeline = Self { clip, frames: frames as u32, speed: 1.0, ending_speed: 1.0, dissolves };
        if let Some(seconds) = seconds {
            timeline.ending_speed = (ending / ENDING_SHARE).min(own_time).max(seconds) / seconds;
            // With no ending to rest in, it is the last frame that must be at the end of the range.
            let rest = (ending / timeline.ending_speed).max((1.0 / rate).min(seconds / 2.0));
            timeline.speed = if walk > 0.0 { walk / (seconds - rest).max(f64::EPSILON) } else { 1.0 };
        }
        Ok(timeline)
    }

    /// How long it plays.
    pub fn seconds(&self) -> f64 {
        f64::from(self.frames) / f64::from(self.clip.rate)
    }

    /// Its frames a second.
    pub fn rate(&self) -> u32 {
        self.clip.rate
    }

    /// Frame `index` of a line that takes `whole_walk` seconds. Patterns and legs keep their own pace, however
    /// fast the agent goes.
    pub fn moment(&self, index: u32, whole_walk: f64) -> Moment {
        let Clip { from, to, rate, .. } = self.clip;
        let elapsed = f64::from(index) / f64::from(rate);
        let since_arrival = elapsed - (to - from) * whole_walk / self.speed;
        let has_arrived = since_arrival > 0.0;
        Moment {
            progress: (from + elapsed * self.speed / whole_walk.max(f64::MIN_POSITIVE)).min(to),
            time: Some(from * whole_walk + elapsed),
            rested: (has_arrived && to == 1.0).then_some(since_arrival * self.ending_speed),
            idle: has_arrived && to < 1.0,
            ..Moment::default()
        }
    }

    /// How much of the first frame shows through frame `index`, from 0 to 1.
    pub fn dissolved(&self, index: u32) -> f64 {
        let left = f64::from(self.frames - index) / f64::from(self.clip.rate);
        f64::from(self.dissolves) * (1.0 - left * self.ending_speed / DISSOLVE_SECONDS).max(0.0)
    }

    /// What a user should know who asked for no length.
    pub fn notice(&self) -> Option<String> {
        (self.clip.seconds.is_none() && self.speed > 1.0).then(|| {
            format!("The walk is at {:.1} times its speed, to last {LONGEST_SECONDS} seconds", self.speed)
        })
    }
}
