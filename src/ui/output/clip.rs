//! The part of the output dialog that times a film.

use std::sync::{Arc, OnceLock};

use egui::{DragValue, Ui};

use crate::editor::Action;
use crate::output::{self, Clip, Timeline};
use crate::picture::film::{self, Format};
use crate::ui::PanelContext;
use crate::ui::transport::SHORTEST_RANGE;
use crate::ui::widgets::{self, Icon, caption, icon_button, subheading};

const FORMATS: [(Format, &str); 4] =
    [(Format::Gif, "GIF"), (Format::Apng, "APNG"), (Format::Mp4, "MP4"), (Format::Webm, "WebM")];

pub struct ClipForm {
    pub clip: Clip,
    pub format: Format,
    /// Whether ffmpeg runs. It is asked in the background each time that a video is chosen.
    ffmpeg: Arc<OnceLock<Result<(), String>>>,
}

impl Default for ClipForm {
    fn default() -> Self {
        Self { clip: Clip::default(), format: Format::Gif, ffmpeg: Arc::default() }
    }
}

impl ClipForm {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        subheading(ui, "Timing and format");
        let Clip { from, to, .. } = self.clip;
        widgets::labelled(ui, "Range", |ui| {
            for (end, name, range) in [
                (&mut self.clip.from, "Range from", 0.0..=to - SHORTEST_RANGE),
                (&mut self.clip.to, "Range to", from + SHORTEST_RANGE..=1.0),
            ] {
                let entry = DragValue::new(end).range(range).speed(0.005).fixed_decimals(2);
                if ui.add(entry.update_while_editing(false)).accessible_name(name).changed() {
                    cx.act(Action::Scrub(*end));
                }
            }
            caption(ui, "or on the bar");
        });
        widgets::labelled(ui, "Length", |ui| {
            let walk = output::walk_seconds(&cx.scene, cx.editor.guide());
            let own = Timeline::new(self.clip, walk, self.format).map_or(1.0, |timeline| timeline.seconds());
            let mut seconds = self.clip.seconds.unwrap_or(own);
            let entry = DragValue::new(&mut seconds).range(0.1..=3600.0).clamp_existing_to_range(false);
            let entry = entry.speed(0.1).max_decimals(1).suffix(" s").update_while_editing(false);
            if ui.add(entry).accessible_name("Seconds").changed() {
                self.clip.seconds = Some(seconds.clamp(0.1, 3600.0));
            }
            if self.clip.seconds.is_some()
                && icon_button(ui, Icon::Reset, "Take the walk's own time").clicked()
            {
                self.clip.seconds = None;
            }
        });
        widgets::labelled(ui, "Rate", |ui| {
            let entry = DragValue::new(&mut self.clip.rate).range(1..=self.format.max_rate().min(120));
            ui.add(entry.speed(0.2).suffix(" frames a second")).accessible_name("Frame rate");
        });
        let before = self.format;
        widgets::choose(ui, &mut self.format, &FORMATS);
        if self.format != before && self.format.is_video() {
            self.look_for_ffmpeg(ui.ctx().clone());
        }
    }

    fn look_for_ffmpeg(&mut self, context: egui::Context) {
        self.ffmpeg = Arc::default();
        let answer = Arc::clone(&self.ffmpeg);
        std::thread::spawn(move || {
            _ = answer.set(film::check_ffmpeg().map_err(|error| error.to_string()));
            context.request_repaint();
        });
    }

    /// The length of the film of a line that takes `walk` seconds, in words; or why there can be none.
    pub fn length(&self, walk: f64) -> Result<String, String> {
        if let Some(Err(cause)) = self.ffmpeg.get().filter(|_| self.format.is_video()) {
            return Err(cause.clone());
        }
        let timeline = Timeline::new(self.clip, walk, self.format).map_err(|error| error.to_string())?;
        let mut length = format!("{:.1} seconds, {} frames", timeline.seconds(), timeline.frames);
        if (timeline.speed - 1.0).abs() >= 0.05 {
            length += &format!(", at {:.1} times the agent's speed", timeline.speed);
        }
        Ok(length)
    }
}
