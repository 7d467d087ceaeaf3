//! Maps drawn with one symbol a cell.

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

/// The lines that are not blank, without trailing space, whichever way they end.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let all = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(all.map(str::trim_end)).filter(|(_, line)| !line.is_empty())
}

/// As much of a name or a bad value as is worth keeping.
pub fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(120)]
}

/// Reads rows of `#` and `.`, as `map.rows` and plain text grids hold them.
pub fn parse_rows<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<Grid, ParseError> {
    Ok(plain_rows((1..).zip(rows))?.to_grid(false))
}

/// Reads a plain text grid, which may have a title.
pub fn parse(text: &str) -> Result<Canvas, ParseError> {
    // A first row with a slip in it is still mostly symbols, so it is reported, not skipped.
    let is_title = |line: &str| {
        line.contains(char::is_alphabetic) && line.matches(['#', '.']).count() * 2 < line.chars().count()
    };
    plain_rows(lines(text).skip_while(|(_, line)| is_title(line))).map_err(|fault| match fault.place {
        Place::Whole => {
            ParseError { cause: format!("{}; write rows of # (wall) and . (floor)", fault.cause), ..fault }
        }
        _ => fault,
    })
}

fn plain_rows<'a>(mut rows: impl Iterator<Item = Line<'a>>) -> Result<Canvas, ParseError> {
    let first = rows.next();
    let width = first.map_or(0, |(_, row)| row.chars().count());
    let mut canvas = Canvas::new(width, 1, first.map_or(Place::Whole, |(line, _)| Place::Line(line)))?;
    PLAIN.fill(canvas.row_mut(0), first.unwrap_or_default())?;
    for row in rows {
        PLAIN.fill(canvas.add_row(Place::Line(row.0))?, row)?;
    }
    Ok(canvas)
}

impl Legend {
    /// Reads one row into `cells`, which it has to fill exactly.
    pub fn fill(&self, cells: &mut [bool], (line, row): Line) -> Result<(), ParseError> {
        let mut is_wall = [None; 256];
        self.wall.bytes().for_each(|symbol| is_wall[usize::from(symbol)] = Some(true));
        self.floor.bytes().for_each(|symbol| is_wall[usize::from(symbol)] = Some(false));
        for (x, (cell, symbol)) in cells.iter_mut().zip(row.bytes()).enumerate() {
            *cell = is_wall[usize::from(symbol)].ok_or_else(|| {
                let (symbol, Self { wall, floor }) = (row[x..].chars().next().unwrap_or_default(), self);
                let cause = format!("{symbol:?} is neither wall ({wall}) nor floor ({floor})");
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
