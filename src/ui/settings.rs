//! The left panel: the main sliders, then every other key in its group.

use egui::{RichText, Ui};

use super::commands::Command;
use super::looks::LooksList;
use super::toolbar::Tool;
use super::widgets::{self, caption};
use super::{Canvas, PanelContext, Request, art, camera, controls};
use crate::scene::{Group, RouteMode};

const GROUPS: [(&str, Group); 5] = [
    ("Colour and width", Group::ColorAndWidth),
    ("Ribbon", Group::Ribbon),
    ("Route", Group::Route),
    ("Map", Group::Map),
    ("Stage and agent", Group::Stage),
];

/// These fold out of the Map group, which keeps the first screen short.
const MAP_PARTS: [(&str, Group); 2] = [("Art", Group::Art), ("Costs and heights", Group::Terrain)];

#[derive(Default)]
pub struct SettingsPanel {
    pub looks: LooksList,
    /// What is being typed as the name of a shot.
    shot_name: String,
}

impl SettingsPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, canvas: &mut dyn Canvas) {
        widgets::column(ui, |ui| {
            controls::group(ui, cx, Group::Main);
            if widgets::wide_button(ui, "Tune for me") {
                cx.request(Request::Tune);
            }
            foldout(ui, "Looks", |ui| self.looks.show(ui, cx, canvas));
            foldout(ui, "Camera and shots", |ui| camera::show(ui, cx, &mut self.shot_name));
            for (name, group) in GROUPS {
                foldout(ui, name, |ui| {
                    controls::group(ui, cx, group);
                    footer(ui, cx, group);
                    if group == Group::Map {
                        map_parts(ui, cx);
                    }
                });
            }
        });
    }
}

fn foldout(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    ui.separator();
    egui::CollapsingHeader::new(RichText::new(name).size(14.0)).show_unindented(ui, content);
}

fn map_parts(ui: &mut Ui, cx: &mut PanelContext) {
    for (name, group) in MAP_PARTS {
        egui::CollapsingHeader::new(name).show_unindented(ui, |ui| {
            controls::group(ui, cx, group);
            footer(ui, cx, group);
        });
    }
}

/// What a group shows beside its keys.
fn footer(ui: &mut Ui, cx: &mut PanelContext, group: Group) {
    match group {
        Group::ColorAndWidth => caption(ui, "Click to add a key, drag to move it, right-click to remove it."),
        Group::Route if cx.scene.route.mode() == RouteMode::FreePoints => {
            caption(
                ui,
                "This line has free points, so nothing is searched or repaired. Edit them in the bench, under Points.",
            );
        }
        Group::Art => art::layers(ui, cx),
        Group::Terrain => caption(ui, "Or paint them, with the Cost and Hills tools."),
        Group::Map => {
            let world = &cx.editor.guide().world;
            if !world.level.items.is_empty() {
                caption(ui, &world.level.summary);
                if widgets::wide_button(ui, "Choose the walls…") {
                    cx.run(Command::UseTool(Tool::Inspect));
                }
            }
            let walls = &world.solid;
            caption(
                ui,
                format!("{} × {} cells, {} walls", walls.width(), walls.height(), walls.wall_count()),
            );
            let commands = [Command::NewMap, Command::Open];
            if let Some(index) = widgets::segments(ui, &commands.map(Command::name), None) {
                cx.run(commands[index]);
            }
        }
        _ => {}
    }
}
