//! Everything that has a menu entry or a shortcut, in one table that the menus, the keys and the help share.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::PanelContext;
use super::toolbar::Tool;
use crate::scene::Viewpoint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewMap,
    Open,
    Save,
    SaveAs,
    Output,
    Export,
    Quit,
    Undo,
    Redo,
    PastePoints,
    UseTool(Tool),
    SetView(Viewpoint),
    Fit,
    SwitchTheme,
    HidePanels,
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
    (Command::Output, "Still, clip or sheet…", Some((PLAIN, Key::F12))),
    (Command::Export, "Export the line…", Some((COMMAND, Key::E))),
    (Command::Quit, "Quit", Some((COMMAND, Key::Q))),
    (Command::Redo, "Redo", Some((SHIFTED, Key::Z))),
    (Command::Undo, "Undo", Some((COMMAND, Key::Z))),
    (Command::PastePoints, "Paste points…", None),
    (Command::UseTool(Tool::Goal), "Goal", Some((PLAIN, Key::Num1))),
    (Command::UseTool(Tool::Wall), "Wall", Some((PLAIN, Key::Num2))),
    (Command::UseTool(Tool::Erase), "Erase", Some((PLAIN, Key::Num3))),
    (Command::UseTool(Tool::Waypoint), "Waypoint", Some((PLAIN, Key::Num4))),
    (Command::UseTool(Tool::Inspect), "Choose walls", Some((PLAIN, Key::Num5))),
    (Command::UseTool(Tool::Backdrop), "Line up", None),
    (Command::UseTool(Tool::Cost), "Cost", Some((PLAIN, Key::Num6))),
    (Command::UseTool(Tool::Height), "Hills", Some((PLAIN, Key::Num7))),
    (Command::SetView(Viewpoint::Orbit), "Orbit", Some((PLAIN, Key::O))),
    (Command::SetView(Viewpoint::Top), "Top", Some((PLAIN, Key::T))),
    (Command::SetView(Viewpoint::Isometric), "Isometric", Some((PLAIN, Key::I))),
    (Command::SetView(Viewpoint::Follow), "Follow", Some((PLAIN, Key::C))),
    (Command::SetView(Viewpoint::Track), "Track", Some((PLAIN, Key::G))),
    (Command::Fit, "Fit", Some((PLAIN, Key::F))),
    (Command::SwitchTheme, "Light or dark theme", Some((PLAIN, Key::L))),
    (Command::HidePanels, "Hide the panels", Some((PLAIN, Key::P))),
    (Command::Bench, "Bench", Some((PLAIN, Key::B))),
    (Command::Play, "Play or pause", Some((PLAIN, Key::Space))),
    (Command::Restart, "Restart", Some((PLAIN, Key::R))),
    (Command::Steer, "Steer", Some((PLAIN, Key::K))),
    (Command::Help, "Help", Some((PLAIN, Key::F1))),
];

/// A shortcut that the menus do not list.
const SECOND_REDO: Row = (Command::Redo, "Redo", Some((COMMAND, Key::Y)));

impl Command {
    fn row(self) -> &'static Row {
        COMMANDS.iter().find(|(command, ..)| *command == self).expect("every command is in the table")
    }

    pub fn name(self) -> &'static str {
        let (_, name, _) = self.row();
        name
    }

    /// As this system writes it; empty if it has none.
    pub fn shortcut(self, context: &egui::Context) -> String {
        match self.row() {
            &(.., Some((modifiers, key))) => context.format_shortcut(&KeyboardShortcut::new(modifiers, key)),
            _ => String::new(),
        }
    }

    /// A button for it that shows whether it `is_on`.
    pub fn toggle_button(self, ui: &mut Ui, cx: &mut PanelContext, is_on: bool, hint: &str) {
        let button = ui.add(Button::selectable(is_on, self.name()));
        let hint = match self.shortcut(ui.ctx()).as_str() {
            "" => hint.to_owned(),
            shortcut => format!("{hint} ({shortcut})"),
        };
        if button.on_hover_text(hint).clicked() {
            cx.run(self);
        }
    }
}

/// Takes the shortcuts that were pressed in this frame.
pub fn pressed(context: &egui::Context) -> Vec<Command> {
    let is_typing = context.text_edit_focused();
    let has_focus = context.memory(|memory| memory.focused().is_some());
    let mut commands = Vec::new();
    for &(command, _, shortcut) in COMMANDS.iter().chain([&SECOND_REDO]) {
        let Some((modifiers, key)) = shortcut else { continue };
        let is_for_button = key == Key::Space && has_focus;
        let is_for_text =
            is_typing && (!modifiers.command || matches!(command, Command::Undo | Command::Redo));
        if is_for_button || is_for_text {
            continue;
        }
        for _ in 0..context.input_mut(|input| input.count_and_consume_key(modifiers, key)) {
            // What was being typed is taken first.
            context.memory_mut(egui::Memory::stop_text_input);
            commands.push(command);
        }
    }
    commands
}
