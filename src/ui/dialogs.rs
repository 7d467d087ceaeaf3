//! The dialogs that the user opens.

use egui::{RichText, Ui};

use super::commands::COMMANDS;
use super::modal::{Reply, buttons, confirm, modal, refuse};
use super::widgets::{self, caption, subheading};
use super::{PanelContext, controls, export};
use crate::editor::{Action, CameraMove, Openable};
use crate::map::Generator;
use crate::scene::points::{self, Up};
use crate::scene::{Group, MapSettings, Parameter, Scene};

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
    /// A scene that holds the map's settings.
    NewMap(Box<Scene>),
    Points {
        text: String,
        /// The axis that the user has named as the height.
        up: Option<Up>,
        /// Whether the lowest point is put on the floor, on a map with no heights.
        is_lowered: bool,
    },
    Export {
        on_each_save: bool,
    },
}

impl Dialog {
    pub fn new_map(scene: &Scene) -> Self {
        let MapSettings { generator, size, seed, .. } = scene.map;
        let map = MapSettings {
            generator: generator.or(Some(Generator::Rooms)),
            size,
            seed,
            ..MapSettings::default()
        };
        Self::NewMap(Box::new(Scene { map, ..Scene::default() }))
    }

    pub fn points(text: String) -> Self {
        Self::Points { text, up: None, is_lowered: true }
    }
}

#[derive(Default)]
pub struct Dialogs {
    open: Option<Dialog>,
}

impl Dialogs {
    pub fn open(&mut self, dialog: Dialog) {
        self.open = Some(dialog);
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn show(&mut self, context: &egui::Context, cx: &mut PanelContext) {
        let Some(dialog) = &mut self.open else { return };
        let reply = match dialog {
            Dialog::Help => modal(context, "help", "Wayline", help),
            Dialog::NewMap(scene) => modal(context, "new map", "New map", |ui| new_map(ui, cx, scene)),
            Dialog::Points { text, up, is_lowered } => {
                modal(context, "points", "Paste points", |ui| paste_points(ui, cx, text, up, is_lowered))
            }
            Dialog::Export { on_each_save } => {
                modal(context, "export", "Export the line", |ui| export::choose_format(ui, cx, on_each_save))
            }
        };
        if !matches!(reply, Reply::Waiting) {
            self.open = None;
        }
    }
}

fn new_map(ui: &mut Ui, cx: &mut PanelContext, scene: &mut Scene) -> Option<()> {
    let mut form =
        PanelContext { editor: cx.editor, scene: scene.clone(), actions: Vec::new(), requests: Vec::new() };
    controls::group(ui, &mut form, Group::NewMap);
    *scene = form.scene;
    caption(ui, "The curve and the look stay as they are.");
    if confirm(ui, "Create")? {
        cx.act(Action::Open(Openable::Map(Box::new(scene.map.clone())).into()));
    }
    Some(())
}

fn paste_points(
    ui: &mut Ui,
    cx: &mut PanelContext,
    text: &mut String,
    up: &mut Option<Up>,
    is_lowered: &mut bool,
) -> Option<()> {
    caption(ui, "CSV, JSON, or a log with (x, y, z) in its lines, in tiles.");
    egui::ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
        let field = egui::TextEdit::multiline(text)
            .code_editor()
            .desired_width(f32::INFINITY)
            .desired_rows(8)
            .hint_text("2, 14\n8.5, 10\n10, 8");
        ui.add(field).accessible_name("Points").request_focus();
    });
    let (mut points, found_up) = match points::parse(text, *up) {
        Ok(parsed) => parsed,
        Err(error) => return refuse(ui, format!("Points{}: {}", error.place, error.cause)).then_some(()),
    };
    if let Some(found) = found_up {
        let mut chosen = found;
        widgets::choose(ui, &mut chosen, &[(Up::Y, "The height is y"), (Up::Z, "The height is z")]);
        if chosen != found {
            *up = Some(chosen);
        }
    }
    if points.heights().is_some() && cx.editor.guide().world.ground.is_none() {
        ui.checkbox(is_lowered, "Put the lowest point on the floor");
        if *is_lowered {
            points = points.lowered_to_floor();
        }
    }
    let mut scene = cx.scene.clone();
    scene.route.points = points.clone();
    // Reading it back checks its range.
    let check =
        |row: &Parameter| row.get(&scene).map_or(Ok(()), |list| row.set(&mut Scene::default(), &list));
    if let Err(error) = Parameter::find("route.points").and_then(check) {
        return refuse(ui, error).then_some(());
    }
    if confirm(ui, &format!("Use {} points", points.len()))? {
        cx.scene = scene;
        cx.act(Action::Restart);
        cx.act(Action::Camera(CameraMove::Fit));
    }
    Some(())
}

fn help(ui: &mut Ui) -> Option<()> {
    ui.label("Click the map to send the agent somewhere, choose a shape, and move its sliders until the line looks right; or press Tune for me. The bench says why a line is bad.");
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
    buttons(ui, &[("Close", ())])
}
