//! Resident memory of the real window while it paints, undoes, reloads and resizes.
//!
//! It needs Xvfb and xdotool. `WAYLINE_BINARY` names another build to measure.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::data;
use crate::display::{Display, Process};

/// Each round is one stroke, one undo, one level reload and one resize.
const ROUNDS: u32 = 40;
const WARM_UP_ROUNDS: u32 = 4;
const MOVES_PER_STROKE: u32 = 50;
const ROUNDS_PER_REPORT: u32 = 8;
/// The pause after each move, in seconds. The window merges moves that arrive during one frame.
const MOVE_PAUSE: f64 = 0.04;
/// Time for the window to notice an undo, a changed file or a new size.
const SETTLE: Duration = Duration::from_millis(250);

/// The program on a display of its own. Fields drop in order, so the display goes last.
struct Session {
    program: Process,
    display: Display,
}

impl Session {
    fn start(backend: &str, level: &Path, folder: &Path) -> Self {
        let display = Display::start();
        let binary = std::env::var_os("WAYLINE_BINARY").unwrap_or(env!("CARGO_BIN_EXE_wayline").into());
        let mut command = Command::new(binary);
        command.arg(level).env_remove("WAYLAND_DISPLAY").env("DISPLAY", &display.name);
        command.env("XDG_DATA_HOME", folder).env("WGPU_BACKEND", backend).env("NODEVICE_SELECT", "1");
        let program = Process(command.spawn().expect("the program starts"));
        Self { program, display }
    }

    /// Runs xdotool commands, and returns what they print.
    fn xdotool(&self, commands: &str) -> String {
        let mut command = Command::new("timeout");
        command.args(["60", "xdotool"]).args(commands.split_whitespace()).env("DISPLAY", &self.display.name);
        let output = command.output().expect("timeout is installed");
        assert!(output.status.success(), "xdotool {commands}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Drags the brush across the middle of the view, on another row for each round.
    fn stroke(&self, round: u32) {
        let y = 260 + round * 3;
        let mut commands = format!("mousemove 520 {y} mousedown 1");
        for step in 1..=MOVES_PER_STROKE {
            commands += &format!(" mousemove {} {} sleep {MOVE_PAUSE}", 520 + step * 3, y + step % 5);
        }
        self.xdotool(&format!("{commands} mouseup 1"));
    }

    fn resident_mib(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.program.0.id()));
        let status = status.expect("the process has a status");
        let value = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).expect("it is running");
        value.trim_end_matches("kB").trim().parse::<f64>().expect("it is a number") / 1024.0
    }
}

/// Prints a row for each backend.
pub fn run() {
    let original = std::fs::read_to_string(data("movingai/Berlin_0_256.map")).expect("the level is there");
    println!(
        "memory: resident MiB on Berlin_0_256. A round is {MOVES_PER_STROKE} brush moves, an undo, a reload \
         and a resize"
    );
    print!("  {:<12}", "brush moves");
    for round in (0..=ROUNDS).step_by(ROUNDS_PER_REPORT as usize) {
        print!("{:>8}", round * MOVES_PER_STROKE);
    }
    println!();
    for backend in ["vulkan", "gl"] {
        let readings: String = measure(backend, &original).iter().map(|mib| format!("{mib:>8.1}")).collect();
        println!("  {backend:<12}{readings}");
    }
}

/// Resident memory after the warm-up, and then at each report.
fn measure(backend: &str, original: &str) -> Vec<f64> {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let level = folder.path().join("level.map");
    std::fs::write(&level, original).expect("the level is copied");
    let session = Session::start(backend, &level, folder.path());
    let window = session.xdotool("search --sync --onlyvisible --name Wayline");
    // Key 2 chooses the Wall tool.
    session.xdotool(&format!("windowmove {window} 0 0 windowfocus --sync {window} mousemove 520 260 key 2"));

    let mut readings = Vec::new();
    for round in 1..=WARM_UP_ROUNDS + ROUNDS {
        session.stroke(round);
        std::thread::sleep(SETTLE);
        session.xdotool("key ctrl+z");
        std::thread::sleep(SETTLE);
        std::fs::write(&level, original.replacen('@', ".", round as usize)).expect("the level is rewritten");
        std::thread::sleep(SETTLE);
        session.xdotool(&format!("windowsize {window} {} {}", 960 + round % 4 * 16, 600 + round % 4 * 12));
        std::thread::sleep(SETTLE);
        if round >= WARM_UP_ROUNDS && (round - WARM_UP_ROUNDS).is_multiple_of(ROUNDS_PER_REPORT) {
            readings.push(session.resident_mib());
        }
    }
    readings
}
