//! The list of what can be switched, and the selection that a switch leads to.

use std::collections::{HashMap, HashSet};

use super::Chosen;
use super::catalog::EntryId;
use super::plan::{Plan, Switches};
use crate::level::model::LayerKind;
use crate::level::names::Sense;
use crate::level::{Item, ItemKind, Selection};

impl Chosen {
    /// The entries that are worth showing, in the order of the catalog.
    pub(super) fn listed(walls: &super::Walls, plan: &Plan, switches: &Switches) -> Vec<EntryId> {
        let (survey, catalog) = (&walls.survey, &walls.catalog);
        let named: HashSet<&EntryId> = switches.on.iter().chain(&switches.off).collect();
        let is_listed = |&id: &EntryId| match &catalog.entries[id] {
            _ if named.contains(&id) => true,
            entry if entry.kind == ItemKind::Outside => entry.layer.is_some_and(|layer| {
                let facts = &survey.layers[layer];
                let is_floor = matches!(facts.sense, Sense::Floor | Sense::Walkable)
                    || survey.kind(layer) == LayerKind::Values;
                let is_full = facts.cells >= survey.model.size.element_product() as usize;
                plan.outside.contains(&layer) || is_floor && !is_full
            }),
            entry => !entry.takes.is_empty(),
        };
        (0..catalog.entries.len()).filter(is_listed).collect()
    }

    pub fn items(&self) -> Vec<Item> {
        let (survey, catalog, findings) = (&self.walls.survey, &self.walls.catalog, &self.walls.findings);
        let doubts: HashSet<&EntryId> = findings.doubts.iter().chain(&findings.asides).collect();
        // A layer often has the same members as the name of its objects, and those take long to count.
        let mut counts = HashMap::new();
        let item = |id: &EntryId| {
            let entry = &catalog.entries[*id];
            let cells = match entry.layer.filter(|_| entry.kind == ItemKind::Outside) {
                Some(layer) => {
                    (survey.model.size.element_product() as usize).saturating_sub(survey.layers[layer].cells)
                }
                None => *counts.entry(&entry.members).or_insert_with(|| survey.cells_of(&entry.members)),
            };
            Item {
                name: entry.name.clone(),
                kind: entry.kind,
                label: entry.label.clone(),
                cells,
                on: self.plan.is_on(catalog, *id),
                in_doubt: doubts.contains(id),
            }
        };
        self.listed.iter().map(item).collect()
    }

    /// The selection with the item at `index` switched, which changes as little else as it can.
    pub fn switched(&self, index: usize, on: bool) -> Selection {
        let (survey, catalog) = (&self.walls.survey, &self.walls.catalog);
        let id = self.listed[index];
        let entry = &catalog.entries[id];
        let is_done = |switches: &Switches| {
            let plan = Plan::new(survey, catalog, switches);
            if on {
                plan.is_on(catalog, id) && entry.takes.iter().all(|&p| plan.blocks(p))
            } else {
                !plan.is_on(catalog, id)
            }
        };
        let mut switches = self.switches.clone();
        switches.against(on).retain(|&other| other != id);
        if !is_done(&switches) {
            switches.against(!on).push(id);
        }
        if !is_done(&switches) {
            // More exact names still say otherwise.
            let members: HashSet<_> = entry.members.iter().collect();
            switches.against(on).retain(|&other| {
                let other = &catalog.entries[other];
                other.kind.rank() < entry.kind.rank()
                    || !other.members.iter().any(|piece| members.contains(piece))
            });
        }
        // No names at all would mean that the walls are found again.
        if switches.on.is_empty() {
            switches.on.push(id);
            switches.off.push(id);
        }
        for list in [&mut switches.on, &mut switches.off] {
            list.sort_unstable();
            list.dedup();
        }
        self.walls.selection(&switches, &self.selection)
    }
}

impl Switches {
    /// The names that speak against a piece being `on`.
    fn against(&mut self, on: bool) -> &mut Vec<EntryId> {
        if on { &mut self.off } else { &mut self.on }
    }
}
