//! Maps typed with one symbol a cell, as the makers of roguelikes and mazes do.

use std::collections::HashSet;

use glam::IVec2;

use super::model::{Collider, Labels, Model, Tile};
use super::rows::{Line, whole_lines};
use super::tile_grid::{Palette, Slot, TileGrid};
use super::{Selection, sheet};
use crate::files::{ParseError, Place};
use crate::limits::MAP_SIDE;
use crate::map::Grid;

/// Doors, stairs, grass and things to pick up.
const FLOOR: &str = ".·0 _,'`/\\<>$!?*%)([]=\"&:;";
/// What stands for the cells beyond the end of a short row.
const BEYOND: char = '\0';

pub fn parse(text: &str, selection: &Selection) -> Result<Model, ParseError> {
    let mut rows = map_rows(text)?;
    if rows.iter().all(|(_, row)| is_list_of_numbers(row)) {
        return sheet::parse(text, selection);
    }
    let indent = rows.iter().map(|(_, row)| row.len() - row.trim_start_matches([' ', '\t']).len()).min();
    for (_, row) in &mut rows {
        *row = &row[indent.unwrap_or(0)..];
    }
    let step = if rows.iter().all(|(_, row)| is_spaced_out(row)) { 2 } else { 1 };
    // Spaces at the end of a row are floor only in a map that uses spaces for floor.
    let uses_spaces = step == 1 && rows.iter().any(|(_, row)| row.trim().contains(' '));
    let lengths = rows.iter().map(|&(line, row)| (row.trim_end().chars().count().div_ceil(step), line));
    let (width, widest) = lengths.max().unwrap_or_default();
    Grid::check_size(width as u64, rows.len() as u64)
        .map_err(|cause| ParseError::new(Place::Line(widest), cause))?;

    let mut palette = Palette::default();
    let mut cells = vec![];
    for (line, row) in rows {
        let row = if uses_spaces { row } else { row.trim_end() };
        cells.push(
            slots(row, step, width, &mut palette)
                .map_err(|(x, cause)| ParseError::new(Place::Column(line, x + 1), cause))?,
        );
    }
    let symbols: Vec<char> = palette.keys.iter().filter_map(|&key| char::from_u32(key as u32)).collect();
    let used: HashSet<char> = symbols.iter().copied().collect();
    // A space is a cell with nothing in it: floor, or the void where dots are the floor.
    if let Some(space) = symbols.iter().position(|&symbol| symbol == ' ') {
        for slot in cells.iter_mut().flatten().filter(|slot| usize::from(**slot) == space + 1) {
            *slot = 0;
        }
    }
    let size = IVec2::new(width as i32, cells.len() as i32);
    let tiles = symbols.iter().map(|&symbol| tile(symbol, &used)).collect();
    Ok(Model::flat("symbols", size, tiles, TileGrid::of_rows(cells)))
}

/// The lines of the map, without a title above it or a legend below it.
fn map_rows(text: &str) -> Result<Vec<Line<'_>>, ParseError> {
    let unfenced = whole_lines(text).filter(|(_, line)| !line.starts_with("```"));
    let mut lines = unfenced.skip_while(|(_, line)| is_title(line)).peekable();
    let mut rows = vec![];
    while let Some(row) = lines.next_if(|(_, line)| !is_prose(line)) {
        if rows.len() == MAP_SIDE as usize {
            return Err(ParseError::new(
                Place::Line(row.0),
                format_args!("past the limit of {MAP_SIDE} cells a side"),
            ));
        }
        rows.push(row);
    }
    if rows.is_empty() {
        return Err(ParseError::new(
            Place::Whole,
            "the map has no cells; write rows of # (wall) and . (floor)",
        ));
    }
    let prose = lines.next();
    match prose.filter(|_| lines.any(|(_, line)| !is_title(line))) {
        Some((line, _)) => {
            Err(ParseError::new(Place::Line(line), "there is text between the rows; keep one map in a file"))
        }
        None => Ok(rows),
    }
}

fn is_mostly_other_symbols(line: &str) -> bool {
    // Most rows have no byte that could be a letter, which is far quicker to find out.
    line.bytes().fold(0, u8::max) >= b'A'
        && line.contains(char::is_alphabetic)
        && line.matches(['#', '.']).count() * 2 < line.trim().chars().count()
}

/// Whether a line has a word in it, and is not closed by a wall at either end as a row is.
fn is_prose(line: &str) -> bool {
    let is_word = |run: &str| {
        run.contains(char::is_lowercase) && run.chars().take(16).collect::<HashSet<char>>().len() >= 3
    };
    let is_walled = line.trim().starts_with(['#', '|']) && line.trim().ends_with(['#', '|']);
    !is_walled
        && is_mostly_other_symbols(line)
        && line.split(|letter: char| !letter.is_alphabetic()).any(is_word)
}

fn is_title(line: &str) -> bool {
    let line = line.trim();
    let is_comment = line.starts_with("# ") && line.ends_with(" #") && is_prose(line.trim_matches('#'));
    is_comment
        || is_prose(line)
        || is_mostly_other_symbols(line) && line.chars().next() != line.chars().last()
}

fn is_list_of_numbers(row: &str) -> bool {
    const SEPARATORS: [char; 4] = [',', ';', ' ', '\t'];
    row.chars().all(|symbol| symbol.is_ascii_digit() || symbol == '-' || SEPARATORS.contains(&symbol))
        && row.trim().contains(SEPARATORS)
        && row.contains(|symbol: char| symbol.is_ascii_digit())
}

/// Whether a row has a space after each symbol, to make its cells look square.
fn is_spaced_out(row: &str) -> bool {
    row.trim_end().len() > 1
        && row.trim_end().chars().skip(1).step_by(2).all(|symbol| symbol == ' ' || symbol == '\t')
}

/// The cells of a row. A fault comes with its column.
fn slots(row: &str, step: usize, width: usize, palette: &mut Palette) -> Result<Vec<Slot>, (usize, String)> {
    // Nearly every row is plain ASCII with symbols that have been seen, which takes one look a cell.
    if step == 1 && row.len() == width && row.is_ascii() {
        let slots: Vec<Slot> = row.bytes().map(|symbol| palette.known(symbol)).collect();
        if !slots.contains(&0) && !row.contains(BEYOND) {
            return Ok(slots);
        }
    }
    let mut slots = Vec::with_capacity(width);
    for (x, symbol) in row.chars().enumerate().filter(|(x, _)| step == 1 || x % 2 == 0).take(width) {
        if symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER {
            return Err((
                x,
                format!("{symbol:?} is not a symbol of a map; save it as UTF-8, with spaces for tabs"),
            ));
        }
        slots.push(palette.slot(symbol.into()).map_err(|cause| (x, cause))?);
    }
    if slots.len() < width {
        slots.resize(width, palette.slot(BEYOND.into()).map_err(|cause| (row.len(), cause))?);
    }
    Ok(slots)
}

/// What `symbol` means in a map that is made of the symbols in `used`.
fn tile(symbol: char, used: &HashSet<char>) -> Tile {
    let has_hashes = used.contains(&'#');
    let has_lines = used.contains(&'|') && used.contains(&'-');
    let has_digits = used.iter().any(|other| ('2'..='9').contains(other));
    let only_without = |other: char, name| if used.contains(&other) { "" } else { name };
    let name = match symbol {
        'S' => "start",
        'G' => "goal",
        '@' => "player spawn",
        'P' | '<' => "spawn",
        '>' => only_without('G', "finish"),
        _ => "",
    };
    let collider = match symbol {
        // In Rogue, rooms are drawn with lines, and `#` is a corridor.
        '#' if has_lines => Collider::Unsure,
        '#' | BEYOND | '█' | '■' | '▓' | '─'..='╿' => Collider::Solid,
        '|' | '-' if has_lines || !has_hashes => Collider::Solid,
        '+' if has_lines && !has_hashes && !used.contains(&'.') => Collider::Solid,
        '+' if has_lines && !has_hashes => Collider::Unsure,
        '1' if !has_hashes => Collider::Solid,
        'X' | 'x' | 'W' if !has_hashes && !has_digits && !used.contains(&'1') => Collider::Solid,
        '+' | 'S' | 'G' | '@' | 'P' => Collider::Passable,
        '*' | '%' | '=' if !has_hashes => Collider::Unsure,
        _ if FLOOR.contains(symbol) => Collider::Passable,
        // Small letters are monsters, but for those that often stand for trees, water or walls.
        'a'..='z' if has_hashes && !"otwx".contains(symbol) => Collider::Passable,
        _ => Collider::Unsure,
    };
    let id = if symbol == BEYOND { "beyond a short row".to_owned() } else { symbol.to_string() };
    Tile { id, labels: Labels { collider: Some(collider), ..Labels::named(name) }, ..Tile::default() }
}
