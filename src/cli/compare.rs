//! `wayline compare`.

use std::path::Path;

use super::arguments::Compare;
use super::{Answer, Failure, Planned, console};
use crate::compare::{self, Options, Source, Tolerance};
use crate::document::{Document, UNTITLED};
use crate::files::{self, FileError};
use crate::picture::Picture;
use crate::render::{Gpu, Renderer};
use crate::scene::recorded::{OwnWalls, Record, Shot};
use crate::studio;

pub fn run(arguments: &Compare) -> Answer {
    let &Compare { noise, stray_size, strays, update, json, .. } = arguments;
    let tolerance = if arguments.exact { Tolerance::EXACT } else { Tolerance { noise, stray_size, strays } };
    let options =
        Options { tolerance, diff: arguments.diff.clone(), report: arguments.report.clone(), update };
    let (old, new) = (&arguments.old, &arguments.new);
    if (arguments.size.is_some() || !arguments.set.is_empty()) && !is_scene(old) && !is_scene(new) {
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

fn is_scene(path: &Path) -> bool {
    files::extension(path) == "toml"
}

/// The picture of the scene at `path`, framed like the picture at `other` if that is one.
fn draw_if_scene(
    path: &Path,
    other: &Path,
    arguments: &Compare,
    renderer: &mut Option<Renderer>,
) -> Result<Option<Picture>, Failure> {
    if !is_scene(path) {
        return Ok(None);
    }
    let mut shot = Shot::default();
    if !is_scene(other) && other.exists() {
        let Picture { width, height, scene, .. } = Picture::read(other)?;
        let recorded = scene.and_then(|text| Record::parse(&text).ok()).unwrap_or_default();
        shot = Shot { size: [width, height], ..recorded.shot };
    }
    shot.size = arguments.size.unwrap_or(shot.size);
    let opened =
        Planned::new(Document { shot: Some(shot.clone()), ..Document::open(Some(path), &arguments.set)? })?;
    arguments.diff.iter().chain(&arguments.report).try_for_each(|output| opened.protect(output))?;
    let renderer = match renderer {
        Some(renderer) => renderer,
        None => renderer.insert(Renderer::new(&Gpu::headless()?)),
    };
    // Two scenes are compared by their walls, not by the names of their files.
    let own_walls = OwnWalls::NameOnly(if is_scene(other) { Path::new(UNTITLED) } else { path });
    Ok(Some(studio::screenshot(renderer, &opened.document.scene, &opened.guide, &shot, Some(own_walls))?))
}
