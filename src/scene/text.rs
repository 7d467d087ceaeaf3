//! Scenes as TOML.

use std::fmt::Write;
use std::path::Path;

use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::parameter::MAP_SOURCES;
use super::{Draft, FORMAT, PARAMETERS, Parameter, Scene, Scope, migrate};
use crate::files::{self, FileError, ParseError, Place};
use crate::limits::{SCENE_BYTES, SCENE_TOKENS};

/// The table that holds side A.
pub(super) const SIDE_A: &str = "side_a";

/// What the text of a scene says.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneText {
    /// Its settings, brought up to today's format.
    pub draft: Draft,
    /// The format that it was written in.
    pub format: i64,
    /// What has changed about it since that format.
    pub notices: Vec<String>,
}

impl SceneText {
    /// Reads the scene file at `path`.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse_file(&files::read_text(path, SCENE_BYTES)?, path)
    }

    /// Reads the `text` of the file at `path`, to which the files that it names are relative.
    pub fn parse_file(text: &str, path: &Path) -> Result<Self, FileError> {
        let mut parsed = Self::parse(text).map_err(|error| error.in_file(path))?;
        parsed.draft.map_paths(|file| files::folder_of(path).join(file));
        Ok(parsed)
    }

    /// Reads `text`. Paths in it are left as they are.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::from_table(&parse_toml(text)?, text)
    }

    /// Reads `table`. Errors are located in `text`, which it was parsed from.
    pub fn from_table(table: &Table, text: &str) -> Result<Self, ParseError> {
        let format = format_of(table, text)?;
        let mut draft = read_draft(&migrate::defaults_of(format), table, text)?;
        let notices = migrate::upgrade(&mut draft.scene, format, table);
        Ok(Self { draft, format, notices })
    }

    /// The table that `text` holds, if it is within the limits.
    pub fn table(text: &str) -> Result<Table, ParseError> {
        parse_toml(text)
    }
}

impl Scene {
    /// Reads a scene from TOML. Paths in it are left as they are.
    ///
    /// ```
    /// let scene = wayline::Scene::parse("[curve]\nalpha = 0.25").expect("a valid scene");
    /// assert_eq!((scene.curve.alpha, scene.curve.smooth), (0.25, 16));
    /// ```
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Ok(SceneText::parse(text)?.draft.scene)
    }

    /// The scene as TOML, with only what differs from the defaults. Paths are left as they are.
    pub fn to_toml(&self) -> String {
        let mut text = format!("format = {FORMAT}\n");
        write_sections(&mut text, self, "");
        text
    }
}

impl Draft {
    /// Like [`Scene::to_toml`], with side A after it.
    pub fn to_toml(&self) -> String {
        let mut text = self.scene.to_toml();
        if let Some(side_a) = &self.side_a {
            _ = writeln!(text, "\n[{SIDE_A}]");
            write_sections(&mut text, side_a, &format!("{SIDE_A}."));
        }
        text
    }
}

fn write_sections(text: &mut String, scene: &Scene, prefix: &str) {
    let defaults = Scene::default();
    let mut open_section = "";
    for row in PARAMETERS.iter().filter(|row| row.differs(scene, &defaults)) {
        let Some(value) = row.get(scene) else { continue };
        if row.section() != open_section {
            open_section = row.section();
            _ = writeln!(text, "\n[{prefix}{open_section}]");
        }
        _ = writeln!(text, "{} = {}", row.name(), spelled(row, &value));
    }
}

/// `value` as it is written after its key. The rows of a map each get a line.
pub(super) fn spelled(row: &Parameter, value: &Value) -> String {
    match value {
        Value::Array(rows) if row.key == "map.rows" => {
            let lines: Vec<String> = rows.iter().map(|row| format!("    {row},\n")).collect();
            format!("[\n{}]", lines.concat())
        }
        _ => value.to_string(),
    }
}

/// `defaults` with the keys of `table`, for the scene and for side A.
pub(super) fn read_draft(defaults: &Scene, table: &Table, text: &str) -> Result<Draft, ParseError> {
    let scene = apply_keys(defaults.clone(), table, text, "")?;
    let side_a = match table.get(SIDE_A) {
        None => return Ok(scene.into()),
        Some(Value::Table(side_a)) => apply_keys(defaults.clone(), side_a, text, &format!("{SIDE_A}."))?,
        Some(_) => return Err(ParseError::new(place_of(SIDE_A, text), "side_a must be a table of keys")),
    };
    let is_misplaced = |row: &&Parameter| row.meta.scope != Scope::Tuning && row.differs(&side_a, defaults);
    if let Some(row) = PARAMETERS.iter().find(is_misplaced) {
        let place = place_of(&format!("{SIDE_A}.{}", row.key), text);
        return Err(ParseError::new(
            place,
            format!("sides A and B share {}; move it out of side_a", row.key),
        ));
    }
    Ok(Draft::comparing(scene, &side_a))
}

/// `scene` with the keys of `table`, which stands in `text` under `prefix`.
pub(super) fn apply_keys(
    mut scene: Scene,
    table: &Table,
    text: &str,
    prefix: &str,
) -> Result<Scene, ParseError> {
    let mut map_source: Option<String> = None;
    for (section, content) in table {
        if prefix.is_empty() && ["format", SIDE_A].contains(&section.as_str()) {
            continue;
        }
        let entries: Vec<(String, &Value)> = match content {
            Value::Table(entries) => {
                entries.iter().map(|(name, value)| (format!("{section}.{name}"), value)).collect()
            }
            _ => vec![(section.clone(), content)],
        };
        for (key, value) in entries {
            let at_key = |cause: String| ParseError::new(place_of(&format!("{prefix}{key}"), text), cause);
            let stored = Parameter::find(&key).and_then(|row| row.set(&mut scene, value));
            stored.map_err(|error| at_key(error.to_string()))?;
            if MAP_SOURCES.contains(&key.as_str()) {
                if let Some(other) = map_source {
                    return Err(at_key(format!("{other} and {key} both give the map; keep one")));
                }
                map_source = Some(key);
            }
        }
    }
    Ok(scene)
}

pub(super) fn parse_toml(text: &str) -> Result<Table, ParseError> {
    check_size(text)?;
    text.parse().map_err(|error: toml::de::Error| {
        let place = error.span().map_or(Place::Whole, |span| Place::at_offset(text, span.start));
        ParseError::new(place, error.message())
    })
}

pub(super) fn check_size(text: &str) -> Result<(), ParseError> {
    let cause = if text.len() as u64 > SCENE_BYTES {
        format!("the scene is past the limit of {} MiB", SCENE_BYTES >> 20)
    } else if toml_parser::Source::new(text).lex().nth(SCENE_TOKENS).is_some() {
        format!("the scene is past the limit of {SCENE_TOKENS} values and separators")
    } else {
        return Ok(());
    };
    Err(ParseError::new(Place::Whole, cause))
}

/// The format that `table` states. One that states none is of the first.
pub(super) fn format_of(table: &Table, text: &str) -> Result<i64, ParseError> {
    let cause = match table.get("format") {
        None => return Ok(1),
        Some(&Value::Integer(format @ 1..=FORMAT)) => return Ok(format),
        Some(&Value::Integer(newer)) if newer > FORMAT => {
            format!(
                "this scene has format {newer}, which needs a newer Wayline; this one knows format {FORMAT}"
            )
        }
        Some(other) => format!("format must be 1 to {FORMAT}, not {other}"),
    };
    Err(ParseError::new(place_of("format", text), cause))
}

/// Where the dotted `key`, or as much of it as is there, stands in `text`.
fn place_of(key: &str, text: &str) -> Place {
    let Ok(root) = DeTable::parse(text) else { return Place::Whole };
    let mut table = root.get_ref();
    let mut place = Place::Whole;
    for part in key.split('.') {
        let Some((found, content)) = table.get_key_value(part) else { break };
        place = Place::at_offset(text, found.span().start);
        let DeValue::Table(inner) = content.get_ref() else { break };
        table = inner;
    }
    place
}
