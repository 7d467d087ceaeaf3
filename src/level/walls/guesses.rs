//! What could be walls in a level that says nothing about them.

use std::cmp::Reverse;

use super::catalog::{Catalog, EntryId};
use super::plan::{Switches, cover};
use super::stance::Stance;
use super::survey::{PieceId, Survey};
use crate::level::model::LayerKind;
use crate::level::names::Sense;

/// Single tiles or numbers that are offered as answers. The window lists the rest.
const TILES_OFFERED: usize = 8;

/// The layers that hold something which does not say that it is open.
pub fn candidates(survey: &Survey) -> Vec<usize> {
    let is_actor = |piece: PieceId| survey.pieces[piece].stance == Stance::Named(Sense::Actor);
    let may_block =
        |&layer: &usize| !survey.layers[layer].sense.is_open() && !undecided(survey, layer).all(is_actor);
    let mut layers: Vec<usize> = (0..survey.layers.len()).filter(may_block).collect();
    // A level that has IntGrid values keeps its meaning in them, and only art in its tiles.
    if layers.iter().any(|&layer| survey.kind(layer) == LayerKind::Values) {
        layers.retain(|&layer| survey.kind(layer) == LayerKind::Values);
    }
    layers
}

fn undecided(survey: &Survey, layer: usize) -> impl Iterator<Item = PieceId> + Clone {
    survey.placed(layer).filter(|&piece| !survey.pieces[piece].stance.is_open())
}

/// The only candidate, if it can hardly be anything but walls.
pub fn only_layer(survey: &Survey, catalog: &Catalog) -> Option<usize> {
    let [layer] = candidates(survey)[..] else { return None };
    let first = undecided(survey, layer).next()?;
    let is_like_first = |piece| catalog.likes[piece] == catalog.likes[first];
    let is_one_thing = undecided(survey, layer).all(is_like_first)
        && matches!(survey.pieces[first].stance, Stance::Named(Sense::Unknown | Sense::Scenery));
    let looks_like_walls = match (survey.layers[layer].sense, survey.kind(layer)) {
        (Sense::Floor | Sense::Actor | Sense::Decoration | Sense::Hazard, _) => false,
        (_, LayerKind::Values) => is_one_thing,
        (_, LayerKind::Tiles) => is_one_thing || is_thin(survey, layer),
        (_, LayerKind::Objects) => {
            let is_unnamed =
                |piece| survey.piece(piece).object.iter().all(|o| o.labels.names().next().is_none());
            undecided(survey, layer).all(is_unnamed)
        }
    };
    looks_like_walls.then_some(layer)
}

/// Whether a layer is mostly lines and dots, as walls are, and not areas, as rooms with their floor are.
pub fn is_thin(survey: &Survey, layer: usize) -> bool {
    let cover = cover(survey, layer);
    let mut inner = 0;
    for y in 2..cover.height() {
        let (above, row, below) = (cover.row(y - 2), cover.row(y - 1), cover.row(y));
        let is_inner = |&x: &usize| above[x - 1] & below[x - 1] & row[x - 2] & row[x - 1] & row[x];
        inner += (2..cover.width()).filter(is_inner).count();
    }
    inner * 4 < cover.count() && cover.count() < cover.cells().len()
}

/// Ways to take whole layers for walls, the likeliest first.
pub fn by_layer(survey: &Survey, catalog: &Catalog, base: &Switches) -> Vec<Switches> {
    let sense = |layer: usize| survey.layers[layer].sense;
    let mut layers = candidates(survey);
    layers.sort_by_key(|&layer| match sense(layer) {
        sense if sense.blocks() => 0,
        Sense::Scenery | Sense::Hazard => 1,
        Sense::Unknown => 2,
        Sense::Floor => 3,
        _ => 4,
    });
    let area = survey.model.size.element_product() as usize;
    let is_partial = |layer: usize| survey.layers[layer].cells * 10 < area * 9;
    let likely =
        |layer: usize| (sense(layer).might_block() || sense(layer) == Sense::Unknown) && is_partial(layer);
    let together: Vec<EntryId> = layers.iter().copied().filter(|&layer| likely(layer)).collect();
    let (first, last): (Vec<usize>, Vec<usize>) = layers.iter().partition(|&&layer| likely(layer));
    let mut ways: Vec<Switches> = first.iter().map(|&layer| base.with(&[layer])).collect();
    ways.insert(ways.len().min(1), base.with(&together));
    ways.extend(last.iter().filter(|&&layer| is_partial(layer)).map(|&layer| base.with(&[layer])));
    let floors =
        (0..survey.layers.len()).filter(|&layer| matches!(sense(layer), Sense::Floor | Sense::Walkable));
    for outside in floors.filter_map(|layer| catalog.outside(layer)) {
        ways.push(base.with(&[outside]));
        ways.push(base.with(&together).with(&[outside]));
    }
    ways
}

/// Ways to take some tiles or numbers of `layer` for walls.
pub fn by_tile(survey: &Survey, catalog: &Catalog, layer: usize, base: &Switches) -> Vec<Switches> {
    let mut pieces: Vec<PieceId> = undecided(survey, layer).collect();
    pieces.sort_by_key(|&piece| Reverse(survey.pieces[piece].cells));
    let mut entries: Vec<EntryId> = vec![];
    for like in pieces.into_iter().map(|piece| catalog.likes[piece]).filter(|&like| like != layer) {
        if entries.len() < TILES_OFFERED && !entries.contains(&like) {
            entries.push(like);
        }
    }
    let Some((&commonest, others)) = entries.split_first() else { return vec![] };
    let mut ways: Vec<Switches> = others.iter().chain([&commonest]).map(|&id| base.with(&[id])).collect();
    if others.len() > 1 {
        ways.insert(0, Switches { off: [&base.off[..], &[commonest]].concat(), ..base.with(&[layer]) });
    }
    ways
}
