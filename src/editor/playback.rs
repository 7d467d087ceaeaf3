//! The clock, and the agent's place on a line that may change under its feet.

use std::sync::Arc;

use glam::DVec2;

use crate::agent::{self, Moment, Pose, Walk};
use crate::camera::turn_between;
use crate::curve::Line;
use crate::frame::CHEER_SECONDS;
use crate::guide::Guide;
use crate::map::{Cell, nearest_fraction};
use crate::route::Reroute;
use crate::scene::Scene;

/// How fast the agent turns to a new line or a key, in radians a second.
const TURN_RATE: f64 = 12.0;

/// An agent under the user's control.
#[derive(Clone, Copy, Debug)]
struct Steering {
    pose: Pose,
    direction: DVec2,
}

/// The state of the walk.
#[derive(Clone, Debug, Default)]
pub struct Playback {
    is_paused: bool,
    progress: f64,
    time: f64,
    rested: Option<f64>,
    /// How far the agent has yet to turn to face along a new line.
    turn_left: f64,
    steering: Option<Steering>,
    /// Where the line on show starts.
    reroute: Option<Reroute>,
    /// Where the next one is to start.
    pub(super) wanted_reroute: Option<Reroute>,
}

impl Playback {
    /// Whether the clock runs.
    pub fn is_playing(&self) -> bool {
        !self.is_paused
    }

    /// Whether the user drives the agent.
    pub fn is_steering(&self) -> bool {
        self.steering.is_some()
    }

    /// The walk paused at `moment`.
    pub(super) fn paused_at(moment: &Moment, scene: &Scene, guide: &Guide) -> Self {
        let walked = guide.line.as_ref().map_or(0.0, |line| moment.progress * line.length());
        let mut playback = Self {
            is_paused: true,
            progress: moment.progress,
            time: moment.time.unwrap_or(walked / scene.agent.speed),
            rested: moment.rested,
            reroute: moment.reroute,
            wanted_reroute: moment.reroute,
            ..Self::default()
        };
        if let Some((recorded, own)) = moment.pose.zip(playback.pose(guide)) {
            playback.turn_left = turn_between(own.heading, recorded.heading);
            playback.steering = (recorded.position != own.position)
                .then_some(Steering { pose: recorded, direction: DVec2::ZERO });
        }
        playback
    }

    pub(super) fn moment(&self, guide: &Guide) -> Moment {
        let is_off_line = self.is_steering() || self.turn_left != 0.0 || guide.line.is_err();
        Moment {
            progress: self.progress,
            time: Some(self.time),
            rested: self.rested,
            pose: if is_off_line { self.pose(guide) } else { None },
            idle: self.steering.is_some_and(|steering| steering.direction == DVec2::ZERO),
            reroute: self.reroute,
        }
    }

    fn pose(&self, guide: &Guide) -> Option<Pose> {
        let on_line = || match &guide.line {
            Ok(line) => Some(self.walk(line).pose(line)),
            Err(_) => self
                .reroute
                .map(|reroute| Pose { position: reroute.from, heading: reroute.heading.unwrap_or(0.0) }),
        };
        self.steering
            .map(|steering| steering.pose)
            .or_else(|| on_line().map(|pose| Pose { heading: pose.heading + self.turn_left, ..pose }))
    }

    fn walk(&self, line: &Line) -> Walk {
        Walk { distance: self.progress * line.length() }
    }

    pub(super) fn play(&mut self, playing: bool) {
        self.is_paused = !playing;
        if playing && self.rested >= Some(CHEER_SECONDS) {
            self.restart();
        }
    }

    pub(super) fn restart(&mut self) {
        *self = Self { is_paused: self.is_paused, time: self.time, reroute: self.reroute, ..Self::default() };
    }

    pub(super) fn scrub(&mut self, progress: f64) {
        self.progress = progress.clamp(0.0, 1.0);
        self.rested = None;
        self.steering = None;
        self.turn_left = 0.0;
        self.is_paused = true;
    }

    pub(super) fn steer(&mut self, direction: Option<DVec2>, guide: &Guide) {
        let at_start = guide.world.ends().map(|[start, _]| Pose { position: start.as_dvec2(), heading: 0.0 });
        match (direction, self.pose(guide).or(at_start)) {
            (Some(direction), Some(pose)) => {
                if direction != DVec2::ZERO {
                    self.is_paused = false;
                }
                self.steering = Some(Steering { pose, direction: direction.normalize_or_zero() });
            }
            _ => self.steering = None,
        }
    }

    /// Asks for a line from where the agent stands, unless it is still at the start.
    pub(super) fn reroute(&mut self, guide: &Guide, via: &[Cell]) {
        let has_left = self.progress > 0.0 || self.is_steering();
        if !has_left || guide.world.ends().is_none() {
            return;
        }
        let Some(pose) = self.pose(guide) else { return };
        let mut vias_passed = self.reroute.map_or(0, |reroute| reroute.vias_passed);
        if let Ok(line) = &guide.line {
            let ends = line.path().pieces().iter().map(|piece| piece.ends()[1]);
            let joints = std::iter::once(line.samples()[0]).chain(ends);
            let behind =
                |&(piece, _): &(usize, DVec2)| line.distance_at(piece, 0.0) <= self.walk(line).distance;
            for (_, joint) in joints.enumerate().take_while(behind) {
                while via.get(vias_passed).is_some_and(|cell| cell.as_dvec2() == joint) {
                    vias_passed += 1;
                }
            }
        }
        self.wanted_reroute = Some(Reroute { from: pose.position, vias_passed, heading: Some(pose.heading) });
    }

    /// Asks for the scene's own line again.
    pub(super) fn return_to_whole_line(&mut self) {
        self.wanted_reroute = None;
    }

    pub(super) fn is_between_lines(&self) -> bool {
        self.reroute != self.wanted_reroute
    }

    /// Moves the agent from the line of `old` to that of `new`, which starts at `reroute`, without a jump.
    /// With `keeps_share` it stays at the same share of the line, rather than at the same place.
    pub(super) fn change_line(
        &mut self,
        old: &Guide,
        new: &Guide,
        reroute: Option<Reroute>,
        keeps_share: bool,
    ) {
        let before = self.pose(old);
        let is_rerouted = reroute.is_some() && reroute != self.reroute;
        self.reroute = reroute;
        if old.world.ends().map(|[start, _]| start) != new.world.ends().map(|[start, _]| start) {
            self.restart();
        } else if is_rerouted {
            self.progress = 0.0;
            self.rested = None;
            self.turn_left = 0.0;
            if let Some((before, now)) = before.zip(self.pose(new)) {
                self.turn_left = turn_between(now.heading, before.heading);
            }
        } else if let (Ok(old), Ok(new)) = (&old.line, &new.line)
            && !keeps_share
            && !Arc::ptr_eq(old, new)
            && 0.0 < self.progress
            && self.progress < 1.0
        {
            let reach = (new.length() - old.length()).abs() + 1.0;
            self.progress = new.share(nearest_place(
                new,
                self.walk(old).pose(old).position,
                self.walk(new).distance,
                reach,
            ));
        }
    }

    /// Lets `seconds` pass, and says whether the picture goes on changing.
    pub(super) fn tick(&mut self, seconds: f64, scene: &Scene, guide: &Guide) -> bool {
        let is_moving = self.steering.is_some_and(|steering| steering.direction != DVec2::ZERO);
        if self.is_paused || guide.line.is_err() && !is_moving {
            return false;
        }
        self.time += seconds;
        self.turn_left -= self.turn_left.clamp(-TURN_RATE * seconds, TURN_RATE * seconds);
        if is_moving && let Some(Steering { pose, direction }) = &mut self.steering {
            pose.position =
                agent::slide(&guide.world.walls, pose.position, *direction * scene.agent.speed * seconds);
            pose.heading += turn_between(pose.heading, direction.to_angle())
                .clamp(-TURN_RATE * seconds, TURN_RATE * seconds);
        }
        let Ok(line) = &guide.line else { return true };
        let mut walk = self.walk(line);
        match self.steering {
            None => walk.advance(line, scene.agent.speed, seconds),
            Some(steering) => {
                let tracking = agent::track(line, &guide.world.walls, walk.distance, steering.pose.position);
                walk.distance = if line.length() - tracking.distance < agent::ARRIVAL {
                    line.length()
                } else {
                    tracking.distance
                };
                if tracking.strayed && is_moving {
                    self.reroute(guide, &scene.route.via);
                }
            }
        }
        self.progress =
            if walk.has_arrived(line) { 1.0 } else { line.share(walk.distance).max(self.progress) };
        self.rested = walk.has_arrived(line).then(|| self.rested.map_or(0.0, |rested| rested + seconds));
        self.rested < Some(CHEER_SECONDS) || is_moving
    }

    pub(super) fn is_due_to_restart(&self, scene: &Scene) -> bool {
        self.is_playing() && scene.agent.repeat && !self.is_steering() && self.rested >= Some(CHEER_SECONDS)
    }
}

/// The distance along `line`, within `reach` of `near`, at which it is nearest to `point`.
fn nearest_place(line: &Line, point: DVec2, near: f64, reach: f64) -> f64 {
    let samples = line.samples();
    let distances = line.distances();
    let [first, last] = [near - reach, near + reach].map(|distance| line.segment_at(distance).segment);
    let places = (first..(last + 1).min(samples.len() - 1)).map(|index| {
        let share = nearest_fraction(point, samples[index], samples[index + 1]);
        let place = distances[index] + (distances[index + 1] - distances[index]) * share;
        // Where the line passes twice, the pass with the more similar share wins.
        (point.distance(samples[index].lerp(samples[index + 1], share)) + 1e-3 * (place - near).abs(), place)
    });
    places.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(near, |(_, place)| place)
}
