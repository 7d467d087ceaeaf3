//! Small controls that several panels use.

use std::ops::RangeInclusive;

use egui::{
    Button, Event, PointerButton, Rect, Response, RichText, Sense, Shape, Slider, Stroke, Ui, Vec2,
    WidgetInfo, vec2,
};

use crate::picture::Picture;

pub const LABEL_WIDTH: f32 = 96.0;
pub const ICON_SIDE: f32 = 22.0;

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
    let painter = ui.painter();
    let visuals = ui.style().interact(&response);
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, visuals.corner_radius, visuals.bg_fill);
    }
    let color = visuals.text_color();
    let at = |x: f32, y: f32| rect.center() + vec2(x, y);
    let triangle = |corners: [(f32, f32); 3]| {
        painter.add(Shape::convex_polygon(corners.map(|(x, y)| at(x, y)).into(), color, Stroke::NONE));
    };
    let bar = |x: f32, width: f32| {
        painter.rect_filled(Rect::from_min_max(at(x, -6.0), at(x + width, 6.0)), 1.0, color);
    };
    match icon {
        Icon::Play => triangle([(-4.0, -7.0), (7.0, 0.0), (-4.0, 7.0)]),
        Icon::Pause => {
            bar(-5.0, 3.5);
            bar(1.5, 3.5);
        }
        Icon::Restart => {
            bar(-6.0, 2.5);
            triangle([(6.0, -6.0), (6.0, 6.0), (-3.0, 0.0)]);
        }
        Icon::Reset => {
            let arc = (0..=14).map(|step| rect.center() + Vec2::angled(-2.4 + step as f32 * 0.37) * 4.8);
            painter.line(arc.collect(), Stroke::new(1.3, color));
            triangle([(-6.2, -6.2), (-1.4, -1.6), (-6.2, -1.2)]);
        }
        Icon::Close => {
            for y in [-4.0, 4.0] {
                painter.line_segment([at(-4.0, y), at(4.0, -y)], Stroke::new(1.4, color));
            }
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

/// A button as wide as the panel.
pub fn wide_button(ui: &mut Ui, name: &str) -> bool {
    segments(ui, &[name], None).is_some()
}

/// A button as wide as the panel, for one item of a list, with a `note` on its right.
pub fn list_button(ui: &mut Ui, name: impl Into<RichText>, note: impl Into<RichText>) -> Response {
    ui.add(Button::new(name.into()).right_text(note.into()).min_size(vec2(ui.available_width(), 0.0)))
}

/// Buttons of equal width in a row, of which one is chosen. It answers the index of one that is clicked.
pub fn segments(ui: &mut Ui, names: &[impl AsRef<str>], chosen: Option<usize>) -> Option<usize> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let width = ((ui.available_width() + 2.0) / names.len() as f32 - 2.0).floor();
        for (index, name) in names.iter().enumerate() {
            let button = Button::new(RichText::new(name.as_ref()).size(12.5)).selected(chosen == Some(index));
            if ui.add_sized([width, ui.spacing().interact_size.y], button).clicked() {
                clicked = Some(index);
            }
        }
    });
    clicked
}

/// A drop-down list of `names`. It answers the index of one that is clicked.
pub fn drop_down(ui: &mut Ui, id: &str, names: &[impl AsRef<str>], chosen: &str) -> Option<usize> {
    let mut clicked = None;
    let list = egui::ComboBox::from_id_salt(id).selected_text(chosen).width(ui.available_width()).truncate();
    list.show_ui(ui, |ui| {
        for (index, name) in names.iter().enumerate() {
            if ui.selectable_label(name.as_ref() == chosen, name.as_ref()).clicked() {
                clicked = Some(index);
            }
        }
    });
    clicked
}

/// A slider without a number, in steps of `step`, or in none if that is zero. It answers a new value.
pub fn slider(
    ui: &mut Ui,
    name: &str,
    value: f64,
    range: RangeInclusive<f64>,
    step: f64,
    width: f32,
) -> (Response, Option<f64>) {
    ui.spacing_mut().slider_width = width;
    let mut slid = value;
    let slider =
        Slider::new(&mut slid, range.clone()).show_value(false).clamping(egui::SliderClamping::Edits);
    let response = ui.add(slider.step_by(step).smart_aim(step > 0.0)).accessible_name(name);
    if let Some(share) = click_within_frame(ui, &response) {
        slid = egui::lerp(range, f64::from(share));
    } else if !response.changed() {
        return (response, None);
    }
    let stepped = if step > 0.0 { (slid / step).round() / (1.0 / step) } else { slid };
    (response, Some(stepped))
}

/// How far along a slider's track a click was that began and ended within this frame. egui's slider follows only
/// a button that is still down.
fn click_within_frame(ui: &Ui, track: &Response) -> Option<f32> {
    let visible = track.interact_rect;
    let mut is_pressed = false;
    let mut released_at = None;
    for event in ui.input(|input| input.events.clone()) {
        let Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } = event else {
            continue;
        };
        if pressed {
            let is_uncovered = ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id());
            is_pressed = visible.contains(pos) && is_uncovered && track.enabled();
        } else if is_pressed {
            released_at = Some(pos.x);
        }
    }
    Some(egui::remap_clamp(released_at?, track_of(track.rect), 0.0..=1.0))
}

/// Where the middle of the handle of a `slider` can be.
pub fn track_of(slider: Rect) -> egui::Rangef {
    slider.x_range().shrink(slider.height() / 2.5)
}

/// A choice among `options` for `value`.
pub fn choose<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    let names: Vec<&str> = options.iter().map(|(_, name)| *name).collect();
    if let Some(index) = segments(ui, &names, options.iter().position(|(option, _)| option == value)) {
        *value = options[index].0;
    }
}

/// Whether typing in `field` has just been ended with Enter.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

pub fn capitalised(name: &str) -> String {
    let (first, rest) = name.split_at(name.ceil_char_boundary(1));
    first.to_uppercase() + &rest.replace(['-', '_'], " ")
}

pub fn image(picture: &Picture) -> egui::ColorImage {
    egui::ColorImage::from_rgba_unmultiplied([picture.width as usize, picture.height as usize], &picture.rgba)
}

pub fn texture(context: &egui::Context, name: &str, picture: &Picture) -> egui::TextureHandle {
    context.load_texture(name, image(picture), egui::TextureOptions::LINEAR)
}

/// Carries a band of colour on to `ends`.
pub fn extend_strip(mesh: &mut egui::Mesh, ends: [egui::Pos2; 2], color: egui::Color32) {
    for end in ends {
        mesh.colored_vertex(end, color);
    }
    if let Some(first) = (mesh.vertices.len() as u32).checked_sub(4) {
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first + 1, first + 2, first + 3);
    }
}

/// A row with a name on the left, and `content` in what is left.
pub fn labelled(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    row_of(ui, |ui| ui.label(name), content);
}

/// The same, with a name that `name` draws.
pub fn row_of(ui: &mut Ui, name: impl FnOnce(&mut Ui) -> Response, content: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let name = name(ui);
        ui.add_space((LABEL_WIDTH - name.rect.width() - ui.spacing().item_spacing.x).max(0.0));
        ui.label_inputs_by(name.id, content);
    });
}

/// What is being typed into a [`text_entry`], and why it was refused.
#[derive(Clone)]
struct Typing {
    text: String,
    error: Option<String>,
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
    let earlier: Option<Typing> = ui.data(|data| data.get_temp(id));
    let was_typing = earlier.is_some();
    let mut typing = earlier.unwrap_or(Typing { text: current, error: None });
    ui.vertical(|ui| {
        ui.set_max_width(width);
        let field = egui::TextEdit::singleline(&mut typing.text).hint_text("auto").desired_width(width);
        let field = ui.add(field).accessible_name(format!("{name} text"));
        if field.lost_focus() && was_typing {
            typing.error = take(&typing.text).err();
        }
        if let Some(error) = &typing.error {
            ui.colored_label(ui.visuals().error_fg_color, RichText::new(error).small());
        }
        if field.changed() || was_typing && (field.has_focus() || typing.error.is_some()) {
            ui.data_mut(|data| data.insert_temp(id, typing));
        } else {
            ui.data_mut(|data| data.remove::<Typing>(id));
        }
    });
}
