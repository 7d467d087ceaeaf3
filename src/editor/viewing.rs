//! Moving the camera. It is part of the scene, but no step of undo.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Deferred, Editor};
use crate::agent::Moment;
use crate::camera::{Camera, View, lifted};
use crate::frame::camera_at;
use crate::limits::{SHOTS, SPANS};
use crate::scene::{CameraSettings, NamedShot, Viewpoint};

const GLIDE_SECONDS: f64 = 0.5;
const DEGREES_PER_IMAGE_HEIGHT: f64 = 200.0;
const LEAST_PITCH: f64 = 8.0;
const TILTED_TRACKING_FOV: f64 = 27.0;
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
        if self.scene().camera.view.follows_agent() {
            self.glide();
        }
    }

    pub(super) fn keep_shot(&mut self, name: String) {
        let mut scene = self.scene().clone();
        // The agent's share of a re-routed line would mean another place on the scene's own.
        let moment = self.moment();
        let progress = if moment.reroute.is_some() { 0.0 } else { (moment.progress * 1e4).round() / 1e4 };
        scene.output.shots.0.insert(name, NamedShot { camera: scene.camera.clone(), progress });
        if scene.output.shots.0.len() > SHOTS {
            return self.fail(format!("A scene keeps at most {SHOTS} shots"));
        }
        self.edit(scene);
    }

    pub(super) fn show_shot(&mut self, name: &str) {
        let Some(shot) = self.scene().output.shots.0.get(name).cloned() else { return };
        self.glide();
        self.document.set_camera(shot.camera);
        self.playback.play(false);
        self.playback.return_to_whole_line();
        self.after_planning.push(Deferred::PauseAt(Moment::at(shot.progress)));
    }

    pub(super) fn move_camera(&mut self, gesture: CameraMove) {
        let old = self.scene().camera.clone();
        let ground = self.guide().world.ground.as_ref();
        let extent = self.guide().world.walls.size().as_dvec2();
        let is_following = old.view.follows_agent();
        let view = self.own_view();
        let placed = |target: DVec3, span: f64| CameraSettings {
            center: (!is_following).then(|| target.xz().clamp(-extent - 8.0, 2.0 * extent + 8.0)),
            // Fixed, or painting the ground at the centre would move the view.
            height: (!is_following).then_some(target.y).filter(|_| ground.is_some()),
            span: Some(span.clamp(SPANS[0], SPANS[1])),
            ..old.clone()
        };
        let target = view.camera.target();
        let span = view.camera.span;
        // Near the horizon a pixel is miles of floor, so the reach is limited.
        let in_reach = |point: DVec3| target + (point - target).clamp_length_max(4.0 * span);
        let is_flat_tracking = old.view == Viewpoint::Track && old.fov.is_none();
        let fixed_view = match old.view {
            _ if is_flat_tracking && self.guide().world.level.units.slant().is_some() => Viewpoint::Isometric,
            _ if is_flat_tracking => Viewpoint::Top,
            _ if is_following => Viewpoint::Orbit,
            view => view,
        };
        let camera = match gesture {
            CameraMove::Orbit(drag) => {
                // The same picture, with its centre on the ground.
                let pivot = view
                    .point_over(view.size / 2.0, ground, 0.0)
                    .filter(|_| ground.is_some() && !is_following);
                let pivot = pivot.map_or(target, in_reach);
                let pivot_span = span * view.spread(view.local_point(pivot).z);
                let turn = drag / view.size.y * DEGREES_PER_IMAGE_HEIGHT;
                let (view, yaw, pitch) = if matches!(old.view, Viewpoint::Top | Viewpoint::Isometric) {
                    (Viewpoint::Orbit, view.camera.yaw.to_degrees(), view.camera.pitch.to_degrees())
                } else if is_flat_tracking {
                    (old.view, view.camera.yaw.to_degrees(), view.camera.pitch.to_degrees())
                } else {
                    (old.view, old.yaw, old.pitch)
                };
                let yaw = (yaw + turn.x + 180.0).rem_euclid(360.0) - 180.0;
                let pitch = (pitch + turn.y).clamp(LEAST_PITCH, 90.0);
                // Tracking has angles of its own only in perspective.
                let fov = old.fov.or(is_flat_tracking.then_some(TILTED_TRACKING_FOV));
                CameraSettings { view, yaw, pitch, fov, ..placed(pivot, pivot_span) }
            }
            CameraMove::Pan(from, to) => {
                let shift = view.point_over(from, ground, 0.0).and_then(|held| {
                    let dragged = lifted(view.point_under(to, held.y)?, held.y);
                    Some((in_reach(held) - in_reach(dragged)).with_y(0.0))
                });
                placed(target + shift.unwrap_or_default(), span)
            }
            CameraMove::Zoom(pixel, factor) => {
                let zoomed = (span / factor)
                    .clamp(LEAST_SPAN.min(span), (4.0 * extent.max_element() + 16.0).max(span));
                let anchor = view.point_over(pixel, ground, 0.0).map_or(target, in_reach);
                placed(anchor.lerp(target, zoomed / span), zoomed)
            }
            CameraMove::Fit => {
                CameraSettings { view: fixed_view, center: None, height: None, span: None, ..old }
            }
            CameraMove::SetView(view) if is_following || view.follows_agent() || view == old.view => {
                CameraSettings { view, ..CameraSettings::default() }
            }
            CameraMove::SetView(view) => CameraSettings { view, ..old },
            CameraMove::Focus(point) => CameraSettings {
                view: fixed_view,
                center: Some(point),
                height: None,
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
