//! The clean ribbon drawn again on the CPU, in f64, with a pinhole camera of its own.
//!
//! It has no boxes, planes or footprints: a pixel's width is how fast the distance to the line changes
//! from one ray to the next.

use proptest::prelude::*;
use wayline::glam::{DVec2, DVec3, dvec2, dvec3};

use super::{cameras, cases, wandering, white_ribbon};
use crate::frames::rig::{Setup, color_difference, pixels};

pub const SIZE: [u32; 2] = [128, 96];
/// The tangent of half the orbit view's vertical angle.
const LENS: f64 = 0.24;

/// A camera that looks at the origin. Without angles it is the top view.
#[derive(Clone, Copy, Debug)]
pub struct TestCamera {
    pub span: f64,
    /// Yaw and pitch, in degrees.
    pub angles: Option<(f64, f64)>,
}

impl TestCamera {
    pub fn settings(self) -> String {
        let view = self.angles.map_or("camera.view=top".into(), |(yaw, pitch)| {
            format!("camera.view=orbit camera.yaw={yaw} camera.pitch={pitch}")
        });
        format!("{view} camera.center=[0,0] camera.span={}", self.span)
    }

    /// Its position, and its right, down and forward directions.
    pub fn position_and_axes(self) -> (DVec3, [DVec3; 3]) {
        let (yaw, pitch) = self.angles.unwrap_or((0.0, 90.0));
        let ((east, north), (down, level)) = (yaw.to_radians().sin_cos(), pitch.to_radians().sin_cos());
        let (right, forward) = (dvec3(north, 0.0, east), dvec3(east * level, -down, -north * level));
        (-forward * self.span / 2.0 / LENS, [right, forward.cross(right), forward])
    }

    /// The start and the direction of the ray through `pixel`.
    fn ray(self, pixel: DVec2) -> (DVec3, DVec3) {
        let (eye, [right, down, forward]) = self.position_and_axes();
        let off = (pixel - DVec2::from(SIZE.map(f64::from)) / 2.0) * self.pixel_size_at(DVec3::ZERO);
        let target = right * off.x + down * off.y;
        if self.angles.is_some() { (eye, (target - eye).normalize()) } else { (eye + target, forward) }
    }

    /// The size of a pixel at `point`, in tiles; negative behind the eye.
    pub fn pixel_size_at(self, point: DVec3) -> f64 {
        let (eye, [.., forward]) = self.position_and_axes();
        let height = self.angles.map_or(self.span, |_| 2.0 * LENS * (point - eye).dot(forward));
        height / f64::from(SIZE[1])
    }

    pub fn project(self, point: DVec3) -> DVec2 {
        let (_, [right, down, _]) = self.position_and_axes();
        DVec2::from(SIZE.map(f64::from)) / 2.0
            + dvec2(point.dot(right), point.dot(down)) / self.pixel_size_at(point)
    }
}

/// A ribbon of straight legs whose width, opacity and colour each have one key between the ends.
#[derive(Clone, Debug)]
pub struct Model {
    pub points: Vec<DVec2>,
    pub height: f64,
    pub flat: bool,
    pub progress: f64,
    pub key: f64,
    pub widths: [f64; 3],
    pub opacities: [f64; 3],
}

/// A pixel against one segment.
pub struct Hit {
    /// From the centre line, in tiles.
    pub distance: f64,
    t: f64,
    /// Where the ray passes the segment.
    point: DVec3,
}

impl Model {
    pub fn plain(points: Vec<DVec2>, width: f64, flat: bool) -> Self {
        Self { points, height: 0.0, flat, progress: 0.0, key: 0.5, widths: [width; 3], opacities: [1.0; 3] }
    }

    pub fn setup(&self, camera: TestCamera) -> Setup {
        let Self { height, key, .. } = *self;
        let keys = |[a, b, c]: [f64; 3]| format!("[[0,{a}],[{key},{b}],[1,{c}]]");
        let (widths, opacities) = (keys(self.widths), keys(self.opacities));
        let align = if self.flat { "ground" } else { "camera" };
        let setup = white_ribbon(&self.points).sized(SIZE).walked(self.progress).with(&camera.settings());
        setup.with(&format!(
            "curve.height={height} ribbon.align={align} ribbon.width_curve={widths} \
             ribbon.opacity={opacities} ribbon.colors=[[0,'#ff0000'],[{key},'#00ff00'],[1,'#0000ff']]"
        ))
    }

    fn keyed(&self, [start, middle, end]: [f64; 3], t: f64) -> f64 {
        let (outer, share) =
            if t < self.key { (start, t / self.key) } else { (end, (1.0 - t) / (1.0 - self.key)) };
        outer + (middle - outer) * share
    }

    /// What is left of each segment: its ends, each with its share of the whole length.
    pub fn segments(&self) -> Vec<[(DVec3, f64); 2]> {
        let length: f64 = self.points.array_windows().map(|[a, b]| a.distance(*b)).sum();
        let lift = |at: DVec2| dvec3(at.x, self.height, at.y);
        let mut segments = Vec::new();
        let mut end = 0.0;
        for &[a, b] in self.points.array_windows() {
            let start = end;
            end += a.distance(b) / length;
            let cut = self.progress.max(start);
            if cut < end {
                segments.push([(lift(a.lerp(b, (cut - start) / (end - start))), cut), (lift(b), end)]);
            }
        }
        segments
    }

    pub fn hit(&self, camera: TestCamera, pixel: DVec2, [(a, from), (b, to)]: [(DVec3, f64); 2]) -> Hit {
        let (start, direction) = camera.ray(pixel);
        if self.flat {
            let point = start + direction * (self.height - start.y) / direction.y;
            let share = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
            return Hit { distance: point.distance(a.lerp(b, share)), t: from + (to - from) * share, point };
        }
        let [near, run] = [a - start, b - a].map(|vector| vector.cross(direction));
        let share = (-near.dot(run) / run.length_squared().max(1e-18)).clamp(0.0, 1.0);
        Hit {
            distance: (near + run * share).length(),
            t: from + (to - from) * share,
            point: a.lerp(b, share),
        }
    }

    /// The colours that `pixel` may have: that of the segment it is deepest in, or of one that ties.
    fn colors(&self, camera: TestCamera, pixel: DVec2) -> Vec<[u8; 4]> {
        const STEP: f64 = 1e-5;
        let drawn = self.segments().into_iter().filter_map(|segment| {
            let Hit { distance, t, point } = self.hit(camera, pixel, segment);
            let change = |axis: DVec2| self.hit(camera, pixel + axis * STEP, segment).distance - distance;
            let window = change(DVec2::X).hypot(change(DVec2::Y)) / STEP;
            let radius = self.keyed(self.widths, t) / 2.0;
            let overlap = (distance + window / 2.0).min(radius) - (distance - window / 2.0).max(-radius);
            let [red, green, blue] = DVec3::AXES.map(|channel| self.keyed(channel.into(), t));
            let color = [red, green, blue, overlap / window * self.keyed(self.opacities, t)];
            let depth_px = (radius - distance) / camera.pixel_size_at(point);
            (overlap > 0.0 && camera.pixel_size_at(point) > 0.0)
                .then(|| (depth_px, color.map(|channel| (channel * 255.0).round() as u8)))
        });
        let drawn: Vec<_> = drawn.chain([(-1e9, [0; 4])]).collect();
        let deepest = drawn.iter().map(|hit| hit.0).fold(f64::MIN, f64::max);
        drawn.into_iter().filter(|hit| hit.0 > deepest - 0.01).map(|hit| hit.1).collect()
    }

    /// Checks every pixel that the GPU draws, and counts those that show anything.
    #[track_caller]
    pub fn check(&self, camera: TestCamera) -> usize {
        let picture = self.setup(camera).draw();
        for (at, drawn) in pixels(&picture) {
            let allowed = self.colors(camera, at);
            assert!(
                allowed.iter().any(|&color| color_difference(color, drawn) <= 2),
                "{drawn:?} at {at}, not {allowed:?}"
            );
        }
        pixels(&picture).filter(|(_, drawn)| drawn[3] > 0).count()
    }
}

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn the_gpu_draws_what_the_cpu_draws(
        points in wandering(), camera in cameras(8.0), flat: bool, height in 0.0..0.6,
        progress in -0.5..0.7f64, key in 0.1..0.9, widths in [0.02..1.2, 0.02..1.2, 0.02..1.2],
        opacities in [0.2..1.0, 0.2..1.0, 0.2..1.0],
    ) {
        let model = Model { points, height, flat, progress: progress.max(0.0), key, widths, opacities };
        prop_assert!(model.check(camera) > 0);
    }
}
