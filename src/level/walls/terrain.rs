//! Costs and heights by name: what `map.costs` and `map.heights` make of a level's layers, classes and values.

use super::catalog::Catalog;
use super::stance::Stance;
use super::survey::{PieceId, Survey};
use crate::level::fields::Quantity;
use crate::level::model::{Collider, Labels, LayerKind};
use crate::level::names::Sense;
use crate::level::{ItemKind, lookup, raster};
use crate::map::Field;

/// A property says more exactly what it means than any name but a single tile's.
const PROPERTY_RANK: u8 = 3;

/// What a table gives one piece.
#[derive(Clone, Copy)]
struct Given {
    value: f64,
    /// Of the name that gave it, as between names for walls.
    rank: u8,
    /// Whether that name was the piece's own or its layer's, rather than a property's.
    is_named: bool,
}

/// What a table of names gives each piece of a level.
pub struct Assignment {
    quantity: Quantity,
    given: Vec<Option<Given>>,
}

impl Assignment {
    /// Looks up each name of `table`, which is the value of `key`.
    pub fn new(
        survey: &Survey,
        catalog: &Catalog,
        key: &str,
        table: &[(String, f64)],
        quantity: Quantity,
    ) -> Result<Self, String> {
        let mut given = vec![None; if table.is_empty() { 0 } else { survey.pieces.len() }];
        for (name, value) in table {
            let Some(found) = look_up(survey, catalog, name, *value) else {
                let usable = catalog.entries.iter().filter(|entry| {
                    !matches!(entry.kind, ItemKind::Outside | ItemKind::Tile | ItemKind::SolidTiles)
                });
                let names: Vec<String> = usable.map(|entry| entry.name.clone()).collect();
                return Err(format!("nothing is named {name:?}; {key} can name {}", lookup::listed(&names)));
            };
            for (piece, new) in found {
                quantity.checked(new.value).map_err(|cause| format!("{key}: one {name:?} {cause}"))?;
                if given[piece].is_none_or(|old: Given| old.rank <= new.rank) {
                    given[piece] = Some(new);
                }
            }
        }
        Ok(Self { quantity, given })
    }

    /// Makes floor of what it names, since nobody gives a wall a cost, unless the file states that it blocks. It
    /// tells whether that changed anything.
    pub fn open_named(&self, survey: &mut Survey) -> bool {
        let mut has_changed = false;
        for layer in 0..survey.layers.len() {
            let mut has_opened = false;
            for id in survey.layers[layer].pieces.clone() {
                let Some(Given { rank, is_named: true, .. }) = self.given.get(id).copied().flatten() else {
                    continue;
                };
                let stance = &mut survey.pieces[id].stance;
                let blocks = if rank > ItemKind::Layer.rank() {
                    matches!(
                        stance,
                        Stance::Collider(Collider::Solid) | Stance::Stated(true) | Stance::Shaped
                    )
                } else {
                    stance.blocks() || survey.layers[layer].sense.blocks()
                };
                if !blocks && !stance.is_open() {
                    *stance = Stance::Stated(false);
                    has_opened = true;
                }
            }
            if has_opened && survey.placed(layer).all(|id| survey.pieces[id].stance.is_open()) {
                survey.layers[layer].sense = Sense::NotSolid;
            }
            has_changed |= has_opened;
        }
        has_changed
    }

    /// The value of each cell, unless all are plain. A higher layer covers a lower one.
    pub fn paint(&self, survey: &Survey) -> Option<Field> {
        if self.given.is_empty() {
            return None;
        }
        let size = survey.model.size;
        let mut field = Field::filled(size, self.quantity.plain());
        for (layer, facts) in survey.model.layers.iter().zip(&survey.layers) {
            let given = &self.given[facts.pieces.clone()];
            if given.iter().all(Option::is_none) {
                continue;
            }
            for (cell, piece) in layer.grid.filled() {
                if let Some(given) = given[piece] {
                    field.set(cell, given.value);
                }
            }
            for (piece, given) in layer.pieces.iter().zip(given) {
                let Some(given) = given.filter(|_| piece.object.is_some()) else { continue };
                for (y, columns) in piece.outlines().iter().flat_map(|outline| raster::runs(outline, size)) {
                    field.row_mut(y)[columns.start as usize..columns.end as usize].fill(given.value);
                }
            }
        }
        self.quantity.combined(field, None)
    }
}

/// The pieces that `name` stands for, with what each is given; nothing if the level does not know the name.
fn look_up(survey: &Survey, catalog: &Catalog, name: &str, value: f64) -> Option<Vec<(PieceId, Given)>> {
    let placed = || (0..survey.pieces.len()).filter(|&id| survey.pieces[id].cells > 0);
    let named = |pieces: &[PieceId], kind: ItemKind| {
        pieces.iter().map(|&id| (id, Given { value, rank: kind.rank(), is_named: true })).collect()
    };
    let property = name.strip_prefix("property:").unwrap_or(name);
    let by_property: Vec<(PieceId, Given)> = placed()
        .filter_map(|id| {
            let (number, rank) = number_property(survey, id, property)?;
            Some((id, Given { value: number * value, rank, is_named: false }))
        })
        .collect();
    if !by_property.is_empty() {
        return Some(by_property);
    }
    let number = name.parse::<u32>().ok().filter(|_| catalog.get(name).is_none());
    if number.is_some() {
        // A level that has IntGrid values keeps its meaning in them, and only art in its tiles.
        let has_values = (0..survey.layers.len()).any(|layer| survey.kind(layer) == LayerKind::Values);
        let is_meant = |id: PieceId| !has_values || survey.kind(survey.pieces[id].layer) == LayerKind::Values;
        let numbered: Vec<PieceId> =
            placed().filter(|&id| is_meant(id) && survey.number(id) == number).collect();
        if !numbered.is_empty() {
            return Some(named(&numbered, ItemKind::Value));
        }
    }
    if let Some(entry) = catalog.find(name).map(|id| &catalog.entries[id]) {
        return Some(named(&entry.members, entry.kind));
    }
    // A kind of tile that is defined, or could be, may well be missing from one level.
    let defines = |labels: &Labels| {
        let names = labels.names().map(|(name, _)| name);
        names
            .chain(labels.properties.iter().map(|property| &*property.name))
            .any(|own| own.eq_ignore_ascii_case(name))
    };
    let is_known =
        number.is_some() || name.contains(':') || survey.model.tiles.iter().any(|tile| defines(&tile.labels));
    is_known.then(Vec::new)
}

/// The number in the property `name` of a piece, of its tile or else of its layer, and the rank of that.
fn number_property(survey: &Survey, id: PieceId, name: &str) -> Option<(f64, u8)> {
    let number = |labels: &Labels| {
        let property = labels.properties.iter().find(|property| property.name.eq_ignore_ascii_case(name))?;
        property.value.trim().parse().ok().filter(|number: &f64| number.is_finite())
    };
    let piece = survey.piece(id);
    let own = piece.object.as_ref().and_then(|object| number(&object.labels));
    match own.or_else(|| number(&survey.model.tiles[piece.tile?].labels)) {
        Some(number) => Some((number, PROPERTY_RANK)),
        None => Some((number(&survey.model.layers[survey.pieces[id].layer].labels)?, ItemKind::Layer.rank())),
    }
}
