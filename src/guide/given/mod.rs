//! The line for a path that a game found itself: all that Wayline does after its own search.
//!
//! The cores of the Godot and Unity components are ports of this, and the tests hold them to it.

mod steps;
mod window;

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::Options;
use crate::curve::{Course, Line, Path, TooManySamples, thin_points, thinning};
use crate::map::Cell;
use crate::scene::{PathOptions, Points, Scene, Thinning};
use steps::Step;
pub use window::Terrain;
use window::Window;

/// No coordinate is further from zero than this, in tiles.
const FURTHEST: f64 = 1e6;
/// The longest path, in tiles.
const LONGEST_PATH: f64 = 100_000.0;
/// Where a path lacks a clearance wider than this, that becomes its margin. Every floor cell has room for this one.
const WIDEST_MENDED: f64 = 0.4;

/// Why a game's path has no line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPath {
    /// It has no points.
    #[error("the path is empty")]
    Empty,
    /// A coordinate or the heading is not a number, or is too large.
    #[error("the path has a value that is not a number between -{FURTHEST} and {FURTHEST}")]
    OutOfRange,
    /// It is too long.
    #[error("the path is past the limit of {LONGEST_PATH} tiles")]
    TooLong,
    /// It spans more than a map can.
    #[error("the path is past the limit of {} tiles from side to side", window::WIDEST_PATH)]
    TooWide,
    /// The line would be past the limit.
    #[error(transparent)]
    TooManySamples(#[from] TooManySamples),
}

/// A path that a game's own search found, in tiles. x is right, y is down, and the centres of cells are on whole
/// numbers, negative ones too.
///
/// ```
/// use wayline::Scene;
/// use wayline::guide::{GivenPath, Terrain};
/// use wayline::map::Cell;
///
/// let scene = Scene::default(); // or Scene::load(path)?
/// let cells = [[-2, 0], [-1, 1], [0, 1], [1, 1], [2, 0]].map(Cell::from);
/// let is_wall = |cell: Cell| cell.x == 0 && cell.y <= 0;
///
/// let line = GivenPath::cells(cells).line(Terrain::with_walls(&is_wall), &scene)?;
/// assert_eq!(line.point_at(0.0), cells[0].as_dvec2());
/// assert!(line.point_at(line.length() / 2.0).y >= 0.5 + scene.curve.clearance);
/// # Ok::<(), wayline::guide::BadPath>(())
/// ```
///
/// The points of Wayline's own [route](crate::route::Route::points) give Wayline's own line. Any other path gives a
/// line too: repeats are dropped, gaps between cells are crossed straight, and where the path is nearer to a wall than
/// the clearance it is pushed aside if there is room. Where it goes through a wall, so does the line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GivenPath {
    steps: Vec<Step>,
    is_cells: bool,
    from: Option<DVec2>,
    heading: Option<f64>,
}

impl GivenPath {
    /// The cells of a grid search, in order.
    pub fn cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        let points = cells.into_iter().map(|cell| DVec3::new(cell.x.into(), 0.0, cell.y.into()));
        Self { is_cells: true, ..Self::points(points) }
    }

    /// Points of the ground as `[x, height, y]`, such as the corners of a path over a navigation mesh. Their heights
    /// count unless the terrain has any, and the line passes through each point at which it climbs.
    pub fn points(points: impl IntoIterator<Item = DVec3>) -> Self {
        let step =
            |point: DVec3| Step { point: DVec2::new(point.x, point.z), height: point.y, is_stop: false };
        Self { steps: points.into_iter().map(step).collect(), ..Self::default() }
    }

    /// The same path, whose line must pass through the cells or points with these indices.
    pub fn via(mut self, indices: impl IntoIterator<Item = usize>) -> Self {
        for index in indices {
            if let Some(step) = self.steps.get_mut(index) {
                step.is_stop = true;
            }
        }
        self
    }

    /// The same path, found in mid-walk. The line starts at `position`, near the first cell, and leaves along
    /// `heading` if it has room to turn. That is an angle from +x towards +y.
    pub fn starting_at(self, position: DVec2, heading: Option<f64>) -> Self {
        Self { from: Some(position), heading, ..self }
    }

    /// Its line over `terrain`, with the tuning of `scene`. The scene's map and stops play no part.
    ///
    /// Without [`Terrain::is_wall`] no shortcut is known to be free, so the points, or the turns of the cells, are
    /// taken as free points.
    pub fn line(&self, terrain: Terrain, scene: &Scene) -> Result<Line, BadPath> {
        self.check()?;
        let options = Options::from(scene);
        let places = self.steps.iter().map(|step| step.point).chain(self.from);
        let window = Window::around(places, terrain, scene.map.ground, scene.route.climb)?;
        let mut steps = steps::joined(&self.steps, self.is_cells);
        for step in &mut steps {
            step.point -= window.origin;
        }
        let local = Self { steps, from: self.from.map(|from| from - window.origin), ..*self };
        let path = Arc::new(match terrain.is_wall {
            Some(_) => local.among_walls(&window, &options)?,
            None => local.through_free_points(&window, &options.path)?,
        });
        let line = match &window.ground {
            Some(ground) => Line::on(ground, path, options.line.height, options.footprint)?,
            None => Line::new(path, options.line.height),
        };
        Ok(if window.origin == DVec2::ZERO { line } else { line.moved(window.origin) })
    }

    fn check(&self) -> Result<(), BadPath> {
        let of_steps = self.steps.iter().flat_map(|step| [step.point.x, step.point.y, step.height]);
        let mut values = of_steps.chain(self.from.unwrap_or_default().to_array()).chain(self.heading);
        let length: f64 = self.steps.array_windows().map(|[from, to]| from.point.distance(to.point)).sum();
        if self.steps.is_empty() {
            Err(BadPath::Empty)
        } else if !values.all(|value| value.abs() <= FURTHEST) {
            Err(BadPath::OutOfRange)
        } else if length > LONGEST_PATH {
            Err(BadPath::TooLong)
        } else {
            Ok(())
        }
    }

    fn has_own_heights(&self, window: &Window) -> bool {
        !self.is_cells && window.ground.is_none()
    }

    fn through_free_points(self, window: &Window, options: &PathOptions) -> Result<Path, TooManySamples> {
        let keeps_all = !self.is_cells || options.waypoints == Thinning::Cells;
        let kept = (0..self.steps.len()).filter(|&index| keeps_all || steps::is_turn(&self.steps, index));
        let first = self.from.map(|from| (from, self.steps[0].height));
        let points =
            first.into_iter().chain(kept.map(|index| (self.steps[index].point, self.steps[index].height)));
        let points = if self.has_own_heights(window) {
            Points::with_heights(points)
        } else {
            points.map(|(point, _)| point).collect()
        };
        Path::of_free_points(&points, window.ground.as_ref(), options)
    }

    fn among_walls(mut self, window: &Window, options: &Options) -> Result<Path, TooManySamples> {
        let mut clearance = options.route.clearance;
        let mut options = options.path.clone();
        let has_own_heights = self.has_own_heights(window);
        if has_own_heights {
            steps::stop_at_slopes(&mut self.steps);
        }
        if options.avoid_walls && !steps::keep_clear(&self.steps, &window.walls, clearance) {
            if clearance > WIDEST_MENDED {
                options.margin = options.margin.max(clearance);
                clearance = WIDEST_MENDED;
            }
            self.steps = steps::pushed_off_walls(&self.steps, &window.walls, clearance);
            // Pushing makes many small turns, which are none of the game's.
            options.waypoints = Thinning::Taut;
        }
        let points: Vec<DVec2> = self.steps.iter().map(|step| step.point).collect();
        let later_stops = (0..points.len()).filter(|&index| self.steps[index].is_stop);
        let stops: Vec<usize> = std::iter::once(0).chain(later_stops).collect();
        let course = Course {
            stops: stops.iter().map(|&index| points[index]).collect(),
            cost: window.costs.as_ref().map_or(0.0, |costs| costs.along(&points)),
            costs: window.costs.as_ref(),
            clearance,
            from: self.from,
            heading: self.heading,
        };
        let waypoints =
            thin_points(|index| points[index], &stops, &course, &window.walls, thinning(&options, clearance));
        let path = Path::along_course(&course, &waypoints, &window.walls, window.ground.as_ref(), &options)?;
        let heights: Vec<f64> = stops.iter().map(|&index| self.steps[index].height).collect();
        Ok(if has_own_heights { path.over_stops(&course.stops, &heights) } else { path })
    }
}
