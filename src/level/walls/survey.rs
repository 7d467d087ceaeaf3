//! The facts about a model that no choice of walls changes.

use std::collections::HashMap;
use std::ops::Range;

use glam::{DVec2, IVec2};

use super::stance::{self, Stance};
use crate::level::canvas::Canvas;
use crate::level::model::{Labels, Layer, LayerKind, Model, Piece};
use crate::level::names::{self, Marker, Sense};
use crate::level::outline::Outline;
use crate::level::raster;
use crate::level::source::Budget;
use crate::limits::{LAYER_CELLS, SHAPE_STEPS};
use crate::map::Cell;

/// A tile whose shapes reach no further than this out of its cell just takes that cell.
const OVERHANG: f64 = 0.25;
/// The shapes of a tile count up to this many cells from it.
const TILE_REACH: i32 = 64;

/// A piece among those of all layers.
pub type PieceId = usize;

#[derive(PartialEq)]
pub struct PieceFacts {
    pub layer: usize,
    pub stance: Stance,
    /// The first piece of its layer with the same tile and labels. Names are read once for all of those.
    pub twin: PieceId,
    /// How many cells it is placed in, or covers as an object.
    pub cells: usize,
    /// The cells that a tile's shapes take, measured from its own. Empty if that is just its own.
    pub footprint: Vec<Cell>,
}

#[derive(PartialEq)]
pub struct LayerFacts {
    pub sense: Sense,
    pub pieces: Range<PieceId>,
    pub cells: usize,
}

#[derive(PartialEq)]
pub struct Survey {
    pub model: Model,
    pub layers: Vec<LayerFacts>,
    pub pieces: Vec<PieceFacts>,
    /// The tiles that open what is below them.
    pub bridges: Vec<PieceId>,
}

impl Survey {
    /// Refuses a model whose shapes would take too long to draw.
    pub fn of(mut model: Model) -> Result<Self, String> {
        let mut steps = Budget::new(SHAPE_STEPS, "corners times rows in its shapes");
        let mut stamped = Budget::new(LAYER_CELLS, "cells under the shapes of its tiles");
        for piece in model.layers.iter_mut().flat_map(|layer| &mut layer.pieces) {
            // Its cells are counted once for each thing that it can be switched by.
            let labels = piece
                .object
                .iter()
                .map(|object| &object.labels)
                .chain(piece.tile.map(|t| &model.tiles[t].labels));
            let groups = labels.flat_map(Labels::names).count() as u64;
            let body = piece.object.iter_mut().flat_map(|object| &mut object.body);
            for outline in body.chain(&mut piece.shapes) {
                if !outline.corners.iter().all(|corner| corner.is_finite()) {
                    return Err("an object's position or size is not a finite number".into());
                }
                steps.spend(outline.steps(model.size) * (1 + groups / 4))?;
                *outline =
                    outline.mapped(|corner| corner.clamp(DVec2::splat(-1e9), DVec2::splat(1e9))).snapped();
            }
        }
        let (mut layers, mut pieces) = (vec![], vec![]);
        for index in 0..model.layers.len() {
            let first = pieces.len();
            pieces.extend(piece_facts(&model, index, first, &mut steps)?);
            let own: &[PieceFacts] = &pieces[first..];
            stamped.spend(own.iter().map(|piece| (piece.footprint.len() * piece.cells) as u64).sum())?;
            let (sense, cells) =
                (stance::of_layer(&model.layers[index].labels), own.iter().map(|piece| piece.cells).sum());
            layers.push(LayerFacts { sense, pieces: first..pieces.len(), cells });
        }
        let survey = Self { model, layers, pieces, bridges: vec![] };
        Ok(Self { bridges: bridges(&survey).collect(), ..survey })
    }

    pub fn piece(&self, id: PieceId) -> &Piece {
        let layer = self.pieces[id].layer;
        &self.model.layers[layer].pieces[id - self.layers[layer].pieces.start]
    }

    pub fn kind(&self, layer: usize) -> LayerKind {
        self.model.layers[layer].kind
    }

    /// What `map.values` calls a piece on the grid.
    pub fn number(&self, id: PieceId) -> Option<u32> {
        let piece = self.piece(id);
        self.model.tiles[piece.tile.filter(|_| piece.object.is_none())?].number
    }

    /// The pieces of `layer` that take up any cell.
    pub fn placed(&self, layer: usize) -> impl Iterator<Item = PieceId> + Clone {
        self.layers[layer].pieces.clone().filter(|&id| self.pieces[id].cells > 0)
    }

    /// Whether one layer of the level's own tiles has something in every cell.
    pub fn has_full_layer(&self) -> bool {
        let area = self.model.size.element_product() as usize;
        let mut layers = self.model.layers.iter().zip(&self.layers);
        layers.any(|(layer, facts)| {
            layer.kind != LayerKind::Objects && facts.sense != Sense::Actor && facts.cells == area
        })
    }

    /// For each piece, how many of its cells are floor among `walls`.
    pub fn exposed(&self, walls: &Canvas) -> Vec<usize> {
        self.model.layers.iter().flat_map(|layer| cell_counts(layer, self.model.size, Some(walls))).collect()
    }

    /// Every marker, with its position.
    pub fn markers(&self) -> Vec<(Marker, DVec2)> {
        let mut markers = vec![];
        for (id, facts) in self.pieces.iter().enumerate() {
            if let (Stance::Marker(marker), Some(object)) = (facts.stance, &self.piece(id).object) {
                markers.push((marker, object.center));
            }
        }
        for (layer, facts) in self.model.layers.iter().zip(&self.layers) {
            let marker_of = |piece: &PieceFacts| match piece.stance {
                Stance::Marker(marker) => Some(marker),
                _ => None,
            };
            let mut unseen: Vec<Option<Marker>> =
                self.pieces[facts.pieces.clone()].iter().map(marker_of).collect();
            if unseen.iter().any(Option::is_some) {
                for (cell, piece) in layer.grid.filled() {
                    markers.extend(unseen[piece].take().map(|marker| (marker, cell.as_dvec2() + 0.5)));
                }
            }
        }
        markers
    }
}

/// The facts about the pieces of one layer, the first of which is `first` among those of all.
fn piece_facts(
    model: &Model,
    index: usize,
    first: PieceId,
    steps: &mut Budget,
) -> Result<Vec<PieceFacts>, String> {
    let layer = &model.layers[index];
    let layer_marker = names::marker(layer.labels.name.rsplit('/').next().unwrap_or_default());
    let mut twins = HashMap::new();
    let mut facts = Vec::with_capacity(layer.pieces.len());
    for (piece, cells) in layer.pieces.iter().zip(cell_counts(layer, model.size, None)) {
        let key = (piece.tile, piece.shapes.is_empty(), piece.object.as_ref().map(|object| &object.labels));
        let &mut (twin, own) = twins
            .entry(key)
            .or_insert_with(|| (first + facts.len(), stance::of_piece(piece, &model.tiles).0));
        let stance = match (own, layer_marker) {
            (Stance::Named(Sense::Unknown), Some(marker)) if stands_alone(layer, piece, cells) => {
                Stance::Marker(as_guess(marker))
            }
            (Stance::Marker(marker), _) if model.is_scene => Stance::Marker(as_guess(marker)),
            _ => own,
        };
        let footprint = if piece.object.is_none() { footprint(&piece.shapes, steps)? } else { vec![] };
        facts.push(PieceFacts { layer: index, stance, twin, cells, footprint });
    }
    Ok(facts)
}

/// Whether a piece of a layer named `Player` or the like can be taken for what the layer is named.
fn stands_alone(layer: &Layer, piece: &Piece, cells: usize) -> bool {
    match &piece.object {
        Some(object) => layer.pieces.len() == 1 || object.labels.name.is_empty() && cells <= 4,
        None => layer.pieces.len() == 1 && cells == 1,
    }
}

/// Only a marker that is itself named start or goal is taken wherever it is.
fn as_guess(marker: Marker) -> Marker {
    match marker {
        Marker::Start => Marker::Spawn,
        Marker::Goal => Marker::Finish,
        other => other,
    }
}

/// How many cells each piece of `layer` takes up, leaving out those among `walls`.
fn cell_counts(layer: &Layer, size: IVec2, walls: Option<&Canvas>) -> Vec<usize> {
    if layer.kind == LayerKind::Objects {
        let length = |(y, columns): (i32, Range<i32>)| match walls {
            Some(walls) => {
                let cells = &walls.row(y as usize)[columns.start as usize..columns.end as usize];
                cells.iter().map(|&wall| usize::from(!wall)).sum()
            }
            None => columns.len(),
        };
        let count = |piece: &Piece| {
            piece.outlines().iter().flat_map(|outline| raster::runs(outline, size)).map(length).sum()
        };
        return layer.pieces.iter().map(count).collect();
    }
    let mut counts = vec![0; layer.pieces.len() + 1];
    for (y, row) in layer.grid.rows() {
        match walls {
            Some(walls) => {
                for (&slot, &wall) in row.iter().zip(walls.row(y)) {
                    counts[usize::from(slot)] += usize::from(!wall);
                }
            }
            // With so few kinds, a vectorised pass for each is quicker than counting cell by cell.
            None if counts.len() <= 6 => {
                for (kind, count) in (0..).zip(&mut counts) {
                    *count += usize::from(row.iter().map(|&slot| u16::from(slot == kind)).sum::<u16>());
                }
            }
            None => {
                for &slot in row {
                    counts[usize::from(slot)] += 1;
                }
            }
        }
    }
    counts.split_off(1)
}

fn footprint(shapes: &[Outline], steps: &mut Budget) -> Result<Vec<Cell>, String> {
    let is_in_own_cell = |shape: &Outline| {
        let (low, high) = shape.bounds();
        low.min_element() >= -OVERHANG && high.max_element() <= 1.0 + OVERHANG
    };
    if shapes.iter().all(is_in_own_cell) {
        return Ok(vec![]);
    }
    let size = IVec2::splat(2 * TILE_REACH + 1);
    let mut cells = vec![];
    for shape in shapes {
        let shape = shape.mapped(|corner| corner + f64::from(TILE_REACH));
        steps.spend(shape.steps(size))?;
        for (y, columns) in raster::runs(&shape, size) {
            steps.spend(columns.len() as u64)?;
            cells.extend(columns.map(|x| Cell::new(x, y) - TILE_REACH));
        }
    }
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    Ok(cells)
}

fn bridges(survey: &Survey) -> impl Iterator<Item = PieceId> {
    let count = |blocks: bool| survey.model.tiles.iter().filter(|tile| tile.labels.states(blocks)).count();
    // Where a tileset says false of most tiles, it says no more of a torch on a wall than silence would.
    let false_is_meant = count(false) <= count(true).max(4);
    let has_physics = survey.pieces.iter().any(|piece| matches!(piece.stance, Stance::Collider(_)));
    (0..survey.pieces.len()).filter(move |&id| {
        let piece = &survey.pieces[id];
        let sense = survey.layers[piece.layer].sense;
        if has_physics || survey.kind(piece.layer) == LayerKind::Objects || piece.stance.blocks() {
            return false;
        }
        match (piece.stance, sense) {
            (_, Sense::Overhead | Sense::Decoration) => false,
            (_, Sense::Crossing) | (Stance::Named(Sense::Crossing), _) => true,
            (Stance::Stated(false), _) => false_is_meant && sense != Sense::NotSolid,
            _ => false,
        }
    })
}
