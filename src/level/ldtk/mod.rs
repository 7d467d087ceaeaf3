//! LDtk projects. Only the chosen level is parsed.
//!
//! Each layer has a grid of its own. The map takes the finest among the layers that give walls.

pub mod art;
mod layers;
mod project;

use std::path::Path;

use super::lookup::{self, shortened};
use super::source::{Budgets, Source};
use super::{Level, LevelError, Selection, json, walls};
use crate::files::{FileError, ParseError, Place};
use crate::map::Grid;
use project::{Project, StoredLayer, StoredLevel};

pub fn read(
    source: &mut Source,
    path: &Path,
    text: &str,
    selection: &Selection,
) -> Result<Level, LevelError> {
    let project = Project::parse(text, &mut Budgets::default().parts).map_err(|error| error.in_file(path))?;
    with_level(source, path, text, &project, selection.level.as_deref(), |reader, _| reader.read(selection))
}

/// Hands `read` the level of `project` that is `wanted`, from whichever file holds it.
fn with_level<T, E: From<FileError>>(
    source: &mut Source,
    path: &Path,
    text: &str,
    project: &Project,
    wanted: Option<&str>,
    read: impl FnOnce(&Reader, &StoredLevel) -> Result<T, E>,
) -> Result<T, E> {
    let names = &project.names;
    let index = match wanted {
        None => 0,
        Some(wanted) => lookup::find(names, wanted)
            .or_else(|| wanted.parse().ok().filter(|&index| index < names.len()))
            .ok_or_else(|| {
                let choices = lookup::listed(names);
                FileError::new(
                    path,
                    format_args!("no single level is named {wanted:?}; map.level can be {choices}"),
                )
            })?,
    };
    match &project.levels[index] {
        StoredLevel { layer_instances: None, external_rel_path: Some(relative), .. } => {
            let (path, text) = source.linked(path, relative)?;
            let level = json::parse(&text, &text).map_err(|error| error.in_file(&path))?;
            read(&Reader::new(&path, &text, &level, project)?, &level)
        }
        level => read(&Reader::new(path, text, level, project)?, level),
    }
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    project: &'a Project<'a>,
    /// From the top down, as the editor lists them.
    layers: Vec<StoredLayer<'a>>,
    /// Those that could give the map its grid, the finest IntGrid layer first. There is at least one.
    grids: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(
        path: &'a Path,
        text: &'a str,
        level: &StoredLevel<'a>,
        project: &'a Project,
    ) -> Result<Self, FileError> {
        let mut layers: Vec<StoredLayer> = vec![];
        let mut allowed = Budgets::default().layers;
        let listed = json::for_each(text, level.layer_instances, |layer| {
            layers.push(layer);
            allowed.spend(1)
        });
        listed.map_err(|error| error.in_file(path))?;
        for layer in &layers {
            let checked = Grid::check_size(layer.width.into(), layer.height.into());
            if let (Err(cause), true) = (checked, layer.kind != "Entities" || layers.len() == 1) {
                return Err(layer.fault(cause).in_file(path));
            }
            if layer.cell_px < 1.0 {
                return Err(layer.fault("its cells have no valid size").in_file(path));
            }
        }
        let is_usable = |&index: &usize| {
            Grid::check_size(layers[index].width.into(), layers[index].height.into()).is_ok()
        };
        let mut grids: Vec<usize> = (0..layers.len()).filter(is_usable).collect();
        grids.sort_by_key(|&index| {
            (layers[index].kind != "IntGrid", layers[index].kind == "Entities", layers[index].cell_px as u64)
        });
        if grids.is_empty() {
            let place = Place::Part(format!("level {:?}", shortened(&level.identifier)));
            return Err(ParseError::new(place, "it has no layer to take walls from").in_file(path));
        }
        Ok(Self { path, text, project, layers, grids })
    }

    fn read(&self, selection: &Selection) -> Result<Level, LevelError> {
        let first = self.grid_for(&selection.layers);
        match self.read_on(first, selection) {
            Ok(level) if self.differs(first, &level.wall_names) => {
                self.read_on(self.grid_for(&level.wall_names), selection)
            }
            Err(LevelError::Ambiguous(mut question)) => {
                for answer in
                    question.answers.iter_mut().filter(|answer| self.differs(first, &answer.selection.layers))
                {
                    answer.preview = self.read(&answer.selection)?.grid;
                }
                Err(question.into())
            }
            result => result,
        }
    }

    fn read_on(&self, grid: usize, selection: &Selection) -> Result<Level, LevelError> {
        let mut model = layers::build(self.text, &self.layers, &self.layers[grid], &self.project.definitions)
            .map_err(|error| error.in_file(self.path))?;
        model.levels.clone_from(&self.project.names);
        walls::decide(self.path, model, selection)
    }

    /// The layer whose grid the map has when `names` give the walls.
    fn grid_for(&self, names: &[String]) -> usize {
        let is_named = |&index: &usize| {
            let layer = &self.layers[index];
            let mut bare = names.iter().map(|name| name.rsplit(':').next().unwrap_or(name));
            layer.kind != "Entities"
                && bare.any(|name| name.split('/').next().unwrap_or(name).eq_ignore_ascii_case(&layer.name))
        };
        self.grids.iter().copied().find(is_named).unwrap_or(self.grids[0])
    }

    fn differs(&self, grid: usize, names: &[String]) -> bool {
        !self.layers[grid].has_grid_of(&self.layers[self.grid_for(names)])
    }
}
