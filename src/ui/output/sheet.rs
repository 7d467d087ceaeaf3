//! The part of the output dialog that lays out a sheet, and its preview.

use std::sync::Arc;

use egui::{Area, Color32, Id, Order, Pos2, Rect, Sense, TextureHandle, Ui, pos2};

use crate::editor::{Action, Editor, Output, SheetPreview, TaskKind};
use crate::output::{CURRENT_LOOK, Variation};
use crate::picture::Picture;
use crate::scene::presets::current_look;
use crate::scene::{Draft, SettingError};
use crate::ui::PanelContext;
use crate::ui::widgets::{self, caption, subheading};

/// The built-in looks that fill a sheet of three.
const USUAL_LOOKS: [&str; 3] = ["neon", "navigator", "chevrons"];

#[derive(Default)]
pub struct SheetForm {
    across: String,
    down: String,
    /// Whether `across` has had its first offer.
    has_started: bool,
    /// What the last preview was asked for: the sheet, its draft and the agent's place.
    previewed: Option<(Output, Draft, f64)>,
    texture: Option<(Arc<Picture>, TextureHandle)>,
}

impl SheetForm {
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) {
        subheading(ui, "Side by side");
        let mut offers = offers(editor);
        if !self.has_started {
            self.has_started = true;
            self.across.clone_from(&offers[0].1);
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
        let is_current = self.previewed.as_ref().is_some_and(|(last, draft, last_progress)| {
            *last == output
                && draft == editor.document().draft()
                && (*last_progress == progress || editor.playback.is_playing())
        });
        let is_drawing = editor.tasks().iter().any(|task| task.kind == TaskKind::Preview);
        if !is_current && !is_drawing {
            self.previewed = Some((output.clone(), editor.document().draft().clone(), progress));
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

/// What people most often put side by side, each with its text. The likeliest is first.
fn offers(editor: &Editor) -> Vec<(&'static str, String)> {
    let Draft { scene, side_a } = editor.document().draft();
    let mut offers = Vec::new();
    if side_a.is_some() {
        offers.push(("A and B", "side=A,B".to_owned()));
    }
    offers.push(("Looks", format!("look={}", three_looks(editor).join(","))));
    offers.push(("Shapes", "curve.shape=spline,rounded,flowing".to_owned()));
    offers.push(("Alphas", "curve.alpha=0,0.5,1".to_owned()));
    if !scene.output.shots.0.is_empty() {
        let quoted =
            |name: &String| if name.contains([',', '[']) { format!("\"{name}\"") } else { name.clone() };
        let names: Vec<String> = scene.output.shots.0.keys().map(quoted).collect();
        offers.push(("Shots", format!("shot={}", names.join(","))));
    }
    offers
}

/// The look that is on show, then the user's own, then built-in ones.
fn three_looks(editor: &Editor) -> Vec<&str> {
    let ribbon = &editor.scene().ribbon;
    let saved = || {
        editor
            .user_data
            .looks
            .iter()
            .filter_map(|saved| Some((saved.name.as_str(), saved.look.as_ref().ok()?)))
    };
    let own = saved().find(|(_, look)| look.is_on(ribbon)).map(|(name, _)| name);
    let current = own.or(current_look(ribbon).map(|look| look.name)).unwrap_or(CURRENT_LOOK);
    let others = saved().map(|(name, _)| name).chain(USUAL_LOOKS).filter(|name| *name != current);
    std::iter::once(current).chain(others).take(USUAL_LOOKS.len()).collect()
}
