//! Saying why a cell is what it is.

use super::Chosen;
use super::catalog::EntryId;
use super::plan::Effect;
use super::stance::{self, Evidence, Stance};
use super::survey::PieceId;
use crate::level::model::{Collider, LayerKind};
use crate::level::names::Sense;
use crate::level::{Explanation, ItemKind};
use crate::map::Cell;

/// A thin or small shape can make a wall of a cell whose centre is this far from it.
const SHAPE_REACH: f64 = 1.0;

impl Chosen {
    /// `is_wall` is what the cell ended up as.
    pub fn explain(&self, cell: Cell, is_wall: bool, is_void: bool) -> Explanation {
        let is_blocked = is_wall != self.plan.invert;
        let (reason, entry) = if is_blocked { self.why_blocked(cell) } else { self.why_open(cell) };
        let sentence = match (is_wall, self.plan.invert) {
            _ if is_void => format!("Outside the play area: {reason}."),
            (true, false) => format!("Wall: {reason}."),
            (false, false) => format!("Floor: {reason}."),
            (true, true) => format!("Wall, because map.invert swaps wall and floor: {reason}."),
            (false, true) => format!("Floor, because map.invert swaps wall and floor: {reason}."),
        };
        Explanation { sentence, item: entry.and_then(|entry| self.listed.binary_search(&entry).ok()) }
    }

    fn why_blocked(&self, cell: Cell) -> (String, Option<EntryId>) {
        let (survey, catalog) = (&self.walls.survey, &self.walls.catalog);
        let outside =
            self.plan.outside.iter().find(|&&layer| self.piece_in(layer, cell, 0.0, |_| true).is_none());
        let blocker = |reach: f64| {
            let blocks = |piece| self.plan.blocks(piece);
            (0..survey.layers.len()).rev().find_map(|layer| self.piece_in(layer, cell, reach, blocks))
        };
        let piece = match (blocker(0.0).or_else(|| self.spread_tile_over(cell)), outside) {
            (Some(piece), _) => Some(piece),
            (None, Some(&layer)) => {
                let reason = format!(
                    "{:?} marks where one can walk, and has nothing here",
                    catalog.entries[layer].name
                );
                return (reason, catalog.outside(layer));
            }
            (None, None) => blocker(SHAPE_REACH / 2.0).or_else(|| blocker(SHAPE_REACH)),
        };
        let Some((piece, Effect::Blocks(entry))) = piece.map(|piece| (piece, self.plan.effects[piece]))
        else {
            return ("a shape passes through it".into(), None);
        };
        let subject = self.subject(piece);
        if survey.pieces[piece].stance.blocks() {
            (format!("{subject} {}", self.what_it_says(piece)), Some(catalog.likes[piece]))
        } else if catalog.entries[entry].kind == ItemKind::Layer {
            (format!("{subject} blocks, as that layer is taken for walls"), Some(catalog.likes[piece]))
        } else {
            (
                format!("{subject} blocks, as {:?} is taken for walls", catalog.entries[entry].name),
                Some(entry),
            )
        }
    }

    fn why_open(&self, cell: Cell) -> (String, Option<EntryId>) {
        let (survey, catalog) = (&self.walls.survey, &self.walls.catalog);
        let layers = (0..survey.layers.len()).rev();
        let pieces: Vec<PieceId> =
            layers.filter_map(|layer| self.piece_in(layer, cell, 0.0, |_| true)).collect();
        let has_effect = |piece: &&PieceId| self.plan.effects[**piece] != Effect::None;
        let Some(&piece) = pieces.iter().find(has_effect).or(pieces.first()) else {
            return ("no layer has anything here".into(), None);
        };
        let (subject, facts, like) = (self.subject(piece), &survey.pieces[piece], catalog.likes[piece]);
        let reason = match self.plan.effects[piece] {
            Effect::SwitchedOff(entry) => {
                return (
                    format!("{subject} is open, as {:?} is in map.passable", catalog.entries[entry].name),
                    Some(entry),
                );
            }
            Effect::Opens if pieces.iter().any(|&below| self.plan.blocks(below)) => {
                format!("{subject} is passable, and opens the wall below it")
            }
            Effect::Blocks(_) => format!("{subject} has its collision shape in another cell"),
            _ if facts.stance.is_open() => format!("{subject} {}", self.what_it_says(piece)),
            _ if survey.layers[facts.layer].sense.is_open() => {
                format!("{subject} is on a layer that does not block")
            }
            _ if facts.stance.blocks() => {
                format!("{subject} {}, but is not taken for a wall", self.what_it_says(piece))
            }
            _ => format!("nothing says that {subject} blocks"),
        };
        (reason, Some(like))
    }

    /// The piece of `layer` in `cell`, or the topmost object within `reach` of its centre, that passes `test`.
    fn piece_in(
        &self,
        layer: usize,
        cell: Cell,
        reach: f64,
        test: impl Fn(PieceId) -> bool,
    ) -> Option<PieceId> {
        let survey = &self.walls.survey;
        let pieces = survey.layers[layer].pieces.clone();
        if survey.kind(layer) != LayerKind::Objects {
            return Some(pieces.start + survey.model.layers[layer].grid.piece_at(cell)?)
                .filter(|&id| test(id));
        }
        let center = cell.as_dvec2() + 0.5;
        pieces
            .rev()
            .find(|&id| test(id) && survey.piece(id).outlines().iter().any(|o| o.distance(center) <= reach))
    }

    /// A blocking tile elsewhere whose shapes reach `cell`.
    fn spread_tile_over(&self, cell: Cell) -> Option<PieceId> {
        let survey = &self.walls.survey;
        (0..survey.pieces.len()).filter(|&id| self.plan.blocks(id)).find(|&id| {
            let is_placed = |&offset: &Cell| {
                self.piece_in(survey.pieces[id].layer, cell - offset, 0.0, |p| p == id).is_some()
            };
            survey.pieces[id].footprint.iter().any(is_placed)
        })
    }

    fn subject(&self, id: PieceId) -> String {
        let (survey, catalog) = (&self.walls.survey, &self.walls.catalog);
        let (piece, layer) = (survey.piece(id), survey.pieces[id].layer);
        let layer_name = &catalog.entries[layer].name;
        match (&piece.object, piece.tile.map(|tile| &survey.model.tiles[tile])) {
            (Some(object), _) if object.labels.name.is_empty() => format!("an object on {layer_name:?}"),
            (Some(object), _) => format!("the object {:?} on {layer_name:?}", object.labels.name),
            (None, Some(tile)) if survey.kind(layer) == LayerKind::Tiles => {
                let turned = if piece.flip == Default::default() { "" } else { ", flipped," };
                format!("{}{turned} on {layer_name:?}", tile.label().replacen('T', "t", 1))
            }
            _ => catalog.entries[catalog.likes[id]].label.clone(),
        }
    }

    /// The rest of a sentence about a piece that says whether it blocks.
    fn what_it_says(&self, id: PieceId) -> String {
        let survey = &self.walls.survey;
        let stance = survey.pieces[id].stance;
        match (stance, stance::of_piece(survey.piece(id), &survey.model.tiles).1) {
            (Stance::Marker(_), _) => "marks an end of the route".into(),
            (Stance::Collider(Collider::Solid), _) if survey.model.is_flat => "stands for a wall".into(),
            (Stance::Collider(_), _) if survey.model.is_flat => "stands for floor".into(),
            (Stance::Collider(Collider::Solid), _) => "has a collider".into(),
            (Stance::Collider(_), _) => "has no collider".into(),
            (Stance::Named(Sense::Unknown), _) | (_, Evidence::Other | Evidence::Tileset(_)) => {
                "has a collision shape".into()
            }
            (_, Evidence::Property(property)) => format!("has {} = {}", property.name, property.value),
            (_, Evidence::Class(class)) => format!("is of class {class:?}"),
            (_, Evidence::Tag(tag)) => format!("is tagged {tag:?}"),
            (_, Evidence::Name(_)) if stance.blocks() => "is named as a wall".into(),
            (_, Evidence::Name(_)) => "is named as passable".into(),
        }
    }
}
