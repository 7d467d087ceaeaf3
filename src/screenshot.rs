//! The scene that a screenshot carries.
//!
//! People post screenshots in public, so the record holds no path and no level of theirs: a file is
//! recorded by its name and a hash. People also open strangers' screenshots, so a record can name only
//! files that lie beside it.

use std::path::{Component, Path};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use toml::{Table, Value};

use crate::agent::Moment;
use crate::files::{self, ParseError, Place};
use crate::guide::Guide;
use crate::map::{Field, Grid, Ground};
use crate::picture::Picture;
use crate::scene::{Change, FORMAT, MapSettings, Scene, SceneText};
use crate::style::TextureSource;

/// The table that a record adds to its scene.
const SECTION: &str = "picture";

/// What a picture shows of its scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shot {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// The ribbon alone, on a transparent background.
    pub only_ribbon: bool,
    /// Where the agent is.
    pub moment: Moment,
}

impl Default for Shot {
    fn default() -> Self {
        Self { size: [1920, 1080], only_ribbon: false, moment: Moment::default() }
    }
}

/// What a record does with walls that the scene itself holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnWalls<'a> {
    /// They go into the picture.
    Include,
    /// They stay out, and are recorded as the map of this scene file.
    NameOnly(&'a Path),
}

/// A scene as a screenshot holds it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// The settings. Its files are bare names.
    pub scene: Scene,
    /// What the picture shows of them.
    pub shot: Shot,
    /// The hash of the walls in `map.file`.
    pub map_hash: Option<String>,
    /// The hash of the costs and heights that files give, if they give any.
    pub terrain_hash: Option<String>,
    /// The hash of the pixels in `ribbon.texture`.
    pub texture_hash: Option<String>,
    /// The format that it was written in.
    pub format: i64,
    /// What has changed about it since that format.
    pub notices: Vec<String>,
}

impl Record {
    /// The record of a picture of `scene`, whose guide is `guide`.
    pub fn new(scene: &Scene, guide: &Guide, shot: Shot, own_walls: OwnWalls) -> Self {
        let mut scene = scene.counted_from(guide.world.level.origin).into_owned();
        let mut file_walls = &guide.world.level.grid;
        let mut file_terrain = [guide.world.level.costs.as_ref(), guide.world.level.heights.as_ref()];
        if let OwnWalls::NameOnly(home) = own_walls
            && scene.map.holds_walls()
        {
            scene.map = MapSettings {
                file: Some(home.into()),
                origin: scene.map.origin,
                ground: scene.map.ground,
                ..MapSettings::default()
            };
            file_walls = &guide.world.solid;
            file_terrain = [guide.world.costs.as_ref(), guide.world.ground.as_ref().map(Ground::heights)];
        }
        // The hash covers walls only, so the ends must not depend on the file.
        scene.pin_ends(guide.world.ends().filter(|_| scene.map.file.is_some()));
        scene.map_paths(|file| files::name(file).into());
        let texture_file = scene.ribbon.texture.as_ref().and_then(TextureSource::file);
        Self {
            map_hash: scene.map.file.as_ref().map(|_| hash_walls(file_walls)),
            terrain_hash: hash_terrain(file_terrain),
            texture_hash: texture_file.and(guide.texture.as_deref()).map(hash_pixels),
            scene,
            shot,
            format: FORMAT,
            notices: Vec::new(),
        }
    }

    /// Reads the text of a picture's scene chunk.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let in_section =
            |cause: &str| ParseError::new(Place::Part(format!("[{SECTION}] of its scene")), cause);
        let mut table = SceneText::table(text)?;
        let mut extra =
            table.remove(SECTION).and_then(|value| value.try_into().ok()).unwrap_or_else(Table::new);
        let [map_hash, terrain_hash, texture_hash] = ["map_hash", "terrain_hash", "texture_hash"]
            .map(|key| Some(extra.remove(key)?.as_str()?.to_owned()));
        let shot: Shot = extra.try_into().map_err(|error: toml::de::Error| in_section(error.message()))?;
        if !shot.moment.is_valid() {
            return Err(in_section("the agent's place is out of range"));
        }
        let SceneText { draft, format, notices } = SceneText::from_table(&table, text)?;
        let scene = draft.scene;
        let is_bare_name =
            |file: &Path| matches!(file.components().collect::<Vec<_>>()[..], [Component::Normal(_)]);
        if let Some(file) = scene.files().find(|file| !is_bare_name(file)) {
            let cause = format!("its scene names {}, which is outside the picture's folder", file.display());
            return Err(ParseError::new(Place::Whole, cause));
        }
        Ok(Self { scene, shot, map_hash, terrain_hash, texture_hash, format, notices })
    }

    /// The text for a picture's scene chunk.
    pub fn to_text(&self) -> String {
        format!(
            "{}\n{}",
            self.scene.to_toml(),
            Table::from_iter([(SECTION.to_owned(), self.section().into())])
        )
    }

    /// Its scene, with the files looked for in `folder`.
    pub fn scene_in(&self, folder: &Path) -> Scene {
        let mut scene = self.scene.clone();
        scene.map_paths(|name| folder.join(name));
        scene
    }

    fn section(&self) -> Table {
        let mut section = Table::try_from(&self.shot).expect("a shot is a table");
        let hashes = [
            ("map_hash", &self.map_hash),
            ("terrain_hash", &self.terrain_hash),
            ("texture_hash", &self.texture_hash),
        ];
        for (key, hash) in hashes {
            if let Some(hash) = hash {
                section.insert(key.to_owned(), hash.as_str().into());
            }
        }
        section
    }

    /// The section as one flat table.
    fn flat_section(&self) -> Table {
        let mut flat_section = self.section();
        if let Some(Value::Table(moment)) = flat_section.remove("moment") {
            flat_section.extend(moment);
        }
        flat_section
    }
}

/// What differs between the records of two pictures.
pub fn changes(old_text: &str, new_text: &str) -> Result<Vec<Change>, ParseError> {
    let old = Record::parse(old_text)?;
    let new = Record::parse(new_text)?;
    let mut changes = Change::list(&old.scene, &new.scene);
    let old = old.flat_section();
    let new = new.flat_section();
    let keys = old.keys().chain(new.keys().filter(|key| !old.contains_key(*key)));
    changes.extend(keys.filter(|key| old.get(*key) != new.get(*key)).map(|key| Change {
        key: format!("{SECTION}.{key}"),
        old: old.get(key).cloned(),
        new: new.get(key).cloned(),
    }));
    Ok(changes)
}

/// The hash of a map. It is of the walls, so saving the file in another way does not change it.
pub fn hash_walls(grid: &Grid) -> String {
    let words = (0..grid.height()).flat_map(|y| grid.row(y));
    hash(grid.size().as_uvec2().into(), &words.flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>())
}

/// The hash of a map's costs and heights, if it has either.
pub fn hash_terrain(fields: [Option<&Field>; 2]) -> Option<String> {
    let size = fields.iter().flatten().next()?.size();
    // Each row is hashed by itself, so that a large field is never copied whole.
    let mut digests = Vec::new();
    for field in fields {
        digests.push(u8::from(field.is_some()));
        for row in field.into_iter().flat_map(|field| (0..size.y).map(|y| field.row(y))) {
            digests.extend(Sha256::digest(
                row.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>(),
            ));
        }
    }
    Some(hash(size.as_uvec2().into(), &digests))
}

/// The hash of a texture's pixels.
pub fn hash_pixels(picture: &Picture) -> String {
    hash([picture.width, picture.height], &picture.rgba)
}

fn hash([width, height]: [u32; 2], content: &[u8]) -> String {
    let digest = Sha256::new()
        .chain_update(width.to_le_bytes())
        .chain_update(height.to_le_bytes())
        .chain_update(content);
    digest.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
