//! Everything that has a menu entry or a shortcut, in one table that the menus, the keys and the help share.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};
use glam::DVec2;

use super::Desk;
use super::dialogs::Dialog;
use super::files::Purpose;
use super::pointer::Tool;
use crate::editor::{Action, CameraMove, Output};
use crate::files;
use crate::scene::library::EXAMPLES;
use crate::scene::{Scene, Theme, Viewpoint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewMap,
    Open,
    Save,
    SaveAs,
    Screenshot,
    Film,
    Sheet,
    Export,
    Quit,
    Undo,
    Redo,
    PastePoints,
    Use(Tool),
    Look(Viewpoint),
    Fit,
    Theme,
    Present,
    Bench,
    Play,
    Restart,
    Steer,
    Help,
}

const PLAIN: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// A command, its name and its shortcut.
type Row = (Command, &'static str, Option<(Modifiers, Key)>);

/// A shortcut with Shift comes before its twin without, which would match it too.
pub const COMMANDS: &[Row] = &[
    (Command::NewMap, "New map…", Some((COMMAND, Key::N))),
    (Command::Open, "Open…", Some((COMMAND, Key::O))),
    (Command::SaveAs, "Save as…", Some((SHIFTED, Key::S))),
    (Command::Save, "Save", Some((COMMAND, Key::S))),
    (Command::Screenshot, "Screenshot…", Some((PLAIN, Key::F12))),
    (Command::Film, "Record the walk…", None),
    (Command::Sheet, "Contact sheet…", None),
    (Command::Export, "Export the line…", Some((COMMAND, Key::E))),
    (Command::Quit, "Quit", Some((COMMAND, Key::Q))),
    (Command::Redo, "Redo", Some((SHIFTED, Key::Z))),
    (Command::Undo, "Undo", Some((COMMAND, Key::Z))),
    (Command::PastePoints, "Paste points…", None),
    (Command::Use(Tool::Goal), "Goal", Some((PLAIN, Key::Num1))),
    (Command::Use(Tool::Wall), "Wall", Some((PLAIN, Key::Num2))),
    (Command::Use(Tool::Erase), "Erase", Some((PLAIN, Key::Num3))),
    (Command::Use(Tool::Waypoint), "Waypoint", Some((PLAIN, Key::Num4))),
    (Command::Look(Viewpoint::Orbit), "Orbit", Some((PLAIN, Key::O))),
    (Command::Look(Viewpoint::Top), "Top", Some((PLAIN, Key::T))),
    (Command::Look(Viewpoint::Follow), "Follow", Some((PLAIN, Key::C))),
    (Command::Fit, "Fit", Some((PLAIN, Key::F))),
    (Command::Theme, "Light or dark", Some((PLAIN, Key::L))),
    (Command::Present, "Present", Some((PLAIN, Key::P))),
    (Command::Bench, "Bench", Some((PLAIN, Key::B))),
    (Command::Play, "Play or pause", Some((PLAIN, Key::Space))),
    (Command::Restart, "Restart", Some((PLAIN, Key::R))),
    (Command::Steer, "Steer", Some((PLAIN, Key::K))),
    (Command::Help, "Help", Some((PLAIN, Key::F1))),
];

impl Command {
    fn row(self) -> &'static Row {
        COMMANDS.iter().find(|(command, ..)| *command == self).expect("every command is in the table")
    }

    pub fn name(self) -> &'static str {
        self.row().1
    }

    pub fn shortcut(self, context: &egui::Context) -> String {
        self.row()
            .2
            .map(|(modifiers, key)| context.format_shortcut(&KeyboardShortcut::new(modifiers, key)))
            .unwrap_or_default()
    }
}

impl Desk<'_> {
    pub(super) fn run(&mut self, command: Command, context: &egui::Context) {
        let (editor, state) = (self.editor, &mut *self.state);
        match command {
            Command::NewMap => state.dialog = Some(Dialog::new_map(&editor.tuning())),
            Command::Open => self.ask_for(Purpose::Open, context),
            Command::Save => self.save(None, context),
            Command::SaveAs => self.ask_for(Purpose::Save(None), context),
            Command::Screenshot if self.draft.map.holds_walls() => state.dialog = Some(Dialog::Screenshot),
            Command::Screenshot => {
                self.ask_for(Purpose::Write(Output::Screenshot { include_map: false }, "png"), context);
            }
            Command::Film => self.ask_for(Purpose::Write(Output::Film, "gif"), context),
            Command::Sheet => {
                state.dialog =
                    Some(Dialog::Sheet(["curve.alpha=0,0.5,1".into(), "curve.smooth=3,16".into()]));
            }
            Command::Export => state.dialog = Some(Dialog::Export),
            Command::Quit => self.actions.push(Action::Quit),
            Command::Undo => self.actions.push(Action::Undo),
            Command::Redo => self.actions.push(Action::Redo),
            Command::PastePoints => state.dialog = Some(Dialog::Points(String::new(), None)),
            Command::Use(tool) => state.pointer.tool = tool,
            Command::Look(view) => self.actions.push(Action::Camera(CameraMove::Look(view))),
            Command::Fit => self.actions.push(Action::Camera(CameraMove::Fit)),
            Command::Theme => {
                self.draft.stage.theme =
                    if self.draft.stage.theme == Theme::Dark { Theme::Light } else { Theme::Dark }
            }
            Command::Present => state.is_presenting ^= true,
            Command::Bench => state.bench.is_open ^= true,
            Command::Play => self.actions.push(Action::Play(!self.is_walking())),
            Command::Restart => self.actions.push(Action::Restart),
            Command::Steer => {
                self.actions.push(Action::Steer((!editor.playback.is_steering()).then_some(DVec2::ZERO)));
            }
            Command::Help => state.dialog = Some(Dialog::Help),
        }
    }

    /// Saves to the scene's own file, or asks for one.
    pub(super) fn save(&mut self, then: Option<Box<Action>>, context: &egui::Context) {
        match self.editor.home().scene_file() {
            Some(path) => self.actions.push(Action::Save { path: path.to_owned(), then }),
            None => self.ask_for(Purpose::Save(then), context),
        }
    }

    /// Shortcuts, pasted text and dropped files.
    pub(super) fn take_keys(&mut self, context: &egui::Context) {
        if let Some(path) =
            context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            let is_reference = self.state.bench.awaits_reference() && files::extension(&path) == "png";
            self.actions.push(if is_reference {
                Action::Hold(Some(path))
            } else {
                Action::Open(path, Vec::new())
            });
        }
        let is_typing = context.text_edit_focused();
        let has_focus = context.memory(|memory| memory.focused().is_some());
        for &(command, _, shortcut) in COMMANDS.iter().chain(&[(Command::Redo, "", Some((COMMAND, Key::Y)))])
        {
            // Space belongs to the button that has the keyboard.
            let Some((modifiers, key)) = shortcut.filter(|(_, key)| *key != Key::Space || !has_focus) else {
                continue;
            };
            if is_typing && (!modifiers.command || matches!(command, Command::Undo | Command::Redo)) {
                continue;
            }
            for _ in 0..context.input_mut(|input| input.count_and_consume_key(modifiers, key)) {
                // What was being typed is taken first.
                context.memory_mut(egui::Memory::stop_text_input);
                self.run(command, context);
            }
        }
        self.state.is_presenting &= !context.input(|input| input.key_pressed(Key::Escape));
        let pasted = |event: &egui::Event| {
            if let egui::Event::Paste(text) = event { Some(text.clone()) } else { None }
        };
        if let Some(text) = context.input(|input| input.events.iter().find_map(pasted)).filter(|_| !is_typing)
        {
            self.state.dialog = Some(Dialog::Points(text, None));
        }
    }

    /// Drives the agent by the keys that are held, unless the keyboard `is_taken`.
    pub(super) fn steer(&mut self, context: &egui::Context, is_taken: bool) {
        if self.editor.playback.is_steering()
            && !self.actions.iter().any(|action| matches!(action, Action::Steer(_) | Action::Restart))
        {
            let held = |keys: [Key; 2]| {
                f64::from(context.input(|input| {
                    !is_taken && !input.modifiers.command && keys.iter().any(|&key| input.key_down(key))
                }))
            };
            let right = held([Key::D, Key::ArrowRight]) - held([Key::A, Key::ArrowLeft]);
            let up = held([Key::W, Key::ArrowUp]) - held([Key::S, Key::ArrowDown]);
            let ahead = self.editor.view().ahead();
            let direction = ahead * up + ahead.perp() * right;
            if direction != DVec2::ZERO || !self.editor.moment().idle {
                // The arrows would move the keyboard's focus too.
                context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                self.actions.push(Action::Steer(Some(direction)));
            }
        }
    }

    fn entries(&mut self, ui: &mut Ui, commands: &[Command]) {
        let [can_undo, can_redo] = self.editor.can_travel();
        for &command in commands {
            let enabled = (command != Command::Undo || can_undo) && (command != Command::Redo || can_redo);
            if ui
                .add_enabled(enabled, Button::new(command.name()).shortcut_text(command.shortcut(ui.ctx())))
                .clicked()
            {
                self.run(command, ui.ctx());
            }
        }
    }

    /// A button for `command` that shows whether it `is_on`.
    pub(super) fn toggle(&mut self, ui: &mut Ui, command: Command, is_on: bool, hint: &str) {
        let button = ui.add(Button::selectable(is_on, command.name()));
        if button.on_hover_text(format!("{hint} ({})", command.shortcut(ui.ctx()))).clicked() {
            self.run(command, ui.ctx());
        }
    }

    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        use Command::*;
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.menu_button("File", |ui| {
                self.entries(ui, &[NewMap, Open]);
                ui.add_enabled_ui(!self.editor.storage.recent.is_empty(), |ui| {
                    ui.menu_button("Open recent", |ui| self.recent_files(ui))
                });
                for group in [&[Save, SaveAs][..], &[Screenshot, Film, Sheet, Export], &[Quit]] {
                    ui.separator();
                    self.entries(ui, group);
                }
            });
            ui.menu_button("Edit", |ui| self.entries(ui, &[Undo, Redo, PastePoints]));
            ui.menu_button("View", |ui| {
                self.entries(
                    ui,
                    &[Look(Viewpoint::Orbit), Look(Viewpoint::Top), Look(Viewpoint::Follow), Fit],
                );
                ui.separator();
                self.entries(ui, &[Theme, Present]);
            });
            ui.menu_button("Examples", |ui| self.examples(ui));
            if ui.button(Help.name()).clicked() {
                self.run(Help, ui.ctx());
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.visuals_mut().widgets.inactive.weak_bg_fill = ui.visuals().widgets.inactive.bg_fill;
                let bench = ui.add(Button::new(Bench.name()).selected(self.state.bench.is_open));
                if bench
                    .on_hover_text("Measure the line, compare two settings, audit the level (B)")
                    .clicked()
                {
                    self.run(Bench, ui.ctx());
                }
                let name = self.editor.home().path.as_deref().map_or("Untitled".into(), files::name);
                ui.add(
                    egui::Label::new(
                        egui::RichText::new(if self.editor.is_unsaved() {
                            name + " · edited"
                        } else {
                            name
                        })
                        .weak(),
                    )
                    .truncate(),
                );
            });
        });
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        for path in &self.editor.storage.recent {
            if ui.button(files::name(path)).on_hover_text(path.to_string_lossy()).clicked() {
                self.actions.push(Action::Open(path.clone(), Vec::new()));
            }
        }
    }

    fn examples(&mut self, ui: &mut Ui) {
        let mut blank = Scene::default();
        blank.stage.theme = self.draft.stage.theme;
        if ui.button("Demo").clicked() {
            self.actions.push(Action::Replace(Box::new(blank.clone())));
        }
        for example in EXAMPLES {
            if ui
                .button(super::widgets::capitalised(example.name))
                .on_hover_text(example.description())
                .clicked()
            {
                let scene = example.applied_to(&blank);
                self.state.bench.teach(scene.clone(), example.description());
                self.actions.extend([Action::Play(false), Action::Replace(Box::new(scene))]);
            }
        }
    }
}
