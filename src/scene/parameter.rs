//! Reaching a scene's settings by key.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;
use toml::Value;

use super::{Control, FORMAT, PARAMETERS, Scene, library};

/// One row of the table of scene keys.
#[derive(Debug)]
pub struct Parameter {
    /// Its name in files and in `--set`, such as `curve.alpha`.
    pub key: &'static str,
    /// Its name in the window.
    pub label: &'static str,
    /// The kind of value that it takes.
    pub control: Control,
    /// The bounds of each number in its value.
    pub range: RangeInclusive<f64>,
    /// The part of that range that a slider covers.
    pub usual: RangeInclusive<f64>,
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

impl Parameter {
    /// The row for `key`.
    pub fn find(key: &str) -> Result<&'static Self, SettingError> {
        PARAMETERS.iter().find(|parameter| parameter.key == key).ok_or_else(|| {
            let typed: String = key.chars().take(64).collect();
            let last_part = |key: &str| key.rsplit('.').next().unwrap_or(key).to_lowercase();
            let likeness = |known: &str| {
                strsim::jaro_winkler(&typed.to_lowercase(), known)
                    + strsim::jaro_winkler(&last_part(&typed), &last_part(known))
            };
            let keys = PARAMETERS.iter().map(|parameter| parameter.key).chain(["format"]);
            let nearest = keys.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
            SettingError::UnknownKey { key: typed, nearest }
        })
    }

    /// The part of its key before the dot.
    pub fn section(&self) -> &'static str {
        self.key.split('.').next().unwrap_or_default()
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
        (self.read)(scene, value, &self.range)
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

impl Scene {
    /// Applies `KEY=VALUE`, as `--set` does. The value is TOML or a bare word; none restores the default.
    /// `look=NAME` takes a built-in look.
    ///
    /// ```
    /// let mut scene = wayline::Scene::default();
    /// scene.assign("ribbon.align=ground")?;
    /// assert!(scene.assign("curve.alpha=2").is_err());
    /// # Ok::<(), wayline::scene::SettingError>(())
    /// ```
    pub fn assign(&mut self, assignment: &str) -> Result<(), SettingError> {
        let (key, text) = assignment.split_once('=').ok_or(SettingError::NoValue)?;
        let (key, text) = (key.trim(), text.trim());
        if key == "look" {
            *self = library::look(text)?.applied_to(self);
            return Ok(());
        } else if key == "format" {
            let cause = format!("must be {FORMAT}");
            return if text.parse() == Ok(FORMAT) {
                Ok(())
            } else {
                Err(SettingError::BadValue { key: "format", cause })
            };
        }
        let parameter = Parameter::find(key)?;
        if text.is_empty() {
            parameter.copy(&Self::default(), self);
            return Ok(());
        }
        let bare = || text.parse().map_or_else(|_| Value::from(text), Value::Float);
        parameter.set(self, &text.parse().unwrap_or_else(|_| bare()))?;
        // A new source of walls replaces the old one.
        if MAP_SOURCES.contains(&parameter.key) {
            let others = PARAMETERS
                .iter()
                .filter(|other| other.key != parameter.key && MAP_SOURCES.contains(&other.key));
            others.for_each(|other| other.copy(&Self::default(), self));
        }
        Ok(())
    }

    /// The settings that `new` has otherwise, in the table's order.
    pub fn changes(&self, new: &Self) -> Vec<Change> {
        let changed = PARAMETERS.iter().filter(|parameter| parameter.differs(self, new));
        changed.map(|row| Change { key: row.key.to_owned(), old: row.get(self), new: row.get(new) }).collect()
    }
}

/// The keys that each give a whole map, of which a scene has at most one.
pub(super) const MAP_SOURCES: [&str; 3] = ["map.rows", "map.file", "map.generator"];

/// Declares [`Scene`], a struct for each of its sections, and [`PARAMETERS`].
macro_rules! parameters {
    ($(
        $(#[doc = $section_doc:literal])+
        $section:ident: $Section:ident {$(
            $(#[doc = $doc:literal])+
            $field:ident: $Type:ty = $default:expr, $label:literal $(, $range:expr $(, usually $usual:expr)?)?;
        )+}
    )+) => {
        /// Every setting. [`Scene::default`] is the demo.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Scene {
            $($(#[doc = $section_doc])+ pub $section: $Section,)+
        }

        $(
            $(#[doc = $section_doc])+
            #[derive(Clone, Debug, PartialEq)]
            pub struct $Section {
                $($(#[doc = $doc])+ pub $field: $Type,)+
            }

            impl Default for $Section {
                fn default() -> Self {
                    Self { $($field: $default,)+ }
                }
            }
        )+

        /// Every scene key.
        pub static PARAMETERS: &[super::Parameter] = &[$($(super::Parameter {
            key: concat!(stringify!($section), ".", stringify!($field)),
            label: $label,
            control: <$Type as super::setting::Setting>::CONTROL,
            range: parameters!(@range $($range)?),
            usual: parameters!(@range $($($usual,)? $range)?),
            doc: concat!($($doc),+),
            read: |scene, value, range| {
                scene.$section.$field = super::setting::Setting::read(value, range)?;
                Ok(())
            },
            write: |scene| super::setting::Setting::write(&scene.$section.$field),
            copy: |from, to| to.$section.$field.clone_from(&from.$section.$field),
            differs: |one, other| one.$section.$field != other.$section.$field,
        },)+)+];
    };
    (@range) => { f64::MIN..=f64::MAX };
    (@range $range:expr $(, $wider:expr)?) => { $range };
}
pub(super) use parameters;
