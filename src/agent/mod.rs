//! The character that walks the line and eats it.

pub(crate) mod steer;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::curve::Line;
use crate::limits::MAP_SIDE;
use crate::route::Reroute;
pub use steer::{ARRIVAL, slide, track};

/// How far ahead and behind the agent looks to find its heading, in tiles.
const TURNING_REACH: f64 = 0.5;

/// Progress along a line at constant speed, whatever the frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Walk {
    /// The distance walked, and so eaten, in tiles.
    pub distance: f64,
}

impl Walk {
    /// Walks on for `seconds` at `speed` tiles a second, stopping at the goal.
    pub fn advance(&mut self, line: &Line, speed: f64, seconds: f64) {
        self.distance = (self.distance + speed * seconds).min(line.length());
    }

    /// Whether it has reached the goal.
    pub fn has_arrived(self, line: &Line) -> bool {
        self.distance >= line.length() - 1e-9
    }

    /// Where the agent stands and faces.
    pub fn pose(self, line: &Line) -> Pose {
        Pose {
            position: line.point_at(self.distance),
            heading: line.heading_at(self.distance, TURNING_REACH),
        }
    }
}

/// Where the agent stands and faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    /// On the floor.
    pub position: DVec2,
    /// As an angle from +x towards +y.
    pub heading: f64,
}

/// One instant of the walk. With its scene, it fixes every pixel of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Moment {
    /// The share of the line that is eaten.
    pub progress: f64,
    /// Seconds on the clock that moves patterns and legs. Unless given, the time that the walk took.
    pub time: Option<f64>,
    /// Seconds since the agent arrived.
    pub rested: Option<f64>,
    /// Where the agent is, if not simply on the line.
    pub pose: Option<Pose>,
    /// Whether it stands still before reaching the goal.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub idle: bool,
    /// Where the line starts, if not at the scene's start.
    #[serde(rename = "departure")]
    pub reroute: Option<Reroute>,
}

impl Moment {
    /// The instant at which the share `progress` has been walked.
    pub fn at(progress: f64) -> Self {
        Self { progress, ..Self::default() }
    }

    /// Whether every number is in range, which matters when it comes from a file.
    pub fn is_valid(&self) -> bool {
        let near = |point: DVec2| point.abs().cmple(DVec2::splat(8.0 * f64::from(MAP_SIDE))).all();
        (0.0..=1.0).contains(&self.progress)
            && self.time.iter().chain(&self.rested).all(|seconds| (0.0..1e12).contains(seconds))
            && self.pose.is_none_or(|pose| near(pose.position) && pose.heading.abs() < 1e9)
            && self.reroute.is_none_or(|reroute| {
                near(reroute.from) && reroute.heading.is_none_or(|heading| heading.abs() < 1e9)
            })
    }
}
