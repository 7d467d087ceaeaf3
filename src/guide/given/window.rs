//! The part of a game's level around a path, as a map.

use std::fmt;

use glam::DVec2;

use super::BadPath;
use crate::limits::{COSTS, HEIGHT, MAP_SIDE};
use crate::map::{Cell, Field, Grid, Ground, Surface, cell_at};

/// No shape looks further than this beyond the box around its path, in cells.
const SURROUNDINGS: i32 = 40;
/// The most cells from one side of a path to the other.
pub(super) const WIDEST_PATH: i32 = 4000;

/// What a game says about its cells. Each callback is asked about every cell within 40 of the box around the path,
/// which may be outside the level.
#[derive(Clone, Copy, Default)]
pub struct Terrain<'a> {
    /// Whether a cell blocks the line.
    pub is_wall: Option<&'a dyn Fn(Cell) -> bool>,
    /// What a tile of travel costs on a cell, above 0. Leave it out if all cells cost the same.
    pub cost: Option<&'a dyn Fn(Cell) -> f64>,
    /// The height of a cell's centre, in tiles.
    pub height: Option<&'a dyn Fn(Cell) -> f64>,
}

impl<'a> Terrain<'a> {
    /// Flat ground of one cost, with these walls.
    pub fn with_walls(is_wall: &'a dyn Fn(Cell) -> bool) -> Self {
        Self { is_wall: Some(is_wall), ..Self::default() }
    }

    /// Whether a map that reaches from zero to `last` would say the same of the cell `outside` it.
    fn ends_before(self, outside: Cell, last: Cell) -> bool {
        let edge = outside.clamp(Cell::ZERO, last);
        self.is_wall.is_none_or(|is_wall| is_wall(outside))
            && [self.cost, self.height].into_iter().flatten().all(|value| value(outside) == value(edge))
    }
}

impl fmt::Debug for Terrain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain").finish_non_exhaustive()
    }
}

pub(super) struct Window {
    /// The place in the game of its cell `[0, 0]`.
    pub origin: DVec2,
    pub walls: Grid,
    pub costs: Option<Field>,
    pub ground: Option<Ground>,
}

impl Window {
    /// The window around `points`. It keeps the game's coordinates if a map can have them, so that every sum rounds
    /// as it does in Wayline's own line.
    pub(super) fn around(
        points: impl Iterator<Item = DVec2>,
        terrain: Terrain,
        surface: Surface,
        climb: f64,
    ) -> Result<Self, BadPath> {
        let (low, high) = points
            .map(cell_at)
            .fold((Cell::MAX, Cell::MIN), |(low, high), cell| (low.min(cell), high.max(cell)));
        if terrain.is_wall.is_none() && terrain.height.is_none() {
            return Ok(Self::read([Cell::ZERO; 2], Cell::ZERO, Terrain::default(), surface, climb));
        } else if (high - low).max_element() > WIDEST_PATH {
            return Err(BadPath::TooWide);
        }
        let last = Cell::splat(MAP_SIDE as i32 - 1);
        let is_on_map = |cell: Cell| cell == cell.clamp(Cell::ZERO, last);
        let corners = [low - SURROUNDINGS, high + SURROUNDINGS];
        let [first, end] = corners;
        let mut cells = (first.y..=end.y).flat_map(|y| (first.x..=end.x).map(move |x| Cell::new(x, y)));
        let fits = is_on_map(low)
            && is_on_map(high)
            && cells.all(|cell| is_on_map(cell) || terrain.ends_before(cell, last));
        let origin = if fits { Cell::ZERO } else { first };
        Ok(Self::read(
            corners.map(|corner| (corner - origin).clamp(Cell::ZERO, last)),
            origin,
            terrain,
            surface,
            climb,
        ))
    }

    /// Asks about its cells from `first` to `last`. Any before those are walls.
    fn read([first, last]: [Cell; 2], origin: Cell, terrain: Terrain, surface: Surface, climb: f64) -> Self {
        let size = last + 1;
        let mut walls = Grid::new(size.x as u64, size.y as u64).expect("the window is within the limit");
        if let Some(is_wall) = terrain.is_wall {
            for y in (first.y - 1).max(0)..=last.y {
                walls.set_row(
                    y,
                    (0..).map(|x| x < first.x || y < first.y || is_wall(origin + Cell::new(x, y))),
                );
            }
        }
        let field = |value_of: &dyn Fn(Cell) -> f64, plain: f64, [least, most]: [f64; 2]| {
            let mut field = Field::filled(size, plain);
            for y in first.y..=last.y {
                for (x, slot) in (first.x..).zip(&mut field.row_mut(y)[first.x as usize..]) {
                    let value = value_of(origin + Cell::new(x, y));
                    *slot = if value.is_nan() { plain } else { value.clamp(least, most) };
                }
            }
            field
        };
        let costs = terrain.cost.map(|cost| field(cost, 1.0, COSTS));
        let ground =
            terrain.height.map(|height| Ground::new(field(height, 0.0, [-HEIGHT, HEIGHT]), surface, climb));
        Self { origin: origin.as_dvec2(), walls: walls.with_cliffs(ground.as_ref()), costs, ground }
    }
}
