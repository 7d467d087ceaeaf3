//! What one layer, tile or object says about itself.

use crate::level::model::{Collider, Labels, Piece, Property, Tile};
use crate::level::names::{self, Marker, Sense};

/// Properties whose value is a class in all but name.
const CLASS_PROPERTIES: [&str; 7] = ["type", "class", "kind", "tag", "name", "terrain", "tile_type"];

/// What a piece says, strongest evidence first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// It stands for an end of the route.
    Marker(Marker),
    /// The format itself knows.
    Collider(Collider),
    /// A property says whether it blocks.
    Stated(bool),
    /// It has a collision shape, and nothing else speaks for or against it.
    Shaped,
    /// Only a name, a class or a tag tells anything.
    Named(Sense),
}

impl Stance {
    pub fn blocks(self) -> bool {
        match self {
            Self::Collider(Collider::Solid) | Self::Stated(true) | Self::Shaped => true,
            Self::Named(sense) => sense.blocks(),
            _ => false,
        }
    }

    /// Whether it stays open even on a layer of walls.
    pub fn is_open(self) -> bool {
        match self {
            Self::Marker(_) | Self::Collider(Collider::Passable) | Self::Stated(false) => true,
            Self::Named(sense) => sense.is_open() || sense == Sense::Crossing,
            _ => false,
        }
    }
}

/// Which of its labels a stance comes from.
#[derive(Clone, Copy)]
pub enum Evidence<'a> {
    Property(&'a Property),
    Class(&'a str),
    Tag(&'a str),
    Name(&'a str),
    Tileset(&'a str),
    /// A collider, a shape or nothing at all.
    Other,
}

impl Property {
    /// Its value, if that is yes or no.
    pub fn flag(&self) -> Option<bool> {
        let is = |words: [&str; 3]| words.iter().any(|word| self.value.eq_ignore_ascii_case(word));
        if is(["true", "1", "yes"]) {
            Some(true)
        } else if is(["false", "0", "no"]) {
            Some(false)
        } else {
            None
        }
    }

    /// The class that it puts its owner in, if any.
    pub fn class(&self) -> Option<&str> {
        // Whether or not a tile can be swum in, it is water if that needs saying.
        if ["swimmable", "surfable"].iter().any(|name| self.name.eq_ignore_ascii_case(name)) {
            return Some(&self.name);
        }
        let is_class = CLASS_PROPERTIES.iter().any(|name| self.name.eq_ignore_ascii_case(name));
        (is_class && !self.value.is_empty()).then_some(&self.value)
    }

    /// Whether it says that its owner blocks, or that it does not.
    fn says_blocks(&self) -> Option<bool> {
        let words = names::words(&self.name);
        let has_word = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        if has_word(&["light", "sight", "vision", "shadow"]) {
            return None;
        }
        match (names::sense(&self.name), self.flag()) {
            (sense, Some(flag)) if sense.blocks() => Some(flag),
            (Sense::Walkable, Some(flag)) => Some(!flag),
            (Sense::NotSolid, Some(true)) => Some(false),
            (Sense::Actor, Some(true)) if has_word(&["sensor", "trigger"]) => Some(false),
            (Sense::Scenery, Some(flag)) if words == ["block"] || words == ["blocks"] => Some(flag),
            // As in `collision = "full"`, but not `collision_sound = "thud"`.
            (Sense::Collision, None) if words.len() == 1 && !self.value.is_empty() => {
                Some(!self.value.eq_ignore_ascii_case("none") && !names::sense(&self.value).is_open())
            }
            _ => None,
        }
    }
}

impl Labels {
    /// The property that says whether its owner blocks. Of two that disagree, yes wins.
    fn statement(&self) -> Option<(bool, &Property)> {
        let statements = self.properties.iter().filter_map(|p| Some((p.says_blocks()?, p)));
        statements.max_by_key(|&(blocks, _)| blocks)
    }

    /// Whether a property says that its owner blocks, or with `false` that it does not.
    pub fn states(&self, blocks: bool) -> bool {
        self.statement().is_some_and(|(stated, _)| stated == blocks)
    }

    /// Everything that names its owner.
    pub fn names(&self) -> impl Iterator<Item = (&str, Evidence<'_>)> {
        let class = [(self.class.as_str(), Evidence::Class(&self.class))];
        let tags = self.tags.iter().map(|tag| (tag.as_str(), Evidence::Tag(tag)));
        let properties = self.properties.iter().filter_map(|property| match property.class() {
            Some(class) => Some((class, Evidence::Class(class))),
            None if property.flag() == Some(true) => Some((&*property.name, Evidence::Property(property))),
            None => None,
        });
        let name = [(self.name.as_str(), Evidence::Name(&self.name))];
        class.into_iter().chain(name).chain(tags).chain(properties).filter(|(text, _)| !text.is_empty())
    }
}

/// What `piece` says, and by which label. An object's own labels come before those of its tile.
pub fn of_piece<'a>(piece: &'a Piece, tiles: &'a [Tile]) -> (Stance, Evidence<'a>) {
    let own = piece.object.as_ref().map(|object| &object.labels);
    let labels = || own.into_iter().chain(piece.tile.map(|tile| &tiles[tile].labels));
    let all_names = || labels().flat_map(Labels::names);
    let markers = all_names().filter_map(|(name, evidence)| Some((names::marker(name)?, evidence)));
    if let Some((marker, evidence)) = markers.min_by_key(|&(marker, _)| marker) {
        return (Stance::Marker(marker), evidence);
    }
    if let Some(collider) = labels().find_map(|labels| labels.collider) {
        // A body that is named as a door opens.
        let door = own.and_then(|own| own.names().find(|&(name, _)| names::sense(name) == Sense::Crossing));
        return match door {
            Some((_, evidence)) => (Stance::Named(Sense::Crossing), evidence),
            None => (Stance::Collider(collider), Evidence::Other),
        };
    }
    if let Some((blocks, property)) = labels().find_map(Labels::statement) {
        return (Stance::Stated(blocks), Evidence::Property(property));
    }
    let senses: Vec<(Sense, Evidence)> = all_names()
        .map(|(name, evidence)| (names::sense(name), evidence))
        .filter(|&(sense, evidence)| match evidence {
            // Had the property spoken of blocking, it would have been a statement.
            Evidence::Property(_) => sense.might_block() || sense == Sense::Crossing,
            _ => sense != Sense::Unknown,
        })
        .collect();
    let first = |wanted: fn(Sense) -> bool| senses.iter().copied().find(|&(sense, _)| wanted(sense));
    let plain = first(|sense| sense.is_open() || sense == Sense::Crossing)
        .or_else(|| first(Sense::blocks))
        .or_else(|| first(|sense| sense == Sense::Actor));
    match plain.or(senses.first().copied()) {
        _ if plain.is_none() && !piece.shapes.is_empty() => (Stance::Shaped, Evidence::Other),
        Some((sense, evidence)) => (Stance::Named(sense), evidence),
        None => match piece.tile.map(|tile| tiles[tile].set.as_str()) {
            Some(set) if names::sense(set) == Sense::Hazard => {
                (Stance::Named(Sense::Hazard), Evidence::Tileset(set))
            }
            _ => (Stance::Named(Sense::Unknown), Evidence::Other),
        },
    }
}

/// What a layer says, by its properties, its class, its own name and then those of its groups.
pub fn of_layer(labels: &Labels) -> Sense {
    if labels.collider == Some(Collider::Passable) {
        return Sense::NotSolid;
    }
    let mut path = labels.name.rsplit('/').map(names::sense);
    let own = path.next().unwrap_or(Sense::Unknown);
    let is_plain = |sense: &Sense| sense.blocks() || sense.is_open();
    let class = Some(names::sense(&labels.class)).filter(is_plain);
    let from_group = path.find(is_plain).filter(|_| !is_plain(&own) && own != Sense::Decoration);
    let named = class.or(from_group).unwrap_or(own);
    match labels.statement() {
        Some((true, _)) if named != Sense::Collision => Sense::Solid,
        Some((false, _)) if named != Sense::Walkable => Sense::NotSolid,
        _ => named,
    }
}
