//! The YAML of one Unity object, as a tree that a prefab's overrides can change.

use glam::{DQuat, DVec3};
use saphyr_parser::{Event, Parser};

use crate::level::lookup::shortened;
use crate::level::source::Budget;

/// Lists and mappings inside one another.
const DEPTH_LIMIT: usize = 64;
/// No object of Unity's has a mapping with this many keys, and they are searched in order.
const KEY_LIMIT: usize = 1024;

#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Missing,
    Text(String),
    List(Vec<Self>),
    Map(Vec<(String, Self)>),
}

/// A fault, with its line in the text that was parsed, counted from 1.
pub type Fault = (usize, String);

impl Value {
    /// Each value is charged to `values`.
    pub fn parse(text: &str, values: &mut Budget) -> Result<Self, Fault> {
        // The lists and mappings that are open, each with the key that waits for its value.
        let mut open: Vec<(Self, Option<String>)> = vec![];
        for event in Parser::new_from_str(text) {
            let (event, span) =
                event.map_err(|error| (error.marker().line(), shortened(error.info()).to_owned()))?;
            let fault = |cause: String| (span.start.line(), cause);
            values.spend(1).map_err(fault)?;
            let finished = match event {
                Event::SequenceStart(..) | Event::MappingStart(..) if open.len() == DEPTH_LIMIT => {
                    return Err(fault(format!("nested past the limit of {DEPTH_LIMIT}")));
                }
                Event::SequenceStart(..) => {
                    open.push((Self::List(vec![]), None));
                    continue;
                }
                Event::MappingStart(..) => {
                    open.push((Self::Map(vec![]), None));
                    continue;
                }
                Event::SequenceEnd | Event::MappingEnd => open.pop().unwrap_or_default().0,
                Event::Scalar(text, ..) => Self::Text(shortened(&text).to_owned()),
                Event::Alias(_) => Self::Missing,
                _ => continue,
            };
            match open.last_mut() {
                Some((Self::List(items), _)) => items.push(finished),
                Some((Self::Map(entries), key)) => match key.take() {
                    Some(key) if entries.len() < KEY_LIMIT => entries.push((key, finished)),
                    Some(_) => return Err(fault(format!("past the limit of {KEY_LIMIT} keys in a mapping"))),
                    None => *key = Some(finished.text().to_owned()),
                },
                _ => return Ok(finished),
            }
        }
        Ok(Self::Missing)
    }

    /// How many values it is made of.
    pub fn size(&self) -> u64 {
        match self {
            Self::List(items) => 1 + items.iter().map(Self::size).sum::<u64>(),
            Self::Map(entries) => 1 + entries.iter().map(|(_, value)| value.size()).sum::<u64>(),
            _ => 1,
        }
    }

    pub fn get(&self, key: &str) -> &Self {
        let Self::Map(entries) = self else { return &Self::Missing };
        entries.iter().find(|(own, _)| own == key).map_or(&Self::Missing, |(_, value)| value)
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn number(&self) -> Option<f64> {
        self.text().parse().ok()
    }

    /// Whether the number under `key` is there and is not 0.
    pub fn is_set(&self, key: &str) -> bool {
        self.get(key).number().is_some_and(|number| number != 0.0)
    }

    /// Whether the number under `key` is there and is 0.
    pub fn is_cleared(&self, key: &str) -> bool {
        self.get(key).number() == Some(0.0)
    }

    /// The object that it refers to; 0 for none.
    pub fn file_id(&self) -> i64 {
        self.get("fileID").text().parse().unwrap_or(0)
    }

    /// A vector, with `default` for each coordinate that it lacks.
    pub fn vector(&self, default: f64) -> DVec3 {
        ["x", "y", "z"].map(|axis| self.get(axis).number().unwrap_or(default)).into()
    }

    pub fn rotation(&self) -> DQuat {
        let rotation = self.vector(0.0).extend(self.get("w").number().unwrap_or(1.0));
        rotation.try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
    }

    /// Sets what a `propertyPath` such as `m_Points.Array.data[2].x` names. Growth is charged to `values`.
    pub fn set(&mut self, path: &str, value: Self, values: &mut Budget) -> Result<(), String> {
        let mut target = self;
        for step in path.split('.').filter(|&step| step != "Array") {
            if let Some(index) = array_index(step) {
                let items = target.resized(|length| length.max(index.saturating_add(1)), values)?;
                target = &mut items[index];
            } else if step == "size" && path.ends_with("Array.size") {
                let length = value.number().unwrap_or(0.0) as usize;
                return target.resized(|_| length, values).map(drop);
            } else {
                values.spend(1)?;
                target = target.entry(step)?;
            }
        }
        *target = value;
        Ok(())
    }

    fn resized(
        &mut self,
        length: impl Fn(usize) -> usize,
        values: &mut Budget,
    ) -> Result<&mut Vec<Self>, String> {
        if !matches!(self, Self::List(_)) {
            *self = Self::List(vec![]);
        }
        let Self::List(items) = self else { unreachable!("it was just made a list") };
        values.spend(length(items.len()).saturating_sub(items.len()) as u64)?;
        items.resize(length(items.len()), Self::Missing);
        Ok(items)
    }

    fn entry(&mut self, key: &str) -> Result<&mut Self, String> {
        if !matches!(self, Self::Map(_)) {
            *self = Self::Map(vec![]);
        }
        let Self::Map(entries) = self else { unreachable!("it was just made a mapping") };
        let index = entries.iter().position(|(own, _)| own == key).unwrap_or(entries.len());
        if index == KEY_LIMIT {
            return Err(format!("past the limit of {KEY_LIMIT} keys in a mapping"));
        }
        if index == entries.len() {
            entries.push((key.to_owned(), Self::Missing));
        }
        Ok(&mut entries[index].1)
    }
}

/// The 2 of `data[2]`.
pub fn array_index(step: &str) -> Option<usize> {
    step.strip_prefix("data[")?.strip_suffix(']')?.parse().ok()
}
