//! `wayline compare`.

use std::path::Path;

use super::arguments::Compare;
use super::{Answer, Failure, Planned, console, open_input};
use crate::compare::{self, Options, Source, Tolerance};
use crate::files::FileError;
use crate::input::{UNTITLED, is_scene_file};
use crate::output;
use crate::picture::Picture;
use crate::render::{Gpu, Renderer};
use crate::screenshot::{OwnWalls, Record, Shot};

pub fn run(arguments: &Compare) -> Answer {
    let &Compare { noise, stray_size, strays, update, json, .. } = arguments;
    let tolerance = if arguments.exact { Tolerance::EXACT } else { Tolerance { noise, stray_size, strays } };
    let options =
        Options { tolerance, diff: arguments.diff.clone(), report: arguments.report.clone(), update };
    let old = &arguments.old;
    let new = &arguments.new;
    if (arguments.size.is_some() || !arguments.set.is_empty()) && !is_scene_file(old) && !is_scene_file(new) {
        return Err(FileError::new(new, "--size and --set apply only to a side that is a scene").into());
    }
    if old.is_dir() || new.is_dir() {
        let found = console::with_bar("pictures", |bar| {
            compare::folders(old, new, &options, |done, total| _ = bar(done, total))
        })?;
        console::print_as(json, &found)?;
        return Ok(found.passed());
    }
    let mut renderer = None;
    let drawn = [
        draw_if_scene(old, new, arguments, &mut renderer)?,
        draw_if_scene(new, old, arguments, &mut renderer)?,
    ];
    let [old, new] = [(old, &drawn[0]), (new, &drawn[1])].map(|(path, drawn)| {
        drawn.as_ref().map_or(Source::File(path), |picture| Source::Drawn(path, picture))
    });
    let found = compare::pair(old, new, &options)?;
    console::print_as(json, &found)?;
    Ok(found.passed())
}

/// The picture of the scene at `path`, framed like the picture at `other` if that is one.
fn draw_if_scene(
    path: &Path,
    other: &Path,
    arguments: &Compare,
    renderer: &mut Option<Renderer>,
) -> Result<Option<Picture>, Failure> {
    if !is_scene_file(path) {
        return Ok(None);
    }
    let mut input = open_input(Some(path), &arguments.set)?;
    let mut shot = Shot { size: output::still_size(&input.scene), ..Shot::default() };
    if !is_scene_file(other) && other.exists() {
        let Picture { width, height, scene, .. } = Picture::read(other)?;
        let recorded = scene.and_then(|text| Record::parse(&text).ok()).unwrap_or_default();
        shot = Shot { size: [width, height], ..recorded.shot };
    }
    shot.size = arguments.size.unwrap_or(shot.size);
    input.shot = Some(shot.clone());
    let planned = Planned::new(input)?;
    for written in arguments.diff.iter().chain(&arguments.report) {
        planned.protect(written)?;
    }
    let renderer = match renderer {
        Some(renderer) => renderer,
        None => renderer.insert(Renderer::new(&Gpu::headless()?)),
    };
    // Two scenes are compared by their walls, not by the names of their files.
    let own_walls = OwnWalls::NameOnly(if is_scene_file(other) { Path::new(UNTITLED) } else { path });
    Ok(Some(output::screenshot(renderer, &planned.input.scene, &planned.guide, &shot, Some(own_walls))?))
}
