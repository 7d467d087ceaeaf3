//! Reading a level's art. It is apart from reading the walls, so that what draws nothing pays nothing for it.
//!
//! Each format's reader names its layers to a [`Collector`], and builds only those that will be shown.

mod images;
pub(super) mod roles;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::lookup::shortened;
use super::source::Source;
use super::{formats, godot, ldtk, tiled};
use crate::art::{Art, Bounds, Content, Layer, Tint};
use crate::files::{self, FileError};
use crate::limits::{ART_OVERDRAW, TEXT_BYTES};
pub(super) use images::Images;
use roles::Evidence;
pub use roles::Role;

/// The extensions of the levels that can have art.
pub const ART_EXTENSIONS: &[&str] = &["tmx", "tmj", "json", "ldtk", "tscn"];

/// Which art of a level file to read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArtSelection {
    /// The level of an LDtk project.
    pub level: Option<String>,
    /// Names of layers, each with the role that it has whatever the file says.
    pub roles: Vec<(String, Role)>,
    /// The folder outside which no file is opened.
    pub within: Option<PathBuf>,
}

/// What reading art gave.
#[derive(Debug, Default, PartialEq)]
pub struct LevelArt {
    /// Nothing if the file cannot have art, or could not be read.
    pub art: Option<Arc<Art>>,
    /// The layers that have pictures, from the bottom up.
    pub layers: Vec<(String, Role)>,
    /// The files that were read or looked for.
    pub files: Vec<PathBuf>,
    /// What is left out, and why.
    pub notices: Vec<String>,
}

impl LevelArt {
    /// Reads the art of the level at `path`. What is wrong with it is only a notice: a level works without.
    pub fn read(path: &Path, selection: &ArtSelection) -> Self {
        let within = selection.within.as_deref();
        let mut source = Source::new(within);
        let mut collector = Collector::new(selection);
        let read = read_layers(&mut source, path, selection, &mut collector);
        let Collector { images, layers, mut listed, .. } = collector;
        let (image_files, mut notices) = images.finish(files::folder_of(path));
        let art = read.and_then(|page| page.map(|page| page.with(layers, &mut listed, path)).transpose());
        notices.extend(art.as_ref().err().map(|error| format!("the level's art is left out: {error}")));
        for (name, _) in &selection.roles {
            if !listed.iter().any(|(layer, _)| is_named(layer, name)) {
                notices.push(format!("the level's art has no layer {:?}", shortened(name)));
            }
        }
        let files = [source.into_files(), image_files].concat();
        Self { art: art.ok().flatten().map(Arc::new), layers: listed, files, notices }
    }

    /// Reads the picture at `path` as art.
    pub fn read_picture(path: &Path) -> Result<Self, FileError> {
        let art = Art::of_bitmap(Images::new(None).decode(path, None)?);
        Ok(Self { art: Some(Arc::new(art)), files: vec![path.to_owned()], ..Self::default() })
    }

    /// Its art, if that has anything to show.
    pub fn shown(&self) -> Option<&Arc<Art>> {
        self.art.as_ref().filter(|art| !art.layers.is_empty())
    }
}

fn read_layers(
    source: &mut Source,
    path: &Path,
    selection: &ArtSelection,
    collector: &mut Collector,
) -> Result<Option<Page>, FileError> {
    let extension = files::extension(path);
    if !ART_EXTENSIONS.contains(&extension.as_str()) {
        return Ok(None);
    }
    if extension == "tscn" {
        return godot::art::read(source, path, collector).map(Some);
    }
    let text = source.text(path, TEXT_BYTES)?;
    if formats::is_ldtk(path, &text)? {
        ldtk::art::read(source, path, &text, selection.level.as_deref(), collector).map(Some)
    } else {
        tiled::art::read(source, path, &text, collector).map(Some)
    }
}

/// What a level's layers lie on.
pub(super) struct Page {
    /// Nothing in a level without edges, where it is the box around the layers.
    pub frame: Option<Bounds>,
    pub background: Option<Tint>,
}

impl Page {
    fn with(self, built: Vec<Built>, listed: &mut [(String, Role)], path: &Path) -> Result<Art, FileError> {
        let all = built.iter().map(|layer| layer.content.bounds()).fold(Bounds::EMPTY, Bounds::union);
        let frame = self.frame.unwrap_or(all);
        let mut drawn_area = 0.0;
        let mut layers = vec![];
        for Built { content, shown } in built {
            let area = content.area();
            drawn_area += area;
            if area == 0.0 {
                continue;
            }
            // Many authors keep the player's layer anywhere in the list. What fills the map is its floor.
            let is_floor = layers.is_empty() || area > frame.size().element_product() / 2.0;
            let is_overhead = shown.is_overhead || shown.is_above_player && !is_floor;
            if is_overhead {
                listed[shown.listed].1 = Role::Overhead;
            }
            layers.push(Layer { content, is_overhead });
        }
        if drawn_area > ART_OVERDRAW * all.union(frame).size().element_product() {
            return Err(FileError::new(
                path,
                format_args!("its sprites lie more than {ART_OVERDRAW} deep, which is the limit"),
            ));
        }
        Ok(Art { frame, background: self.background, area: drawn_area, layers })
    }
}

/// How a layer that is shown is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shown {
    /// Its place in the list of names.
    listed: usize,
    is_overhead: bool,
    /// Whether it comes after the player, and nothing else says where it is.
    pub is_above_player: bool,
    /// Whether the user asked for it, and so for all that is on it.
    pub is_asked_for: bool,
}

impl Shown {
    /// Whether both are on the same side of the line.
    pub fn is_level_with(self, other: Self) -> bool {
        (self.is_overhead, self.is_above_player) == (other.is_overhead, other.is_above_player)
    }
}

struct Built {
    content: Content,
    shown: Shown,
}

/// Gathers the layers of one level, from the bottom up.
pub(super) struct Collector<'a> {
    pub images: Images,
    /// Whether the layer that holds the player has been passed.
    pub is_past_player: bool,
    roles: &'a [(String, Role)],
    listed: Vec<(String, Role)>,
    layers: Vec<Built>,
}

impl<'a> Collector<'a> {
    fn new(selection: &'a ArtSelection) -> Self {
        let images = Images::new(selection.within.as_deref());
        Self { images, is_past_player: false, roles: &selection.roles, listed: vec![], layers: vec![] }
    }

    /// Lists a layer, and says how it is shown, if it is.
    pub fn list(&mut self, evidence: &Evidence) -> Option<Shown> {
        let name = &evidence.labels.name;
        // A layer's own full name outranks that of its group.
        let exact = self.roles.iter().find(|(wanted, _)| wanted == name);
        let asked = exact
            .or_else(|| self.roles.iter().find(|(wanted, _)| is_named(name, wanted)))
            .map(|&(_, role)| role);
        let stated = asked.or_else(|| evidence.role());
        let role = stated.unwrap_or(Role::Floor);
        let known = self.listed.iter().position(|(known, _)| known == name);
        let listed = known.unwrap_or_else(|| {
            self.listed.push((name.clone(), role));
            self.listed.len() - 1
        });
        (role != Role::Hidden).then_some(Shown {
            listed,
            is_overhead: role == Role::Overhead,
            is_above_player: self.is_past_player && stated.is_none(),
            is_asked_for: asked.is_some(),
        })
    }

    pub fn add(&mut self, content: Content, shown: Shown) {
        self.layers.push(Built { content, shown });
    }
}

/// Whether `wanted` names the layer, with or without its groups, or one of those groups.
fn is_named(layer: &str, wanted: &str) -> bool {
    format!("/{}/", layer.to_lowercase()).contains(&format!("/{}/", wanted.to_lowercase()))
}
