//! Where objects and the shapes of tiles lie, in cells.

use glam::{DAffine2, DMat2, DVec2};

use super::links::Pattern;
use super::model::{Map, Object};
use super::tilesets::{Picture, Tilesets, flip_of};
use crate::level::lookup::shortened;
use crate::level::model::{self, Flip, Labels, Piece};
use crate::level::outline::Outline;

/// How a map's pixels become cells. An isometric map is a square grid that is drawn at an angle.
pub struct Projection {
    pub isometric: bool,
    pub tile_px: DVec2,
    /// For offsets, rotations and pictures, which apply to the screen.
    pub cells_from_screen: DMat2,
    /// For the positions and sizes of objects.
    cells_per_unit: DVec2,
    /// Where the corner of tile `[0, 0]` is on the screen.
    origin_px: DVec2,
}

impl Projection {
    pub fn of(map: &Map) -> Result<Self, String> {
        let tile_px = DVec2::new(map.tilewidth, map.tileheight);
        if !tile_px.is_finite() || tile_px.min_element() < 1.0 {
            return Err(format!("a tile of {} x {} pixels has no valid size", tile_px.x, tile_px.y));
        }
        let DVec2 { x, y } = tile_px.recip();
        match map.orientation.as_str() {
            "" | "orthogonal" => Ok(Self {
                isometric: false,
                tile_px,
                cells_from_screen: DMat2::from_diagonal(DVec2::new(x, y)),
                cells_per_unit: DVec2::new(x, y),
                origin_px: DVec2::ZERO,
            }),
            "isometric" => Ok(Self {
                isometric: true,
                tile_px,
                cells_from_screen: DMat2::from_cols_array(&[x, -x, y, y]),
                cells_per_unit: DVec2::splat(y),
                origin_px: DVec2::new(map.height as f64 * tile_px.x / 2.0, 0.0),
            }),
            other => Err(format!(
                "{} maps cannot be read as a square grid; orthogonal and isometric ones can",
                shortened(other).escape_debug()
            )),
        }
    }

    /// From the editor's tile coordinates, with corners on whole numbers, to its pixels.
    pub fn screen_from_tiles(&self) -> DAffine2 {
        let DVec2 { x, y } = self.tile_px;
        let columns = if self.isometric { [x / 2.0, y / 2.0, -x / 2.0, y / 2.0] } else { [x, 0.0, 0.0, y] };
        DAffine2::from_mat2_translation(DMat2::from_cols_array(&columns), self.origin_px)
    }

    /// Where the position of `object` is on the screen.
    pub fn screen_from_object(&self, object: &Object) -> DVec2 {
        self.screen_from_tiles().transform_point2(DVec2::new(object.x, object.y) * self.cells_per_unit)
    }

    /// From the corner of a cell to the bottom left corner of its tile's picture, on the screen.
    pub fn foot_in_cell(&self) -> DVec2 {
        DVec2::new(if self.isometric { -self.tile_px.x / 2.0 } else { 0.0 }, self.tile_px.y)
    }

    /// The point of `picture` that an object's position names.
    pub fn anchor_of(&self, picture: &Picture) -> DVec2 {
        picture.anchor.unwrap_or(DVec2::new(if self.isometric { 0.5 } else { 0.0 }, 1.0))
    }

    fn size_of(&self, picture: &Picture) -> DVec2 {
        if picture.size.min_element() > 0.0 { picture.size } else { self.tile_px }
    }

    /// The shapes of a tile on a layer, from the corner of its cell. Its picture stands at the bottom left.
    pub fn shapes_in_cell(&self, picture: &Picture, flip: Flip) -> Vec<Outline> {
        let size = self.size_of(picture);
        let scale = if picture.fits_grid { self.tile_px / size } else { DVec2::ONE };
        let center =
            self.foot_in_cell() + picture.offset + flip.apply(size * scale).abs() * DVec2::new(0.5, -0.5);
        let place =
            |point: DVec2| self.cells_from_screen * (center + flip.apply((point - size / 2.0) * scale));
        picture.shapes.iter().map(|shape| shape.mapped(place)).collect()
    }
}

/// The outline of `object` before it is moved and turned. What it leaves out comes from its `template`.
pub fn own_outline(object: &Object, template: Option<&Object>) -> Outline {
    let both = || [Some(object), template].into_iter().flatten();
    let size = own_size(object, template);
    if let Some(corners) = both().find_map(|object| object.polyline.as_ref()) {
        Outline { corners: corners.iter().map(|&corner| corner.into()).collect(), closed: false }
    } else if let Some(corners) = both().find_map(|object| object.polygon.as_ref()) {
        Outline::polygon(corners.iter().map(|&corner| corner.into()).collect())
    } else if both().any(|object| object.ellipse) {
        Outline::rounded(DVec2::ZERO, size, size / 2.0)
    } else if both().any(|object| object.capsule) {
        Outline::capsule(DVec2::ZERO, size)
    } else {
        Outline::rectangle(DVec2::ZERO, size)
    }
}

fn own_size(object: &Object, template: Option<&Object>) -> DVec2 {
    let width = object.width.or(template.and_then(|template| template.width));
    let height = object.height.or(template.and_then(|template| template.height));
    DVec2::new(width.unwrap_or(0.0), height.unwrap_or(0.0))
}

/// An object together with its template.
pub struct Instance<'a> {
    pub own: &'a Object,
    pub template: Option<&'a Pattern>,
}

impl<'a> Instance<'a> {
    fn inherited(&self) -> Option<&'a Object> {
        self.template.map(|template| &template.object)
    }

    pub fn get<T>(&self, field: impl Fn(&'a Object) -> Option<T>) -> Option<T> {
        field(self.own).or_else(|| field(self.inherited()?))
    }

    pub fn name_and_class(&self) -> [&'a str; 2] {
        let class = self.get(|object| object.kind.as_deref().or(object.class.as_deref()));
        [self.get(|object| object.name.as_deref()), class].map(Option::unwrap_or_default)
    }

    /// The tile that it shows, with the tilesets that number it: the map's `tilesets`, or its template's.
    pub fn tile(&self, tilesets: &'a Tilesets) -> Option<(u32, &'a Tilesets)> {
        let inherited = || Some((self.inherited()?.gid?, &self.template?.tilesets));
        self.own.gid.map(|gid| (gid, tilesets)).or_else(inherited)
    }

    pub fn size(&self) -> Option<DVec2> {
        Some(own_size(self.own, self.inherited())).filter(|&size| size != DVec2::ZERO)
    }

    /// In radians, clockwise.
    pub fn rotation(&self) -> f64 {
        self.get(|object| object.rotation).unwrap_or(0.0).to_radians()
    }

    fn labels(&self) -> Labels {
        let mut properties = self.own.properties.0.clone();
        for inherited in self.inherited().iter().flat_map(|object| &object.properties.0) {
            if self.own.properties.0.iter().all(|own| own.name != inherited.name) {
                properties.push(inherited.clone());
            }
        }
        let [name, class] = self.name_and_class();
        Labels { class: shortened(class).into(), properties, ..Labels::named(name) }
    }

    /// The object as a piece of a layer whose origin is at `origin`.
    pub fn piece(
        &self,
        projection: &Projection,
        tilesets: &'a Tilesets,
        tiles: &mut Vec<model::Tile>,
        origin: DVec2,
    ) -> Piece {
        let position = origin + DVec2::new(self.own.x, self.own.y) * projection.cells_per_unit;
        let turn = DMat2::from_angle(self.rotation());
        let from_screen = DAffine2::from_mat2_translation(projection.cells_from_screen * turn, position);
        if let Some((gid, tilesets)) = self.tile(tilesets) {
            let piece = self.tile_piece(projection, &tilesets.picture(gid), flip_of(gid), from_screen);
            return Piece { tile: Some(tilesets.tile(gid, tiles)), ..piece };
        }
        let from_units = from_screen.matrix2 * projection.cells_from_screen.inverse();
        let outline = own_outline(self.own, self.inherited())
            .mapped(|corner| position + from_units * (corner * projection.cells_per_unit));
        let center = outline.center();
        let is_shape = self.get(|o| o.text).is_none() && self.get(|o| o.has_extent().then_some(())).is_some();
        let body = if is_shape { vec![outline] } else { vec![] };
        Piece::of_object(model::Object { labels: self.labels(), center, body })
    }

    fn tile_piece(
        &self,
        projection: &Projection,
        picture: &Picture,
        flip: Flip,
        from_screen: DAffine2,
    ) -> Piece {
        let natural = projection.size_of(picture);
        let size = self.size().unwrap_or(natural);
        let top_left = picture.offset * size / natural - projection.anchor_of(picture) * size;
        let body = if projection.isometric {
            // The picture stands upright on one cell, whose bottom corner is the middle of its lower edge.
            let foot = from_screen.transform_point2(top_left + size * DVec2::new(0.5, 1.0));
            Outline::rectangle(foot - 1.0, DVec2::ONE)
        } else {
            Outline::rectangle(top_left, size).mapped(|corner| from_screen.transform_point2(corner))
        };
        let place = |point: DVec2| {
            from_screen.transform_point2(top_left + (flip.apply(point / natural - 0.5) + 0.5) * size)
        };
        let shapes = picture.shapes.iter().map(|shape| shape.mapped(place)).collect();
        let object = model::Object { labels: self.labels(), center: body.center(), body: vec![body] };
        Piece { flip, shapes, ..Piece::of_object(object) }
    }
}
