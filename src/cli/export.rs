//! `wayline export`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::arguments::{self, Export};
use super::{Answer, Failure, Planned, console};
use crate::export::{self, Engine, EngineExport, ExportError};

pub fn run(arguments: &Export) -> Answer {
    let mut input = arguments.input.open()?;
    // An export is of the scene's own line, even if a screenshot shows one that was re-routed.
    input.shot = None;
    let planned = Planned::new(input)?;
    planned.protect(&arguments.output)?;
    let written = match arguments.engine {
        Some(arguments::Engine::Godot) => to_engine(Engine::Godot, arguments, &planned),
        Some(arguments::Engine::Unity) => to_engine(Engine::Unity, arguments, &planned),
        None => {
            for caveat in export::caveats(&arguments.output, &planned.input.scene, &planned.guide) {
                console::tell(caveat);
            }
            export::write(&arguments.output, &planned.input.scene, &planned.guide)
        }
    };
    match written {
        Ok(()) => Ok(true),
        Err(ExportError::File(error)) => Err(error.into()),
        Err(ExportError::NoLine(cause)) => Err(Failure::no_line(arguments.input.file.as_deref(), cause)),
        Err(edited @ ExportError::Edited(_)) => Err(Failure::Edited(edited)),
    }
}

fn to_engine(engine: Engine, arguments: &Export, planned: &Planned) -> Result<(), ExportError> {
    let export = EngineExport::prepare(engine, &arguments.output, &planned.input.scene, &planned.guide)?;
    for caveat in &export.caveats {
        console::tell(caveat);
    }
    for path in export.kept() {
        console::tell(format_args!(
            "{} keeps your changes: this export has nothing new for it",
            path.display()
        ));
    }
    let agreed: Vec<PathBuf> = export
        .conflicts()
        .iter()
        .take_while(|path| arguments.replace || may_replace(path))
        .cloned()
        .collect();
    export.write(&agreed)?;
    for path in &agreed {
        console::tell(format_args!("replaced {}", path.display()));
    }
    let component = match engine {
        Engine::Godot => "a GuideLine2D or GuideLine3D node",
        Engine::Unity => "a Guide Line Renderer component",
    };
    console::tell(format_args!("add {component}, and give it {} as its settings", export.settings.display()));
    Ok(())
}

/// Asks, if there is somebody to answer.
fn may_replace(path: &Path) -> bool {
    if !io::stdin().is_terminal() {
        return false;
    }
    console::tell(format_args!("you have changed {}. Replace it? [y/N]", path.display()));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok() && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}
