//! The first stage of the pipeline: the place that a line is laid in. No tuning changes it.

mod ends;
mod load;

use std::sync::Arc;

use glam::DVec2;

use crate::level::Level;
use crate::map::{Cell, Grid};
use crate::scene::{RouteMode, WorldOptions};
pub use load::LoadError;
pub(crate) use load::load_level;

/// A level as it is painted, and the places on it that the line must pass.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// The level as its source gives it.
    pub level: Arc<Level>,
    /// The walls, with the painted and erased cells.
    pub walls: Grid,
    /// Where the line starts, goes through and ends.
    pub stops: Stops,
}

/// The places that a line must pass, in order.
#[derive(Clone, Debug, PartialEq)]
pub enum Stops {
    /// Cells to search between: the start, any via cells, and the goal.
    Cells(Vec<Cell>),
    /// Waypoints that are used as they are.
    FreePoints(Arc<[DVec2]>),
    /// None were given, and the map has no floor to choose them on.
    NoFloor,
}

impl World {
    pub(crate) fn new(level: Arc<Level>, options: &WorldOptions) -> Self {
        let walls = painted_walls(&level.grid, options);
        let stops = if RouteMode::of(&options.points) == RouteMode::Searched {
            let given = [options.start.or(level.start), options.goal.or(level.goal)];
            match ends::choose(&walls, given, options.end_clearance) {
                Some([start, goal]) => Stops::Cells([&[start], &options.via[..], &[goal]].concat()),
                None => Stops::NoFloor,
            }
        } else {
            Stops::FreePoints(Arc::clone(&options.points))
        };
        Self { level, walls, stops }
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
        Self {
            level: Arc::clone(&self.level),
            walls: self.walls.clone(),
            stops: Stops::Cells(vec![start, goal]),
        }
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

/// `base`, the map as its source gives it, with the painted and erased cells applied.
pub(crate) fn painted_walls(base: &Grid, options: &WorldOptions) -> Grid {
    let mut walls = base.clone();
    for cell in options.painted.iter() {
        walls.set_wall(cell, true);
    }
    for cell in options.erased.iter() {
        walls.set_wall(cell, false);
    }
    walls
}
