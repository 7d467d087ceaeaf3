//! Rows of symbols that have to be exact, as scenes and Moving AI maps hold them.

use super::canvas::Canvas;
use crate::files::{ParseError, Place};
use crate::map::Grid;

/// A line's number, counted from 1, and its text.
pub type Line<'a> = (usize, &'a str);

/// The symbols of a format.
pub struct Legend {
    pub wall: &'static str,
    pub floor: &'static str,
}

const PLAIN: Legend = Legend { wall: "#", floor: "." };

/// The lines that are not blank, whichever way they end.
pub fn whole_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let all = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(all).filter(|(_, line)| !line.trim_end().is_empty())
}

/// The same without trailing space.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    whole_lines(text).map(|(number, line)| (number, line.trim_end()))
}

/// Reads rows of `#` and `.`, as `map.rows` holds them.
pub fn parse_rows<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<Grid, ParseError> {
    let mut rows = (1..).zip(rows);
    let first = rows.next();
    let width = first.map_or(0, |(_, row)| row.chars().count());
    let mut canvas = Canvas::new(width, 1, first.map_or(Place::Whole, |(line, _)| Place::Line(line)))?;
    PLAIN.fill(canvas.row_mut(0), first.unwrap_or_default())?;
    for row in rows {
        PLAIN.fill(canvas.add_row(Place::Line(row.0))?, row)?;
    }
    Ok(canvas.to_grid())
}

impl Legend {
    /// Reads one row into `cells`, which it has to fill exactly.
    pub fn fill(&self, cells: &mut [bool], (line, row): Line) -> Result<(), ParseError> {
        let mut is_wall = [None; 256];
        for (symbols, are_walls) in [(self.wall, true), (self.floor, false)] {
            for symbol in symbols.bytes() {
                is_wall[usize::from(symbol)] = Some(are_walls);
            }
        }
        for (x, (cell, symbol)) in cells.iter_mut().zip(row.bytes()).enumerate() {
            *cell = is_wall[usize::from(symbol)].ok_or_else(|| {
                let symbol = row[x..].chars().next().unwrap_or_default();
                let cause = format!("{symbol:?} is neither wall ({}) nor floor ({})", self.wall, self.floor);
                ParseError::new(Place::Column(line, x + 1), cause)
            })?;
        }
        if row.len() != cells.len() {
            return Err(ParseError::new(Place::Line(line), ragged(row.chars().count(), cells.len())));
        }
        Ok(())
    }
}

/// What is wrong with a row that is not as long as the others.
pub fn ragged(cells: usize, width: usize) -> String {
    format!("this row has {cells} cells, but the map is {width} wide")
}
