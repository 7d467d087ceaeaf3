//! Moving the camera. It is part of the scene, but no step of undo.

use glam::DVec2;

use super::Editor;
use crate::camera::{Camera, View};
use crate::frame::camera_at;
use crate::scene::{CameraSettings, Viewpoint};

const GLIDE_SECONDS: f64 = 0.5;
const DEGREES_PER_IMAGE_HEIGHT: f64 = 200.0;
const LEAST_PITCH: f64 = 8.0;
const LEAST_SPAN: f64 = 1.5;
/// The span at which one place is looked at closely.
const CLOSE_SPAN: f64 = 7.0;

/// A move of the camera. Positions are in pixels of the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraMove {
    /// Turn about the centre, by a drag of this much.
    Orbit(DVec2),
    /// Drag the floor from the first position to the second.
    Pan(DVec2, DVec2),
    /// Magnify by this factor, keeping the floor under this position where it is.
    Zoom(DVec2, f64),
    /// Show the whole map.
    Fit,
    /// Change to this view.
    SetView(Viewpoint),
    /// Look closely at this point of the floor.
    Focus(DVec2),
}

#[derive(Debug)]
pub(super) struct Viewing {
    pub size: DVec2,
    /// The camera that a glide left, and the share of its time that has passed.
    glide: Option<(Camera, f64)>,
}

impl Default for Viewing {
    fn default() -> Self {
        Self { size: DVec2::new(1280.0, 720.0), glide: None }
    }
}

impl Viewing {
    /// Says whether the camera is still gliding.
    pub fn tick(&mut self, seconds: f64) -> bool {
        self.glide = self
            .glide
            .map(|(from, share)| (from, share + seconds / GLIDE_SECONDS))
            .filter(|(_, share)| *share < 1.0);
        self.glide.is_some()
    }

    pub fn stop(&mut self) {
        self.glide = None;
    }
}

impl Editor {
    /// What is on show: the scene's camera, or one on its way there.
    pub fn view(&self) -> View {
        let own = self.own_view().camera;
        let eased = |(from, share): (Camera, f64)| from.towards(own, share * share * (3.0 - 2.0 * share));
        View::new(self.viewing.glide.map_or(own, eased), self.viewing.size)
    }

    fn own_view(&self) -> View {
        View::new(camera_at(self.scene(), self.guide(), &self.moment(), self.viewing.size), self.viewing.size)
    }

    /// Eases the change of camera that is about to happen.
    pub(super) fn glide(&mut self) {
        self.viewing.glide = Some((self.view().camera, 0.0));
    }

    pub(super) fn glide_if_following(&mut self) {
        if self.scene().camera.view == Viewpoint::Follow {
            self.glide();
        }
    }

    pub(super) fn move_camera(&mut self, gesture: CameraMove) {
        let view = self.own_view();
        let old = self.scene().camera.clone();
        let extent = self.guide().world.walls.size().as_dvec2();
        let is_following = old.view == Viewpoint::Follow;
        let placed = |center: DVec2, span: f64| CameraSettings {
            center: (!is_following).then(|| center.clamp(-extent - 8.0, 2.0 * extent + 8.0)),
            span: Some(span),
            ..old.clone()
        };
        let Camera { center, span, .. } = view.camera;
        // Near the horizon a pixel is miles of floor, so the reach is limited.
        let floor_under = |pixel: DVec2| {
            view.point_under(pixel, 0.0).map(|point| center + (point - center).clamp_length_max(4.0 * span))
        };
        let fixed_view = if is_following { Viewpoint::Orbit } else { old.view };
        let camera = match gesture {
            CameraMove::Orbit(drag) => {
                let turn = drag / view.size.y * DEGREES_PER_IMAGE_HEIGHT;
                let (view, yaw, pitch) = if matches!(old.view, Viewpoint::Top | Viewpoint::Isometric) {
                    (Viewpoint::Orbit, view.camera.yaw.to_degrees(), view.camera.pitch.to_degrees())
                } else {
                    (old.view, old.yaw, old.pitch)
                };
                let yaw = (yaw + turn.x + 180.0).rem_euclid(360.0) - 180.0;
                let pitch = (pitch + turn.y).clamp(LEAST_PITCH, 90.0);
                CameraSettings { view, yaw, pitch, ..placed(center, span) }
            }
            CameraMove::Pan(from, to) => placed(
                floor_under(from).zip(floor_under(to)).map_or(center, |(from, to)| center + from - to),
                span,
            ),
            CameraMove::Zoom(pixel, factor) => {
                let zoomed = (span / factor)
                    .clamp(LEAST_SPAN.min(span), (4.0 * extent.max_element() + 16.0).max(span));
                placed(floor_under(pixel).map_or(center, |anchor| anchor.lerp(center, zoomed / span)), zoomed)
            }
            CameraMove::Fit => CameraSettings { view: fixed_view, center: None, span: None, ..old },
            CameraMove::SetView(view) if is_following || view == Viewpoint::Follow || view == old.view => {
                CameraSettings { view, ..CameraSettings::default() }
            }
            CameraMove::SetView(view) => CameraSettings { view, ..old },
            CameraMove::Focus(point) => CameraSettings {
                view: fixed_view,
                center: Some(point),
                span: Some(span.min(CLOSE_SPAN)),
                ..old
            },
        };
        if matches!(gesture, CameraMove::Fit | CameraMove::Focus(_) | CameraMove::SetView(_))
            || camera.view != self.scene().camera.view
        {
            self.glide();
        }
        self.document.set_camera(camera);
    }
}
