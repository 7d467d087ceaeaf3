//! The camera at one moment of the walk, and how one that follows the agent keeps it in sight.
//!
//! Where a wall or a hill is in the way, the camera rises towards the point straight above the agent, from which
//! nothing can be. Moving closer instead would change the size of the line, which is what is being judged. The
//! line and the walls are known, so the rise starts before it is needed, and depends on no earlier frame.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::wall_height;
use crate::agent::{Moment, Walk};
use crate::camera::{Camera, View, height_of, lifted};
use crate::curve::Line;
use crate::guide::Guide;
use crate::map::{Ground, Surface, cell_at};
use crate::scene::Scene;

/// How far along the line, in tiles, a following camera looks to find its heading.
const HEADING_REACH: f64 = 5.0;
/// At how many places on each side of the agent it measures the ground.
const GROUND_SAMPLES: i32 = 64;
/// The agent is in sight from this height up, and this far to each side.
const HIP_HEIGHT: f64 = 0.3;
const HALF_WIDTH: f64 = 0.15;
/// A step this near may hide its feet.
const NEAR_STEP: f64 = 0.5;
/// The rise that is needed is found at places this far apart along the line.
const PLACE_STEP: f64 = 0.125;
/// It is held for this far to each side of a place, and then eases off over this many tiles.
const HOLD: f64 = 0.25;
const EASE: f64 = 4.0;
/// Off the line, those places are a lattice with this step, and the rise eases off over this many tiles.
const LATTICE_STEP: f64 = 0.25;
const STEERED_EASE: f64 = 2.0;
/// The whole rise is tried in this many steps.
const RISE_STEPS: f64 = 24.0;

/// The camera of `scene` at `moment`, for an image of `size`.
pub fn camera_at(scene: &Scene, guide: &Guide, moment: &Moment, size: DVec2) -> Camera {
    let ground = guide.world.ground.as_ref();
    let walk = guide.line.as_deref().ok().map(|line| (line, moment.progress * line.length()));
    let (position, heading) = match walk {
        Some((line, distance)) => {
            let position = moment.pose.unwrap_or_else(|| Walk { distance }.pose(line)).position;
            (lifted(position, mean_height(ground, line, distance)), line.heading_at(distance, HEADING_REACH))
        }
        None => {
            let start = guide.world.ends().unwrap_or_default()[0].as_dvec2();
            let position = moment.pose.map_or(start, |pose| pose.position);
            (lifted(position, height_of(ground, position)), -FRAC_PI_2)
        }
    };
    let camera = Camera::of(scene, &guide.world, (position, heading), size);
    let sight = Sight { scene, guide, size, wall_height: wall_height(scene, guide) };
    let can_be_hidden = camera.lens > 0.0 || camera.pitch < FRAC_PI_2;
    if !scene.camera.view.follows_agent() {
        return camera;
    }
    if !can_be_hidden {
        let is_confined = scene.camera.confine && guide.has_art();
        return if is_confined {
            confined(camera, guide.world.solid.size().as_dvec2(), size)
        } else {
            camera
        };
    }
    let mut eased = walk.map_or(0.0, |(line, distance)| sight.rise_along(line, distance));
    if moment.pose.is_some() {
        let off_line =
            walk.map_or(f64::MAX, |(line, distance)| line.point_at(distance).distance(position.xz()));
        eased = eased.max(off_line.min(1.0) * sight.rise_around(position.xz(), heading));
    }
    risen(camera, position.xz(), sight.least_rise(camera, position.xz(), eased))
}

/// `camera`, which looks straight down, moved until its image of `size` shows nothing beside a map of `extent`.
/// A map that is smaller than the image is centred.
fn confined(camera: Camera, extent: DVec2, size: DVec2) -> Camera {
    let middle = (extent - 1.0) / 2.0;
    let slack = ((extent - size / size.y * camera.span) / 2.0).max(DVec2::ZERO);
    Camera { center: camera.center.clamp(middle - slack, middle + slack), ..camera }
}

/// The mean of the ground before and behind, so that steps do not shake the camera.
fn mean_height(ground: Option<&Ground>, line: &Line, distance: f64) -> f64 {
    let Some(ground) = ground else { return 0.0 };
    let nearby = (-GROUND_SAMPLES..=GROUND_SAMPLES).map(|sample| {
        let offset = f64::from(sample) / f64::from(GROUND_SAMPLES) * HEADING_REACH / 4.0;
        ground.height_at(line.point_at(distance + offset))
    });
    nearby.sum::<f64>() / f64::from(2 * GROUND_SAMPLES + 1)
}

/// `camera`, the share `rise` of the way to looking straight down on `agent`.
fn risen(camera: Camera, agent: DVec2, rise: f64) -> Camera {
    Camera {
        center: camera.center + (agent - camera.center) * rise,
        pitch: camera.pitch + (FRAC_PI_2 - camera.pitch) * rise,
        ..camera
    }
}

/// How much a place that is `distance` away counts, if that eases off over `ease` tiles.
fn weight_at(distance: f64, ease: f64) -> f64 {
    0.5 + 0.5 * (PI * ((distance - HOLD) / ease).clamp(0.0, 1.0)).cos()
}

/// What may stand between a camera and the agent.
struct Sight<'a> {
    scene: &'a Scene,
    guide: &'a Guide,
    size: DVec2,
    wall_height: f64,
}

impl Sight<'_> {
    /// The rise at `distance` that the places before and behind it ask for. They are fixed on the line, so it
    /// changes smoothly.
    fn rise_along(&self, line: &Line, distance: f64) -> f64 {
        let first = ((distance - HOLD - EASE).max(0.0) / PLACE_STEP).ceil() as u64;
        let last = ((distance + HOLD + EASE).min(line.length()) / PLACE_STEP).ceil() as u64;
        let mut rise: f64 = 0.0;
        for place in (first..=last).map(|index| index as f64 * PLACE_STEP) {
            let weight = weight_at((place - distance).abs(), EASE);
            if weight > rise {
                rise = rise
                    .max(weight * self.rise_at(line.point_at(place), line.heading_at(place, HEADING_REACH)));
            }
        }
        rise
    }

    /// The same for the places to which a steered `agent` may go next.
    fn rise_around(&self, agent: DVec2, heading: f64) -> f64 {
        let reach = ((HOLD + STEERED_EASE) / LATTICE_STEP).ceil() as i32;
        let nearest = (agent / LATTICE_STEP).round();
        let mut rise: f64 = 0.0;
        for y in -reach..=reach {
            for x in -reach..=reach {
                let place = (nearest + DVec2::new(x.into(), y.into())) * LATTICE_STEP;
                let weight = weight_at(place.distance(agent), STEERED_EASE);
                if weight > rise {
                    rise = rise.max(weight * self.rise_at(place, heading));
                }
            }
        }
        rise
    }

    /// The rise that an agent at `place` needs. A step to spare covers the places between those that are tried.
    fn rise_at(&self, place: DVec2, heading: f64) -> f64 {
        let world = &self.guide.world;
        let position = lifted(place, height_of(world.ground.as_ref(), place));
        let needed =
            self.least_rise(Camera::of(self.scene, world, (position, heading), self.size), place, 0.0);
        if needed > 0.0 { (needed + 1.0 / RISE_STEPS).min(1.0) } else { 0.0 }
    }

    /// The least rise, from `rise` up, at which `camera` sees an agent at `agent`.
    fn least_rise(&self, camera: Camera, agent: DVec2, mut rise: f64) -> f64 {
        // No camera can see into a wall, which free points may lead through.
        if self.is_in_wall(agent) {
            return rise;
        }
        while rise < 1.0 && !self.sees(risen(camera, agent, rise), agent) {
            rise += 1.0 / RISE_STEPS;
        }
        rise.min(1.0)
    }

    fn is_in_wall(&self, point: DVec2) -> bool {
        self.wall_height > HIP_HEIGHT && self.guide.world.solid.is_wall(cell_at(point))
    }

    fn sees(&self, camera: Camera, agent: DVec2) -> bool {
        let view = View::new(camera, self.size);
        let walls = &self.guide.world.solid;
        let ground = self.guide.world.ground.as_ref();
        let feet = lifted(agent, height_of(ground, agent));
        let is_clear = |aside: f64| {
            let hip = feet + DVec3::Y * HIP_HEIGHT + view.right * aside;
            let is_buried = self.is_in_wall(hip.xz()) || height_of(ground, hip.xz()) >= hip.y;
            is_buried || view.hidden_by(hip, walls, ground, self.wall_height) == 0.0
        };
        let shows_feet = |hills: &Ground| {
            let slack = if hills.surface() == Surface::Steps { NEAR_STEP } else { 1e-6 };
            view.hidden_by(feet, walls, ground, 0.0) < slack
        };
        [0.0, -HALF_WIDTH, HALF_WIDTH].into_iter().all(is_clear) && ground.is_none_or(shows_feet)
    }
}
