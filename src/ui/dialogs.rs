//! The dialogs that the user opens.

use egui::{Button, Id, Modal, RichText, Ui};

use super::Desk;
use super::commands::COMMANDS;
use super::files::Purpose;
use super::widgets::{self, caption, subheading};
use crate::editor::{Action, CameraMove, Output};
use crate::map::Generator;
use crate::scene::points::{self, Up};
use crate::scene::{MapSettings, Scene};
use crate::studio::{CELL_SIZE, Sheet, Variation};

const EXPORTS: [(&str, &str); 5] = [
    ("cs", "Unity component for a LineRenderer"),
    ("glb", "The engine strip as a glTF mesh"),
    ("svg", "The map and the line, for documents"),
    ("json", "Cells, waypoints and samples"),
    ("csv", "One row for each sample"),
];
const POINTER_HELP: [(&str, &str); 6] = [
    ("Click", "set the goal, or use the tool"),
    ("Drag a marker", "move the start, the goal or a waypoint"),
    ("Drag, middle-drag", "pan (hold Shift while painting)"),
    ("Right-drag, Alt-drag", "orbit"),
    ("Wheel", "zoom towards the pointer"),
    ("Drop a file", "open a scene, a level or a screenshot"),
];

pub enum Dialog {
    Help,
    NewMap(Box<Scene>),
    Points(String, Option<Up>),
    Sheet([String; 2]),
    Screenshot,
    Export,
}

impl Dialog {
    pub fn new_map(scene: &Scene) -> Self {
        let MapSettings { generator, size, seed, .. } = scene.map;
        Self::NewMap(Box::new(scene.on_map(MapSettings {
            generator: generator.or(Some(Generator::Rooms)),
            size,
            seed,
            ..MapSettings::default()
        })))
    }
}

/// What has become of a dialog.
pub enum Reply<T> {
    /// It is still up.
    Waiting,
    /// The user pressed Escape or clicked beside it.
    Dismissed,
    Given(T),
}

impl<T> Reply<T> {
    fn is_waiting(&self) -> bool {
        matches!(self, Self::Waiting)
    }
}

/// A dialog that blocks the rest of the window, until `content` gives an answer.
pub fn modal<T>(
    context: &egui::Context,
    name: &str,
    title: &str,
    content: impl FnOnce(&mut Ui) -> Option<T>,
) -> Reply<T> {
    let shown = Modal::new(Id::unique(name)).frame(egui::Frame::window(&context.global_style())).show(
        context,
        |ui| {
            ui.set_width(440.0);
            ui.heading(title);
            ui.add_space(4.0);
            let room = context.content_rect().height() - 100.0;
            egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, content).inner
        },
    );
    let unanswered = if shown.should_close() { Reply::Dismissed } else { Reply::Waiting };
    shown.inner.map_or(unanswered, Reply::Given)
}

/// A row of buttons, of which the first is the usual answer. It answers the index of one that is clicked.
pub fn buttons(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            (0..names.len())
                .filter(|&index| {
                    ui.add(Button::new(names[index]).selected(index == 0).min_size(egui::vec2(76.0, 26.0)))
                        .clicked()
                })
                .last()
        })
    });
    row.inner.inner
}

/// `verb` and Cancel; or while the input is wrong, why, and Cancel alone. It answers once one is clicked.
fn confirm<T>(ui: &mut Ui, verb: &str, input: Result<T, String>) -> Option<Option<T>> {
    match input {
        Ok(value) => buttons(ui, &[verb, "Cancel"]).map(|index| (index == 0).then_some(value)),
        Err(cause) => {
            ui.colored_label(ui.visuals().warn_fg_color, cause);
            buttons(ui, &["Cancel"]).map(|_| None)
        }
    }
}

impl Desk<'_> {
    pub(super) fn dialogs(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.state.dialog.take() else { return };
        let reply = match &mut dialog {
            Dialog::Help => modal(context, "help", "Wayline", help),
            Dialog::NewMap(scene) => modal(context, "new map", "New map", |ui| self.new_map(ui, scene)),
            Dialog::Points(text, up) => {
                modal(context, "points", "Paste points", |ui| self.paste_points(ui, text, up))
            }
            Dialog::Sheet(texts) => modal(context, "sheet", "Contact sheet", |ui| self.sheet(ui, texts)),
            Dialog::Screenshot => {
                modal(context, "screenshot", "Put the map in the screenshot?", |ui| self.screenshot(ui))
            }
            Dialog::Export => modal(context, "export", "Export the line", |ui| self.export(ui)),
        };
        if reply.is_waiting() {
            self.state.dialog = Some(dialog);
        }
    }

    fn new_map(&mut self, ui: &mut Ui, scene: &mut Scene) -> Option<()> {
        widgets::settings(ui, scene, &["map.generator"]);
        let sides = widgets::parameter("map.size").range.clone();
        widgets::labelled(ui, "Size", |ui| {
            ui.add(egui::DragValue::new(&mut scene.map.size.x).range(sides.clone()).suffix(" wide"))
                .accessible_name("Map width");
            ui.add(egui::DragValue::new(&mut scene.map.size.y).range(sides).suffix(" high"))
                .accessible_name("Map height");
        });
        widgets::settings(ui, scene, &["map.seed"]);
        caption(ui, "The curve and the look stay as they are.");
        let answer = confirm(ui, "Make", Ok(()))?;
        self.actions.extend(answer.map(|()| Action::Replace(Box::new(scene.clone()))));
        Some(())
    }

    fn paste_points(&mut self, ui: &mut Ui, text: &mut String, up: &mut Option<Up>) -> Option<()> {
        caption(ui, "CSV, JSON, or a log with (x, y, z) in its lines, in tiles.");
        egui::ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
            let field = egui::TextEdit::multiline(text)
                .code_editor()
                .desired_width(f32::INFINITY)
                .desired_rows(8)
                .hint_text("2, 14\n8.5, 10\n10, 8");
            ui.add(field).accessible_name("Points").request_focus();
        });
        let mut scene = self.draft.clone();
        let parsed = points::parse(text, *up)
            .map_err(|fault| format!("Points{}: {}", fault.place, fault.cause))
            .and_then(|(points, mut dropped)| {
                if dropped.is_some() {
                    let found = dropped;
                    widgets::choose(
                        ui,
                        &mut dropped,
                        &[(Some(Up::Y), "The height is y"), (Some(Up::Z), "The height is z")],
                    );
                    *up = if dropped == found { *up } else { dropped };
                }
                let list: Vec<Vec<f64>> = points.iter().map(|point| vec![point.x, point.y]).collect();
                widgets::parameter("route.points")
                    .set(&mut scene, &list.into())
                    .map_err(|error| error.to_string())
            });
        if confirm(ui, &format!("Use {} points", scene.route.points.len()), parsed)?.is_some() {
            self.draft = scene;
            self.actions.extend([Action::Restart, Action::Camera(CameraMove::Fit)]);
        }
        Some(())
    }

    fn sheet(&mut self, ui: &mut Ui, texts: &mut [String; 2]) -> Option<()> {
        caption(ui, "A key and its values, such as look=neon,ember. Leave the second empty to vary one key.");
        for (name, text) in ["Across", "Down"].into_iter().zip(&mut *texts) {
            widgets::labelled(ui, name, |ui| {
                _ = ui.add(egui::TextEdit::singleline(text).desired_width(f32::INFINITY));
            });
        }
        let variations = texts
            .iter()
            .filter(|text| !text.trim().is_empty())
            .map(|text| text.parse())
            .collect::<Result<Vec<Variation>, _>>();
        let checked = variations.map_err(|error| error.to_string()).and_then(|variations| {
            let shot = crate::scene::recorded::Shot { size: CELL_SIZE, ..Default::default() };
            Sheet::new(&self.draft, &variations, shot).map(|_| variations).map_err(|error| error.to_string())
        });
        if let Some(variations) = confirm(ui, "Draw…", checked)? {
            self.ask_for(Purpose::Write(Output::Sheet(variations), "png"), ui.ctx());
        }
        Some(())
    }

    fn screenshot(&mut self, ui: &mut Ui) -> Option<()> {
        ui.label("A screenshot carries its scene, so that it can be opened again. This scene has walls of its own, and whoever gets the picture could read them out.");
        caption(
            ui,
            format!(
                "If you leave them out, the picture opens only beside this scene, saved as {}.",
                self.editor.home().scene_name().display()
            ),
        );
        let answer = buttons(ui, &["Leave out", "Include the map", "Cancel"])?;
        if answer < 2 {
            self.ask_for(Purpose::Write(Output::Screenshot { include_map: answer == 1 }, "png"), ui.ctx());
        }
        Some(())
    }

    fn export(&mut self, ui: &mut Ui) -> Option<()> {
        self.reroute_notice(ui, "An export has the whole line, from the start marker.");
        widgets::settings(ui, &mut self.draft, &["export.tile_size", "export.origin", "export.axes"]);
        subheading(ui, "Format");
        let mut button = |&(extension, what): &(&str, &str)| {
            ui.add(
                Button::new(what)
                    .right_text(format!(".{extension}"))
                    .min_size(egui::vec2(ui.available_width(), 28.0)),
            )
            .clicked()
        };
        if let Some((extension, _)) = EXPORTS.into_iter().filter(|format| button(format)).last() {
            self.ask_for(Purpose::Write(Output::Export, extension), ui.ctx());
            return Some(());
        }
        buttons(ui, &["Cancel"]).map(drop)
    }
}

fn help(ui: &mut Ui) -> Option<()> {
    ui.label("Click the map to send the agent somewhere, and move Alpha, Smooth and Height until the line looks right. The bench says why a line is bad, and which alpha suits the whole level.");
    subheading(ui, "Pointer");
    let row = |ui: &mut Ui, keys: &str, what: &str| {
        ui.label(RichText::new(keys).small());
        ui.label(RichText::new(what).small().weak());
    };
    ui.spacing_mut().interact_size.y = 14.0;
    egui::Grid::new("pointer").spacing([18.0, 3.0]).show(ui, |ui| {
        for (gesture, what) in POINTER_HELP {
            row(ui, gesture, what);
            ui.end_row();
        }
    });
    subheading(ui, "Keys");
    let listed: Vec<_> = COMMANDS.iter().filter(|(.., shortcut)| shortcut.is_some()).collect();
    egui::Grid::new("keys").spacing([18.0, 3.0]).show(ui, |ui| {
        for index in 0..listed.len().div_ceil(2) {
            for (command, name, _) in listed.iter().skip(index).step_by(listed.len().div_ceil(2)) {
                row(ui, &command.shortcut(ui.ctx()), name.trim_end_matches('…'));
            }
            ui.end_row();
        }
    });
    buttons(ui, &["Close"]).map(drop)
}
