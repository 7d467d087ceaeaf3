//! Finding a layer or a level by the name that a user typed.

use std::collections::HashSet;

/// Numbers the names that repeat, so that each can be asked for.
pub fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut distinct = vec![];
    for (index, mut name) in names.into_iter().enumerate() {
        while !taken.insert(name.clone()) {
            name = format!("{name} ({index})");
        }
        distinct.push(name);
    }
    distinct
}

/// The name that `wanted` is, or else the only one that it is but for letter case and groups.
pub fn find(names: &[String], wanted: &str) -> Option<usize> {
    if let Some(exact) = names.iter().position(|name| name == wanted) {
        return Some(exact);
    }
    let suffix = format!("/{}", wanted.to_lowercase());
    let is_near = |&index: &usize| format!("/{}", names[index].to_lowercase()).ends_with(&suffix);
    let near: Vec<usize> = (0..names.len()).filter(is_near).collect();
    (near.len() == 1).then(|| near[0])
}

/// Names for a message.
pub fn listed(names: &[String]) -> String {
    const SHOWN: usize = 40;
    let quoted: Vec<String> = names.iter().take(SHOWN).map(|name| format!("{name:?}")).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => quoted.join(", "),
        more => format!("{} and {more} more", quoted.join(", ")),
    }
}

/// As much of a name or a bad value as is worth keeping.
pub fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(120)]
}
