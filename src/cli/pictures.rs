//! `wayline render` and `wayline sweep`.

use super::arguments::{Framing, InputArguments, Only, Render, Sweep};
use super::{Answer, Planned, console, tell_notices, tell_walls};
use crate::agent::Moment;
use crate::files::{self, FileError};
use crate::guide::{Guide, Planner, read_level_art};
use crate::input::Input;
use crate::output::{self, CELL_SIZE, FILM_SIZE, Sheet, Variation};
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
    if arguments.only == Some(Only::Art) {
        return render_art(arguments);
    }
    let mut planned = Planned::by(Planner::with_art(), arguments.input.open_for_drawing()?)?;
    face_art(&mut planned.input, &planned.guide, &arguments.input);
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

/// Turns the camera on a level file to the view that its game has.
fn face_art(input: &mut Input, guide: &Guide, arguments: &InputArguments) {
    if let Some(view) = guide.view_of_art().filter(|_| input.leaves_view_open(&arguments.set)) {
        input.scene.camera.view = view;
    }
}

/// `--only art`. It needs no walls, no route and no graphics device.
fn render_art(arguments: &Render) -> Answer {
    let path = &arguments.output;
    files::expect_extension(path, "png")?;
    if arguments.framing.size.is_some() {
        return Err(
            FileError::new(path, "--only art draws the art in its own pixels, and takes no --size").into()
        );
    }
    let input = arguments.input.open()?;
    let level = read_level_art(&input.scene, input.trusted_folder(&arguments.input.set));
    files::protect_inputs(path, level.files.iter().chain(&input.path))?;
    tell_notices(&level.notices);
    let source = input.scene.map.file.as_ref().or(input.path.as_ref()).unwrap_or(path);
    let cause = "there is no art to draw; it comes from Tiled, LDtk and Godot levels";
    let art = level.art.as_ref().filter(|art| art.frame.size().min_element() > 0.0);
    let art = art.ok_or_else(|| FileError::new(source, cause))?;
    if level.shown().is_none() {
        console::tell(FileError::new(source, "no layer has anything to show, so the picture is blank"));
    }
    art.picture().map_err(|cause| FileError::new(source, cause))?.write(path)?;
    Ok(true)
}

pub fn sweep(arguments: &Sweep) -> Answer {
    let path = &arguments.output;
    files::expect_extension(path, "png")?;
    // The map is read for each picture, since a varied key may be what makes it readable.
    let mut input = arguments.input.open_for_drawing()?;
    files::protect_inputs(path, &input.path)?;
    if input.scene.map.may_have_art()
        && input.leaves_view_open(&arguments.input.set)
        && !arguments.vary.iter().any(Variation::turns_camera)
        && let Ok(guide) = Planner::with_art().plan(&input.scene, None)
    {
        face_art(&mut input, &guide, &arguments.input);
    }
    let sheet = Sheet::new(&input.scene, &arguments.vary, arguments.framing.shot(&input, Some(CELL_SIZE)))?;
    let renderer = &mut Renderer::new(&Gpu::headless()?);
    for summary in console::with_bar("pictures", |bar| sheet.write(renderer, path, bar))? {
        tell_walls(&summary);
    }
    Ok(true)
}
