//! The command line.

mod arguments;
mod audit;
mod compare;
mod console;
mod pictures;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::document::{Document, OpenError};
use crate::export::{self, ExportError};
use crate::files::{self, FileError};
use crate::guide::{Guide, LoadError, NoLine, Planner};
use crate::measure::audit::AuditError;
use crate::render::GpuError;
use crate::route::NoRoute;
use crate::studio::StudioError;
use crate::window::{self, WindowError};
use arguments::{Arguments, Command, Input};

/// Why a command did not do its work.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}{1}")]
    NoLine(String, NoLine),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Studio(#[from] StudioError),
    #[error(transparent)]
    Audit(#[from] AuditError),
    #[error(transparent)]
    Window(#[from] WindowError),
}

/// Whether a command's answer is yes: a route exists, the pictures are the same, the audit passed.
type Answer = Result<bool, Failure>;

/// Runs the command that the program was started with.
pub fn run() -> ExitCode {
    let Arguments { command, input } = Arguments::parse();
    let answer = match command {
        None => open_window(&input),
        Some(Command::Render(arguments)) => pictures::render(&arguments),
        Some(Command::Sweep(arguments)) => pictures::sweep(&arguments),
        Some(Command::Export { input, output }) => export(&input, &output),
        Some(Command::Audit(arguments)) => audit::run(&arguments),
        Some(Command::Compare(arguments)) => compare::run(&arguments),
        Some(Command::Keys) => console::print(crate::scene::manual::keys()).map(|()| true),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "wayline", &mut script);
            console::print(String::from_utf8_lossy(&script)).map(|()| true)
        }
    };
    ExitCode::from(answer.map_or_else(|failure| failure.report(), |yes| u8::from(!yes)))
}

impl Failure {
    fn no_line(file: Option<&Path>, cause: NoLine) -> Self {
        Self::NoLine(file.map(|path| format!("{}: ", path.display())).unwrap_or_default(), cause)
    }

    /// Says what went wrong, and gives the exit status.
    fn report(&self) -> u8 {
        console::tell(self);
        match self {
            Self::NoLine(_, NoLine::Route(cause))
                if !matches!(cause, NoRoute::Outside { .. } | NoRoute::TooManyCells) =>
            {
                1
            }
            _ => 2,
        }
    }
}

/// A document with its guide.
struct Planned {
    document: Document,
    guide: Guide,
}

impl Input {
    fn document(&self) -> Result<Document, OpenError> {
        Document::open(self.file.as_deref(), &self.set)
    }
}

impl Planned {
    fn new(document: Document) -> Result<Self, LoadError> {
        Ok(Self { guide: document.plan(&mut Planner::default())?, document })
    }

    fn protect(&self, output: &Path) -> Result<(), FileError> {
        files::protect_inputs(
            output,
            self.guide.files(&self.document.scene).iter().chain(&self.document.path),
        )
    }

    fn need_line(&self) -> Result<(), Failure> {
        self.guide
            .line
            .clone()
            .map(drop)
            .map_err(|cause| Failure::no_line(self.document.path.as_deref(), cause))
    }
}

fn export(input: &Input, output: &Path) -> Answer {
    // An export is of the scene's own line, even if a screenshot shows one that was re-routed.
    let opened = Planned::new(Document { shot: None, ..input.document()? })?;
    opened.protect(output)?;
    export::write(output, &opened.document.scene, &opened.guide).map_err(|error| match error {
        ExportError::File(error) => error.into(),
        ExportError::NoLine(cause) => Failure::no_line(input.file.as_deref(), cause),
    })?;
    export::caveats(output, &opened.document.scene, &opened.guide).into_iter().for_each(console::tell);
    Ok(true)
}

fn open_window(input: &Input) -> Answer {
    window::run(input.file.as_deref(), &input.set)?;
    Ok(true)
}
