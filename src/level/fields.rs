//! Files with a cost or a height for each cell: a CSV, or for heights a grey PNG.

use std::path::Path;

use super::sheet;
use super::source::Source;
use crate::files::{self, FileError};
use crate::limits::{COSTS, HEIGHT, MAP_SIDE, SHEET_BYTES};
use crate::map::{Cell, Field};
use crate::picture::{Rows, SampleByte};

/// The channels of a grey pixel may differ by this much, as they do after a conversion between colour spaces.
const GREY_TOLERANCE: u8 = 3;

/// What a number for each cell stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quantity {
    Cost,
    Height {
        /// The height of a white pixel.
        white: f64,
    },
}

impl Quantity {
    /// A height that comes from no picture.
    pub(super) const HEIGHT: Self = Self::Height { white: 1.0 };

    /// What a cell has unless it is given something else.
    pub(super) fn plain(self) -> f64 {
        if self == Self::Cost { 1.0 } else { 0.0 }
    }

    /// `value`, or what is wrong with it, as the end of a sentence.
    pub(super) fn checked(self, value: f64) -> Result<f64, String> {
        let [least, most] = COSTS;
        match self {
            Self::Cost if value <= 0.0 => Err(format!("is {value}, but a cost must be above 0")),
            Self::Cost if !(least..=most).contains(&value) => {
                Err(format!("is {value:e}, past the limits of a cost, {least:e} and {most:e}"))
            }
            Self::Height { .. } if value.abs() > HEIGHT => {
                Err(format!("is {value:e}, past the limit of {HEIGHT} tiles up or down"))
            }
            // Adding zero turns -0 into 0.
            _ => Ok(value + 0.0),
        }
    }

    /// `field` with all of `named` on top that is not plain; nothing if all of the result is.
    pub(crate) fn combined(self, mut field: Field, named: Option<Field>) -> Option<Field> {
        if let Some(named) = named {
            for y in 0..field.size().y {
                for (value, &named) in field.row_mut(y).iter_mut().zip(named.row(y)) {
                    if named != self.plain() {
                        *value = named;
                    }
                }
            }
        }
        (field.range() != [self.plain(); 2]).then_some(field)
    }
}

/// Reads the file at `path`, which has a `quantity` for each cell of a map of `size`.
pub(crate) fn read(path: &Path, size: Cell, quantity: Quantity) -> Result<Field, FileError> {
    let mut source = Source::new(None);
    match (files::extension(path).as_str(), quantity) {
        ("csv" | "tsv" | "txt", _) => {
            let text = source.text(path, SHEET_BYTES)?;
            let rows = sheet::parse_numbers(&text, |value| quantity.checked(value))
                .map_err(|error| error.in_file(path))?;
            let found = Cell::new(rows.first().map_or(0, Vec::len) as i32, rows.len() as i32);
            check_size(path, found, size, "number")?;
            Ok(Field::from_rows(size, rows))
        }
        ("png", Quantity::Height { white }) => {
            source.admit(path)?;
            read_picture(path, size, white)
        }
        (_, Quantity::Cost) => Err(FileError::new(path, "the name of a file of costs ends in .csv")),
        _ => Err(FileError::new(path, "the name of a file of heights ends in .csv or .png")),
    }
}

fn check_size(path: &Path, found: Cell, size: Cell, unit: &str) -> Result<(), FileError> {
    if found == size {
        return Ok(());
    }
    let cause = format!(
        "it has {} x {} {unit}s, but the map has {} x {} cells, and each needs one {unit}",
        found.x, found.y, size.x, size.y
    );
    Err(FileError::new(path, cause))
}

fn read_picture(path: &Path, size: Cell, white: f64) -> Result<Field, FileError> {
    let mut high = Rows::open(path, MAP_SIDE, SampleByte::High)?;
    let [width, height] = high.size();
    check_size(path, Cell::new(width as i32, height as i32), size, "pixel")?;
    let mut low = high.is_16_bit().then(|| Rows::open(path, MAP_SIDE, SampleByte::Low)).transpose()?;
    let mut high_bytes = vec![[0; 4]; width as usize];
    let mut low_bytes = high_bytes.clone();
    let mut rows = Vec::new();
    for y in 0..height {
        high.read(high_bytes.as_flattened_mut())?;
        match &mut low {
            Some(low) => low.read(low_bytes.as_flattened_mut())?,
            None => low_bytes.copy_from_slice(&high_bytes),
        }
        let is_coloured = |&[red, green, blue, alpha]: &[u8; 4]| {
            alpha > 0 && red.max(green).max(blue) - red.min(green).min(blue) > GREY_TOLERANCE
        };
        if let Some(x) = high_bytes.iter().position(is_coloured) {
            return Err(FileError::new(
                path,
                format!("pixel [{x}, {y}] is not grey; save the heights as greyscale"),
            ));
        }
        // What is transparent has no height.
        let height_of = |(high, low): (&[u8; 4], &[u8; 4])| {
            let grey = if high[3] == 0 { 0 } else { u16::from_be_bytes([high[1], low[1]]) };
            f64::from(grey) / f64::from(u16::MAX) * white
        };
        rows.push(high_bytes.iter().zip(&low_bytes).map(height_of).collect());
    }
    Ok(Field::from_rows(size, rows))
}
