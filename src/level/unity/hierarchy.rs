//! A scene's game objects, each with its components and its place in the world.

use std::collections::HashMap;

use glam::DAffine3;

use super::document::{Class, Object};

/// A game object that is active, as are all above it.
pub struct Node<'a> {
    pub object: &'a Object,
    pub components: Vec<&'a Object>,
    pub parent: Option<usize>,
    pub world: DAffine3,
    /// The nearest Grid, on it or above it.
    pub grid: Option<&'a Object>,
    /// Whether the nearest rigid body, on it or above it, lets it move.
    pub can_move: bool,
    composite: Option<&'a Object>,
    is_simulated: bool,
}

impl<'a> Node<'a> {
    pub fn name(&self) -> &'a str {
        self.object.fields.get("m_Name").text()
    }

    /// Its first component of a class that is not switched off.
    pub fn component(&self, class: Class) -> Option<&'a Object> {
        self.components.iter().copied().find(|own| own.class == class && !own.fields.is_cleared("m_Enabled"))
    }

    /// Whether one of its colliders stops what touches it. A composite decides for those that it merges.
    pub fn is_solid(&self, collider: &Object) -> bool {
        let is_merged =
            collider.fields.is_set("m_UsedByComposite") || collider.fields.is_set("m_CompositeOperation");
        let deciding = self.composite.filter(|_| is_merged).unwrap_or(collider);
        self.is_simulated
            && !collider.fields.is_cleared("m_Enabled")
            && !deciding.fields.is_set("m_IsTrigger")
    }
}

/// The active game objects. A parent comes before its children.
pub fn nodes(objects: &[Object]) -> Vec<Node<'_>> {
    const STATIC_BODY: f64 = 2.0;
    let of_class = |class: Class| objects.iter().filter(move |object| object.class == class);
    let mut game_objects: HashMap<i64, &Object> =
        of_class(Class::GameObject).map(|object| (object.id, object)).collect();
    let mut components: HashMap<i64, Vec<&Object>> = HashMap::new();
    for component in objects.iter().filter(|object| object.class != Class::GameObject) {
        components.entry(component.owner).or_default().push(component);
    }
    let mut children: HashMap<i64, Vec<&Object>> =
        of_class(Class::Transform).map(|own| (own.id, vec![])).collect();
    let mut waiting: Vec<(&Object, Option<usize>)> = vec![];
    for transform in of_class(Class::Transform).rev() {
        match children.get_mut(&transform.father).filter(|_| transform.father != 0) {
            Some(siblings) => siblings.push(transform),
            None => waiting.push((transform, None)),
        }
    }

    let mut nodes: Vec<Node> = vec![];
    while let Some((transform, parent)) = waiting.pop() {
        let object = game_objects.remove(&transform.owner);
        let Some(object) = object.filter(|object| !object.fields.is_cleared("m_IsActive")) else { continue };
        let field = |key: &str| transform.fields.get(key);
        let (scale, position) = (field("m_LocalScale").vector(1.0), field("m_LocalPosition").vector(0.0));
        let local =
            DAffine3::from_scale_rotation_translation(scale, field("m_LocalRotation").rotation(), position);
        let above = parent.map(|parent| &nodes[parent]);
        let components = components.remove(&object.id).unwrap_or_default();
        let own = |class: Class| components.iter().copied().find(|component| component.class == class);
        let can_move = match own(Class::Rigidbody) {
            Some(body) => body.fields.get("m_BodyType").number() != Some(STATIC_BODY),
            None => above.is_some_and(|above| above.can_move),
        };
        let grid = own(Class::Grid).or(above.and_then(|above| above.grid));
        let world = above.map_or(local, |above| above.world * local);
        let composite = own(Class::CompositeCollider);
        let is_simulated = own(Class::Rigidbody).is_none_or(|body| !body.fields.is_cleared("m_Simulated"));
        let index = nodes.len();
        nodes.push(Node { object, components, parent, world, grid, can_move, composite, is_simulated });
        waiting.extend(
            children.remove(&transform.id).unwrap_or_default().into_iter().map(|child| (child, Some(index))),
        );
    }
    nodes
}
