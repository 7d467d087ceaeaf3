//! The props: the agent, the goal's pin and the markers on the floor, posed for one moment.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DAffine3, DQuat, DVec2, DVec3, dvec3};

use super::Ribbon;
use crate::agent::{Moment, Pose, Walk};
use crate::camera::{View, height_of, lifted, turn_between};
use crate::guide::Guide;
use crate::scene::Scene;
use crate::style::Rgb;

/// How long the agent celebrates on arrival.
pub const CHEER_SECONDS: f64 = 1.2;
/// On a large map, props are scaled up until one of their units is this fraction of the image's height.
const MIN_SCREEN_SIZE: f64 = 1.0 / 45.0;

const SHELL: Rgb = Rgb::hex(0xfff6e8);
const SUIT: Rgb = Rgb::hex(0xff9d3c);
const BOOTS: Rgb = Rgb::hex(0xd9632a);
const VISOR: Rgb = Rgb::hex(0x1d2440);
const EYES: Rgb = Rgb::hex(0x7ff7ff);
const BLACK: Rgb = Rgb::hex(0);

/// A capsule that may taper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// The centres of its ends.
    pub ends: [DVec3; 2],
    /// Its radius at each.
    pub radii: [f64; 2],
    /// Its colour.
    pub color: Rgb,
    /// Whether it is drawn unlit, in its full colour.
    pub emissive: bool,
}

/// A ring on the floor; a disc if its radius is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decal {
    /// Its centre, on the ground.
    pub centre: DVec3,
    /// From there to the middle of the ring.
    pub radius: f64,
    /// From the middle of the ring to its edge.
    pub half_width: f64,
    /// The width of its soft edge.
    pub blur: f64,
    /// Its colour.
    pub color: Rgb,
    /// Its opacity.
    pub opacity: f64,
    /// How much it shows over walls, from 0 to 1. Walls would cut a marker larger than its cell.
    pub on_top: f64,
}

/// Everything on the stage apart from the level and the line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Props {
    /// The capsules of each model: the agent, and then the pin if it shows.
    pub models: Vec<Vec<Capsule>>,
    /// The markers and shadows on the floor, lowest first.
    pub decals: Vec<Decal>,
}

impl Props {
    pub(super) fn new(
        scene: &Scene,
        guide: &Guide,
        moment: &Moment,
        ribbon: Option<&Ribbon>,
        view: &View,
    ) -> Self {
        let palette = scene.stage.theme.palette();
        let scale = scale_in(view);
        let Some([start, goal]) = guide.world.stops.end_points() else { return Self::default() };
        let on_line = ribbon.map(|ribbon| Walk { distance: ribbon.eaten }.pose(&ribbon.line));
        let pose = moment.pose.or(on_line).unwrap_or(Pose { position: start, heading: FRAC_PI_2 });
        let remaining = ribbon.map_or(f64::MAX, |ribbon| ribbon.line.length() - ribbon.eaten);
        let time = ribbon.map_or(0.0, |ribbon| ribbon.time);
        let cheer = moment.rested.map_or(0.0, |rested| (rested / CHEER_SECONDS).min(1.0));

        let on_ground = |point: DVec2| lifted(point, height_of(guide.world.ground.as_ref(), point));

        let mut props = Self::default();
        let mut ring = |centre: DVec2, radius: f64, half_width: f64, blur: f64, color: Rgb, opacity: f64| {
            let [radius, half_width, blur] = [radius, half_width, blur].map(|size| size * scale);
            props.decals.push(Decal {
                centre: on_ground(centre),
                radius,
                half_width,
                blur,
                color,
                opacity,
                on_top: (scale - 1.0).min(1.0),
            });
        };
        for (centre, color) in [(start, palette.start), (goal, palette.goal)] {
            ring(centre, 0.0, 0.42, 0.0, color, 0.16);
            ring(centre, 0.42, 0.035, 0.0, color, 1.0);
        }
        ring(goal, 0.0, 0.12, 0.0, palette.goal, 1.0);
        ring(goal, 0.42 + 1.3 * cheer.sqrt(), 0.04, 0.03, palette.goal, (PI * cheer).sin() * (1.0 - cheer));
        for via in guide.world.stops.via_cells() {
            ring(via.as_dvec2(), 0.33, 0.035, 0.0, palette.via, 1.0);
        }
        ring(pose.position, 0.0, 0.24, 0.25, BLACK, 0.3);

        let place = |at: DVec2, heading: f64, size: f64| {
            DAffine3::from_scale_rotation_translation(
                DVec3::splat(size),
                DQuat::from_rotation_y(-heading),
                on_ground(at),
            )
        };
        let walking = if ribbon.is_some() && !moment.idle { (remaining * 3.0).min(1.0) } else { 0.0 };
        // Faster than this, legs are a blur, so the stride grows instead.
        let strides = time * (scene.agent.speed / 1.5).min(3.2);
        // The agent turns to the camera to cheer.
        let turn = turn_between(pose.heading, (-view.ahead()).to_angle()) * (cheer * 4.0).min(1.0);
        let body = agent(strides * TAU, walking, cheer);
        props.models.push(transformed(body, place(pose.position, pose.heading + turn, scale)));
        // The pin shrinks away as the agent arrives.
        let pin_size = ((remaining / scale - 0.4) / 1.2).clamp(0.0, 1.0).sqrt();
        if pin_size > 0.0 {
            props.models.push(transformed(
                pin(palette.goal, time, view, on_ground(goal)),
                place(goal, 0.0, scale * pin_size),
            ));
        }
        props
    }
}

/// How many times their true size the props are drawn in `view`.
pub(super) fn scale_in(view: &View) -> f64 {
    (view.camera.span * MIN_SCREEN_SIZE).max(1.0)
}

fn transformed(mut capsules: Vec<Capsule>, transform: DAffine3) -> Vec<Capsule> {
    for capsule in &mut capsules {
        capsule.ends = capsule.ends.map(|end| transform.transform_point3(end));
        capsule.radii = capsule.radii.map(|radius| radius * transform.x_axis.length());
    }
    capsules
}

fn capsule(from: DVec3, to: DVec3, radius: f64, color: Rgb) -> Capsule {
    Capsule { ends: [from, to], radii: [radius; 2], color, emissive: false }
}

fn sphere(centre: DVec3, radius: f64, color: Rgb) -> Capsule {
    capsule(centre, centre, radius, color)
}

/// A small explorer that faces +x. `walking` scales the gait, and `cheer` runs from 0 to 1 on arrival.
fn agent(phase: f64, walking: f64, cheer: f64) -> Vec<Capsule> {
    let arms_up = ((PI * cheer).sin() * 3.0).min(1.0);
    let hop = (2.0 * PI * cheer).sin().abs() * 0.32 * (1.0 - cheer * 0.5);
    let lift = hop + 0.035 * walking * phase.cos().abs();
    // The body leans into the walk.
    let at = |x: f64, y: f64, z: f64| dvec3(x + 0.1 * walking * (y - 0.3), y + lift, z);
    let mut capsules = vec![
        capsule(at(0.0, 0.36, 0.0), at(0.0, 0.46, 0.0), 0.165, SUIT),
        capsule(at(-0.17, 0.38, 0.0), at(-0.17, 0.48, 0.0), 0.1, BOOTS),
        sphere(at(0.0, 0.77, 0.0), 0.235, SHELL),
        capsule(at(0.115, 0.81, -0.06), at(0.115, 0.81, 0.06), 0.128, VISOR),
        capsule(at(-0.03, 0.98, 0.0), at(-0.07, 1.1, 0.0), 0.014, BOOTS),
        Capsule { emissive: true, ..sphere(at(-0.08, 1.13, 0.0), 0.045, SUIT) },
    ];
    for side in [-1.0, 1.0] {
        let swing = walking * side * phase.sin();
        let raise = (walking * side * phase.cos()).max(0.0);
        let foot = dvec3(0.19 * swing, 0.07 + 0.1 * raise + hop, 0.09 * side);
        let hand = at(-0.15 * swing, 0.33 + 0.5 * arms_up, (0.24 + 0.1 * arms_up) * side);
        capsules.extend([
            capsule(at(0.0, 0.28, 0.08 * side), foot, 0.06, SUIT),
            capsule(foot, foot + DVec3::X * 0.06, 0.07, BOOTS),
            capsule(at(0.0, 0.5, 0.16 * side), hand, 0.05, SUIT),
            sphere(hand, 0.062, SHELL),
            Capsule {
                emissive: true,
                ..capsule(at(0.22, 0.82, 0.055 * side), at(0.213, 0.85, 0.055 * side), 0.028, EYES)
            },
        ]);
    }
    capsules
}

/// A map pin that bobs over `goal`. It leans back to face the camera, since from above it would be a ball.
fn pin(color: Rgb, time: f64, view: &View, goal: DVec3) -> Vec<Capsule> {
    let tip = DVec3::Y * (0.2 + 0.04 * (time * 3.0).sin());
    let view_direction =
        view.project(goal + DVec3::Y * 0.5).map_or(view.forward, |pixel| view.ray(pixel).1.normalize());
    // Coming nearer to the camera as well keeps its head out of a wall behind it.
    let head = tip + view.up * 0.56 + view_direction * view_direction.y * 0.3;
    vec![
        Capsule { radii: [0.02, 0.27], ..capsule(tip, head, 0.0, color) },
        Capsule { emissive: true, ..sphere(head - view_direction * 0.2, 0.115, SHELL) },
    ]
}
