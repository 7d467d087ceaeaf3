//! `wayline render` and `wayline sweep`.

use super::arguments::{Framing, Only, Render, Sweep};
use super::{Answer, Planned, console};
use crate::agent::Moment;
use crate::document::Document;
use crate::files::{self, FileError};
use crate::render::{Gpu, Renderer};
use crate::scene::recorded::{OwnWalls, Shot};
use crate::studio::{self, CELL_SIZE, FILM_SIZE, Sheet};

impl Framing {
    /// The shot that is asked for. `usual_size` comes before a screenshot's own size.
    fn shot(&self, document: &Document, usual_size: Option<[u32; 2]>) -> Shot {
        let own = document.shot.clone().unwrap_or_default();
        let moment = |progress| Moment { departure: own.moment.departure, ..Moment::at(progress) };
        Shot {
            size: self.size.or(usual_size).unwrap_or(own.size),
            moment: self.progress.map_or(own.moment, moment),
            ..own
        }
    }
}

pub fn render(arguments: &Render) -> Answer {
    let output = &arguments.output;
    let is_film = match files::extension(output).as_str() {
        "png" => false,
        "gif" | "apng" => true,
        _ => return Err(FileError::new(output, "the name of a picture ends in .png, .gif or .apng").into()),
    };
    let opened = Planned::new(arguments.input.document()?)?;
    opened.protect(output)?;
    opened.need_line()?;
    let (document, guide) = (&opened.document, &opened.guide);
    let mut shot = arguments.framing.shot(document, is_film.then_some(FILM_SIZE));
    shot.only_ribbon = arguments.only.map_or(shot.only_ribbon, |only| only == Only::Ribbon);

    let renderer = &mut Renderer::new(&Gpu::headless()?);
    if is_film {
        console::with_bar("frames", |bar| {
            studio::film(renderer, &document.scene, guide, &shot, arguments.fps, output, bar)
        })?;
    } else {
        let own_walls = if arguments.include_map { OwnWalls::Include } else { document.own_walls() };
        studio::screenshot(
            renderer,
            &document.scene,
            guide,
            &shot,
            (!arguments.no_scene).then_some(own_walls),
        )?
        .write(output)?;
    }
    Ok(true)
}

pub fn sweep(arguments: &Sweep) -> Answer {
    let output = &arguments.output;
    files::expect_extension(output, "png")?;
    // The map is read for each picture, since a varied key may be what makes it readable.
    let document = arguments.input.document()?;
    files::protect_inputs(output, &document.path)?;
    let sheet =
        Sheet::new(&document.scene, &arguments.vary, arguments.framing.shot(&document, Some(CELL_SIZE)))?;
    let renderer = &mut Renderer::new(&Gpu::headless()?);
    console::with_bar("pictures", |bar| sheet.write(renderer, output, bar))?;
    Ok(true)
}
