//! Reading scenes of earlier formats.
//!
//! A scene holds only what differs from the defaults of its format. So each earlier format's defaults are
//! frozen in `assets/formats/`, and its keys are laid over those instead of over today's.

use std::sync::LazyLock;

use toml::Table;

use super::text::{apply_keys, parse_toml};
use super::{RouteMode, Scene};
use crate::files;
use crate::map::Grid;

/// The kinds of level whose walls format 1 could get wrong.
const READ_DIFFERENTLY: [&str; 6] = ["tmx", "tmj", "json", "ldtk", "csv", "txt"];

/// From this clearance up, the search keeps off the cells beside walls.
const WIDE_CLEARANCE: f64 = 0.499;

/// A map of this many cells a side is too small for an overview, even in an upright picture.
const SMALL_MAP_SIDE: i32 = 24;

static FORMAT_1: LazyLock<Scene> = LazyLock::new(|| {
    let text = include_str!("../../assets/formats/1.toml");
    let table = parse_toml(text).expect("the frozen defaults are TOML");
    apply_keys(Scene::default(), &table, text, "").expect("the frozen defaults are valid")
});

/// What a scene of `format` has for each key that it leaves out.
pub(super) fn defaults_of(format: i64) -> Scene {
    if format == 1 { FORMAT_1.clone() } else { Scene::default() }
}

/// Whether its picture may show so much that the line would be enlarged.
fn may_be_overview(Scene { map, camera, .. }: &Scene) -> bool {
    let size = map.rows.as_ref().map(Grid::size).or(map.generator.map(|_| map.size));
    map.file.is_some()
        || size.is_some_and(|size| size.max_element() > SMALL_MAP_SIDE)
        || camera.span > Some(SMALL_MAP_SIDE.into())
}

/// Brings `scene`, which was read in `format` from `table`, up to date. It returns what the user should know.
pub(super) fn upgrade(scene: &mut Scene, format: i64, table: &Table) -> Vec<String> {
    // A scene that states its format was saved by a release, where one that does not may have been typed today.
    let states_format = table.contains_key("format");
    let states = |key: &str| table.get("stage").is_some_and(|stage| stage.get(key).is_some());
    if format == 1 && scene.map.may_have_art() && !states("art") {
        scene.stage.art = false;
    }
    if format == 1 && may_be_overview(scene) && !states("enlarge") {
        scene.stage.enlarge = false;
    }
    let mut notices = Vec::new();
    if format == 1
        && states_format
        && let Some(file) = &scene.map.file
    {
        let extension = files::extension(file);
        // It opened without a question then, so it must now.
        scene.map.guess = READ_DIFFERENTLY.contains(&extension.as_str());
        if scene.map.guess && !["csv", "txt"].contains(&extension.as_str()) {
            notices.push(format!(
                "since this scene was saved, Wayline finds walls and the start from more of what a level says. \
                 Check those of {}",
                files::name(file)
            ));
        }
    }
    if format == 1 && scene.route.mode() == RouteMode::Searched && scene.curve.clearance >= WIDE_CLEARANCE {
        let mut notice =
            "since format 1, a wide clearance uses the true width of a gap, so this route may differ"
                .to_owned();
        if scene.route.start.is_none() || scene.route.goal.is_none() {
            scene.route.end_clearance = scene.curve.clearance;
            notice += ". The automatic start and goal no longer move with the clearance";
        }
        notices.push(notice);
    }
    notices
}
