//! The editors for colour, opacity and width keys, and for the reach.

use egui::{
    Align2, Color32, DragValue, FontId, Id, Mesh, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, pos2, vec2,
};

use super::key_axis::KeyAxis;
use super::widgets::{self, Icon};
use crate::curve::Line;
use crate::limits::KEYS;
use crate::scene::{Parameter, RibbonSettings};
use crate::style::{Anchor, Key, Keys, Position, Rgb, Width};
use crate::theme::{self, ACCENT};

const HANDLE: f32 = 6.0;
const STEPS: u32 = 140;
/// How far from its key the handle of a slope is.
const SLOPE_HANDLE: f32 = 26.0;
/// The height of the labels under a graph with a magnified end.
const RULER: f32 = 12.0;
/// The length in tiles that keys are shown on while there is no line.
const STAND_IN_LENGTH: f64 = 50.0;
const ANCHORS: [(Anchor, &str); 4] = [
    (Anchor::Fraction, "of the line"),
    (Anchor::Start, "tiles after the start"),
    (Anchor::Agent, "tiles ahead of the agent"),
    (Anchor::Goal, "tiles before the goal"),
];

/// An area in which the line runs from left to right, and values from 0 at the bottom to `top`.
struct Graph {
    rect: Rect,
    axis: KeyAxis,
    top: f64,
    response: Response,
    id: Id,
}

impl Graph {
    fn new<T>(ui: &mut Ui, name: &str, keys: &Keys<T>, line: Option<&Line>, height: f32, top: f64) -> Self {
        let id = Id::unique(name);
        let length = line.map(Line::length).filter(|&length| length > 0.0).unwrap_or(STAND_IN_LENGTH);
        // The axis holds still during a drag, or the key would run away from the pointer.
        let held = ui.data(|data| data.get_temp::<KeyAxis>(id));
        let is_dragging = ui.input(|input| input.pointer.any_down());
        let axis = held.filter(|held| is_dragging && held.length == length);
        let axis = axis.unwrap_or_else(|| KeyAxis::new(keys, length));
        ui.data_mut(|data| data.insert_temp(id, axis));

        let ruler = if axis.start.or(axis.goal).is_some() { RULER } else { 0.0 };
        let (outer, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height + ruler), Sense::click());
        ui.painter().rect_filled(outer, 6.0, ui.visuals().extreme_bg_color);
        let rect = outer.with_max_y(outer.max.y - ruler).shrink(HANDLE + 2.0);
        Self { rect, axis, top, response: response.accessible_name(format!("{name} keys")), id }
    }

    fn position(&self, distance: f64, value: f64) -> Pos2 {
        self.rect.lerp_inside(vec2(self.axis.x_at(distance) as f32, 1.0 - (value / self.top).min(1.0) as f32))
    }

    /// The axis's `x` at `position`, and the value there to a hundredth.
    fn reading(&self, position: Pos2) -> (f64, f64) {
        let share = (self.rect.clamp(position) - self.rect.min) / self.rect.size();
        (share.x.into(), (f64::from(1.0 - share.y) * self.top * 100.0).round() / 100.0)
    }

    /// Fills it up to the height and with the colour that `sample` gives for each distance.
    fn fill(&self, ui: &Ui, sample: impl Fn(f64) -> (f64, Color32)) -> Vec<Pos2> {
        let mut mesh = Mesh::default();
        let mut outline = Vec::new();
        for step in 0..=STEPS {
            let distance = self.axis.distance_at(f64::from(step) / f64::from(STEPS));
            let (value, color) = sample(distance);
            outline.push(self.position(distance, value));
            widgets::extend_strip(
                &mut mesh,
                [value, 0.0].map(|height| self.position(distance, height)),
                color,
            );
        }
        ui.painter().add(mesh);
        outline
    }

    /// Marks off each magnified end, and says how many tiles it shows.
    fn ruler(&self, ui: &Ui) {
        let color = ui.visuals().weak_text_color();
        let [start, after_start, before_goal, goal] = self.axis.corners().map(|[_, distance]| distance);
        for (end, border, tip) in [(self.axis.start, after_start, start), (self.axis.goal, before_goal, goal)]
        {
            let Some(end) = end else { continue };
            let foot = self.position(border, 0.0) + vec2(0.0, HANDLE + RULER - 2.0);
            ui.painter().extend(egui::Shape::dashed_line(
                &[self.position(border, self.top), foot],
                (1.0, color),
                2.0,
                3.0,
            ));
            let text = format!("{} {}", end.tiles, if end.tiles == 1.0 { "tile" } else { "tiles" });
            let middle = pos2(foot.x.midpoint(self.position(tip, 0.0).x), foot.y + 1.0);
            ui.painter().text(middle, Align2::CENTER_BOTTOM, text, FontId::proportional(10.5), color);
        }
    }

    fn curve(&self, ui: &Ui, value_at: impl Fn(f64) -> f64) {
        let outline = self.fill(ui, |distance| (value_at(distance), ACCENT.gamma_multiply(0.22)));
        ui.painter().line(outline, Stroke::new(1.6, ACCENT));
    }

    /// Lets `keys` be added, dragged and removed, then shows the chosen one's row with `details`.
    /// `appearance` gives a key's height and colour; `set_height` puts a key at a height.
    fn edit<T: Copy>(
        &self,
        ui: &mut Ui,
        keys: &Keys<T>,
        appearance: impl Fn(T) -> (f64, Color32),
        set_height: impl Fn(&mut T, f64),
        value_at: impl Fn(f64) -> T,
        details: impl FnOnce(&mut Ui, usize, &mut Key<T>),
    ) -> Keys<T> {
        self.ruler(ui);
        let length = self.axis.length;
        let mut distances: Vec<f64> = keys.placed(length, 0.0).iter().map(|key| key.t * length).collect();
        let mut keys = keys.to_vec();
        let mut chosen = ui.data(|data| data.get_temp::<usize>(self.id)).unwrap_or(0).min(keys.len() - 1);
        if self.response.clicked()
            && keys.len() < KEYS
            && let Some(position) = self.response.interact_pointer_pos()
        {
            let (x, height) = self.reading(position);
            let distance = self.axis.distance_at(x);
            let at = self.axis.position_at(distance, self.axis.anchor_at(x));
            chosen = keys.partition_point(|key| key.at.order(at).is_le());
            keys.insert(chosen, Key { at, value: value_at(distance) });
            distances.insert(chosen, distance);
            set_height(&mut keys[chosen].value, height);
        }
        let mut removed = None;
        for index in 0..keys.len() {
            let (height, color) = appearance(keys[index].value);
            let centre = self.position(distances[index], height);
            let handle = ui.interact(
                Rect::from_center_size(centre, Vec2::splat(2.6 * HANDLE)),
                self.id.with(index),
                Sense::click_and_drag(),
            );
            let handle =
                handle.accessible_name(format!("Key {}", index + 1)).on_hover_cursor(egui::CursorIcon::Grab);
            // A key that is dragged past another changes its number, so the drag moves whichever is chosen.
            match handle.interact_pointer_pos() {
                Some(position) if handle.dragged() && !handle.drag_started() => {
                    let (x, height) = self.reading(position);
                    keys[chosen].at = self.axis.position_at(self.axis.distance_at(x), keys[chosen].at.anchor);
                    set_height(&mut keys[chosen].value, height);
                }
                Some(_) if !handle.drag_stopped() => chosen = index,
                _ => {}
            }
            if handle.secondary_clicked() {
                removed = Some(index);
            }
            ui.painter().circle_filled(
                centre,
                HANDLE + if chosen == index { 2.5 } else { 1.0 },
                ui.visuals().extreme_bg_color,
            );
            ui.painter().circle(
                centre,
                HANDLE - 1.5,
                color,
                Stroke::new(if chosen == index { 2.5 } else { 1.0 }, ui.visuals().text_color()),
            );
        }
        ui.horizontal(|ui| self.position_row(ui, &mut keys[chosen].at, distances[chosen]));
        ui.horizontal(|ui| {
            details(ui, chosen, &mut keys[chosen]);
            let button = ui.add_enabled_ui(keys.len() > 1, |ui| {
                widgets::icon_button(ui, Icon::Close, "Remove this key")
            });
            if button.inner.clicked() {
                removed = Some(chosen);
            }
        });
        if let Some(index) = removed
            && keys.len() > 1
        {
            keys.remove(index);
        }
        let rank = |key: &Key<T>| {
            let is_before =
                |(index, other): &(usize, &Key<T>)| other.at.order(key.at).then(index.cmp(&chosen)).is_lt();
            keys.iter().enumerate().filter(is_before).count()
        };
        ui.data_mut(|data| data.insert_temp(self.id, keys.get(chosen).map_or(chosen, rank)));
        Keys::new(keys.into_iter().map(|key| (key.at, key.value)))
    }

    /// The number of a key that is now at `distance`, and what it counts. Counting otherwise keeps it in place.
    fn position_row(&self, ui: &mut Ui, at: &mut Position, distance: f64) {
        let (most, speed) = if at.is_distance() { (Position::MAX_TILES, 0.05) } else { (1.0, 0.005) };
        let amount = ui
            .add(number(&mut at.amount, "at ").range(0.0..=most).speed(speed))
            .accessible_name("Key position");
        let current = ANCHORS.iter().find(|(anchor, _)| *anchor == at.anchor).map_or("", |(_, name)| name);
        let mut clicked = None;
        ui.label_inputs_by(amount.id, |ui| {
            clicked = widgets::drop_down(ui, "anchor", &ANCHORS.map(|(_, name)| name), current);
        });
        if let Some(anchor) = clicked.map(|index| ANCHORS[index].0).filter(|&anchor| anchor != at.anchor) {
            *at = self.axis.position_at(distance, anchor);
        }
    }
}

fn number<'a>(value: &'a mut f64, prefix: &str) -> DragValue<'a> {
    DragValue::new(value).speed(0.005).max_decimals(3).prefix(prefix.to_owned()).update_while_editing(false)
}

pub fn colors(ui: &mut Ui, ribbon: &mut RibbonSettings, line: Option<&Line>) {
    let graph = Graph::new(ui, "Colour", &ribbon.colors, line, 40.0, 1.0);
    let style = ribbon.along(graph.axis.length, 0.0);
    let color_at = |distance| Rgb::from(style.color_at(distance));
    graph.fill(ui, |distance| (1.0, theme::color(color_at(distance))));
    let details = |ui: &mut Ui, _, key: &mut Key<Rgb>| super::color::edit(ui, &mut key.value);
    ribbon.colors =
        graph.edit(ui, &ribbon.colors, |color| (0.5, theme::color(color)), |_, _| (), color_at, details);
}

pub fn opacity(ui: &mut Ui, ribbon: &mut RibbonSettings, line: Option<&Line>) {
    let graph = Graph::new(ui, "Opacity", &ribbon.opacity, line, 56.0, 1.0);
    let style = ribbon.along(graph.axis.length, 0.0);
    graph.curve(ui, |distance| style.opacity_at(distance));
    let details = |ui: &mut Ui, _, key: &mut Key<f64>| {
        ui.add(number(&mut key.value, "opacity ").range(0.0..=1.0));
    };
    ribbon.opacity = graph.edit(
        ui,
        &ribbon.opacity,
        |value| (value, ACCENT),
        |value, height| *value = height,
        |_| 1.0,
        details,
    );
}

pub fn width(ui: &mut Ui, ribbon: &mut RibbonSettings, line: Option<&Line>, row: &Parameter) {
    let curve = &ribbon.width_curve;
    let highest = curve.iter().map(|key| key.value.factor).fold(2.0, f64::max);
    let graph = Graph::new(ui, "Width", curve, line, 92.0, highest.ceil());
    let length = graph.axis.length;
    let placed = curve.placed_with_slopes(length, 0.0);
    graph.curve(ui, |distance| placed.value_at(distance / length));
    let details = |ui: &mut Ui, index: usize, key: &mut Key<Width>| {
        // A key that was added in this frame is not in the curve yet.
        let index = index.min(curve.len() - 1);
        let runs = curve.slope_runs(&placed, index);
        ui.add(number(&mut key.value.factor, "× ").range(row.meta.range.clone()));
        let mut is_curved = key.value.slopes.is_some();
        if ui
            .toggle_value(&mut is_curved, "Tangents")
            .on_hover_text("Bend the curve through this key, and drag its two tangent handles")
            .changed()
        {
            let [into, out] = placed.slopes(index);
            // Beside a key in tiles, one piece can be a thousand times as steep as the other.
            let slope = if runs == [1.0; 2] { into.midpoint(out).clamp(-100.0, 100.0) } else { 0.0 };
            key.value.slopes = is_curved.then_some([slope; 2]);
        }
        let distance = placed[index].t * length;
        let centre = graph.position(distance, key.value.factor);
        for ((slope, run), side) in key.value.slopes.iter_mut().flatten().zip(runs).zip([-1.0, 1.0]) {
            slope_handle(ui, &graph, centre, side, run * length, slope);
        }
    };
    let plain = |_| Width { factor: 1.0, slopes: None };
    ribbon.width_curve = graph.edit(
        ui,
        curve,
        |width| (width.factor, ACCENT),
        |width, height| width.factor = height,
        plain,
        details,
    );
}

/// A slider whose far end shows all of the line, and a field that takes a number or "all".
pub fn reach(ui: &mut Ui, ribbon: &mut RibbonSettings, row: &Parameter) {
    const FIELD_WIDTH: f32 = 52.0;
    let all = *row.meta.slider.end() + 1.0;
    let width = ui.available_width() - FIELD_WIDTH - widgets::ICON_SIDE - 2.0 * ui.spacing().item_spacing.x;
    let range = *row.meta.slider.start()..=all;
    let (slider, slid) = widgets::slider(ui, "Reach slider", ribbon.reach.unwrap_or(all), range, 1.0, width);
    slider.on_hover_text(row.help());
    if let Some(slid) = slid {
        ribbon.reach = (slid < all).then_some(slid);
    }
    // Zero stands for all of the line.
    let mut tiles = ribbon.reach.unwrap_or(0.0);
    let field = DragValue::new(&mut tiles)
        .range(0.0..=*row.meta.range.end())
        .speed(0.1)
        .custom_formatter(|tiles, _| {
            if tiles == 0.0 { "All".into() } else { egui::emath::format_with_decimals_in_range(tiles, 0..=2) }
        })
        .custom_parser(|text| match text.trim().to_lowercase().as_str() {
            "" | "all" => Some(0.0),
            number => number.replace(',', ".").parse().ok(),
        })
        .update_while_editing(false);
    if ui
        .add_sized([FIELD_WIDTH, ui.spacing().interact_size.y], field)
        .accessible_name("Reach value")
        .changed()
    {
        ribbon.reach = (tiles > 0.0).then_some(tiles.max(*row.meta.range.start()));
    }
    if ribbon.reach.is_some() && widgets::icon_button(ui, Icon::Reset, "Reset Reach").clicked() {
        ribbon.reach = None;
    }
}

/// The handle on one `side` of the key at `key`, whose `slope` is stated over `run` tiles.
fn slope_handle(ui: &Ui, graph: &Graph, key: Pos2, side: f32, run: f64, slope: &mut f64) {
    let distance_at = |at: Pos2| graph.axis.distance_at(graph.reading(at).0);
    let tiles_per_pixel = (distance_at(key + vec2(side, 0.0)) - distance_at(key)).abs().max(1e-9);
    let scale = -graph.rect.height() / graph.top as f32 * (tiles_per_pixel / run) as f32;
    let end = key + vec2(1.0, *slope as f32 * scale).normalized() * SLOPE_HANDLE * side;
    if !graph.rect.expand(HANDLE).x_range().contains(key.x + side * SLOPE_HANDLE / 2.0) {
        return;
    }
    let handle = ui.interact(
        Rect::from_center_size(end, Vec2::splat(2.4 * HANDLE)),
        graph.id.with(("slope", side > 0.0)),
        Sense::drag(),
    );
    if let Some(position) = handle.accessible_name("Slope").interact_pointer_pos() {
        let arm = pos2(((position.x - key.x) * side).max(3.0), (position.y - key.y) * side);
        *slope = (f64::from(arm.y / arm.x / scale) * 100.0).round().clamp(-1e5, 1e5) / 100.0;
    }
    ui.painter().line_segment([key, end], Stroke::new(1.0, ui.visuals().weak_text_color()));
    ui.painter().circle_filled(end, 3.5, ui.visuals().text_color());
}
