//! `wayline render` and `wayline sweep`.

use std::path::Path;

use super::arguments::{Framing, InputArguments, Only, Render, Sweep, Timing};
use super::{Answer, Failure, Planned, console, tell_notices, tell_walls};
use crate::agent::Moment;
use crate::files::{self, FileError};
use crate::guide::{Guide, Planner, read_level_art};
use crate::input::{Input, InputError, assign_all};
use crate::output::{self, Clip, Sheet, Timeline, Variation};
use crate::picture::film::Format;
use crate::progress::Progress;
use crate::render::{Gpu, Renderer};
use crate::scene::Draft;
use crate::screenshot::{OwnWalls, Shot};

impl Framing {
    /// The shot that is asked for, at `usual_size` unless another is. A named shot gives `input` its camera.
    fn shot(&self, input: &mut Input, assignments: &[String], usual_size: [u32; 2]) -> Result<Shot, Failure> {
        let mut progress = self.progress;
        if let Some(name) = &self.shot {
            let named = input.scene.output.shots.find(name).map_err(InputError::Shot)?.clone();
            input.scene.camera = named.camera;
            progress = progress.or(Some(named.progress));
            // What is typed outranks what is kept.
            let mut of_camera = assignments.to_vec();
            of_camera.retain(|text| text.trim_start().starts_with("camera."));
            assign_all(&mut input.scene, &of_camera)?;
        }
        let own = input.shot.clone().unwrap_or_default();
        let moment = |progress| Moment { reroute: own.moment.reroute, ..Moment::at(progress) };
        Ok(Shot { size: self.size.unwrap_or(usual_size), moment: progress.map_or(own.moment, moment), ..own })
    }
}

impl Timing {
    /// The kind of film that `path` is named for; nothing for a PNG.
    fn format_of(&self, path: &Path) -> Result<Option<Format>, FileError> {
        if files::extension(path) != "png" {
            let cause = "the name of a picture ends in .png, .gif, .apng, .mp4 or .webm";
            return Format::of(path).map(Some).map_err(|_| FileError::new(path, cause));
        }
        if self.from.or(self.to).or(self.seconds).is_some() {
            return Err(FileError::new(
                path,
                "--from, --to and --seconds are for films; a still takes --progress",
            ));
        }
        Ok(None)
    }

    /// The clip that is asked for. Unless told otherwise, it starts where `shot` is.
    fn clip(&self, shot: &Shot) -> Clip {
        Clip {
            from: self.from.unwrap_or(shot.moment.progress),
            to: self.to.unwrap_or(1.0),
            seconds: self.seconds,
            rate: self.fps,
        }
    }
}

fn tell_speed(timeline: &Timeline) {
    if let Some(notice) = timeline.notice() {
        console::tell(format!("{notice}. --seconds sets another length"));
    }
}

pub fn render(arguments: &Render) -> Answer {
    let path = &arguments.output;
    let format = arguments.timing.format_of(path)?;
    if arguments.only == Some(Only::Art) {
        return render_art(arguments);
    }
    let mut planned = Planned::by(Planner::with_art(), arguments.input.open_for_drawing()?)?;
    face_art(&mut planned.input, &planned.guide, &arguments.input);
    planned.protect(path)?;
    planned.need_line()?;
    let Planned { input, guide } = &mut planned;
    let size = match (format, &input.shot) {
        (Some(format), _) => output::film_size(&input.scene, format),
        (None, Some(own)) => own.size,
        (None, None) => output::still_size(&input.scene),
    };
    let mut shot = arguments.framing.shot(input, &arguments.input.set, size)?;
    shot.only_ribbon = arguments.only.map_or(shot.only_ribbon, |only| only == Only::Ribbon);

    let renderer = &mut Renderer::new(&Gpu::headless()?);
    if format.is_some() {
        let clip = arguments.timing.clip(&shot);
        let record = |bar: Progress| output::film(renderer, &input.scene, guide, &shot, clip, path, bar);
        tell_speed(&console::with_bar("frames", record)?);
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
    let format = arguments.timing.format_of(path)?;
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
    let size = output::cell_size(&input.scene);
    let shot = arguments.framing.shot(&mut input, &arguments.input.set, size)?;
    let clip = arguments.timing.clip(&shot);
    let sheet = Sheet::new(&Draft { scene: input.scene, side_a: input.side_a }, &arguments.vary, &shot)?;
    let renderer = &mut Renderer::new(&Gpu::headless()?);
    let notes = if format.is_some() {
        let (timeline, notes) = console::with_bar("frames", |bar| sheet.film(renderer, clip, path, bar))?;
        tell_speed(&timeline);
        notes
    } else {
        let drawn = console::with_bar("pictures", |bar| sheet.draw(renderer, Some(path), bar))?;
        drawn.picture.write(path)?;
        drawn.notes
    };
    for summary in notes {
        tell_walls(&summary);
    }
    Ok(true)
}
