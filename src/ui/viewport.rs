//! The view itself: one pane, two for A beside B, or one that is compared with a reference picture.

use egui::emath::GuiRounding;
use egui::{Align2, FontId, Rect, StrokeKind, Ui, Vec2, vec2};
use glam::DVec2;

use super::Canvas;
use super::bench::{AbLayout, Bench};
use super::pane::Pane;
use crate::camera::{Camera, View};
use crate::choice::Choice;
use crate::editor::{Editor, Reference};
use crate::frame::{Frame, Ribbon, enlargement};
use crate::limits::RENDERED_SIDE;
use crate::map::Grid;
use crate::scene::{RibbonSettings, Vision};
use crate::style::{Blend, Keys};
use crate::theme;

/// The panes in `area`, each in the shape of `frame` if there is one. The last is always the scene's own.
pub fn lay_out(ui: &Ui, area: Rect, editor: &Editor, layout: AbLayout, frame: Option<[u32; 2]>) -> Vec<Pane> {
    let scale = ui.pixels_per_point();
    let area = Rect::from_min_size(area.min, area.size().max(vec2(4.0, 4.0))).round_to_pixels(scale);
    let pane = |rect: Rect, size: Vec2| Pane {
        rect,
        view: View::new(editor.view().camera, DVec2::new(size.x.into(), size.y.into())),
    };
    let at_screen_resolution = |mut rect: Rect| {
        if let Some([width, height]) = frame {
            let shape = vec2(width as f32, height as f32);
            let size =
                ((shape * (rect.size() / shape).min_elem() * scale).round() / scale).max(vec2(1.0, 1.0));
            rect = Rect::from_min_size((rect.center() - size / 2.0).round_to_pixels(scale), size);
        }
        // A view past the limit is stretched.
        let scale = scale.min(RENDERED_SIDE as f32 / rect.size().max_elem());
        pane(rect, (rect.size() * scale).round().max(vec2(1.0, 1.0)))
    };
    if let Some(Reference { picture, .. }) = &editor.reference {
        let size = vec2(picture.width as f32, picture.height as f32);
        return vec![pane(
            Rect::from_center_size(area.center(), size * (area.size() / size).min_elem()),
            size,
        )];
    }
    if editor.plan().side_a.is_none() || layout == AbLayout::Overlaid {
        return vec![at_screen_resolution(area)];
    }
    // Split the way that shows the map larger.
    let map = editor.guide().world.walls.size().as_vec2();
    let map_scale = |half: Vec2| (half / vec2(map.x, map.y)).min_elem();
    let beside = area.size() * vec2(0.5, 1.0) - vec2(1.0, 0.0);
    let stacked = area.size() * vec2(1.0, 0.5) - vec2(0.0, 1.0);
    let half = if map_scale(beside) >= map_scale(stacked) { beside } else { stacked };
    let half = (half * scale).floor() / scale;
    [Align2::LEFT_TOP, Align2::RIGHT_BOTTOM]
        .map(|corner| at_screen_resolution(corner.align_size_within_rect(half, area)))
        .into()
}

#[derive(Default)]
pub struct Viewport {
    /// Where the scene's own pane was last drawn.
    pub rect: Option<Rect>,
    /// Whether the tool in hand needs the walls and costs that art would hide.
    pub shows_cells: bool,
    last_camera: Option<Camera>,
}

impl Viewport {
    /// Draws the panes that were laid out in `rects`, and returns the scene's own. `highlight` is cells to tint.
    pub fn paint(
        &mut self,
        ui: &mut Ui,
        rects: &[Rect],
        editor: &Editor,
        bench: &mut Bench,
        highlight: Option<&Grid>,
        canvas: &mut dyn Canvas,
    ) -> Pane {
        ui.painter().rect_filled(ui.max_rect(), 0.0, ui.visuals().extreme_bg_color);
        let view = editor.view();
        let moment = editor.moment();
        let pane = Pane { rect: *self.rect.insert(rects[rects.len() - 1]), view };
        let mut frame = Frame::through(view, editor.scene(), editor.guide(), &moment);
        if let Some(reference) = &editor.reference {
            bench.reference.paint(ui, &pane, reference, editor, &frame, canvas);
            return pane;
        }
        let is_camera_moving = self.last_camera.is_some_and(|last| last != view.camera);
        self.last_camera = Some(view.camera);
        if is_camera_moving && canvas.is_slow() {
            frame.view = View::new(view.camera, (view.size / 2.0).ceil());
            ui.ctx().request_repaint();
        }

        if let Some((scene_a, side_a)) =
            editor.document().draft().scene_a().zip(editor.plan().side_a.as_ref())
        {
            if let [rect, _] = *rects {
                let pane_a = Pane { rect, view };
                let frame_a = Frame::through(frame.view, &scene_a, &side_a.guide, &moment);
                pane_a.paint_image(ui, canvas.show(1, &frame_a), rect);
                bench.paint_over_side_a(&ui.painter_at(rect), &pane_a, side_a);
                pane_a.paint_label(ui, Align2::LEFT_BOTTOM, "A", theme::color(theme::SIDE_A));
            } else if let Some(ribbon) = Ribbon::new(&scene_a, &side_a.guide, &moment) {
                frame
                    .ribbons
                    .insert(0, in_amber(ribbon.enlarged(enlargement(&scene_a, &side_a.guide, &view))));
            }
        }
        if let Some(stage) = frame.stage.as_mut().filter(|_| self.shows_cells) {
            stage.show_cells(editor.scene(), &editor.guide().world);
        }
        if bench.is_open {
            bench.add_to(&mut frame, editor);
        }
        if let Some((stage, cells)) = frame.stage.as_mut().zip(highlight) {
            stage.highlight = Some(cells.clone());
            stage.highlights_walls = true;
        }
        pane.paint_image(ui, canvas.show(0, &frame), pane.rect);
        if rects.len() == 2 {
            pane.paint_label(ui, Align2::LEFT_BOTTOM, "B", theme::ACCENT);
        }
        if frame.vision != Vision::Typical {
            let label = format!("As seen with {}", frame.vision.name());
            pane.paint_label(ui, Align2::RIGHT_BOTTOM, &label, egui::Color32::LIGHT_GRAY);
        }
        bench.paint_over_view(&ui.painter_at(pane.rect), &pane, editor);
        pane
    }
}

/// Outlines a `pane` that is framed as a picture, and says where its line is not at its true width.
pub fn paint_notes(ui: &Ui, pane: &Pane, editor: &Editor, frame: Option<[u32; 2]>) {
    let mut notes = Vec::new();
    if let Some([width, height]) = frame {
        ui.painter().rect_stroke(pane.rect, 0.0, (1.0, ui.visuals().weak_text_color()), StrokeKind::Outside);
        notes.push(format!("{width} × {height}"));
    }
    let factor = enlargement(editor.scene(), editor.guide(), &pane.view);
    if factor > 1.0 {
        notes.push(format!("line drawn {factor:.1}× as wide"));
    }
    if !notes.is_empty() {
        let color = ui.visuals().text_color();
        let text = ui.painter().layout_no_wrap(notes.join(" · "), FontId::proportional(11.5), color);
        let rect =
            Align2::RIGHT_TOP.align_size_within_rect(text.size() + vec2(12.0, 6.0), pane.rect.shrink(6.0));
        ui.painter().rect_filled(rect, 4.0, ui.visuals().panel_fill.gamma_multiply(0.8));
        ui.painter().galley(rect.min + vec2(6.0, 3.0), text, color);
    }
}

/// Side A's ribbon as it is drawn beneath B's.
fn in_amber(ribbon: Ribbon) -> Ribbon {
    let settings = RibbonSettings {
        colors: Keys::new([(0.0, theme::SIDE_A)]),
        opacity: Keys::new([(0.0, 0.85)]),
        glow: 0.0,
        blend: Blend::Normal,
        ..ribbon.settings
    };
    Ribbon { settings, texture: None, ..ribbon }
}
