//! Deciding what blocks from what a file says, and what it leaves in doubt.
//!
//! The result is a list of names, just as a user could write them in `map.layer`. So walls that were found
//! and walls that were chosen are drawn by the same code, and a user's first change starts from the former.

use super::catalog::{Catalog, EntryId};
use super::doubts::Authority;
use super::plan::{Plan, Switches};
use super::stance::Stance;
use super::survey::{PieceId, Survey};
use crate::level::ItemKind;
use crate::level::model::{Collider, LayerKind};
use crate::level::names::{self, Sense};

/// What the evidence shows.
#[derive(Clone, Default, PartialEq)]
pub struct Findings {
    /// What plainly blocks.
    pub sure: Vec<EntryId>,
    /// What might block as well, and has to be asked about.
    pub doubts: Vec<EntryId>,
    /// What might block as well, but is only worth a mention.
    pub asides: Vec<EntryId>,
}

pub fn weigh(survey: &Survey, catalog: &Catalog) -> Findings {
    let mut judge = Judge { survey, catalog, findings: Findings::default() };
    let has_physics = (0..survey.layers.len())
        .any(|layer| survey.kind(layer) != LayerKind::Objects && judge.collides(layer));
    if has_physics || survey.model.is_flat {
        judge.follow_physics();
    } else {
        judge.follow_labels();
    }
    judge.drop_needless_doubts();
    judge.findings.sure.sort_unstable();
    judge.findings
}

pub struct Judge<'a> {
    pub survey: &'a Survey,
    pub catalog: &'a Catalog,
    pub findings: Findings,
}

impl Judge<'_> {
    pub fn layers(&self, keep: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.survey.layers.len())
            .filter(|&layer| self.survey.layers[layer].cells > 0 && keep(layer))
            .collect()
    }

    pub fn sense(&self, layer: usize) -> Sense {
        self.survey.layers[layer].sense
    }

    pub fn stance(&self, piece: PieceId) -> Stance {
        self.survey.pieces[piece].stance
    }

    pub fn any_piece(&self, layer: usize, test: impl Fn(Stance) -> bool) -> bool {
        self.survey.placed(layer).any(|piece| test(self.stance(piece)))
    }

    fn collides(&self, layer: usize) -> bool {
        self.sense(layer) != Sense::NotSolid
            && self.any_piece(layer, |s| s == Stance::Collider(Collider::Solid))
    }

    /// Whether a layer of objects holds shapes that nobody sees, and not pictures.
    pub fn is_geometry(&self, layer: usize) -> bool {
        self.survey.kind(layer) == LayerKind::Objects
            && self.survey.placed(layer).any(|piece| self.survey.piece(piece).tile.is_none())
    }

    /// The entries for all pieces like those that pass `test`, outside the layers that are open.
    pub fn likes(&self, test: impl Fn(PieceId) -> bool) -> Vec<EntryId> {
        let layers = self.layers(|layer| !self.sense(layer).is_open());
        let pieces = layers.into_iter().flat_map(|layer| self.survey.placed(layer));
        let mut likes: Vec<EntryId> =
            pieces.filter(|&id| test(id)).map(|id| self.catalog.likes[id]).collect();
        likes.sort_unstable();
        likes.dedup();
        likes
    }

    pub fn plan(&self, on: &[EntryId]) -> Plan {
        Plan::new(self.survey, self.catalog, &Switches::default().with(on))
    }

    /// Takes those of `entries` that add anything to what is sure already.
    fn take(&mut self, entries: Vec<EntryId>) {
        let plan = self.plan(&self.findings.sure);
        let adds = |&id: &EntryId| self.catalog.entries[id].takes.iter().any(|&piece| !plan.blocks(piece));
        self.findings.sure.extend(entries.into_iter().filter(adds));
    }

    /// An engine's colliders have the last word, whatever the layers are named.
    fn follow_physics(&mut self) {
        self.take(self.layers(|layer| self.collides(layer)));
        self.take(self.likes(|piece| self.stance(piece) == Stance::Stated(true)));
        self.findings.doubts = self.likes(|piece| self.stance(piece) == Stance::Collider(Collider::Unsure));
        self.findings.asides = self.props();
    }

    fn props(&self) -> Vec<usize> {
        self.layers(|layer| self.any_piece(layer, |stance| stance == Stance::Collider(Collider::Prop)))
    }

    fn follow_labels(&mut self) {
        self.take(self.layers(|layer| self.collides(layer)));
        self.take(self.props());
        for layer in self.layers(|layer| self.survey.kind(layer) == LayerKind::Values) {
            self.judge_values(layer);
        }
        let has_value_walls = self.findings.sure.iter().any(|&id| self.is_of_values(id));
        self.take(self.layers(|layer| self.is_all_walls(layer)));
        self.take(self.catalog.solid_tiles().into_iter().collect());
        let has_collision_layer = !self.layers(|layer| self.is_collision_layer(layer)).is_empty();
        self.judge_named_objects(has_collision_layer);
        let has_shape_walls = self.has_shape_walls();
        let has_solid_tiles = self.catalog.solid_tiles().is_some_and(|id| self.findings.sure.contains(&id));
        if !has_value_walls {
            self.judge_wall_art(has_collision_layer, has_shape_walls);
        }
        if self.findings.sure.is_empty() {
            let walkable = self.layers(|layer| self.sense(layer) == Sense::Walkable);
            if let [layer] = walkable[..] {
                self.findings.sure.extend(self.catalog.outside(layer));
            }
            return;
        }
        let authority = if has_collision_layer || has_value_walls || has_shape_walls {
            Authority::Layer
        } else if has_solid_tiles {
            Authority::Tiles
        } else {
            Authority::Names
        };
        self.raise_doubts(authority, has_collision_layer);
        if authority == Authority::Layer {
            self.doubt_what_collision_leaves_out();
        }
    }

    /// Beside a layer for collision, a `SecretWall` or the like is something that the game opens.
    fn judge_named_objects(&mut self, has_collision_layer: bool) {
        let named = self.likes(|piece| {
            let is_named = matches!(self.stance(piece), Stance::Named(sense) if sense.blocks());
            is_named && self.survey.piece(piece).object.is_some()
        });
        let is_plain = |&id: &EntryId| {
            let name = self.catalog.entries[id].name.rsplit(':').next().unwrap_or_default();
            !has_collision_layer || names::words(name).len() == 1 || names::sense(name) == Sense::Collision
        };
        let (plain, special) = named.into_iter().partition(is_plain);
        self.take(plain);
        self.findings.asides = special;
    }

    fn is_of_values(&self, entry: EntryId) -> bool {
        self.catalog.entries[entry].layer.is_some_and(|layer| self.survey.kind(layer) == LayerKind::Values)
    }

    /// Whether a layer was made to hold the level's collision, so that the art need not tell.
    fn is_collision_layer(&self, layer: usize) -> bool {
        self.sense(layer) == Sense::Collision
            && (self.survey.kind(layer) != LayerKind::Objects || self.is_geometry(layer))
    }

    fn has_shape_walls(&self) -> bool {
        let plan = self.plan(&self.findings.sure);
        let is_shape = |id: PieceId| {
            let piece = self.survey.piece(id);
            piece.object.is_some()
                && (piece.tile.is_none() || self.stance(id) == Stance::Named(Sense::Collision))
        };
        (0..self.survey.pieces.len()).any(|id| plan.blocks(id) && is_shape(id))
    }

    /// Whether a layer of tiles or objects is walls as a whole, whatever the other layers hold.
    fn is_all_walls(&self, layer: usize) -> bool {
        match self.survey.kind(layer) {
            LayerKind::Values => false,
            LayerKind::Tiles => matches!(self.sense(layer), Sense::Collision | Sense::Solid),
            LayerKind::Objects => self.sense(layer).blocks() && !self.names_its_walls(layer),
        }
    }

    /// Whether every object of a layer says what it is, and only some say that they are walls.
    fn names_its_walls(&self, layer: usize) -> bool {
        let pieces = self.survey.placed(layer);
        let walls = pieces.clone().filter(|&piece| self.stance(piece).blocks()).count();
        let is_named = |piece: PieceId| {
            self.catalog.entries[self.catalog.likes[piece]].kind.rank() > ItemKind::Layer.rank()
        };
        let is_named_wall = |piece| matches!(self.stance(piece), Stance::Named(sense) if sense.blocks());
        walls < pieces.clone().count() && pieces.clone().any(is_named_wall) && pieces.clone().all(is_named)
    }

    /// Sorts the values of an IntGrid layer by their names and by that of the layer.
    fn judge_values(&mut self, layer: usize) {
        let sense = self.sense(layer);
        if sense.is_open() {
            return;
        }
        let names_walls = self.any_piece(layer, Stance::blocks);
        let is_beside_walls = !self.layers(|other| other != layer && self.sense(other).blocks()).is_empty();
        let may_be_walls = sense.might_block() || sense == Sense::Unknown && !is_beside_walls;
        let (mut walls, mut doubts) = (vec![], vec![]);
        for piece in self.survey.placed(layer) {
            match self.stance(piece) {
                stance if stance.blocks() => walls.push(piece),
                stance if stance.is_open() => {}
                Stance::Named(Sense::Hazard) => doubts.push(piece),
                Stance::Named(Sense::Actor | Sense::Decoration) => {}
                Stance::Named(Sense::Floor) if sense.blocks() && names_walls => doubts.push(piece),
                _ if sense.blocks() => walls.push(piece),
                Stance::Named(Sense::Scenery) => doubts.push(piece),
                Stance::Named(Sense::Unknown) if may_be_walls || names_walls => doubts.push(piece),
                _ => {}
            }
        }
        self.findings.sure.extend(self.names_for(layer, &walls));
        self.findings.doubts.extend(self.names_for(layer, &doubts));
        if self.any_piece(layer, |stance| stance == Stance::Named(Sense::Walkable)) {
            self.findings.sure.extend(self.catalog.outside(layer));
        }
    }

    /// The entries for some values of a layer: the layer itself, if that means the same.
    fn names_for(&self, layer: usize, values: &[PieceId]) -> Vec<EntryId> {
        if !values.is_empty() && values == self.catalog.entries[layer].takes {
            return vec![layer];
        }
        values.iter().map(|&piece| self.catalog.likes[piece]).collect()
    }

    /// A layer of tiles named for walls is only their art where something else holds their collision.
    fn judge_wall_art(&mut self, has_collision_layer: bool, has_shape_walls: bool) {
        let is_wall_art =
            |layer| self.survey.kind(layer) == LayerKind::Tiles && self.sense(layer) == Sense::Wall;
        // If some of its tiles say that they are solid, the others are not.
        let tells_its_own = |stance| matches!(stance, Stance::Stated(true) | Stance::Shaped);
        let layers = self.layers(|layer| is_wall_art(layer) && !self.any_piece(layer, tells_its_own));
        if layers.is_empty() || !has_collision_layer && !has_shape_walls {
            return self.take(layers);
        }
        let exposed = self.survey.exposed(&self.plan(&self.findings.sure).paint(self.survey));
        for layer in layers {
            let facts = &self.survey.layers[layer];
            let covered = facts.cells - exposed[facts.pieces.clone()].iter().sum::<usize>();
            if covered * 4 >= facts.cells {
                continue;
            }
            if has_collision_layer {
                self.findings.doubts.push(layer);
            } else {
                self.findings.sure.push(layer);
            }
        }
    }
}
