//! Modules depend one way: each may use only those that `lib.rs` declares before it.

use std::fs;
use std::path::Path;

/// The modules that `code` names by a path from the crate's root, grouped imports included.
fn used_modules(code: &str) -> Vec<&str> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut used = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for path in line.split("crate::").skip(1) {
            match path.strip_prefix('{') {
                Some(group) => used.extend(group.split(|c| !is_in_name(c))),
                None => used.extend(path.split(|c| !is_in_name(c)).next()),
            }
        }
    }
    used
}

#[test]
fn each_module_uses_only_earlier_ones() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let declared =
        |line| Some(str::trim_start_matches(line, "pub ").strip_prefix("mod ")?.trim_end_matches(';'));
    let order: Vec<&str> = root.lines().filter_map(declared).collect();
    let mut checked = 0;
    for entry in walkdir::WalkDir::new(&source) {
        let path = entry.unwrap().into_path();
        let within = path.strip_prefix(&source).unwrap().with_extension("");
        let Some(own) = order.iter().position(|module| within.starts_with(module)) else { continue };
        if path.is_file() {
            let code = fs::read_to_string(&path).unwrap();
            for used in used_modules(&code) {
                assert!(!order[own + 1..].contains(&used), "{} uses {used}", path.display());
                // The root's own exports would hide where a name comes from.
                assert!(
                    !code.contains(&format!("crate::{used}")) || !used.starts_with(char::is_uppercase),
                    "{}",
                    path.display()
                );
                checked += 1;
            }
            assert!(within.components().count() > 2 || !code.contains("super::super"), "{}", path.display());
        }
    }
    assert!(checked > 300, "only {checked} uses were found");
}
