//! The camera, and the mapping between pixels and the world.
//!
//! One projection serves every view. A ray starts on the plane through the camera's target and fans out
//! by `convergence`, which is zero for the top view. So the top view is the end of a smooth move, and
//! rays start near what they hit, where `f32` is at its most exact.

mod picking;

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::map::{Cell, Ground};
use crate::scene::{Scene, Viewpoint};
use crate::world::World;
pub use picking::height_of;

/// The tangent of half the vertical field of view: narrow for the orbit view, and wider for following.
const ORBIT_LENS: f64 = 0.24;
const FOLLOW_LENS: f64 = 0.42;
const FOLLOW_SPAN: f64 = 9.0;
const TRACK_SPAN: f64 = 14.0;
/// The follow camera's pitch is `camera.pitch` times this.
pub const FOLLOW_PITCH: f64 = 0.75;
/// The yaw and pitch from which a tile is a diamond twice as wide as it is high.
const USUAL_SLANT: (f64, f64) = (-PI / 4.0, PI / 6.0);
/// The fraction of the image that a fitted map fills.
const FILL: f64 = 0.92;
/// A fitted camera makes room for hills in steps of this many tiles, so that it holds still while they are painted.
const FITTED_HEIGHT_STEP: f64 = 2.0;
/// The near plane, as a fraction of the distance from the eye to the target.
pub const NEAR: f64 = 0.02;
/// The thickness of the slab under the floor, in tiles.
pub const SLAB: f64 = 0.7;

/// A point of the floor at `height`, as `[x, height, y]`.
pub fn lifted(point: DVec2, height: f64) -> DVec3 {
    DVec3::new(point.x, height, point.y)
}

/// The shortest turn from one angle to another.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// A camera with every automatic setting resolved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the floor at the image's centre.
    pub center: DVec2,
    /// The height of that point.
    pub height: f64,
    /// Tiles from the image's top edge to its bottom, at the centre.
    pub span: f64,
    /// Radians clockwise from looking up the map.
    pub yaw: f64,
    /// Radians down from the horizon.
    pub pitch: f64,
    /// The tangent of half the vertical field of view; zero for an orthographic view.
    pub lens: f64,
}

impl Camera {
    /// The camera of `scene` for an image of `size`. `followed` is the place and heading to follow.
    pub fn of(scene: &Scene, world: &World, followed: (DVec3, f64), size: DVec2) -> Self {
        let settings = &scene.camera;
        let yaw = settings.yaw.to_radians();
        let pitch = settings.pitch.to_radians();
        let [first, last] = world.area.map(Cell::as_dvec2);
        let extent = last - first + 1.0;
        let ground = world.ground.as_ref();
        let heights = ground.map_or([0.0; 2], Ground::range);
        let [lowest, highest] =
            heights.map(|height| (height / FITTED_HEIGHT_STEP).trunc() * FITTED_HEIGHT_STEP);
        let lens = settings.fov.map(|fov| (fov.to_radians() / 2.0).tan());
        let whole = Self {
            center: first.midpoint(last),
            height: lowest,
            span: 1.0,
            yaw,
            pitch,
            lens: lens.unwrap_or(ORBIT_LENS),
        };
        let fitted = match settings.view {
            Viewpoint::Orbit => whole.fitted(extent, highest + scene.stage.wall_height, size),
            Viewpoint::Top => {
                let span = extent.y.max(extent.x * size.y / size.x) / FILL;
                Self { span, yaw: 0.0, pitch: FRAC_PI_2, lens: 0.0, ..whole }
            }
            Viewpoint::Isometric => {
                let (yaw, pitch) = world.level.units.slant().unwrap_or(USUAL_SLANT);
                Self { yaw, pitch, lens: 0.0, ..whole }.fitted(
                    extent,
                    highest + scene.stage.wall_height,
                    size,
                )
            }
            Viewpoint::Follow => {
                let span = settings.span.unwrap_or(FOLLOW_SPAN);
                let (position, heading) = followed;
                let center = position.xz() + DVec2::from_angle(heading) * span * 0.12;
                return Self {
                    center,
                    height: position.y,
                    span,
                    yaw: heading + FRAC_PI_2 + yaw,
                    pitch: pitch * FOLLOW_PITCH,
                    lens: lens.unwrap_or(FOLLOW_LENS),
                };
            }
            Viewpoint::Track => {
                let (position, _) = followed;
                let span = settings.span.unwrap_or(TRACK_SPAN);
                let centred = Self { center: position.xz(), height: position.y, span, ..whole };
                if lens.is_some() {
                    return centred;
                }
                let (yaw, pitch) = world.level.units.slant().unwrap_or((0.0, FRAC_PI_2));
                return Self { yaw, pitch, lens: 0.0, ..centred };
            }
        };
        Self {
            center: settings.center.unwrap_or(fitted.center),
            height: settings
                .height
                .or(settings.center.map(|center| height_of(ground, center)))
                .unwrap_or(fitted.height),
            span: settings.span.unwrap_or(fitted.span),
            ..fitted
        }
    }

    /// Its vertical field of view, in degrees.
    pub fn fov(&self) -> f64 {
        (2.0 * self.lens.atan()).to_degrees()
    }

    /// The point at the image's centre.
    pub fn target(&self) -> DVec3 {
        lifted(self.center, self.height)
    }

    /// Moves and zooms until a stage of `extent` around its centre, which reaches up to `top`, fills the image.
    fn fitted(mut self, extent: DVec2, top: f64, size: DVec2) -> Self {
        let footprint =
            [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| self.center + (corner - 0.5) * extent);
        let corners = footprint.map(|corner| [self.height - SLAB, top].map(|height| lifted(corner, height)));
        let half_view = DVec2::new(size.x / size.y, 1.0) / 2.0 * FILL;
        for round in 0..6 {
            let view = View::new(self, size);
            let local = || corners.as_flattened().iter().map(|&corner| view.local_point(corner));
            if round > 0 {
                let heights = local().map(|at| at.y / view.spread(at.z));
                let top = heights.clone().fold(f64::MIN, f64::max);
                let bottom = heights.fold(f64::MAX, f64::min);
                let middle = top.midpoint(bottom);
                self.center += view.ahead() * middle * self.pitch.sin();
            }
            let view = View::new(self, size);
            let needed = |at: DVec3| (at.xy().abs() / half_view).max_element() - at.z * 2.0 * self.lens;
            self.span = corners
                .as_flattened()
                .iter()
                .map(|&corner| needed(view.local_point(corner)))
                .fold(1.0, f64::max);
        }
        self
    }

    /// The camera that is `fraction` of the way to `other`.
    pub fn towards(self, other: Self, fraction: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * fraction;
        Self {
            center: self.center.lerp(other.center, fraction),
            height: mix(self.height, other.height),
            span: mix(self.span.ln(), other.span.ln()).exp(),
            yaw: self.yaw + turn_between(self.yaw, other.yaw) * fraction,
            pitch: mix(self.pitch, other.pitch),
            lens: mix(self.lens, other.lens),
        }
    }
}

/// A camera and an image. Pixels count from the image's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The camera.
    pub camera: Camera,
    /// The image's size in pixels.
    pub size: DVec2,
    /// Towards the image's right edge.
    pub right: DVec3,
    /// Towards its top edge.
    pub up: DVec3,
    /// Into it.
    pub forward: DVec3,
}

impl View {
    /// What `camera` sees in an image of `size`.
    pub fn new(camera: Camera, size: DVec2) -> Self {
        let level = DVec2::from_angle(camera.yaw);
        let tilt = DVec2::from_angle(camera.pitch);
        let ahead = -level.perp();
        Self {
            camera,
            size,
            right: lifted(level, 0.0),
            up: lifted(ahead * tilt.y, tilt.x),
            forward: lifted(ahead * tilt.x, -tilt.y),
        }
    }

    /// The direction on the floor that leads up the image.
    pub fn ahead(&self) -> DVec2 {
        -self.right.xz().perp()
    }

    /// The size of a pixel at the target, in tiles.
    pub fn tiles_per_pixel(&self) -> f64 {
        self.camera.span / self.size.y
    }

    /// One over the distance from the eye to the target.
    pub fn convergence(&self) -> f64 {
        2.0 * self.camera.lens / self.camera.span
    }

    /// How much larger a pixel is at `depth` behind the target than at the target.
    pub fn spread(&self, depth: f64) -> f64 {
        1.0 + self.convergence() * depth
    }

    /// How far `point` is right of, above and behind the target.
    pub fn local_point(&self, point: DVec3) -> DVec3 {
        let offset = point - self.camera.target();
        DVec3::new(offset.dot(self.right), offset.dot(self.up), offset.dot(self.forward))
    }

    /// The size of a pixel at `point`, in tiles.
    pub fn pixel_size_at(&self, point: DVec3) -> f64 {
        self.tiles_per_pixel() * self.spread(self.local_point(point).z).max(NEAR)
    }

    /// The pixel that shows `point`, unless that is behind the eye.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let local = self.local_point(point);
        let spread = self.spread(local.z);
        (spread >= NEAR)
            .then(|| self.size / 2.0 + DVec2::new(local.x, -local.y) / (spread * self.tiles_per_pixel()))
    }

    /// The ray through `pixel`: its point at depth zero, and its step for each unit of depth.
    pub fn ray(&self, pixel: DVec2) -> (DVec3, DVec3) {
        let from_centre = (pixel - self.size / 2.0) * self.tiles_per_pixel();
        let offset = self.right * from_centre.x - self.up * from_centre.y;
        (self.camera.target() + offset, self.forward + offset * self.convergence())
    }
}
