//! Grids of numbers, as spreadsheets save them and as Tiled exports them.

use glam::IVec2;

use super::Selection;
use super::lookup::shortened;
use super::model::{Collider, Labels, Model, Tile};
use super::numbers::{FLIP_BITS, whole_number};
use super::rows::ragged;
use super::tile_grid::{Palette, TileGrid};
use crate::files::{ParseError, Place};
use crate::limits::MAP_SIDE;
use crate::map::Grid;

/// A comma may be a decimal mark beside the separators before it, and a space is padding beside any.
const SEPARATORS: [u8; 5] = *b";\t|, ";

/// The rows or columns that the largest map may take up, with titles and margins.
const SIDE_WITH_PADDING: usize = MAP_SIDE as usize * 3 / 2;

/// The palette's keys for what is not a whole number from 0 up. -1 is Tiled's empty cell.
const MINUS_ONE: u64 = 1 << 32;
const OTHER_NUMBERS: u64 = MINUS_ONE + 1;
/// No tileset has this many tiles, so a larger number is not a tile with flip bits.
const TILE_NUMBERS: u32 = 1 << 24;

pub fn parse(text: &str, selection: &Selection) -> Result<Model, ParseError> {
    let mut palette = Palette::default();
    let slot = |field: &[u8]| {
        let key = match whole_number(field) {
            Some(value) => unflipped(value).unwrap_or(value).into(),
            None if field == b"-1" => MINUS_ONE,
            None => odd_key(field, !selection.values.is_empty())?,
        };
        palette.slot(key).map_err(|cause| format!("is {cause}"))
    };
    let rows = parse_rows(text, true, slot)?;
    let Some(first) = rows.first() else {
        return Err(ParseError::new(Place::Whole, "no rows of numbers; write 0 for floor and 1 for wall"));
    };
    let size = IVec2::new(first.len() as i32, rows.len() as i32);
    let empty = if palette.keys.contains(&MINUS_ONE) { MINUS_ONE } else { 0 };
    let tiles = palette.keys.iter().map(|&key| tile(key, key == empty)).collect();
    Ok(Model::flat("numbers", size, tiles, TileGrid::of_rows(rows)))
}

/// The rows of a grid of any numbers that pass `check`.
pub fn parse_numbers(
    text: &str,
    check: impl Fn(f64) -> Result<f64, String>,
) -> Result<Vec<Vec<f64>>, ParseError> {
    // A ramp counts up as column numbers do. The caller knows the size, which tells them apart.
    parse_rows(text, false, |field| match whole_number(field).map(f64::from).or_else(|| number(field)) {
        Some(value) => check(value),
        None if field.is_empty() => Err("is empty".into()),
        None => Err(no_number(field)),
    })
}

/// The rows of a grid, with each field as `cell_of` reads it. Its error is the end of a sentence.
fn parse_rows<T>(
    text: &str,
    refuses_column_numbers: bool,
    mut cell_of: impl FnMut(&[u8]) -> Result<T, String>,
) -> Result<Vec<Vec<T>>, ParseError> {
    // A grid that was copied from a Markdown page ends in a fence. The first one passes as a title.
    let text = text.trim_end().strip_suffix("```").unwrap_or(text);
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
    let mut sheet = Sheet { refuses_column_numbers, separator, margin: 0, rows: Vec::new() };
    while reader.read_byte_record(&mut record).map_err(|cause| ParseError::new(Place::Whole, cause))? {
        sheet.add(&record, &mut cell_of).map_err(|cause| {
            let line = line_at(text, record.position().map_or(0, csv::Position::byte) as usize);
            ParseError::new(Place::Line(line), cause)
        })?;
    }
    Ok(sheet.rows)
}

fn tile(key: u64, is_empty: bool) -> Tile {
    let id = match key {
        MINUS_ONE => "-1".into(),
        OTHER_NUMBERS => "fractions".into(),
        _ => key.to_string(),
    };
    let labels = Labels { collider: is_empty.then_some(Collider::Passable), ..Labels::default() };
    Tile { id, number: u32::try_from(key).ok(), labels, ..Tile::default() }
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
struct Sheet<T> {
    refuses_column_numbers: bool,
    separator: u8,
    /// Empty columns to the left of the grid.
    margin: usize,
    rows: Vec<Vec<T>>,
}

impl<T> Sheet<T> {
    /// Takes one row. The caller knows its line.
    fn add(
        &mut self,
        record: &csv::ByteRecord,
        mut cell_of: impl FnMut(&[u8]) -> Result<T, String>,
    ) -> Result<(), String> {
        let is_spaced = self.separator == b' ';
        let fields = record.iter().map(<[u8]>::trim_ascii).filter(|field| !(is_spaced && field.is_empty()));
        let Some(margin) = fields.clone().position(|field| !field.is_empty()) else { return Ok(()) };
        let end = fields.clone().count() - fields.clone().rev().take_while(|field| field.is_empty()).count();
        if self.rows.is_empty() {
            // A title, or the names of the columns.
            if fields.clone().all(|field| number(field).is_none()) {
                return Ok(());
            }
            if self.refuses_column_numbers && counts_columns(fields.clone().skip(margin).take(end - margin)) {
                return Err("this row looks like column numbers; remove it, and any row numbers".into());
            }
            self.margin = margin;
        }
        let width = self.rows.first().map_or(end - margin, Vec::len);
        Grid::check_size(width as u64, self.rows.len() as u64 + 1).map_err(|cause| cause.to_string())?;
        if margin < self.margin || end != self.margin + width {
            let ragged = ragged(end - margin.min(self.margin), width);
            return Err(format!("{ragged}; empty cells at either end do not count"));
        }
        let mut row = Vec::with_capacity(width);
        for (column, field) in (1..).zip(fields).skip(self.margin).take(width) {
            row.push(cell_of(field).map_err(|cause| format!("column {column} {cause}"))?);
        }
        self.rows.push(row);
        Ok(())
    }
}

/// The tile that `value` is a flipped form of.
fn unflipped(value: u32) -> Option<u32> {
    Some(value & !FLIP_BITS).filter(|&tile| tile < TILE_NUMBERS)
}

/// Whether a row is 0, 1, 2... or 1, 2, 3... for longer than chance would have it.
fn counts_columns<'a>(fields: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let counts_from = |first| fields.clone().zip(first..).all(|(field, n)| whole_number(field) == Some(n));
    (counts_from(0) || counts_from(1)) && fields.count() > 4
}

/// A number with either decimal mark.
fn number(field: &[u8]) -> Option<f64> {
    let field = str::from_utf8(field).ok()?;
    let parsed = || field.parse().or_else(|_| field.replace(',', ".").parse()).ok();
    (shortened(field) == field).then(parsed)?.filter(|n: &f64| n.is_finite())
}

fn no_number(field: &[u8]) -> String {
    format!("is {:?}, not a number", shortened(&String::from_utf8_lossy(field)))
}

/// The palette's key for a field that is not plain digits.
fn odd_key(field: &[u8], has_values: bool) -> Result<u64, String> {
    let Some(value) = number(field) else {
        if field.is_empty() {
            return Err("is empty; write 0 for floor".into());
        }
        return Err(no_number(field));
    };
    // Tiled writes a tile with its highest flip bit as a negative number.
    let flipped = unflipped((value as i32).cast_unsigned()).filter(|_| f64::from(value as i32) == value);
    if value == -1.0 {
        Ok(MINUS_ONE)
    } else if f64::from(value as u32) == value {
        Ok(unflipped(value as u32).unwrap_or(value as u32).into())
    } else if let Some(tile) = flipped {
        Ok(tile.into())
    } else if value < 0.0 && !has_values {
        Err(format!("is {value}, which could be wall or floor; list the walls in map.values"))
    } else {
        Ok(OTHER_NUMBERS)
    }
}
