//! Reading parts of a JSON file only when they are needed, with faults placed in the whole file.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::lookup::shortened;
use crate::files::{ParseError, Place};

/// Reads `part`, which is a slice of `text`.
pub fn parse<'a, T: Deserialize<'a>>(text: &str, part: &'a str) -> Result<T, ParseError> {
    serde_json::from_str(part).map_err(|error| locate(text, part, &error))
}

/// Hands each item of `list`, a slice of `text`, to `visit` without keeping them all.
pub fn for_each<'a, T: Deserialize<'a>>(
    text: &str,
    list: Option<&'a RawValue>,
    visit: impl FnMut(T) -> Result<(), String>,
) -> Result<(), ParseError> {
    let list = list.map_or("[]", RawValue::get);
    let mut deserializer = serde_json::Deserializer::from_str(list);
    deserializer.deserialize_seq(Items(visit, PhantomData)).map_err(|error| locate(text, list, &error))
}

/// Reads a value that only art depends on. One of the wrong type is passed over, and costs no walls.
pub fn lenient<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(serde_json::from_str(<&RawValue>::deserialize(deserializer)?.get()).unwrap_or_default())
}

struct Items<T, F>(F, PhantomData<T>);

impl<'a, T: Deserialize<'a>, F: FnMut(T) -> Result<(), String>> Visitor<'a> for Items<T, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.0(item).map_err(A::Error::custom)?;
        }
        Ok(())
    }
}

fn locate(text: &str, part: &str, error: &serde_json::Error) -> ParseError {
    let line_start: usize =
        part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = part.as_ptr().addr() - text.as_ptr().addr() + line_start + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ") {
        _ if error.is_eof() => "the file ends before its JSON does",
        Some((cause, _)) => cause,
        None => &message,
    };
    ParseError::new(Place::at_offset(text, offset), shortened(cause))
}
