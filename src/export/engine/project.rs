//! What the game's own project files say, where the folder of an export is inside a project.

use std::path::{Path, PathBuf};

use super::Engine;
use crate::choice::Choice;
use crate::files;
use crate::limits::SCENE_BYTES;
use crate::scene::ColorSpace;

const GODOT_PROJECT: &str = "project.godot";
const UNITY_PROJECT: &str = "ProjectSettings/ProjectSettings.asset";

/// `folder`, or its `Assets` if it is the root of a Unity project, where Unity would see nothing.
pub fn unity_assets(folder: &Path) -> PathBuf {
    if folder.join(UNITY_PROJECT).is_file() { folder.join("Assets") } else { folder.to_owned() }
}

/// Says where the game blends otherwise than the `preview`.
pub fn color_space_caveat(engine: Engine, folder: &Path, preview: ColorSpace) -> Option<String> {
    let other = if preview == ColorSpace::Gamma { ColorSpace::Linear } else { ColorSpace::Gamma };
    let space_if = |is_linear: bool| if is_linear { ColorSpace::Linear } else { ColorSpace::Gamma };
    let subject = match engine {
        Engine::Godot => {
            let project = find(folder, GODOT_PROJECT).unwrap_or_default();
            let can_be_linear = !states(&project, "renderer/rendering_method=\"gl_compatibility\"");
            let in_2d = space_if(can_be_linear && states(&project, "viewport/hdr_2d=true"));
            match [in_2d, space_if(can_be_linear)].map(|space| space == other) {
                [true, true] => "This Godot project",
                [true, false] => "In 2D, Godot",
                [false, true] => "In 3D, with Forward+ or Mobile, Godot",
                [false, false] => return None,
            }
        }
        Engine::Unity => match find(folder, UNITY_PROJECT) {
            Some(project) if space_if(states(&project, "m_ActiveColorSpace: 1")) == preview => return None,
            Some(_) => "This Unity project",
            None if other == ColorSpace::Linear => "A Unity project whose Color Space is Linear",
            None => "A Unity project whose Color Space is Gamma",
        },
    };
    Some(format!(
        "{subject} blends in {other} space and the preview in {} space, so opacity and glow look different there. To preview that, set stage.color_space={other}.",
        preview.name(),
        other = other.name(),
    ))
}

/// The text of the file `name` in `folder`, or in the nearest folder above it that has one.
fn find(folder: &Path, name: &str) -> Option<String> {
    let folder = std::path::absolute(Path::new(".").join(folder)).ok()?;
    let path = folder.ancestors().map(|above| above.join(name)).find(|path| path.is_file())?;
    files::read_text(&path, SCENE_BYTES).ok()
}

fn states(project: &str, setting: &str) -> bool {
    project.lines().any(|line| line.trim() == setting)
}
