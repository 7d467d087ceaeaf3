//! The product as people use it: the command line, the editor, the panels and the real window.

mod art;
mod clips;
mod commands;
mod contrast;
mod controls;
mod document_model;
mod editing;
mod harness;
mod keeping;
mod key_editors;
mod levels;
mod looks;
mod lost_work;
#[cfg(target_os = "linux")]
mod manual;
mod misleading;
mod output_dialog;
mod panels;
mod random_use;
#[cfg(target_os = "linux")]
mod safety;
mod screenshots;
mod shipping;
mod shots;
mod terrain;
mod tuning;
#[cfg(target_os = "linux")]
mod window;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use wayline::internals::editor::{Action, Editor, Openable, Prompt};
use wayline::internals::picture::Picture;

const WAYLINE: &str = env!("CARGO_BIN_EXE_wayline");
/// A room with a wall to go round.
const ROOM: &str = ".........\n....#....\n....#....\n....#....\n.........\n";

/// A folder to run commands in, with no display.
struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn picture(&self, name: &str) -> Picture {
        Picture::read(&self.path(name)).unwrap()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env("XDG_DATA_HOME", self.path(".data"));
        command
    }

    /// Runs `wayline` with arguments that hold no spaces.
    fn run(&self, arguments: &str) -> Ran {
        Ran::of(self.command(WAYLINE).args(arguments.split_whitespace()))
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        self.run(arguments).expect(0, "").out
    }
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    fn expect(self, status: i32, message: &str) -> Self {
        assert!(
            self.status == Some(status) && self.err.contains(message),
            "wanted {status} and {message:?}: {self:?}"
        );
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

fn editor(storage: Option<PathBuf>) -> Editor {
    let mut editor = Editor::new(storage, Arc::new(|| ()));
    editor.settle();
    editor
}

/// Does `action` as one whole gesture, and waits for its result.
fn act(editor: &mut Editor, action: Action) {
    editor.apply(action);
    editor.settle();
    editor.apply(Action::EndGesture);
    editor.settle();
}

/// Opens `path`, with no question about unsaved work.
fn open(editor: &mut Editor, path: impl Into<PathBuf>) {
    act(editor, Action::open(path).discarding());
}

/// Lets the editor run until it has noticed a change on disk.
#[track_caller]
fn tick_until(editor: &mut Editor, what: &str, holds: impl Fn(&Editor) -> bool) {
    eventually(what, || {
        editor.settle();
        holds(editor).then_some(())
    });
}

/// A new editor, once the lock of the last one in `storage` is free and its work is offered back.
fn after_crash(storage: &Path) -> Editor {
    eventually("the recovery copy", || {
        Some(editor(Some(storage.to_owned()))).filter(|next| next.prompt == Some(Prompt::Recover))
    })
}

/// Opens the newest recovery copy.
fn recover(editor: &mut Editor) {
    let copy = editor.user_data.recovery_copies[0].clone();
    act(editor, Action::Open(Openable::Recovery(copy).into()));
}

fn set(editor: &mut Editor, assignment: &str) {
    act(editor, Action::edit(editor.scene(), |scene| scene.assign(assignment).unwrap()));
}

/// Waits for something that another process or the system does in its own time.
#[track_caller]
fn eventually<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}
