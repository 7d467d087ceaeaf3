//! What the pointer does over the view.
//!
//! It reads the raw events in order, rather than egui's summary of the frame, so that a quick click or
//! stroke comes out the same however slow the frames are.

use egui::{CursorIcon, Event, PointerButton, Pos2, Ui};
use glam::DVec2;

use super::Desk;
use super::viewport::Pane;
use crate::camera::lifted;
use crate::editor::{Action, CameraMove};
use crate::map::{Cell, cell_at, cells_between, distance_to_segment};

/// A press that moves further than this is a drag, in points.
const CLICK_SLACK: f32 = 5.0;
/// A marker can be taken from at least this far, in points.
const GRAB_REACH: f32 = 12.0;

/// How many cells from a clicked wall floor is looked for.
const FLOOR_REACH: i32 = 24;

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Goal,
    Wall,
    Erase,
    Waypoint,
}

impl Tool {
    pub const ALL: [Self; 4] = [Self::Goal, Self::Wall, Self::Erase, Self::Waypoint];

    pub fn hint(self) -> &'static str {
        match self {
            Self::Goal => "Click to set the goal. Drag a marker to move it, right-drag to orbit",
            Self::Wall => "Drag to paint walls",
            Self::Erase => "Drag to erase walls",
            Self::Waypoint => "Click to add a waypoint, drag to move it, right-click to delete it",
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Grip {
    /// The stop with this index: the start, the via cells and the goal, or the free points.
    Stop(usize),
    /// The last cell painted, and the height of the plane that the stroke stays on.
    Brush(Option<Cell>, f64),
    Pan,
    Orbit,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    button: PointerButton,
    pane: usize,
    origin: Pos2,
    last: Pos2,
    grip: Grip,
    is_drag: bool,
}

#[derive(Default)]
pub struct Pointer {
    pub tool: Tool,
    /// How many cells the brush reaches to each side.
    pub brush: i32,
    /// The step that free points snap to; zero for none.
    pub snap: f64,
    pub hovered: Option<Cell>,
    /// Where on the line's plane it is.
    pub over: Option<DVec2>,
    press: Option<Press>,
}

impl Desk<'_> {
    pub(super) fn take_pointer(&mut self, ui: &Ui, panes: &[Pane], is_covered: bool) {
        let is_bare =
            |at: Pos2| !is_covered && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
        let pane_at = |at: Pos2| panes.iter().position(|pane| pane.rect.contains(at)).filter(|_| is_bare(at));
        for event in ui.input(|input| input.events.clone()) {
            match (event, self.state.pointer.press.filter(|press| press.pane < panes.len())) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                    if let Some(pane) = pane_at(pos) =>
                {
                    let grip = self.grip_at(&panes[pane], pos, button, modifiers);
                    self.state.pointer.press =
                        Some(Press { button, pane, origin: pos, last: pos, grip, is_drag: false });
                }
                (Event::PointerMoved(to), Some(press)) => {
                    self.state.pointer.press = Some(self.drag(&panes[press.pane], press, to));
                }
                (Event::PointerButton { button, pressed: false, .. }, Some(press))
                    if button == press.button =>
                {
                    self.state.pointer.press = None;
                    if !press.is_drag {
                        self.click(&panes[press.pane], press);
                    }
                    self.actions.push(Action::EndGesture);
                }
                _ => {}
            }
        }
        self.state.pointer.press.take_if(|_| ui.input(|input| !input.pointer.any_down()));

        let is_elsewhere = self.state.pointer.press.is_none() && ui.input(|input| input.pointer.any_down());
        let hover = ui
            .input(|input| input.pointer.hover_pos())
            .filter(|_| !is_elsewhere)
            .and_then(|at| Some((&panes[pane_at(at)?], at)));
        self.state.pointer.hovered = hover.and_then(|(pane, at)| self.pick(pane, at));
        self.state.pointer.over =
            hover.and_then(|(pane, at)| pane.view.point_under(pane.pixel(at), self.draft.curve.height));
        let Some((pane, at)) = hover else { return };
        let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
        if zoom != 1.0 {
            self.actions.push(Action::Camera(CameraMove::Zoom(pane.pixel(at), zoom.into())));
        }
        match self.state.pointer.press {
            Some(Press { is_drag: true, grip: Grip::Stop(_) | Grip::Pan, .. }) => {
                ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            }
            None if self.stop_at(pane, at).is_some() => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            _ => {}
        }
    }

    fn pick(&self, pane: &Pane, at: Pos2) -> Option<Cell> {
        pane.view.pick(pane.pixel(at), &self.editor.current.guide.grid, self.draft.stage.wall_height)
    }

    fn grip_at(&mut self, pane: &Pane, at: Pos2, button: PointerButton, modifiers: egui::Modifiers) -> Grip {
        match (button, self.state.pointer.tool) {
            (PointerButton::Secondary, _) if !modifiers.shift => Grip::Orbit,
            (PointerButton::Primary, _) if modifiers.alt => Grip::Orbit,
            (PointerButton::Primary, Tool::Wall | Tool::Erase) if !modifiers.shift => {
                let cell = self.pick(pane, at);
                let on_top = cell.is_some_and(|cell| self.editor.current.guide.grid.is_wall(cell));
                cell.into_iter().for_each(|cell| self.paint(cell, cell));
                Grip::Brush(cell, if on_top { self.draft.stage.wall_height } else { 0.0 })
            }
            (PointerButton::Primary, _) if !modifiers.shift => {
                self.stop_at(pane, at).map_or(Grip::Pan, Grip::Stop)
            }
            _ => Grip::Pan,
        }
    }

    fn drag(&mut self, pane: &Pane, mut press: Press, to: Pos2) -> Press {
        press.is_drag |= to.distance(press.origin) > CLICK_SLACK;
        if !press.is_drag {
            return press;
        }
        let (from, pixel) = (pane.pixel(std::mem::replace(&mut press.last, to)), pane.pixel(to));
        match press.grip {
            Grip::Orbit => self.actions.push(Action::Camera(CameraMove::Orbit(pixel - from))),
            Grip::Pan => self.actions.push(Action::Camera(CameraMove::Pan(from, pixel))),
            Grip::Stop(index) => pane
                .view
                .point_under(pixel, self.stop_height())
                .into_iter()
                .for_each(|point| self.move_stop(index, point)),
            Grip::Brush(last, height) => {
                let size = self.editor.current.guide.grid.size().as_dvec2();
                let cell = pane
                    .view
                    .point_under(pixel, height)
                    .map(|point| cell_at(point.clamp(-size - 16.0, 2.0 * size + 16.0)));
                cell.into_iter().for_each(|cell| self.paint(last.unwrap_or(cell), cell));
                press.grip = Grip::Brush(cell, height);
            }
        }
        press
    }

    fn click(&mut self, pane: &Pane, press: Press) {
        let at = press.origin;
        let is_free = !self.draft.route.points.is_empty();
        // A click on a wall means the floor beside it.
        let near_floor = |cell: Cell| {
            let under = pane
                .view
                .point_under(pane.pixel(at), 0.0)
                .map_or(cell.as_dvec2(), |under| cell.as_dvec2().move_towards(under, 0.4));
            self.editor.current.guide.grid.nearest_floor(under, FLOOR_REACH).unwrap_or(cell)
        };
        let cell = self.pick(pane, at).map(|cell| near_floor(cell).as_dvec2());
        let point = if is_free { pane.view.point_under(pane.pixel(at), self.stop_height()) } else { cell };
        match (press.button, press.grip, self.state.pointer.tool) {
            (PointerButton::Secondary, ..) => {
                self.stop_at(pane, at).into_iter().for_each(|index| self.remove_stop(index));
            }
            (PointerButton::Primary, Grip::Pan | Grip::Stop(_), _)
                if let Some(mark) = self.mark_at(pane, at) =>
            {
                self.visit(mark);
            }
            (PointerButton::Primary, Grip::Pan | Grip::Stop(_), Tool::Goal) if let Some(point) = point => {
                if is_free {
                    self.move_stop(self.draft.route.points.len() - 1, point);
                } else {
                    self.draft.pin_ends(self.editor.current.guide.ends);
                    self.draft.route.goal = Some(cell_at(point));
                }
            }
            (PointerButton::Primary, Grip::Pan, Tool::Waypoint) if let Some(point) = point => {
                self.insert_stop(point);
            }
            _ => {}
        }
    }

    fn paint(&mut self, from: Cell, to: Cell) {
        let reach = self.state.pointer.brush;
        let dab = move |centre: Cell| {
            (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| centre + Cell::new(x, y)))
        };
        self.actions.push(Action::Paint {
            cells: cells_between(from, to).flat_map(dab).collect(),
            wall: self.state.pointer.tool == Tool::Wall,
        });
    }

    /// The places that the line must pass, in order.
    fn stops(&self) -> Vec<DVec2> {
        let route = &self.draft.route;
        match self.editor.current.guide.ends.filter(|_| route.points.is_empty()) {
            Some([start, goal]) => {
                let (start, goal) = (route.start.unwrap_or(start), route.goal.unwrap_or(goal));
                [start].iter().chain(&route.via).chain([&goal]).map(|cell| cell.as_dvec2()).collect()
            }
            None => route.points.to_vec(),
        }
    }

    fn stop_height(&self) -> f64 {
        if self.draft.route.points.is_empty() { 0.0 } else { self.draft.curve.height }
    }

    fn stop_at(&self, pane: &Pane, at: Pos2) -> Option<usize> {
        let under = pane.view.point_under(pane.pixel(at), self.stop_height());
        let miss = |(index, stop): (usize, DVec2)| {
            let distance = pane.project(lifted(stop, self.stop_height()))?.distance(at);
            (distance < GRAB_REACH || under.is_some_and(|under| under.distance(stop) < 0.5))
                .then_some((distance, index))
        };
        let nearest =
            self.stops().into_iter().enumerate().filter_map(miss).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest
            .filter(|_| matches!(self.state.pointer.tool, Tool::Goal | Tool::Waypoint))
            .map(|(_, index)| index)
    }

    fn change_stops(&mut self, change: impl FnOnce(&mut Vec<DVec2>)) {
        let mut stops = self.stops();
        change(&mut stops);
        if stops == self.stops() {
            return;
        }
        let route = &mut self.draft.route;
        if route.points.is_empty() {
            let cells: Vec<Cell> = stops.into_iter().map(cell_at).collect();
            (route.start, route.goal, route.via) =
                (cells.first().copied(), cells.last().copied(), cells[1..cells.len() - 1].to_vec());
        } else {
            route.points = stops.into();
        }
    }

    /// Where a stop at `point` lands: on the map, and on the grid that it snaps to.
    fn settled(&self, point: DVec2) -> DVec2 {
        let step = if self.draft.route.points.is_empty() { 1.0 } else { self.state.pointer.snap.max(0.01) };
        let per_tile = (1.0 / step).round();
        let last = self.editor.current.guide.grid.size().as_dvec2() - 1.0;
        (point.clamp(DVec2::splat(-0.49), last + 0.49) * per_tile).round() / per_tile + 0.0
    }

    fn move_stop(&mut self, index: usize, point: DVec2) {
        let point = self.settled(point);
        // A marker that is dragged over a wall waits on the last floor.
        if !self.draft.route.points.is_empty() || !self.editor.current.guide.grid.is_wall(cell_at(point)) {
            self.change_stops(|stops| stops.get_mut(index).into_iter().for_each(|stop| *stop = point));
        }
    }

    /// Adds a stop on the stretch of the line that passes nearest.
    fn insert_stop(&mut self, point: DVec2) {
        let (point, stops) = (self.settled(point), self.stops());
        if stops.is_empty() {
            return;
        }
        let path =
            self.editor.current.guide.line.as_ref().map_or(stops.clone(), |line| line.given_waypoints());
        let (mut next_stop, mut best) = (stops.len() - 1, (f64::MAX, stops.len()));
        // Backwards, since a re-routed line lacks the first stops.
        for &[from, to] in path.array_windows().rev() {
            let distance = distance_to_segment(point, from, to);
            best = if distance < best.0 { (distance, next_stop) } else { best };
            while next_stop > 1 && stops[next_stop - 1] == from {
                next_stop -= 1;
            }
        }
        let last_place = stops.len() - usize::from(self.draft.route.points.is_empty());
        self.change_stops(|stops| stops.insert(best.1.min(last_place), point));
    }

    fn remove_stop(&mut self, index: usize) {
        let count = self.stops().len();
        if count > 2 && (!self.draft.route.points.is_empty() || (1..count - 1).contains(&index)) {
            self.change_stops(|stops| _ = stops.remove(index));
        }
    }
}
