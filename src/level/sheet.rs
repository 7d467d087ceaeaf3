//! Grids of numbers, as spreadsheets save them.

use super::canvas::Canvas;
use super::numbers::{WallValues, whole_number};
use super::text::{ragged, shortened};
use crate::files::{ParseError, Place};
use crate::limits::MAP_SIDE;

/// A comma may be a decimal mark beside the separators before it, and a space is padding beside any.
const SEPARATORS: [u8; 5] = *b";\t|, ";

/// The rows or columns that the largest map may take up, with titles and margins.
const SIDE_WITH_PADDING: usize = MAP_SIDE as usize * 3 / 2;

pub fn parse(text: &str, values: &WallValues) -> Result<Canvas, ParseError> {
    let separator = separator(text);
    // The reader keeps an offset for each field of a row, however many there are.
    let count = |symbol: u8| text.bytes().filter(|&byte| byte == symbol).count();
    if count(separator) > SIDE_WITH_PADDING.pow(2) || count(b'\n').max(count(b'\r')) > 4 * SIDE_WITH_PADDING {
        return Err(ParseError::new(Place::Whole, format_args!("past the limit of {MAP_SIDE} cells a side")));
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut record = csv::ByteRecord::new();
    let mut sheet = Sheet { values, separator, margin: 0, canvas: None };
    while reader.read_byte_record(&mut record).map_err(|cause| ParseError::new(Place::Whole, cause))? {
        sheet.add(&record).map_err(|fault| {
            let line = line_at(text, record.position().map_or(0, csv::Position::byte) as usize);
            ParseError { place: Place::Line(line), ..fault }
        })?;
    }
    sheet
        .canvas
        .ok_or_else(|| ParseError::new(Place::Whole, "no rows of numbers; write 0 for floor and 1 for wall"))
}

/// The separator of the last row, which unlike the first is not a title.
fn separator(text: &str) -> u8 {
    let row = text.rsplit(['\n', '\r']).find(|row| row.contains(|symbol: char| symbol.is_ascii_digit()));
    let row = row.unwrap_or_default().trim().as_bytes();
    SEPARATORS.into_iter().find(|separator| row.contains(separator)).unwrap_or(b',')
}

/// The line of the first row from `offset` on.
fn line_at(text: &str, offset: usize) -> usize {
    let rest = text[text.floor_char_boundary(offset)..].trim_start_matches(['\n', '\r']);
    let before = &text[..text.len() - rest.len()];
    before.matches('\n').count().max(before.matches('\r').count()) + 1
}

/// The rows read so far.
struct Sheet<'a> {
    values: &'a WallValues,
    separator: u8,
    /// Empty columns to the left of the grid.
    margin: usize,
    canvas: Option<Canvas>,
}

impl Sheet<'_> {
    /// Takes one row. The caller knows its line.
    fn add(&mut self, record: &csv::ByteRecord) -> Result<(), ParseError> {
        let fault = |cause| ParseError::new(Place::Whole, cause);
        let is_padding = |field: &[u8]| field.is_empty() && self.separator == b' ';
        let fields = record.iter().map(<[u8]>::trim_ascii).filter(|field| !is_padding(field));
        let Some(margin) = fields.clone().position(|field| !field.is_empty()) else { return Ok(()) };
        let end = fields.clone().count() - fields.clone().rev().take_while(|field| field.is_empty()).count();
        let cells = match &mut self.canvas {
            Some(canvas) => canvas.add_row(Place::Whole)?,
            // A title, or the names of the columns.
            None if fields.clone().all(|field| number(field).is_none()) => return Ok(()),
            None if counts_columns(fields.clone().skip(margin).take(end - margin)) => {
                return Err(fault(
                    "this row looks like column numbers; remove it, and any row numbers".into(),
                ));
            }
            None => {
                self.margin = margin;
                self.canvas.insert(Canvas::new(end - margin, 1, Place::Whole)?).row_mut(0)
            }
        };
        if margin < self.margin || end != self.margin + cells.len() {
            let ragged = ragged(end - margin.min(self.margin), cells.len());
            return Err(fault(format!("{ragged}; empty cells at either end do not count")));
        }
        for (cell, (column, field)) in cells.iter_mut().zip((1..).zip(fields).skip(self.margin)) {
            *cell = match whole_number(field) {
                Some(value) => self.values.contains(value),
                None => {
                    is_wall(field, self.values).map_err(|cause| fault(format!("column {column} {cause}")))?
                }
            };
        }
        Ok(())
    }
}

/// Whether a row is 0, 1, 2... or 1, 2, 3... for longer than chance would have it.
fn counts_columns<'a>(fields: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let counts_from = |first| fields.clone().zip(first..).all(|(field, n)| whole_number(field) == Some(n));
    (counts_from(0) || counts_from(1)) && fields.count() > 4
}

/// A number with either decimal mark.
fn number(field: &[u8]) -> Option<f64> {
    let field = str::from_utf8(field).ok()?;
    (shortened(field) == field).then(|| field.replace(',', ".").parse().ok())?.filter(|n: &f64| n.is_finite())
}

/// Judges a field that is not plain digits.
fn is_wall(field: &[u8], values: &WallValues) -> Result<bool, String> {
    match number(field) {
        None if field.is_empty() => Err("is empty; write 0 for floor".into()),
        None => Err(format!("is {:?}, not a number", shortened(&String::from_utf8_lossy(field)))),
        // Tile editors write -1 for an empty cell, and cost maps for a blocked one.
        Some(value) if value < 0.0 && !values.are_chosen() => {
            Err(format!("is {value}, which could be wall or floor; list the walls in map.values"))
        }
        Some(value) if f64::from(value as u32) == value => Ok(values.contains(value as u32)),
        Some(_) => Ok(!values.are_chosen()),
    }
}
