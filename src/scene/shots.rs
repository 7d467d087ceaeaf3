//! Named shots: cameras that a scene keeps, each with the agent's place.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use toml::{Table, Value};

use super::change::Change;
use super::value::SettingValue;
use super::{CameraSettings, PARAMETERS, Parameter, Scene, SettingError};
use crate::limits::SHOTS;

const PROGRESS: &str = "progress";

/// A camera, and how far the agent has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedShot {
    /// The camera.
    pub camera: CameraSettings,
    /// The share of the line that is eaten.
    pub progress: f64,
}

/// The shots of a scene, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedShots(pub BTreeMap<String, NamedShot>);

impl NamedShots {
    /// The shot called `name`.
    pub fn find(&self, name: &str) -> Result<&NamedShot, SettingError> {
        self.0.get(name).ok_or_else(|| {
            let names: Vec<String> = self.0.keys().map(|name| format!("{name:?}")).collect();
            let cause = if names.is_empty() {
                format!("{name:?} is not in this scene, which has nothing in output.shots")
            } else {
                format!("must be one of {}, not {name:?}", names.join(", "))
            };
            SettingError::BadValue { key: "shot", cause }
        })
    }
}

fn camera_keys() -> impl Iterator<Item = &'static Parameter> {
    PARAMETERS.iter().filter(|row| row.section() == "camera")
}

fn table_in(value: &Value) -> Result<&Table, String> {
    value.as_table().ok_or_else(|| format!("must be a table, not {}", Change::describe(Some(value))))
}

impl NamedShot {
    fn read(value: &Value) -> Result<Self, String> {
        let mut scene = Scene::default();
        let mut progress = 0.0;
        for (name, value) in table_in(value)? {
            if name == PROGRESS {
                progress = f64::read(value, &(0.0..=1.0))
                    .map_err(|cause| format!("is wrong: {PROGRESS} {cause}"))?;
            } else if let Some(row) = camera_keys().find(|row| row.name() == name) {
                row.set(&mut scene, value).map_err(|error| format!("is wrong: {error}"))?;
            } else {
                let names: Vec<&str> = camera_keys().map(Parameter::name).collect();
                return Err(format!("takes {} and {PROGRESS}, not {name:?}", names.join(", ")));
            }
        }
        Ok(Self { camera: scene.camera, progress })
    }

    fn write(&self) -> Value {
        let defaults = Scene::default();
        let scene = Scene { camera: self.camera.clone(), ..defaults.clone() };
        let mut table = Table::new();
        for row in camera_keys().filter(|row| row.differs(&scene, &defaults)) {
            table.extend(row.get(&scene).map(|value| (row.name().to_owned(), value)));
        }
        if self.progress > 0.0 {
            table.insert(PROGRESS.to_owned(), self.progress.into());
        }
        Value::Table(table)
    }
}

impl SettingValue for NamedShots {
    fn read(value: &Value, _: &RangeInclusive<f64>) -> Result<Self, String> {
        let table = table_in(value)?;
        if table.len() > SHOTS {
            return Err(format!("is past the limit of {SHOTS} shots"));
        }
        let mut shots = BTreeMap::new();
        for (name, shot) in table {
            shots.insert(name.clone(), NamedShot::read(shot).map_err(|cause| format!("{name:?} {cause}"))?);
        }
        Ok(Self(shots))
    }

    fn write(&self) -> Option<Value> {
        let entries = self.0.iter().map(|(name, shot)| (name.clone(), shot.write()));
        (!self.0.is_empty()).then(|| Value::Table(entries.collect()))
    }
}
