//! Makes the path of any shape from a route's waypoints, or from free points.

use glam::DVec2;

use super::centre::{centred, snap_to_middles};
use super::outline::{Corner, Room, leave_along, through_stops, turn_at};
use super::path::merged;
use super::{Path, TooManySamples, flowing, rounded};
use crate::map::Grid;
use crate::route::Route;
use crate::scene::{PathOptions, Shape, Thinning};

/// The radius of the turn with which a spline or a flowing line first leaves a stop, in tiles.
const LEAD_RADIUS: f64 = 1.0;
/// A flowing line has a waypoint at the start of one piece in so many.
const PIECES_PER_WAYPOINT: usize = 4;

/// How `route` is thinned for `options`. Whatever is relaxed starts from the fewest waypoints.
pub fn thinning(options: &PathOptions, route: &Route) -> Thinning {
    let is_relaxed = options.shape == Shape::Flowing || options.margin > route.clearance;
    if is_relaxed { Thinning::Taut } else { options.waypoints }
}

impl Path {
    /// The path along `route`, which was searched on `walls` and thinned to `waypoints`.
    pub fn along(
        route: &Route,
        waypoints: &[DVec2],
        walls: &Grid,
        options: &PathOptions,
    ) -> Result<Self, TooManySamples> {
        let given = merged(waypoints);
        let mut outline = with_stops_of(route, &given);
        let stops = inner_stops(&outline);
        let room = Room { walls, clearance: route.clearance, margin: options.margin };
        let avoided = options.avoid_walls.then_some(room);
        let heading = route.heading.map(DVec2::from_angle);
        let has_margin = room.has_margin();
        // A flowing line that avoids the walls finds the margin by itself.
        if has_margin && outline.len() > 1 && !(options.shape == Shape::Flowing && options.avoid_walls) {
            outline = centred(&outline, room)?;
        }
        let path = match options.shape {
            Shape::Spline => {
                if let Some(heading) = heading {
                    leave_along(&mut outline, heading, LEAD_RADIUS, avoided);
                }
                match avoided {
                    Some(room) => Self::within(&points(&outline), options.into(), room),
                    None => Self::through(&points(&outline), options.into()),
                }
            }
            Shape::Rounded => {
                if has_margin {
                    snap_to_middles(&mut outline, room);
                }
                outline = without_straight_corners(&outline);
                if let Some(room) = avoided {
                    let shortens = options.waypoints == Thinning::Taut && !has_margin;
                    outline = rounded::make_space(&outline, options.radius, shortens, room);
                }
                if let Some(heading) = heading {
                    leave_along(&mut outline, heading, options.radius, avoided);
                }
                Self::rounded(&through_stops(&outline, options.radius, avoided), given, options, avoided)
            }
            Shape::Flowing => Self::flowing(outline, given, heading, options, avoided),
        };
        Ok(path?.with_stops(stops))
    }

    /// The path of free `points`, which pays no heed to walls. A rounded line has its corners there, and the
    /// other shapes pass through them.
    pub fn of_free_points(points: &[DVec2], options: &PathOptions) -> Result<Self, TooManySamples> {
        let given = merged(points);
        let outline = with_ends_as_stops(&given);
        match options.shape {
            Shape::Spline => Self::through(&given, options.into()),
            Shape::Rounded => Self::rounded(&outline, given, options, None),
            Shape::Flowing => {
                let stops = given.get(1..given.len() - 1).unwrap_or_default().to_vec();
                let path = Self::flowing(outline, given.clone(), None, options, None)?;
                Ok(path.with_waypoints(given).with_stops(stops))
            }
        }
    }

    fn rounded(
        outline: &[Corner],
        given: Vec<DVec2>,
        options: &PathOptions,
        room: Option<Room>,
    ) -> Result<Self, TooManySamples> {
        let pieces = rounded::pieces(outline, options.radius, options.smooth, room);
        Self::of_pieces(pieces, points(outline), given, options.smooth)
    }

    fn flowing(
        mut outline: Vec<Corner>,
        given: Vec<DVec2>,
        heading: Option<DVec2>,
        options: &PathOptions,
        room: Option<Room>,
    ) -> Result<Self, TooManySamples> {
        let samples = flowing::samples_per_piece(options.smooth);
        if outline.len() == 1 {
            return Self::of_pieces(Vec::new(), points(&outline), given, samples);
        }
        // With no walls to hold it, only its waypoints do.
        for corner in &mut outline {
            corner.is_stop |= room.is_none();
        }
        let tension =
            if room.is_some() { flowing::TENSION } else { flowing::tension_without_walls(&outline) };
        let heading = heading.filter(|&heading| leave_along(&mut outline, heading, LEAD_RADIUS, room));
        let outline = through_stops(&outline, LEAD_RADIUS, room);
        let chain = flowing::chain(&outline, heading, tension, samples, room)?;
        let pieces = flowing::pieces(&chain, samples, room);
        let starts = pieces.iter().step_by(PIECES_PER_WAYPOINT).map(|piece| piece.ends()[0]);
        let waypoints = starts.chain([chain[chain.len() - 1].point]).collect();
        Self::of_pieces(pieces, waypoints, given, samples)
    }
}

fn points(outline: &[Corner]) -> Vec<DVec2> {
    outline.iter().map(|corner| corner.point).collect()
}

fn inner_stops(outline: &[Corner]) -> Vec<DVec2> {
    let inner = outline.get(1..outline.len() - 1).unwrap_or_default();
    inner.iter().filter(|corner| corner.is_stop).map(|corner| corner.point).collect()
}

fn with_ends_as_stops(points: &[DVec2]) -> Vec<Corner> {
    let corner = |(index, &point)| Corner { point, is_stop: index == 0 || index + 1 == points.len() };
    points.iter().enumerate().map(corner).collect()
}

/// `waypoints` as an outline, in which the ends and the via cells of `route` are stops.
fn with_stops_of(route: &Route, waypoints: &[DVec2]) -> Vec<Corner> {
    let mut outline = with_ends_as_stops(waypoints);
    let mut vias = route.stops[1..].iter().map(|&index| route.cells[index].as_dvec2()).peekable();
    for corner in &mut outline {
        while vias.next_if(|via| via.distance_squared(corner.point) < 1e-12).is_some() {
            corner.is_stop = true;
        }
    }
    outline
}

fn without_straight_corners(outline: &[Corner]) -> Vec<Corner> {
    let mut kept = vec![outline[0]];
    for (index, &corner) in outline.iter().enumerate().skip(1) {
        let before = kept[kept.len() - 1].point;
        if corner.is_stop || turn_at(before, corner.point, outline[index + 1].point).abs() >= 1e-12 {
            kept.push(corner);
        }
    }
    kept
}
