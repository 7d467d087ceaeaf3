//! Moving, adding and removing the places that the line must pass: the start, via cells and goal, or free points.

use glam::{DVec2, DVec3};

use super::PanelContext;
use crate::camera::{height_of, lifted};
use crate::editor::Editor;
use crate::map::{Cell, cell_at, distance_to_segment};
use crate::scene::{RouteMode, Scene};

/// Where each stop is, in order.
pub fn positions(cx: &PanelContext) -> Vec<DVec2> {
    let route = &cx.scene.route;
    match (route.mode(), cx.editor.guide().world.ends()) {
        (RouteMode::FreePoints, _) => route.points.to_vec(),
        (RouteMode::Searched, Some([start, goal])) => {
            let cells =
                [&[route.start.unwrap_or(start)], &route.via[..], &[route.goal.unwrap_or(goal)]].concat();
            cells.into_iter().map(Cell::as_dvec2).collect()
        }
        (RouteMode::Searched, None) => Vec::new(),
    }
}

/// How far above the ground their handles are.
pub fn height(cx: &PanelContext) -> f64 {
    height_in(&cx.scene)
}

fn height_in(scene: &Scene) -> f64 {
    match scene.route.mode() {
        RouteMode::Searched => 0.0,
        RouteMode::FreePoints => scene.curve.height,
    }
}

/// Where the handle of stop number `index` is, which is at `point` of the floor.
pub fn handle(scene: &Scene, editor: &Editor, index: usize, point: DVec2) -> DVec3 {
    let own = scene.route.points.heights().and_then(|heights| heights.get(index).copied());
    let ground = own.unwrap_or_else(|| height_of(editor.guide().world.ground.as_ref(), point));
    lifted(point, ground + height_in(scene))
}

fn set(cx: &mut PanelContext, stops: Vec<DVec2>) {
    if stops == positions(cx) {
        return;
    }
    let route = &mut cx.scene.route;
    match route.mode() {
        RouteMode::Searched => route.set_stops(&stops.into_iter().map(cell_at).collect::<Vec<_>>()),
        RouteMode::FreePoints => route.points = route.points.edited(stops),
    }
}

/// Where a stop at `point` lands: on the map, and on a cell or, if it is free, on a multiple of `snap`.
fn snapped(cx: &PanelContext, point: DVec2, snap: f64) -> DVec2 {
    let steps_per_tile = match cx.scene.route.mode() {
        RouteMode::Searched => 1.0,
        RouteMode::FreePoints => (1.0 / snap.max(0.01)).round(),
    };
    let last = cx.editor.guide().world.walls.size().as_dvec2() - 1.0;
    let on_map = point.clamp(DVec2::splat(-0.49), last + 0.49);
    // Adding zero turns -0 into 0, which is how it should be saved.
    (on_map * steps_per_tile).round() / steps_per_tile + 0.0
}

pub fn move_to(cx: &mut PanelContext, index: usize, point: DVec2, snap: f64) {
    let point = snapped(cx, point, snap);
    // A marker that is dragged over a wall waits on the last floor.
    if cx.scene.route.mode() == RouteMode::Searched && cx.editor.guide().world.walls.is_wall(cell_at(point)) {
        return;
    }
    let mut stops = positions(cx);
    if let Some(stop) = stops.get_mut(index) {
        *stop = point;
        set(cx, stops);
    }
}

pub fn move_goal(cx: &mut PanelContext, point: DVec2, snap: f64) {
    match cx.scene.route.mode() {
        RouteMode::FreePoints => move_to(cx, cx.scene.route.points.len() - 1, point, snap),
        RouteMode::Searched => {
            cx.scene.pin_ends(cx.editor.guide().world.ends());
            cx.scene.route.goal = Some(cell_at(point));
        }
    }
}

/// Adds a stop on the stretch of the line that passes nearest.
pub fn insert(cx: &mut PanelContext, point: DVec2, snap: f64) {
    let point = snapped(cx, point, snap);
    let mut stops = positions(cx);
    if stops.is_empty() {
        return;
    }
    let waypoints = match &cx.editor.guide().line {
        Ok(line) => line.path().given_waypoints(),
        Err(_) => stops.clone(),
    };
    let mut next_stop = stops.len() - 1;
    let mut least_distance = f64::MAX;
    // With no leg to put it on, a free point goes last, and a via cell before the goal.
    let mut place = if cx.scene.route.mode() == RouteMode::FreePoints { stops.len() } else { next_stop };
    // Backwards, since a re-routed line lacks the first stops.
    for &[from, to] in waypoints.array_windows().rev() {
        let distance = distance_to_segment(point, from, to);
        if distance < least_distance {
            least_distance = distance;
            place = next_stop;
        }
        while next_stop > 1 && stops[next_stop - 1] == from {
            next_stop -= 1;
        }
    }
    stops.insert(place, point);
    set(cx, stops);
}

/// Removes a via cell, or a free point if that leaves two.
pub fn remove(cx: &mut PanelContext, index: usize) {
    let mut stops = positions(cx);
    let is_end = index == 0 || index + 1 == stops.len();
    if stops.len() > 2 && (cx.scene.route.mode() == RouteMode::FreePoints || !is_end) {
        stops.remove(index);
        set(cx, stops);
    }
}
