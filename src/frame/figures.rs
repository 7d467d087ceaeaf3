//! The agent and the markers, posed for one moment.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DAffine3, DQuat, DVec2, DVec3, dvec3};

use super::Ribbon;
use crate::agent::{Moment, Pose, Walk};
use crate::camera::{View, lifted, turn_between};
use crate::guide::Guide;
use crate::map::Cell;
use crate::scene::Scene;
use crate::style::Rgb;

/// How long the agent celebrates on arrival.
pub const CHEER_SECONDS: f64 = 1.2;
/// On a large map, figures grow so that a tile of them is at least this share of the image's height.
const LEAST_SHARE: f64 = 1.0 / 45.0;

const SHELL: Rgb = Rgb::hex(0xfff6e8);
const SUIT: Rgb = Rgb::hex(0xff9d3c);
const BOOTS: Rgb = Rgb::hex(0xd9632a);
const VISOR: Rgb = Rgb::hex(0x1d2440);
const EYES: Rgb = Rgb::hex(0x7ff7ff);
const BLACK: Rgb = Rgb::hex(0);

/// A capsule that may taper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limb {
    /// The centres of its ends.
    pub ends: [DVec3; 2],
    /// Its radius at each.
    pub radii: [f64; 2],
    /// Its colour.
    pub color: Rgb,
    /// Whether it gives light rather than takes it.
    pub shines: bool,
}

/// A ring on the floor; a disc if its radius is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decal {
    /// Its centre.
    pub centre: DVec2,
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
    /// How much it shows over walls, from 0 to 1. A marker that has outgrown its cell would be cut by them.
    pub on_top: f64,
}

/// Those who stand on the stage.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cast {
    /// The limbs of each figure.
    pub figures: Vec<Vec<Limb>>,
    /// The marks on the floor, lowest first.
    pub decals: Vec<Decal>,
}

impl Cast {
    pub(super) fn new(
        scene: &Scene,
        guide: &Guide,
        moment: &Moment,
        ribbon: Option<&Ribbon>,
        view: &View,
    ) -> Self {
        let palette = scene.stage.theme.palette();
        let scale = (view.camera.span * LEAST_SHARE).max(1.0);
        let free_ends = || Some([*scene.route.points.first()?, *scene.route.points.last()?]);
        let Some([start, goal]) = guide.ends.map(|ends| ends.map(Cell::as_dvec2)).or_else(free_ends) else {
            return Self::default();
        };
        let on_line = ribbon.map(|ribbon| Walk { distance: ribbon.eaten }.pose(&ribbon.line));
        let pose = moment.pose.or(on_line).unwrap_or(Pose { position: start, heading: FRAC_PI_2 });
        let left = ribbon.map_or(f64::MAX, |ribbon| ribbon.line.length() - ribbon.eaten);
        let time = ribbon.map_or(0.0, |ribbon| ribbon.time);
        let cheer = moment.rested.map_or(0.0, |rested| (rested / CHEER_SECONDS).min(1.0));

        let mut cast = Self::default();
        let mut ring = |centre: DVec2, radius: f64, half_width: f64, blur: f64, color: Rgb, opacity: f64| {
            let [radius, half_width, blur] = [radius, half_width, blur].map(|size| size * scale);
            cast.decals.push(Decal {
                centre,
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
        for via in scene.route.via.iter().filter(|_| guide.ends.is_some()) {
            ring(via.as_dvec2(), 0.33, 0.035, 0.0, palette.via, 1.0);
        }
        ring(pose.position, 0.0, 0.24, 0.25, BLACK, 0.3);

        let place = |at: DVec2, heading: f64, size: f64| {
            DAffine3::from_scale_rotation_translation(
                DVec3::splat(size),
                DQuat::from_rotation_y(-heading),
                lifted(at, 0.0),
            )
        };
        let walking = ribbon.filter(|_| !moment.idle).map_or(0.0, |_| (left * 3.0).min(1.0));
        // Faster than this, legs are a blur, so the stride grows instead.
        let strides = time * (scene.agent.speed / 1.5).min(3.2);
        // The agent cheers to the audience.
        let turn = turn_between(pose.heading, (-view.ahead()).to_angle()) * (cheer * 4.0).min(1.0);
        let body = agent(strides * TAU, walking, cheer);
        cast.figures.push(placed(body, place(pose.position, pose.heading + turn, scale)));
        // The pin makes way as the agent comes up to it.
        let pin_size = ((left / scale - 0.4) / 1.2).clamp(0.0, 1.0).sqrt();
        if pin_size > 0.0 {
            cast.figures
                .push(placed(pin(palette.goal, time, view, goal), place(goal, 0.0, scale * pin_size)));
        }
        cast
    }
}

fn placed(mut limbs: Vec<Limb>, transform: DAffine3) -> Vec<Limb> {
    for limb in &mut limbs {
        limb.ends = limb.ends.map(|end| transform.transform_point3(end));
        limb.radii = limb.radii.map(|radius| radius * transform.x_axis.length());
    }
    limbs
}

fn capsule(from: DVec3, to: DVec3, radius: f64, color: Rgb) -> Limb {
    Limb { ends: [from, to], radii: [radius; 2], color, shines: false }
}

fn ball(centre: DVec3, radius: f64, color: Rgb) -> Limb {
    capsule(centre, centre, radius, color)
}

/// A small explorer that faces +x. `walking` scales the gait, and `cheer` runs from 0 to 1 on arrival.
fn agent(phase: f64, walking: f64, cheer: f64) -> Vec<Limb> {
    let joy = ((PI * cheer).sin() * 3.0).min(1.0);
    let hop = (2.0 * PI * cheer).sin().abs() * 0.32 * (1.0 - cheer * 0.5);
    let lift = hop + 0.035 * walking * phase.cos().abs();
    // The body leans into the walk.
    let at = |x: f64, y: f64, z: f64| dvec3(x + 0.1 * walking * (y - 0.3), y + lift, z);
    let mut limbs = vec![
        capsule(at(0.0, 0.36, 0.0), at(0.0, 0.46, 0.0), 0.165, SUIT),
        capsule(at(-0.17, 0.38, 0.0), at(-0.17, 0.48, 0.0), 0.1, BOOTS),
        ball(at(0.0, 0.77, 0.0), 0.235, SHELL),
        capsule(at(0.115, 0.81, -0.06), at(0.115, 0.81, 0.06), 0.128, VISOR),
        capsule(at(-0.03, 0.98, 0.0), at(-0.07, 1.1, 0.0), 0.014, BOOTS),
        Limb { shines: true, ..ball(at(-0.08, 1.13, 0.0), 0.045, SUIT) },
    ];
    for side in [-1.0, 1.0] {
        let (swing, raise) = (walking * side * phase.sin(), (walking * side * phase.cos()).max(0.0));
        let foot = dvec3(0.19 * swing, 0.07 + 0.1 * raise + hop, 0.09 * side);
        let hand = at(-0.15 * swing, 0.33 + 0.5 * joy, (0.24 + 0.1 * joy) * side);
        limbs.extend([
            capsule(at(0.0, 0.28, 0.08 * side), foot, 0.06, SUIT),
            capsule(foot, foot + DVec3::X * 0.06, 0.07, BOOTS),
            capsule(at(0.0, 0.5, 0.16 * side), hand, 0.05, SUIT),
            ball(hand, 0.062, SHELL),
            Limb {
                shines: true,
                ..capsule(at(0.22, 0.82, 0.055 * side), at(0.213, 0.85, 0.055 * side), 0.028, EYES)
            },
        ]);
    }
    limbs
}

/// A map pin that bobs over `goal`. It leans back to face the eye, since from above it would be a ball.
fn pin(color: Rgb, time: f64, view: &View, goal: DVec2) -> Vec<Limb> {
    let tip = DVec3::Y * (0.2 + 0.04 * (time * 3.0).sin());
    let sight = view.project(lifted(goal, 0.5)).map_or(view.forward, |pixel| view.ray(pixel).1.normalize());
    // Coming nearer to the eye as well keeps its head out of a wall behind it.
    let head = tip + view.up * 0.56 + sight * sight.y * 0.3;
    vec![
        Limb { radii: [0.02, 0.27], ..capsule(tip, head, 0.0, color) },
        Limb { shines: true, ..ball(head - sight * 0.2, 0.115, SHELL) },
    ]
}
