//! The window's content without a window, driven through accessible names and by the pointer.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use wayline::Scene;
use wayline::glam::dvec3;
use wayline::internals::editor::{Action, Editor};
use wayline::internals::frame::Frame;
use wayline::internals::picture::Picture;
use wayline::internals::ui::{App, Canvas};

use super::editor;

/// Keeps the frames of the last pass instead of drawing them.
#[derive(Default)]
pub struct Frames(Vec<Frame>);

impl Canvas for Frames {
    fn show(&mut self, _: usize, frame: &Frame) -> egui::TextureId {
        self.0.push(frame.clone());
        egui::TextureId::User(0)
    }

    fn capture(&mut self, frame: &Frame) -> Option<Picture> {
        Some(Picture::filled(frame.view.size.as_uvec2().into(), [9, 9, 9, 255]))
    }
}

pub struct Window(pub Harness<'static, (App, Frames)>);

impl Window {
    /// A paused window of `size` points, with `scale` pixels to a point.
    pub fn new(size: [f32; 2], scale: f32) -> Self {
        let mut editor = editor(None);
        editor.apply(Action::Play(false));
        let show = |ui: &mut egui::Ui, (app, frames): &mut (App, Frames)| {
            frames.0.clear();
            app.show(ui, frames);
        };
        let harness = Harness::builder()
            .with_size(size)
            .with_pixels_per_point(scale)
            .with_max_steps(60)
            .build_ui_state(show, (App::new(editor), Frames::default()));
        let mut window = Self(harness);
        window.rest();
        window
    }

    pub fn usual() -> Self {
        Self::new([1360.0, 1400.0], 1.0)
    }

    pub fn editor(&mut self) -> &mut Editor {
        &mut self.0.state_mut().0.editor
    }

    pub fn scene(&self) -> &Scene {
        self.0.state().0.editor.scene()
    }

    pub fn frames(&self) -> &[Frame] {
        &self.0.state().1.0
    }

    /// Runs until the window asks for no more frames, which fails if it never does.
    pub fn rest(&mut self) {
        for _ in 0..3 {
            self.0.step();
            self.editor().settle();
        }
        self.0.run();
    }

    pub fn press(&mut self, names: &[&str]) {
        for name in names {
            self.0.get_by_label_contains(name).click();
            self.rest();
        }
    }

    /// Presses the control that has just this name.
    pub fn press_exactly(&mut self, name: &str) {
        self.0.get_by_label(name).click();
        self.rest();
    }

    /// Presses the first of several controls of that name.
    pub fn press_first(&mut self, name: &str) {
        self.0.query_all_by_label_contains(name).next().expect(name).click();
        self.rest();
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.rest();
    }

    pub fn says(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub fn rect(&self, name: &str) -> egui::Rect {
        self.0.get_by_label(name).rect()
    }

    pub fn at(&self, x: f64, height: f64, y: f64) -> Pos2 {
        self.0.state().0.position_of(dvec3(x, height, y)).unwrap()
    }

    /// Presses at the first of `path`, moves along it, and lets go: a frame for each, or all in one.
    pub fn stroke(&mut self, button: PointerButton, path: &[Pos2], at_once: bool) {
        let change = |pos: Pos2, pressed: bool| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = path[1..].iter().map(|&to| Event::PointerMoved(to));
        let events = [Event::PointerMoved(path[0]), change(path[0], true)]
            .into_iter()
            .chain(moves)
            .chain([change(path[path.len() - 1], false)]);
        if at_once {
            self.0.input_mut().events.extend(events);
        } else {
            for event in events {
                self.0.event(event);
            }
        }
        self.rest();
    }

    pub fn drag(&mut self, path: &[Pos2]) {
        self.stroke(PointerButton::Primary, path, false);
    }
}
