//! Where an object lies, in cells.

use std::f64::consts::TAU;
use std::rc::Rc;

use glam::{DMat2, DVec2};

use super::links::{Pattern, Tiles};
use super::model::{Map, Object};
use super::outline::Outline;
use crate::level::text::shortened;

/// Corners of the polygon that stands for a round shape: off by a thousandth of the radius.
const ROUND_CORNERS: u32 = 64;

/// How a map's pixels become cells. An isometric map is a square grid that is drawn at an angle.
pub struct Projection {
    isometric: bool,
    /// For layer offsets and rotations, which apply to the picture.
    pub cells_from_screen: DMat2,
    /// For the positions and sizes of objects.
    cells_per_unit: DVec2,
}

impl Projection {
    pub fn of(map: &Map) -> Result<Self, String> {
        let tile = DVec2::new(map.tilewidth, map.tileheight);
        if !tile.is_finite() || tile.min_element() < 1.0 {
            return Err(format!("a tile of {} x {} pixels has no valid size", tile.x, tile.y));
        }
        let DVec2 { x, y } = tile.recip();
        let (isometric, columns, cells_per_unit) = match map.orientation.as_str() {
            "" | "orthogonal" => (false, [x, 0.0, 0.0, y], DVec2::new(x, y)),
            "isometric" => (true, [x, -x, y, y], DVec2::splat(y)),
            other => {
                let other = shortened(other).escape_debug();
                return Err(format!(
                    "{other} maps cannot be read as a square grid; orthogonal and isometric ones can"
                ));
            }
        };
        Ok(Self { isometric, cells_from_screen: DMat2::from_cols_array(&columns), cells_per_unit })
    }
}

/// An object together with its template.
pub struct Instance {
    pub own: Object,
    pub template: Option<Rc<Pattern>>,
}

impl Instance {
    fn get<'a, T>(&'a self, field: impl Fn(&'a Object) -> Option<T>) -> Option<T> {
        field(&self.own).or_else(|| field(&self.template.as_ref()?.object))
    }

    /// Its tile, with the tilesets that the number refers to.
    fn tile<'a>(&'a self, map_tiles: &'a Tiles) -> Option<(u32, &'a Tiles)> {
        let inherited =
            || self.template.as_ref().and_then(|template| Some((template.object.gid?, &template.tiles)));
        self.own.gid.map(|gid| (gid, map_tiles)).or_else(inherited)
    }

    /// Its name and its class.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        [self.get(|o| o.name.as_deref()), self.get(|o| o.kind.as_deref().or(o.class.as_deref()))]
            .into_iter()
            .flatten()
    }

    /// What its properties, or else its tile, say about colliding.
    pub fn collides(&self, tiles: &Tiles) -> Option<bool> {
        self.get(|o| o.properties.0)
            .or_else(|| self.tile(tiles).and_then(|(gid, tiles)| tiles.is_solid(gid).then_some(true)))
    }

    /// Whether it could be a wall: points and text cannot.
    pub fn is_shape(&self) -> bool {
        self.get(|o| o.text).is_none()
            && self.get(|o| (o.has_extent() || o.gid.is_some()).then_some(())).is_some()
    }

    /// Its outline, in a layer whose origin is at `origin`.
    pub fn outline(&self, projection: &Projection, tiles: &Tiles, origin: DVec2) -> Outline {
        let scale = projection.cells_per_unit;
        let size = DVec2::new(self.get(|o| o.width).unwrap_or(0.0), self.get(|o| o.height).unwrap_or(0.0));
        let polyline = self.get(|o| o.polyline.as_ref());
        let corners: Vec<DVec2> = if let Some((gid, tiles)) = self.tile(tiles) {
            match (projection.isometric, size == DVec2::ZERO) {
                // The picture stands upright on the bottom corner of one cell.
                (true, _) => rectangle(-DVec2::ONE, DVec2::ONE),
                (_, true) => rectangle(-tiles.anchor(gid), DVec2::ONE),
                _ => rectangle(-tiles.anchor(gid) * size * scale, size * scale),
            }
        } else if let Some(corners) = polyline.or(self.get(|o| o.polygon.as_ref())) {
            corners.iter().map(|&corner| DVec2::from(corner) * scale).collect()
        } else if self.get(|o| o.ellipse.then_some(())).is_some() {
            rounded(size * scale, size * scale / 2.0)
        } else if self.get(|o| o.capsule.then_some(())).is_some() {
            rounded(size * scale, size.min_element() * scale / 2.0)
        } else {
            rectangle(DVec2::ZERO, size * scale)
        };
        let turn = DMat2::from_angle(self.get(|o| o.rotation).unwrap_or(0.0).to_radians());
        let turn = projection.cells_from_screen * turn * projection.cells_from_screen.inverse();
        let position = origin + DVec2::new(self.own.x, self.own.y) * scale;
        Outline {
            corners: corners.into_iter().map(|corner| position + turn * corner).collect(),
            closed: polyline.is_none(),
        }
    }
}

fn rectangle(top_left: DVec2, size: DVec2) -> Vec<DVec2> {
    [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| top_left + corner * size).into()
}

/// A box whose corners are quarters of an ellipse with `radii`.
fn rounded(size: DVec2, radii: DVec2) -> Vec<DVec2> {
    let corner = |index| {
        let direction = DVec2::from_angle(TAU * (f64::from(index) + 0.5) / f64::from(ROUND_CORNERS));
        size / 2.0 + direction.signum() * (size / 2.0 - radii) + direction * radii
    };
    (0..ROUND_CORNERS).map(corner).collect()
}
