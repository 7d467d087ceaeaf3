//! What the name of a layer, tile, object or property says, judged by its words.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::lookup::shortened;

/// What a name says about blocking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// Made for the game's collision: `CollisionTree`, `lake_blocking`.
    Collision,
    /// It blocks, and may be art as well: `Obstacles`.
    Solid,
    /// Walls, which may be only their art.
    Wall,
    /// `walkable`, `navigation`.
    Walkable,
    /// The opposite of a word for blocking: `non_blocking`.
    NotSolid,
    /// A way through or over something: a door, a bridge.
    Crossing,
    /// Drawn above the player.
    Overhead,
    /// Something that moves, is picked up or sets off an event.
    Actor,
    /// Art that is only looked at.
    Decoration,
    /// What is walked on in a game seen from above.
    Floor,
    /// Water and the like, which some games let the player enter.
    Hazard,
    /// Trees, furniture and the like, which most games make solid.
    Scenery,
    /// No word that is known.
    Unknown,
}

impl Sense {
    /// Whether the name plainly says that the thing blocks.
    pub fn blocks(self) -> bool {
        matches!(self, Self::Collision | Self::Solid | Self::Wall)
    }

    /// Whether the name plainly says that the thing does not block.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Walkable | Self::NotSolid | Self::Overhead)
    }

    /// Whether such things block in some games and not in others.
    pub fn might_block(self) -> bool {
        matches!(self, Self::Hazard | Self::Scenery)
    }
}

const VOCABULARY: [(Sense, &str); 12] = [
    (
        Sense::Collision,
        "blocked blocker blocking impassable impassible boundary hitbox coll physics staticbody",
    ),
    (Sense::Solid, "solid obstacle obstruction barrier obstaculo hindernis"),
    (Sense::Wall, "wall mur muro pared parede"),
    (Sense::Walkable, "walkable walk passable traversable navigable navigation navmesh nav"),
    (Sense::NotSolid, "noclip passthrough"),
    (Sense::Crossing, "door doorway bridge stair stairway staircase ladder"),
    (Sense::Overhead, "above overhead overlay over canopy"),
    (
        Sense::Actor,
        "trigger sensor portal teleport teleporter warp exit entrance transition event action zone \
         pickup item coin pellet gem key loot collectible collectable powerup potion health chest enemy \
         monster mob npc boss spawn spawner spawnpoint checkpoint camera bullet projectile sight \
         vision sound interaction interactable dialog dialogue damage hurt kill death spike trap",
    ),
    (
        Sense::Decoration,
        "decor deco decoration decorative detail decal shadow light lighting torch flower background \
         bg backdrop back sky cloud parallax top roof ceiling fog effect",
    ),
    (Sense::Floor, "floor flooring ground grass path road sand dirt carpet rug land suelo piso sol boden"),
    (
        Sense::Hazard,
        "water lake river sea ocean pond lava acid swamp hole pit chasm abyss swimmable surfable hazard platform \
         oneway",
    ),
    (
        Sense::Scenery,
        "tree forest bush hedge rock stone boulder cliff mountain hill fence furniture table desk bed \
         shelf bookshelf counter building house structure pillar column statue crate barrel block \
         brick border",
    ),
];

/// Parts of words that mean collision wherever they stand, in several languages and spellings.
const COLLISION_STEMS: [&str; 10] =
    ["collis", "collid", "colis", "colid", "kollis", "коллиз", "碰撞", "衝突", "当たり判定", "충돌"];
const NEGATIONS: [&str; 7] = ["non", "not", "no", "un", "without", "ignore", "disable"];
/// Words that are often run together with the one that matters, as in `wallslayer`.
const ENDINGS: [&str; 7] = ["layer", "map", "mask", "grid", "tiles", "objects", "shapes"];

static SENSES: LazyLock<HashMap<&str, Sense>> = LazyLock::new(|| {
    let entries = VOCABULARY.iter().flat_map(|&(sense, words)| words.split(' ').map(move |w| (w, sense)));
    entries.collect()
});

/// The words of `name` in lower case. Capitals, digits and punctuation divide them.
pub fn words(name: &str) -> Vec<String> {
    let mut words = vec![];
    for run in shortened(name).split(|letter: char| !letter.is_alphabetic()) {
        let letters: Vec<char> = run.chars().collect();
        let mut word = String::new();
        for (index, letter) in letters.iter().enumerate() {
            let after_small = index > 0 && letters[index - 1].is_lowercase();
            let before_small = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
            if letter.is_uppercase() && (after_small || before_small) && !word.is_empty() {
                words.push(std::mem::take(&mut word));
            }
            word.extend(letter.to_lowercase());
        }
        if !word.is_empty() {
            words.push(word);
        }
    }
    words
}

fn listed_sense(word: &str) -> Option<Sense> {
    let listed = |word: &str| SENSES.get(word).copied();
    listed(word)
        .or_else(|| listed(word.strip_suffix('s')?))
        .or_else(|| listed(word.strip_suffix("es")?))
        .or_else(|| listed(&format!("{}y", word.strip_suffix("ies")?)))
}

fn plain_sense(word: &str) -> Option<Sense> {
    if COLLISION_STEMS.iter().any(|stem| word.contains(stem)) {
        return Some(Sense::Collision);
    }
    let bare = ENDINGS.iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
    listed_sense(word).or_else(|| listed_sense(bare)).or_else(|| listed_sense(bare.strip_prefix("is")?))
}

fn opposite(sense: Sense) -> Option<Sense> {
    match sense {
        Sense::Collision | Sense::Solid | Sense::Wall => Some(Sense::NotSolid),
        Sense::Walkable => Some(Sense::Collision),
        _ => None,
    }
}

/// The sense of each word that has one, after any negation.
fn word_senses(words: &[String]) -> Vec<Sense> {
    let mut senses = vec![];
    let mut is_negated = false;
    for word in words {
        let after_prefix = |prefix: &&str| opposite(plain_sense(word.strip_prefix(prefix)?)?);
        let sense = NEGATIONS.iter().find_map(after_prefix).or_else(|| plain_sense(word));
        senses.extend(if is_negated { sense.and_then(opposite) } else { sense });
        is_negated = NEGATIONS.contains(&word.as_str());
    }
    senses
}

/// What `name` says as a whole.
pub fn sense(name: &str) -> Sense {
    let words = words(name);
    // A block is scenery, but here the word is a verb.
    if let [verb, object] = &words[..]
        && matches!(verb.as_str(), "block" | "blocks")
        && matches!(object.as_str(), "movement" | "move" | "walking" | "path" | "player")
    {
        return Sense::Collision;
    }
    let senses = word_senses(&words);
    let has = |sense: Sense| senses.contains(&sense);
    let first_of = |wanted: &[Sense]| wanted.iter().copied().find(|&sense| has(sense));
    if has(Sense::NotSolid) {
        return Sense::NotSolid;
    }
    if let Some(blocking) = first_of(&[Sense::Collision, Sense::Solid]) {
        // `EnemyCollisions` and `door_blocker` may or may not stop the player.
        return if has(Sense::Actor) || has(Sense::Crossing) { Sense::Hazard } else { blocking };
    }
    if has(Sense::Wall) && !has(Sense::Walkable) {
        // `Wall tops` and `floor_and_walls` are not plainly walls, and `stone walls` are.
        let is_plain = senses.iter().all(|&sense| sense == Sense::Wall || sense.might_block());
        return if is_plain { Sense::Wall } else { Sense::Unknown };
    }
    let ranked = [Sense::Walkable, Sense::Crossing, Sense::Overhead, Sense::Actor, Sense::Decoration];
    // Of `stone floor` and `grass cliffs`, the last word is the thing itself.
    first_of(&ranked).or(senses.last().copied()).unwrap_or(Sense::Unknown)
}

/// The name that the copies of an object share: `Tree` for `Tree12` and for `Tree (3)`.
pub fn common_name(name: &str) -> &str {
    let common = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || " ()_".contains(letter));
    if common.is_empty() { name } else { common }
}

/// The end of a route that a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Marker {
    /// Named `start`, which is taken as it is.
    Start,
    /// A name such as `PlayerSpawn`.
    PlayerSpawn,
    /// The player itself.
    Player,
    /// A spawn point that does not say whose it is.
    Spawn,
    /// Named `goal`, which is taken as it is.
    Goal,
    /// A name such as `finish` or `GoalPoint`.
    Finish,
}

/// Which end `name` stands for, if any. `enemy_spawn` and `PlayerCamera` stand for none.
pub fn marker(name: &str) -> Option<Marker> {
    const PLAYER: [&str; 6] = ["player", "hero", "character", "protagonist", "jugador", "joueur"];
    const SPAWN: [&str; 7] =
        ["start", "starting", "spawn", "spawnpoint", "startpoint", "playerstart", "playerspawn"];
    const FINISH: [&str; 2] = ["goal", "finish"];
    const FILLERS: [&str; 23] = [
        "point",
        "points",
        "pos",
        "position",
        "location",
        "marker",
        "main",
        "the",
        "my",
        "default",
        "initial",
        "level",
        "controller",
        "object",
        "obj",
        "entity",
        "prefab",
        "variant",
        "body",
        "d",
        "one",
        "info",
        "flag",
    ];
    if name.eq_ignore_ascii_case("start") {
        return Some(Marker::Start);
    }
    if name.eq_ignore_ascii_case("goal") {
        return Some(Marker::Goal);
    }
    let mut words = words(name);
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    let count = |list: &[&str]| words.iter().filter(|word| list.contains(&word.as_str())).count();
    let (player, spawn) = (count(&PLAYER), count(&SPAWN));
    if words.is_empty() {
        None
    } else if count(&FINISH) == words.len() {
        Some(Marker::Finish)
    } else if player + spawn < words.len() {
        None
    } else if spawn == 0 {
        Some(Marker::Player)
    } else if player == 0 {
        Some(Marker::Spawn)
    } else {
        Some(Marker::PlayerSpawn)
    }
}
