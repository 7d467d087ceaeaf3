//! Makes the path of any shape from a route's waypoints, or from free points.

use glam::DVec2;

use super::centre::{centred, snap_to_middles};
use super::outline::{Corner, Room, leave_along, through_stops, turn_at};
use super::path::{is_same_point, merged};
use super::thrift::{ATTEMPTS, Freedom, Thrift, budget};
use super::{Course, Path, TooManySamples, flowing, rounded};
use crate::map::{Grid, Ground, distance_to_segment, nearest_fraction};
use crate::route::Route;
use crate::scene::{PathOptions, Points, Shape, Thinning};

/// The radius of the turn with which a spline or a flowing line first leaves a stop, in tiles.
const LEAD_RADIUS: f64 = 1.0;
/// A flowing line has a waypoint at the start of one piece in so many.
const PIECES_PER_WAYPOINT: usize = 4;

/// How a route with `clearance` is thinned for `options`. Whatever is relaxed starts from the fewest waypoints.
pub fn thinning(options: &PathOptions, clearance: f64) -> Thinning {
    let is_relaxed = options.shape == Shape::Flowing || options.margin > clearance;
    if is_relaxed { Thinning::Taut } else { options.waypoints }
}

impl Path {
    /// The path along `route`, which was searched on `walls` and thinned to `waypoints`. Unless it is to be draped,
    /// those stand on the `ground`.
    pub fn along(
        route: &Route,
        waypoints: &[DVec2],
        walls: &Grid,
        ground: Option<&Ground>,
        options: &PathOptions,
    ) -> Result<Self, TooManySamples> {
        Self::along_course(&route.into(), waypoints, walls, ground, options)
    }

    /// The same for a route of any origin.
    pub(crate) fn along_course(
        route: &Course,
        waypoints: &[DVec2],
        walls: &Grid,
        ground: Option<&Ground>,
        options: &PathOptions,
    ) -> Result<Self, TooManySamples> {
        let ground = ground.filter(|_| !options.drape);
        let attempt = |freedom: Freedom| {
            let Freedom { slack, may_lengthen, .. } = freedom;
            let thrift = route.costs.map(|costs| Thrift { costs, slack, may_lengthen });
            let room =
                Room { walls, clearance: route.clearance, margin: options.margin * freedom.margin, thrift };
            Self::shaped(route, waypoints, room, freedom, ground, options)
        };
        let mut path = attempt(ATTEMPTS[0])?;
        if let Some(costs) = route.costs.filter(|_| options.avoid_walls) {
            let radius = if options.shape == Shape::Rounded { options.radius } else { LEAD_RADIUS };
            for &freedom in &ATTEMPTS[1..] {
                if costs.along(&path.sample()) <= budget(route, costs, radius) {
                    break;
                }
                path = attempt(freedom)?;
            }
        }
        Ok(path)
    }

    /// The same path, rising evenly from each of its `stops` to the next, which have these `heights`.
    pub(crate) fn over_stops(self, stops: &[DVec2], heights: &[f64]) -> Self {
        self.with_heights(heights_along(stops, heights, false))
    }

    fn shaped(
        route: &Course,
        waypoints: &[DVec2],
        room: Room,
        freedom: Freedom,
        ground: Option<&Ground>,
        options: &PathOptions,
    ) -> Result<Self, TooManySamples> {
        let given = merged(waypoints);
        let mut outline = with_stops_of(route, &given);
        let stops = inner_stops(&outline);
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
                return Ok(
                    Self::within(&points(&outline), options.into(), avoided, ground)?.with_stops(stops)
                );
            }
            Shape::Rounded => {
                if has_margin {
                    snap_to_middles(&mut outline, room);
                }
                outline = without_straight_corners(&outline);
                if let Some(room) = avoided.filter(|_| freedom.may_move) {
                    let shortens = options.waypoints == Thinning::Taut && !has_margin;
                    outline = rounded::make_space(&outline, options.radius, shortens, room);
                }
                if let Some(heading) = heading {
                    leave_along(&mut outline, heading, options.radius, avoided);
                }
                Self::rounded(&through_stops(&outline, options.radius, avoided), given, options, avoided)?
            }
            Shape::Flowing => Self::flowing(outline, given, heading, options, avoided, freedom)?,
        };
        Ok(match ground {
            Some(ground) => path.with_heights(|point| ground.height_at(point)).with_stops(stops),
            None => path.with_stops(stops),
        })
    }

    /// The path of free `points`, which pays no heed to walls. A rounded line has its corners there, and the
    /// other shapes pass through them. Those without heights stand on the `ground`, unless it is to be draped.
    pub fn of_free_points(
        points: &Points,
        ground: Option<&Ground>,
        options: &PathOptions,
    ) -> Result<Self, TooManySamples> {
        let given = merged(points);
        let heights: Option<Vec<f64>> = match (points.heights(), ground.filter(|_| !options.drape)) {
            (Some(heights), _) => {
                let mut both: Vec<(&DVec2, &f64)> = points.iter().zip(heights).collect();
                both.dedup_by(|next, last| is_same_point(*next.0, *last.0));
                Some(both.into_iter().map(|(_, &height)| height).collect())
            }
            (None, ground) => {
                ground.map(|ground| given.iter().map(|&point| ground.height_at(point)).collect())
            }
        };
        let outline = with_ends_as_stops(&given);
        let path = match options.shape {
            Shape::Spline => return Self::rising(given, heights.as_deref(), options.into()),
            Shape::Rounded => Self::rounded(&outline, given.clone(), options, None)?,
            Shape::Flowing => {
                let stops = given.get(1..given.len() - 1).unwrap_or_default().to_vec();
                let path = Self::flowing(outline, given.clone(), None, options, None, ATTEMPTS[0])?;
                path.with_waypoints(given.clone()).with_stops(stops)
            }
        };
        Ok(match heights {
            Some(heights) => {
                path.with_heights(heights_along(&given, &heights, options.shape == Shape::Rounded))
            }
            None => path,
        })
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
        freedom: Freedom,
    ) -> Result<Self, TooManySamples> {
        let samples = flowing::samples_per_piece(options.smooth);
        if outline.len() == 1 {
            return Self::of_pieces(Vec::new(), points(&outline), given, samples);
        }
        // With no walls to hold it, only its waypoints do.
        for corner in &mut outline {
            corner.is_stop |= room.is_none();
        }
        let tension = if room.is_some() {
            flowing::TENSION * freedom.tension
        } else {
            flowing::tension_without_walls(&outline)
        };
        let heading = heading.filter(|&heading| leave_along(&mut outline, heading, LEAD_RADIUS, room));
        let outline = through_stops(&outline, LEAD_RADIUS, room);
        if !freedom.may_move {
            return Self::of_pieces(
                flowing::pieces(&outline, samples, room),
                points(&outline),
                given,
                samples,
            );
        }
        let chain = flowing::chain(&outline, heading, tension, samples, room)?;
        // Its pieces are too short to stray from the chain, and to shrink one would only dent the line.
        let room = room.map(|room| Room { thrift: None, ..room });
        let pieces = flowing::pieces(&chain, samples, room);
        let starts = pieces.iter().step_by(PIECES_PER_WAYPOINT).map(|piece| piece.ends()[0]);
        let waypoints = starts.chain([chain[chain.len() - 1].point]).collect();
        Self::of_pieces(pieces, waypoints, given, samples)
    }
}

/// The height of the straight legs through `corners` beside each point of a curve along them, asked for in order.
/// A curve that `cuts_corners` goes on to the next leg when that is nearer, and any other when it passes the corner.
fn heights_along(corners: &[DVec2], heights: &[f64], cuts_corners: bool) -> impl FnMut(DVec2) -> f64 {
    let mut leg = 0;
    move |point| {
        while let [from, corner, to, ..] = corners[leg..] {
            let is_nearer = distance_to_segment(point, corner, to) < distance_to_segment(point, from, corner);
            if point != corner && !(cuts_corners && is_nearer) {
                break;
            }
            leg += 1;
        }
        let next = (leg + 1).min(corners.len() - 1);
        heights[leg] + (heights[next] - heights[leg]) * nearest_fraction(point, corners[leg], corners[next])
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
fn with_stops_of(route: &Course, waypoints: &[DVec2]) -> Vec<Corner> {
    let mut outline = with_ends_as_stops(waypoints);
    let mut vias = route.stops[1..].iter().peekable();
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
