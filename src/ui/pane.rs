//! A view in the window, and drawing over it.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, TextureId, Ui, pos2, vec2};
use glam::{DVec2, DVec3};

use crate::camera::{View, lifted};
use crate::map::Cell;

/// More points than this cannot be told apart, and would cost frames.
pub const MOST_POINTS: usize = 4000;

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

    /// Fills the part of it that is `visible` with `texture`.
    pub fn paint_image(&self, ui: &Ui, texture: TextureId, visible: Rect) {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter_at(visible).image(texture, self.rect, whole, Color32::WHITE);
    }

    /// Names what it shows, in one of its corners.
    pub fn paint_label(&self, ui: &Ui, corner: Align2, text: &str, fill: Color32) {
        let text = ui.painter().layout_no_wrap(text.to_owned(), FontId::proportional(14.0), Color32::BLACK);
        let rect = corner.align_size_within_rect(text.size() + vec2(16.0, 8.0), self.rect.shrink(10.0));
        ui.painter().rect_filled(rect, 6.0, fill.lerp_to_gamma(Color32::WHITE, 0.25));
        ui.painter().galley(rect.min + vec2(8.0, 4.0), text, Color32::BLACK);
    }
}

/// Draws points of the floor at one height.
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub pane: &'a Pane,
    pub height: f64,
}

impl Pen<'_> {
    fn at(&self, point: DVec2) -> Option<Pos2> {
        self.pane.project(lifted(point, self.height))
    }

    pub fn visible(&self, point: DVec2) -> Option<Pos2> {
        self.at(point).filter(|&at| self.pane.rect.expand(20.0).contains(at))
    }

    /// A dot on each of `points`, but for those that would lie on the one before.
    pub fn dots(&self, points: impl IntoIterator<Item = DVec2>, radius: f32, fill: Color32, edge: Color32) {
        let mut last: Option<Pos2> = None;
        let mut count = 0;
        for at in points.into_iter().filter_map(|point| self.visible(point)) {
            if count == MOST_POINTS {
                break;
            }
            if last.is_none_or(|last| last.distance(at) > radius) {
                self.painter.circle(at, radius, fill, (1.0, edge));
                last = Some(at);
                count += 1;
            }
        }
    }

    /// The parts of the line through `points` that are in view.
    pub fn line(&self, points: impl ExactSizeIterator<Item = DVec2>, stroke: Stroke) {
        let stride = points.len().div_ceil(16 * MOST_POINTS).max(1);
        let mut run: Vec<Pos2> = Vec::new();
        for at in points.step_by(stride).map(|point| self.at(point)) {
            match (at, run.last()) {
                (Some(at), Some(last)) if last.distance(at) < 1.0 => {}
                (Some(at), Some(&last)) if Rect::from_two_pos(last, at).intersects(self.pane.rect) => {
                    run.push(at);
                }
                _ => {
                    self.painter.line(run, stroke);
                    run = at.into_iter().collect();
                }
            }
        }
        self.painter.line(run, stroke);
    }

    /// The cells up to `reach` from `centre`.
    pub fn square(&self, centre: Cell, reach: i32, fill: Color32, edge: Stroke) {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|corner| self.at(centre.as_dvec2() + DVec2::from(corner) * (f64::from(reach) + 0.5)));
        if let Some(corners) = corners.into_iter().collect() {
            self.painter.add(Shape::convex_polygon(corners, fill, edge));
        }
    }
}
