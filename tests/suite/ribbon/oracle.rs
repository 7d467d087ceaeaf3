//! The clean ribbon drawn again on the CPU, in f64, with a pinhole camera of its own.
//!
//! It has no boxes, planes or footprints: a pixel's width is how fast the distance to the line changes
//! from one ray to the next.

use std::f64::consts::FRAC_1_SQRT_2;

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
        let right = dvec3(north, 0.0, east);
        let forward = dvec3(east * level, -down, -north * level);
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

    /// How many times further than its own size a pixel at `point` reaches along a level plane.
    pub fn grazing_stretch(self, point: DVec3) -> f64 {
        let (_, direction) = self.ray(self.project(point));
        1.0 / direction.y.abs()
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

impl Hit {
    /// Measures the shortest distance between the pixel's ray and the segment.
    pub fn across_ray(camera: TestCamera, pixel: DVec2, [(a, from), (b, to)]: Segment) -> Self {
        let (start, direction) = camera.ray(pixel);
        let [near, run] = [a - start, b - a].map(|vector| vector.cross(direction));
        let fraction = (-near.dot(run) / run.length_squared().max(1e-18)).clamp(0.0, 1.0);
        Self {
            distance: (near + run * fraction).length(),
            t: from + (to - from) * fraction,
            point: a.lerp(b, fraction),
        }
    }
}

/// The ends of a segment, each with its position from 0 to 1 along the line.
pub type Segment = [(DVec3, f64); 2];

/// What one segment draws at one pixel.
struct Fragment {
    color: [u8; 4],
    /// How far the pixel is inside the segment's edge.
    inside_px: f64,
    /// Its position from 0 to 1 along the line.
    t: f64,
    /// Whether the pixel is wholly outside the segment, so that the GPU is right to leave it out.
    is_optional: bool,
}

impl Model {
    pub fn plain(points: Vec<DVec2>, width: f64, flat: bool) -> Self {
        Self { points, height: 0.0, flat, progress: 0.0, key: 0.5, widths: [width; 3], opacities: [1.0; 3] }
    }

    pub fn setup(&self, camera: TestCamera) -> Setup {
        let Self { height, key, .. } = *self;
        let keys = |[a, b, c]: [f64; 3]| format!("[[0,{a}],[{key},{b}],[1,{c}]]");
        let widths = keys(self.widths);
        let opacities = keys(self.opacities);
        let align = if self.flat { "ground" } else { "camera" };
        let setup = white_ribbon(&self.points).sized(SIZE).walked(self.progress).with(&camera.settings());
        setup.with(&format!(
            "curve.height={height} ribbon.align={align} ribbon.width_curve={widths} \
             ribbon.opacity={opacities} ribbon.colors=[[0,'#ff0000'],[{key},'#00ff00'],[1,'#0000ff']]"
        ))
    }

    fn keyed(&self, [start, middle, end]: [f64; 3], t: f64) -> f64 {
        let (outer, fraction) =
            if t < self.key { (start, t / self.key) } else { (end, (1.0 - t) / (1.0 - self.key)) };
        outer + (middle - outer) * fraction
    }

    /// What is left of each segment.
    pub fn segments(&self) -> Vec<Segment> {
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

    /// Measures on the ribbon's plane if it lies flat, and else across the ray.
    pub fn hit(&self, camera: TestCamera, pixel: DVec2, segment: Segment) -> Hit {
        if !self.flat {
            return Hit::across_ray(camera, pixel, segment);
        }
        let [(a, from), (b, to)] = segment;
        let (start, direction) = camera.ray(pixel);
        let point = start + direction * (self.height - start.y) / direction.y;
        let fraction = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
        Hit { distance: point.distance(a.lerp(b, fraction)), t: from + (to - from) * fraction, point }
    }

    /// What `segment` would draw at `pixel`, if anything.
    fn fragment(&self, camera: TestCamera, pixel: DVec2, segment: Segment) -> Option<Fragment> {
        const STEP: f64 = 1e-5;
        let Hit { distance, t, point } = self.hit(camera, pixel, segment);
        let change_towards =
            |step: DVec2| (self.hit(camera, pixel + step, segment).distance - distance).abs();
        // A step across the centre line understates the change, so the larger of both directions counts.
        let change = |axis: DVec2| change_towards(axis * STEP).max(change_towards(-axis * STEP));
        let aa_width = change(DVec2::X).hypot(change(DVec2::Y)) / STEP;
        let radius = self.keyed(self.widths, t) / 2.0;
        let overlap = (distance + aa_width / 2.0).min(radius) - (distance - aa_width / 2.0).max(-radius);
        let is_drawn = overlap > 0.0 && camera.pixel_size_at(point) > 0.0;
        if !is_drawn {
            return None;
        }
        let [red, green, blue] = DVec3::AXES.map(|channel| self.keyed(channel.into(), t));
        let color = [red, green, blue, overlap / aa_width * self.keyed(self.opacities, t)];

        // `overlap` takes the edge to be straight and endless. From a low angle that overestimates it
        // past the end of a flat segment, even for a pixel whose corners all miss the ribbon.
        let nearest = Hit::across_ray(camera, pixel, segment);
        let max_radius = self.widths.into_iter().fold(0.0, f64::max) / 2.0;
        let to_corner = FRAC_1_SQRT_2 * camera.pixel_size_at(nearest.point);
        Some(Fragment {
            color: color.map(|channel| (channel * 255.0).round() as u8),
            inside_px: (radius - distance) / camera.pixel_size_at(point),
            t,
            is_optional: self.flat && to_corner > 0.0 && nearest.distance > max_radius + to_corner,
        })
    }

    /// The colours that `pixel` may have: that of the segment it is deepest in, or of one that ties. Where two passes
    /// of the line meet, it may have that of either; `overlap.rs` checks which.
    fn colors(&self, camera: TestCamera, pixel: DVec2) -> Vec<[u8; 4]> {
        let mut fragments =
            vec![Fragment { color: [0; 4], inside_px: -1e9, t: f64::NAN, is_optional: false }];
        fragments
            .extend(self.segments().into_iter().filter_map(|segment| self.fragment(camera, pixel, segment)));
        let required = fragments.iter().filter(|fragment| !fragment.is_optional);
        let deepest = required.map(|fragment| fragment.inside_px).fold(f64::MIN, f64::max);
        let length: f64 = self.points.array_windows().map(|[a, b]| a.distance(*b)).sum();
        let pass = 2.0 * self.widths.into_iter().fold(0.0, f64::max) / length;
        let passes_meet = fragments.iter().any(|one| fragments.iter().any(|other| one.t - other.t > pass));
        fragments.retain(|fragment| fragment.inside_px > if passes_meet { -1e6 } else { deepest - 0.01 });
        fragments.iter().map(|fragment| fragment.color).collect()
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

#[test]
fn a_flat_line_seen_from_a_low_angle_stops_at_its_corners() {
    let points = [
        (-0.6923720082369526, -2.49532512814854),
        (1.5961764920394843, -1.8458057516257695),
        (-2.372043721101166, 0.982772369877971),
        (-1.9164953171284025, -2.731240899646854),
        (-2.6139901942989026, -2.6762318987027762),
        (2.1203785598942955, 0.8908026772858828),
    ];
    let model = Model {
        points: points.map(DVec2::from).into(),
        height: 0.16554672572991705,
        flat: true,
        progress: 0.11897387463441374,
        key: 0.6409814689815895,
        widths: [0.21146147310915817, 0.8385847130832242, 0.33777886523699435],
        opacities: [0.5096438211723134, 0.8311501781022085, 0.5921306916148005],
    };
    model.check(TestCamera {
        span: 11.576761579879602,
        angles: Some((-93.74409771595684, 8.531840771068524)),
    });
}

#[test]
fn a_thin_line_is_right_at_a_pixel_on_its_very_centre() {
    let points = [
        (-1.92964012152812, -2.4045949388736427),
        (0.7247691298106841, 2.4038413641179726),
        (2.4872438889731887, -1.3556799411482092),
        (2.6145601275716968, -0.617950037575995),
        (-2.1092516552308633, -1.4738683437777067),
        (2.843826678668367, 0.018847650442242618),
    ];
    let model = Model {
        points: points.map(DVec2::from).into(),
        height: 0.4246482681351582,
        flat: true,
        progress: 0.0,
        key: 0.12969087917189676,
        widths: [0.14420053010312753, 0.13250804142811076, 0.05173377319985802],
        opacities: [0.3915476829504723, 0.8456338068664975, 0.7739086688527262],
    };
    model.check(TestCamera { span: 10.723493954831339, angles: Some((98.7889781088876, 50.71510183365887)) });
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
