//! `wayline render` and `wayline sweep`.

use super::arguments::{Framing, Only, Render, Sweep};
use super::{Answer, Planned, console, tell_walls};
use crate::agent::Moment;
use crate::files::{self, FileError};
use crate::input::Input;
use crate::output::{self, CELL_SIZE, FILM_SIZE, Sheet};
use crate::render::{Gpu, Renderer};
use crate::screenshot::{OwnWalls, Shot};

impl Framing {
    /// The shot that is asked for. `usual_size` comes before a screenshot's own size.
    fn shot(&self, input: &Input, usual_size: Option<[u32; 2]>) -> Shot {
        let own = input.shot.clone().unwrap_or_default();
        let moment = |progress| Moment { reroute: own.moment.reroute, ..Moment::at(progress) };
        Shot {
            size: self.size.or(usual_size).unwrap_or(own.size),
            moment: self.progress.map_or(own.moment, moment),
            ..own
        }
    }
}

pub fn render(arguments: &Render) -> Answer {
    let path = &arguments.output;
    let is_film = match files::extension(path).as_str() {
        "png" => false,
        "gif" | "apng" => true,
        _ => return Err(FileError::new(path, "the name of a picture ends in .png, .gif or .apng").into()),
    };
    let planned = Planned::new(arguments.input.open()?)?;
    planned.protect(path)?;
    planned.need_line()?;
    let Planned { input, guide } = &planned;
    let mut shot = arguments.framing.shot(input, is_film.then_some(FILM_SIZE));
    shot.only_ribbon = arguments.only.map_or(shot.only_ribbon, |only| only == Only::Ribbon);

    let renderer = &mut Renderer::new(&Gpu::headless()?);
    if is_film {
        console::with_bar("frames", |bar| {
            output::film(renderer, &input.scene, guide, &shot, arguments.fps, path, bar)
        })?;
    } else {
        let own_walls = if arguments.include_map { OwnWalls::Include } else { input.own_walls() };
        output::screenshot(renderer, &input.scene, guide, &shot, (!arguments.no_scene).then_some(own_walls))?
            .write(path)?;
    }
    Ok(true)
}

pub fn sweep(arguments: &Sweep) -> Answer {
    let path = &arguments.output;
    files::expect_extension(path, "png")?;
    // The map is read for each picture, since a varied key may be what makes it readable.
    let input = arguments.input.open()?;
    files::protect_inputs(path, &input.path)?;
    let sheet = Sheet::new(&input.scene, &arguments.vary, arguments.framing.shot(&input, Some(CELL_SIZE)))?;
    let renderer = &mut Renderer::new(&Gpu::headless()?);
    for summary in console::with_bar("pictures", |bar| sheet.write(renderer, path, bar))? {
        tell_walls(&summary);
    }
    Ok(true)
}
