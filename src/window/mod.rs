//! The desktop window: winit's event loop around the [`App`].

mod graphics;
mod icon;
mod screen;

use std::fmt::Display;
use std::panic;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use egui_winit::accesskit_winit;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use crate::editor::{Action, Editor, OpenError, OpenRequest, Openable, Opened};
use crate::render::GpuError;
use crate::scene::Draft;
use crate::ui::App;
use graphics::Graphics;
pub use screen::Screen;

/// After this many failed frames in a row, a new device is not going to help.
const MOST_REBUILDS: u32 = 3;

/// Why the window could not open, or had to close.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// The file that it was started on.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// There is no desktop.
    #[error(
        "no window can be opened: {0}. It needs an X11 or Wayland display and their libraries (on Debian or Ubuntu, \
         apt install libxkbcommon-x11-0 libxcursor1 libxi6; for a virtual display, xvfb). \
         render, export and audit need none"
    )]
    NoDisplay(String),
    /// There is nothing to draw with.
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

fn no_display(cause: impl Display) -> WindowError {
    // winit starts its messages with a place in its own source.
    WindowError::NoDisplay(
        format!("{cause}").rsplit(": ").next().unwrap_or_default().trim_end_matches('.').to_owned(),
    )
}

enum Wake {
    Repaint(Instant),
    Accessibility(accesskit_winit::Event),
}

impl From<accesskit_winit::Event> for Wake {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Accessibility(event)
    }
}

/// Opens the window on `file`, or the demo, and returns when it is closed.
pub fn run(file: Option<&Path>, assignments: &[String]) -> Result<(), WindowError> {
    let what = file.map_or(Openable::Demo, |file| Openable::File(file.to_owned()));
    let request = OpenRequest { what, assignments: assignments.to_vec() };
    // An error that the user can answer opens the window on that question.
    let opened = match Opened::read(&request, &Draft::default()) {
        Ok(opened) => Ok(opened),
        Err(error) => Err(error.prompt(&request).ok_or(error)?),
    };
    let event_loop = event_loop()?;
    let context = egui::Context::default();
    let proxy = event_loop.create_proxy();
    context.set_request_repaint_callback(move |request| {
        if let Some(at) = Instant::now().checked_add(request.delay) {
            _ = proxy.send_event(Wake::Repaint(at));
        }
    });
    let waking = context.clone();
    let mut editor = Editor::new(crate::files::data_folder(), Arc::new(move || waking.request_repaint()));
    match opened {
        Ok(opened) => editor.show(opened),
        Err(prompt) => editor.prompt = Some(prompt),
    }
    let mut handler = EventHandler {
        app: App::new(editor),
        context,
        proxy: event_loop.create_proxy(),
        open: None,
        repaint_at: None,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut handler).map_err(no_display)?;
    handler.outcome
}

fn event_loop() -> Result<EventLoop<Wake>, WindowError> {
    let mut builder = EventLoop::with_user_event();
    // The default menu's Quit would not ask about unsaved work.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    // winit panics when the keyboard library is missing.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let built = panic::catch_unwind(panic::AssertUnwindSafe(|| builder.build()));
    panic::set_hook(usual_hook);
    built.map_err(|_| no_display("a library is missing"))?.map_err(no_display)
}

struct EventHandler {
    app: App,
    context: egui::Context,
    proxy: EventLoopProxy<Wake>,
    open: Option<OpenWindow>,
    repaint_at: Option<Instant>,
    outcome: Result<(), WindowError>,
}

struct OpenWindow {
    window: Arc<Window>,
    input: egui_winit::State,
    /// Nothing only while it is being rebuilt.
    graphics: Option<Graphics>,
    failures: u32,
    is_hidden: bool,
}

impl EventHandler {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<OpenWindow, WindowError> {
        let screen = event_loop
            .primary_monitor()
            .map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
        let (width, height) = screen
            .filter(|screen| screen.height > 0.0)
            .map_or((1360.0, 820.0), |screen| (screen.width.min(1360.0), (screen.height * 0.92).min(820.0)));
        let attributes = Window::default_attributes()
            .with_title("Wayline")
            .with_inner_size(LogicalSize::new(width, height))
            .with_min_inner_size(LogicalSize::new(640.0, 400.0))
            .with_window_icon(icon::icon())
            // AccessKit must be set up before the window shows.
            .with_visible(false);
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);
        let graphics = Graphics::new(&window, event_loop)?;
        let scale = Some(window.scale_factor() as f32);
        let mut input = egui_winit::State::new(
            self.context.clone(),
            egui::ViewportId::ROOT,
            &window,
            scale,
            None,
            Some(graphics.largest_side() as usize),
        );
        input.init_accesskit(event_loop, &window, self.proxy.clone());
        let parent = Arc::clone(&window);
        self.app.set_file_dialogs(Box::new(move || rfd::FileDialog::new().set_parent(&parent)));
        window.set_visible(true);
        window.request_redraw();
        Ok(OpenWindow { window, input, graphics: Some(graphics), failures: 0, is_hidden: false })
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), WindowError> {
        let Some(OpenWindow { window, input, graphics: slot @ Some(_), failures, .. }) = &mut self.open
        else {
            return Ok(());
        };
        let size = window.inner_size();
        let Some(graphics) = slot.as_mut().filter(|_| size.width > 0 && size.height > 0) else {
            return Ok(());
        };
        let mut output =
            self.context.run_ui(input.take_egui_input(window), |ui| self.app.show(ui, &mut graphics.screen));
        input.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        match graphics.present(window, &self.context, output) {
            Ok(()) => *failures = 0,
            Err(error) if *failures >= MOST_REBUILDS => return Err(error.into()),
            Err(_) => {
                *failures += 1;
                // A window can have only one surface at a time.
                *slot = None;
                self.app.forget_textures();
                slot.insert(Graphics::new(window, event_loop)?)
                    .screen
                    .ui_renderer
                    .restore_fonts(&self.context);
                window.request_redraw();
            }
        }
        Ok(())
    }

    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<(), WindowError>) {
        if result.is_err() {
            self.outcome = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Wake> for EventHandler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open_window(event_loop).map(|open| self.open = Some(open));
            self.end_on_error(event_loop, opened);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        match (wake, &mut self.open) {
            (Wake::Repaint(at), _) => {
                self.repaint_at = Some(self.repaint_at.map_or(at, |sooner| sooner.min(at)));
            }
            (Wake::Accessibility(event), Some(open)) => {
                match event.window_event {
                    accesskit_winit::WindowEvent::InitialTreeRequested => self.context.enable_accesskit(),
                    accesskit_winit::WindowEvent::ActionRequested(request) => {
                        open.input.on_accesskit_action_request(request);
                    }
                    accesskit_winit::WindowEvent::AccessibilityDeactivated => {
                        self.context.disable_accesskit();
                    }
                }
                open.window.request_redraw();
            }
            (Wake::Accessibility(_), None) => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        // egui-winit asks for a repaint after a repaint too, and obeying that would never rest.
        if event != WindowEvent::RedrawRequested && open.input.on_window_event(&open.window, &event).repaint {
            open.window.request_redraw();
        }
        match event {
            WindowEvent::CloseRequested => {
                self.app.editor.apply(Action::Quit);
                open.window.request_redraw();
            }
            WindowEvent::Occluded(is_hidden) => open.is_hidden = is_hidden,
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw(event_loop);
                self.end_on_error(event_loop, drawn);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.repaint_at.is_some_and(|at| at <= Instant::now()) {
            self.repaint_at = None;
            match &self.open {
                Some(open) if !open.is_hidden => open.window.request_redraw(),
                // Nothing is drawn, but saving and closing must go on.
                _ => {
                    self.app.editor.tick(0.0);
                }
            }
        }
        if self.app.editor.has_quit() {
            event_loop.exit();
        }
        event_loop.set_control_flow(self.repaint_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go before the connection to the display does.
        self.open = None;
    }
}
