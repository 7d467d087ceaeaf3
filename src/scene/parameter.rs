//! Reaching a scene's settings by key.

use std::ops::RangeInclusive;

use toml::Value;

use super::meta::Meta;
use super::saved_looks::{LookError, SavedLooks};
use super::{Control, FORMAT, PARAMETERS, PipelineStage, Scene};

/// The keys that each give a whole map, of which a scene has at most one.
pub(super) const MAP_SOURCES: [&str; 3] = ["map.rows", "map.file", "map.generator"];

/// One row of the table of scene keys.
#[derive(Debug)]
pub struct Parameter {
    /// Its name in files and in `--set`, such as `curve.alpha`.
    pub key: &'static str,
    /// The first stage of the pipeline that reads it.
    pub stage: PipelineStage,
    /// Its label, its range and the rest.
    pub meta: Meta,
    /// The kind of value that it takes.
    pub control: Control,
    pub(super) doc: &'static str,
    pub(super) read: fn(&mut Scene, &Value, &RangeInclusive<f64>) -> Result<(), String>,
    pub(super) write: fn(&Scene) -> Option<Value>,
    pub(super) copy: fn(&Scene, &mut Scene),
    pub(super) differs: fn(&Scene, &Scene) -> bool,
}

/// A setting that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    /// There is no such key.
    #[error("unknown key {key}; did you mean {nearest}?")]
    UnknownKey {
        /// What was asked for.
        key: String,
        /// The most similar key.
        nearest: &'static str,
    },
    /// The key does not take that value.
    #[error("{key} {cause}")]
    BadValue {
        /// The key.
        key: &'static str,
        /// What it takes instead.
        cause: String,
    },
    /// It is not `KEY=VALUE`.
    #[error("expected KEY=VALUE, such as curve.alpha=0.25")]
    NoValue,
}

impl From<LookError> for SettingError {
    fn from(error: LookError) -> Self {
        let cause = match error {
            LookError::Unknown(_) => error.to_string(),
            _ => format!("cannot be read: {error}"),
        };
        Self::BadValue { key: "look", cause }
    }
}

impl Parameter {
    /// The row for `key`.
    pub fn find(key: &str) -> Result<&'static Self, SettingError> {
        PARAMETERS.iter().find(|row| row.key == key).ok_or_else(|| {
            let key: String = key.chars().take(64).collect();
            SettingError::UnknownKey { nearest: nearest_key(&key), key }
        })
    }

    /// The part of its key before the dot.
    pub fn section(&self) -> &'static str {
        self.key.split('.').next().unwrap_or_default()
    }

    /// The part after it.
    pub fn name(&self) -> &'static str {
        self.key.rsplit('.').next().unwrap_or_default()
    }

    /// What it means, in a sentence or two.
    pub fn help(&self) -> &'static str {
        self.doc.trim()
    }

    /// Its value in `scene`, unless it is left to be chosen.
    pub fn get(&self, scene: &Scene) -> Option<Value> {
        (self.write)(scene)
    }

    /// Checks `value` and stores it.
    pub fn set(&self, scene: &mut Scene, value: &Value) -> Result<(), SettingError> {
        (self.read)(scene, value, &self.meta.range)
            .map_err(|cause| SettingError::BadValue { key: self.key, cause })
    }

    /// Gives `to` the value that `from` has.
    pub fn copy(&self, from: &Scene, to: &mut Scene) {
        (self.copy)(from, to);
    }

    /// Whether two scenes disagree on it.
    pub fn differs(&self, one: &Scene, other: &Scene) -> bool {
        (self.differs)(one, other)
    }
}

fn nearest_key(typed: &str) -> &'static str {
    let typed = typed.to_lowercase();
    let last_part = |key: &str| key.rsplit('.').next().unwrap_or(key).to_owned();
    let likeness = |known: &str| {
        strsim::jaro_winkler(&typed, known) + strsim::jaro_winkler(&last_part(&typed), &last_part(known))
    };
    let keys = PARAMETERS.iter().map(|row| row.key).chain(["format"]);
    keys.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}

impl Scene {
    /// Applies `KEY=VALUE`, as `--set` does. The value is TOML or a bare word; none restores the default.
    /// `look=NAME` takes a built-in look, one that the user has saved, or a `.toml` file.
    ///
    /// ```
    /// let mut scene = wayline::Scene::default();
    /// scene.assign("ribbon.align=ground")?;
    /// assert!(scene.assign("curve.alpha=2").is_err());
    /// # Ok::<(), wayline::scene::SettingError>(())
    /// ```
    pub fn assign(&mut self, assignment: &str) -> Result<(), SettingError> {
        let (key, text) = assignment.split_once('=').ok_or(SettingError::NoValue)?;
        let text = text.trim();
        match key.trim() {
            "look" => {
                let name = text.trim_matches(['"', '\'']);
                *self = SavedLooks::usual().find(name)?.applied_to(self);
            }
            "format" if text.parse().is_ok_and(|format| (1..=FORMAT).contains(&format)) => {}
            "format" => {
                return Err(SettingError::BadValue {
                    key: "format",
                    cause: format!("must be 1 to {FORMAT}"),
                });
            }
            key if text.is_empty() => Parameter::find(key)?.copy(&Self::default(), self),
            key => {
                Parameter::find(key)?.set(self, &typed_value(text))?;
                if MAP_SOURCES.contains(&key) {
                    let is_other_source = |row: &Parameter| row.key != key && MAP_SOURCES.contains(&row.key);
                    *self = self.with_keys_of(&Self::default(), is_other_source);
                }
            }
        }
        Ok(())
    }
}

/// `text` as TOML, or else as a number such as `.5`, or else as a bare word.
fn typed_value(text: &str) -> Value {
    text.parse().or_else(|_| text.parse().map(Value::Float)).unwrap_or_else(|_| Value::from(text))
}
