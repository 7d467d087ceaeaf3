//! Telling art from editing aids, and what is above the player from what is below.

use crate::level::model::Labels;
use crate::level::names::{self, Marker, Sense};

/// A layer that is named only for what it marks is art after all if it has more different tiles than this.
const MARKER_TILES: usize = 12;
/// Likewise one such as `TreeCollisions`, whose name also says what is there.
const MARKER_TILES_OF_A_THING: usize = 2;

/// What only a level's author sees, in the singular.
const AIDS: &str = "action area bound camera debug editor event gizmo guide helper logic marker meta metadata note \
                    portal region sensor spawn spawner spawnpoint teleport transition trigger warp waypoint zone";
/// Words that say nothing about what a thing shows.
const FILLERS: &str = "box data grid layer map mask mesh object point set shape sheet tile tileset";
/// What is drawn over the player, beside the words that say so.
const CANOPIES: &str = "ceiling crown fg foreground roof rooftop treetop";

/// Where a layer of art is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Nowhere: it is hidden in its editor, or is an editing aid.
    Hidden,
    /// Under the line.
    Floor,
    /// Over the line.
    Overhead,
}

/// What is known about a layer before its images are read.
pub struct Evidence<'a> {
    pub labels: &'a Labels,
    pub is_visible: bool,
    /// How many different tiles it has; nothing if the editor chose them by rules, as it does only for art.
    pub different_tiles: Option<usize>,
    /// Whether most of what is on it is an aid by its own name or its tileset's.
    pub holds_aids: bool,
}

impl Evidence<'_> {
    /// The role that the file gives it, if any.
    pub(super) fn role(&self) -> Option<Role> {
        let Labels { name, class, .. } = self.labels;
        let names = || name.split('/').chain([class.as_str()]);
        if !self.is_visible || self.holds_aids || names().any(|name| self.is_marker_layer(name)) {
            return Some(Role::Hidden);
        }
        let says_so = self.labels.properties.iter().find_map(|property| {
            let is_about_it =
                is_overhead(&property.name) || property.name.to_lowercase().ends_with("alwaystop");
            property.value.parse().ok().filter(|_| is_about_it)
        });
        match says_so {
            Some(true) => Some(Role::Overhead),
            Some(false) => Some(Role::Floor),
            None if names().any(is_overhead) => Some(Role::Overhead),
            None if names::sense(name) == Sense::Floor => Some(Role::Floor),
            None => None,
        }
    }

    fn is_marker_layer(&self, name: &str) -> bool {
        self.different_tiles.is_some_and(|count| {
            count <= MARKER_TILES && is_aid(name)
                || count <= MARKER_TILES_OF_A_THING && names::sense(name) == Sense::Collision
        })
    }
}

fn is_listed(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| {
        word == listed || word.strip_suffix('s') == Some(listed) || word.strip_suffix("es") == Some(listed)
    })
}

/// Whether the name of a layer, an object or a tileset says nothing but that it marks something.
pub fn is_aid(name: &str) -> bool {
    let mut words = names::words(name);
    words.retain(|word| !is_listed(word, FILLERS));
    let marks = |word: &String| {
        is_listed(word, AIDS) || matches!(names::sense(word), Sense::Collision | Sense::Walkable)
    };
    !words.is_empty() && words.iter().all(marks)
}

/// Whether a name stands for the player or the start. The agent takes its place.
pub fn is_player(name: &str) -> bool {
    names::marker(name).is_some_and(|marker| marker <= Marker::Spawn)
}

fn is_overhead(name: &str) -> bool {
    let words = names::words(name);
    let is_top_of_something = words.len() > 1 && words.last().is_some_and(|word| word == "tops");
    names::sense(name) == Sense::Overhead
        || is_top_of_something
        || words.iter().any(|word| is_listed(word, CANOPIES))
}
