//! The differences between two scenes, for showing to people.

use std::fmt;

use serde::Serialize;
use toml::Value;

use super::{Group, PARAMETERS, Parameter, Scene};

/// A setting that differs between two scenes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    /// Its key.
    pub key: String,
    /// Its value in the first, unless left to be chosen.
    pub old: Option<Value>,
    /// Its value in the second.
    pub new: Option<Value>,
}

impl Change {
    /// A value as it is typed in a scene, cut short if it is long.
    pub fn describe(value: Option<&Value>) -> String {
        const LONGEST: usize = 72;
        let text = value.map_or_else(|| "auto".to_owned(), Value::to_string);
        if text.len() > LONGEST {
            format!("{}...", &text[..text.floor_char_boundary(LONGEST - 3)])
        } else {
            text
        }
    }

    /// The settings that differ from `old` to `new`, in the table's order.
    pub fn list(old: &Scene, new: &Scene) -> Vec<Self> {
        let change = |row: &Parameter| Self { key: row.key.to_owned(), old: row.get(old), new: row.get(new) };
        changed_keys(old, new).map(change).collect()
    }
}

/// The keys on which two scenes disagree, apart from those that Wayline keeps up to date itself.
pub fn changed_keys(one: &Scene, other: &Scene) -> impl Iterator<Item = &'static Parameter> {
    PARAMETERS.iter().filter(|row| row.meta.group != Group::Automatic && row.differs(one, other))
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} -> {}",
            self.key,
            Self::describe(self.old.as_ref()),
            Self::describe(self.new.as_ref())
        )
    }
}
