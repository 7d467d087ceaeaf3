//! Small controls that several panels use. Those for scene keys are built from the parameter table.

use egui::{
    Align, Button, DragValue, Layout, Rect, Response, RichText, Sense, Shape, Slider, Stroke, Ui, Vec2,
    WidgetInfo, vec2,
};
use toml::Value;

use crate::picture::Picture;
use crate::scene::{Control, Parameter, Scene};
use crate::style::Rgb;

const LABEL_WIDTH: f32 = 92.0;
const NUMBER_WIDTH: f32 = 52.0;
const ICON_SIDE: f32 = 22.0;

#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    Pause,
    Restart,
    Reset,
    Close,
}

/// A button that is drawn rather than written. `name` is its tooltip and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(ICON_SIDE), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Button, ui.is_enabled(), name));
    let (painter, visuals) = (ui.painter(), ui.style().interact(&response));
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, visuals.corner_radius, visuals.bg_fill);
    }
    let (color, at) = (visuals.text_color(), |x: f32, y: f32| rect.center() + vec2(x, y));
    let triangle = |corners: [(f32, f32); 3]| {
        painter.add(Shape::convex_polygon(corners.map(|(x, y)| at(x, y)).into(), color, Stroke::NONE))
    };
    let bar = |x: f32, width: f32| {
        painter.rect_filled(Rect::from_min_max(at(x, -6.0), at(x + width, 6.0)), 1.0, color)
    };
    match icon {
        Icon::Play => _ = triangle([(-4.0, -7.0), (7.0, 0.0), (-4.0, 7.0)]),
        Icon::Pause => _ = [bar(-5.0, 3.5), bar(1.5, 3.5)],
        Icon::Restart => _ = [bar(-6.0, 2.5), triangle([(6.0, -6.0), (6.0, 6.0), (-3.0, 0.0)])],
        Icon::Reset => {
            let arc = (0..=14).map(|step| rect.center() + Vec2::angled(-2.4 + step as f32 * 0.37) * 4.8);
            _ = [
                painter.line(arc.collect(), Stroke::new(1.3, color)),
                triangle([(-6.2, -6.2), (-1.4, -1.6), (-6.2, -1.2)]),
            ];
        }
        Icon::Close => {
            _ = [-4.0, 4.0]
                .map(|y| painter.line_segment([at(-4.0, y), at(4.0, -y)], Stroke::new(1.4, color)));
        }
    }
    response.on_hover_text(name)
}

pub fn caption(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().weak());
}

pub fn subheading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}

/// A padded column that scrolls.
pub fn column(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| egui::Frame::new().inner_margin(14).show(ui, content));
}

/// Buttons of equal width in a row, of which one is chosen. It answers the index of one that is clicked.
pub fn segments(ui: &mut Ui, names: &[impl AsRef<str>], chosen: Option<usize>) -> Option<usize> {
    let row = ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 2.0);
        let size = vec2(
            ((ui.available_width() + 2.0) / names.len() as f32 - 2.0).floor(),
            ui.spacing().interact_size.y,
        );
        let mut clicked = |index: usize| {
            ui.add_sized(
                size,
                Button::new(RichText::new(names[index].as_ref()).size(12.5)).selected(chosen == Some(index)),
            )
            .clicked()
        };
        (0..names.len()).filter(|&index| clicked(index)).last()
    });
    row.inner
}

/// A choice among `options` for `value`.
pub fn choose<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    let names: Vec<&str> = options.iter().map(|(_, name)| *name).collect();
    if let Some(index) = segments(ui, &names, options.iter().position(|(option, _)| option == value)) {
        *value = options[index].0;
    }
}

pub fn capitalised(name: &str) -> String {
    let (first, rest) = name.split_at(name.ceil_char_boundary(1));
    first.to_uppercase() + &rest.replace(['-', '_'], " ")
}

pub fn texture(context: &egui::Context, name: &str, picture: &Picture) -> egui::TextureHandle {
    let image = egui::ColorImage::from_rgba_unmultiplied(
        [picture.width as usize, picture.height as usize],
        &picture.rgba,
    );
    context.load_texture(name, image, egui::TextureOptions::LINEAR)
}

/// Carries a band of colour on to `ends`.
pub fn extend_strip(mesh: &mut egui::Mesh, ends: [egui::Pos2; 2], color: egui::Color32) {
    ends.into_iter().for_each(|end| mesh.colored_vertex(end, color));
    if let Some(first) = (mesh.vertices.len() as u32).checked_sub(4) {
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first + 1, first + 2, first + 3);
    }
}

pub fn parameter(key: &str) -> &'static Parameter {
    Parameter::find(key).expect("panels name keys of the table")
}

fn label(ui: &mut Ui, row: &Parameter) -> Response {
    ui.label(row.label).on_hover_ui(|ui| {
        ui.label(row.help());
        caption(ui, row.key);
    })
}

/// A row with a name on the left, and `content` in what is left.
pub fn labelled(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    row_of(ui, |ui| ui.label(name), content);
}

fn row_of(ui: &mut Ui, name: impl FnOnce(&mut Ui) -> Response, content: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let name = name(ui);
        ui.add_space((LABEL_WIDTH - name.rect.width() - ui.spacing().item_spacing.x).max(0.0));
        ui.label_inputs_by(name.id, content);
    });
}

/// A button that restores the default, while there is something to restore.
pub fn reset_button(ui: &mut Ui, scene: &mut Scene, row: &Parameter) {
    let defaults = Scene::default();
    let changed = row.differs(scene, &defaults);
    let button = ui.scope(|ui| {
        if !changed {
            ui.set_invisible();
        }
        icon_button(ui, Icon::Reset, &format!("Reset {}", row.label))
    });
    if button.inner.clicked() {
        row.copy(&defaults, scene);
    }
}

/// A number of the scene, for a slider and for typing.
struct Number<'a> {
    scene: &'a mut Scene,
    row: &'static Parameter,
}

impl Number<'_> {
    /// Reads it, after writing `new` if there is one. The table refuses what is out of range.
    fn access(&mut self, new: Option<f64>) -> f64 {
        if let Some(new) = new {
            _ = self.row.set(
                self.scene,
                &Value::Float(if self.row.control == Control::Whole { new.round() } else { new }),
            );
        }
        self.row
            .get(self.scene)
            .and_then(|value| value.as_float().or(value.as_integer().map(|whole| whole as f64)))
            .unwrap_or_default()
    }

    fn decimals(&self) -> std::ops::RangeInclusive<usize> {
        if self.row.control == Control::Whole { 0..=0 } else { 2..=4 }
    }

    fn entry(&mut self, ui: &mut Ui) {
        let (range, decimals, speed) = (
            self.row.range.clone(),
            self.decimals(),
            if self.row.control == Control::Whole { 0.2 } else { 0.01 },
        );
        let name = format!("{} value", self.row.label);
        let entry = DragValue::from_get_set(|new| self.access(new))
            .range(range)
            .speed(speed)
            .custom_parser(|text| text.trim().replace(',', ".").parse().ok())
            .update_while_editing(false);
        let entry = entry.custom_formatter(move |value, _| {
            egui::emath::format_with_decimals_in_range(value, decimals.clone())
        });
        ui.add_sized([NUMBER_WIDTH, ui.spacing().interact_size.y], entry).accessible_name(name);
    }

    fn slider(&mut self, ui: &mut Ui, width: f32) {
        let (row, decimals) = (self.row, *self.decimals().start());
        ui.spacing_mut().slider_width = width;
        let slider = Slider::from_get_set(row.usual.clone(), |new| self.access(new))
            .show_value(false)
            .max_decimals(decimals);
        let slider =
            slider.clamping(egui::SliderClamping::Edits).step_by(if decimals == 0 { 1.0 } else { 0.01 });
        ui.add(slider).accessible_name(format!("{} slider", row.label)).on_hover_text(row.help());
    }
}

/// One of the main sliders: its name and value above, and the whole width to drag in.
pub fn headline_slider(ui: &mut Ui, scene: &mut Scene, key: &str) {
    let mut number = Number { scene, row: parameter(key) };
    ui.horizontal(|ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(15.0));
        label(ui, number.row);
        ui.style_mut().override_font_id = None;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            number.entry(ui);
            reset_button(ui, number.scene, number.row);
        });
    });
    ui.add_space(-4.0);
    number.slider(ui, ui.available_width());
}

/// The control that suits each of `keys`.
pub fn settings(ui: &mut Ui, scene: &mut Scene, keys: &[&str]) {
    for row in keys.iter().map(|key| parameter(key)) {
        ui.push_id(row.key, |ui| row_of(ui, |ui| label(ui, row), |ui| control(ui, scene, row)));
    }
}

fn control(ui: &mut Ui, scene: &mut Scene, row: &'static Parameter) {
    let value = row.get(scene);
    let text = value.as_ref().and_then(Value::as_str).unwrap_or_default();
    let new: Option<Value> = match row.control {
        Control::Number | Control::Whole => {
            let mut number = Number { scene, row };
            if row.usual.end() - row.usual.start() <= 100.0 {
                number.slider(
                    ui,
                    ui.available_width() - NUMBER_WIDTH - ICON_SIDE - 2.0 * ui.spacing().item_spacing.x,
                );
            }
            number.entry(ui);
            return reset_button(ui, scene, row);
        }
        Control::Switch => {
            let mut on = value.as_ref().and_then(Value::as_bool).unwrap_or_default();
            ui.checkbox(&mut on, "")
                .accessible_name(format!("{} switch", row.label))
                .on_hover_text(row.help())
                .changed()
                .then_some(on.into())
        }
        Control::Choice(names) if names.concat().len() <= 19 => {
            let shown: Vec<String> = names.iter().map(|name| capitalised(name)).collect();
            segments(ui, &shown, names.iter().position(|name| *name == text)).map(|index| names[index].into())
        }
        Control::Choice(names) => {
            let list = egui::ComboBox::from_id_salt(row.key)
                .selected_text(capitalised(text))
                .width(ui.available_width());
            let picked = list.show_ui(ui, |ui| {
                names
                    .iter()
                    .filter(|name| ui.selectable_label(**name == text, capitalised(name)).clicked())
                    .last()
            });
            picked.inner.flatten().map(|&name| name.into())
        }
        Control::Color => {
            let mut color = text.parse().unwrap_or(Rgb([0; 3]));
            super::color::edit(ui, &mut color);
            Some(color.to_string().into())
        }
        Control::Typed => {
            let assign =
                |text: &str| scene.assign(&format!("{}={text}", row.key)).map_err(|error| error.to_string());
            let shown = value.map(|value| value.to_string()).unwrap_or_default();
            return text_entry(ui, row.label, shown, ui.available_width(), assign);
        }
    };
    new.into_iter().for_each(|value| _ = row.set(scene, &value));
}

/// A field that shows `current`, and gives what is typed to `take` when it is left.
pub fn text_entry(
    ui: &mut Ui,
    name: &str,
    current: String,
    width: f32,
    take: impl FnOnce(&str) -> Result<(), String>,
) {
    let id = ui.make_persistent_id(name);
    // What is being typed, and why it was refused.
    let held: Option<(String, Option<String>)> = ui.data(|data| data.get_temp(id));
    let (mut text, mut refusal) = held.clone().unwrap_or((current, None));
    ui.vertical(|ui| {
        ui.set_max_width(width);
        let field = ui
            .add(egui::TextEdit::singleline(&mut text).hint_text("auto").desired_width(width))
            .accessible_name(format!("{name} text"));
        if field.lost_focus() && held.is_some() {
            refusal = take(&text).err();
        }
        refusal.iter().for_each(|cause| {
            _ = ui.colored_label(ui.visuals().error_fg_color, RichText::new(cause).small());
        });
        let is_held = field.changed() || held.is_some() && (field.has_focus() || refusal.is_some());
        ui.data_mut(|data| {
            if is_held {
                _ = data.insert_temp(id, (text, refusal));
            } else {
                data.remove::<(String, Option<String>)>(id);
            }
        });
    });
}
