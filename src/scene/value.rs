//! How each type of setting is read from TOML, checked, and written back.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use glam::{DVec2, DVec3};
use toml::Value;

use super::change::Change;
use crate::choice::Choice;
use crate::files::Place;
use crate::level::parse_rows;
use crate::limits::{KEYS, MAP_SIDE};
use crate::map::{Cell, Cells, Grid};
use crate::style::{EmbeddedTexture, Keys, Position, PositionError, Rgb, TextureSource, Width};

type Range = RangeInclusive<f64>;

/// The kind of value that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Any number in its range.
    Number,
    /// A whole number in its range.
    Whole,
    /// True or false.
    Switch,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// A colour.
    Color,
    /// Colour keys.
    Gradient,
    /// Opacity keys.
    OpacityCurve,
    /// Width keys.
    WidthCurve,
    /// A built-in texture or a PNG.
    Texture,
    /// Text, a list or anything else that is typed as in a scene file.
    Typed,
}

/// A type that a key can have.
pub(super) trait SettingValue: Sized {
    const CONTROL: Control = Control::Typed;

    /// The error completes a sentence that starts with the key.
    fn read(value: &Value, range: &Range) -> Result<Self, String>;
    fn write(&self) -> Option<Value>;
}

fn expected(what: impl std::fmt::Display, found: &Value) -> String {
    format!("must be {what}, not {}", Change::describe(Some(found)))
}

fn list<T: SettingValue, C: FromIterator<T>>(value: &Value, range: &Range) -> Result<C, String> {
    let items = value.as_array().ok_or_else(|| expected("a list in square brackets", value))?;
    (1..)
        .zip(items)
        .map(|(nth, item)| T::read(item, range).map_err(|cause| format!("item {nth} {cause}")))
        .collect()
}

fn written<'a, T: SettingValue + 'a>(items: impl IntoIterator<Item = &'a T>) -> Option<Value> {
    Some(Value::Array(items.into_iter().filter_map(SettingValue::write).collect()))
}

impl SettingValue for f64 {
    const CONTROL: Control = Control::Number;

    fn read(value: &Value, range: &Range) -> Result<Self, String> {
        match value.as_float().or(value.as_integer().map(|whole| whole as Self)) {
            Some(number) if !number.is_finite() => Err(expected("a finite number", value)),
            Some(number) if range.contains(&number) => Ok(number),
            _ => Err(expected(format_args!("a number from {} to {}", range.start(), range.end()), value)),
        }
    }

    fn write(&self) -> Option<Value> {
        Some(Value::Float(*self))
    }
}

macro_rules! whole_settings {
    ($($Type:ty),+) => {$(
        impl SettingValue for $Type {
            const CONTROL: Control = Control::Whole;

            fn read(value: &Value, range: &Range) -> Result<Self, String> {
                let whole = f64::read(value, range).ok().filter(|number| number.fract() == 0.0);
                let wanted = || format!("a whole number from {} to {} (the limit)", range.start(), range.end());
                whole.map(|number| number as Self).ok_or_else(|| expected(wanted(), value))
            }

            fn write(&self) -> Option<Value> {
                Some(Value::from(*self))
            }
        }
    )+};
}
whole_settings!(u32, i32);

impl SettingValue for bool {
    const CONTROL: Control = Control::Switch;

    fn read(value: &Value, _: &Range) -> Result<Self, String> {
        value
            .as_bool()
            .or_else(|| value.as_str()?.to_lowercase().parse().ok())
            .ok_or_else(|| expected("true or false", value))
    }

    fn write(&self) -> Option<Value> {
        Some(Value::Boolean(*self))
    }
}

impl SettingValue for String {
    fn read(value: &Value, _: &Range) -> Result<Self, String> {
        match value {
            Value::String(text) => Ok(text.clone()),
            Value::Integer(number) => Ok(number.to_string()),
            _ => Err(expected("text in quotes", value)),
        }
    }

    fn write(&self) -> Option<Value> {
        Some(self.as_str().into())
    }
}

impl SettingValue for PathBuf {
    fn read(value: &Value, range: &Range) -> Result<Self, String> {
        // Forward slashes work everywhere, so a scene from one system opens on another.
        Ok(String::read(value, range)?.replace('\\', "/").into())
    }

    fn write(&self) -> Option<Value> {
        Some(self.to_string_lossy().replace('\\', "/").into())
    }
}

impl SettingValue for TextureSource {
    const CONTROL: Control = Control::Texture;

    fn read(value: &Value, range: &Range) -> Result<Self, String> {
        if value.as_str() == Some(Self::ARROW) {
            Ok(Self::Arrow)
        } else if let Some(url) = value.as_str().filter(|text| text.starts_with(EmbeddedTexture::PREFIX)) {
            let texture =
                EmbeddedTexture::parse(url).ok_or("must be data:image/png;base64, and then the data")?;
            Ok(Self::Embedded(texture.into()))
        } else {
            PathBuf::read(value, range).map(Self::File)
        }
    }

    fn write(&self) -> Option<Value> {
        match self {
            Self::Arrow => Some(Self::ARROW.into()),
            Self::File(path) => path.write(),
            Self::Embedded(texture) => Some(texture.to_string().into()),
        }
    }
}

impl<T: Choice> SettingValue for T {
    const CONTROL: Control = Control::Choice(T::NAMES);

    fn read(value: &Value, _: &Range) -> Result<Self, String> {
        let named = |choice: &T| value.as_str().is_some_and(|name| name.eq_ignore_ascii_case(choice.name()));
        T::ALL
            .iter()
            .copied()
            .find(named)
            .ok_or_else(|| expected(format_args!("one of {}", T::NAMES.join(", ")), value))
    }

    fn write(&self) -> Option<Value> {
        Some(self.name().into())
    }
}

impl SettingValue for Rgb {
    const CONTROL: Control = Control::Color;

    fn read(value: &Value, _: &Range) -> Result<Self, String> {
        value
            .as_str()
            .and_then(|text| text.parse().ok())
            .ok_or_else(|| expected("a colour such as \"#20c0ff\"", value))
    }

    fn write(&self) -> Option<Value> {
        Some(self.to_string().into())
    }
}

impl<T: SettingValue> SettingValue for Option<T> {
    const CONTROL: Control = T::CONTROL;

    fn read(value: &Value, range: &Range) -> Result<Self, String> {
        T::read(value, range).map(Some)
    }

    fn write(&self) -> Option<Value> {
        self.as_ref()?.write()
    }
}

impl<T: SettingValue, const N: usize> SettingValue for [T; N] {
    fn read(value: &Value, range: &Range) -> Result<Self, String> {
        let wrong_shape = || expected(if N == 2 { "[x, y]" } else { "[x, y, z]" }, value);
        let parts = value.as_array().ok_or_else(wrong_shape)?.iter().map(|part| T::read(part, range));
        parts.collect::<Result<Vec<T>, _>>()?.try_into().map_err(|_| wrong_shape())
    }

    fn write(&self) -> Option<Value> {
        written(self)
    }
}

macro_rules! vector_settings {
    ($($Type:ty: $Array:ty),+) => {$(
        impl SettingValue for $Type {
            fn read(value: &Value, range: &Range) -> Result<Self, String> {
                <$Array>::read(value, range).map(Self::from_array)
            }

            fn write(&self) -> Option<Value> {
                self.to_array().write()
            }
        }
    )+};
}
vector_settings!(Cell: [i32; 2], DVec2: [f64; 2], DVec3: [f64; 3]);

impl<T: SettingValue> SettingValue for Vec<T> {
    fn read(value: &Value, range: &Range) -> Result<Self, String> {
        list(value, range)
    }

    fn write(&self) -> Option<Value> {
        written(self)
    }
}

impl SettingValue for Cells {
    fn read(value: &Value, range: &Range) -> Result<Self, String> {
        let mut cells = Self::default();
        let mut total = 0;
        for run in list::<Vec<i32>, Vec<_>>(value, range)? {
            let (first, last_x) = match run[..] {
                [x, y] => (Cell::new(x, y), x),
                [x, y, last_x] if last_x >= x => (Cell::new(x, y), last_x),
                _ => return Err(format!("must hold [x, y] or [x, y, last x], not {run:?}")),
            };
            total += last_x + 1 - first.x;
            if total > MAP_SIDE.pow(2) as i32 {
                return Err("is past the limit of the cells in the largest map".to_owned());
            }
            for x in first.x..=last_x {
                cells.set(first.with_x(x), true);
            }
        }
        Ok(cells)
    }

    fn write(&self) -> Option<Value> {
        let run = |(Cell { x, y }, count)| if count == 1 { vec![x, y] } else { vec![x, y, x + count - 1] };
        Some(self.runs().into_iter().map(run).collect::<Vec<_>>().into())
    }
}

impl SettingValue for Grid {
    fn read(value: &Value, _: &Range) -> Result<Self, String> {
        let rows = value.as_array().filter(|rows| rows.iter().all(Value::is_str));
        let rows = rows.ok_or_else(|| expected("a list of strings", value))?;
        parse_rows(rows.iter().filter_map(Value::as_str)).map_err(|error| match error.place {
            Place::Line(row) => format!("is wrong in row {row}: {}", error.cause),
            Place::Column(row, column) => format!("is wrong in row {row}, column {column}: {}", error.cause),
            _ => format!("is wrong: {}", error.cause),
        })
    }

    fn write(&self) -> Option<Value> {
        Some(Value::Array(self.text_rows().map(Value::String).collect()))
    }
}

impl SettingValue for Position {
    fn read(value: &Value, _: &Range) -> Result<Self, String> {
        let position = match value.as_str() {
            Some(text) => text.parse(),
            None => f64::read(value, &(0.0..=1.0)).map(Self::from).map_err(|_| PositionError::Form),
        };
        position.map_err(|wanted| expected(wanted, value))
    }

    fn write(&self) -> Option<Value> {
        Some(if self.is_distance() { self.to_string().into() } else { self.amount.into() })
    }
}

/// What follows the position in a key.
trait KeyValue: Copy {
    const FORM: &str;
    const EDITOR: Control;

    /// Nothing if there are too few or too many parts.
    fn from_parts(parts: &[Value], range: &Range) -> Option<Result<Self, String>>;
    fn parts(self) -> Vec<Value>;
}

macro_rules! single_key_values {
    ($($Type:ty: $form:literal, $editor:expr;)+) => {$(
        impl KeyValue for $Type {
            const FORM: &str = $form;
            const EDITOR: Control = $editor;

            fn from_parts(parts: &[Value], range: &Range) -> Option<Result<Self, String>> {
                (parts.len() == 1).then(|| Self::read(&parts[0], range))
            }

            fn parts(self) -> Vec<Value> {
                self.write().into_iter().collect()
            }
        }
    )+};
}
single_key_values! {
    f64: "[at, value]", Control::OpacityCurve;
    Rgb: "[at, \"#rrggbb\"]", Control::Gradient;
}

impl KeyValue for Width {
    const FORM: &str = "[at, value] or [at, value, in slope, out slope]";
    const EDITOR: Control = Control::WidthCurve;

    fn from_parts(parts: &[Value], range: &Range) -> Option<Result<Self, String>> {
        let slope = |value| f64::read(value, &(-1000.0..=1000.0));
        let (factor, slopes) = match parts {
            [factor] => (factor, Ok(None)),
            [factor, into, out] => (factor, slope(into).and_then(|into| Ok(Some([into, slope(out)?])))),
            _ => return None,
        };
        Some(slopes.and_then(|slopes| Ok(Self { factor: f64::read(factor, range)?, slopes })))
    }

    fn parts(self) -> Vec<Value> {
        std::iter::once(self.factor).chain(self.slopes.into_iter().flatten()).map(Value::Float).collect()
    }
}

impl<T: KeyValue> SettingValue for Keys<T> {
    const CONTROL: Control = T::EDITOR;

    fn read(value: &Value, range: &Range) -> Result<Self, String> {
        let keys = value.as_array().filter(|keys| (1..=KEYS).contains(&keys.len()));
        let keys =
            keys.ok_or_else(|| expected(format_args!("a list of 1 to {KEYS} keys {}", T::FORM), value))?;
        let read_key = |key: &Value| -> Result<(Position, T), String> {
            let wrong_form = || expected(T::FORM, key);
            let (at, parts) = key.as_array().and_then(|parts| parts.split_first()).ok_or_else(wrong_form)?;
            let at = Position::read(at, range).map_err(|cause| format!("has a position that {cause}"))?;
            Ok((at, T::from_parts(parts, range).ok_or_else(wrong_form)??))
        };
        let keys =
            (1..).zip(keys).map(|(nth, key)| read_key(key).map_err(|cause| format!("key {nth} {cause}")));
        keys.collect::<Result<Vec<_>, _>>().map(Self::new)
    }

    fn write(&self) -> Option<Value> {
        let keys = self.iter().map(|key| key.at.write().into_iter().chain(key.value.parts()).collect());
        Some(Value::Array(keys.map(Value::Array).collect()))
    }
}
