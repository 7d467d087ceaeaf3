//! The real window, on a virtual X display, under xdotool.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use egui::Pos2;
use wayline::Scene;
use wayline::glam::ivec2;

use super::{Folder, Ran, WAYLINE, eventually, harness};

/// A process that ends with the test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop<'a> {
    pub folder: &'a Folder,
    pub display: String,
    _server: Process,
}

impl<'a> Desktop<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset", "-fbdir", "."];
        let mut server = folder
            .command("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { folder, display: format!(":{number}"), _server: Process(server) }
    }

    /// A session bus of the test's own, so that no dialog opens on the real desktop.
    fn bus_address(&self) -> String {
        format!("unix:path={}", self.folder.path("bus").display())
    }

    fn xdotool(&self, arguments: &str) -> Ran {
        Ran::of(self.folder.command("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display))
    }

    /// The id of Wayline's window, once it shows.
    pub fn window(&self) -> Option<String> {
        self.xdotool("search --onlyvisible --name ^Wayline$").out.lines().next().map(str::to_owned)
    }

    fn start(&self, arguments: &[&str], backend: &str) -> (Process, String) {
        let mut command = self.folder.command(WAYLINE);
        command
            .args(arguments)
            .env("DISPLAY", &self.display)
            .env("DBUS_SESSION_BUS_ADDRESS", self.bus_address())
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("WGPU_BACKEND", backend);
        let app = Process(command.spawn().unwrap());
        let window = eventually("the window", || self.window());
        self.xdotool(&format!("windowfocus {window}"));
        eventually("the first frame", || (self.pixel(Pos2::new(5.0, 700.0)) != [0; 3]).then_some(()));
        (app, window)
    }

    fn drag(&self, path: &[Pos2]) {
        let moves: Vec<String> =
            path.iter().map(|at| format!("mousemove {} {} sleep 0.2", at.x.round(), at.y.round())).collect();
        self.xdotool(&format!("{} mousedown 1 sleep 0.2 {} mouseup 1", moves[0], moves.join(" ")))
            .expect(0, "");
    }

    /// From the server's frame buffer, which is an XWD file whose pixels come last.
    fn pixel(&self, at: Pos2) -> [u8; 3] {
        let screen = fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let pixel = &screen[screen.len() - 1400 * 900 * 4 + (at.y as usize * 1400 + at.x as usize) * 4..];
        [pixel[2], pixel[1], pixel[0]]
    }

    /// Waits until the window's copy of its unsaved work is a scene that `holds`.
    #[track_caller]
    fn unsaved(&self, holds: impl Fn(&Scene) -> bool) {
        eventually("an edit", || {
            let files = fs::read_dir(self.folder.path(".data/wayline/unsaved")).ok()?;
            files
                .flatten()
                .map(|file| file.path())
                .filter(|path| path.extension() == Some("toml".as_ref()))
                .find(|path| Scene::load(path).is_ok_and(|scene| holds(&scene)))
        });
    }
}

/// Where things are in a window of the first size. The test harness pads its content by a margin.
struct Layout(harness::Window);

const MARGIN: egui::Vec2 = egui::Vec2::splat(8.0);

impl Layout {
    fn new() -> Self {
        Self(harness::Window::new((egui::vec2(1360.0, 820.0) + 2.0 * MARGIN).into(), 1.0))
    }

    fn at(&self, x: f64, height: f64, y: f64) -> Pos2 {
        self.0.at(x, height, y) - MARGIN
    }

    fn alpha_slider(&self) -> egui::Rect {
        self.0.rect("Alpha slider").translate(-MARGIN)
    }
}

fn is_line(pixel: [u8; 3]) -> bool {
    pixel == [0, 255, 0]
}

const GREEN: &str = "[ribbon]\ncolors = [[0, '#00ff00']]\nopacity = [[0, 1]]";

#[test]
fn a_click_a_wall_a_slider_and_an_undo_reach_the_picture_and_the_saved_scene() {
    let folder = Folder::new();
    let (desktop, layout) = (Desktop::new(&folder), Layout::new());
    folder.put("scene.toml", GREEN);
    let (mut app, window) = desktop.start(&["scene.toml"], "vulkan");
    let on_line = layout.at(2.0, 0.2, 12.0);
    desktop.xdotool("key space key r");

    desktop.drag(&[layout.at(2.0, 0.0, 10.0)]);
    desktop.unsaved(|scene| scene.route.goal == Some(ivec2(2, 10)));
    eventually("the straight line", || is_line(desktop.pixel(on_line)).then_some(()));
    desktop.xdotool("key 2");
    desktop.drag(&[layout.at(1.0, 0.0, 12.0), layout.at(3.0, 0.0, 12.0)]);
    desktop.unsaved(|scene| scene.map.rows.is_some());
    let slider = layout.alpha_slider();
    for (to, alpha) in [(slider.left_center(), 0.0), (slider.right_center(), 1.0)] {
        desktop.drag(&[slider.center(), to]);
        desktop.unsaved(|scene| scene.curve.alpha == alpha);
    }
    desktop.xdotool("key ctrl+z");
    desktop.unsaved(|scene| scene.curve.alpha == 0.0);
    desktop.xdotool("key ctrl+s");

    let saved = eventually("the save", || {
        Scene::load(&folder.path("scene.toml")).ok().filter(|scene| scene.route.goal.is_some())
    });
    assert_eq!((saved.curve.alpha, saved.route.goal), (0.0, Some(ivec2(2, 10))));
    assert!(saved.map.rows.as_ref().unwrap().text_rows().nth(12).unwrap().starts_with("####.##"));
    let line = wayline::Guide::new(&saved).unwrap().line.unwrap();
    let detour = line.point_at(line.length() * 0.7);
    eventually("the detour", || is_line(desktop.pixel(layout.at(detour.x, 0.2, detour.y))).then_some(()));
    assert!(!is_line(desktop.pixel(on_line)));

    // Paused and untouched, it comes to use no processor time at all.
    let ticks = || {
        fs::read_to_string(format!("/proc/{}/stat", app.0.id()))
            .unwrap()
            .split(' ')
            .skip(13)
            .take(2)
            .collect::<String>()
    };
    eventually("the window to rest", || {
        let before = ticks();
        std::thread::sleep(std::time::Duration::from_millis(700));
        (ticks() == before).then_some(())
    });
    desktop.xdotool(&format!("windowsize {window} 1 1 sleep 0.3 windowunmap {window} sleep 0.3 windowmap {window} windowsize {window} 1360 820"));
    eventually("the picture again", || {
        is_line(desktop.pixel(layout.at(detour.x, 0.2, detour.y))).then_some(())
    });
    desktop.xdotool(&format!("windowfocus {window} key ctrl+q"));
    assert!(eventually("the exit", || app.0.try_wait().unwrap()).success());
}

#[test]
fn on_gl_the_demo_walks_at_once_and_a_killed_window_leaves_its_work() {
    let folder = Folder::new();
    let (desktop, layout) = (Desktop::new(&folder), Layout::new());
    folder.put("scene.toml", GREEN);
    let (app, _) = desktop.start(&["scene.toml"], "gl");
    let ahead = wayline::Guide::new(&Scene::default()).unwrap().line.unwrap().point_at(14.0);
    for is_there in [true, false] {
        eventually("the line to be eaten", || {
            (is_line(desktop.pixel(layout.at(ahead.x, 0.2, ahead.y))) == is_there).then_some(())
        });
    }
    desktop.drag(&[layout.at(24.0, 0.0, 6.0)]);
    desktop.unsaved(|scene| scene.route.goal == Some(ivec2(24, 6)));
    drop(app);
    assert_eq!(super::editor(Some(folder.path(".data/wayline"))).user_data.recovery_copies.len(), 1);
}

#[test]
fn a_file_dialog_belongs_to_the_window() {
    let folder = Folder::new();
    let desktop = Desktop::new(&folder);
    let address = desktop.bus_address();
    let policy = "<allow send_destination='*' eavesdrop='true'/><allow eavesdrop='true'/><allow own='*'/>";
    let config = format!(
        "<busconfig><listen>{address}</listen><policy context='default'>{policy}</policy></busconfig>"
    );
    folder.put("bus.conf", config);
    let _bus = Process(
        folder.command("dbus-daemon").arg("--config-file=bus.conf").stderr(Stdio::null()).spawn().unwrap(),
    );
    eventually("the bus", || folder.path("bus").exists().then_some(()));
    let log = fs::File::create(folder.path("calls")).unwrap();
    let _monitor =
        Process(folder.command("dbus-monitor").args(["--address", &address]).stdout(log).spawn().unwrap());
    eventually("the monitor", || folder.text("calls").contains("NameLost").then_some(()));

    let (_app, window) = desktop.start(&[], "vulkan");
    desktop.xdotool("key ctrl+o");
    let call = eventually("the dialog", || {
        let calls = folder.text("calls");
        let (_, call) = calls.split_once("member=OpenFile")?;
        call.contains("Open a scene").then(|| call.to_owned())
    });
    let parent = format!("\"x11:{:x}\"", window.parse::<u64>().unwrap());
    assert!(call.replace("x11:0x", "x11:").contains(&parent), "{parent} is not in {call}");
}
