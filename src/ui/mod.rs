//! The panels and the view, in egui. They read the [`Editor`] and answer with [`Action`]s.

mod bench;
mod color;
mod commands;
mod dialogs;
mod files;
mod keys;
mod looks;
mod overlays;
mod pointer;
mod prompts;
mod settings;
pub mod theme;
mod transport;
mod viewport;
mod widgets;

use egui::{CentralPanel, Margin, Panel, Ui};

use crate::editor::{Action, Editor};
use crate::frame::Frame;
use crate::picture::Picture;
use crate::scene::{Scene, Theme};

/// A frame that took longer than this is a stall, which the walk should not leap over.
const LONGEST_STEP: f64 = 0.25;

/// In a narrower window the bench takes the place of the settings, so that the map still shows.
const ROOM_FOR_BOTH_PANELS: f32 = 900.0;

/// Whatever draws frames for the panels.
pub trait Canvas {
    /// Draws `frame` into the texture of pane number `pane`, which is 0 or 1.
    fn show(&mut self, pane: usize, frame: &Frame) -> egui::TextureId;
    /// Draws `frame` and reads it back, if it can.
    fn capture(&mut self, frame: &Frame) -> Option<Picture>;
    /// Whether it draws in software, so that a moving camera is better shown with fewer pixels.
    fn is_slow(&self) -> bool {
        false
    }
}

/// What the panels remember that is no part of the scene.
#[derive(Default)]
struct State {
    is_presenting: bool,
    pointer: pointer::Pointer,
    bench: bench::Bench,
    layers: overlays::Layers,
    dialog: Option<dialogs::Dialog>,
    chooser: Option<files::Chooser>,
    looks: looks::Shelf,
    reference: viewport::ReferenceView,
    last_camera: Option<crate::camera::Camera>,
}

/// What a panel works with.
struct Desk<'a> {
    editor: &'a Editor,
    state: &'a mut State,
    canvas: &'a mut dyn Canvas,
    /// A copy of the scene for controls to change. If they do, it becomes an edit.
    draft: Scene,
    actions: Vec<Action>,
}

/// The whole content of the window.
pub struct App {
    /// The open scene.
    pub editor: Editor,
    state: State,
    theme: Option<Theme>,
    /// The time of the last frame, if something was moving then.
    moving_since: Option<f64>,
    /// Where the view was last drawn.
    view_rect: egui::Rect,
}

impl App {
    /// The window's content for `editor`.
    pub fn new(editor: Editor) -> Self {
        Self {
            editor,
            state: State::default(),
            theme: None,
            moving_since: None,
            view_rect: egui::Rect::NOTHING,
        }
    }

    /// Where a point of the world is in the window, if it is in front of the eye.
    pub fn position_of(&self, point: glam::DVec3) -> Option<egui::Pos2> {
        viewport::Pane { rect: self.view_rect, view: self.editor.view() }.project(point)
    }

    /// Opens the bench with every overlay on, which is the most that a frame can be asked to show.
    pub fn show_everything(&mut self) {
        self.state.bench.is_open = true;
        self.state.layers.shown.fill(true);
    }

    /// Drops the textures that belonged to a lost device.
    pub fn forget_textures(&mut self) {
        self.state.looks.forget_textures();
        self.state.reference.forget_textures();
    }

    /// One frame. Input is applied before the view is drawn, so an edit shows in the frame that made it.
    pub fn show(&mut self, ui: &mut Ui, canvas: &mut dyn Canvas) {
        let wanted = self.editor.scene().stage.theme;
        if self.theme.replace(wanted) != Some(wanted) {
            theme::apply(ui.ctx(), wanted);
            ui.set_style(ui.ctx().global_style());
        }
        let is_asking =
            self.state.dialog.is_some() || self.state.chooser.is_some() || self.editor.prompt.is_some();
        let is_covered = is_asking || egui::Popup::is_any_open(ui.ctx());
        let is_typing = ui.ctx().text_edit_focused();
        let mut desk = Desk {
            draft: self.editor.scene().clone(),
            editor: &self.editor,
            state: &mut self.state,
            canvas,
            actions: Vec::new(),
        };
        if !is_covered {
            desk.take_keys(ui.ctx());
        }
        desk.steer(ui.ctx(), is_covered || is_typing);
        if !desk.state.is_presenting {
            let frame =
                |margin: Margin| egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin);
            let [bar, foot, side] =
                [Margin::symmetric(10, 6), Margin::symmetric(12, 8), Margin::ZERO].map(frame);
            Panel::top("menus").frame(bar).show(ui, |ui| desk.menu_bar(ui));
            if !desk.state.bench.is_open || ui.available_width() >= ROOM_FOR_BOTH_PANELS {
                Panel::left("settings")
                    .frame(side)
                    .resizable(false)
                    .exact_size(308.0)
                    .show(ui, |ui| desk.settings(ui));
            }
            if desk.state.bench.is_open {
                Panel::right("bench")
                    .frame(side)
                    .resizable(false)
                    .exact_size(330.0)
                    .show(ui, |ui| desk.bench(ui));
            }
            Panel::top("tools").frame(bar).show(ui, |ui| desk.tools(ui));
            Panel::bottom("transport").frame(foot).show(ui, |ui| desk.transport(ui));
        }
        let area = ui.available_rect_before_wrap();
        let panes = desk.lay_out_panes(ui, area);
        // A click that ends typing or closes a menu is not meant for the map.
        desk.take_pointer(ui, &panes, is_covered || is_typing);
        desk.floating_messages(ui.ctx(), area);
        desk.dialogs(ui.ctx());
        desk.prompts(ui.ctx());
        desk.choose_file(ui.ctx());

        let Desk { draft, mut actions, .. } = desk;
        if draft != *self.editor.scene() {
            actions.insert(0, Action::Edit(Box::new(draft)));
        }
        let has_acted = !actions.is_empty();
        actions.push(Action::Resize(panes[0].view.size));
        actions.push(Action::Want(self.state.layers.wants(self.state.bench.is_open)));
        actions.extend(ui.input(|input| !input.pointer.any_down()).then_some(Action::EndGesture));
        actions.into_iter().for_each(|action| self.editor.apply(action));

        let now = ui.input(|input| input.time);
        let seconds = self.moving_since.map_or(0.0, |since| (now - since).clamp(0.0, LONGEST_STEP));
        let is_moving = self.editor.tick(seconds) | self.state.layers.tick(seconds, &self.editor);
        self.moving_since = is_moving.then_some(now);
        if is_moving || has_acted {
            ui.ctx().request_repaint();
        }
        let rects: Vec<egui::Rect> = panes.iter().map(|pane| pane.rect).collect();
        self.view_rect = rects[rects.len() - 1];
        CentralPanel::no_frame()
            .show(ui, |ui| viewport::paint(ui, &rects, &self.editor, &mut self.state, canvas));
    }
}
