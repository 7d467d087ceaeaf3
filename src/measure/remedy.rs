//! What to do about a mark.

use super::{Mark, Problem};
use crate::curve::{Line, strip};
use crate::scene::{Parameter, RouteMode, Scene, Shape, Thinning};

/// A ribbon is narrowed by this much more than its worst place needs, for the places beside that.
const SPARE: f64 = 0.95;

/// What would help, as one step that can be taken.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Changing a setting.
    Set {
        /// What it does, in words for a button.
        label: String,
        /// The same, as `--set` takes it.
        assignment: String,
    },
    /// Moving or removing a waypoint, which only the user can do.
    EditWaypoints,
    /// Walking from the start, since the line begins where the agent stood.
    Restart,
}

impl Remedy {
    /// What it does, in words for a button.
    pub fn label(&self) -> &str {
        match self {
            Self::Set { label, .. } => label,
            Self::EditWaypoints => "Edit the waypoints",
            Self::Restart => "Restart the walk",
        }
    }

    fn set(label: &str, assignment: &str) -> Self {
        Self::Set { label: label.to_owned(), assignment: assignment.to_owned() }
    }

    fn number(label: &str, key: &str, value: f64) -> Self {
        Self::Set { label: format!("{label} to {value}"), assignment: format!("{key}={value}") }
    }
}

impl Mark {
    /// What would help, where this is a mark on `line`, the line of `scene`.
    pub fn remedy(&self, line: &Line, scene: &Scene) -> Remedy {
        let curve = &scene.curve;
        let is_searched = scene.route.mode() == RouteMode::Searched;
        let is_spline = curve.shape == Shape::Spline;
        let narrowed = |factor: f64| {
            Remedy::number(
                "Narrow the ribbon",
                "ribbon.width",
                (scene.ribbon.width * factor * SPARE * 100.0).floor() / 100.0,
            )
        };
        match self.problem {
            Problem::TooClose if !is_searched => Remedy::EditWaypoints,
            Problem::TooClose if !curve.avoid_walls => {
                Remedy::set("Switch on Avoid walls", "curve.avoid_walls=true")
            }
            Problem::TooClose => Remedy::Restart,
            Problem::Sinks => {
                let sinkings = line.sinkings((&scene.ribbon).into());
                let deepest = sinkings.iter().map(|sinking| sinking.depth).fold(0.0, f64::max);
                let least_height = ((curve.height + deepest) * 100.0 - 1e-6).ceil() / 100.0;
                if Parameter::find("curve.height").is_ok_and(|row| row.meta.range.contains(&least_height)) {
                    Remedy::number("Raise Height", "curve.height", least_height)
                } else if scene.route.points.heights().is_none() {
                    Remedy::set("Switch on Drape", "curve.drape=true")
                } else {
                    Remedy::EditWaypoints
                }
            }
            Problem::Loop | Problem::Cusp | Problem::Backtrack if is_spline && curve.alpha != 0.5 => {
                Remedy::number("Set Alpha", "curve.alpha", 0.5)
            }
            Problem::Loop | Problem::Cusp | Problem::Backtrack => Remedy::EditWaypoints,
            Problem::EdgeTouches => {
                narrowed(2.0 * self.amount / strip::width_at(line, &scene.ribbon, self.distance))
            }
            Problem::Fold if is_spline && is_searched => {
                Remedy::set("Use the Flowing shape", "curve.shape=flowing")
            }
            Problem::Fold if curve.shape == Shape::Rounded && curve.radius < scene.ribbon.width => {
                Remedy::number("Raise Radius", "curve.radius", scene.ribbon.width)
            }
            Problem::Fold => narrowed(self.unfolding_factor(line)),
            Problem::Snaking if curve.shape != Shape::Rounded => {
                Remedy::set("Use the Rounded shape", "curve.shape=rounded")
            }
            Problem::Snaking if !is_searched => Remedy::EditWaypoints,
            Problem::Snaking if curve.margin > curve.clearance => {
                Remedy::number("Lower Margin", "curve.margin", 0.0)
            }
            Problem::Snaking if scene.route.waypoints != Thinning::Taut => {
                Remedy::set("Use taut waypoints", "route.waypoints=taut")
            }
            Problem::Snaking => {
                Remedy::number("Lower Radius", "curve.radius", ((curve.radius * 5.0).round() / 10.0).max(0.1))
            }
        }
    }

    /// What the width must be multiplied by for the strip not to fold here. An edge runs backwards by `amount`
    /// on a segment that runs forwards, and what it lacks grows in step with the width.
    fn unfolding_factor(&self, line: &Line) -> f64 {
        let plan = line.plan();
        let segment = plan.segment_at(line.distance_on_plan(self.distance)).segment;
        let length = plan.distances()[segment + 1] - plan.distances()[segment];
        length / (length + self.amount)
    }
}
