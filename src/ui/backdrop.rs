//! The handles that line a backdrop up with the map.

use egui::{Color32, CursorIcon, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2};
use glam::DVec2;

use super::PanelContext;
use super::pane::Pane;
use crate::camera::lifted;
use crate::editor::Editor;
use crate::frame::Backdrop;
use crate::scene::{Parameter, Scene};
use crate::theme::ACCENT;

/// Where the handles are on the picture, which spans 0 to 1: its corners and the middles of its edges, in turn.
const HANDLES: [DVec2; 8] = [
    DVec2::new(0.0, 0.0),
    DVec2::new(0.5, 0.0),
    DVec2::new(1.0, 0.0),
    DVec2::new(1.0, 0.5),
    DVec2::new(1.0, 1.0),
    DVec2::new(0.5, 1.0),
    DVec2::new(0.0, 1.0),
    DVec2::new(0.0, 0.5),
];
/// A handle can be taken from this far, in points.
const REACH: f32 = 12.0;
/// One drag leaves at least this share of the picture's width and height, so that it never turns inside out.
const LEAST_SHARE: f64 = 0.02;

/// The backdrop, held by a handle or by its middle.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    /// Its place when it was taken.
    backdrop: Backdrop,
    /// Where it was taken, in shares of that place.
    taken_at: DVec2,
    handle: Option<DVec2>,
}

impl Grip {
    /// What the pointer can take at `at`.
    pub fn at(cx: &PanelContext, pane: &Pane, at: Pos2) -> Option<Self> {
        let backdrop = Backdrop::new(&cx.scene, &cx.editor.guide().world.level);
        let taken_at = share_under(&backdrop, pane, at)?;
        let distance =
            |handle: &DVec2| position(&backdrop, pane, *handle).map_or(f32::MAX, |own| own.distance(at));
        let nearest = HANDLES.into_iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        let handle = nearest.filter(|handle| distance(handle) < REACH);
        let is_inside = taken_at == taken_at.clamp(DVec2::ZERO, DVec2::ONE);
        (handle.is_some() || is_inside).then_some(Self { backdrop, taken_at, handle })
    }

    pub fn cursor(&self) -> CursorIcon {
        match self.handle {
            None => CursorIcon::Move,
            Some(handle) if handle.x == 0.5 => CursorIcon::ResizeVertical,
            Some(handle) if handle.y == 0.5 => CursorIcon::ResizeHorizontal,
            Some(handle) if handle.x == handle.y => CursorIcon::ResizeNwSe,
            Some(_) => CursorIcon::ResizeNeSw,
        }
    }

    pub fn drag_to(&self, scene: &mut Scene, pane: &Pane, to: Pos2) {
        let Some(share) = share_under(&self.backdrop, pane, to) else { return };
        let shift = share - self.taken_at;
        let shifts = match self.handle {
            None => [shift; 2],
            Some(handle) => [
                DVec2::select(
                    handle.cmpeq(DVec2::ZERO),
                    shift.min(DVec2::splat(1.0 - LEAST_SHARE)),
                    DVec2::ZERO,
                ),
                DVec2::select(
                    handle.cmpeq(DVec2::ONE),
                    shift.max(DVec2::splat(LEAST_SHARE - 1.0)),
                    DVec2::ZERO,
                ),
            ],
        };
        place(scene, self.backdrop.corners_at([shifts[0], DVec2::ONE + shifts[1]]));
    }
}

/// Stores `corners`, unless they are out of range.
pub fn place(scene: &mut Scene, corners: [DVec2; 2]) {
    let row = Parameter::find("stage.backdrop_corners").expect("the key is in the table");
    let value: Vec<Vec<f64>> = corners.iter().map(|corner| corner.to_array().into()).collect();
    _ = row.set(scene, &value.into());
}

/// Draws its outline and its handles.
pub fn paint(painter: &Painter, pane: &Pane, editor: &Editor) {
    let backdrop = Backdrop::new(editor.scene(), &editor.guide().world.level);
    let handles: Vec<Pos2> =
        HANDLES.into_iter().filter_map(|handle| position(&backdrop, pane, handle)).collect();
    if handles.len() == HANDLES.len() {
        painter.add(egui::Shape::closed_line(handles.clone(), Stroke::new(1.5, ACCENT)));
    }
    for handle in handles {
        let square = Rect::from_center_size(handle, Vec2::splat(10.0));
        painter.rect(square, 2.0, Color32::WHITE, Stroke::new(1.5, ACCENT), StrokeKind::Outside);
    }
}

fn position(backdrop: &Backdrop, pane: &Pane, share: DVec2) -> Option<Pos2> {
    pane.project(lifted(backdrop.floor_from_shares().transform_point2(share), 0.0))
}

fn share_under(backdrop: &Backdrop, pane: &Pane, at: Pos2) -> Option<DVec2> {
    let point = pane.view.point_under(pane.pixel(at), 0.0)?;
    Some(backdrop.floor_from_shares().inverse().transform_point2(point)).filter(|share| share.is_finite())
}
