//! `wayline looks`.

use super::arguments::LookChange;
use super::{Answer, console};
use crate::editor::LookAction;
use crate::scene::Scene;
use crate::scene::presets::LOOKS;
use crate::scene::saved_looks::SavedLooks;

pub fn run(change: Option<LookChange>) -> Answer {
    let looks = SavedLooks::usual();
    let mut scene = Scene::default();
    let action = match change {
        None => return list(&looks),
        Some(LookChange::Save { name, input }) => {
            scene = input.open()?.scene;
            LookAction::Save(name)
        }
        Some(LookChange::Rename { name, new_name }) => LookAction::Rename(name, new_name),
        Some(LookChange::Delete { name }) => LookAction::Delete(name),
        Some(LookChange::Export { name, output }) => LookAction::Export(name, output),
        Some(LookChange::Import { file }) => LookAction::Import(file),
    };
    console::tell(action.perform(&looks, &scene)?);
    Ok(true)
}

fn list(looks: &SavedLooks) -> Answer {
    let mut lines: Vec<String> =
        LOOKS.iter().map(|look| format!("{:<14} {}\n", look.name, look.description())).collect();
    for saved in looks.read_all() {
        let about = saved.look.map_or_else(|error| error.to_string(), |_| saved.path.display().to_string());
        lines.push(format!("{:<14} {about}\n", saved.name));
    }
    console::print(lines.concat())?;
    Ok(true)
}
