//! Questions about walls that a file leaves in doubt, and their fair answers.

use std::fmt;
use std::path::PathBuf;

use super::Walls;
use super::catalog::EntryId;
use super::guesses;
use super::plan::{Plan, Switches};
use crate::level::{Selection, lookup};
use crate::map::Grid;

/// The most answers to one question. Any other choice can be made by name.
const ANSWERS: usize = 12;

/// Somebody has to say what blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The level file.
    pub path: PathBuf,
    /// What is asked, as a sentence.
    pub text: String,
    /// At least one, the likeliest first. Each gives both walls and floor, and no two give the same.
    pub answers: Vec<Answer>,
    /// What `map.level` could be.
    pub levels: Vec<String>,
}

/// One way to settle a [`Question`].
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// What it takes for walls, in words.
    pub label: String,
    /// What to read the level with.
    pub selection: Selection,
    /// The walls that this gives.
    pub preview: Grid,
}

impl Answer {
    /// The `key=value` of each `--set` that gives this answer, beside those that led to the question.
    pub fn assignments(&self) -> Vec<String> {
        let Selection { layers, passable, values, .. } = &self.selection;
        let mut assignments = vec![];
        match &layers[..] {
            [] => {}
            [name] if is_bare(name) => assignments.push(format!("map.layer={name}")),
            [name] => assignments.push(format!("map.layer={}", quoted(name))),
            names => assignments.push(format!("map.layer={}", list(names.iter().map(|name| quoted(name))))),
        }
        if !passable.is_empty() {
            assignments.push(format!("map.passable={}", list(passable.iter().map(|name| quoted(name)))));
        }
        if !values.is_empty() {
            assignments.push(format!("map.values={}", list(values.iter().map(u32::to_string))));
        }
        assignments
    }

    /// The same as words for a shell.
    pub fn arguments(&self) -> String {
        let argument = |assignment: String| {
            if assignment.contains(['"', '[']) {
                format!("--set '{assignment}'")
            } else {
                format!("--set {assignment}")
            }
        };
        self.assignments().into_iter().map(argument).collect::<Vec<_>>().join(" ")
    }
}

/// Whether neither a shell nor TOML would take `name` for anything but text.
fn is_bare(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-:/".contains(letter))
        && !["true", "false", "inf", "nan"].contains(&name)
}

/// A TOML string that can stand inside a shell's single quotes.
fn quoted(name: &str) -> String {
    serde_json::Value::from(name).to_string().replace('\'', "\\u0027").replace('\x7f', "\\u007f")
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} Add one of these:", self.path.display(), self.text)?;
        for answer in &self.answers {
            let walls = super::cells(answer.preview.wall_count());
            write!(f, "\n  {}\n      {}: {walls}", answer.arguments(), answer.label)?;
        }
        if self.levels.len() > 1 {
            write!(f, "\nmap.level can be {}", lookup::listed(&self.levels))?;
        }
        Ok(())
    }
}

impl std::error::Error for Question {}

impl Walls {
    /// The answers to whether `doubts` block beside what is on in `sure`.
    pub(super) fn answers_about(
        &self,
        sure: &Switches,
        doubts: &[EntryId],
        asked: &Selection,
    ) -> Vec<Answer> {
        let mut ways = vec![sure.clone(), sure.with(doubts)];
        ways.extend(doubts.iter().take(ANSWERS).map(|&doubt| sure.with(&[doubt])));
        if (3..ANSWERS).contains(&doubts.len()) {
            let all_but =
                |left_out: &EntryId| doubts.iter().copied().filter(|id| id != left_out).collect::<Vec<_>>();
            ways.extend(doubts.iter().map(|doubt| sure.with(&all_but(doubt))));
        }
        self.fair(ways, asked)
    }

    /// The answers for a level that says nothing plain about its walls.
    pub(super) fn open_answers(&self, base: &Switches, asked: &Selection) -> Vec<Answer> {
        let (survey, catalog) = (&self.survey, &self.catalog);
        let mut ways = guesses::by_layer(survey, catalog, base);
        // Where much of a grid of numbers is empty, all the other numbers may well be walls.
        if survey.model.is_flat && survey.model.tiles.iter().any(|tile| tile.number.is_some()) {
            let all = base.with(&[0]);
            let walls = Plan::new(survey, catalog, &all).paint(survey);
            if 4 * walls.count() <= 3 * walls.cells().len() {
                ways.insert(0, all);
            }
        }
        if !self.findings.doubts.is_empty() {
            ways.push(base.with(&self.findings.doubts));
        }
        // A layer that is named for walls but leaves no floor, or that is the whole level, has both in it.
        let mut layers = guesses::candidates(survey);
        layers.sort_by_key(|&layer| !survey.layers[layer].sense.blocks());
        for &layer in layers.iter().take(2) {
            if layers.len() == 1
                || layers.len() == 2 && !guesses::is_thin(survey, layer)
                || survey.layers[layer].sense.blocks()
            {
                ways.extend(guesses::by_tile(survey, catalog, layer, base));
            }
        }
        ways.extend(layers.iter().filter(|_| !survey.model.is_flat).map(|&layer| base.with(&[layer])));
        self.fair(ways, asked)
    }

    /// Those of `ways` that give both walls and floor, without repeats.
    fn fair(&self, mut ways: Vec<Switches>, asked: &Selection) -> Vec<Answer> {
        ways.retain(|way| !way.on.is_empty());
        ways.dedup();
        let mut answers: Vec<Answer> = vec![];
        for mut way in ways.into_iter().take(2 * ANSWERS) {
            way.on.sort_unstable();
            let walls = Plan::new(&self.survey, &self.catalog, &way).paint(&self.survey);
            let preview = walls.to_grid();
            let is_fair = (1..walls.cells().len()).contains(&preview.wall_count());
            if is_fair && answers.iter().all(|answer| answer.preview != preview) {
                answers.push(Answer {
                    label: self.describe(&way),
                    selection: self.answer_selection(&way, asked),
                    preview,
                });
            }
            if answers.len() == ANSWERS {
                break;
            }
        }
        answers
    }

    /// Bare numbers are chosen by `map.values`, which is shorter than their names.
    fn answer_selection(&self, way: &Switches, asked: &Selection) -> Selection {
        let number = |&id: &EntryId| match self.catalog.entries[id].members[..] {
            [piece] if id != 0 && self.survey.model.is_flat => self.survey.number(piece),
            _ => None,
        };
        match way.on.iter().map(number).collect::<Option<Vec<u32>>>() {
            Some(values) => Selection { values, ..asked.clone() },
            None => self.selection(way, asked),
        }
    }
}
