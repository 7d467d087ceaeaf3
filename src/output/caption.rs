//! The title and the metrics under each picture of a sheet.

use egui::{Align2, FontId, pos2};

use crate::guide::Guide;
use crate::measure::Metrics;
use crate::picture::Picture;
use crate::render::{Gpu, GpuError, OUTPUT_FORMAT, UiRenderer};
use crate::scene::Theme;
use crate::theme;

/// In pixels.
pub const HEIGHT: u32 = 64;

pub struct Captions {
    context: egui::Context,
    renderer: UiRenderer,
}

impl Captions {
    /// Titles that are not ASCII need the system's fonts, which take a moment to find.
    pub fn new(gpu: &Gpu, theme: Theme, is_ascii: bool) -> Self {
        let context = egui::Context::default();
        if !is_ascii {
            theme::use_system_fonts(&context);
        }
        theme::apply(&context, theme);
        Self { context, renderer: UiRenderer::new(gpu, OUTPUT_FORMAT) }
    }

    pub fn background(&self) -> [u8; 4] {
        self.context.global_style().visuals.panel_fill.to_array()
    }

    /// The caption of a picture that is `width` wide.
    pub fn draw(&mut self, width: u32, title: &str, details: &str) -> Result<Picture, GpuError> {
        let screen_rect = Some(egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(width as f32, HEIGHT as f32)));
        let output = self.context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
            paint(ui, title, details.to_owned());
        });
        self.renderer.capture(&self.context, output, [width, HEIGHT])
    }
}

/// What there is to say of one picture's line.
pub struct Details {
    /// Its metrics, or why there is no line.
    metrics: Result<[String; 5], String>,
    /// How many times its true size it is drawn.
    enlargement: f64,
}

impl Details {
    pub fn of(guide: &Guide, enlargement: f64) -> Self {
        let metrics = guide.line.as_ref().map_err(ToString::to_string).map(|line| {
            let Metrics { length, samples, clearance, radius, overshoot, .. } =
                Metrics::of(line, &guide.world.walls, None);
            [
                format!("length {length:.2}"),
                format!("samples {samples}"),
                format!("clearance {clearance:.2}"),
                radius.map_or("radius none".into(), |radius| format!("radius {radius:.2}")),
                format!("overshoot {overshoot:.2}"),
            ]
        });
        Self { metrics, enlargement }
    }

    /// In words, on a sheet with `all`. A metric that every picture shares tells none of them apart, and is left out.
    pub fn among(&self, all: &[Self]) -> String {
        let metrics = match &self.metrics {
            Ok(metrics) => metrics,
            Err(cause) => return cause.clone(),
        };
        let is_shared = |metric: &String| {
            all.len() > 1
                && all.iter().all(|other| other.metrics.as_ref().is_ok_and(|own| own.contains(metric)))
        };
        let mut parts: Vec<String> = metrics.iter().filter(|metric| !is_shared(metric)).cloned().collect();
        if self.enlargement > 1.0 {
            parts.push(format!("drawn {:.1}× as wide", self.enlargement));
        }
        parts.join(" · ")
    }
}

fn paint(ui: &egui::Ui, title: &str, details: String) {
    let painter = ui.painter();
    let visuals = ui.visuals();
    let width = ui.max_rect().width();
    painter.rect_filled(ui.max_rect().expand(2.0), 0.0, visuals.panel_fill);
    let size = (width / 26.0).clamp(10.0, 20.0);
    painter.text(
        pos2(2.0, 6.0),
        Align2::LEFT_TOP,
        title,
        FontId::proportional(size),
        visuals.strong_text_color(),
    );
    let text = painter.layout(
        details,
        FontId::proportional((size * 0.82).min(13.0)),
        visuals.weak_text_color(),
        width - 4.0,
    );
    painter.galley(pos2(2.0, 12.0 + size), text, visuals.text_color());
}
