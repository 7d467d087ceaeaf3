//! The static bodies of a scene, and the nodes that stand for the player.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use super::file::{self, Project};
use super::physics::Physics;
use super::tree::{Node, Tree};
use crate::files::{FileError, extension};
use crate::level::model::{Labels, Object};
use crate::level::names::{self, Marker, common_name};
use crate::level::outline::Outline;

/// The physics layers that the player collides with, if the scene has the player in it.
pub fn player_mask(tree: &Tree) -> Option<u32> {
    let is_player = |node: &&Node| {
        matches!(node.class.as_str(), "CharacterBody2D" | "RigidBody2D")
            && marker(node) == Some(Marker::Player)
    };
    Some(tree.nodes.iter().find(is_player)?.bits("collision_mask")).filter(|&bits| bits != 0)
}

fn labels(node: &Node) -> Labels {
    Labels { class: node.scene.clone(), tags: node.groups.clone(), ..Labels::named(common_name(&node.name)) }
}

pub fn marker(node: &Node) -> Option<Marker> {
    [&node.name, &node.scene].into_iter().chain(&node.groups).filter_map(|name| names::marker(name)).min()
}

pub fn markers(tree: &Tree, transforms: &[Option<DAffine2>]) -> Vec<Object> {
    let mut markers = vec![];
    for (node, transform) in tree.nodes.iter().zip(transforms).skip(1) {
        let has_place = node.class.is_empty() || node.class.ends_with("2D");
        // Inside an enemy's scene, a node named `Character` is not the player.
        let is_meant = node.is_own || !node.scene.is_empty() || !node.groups.is_empty();
        if let Some(transform) = transform.filter(|_| has_place && is_meant && marker(node).is_some()) {
            markers.push(Object { labels: labels(node), center: transform.translation, body: vec![] });
        }
    }
    markers
}

/// Each `StaticBody2D` that the player could run into.
pub fn bodies(
    project: &mut Project,
    tree: &Tree,
    transforms: &[Option<DAffine2>],
    physics: &Physics,
) -> Result<Vec<Object>, FileError> {
    let mut bodies: BTreeMap<usize, Object> = BTreeMap::new();
    let collider_of =
        |node: &Node| physics.collider(node.bits("collision_layer")).filter(|_| node.class == "StaticBody2D");
    let colliders: Vec<_> = tree.nodes.iter().map(collider_of).collect();
    for (node, transform) in tree.nodes.iter().zip(transforms) {
        let (Some(owner), Some(transform)) = (node.parent, transform) else { continue };
        let body = &tree.nodes[owner];
        let Some(collider) = colliders[owner].filter(|_| node.flag("disabled") != Some(true)) else {
            continue;
        };
        let Some(outline) = outline(project, node)? else { continue };
        let counted = project.budgets.copies.spend(outline.corners.len() as u64);
        counted.map_err(|cause| FileError::new(&node.parts[0].file.path, cause))?;
        // A body that was left with the name of its class is known by its parent.
        let is_unnamed = body.name.starts_with("StaticBody") && body.scene.is_empty();
        let named = body
            .parent
            .filter(|&parent| is_unnamed && parent != 0)
            .map_or(body, |parent| &tree.nodes[parent]);
        let labels = Labels { collider: Some(collider), ..labels(named) };
        let object =
            bodies.entry(owner).or_insert(Object { labels, center: transform.translation, body: vec![] });
        object.body.push(outline.mapped(|corner| transform.transform_point2(corner)));
    }
    Ok(bodies.into_values().collect())
}

/// The shape of a `CollisionShape2D` or a `CollisionPolygon2D`.
fn outline(project: &mut Project, node: &Node) -> Result<Option<Outline>, FileError> {
    if node.class == "CollisionPolygon2D" {
        let mut corners = node.get("polygon").map(file::points).unwrap_or_default();
        let is_solid = node.get("build_mode").and_then(tscn::Value::as_num) != Some(1.0);
        corners.extend(corners.first().copied().filter(|_| !is_solid));
        return Ok((corners.len() > 2).then_some(Outline { corners, closed: is_solid }));
    }
    let Some((file, value)) = node.find("shape").filter(|_| node.class == "CollisionShape2D") else {
        return Ok(None);
    };
    if file.link(value).is_some_and(|link| extension(link.as_ref()) != "tres") {
        return Ok(None);
    }
    let Some(shape) = project.resource(file, value)? else { return Ok(None) };
    let counted = project.budgets.copies.spend(shape.section().props.len() as u64);
    counted.map_err(|cause| FileError::new(&shape.file.path, cause))?;
    let vector = |key: &str| shape.get(key).and_then(file::vector);
    let width = 2.0 * shape.number("radius").unwrap_or(10.0);
    let capsule = |size: DVec2| Outline::capsule(-size / 2.0, size);
    Ok(match shape.class() {
        "RectangleShape2D" => {
            let size =
                vector("size").or(vector("extents").map(|half| 2.0 * half)).unwrap_or(DVec2::splat(20.0));
            Some(Outline::rectangle(-size / 2.0, size))
        }
        "CircleShape2D" => Some(capsule(DVec2::splat(width))),
        "CapsuleShape2D" => Some(capsule(DVec2::new(width, shape.number("height").unwrap_or(30.0)))),
        "ConvexPolygonShape2D" => shape.get("points").map(|points| Outline::polygon(file::points(points))),
        "ConcavePolygonShape2D" => {
            shape.get("segments").map(|ends| Outline { corners: file::points(ends), closed: false })
        }
        "SegmentShape2D" => {
            let corners = vec![vector("a").unwrap_or_default(), vector("b").unwrap_or(DVec2::new(0.0, 10.0))];
            Some(Outline { corners, closed: false })
        }
        _ => None,
    }
    .filter(|outline| outline.corners.len() > 1))
}
