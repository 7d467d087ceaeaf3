//! Everything in a level that can be switched on or off, each with its name for `map.layer`.

use std::collections::HashMap;

use super::stance::{self, Evidence, Stance};
use super::survey::{PieceId, Survey};
use crate::level::model::{Collider, Labels, LayerKind, Tile};
use crate::level::names::{Sense, common_name};
use crate::level::{ItemKind, lookup, raster};

/// The name of the solid tiles and objects of all layers.
pub const SOLID_TILES: &str = "solid-tiles";

/// An index into [`Catalog::entries`]. The layers come first, in their own order.
pub type EntryId = usize;

#[derive(PartialEq)]
pub struct Entry {
    pub kind: ItemKind,
    pub name: String,
    pub label: String,
    /// The layer that it is, is outside of or is a value of.
    pub layer: Option<usize>,
    /// The pieces that switching it off opens.
    pub members: Vec<PieceId>,
    /// The pieces that switching it on makes walls.
    pub takes: Vec<PieceId>,
}

#[derive(PartialEq)]
pub struct Catalog {
    pub entries: Vec<Entry>,
    by_name: HashMap<String, EntryId>,
    /// For each piece, the entry that stands for all like it.
    pub likes: Vec<EntryId>,
}

/// The entries that a piece is a member of, and the one that stands for all like it.
struct Membership {
    entries: Vec<EntryId>,
    like: EntryId,
}

impl ItemKind {
    /// Of two names that disagree about a piece, the one that says more exactly what it means wins.
    pub(super) fn rank(self) -> u8 {
        match self {
            Self::SolidTiles => 1,
            Self::Layer | Self::Outside => 2,
            Self::Class | Self::Tag | Self::Property | Self::Object | Self::Tileset => 3,
            Self::Value | Self::Tile => 4,
        }
    }
}

impl Catalog {
    pub fn of(survey: &Survey) -> Self {
        let mut catalog = Self { entries: vec![], by_name: HashMap::new(), likes: vec![] };
        let names = lookup::distinct(survey.model.layers.iter().map(|layer| layer.labels.name.clone()));
        let solid = solid_pieces(survey);
        for (layer, name) in names.iter().enumerate() {
            let label = if name.is_empty() { "Unnamed layer".to_owned() } else { name.clone() };
            let id = catalog.entry(ItemKind::Layer, name.clone(), label, Some(layer));
            catalog.entries[id].members = survey.placed(layer).collect();
            catalog.entries[id].takes = layer_takes(survey, layer);
        }
        if survey.pieces.iter().any(|piece| piece.stance.blocks()) || survey.describes_solid_tiles() {
            let id = catalog.entry(ItemKind::SolidTiles, SOLID_TILES.into(), "Solid tiles".into(), None);
            catalog.entries[id].members.clone_from(&solid);
            catalog.entries[id].takes = solid;
        }
        for (layer, name) in names.iter().enumerate().filter(|&(layer, _)| survey.layers[layer].cells > 0) {
            catalog.entry(
                ItemKind::Outside,
                format!("outside:{name}"),
                format!("Outside {name}"),
                Some(layer),
            );
        }
        let first_group = catalog.entries.len();
        let sets = survey.model.tiles.iter().map(|tile| &tile.set);
        let has_tilesets = !survey.model.is_scene && sets.clone().min() != sets.max();
        let mut memberships: HashMap<PieceId, Membership> = HashMap::new();
        for (id, facts) in survey.pieces.iter().enumerate() {
            if facts.cells == 0 {
                catalog.likes.push(facts.layer);
                continue;
            }
            let membership =
                memberships.entry(facts.twin).or_insert_with(|| catalog.membership(survey, id, has_tilesets));
            for &entry in &membership.entries {
                catalog.entries[entry].members.push(id);
            }
            catalog.likes.push(membership.like);
        }
        for entry in &mut catalog.entries[first_group..] {
            let may_block = |&id: &PieceId| {
                let piece = &survey.pieces[id];
                !piece.stance.is_open() && survey.layers[piece.layer].sense != Sense::NotSolid
            };
            entry.takes = or_all(entry.members.iter().copied().filter(may_block).collect(), &entry.members);
        }
        catalog
    }

    /// The entry of that name, which is added if it is new.
    fn entry(&mut self, kind: ItemKind, mut name: String, label: String, layer: Option<usize>) -> EntryId {
        // A layer may have any name, even one that looks like another kind's.
        while let Some(&id) = self.by_name.get(&name) {
            if self.entries[id].kind == kind {
                return id;
            }
            name.push('+');
        }
        self.by_name.insert(name.clone(), self.entries.len());
        self.entries.push(Entry { kind, name, label, layer, members: vec![], takes: vec![] });
        self.entries.len() - 1
    }

    /// The entries that a piece belongs to, which are added if they are new.
    fn membership(&mut self, survey: &Survey, id: PieceId, has_tilesets: bool) -> Membership {
        let (piece, layer) = (survey.piece(id), survey.pieces[id].layer);
        let tile = piece.tile.map(|tile| &survey.model.tiles[tile]);
        if let Some(value) = tile.filter(|_| survey.kind(layer) == LayerKind::Values) {
            let like = self.value_entry(value, layer);
            return Membership { entries: vec![like], like };
        }
        let own = piece.object.as_ref().map(|object| &object.labels);
        let labels = own.into_iter().chain(tile.map(|tile| &tile.labels));
        let mut entries: Vec<EntryId> = labels
            .flat_map(Labels::names)
            .filter_map(|(_, evidence)| self.group_entry(evidence, own.is_some()))
            .collect();
        let named = entries.iter().copied().find(|&entry| self.entries[entry].kind != ItemKind::Property);
        let tileset = tile.filter(|tile| has_tilesets && !tile.set.is_empty());
        entries.extend(tileset.and_then(|tile| self.group_entry(Evidence::Tileset(&tile.set), false)));
        let single = tile.map(|tile| {
            self.entry(ItemKind::Tile, format!("tile:{}", tile.path(&tile.id)), tile.label(), None)
        });
        entries.extend(single);
        entries.sort_unstable();
        entries.dedup();
        let decisive = match stance::of_piece(piece, &survey.model.tiles).1 {
            Evidence::Property(property) if property.flag() != Some(true) => None,
            Evidence::Tileset(_) if tileset.is_none() => None,
            evidence => self.group_entry(evidence, own.is_some()),
        };
        Membership { entries, like: decisive.or(named).or(single).unwrap_or(layer) }
    }

    fn value_entry(&mut self, value: &Tile, layer: usize) -> EntryId {
        let is_named = !value.labels.name.is_empty() && !value.set.is_empty();
        let name = format!("value:{}", value.path(if is_named { &value.labels.name } else { &value.id }));
        let label = match (is_named, value.set.is_empty(), value.number) {
            (true, ..) => format!("{} in {}", value.labels.name, value.set),
            (false, false, _) => format!("Value {} in {}", value.id, value.set),
            (false, true, Some(_)) => format!("Number {}", value.id),
            (false, true, None) => format!("\"{}\"", value.id),
        };
        self.entry(ItemKind::Value, name, label, Some(layer))
    }

    fn group_entry(&mut self, evidence: Evidence, is_object: bool) -> Option<EntryId> {
        let (kind, prefix, words, text) = match evidence {
            Evidence::Class(class) => (ItemKind::Class, "class", "Class", class),
            Evidence::Tag(tag) => (ItemKind::Tag, "tag", "Tag", tag),
            Evidence::Property(property) => (ItemKind::Property, "property", "Property", &*property.name),
            Evidence::Name(name) if is_object => {
                (ItemKind::Object, "object", "Objects named", common_name(name))
            }
            Evidence::Name(name) => (ItemKind::Class, "class", "Class", name),
            Evidence::Tileset(set) => (ItemKind::Tileset, "tileset", "Tileset", set),
            Evidence::Other => return None,
        };
        Some(self.entry(kind, format!("{prefix}:{text}"), format!("{words} {text}"), None))
    }

    /// The entry with exactly this name.
    pub fn get(&self, name: &str) -> Option<EntryId> {
        self.by_name.get(name).copied()
    }

    /// The entry that a user means by `wanted`: letter case, groups and a plain kind may be left out.
    pub fn find(&self, wanted: &str) -> Option<EntryId> {
        let among = |ids: Vec<EntryId>, wanted: &str| {
            let bare = |&id: &EntryId| match &self.entries[id] {
                Entry { kind: ItemKind::Layer | ItemKind::SolidTiles, name, .. } => name.clone(),
                entry => entry.name.split_once(':').map_or("", |(_, bare)| bare).to_owned(),
            };
            lookup::find(&ids.iter().map(bare).collect::<Vec<_>>(), wanted).map(|index| ids[index])
        };
        let those = |keep: &dyn Fn(&Entry) -> bool| -> Vec<EntryId> {
            (0..self.entries.len()).filter(|&id| keep(&self.entries[id])).collect()
        };
        self.get(wanted)
            .or_else(|| among(those(&|e| matches!(e.kind, ItemKind::Layer | ItemKind::SolidTiles)), wanted))
            .or_else(|| {
                let (prefix, bare) = wanted.split_once(':')?;
                among(those(&|e| e.name.split_once(':').is_some_and(|(own, _)| own == prefix)), bare)
            })
            .or_else(|| among(those(&|e| !matches!(e.kind, ItemKind::Outside | ItemKind::Tile)), wanted))
    }

    pub fn outside(&self, layer: usize) -> Option<EntryId> {
        self.entries.iter().position(|entry| entry.kind == ItemKind::Outside && entry.layer == Some(layer))
    }

    pub fn solid_tiles(&self) -> Option<EntryId> {
        self.entries.iter().position(|entry| entry.kind == ItemKind::SolidTiles)
    }

    pub fn names(&self, ids: &[EntryId]) -> Vec<String> {
        ids.iter().map(|&id| self.entries[id].name.clone()).collect()
    }
}

impl Tile {
    fn path(&self, last: &str) -> String {
        if self.set.is_empty() { last.to_owned() } else { format!("{}/{last}", self.set) }
    }

    pub(super) fn label(&self) -> String {
        if self.set.is_empty() {
            format!("Tile {}", self.id)
        } else {
            format!("Tile {} of {}", self.id, self.set)
        }
    }
}

impl Survey {
    /// Whether `solid-tiles` means something here, even if no such tile is placed.
    fn describes_solid_tiles(&self) -> bool {
        self.model.tiles.iter().any(|tile| !tile.labels.properties.is_empty())
    }

    /// How many cells `pieces` take up. Tiles count once in each layer, and objects once in all.
    pub fn cells_of(&self, pieces: &[PieceId]) -> usize {
        let (mut cells, mut runs) = (0, vec![]);
        for &id in pieces {
            match self.piece(id) {
                piece if piece.object.is_some() => {
                    runs.extend(piece.outlines().iter().flat_map(|o| raster::runs(o, self.model.size)));
                }
                _ => cells += self.pieces[id].cells,
            }
        }
        runs.sort_unstable_by_key(|(y, columns)| (*y, columns.start));
        let mut reached = (0, 0);
        for (y, columns) in runs {
            let from = if reached.0 == y { columns.start.max(reached.1) } else { columns.start };
            cells += (from..columns.end).len();
            reached = (y, columns.end.max(from));
        }
        cells
    }
}

fn or_all(some: Vec<PieceId>, all: &[PieceId]) -> Vec<PieceId> {
    if some.is_empty() { all.to_vec() } else { some }
}

/// What it means to name a layer: all that is not open, or only its solid pieces if it mixes them with floor.
fn layer_takes(survey: &Survey, layer: usize) -> Vec<PieceId> {
    let those = |keep: &dyn Fn(Stance) -> bool| -> Vec<PieceId> {
        survey.placed(layer).filter(|&id| keep(survey.pieces[id].stance)).collect()
    };
    let colliding = those(&|stance| stance == Stance::Collider(Collider::Solid));
    if !colliding.is_empty() {
        return colliding;
    }
    let is_named_for_walls = survey.layers[layer].sense.blocks();
    let solid = those(&Stance::blocks);
    // The names of IntGrid values do not narrow their layer: every value but 0 is its usual meaning.
    if !is_named_for_walls && !solid.is_empty() && survey.kind(layer) != LayerKind::Values {
        return solid;
    }
    let not_open = those(&|stance| !stance.is_open());
    if is_named_for_walls && survey.kind(layer) == LayerKind::Objects {
        return not_open;
    }
    or_all(not_open, &those(&|stance| !matches!(stance, Stance::Marker(_))))
}

/// The tiles and objects that are solid by a property, a class, a tag, a shape or a collider.
fn solid_pieces(survey: &Survey) -> Vec<PieceId> {
    let uses_properties = survey.pieces.iter().any(|piece| piece.stance == Stance::Stated(true));
    let is_solid = |&id: &PieceId| {
        let (facts, piece) = (&survey.pieces[id], survey.piece(id));
        let sense = survey.layers[facts.layer].sense;
        match facts.stance {
            _ if facts.cells == 0 || survey.kind(facts.layer) == LayerKind::Values => false,
            Stance::Collider(collider) => collider == Collider::Solid && sense != Sense::NotSolid,
            _ if sense.is_open() => false,
            // Where properties say what is solid, the shape of a sprite is only its hit box.
            Stance::Shaped => sense != Sense::Actor && !(uses_properties && piece.object.is_some()),
            Stance::Named(named) => named.blocks() && piece.object.is_none(),
            stance => stance.blocks(),
        }
    };
    (0..survey.pieces.len()).filter(is_solid).collect()
}
