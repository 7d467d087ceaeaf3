//! The third stage of the pipeline: the shape of the line, seen from above.

use glam::DVec2;

use super::repair::repair;
use super::spline::{Piece, Spline, pieces};
use crate::limits::SAMPLES;
use crate::map::Grid;

/// Waypoints nearer to each other than this are one.
const SAME_POINT: f64 = 1e-9;

/// A line past the limit of samples.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line needs {0} samples, past the limit of 4 million; lower curve.smooth or shorten the route")]
pub struct TooManySamples(pub usize);

/// A curve in the plane, as one piece from each waypoint to the next. Nothing after it asks what made them.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    waypoints: Vec<DVec2>,
    added: Vec<bool>,
    pieces: Vec<Piece>,
    samples_per_piece: u32,
}

impl Path {
    /// The spline through `waypoints`. Repeated ones are merged.
    ///
    /// # Panics
    ///
    /// If there is no waypoint.
    pub fn through(waypoints: &[DVec2], spline: Spline) -> Result<Self, TooManySamples> {
        let waypoints = merged(waypoints);
        Self::of_spline(vec![false; waypoints.len()], waypoints, spline)
    }

    /// Like [`Path::through`], with waypoints added until every segment of its line keeps `clearance` from
    /// `walls`. The straight legs between `waypoints` must keep it already.
    pub fn avoiding(
        waypoints: &[DVec2],
        spline: Spline,
        walls: &Grid,
        clearance: f64,
    ) -> Result<Self, TooManySamples> {
        let (waypoints, added) = repair(merged(waypoints), spline, walls, clearance)?;
        Self::of_spline(added, waypoints, spline)
    }

    fn of_spline(added: Vec<bool>, waypoints: Vec<DVec2>, spline: Spline) -> Result<Self, TooManySamples> {
        check_sample_count(waypoints.len(), spline.smooth)?;
        let pieces = pieces(&waypoints, spline.alpha).collect();
        Ok(Self { waypoints, added, pieces, samples_per_piece: spline.smooth })
    }

    /// What it passes through, added points included.
    pub fn waypoints(&self) -> &[DVec2] {
        &self.waypoints
    }

    /// For each waypoint, whether it was added to avoid a wall.
    pub fn added(&self) -> &[bool] {
        &self.added
    }

    /// The waypoints that it was given, without the added ones.
    pub fn given_waypoints(&self) -> Vec<DVec2> {
        let given = self.waypoints.iter().zip(&self.added).filter(|(_, added)| !**added);
        given.map(|(&point, _)| point).collect()
    }

    /// The curve from each waypoint to the next.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// How many samples its line has on each piece, both ends counted.
    pub fn samples_per_piece(&self) -> u32 {
        self.samples_per_piece
    }

    /// The points of its line: at least one, and no two neighbours equal.
    pub fn sample(&self) -> Vec<DVec2> {
        let mut samples = Vec::with_capacity(self.pieces.len() * (self.samples_per_piece as usize - 1) + 1);
        samples.push(self.waypoints[0]);
        for piece in &self.pieces {
            piece.sample_into(self.samples_per_piece, &mut samples);
        }
        samples
    }
}

pub(super) fn check_sample_count(waypoints: usize, samples_per_piece: u32) -> Result<(), TooManySamples> {
    let count = (waypoints - 1) * (samples_per_piece as usize - 1) + 1;
    if count > SAMPLES { Err(TooManySamples(count)) } else { Ok(()) }
}

fn merged(waypoints: &[DVec2]) -> Vec<DVec2> {
    assert!(!waypoints.is_empty(), "a path needs a waypoint");
    let mut merged = waypoints.to_vec();
    merged.dedup_by(|next, last| next.distance_squared(*last) < SAME_POINT * SAME_POINT);
    merged
}
