//! Godot's editor saves a resource again whenever it has reloaded it: with ids, without its default values, and with
//! its numbers spelt otherwise. None of that is an edit by the user.

use std::collections::BTreeSet;

const SETTINGS_SCRIPT: &str = include_str!("../../../assets/godot/addons/wayline/settings.gd");
/// The constants among that script's defaults, as a resource spells them.
const CONSTANTS: [(&str, &str); 2] = [
    ("Color.WHITE", "Color(1, 1, 1, 1)"),
    ("Transform3D.IDENTITY", "Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)"),
];

/// What a settings resource says, in a form that is the same however it was saved.
pub fn meaning(resource: &str) -> String {
    let defaults: BTreeSet<String> = SETTINGS_SCRIPT.lines().filter_map(default_of).collect();
    let mut lines = BTreeSet::new();
    for line in resource.lines().map(str::trim) {
        if line.starts_with("[ext_resource ") {
            lines.extend(attribute(line, "path").and_then(|path| path.rsplit('/').next()).map(str::to_owned));
        } else if let Some((name, _)) = line.split_once(" = ExtResource(") {
            lines.insert(name.to_owned());
        } else if !line.is_empty() && !line.starts_with("[gd_resource ") && !line.starts_with("metadata/_") {
            lines.insert(with_plain_numbers(line));
        }
    }
    lines.difference(&defaults).map(|line| format!("{line}\n")).collect()
}

/// The id that the editor has given a resource, which scenes then refer to it by.
pub fn uid(resource: &str) -> Option<&str> {
    let id = attribute(resource.lines().next()?, "uid")?.strip_prefix("uid://")?;
    id.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some(id)
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// `name = value`, if `line` declares a property with a default.
fn default_of(line: &str) -> Option<String> {
    let declaration = line.strip_prefix("@export")?.split_once(" var ")?.1;
    let name = declaration.split([' ', ':']).next()?;
    let mut value = declaration.split_once("= ")?.1.strip_suffix(':')?.to_owned();
    for (constant, spelt) in CONSTANTS {
        value = value.replace(constant, spelt);
    }
    Some(with_plain_numbers(&format!("{name} = {value}")))
}

/// Godot keeps most numbers as `f32`, and drops the sign of a zero.
fn with_plain_numbers(line: &str) -> String {
    let words = line.split([' ', ',', '(', ')', '[', ']']).filter(|word| !word.is_empty());
    let plain =
        |word: &str| word.parse::<f64>().map_or(word.to_owned(), |number| (number as f32 + 0.0).to_string());
    words.map(plain).collect::<Vec<_>>().join(" ")
}
