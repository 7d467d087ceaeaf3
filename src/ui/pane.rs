//! A view in the window, and drawing over it.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureId, Ui, pos2, vec2};
use glam::{DVec2, DVec3};

use crate::camera::{View, height_of, lifted};
use crate::map::{Cell, Ground};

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

    fn visible(&self, point: DVec3) -> Option<Pos2> {
        self.project(point).filter(|&at| self.rect.expand(20.0).contains(at))
    }

    /// A dot on each of `points`, but for those that would lie on the one before.
    pub fn paint_dots(
        &self,
        painter: &Painter,
        points: impl Iterator<Item = DVec3>,
        radius: f32,
        fill: Color32,
        edge: Color32,
    ) {
        let mut last: Option<Pos2> = None;
        let mut count = 0;
        for at in points.filter_map(|point| self.visible(point)) {
            if count == MOST_POINTS {
                break;
            }
            if last.is_none_or(|last| last.distance(at) > radius) {
                painter.circle(at, radius, fill, (1.0, edge));
                last = Some(at);
                count += 1;
            }
        }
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

/// Draws points of the floor at one height above the ground.
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub pane: &'a Pane,
    pub ground: Option<&'a Ground>,
    pub height: f64,
}

impl Pen<'_> {
    fn at(&self, point: DVec2) -> Option<Pos2> {
        self.pane.project(self.raised(point))
    }

    fn raised(&self, point: DVec2) -> DVec3 {
        lifted(point, height_of(self.ground, point) + self.height)
    }

    pub fn visible(&self, point: DVec2) -> Option<Pos2> {
        self.pane.visible(self.raised(point))
    }

    pub fn dots(&self, points: impl IntoIterator<Item = DVec2>, radius: f32, fill: Color32, edge: Color32) {
        let points = points.into_iter().map(|point| self.raised(point));
        self.pane.paint_dots(self.painter, points, radius, fill, edge);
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
        // On hills the outline follows the ground of the cells inside it.
        let steps = if self.ground.is_some() { 4 * reach + 2 } else { 1 };
        let half_side = f64::from(reach) + 0.499;
        let mut outline = Vec::new();
        for side in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            for step in 0..steps {
                let offset = side * (2.0 * f64::from(step) / f64::from(steps) - 1.0) - side.perp();
                outline.push(self.at(centre.as_dvec2() + offset * half_side));
            }
        }
        let Some(outline) = outline.into_iter().collect::<Option<Vec<Pos2>>>() else { return };
        let Some(middle) = self.at(centre.as_dvec2()) else { return };
        let mut fan = Mesh::default();
        fan.colored_vertex(middle, fill);
        for (index, &corner) in (1..).zip(&outline) {
            fan.colored_vertex(corner, fill);
            fan.add_triangle(0, index, index % outline.len() as u32 + 1);
        }
        self.painter.add(fan);
        self.painter.add(Shape::closed_line(outline, edge));
    }
}
