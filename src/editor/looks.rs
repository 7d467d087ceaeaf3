//! Taking the user's own looks, and keeping them in order.

use std::path::PathBuf;

use super::{Editor, TaskKind};
use crate::scene::Scene;
use crate::scene::look::Look;
use crate::scene::saved_looks::{LookError, SavedLooks};

/// Something to do with the user's looks, each of which goes by its name.
#[derive(Clone, Debug, PartialEq)]
pub enum LookAction {
    /// Keep the ribbon under this name, in place of any look that has it.
    Save(String),
    /// Give the first name up for the second.
    Rename(String, String),
    /// Delete it.
    Delete(String),
    /// Write it to this file, with its texture.
    Export(String, PathBuf),
    /// Keep the look that this file holds.
    Import(PathBuf),
}

impl LookAction {
    /// Does it, and says what was done. `scene` has the ribbon to save.
    pub fn perform(&self, looks: &SavedLooks, scene: &Scene) -> Result<String, LookError> {
        match self {
            Self::Save(name) => looks.save(name, &Look::of(scene)?),
            Self::Rename(name, new_name) => looks.rename(name, new_name),
            Self::Delete(name) => looks.delete(name),
            Self::Export(name, path) => looks.export(name, path),
            Self::Import(path) => looks.import(path),
        }
    }
}

impl Editor {
    pub(super) fn apply_look(&mut self, path: PathBuf) {
        self.tasks.spawn(
            TaskKind::Look,
            move |_| Look::read(&path),
            |editor, look| match look {
                Ok(look) => editor.edit(look.applied_to(editor.scene())),
                Err(error) => editor.fail(error),
            },
        );
    }

    pub(super) fn change_looks(&mut self, action: LookAction) {
        let looks = self.user_data.saved_looks();
        let scene = self.scene().clone();
        self.tasks.spawn(
            TaskKind::UserData,
            move |_| (action.perform(&looks, &scene), looks.read_all()),
            |editor, (done, looks)| {
                editor.user_data.looks = looks;
                match done {
                    Ok(report) => editor.status = report,
                    Err(error) => editor.fail(error),
                }
            },
        );
    }
}
