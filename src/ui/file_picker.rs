//! Asking for a file: with the system's dialog, or by a typed path where there is none.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use egui::Ui;

use super::modal::{Reply, confirm, modal};
use super::widgets::{self, caption};
use super::{PanelContext, art};
use crate::art::IMAGE_EXTENSIONS;
use crate::document::Document;
use crate::editor::{Action, AuditRequest, GameExport, LookAction, OpenRequest, Output, SaveRequest};
use crate::export::Engine;
use crate::style::{TextureMode, TextureSource};
use crate::{files, level};

/// Nobody cancels this quickly: the system has no file dialog, and the path must be typed.
const NO_DIALOG: Duration = Duration::from_millis(400);

/// What a file is wanted for.
#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    Save(Option<Box<Action>>),
    /// An output, and its usual extension.
    Write(Output, &'static str),
    /// The folder of a game, to export the component to.
    GameFolder {
        engine: Engine,
        on_each_save: bool,
    },
    Texture,
    ImportLook,
    /// The saved look of this name.
    ExportLook(String),
    Backdrop,
    Costs,
    Heights,
    Reference,
    Scenarios,
    /// The file that this request needs for this key.
    Locate(OpenRequest, &'static str),
}

impl Purpose {
    fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a scene, level or screenshot",
            Self::Save(_) => "Save the scene",
            Self::Write(Output::Screenshot { .. }, _) => "Save a screenshot",
            Self::Write(Output::Film { .. }, _) => "Record the walk",
            Self::Write(Output::Sheet { .. }, _) => "Save a contact sheet",
            Self::Write(Output::Export, _) => "Export the line",
            Self::GameFolder { .. } => "Choose your game's folder",
            Self::Texture => "Choose a texture",
            Self::ImportLook => "Add a look",
            Self::ExportLook(_) => "Write the look, with its texture, to one file",
            Self::Backdrop => "Choose a picture of the level",
            Self::Costs => "Choose a file of costs",
            Self::Heights => "Choose a file of heights",
            Self::Reference => "Choose a reference picture",
            Self::Scenarios => "Choose a scenario file",
            Self::Locate(..) => "Find the missing file",
        }
    }

    fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::Backdrop | Self::Locate(_, "stage.backdrop") => IMAGE_EXTENSIONS.to_vec(),
            Self::Open | Self::Locate(..) => [&["toml"], level::EXTENSIONS].concat(),
            Self::Save(_) | Self::ImportLook | Self::ExportLook(_) => vec!["toml"],
            Self::Write(_, extension) => vec![extension],
            Self::Texture | Self::Reference => vec!["png"],
            Self::Costs => vec!["csv"],
            Self::Heights => vec!["csv", "png"],
            Self::Scenarios => vec!["scen"],
            Self::GameFolder { .. } => Vec::new(),
        }
    }

    fn writes(&self) -> bool {
        matches!(self, Self::Save(_) | Self::ExportLook(_) | Self::Write(..))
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

/// What the system's dialog answered, and how long it was up.
struct SystemAnswer {
    path: Option<PathBuf>,
    took: Duration,
}

/// A question for a file that has no answer yet.
struct Question {
    purpose: Purpose,
    /// The system's dialog, while it is up.
    system_dialog: Option<Receiver<SystemAnswer>>,
    typed: String,
}

#[derive(Default)]
pub struct FilePicker {
    pub make_dialog: Option<Box<dyn Fn() -> rfd::FileDialog>>,
    question: Option<Question>,
}

impl FilePicker {
    pub fn is_open(&self) -> bool {
        self.question.is_some()
    }

    pub fn open(&mut self, context: &egui::Context, document: &Document, purpose: Purpose) {
        let folder = match document.path() {
            Some(path) => files::folder_of(path).to_owned(),
            None => std::env::current_dir().unwrap_or_default(),
        };
        let name = suggested_name(document, &purpose, &folder);
        let typed = folder.join(&name).to_string_lossy().into_owned();
        let dialog = self.make_dialog.as_ref().map_or_else(rfd::FileDialog::new, |make| make());
        let mut dialog = dialog.set_title(purpose.title()).set_directory(&folder);
        let is_folder = purpose.extensions().is_empty();
        if !is_folder {
            dialog = dialog.add_filter(purpose.extensions().join(", "), &purpose.extensions());
        }
        let (sender, answer) = mpsc::channel();
        let writes = purpose.writes();
        let context = context.clone();
        std::thread::spawn(move || {
            let opened = Instant::now();
            let path = if is_folder {
                dialog.pick_folder()
            } else if writes {
                dialog.set_file_name(name).save_file()
            } else {
                dialog.pick_file()
            };
            _ = sender.send(SystemAnswer { path, took: opened.elapsed() });
            context.request_repaint();
        });
        self.question = Some(Question { purpose, system_dialog: Some(answer), typed });
    }

    pub fn show(&mut self, context: &egui::Context, cx: &mut PanelContext) {
        let Some(mut question) = self.question.take() else { return };
        match question.system_dialog.as_ref().map(Receiver::try_recv) {
            Some(Ok(SystemAnswer { path: Some(path), .. })) => {
                let completed = question.purpose.completed(path.clone());
                // The system asked about replacing the name as it was typed, not as it is completed.
                if completed == path || !completed.exists() {
                    return use_file(cx, question.purpose, completed);
                }
                question.system_dialog = None;
                question.typed = completed.to_string_lossy().into_owned();
            }
            Some(Ok(SystemAnswer { path: None, took })) if took > NO_DIALOG => return,
            Some(Ok(_) | Err(TryRecvError::Disconnected)) => question.system_dialog = None,
            Some(Err(TryRecvError::Empty)) | None => {}
        }
        match modal(context, "file", question.purpose.title(), |ui| question.show(ui)) {
            Reply::Given(Some(path)) => use_file(cx, question.purpose, path),
            // While the system's dialog is up, its answer must still be heard.
            Reply::Given(None) | Reply::Dismissed if question.system_dialog.is_none() => {}
            _ => self.question = Some(question),
        }
    }
}

impl Question {
    /// It answers with a path, or with none if it is cancelled.
    fn show(&mut self, ui: &mut Ui) -> Option<Option<PathBuf>> {
        if self.system_dialog.is_some() {
            caption(ui, "Waiting for the system's file dialog.");
            if ui.button("Type the path instead").clicked() {
                self.system_dialog = None;
            }
            return None;
        }
        match self.purpose.extensions().as_slice() {
            [] => caption(ui, "Type the path of a folder."),
            extensions => caption(ui, format!("Type the path of a .{} file.", extensions.join(", ."))),
        };
        let field = egui::TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Path");
        let is_entered = widgets::is_entered(&field);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let path = self.purpose.completed(self.typed.trim().into());
        let replaces = self.purpose.writes() && path.exists();
        let verb = if replaces {
            ui.colored_label(ui.visuals().warn_fg_color, "That file exists already.");
            "Replace"
        } else if self.purpose.writes() {
            "Write"
        } else {
            "Choose"
        };
        match confirm(ui, verb) {
            Some(true) => Some(Some(path)),
            Some(false) => Some(None),
            None if is_entered && !replaces => Some(Some(path)),
            None => None,
        }
    }
}

fn suggested_name(document: &Document, purpose: &Purpose, folder: &Path) -> String {
    let scene_name = document.scene_name();
    let stem = scene_name.file_stem().unwrap_or_default().to_string_lossy();
    match purpose {
        // A component's file is named like its class.
        Purpose::Write(_, "cs") => "GuideLine.cs".into(),
        Purpose::Write(Output::Export, extension) => format!("{stem}-line.{extension}"),
        // An export is renewed, where pictures are collected.
        Purpose::Write(output, extension) => {
            let kind = if matches!(output, Output::Sheet { .. }) { "sheet" } else { "line" };
            let mut name = format!("{stem}-{kind}.{extension}");
            let mut number = 1;
            while folder.join(&name).exists() {
                number += 1;
                name = format!("{stem}-{kind}-{number}.{extension}");
            }
            name
        }
        Purpose::Save(_) => format!("{stem}.toml"),
        Purpose::ExportLook(name) => format!("{name}.toml"),
        _ => String::new(),
    }
}

fn use_file(cx: &mut PanelContext, purpose: Purpose, path: PathBuf) {
    match purpose {
        Purpose::Open => cx.act(Action::open(path)),
        Purpose::Save(then) => cx.act(Action::Save(SaveRequest { path, overwrite: None, then })),
        Purpose::Write(output, _) => cx.act(Action::Write(output, path)),
        Purpose::GameFolder { engine, on_each_save } => {
            cx.act(Action::ExportToGame(GameExport::new(engine, path, on_each_save)));
        }
        Purpose::Texture => {
            cx.scene.ribbon.texture = Some(TextureSource::File(files::resolved(&path)));
            cx.scene.ribbon.texture_mode = TextureMode::Natural;
        }
        Purpose::ImportLook => cx.act(Action::ChangeLooks(LookAction::Import(path))),
        Purpose::ExportLook(name) => cx.act(Action::ChangeLooks(LookAction::Export(name, path))),
        Purpose::Backdrop => art::set_backdrop(cx, &path),
        Purpose::Costs => cx.scene.map.cost_file = Some(files::resolved(&path)),
        Purpose::Heights => cx.scene.map.height_file = Some(files::resolved(&path)),
        Purpose::Reference => cx.act(Action::SetReference(Some(path))),
        Purpose::Scenarios => cx.act(Action::Audit(AuditRequest::Scenarios(path))),
        // Unsaved work was asked about when it was first opened.
        Purpose::Locate(request, key) => {
            cx.act(Action::Open(request.with(key, &*path.to_string_lossy())).discarding());
        }
    }
}
