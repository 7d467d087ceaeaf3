//! Contact sheets: one scene, with one or two keys varied.

use std::path::Path;

use super::caption::{self, Captions, Details};
use super::film::{frame_at, record};
use super::variation::{Cell, Variation};
use super::{Clip, OutputError, Timeline, walk_seconds};
use crate::files;
use crate::frame::{Frame, enlargement};
use crate::guide::{Guide, Planner};
use crate::limits::{FILM_SHEET_PICTURES, FILM_SHEET_SIDE, RENDERED_SIDE};
use crate::picture::Picture;
use crate::picture::film::Format;
use crate::progress::{self, Progress};
use crate::render::Renderer;
use crate::scene::{Draft, Scene};
use crate::screenshot::Shot;

const GAP: u32 = 16;
/// One varied key wraps after this many pictures.
const LONGEST_ROW: usize = 4;

/// The scenes of a sheet, checked and laid out.
#[derive(Clone, Debug)]
pub struct Sheet {
    cells: Vec<Cell>,
    columns: u32,
    size: [u32; 2],
}

/// A sheet as a still.
#[derive(Debug)]
pub struct DrawnSheet {
    /// Its pixels.
    pub picture: Picture,
    /// What was taken for walls and what art is left out, each once.
    pub notes: Vec<String>,
    /// The seconds that the slowest of its agents takes.
    pub longest_walk: f64,
}

impl Sheet {
    /// The scene of `draft` with the first of `variations` across and the second, if there is one, down.
    pub fn new(draft: &Draft, variations: &[Variation], shot: &Shot) -> Result<Self, OutputError> {
        Renderer::check_size(shot.size)?;
        let (columns, rows) = match variations {
            [only] => {
                let rows = only.values.len().div_ceil(LONGEST_ROW);
                (only.values.len().div_ceil(rows), rows)
            }
            [across, down] if across.key != down.key => (across.values.len(), down.values.len()),
            _ => return Err(OutputError::Limit("a sheet varies one key, or two different ones".into())),
        };
        let side = |count: usize, cell: u32| count as u64 * u64::from(cell + GAP) + u64::from(GAP);
        let width = side(columns, shot.size[0]);
        let height = side(rows, shot.size[1] + caption::HEIGHT);
        if width.max(height) > RENDERED_SIDE.into() {
            let cause = format!(
                "a sheet of {width} x {height} pixels is past the limit of {RENDERED_SIDE} a side; lower --size"
            );
            return Err(OutputError::Limit(cause));
        }
        let cells = Cell::all(draft, variations, shot)?;
        Ok(Self { cells, columns: columns as u32, size: [width as u32, height as u32] })
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The title under each picture.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.label.as_str())
    }

    /// Refuses it if it is too large to be a film.
    pub fn check_as_film(&self) -> Result<(), OutputError> {
        let [width, height] = self.size;
        if self.cells.len() > FILM_SHEET_PICTURES || width.max(height) > FILM_SHEET_SIDE {
            return Err(OutputError::Limit(format!(
                "a film of {} pictures in {width} x {height} pixels is past the limit of {FILM_SHEET_PICTURES} \
                 pictures and {FILM_SHEET_SIDE} pixels a side",
                self.cells.len()
            )));
        }
        Ok(())
    }

    /// Draws it. It fails if that reads the file that it is to be written to, at `path`.
    pub fn draw(
        &self,
        renderer: &mut Renderer,
        path: Option<&Path>,
        progress: Progress,
    ) -> Result<DrawnSheet, OutputError> {
        self.draw_and_keep(renderer, path, progress, |_, _| ())
    }

    /// Replaces `path` with `clip` of all its walks side by side, on one clock. It returns the notes of a still.
    pub fn film(
        &self,
        renderer: &mut Renderer,
        clip: Clip,
        path: &Path,
        progress: Progress,
    ) -> Result<(Timeline, Vec<String>), OutputError> {
        let format = Format::of(path)?;
        self.check_as_film()?;
        let mut walks = Vec::new();
        let keep = |scene: &Scene, guide: &Guide| walks.push((scene.clone(), guide.clone()));
        let still = self.draw_and_keep(renderer, Some(path), &|_, _| progress(0, 0), keep)?;
        let timeline = Timeline::new(clip, still.longest_walk, format)?;
        // Each picture has a renderer, so that each keeps its stage and its points from frame to frame.
        let mut renderers: Vec<Renderer> = walks.iter().map(|_| renderer.sibling()).collect();
        record(&timeline, self.size, path, progress, |index| {
            let mut picture = still.picture.clone();
            for (place, (scene, guide)) in walks.iter().enumerate() {
                let frame = frame_at(scene, guide, &self.cells[place].shot, &timeline, index);
                picture.paste(&renderers[place].capture(&frame)?, self.corner_of(place));
            }
            Ok(picture)
        })?;
        Ok((timeline, still.notes))
    }

    /// Draws it, and shows each picture's scene and guide to `keep`.
    fn draw_and_keep(
        &self,
        renderer: &mut Renderer,
        path: Option<&Path>,
        progress: Progress,
        mut keep: impl FnMut(&Scene, &Guide),
    ) -> Result<DrawnSheet, OutputError> {
        let theme = self.cells[0].scene.stage.theme;
        let mut captions = Captions::new(renderer.gpu(), theme, self.labels().all(str::is_ascii));
        let picture = Picture::filled(self.size, captions.background());
        let mut drawn = DrawnSheet { picture, notes: Vec::new(), longest_walk: 0.0 };
        let mut planner = Planner::with_art();
        let mut details = Vec::new();
        for (place, Cell { scene, shot, .. }) in self.cells.iter().enumerate() {
            progress::report(progress, place, self.cells.len())?;
            let guide = planner.plan(scene, shot.moment.reroute)?;
            if let Some(path) = path {
                files::protect_inputs(path, guide.files(scene))?;
            }
            for note in [&guide.world.level.summary].into_iter().chain(guide.art_notices()) {
                if !drawn.notes.contains(note) {
                    drawn.notes.push(note.clone());
                }
            }
            let scene = scene.counted_from(guide.world.level.origin);
            let frame = Frame::new(&scene, &guide, shot);
            let enlarged = if shot.only_ribbon { 1.0 } else { enlargement(&scene, &guide, &frame.view) };
            drawn.picture.paste(&renderer.capture(&frame)?, self.corner_of(place));
            drawn.longest_walk = drawn.longest_walk.max(walk_seconds(&scene, &guide));
            details.push(Details::of(&guide, enlarged));
            keep(&scene, &guide);
        }
        for (place, Cell { label, shot, .. }) in self.cells.iter().enumerate() {
            let [x, y] = self.corner_of(place);
            let [width, height] = shot.size;
            drawn
                .picture
                .paste(&captions.draw(width, label, &details[place].among(&details))?, [x, y + height]);
        }
        Ok(drawn)
    }

    /// The top left pixel of the picture at `place`.
    fn corner_of(&self, place: usize) -> [u32; 2] {
        let [width, height] = self.cells[place].shot.size;
        let column = place as u32 % self.columns;
        let row = place as u32 / self.columns;
        [GAP + column * (width + GAP), GAP + row * (height + caption::HEIGHT + GAP)]
    }
}
