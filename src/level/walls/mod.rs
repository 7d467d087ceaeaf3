//! Deciding what blocks, the same way for every format.
//!
//! A [`survey`] notes what each piece of a model says, and a [`catalog`] names all that can be switched.
//! The [`evidence`] or the user picks names, and a [`plan`] turns those into walls.

mod catalog;
mod describe;
mod doubts;
mod evidence;
mod explain;
mod footprint;
mod guesses;
mod plan;
mod question;
mod stance;
mod survey;
mod switch;
mod terrain;

use std::path::Path;
use std::sync::Arc;

use super::fields::Quantity;
use super::model::{LayerKind, Model};
use super::{Choices, ItemKind, Level, LevelError, Selection, ends, lookup, play_area};
use crate::files::FileError;
use catalog::{Catalog, EntryId};
use evidence::Findings;
use plan::{Plan, Switches};
pub use question::{Answer, Question};
use survey::Survey;
use terrain::Assignment;

/// All that a level could have for walls.
#[derive(PartialEq)]
pub struct Walls {
    survey: Survey,
    catalog: Catalog,
    findings: Findings,
}

/// A level with its walls chosen.
#[derive(PartialEq)]
pub struct Chosen {
    walls: Arc<Walls>,
    selection: Selection,
    switches: Switches,
    plan: Plan,
    /// The entry of each of the level's items.
    listed: Vec<EntryId>,
}

/// The level that `selection` makes of `model`, which was read from `path`.
pub fn decide(path: &Path, model: Model, selection: &Selection) -> Result<Level, LevelError> {
    let in_file = |cause: String| FileError::new(path, cause);
    let mut survey = Survey::of(model).map_err(in_file)?;
    let mut catalog = Catalog::of(&survey);
    let costs =
        Assignment::new(&survey, &catalog, "map.costs", &selection.costs, Quantity::Cost).map_err(in_file)?;
    let heights = Assignment::new(&survey, &catalog, "map.heights", &selection.heights, Quantity::HEIGHT)
        .map_err(in_file)?;
    if costs.open_named(&mut survey) | heights.open_named(&mut survey) {
        catalog = Catalog::of(&survey);
    }
    let [costs, heights] = [costs, heights].map(|assignment| assignment.paint(&survey));
    let findings = evidence::weigh(&survey, &catalog);
    Ok(Level { costs, heights, ..Arc::new(Walls { survey, catalog, findings }).level(path, selection)? })
}

/// A count of cells, in words.
pub fn cells(count: usize) -> String {
    if count == 1 { "1 cell".into() } else { format!("{count} cells") }
}

impl Walls {
    fn level(self: Arc<Self>, path: &Path, selection: &Selection) -> Result<Level, LevelError> {
        let (mut switches, unknown) = self.look_up(selection).map_err(|cause| FileError::new(path, cause))?;
        let was_found = switches.on.is_empty();
        if was_found {
            switches.on = self.find(path, &switches, selection)?;
        }
        let (survey, catalog) = (&self.survey, &self.catalog);
        let plan = Plan::new(survey, catalog, &switches);
        let canvas = plan.paint(survey);
        let [start, goal] = ends::choose(&survey.markers(), &canvas);
        let ends: Vec<_> = start.into_iter().chain(goal).collect();
        let grid = canvas.to_grid();
        // With no end and no bare cell there is no void, which saves several passes over a large map.
        let void = if ends.is_empty() && survey.has_full_layer() {
            grid.cleared()
        } else {
            play_area::void(&canvas, &plan::art(survey), &ends).to_grid()
        };

        let mut summary = format!("Walls: {} ({})", self.describe(&switches), cells(grid.wall_count()));
        if was_found && !self.findings.asides.is_empty() {
            summary += &format!("; not taken: {}", self.labels(&self.findings.asides, "and"));
        }
        for note in &survey.model.notes {
            summary += &format!("; {note}");
        }
        if !unknown.is_empty() {
            summary += &format!("; not in this level: {}", lookup::listed(&unknown));
        }
        let giving: Vec<EntryId> =
            switches.on.iter().copied().filter(|id| !switches.off.contains(id)).collect();
        let (wall_names, listed) = (catalog.names(&giving), Chosen::listed(&self, &plan, &switches));
        let chosen = Chosen { walls: self.clone(), selection: selection.clone(), switches, plan, listed };
        Ok(Level {
            grid,
            void,
            costs: None,
            heights: None,
            start,
            goal,
            origin: survey.model.origin,
            units: survey.model.units,
            files: vec![],
            levels: survey.model.levels.clone(),
            wall_names,
            summary,
            items: chosen.items().into(),
            choices: Choices(Some(Arc::new(chosen))),
        })
    }

    /// The entries that `selection` names, and the names of tiles and the like that the level no longer has.
    fn look_up(&self, selection: &Selection) -> Result<(Switches, Vec<String>), String> {
        let mut switches =
            Switches { values: selection.values.clone(), invert: selection.invert, ..Switches::default() };
        switches.values.sort_unstable();
        if self.survey.model.tiles.iter().all(|tile| tile.number.is_none()) && self.survey.model.is_flat {
            switches.values.clear();
        }
        let mut unknown = vec![];
        for (names, entries) in
            [(&selection.layers, &mut switches.on), (&selection.passable, &mut switches.off)]
        {
            for name in names {
                match self.catalog.find(name) {
                    Some(entry) => entries.push(entry),
                    None => unknown.push(name.clone()),
                }
            }
        }
        let is_fatal = |name: &&String| {
            selection.layers.contains(name) && (switches.on.is_empty() || !name.contains(':'))
        };
        match unknown.iter().find(is_fatal).filter(|_| !self.survey.model.is_flat) {
            Some(name) => {
                let entries = self
                    .catalog
                    .entries
                    .iter()
                    .filter(|e| !matches!(e.kind, ItemKind::Outside | ItemKind::Tile));
                let names: Vec<String> = entries.map(|entry| entry.name.clone()).collect();
                Err(format!("no single layer is named {name:?}; map.layer can be {}", lookup::listed(&names)))
            }
            None => Ok((switches, unknown)),
        }
    }

    /// What to take for walls when the user has named nothing, or the question to ask.
    fn find(&self, path: &Path, base: &Switches, asked: &Selection) -> Result<Vec<EntryId>, Question> {
        let Findings { sure, doubts, .. } = &self.findings;
        let question = |text: String, answers: Vec<Answer>| Question {
            path: path.to_owned(),
            text,
            answers,
            levels: self.survey.model.levels.clone(),
        };
        if !base.values.is_empty() {
            return Ok(self.layers_with_values(&base.values));
        }
        // To invert is to say that the one layer marks the floor, which needs no finding out.
        if let ([layer], true) = (&self.layers_to_invert()[..], base.invert) {
            return Ok(vec![*layer]);
        }
        if !sure.is_empty() && self.leaves_floor(sure) {
            let doubts: Vec<EntryId> = doubts.iter().copied().filter(|id| !base.off.contains(id)).collect();
            let answers =
                if doubts.is_empty() { vec![] } else { self.answers_about(&base.with(sure), &doubts, asked) };
            if answers.len() < 2 {
                return Ok(sure.clone());
            }
            return Err(question(
                format!("The file does not say whether these block: {}.", self.labels(&doubts, "and")),
                answers,
            ));
        }
        if let Some(layer) = guesses::only_layer(&self.survey, &self.catalog) {
            return Ok(vec![layer]);
        }
        match self.open_answers(base, asked) {
            answers if answers.is_empty() => Ok(sure.clone()),
            answers if self.survey.model.is_flat => {
                Err(question("The file does not say which of its values are walls.".into(), answers))
            }
            answers => Err(question("The file does not say what the walls are.".into(), answers)),
        }
    }

    fn leaves_floor(&self, on: &[EntryId]) -> bool {
        let plan = Plan::new(&self.survey, &self.catalog, &Switches::default().with(on));
        let blocking = self.survey.pieces.iter().enumerate().filter(|&(id, _)| plan.blocks(id));
        let cells: usize = blocking.map(|(_, piece)| piece.cells * piece.footprint.len().max(1)).sum();
        // Counting is enough for nearly every level, and much quicker than painting.
        let is_too_few = plan.outside.is_empty() && cells < self.survey.model.size.element_product() as usize;
        is_too_few || plan.paint(&self.survey).cells().contains(&false)
    }

    /// The layers that `map.values` is about: of those that hold any, the ones named for walls, or else all.
    fn layers_with_values(&self, values: &[u32]) -> Vec<EntryId> {
        let survey = &self.survey;
        let is_chosen =
            |piece| survey.number(piece).is_some_and(|number| values.binary_search(&number).is_ok());
        let gives_walls = |layer: usize| match survey.kind(layer) {
            LayerKind::Objects => survey.layers[layer].sense.blocks() && survey.layers[layer].cells > 0,
            _ => survey.placed(layer).any(is_chosen),
        };
        let mut layers: Vec<usize> = (0..survey.layers.len()).collect();
        let tests: [&dyn Fn(usize) -> bool; 2] = [&gives_walls, &|layer| survey.layers[layer].sense.blocks()];
        layers.retain(|&layer| survey.kind(layer) != LayerKind::Objects || gives_walls(layer));
        for test in tests {
            if layers.iter().any(|&layer| test(layer)) {
                layers.retain(|&layer| test(layer));
            }
        }
        layers
    }

    fn layers_to_invert(&self) -> Vec<usize> {
        let entries = self.findings.sure.iter().map(|&id| &self.catalog.entries[id]);
        match &entries.collect::<Vec<_>>()[..] {
            [] => guesses::candidates(&self.survey),
            [entry] if entry.kind == ItemKind::Outside => entry.layer.into_iter().collect(),
            _ => vec![],
        }
    }

    fn selection(&self, switches: &Switches, asked: &Selection) -> Selection {
        Selection {
            layers: self.catalog.names(&switches.on),
            passable: self.catalog.names(&switches.off),
            ..asked.clone()
        }
    }
}
