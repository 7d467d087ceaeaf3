//! Where a line crosses or retraces itself, and which repeats of its pattern give way there.

use glam::{DVec2, IVec2};

use crate::curve::Line;
use crate::scene::LineStyle;
use crate::style::{DASH, Pattern};

/// A line that is longer than this many of its widths is not searched.
const MAX_WIDTHS: f64 = 100_000.0;
/// The chords of one cell that are looked at. It bounds the work where a line circles on one spot.
const MAX_CHORDS: usize = 64;
/// The middle of a chord that comes within a width of a point is within this many widths of it.
const CHORD_REACH: f64 = 1.25;
/// A repeat is gone when the middles of two passes are this share of their mean width apart.
const HIDDEN_WITHIN: f64 = 0.6;

/// A line as chords of half its width, indexed by where they are.
#[derive(Clone, Debug)]
pub struct Passes {
    width: f64,
    /// The distance along the line from each of `points` to the next.
    step: f64,
    points: Vec<DVec2>,
    /// The cell and the number of each chord, sorted.
    chords: Vec<([i32; 2], u32)>,
}

/// Another pass of the line, near a point of it.
#[derive(Clone, Copy)]
struct Neighbour {
    /// Along the line, to where it is nearest.
    distance: f64,
    /// From the point to there.
    gap: f64,
}

/// How one dash, dot or chevron is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    /// Its size, from 1 down to 0 where it lies on an earlier pass.
    pub scale: f64,
    /// The tiles from it to the stronger pass whose colour and opacity it takes, or zero.
    pub color_shift: f64,
}

impl Repeat {
    /// A repeat that no other pass touches.
    pub const ALONE: Self = Self { scale: 1.0, color_shift: 0.0 };
}

impl Passes {
    /// The passes of `line`, if it overlaps itself anywhere when it is `width` wide.
    pub fn find(line: &Line, width: f64) -> Option<Self> {
        if line.length() <= 0.0 || line.length() > MAX_WIDTHS * width {
            return None;
        }
        let count = (2.0 * line.length() / width).ceil() as u32;
        let step = line.length() / f64::from(count);
        let mut passes = Self { width, step, points: even_points(line, count), chords: Vec::new() };
        if !passes.overlaps_within([0, count]) {
            return None;
        }
        let cells =
            passes.points.array_windows().map(|&[from, to]| cell_of(from.midpoint(to), width).to_array());
        passes.chords = cells.zip(0..).collect();
        passes.chords.sort_unstable();
        Some(passes)
    }

    /// Whether the stretch between two of the points overlaps itself. Halving it, and dropping the parts that
    /// are straight or far apart, leaves little to check on most lines.
    fn overlaps_within(&self, [first, last]: [u32; 2]) -> bool {
        if last - first < 2 || self.is_straight(first, last) {
            return false;
        }
        let [one, other] = halves([first, last]);
        self.overlaps_within(one) || self.overlaps_within(other) || self.overlap(one, other)
    }

    /// Whether a stretch overlaps a later one.
    fn overlap(&self, earlier: [u32; 2], later: [u32; 2]) -> bool {
        let [earlier_chords, later_chords] = [earlier, later].map(|[first, last]| last - first);
        let middle = |[first, last]: [u32; 2]| self.points[first.midpoint(last) as usize];
        let reach = f64::from(earlier_chords.div_ceil(2) + later_chords.div_ceil(2)) * self.step + self.width;
        if middle(earlier).distance_squared(middle(later)) >= reach * reach
            || self.is_straight(earlier[0], later[1])
        {
            return false;
        }
        if earlier_chords > later_chords {
            return halves(earlier).into_iter().any(|half| self.overlap(half, later));
        }
        if later_chords > 1 {
            return halves(later).into_iter().any(|half| self.overlap(earlier, half));
        }
        let touches = |ends: [u32; 2], chord: u32| {
            ends.into_iter().any(|end| {
                self.other_pass(self.points[end as usize], f64::from(end) * self.step, chord, 0.0).is_some()
            })
        };
        touches(earlier, later[0]) || touches(later, earlier[0])
    }

    /// Whether the line between two points is too direct for any part of it to come back to another.
    fn is_straight(&self, first: u32, last: u32) -> bool {
        let across = self.points[first as usize].distance(self.points[last as usize]);
        f64::from(last - first) * self.step - across < self.width / 2.0
    }

    /// The other passes, from `eaten` on, within a width of `point`, which is `distance` along the line.
    fn neighbours(&self, point: DVec2, distance: f64, eaten: f64) -> impl Iterator<Item = Neighbour> {
        let first_chord = (eaten / self.step) as u32;
        let corner = cell_of(point - CHORD_REACH * self.width, self.width);
        let chords_in = move |offset: IVec2| {
            let cell = (corner + offset).to_array();
            let first = self.chords.partition_point(|&chord| chord < (cell, first_chord));
            self.chords[first..].iter().take(MAX_CHORDS).take_while(move |(other, _)| *other == cell)
        };
        let cells = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
        cells
            .into_iter()
            .flat_map(chords_in)
            .filter_map(move |&(_, chord)| self.other_pass(point, distance, chord, eaten))
    }

    /// Where `chord` is nearest to that point, if it is one of those passes.
    fn other_pass(&self, point: DVec2, distance: f64, chord: u32, eaten: f64) -> Option<Neighbour> {
        let from = self.points[chord as usize];
        let run = self.points[chord as usize + 1] - from;
        let along = (point - from).dot(run) / run.length_squared().max(f64::MIN_POSITIVE);
        let fraction = along.max(eaten / self.step - f64::from(chord)).clamp(0.0, 1.0);
        let gap = point.distance(from + run * fraction);
        let other = Neighbour { distance: (f64::from(chord) + fraction) * self.step, gap };
        // Round a mere bend, the way along the line is less than twice the way across.
        (gap < self.width && (other.distance - distance).abs() > 2.0 * gap + self.width / 2.0)
            .then_some(other)
    }

    /// The repeat whose middle is `middle` tiles along `line`, when the agent has walked `eaten`.
    pub fn repeat(&self, line: &Line, style: &LineStyle, eaten: f64, middle: f64) -> Repeat {
        let settings = style.settings;
        // Each other pass at `distance`, with the size that a repeat can have beside it.
        let others = |distance: f64| {
            self.neighbours(line.point_at(distance), distance, eaten).map(move |other| {
                let touching = style.width_at(distance).midpoint(style.width_at(other.distance));
                let apart = other.gap / touching.max(f64::MIN_POSITIVE);
                (other, ((apart - HIDDEN_WITHIN) / (1.0 - HIDDEN_WITHIN)).clamp(0.0, 1.0))
            })
        };
        // A dash gives way only if it lies along another pass. One that crosses it stays.
        let is_dash = settings.pattern == Pattern::Dashes;
        let arm =
            if is_dash { (DASH * settings.period - style.width_at(middle) / 2.0).max(0.0) } else { 0.0 };
        let places = [middle - arm, middle, middle + arm];
        let scale_at = |distance: f64| {
            let earlier = others(distance).filter(|(other, _)| other.distance < distance);
            earlier.map(|(_, scale)| scale).fold(1.0, f64::min)
        };
        let hidden_at = |distance: f64| {
            others(distance).filter(move |(other, scale)| other.distance > distance && *scale == 0.0)
        };

        let strength = |distance: f64| style.opacity_at(distance) * settings.reach_fade(distance - eaten);
        let nearest_stronger = hidden_at(middle)
            .map(|(other, _)| other)
            .filter(|other| strength(other.distance) > strength(middle))
            .min_by(|one, other| one.gap.total_cmp(&other.gap))
            .filter(|_| places.into_iter().all(|distance| hidden_at(distance).next().is_some()));
        Repeat {
            scale: places.into_iter().map(scale_at).fold(0.0, f64::max),
            color_shift: nearest_stronger.map_or(0.0, |other| other.distance - middle),
        }
    }
}

fn halves([first, last]: [u32; 2]) -> [[u32; 2]; 2] {
    let middle = first.midpoint(last);
    [[first, middle], [middle, last]]
}

/// The points that divide `line` into `count` equal parts, found in one walk along it.
fn even_points(line: &Line, count: u32) -> Vec<DVec2> {
    let samples = line.samples();
    let distances = line.distances();
    let step = line.length() / f64::from(count);
    let mut end = 1;
    let mut points = Vec::with_capacity(count as usize + 1);
    for distance in (0..=count).map(|index| f64::from(index) * step) {
        while distances[end] < distance && end + 1 < samples.len() {
            end += 1;
        }
        let length = (distances[end] - distances[end - 1]).max(f64::MIN_POSITIVE);
        points.push(samples[end - 1].lerp(samples[end], ((distance - distances[end - 1]) / length).min(1.0)));
    }
    points
}

/// Cells are so large that four of them hold every chord near a point.
fn cell_of(point: DVec2, width: f64) -> IVec2 {
    (point / (2.0 * CHORD_REACH * width)).floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).as_ivec2()
}
