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
        let points: Vec<DVec2> = (0..=count).map(|index| line.point_at(f64::from(index) * step)).collect();
        let cells = points.array_windows().map(|&[from, to]| cell_of(from.midpoint(to), width).to_array());
        let mut chords: Vec<_> = cells.zip(0..).collect();
        chords.sort_unstable();
        let passes = Self { width, step, points, chords };
        let overlaps = |(index, &point): (u32, &DVec2)| {
            passes.neighbours(point, f64::from(index) * step, 0.0).next().is_some()
        };
        (0..).zip(&passes.points).any(overlaps).then_some(passes)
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
        let nearest = move |&(_, chord): &([i32; 2], u32)| {
            let from = self.points[chord as usize];
            let run = self.points[chord as usize + 1] - from;
            let along = (point - from).dot(run) / run.length_squared().max(f64::MIN_POSITIVE);
            let fraction = along.max(eaten / self.step - f64::from(chord)).clamp(0.0, 1.0);
            let gap = point.distance(from + run * fraction);
            Neighbour { distance: (f64::from(chord) + fraction) * self.step, gap }
        };
        // Round a mere bend, the way along the line is less than twice the way across.
        let is_other_pass = move |other: &Neighbour| {
            other.gap < self.width && (other.distance - distance).abs() > 2.0 * other.gap + self.width / 2.0
        };
        let cells = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
        cells.into_iter().flat_map(chords_in).map(nearest).filter(is_other_pass)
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

/// Cells are so large that four of them hold every chord near a point.
fn cell_of(point: DVec2, width: f64) -> IVec2 {
    (point / (2.0 * CHORD_REACH * width)).floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).as_ivec2()
}
