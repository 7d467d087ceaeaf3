//! A key that takes one name or a list of them.

use std::ops::RangeInclusive;

use toml::Value;

use super::value::SettingValue;

/// Names of layers, or of other things in a level. A scene may give a single one without the brackets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names(pub Vec<String>);

impl SettingValue for Names {
    fn read(value: &Value, range: &RangeInclusive<f64>) -> Result<Self, String> {
        if value.is_array() {
            Vec::read(value, range).map(Self)
        } else {
            Ok(Self(vec![String::read(value, range)?]))
        }
    }

    fn write(&self) -> Option<Value> {
        match &self.0[..] {
            [] => None,
            [name] => name.write(),
            _ => self.0.write(),
        }
    }
}
