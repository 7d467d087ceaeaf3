//! From the names that are switched on and off to the pieces that block, and from those to cells.

use super::catalog::{Catalog, EntryId};
use super::stance::Stance;
use super::survey::{PieceId, Survey};
use crate::level::canvas::Canvas;
use crate::level::model::{LayerKind, Piece};
use crate::level::names::Sense;
use crate::level::outline::Outline;
use crate::level::play_area::Art;
use crate::level::tile_grid::TileGrid;
use crate::level::{ItemKind, raster};

/// A [`Selection`](crate::level::Selection) with its names looked up.
#[derive(Clone, Default, PartialEq)]
pub struct Switches {
    pub on: Vec<EntryId>,
    pub off: Vec<EntryId>,
    /// Sorted.
    pub values: Vec<u32>,
    pub invert: bool,
}

impl Switches {
    pub fn with(&self, more: &[EntryId]) -> Self {
        Self { on: [&self.on, more].concat(), ..self.clone() }
    }
}

/// What a piece does to its cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    None,
    /// It blocks, because this entry is on.
    Blocks(EntryId),
    /// It does not, because this entry is off.
    SwitchedOff(EntryId),
    /// It opens the walls of the layers below, as a bridge does.
    Opens,
}

#[derive(PartialEq)]
pub struct Plan {
    /// One for each piece.
    pub effects: Vec<Effect>,
    /// The layers whose empty cells are walls.
    pub outside: Vec<usize>,
    pub invert: bool,
}

impl Plan {
    pub fn new(survey: &Survey, catalog: &Catalog, switches: &Switches) -> Self {
        let mut plan = Self {
            effects: vec![Effect::None; survey.pieces.len()],
            outside: vec![],
            invert: switches.invert,
        };
        if switches.values.is_empty() {
            for &id in &survey.bridges {
                plan.effects[id] = Effect::Opens;
            }
        }
        // Later ones overrule earlier ones: the more exact name, and between equals the one that is off.
        let mut mentions: Vec<(EntryId, bool)> = switches.on.iter().map(|&id| (id, false)).collect();
        mentions.extend(switches.off.iter().map(|&id| (id, true)));
        mentions.sort_by_key(|&(id, is_off)| (catalog.entries[id].kind.rank(), is_off));
        for (id, is_off) in mentions {
            if is_off {
                plan.switch_off(catalog, id);
            } else {
                plan.switch_on(survey, catalog, id, &switches.values);
            }
        }
        plan
    }

    fn switch_off(&mut self, catalog: &Catalog, id: EntryId) {
        let entry = &catalog.entries[id];
        if entry.kind == ItemKind::Outside {
            self.outside.retain(|&layer| Some(layer) != entry.layer);
        }
        for &piece in &entry.members {
            if self.effects[piece] != Effect::Opens {
                self.effects[piece] = Effect::SwitchedOff(id);
            }
        }
    }

    fn switch_on(&mut self, survey: &Survey, catalog: &Catalog, id: EntryId, values: &[u32]) {
        let entry = &catalog.entries[id];
        let by_number = !values.is_empty() && matches!(entry.kind, ItemKind::Layer | ItemKind::SolidTiles);
        for &piece in &entry.takes {
            if !by_number || survey.piece(piece).object.is_some() {
                self.effects[piece] = Effect::Blocks(id);
            }
        }
        if entry.kind == ItemKind::Outside {
            self.outside.extend(entry.layer);
        }
        if !by_number {
            return;
        }
        for layer in entry.layer.map_or(0..survey.layers.len(), |layer| layer..layer + 1) {
            for piece in survey.placed(layer) {
                if survey.number(piece).is_some_and(|number| values.binary_search(&number).is_ok()) {
                    self.effects[piece] = Effect::Blocks(id);
                }
            }
            // In Tiled and LDtk, 0 is the number of an empty cell.
            if values[0] == 0 && !survey.model.is_flat && survey.kind(layer) != LayerKind::Objects {
                self.outside.push(layer);
            }
        }
    }

    pub fn blocks(&self, piece: PieceId) -> bool {
        matches!(self.effects[piece], Effect::Blocks(_))
    }

    /// Whether any of an entry blocks.
    pub fn is_on(&self, catalog: &Catalog, id: EntryId) -> bool {
        match &catalog.entries[id] {
            entry if entry.kind == ItemKind::Outside => {
                entry.layer.is_some_and(|l| self.outside.contains(&l))
            }
            entry => entry.members.iter().any(|&piece| self.blocks(piece)),
        }
    }

    /// The walls.
    pub fn paint(&self, survey: &Survey) -> Canvas {
        let mut walls = Canvas::blank(survey.model.size);
        // No bridge opens a layer that was made for collision, so those come last.
        let mut order: Vec<usize> = (0..survey.layers.len()).collect();
        order.sort_by_key(|&layer| survey.layers[layer].sense == Sense::Collision);
        for layer in order.into_iter().filter(|&layer| survey.kind(layer) != LayerKind::Objects) {
            self.paint_tiles(survey, layer, &mut walls);
        }
        for &layer in &self.outside {
            walls = walls.combined(&cover(survey, layer), |wall, covered| wall | !covered);
        }
        let objects = (0..survey.pieces.len()).filter(|&id| self.blocks(id)).map(|id| survey.piece(id));
        let outlines: Vec<&Outline> =
            objects.filter(|p| p.object.is_some()).flat_map(Piece::outlines).collect();
        if !outlines.is_empty() {
            raster::draw(&outlines, &mut walls);
        }
        if self.invert {
            walls.invert();
        }
        walls
    }

    fn paint_tiles(&self, survey: &Survey, layer: usize, walls: &mut Canvas) {
        let (ids, grid) = (survey.layers[layer].pieces.clone(), &survey.model.layers[layer].grid);
        let is_spread = |id: PieceId| self.blocks(id) && !survey.pieces[id].footprint.is_empty();
        set_cells(walls, grid, ids.clone().map(|id| self.effects[id] == Effect::Opens), false);
        set_cells(walls, grid, ids.clone().map(|id| self.blocks(id) && !is_spread(id)), true);
        if ids.clone().any(is_spread) {
            for (cell, piece) in grid.filled().filter(|&(_, piece)| self.blocks(ids.start + piece)) {
                for &offset in &survey.pieces[ids.start + piece].footprint {
                    walls.mark(cell + offset);
                }
            }
        }
    }
}

/// Sets to `value` each cell of `canvas` that holds one of the `chosen` pieces of `grid`.
fn set_cells(canvas: &mut Canvas, grid: &TileGrid, chosen: impl Iterator<Item = bool>, value: bool) {
    let by_slot: Vec<bool> = [false].into_iter().chain(chosen).collect();
    if !by_slot.contains(&true) {
        return;
    }
    for (y, row) in grid.rows() {
        for (cell, &slot) in canvas.row_mut(y).iter_mut().zip(row) {
            let is_chosen = by_slot[usize::from(slot)];
            *cell = (*cell & !is_chosen) | (value & is_chosen);
        }
    }
}

/// The cells in which `layer` has anything.
pub fn cover(survey: &Survey, layer: usize) -> Canvas {
    let (layer, mut canvas) = (&survey.model.layers[layer], Canvas::blank(survey.model.size));
    if layer.kind == LayerKind::Objects {
        let outlines: Vec<&Outline> = layer.pieces.iter().flat_map(Piece::outlines).collect();
        raster::draw(&outlines, &mut canvas);
    } else {
        set_cells(&mut canvas, &layer.grid, layer.pieces.iter().map(|_| true), true);
    }
    canvas
}

/// Where the level has tiles, for finding its play area.
pub fn art(survey: &Survey) -> Art {
    let mut art = Art { drawn: Canvas::blank(survey.model.size), floor: Canvas::blank(survey.model.size) };
    let layers = survey.model.layers.iter().zip(&survey.layers);
    for (layer, facts) in layers.filter(|(_, facts)| facts.sense != Sense::Actor) {
        let is_floor = |id: PieceId| {
            facts.sense == Sense::Floor || survey.pieces[id].stance == Stance::Named(Sense::Floor)
        };
        set_cells(&mut art.drawn, &layer.grid, facts.pieces.clone().map(|_| true), true);
        set_cells(&mut art.floor, &layer.grid, facts.pieces.clone().map(is_floor), true);
    }
    art
}
