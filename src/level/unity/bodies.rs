//! The fixed colliders of a scene, and the game objects that stand for the player.

use glam::{DVec2, DVec3};

use super::document::{self, Class};
use super::hierarchy::Node;
use super::yaml::Value;
use crate::level::model::{Collider, Labels, Object};
use crate::level::names::{self, common_name};
use crate::level::outline::Outline;

fn labels(node: &Node) -> Labels {
    let tag =
        Some(node.object.fields.get("m_TagString").text()).filter(|&tag| !matches!(tag, "" | "Untagged"));
    Labels { tags: tag.map(str::to_owned).into_iter().collect(), ..Labels::named(common_name(node.name())) }
}

/// `flat` takes a point of the world to the plane of the level.
pub fn markers(nodes: &[Node], flat: impl Fn(DVec3) -> DVec2) -> Vec<Object> {
    let mut markers = vec![];
    for node in nodes {
        let labels = labels(node);
        // Inside an enemy's prefab, an object named `Character` is not the player.
        let name = Some(&labels.name).filter(|_| !node.object.is_inner);
        if name.into_iter().chain(&labels.tags).any(|name| names::marker(name).is_some()) {
            markers.push(Object { labels, center: flat(node.world.translation), body: vec![] });
        }
    }
    markers
}

/// Each game object that cannot move and has 2D colliders that are no triggers.
pub fn bodies(nodes: &[Node], flat: impl Fn(DVec3) -> DVec2) -> Vec<Object> {
    let mut bodies = vec![];
    for node in nodes.iter().filter(|node| !node.can_move) {
        let mut body = vec![];
        for collider in &node.components {
            let offset = collider.fields.get("m_Offset").vector(0.0);
            let place = |corner: DVec2| flat(node.world.transform_point3(corner.extend(0.0) + offset));
            let outlines =
                outlines(collider).into_iter().filter(|o| o.corners.len() > 1 && node.is_solid(collider));
            body.extend(outlines.map(|outline| outline.mapped(place)));
        }
        if !body.is_empty() {
            // An object that only holds the collider is known by its parent.
            let is_holder = common_name(node.name()).to_lowercase().starts_with("colli");
            let named = node.parent.filter(|_| is_holder).map_or(node, |parent| &nodes[parent]);
            let labels = Labels { collider: Some(Collider::Prop), ..labels(named) };
            bodies.push(Object { labels, center: flat(node.world.translation), body });
        }
    }
    bodies
}

fn outlines(collider: &document::Object) -> Vec<Outline> {
    let fields = &collider.fields;
    let size = fields.get("m_Size").vector(1.0).truncate();
    let points = |list: &Value| list.items().iter().map(|point| point.vector(0.0).truncate()).collect();
    match collider.class {
        Class::BoxCollider => vec![Outline::rectangle(-size / 2.0, size)],
        Class::CapsuleCollider => vec![Outline::capsule(-size / 2.0, size)],
        Class::CircleCollider => {
            let radius = DVec2::splat(fields.get("m_Radius").number().unwrap_or(0.5));
            vec![Outline::capsule(-radius, 2.0 * radius)]
        }
        Class::EdgeCollider => vec![Outline { corners: points(fields.get("m_Points")), closed: false }],
        Class::PolygonCollider => fields
            .get("m_Points")
            .get("m_Paths")
            .items()
            .iter()
            .map(|path| Outline::polygon(points(path)))
            .collect(),
        _ => vec![],
    }
}
