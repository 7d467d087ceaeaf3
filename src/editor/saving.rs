//! Keeping the document and its files in step: saving, and following changes on disk.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Editor, Prompt, SaveRequest, TaskKind};
use crate::document::{DiskState, SaveOutcome};
use crate::files;
use crate::scene::Scene;

impl Editor {
    pub(super) fn save(&mut self, request: SaveRequest) {
        self.prompt = None;
        // The save reads the file itself. What was read before it would be stale after it.
        self.tasks.cancel_all(|kind| kind == TaskKind::Reload);
        let job = self.document.save_job(request.path.clone(), request.overwrite.clone());
        let inputs = self.guide().files(self.scene());
        self.tasks.spawn(
            TaskKind::Save,
            move |_| job.run(&inputs),
            move |editor, outcome| {
                let waiting = std::mem::take(&mut editor.after_saving);
                match outcome {
                    Ok(SaveOutcome::Saved { sent, file }) => {
                        editor.change(|document| document.finish_save(*sent, *file));
                        editor.status = format!("Saved {}", files::name(&request.path));
                        editor.remember(request.path);
                        editor.watch_files();
                        if let Some(export) = editor.repeated_export.clone() {
                            editor.export_to_game(export);
                        }
                        for action in request.then.map(|then| *then).into_iter().chain(waiting) {
                            editor.apply(action);
                        }
                    }
                    Ok(SaveOutcome::Blocked { obstacle, found }) => {
                        match found.clone() {
                            Some(disk) => editor.change(|document| document.merge_from_disk(disk)),
                            None => editor.reload_scene_file(),
                        }
                        let retry = SaveRequest { overwrite: found, ..request };
                        editor.prompt = Some(Prompt::SaveBlocked { obstacle, retry });
                    }
                    Err(error) => {
                        editor.fail(error);
                        editor.reload_scene_file();
                    }
                }
            },
        );
    }

    pub(super) fn watch_files(&mut self) {
        let plan = self.planning.shown();
        let draft = self.document.draft();
        let mut paths: BTreeSet<PathBuf> = plan.current.guide.files(&draft.scene).into_iter().collect();
        paths.extend(draft.side_a.iter().flat_map(Scene::files).map(PathBuf::from));
        paths.extend(plan.load_error.as_ref().and_then(|error| error.path()).map(PathBuf::from));
        paths.extend(self.document.scene_file().map(|file| file.path.clone()));
        self.watcher.watch(paths, plan.started);
    }

    pub(super) fn reload_changed_files(&mut self) {
        if self.tasks.has(TaskKind::Save) {
            return;
        }
        for path in self.watcher.changed_files() {
            if self.document.scene_file().is_some_and(|file| file.path == path) {
                self.reload_scene_file();
            } else {
                self.planning.reload_files();
            }
        }
    }

    /// Reads the scene file again, as happens by itself soon after it changes.
    pub fn reload_scene_file(&mut self) {
        let Some(path) = self.document.scene_file().map(|file| file.path.clone()) else { return };
        self.tasks.spawn(
            TaskKind::Reload,
            move |_| DiskState::read(&path),
            |editor, disk| {
                let before = editor.document.draft().clone();
                editor.change(|document| document.merge_from_disk(disk));
                if *editor.document.draft() != before {
                    editor.status = "The scene changed on disk".into();
                }
            },
        );
    }
}
