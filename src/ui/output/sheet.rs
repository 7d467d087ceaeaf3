//! The part of the output dialog that lays out a sheet, and its preview.

use std::sync::Arc;

use egui::{Area, Color32, Id, Order, Pos2, Rect, Sense, TextureHandle, Ui, pos2};

use crate::editor::{Action, Editor, Output, SheetPreview, TaskKind};
use crate::output::Variation;
use crate::picture::Picture;
use crate::scene::{Scene, SettingError};
use crate::ui::PanelContext;
use crate::ui::widgets::{self, caption, subheading};

/// What people most often put side by side.
const USUAL: [(&str, &str); 3] = [
    ("Three looks", "look=neon,navigator,chevrons"),
    ("Shapes", "curve.shape=spline,rounded,flowing"),
    ("Alphas", "curve.alpha=0,0.5,1"),
];

pub struct SheetForm {
    across: String,
    down: String,
    /// What the last preview was asked for: the sheet, its scene and the agent's place.
    previewed: Option<(Output, Scene, f64)>,
    texture: Option<(Arc<Picture>, TextureHandle)>,
}

impl Default for SheetForm {
    fn default() -> Self {
        Self { across: USUAL[0].1.into(), down: String::new(), previewed: None, texture: None }
    }
}

impl SheetForm {
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) {
        subheading(ui, "Side by side");
        let mut offers: Vec<(&str, String)> = USUAL.map(|(name, text)| (name, text.to_owned())).into();
        if !scene.output.shots.0.is_empty() {
            let quoted =
                |name: &String| if name.contains([',', '[']) { format!("\"{name}\"") } else { name.clone() };
            let names: Vec<String> = scene.output.shots.0.keys().map(quoted).collect();
            offers.push(("My shots", format!("shot={}", names.join(","))));
        }
        let names: Vec<&str> = offers.iter().map(|(name, _)| *name).collect();
        let chosen = offers.iter().position(|(_, text)| *text == self.across);
        if let Some(index) = widgets::segments(ui, &names, chosen) {
            self.across = offers.swap_remove(index).1;
        }
        for (name, text) in [("Across", &mut self.across), ("Down", &mut self.down)] {
            widgets::labelled(ui, name, |ui| {
                let field = egui::TextEdit::singleline(text).desired_width(f32::INFINITY);
                ui.add(field).accessible_name(format!("{name} text"));
            });
        }
        caption(ui, "A key and its values, such as ribbon.width=0.2,0.4.");
    }

    pub fn variations(&self) -> Result<Vec<Variation>, SettingError> {
        [&self.across, &self.down]
            .into_iter()
            .filter(|text| !text.trim().is_empty())
            .map(|text| text.parse())
            .collect()
    }

    /// Asks for a new preview once the last is done, if `output` would now look different.
    pub fn keep_preview_fresh(&mut self, cx: &mut PanelContext, output: Output) {
        let editor = cx.editor;
        let progress = editor.moment().progress;
        let is_current = self.previewed.as_ref().is_some_and(|(last, scene, last_progress)| {
            *last == output
                && scene == editor.scene()
                && (*last_progress == progress || editor.playback.is_playing())
        });
        let is_drawing = editor.tasks().iter().any(|task| task.kind == TaskKind::Preview);
        if !is_current && !is_drawing {
            self.previewed = Some((output.clone(), editor.scene().clone(), progress));
            cx.act(Action::PreviewSheet(Some(output)));
        }
    }

    pub fn stop_previewing(&mut self, cx: &mut PanelContext) {
        if self.previewed.take().is_some() {
            self.texture = None;
            cx.act(Action::PreviewSheet(None));
        }
    }

    pub fn forget_textures(&mut self) {
        self.texture = None;
    }

    /// Covers `view` with the last sheet that could be drawn.
    pub fn show_preview(&mut self, context: &egui::Context, editor: &Editor, view: Rect) {
        if let Some(Ok(SheetPreview { picture, .. })) = &editor.sheet_preview
            && self.texture.as_ref().is_none_or(|(shown, _)| !Arc::ptr_eq(shown, picture))
        {
            self.texture = Some((Arc::clone(picture), widgets::texture(context, "sheet", picture)));
        }
        let Some((_, texture)) = &self.texture else { return };
        let area = Area::new(Id::unique("sheet preview")).order(Order::Background).fixed_pos(view.min);
        area.constrain(false).fade_in(false).show(context, |ui| {
            ui.allocate_rect(view, Sense::click_and_drag()).accessible_name("Preview of the sheet");
            ui.painter().rect_filled(view, 0.0, ui.visuals().extreme_bg_color);
            let size = texture.resolution_vec2();
            let scale = (view.size() / size).min_elem().min(1.0);
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            ui.painter().image(
                texture.id(),
                Rect::from_center_size(view.center(), size * scale),
                whole,
                Color32::WHITE,
            );
        });
    }
}
