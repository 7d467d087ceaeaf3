//! Each port has the numeric constants of the Rust, under the same names.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use super::vectors::{Port, in_repository};

/// What the ports are ports of.
const SOURCES: [&str; 4] = ["src/curve", "src/guide/given", "src/map/ground.rs", "src/agent/steer.rs"];
/// The files and constants there that serve something else.
const NOT_PORTED: &str =
    "sinking.rs strip.rs BODY_RADIUS PIECES_PER_WAYPOINT TYPICAL_LENGTH MOST_HALF_WIDTH SIGNS";

/// The name and the numbers of each constant in `paths` that is written in numbers alone. Case and `_` do not count.
fn constants(paths: impl IntoIterator<Item = PathBuf>) -> BTreeSet<String> {
    let files = paths.into_iter().flat_map(walkdir::WalkDir::new).map(Result::unwrap);
    let is_ported = |name: &str| !NOT_PORTED.split(' ').any(|other| other == name);
    let mut constants = BTreeSet::new();
    for file in
        files.filter(|file| file.file_type().is_file() && is_ported(&file.file_name().to_string_lossy()))
    {
        for line in fs::read_to_string(file.path()).unwrap().lines() {
            let declared = line.split_once("const ").or(line.split_once("static readonly "));
            let Some((left, value)) = declared.and_then(|(_, rest)| rest.split_once('=')) else { continue };
            let name = left.split(':').next().unwrap().split_whitespace().last().unwrap();
            let numbers =
                value.split(|symbol| " ,;[]{}".contains(symbol)).filter(|number| !number.is_empty());
            if let Ok(numbers) =
                numbers.map(|number| number.replace('_', "").parse()).collect::<Result<Vec<f64>, _>>()
                && !numbers.is_empty()
                && is_ported(name)
            {
                constants.insert(format!("{} = {numbers:?}", name.replace('_', "").to_lowercase()));
            }
        }
    }
    constants
}

#[test]
fn the_ports_have_every_constant_of_the_rust() {
    let own = constants(SOURCES.map(in_repository));
    assert!(own.len() > 60, "only {} were found", own.len());
    for port in [Port::CSharp, Port::GdScript] {
        let ported = constants([port.core()]);
        let missing: Vec<&String> = own.difference(&ported).collect();
        assert!(missing.is_empty(), "{port:?} lacks {missing:#?}");
    }
}
