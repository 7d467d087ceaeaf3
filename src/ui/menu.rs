//! The menu bar.

use egui::{Button, RichText, Ui};

use super::commands::Command;
use super::{PanelContext, Request, widgets};
use crate::choice::Choice;
use crate::editor::{Action, Openable};
use crate::files;
use crate::scene::presets::{EXAMPLES, VILLAGE};
use crate::scene::{Viewpoint, Vision};

pub fn show(ui: &mut Ui, cx: &mut PanelContext, is_bench_open: bool) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.menu_button("File", |ui| file_menu(ui, cx));
        ui.menu_button("Edit", |ui| entries(ui, cx, &[Command::Undo, Command::Redo, Command::PastePoints]));
        ui.menu_button("View", |ui| {
            entries(
                ui,
                cx,
                &[
                    Viewpoint::Orbit,
                    Viewpoint::Top,
                    Viewpoint::Isometric,
                    Viewpoint::Follow,
                    Viewpoint::Track,
                ]
                .map(Command::SetView),
            );
            entries(ui, cx, &[Command::Fit]);
            ui.separator();
            ui.menu_button("Colour vision", |ui| {
                for &vision in Vision::ALL {
                    ui.radio_value(&mut cx.scene.stage.vision, vision, widgets::capitalised(vision.name()));
                }
            });
            entries(ui, cx, &[Command::SwitchTheme, Command::HidePanels]);
        });
        ui.menu_button("Examples", |ui| examples(ui, cx));
        if ui.button(Command::Help.name()).clicked() {
            cx.run(Command::Help);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = ui.visuals().widgets.inactive.bg_fill;
            let bench = ui.add(Button::new(Command::Bench.name()).selected(is_bench_open));
            if bench.on_hover_text("Measure the line, compare two settings, audit the level (B)").clicked() {
                cx.run(Command::Bench);
            }
            let document = cx.editor.document();
            let mut name = document.path().map_or("Untitled".into(), files::name);
            if document.is_unsaved() {
                name += " · unsaved";
            }
            ui.add(egui::Label::new(RichText::new(name).weak()).truncate());
        });
    });
}

fn entries(ui: &mut Ui, cx: &mut PanelContext, commands: &[Command]) {
    for &command in commands {
        let is_enabled = match command {
            Command::Undo => cx.editor.document().can_undo(),
            Command::Redo => cx.editor.document().can_redo(),
            _ => true,
        };
        let button = Button::new(command.name()).shortcut_text(command.shortcut(ui.ctx()));
        if ui.add_enabled(is_enabled, button).clicked() {
            cx.run(command);
        }
    }
}

fn file_menu(ui: &mut Ui, cx: &mut PanelContext) {
    entries(ui, cx, &[Command::NewMap, Command::Open]);
    let recent = &cx.editor.user_data.recent;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in recent {
                if ui.button(files::name(path)).on_hover_text(path.to_string_lossy()).clicked() {
                    cx.act(Action::open(path));
                }
            }
        });
    });
    ui.separator();
    entries(ui, cx, &[Command::Save, Command::SaveAs]);
    ui.separator();
    entries(ui, cx, &[Command::Output, Command::Export]);
    ui.separator();
    entries(ui, cx, &[Command::Quit]);
}

fn examples(ui: &mut Ui, cx: &mut PanelContext) {
    if ui.button("Demo").clicked() {
        cx.act(Action::Open(Openable::Demo.into()));
    }
    if let Some(folder) = cx.editor.user_data.examples_folder()
        && ui.button("Village").on_hover_text(VILLAGE.description()).clicked()
    {
        cx.act(Action::Open(Openable::Village(folder).into()));
    }
    for &example in EXAMPLES {
        if ui.button(widgets::capitalised(example.name)).on_hover_text(example.description()).clicked() {
            cx.request(Request::ShowMetrics);
            cx.act(Action::Play(false));
            cx.act(Action::Open(Openable::Example(example).into()));
        }
    }
}
