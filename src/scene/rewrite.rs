//! Saving over a scene that somebody has written by hand.
//!
//! Only the values that differ are touched, so comments, order and spelling survive. A comment whose key or
//! list item goes away moves to the end of the file.

use std::collections::HashMap;
use std::path::Path;

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};
use toml_parser::lexer::TokenKind;

use super::text::{SIDE_A, parse_toml, read_draft, spelled};
use super::{Draft, FORMAT, PARAMETERS, Scene};
use crate::files;

/// `old_text`, changed to say `new`; nothing if it is no scene. The paths of `new` are relative to `folder`.
pub(super) fn updated(old_text: &str, new: &Draft, folder: &Path) -> Option<String> {
    // It is about to state today's format, so this is what it would say if it were left alone.
    let mut old = read_draft(&Scene::default(), &parse_toml(old_text).ok()?, old_text).ok()?;
    old.map_paths(|file| files::relative_to(&folder.join(file), folder));

    let mut document: DocumentMut = old_text.parse().ok()?;
    state_format(&mut document);
    update_sections(document.as_table_mut(), &old.scene, &new.scene)?;
    match &new.side_a {
        Some(side_a) => {
            let table = document.entry(SIDE_A).or_insert_with(toml_edit::table).as_table_like_mut()?;
            update_sections(table, &old.side_a.unwrap_or_default(), side_a)?;
        }
        None => drop(document.remove(SIDE_A)),
    }
    let text = with_lost_comments(document.to_string(), old_text).replace("\r\n", "\n");
    Some(if old_text.contains("\r\n") { text.replace('\n', "\r\n") } else { text })
}

fn state_format(document: &mut DocumentMut) {
    match document.get_mut("format").and_then(Item::as_value_mut) {
        Some(stated) => update_value(stated, FORMAT.into()),
        None => {
            let mut format = Value::from(FORMAT);
            if document.get_values().is_empty() && !document.is_empty() {
                // A blank line parts it from the first section.
                format.decor_mut().set_suffix("\n");
            }
            document.insert("format", format.into());
        }
    }
}

fn update_sections(sections: &mut dyn TableLike, old: &Scene, new: &Scene) -> Option<()> {
    for row in PARAMETERS.iter().filter(|row| row.differs(old, new)) {
        let section = sections.entry(row.section()).or_insert(Item::Table(Table::new()));
        let section = section.as_table_like_mut()?;
        let Some(value) = row.get(new) else {
            section.remove(row.name());
            continue;
        };
        let value: Value = spelled(row, &value).parse().ok()?;
        if let (Some(stated), Value::InlineTable(new)) =
            (section.get_mut(row.name()).and_then(Item::as_table_like_mut), &value)
        {
            update_table(stated, new);
            continue;
        }
        match section.get_mut(row.name()).and_then(Item::as_value_mut) {
            Some(stated) => update_value(stated, value),
            None => drop(section.insert(row.name(), value.into())),
        }
    }
    Some(())
}

/// Makes the table `stated` say `new`, entry by entry.
fn update_table(stated: &mut dyn TableLike, new: &InlineTable) {
    let gone: Vec<String> =
        stated.iter().map(|(name, _)| name.to_owned()).filter(|name| !new.contains_key(name)).collect();
    for name in gone {
        stated.remove(&name);
    }
    for (name, value) in new {
        if let (Some(stated), Value::InlineTable(new)) =
            (stated.get_mut(name).and_then(Item::as_table_like_mut), value)
        {
            update_table(stated, new);
            continue;
        }
        match stated.get_mut(name).and_then(Item::as_value_mut) {
            Some(stated) => update_value(stated, value.clone()),
            None => {
                let mut value = value.clone();
                value.decor_mut().clear();
                stated.insert(name, value.into());
            }
        }
    }
}

/// Makes `stated` say `new`, and keeps the space and comments around it.
fn update_value(stated: &mut Value, mut new: Value) {
    if let (Value::Array(stated), Value::Array(new)) = (&mut *stated, &new) {
        update_list(stated, new);
    } else if !says_the_same(stated, &new) {
        *new.decor_mut() = stated.decor().clone();
        *stated = new;
    }
}

/// Keeps the items that the lists have in common at either end, and updates those between.
fn update_list(stated: &mut Array, new: &Array) {
    let mut items: Vec<Value> = stated.iter().cloned().collect();
    let new: Vec<&Value> = new.iter().collect();
    let pairs_from_end = items.iter().rev().zip(new.iter().rev());
    let same_at_end = pairs_from_end.take_while(|(item, new)| says_the_same(item, new)).count();
    let tail = items.split_off(items.len() - same_at_end);
    let head = &new[..new.len() - same_at_end];

    // An added item gets a line of its own if the others have one.
    let last_prefix = stated.iter().last().and_then(|item| item.decor().prefix()?.as_str()).unwrap_or("");
    let indent = last_prefix.rfind('\n').map(|line_end| last_prefix[line_end..].to_owned());
    items.truncate(head.len());
    for (index, &value) in head.iter().enumerate() {
        if let Some(item) = items.get_mut(index) {
            update_value(item, value.clone());
        } else {
            let space = if index == 0 { "" } else { " " };
            items.push(value.clone().decorated(indent.as_deref().unwrap_or(space), ""));
        }
    }
    stated.clear();
    for item in items.into_iter().chain(tail) {
        stated.push_formatted(item);
    }
}

fn says_the_same(one: &Value, other: &Value) -> bool {
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    match (one, other) {
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| says_the_same(one, other))
        }
        (Value::String(one), Value::String(other)) => one.value() == other.value(),
        (Value::Boolean(one), Value::Boolean(other)) => one.value() == other.value(),
        _ => number(one).is_some() && number(one) == number(other),
    }
}

/// `text`, followed by the comments of `old_text` that it lacks.
fn with_lost_comments(mut text: String, old_text: &str) -> String {
    let mut kept: HashMap<String, usize> = HashMap::new();
    for comment in comments(&text) {
        *kept.entry(comment.to_owned()).or_default() += 1;
    }
    for comment in comments(old_text) {
        match kept.get_mut(comment) {
            Some(count) if *count > 0 => *count -= 1,
            _ => {
                if !text.ends_with('\n') {
                    text.push('\n');
                }
                text.push_str(comment);
                text.push('\n');
            }
        }
    }
    text
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| text[token.span().start()..token.span().end()].trim_end())
}
