//! Exporting the component to a game's folder: once, or again on each save.

use std::path::PathBuf;

use super::outputs::TaskError;
use super::{Editor, Prompt, TaskKind};
use crate::export::{Engine, EngineExport};
use crate::files;

/// An export to a game.
#[derive(Clone, Debug, PartialEq)]
pub struct GameExport {
    /// The game's engine.
    pub engine: Engine,
    /// Where the files go.
    pub folder: PathBuf,
    /// Whether each save of this document exports again.
    pub on_each_save: bool,
    /// The caveats that the user has seen. One that is not among them is shown before anything is written.
    pub seen: Vec<String>,
    /// The edited files that the user has agreed to replace.
    pub replace: Vec<PathBuf>,
}

impl GameExport {
    /// An export of which the user has been told nothing yet.
    pub fn new(engine: Engine, folder: PathBuf, on_each_save: bool) -> Self {
        Self { engine, folder, on_each_save, seen: Vec::new(), replace: Vec::new() }
    }
}

enum Outcome {
    Written(PathBuf),
    /// The export that would go ahead, once the user has seen its caveats and agreed to its replacements.
    Held(GameExport),
}

impl Editor {
    /// The export that each save repeats.
    pub fn repeated_export(&self) -> Option<&GameExport> {
        self.repeated_export.as_ref()
    }

    pub(super) fn export_to_game(&mut self, request: GameExport) {
        // Two at once would each take the other's files for edits.
        if self.tasks.has(TaskKind::GameExport) {
            self.next_export = Some(request);
            return;
        }
        let snapshot = self.snapshot();
        let sent = request.clone();
        let work = move || -> Result<Outcome, TaskError> {
            let export =
                EngineExport::prepare(sent.engine, &sent.folder, &snapshot.scene, &snapshot.guide(None)?)?;
            let is_known = export.caveats.iter().all(|caveat| sent.seen.contains(caveat));
            if !is_known || export.conflicts().iter().any(|path| !sent.replace.contains(path)) {
                let replace = export.conflicts().to_vec();
                return Ok(Outcome::Held(GameExport { seen: export.caveats, replace, ..sent }));
            }
            export.write(&sent.replace)?;
            Ok(Outcome::Written(export.settings))
        };
        // The agreement to replace a file holds for this once.
        let repeated = GameExport { replace: Vec::new(), ..request };
        let had_been_repeated = self.repeated_export.is_some();
        let document = self.documents_opened;
        self.tasks.spawn(
            TaskKind::GameExport,
            move |_| work(),
            move |editor, outcome| {
                let is_current = editor.documents_opened == document;
                match outcome {
                    Ok(Outcome::Written(settings)) => {
                        let folder = files::name(&files::resolved(&repeated.folder));
                        editor.status = format!("Exported {} to {folder}", files::name(&settings));
                        let was_stopped = had_been_repeated && editor.repeated_export.is_none();
                        if is_current && !was_stopped {
                            editor.repeated_export = Some(repeated).filter(|export| export.on_each_save);
                        }
                    }
                    Ok(Outcome::Held(request)) if is_current => {
                        editor.closing = super::Closing::No;
                        editor.prompt = Some(Prompt::GameExport(request));
                    }
                    Ok(Outcome::Held(_)) => {
                        editor.fail("The last scene was not exported: that needed your answer");
                    }
                    Err(error) => editor.fail(error),
                }
                if let Some(next) = editor.next_export.take() {
                    editor.export_to_game(next);
                }
            },
        );
    }
}
