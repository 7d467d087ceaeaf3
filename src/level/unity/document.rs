//! Splitting a Unity file into its objects, and parsing those that bear on walls.

use glam::IVec2;

use super::yaml::{Fault, Value, array_index};
use crate::files::{ParseError, Place};
use crate::level::lookup::shortened;
use crate::level::source::Budget;

const SEPARATOR: &str = "--- !u!";

/// The kinds of object that are read. Their numbers are Unity's class IDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    GameObject,
    Transform,
    Rigidbody,
    CircleCollider,
    PolygonCollider,
    BoxCollider,
    CompositeCollider,
    EdgeCollider,
    CapsuleCollider,
    PrefabInstance,
    TilemapCollider,
    Grid,
    Tilemap,
}

impl Class {
    fn of(id: &str) -> Option<Self> {
        Some(match id {
            "1" => Self::GameObject,
            "4" => Self::Transform,
            "50" => Self::Rigidbody,
            "58" => Self::CircleCollider,
            "60" => Self::PolygonCollider,
            "61" => Self::BoxCollider,
            "66" => Self::CompositeCollider,
            "68" => Self::EdgeCollider,
            "70" => Self::CapsuleCollider,
            "1001" => Self::PrefabInstance,
            "19719996" => Self::TilemapCollider,
            "156049354" => Self::Grid,
            "1839735485" => Self::Tilemap,
            _ => return None,
        })
    }
}

#[derive(Clone)]
pub struct Object {
    pub id: i64,
    pub class: Class,
    /// Whether it only stands for an object of a prefab.
    pub is_stripped: bool,
    /// The game object of a component, and the parent of a transform.
    pub owner: i64,
    pub father: i64,
    /// Whether it is below the root of a prefab that the level instances.
    pub is_inner: bool,
    pub fields: Value,
    pub tiles: Vec<PlacedTile>,
}

impl Object {
    pub fn new(id: i64, class: Class, fields: Value) -> Self {
        let (owner, father) = (fields.get("m_GameObject").file_id(), fields.get("m_Father").file_id());
        Self { id, class, is_stripped: false, owner, father, is_inner: false, fields, tiles: vec![] }
    }

    /// Applies one override of a prefab instance.
    pub fn set(&mut self, path: &str, value: Value, values: &mut Budget) -> Result<(), String> {
        let Some(rest) = path.strip_prefix("m_Tiles.Array.") else {
            return self.fields.set(path, value, values);
        };
        let index = rest.split('.').next().and_then(array_index);
        let length = match index {
            Some(index) => self.tiles.len().max(index.saturating_add(1)),
            None => value.number().unwrap_or(0.0) as usize,
        };
        values.spend(length.saturating_sub(self.tiles.len()) as u64)?;
        // Unity fills a list that grows with copies of its last item.
        self.tiles.resize(length, self.tiles.last().copied().unwrap_or_default());
        match (index, rest.rsplit('.').next()) {
            (Some(index), Some(key)) => self.tiles[index].set(key, value.text()),
            _ => Ok(()),
        }
    }
}

/// One of a tilemap's `m_Tiles`.
#[derive(Clone, Copy, Default)]
pub struct PlacedTile {
    pub place: IVec2,
    /// Its index in `m_TileAssetArray`.
    pub asset: u32,
    /// Whether its collider type was None when the scene was saved.
    pub has_no_collider: bool,
}

impl PlacedTile {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let number = || {
            value.trim().parse::<i64>().map_err(|_| format!("{:?} is not a valid {key}", shortened(value)))
        };
        let coordinate = || number().map(|number| number.clamp(-1 << 30, 1 << 30) as i32);
        match key {
            "x" => self.place.x = coordinate()?,
            "y" => self.place.y = coordinate()?,
            "m_TileIndex" => self.asset = number()? as u32,
            "m_ColliderType" => self.has_no_collider = number()? == 0,
            // Newer scenes keep the collider type in the two highest bits.
            "m_AllTileFlags" => self.has_no_collider = number()? as u32 >> 30 == 0,
            _ => {}
        }
        Ok(())
    }
}

/// The objects of a scene or a prefab.
pub fn parse(text: &str, values: &mut Budget) -> Result<Vec<Object>, ParseError> {
    let line_of = |part: &str| text[..part.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count() + 1;
    let is_at_line_start = |&start: &usize| start == 0 || text.as_bytes()[start - 1] == b'\n';
    let mut starts =
        text.match_indices(SEPARATOR).map(|(start, _)| start).filter(is_at_line_start).peekable();
    let mut objects = vec![];
    while let Some(start) = starts.next() {
        let document = &text[start + SEPARATOR.len()..starts.peek().copied().unwrap_or(text.len())];
        let (header, body) = document.split_at(document.find('\n').unwrap_or(document.len()));
        let mut words = header.split_whitespace();
        let Some(class) = words.next().and_then(Class::of) else { continue };
        let fault = |(line, cause): Fault| ParseError::new(Place::Line(line_of(header) + line - 1), cause);
        let id = words.next().and_then(|anchor| anchor.strip_prefix('&')?.parse().ok());
        let id = id.ok_or_else(|| fault((1, "this object has no valid ID".into())))?;
        let object = parse_object(id, class, body, values).map_err(fault)?;
        objects.push(Object { is_stripped: words.next() == Some("stripped"), ..object });
    }
    Ok(objects)
}

fn parse_object(id: i64, class: Class, body: &str, values: &mut Budget) -> Result<Object, Fault> {
    let (tiles, rest) = if class == Class::Tilemap { take_tiles(body)? } else { (vec![], body.to_owned()) };
    let Value::Map(mut named) = Value::parse(&rest, values)? else {
        return Err((1, "this object has no fields".into()));
    };
    Ok(Object { tiles, ..Object::new(id, class, named.pop().unwrap_or_default().1) })
}

/// Reads `m_Tiles` line by line, and gives the rest with those lines left blank.
///
/// Tiles are nearly all of a large scene, and Unity always writes them one key to a line. This is many
/// times as fast as a YAML parser, and keeps 16 bytes for a tile.
fn take_tiles(body: &str) -> Result<(Vec<PlacedTile>, String), Fault> {
    let (mut tiles, mut rest) = (Vec::<PlacedTile>::new(), String::new());
    let mut is_in_tiles = false;
    for (number, line) in (1..).zip(body.lines()) {
        is_in_tiles &= line.starts_with("  - ") || line.starts_with("    ") || line.trim_ascii().is_empty();
        if !is_in_tiles {
            is_in_tiles = line.trim_ascii_end() == "  m_Tiles:";
            rest.push_str(line);
        } else if let Some(place) = line.trim_ascii().strip_prefix("- first:") {
            let mut tile = PlacedTile::default();
            for (key, value) in
                place.trim_matches([' ', '{', '}']).split(',').filter_map(|pair| pair.split_once(':'))
            {
                tile.set(key.trim_ascii(), value).map_err(|cause| (number, cause))?;
            }
            tiles.push(tile);
        } else if let Some((key, value)) = line.trim_ascii().split_once(':') {
            let tile = tiles.last_mut().ok_or((number, "a tile has to begin with its place".to_owned()))?;
            tile.set(key, value).map_err(|cause| (number, cause))?;
        }
        rest.push('\n');
    }
    if is_in_tiles {
        return Err((body.lines().count(), "the file ends in the middle of a Tilemap".into()));
    }
    Ok((tiles, rest))
}
