//! Scenes as TOML files.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use toml::de::DeTable;
use toml::{Table, Value};

use super::parameter::MAP_SOURCES;
use super::{FORMAT, PARAMETERS, Parameter, Scene};
use crate::files::{self, FileError, ParseError, Place};
use crate::limits::{SCENE_BYTES, SCENE_TOKENS};

impl Scene {
    /// Reads a scene file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::default().overlaid_with_file(path)
    }

    /// This scene, with the keys of the file at `path` in place of its own.
    pub(super) fn overlaid_with_file(&self, path: &Path) -> Result<Self, FileError> {
        let text = files::read_text(path, SCENE_BYTES)?;
        let mut scene = self.overlaid(&text).map_err(|error| error.in_file(path))?;
        let own: Vec<&Path> = self.files().collect();
        scene.move_files(|file| {
            if own.contains(&file) { file.to_owned() } else { files::folder_of(path).join(file) }
        });
        Ok(scene)
    }

    /// Reads a scene from TOML. Paths in it are left as they are.
    ///
    /// ```
    /// let scene = wayline::Scene::parse("[curve]\nalpha = 0.25").expect("a valid scene");
    /// assert_eq!((scene.curve.alpha, scene.curve.smooth), (0.25, 16));
    /// ```
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::default().overlaid(text)
    }

    pub(super) fn overlaid(&self, text: &str) -> Result<Self, ParseError> {
        self.overlaid_with_table(&parse_table(text)?, text)
    }

    pub(super) fn overlaid_with_table(&self, table: &Table, text: &str) -> Result<Self, ParseError> {
        let mut scene = self.clone();
        let mut source = None;
        for (section, content) in table.iter().filter(|(name, _)| *name != "format") {
            let entries: Vec<(String, &Value)> = match content {
                Value::Table(entries) => {
                    entries.iter().map(|(name, value)| (format!("{section}.{name}"), value)).collect()
                }
                _ => vec![(section.clone(), content)],
            };
            for (key, value) in entries {
                let at_key = |cause: String| ParseError::new(place_of(&key, text), cause);
                Parameter::find(&key)
                    .and_then(|row| row.set(&mut scene, value))
                    .map_err(|e| at_key(e.to_string()))?;
                if MAP_SOURCES.contains(&key.as_str())
                    && let Some(other) = source.replace(key.clone())
                {
                    return Err(at_key(format!("{other} and {key} both give the map; keep one")));
                }
            }
        }
        Ok(scene)
    }

    /// The scene as TOML, with only what differs from the defaults. Paths are left as they are.
    pub fn to_toml(&self) -> String {
        let (mut text, mut open_section) = (format!("format = {FORMAT}\n"), "");
        let defaults = Self::default();
        for parameter in PARAMETERS.iter().filter(|parameter| parameter.differs(self, &defaults)) {
            let (Some((section, name)), Some(value)) = (parameter.key.split_once('.'), parameter.get(self))
            else {
                continue;
            };
            if std::mem::replace(&mut open_section, section) != section {
                _ = writeln!(text, "\n[{section}]");
            }
            match value.as_array().filter(|_| parameter.key == "map.rows") {
                Some(rows) => {
                    text += "rows = [\n";
                    rows.iter().for_each(|row| _ = writeln!(text, "    {row},"));
                    text += "]\n";
                }
                None => _ = writeln!(text, "{name} = {value}"),
            }
        }
        text
    }

    /// Replaces `path` with this scene. The files that it names are written relative to it.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::protect_inputs(path, self.files())?;
        let mut saved = self.clone();
        let folder = real_folder(path);
        saved.move_files(|file| {
            let file = real_folder(file).join(file.file_name().unwrap_or_default());
            pathdiff::diff_paths(&file, &folder).unwrap_or(file)
        });
        let text = saved.to_toml();
        // What could not be opened again is not saved.
        check_size(&text).and_then(|()| check_replaceable(path)).map_err(|error| error.in_file(path))?;
        files::write(path, text)
    }
}

/// The folder of `path`, with links resolved so that `..` leads where it seems to.
fn real_folder(path: &Path) -> PathBuf {
    let folder = Path::new(".").join(files::folder_of(path));
    folder.canonicalize().or_else(|_| std::path::absolute(&folder)).unwrap_or(folder)
}

/// A scene from a newer release may hold what this one would drop.
fn check_replaceable(path: &Path) -> Result<(), ParseError> {
    let text =
        if path.is_file() { files::read_text(path, SCENE_BYTES).unwrap_or_default() } else { String::new() };
    match any_table(&text) {
        Ok(table) if table.get("format").and_then(Value::as_integer) > Some(FORMAT) => {
            check_format(&table, &text)
        }
        _ => Ok(()),
    }
}

pub(super) fn parse_table(text: &str) -> Result<Table, ParseError> {
    let table = any_table(text)?;
    check_format(&table, text).map(|()| table)
}

fn any_table(text: &str) -> Result<Table, ParseError> {
    check_size(text)?;
    text.parse().map_err(|error: toml::de::Error| {
        ParseError::new(
            error.span().map_or(Place::Whole, |span| Place::at_offset(text, span.start)),
            error.message(),
        )
    })
}

fn check_size(text: &str) -> Result<(), ParseError> {
    let cause = if text.len() as u64 > SCENE_BYTES {
        format!("the scene is past the limit of {} MiB", SCENE_BYTES >> 20)
    } else if toml_parser::Source::new(text).lex().nth(SCENE_TOKENS).is_some() {
        format!("the scene is past the limit of {SCENE_TOKENS} values and separators")
    } else {
        return Ok(());
    };
    Err(ParseError::new(Place::Whole, cause))
}

fn check_format(table: &Table, text: &str) -> Result<(), ParseError> {
    let cause = match table.get("format") {
        None | Some(Value::Integer(FORMAT)) => return Ok(()),
        Some(Value::Integer(newer)) if *newer > FORMAT => {
            format!(
                "this scene has format {newer}, which needs a newer Wayline; this one knows format {FORMAT}"
            )
        }
        Some(other) => format!("format must be {FORMAT}, not {other}"),
    };
    Err(ParseError::new(place_of("format", text), cause))
}

/// Where the dotted `key` stands in `text`.
fn place_of(key: &str, text: &str) -> Place {
    let find = || {
        let root = DeTable::parse(text).ok()?.into_inner();
        let (section, name) = key.split_once('.').unwrap_or((key, ""));
        let (outer, content) = root.get_key_value(section)?;
        let inner = content.get_ref().as_table().and_then(|entries| entries.get_key_value(name));
        Some(inner.map_or(outer, |(inner, _)| inner).span().start)
    };
    find().map_or(Place::Whole, |offset| Place::at_offset(text, offset))
}
