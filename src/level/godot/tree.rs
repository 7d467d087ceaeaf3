//! A scene's nodes, with the scenes that it instances filled in.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2};
use tscn::{SectionKind, Value};

use super::file::{self, File, Part, Project};
use crate::files::{self, FileError};
use crate::level::lookup::shortened;

/// Scenes inside one another. A scene that holds itself ends here.
const NESTING: usize = 32;

pub struct Node {
    pub name: String,
    /// Empty for an instance of a scene that is not there.
    pub class: String,
    /// The name of the scene that it is the root of.
    pub scene: String,
    pub groups: Vec<String>,
    /// It comes before its children.
    pub parent: Option<usize>,
    /// Whether the level itself has it, and not only one of the scenes that it instances.
    pub is_own: bool,
    /// The sections that set its properties. Later ones overrule earlier ones.
    pub parts: Vec<Part>,
}

impl Node {
    /// A property, with the file that set it.
    pub fn find(&self, key: &str) -> Option<(&Rc<File>, &Value)> {
        self.parts.iter().rev().find_map(|part| Some((&part.file, part.get(key)?)))
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.find(key).map(|(_, value)| value)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key).map(|value| file::text(value) == "true")
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.as_num()
    }

    pub fn is_tile_map(&self) -> bool {
        matches!(self.class.as_str(), "TileMapLayer" | "TileMap")
    }

    /// Its `collision_layer` or `collision_mask`.
    pub fn bits(&self, key: &str) -> u32 {
        self.get(key).and_then(Value::as_num).map_or(1, |bits| bits as u32)
    }

    fn transform(&self) -> DAffine2 {
        let angle = |key: &str| self.get(key).and_then(Value::as_num).unwrap_or(0.0);
        let vector = |key: &str| self.get(key).and_then(file::vector);
        let (rotation, scale) = (angle("rotation"), vector("scale").unwrap_or(DVec2::ONE));
        let x_axis = DVec2::from_angle(rotation) * scale.x;
        let y_axis = DVec2::from_angle(rotation + angle("skew")).perp() * scale.y;
        DAffine2::from_mat2_translation(
            DMat2::from_cols(x_axis, y_axis),
            vector("position").unwrap_or_default(),
        )
    }
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    children: HashMap<(usize, String), usize>,
    /// The names of the instanced scenes that could not be read.
    pub missing: Vec<String>,
}

impl Tree {
    pub fn of(project: &mut Project, scene: &Rc<File>) -> Result<Self, FileError> {
        let mut tree = Self::default();
        let root = tree.add(None, "", true);
        tree.fill(project, scene, root, 0)?;
        Ok(tree)
    }

    fn add(&mut self, parent: Option<usize>, name: &str, is_own: bool) -> usize {
        let (class, scene) = (String::new(), String::new());
        self.nodes.push(Node {
            name: name.into(),
            class,
            scene,
            groups: vec![],
            parent,
            is_own,
            parts: vec![],
        });
        if let Some(parent) = parent {
            self.children.insert((parent, name.into()), self.nodes.len() - 1);
        }
        self.nodes.len() - 1
    }

    fn child(&self, parent: usize, name: &str) -> Option<usize> {
        self.children.get(&(parent, shortened(name).to_owned())).copied()
    }

    /// Applies the nodes of `scene` to `root` and what is below it.
    fn fill(
        &mut self,
        project: &mut Project,
        scene: &Rc<File>,
        root: usize,
        depth: usize,
    ) -> Result<(), FileError> {
        if depth > NESTING {
            return Err(FileError::new(
                &scene.path,
                format_args!("scenes are nested past the limit of {NESTING}"),
            ));
        }
        let size: usize = scene
            .sections
            .iter()
            .map(|s| 1 + if s.kind == SectionKind::Node { s.props.len() } else { 0 })
            .sum();
        project.budgets.parts.spend(size as u64).map_err(|cause| FileError::new(&scene.path, cause))?;
        for (index, section) in scene.sections.iter().enumerate().filter(|(_, s)| s.kind == SectionKind::Node)
        {
            let name = shortened(section.field_str("name").unwrap_or_default());
            let id = match section.field_str("parent") {
                None => root,
                Some(path) => {
                    let mut steps = path.split('/').filter(|&step| step != ".");
                    // Its parent is in a scene that is not there.
                    let Some(parent) = steps.try_fold(root, |node, step| self.child(node, step)) else {
                        continue;
                    };
                    self.child(parent, name).unwrap_or_else(|| self.add(Some(parent), name, depth == 0))
                }
            };
            if let Some(link) = section.field("instance").and_then(|field| scene.link(&field.value)) {
                self.instance(project, scene, link, id, depth)?;
            }
            let node = &mut self.nodes[id];
            if let Some(class) = section.field_str("type") {
                node.class = shortened(class).to_owned();
            }
            let groups = section.field("groups").map_or(&[][..], |field| file::items(&field.value));
            node.groups.extend(groups.iter().take(16).map(file::text));
            node.parts.push(Part { file: scene.clone(), index });
        }
        Ok(())
    }

    fn instance(
        &mut self,
        project: &mut Project,
        from: &File,
        link: &str,
        node: usize,
        depth: usize,
    ) -> Result<(), FileError> {
        match project.locate(from, link).filter(|path| files::extension(path) == "tscn") {
            Some(path) => {
                let scene = project.open(&path)?;
                self.fill(project, &scene, node, depth + 1)?;
            }
            None => self.missing.push(file::stem(link).to_owned()),
        }
        self.nodes[node].scene = file::stem(link).to_owned();
        Ok(())
    }

    /// Where each node is in the world; nothing for those of the interface and of parallax backgrounds.
    pub fn transforms(&self) -> Vec<Option<DAffine2>> {
        const APART: [&str; 4] = ["CanvasLayer", "ParallaxBackground", "ParallaxLayer", "Parallax2D"];
        let mut transforms: Vec<Option<DAffine2>> = vec![];
        for node in &self.nodes {
            let above = match node.parent {
                None => Some(DAffine2::IDENTITY),
                Some(_) if APART.contains(&node.class.as_str()) => None,
                // A plain node has no place, and hands none down.
                Some(parent) if node.class == "Node" || node.flag("top_level") == Some(true) => {
                    transforms[parent].and(Some(DAffine2::IDENTITY))
                }
                Some(parent) => transforms[parent],
            };
            transforms.push(above.map(|above| above * node.transform()));
        }
        transforms
    }

    /// The names from below the root down to `node`, as many of the last ones as fit in a name.
    pub fn path(&self, node: usize) -> String {
        let line = std::iter::successors(Some(node), |&node| self.nodes[node].parent).take(4);
        let mut names: Vec<&str> =
            line.map(|node| self.nodes[node].name.as_str()).filter(|n| !n.is_empty()).collect();
        names.reverse();
        if names.is_empty() { self.nodes[node].class.clone() } else { names.join("/") }
    }
}
