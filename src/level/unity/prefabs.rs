//! Loading a scene with the prefabs that it instances filled in.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::assets::Assets;
use super::document::{self, Class, Object};
use super::yaml::Value;
use crate::files::FileError;
use crate::level::formats::refusal;
use crate::level::source::{Budget, Budgets, Source};
use crate::limits::{TEXT_BYTES, UNITY_VALUES};

/// Prefabs inside one another. A prefab that holds itself ends here.
const NESTING: usize = 32;

pub struct Loader<'s> {
    pub source: &'s mut Source,
    pub assets: Assets,
    pub budgets: Budgets,
    /// The GUIDs of the prefabs that were not found.
    pub missing: HashSet<String>,
    values: Budget,
    loaded: HashMap<PathBuf, Rc<[Object]>>,
}

impl<'s> Loader<'s> {
    pub fn new(source: &'s mut Source, scene: &Path) -> Self {
        Self {
            assets: Assets::around(source, scene),
            source,
            budgets: Budgets::default(),
            missing: HashSet::new(),
            values: Budget::new(UNITY_VALUES, "values in its scene and prefabs"),
            loaded: HashMap::new(),
        }
    }

    /// The objects of a scene or prefab, each with the ID that it has in that file.
    pub fn load(&mut self, path: &Path, depth: usize) -> Result<Rc<[Object]>, FileError> {
        if let Some(known) = self.loaded.get(path) {
            return Ok(known.clone());
        }
        if depth > NESTING {
            return Err(FileError::new(path, format_args!("prefabs are nested past the limit of {NESTING}")));
        }
        self.budgets.files.spend(1).map_err(|cause| FileError::new(path, cause))?;
        let stored = self.parse(path)?;
        let mut aliases = HashMap::new();
        for object in stored.iter().filter(|object| object.is_stripped) {
            let id = |key: &str| object.fields.get(key).file_id();
            aliases.insert((id("m_PrefabInstance"), id("m_CorrespondingSourceObject")), object.id);
        }
        let mut objects = vec![];
        for object in stored.into_iter().filter(|object| !object.is_stripped) {
            if object.class == Class::PrefabInstance {
                objects.extend(self.instance(path, &object, &aliases, depth)?);
            } else {
                objects.push(object);
            }
        }
        let objects: Rc<[Object]> = objects.into();
        self.loaded.insert(path.to_owned(), objects.clone());
        Ok(objects)
    }

    fn parse(&mut self, path: &Path) -> Result<Vec<Object>, FileError> {
        if self.source.is_binary(path)? {
            let way_forward =
                "set Asset Serialization to Force Text in the Editor's project settings, and save it again";
            return Err(refusal(path, "a Unity file that is not saved as text", way_forward));
        }
        let mut text = self.source.text(path, TEXT_BYTES)?;
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        if !text.contains("--- !u!") {
            return Err(FileError::new(path, "it holds no Unity objects"));
        }
        document::parse(&text, &mut self.values).map_err(|error| error.in_file(path))
    }

    /// The objects that a `PrefabInstance` stands for.
    fn instance(
        &mut self,
        path: &Path,
        instance: &Object,
        aliases: &HashMap<(i64, i64), i64>,
        depth: usize,
    ) -> Result<Vec<Object>, FileError> {
        let fault = |cause: String| FileError::new(path, cause);
        let changes = instance.fields.get("m_Modification");
        let guid = instance.fields.get("m_SourcePrefab").get("guid").text();
        // Before Unity 2018.3, a scene held the whole of each instance.
        if guid.is_empty() {
            return Ok(vec![]);
        }
        let mut objects = match self.assets.find(self.source, guid)? {
            Some(prefab) => {
                let objects = self.load(&prefab, depth + 1)?;
                let size =
                    objects.iter().map(|object| object.fields.size() + object.tiles.len() as u64).sum();
                self.values.spend(size).map_err(fault)?;
                objects.to_vec()
            }
            None => {
                self.missing.insert(guid.to_owned());
                stand_in(changes).map_err(fault)?
            }
        };
        apply(changes, &mut objects, &mut self.values).map_err(fault)?;

        // This is how Unity derives the ID of an object that the file does not give one.
        let own_id =
            |id: i64| aliases.get(&(instance.id, id)).copied().unwrap_or((instance.id ^ id) & i64::MAX);
        let is_root = |object: &Object| object.class == Class::Transform && object.father == 0;
        let root = objects.iter().find(|object| is_root(object)).map(|transform| transform.owner);
        for object in &mut objects {
            object.is_inner |= object.class == Class::GameObject && Some(object.id) != root;
            object.father = if is_root(object) {
                changes.get("m_TransformParent").file_id()
            } else {
                own_id(object.father)
            };
            object.id = own_id(object.id);
            object.owner = own_id(object.owner);
        }
        Ok(objects)
    }
}

/// Applies the overrides and removals of an instance to the objects of its prefab.
fn apply(changes: &Value, objects: &mut Vec<Object>, values: &mut Budget) -> Result<(), String> {
    let indices: HashMap<i64, usize> =
        objects.iter().enumerate().map(|(index, object)| (object.id, index)).collect();
    for change in changes.get("m_Modifications").items() {
        let Some(&index) = indices.get(&change.get("target").file_id()) else { continue };
        let reference = change.get("objectReference");
        let value = if reference.file_id() == 0 { change.get("value") } else { reference };
        objects[index].set(change.get("propertyPath").text(), value.clone(), values)?;
    }
    let ids = |key: &str| changes.get(key).items().iter().map(Value::file_id).collect::<HashSet<i64>>();
    let (components, game_objects) = (ids("m_RemovedComponents"), ids("m_RemovedGameObjects"));
    objects.retain(|object| !components.contains(&object.id));
    for removed in objects.iter_mut().filter(|object| game_objects.contains(&object.id)) {
        removed.set("m_IsActive", Value::Text("0".into()), values)?;
    }
    Ok(())
}

/// The root of a prefab that is not there, as far as its instance tells: enough for a name and a place.
fn stand_in(changes: &Value) -> Result<Vec<Object>, String> {
    let target_of = |path: &str| {
        let mut changes = changes.get("m_Modifications").items().iter();
        changes
            .find(|change| change.get("propertyPath").text().starts_with(path))
            .map(|c| c.get("target").file_id())
    };
    if target_of("m_Tiles.").is_some() {
        return Err(
            "it changes the tiles of a prefab that was not found; open it inside its project's Assets folder"
                .into(),
        );
    }
    // Only the root has its order or its rotation's hint written with every instance.
    let transform =
        target_of("m_RootOrder").or(target_of("m_LocalEulerAnglesHint")).or(target_of("m_LocalPosition"));
    let Some((owner, transform)) = target_of("m_Name").zip(transform) else { return Ok(vec![]) };
    let transform = Object { owner, ..Object::new(transform, Class::Transform, Value::Missing) };
    Ok(vec![Object::new(owner, Class::GameObject, Value::Missing), transform])
}
