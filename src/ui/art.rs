//! The controls for art that are more than one key: the backdrop, and the list of layers.

use std::path::Path;

use egui::{Label, Ui};

use super::PanelContext;
use super::commands::Command;
use super::file_picker::Purpose;
use super::toolbar::Tool;
use super::widgets::{self, caption, subheading};
use crate::editor::{Action, CameraMove};
use crate::files;
use crate::frame::Backdrop;
use crate::level::art::Role;
use crate::scene::StageSettings;

const ROLES: [(Role, &str); 3] = [(Role::Hidden, "Hide"), (Role::Floor, "Under"), (Role::Overhead, "Over")];

/// What goes beside the label of `stage.backdrop`.
pub fn backdrop(ui: &mut Ui, cx: &mut PanelContext) {
    ui.vertical(|ui| {
        let chosen = usize::from(cx.scene.stage.backdrop.is_some());
        match widgets::segments(ui, &["None", "Picture…"], Some(chosen)) {
            Some(0) => cx.scene.stage.backdrop = None,
            Some(_) => cx.choose_file(Purpose::Backdrop),
            None => {}
        }
        let Some(file) = &cx.scene.stage.backdrop else { return };
        caption(ui, files::name(file));
        if widgets::wide_button(ui, "Stretch over the map") {
            cx.scene.stage.backdrop_corners = None;
        }
        let guide = cx.editor.guide();
        if widgets::wide_button(ui, "Keep its proportions")
            && let Some(art) = guide.art.as_ref().and_then(|art| art.shown())
        {
            let corners = Backdrop::new(&cx.scene, &guide.world.level).corners_for_shape(art.frame.size());
            super::backdrop::place(&mut cx.scene, corners);
        }
    });
}

/// Takes the picture at `path` as the backdrop, and gets ready to line it up.
pub fn set_backdrop(cx: &mut PanelContext, path: &Path) {
    cx.scene.stage.backdrop = Some(files::resolved(path));
    cx.act(Action::Camera(CameraMove::SetView(cx.editor.guide().editor_view())));
    cx.run(Command::UseTool(Tool::Backdrop));
}

/// The layers of the level's art from the top down, each with where it is drawn.
pub fn layers(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(art) = cx.editor.guide().art.as_ref().filter(|art| !art.layers.is_empty()) else { return };
    subheading(ui, "Layers, under or over the line");
    for (name, role) in art.layers.iter().rev() {
        let label = |ui: &mut Ui| {
            let room =
                egui::vec2(widgets::LABEL_WIDTH - ui.spacing().item_spacing.x, ui.spacing().interact_size.y);
            let short = name.rsplit('/').next().unwrap_or(name);
            ui.allocate_ui(room, |ui| ui.add(Label::new(short).truncate())).inner
        };
        let mut chosen = *role;
        ui.push_id(name, |ui| widgets::row_of(ui, label, |ui| widgets::choose(ui, &mut chosen, &ROLES)));
        if chosen != *role {
            set_role(&mut cx.scene.stage, name, chosen);
        }
    }
}

fn set_role(stage: &mut StageSettings, layer: &str, role: Role) {
    for (names, own_role) in [
        (&mut stage.hidden_layers, Role::Hidden),
        (&mut stage.floor_layers, Role::Floor),
        (&mut stage.overhead_layers, Role::Overhead),
    ] {
        names.0.retain(|name| name != layer);
        if own_role == role {
            names.0.push(layer.to_owned());
        }
    }
}
