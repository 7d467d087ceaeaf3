//! Choosing the layer that holds the walls, the same way for every editor.

use std::collections::HashSet;
use std::path::Path;

use super::canvas::Canvas;
use super::source::Budget;
use super::{Candidate, Level, LevelError, Selection};
use crate::files::{FileError, ParseError};
use crate::limits::LAYER_CELLS;
use crate::map::Grid;

/// A layer that a file offers as its walls.
pub struct Offer {
    /// Its name, after those of its groups and a `/`.
    pub name: String,
    /// Whether the file itself says that these are walls.
    pub marked: bool,
    /// How many cells have to be read to draw it.
    pub cells: u64,
}

/// Whether a layer or a property is plainly named for walls. "Wall tops" and "No collision" are not.
pub fn names_walls(name: &str) -> bool {
    const STEMS: [&str; 11] = [
        "collision",
        "collider",
        "collide",
        "collidable",
        "wall",
        "obstacle",
        "solid",
        "blocked",
        "blocker",
        "blocking",
        "impassable",
    ];
    const ENDINGS: [&str; 8] = ["", "layer", "map", "mask", "grid", "tiles", "objects", "shapes"];
    let letters: String =
        name.chars().filter(|c| c.is_alphabetic()).take(32).collect::<String>().to_lowercase();
    let mut endings = STEMS.iter().filter_map(|stem| letters.trim_start_matches("is").strip_prefix(stem));
    endings
        .any(|rest| ENDINGS.contains(&rest) || rest.strip_prefix('s').is_some_and(|r| ENDINGS.contains(&r)))
}

/// Numbers the names that repeat, so that each can be asked for.
pub fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let distinct = |(index, mut name): (usize, String)| {
        while !taken.insert(name.clone()) {
            name = format!("{name} ({index})");
        }
        name
    };
    names.into_iter().enumerate().map(distinct).collect()
}

/// The name that `wanted` is, or else the only one that it is but for letter case and groups.
pub fn find(names: &[String], wanted: &str) -> Option<usize> {
    let suffix = format!("/{}", wanted.to_lowercase());
    let mut near =
        (0..names.len()).filter(|&index| format!("/{}", names[index].to_lowercase()).ends_with(&suffix));
    names.iter().position(|name| name == wanted).or_else(|| near.next().filter(|_| near.next().is_none()))
}

/// Names for a message.
pub fn listed<'a>(mut names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let shown: Vec<String> = names.by_ref().take(40).map(|name| format!("{name:?}")).collect();
    let more = if names.len() > 0 { format!(" and {} more", names.len()) } else { String::new() };
    shown.join(", ") + &more
}

/// Asks for one of `layers`.
pub fn question<'a>(layers: impl ExactSizeIterator<Item = &'a String>, levels: &[String]) -> String {
    let ask =
        format!("it is not plain which layer holds the walls; set map.layer to one of {}", listed(layers));
    if levels.len() > 1 { format!("{ask} (map.level can be {})", listed(levels.iter())) } else { ask }
}

/// Picks one of `offers` and gives its index with the level that `draw` makes of it.
pub fn choose(
    path: &Path,
    offers: &[Offer],
    levels: Vec<String>,
    selection: &Selection,
    mut draw: impl FnMut(usize) -> Result<Canvas, ParseError>,
) -> Result<(usize, Level), LevelError> {
    let layers = distinct(offers.iter().map(|offer| offer.name.clone()));
    let mut cells = Budget::new(LAYER_CELLS, "cells in the layers that are read");
    let mut draw_all = |indices: Vec<usize>| -> Result<Vec<Drawn>, FileError> {
        cells.spend(indices.iter().map(|&index| offers[index].cells).sum()).map_err(|cause| {
            FileError::new(path, format_args!("{cause}; map.layer can be {}", listed(layers.iter())))
        })?;
        let drawn = |index| {
            let canvas = draw(index).map_err(|error| error.in_file(path))?;
            Ok(Drawn { index, has_walls: canvas.has_walls(), grid: canvas.to_grid(selection.invert) })
        };
        indices.into_iter().map(drawn).collect()
    };

    let Drawn { index, grid, .. } = if let Some(wanted) = &selection.layer {
        let index = find(&layers, wanted).ok_or_else(|| {
            let choices = listed(layers.iter());
            FileError::new(
                path,
                format_args!("no single layer is named {wanted:?}; map.layer can be {choices}"),
            )
        })?;
        draw_all(vec![index])?.remove(0)
    } else {
        let (marked, others): (Vec<_>, Vec<_>) = (0..offers.len()).partition(|&index| offers[index].marked);
        let any_marked = !marked.is_empty();
        let mut drawn = draw_all(marked)?;
        if !agree(&drawn) {
            drawn.extend(draw_all(others)?);
            // A marked layer that is empty does not make the scenery walls.
            let settled = !drawn.iter().any(|layer| layer.has_walls) || !any_marked && agree(&drawn);
            if !settled {
                let candidates = drawn
                    .into_iter()
                    .filter(|layer| layer.has_walls || offers[layer.index].marked)
                    .map(|layer| Candidate { layer: layers[layer.index].clone(), preview: layer.grid })
                    .collect();
                return Err(LevelError::Ambiguous { path: path.to_owned(), candidates, levels });
            }
        }
        drawn.swap_remove(drawn.iter().position(|layer| layer.has_walls).unwrap_or(0))
    };
    Ok((index, Level { layers, levels, ..grid.into() }))
}

struct Drawn {
    index: usize,
    has_walls: bool,
    grid: Grid,
}

/// Whether some of `layers` have walls, and those all have the same.
fn agree(layers: &[Drawn]) -> bool {
    let mut grids = layers.iter().filter(|layer| layer.has_walls).map(|layer| &layer.grid);
    grids.next().is_some_and(|first| grids.all(|grid| grid == first))
}
