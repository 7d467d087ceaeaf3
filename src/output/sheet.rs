//! Contact sheets: one scene, with one or two keys varied.

use std::path::Path;
use std::str::FromStr;

use egui::{Align2, FontId, pos2};

use super::OutputError;
use crate::files;
use crate::frame::Frame;
use crate::guide::{Guide, Planner};
use crate::input::VIEW_KEYS;
use crate::limits::RENDERED_SIDE;
use crate::measure::Metrics;
use crate::picture::Picture;
use crate::progress::{self, Progress};
use crate::render::{Renderer, UiRenderer};
use crate::scene::{Parameter, Scene, SettingError};
use crate::screenshot::Shot;
use crate::theme;

/// The size of each picture on a sheet, unless another is asked for.
pub const CELL_SIZE: [u32; 2] = [640, 400];
const GAP: u32 = 16;
const CAPTION: u32 = 64;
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
        VIEW_KEYS.contains(&self.key.as_str())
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
    cells: Vec<(String, Scene)>,
    columns: u32,
    size: [u32; 2],
    shot: Shot,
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
        let height = side(rows, shot.size[1] + CAPTION);
        if width.max(height) > RENDERED_SIDE.into() {
            let cause = format!(
                "a sheet of {width} x {height} pixels is past the limit of {RENDERED_SIDE} a side; lower --size"
            );
            return Err(OutputError::Limit(cause));
        }
        let mut cells = vec![(String::new(), scene.clone())];
        for Variation { key, values } in variations.iter().rev() {
            let mut varied = Vec::new();
            for (label, scene) in &cells {
                for value in values {
                    let mut scene = scene.clone();
                    let assigned = scene.assign(&format!("{key}={value}"));
                    assigned.map_err(|error| OutputError::Variation(key.clone(), error))?;
                    varied.push((format!("{key} = {}     {label}", shown_value(key, value, &scene)), scene));
                }
            }
            cells = varied;
        }
        Ok(Self { cells, columns: columns as u32, size: [width as u32, height as u32], shot })
    }

    /// The title under each picture.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|(label, _)| label.trim_end())
    }

    /// Draws it and replaces `path` with it. It returns what was taken for walls and what art is left out, each once.
    pub fn write(
        &self,
        renderer: &mut Renderer,
        path: &Path,
        progress: Progress,
    ) -> Result<Vec<String>, OutputError> {
        let context = egui::Context::default();
        if !self.labels().all(str::is_ascii) {
            theme::use_system_fonts(&context);
        }
        theme::apply(&context, self.cells[0].1.stage.theme);
        let mut interface = UiRenderer::new(renderer.gpu(), crate::render::OUTPUT_FORMAT);
        let mut sheet = Picture::filled(self.size, context.global_style().visuals.panel_fill.to_array());
        let mut planner = Planner::with_art();
        let mut notes = Vec::new();
        let [width, height] = self.shot.size;
        for (index, (label, (_, scene))) in (0..).zip(self.labels().zip(&self.cells)) {
            progress::report(progress, index as usize, self.cells.len())?;
            let guide = planner.plan(scene, self.shot.moment.reroute)?;
            files::protect_inputs(path, guide.files(scene))?;
            for note in [&guide.world.level.summary].into_iter().chain(guide.art_notices()) {
                if !notes.contains(note) {
                    notes.push(note.clone());
                }
            }
            let [x, y] =
                [index % self.columns * (width + GAP), index / self.columns * (height + CAPTION + GAP)]
                    .map(|at| at + GAP);
            let scene = scene.counted_from(guide.world.level.origin);
            sheet.paste(&renderer.capture(&Frame::new(&scene, &guide, &self.shot))?, [x, y]);

            let screen_rect =
                Some(egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(width as f32, CAPTION as f32)));
            let output = context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
                caption(ui, label, &guide);
            });
            sheet.paste(&interface.capture(&context, output, [width, CAPTION])?, [x, y + height]);
        }
        sheet.write(path)?;
        Ok(notes)
    }
}

/// `typed`, the value that gave `key` its place in `scene`, for a title. Sheets are passed around, so a file is
/// shown by its name alone.
fn shown_value(key: &str, typed: &str, scene: &Scene) -> String {
    let value = Parameter::find(key).ok().and_then(|row| row.get(scene));
    let path = value.as_ref().and_then(toml::Value::as_str).map(Path::new);
    match path {
        Some(path) if scene.files().any(|file| file == path) => files::name(path),
        _ => typed.to_owned(),
    }
}

fn caption(ui: &egui::Ui, label: &str, guide: &Guide) {
    let metrics = match &guide.line {
        Ok(line) => {
            let Metrics { length, samples, clearance, radius, overshoot, .. } =
                Metrics::of(line, &guide.world.walls, None);
            let radius = radius.map_or("none".into(), |radius| format!("{radius:.2}"));
            format!(
                "length {length:.2} · samples {samples} · clearance {clearance:.2} · radius {radius} · overshoot {overshoot:.2}"
            )
        }
        Err(cause) => cause.to_string(),
    };
    let painter = ui.painter();
    let visuals = ui.visuals();
    let width = ui.max_rect().width();
    painter.rect_filled(ui.max_rect().expand(2.0), 0.0, visuals.panel_fill);
    let size = (width / 26.0).clamp(10.0, 16.0);
    painter.text(
        pos2(2.0, 8.0),
        Align2::LEFT_TOP,
        label,
        FontId::proportional(size),
        visuals.strong_text_color(),
    );
    let text =
        painter.layout(metrics, FontId::proportional(size * 0.82), visuals.weak_text_color(), width - 4.0);
    painter.galley(pos2(2.0, 14.0 + size), text, visuals.text_color());
}
