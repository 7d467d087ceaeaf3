//! What differs between the pictures of a sheet.

use std::path::Path;
use std::str::FromStr;

use super::OutputError;
use crate::agent::Moment;
use crate::files;
use crate::input::VIEW_KEYS;
use crate::scene::presets::built_in_look;
use crate::scene::{Draft, Parameter, Scene, SettingError};
use crate::screenshot::Shot;

/// What is varied to go through the two sides of a comparison, through looks, and through a scene's named shots.
const SIDE: &str = "side";
const LOOK: &str = "look";
const SHOT: &str = "shot";
/// The look that the scene has, whether it is saved or not. No saved look can have brackets in its name.
pub const CURRENT_LOOK: &str = "(current)";

/// A key and the values to try: `curve.alpha=0,0.5,1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub(super) key: String,
    pub(super) values: Vec<String>,
}

impl Variation {
    /// Whether it varies the view or its angles.
    pub fn turns_camera(&self) -> bool {
        self.key == SHOT || VIEW_KEYS.contains(&self.key.as_str())
    }
}

impl FromStr for Variation {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let (key, list) = text.split_once('=').ok_or(SettingError::NoValue)?;
        // A comma inside brackets or quotes belongs to its value.
        let mut depth = 0;
        let mut is_quoted = false;
        let separates = |symbol: char| {
            match symbol {
                '"' => is_quoted = !is_quoted,
                '[' if !is_quoted => depth += 1,
                ']' if !is_quoted => depth -= 1,
                _ => {}
            }
            symbol == ',' && depth == 0 && !is_quoted
        };
        let values: Vec<String> = list
            .split(separates)
            .map(str::trim)
            .filter(|value| !value.is_empty())
            .map(str::to_owned)
            .collect();
        if values.is_empty() {
            Err(SettingError::NoValue)
        } else {
            Ok(Self { key: key.trim().to_owned(), values })
        }
    }
}

/// One picture of a sheet.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub label: String,
    pub scene: Scene,
    pub shot: Shot,
}

impl Cell {
    /// One for each mix of the values of `variations`, of which the first changes fastest.
    pub fn all(draft: &Draft, variations: &[Variation], shot: &Shot) -> Result<Vec<Self>, OutputError> {
        let count = variations.iter().map(|variation| variation.values.len()).product();
        (0..count).map(|place| Self::at(place, draft, variations, shot)).collect()
    }

    fn at(
        mut place: usize,
        draft: &Draft,
        variations: &[Variation],
        shot: &Shot,
    ) -> Result<Self, OutputError> {
        let mut choices = Vec::new();
        for (index, Variation { key, values }) in variations.iter().enumerate() {
            choices.push((index, key.as_str(), values[place % values.len()].as_str()));
            place /= values.len();
        }
        // Those that set many keys go first, or they would undo the other.
        choices.sort_by_key(|(_, key, _)| {
            [SIDE, LOOK, SHOT].iter().position(|broad| broad == key).unwrap_or(usize::MAX)
        });
        let mut cell = Self { label: String::new(), scene: draft.scene.clone(), shot: shot.clone() };
        let mut titles = vec![String::new(); choices.len()];
        for (index, key, value) in choices {
            titles[index] = cell.choose(draft, key, value)?;
        }
        Ok(Self { label: titles.join("     "), ..cell })
    }

    /// Gives it `value` for `key`, and returns the title for that.
    fn choose(&mut self, draft: &Draft, key: &str, value: &str) -> Result<String, OutputError> {
        let wrong = |error| OutputError::Variation(key.to_owned(), error);
        let name = value.trim_matches('"');
        match key {
            SIDE => {
                let side = name.to_uppercase();
                match (side.as_str(), draft.scene_a()) {
                    ("A", Some(scene_a)) => self.scene = scene_a,
                    ("B", Some(_)) => {}
                    _ => return Err(OutputError::NoSide),
                }
                Ok(side)
            }
            LOOK if name == CURRENT_LOOK => Ok("Current look".to_owned()),
            SHOT => {
                let named = draft.scene.output.shots.find(name).map_err(wrong)?;
                self.scene.camera = named.camera.clone();
                self.shot.moment = Moment::at(named.progress);
                Ok(name.to_owned())
            }
            _ => {
                self.scene.assign(&format!("{key}={value}")).map_err(wrong)?;
                Ok(if key == LOOK { look_title(name) } else { key_title(key, value, &self.scene) })
            }
        }
    }
}

/// Sheets are passed around, so a look's file is shown by its name alone.
fn look_title(name: &str) -> String {
    let path = Path::new(name);
    match built_in_look(name) {
        Some(look) => look.name[..1].to_uppercase() + &look.name[1..],
        None if files::extension(path) == "toml" => files::name(&path.with_extension("")),
        None => name.to_owned(),
    }
}

/// So is any other file. `typed` is the value that gave `key` its place in `scene`.
fn key_title(key: &str, typed: &str, scene: &Scene) -> String {
    let value = Parameter::find(key).ok().and_then(|row| row.get(scene));
    match value.as_ref().and_then(toml::Value::as_str).map(Path::new) {
        Some(path) if scene.files().any(|file| file == path) => format!("{key} = {}", files::name(path)),
        _ => format!("{key} = {typed}"),
    }
}
