//! The stretches in which a line turns one way, and which of them the way demands.

use glam::DVec2;

use crate::curve::Line;
use crate::map::Grid;

/// A turn of less than this cannot be seen, in radians: two degrees.
const LEAST_TURN: f64 = 0.035;
/// A straight line across a bend may come this much nearer to a wall, and still be as good.
const SAME_DISTANCE: f64 = 0.01;

/// A stretch in which a line turns one way. The bends of a line alternate, and cover all of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    /// The indices of its first and last sample.
    pub ends: [usize; 2],
    /// How far it turns, in radians; positive from +x towards +y.
    pub turn: f64,
    /// Whether it goes round a wall or through a stop. Otherwise a straight line across it would do.
    pub is_needed: bool,
}

/// The bends of `line`, unless it only ever turns one way.
pub(super) fn bends(line: &Line, walls: &Grid) -> Vec<Bend> {
    let mut bends = stretches(line);
    if bends.len() < 2 {
        return Vec::new();
    }
    let first_samples = line.path().first_samples();
    let stops: Vec<usize> = line.path().stop_pieces().map(|piece| first_samples[piece] as usize).collect();
    for bend in &mut bends {
        let [first, last] = bend.ends;
        let has_stop =
            stops.get(stops.partition_point(|&stop| stop < first)).is_some_and(|&stop| stop <= last);
        bend.is_needed = has_stop || goes_round_a_wall(&line.samples()[first..=last], walls);
    }
    bends
}

/// How many more times `bends` change direction than the needed ones alone do.
pub(super) fn needless_changes(bends: &[Bend]) -> usize {
    let mut needed: Vec<bool> =
        bends.iter().filter(|bend| bend.is_needed).map(|bend| bend.turn > 0.0).collect();
    needed.dedup();
    bends.len().saturating_sub(1) - needed.len().saturating_sub(1)
}

/// Whether the straight line between the ends of `points` comes nearer to a wall than they do.
fn goes_round_a_wall(points: &[DVec2], walls: &Grid) -> bool {
    let [first, last] = [points[0], points[points.len() - 1]];
    let across = walls.segment_clearance(first, last, walls.point_clearance(first)) + SAME_DISTANCE;
    across == SAME_DISTANCE || walls.line_clearance(points, across) >= across
}

/// Splits `line` wherever its heading has swung furthest, and then comes back by more than can be seen.
fn stretches(line: &Line) -> Vec<Bend> {
    let samples = line.samples();
    let mut bends = Vec::new();
    // The bend so far: its first sample, its turn up to its furthest swing, and the segments that have that heading.
    let mut first = 0;
    let mut turn = 0.0f64;
    let mut furthest = [0usize; 2];
    // How far the heading has changed since that swing.
    let mut since = 0.0f64;
    for (segment, &[a, b, c]) in (1..).zip(samples.array_windows()) {
        let sine = (b - a).perp_dot(c - b);
        let cosine = (b - a).dot(c - b);
        // Most turns between samples are small enough to equal their tangent.
        since += if sine.abs() < 0.02 * cosine { sine / cosine } else { sine.atan2(cosine) };
        if since.abs() < 1e-6 {
            furthest[1] = segment;
            continue;
        }
        if since * turn < 0.0 {
            if since.abs() < LEAST_TURN {
                continue;
            }
            if turn.abs() >= LEAST_TURN {
                let last = (furthest[0] + furthest[1]).div_ceil(2);
                bends.push(Bend { ends: [first, last], turn, is_needed: true });
                first = last;
            }
            turn = 0.0;
        }
        turn += since;
        since = 0.0;
        furthest = [segment; 2];
    }
    bends.push(Bend { ends: [first, samples.len() - 1], turn, is_needed: true });
    bends
}
