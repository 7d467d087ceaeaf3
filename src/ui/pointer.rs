//! What the pointer does over the view.
//!
//! It reads the raw events in order, rather than egui's summary of the frame, so that a quick click or
//! stroke comes out the same however slow the frames are.

use std::collections::HashSet;

use egui::{Color32, CursorIcon, Event, Modifiers, Painter, PointerButton, Pos2, Stroke, Ui};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::backdrop::{self, Grip};
use super::bench::Bench;
use super::pane::{Pane, Pen};
use super::toolbar::{Tool, Toolbar};
use super::{PanelContext, Request, stops};
use crate::editor::{Action, CameraMove, Editor};
use crate::frame::wall_height;
use crate::map::{Cell, cell_at, cells_between};
use crate::scene::RouteMode;

/// A press that moves further than this is a drag, in points.
const CLICK_SLACK: f32 = 5.0;
/// A marker can be taken from at least this far, in points.
const GRAB_REACH: f32 = 12.0;
/// How many cells from a clicked wall floor is looked for.
const FLOOR_REACH: i32 = 24;

/// What moving the pointer does while its button is down.
#[derive(Clone, Copy, Debug)]
enum Drag {
    /// Moves the stop with this index.
    Stop(usize),
    Brush {
        last_cell: Option<Cell>,
        /// How far above the ground the stroke stays.
        height: f64,
    },
    Backdrop(Grip),
    Pan,
    Orbit,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    button: PointerButton,
    pane: usize,
    origin: Pos2,
    last: Pos2,
    drag: Drag,
    has_moved: bool,
}

#[derive(Default)]
pub struct Pointer {
    pub hovered: Option<Cell>,
    /// Where it is at the height of the line.
    pub point_on_line_plane: Option<DVec2>,
    press: Option<Press>,
    stroke: BrushStroke,
}

/// What a brush has done since the button went down.
#[derive(Default)]
struct BrushStroke {
    /// A stroke changes each cell once, however long it lingers.
    touched: HashSet<Cell>,
    /// Of the ground where it began.
    first_height: f64,
}

impl Pointer {
    pub fn take_input(
        &mut self,
        ui: &Ui,
        cx: &mut PanelContext,
        panes: &[Pane],
        toolbar: &Toolbar,
        bench: &Bench,
        is_covered: bool,
    ) {
        let pane_at = |at: Pos2| {
            let is_bare = !is_covered && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
            panes.iter().position(|pane| is_bare && pane.rect.contains(at))
        };
        for event in ui.input(|input| input.events.clone()) {
            match (event, self.press.filter(|press| press.pane < panes.len())) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                    if let Some(pane) = pane_at(pos) =>
                {
                    let drag =
                        start_drag(cx, &panes[pane], toolbar, &mut self.stroke, pos, button, modifiers);
                    self.press = Some(Press { button, pane, origin: pos, last: pos, drag, has_moved: false });
                }
                (Event::PointerMoved(to), Some(mut press)) => {
                    press.move_to(cx, &panes[press.pane], toolbar, &mut self.stroke, to);
                    self.press = Some(press);
                }
                (Event::PointerButton { button, pressed: false, .. }, Some(press))
                    if button == press.button =>
                {
                    self.press = None;
                    if !press.has_moved {
                        press.click(cx, &panes[press.pane], toolbar, bench);
                    }
                    cx.act(Action::EndGesture);
                }
                _ => {}
            }
        }
        let is_down = ui.input(|input| input.pointer.any_down());
        if !is_down {
            self.press = None;
        }

        self.hovered = None;
        self.point_on_line_plane = None;
        let is_dragging_elsewhere = is_down && self.press.is_none();
        if let Some(at) = ui.input(|input| input.pointer.hover_pos())
            && let Some(pane) = pane_at(at)
            && !is_dragging_elsewhere
        {
            self.hover(ui, cx, &panes[pane], toolbar, at);
        }
    }

    fn hover(&mut self, ui: &Ui, cx: &mut PanelContext, pane: &Pane, toolbar: &Toolbar, at: Pos2) {
        self.hovered = cell_under(cx, pane, at);
        self.point_on_line_plane = point_over(cx, pane, pane.pixel(at), cx.scene.curve.height);
        let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
        if zoom != 1.0 {
            cx.act(Action::Camera(CameraMove::Zoom(pane.pixel(at), zoom.into())));
        }
        match self.press {
            Some(Press { has_moved: true, drag: Drag::Stop(_) | Drag::Pan, .. }) => {
                ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            }
            Some(Press { drag: Drag::Backdrop(grip), .. }) => ui.ctx().set_cursor_icon(grip.cursor()),
            None if toolbar.tool == Tool::Backdrop => {
                ui.ctx().set_cursor_icon(
                    Grip::at(cx, pane, at).map_or(CursorIcon::Default, |grip| grip.cursor()),
                );
            }
            None if stop_under(cx, pane, toolbar, at).is_some() => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            _ => {}
        }
    }

    /// Draws the handles of free points, and the cells that the tool would affect.
    pub fn paint(&self, painter: &Painter, pane: &Pane, editor: &Editor, toolbar: &Toolbar) {
        if toolbar.tool == Tool::Backdrop {
            return backdrop::paint(painter, pane, editor);
        }
        let scene = editor.scene();
        let pen = |height: f64| Pen { painter, pane, ground: editor.guide().world.ground.as_ref(), height };
        let points = &scene.route.points;
        let handles =
            points.iter().enumerate().map(|(index, &point)| stops::handle(scene, editor, index, point));
        pane.paint_dots(painter, handles, 4.5, Color32::WHITE, Color32::BLACK);
        if let Some(cell) = self.hovered {
            let ink = painter.ctx().global_style().visuals.text_color();
            pen(top_of(editor, cell)).square(
                cell,
                toolbar.reach(),
                ink.gamma_multiply(0.1),
                Stroke::new(1.2, ink.gamma_multiply(0.7)),
            );
        }
    }
}

/// Outlines the cell that the wall chooser explains.
pub fn paint_chosen_cell(painter: &Painter, pane: &Pane, editor: &Editor, cell: Cell) {
    let ink = painter.ctx().global_style().visuals.text_color();
    Pen { painter, pane, ground: editor.guide().world.ground.as_ref(), height: top_of(editor, cell) }.square(
        cell,
        0,
        Color32::TRANSPARENT,
        Stroke::new(2.5, ink),
    );
}

/// The height above the ground of what is seen of `cell` from above.
fn top_of(editor: &Editor, cell: Cell) -> f64 {
    if editor.guide().world.solid.is_wall(cell) { wall_height(editor.scene(), editor.guide()) } else { 0.0 }
}

fn start_drag(
    cx: &mut PanelContext,
    pane: &Pane,
    toolbar: &Toolbar,
    stroke: &mut BrushStroke,
    at: Pos2,
    button: PointerButton,
    modifiers: Modifiers,
) -> Drag {
    match (button, toolbar.tool) {
        (PointerButton::Primary, _) if modifiers.alt => Drag::Orbit,
        _ if modifiers.shift => Drag::Pan,
        (PointerButton::Secondary, _) => Drag::Orbit,
        (PointerButton::Primary, tool) if tool.is_brush() => {
            let last_cell = cell_under(cx, pane, at);
            *stroke = BrushStroke::default();
            if let Some(cell) = last_cell {
                let ground = cx.editor.guide().world.ground.as_ref();
                stroke.first_height = ground.map_or(0.0, |ground| ground.heights().get(cell));
                paint(cx, toolbar, stroke, cell, cell);
            }
            Drag::Brush { last_cell, height: last_cell.map_or(0.0, |cell| top_of(cx.editor, cell)) }
        }
        (PointerButton::Primary, Tool::Backdrop) => Grip::at(cx, pane, at).map_or(Drag::Pan, Drag::Backdrop),
        (PointerButton::Primary, _) => stop_under(cx, pane, toolbar, at).map_or(Drag::Pan, Drag::Stop),
        _ => Drag::Pan,
    }
}

impl Press {
    fn move_to(
        &mut self,
        cx: &mut PanelContext,
        pane: &Pane,
        toolbar: &Toolbar,
        stroke: &mut BrushStroke,
        position: Pos2,
    ) {
        self.has_moved |= position.distance(self.origin) > CLICK_SLACK;
        if !self.has_moved {
            return;
        }
        let from = pane.pixel(self.last);
        let to = pane.pixel(position);
        self.last = position;
        match self.drag {
            Drag::Orbit => cx.act(Action::Camera(CameraMove::Orbit(to - from))),
            Drag::Pan => cx.act(Action::Camera(CameraMove::Pan(from, to))),
            Drag::Backdrop(grip) => grip.drag_to(&mut cx.scene, pane, position),
            Drag::Stop(index) => {
                let point = match cx.scene.route.points.heights().and_then(|heights| heights.get(index)) {
                    Some(own) => pane.view.point_under(to, own + stops::height(cx)),
                    None => point_over(cx, pane, to, stops::height(cx)),
                };
                if let Some(point) = point {
                    stops::move_to(cx, index, point, toolbar.snap);
                }
            }
            Drag::Brush { last_cell, height } => {
                // Near the horizon a pixel is miles of floor.
                let size = cx.editor.guide().world.walls.size().as_dvec2();
                // On ground that rises under it, a stroke would creep towards the camera.
                let point = if toolbar.tool == Tool::Height {
                    pane.view.point_under(to, stroke.first_height + height)
                } else {
                    point_over(cx, pane, to, height)
                };
                let cell = point.map(|point| cell_at(point.clamp(-size - 16.0, 2.0 * size + 16.0)));
                if let Some(cell) = cell {
                    paint(cx, toolbar, stroke, last_cell.unwrap_or(cell), cell);
                }
                self.drag = Drag::Brush { last_cell: cell, height };
            }
        }
    }

    fn click(&self, cx: &mut PanelContext, pane: &Pane, toolbar: &Toolbar, bench: &Bench) {
        let at = self.origin;
        if self.button == PointerButton::Secondary
            && let Some(index) = stop_under(cx, pane, toolbar, at)
        {
            stops::remove(cx, index);
        }
        if self.button != PointerButton::Primary || !matches!(self.drag, Drag::Pan | Drag::Stop(_)) {
            return;
        }
        if toolbar.tool == Tool::Inspect
            && let Some(cell) = cell_under(cx, pane, at)
        {
            return cx.request(Request::Explain(cell));
        }
        if let Some(mark) = bench.mark_at(pane, cx.editor, at) {
            return cx.request(Request::ShowMark(mark));
        }
        let point = match cx.scene.route.mode() {
            RouteMode::FreePoints => point_over(cx, pane, pane.pixel(at), stops::height(cx)),
            RouteMode::Searched => floor_under(cx, pane, at).map(Cell::as_dvec2),
        };
        match (toolbar.tool, self.drag, point) {
            (Tool::Goal, _, Some(point)) => stops::move_goal(cx, point, toolbar.snap),
            (Tool::Waypoint, Drag::Pan, Some(point)) => stops::insert(cx, point, toolbar.snap),
            _ => {}
        }
    }
}

fn cell_under(cx: &PanelContext, pane: &Pane, at: Pos2) -> Option<Cell> {
    let world = &cx.editor.guide().world;
    pane.view.pick(
        pane.pixel(at),
        &world.solid,
        world.ground.as_ref(),
        wall_height(&cx.scene, cx.editor.guide()),
    )
}

/// The point of the floor that is drawn at `pixel` when it is `height` above the ground.
fn point_over(cx: &PanelContext, pane: &Pane, pixel: DVec2, height: f64) -> Option<DVec2> {
    pane.view.point_over(pixel, cx.editor.guide().world.ground.as_ref(), height).map(DVec3::xz)
}

/// The cell at `at`, or if that is wall or void, the floor beside it.
fn floor_under(cx: &PanelContext, pane: &Pane, at: Pos2) -> Option<Cell> {
    let cell = cell_under(cx, pane, at)?;
    let centre = cell.as_dvec2();
    let near =
        point_over(cx, pane, pane.pixel(at), 0.0).map_or(centre, |under| centre.move_towards(under, 0.4));
    let world = &cx.editor.guide().world;
    world.walls.nearest_floor(near, FLOOR_REACH).or((!world.is_void(cell)).then_some(cell))
}

/// The index of the stop that the tool can take at `at`.
fn stop_under(cx: &PanelContext, pane: &Pane, toolbar: &Toolbar, at: Pos2) -> Option<usize> {
    if !matches!(toolbar.tool, Tool::Goal | Tool::Waypoint) {
        return None;
    }
    let under = point_over(cx, pane, pane.pixel(at), stops::height(cx));
    let in_reach = stops::positions(cx).into_iter().enumerate().filter_map(|(index, stop)| {
        let distance = pane.project(stops::handle(&cx.scene, cx.editor, index, stop))?.distance(at);
        let is_in_reach = distance < GRAB_REACH || under.is_some_and(|under| under.distance(stop) < 0.5);
        is_in_reach.then_some((index, distance))
    });
    in_reach.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

fn paint(cx: &mut PanelContext, toolbar: &Toolbar, stroke: &mut BrushStroke, from: Cell, to: Cell) {
    let reach = toolbar.reach();
    let mut cells = Vec::new();
    for centre in cells_between(from, to) {
        for y in -reach..=reach {
            cells.extend((-reach..=reach).map(|x| centre + Cell::new(x, y)));
        }
    }
    cells.retain(|&cell| stroke.touched.insert(cell));
    cx.act(match toolbar.terrain_brush(stroke.first_height) {
        Some(brush) => Action::PaintTerrain { cells, brush },
        None => Action::Paint { cells, wall: toolbar.tool == Tool::Wall },
    });
}
