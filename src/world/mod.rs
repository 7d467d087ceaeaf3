//! The first stage of the pipeline: the place that a line is laid in. No tuning changes it.

mod ends;
mod load;

use std::sync::Arc;

use glam::DVec2;

use crate::level::Level;
use crate::map::{Cell, Field, Grid, Ground, Painted};
use crate::scene::{Points, RouteMode, Scene, WorldOptions};
pub use load::LoadError;
pub(crate) use load::load_level;

/// A level as it is painted, and the places on it that the line must pass.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// The level as its source gives it.
    pub level: Arc<Level>,
    /// All that blocks the line: `solid`, `void` and the ground's cliffs together.
    pub walls: Grid,
    /// The level's walls, with the painted and erased cells.
    pub solid: Grid,
    /// The floor outside the play area, as the walls of a grid, if there is any.
    pub void: Option<Grid>,
    /// What a tile of travel costs on each cell, unless that is 1 everywhere.
    pub costs: Option<Field>,
    /// The heights, unless all are zero.
    pub ground: Option<Ground>,
    /// The top left and bottom right cells of the box around all that is not void.
    pub area: [Cell; 2],
    /// Where the line starts, goes through and ends.
    pub stops: Stops,
}

/// The places that a line must pass, in order.
#[derive(Clone, Debug, PartialEq)]
pub enum Stops {
    /// Cells to search between: the start, any via cells, and the goal.
    Cells(Vec<Cell>),
    /// Waypoints that are used as they are.
    FreePoints(Points),
    /// None were given, and the map has no floor to choose them on.
    NoFloor,
}

impl World {
    /// The world of `level`. An `earlier` ground saves work where it is the same.
    pub(crate) fn new(level: &Arc<Level>, options: &WorldOptions, earlier: Option<&Ground>) -> Self {
        let unrouted = Self::painted(Arc::clone(level), &level.grid, options, earlier, Stops::NoFloor);
        let stops = if RouteMode::of(&options.points) == RouteMode::Searched {
            let given = [options.start.or(level.start), options.goal.or(level.goal)];
            match ends::choose(&unrouted.walls, given, options.end_clearance) {
                Some([start, goal]) => Stops::Cells([&[start], &options.via[..], &[goal]].concat()),
                None => Stops::NoFloor,
            }
        } else {
            Stops::FreePoints(options.points.clone())
        };
        Self { stops, ..unrouted }
    }

    /// The world of `level`, whose own walls are `base`, with the painting of `options` and these `stops`.
    pub(crate) fn painted(
        level: Arc<Level>,
        base: &Grid,
        options: &WorldOptions,
        earlier: Option<&Ground>,
        stops: Stops,
    ) -> Self {
        let solid = painted_walls(base, options);
        let void = void(&level, &solid, options);
        let walls = void.as_ref().map_or_else(|| solid.clone(), |void| solid.union(void));
        let area = void.as_ref().and_then(Grid::floor_bounds).unwrap_or([Cell::ZERO, solid.size() - 1]);
        let costs = painted_field(level.costs.as_ref(), &options.painted_costs, solid.size(), 1.0);
        let heights = painted_field(level.heights.as_ref(), &options.painted_heights, solid.size(), 0.0);
        let ground = heights.map(|heights| match earlier {
            Some(earlier) => earlier.edited(heights, options.ground, options.climb),
            None => Ground::new(heights, options.ground, options.climb),
        });
        let walls = walls.with_cliffs(ground.as_ref());
        Self { level, walls, solid, void, costs, ground, area, stops }
    }

    /// Whether `cell` is floor outside the play area.
    pub fn is_void(&self, cell: Cell) -> bool {
        self.void.as_ref().is_some_and(|void| void.contains(cell) && void.is_wall(cell))
    }

    /// The start and the goal of a search, given or chosen.
    pub fn ends(&self) -> Option<[Cell; 2]> {
        match &self.stops {
            Stops::Cells(cells) => Some([cells[0], cells[cells.len() - 1]]),
            Stops::FreePoints(_) | Stops::NoFloor => None,
        }
    }

    /// The same place, with a plain route from `start` to `goal`.
    pub fn between(&self, start: Cell, goal: Cell) -> Self {
        Self { stops: Stops::Cells(vec![start, goal]), ..self.clone() }
    }
}

/// Plain walls with no stops yet. [`World::between`] gives it some.
impl From<Grid> for World {
    fn from(walls: Grid) -> Self {
        let options = WorldOptions::from(&Scene::default());
        Self::painted(Arc::new(walls.clone().into()), &walls, &options, None, Stops::NoFloor)
    }
}

impl Stops {
    /// The first and the last, as points of the floor.
    pub fn end_points(&self) -> Option<[DVec2; 2]> {
        match self {
            Self::Cells(cells) => Some([cells.first()?.as_dvec2(), cells.last()?.as_dvec2()]),
            Self::FreePoints(points) => Some([*points.first()?, *points.last()?]),
            Self::NoFloor => None,
        }
    }

    /// The cells between the start and the goal.
    pub fn via_cells(&self) -> &[Cell] {
        match self {
            Self::Cells(cells) => &cells[1..cells.len() - 1],
            Self::FreePoints(_) | Self::NoFloor => &[],
        }
    }

    /// Each as a point of the floor.
    pub fn points(&self) -> Vec<DVec2> {
        match self {
            Self::Cells(cells) => cells.iter().map(|cell| cell.as_dvec2()).collect(),
            Self::FreePoints(points) => points.to_vec(),
            Self::NoFloor => Vec::new(),
        }
    }
}

/// What is left of the level's void, where nothing has been painted or erased.
fn void(level: &Level, solid: &Grid, options: &WorldOptions) -> Option<Grid> {
    if !options.void || !level.void.has_walls() {
        return None;
    }
    let mut void = level.void.difference(solid);
    for cell in options.erased.iter() {
        void.set_wall(cell, false);
    }
    // The play area is only inferred, and somebody who names a stop outside it knows better.
    let mut given = options.start.iter().chain(&options.via).chain(&options.goal);
    let is_overruled = given.any(|&cell| void.contains(cell) && void.is_wall(cell));
    (!is_overruled).then_some(void)
}

/// The level's `own` costs or heights with the `painted` ones on top, unless there are neither.
fn painted_field(own: Option<&Field>, painted: &Painted, size: Cell, plain: f64) -> Option<Field> {
    // The rows of a scene may have been given another size since the level was loaded.
    let own = own.filter(|own| own.size() == size).cloned();
    if painted.is_empty() {
        return own;
    }
    Some(painted.over(own.unwrap_or_else(|| Field::filled(size, plain))))
}

/// `base`, the map as its source gives it, with the painted and erased cells applied.
fn painted_walls(base: &Grid, options: &WorldOptions) -> Grid {
    let mut walls = base.clone();
    for cell in options.painted.iter() {
        walls.set_wall(cell, true);
    }
    for cell in options.erased.iter() {
        walls.set_wall(cell, false);
    }
    walls
}
