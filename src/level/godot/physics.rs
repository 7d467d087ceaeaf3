//! Which of Godot's physics layers stop the player.

use crate::level::lookup::shortened;
use crate::level::model::Collider;
use crate::level::names::{self, Sense};

pub struct Physics {
    /// The player's `collision_mask`, if the scene has the player in it.
    mask: Option<u32>,
    /// The bit and the name of each layer that the project has named.
    names: Vec<(u32, String)>,
    /// Without the player, the layers that are taken to stop it and those that are taken not to.
    solid: u32,
    harmless: u32,
}

impl Physics {
    /// `settings` is the text of `project.godot`.
    pub fn new(mask: Option<u32>, settings: &str) -> Self {
        let named = |line: &str| {
            let (number, name) = line.strip_prefix("2d_physics/layer_")?.split_once('=')?;
            let bit = 1u32.checked_shl(number.trim().parse::<u32>().ok()?.checked_sub(1)?)?;
            Some((bit, shortened(name.trim().trim_matches('"')).to_owned()))
        };
        let names: Vec<(u32, String)> = settings.lines().filter_map(named).take(32).collect();
        let (mut solid, mut harmless) = (0, 0);
        for (bit, name) in &names {
            let words = names::words(name);
            let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
            if has(&["player", "players", "hitbox", "hurtbox"]) || names::sense(name) == Sense::Actor {
                harmless |= bit;
            } else if has(&["world", "environment", "terrain"]) || names::sense(name).blocks() {
                solid |= bit;
            }
        }
        // Everything is on the first layer, and collides with it, until somebody says otherwise.
        Self { mask, names, solid: solid | 1 & !harmless, harmless: harmless & !1 }
    }

    /// What it means for the player that something is on the layers `bits`.
    pub fn collider(&self, bits: u32) -> Option<Collider> {
        match self.mask {
            Some(mask) => (bits & mask != 0).then_some(Collider::Solid),
            None if bits & self.solid != 0 => Some(Collider::Solid),
            None => (bits & !self.harmless != 0).then_some(Collider::Unsure),
        }
    }

    /// What to call the layers `bits`.
    pub fn name(&self, bits: u32) -> String {
        match self.names.iter().find(|(bit, _)| bits & bit != 0) {
            Some((_, name)) => name.clone(),
            None => format!("physics layer {}", bits.trailing_zeros() + 1),
        }
    }
}
