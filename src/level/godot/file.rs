//! Godot's text files, and the resources that they refer to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DVec2;
use tscn::{Document, Section, SectionKind, Value};

use crate::files::{self, FileError, ParseError, Place};
use crate::level::formats::refusal;
use crate::level::lookup::shortened;
use crate::level::source::{Budget, Budgets, Source};
use crate::limits::{GODOT_BYTES, GODOT_VALUES};

/// A scene or a resource.
pub struct File {
    pub path: PathBuf,
    pub sections: Vec<Section>,
    /// The sections of its own resources and of its links, by their ids.
    own: HashMap<String, usize>,
    linked: HashMap<String, usize>,
}

/// One section, with the file that its references belong to.
#[derive(Clone)]
pub struct Part {
    pub file: Rc<File>,
    pub index: usize,
}

impl Part {
    pub fn section(&self) -> &Section {
        &self.file.sections[self.index]
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.section().prop(key).map(|property| &property.value)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.as_num()
    }

    /// The class of a resource.
    pub fn class(&self) -> &str {
        let typed = if self.section().kind == SectionKind::Resource {
            &self.file.sections[0]
        } else {
            self.section()
        };
        typed.field_str("type").unwrap_or_default()
    }
}

impl File {
    /// The path that `value` links to, if it is an `ExtResource`.
    pub fn link(&self, value: &Value) -> Option<&str> {
        self.sections[*self.linked.get(&reference(value, "ExtResource")?)?].field_str("path")
    }
}

fn id_of(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| Some(value.as_num()?.to_string()))
}

fn reference(value: &Value, kind: &str) -> Option<String> {
    match value {
        Value::Call { name, args } if name == kind => id_of(args.first()?),
        _ => None,
    }
}

/// What stands between the brackets of `Vector2(1, 2)`, `PackedByteArray(...)` or `[1, 2]`.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Call { args: items, .. } | Value::Array(items) | Value::TypedArray { items, .. } => items,
        _ => &[],
    }
}

/// What a dictionary has for `key`.
pub fn entry<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    let Value::Dict(entries) = value else { return None };
    entries.iter().find(|(own, _)| own.as_str() == Some(key)).map(|(_, value)| value)
}

pub fn points(value: &Value) -> Vec<DVec2> {
    let point = |[x, y]: &[Value; 2]| Some(DVec2::new(x.as_num()?, y.as_num()?));
    items(value).as_chunks().0.iter().filter_map(point).collect()
}

pub fn vector(value: &Value) -> Option<DVec2> {
    points(value).first().copied()
}

/// A plain value as text.
pub fn text(value: &Value) -> String {
    match value {
        Value::Ident(text) | Value::Str(text) | Value::Name(text) => shortened(text).to_owned(),
        Value::Num(number) => number.to_string(),
        _ => String::new(),
    }
}

/// The name of a linked file, without its folder and extension.
pub fn stem(link: &str) -> &str {
    shortened(Path::new(link).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default())
}

/// Opens the files of one project, each once.
pub struct Project<'s> {
    source: &'s mut Source,
    /// The folders that `res://` could stand for, the likeliest first.
    roots: Vec<PathBuf>,
    files: HashMap<PathBuf, Rc<File>>,
    values: Budget,
    pub budgets: Budgets,
}

impl<'s> Project<'s> {
    pub fn new(source: &'s mut Source, scene: &Path) -> Self {
        let mut roots = source.folders_above(scene);
        if let Some(root) = roots.iter().find(|folder| source.has(&folder.join("project.godot"))) {
            roots = vec![root.clone()];
        }
        let values = Budget::new(GODOT_VALUES, "values in its scenes and resources");
        Self { source, roots, files: HashMap::new(), values, budgets: Budgets::default() }
    }

    /// The text of `project.godot`; empty if there is none.
    pub fn settings(&mut self) -> Result<String, FileError> {
        match self.roots.first().map(|root| root.join("project.godot")).filter(|path| self.source.has(path)) {
            Some(path) => self.source.text(&path, GODOT_BYTES),
            None => Ok(String::new()),
        }
    }

    pub fn open(&mut self, path: &Path) -> Result<Rc<File>, FileError> {
        if let Some(known) = self.files.get(path) {
            return Ok(known.clone());
        }
        self.budgets.files.spend(1).map_err(|cause| FileError::new(path, cause))?;
        let text = self.source.text(path, GODOT_BYTES)?;
        let header = text.lines().find(|line| line.starts_with("[gd_")).unwrap_or_default();
        let is_old = header.split([' ', ']']).any(|field| field == "format=2" || field == "format=1");
        // Projects that were converted keep old files for their props, and only tiles were stored otherwise.
        if is_old && (self.files.is_empty() || text.contains("type=\"Tile")) {
            return Err(refusal(
                path,
                "a file of Godot 3",
                "open the project in Godot 4 and save the scene again",
            ));
        }
        // The parser keeps about six times as much for a property as for an item of a list.
        let weight = |byte: u8| u64::from(byte == b',') + 6 * u64::from(byte == b'=' || byte == b'[');
        self.values.spend(text.bytes().map(weight).sum()).map_err(|cause| FileError::new(path, cause))?;
        let document = Document::parse(&text).map_err(|error| {
            ParseError::new(Place::Column(error.line, error.column), shortened(&error.kind.to_string()))
                .in_file(path)
        })?;
        let ids = |kind: SectionKind| {
            let sections = document.sections.iter().enumerate().filter(|(_, section)| section.kind == kind);
            sections
                .filter_map(|(index, section)| Some((id_of(&section.field("id")?.value)?, index)))
                .collect()
        };
        let (own, linked) = (ids(SectionKind::SubResource), ids(SectionKind::ExtResource));
        let file = Rc::new(File { path: path.to_owned(), sections: document.sections, own, linked });
        self.files.insert(path.to_owned(), file.clone());
        Ok(file)
    }

    /// The file that `from` calls `link`, if it is there.
    pub fn locate(&self, from: &File, link: &str) -> Option<PathBuf> {
        let candidates: Vec<PathBuf> = match link.strip_prefix("res://") {
            Some(in_project) => self.roots.iter().map(|root| root.join(in_project)).collect(),
            None => vec![files::folder_of(&from.path).join(link)],
        };
        candidates.into_iter().find(|path| self.files.contains_key(path) || self.source.has(path))
    }

    /// The same, or else where it is missing from.
    pub fn likeliest_path(&self, from: &File, link: &str) -> PathBuf {
        self.locate(from, link).unwrap_or_else(|| match link.strip_prefix("res://").zip(self.roots.first()) {
            Some((in_project, root)) => root.join(in_project),
            None => files::folder_of(&from.path).join(link),
        })
    }

    /// The resource that `value`, which is in `file`, refers to.
    pub fn resource(&mut self, file: &Rc<File>, value: &Value) -> Result<Option<Part>, FileError> {
        if let Some(id) = reference(value, "SubResource") {
            return Ok(file.own.get(&id).map(|&index| Part { file: file.clone(), index }));
        }
        let Some(link) = file.link(value) else { return Ok(None) };
        let Some(path) = self.locate(file, link) else {
            let cause = format!(
                "it needs {:?}, which was not found; open the scene inside its project",
                shortened(link)
            );
            return Err(FileError::new(&file.path, cause));
        };
        if files::extension(&path) != "tres" {
            return Err(refusal(&path, "a binary Godot resource", "save it as .tres"));
        }
        let file = self.open(&path)?;
        let index = file.sections.iter().rposition(|section| section.kind == SectionKind::Resource);
        Ok(index.map(|index| Part { file, index }))
    }
}
