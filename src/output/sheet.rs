//! Contact sheets: one scene, with one or two keys varied.

use std::path::Path;
use std::str::FromStr;

use super::caption::{self, Captions};
use super::film::{frame_at, record};
use super::{Clip, OutputError, Timeline, walk_seconds};
use crate::agent::Moment;
use crate::files;
use crate::frame::{Frame, enlargement};
use crate::guide::{Guide, Planner};
use crate::input::VIEW_KEYS;
use crate::limits::{FILM_SHEET_PICTURES, FILM_SHEET_SIDE, RENDERED_SIDE};
use crate::picture::Picture;
use crate::picture::film::Format;
use crate::progress::{self, Progress};
use crate::render::Renderer;
use crate::scene::{Parameter, Scene, SettingError};
use crate::screenshot::Shot;

/// What is varied to go through a scene's named shots.
const SHOT_KEY: &str = "shot";
const GAP: u32 = 16;
/// One varied key wraps after this many pictures.
const LONGEST_ROW: usize = 4;

/// A key and the values to try: `curve.alpha=0,0.5,1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    key: String,
    values: Vec<String>,
}

impl Variation {
    /// Whether it varies the view or its angles.
    pub fn turns_camera(&self) -> bool {
        self.key == SHOT_KEY || VIEW_KEYS.contains(&self.key.as_str())
    }
}

impl FromStr for Variation {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let (key, list) = text.split_once('=').ok_or(SettingError::NoValue)?;
        // A comma inside brackets or quotes belongs to its value.
        let mut depth = 0;
        let mut is_quoted = false;
        let separates = |symbol: char| {
            match symbol {
                '"' => is_quoted = !is_quoted,
                '[' if !is_quoted => depth += 1,
                ']' if !is_quoted => depth -= 1,
                _ => {}
            }
            symbol == ',' && depth == 0 && !is_quoted
        };
        let values: Vec<String> = list
            .split(separates)
            .map(str::trim)
            .filter(|value| !value.is_empty())
            .map(str::to_owned)
            .collect();
        if values.is_empty() {
            Err(SettingError::NoValue)
        } else {
            Ok(Self { key: key.trim().to_owned(), values })
        }
    }
}

/// The scenes of a sheet, checked and laid out.
#[derive(Clone, Debug)]
pub struct Sheet {
    cells: Vec<Cell>,
    columns: u32,
    size: [u32; 2],
}

/// One picture of a sheet.
#[derive(Clone, Debug)]
struct Cell {
    label: String,
    scene: Scene,
    shot: Shot,
}

impl Cell {
    /// This picture with `value` for `key`, which goes first in its title.
    fn varied(&self, key: &str, value: &str) -> Result<Self, SettingError> {
        let mut cell = self.clone();
        let shown = if key == SHOT_KEY {
            let name = value.trim_matches('"');
            let named = self.scene.output.shots.find(name)?;
            cell.scene.camera = named.camera.clone();
            cell.shot.moment = Moment::at(named.progress);
            name.to_owned()
        } else {
            cell.scene.assign(&format!("{key}={value}"))?;
            shown_value(key, value, &cell.scene)
        };
        cell.label = format!("{key} = {shown}     {}", self.label);
        Ok(cell)
    }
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
    /// `scene` with the first of `variations` across and the second, if there is one, down.
    pub fn new(scene: &Scene, variations: &[Variation], shot: Shot) -> Result<Self, OutputError> {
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
        let mut cells = vec![Cell { label: String::new(), scene: scene.clone(), shot }];
        for Variation { key, values } in variations.iter().rev() {
            let varied = cells.iter().flat_map(|cell| values.iter().map(|value| cell.varied(key, value)));
            let varied: Result<Vec<Cell>, SettingError> = varied.collect();
            cells = varied.map_err(|error| OutputError::Variation(key.clone(), error))?;
        }
        Ok(Self { cells, columns: columns as u32, size: [width as u32, height as u32] })
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The title under each picture.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.label.trim_end())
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
        for (place, Cell { label, scene, shot }) in self.cells.iter().enumerate() {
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
            let [x, y] = self.corner_of(place);
            let [width, height] = shot.size;
            let enlarged = if shot.only_ribbon { 1.0 } else { enlargement(&scene, &guide, &frame.view) };
            drawn.picture.paste(&renderer.capture(&frame)?, [x, y]);
            drawn.picture.paste(&captions.draw(width, label.trim_end(), &guide, enlarged)?, [x, y + height]);
            drawn.longest_walk = drawn.longest_walk.max(walk_seconds(&scene, &guide));
            keep(&scene, &guide);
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

/// `typed`, the value that gave `key` its place in `scene`, for a title. Sheets are passed around, so a file is
/// shown by its name alone.
fn shown_value(key: &str, typed: &str, scene: &Scene) -> String {
    let typed_path = Path::new(typed.trim_matches('"'));
    if key == "look" && files::extension(typed_path) == "toml" {
        return files::name(&typed_path.with_extension(""));
    }
    let value = Parameter::find(key).ok().and_then(|row| row.get(scene));
    let path = value.as_ref().and_then(toml::Value::as_str).map(Path::new);
    match path {
        Some(path) if scene.files().any(|file| file == path) => files::name(path),
        _ => typed.to_owned(),
    }
}
