//! Telling a file's format, and naming those that cannot be read.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::canvas::Canvas;
use super::source::Source;
use super::{
    Level, LevelError, Selection, godot, json, ldtk, mask, movingai, sheet, text, tiled, unity, walls,
};
use crate::files::{self, FileError};
use crate::limits::{SHEET_BYTES, SYMBOL_BYTES, TEXT_BYTES};

/// The extensions of the files that [`read`](super::read) takes.
pub const EXTENSIONS: &[&str] =
    &["map", "txt", "csv", "png", "tmx", "tmj", "json", "ldtk", "tscn", "unity", "prefab"];

const AS_GRID: &str = "export its walls as CSV, as rows of # and . or as a black and white PNG";

/// Extensions of other level formats, with what they are and the way forward.
const OTHERS: [(&[&str], &str, &str); 15] = [
    (&["oel", "ogmo", "oep"], "an Ogmo Editor file", AS_GRID),
    (&["yy", "yyp", "gmx"], "a GameMaker file", AS_GRID),
    (&["rxdata", "rvdata", "rvdata2", "lmu"], "an RPG Maker map", AS_GRID),
    (&["scn", "res"], "a binary Godot file", "save the scene as .tscn in Godot 4"),
    (&["tres"], "a Godot resource", "open the .tscn scene that uses it"),
    (&["godot"], "a Godot project", "open one of its .tscn scenes"),
    (&["tsx", "tsj", "tx", "tj"], "a Tiled tileset or template", "open the .tmx or .tmj map that uses it"),
    (&["world", "tiled-project"], "a Tiled world or project", "open one of its .tmx or .tmj maps"),
    (&["ldtkl"], "one level of an LDtk project", "open the .ldtk project and set map.level"),
    (&["lua"], "Lua, as Tiled exports it", "open the .tmx or .tmj map that it came from"),
    (
        &["asset", "unitypackage"],
        "a Unity asset",
        "open the .unity scene or the .prefab that has the Tilemaps",
    ),
    (&["umap", "uasset"], "an Unreal Engine file", AS_GRID),
    (&["tilemap", "collection", "c3p", "capx"], "a Defold or Construct file", AS_GRID),
    (&["tbin", "tide"], "a tIDE map", "open it in Tiled and save it as .tmx"),
    (&["xlsx", "xls", "ods"], "a spreadsheet", "save it as CSV"),
];

pub fn read(source: &mut Source, path: &Path, selection: &Selection) -> Result<Level, LevelError> {
    let in_file = |error: files::ParseError| error.in_file(path);
    let model = match files::extension(path).as_str() {
        "map" => {
            let canvas = movingai::parse_map(&source.text(path, SYMBOL_BYTES)?).map_err(in_file)?;
            return Ok(plain(canvas, "@, O, T and W", selection));
        }
        "png" => {
            source.admit(path)?;
            return Ok(plain(mask::read(path)?, "dark pixels", selection));
        }
        "txt" => text::parse(&source.text(path, SYMBOL_BYTES)?, selection).map_err(in_file)?,
        "csv" => sheet::parse(&source.text(path, SHEET_BYTES)?, selection).map_err(in_file)?,
        "tmx" | "tmj" | "json" | "ldtk" => {
            let text = source.text(path, TEXT_BYTES)?;
            if is_ldtk(path, &text)? {
                return ldtk::read(source, path, &text, selection);
            }
            tiled::read(source, path, &text)?
        }
        "tscn" => godot::read(source, path)?,
        "unity" | "prefab" => unity::read(source, path)?,
        extension => return Err(unknown(path, extension).into()),
    };
    walls::decide(path, model, selection)
}

/// The level of a format that says outright which cells are walls.
fn plain(mut canvas: Canvas, walls_are: &str, selection: &Selection) -> Level {
    if selection.invert {
        canvas.invert();
    }
    let (grid, inverted) = (canvas.to_grid(), if selection.invert { ", inverted" } else { "" });
    Level {
        summary: format!("Walls: {walls_are}{inverted} ({})", walls::cells(grid.wall_count())),
        ..grid.into()
    }
}

/// The refusal of a file that is known to be `what`.
pub fn refusal(path: &Path, what: &str, way_forward: &str) -> FileError {
    FileError::new(path, format_args!("this is {what}, which Wayline does not read; {way_forward}"))
}

fn unknown(path: &Path, extension: &str) -> FileError {
    match OTHERS.iter().find(|(extensions, ..)| extensions.contains(&extension)) {
        Some((_, what, way_forward)) => refusal(path, what, way_forward),
        None => FileError::new(path, format_args!("the name of a level ends in .{}", EXTENSIONS.join(", ."))),
    }
}

/// The keys that tell apart the editors that save as `.json`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a Tiled map or an LDtk project")]
struct Keys {
    levels: Option<IgnoredAny>,
    worlds: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
    ogmo_version: Option<IgnoredAny>,
    tileset_id: Option<IgnoredAny>,
    map_width: Option<IgnoredAny>,
    gd_version: Option<IgnoredAny>,
    tileswide: Option<IgnoredAny>,
    tilecount: Option<IgnoredAny>,
}

/// Whether a file of Tiled's or LDtk's is LDtk's.
pub fn is_ldtk(path: &Path, text: &str) -> Result<bool, FileError> {
    let extension = files::extension(path);
    if extension != "json" {
        return Ok(extension == "ldtk");
    }
    let (what, way_forward) = match json::parse(text, text).map_err(|error| error.in_file(path))? {
        Keys { ogmo_version: Some(_), .. } => {
            ("an Ogmo Editor level", "import its project into LDtk and open that, or export its walls as CSV")
        }
        Keys { tileset_id: Some(_), .. } => ("an RPG Maker map", AS_GRID),
        Keys { gd_version: Some(_), .. } => {
            ("a GDevelop project", "open the Tiled or LDtk file of its tile map")
        }
        Keys { map_width: Some(_), layers: Some(_), .. } => {
            ("a Sprite Fusion map", "export it for Tiled, as .tmx")
        }
        Keys { tileswide: Some(_), .. } => ("a Pyxel Edit map", AS_GRID),
        Keys { layers: Some(_), .. } => return Ok(false),
        Keys { levels: Some(_), .. } | Keys { worlds: Some(_), .. } => return Ok(true),
        Keys { layer_instances: Some(_), .. } => {
            ("one level of an LDtk project", "open the project and set map.level")
        }
        Keys { tilecount: Some(_), .. } => ("a Tiled tileset", "open the map that uses it"),
        _ => {
            return Err(FileError::new(
                path,
                format_args!("this is neither a Tiled map nor an LDtk project; {AS_GRID}"),
            ));
        }
    };
    Err(refusal(path, what, way_forward))
}
