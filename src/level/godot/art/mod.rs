//! The art of a Godot scene: its tiles and sprites, in the order that Godot draws them.
//!
//! The tree is walked once, and gives a list of sprites. A node that sorts by y sorts its part of the list, and
//! at the end all of it is sorted by `z_index`.

mod textures;
mod tiles;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use glam::DAffine2;

use super::file::{File, Project};
use super::tree::Tree;
use super::{bodies, stored_layers};
use crate::art::{Content, Placement, Scatter, Stamp, Tint};
use crate::files::FileError;
use crate::level::art::roles::{Evidence, is_aid};
use crate::level::art::{Collector, Page, Shown};
use crate::level::model::Labels;
use crate::level::names::{Marker, common_name};
use crate::level::source::Source;
use textures::{Picture, Sources, color};

/// Nodes inside one another, counting those of tiles that are scenes.
const NESTING: usize = 128;
/// What the layer of all sprites is called.
const SPRITES: &str = "Sprites";

pub fn read(source: &mut Source, path: &Path, collector: &mut Collector) -> Result<Page, FileError> {
    let mut project = Project::new(source, path);
    let file = project.open(path)?;
    let scene = Scene::of(&mut project, &file)?;
    let mut walker = Walker {
        path,
        project,
        collector,
        sources: HashMap::new(),
        stamps: vec![],
        items: vec![],
        layers: vec![],
        sprite_layers: HashMap::new(),
        player: None,
    };
    walker.visit(&scene, 0, Inherited::default())?;
    walker.finish();
    Ok(Page { frame: None, background: None })
}

struct Scene {
    tree: Tree,
    transforms: Vec<Option<DAffine2>>,
    children: Vec<Vec<usize>>,
}

impl Scene {
    fn of(project: &mut Project, file: &Rc<File>) -> Result<Self, FileError> {
        let tree = Tree::of(project, file)?;
        let mut children = vec![vec![]; tree.nodes.len()];
        for (index, node) in tree.nodes.iter().enumerate() {
            if let Some(parent) = node.parent {
                children[parent].push(index);
            }
        }
        Ok(Self { transforms: tree.transforms(), tree, children })
    }
}

/// What a node has from those above it.
#[derive(Clone, Copy, Default)]
struct Inherited {
    /// What comes before the transforms of its scene: nothing, unless that is a tile.
    outer: DAffine2,
    tint: Tint,
    z_index: i32,
    is_hidden: bool,
    /// Whether its parent sorts its children by y.
    is_sorted: bool,
    /// The layer that its sprites go to, unless that is the usual one.
    layer: Option<u32>,
    depth: usize,
}

/// One sprite or tile.
#[derive(Clone, Copy)]
struct Item {
    placement: Placement,
    y: f32,
    z_index: i32,
    /// Its index in [`Walker::layers`].
    layer: u32,
    /// Whether it is sorted by y among the children of other nodes.
    is_sorted: bool,
    /// Whether it is later in the tree than the player.
    is_after_player: bool,
}

struct Walker<'a, 'c, 's> {
    path: &'a Path,
    project: Project<'a>,
    collector: &'c mut Collector<'s>,
    /// By the file and section of their tile set.
    sources: HashMap<(PathBuf, usize), Rc<Sources>>,
    stamps: Vec<Stamp>,
    items: Vec<Item>,
    layers: Vec<Shown>,
    /// The layers that sprites have gone to, by name; nothing for one that is hidden.
    sprite_layers: HashMap<String, Option<u32>>,
    /// What the player inherits, once it has been passed.
    player: Option<Inherited>,
}

impl Walker<'_, '_, '_> {
    fn fault(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::new(self.path, cause)
    }

    fn visit(&mut self, scene: &Scene, index: usize, above: Inherited) -> Result<(), FileError> {
        if above.depth > NESTING {
            return Err(self.fault(format_args!("nodes are nested past the limit of {NESTING}")));
        }
        let node = &scene.tree.nodes[index];
        let Some(transform) = scene.transforms[index].map(|own| above.outer * own) else { return Ok(()) };
        // A plain node is no canvas item, and hands nothing down.
        let above = if node.class == "Node" {
            Inherited { outer: above.outer, layer: above.layer, depth: above.depth, ..Inherited::default() }
        } else {
            above
        };
        let base_z = if node.flag("z_as_relative") == Some(false) { 0 } else { above.z_index };
        let mut own = Inherited {
            tint: above.tint * color(node.get("modulate")),
            z_index: base_z.saturating_add(node.number("z_index").unwrap_or(0.0) as i32),
            is_hidden: above.is_hidden || node.flag("visible") == Some(false),
            depth: above.depth + 1,
            ..above
        };
        if index != 0
            && above.layer.is_none()
            && bodies::marker(node) == Some(Marker::Player)
            && !holds_tiles(scene, index)
        {
            self.player.get_or_insert(own);
            return Ok(());
        }
        let sorts = node.flag("y_sort_enabled") == Some(true);
        let first = self.items.len();
        let is_behind = |child: &&usize| scene.tree.nodes[**child].flag("show_behind_parent") == Some(true);
        let (behind, before): (Vec<usize>, Vec<usize>) = scene.children[index].iter().partition(is_behind);
        own.is_sorted = sorts;
        for child in behind {
            self.visit(scene, child, own)?;
        }
        let tinted = Inherited { tint: own.tint * color(node.get("self_modulate")), ..own };
        if textures::is_sprite(node) {
            self.sprite(scene, index, transform, tinted)?;
        } else if node.is_tile_map() {
            for layer in stored_layers(node, &scene.tree.path(index)) {
                self.tile_layer(node, &layer, transform, tinted)?;
            }
        }
        for child in before {
            self.visit(scene, child, own)?;
        }
        let items = &mut self.items[first..];
        if sorts && !above.is_sorted {
            items.sort_by(|one, other| one.y.total_cmp(&other.y));
        }
        if above.is_sorted {
            for item in items {
                item.is_sorted = true;
                if !sorts {
                    item.y = transform.translation.y as f32;
                }
            }
        }
        Ok(())
    }

    /// Lists a layer, and gives its index in `layers` if it is shown.
    fn list(&mut self, evidence: &Evidence) -> Result<Option<u32>, FileError> {
        self.project.budgets.layers.spend(1).map_err(|cause| self.fault(cause))?;
        // Where the player is in the order is settled for each item, at the end.
        self.collector.is_past_player = true;
        let Some(shown) = self.collector.list(evidence) else { return Ok(None) };
        self.layers.push(shown);
        Ok(Some(self.layers.len() as u32 - 1))
    }

    fn item(
        &mut self,
        picture: Picture,
        transform: DAffine2,
        layer: u32,
        style: Inherited,
    ) -> Result<Item, FileError> {
        self.project.budgets.parts.spend(1).map_err(|cause| self.fault(cause))?;
        self.stamps.push(Stamp::new(picture.sprite, transform * picture.transform, style.tint));
        Ok(Item {
            placement: Placement { anchor: glam::Vec2::ZERO, stamp: self.stamps.len() as u32 - 1 },
            y: transform.translation.y as f32,
            z_index: style.z_index,
            layer,
            is_sorted: style.is_sorted,
            is_after_player: self.player.is_some(),
        })
    }

    fn sprite(
        &mut self,
        scene: &Scene,
        index: usize,
        transform: DAffine2,
        style: Inherited,
    ) -> Result<(), FileError> {
        let node = &scene.tree.nodes[index];
        if style.is_hidden || is_aid(&node.name) {
            return Ok(());
        }
        let layer = match style.layer {
            Some(layer) => Some(layer),
            None => self.sprite_layer(scene, index)?,
        };
        if let Some(layer) = layer
            && let Some(picture) = textures::of_sprite(&mut self.project, &mut self.collector.images, node)
        {
            let item = self.item(picture, transform, layer, style)?;
            self.items.push(item);
        }
        Ok(())
    }

    /// Sprites are switched together with the others under the same child of the root.
    fn sprite_layer(&mut self, scene: &Scene, index: usize) -> Result<Option<u32>, FileError> {
        let line = std::iter::successors(Some(index), |&node| scene.tree.nodes[node].parent);
        let top = line
            .take_while(|&node| node != 0)
            .last()
            .map_or("", |top| common_name(&scene.tree.nodes[top].name));
        let name = if top.is_empty() { SPRITES.to_owned() } else { format!("{SPRITES}/{top}") };
        if let Some(&known) = self.sprite_layers.get(&name) {
            return Ok(known);
        }
        let labels = &Labels::named(&name);
        let layer = self.list(&Evidence {
            labels,
            is_visible: true,
            different_tiles: None,
            holds_aids: is_aid(top),
        })?;
        self.sprite_layers.insert(name, layer);
        Ok(layer)
    }

    /// Hands the items over as layers.
    fn finish(self) {
        let Self { mut items, stamps, layers, collector, player, .. } = self;
        items.sort_by_key(|item| item.z_index);
        let shown = |item: &Item| {
            let mut shown = layers[item.layer as usize];
            shown.is_above_player &= match player {
                Some(player) if player.z_index == item.z_index => item.is_after_player && !item.is_sorted,
                Some(player) => item.z_index > player.z_index,
                None => false,
            };
            shown
        };
        // Sorting by y shuffles the sprites of several nodes, and each layer has a cost of its own.
        let share_layer = |one: &Item, other: &Item| {
            let is_shuffled = one.is_sorted && other.is_sorted;
            shown(one) == shown(other) || is_shuffled && shown(one).is_level_with(shown(other))
        };
        let stamps: Arc<[Stamp]> = stamps.into();
        for run in items.chunk_by(share_layer) {
            let scatter = Scatter::new(Arc::clone(&stamps), run.iter().map(|item| item.placement).collect());
            collector.add(Content::Scatter(scatter), shown(&run[0]));
        }
    }
}

/// Whether a tile map is among the children of a node, as it is in none that stands for the player.
fn holds_tiles(scene: &Scene, index: usize) -> bool {
    scene.children[index].iter().chain([&index]).any(|&node| scene.tree.nodes[node].is_tile_map())
}
