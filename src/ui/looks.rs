//! The list of looks, each with a thumbnail that is drawn like any other frame.

use std::collections::HashMap;

use egui::{
    Align2, Color32, FontId, Rect, Response, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo, pos2,
    vec2,
};

use super::own_looks::OwnLooks;
use super::{Canvas, PanelContext, widgets};
use crate::editor::Action;
use crate::frame::Frame;
use crate::guide::Guide;
use crate::scene::presets::{LOOKS, current_look};
use crate::scene::saved_looks::SavedLook;
use crate::scene::{Scene, Theme};
use crate::screenshot::Shot;
use crate::theme;

const SAMPLE: &str = "map = { generator = 'empty', size = [21, 15] }
route.points = [[7.3, 7.6], [9.2, 6.3], [10.9, 7.7], [12.8, 6.6]]
camera = { center = [10, 7], span = 3.0, view = 'top' }";
const THUMBNAIL: [u32; 2] = [274, 120];

const NAME_HEIGHT: f32 = 18.0;

#[derive(Default)]
pub struct LooksList {
    /// By the look's name or path. Nothing if it cannot be drawn.
    thumbnails: HashMap<String, Option<TextureHandle>>,
    /// The theme that they were drawn in.
    theme: Option<Theme>,
    /// Whether one has been drawn in this frame. One a frame keeps the panel from stalling as it opens.
    has_drawn: bool,
    /// The user's looks when they were drawn.
    saved: Vec<SavedLook>,
    own: OwnLooks,
}

impl LooksList {
    pub fn forget_textures(&mut self) {
        self.thumbnails.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, canvas: &mut dyn Canvas) {
        if self.theme != Some(cx.scene.stage.theme) {
            self.theme = Some(cx.scene.stage.theme);
            self.forget_textures();
        }
        if self.saved != cx.editor.user_data.looks {
            for old in std::mem::replace(&mut self.saved, cx.editor.user_data.looks.clone()) {
                self.thumbnails.remove(&*old.path.to_string_lossy());
            }
        }
        self.has_drawn = false;
        let width = ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor();
        let current = current_look(&cx.scene.ribbon);
        ui.horizontal_wrapped(|ui| {
            for &look in LOOKS {
                let thumbnail = self.thumbnail(ui, canvas, look.name, |sample| Some(look.applied_to(sample)));
                let card =
                    card(ui, &widgets::capitalised(look.name), thumbnail, width, current == Some(look));
                if card.on_hover_text(look.description()).clicked() {
                    cx.scene = look.applied_to(&cx.scene);
                    self.own.choose("");
                }
            }
            for saved in &cx.editor.user_data.looks {
                let look = saved.look.as_ref().ok();
                let key = saved.path.to_string_lossy();
                let thumbnail = self.thumbnail(ui, canvas, &key, |sample| Some(look?.applied_to(sample)));
                let is_current = look.is_some_and(|look| look.is_on(&cx.scene.ribbon));
                let about =
                    saved.look.as_ref().map_or_else(ToString::to_string, |_| "A look of your own".to_owned());
                if card(ui, &saved.name, thumbnail, width, is_current).on_hover_text(about).clicked() {
                    cx.act(Action::ApplyLook(saved.path.clone()));
                    self.own.choose(&saved.name);
                }
            }
        });
        self.own.show(ui, cx);
    }

    /// The thumbnail under `key`, of the sample scene as `apply` styles it, once it has had its turn.
    fn thumbnail(
        &mut self,
        ui: &Ui,
        canvas: &mut dyn Canvas,
        key: &str,
        apply: impl FnOnce(&Scene) -> Option<Scene>,
    ) -> Option<egui::TextureId> {
        if !self.thumbnails.contains_key(key) {
            ui.ctx().request_repaint();
            if !self.has_drawn {
                self.has_drawn = true;
                let mut sample = Scene::parse(SAMPLE).expect("the sample is a valid scene");
                sample.stage.theme = self.theme?;
                let texture = apply(&sample).and_then(|scene| draw(canvas, ui.ctx(), &scene));
                self.thumbnails.insert(key.to_owned(), texture);
            }
        }
        Some(self.thumbnails.get(key)?.as_ref()?.id())
    }
}

fn draw(canvas: &mut dyn Canvas, context: &egui::Context, scene: &Scene) -> Option<TextureHandle> {
    let mut frame = Frame::new(scene, &Guide::new(scene).ok()?, &Shot { size: THUMBNAIL, ..Shot::default() });
    frame.stage.as_mut()?.props = Default::default();
    Some(widgets::texture(context, "look", &canvas.capture(&frame)?))
}

fn card(
    ui: &mut Ui,
    name: &str,
    thumbnail: Option<egui::TextureId>,
    width: f32,
    is_current: bool,
) -> Response {
    let height = width * THUMBNAIL[1] as f32 / THUMBNAIL[0] as f32;
    let (rect, response) = ui.allocate_exact_size(vec2(width, height + NAME_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::accesskit::Role::Button, true, is_current, name));
    let picture = rect.with_max_y(rect.max.y - NAME_HEIGHT);
    if let Some(texture) = thumbnail {
        egui::Image::new((texture, picture.size())).corner_radius(6).paint_at(ui, picture);
    }
    let edge = if is_current {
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
