//! Asking for a file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::Desk;
use super::dialogs::{Reply, buttons, modal};
use super::widgets::caption;
use crate::editor::{Action, Output};
use crate::level;
use crate::style::TextureSource;

/// Nobody cancels this quickly: the system has no file dialog, and the path must be typed.
const NO_DIALOG: Duration = Duration::from_millis(400);

/// What a file is wanted for.
#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    Save(Option<Box<Action>>),
    /// An output, and its usual extension.
    Write(Output, &'static str),
    Texture,
    Reference,
    Scenarios,
    /// The file that a screenshot, opened with these assignments, needs for this key.
    Locate(PathBuf, Vec<String>, &'static str),
}

impl Purpose {
    fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a scene, level or screenshot",
            Self::Save(_) => "Save the scene",
            Self::Write(Output::Screenshot { .. }, _) => "Save a screenshot",
            Self::Write(Output::Film, _) => "Record the walk as a GIF or APNG",
            Self::Write(Output::Sheet(_), _) => "Save a contact sheet",
            Self::Write(Output::Export, _) => "Export the line",
            Self::Texture => "Choose a texture",
            Self::Reference => "Choose a reference picture",
            Self::Scenarios => "Choose a scenario file",
            Self::Locate(..) => "Find the screenshot's file",
        }
    }

    fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::Open | Self::Locate(..) => [&["toml"], level::EXTENSIONS].concat(),
            Self::Save(_) => vec!["toml"],
            Self::Write(Output::Film, _) => vec!["gif", "apng"],
            Self::Write(_, extension) => vec![extension],
            Self::Texture | Self::Reference => vec!["png"],
            Self::Scenarios => vec!["scen"],
        }
    }

    fn writes(&self) -> bool {
        matches!(self, Self::Save(_) | Self::Write(..))
    }

    /// `path`, with the usual extension if a file that is to be written has none.
    fn completed(&self, path: PathBuf) -> PathBuf {
        if self.writes() && path.extension().is_none() {
            path.with_extension(self.extensions()[0])
        } else {
            path
        }
    }
}

/// A question for a file that has no answer yet.
pub struct Chooser {
    purpose: Purpose,
    /// The system's dialog, while it is up: its answer, and how long it took.
    dialog: Option<Receiver<(Option<PathBuf>, Duration)>>,
    typed: String,
}

impl Desk<'_> {
    pub(super) fn ask_for(&mut self, purpose: Purpose, context: &egui::Context) {
        let home = self.editor.home().path.as_deref().and_then(|path| std::path::absolute(path).ok());
        let folder = home
            .as_deref()
            .and_then(Path::parent)
            .map(Path::to_owned)
            .or(std::env::current_dir().ok())
            .unwrap_or_default();
        let scene_name = self.editor.home().scene_name();
        let stem = scene_name.file_stem().unwrap_or_default().to_string_lossy();
        let stem = match &purpose {
            // A component's file is named like its class.
            Purpose::Write(_, "cs") => "GuideLine".into(),
            Purpose::Write(..) => stem + "-line",
            _ => stem,
        };
        let name =
            if purpose.writes() { format!("{stem}.{}", purpose.extensions()[0]) } else { String::new() };
        let dialog = rfd::FileDialog::new()
            .set_title(purpose.title())
            .set_directory(&folder)
            .add_filter(purpose.extensions().join(", "), &purpose.extensions());
        let (sender, answer) = mpsc::channel();
        let (typed, writes, context) =
            (folder.join(&name).to_string_lossy().into_owned(), purpose.writes(), context.clone());
        std::thread::spawn(move || {
            let opened = Instant::now();
            _ = sender.send((
                if writes { dialog.set_file_name(name).save_file() } else { dialog.pick_file() },
                opened.elapsed(),
            ));
            context.request_repaint();
        });
        self.state.dialog = None;
        self.state.chooser = Some(Chooser { purpose, dialog: Some(answer), typed });
    }

    pub(super) fn choose_file(&mut self, context: &egui::Context) {
        let Some(mut chooser) = self.state.chooser.take() else { return };
        match chooser.dialog.as_ref().map(Receiver::try_recv) {
            Some(Ok((Some(path), _))) => {
                let completed = chooser.purpose.completed(path.clone());
                // The system asked about replacing the name as it was typed, not as it is completed.
                if completed == path || !completed.exists() {
                    return self.use_file(chooser.purpose, completed);
                }
                (chooser.dialog, chooser.typed) = (None, completed.to_string_lossy().into_owned());
            }
            Some(Ok((None, took))) if took > NO_DIALOG => return,
            Some(Ok(_) | Err(mpsc::TryRecvError::Disconnected)) => chooser.dialog = None,
            Some(Err(mpsc::TryRecvError::Empty)) | None => {}
        }
        let answer = modal(context, "file", chooser.purpose.title(), |ui| {
            if chooser.dialog.is_some() {
                caption(ui, "Waiting for the system's file dialog.");
                chooser.dialog.take_if(|_| ui.button("Type the path instead").clicked());
                return None;
            }
            caption(ui, format!("Type the path of a .{} file.", chooser.purpose.extensions().join(", .")));
            let field = ui
                .add(egui::TextEdit::singleline(&mut chooser.typed).desired_width(f32::INFINITY))
                .accessible_name("Path");
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let path = chooser.purpose.completed(chooser.typed.trim().into());
            let replaces = chooser.purpose.writes() && path.exists();
            if replaces {
                ui.colored_label(ui.visuals().warn_fg_color, "That file exists already.");
            }
            let verb = if replaces {
                "Replace"
            } else if chooser.purpose.writes() {
                "Write"
            } else {
                "Choose"
            };
            buttons(ui, &[verb, "Cancel"])
                .or((entered && !replaces).then_some(0))
                .map(|index| (index == 0).then_some(path))
        });
        match answer {
            Reply::Given(Some(path)) => self.use_file(chooser.purpose, path),
            // While the system's dialog is up, its answer must still be heard.
            Reply::Given(None) | Reply::Dismissed if chooser.dialog.is_none() => {}
            _ => self.state.chooser = Some(chooser),
        }
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        self.actions.push(match purpose {
            Purpose::Open => Action::Open(path, Vec::new()),
            Purpose::Save(then) => Action::Save { path, then },
            Purpose::Write(output, _) => Action::Write(output, path),
            Purpose::Texture => {
                Action::edit(&self.draft, |scene| scene.ribbon.texture = Some(TextureSource::File(path)))
            }
            Purpose::Reference => Action::Hold(Some(path)),
            Purpose::Scenarios => Action::Audit { routes: 0, seed: 0, scenarios: Some(path) },
            Purpose::Locate(picture, assignments, key) => {
                super::prompts::reopen(picture, assignments, key, &path.to_string_lossy())
            }
        });
    }
}
