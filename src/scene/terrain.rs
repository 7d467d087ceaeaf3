//! The values of the keys that give costs and heights: tables of names, and painted runs.

use std::ops::RangeInclusive;

use toml::Value;

use super::change::Change;
use super::value::SettingValue;
use crate::limits::MAP_SIDE;
use crate::map::{Cell, Painted};

/// A number for each of some names of things in a level, sorted by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedNumbers(pub Vec<(String, f64)>);

impl NamedNumbers {
    /// Gives `name` this number, or takes it out.
    pub fn set(&mut self, name: &str, number: Option<f64>) {
        self.0.retain(|(other, _)| other != name);
        self.0.extend(number.map(|number| (name.to_owned(), number)));
        self.0.sort_by(|a, b| a.0.cmp(&b.0));
    }
}

impl SettingValue for NamedNumbers {
    fn read(value: &Value, range: &RangeInclusive<f64>) -> Result<Self, String> {
        let Some(table) = value.as_table() else {
            return Err(format!(
                "must be a table such as {{ road = 0.5 }}, not {}",
                Change::describe(Some(value))
            ));
        };
        let entry = |(name, number): (&String, &Value)| match f64::read(number, range) {
            Ok(number) => Ok((name.clone(), number)),
            Err(cause) => Err(format!("of {name:?} {cause}")),
        };
        let mut entries = table.iter().map(entry).collect::<Result<Vec<_>, _>>()?;
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Self(entries))
    }

    fn write(&self) -> Option<Value> {
        let entries = self.0.iter().map(|(name, number)| (name.clone(), Value::Float(*number)));
        (!self.0.is_empty()).then(|| Value::Table(entries.collect()))
    }
}

impl SettingValue for Painted {
    fn read(value: &Value, range: &RangeInclusive<f64>) -> Result<Self, String> {
        let wrong_form = |found: &Value| {
            format!("must hold [x, y, value] or [x, y, last x, value], not {}", Change::describe(Some(found)))
        };
        let mut painted = Self::default();
        for (nth, run) in (1..).zip(value.as_array().ok_or_else(|| wrong_form(value))?) {
            let (x, y, last_x, number) = match run.as_array().map(Vec::as_slice) {
                Some([x, y, number]) => (x, y, x, number),
                Some([x, y, last_x, number]) => (x, y, last_x, number),
                _ => return Err(wrong_form(run)),
            };
            let in_item = |cause: String| format!("item {nth} {cause}");
            let coordinate =
                |value: &Value| i32::read(value, &(0.0..=f64::from(MAP_SIDE - 1))).map_err(in_item);
            let first = Cell::new(coordinate(x)?, coordinate(y)?);
            let last_x = coordinate(last_x)?;
            if last_x < first.x {
                return Err(wrong_form(run));
            }
            painted.set_run(first, last_x, Some(f64::read(number, range).map_err(in_item)?));
        }
        Ok(painted)
    }

    fn write(&self) -> Option<Value> {
        let run = |(Cell { x, y }, last_x, number): (Cell, i32, f64)| {
            let cells = [x, y].into_iter().chain((last_x > x).then_some(last_x));
            Value::Array(cells.map(Value::from).chain([number.into()]).collect())
        };
        Some(Value::Array(self.runs().map(run).collect()))
    }
}
