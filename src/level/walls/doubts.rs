//! What might block beside the walls that are sure, though the file does not say.

use super::catalog::EntryId;
use super::evidence::Judge;
use super::plan::Effect;
use super::stance::Stance;
use super::survey::PieceId;
use crate::level::model::{Collider, LayerKind};
use crate::level::names::Sense;
use crate::level::{ends, play_area};
use crate::map::Region;

impl Judge<'_> {
    /// Doubts the layers and pieces whose names are those of things that often block.
    pub(super) fn raise_doubts(&mut self, authority: Authority, has_collision_layer: bool) {
        let plan = self.plan(&self.findings.sure);
        let gives_walls = |layer| self.survey.placed(layer).any(|piece| plan.blocks(piece));
        let is_sprites = |layer| self.survey.kind(layer) == LayerKind::Objects && !self.is_geometry(layer);
        let has_sprite_walls = !self.layers(|l| is_sprites(l) && self.findings.sure.contains(&l)).is_empty();
        let layers = self.layers(|layer| {
            let (sense, kind) = (self.sense(layer), self.survey.kind(layer));
            if kind == LayerKind::Values || gives_walls(layer) || !self.any_piece(layer, |s| !s.is_open()) {
                false
            } else if self.is_geometry(layer) {
                sense.might_block()
            } else if authority == Authority::Layer {
                false
            } else if is_sprites(layer) {
                sense.might_block() || sense == Sense::Unknown && has_sprite_walls
            } else {
                let is_partial =
                    self.survey.layers[layer].cells * 2 < self.survey.model.size.element_product() as usize;
                sense.might_block() || sense == Sense::Unknown && authority == Authority::Names && is_partial
            }
        });
        let pieces = self.likes(|piece| {
            let layer = self.survey.pieces[piece].layer;
            let is_heard = match self.survey.kind(layer) {
                LayerKind::Values => false,
                LayerKind::Tiles => authority != Authority::Layer,
                LayerKind::Objects => !has_collision_layer && self.sense(layer) != Sense::Actor,
            };
            match self.stance(piece) {
                _ if layers.binary_search(&layer).is_ok() || plan.effects[piece] != Effect::None => false,
                Stance::Named(sense) => is_heard && sense.might_block(),
                stance => stance == Stance::Collider(Collider::Unsure),
            }
        });
        self.findings.doubts.extend(layers.into_iter().chain(pieces));
    }

    /// Art is usually covered or fenced off by the level's collision. Water that can be walked into, and
    /// pictures that stand clear of all walls, may be left to the game's code.
    pub(super) fn doubt_what_collision_leaves_out(&mut self) {
        let survey = self.survey;
        let is_art = |layer: usize| survey.kind(layer) == LayerKind::Tiles;
        let mut hazards = self.layers(|layer| is_art(layer) && self.sense(layer) == Sense::Hazard);
        hazards.extend(self.likes(|piece| {
            is_art(survey.pieces[piece].layer) && self.stance(piece) == Stance::Named(Sense::Hazard)
        }));
        let pictures = self.layers(|layer| {
            let is_undecided = self.sense(layer).might_block() || self.sense(layer) == Sense::Unknown;
            survey.kind(layer) == LayerKind::Objects && !self.is_geometry(layer) && is_undecided
        });
        if hazards.is_empty() && pictures.is_empty() {
            return;
        }
        let walls = self.plan(&self.findings.sure).paint(survey);
        let exposed = survey.exposed(&walls);
        for layer in pictures {
            let is_silent = |&piece: &PieceId| match self.stance(piece) {
                Stance::Named(sense) => sense == Sense::Unknown || sense.might_block(),
                _ => false,
            };
            // A picture of one cell is as likely a pickup as an obstacle.
            let stands_clear =
                |&piece: &PieceId| exposed[piece] > 1 && exposed[piece] == survey.pieces[piece].cells;
            if survey.placed(layer).filter(is_silent).filter(stands_clear).count() * 2
                > survey.placed(layer).count()
            {
                self.findings.doubts.push(layer);
            }
        }
        let [start, _] = ends::choose(&survey.markers(), &walls);
        let Some(start) = start.or_else(|| Some(Region::largest(&walls.to_grid())?.far_ends()[0])) else {
            return;
        };
        let mut out_of_reach = play_area::flood(&walls, vec![start]);
        out_of_reach.invert();
        let reached = survey.exposed(&out_of_reach);
        for hazard in hazards {
            let members = self.catalog.entries[hazard].members.iter();
            let cells: usize = members.clone().map(|&piece| survey.pieces[piece].cells).sum();
            if members.map(|&piece| reached[piece]).sum::<usize>() * 2 > cells {
                self.findings.doubts.push(hazard);
            }
        }
    }

    /// What would add no wall is not worth a question.
    pub(super) fn drop_needless_doubts(&mut self) {
        if self.findings.doubts.is_empty() && self.findings.asides.is_empty() {
            return;
        }
        let walls = self.plan(&self.findings.sure).paint(self.survey);
        let exposed = self.survey.exposed(&walls);
        let adds_walls =
            |&id: &EntryId| self.catalog.entries[id].takes.iter().any(|&piece| exposed[piece] > 0);
        self.findings.doubts.sort_unstable();
        self.findings.doubts.dedup();
        self.findings.doubts.retain(adds_walls);
        self.findings.asides.retain(adds_walls);
        let takes = self.findings.asides.iter().flat_map(|&id| &self.catalog.entries[id].takes);
        // Bodies that would outnumber the tiles are what the level is built of.
        if takes.map(|&piece| exposed[piece]).sum::<usize>() > walls.count() {
            self.findings.doubts.append(&mut self.findings.asides);
        }
    }
}

/// How a level says what blocks. The more exact its way, the less is read into the names of its art.
#[derive(Clone, Copy, PartialEq)]
pub enum Authority {
    /// By a layer or shapes made for that.
    Layer,
    /// By what its tiles say.
    Tiles,
    /// Only by the names of layers of art.
    Names,
}
