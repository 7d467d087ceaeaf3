//! The questions that the editor asks.

use egui::Ui;

use super::file_picker::Purpose;
use super::modal::{CANCEL, Reply, buttons, confirm, modal};
use super::widgets::caption;
use super::{PanelContext, Request, export, wall_question};
use crate::document::{Obstacle, SceneFile};
use crate::editor::{Action, Openable, Prompt, SaveRequest};
use crate::files;
use crate::scene::Change;

pub fn show(context: &egui::Context, cx: &mut PanelContext) {
    let Some(prompt) = &cx.editor.prompt else { return };
    // The answer may raise the next prompt, so this one closes before it.
    let first_of_answer = cx.actions.len();
    let reply = match prompt {
        Prompt::Unsaved(then) => modal(context, "unsaved", "Save your changes?", |ui| unsaved(ui, cx, then)),
        Prompt::SaveBlocked { obstacle, retry } => {
            let title = format!("{} was not saved", files::name(&retry.path));
            modal(context, "blocked", &title, |ui| save_blocked(ui, cx, obstacle, retry))
        }
        Prompt::GameExport(export) => {
            modal(context, "game export", "Before you export", |ui| export::confirm_export(ui, cx, export))
        }
        Prompt::Recover => {
            modal(context, "recover", "Wayline closed with unsaved work", |ui| recover(ui, cx))
        }
        Prompt::Walls { request, question } => {
            let title = format!("What are the walls in {}?", files::name(&question.path));
            modal(context, "walls", &title, |ui| wall_question::show(ui, cx, request.as_ref(), question))
        }
        Prompt::Locate { request, key, message } => modal(context, "locate", "A file is missing", |ui| {
            ui.label(message);
            if confirm(ui, "Find it…")? {
                cx.choose_file(Purpose::Locate(request.clone(), key));
            }
            Some(())
        }),
    };
    if !matches!(reply, Reply::Waiting) {
        cx.actions.insert(first_of_answer, Action::ClosePrompt);
    }
}

fn unsaved(ui: &mut Ui, cx: &mut PanelContext, then: &Action) -> Option<()> {
    ui.label("This scene has changes that are not saved.");
    match buttons(ui, &[("Save", Some(true)), ("Don't save", Some(false)), (CANCEL, None)])? {
        Some(true) => cx.request(Request::SaveThen(Box::new(then.clone()))),
        Some(false) => cx.act(then.clone().discarding()),
        None => {}
    }
    Some(())
}

fn save_blocked(ui: &mut Ui, cx: &mut PanelContext, obstacle: &Obstacle, retry: &SaveRequest) -> Option<()> {
    #[derive(Clone, Copy)]
    enum Answer {
        SaveAs,
        Overwrite,
        TakeFromDisk,
        Cancel,
    }
    ui.label(obstacle.to_string());
    let save_as = ("Save as…", Answer::SaveAs);
    let cancel = (CANCEL, Answer::Cancel);
    let answers: &[_] = match obstacle {
        Obstacle::Conflict(keys) => {
            conflicting_values(ui, cx, keys);
            caption(ui, "The file's other changes are kept either way.");
            &[save_as, ("Keep mine", Answer::Overwrite), ("Use the file's", Answer::TakeFromDisk), cancel]
        }
        Obstacle::Unreadable(_) => {
            caption(ui, "Overwriting loses those changes. To keep them, correct the file and save again.");
            &[save_as, ("Overwrite", Answer::Overwrite), cancel]
        }
        Obstacle::Deleted => &[("Create it again", Answer::Overwrite), save_as, cancel],
        Obstacle::ReadOnly => &[save_as, cancel],
    };
    match buttons(ui, answers)? {
        Answer::SaveAs => cx.choose_file(Purpose::Save(retry.then.clone())),
        Answer::Overwrite => cx.act(Action::Save(retry.clone())),
        Answer::TakeFromDisk => {
            cx.act(Action::TakeConflictsFromDisk);
            cx.act(Action::Save(SaveRequest { overwrite: None, ..retry.clone() }));
        }
        Answer::Cancel => {}
    }
    Some(())
}

fn conflicting_values(ui: &mut Ui, cx: &PanelContext, keys: &[&str]) {
    let Some(on_disk) = cx.editor.document().scene_file().and_then(SceneFile::draft_on_disk) else { return };
    let changes = Change::list(&cx.scene, &on_disk.scene);
    for change in changes.iter().filter(|change| keys.contains(&change.key.as_str())) {
        let mine = Change::describe(change.old.as_ref());
        let theirs = Change::describe(change.new.as_ref());
        ui.label(format!("{}: mine is {mine}, the file's is {theirs}", change.key));
    }
}

fn recover(ui: &mut Ui, cx: &mut PanelContext) -> Option<()> {
    let copies = &cx.editor.user_data.recovery_copies;
    let mut is_answered = copies.is_empty();
    for copy in copies {
        ui.horizontal(|ui| {
            if ui.add(egui::Button::new("Recover").selected(true)).clicked() {
                cx.act(Action::Open(Openable::Recovery(copy.clone()).into()));
                is_answered = true;
            }
            if ui.button("Delete").clicked() {
                cx.act(Action::DeleteRecoveryCopy(copy.clone()));
            }
            ui.label(copy.source.as_deref().map_or("Untitled".into(), files::name));
            ui.weak(format!("{} ago", indicatif::HumanDuration(copy.changed.elapsed().unwrap_or_default())));
        });
    }
    caption(ui, "What you leave here is offered again at the next start.");
    if is_answered { Some(()) } else { buttons(ui, &[("Not now", ())]) }
}
