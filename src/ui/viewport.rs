//! The view itself: one pane, two for A beside B, or one held against a reference picture.

use std::sync::Arc;
use std::time::Duration;

use egui::emath::GuiRounding;
use egui::{Align2, Color32, FontId, Pos2, Rect, TextureHandle, TextureId, Ui, pos2, vec2};
use glam::{DVec2, DVec3};

use super::bench::Pairing;
use super::{Canvas, Desk, State, overlays, theme, widgets};
use crate::agent::Moment;
use crate::cache::Cache;
use crate::camera::View;
use crate::compare::{self, Tolerance};
use crate::editor::{Editor, Reference};
use crate::frame::{Frame, Ribbon};
use crate::guide::Guide;
use crate::limits::RENDERED_SIDE;
use crate::map::Grid;
use crate::picture::Picture;
use crate::scene::{RibbonSettings, Scene};
use crate::style::Keys;

const BLINK_SECONDS: f64 = 0.5;

/// A view, and the part of the window that shows it.
#[derive(Clone, Copy)]
pub struct Pane {
    pub rect: Rect,
    pub view: View,
}

impl Pane {
    /// The pixel of the view at `position` in the window.
    pub fn pixel(&self, position: Pos2) -> DVec2 {
        let share = (position - self.rect.min) / self.rect.size();
        DVec2::new(share.x.into(), share.y.into()) * self.view.size
    }

    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        let share = (self.view.project(point)? / self.view.size).as_vec2();
        Some(self.rect.lerp_inside(vec2(share.x, share.y)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Against {
    #[default]
    Wipe,
    Blink,
    Difference,
}

/// Everything that a difference depends on: the reference and the texture, then what the view shows.
type Compared = ([Option<Arc<Picture>>; 2], Scene, Grid, Moment, View, bool);

/// How the view is held against its reference.
#[derive(Default)]
pub struct ReferenceView {
    pub mode: Against,
    /// How far right of the middle the wipe is, as a share of the width.
    pub wipe: f32,
    /// What the last difference came to.
    pub verdict: String,
    texture: Cache<Arc<Picture>, TextureHandle>,
    difference: Cache<Compared, Option<TextureHandle>>,
}

impl ReferenceView {
    pub fn forget_textures(&mut self) {
        (self.texture, self.difference) = Default::default();
    }
}

impl Desk<'_> {
    /// The panes in `area`. The last is always the scene's own.
    pub(super) fn lay_out_panes(&self, ui: &Ui, area: Rect) -> Vec<Pane> {
        let scale = ui.pixels_per_point();
        let area = Rect::from_min_size(area.min, area.size().max(vec2(4.0, 4.0))).round_to_pixels(scale);
        let pane = |rect: Rect, size: egui::Vec2| Pane {
            rect,
            view: View::new(self.editor.view().camera, DVec2::new(size.x.into(), size.y.into())),
        };
        // A view past the limit is stretched.
        let native = |rect: Rect| {
            pane(
                rect,
                (rect.size() * scale.min(RENDERED_SIDE as f32 / rect.size().max_elem()))
                    .round()
                    .max(vec2(1.0, 1.0)),
            )
        };
        if let Some(Reference { picture, .. }) = &self.editor.reference {
            let size = vec2(picture.width as f32, picture.height as f32);
            vec![pane(Rect::from_center_size(area.center(), size * (area.size() / size).min_elem()), size)]
        } else if self.editor.pinned.is_some() && self.state.bench.pairing == Pairing::Beside {
            // Split the way that shows the map larger.
            let map = self.editor.current.guide.grid.size().as_vec2();
            let halves = [
                area.size() * vec2(0.5, 1.0) - vec2(1.0, 0.0),
                area.size() * vec2(1.0, 0.5) - vec2(0.0, 1.0),
            ];
            let fit = |half: &egui::Vec2| (*half / vec2(map.x, map.y)).min_elem();
            let half = (if fit(&halves[0]) >= fit(&halves[1]) { halves[0] } else { halves[1] } * scale)
                .floor()
                / scale;
            [Align2::LEFT_TOP, Align2::RIGHT_BOTTOM]
                .map(|corner| native(corner.align_size_within_rect(half, area)))
                .into()
        } else {
            vec![native(area)]
        }
    }
}

pub fn paint(ui: &mut Ui, rects: &[Rect], editor: &Editor, state: &mut State, canvas: &mut dyn Canvas) {
    ui.painter().rect_filled(ui.max_rect(), 0.0, ui.visuals().extreme_bg_color);
    let (view, moment, scene) = (editor.view(), editor.moment(), editor.scene());
    let pane = Pane { rect: rects[rects.len() - 1], view };
    let mut frame = Frame::through(view, scene, &editor.current.guide, &moment);
    if let Some(reference) = &editor.reference {
        return state.reference.paint(ui, &pane, reference, editor, &frame, canvas);
    }
    if state.last_camera.replace(view.camera).is_some_and(|last| last != view.camera) && canvas.is_slow() {
        frame.view = View::new(view.camera, (view.size / 2.0).ceil());
        ui.ctx().request_repaint();
    }
    if let Some((scene_a, side_a)) = editor.side_a().zip(editor.pinned.as_ref()) {
        if let [rect, _] = *rects {
            image(
                ui,
                canvas.show(1, &Frame::through(frame.view, &scene_a, &side_a.guide, &moment)),
                rect,
                rect,
            );
            if state.bench.is_open {
                overlays::marks(&ui.painter_at(rect), &Pane { rect, view }, side_a, &scene_a, None);
            }
            tag(
                ui,
                rect.left_bottom() + vec2(10.0, -10.0),
                Align2::LEFT_BOTTOM,
                "A",
                theme::color(theme::SIDE_A),
            );
        } else if let Some(ribbon) = Ribbon::new(&scene_a, &side_a.guide, &moment) {
            let (colors, opacity) = (Keys::new([(0.0, theme::SIDE_A)]), Keys::new([(0.0, 0.85)]));
            let settings = RibbonSettings {
                colors,
                opacity,
                glow: 0.0,
                blend: crate::style::Blend::Normal,
                ..ribbon.settings
            };
            frame.ribbons.insert(0, Ribbon { settings, texture: None, ..ribbon });
        }
    }
    if state.bench.is_open {
        state.layers.add_to(&mut frame, editor);
    }
    image(ui, canvas.show(0, &frame), pane.rect, pane.rect);
    if rects.len() == 2 {
        tag(ui, pane.rect.left_bottom() + vec2(10.0, -10.0), Align2::LEFT_BOTTOM, "B", theme::ACCENT);
    }
    overlays::paint(&ui.painter_at(pane.rect), &pane, editor, state);
}

fn image(ui: &Ui, texture: TextureId, rect: Rect, visible: Rect) {
    ui.painter_at(visible).image(
        texture,
        rect,
        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        Color32::WHITE,
    );
}

fn tag(ui: &Ui, at: Pos2, anchor: Align2, text: &str, fill: Color32) {
    let text = ui.painter().layout_no_wrap(text.to_owned(), FontId::proportional(14.0), Color32::BLACK);
    let rect = anchor.anchor_size(at, text.size() + vec2(16.0, 8.0));
    ui.painter().rect_filled(rect, 6.0, fill.lerp_to_gamma(Color32::WHITE, 0.25));
    ui.painter().galley(rect.min + vec2(8.0, 4.0), text, Color32::BLACK);
}

impl ReferenceView {
    fn paint(
        &mut self,
        ui: &Ui,
        pane: &Pane,
        reference: &Reference,
        editor: &Editor,
        frame: &Frame,
        canvas: &mut dyn Canvas,
    ) {
        let (rect, identity) = (pane.rect, Arc::clone(&reference.picture));
        if self.mode == Against::Difference {
            let Guide { texture, grid, .. } = editor.current.guide.clone();
            let key = (
                [Some(identity), texture],
                editor.scene().clone(),
                grid,
                editor.moment(),
                pane.view,
                editor.is_planning(),
            );
            let difference = self.difference.get(key, || {
                let (found, picture) =
                    compare::difference(&reference.picture, &canvas.capture(frame)?, Tolerance::DEFAULT)
                        .ok()?;
                self.verdict = if found.same {
                    "The same".into()
                } else {
                    format!("{} pixels differ", found.different_pixels)
                };
                ui.ctx().request_repaint();
                Some(widgets::texture(ui.ctx(), "difference", &picture))
            });
            return difference.iter().for_each(|texture| image(ui, texture.id(), rect, rect));
        }
        let share = match self.mode {
            Against::Blink => {
                let beats = ui.input(|input| input.time) / BLINK_SECONDS;
                ui.ctx()
                    .request_repaint_after(Duration::from_secs_f64((1.0 - beats.fract()) * BLINK_SECONDS));
                (beats as u64 % 2) as f32
            }
            _ => 0.5 + self.wipe,
        };
        let (left, _) = rect.split_left_right_at_fraction(share);
        image(ui, canvas.show(0, frame), rect, rect);
        image(
            ui,
            self.texture.get(identity, || widgets::texture(ui.ctx(), "reference", &reference.picture)).id(),
            rect,
            left,
        );
        if share > 0.0 {
            tag(
                ui,
                rect.left_bottom() + vec2(10.0, -10.0),
                Align2::LEFT_BOTTOM,
                &reference.name,
                theme::color(theme::SIDE_A),
            );
        }
        if share < 1.0 {
            tag(ui, rect.right_bottom() - vec2(10.0, 10.0), Align2::RIGHT_BOTTOM, "Live", theme::ACCENT);
        }
        if self.mode == Against::Wipe {
            self.wipe_handle(ui, rect, left.right());
        }
    }

    /// It floats in a layer of its own, so that dragging it does not reach the map.
    fn wipe_handle(&mut self, ui: &Ui, rect: Rect, x: f32) {
        ui.painter().vline(x, rect.y_range(), (1.5, Color32::WHITE));
        egui::Area::new(egui::Id::unique("wipe"))
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(pos2(x, rect.center().y))
            .show(ui.ctx(), |ui| {
                let (knob, response) = ui.allocate_exact_size(vec2(16.0, 44.0), egui::Sense::drag());
                ui.painter().rect(knob, 8.0, Color32::WHITE, (1.0, Color32::GRAY), egui::StrokeKind::Inside);
                if let Some(at) = response
                    .accessible_name("Wipe handle")
                    .on_hover_cursor(egui::CursorIcon::ResizeHorizontal)
                    .interact_pointer_pos()
                {
                    self.wipe = ((at.x - rect.center().x) / rect.width()).clamp(-0.5, 0.5);
                    ui.ctx().request_repaint();
                }
            });
    }
}
