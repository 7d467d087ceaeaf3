//! The third stage of the pipeline: the shape of the line, seen from above.

use glam::{DVec2, DVec3};

use super::fillet::sample_count;
use super::outline::Room;
use super::repair::repair;
use super::spline::{Piece, Spline, Vector, pieces};
use crate::limits::SAMPLES;
use crate::map::{Grid, Ground};

/// Waypoints nearer to each other than this are one.
const SAME_POINT: f64 = 1e-9;

/// A line past the limit of samples.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line needs {0} samples, past the limit of 4 million; lower curve.smooth or shorten the route")]
pub struct TooManySamples(pub usize);

/// A curve in the plane, as cubic pieces. Nothing after it asks which shape made them.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    given: Vec<DVec2>,
    waypoints: Vec<DVec2>,
    added: Vec<bool>,
    pieces: Vec<Piece>,
    /// The heights that it has of its own, unless it is flat or to be draped.
    rise: Option<Rise>,
    /// The inner points that it had to pass through, in order.
    stops: Vec<DVec2>,
    samples_per_piece: u32,
    /// The index of each piece's first sample, and then of the last sample.
    first_samples: Vec<u32>,
}

/// The heights along a path.
#[derive(Clone, Debug, PartialEq)]
struct Rise {
    start: f64,
    pieces: Vec<Piece<f64>>,
}

impl Path {
    /// The spline through `waypoints`. Repeated ones are merged.
    ///
    /// # Panics
    ///
    /// If there is no waypoint.
    pub fn through(waypoints: &[DVec2], spline: Spline) -> Result<Self, TooManySamples> {
        let waypoints = merged(waypoints);
        Self::of_spline(vec![false; waypoints.len()], waypoints, None, spline)
    }

    /// The same in three dimensions. The `waypoints` are merged already, and each has one of `heights`.
    pub(super) fn rising(
        waypoints: Vec<DVec2>,
        heights: Option<&[f64]>,
        spline: Spline,
    ) -> Result<Self, TooManySamples> {
        Self::of_spline(vec![false; waypoints.len()], waypoints, heights, spline)
    }

    /// Like [`Path::through`], with waypoints added until every segment of its line keeps `clearance` from
    /// `walls`. The straight legs between `waypoints` must keep it already.
    pub fn avoiding(
        waypoints: &[DVec2],
        spline: Spline,
        walls: &Grid,
        clearance: f64,
    ) -> Result<Self, TooManySamples> {
        Self::within(waypoints, spline, Some(Room { walls, clearance, margin: 0.0, thrift: None }), None)
    }

    /// The spline through `waypoints`, which keeps to any `room`, and whose waypoints stand on any `ground`.
    pub(super) fn within(
        waypoints: &[DVec2],
        spline: Spline,
        room: Option<Room>,
        ground: Option<&Ground>,
    ) -> Result<Self, TooManySamples> {
        let on_ground = |point: DVec2| point.extend(ground.map_or(0.0, |ground| ground.height_at(point)));
        let mut knots: Vec<DVec3> = merged(waypoints).into_iter().map(on_ground).collect();
        let mut added = vec![false; knots.len()];
        if let Some(room) = room {
            (knots, added) = repair(knots, spline, room)?;
        }
        let heights: Option<Vec<f64>> = ground.map(|_| knots.iter().map(|knot| knot.z).collect());
        Self::of_spline(added, knots.into_iter().map(DVec3::truncate).collect(), heights.as_deref(), spline)
    }

    fn of_spline(
        added: Vec<bool>,
        waypoints: Vec<DVec2>,
        heights: Option<&[f64]>,
        spline: Spline,
    ) -> Result<Self, TooManySamples> {
        check_sample_count(waypoints.len(), spline.smooth)?;
        let (pieces, rise) = match heights {
            None => (pieces(&waypoints, spline.alpha).collect(), None),
            Some(heights) => {
                let knots: Vec<DVec3> =
                    waypoints.iter().zip(heights).map(|(point, &height)| point.extend(height)).collect();
                let (flat, rising) = pieces(&knots, spline.alpha).map(|piece| piece.split()).unzip();
                (flat, Some(Rise { start: heights[0], pieces: rising }))
            }
        };
        let given = waypoints.iter().zip(&added).filter(|(_, added)| !**added);
        let given: Vec<DVec2> = given.map(|(&point, _)| point).collect();
        let stops = given.get(1..given.len() - 1).unwrap_or_default().to_vec();
        let first_samples = (0..waypoints.len() as u32).map(|piece| piece * (spline.smooth - 1)).collect();
        Ok(Self {
            given,
            waypoints,
            added,
            pieces,
            rise,
            stops,
            samples_per_piece: spline.smooth,
            first_samples,
        })
    }

    /// The path of `pieces`, which start at the first of `waypoints`.
    pub(super) fn of_pieces(
        pieces: Vec<Piece>,
        waypoints: Vec<DVec2>,
        given: Vec<DVec2>,
        samples_per_piece: u32,
    ) -> Result<Self, TooManySamples> {
        check_sample_count(pieces.len() + 1, samples_per_piece)?;
        let added = vec![false; waypoints.len()];
        let mut first_samples = vec![0];
        for (index, piece) in pieces.iter().enumerate() {
            first_samples.push(first_samples[index] + sample_count(piece, samples_per_piece) - 1);
        }
        Ok(Self {
            given,
            waypoints,
            added,
            pieces,
            rise: None,
            stops: Vec::new(),
            samples_per_piece,
            first_samples,
        })
    }

    /// The same path, which `waypoints` define.
    pub(super) fn with_waypoints(self, waypoints: Vec<DVec2>) -> Self {
        Self { added: vec![false; waypoints.len()], waypoints, ..self }
    }

    /// The same path, rising evenly between the heights that `height_at` gives the ends of its pieces, in order.
    pub(super) fn with_heights(self, mut height_at: impl FnMut(DVec2) -> f64) -> Self {
        let start = height_at(self.waypoints[0]);
        let mut last = start;
        let mut pieces = Vec::with_capacity(self.pieces.len());
        for piece in &self.pieces {
            let next = height_at(piece.ends()[1]);
            pieces.push(Piece::straight(last, next));
            last = next;
        }
        Self { rise: Some(Rise { start, pieces }), ..self }
    }

    /// The same path, of which only the inner points `stops` were demanded.
    pub(super) fn with_stops(self, stops: Vec<DVec2>) -> Self {
        Self { stops, ..self }
    }

    /// The same path, `shift` further on.
    pub(super) fn moved(&self, shift: DVec2) -> Self {
        let moved = |points: &[DVec2]| points.iter().map(|&point| point + shift).collect();
        Self {
            given: moved(&self.given),
            waypoints: moved(&self.waypoints),
            pieces: self.pieces.iter().map(|piece| piece.moved(shift)).collect(),
            stops: moved(&self.stops),
            ..self.clone()
        }
    }

    /// The index of the piece that leaves each via cell, or each inner free point that it passes through.
    pub fn stop_pieces(&self) -> impl Iterator<Item = usize> {
        let mut pieces = self.pieces.iter().enumerate();
        self.stops.iter().map_while(move |&stop| Some(pieces.find(|(_, piece)| piece.ends()[0] == stop)?.0))
    }

    /// The points that define it, added ones included: a spline's knots, a rounded line's corners, or points
    /// along a flowing line. As free points they give the same shape again, or nearly.
    pub fn waypoints(&self) -> &[DVec2] {
        &self.waypoints
    }

    /// For each waypoint, whether it was added to avoid a wall.
    pub fn added(&self) -> &[bool] {
        &self.added
    }

    /// The waypoints that it was given, before any was added or moved.
    pub fn given_waypoints(&self) -> Vec<DVec2> {
        self.given.clone()
    }

    /// The curve. A spline has one piece from each waypoint to the next.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// How many samples its line has on each piece, both ends counted. Only a very short piece of a rounded or
    /// flowing line has fewer.
    pub fn samples_per_piece(&self) -> u32 {
        self.samples_per_piece
    }

    /// The index of each piece's first sample, and then of the last sample.
    pub(crate) fn first_samples(&self) -> &[u32] {
        &self.first_samples
    }

    /// The points of its line: at least one, and no two neighbours equal.
    pub fn sample(&self) -> Vec<DVec2> {
        self.sampled(self.waypoints[0], &self.pieces)
    }

    /// The height of each of those points, if it has heights of its own.
    pub(super) fn sample_heights(&self) -> Option<Vec<f64>> {
        self.rise.as_ref().map(|rise| self.sampled(rise.start, &rise.pieces))
    }

    fn sampled<V: Vector>(&self, start: V, pieces: &[Piece<V>]) -> Vec<V> {
        let mut samples = Vec::with_capacity(self.first_samples[pieces.len()] as usize + 1);
        samples.push(start);
        for (piece, [first, last]) in pieces.iter().zip(self.first_samples.array_windows()) {
            piece.sample_into(last - first + 1, &mut samples);
        }
        samples
    }
}

pub(super) fn check_sample_count(waypoints: usize, samples_per_piece: u32) -> Result<(), TooManySamples> {
    let count = (waypoints - 1) * (samples_per_piece as usize - 1) + 1;
    if count > SAMPLES { Err(TooManySamples(count)) } else { Ok(()) }
}

pub(super) fn merged(waypoints: &[DVec2]) -> Vec<DVec2> {
    assert!(!waypoints.is_empty(), "a path needs a waypoint");
    let mut merged = waypoints.to_vec();
    merged.dedup_by(|next, last| is_same_point(*next, *last));
    merged
}

pub(crate) fn is_same_point(one: DVec2, other: DVec2) -> bool {
    one.distance_squared(other) < SAME_POINT * SAME_POINT
}
