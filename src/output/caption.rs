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

    /// The caption of a picture that is `width` wide, in which the line is `enlargement` times its true size.
    pub fn draw(
        &mut self,
        width: u32,
        title: &str,
        guide: &Guide,
        enlargement: f64,
    ) -> Result<Picture, GpuError> {
        let mut details = details(guide);
        if enlargement > 1.0 {
            details += &format!(" · drawn {enlargement:.1}× as wide");
        }
        let screen_rect = Some(egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(width as f32, HEIGHT as f32)));
        let output = self.context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
            paint(ui, title, details.clone());
        });
        self.renderer.capture(&self.context, output, [width, HEIGHT])
    }
}

fn details(guide: &Guide) -> String {
    match &guide.line {
        Ok(line) => {
            let Metrics { length, samples, clearance, radius, overshoot, .. } =
                Metrics::of(line, &guide.world.walls, None);
            let radius = radius.map_or("none".into(), |radius| format!("{radius:.2}"));
            format!(
                "length {length:.2} · samples {samples} · clearance {clearance:.2} · radius {radius} · overshoot {overshoot:.2}"
            )
        }
        Err(cause) => cause.to_string(),
    }
}

fn paint(ui: &egui::Ui, title: &str, details: String) {
    let painter = ui.painter();
    let visuals = ui.visuals();
    let width = ui.max_rect().width();
    painter.rect_filled(ui.max_rect().expand(2.0), 0.0, visuals.panel_fill);
    let size = (width / 26.0).clamp(10.0, 16.0);
    painter.text(
        pos2(2.0, 8.0),
        Align2::LEFT_TOP,
        title,
        FontId::proportional(size),
        visuals.strong_text_color(),
    );
    let text =
        painter.layout(details, FontId::proportional(size * 0.82), visuals.weak_text_color(), width - 4.0);
    painter.galley(pos2(2.0, 14.0 + size), text, visuals.text_color());
}
