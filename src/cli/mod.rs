//! The command line.

mod arguments;
mod audit;
mod compare;
mod console;
mod contrast;
mod export;
mod looks;
mod pictures;
mod tune;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::export::ExportError;
use crate::files::{self, FileError};
use crate::guide::{Guide, LoadError, NoLine, Planner};
use crate::input::{Input, InputError};
use crate::legibility::ContrastError;
use crate::output::OutputError;
use crate::progress::Cancelled;
use crate::render::GpuError;
use crate::route::NoRoute;
use crate::scene::saved_looks::LookError;
use crate::tune::TuneError;
use crate::window::{self, WindowError};
use arguments::{Arguments, Command, InputArguments};

/// Why a command did not do its work.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}{1}")]
    NoLine(String, NoLine),
    #[error("{0}. To replace them, add --replace")]
    Edited(ExportError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Tune(#[from] TuneError),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    Look(#[from] LookError),
    #[error(transparent)]
    Contrast(#[from] ContrastError),
}

/// Whether a command's answer is yes: a route exists, the pictures are the same, the audit passed.
type Answer = Result<bool, Failure>;

/// Runs the command that the program was started with.
pub fn run_command_line() -> ExitCode {
    let Arguments { command, input } = Arguments::parse();
    let answer = match command {
        None => open_window(&input),
        Some(Command::Render(arguments)) => pictures::render(&arguments),
        Some(Command::Sweep(arguments)) => pictures::sweep(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Audit(arguments)) if arguments.contrast => contrast::run(&arguments),
        Some(Command::Audit(arguments)) => audit::run(&arguments),
        Some(Command::Tune(arguments)) => tune::run(&arguments),
        Some(Command::Compare(arguments)) => compare::run(&arguments),
        Some(Command::Looks { change }) => looks::run(change),
        Some(Command::Keys) => console::print(crate::scene::manual::keys()).map(|()| true),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "wayline", &mut script);
            console::print(String::from_utf8_lossy(&script)).map(|()| true)
        }
    };
    match answer {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(failure) => {
            console::tell(&failure);
            ExitCode::from(failure.exit_status())
        }
    }
}

impl Failure {
    fn no_line(file: Option<&Path>, cause: NoLine) -> Self {
        Self::NoLine(file.map(|path| format!("{}: ", path.display())).unwrap_or_default(), cause)
    }

    /// 1 where the answer is that there is no route, and 2 for an error.
    fn exit_status(&self) -> u8 {
        match self {
            Self::NoLine(_, NoLine::Route(cause))
                if !matches!(cause, NoRoute::Outside { .. } | NoRoute::TooManyCells) =>
            {
                1
            }
            Self::Tune(TuneError::NoRoutes) => 1,
            _ => 2,
        }
    }
}

impl InputArguments {
    fn open(&self) -> Result<Input, InputError> {
        open_input(self.file.as_deref(), &self.set)
    }

    fn open_for_drawing(&self) -> Result<Input, InputError> {
        Input::open_for_drawing(self.file.as_deref(), &self.set).inspect(|input| tell_notices(&input.notices))
    }
}

/// Opens `path`, and passes on what has changed about it since the release that wrote it.
fn open_input(path: Option<&Path>, assignments: &[String]) -> Result<Input, InputError> {
    Input::open(path, assignments).inspect(|input| tell_notices(&input.notices))
}

fn tell_notices(notices: &[String]) {
    for notice in notices {
        console::tell(notice);
    }
}

/// Says what was taken for the walls of a level file, so that a wrong choice is never silent.
fn tell_walls(summary: &str) {
    if !summary.is_empty() {
        console::tell(summary);
    }
}

/// An input with its guide.
struct Planned {
    input: Input,
    guide: Guide,
}

impl Planned {
    fn new(input: Input) -> Result<Self, LoadError> {
        Self::by(Planner::default(), input)
    }

    fn by(mut planner: Planner, mut input: Input) -> Result<Self, LoadError> {
        let guide = input.plan(&mut planner)?;
        tell_walls(&guide.world.level.summary);
        tell_notices(guide.art_notices());
        Ok(Self { input, guide })
    }

    fn protect(&self, output: &Path) -> Result<(), FileError> {
        files::protect_inputs(output, self.guide.files(&self.input.scene).iter().chain(&self.input.path))
    }

    fn need_line(&self) -> Result<(), Failure> {
        match &self.guide.line {
            Ok(_) => Ok(()),
            Err(cause) => Err(Failure::no_line(self.input.path.as_deref(), cause.clone())),
        }
    }
}

fn open_window(arguments: &InputArguments) -> Answer {
    window::run(arguments.file.as_deref(), &arguments.set)?;
    Ok(true)
}
