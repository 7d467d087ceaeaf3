//! The shelf of looks, each with a thumbnail that is drawn like any other frame.

use std::collections::HashMap;

use egui::{
    Align2, Color32, FontId, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo, pos2, vec2,
};

use super::{Canvas, Desk, theme, widgets};
use crate::agent::Moment;
use crate::editor::Action;
use crate::frame::Frame;
use crate::guide::Guide;
use crate::scene::library::{LOOKS, worn_look};
use crate::scene::recorded::Shot;
use crate::scene::{Scene, Theme};

const SAMPLE: &str = "map = { generator = 'empty', size = [21, 15] }
route.points = [[7.3, 7.6], [9.2, 6.3], [10.9, 7.7], [12.8, 6.6]]
camera = { center = [10, 7], span = 3.0, view = 'top' }";
const THUMBNAIL: [u32; 2] = [274, 120];

#[derive(Default)]
pub struct Shelf {
    /// By the look's name or path, and whether the theme is dark. Nothing if it cannot be drawn.
    thumbnails: HashMap<(String, bool), Option<TextureHandle>>,
    new_name: String,
}

impl Shelf {
    pub fn forget_textures(&mut self) {
        self.thumbnails.clear();
    }
}

fn thumbnail(canvas: &mut dyn Canvas, context: &egui::Context, scene: &Scene) -> Option<TextureHandle> {
    let mut frame = Frame::new(
        scene,
        &Guide::new(scene).ok()?,
        &Shot { size: THUMBNAIL, only_ribbon: false, moment: Moment::default() },
    );
    frame.stage.as_mut()?.props = Default::default();
    Some(widgets::texture(context, "look", &canvas.capture(&frame)?))
}

impl Desk<'_> {
    pub(super) fn looks(&mut self, ui: &mut Ui) {
        // One new thumbnail a frame keeps the panel from stalling as it opens.
        let mut may_draw = true;
        let width = ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor();
        ui.horizontal_wrapped(|ui| {
            for (index, look) in LOOKS.iter().enumerate() {
                let is_worn = worn_look(&self.draft) == Some(index);
                let card = self.card(ui, (look.name, look.name), width, is_worn, &mut may_draw, |sample| {
                    Some(look.applied_to(sample))
                });
                if card.on_hover_text(look.description()).clicked() {
                    self.draft = look.applied_to(&self.draft);
                }
            }
            for path in &self.editor.storage.looks {
                let (key, name) =
                    (path.to_string_lossy(), path.file_stem().unwrap_or_default().to_string_lossy());
                if self
                    .card(ui, (&key, &name), width, false, &mut may_draw, |sample| {
                        sample.with_look_file(path).ok()
                    })
                    .on_hover_text(&*key)
                    .clicked()
                {
                    self.actions.push(Action::WearLook(path.clone()));
                }
            }
        });
        ui.horizontal(|ui| {
            let name = &mut self.state.looks.new_name;
            ui.add(
                egui::TextEdit::singleline(name)
                    .hint_text("Name your own look")
                    .desired_width(ui.available_width() - 90.0),
            )
            .accessible_name("Look name");
            if ui.add_enabled(!name.trim().is_empty(), egui::Button::new("Save look")).clicked() {
                self.actions.push(Action::SaveLook(std::mem::take(name)));
            }
        });
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        (key, name): (&str, &str),
        width: f32,
        is_worn: bool,
        may_draw: &mut bool,
        wear: impl FnOnce(&Scene) -> Option<Scene>,
    ) -> egui::Response {
        let (theme, name) = (self.draft.stage.theme, widgets::capitalised(name));
        let (rect, response) = ui.allocate_exact_size(
            vec2(width, width * THUMBNAIL[1] as f32 / THUMBNAIL[0] as f32 + 18.0),
            Sense::click(),
        );
        response.widget_info(|| WidgetInfo::selected(egui::accesskit::Role::Button, true, is_worn, &name));
        let picture = rect.with_max_y(rect.max.y - 18.0);
        let key = (key.to_owned(), theme == Theme::Dark);
        match self.state.looks.thumbnails.get(&key) {
            Some(Some(texture)) => {
                egui::Image::new((texture.id(), picture.size())).corner_radius(6).paint_at(ui, picture);
            }
            Some(None) => {}
            None => {
                if std::mem::take(may_draw) {
                    let mut sample = Scene::parse(SAMPLE).expect("the sample is a valid scene");
                    sample.stage.theme = theme;
                    self.state.looks.thumbnails.insert(
                        key,
                        wear(&sample).and_then(|scene| thumbnail(self.canvas, ui.ctx(), &scene)),
                    );
                }
                ui.ctx().request_repaint();
            }
        }
        let edge = if is_worn {
            theme::ACCENT
        } else if response.hovered() {
            ui.visuals().weak_text_color()
        } else {
            Color32::TRANSPARENT
        };
        ui.painter().rect_stroke(picture, 6.0, Stroke::new(2.0, edge), StrokeKind::Inside);
        let below = Rect::from_min_max(pos2(rect.min.x, picture.max.y), rect.max);
        ui.painter_at(below).text(
            below.left_center() + vec2(2.0, 1.0),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(12.0),
            ui.visuals().text_color(),
        );
        response
    }
}
