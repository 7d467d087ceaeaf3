//! Choosing what to export, and the question before an export to a game.

use egui::Ui;

use super::file_picker::Purpose;
use super::modal::{CANCEL, buttons, confirm};
use super::widgets::{self, caption, subheading};
use super::{PanelContext, controls, transport};
use crate::editor::{Action, GameExport, Output};
use crate::export::Engine;
use crate::files;
use crate::scene::Group;

const ENGINES: [(Engine, &str, &str); 2] =
    [(Engine::Godot, "Godot 4 add-on", "2D and 3D"), (Engine::Unity, "Unity package", "URP and built-in")];
const FORMATS: [(&str, &str); 6] = [
    ("cs", "Unity component for a LineRenderer"),
    ("glb", "The engine strip as a glTF mesh"),
    ("svg", "The map and the line, for documents"),
    ("json", "Cells, waypoints and samples"),
    ("csv", "One row for each sample"),
    ("txt", "The walls, as rows of # and ."),
];

pub fn choose_format(ui: &mut Ui, cx: &mut PanelContext, on_each_save: &mut bool) -> Option<()> {
    transport::reroute_notice(ui, cx, "An export has the whole line, from the start marker.");
    controls::group(ui, cx, Group::Export);
    let mut is_chosen = false;
    subheading(ui, "Into your game");
    ui.spacing_mut().button_padding.y = 4.0;
    for (engine, what, note) in ENGINES {
        if widgets::list_button(ui, what, note).clicked() {
            cx.choose_file(Purpose::GameFolder { engine, on_each_save: *on_each_save });
            is_chosen = true;
        }
    }
    if let Some(repeated) = cx.editor.repeated_export() {
        *on_each_save = true;
        let label =
            format!("Export to {} again on each save", files::name(&files::resolved(&repeated.folder)));
        if ui.checkbox(on_each_save, label).changed() {
            cx.act(Action::StopRepeatingExport);
        }
    } else {
        ui.checkbox(on_each_save, "Export again on each save");
    }
    subheading(ui, "As one file");
    for (extension, what) in FORMATS {
        if widgets::list_button(ui, what, format!(".{extension}")).clicked() {
            cx.choose_file(Purpose::Write(Output::Export, extension));
            is_chosen = true;
        }
    }
    if is_chosen { Some(()) } else { buttons(ui, &[(CANCEL, ())]) }
}

pub fn confirm_export(ui: &mut Ui, cx: &mut PanelContext, export: &GameExport) -> Option<()> {
    for caveat in &export.seen {
        ui.label(caveat);
        ui.add_space(4.0);
    }
    if !export.replace.is_empty() {
        ui.colored_label(ui.visuals().warn_fg_color, "This export would replace your changes to:");
        for path in &export.replace {
            ui.monospace(path.strip_prefix(&export.folder).unwrap_or(path).display().to_string());
        }
    }
    caption(ui, format!("Nothing has been written to {} yet.", export.folder.display()));
    if confirm(ui, if export.replace.is_empty() { "Export" } else { "Replace" })? {
        cx.act(Action::ExportToGame(export.clone()));
    }
    Some(())
}
