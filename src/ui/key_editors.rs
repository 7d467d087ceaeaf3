//! The editors for colour, opacity and width keys.

use egui::{Color32, DragValue, Id, Mesh, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, pos2, vec2};

use super::widgets::{self, Icon};
use crate::limits::KEYS;
use crate::scene::{Parameter, RibbonSettings};
use crate::style::{Key, Keys, Rgb, Width};
use crate::theme::{self, ACCENT};

const HANDLE: f32 = 6.0;
const STEPS: u32 = 140;
/// How far from its key the handle of a slope is.
const SLOPE_HANDLE: f32 = 26.0;

/// An area in which `t` runs from left to right, and values from 0 at the bottom to `top`.
struct Graph {
    rect: Rect,
    top: f64,
    response: Response,
    id: Id,
}

impl Graph {
    fn new(ui: &mut Ui, name: &str, height: f32, top: f64) -> Self {
        let (outer, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        ui.painter().rect_filled(outer, 6.0, ui.visuals().extreme_bg_color);
        Self {
            rect: outer.shrink(HANDLE + 2.0),
            top,
            response: response.accessible_name(format!("{name} keys")),
            id: Id::unique(name),
        }
    }

    fn position(&self, t: f64, value: f64) -> Pos2 {
        self.rect.lerp_inside(vec2(t as f32, 1.0 - (value / self.top).min(1.0) as f32))
    }

    /// The `t` and the value at `position`, to a hundredth.
    fn reading(&self, position: Pos2) -> (f64, f64) {
        let share = (self.rect.clamp(position) - self.rect.min) / self.rect.size();
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        (rounded(share.x.into()), rounded(f64::from(1.0 - share.y) * self.top))
    }

    /// Fills it up to the height and with the colour that `sample` gives for each `t`.
    fn fill(&self, ui: &Ui, sample: impl Fn(f64) -> (f64, Color32)) -> Vec<Pos2> {
        let mut mesh = Mesh::default();
        let mut outline = Vec::new();
        for step in 0..=STEPS {
            let t = f64::from(step) / f64::from(STEPS);
            let (value, color) = sample(t);
            outline.push(self.position(t, value));
            widgets::extend_strip(&mut mesh, [value, 0.0].map(|height| self.position(t, height)), color);
        }
        ui.painter().add(mesh);
        outline
    }

    fn curve(&self, ui: &Ui, value_at: impl Fn(f64) -> f64) {
        let outline = self.fill(ui, |t| (value_at(t), ACCENT.gamma_multiply(0.22)));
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
        let mut keys = keys.to_vec();
        let mut chosen = ui.data(|data| data.get_temp::<usize>(self.id)).unwrap_or(0).min(keys.len() - 1);
        if self.response.clicked()
            && keys.len() < KEYS
            && let Some(position) = self.response.interact_pointer_pos()
        {
            let (t, height) = self.reading(position);
            chosen = keys.partition_point(|key| key.t <= t);
            keys.insert(chosen, Key { t, value: value_at(t) });
            set_height(&mut keys[chosen].value, height);
        }
        let mut removed = None;
        for index in 0..keys.len() {
            let (height, color) = appearance(keys[index].value);
            let centre = self.position(keys[index].t, height);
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
                    let (t, height) = self.reading(position);
                    keys[chosen].t = t;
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
        ui.horizontal(|ui| {
            ui.add(number(&mut keys[chosen].t, "at ").range(0.0..=1.0));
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
            keys.iter().enumerate().filter(|&(index, other)| (other.t, index) < (key.t, chosen)).count()
        };
        ui.data_mut(|data| data.insert_temp(self.id, keys.get(chosen).map_or(chosen, rank)));
        Keys::new(keys.into_iter().map(|key| (key.t, key.value)))
    }
}

fn number<'a>(value: &'a mut f64, prefix: &str) -> DragValue<'a> {
    DragValue::new(value).speed(0.005).max_decimals(3).prefix(prefix.to_owned()).update_while_editing(false)
}

pub fn colors(ui: &mut Ui, ribbon: &mut RibbonSettings) {
    let graph = Graph::new(ui, "Colour", 40.0, 1.0);
    let color_at = |t| Rgb::from(ribbon.color_at(t));
    graph.fill(ui, |t| (1.0, theme::color(color_at(t))));
    let details = |ui: &mut Ui, _, key: &mut Key<Rgb>| super::color::edit(ui, &mut key.value);
    ribbon.colors =
        graph.edit(ui, &ribbon.colors, |color| (0.5, theme::color(color)), |_, _| (), color_at, details);
}

pub fn opacity(ui: &mut Ui, ribbon: &mut RibbonSettings) {
    let graph = Graph::new(ui, "Opacity", 56.0, 1.0);
    graph.curve(ui, |t| ribbon.opacity_at(t));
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

pub fn width(ui: &mut Ui, ribbon: &mut RibbonSettings, row: &Parameter) {
    let curve = &ribbon.width_curve;
    let highest = curve.iter().map(|key| key.value.factor).fold(2.0, f64::max);
    let graph = Graph::new(ui, "Width", 92.0, highest.ceil());
    graph.curve(ui, |t| curve.value_at(t));
    let details = |ui: &mut Ui, index: usize, key: &mut Key<Width>| {
        ui.add(number(&mut key.value.factor, "× ").range(row.meta.range.clone()));
        let mut is_curved = key.value.slopes.is_some();
        if ui
            .toggle_value(&mut is_curved, "Tangents")
            .on_hover_text("Bend the curve through this key, and drag its two tangent handles")
            .changed()
        {
            let [into, out] = curve.slopes(index.min(curve.len() - 1));
            key.value.slopes = is_curved.then_some([into.midpoint(out).clamp(-100.0, 100.0); 2]);
        }
        let centre = graph.position(key.t, key.value.factor);
        for (slope, side) in key.value.slopes.iter_mut().flatten().zip([-1.0, 1.0]) {
            slope_handle(ui, &graph, centre, side, slope);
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

fn slope_handle(ui: &Ui, graph: &Graph, key: Pos2, side: f32, slope: &mut f64) {
    let scale = -graph.rect.height() / graph.top as f32 / graph.rect.width();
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
