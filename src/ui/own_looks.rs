//! Under the list of looks: saving one, and what can be done with one that is saved.

use egui::{Button, TextEdit, Ui};

use super::file_picker::Purpose;
use super::{PanelContext, widgets};
use crate::editor::{Action, LookAction};
use crate::scene::saved_looks::is_same_name;

const BUTTON_ROOM: f32 = 104.0;

/// What has been begun with the named look.
#[derive(Default)]
enum Question {
    #[default]
    None,
    Rename(String),
    Delete,
}

#[derive(Default)]
pub struct OwnLooks {
    /// What is in the field. If a saved look has this name, the buttons are about that look.
    name: String,
    question: Question,
}

impl OwnLooks {
    pub fn choose(&mut self, name: &str) {
        *self = Self { name: name.to_owned(), question: Question::None };
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let saved = cx.editor.user_data.looks.iter().find(|look| is_same_name(&look.name, &self.name));
        match (&mut self.question, saved) {
            (Question::Rename(new_name), Some(saved)) => {
                let field = ui.add(TextEdit::singleline(new_name).desired_width(f32::INFINITY));
                let entered = widgets::is_entered(&field.accessible_name("New name")).then_some(0);
                let new_name = new_name.clone();
                match widgets::segments(ui, &["Rename it", "Cancel"], Some(0)).or(entered) {
                    Some(0) => {
                        self.choose(&new_name);
                        cx.act(Action::ChangeLooks(LookAction::Rename(saved.name.clone(), new_name)));
                    }
                    Some(_) => self.question = Question::None,
                    None => {}
                }
            }
            (Question::Delete, Some(saved)) => {
                ui.label(format!("Delete {}? Scenes that took it keep it.", saved.name));
                match widgets::segments(ui, &["Delete it", "Cancel"], None) {
                    Some(0) => {
                        self.choose("");
                        cx.act(Action::ChangeLooks(LookAction::Delete(saved.name.clone())));
                    }
                    Some(_) => self.question = Question::None,
                    None => {}
                }
            }
            _ => self.buttons(ui, cx, saved.map(|saved| saved.name.as_str())),
        }
    }

    fn buttons(&mut self, ui: &mut Ui, cx: &mut PanelContext, saved: Option<&str>) {
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.name).hint_text("Name your own look");
            let field =
                ui.add(field.desired_width(ui.available_width() - BUTTON_ROOM)).accessible_name("Look name");
            let has_name = !self.name.trim().is_empty();
            // Replacing a look takes a click.
            let is_entered = has_name && saved.is_none() && widgets::is_entered(&field);
            let button = Button::new(if saved.is_some() { "Update look" } else { "Save look" });
            if ui.add_enabled(has_name, button).clicked() || is_entered {
                cx.act(Action::ChangeLooks(LookAction::Save(self.name.clone())));
            }
        });
        if let Some(name) = saved {
            match widgets::segments(ui, &["Rename…", "Hand over…", "Delete…"], None) {
                Some(0) => self.question = Question::Rename(name.to_owned()),
                Some(1) => cx.choose_file(Purpose::ExportLook(name.to_owned())),
                Some(_) => self.question = Question::Delete,
                None => {}
            }
        }
        if widgets::wide_button(ui, "Add a look from a file…") {
            cx.choose_file(Purpose::ImportLook);
        }
    }
}
