//! The panels and the view, in egui.
//!
//! Each panel is a type that owns its state. It reads the [`Editor`] through a [`PanelContext`], and answers
//! with [`Action`]s for the editor and with [`Request`]s for the rest of the window.

mod art;
mod backdrop;
mod bench;
mod camera;
mod color;
mod commands;
mod controls;
mod dialogs;
mod export;
mod file_picker;
mod key_axis;
mod key_editors;
mod looks;
mod menu;
mod messages;
mod modal;
mod output;
mod own_looks;
mod pane;
mod pointer;
mod prompts;
mod settings;
mod stops;
mod terrain;
mod toolbar;
mod transport;
mod viewport;
mod wall_chooser;
mod wall_question;
mod widgets;

use egui::{CentralPanel, Margin, Panel, Rect, Ui};

use crate::art::IMAGE_EXTENSIONS;
use crate::editor::{Action, CameraMove, Editor, SaveRequest};
use crate::frame::Frame;
use crate::map::Cell;
use crate::measure::Mark;
use crate::picture::Picture;
use crate::scene::{Scene, Theme};
use crate::theme;
use bench::Bench;
use commands::Command;
use dialogs::{Dialog, Dialogs};
use file_picker::{FilePicker, Purpose};
use output::OutputDialog;
use pointer::Pointer;
use settings::SettingsPanel;
use toolbar::{Tool, Toolbar};
use viewport::Viewport;
use wall_chooser::WallChooser;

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

/// What a panel asks of the rest of the window.
enum Request {
    Run(Command),
    ChooseFile(Purpose),
    /// Save to the scene's own file or ask for one, and then do this.
    SaveThen(Box<Action>),
    /// Go to a mark and explain it.
    ShowMark(Mark),
    /// Open the bench on the line's metrics.
    ShowMetrics,
    /// Find the best curve settings, with the bench open on them.
    Tune,
    /// Say why a cell is wall or floor.
    Explain(Cell),
}

/// What every panel gets for one frame.
struct PanelContext<'a> {
    editor: &'a Editor,
    /// A copy of the scene for controls to change. If they do, it becomes an edit.
    scene: Scene,
    actions: Vec<Action>,
    requests: Vec<Request>,
}

impl PanelContext<'_> {
    fn act(&mut self, action: Action) {
        self.actions.push(action);
    }

    fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    fn run(&mut self, command: Command) {
        self.request(Request::Run(command));
    }

    fn choose_file(&mut self, purpose: Purpose) {
        self.request(Request::ChooseFile(purpose));
    }
}

#[derive(Default)]
struct Panels {
    are_hidden: bool,
    settings: SettingsPanel,
    wall_chooser: WallChooser,
    bench: Bench,
    output: OutputDialog,
    toolbar: Toolbar,
    pointer: Pointer,
    viewport: Viewport,
    dialogs: Dialogs,
    file_picker: FilePicker,
}

/// The whole content of the window.
pub struct App {
    /// The open scene.
    pub editor: Editor,
    panels: Panels,
    /// The one that egui has been given.
    theme: Option<Theme>,
    /// The time of the last frame, if something was moving then.
    last_moved: Option<f64>,
}

impl App {
    /// The window's content for `editor`.
    pub fn new(editor: Editor) -> Self {
        Self { editor, panels: Panels::default(), theme: None, last_moved: None }
    }

    /// Makes the system's file dialogs start as `make` gives them, which is how they get a parent window.
    pub fn set_file_dialogs(&mut self, make: Box<dyn Fn() -> rfd::FileDialog>) {
        self.panels.file_picker.make_dialog = Some(make);
    }

    /// Where a point of the world is in the window, if it is in front of the eye.
    #[cfg(feature = "internals")]
    pub fn position_of(&self, point: glam::DVec3) -> Option<egui::Pos2> {
        pane::Pane { rect: self.panels.viewport.rect?, view: self.editor.view() }.project(point)
    }

    /// Opens the bench with every overlay on, which is the most that a frame can be asked to show.
    #[cfg(feature = "internals")]
    pub fn show_everything(&mut self) {
        self.panels.bench.is_open = true;
        self.panels.bench.overlays.shown.fill(true);
    }

    /// Drops the textures that belonged to a lost device.
    pub fn forget_textures(&mut self) {
        self.panels.settings.looks.forget_textures();
        self.panels.bench.reference.forget_textures();
        self.panels.output.forget_textures();
    }

    /// One frame. Input is applied before the view is drawn, so an edit shows in the frame that made it.
    pub fn show(&mut self, ui: &mut Ui, canvas: &mut dyn Canvas) {
        let theme = self.editor.scene().stage.theme;
        if self.theme != Some(theme) {
            if self.theme.is_none() {
                theme::use_system_fonts(ui.ctx());
            }
            self.theme = Some(theme);
            theme::apply(ui.ctx(), theme);
            ui.set_style(ui.ctx().global_style());
        }
        let scene = self.editor.scene().clone();
        let mut cx = PanelContext { editor: &self.editor, scene, actions: Vec::new(), requests: Vec::new() };
        let panes = self.panels.show(ui, &mut cx, canvas);

        let PanelContext { scene, mut actions, .. } = cx;
        if scene != *self.editor.scene() {
            actions.insert(0, Action::Edit(Box::new(scene)));
        }
        let has_acted = !actions.is_empty();
        actions.push(Action::Resize(panes[0].view.size));
        actions.push(Action::PlanExtras(self.panels.bench.extras()));
        if !ui.input(|input| input.pointer.any_down()) {
            actions.push(Action::EndGesture);
        }
        for action in actions {
            self.editor.apply(action);
        }

        let now = ui.input(|input| input.time);
        let seconds = self.last_moved.map_or(0.0, |then| (now - then).clamp(0.0, LONGEST_STEP));
        let is_walking = self.editor.tick(seconds);
        if let Some(picture) = self.editor.copied.take() {
            ui.ctx().copy_image(widgets::image(&picture));
        }
        let is_replaying = self.panels.bench.overlays.tick(seconds, &self.editor);
        self.last_moved = (is_walking || is_replaying).then_some(now);
        if self.last_moved.is_some() || has_acted {
            ui.ctx().request_repaint();
        }

        let rects: Vec<Rect> = panes.iter().map(|pane| pane.rect).collect();
        let frame = self.panels.output.frame(self.editor.scene());
        let Panels { viewport, bench, pointer, toolbar, wall_chooser, are_hidden, .. } = &mut self.panels;
        let is_choosing_walls = toolbar.tool == Tool::Inspect && !*are_hidden;
        viewport.shows_cells = !matches!(toolbar.tool, Tool::Goal | Tool::Waypoint) && !*are_hidden;
        CentralPanel::no_frame().show(ui, |ui| {
            let highlight =
                wall_chooser.highlighted(&self.editor.guide().world.level).filter(|_| is_choosing_walls);
            let pane = viewport.paint(ui, &rects, &self.editor, bench, highlight, canvas);
            if is_choosing_walls && let Some(cell) = wall_chooser.cell {
                pointer::paint_chosen_cell(&ui.painter_at(pane.rect), &pane, &self.editor, cell);
            }
            if !*are_hidden && self.editor.reference.is_none() {
                pointer.paint(&ui.painter_at(pane.rect), &pane, &self.editor, toolbar);
                viewport::paint_notes(ui, &pane, &self.editor, frame);
            }
        });
    }
}

impl Panels {
    /// Shows every panel and takes the input. It returns the panes of the view, which are painted later.
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, canvas: &mut dyn Canvas) -> Vec<pane::Pane> {
        let context = ui.ctx().clone();
        let is_asking = self.dialogs.is_open() || self.file_picker.is_open() || cx.editor.prompt.is_some();
        let is_covered = is_asking || egui::Popup::is_any_open(&context);
        let is_typing = context.text_edit_focused();
        if !is_covered {
            self.take_keys_and_drops(&context, cx);
        }
        self.serve_requests(&context, cx);
        transport::steer_by_keys(&context, cx, is_covered || is_typing);
        if !self.are_hidden {
            self.show_around_view(ui, cx, canvas);
        }
        let area = ui.available_rect_before_wrap();
        let panes =
            viewport::lay_out(ui, area, cx.editor, self.bench.ab.layout, self.output.frame(&cx.scene));
        self.output.cover_view(&context, cx, area);
        // A click that ends typing or closes a menu is not meant for the map.
        self.pointer.take_input(ui, cx, &panes, &self.toolbar, &self.bench, is_covered || is_typing);
        messages::show(&context, cx, area);
        self.serve_requests(&context, cx);
        self.dialogs.show(&context, cx);
        prompts::show(&context, cx);
        self.serve_requests(&context, cx);
        self.file_picker.show(&context, cx);
        panes
    }

    fn show_around_view(&mut self, ui: &mut Ui, cx: &mut PanelContext, canvas: &mut dyn Canvas) {
        let frame = |margin: Margin| egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin);
        let bar = frame(Margin::symmetric(10, 6));
        let foot = frame(Margin::symmetric(12, 8));
        let side = frame(Margin::ZERO);
        Panel::top("menus").frame(bar).show(ui, |ui| menu::show(ui, cx, self.bench.is_open));
        if self.toolbar.tool == Tool::Inspect
            && cx.editor.guide().world.level.items.is_empty()
            && cx.editor.tasks().is_empty()
        {
            self.toolbar.tool = Tool::Goal;
        }
        let is_choosing_walls = self.toolbar.tool == Tool::Inspect;
        // The two take the same place.
        if self.bench.is_open {
            self.output.close(cx);
        }
        let has_right_panel = self.bench.is_open || self.output.is_open();
        if is_choosing_walls || !has_right_panel || ui.available_width() >= ROOM_FOR_BOTH_PANELS {
            let panel = Panel::left("settings").frame(side).resizable(false).exact_size(308.0);
            if is_choosing_walls {
                panel.show(ui, |ui| self.wall_chooser.show(ui, cx));
            } else {
                panel.show(ui, |ui| self.settings.show(ui, cx, canvas));
            }
        }
        if self.bench.is_open {
            let panel = Panel::right("bench").frame(side).resizable(false).exact_size(330.0);
            panel.show(ui, |ui| self.bench.show(ui, cx, self.pointer.point_on_line_plane));
        }
        if self.output.is_open() {
            let panel = Panel::right("output").frame(side).resizable(false).exact_size(330.0);
            panel.show(ui, |ui| self.output.show(ui, cx));
        }
        Panel::top("tools").frame(bar).show(ui, |ui| self.toolbar.show(ui, cx));
        Panel::bottom("transport").frame(foot).show(ui, |ui| {
            transport::show(ui, cx, self.toolbar.tool, self.pointer.hovered, self.output.clip());
        });
    }

    fn take_keys_and_drops(&mut self, context: &egui::Context, cx: &mut PanelContext) {
        if let Some(path) = context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
            match crate::files::extension(&path).as_str() {
                "png" if self.bench.awaits_reference() => cx.act(Action::SetReference(Some(path))),
                // A PNG may be a mask or a screenshot. No other picture can be opened.
                other if other != "png" && IMAGE_EXTENSIONS.contains(&other) => art::set_backdrop(cx, &path),
                _ => cx.act(Action::open(path)),
            }
        }
        if context.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.are_hidden = false;
            if !context.text_edit_focused() {
                self.output.close(cx);
            }
        }
        if !context.text_edit_focused() {
            for event in context.input(|input| input.events.clone()) {
                if let egui::Event::Paste(text) = event {
                    self.dialogs.open(Dialog::points(text));
                }
            }
        }
        for command in commands::pressed(context) {
            cx.run(command);
        }
    }

    fn serve_requests(&mut self, context: &egui::Context, cx: &mut PanelContext) {
        while !cx.requests.is_empty() {
            match cx.requests.remove(0) {
                Request::Run(command) => self.run(command, cx),
                Request::ChooseFile(purpose) => self.file_picker.open(context, cx.editor.document(), purpose),
                Request::SaveThen(then) => save(cx, Some(then)),
                Request::ShowMark(mark) => self.bench.show_mark(cx, mark),
                Request::ShowMetrics => self.bench.show_metrics(),
                Request::Tune => self.bench.tune(cx),
                Request::Explain(cell) => {
                    self.wall_chooser.cell = Some(cell);
                    context.request_repaint();
                }
            }
        }
    }

    fn run(&mut self, command: Command, cx: &mut PanelContext) {
        let editor = cx.editor;
        match command {
            Command::NewMap => self.dialogs.open(Dialog::new_map(&cx.scene)),
            Command::Open => cx.choose_file(Purpose::Open),
            Command::Save => save(cx, None),
            Command::SaveAs => cx.choose_file(Purpose::Save(None)),
            Command::Output => {
                self.are_hidden = false;
                self.bench.is_open = false;
                self.output.open(cx);
            }
            Command::Export => self.dialogs.open(Dialog::Export { on_each_save: false }),
            Command::Quit => cx.act(Action::Quit),
            Command::Undo => cx.act(Action::Undo),
            Command::Redo => cx.act(Action::Redo),
            Command::PastePoints => self.dialogs.open(Dialog::points(String::new())),
            Command::UseTool(tool) => self.toolbar.tool = tool,
            Command::SetView(view) => cx.act(Action::Camera(CameraMove::SetView(view))),
            Command::Fit => cx.act(Action::Camera(CameraMove::Fit)),
            Command::SwitchTheme => {
                cx.scene.stage.theme =
                    if cx.scene.stage.theme == Theme::Dark { Theme::Light } else { Theme::Dark };
            }
            Command::HidePanels => self.are_hidden = !self.are_hidden,
            Command::Bench => self.bench.is_open = !self.bench.is_open,
            Command::Play => cx.act(Action::Play(!transport::is_walking(editor))),
            Command::Restart => cx.act(Action::Restart),
            Command::Steer if editor.playback.is_steering() => cx.act(Action::Steer(None)),
            Command::Steer => cx.act(Action::Steer(Some(glam::DVec2::ZERO))),
            Command::Help => self.dialogs.open(Dialog::Help),
        }
    }
}

/// Saves to the scene's own file, or asks for one.
fn save(cx: &mut PanelContext, then: Option<Box<Action>>) {
    match cx.editor.document().scene_file() {
        Some(file) => cx.act(Action::Save(SaveRequest { path: file.path.clone(), overwrite: None, then })),
        None => cx.choose_file(Purpose::Save(then)),
    }
}
