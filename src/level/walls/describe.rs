//! Putting a choice of walls into words.

use std::collections::BTreeSet;

use super::Walls;
use super::catalog::EntryId;
use super::plan::Switches;
use super::stance::Stance;
use crate::level::ItemKind;

/// The most names in one list.
const SHOWN: usize = 8;

impl Walls {
    /// What `switches` take for walls, in words.
    pub(super) fn describe(&self, switches: &Switches) -> String {
        let on: Vec<EntryId> = switches.on.iter().copied().filter(|id| !switches.off.contains(id)).collect();
        let mut words = if on.is_empty() { "nothing".to_owned() } else { self.labels(&on, "and") };
        if !on.is_empty() && !switches.off.is_empty() {
            words += &format!(", but not {}", self.labels(&switches.off, "or"));
        }
        if !switches.values.is_empty() {
            words += ", by map.values";
        }
        if switches.invert {
            words += ", inverted";
        }
        words
    }

    /// A list of entries as part of a sentence of one line.
    pub(super) fn labels(&self, ids: &[EntryId], conjunction: &str) -> String {
        let is_layer =
            |id: EntryId| self.catalog.entries[id].kind == ItemKind::Layer && !self.survey.model.is_flat;
        let layers = ids.iter().filter(|&&id| is_layer(id)).count();
        let mut ids = ids.to_vec();
        ids.sort_by_key(|&id| !is_layer(id));
        let mut phrases: Vec<String> = ids.iter().take(SHOWN).map(|&id| self.phrase(id)).collect();
        if layers > 0 {
            phrases[0].insert_str(0, if layers == 1 { "layer " } else { "layers " });
        }
        if ids.len() > SHOWN {
            phrases.push(format!("{} more", ids.len() - SHOWN));
        }
        joined(&phrases, conjunction).replace(char::is_control, " ")
    }

    fn phrase(&self, id: EntryId) -> String {
        let entry = &self.catalog.entries[id];
        let is_named_value = !entry.label.starts_with("Number ") && !entry.label.starts_with("Value ");
        match entry.kind {
            ItemKind::Layer if self.survey.model.is_flat && !entry.takes.is_empty() => {
                let values: Vec<EntryId> =
                    entry.takes.iter().map(|&piece| self.catalog.likes[piece]).collect();
                self.labels(&values, "and")
            }
            ItemKind::Layer => format!("{:?}", entry.name),
            ItemKind::SolidTiles if !entry.takes.is_empty() => {
                format!("tiles that are solid by {}", self.solid_by(id))
            }
            ItemKind::Value if is_named_value => entry.label.clone(),
            _ => entry.label[..1].to_lowercase() + &entry.label[1..],
        }
    }

    /// What makes the solid tiles solid.
    fn solid_by(&self, solid_tiles: EntryId) -> String {
        let reason = |&piece: &usize| match self.survey.pieces[piece].stance {
            Stance::Collider(_) => "their colliders".to_owned(),
            Stance::Shaped => "their shapes".to_owned(),
            _ => match &self.catalog.entries[self.catalog.likes[piece]] {
                entry if entry.kind == ItemKind::Tile => "a property".to_owned(),
                entry => entry.name.replacen(':', " ", 1),
            },
        };
        let reasons: BTreeSet<String> = self.catalog.entries[solid_tiles].takes.iter().map(reason).collect();
        joined(&reasons.into_iter().take(SHOWN).collect::<Vec<_>>(), "or")
    }
}

fn joined(phrases: &[String], conjunction: &str) -> String {
    match phrases.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => phrases.concat(),
    }
}
