//! The control of each scene key, made from its row in the table.

use egui::{Align, Button, DragValue, Layout, Response, RichText, Ui};
use toml::Value;

use super::file_picker::Purpose;
use super::widgets::{self, ICON_SIDE, Icon, capitalised, caption, icon_button, row_of, subheading};
use super::{PanelContext, art, color, key_editors, terrain};
use crate::editor::{Action, Openable};
use crate::scene::{Control, Group, PARAMETERS, Parameter, Scene, WallDisplay};
use crate::style::{Rgb, TextureSource};
use crate::theme;

const NUMBER_WIDTH: f32 = 52.0;
/// A wider range is typed, not slid.
const WIDEST_SLIDER: f64 = 100.0;
/// Choices with more letters than this do not fit side by side.
const MOST_LETTERS_IN_A_ROW: usize = 19;

/// The control of each key in `group` that has an effect in this scene.
pub fn group(ui: &mut Ui, cx: &mut PanelContext, group: Group) {
    for row in PARAMETERS.iter().filter(|row| row.meta.group == group) {
        if (row.meta.applies)(&cx.scene) {
            ui.push_id(row.key, |ui| key(ui, cx, row));
        }
    }
}

fn key(ui: &mut Ui, cx: &mut PanelContext, row: &'static Parameter) {
    let level = &cx.editor.guide().world.level;
    let is_on_art = cx.editor.guide().has_art();
    match (row.key, row.control) {
        ("map.level", _) => levels(ui, cx, row, &level.levels),
        ("stage.walls", _) if !is_on_art => {}
        ("stage.wall_height", _) if is_on_art && cx.scene.stage.walls != WallDisplay::Raised => {}
        ("stage.grid", _) if is_on_art && cx.scene.stage.walls != WallDisplay::Overlay => {}
        ("stage.backdrop", _) => row_of(ui, |ui| label(ui, row), |ui| art::backdrop(ui, cx)),
        ("map.void", _) if !level.void.has_walls() => {}
        (_, Control::Gradient | Control::OpacityCurve | Control::WidthCurve) => {
            subheading(ui, row.meta.label);
            let line = cx.editor.guide().line.as_deref().ok();
            match row.control {
                Control::Gradient => key_editors::colors(ui, &mut cx.scene.ribbon, line),
                Control::OpacityCurve => key_editors::opacity(ui, &mut cx.scene.ribbon, line),
                _ => key_editors::width(ui, &mut cx.scene.ribbon, line, row),
            }
        }
        ("map.costs" | "map.heights", _) => terrain::table(ui, cx, row),
        ("map.cost_file" | "map.height_file", _) => {
            row_of(ui, |ui| label(ui, row), |ui| terrain::file_of(ui, cx, row));
        }
        ("ribbon.reach", _) => {
            row_of(ui, |ui| label(ui, row), |ui| key_editors::reach(ui, &mut cx.scene.ribbon, row));
        }
        (_, Control::Number | Control::Whole) if row.meta.group == Group::Main => {
            main_slider(ui, &mut cx.scene, row);
        }
        (_, Control::Choice(_)) if row.meta.group == Group::Main => {
            ui.scope(|ui| {
                ui.spacing_mut().interact_size.y = 28.0;
                control(ui, cx, row);
            });
            ui.add_space(6.0);
        }
        _ => row_of(ui, |ui| label(ui, row), |ui| control(ui, cx, row)),
    }
}

fn label(ui: &mut Ui, row: &Parameter) -> Response {
    ui.label(row.meta.label).on_hover_ui(|ui| {
        ui.label(row.help());
        caption(ui, row.key);
    })
}

/// Stores `value`, unless it is out of range.
fn store(scene: &mut Scene, row: &Parameter, value: impl Into<Value>) {
    _ = row.set(scene, &value.into());
}

/// What goes beside a key's label.
fn control(ui: &mut Ui, cx: &mut PanelContext, row: &'static Parameter) {
    let value = row.get(&cx.scene);
    let text = value.as_ref().and_then(Value::as_str).unwrap_or_default();
    let scene = &mut cx.scene;
    match row.control {
        Control::Number | Control::Whole => {
            if row.meta.slider.end() - row.meta.slider.start() <= WIDEST_SLIDER {
                let width =
                    ui.available_width() - NUMBER_WIDTH - ICON_SIDE - 2.0 * ui.spacing().item_spacing.x;
                slider(ui, scene, row, width);
            }
            number_entry(ui, scene, row);
            reset_button(ui, scene, row);
        }
        Control::Switch => {
            let mut is_on = value.as_ref().and_then(Value::as_bool).unwrap_or_default();
            let switch = ui.checkbox(&mut is_on, "").accessible_name(format!("{} switch", row.meta.label));
            if switch.on_hover_text(row.help()).changed() {
                store(scene, row, is_on);
            }
        }
        Control::Choice(names) => {
            let shown: Vec<String> = names.iter().map(|name| capitalised(name)).collect();
            let clicked = if row.meta.group == Group::Main || names.concat().len() <= MOST_LETTERS_IN_A_ROW {
                widgets::segments(ui, &shown, names.iter().position(|name| *name == text))
            } else {
                widgets::drop_down(ui, row.key, &shown, &capitalised(text))
            };
            if let Some(index) = clicked {
                store(scene, row, names[index]);
            }
        }
        Control::Color => {
            let mut color = text.parse().unwrap_or(Rgb([0; 3]));
            color::edit(ui, &mut color);
            store(scene, row, color.to_string());
        }
        Control::Texture => texture(ui, cx),
        Control::Typed if row.key == "map.size" => {
            for (side, name, suffix) in [
                (&mut scene.map.size.x, "Map width", " wide"),
                (&mut scene.map.size.y, "Map height", " high"),
            ] {
                ui.add(DragValue::new(side).range(row.meta.range.clone()).suffix(suffix))
                    .accessible_name(name);
            }
        }
        Control::Typed | Control::Gradient | Control::OpacityCurve | Control::WidthCurve => {
            let assign =
                |text: &str| scene.assign(&format!("{}={text}", row.key)).map_err(|error| error.to_string());
            let shown = value.map(|value| value.to_string()).unwrap_or_default();
            widgets::text_entry(ui, row.meta.label, shown, ui.available_width(), assign);
        }
    }
}

fn number(scene: &Scene, row: &Parameter) -> f64 {
    match row.get(scene) {
        Some(Value::Float(number)) => number,
        Some(Value::Integer(whole)) => whole as f64,
        _ => 0.0,
    }
}

fn slider(ui: &mut Ui, scene: &mut Scene, row: &Parameter, width: f32) {
    let step = if row.control == Control::Whole { 1.0 } else { 0.01 };
    let name = format!("{} slider", row.meta.label);
    let (response, slid) =
        widgets::slider(ui, &name, number(scene, row), row.meta.slider.clone(), step, width);
    response.on_hover_text(row.help());
    if let Some(slid) = slid {
        store(scene, row, slid);
    }
}

fn number_entry(ui: &mut Ui, scene: &mut Scene, row: &Parameter) {
    let is_whole = row.control == Control::Whole;
    let decimals = if is_whole { 0..=0 } else { 2..=4 };
    let mut value = number(scene, row);
    let entry = DragValue::new(&mut value)
        .range(row.meta.range.clone())
        .speed(if is_whole { 0.2 } else { 0.01 })
        .custom_parser(|text| text.trim().replace(',', ".").parse().ok())
        .custom_formatter(move |value, _| egui::emath::format_with_decimals_in_range(value, decimals.clone()))
        .update_while_editing(false);
    let entry = ui.add_sized([NUMBER_WIDTH, ui.spacing().interact_size.y], entry);
    if entry.accessible_name(format!("{} value", row.meta.label)).changed() {
        store(scene, row, if is_whole { value.round() } else { value });
    }
}

/// A button that restores the default, while there is something to restore.
fn reset_button(ui: &mut Ui, scene: &mut Scene, row: &Parameter) {
    let defaults = Scene::default();
    ui.scope(|ui| {
        if !row.differs(scene, &defaults) {
            ui.set_invisible();
        }
        if icon_button(ui, Icon::Reset, &format!("Reset {}", row.meta.label)).clicked() {
            row.copy(&defaults, scene);
        }
    });
}

/// A slider of the first screen: its name and value above, and the whole width to drag in.
fn main_slider(ui: &mut Ui, scene: &mut Scene, row: &Parameter) {
    ui.horizontal(|ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(15.0));
        label(ui, row);
        ui.style_mut().override_font_id = None;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            number_entry(ui, scene, row);
            reset_button(ui, scene, row);
        });
    });
    ui.add_space(-4.0);
    slider(ui, scene, row, ui.available_width());
    if row.key == "curve.alpha" {
        named_alphas(ui, &mut scene.curve.alpha);
    }
    ui.add_space(6.0);
}

/// The three alphas with names, each under its place on the slider.
fn named_alphas(ui: &mut Ui, alpha: &mut f64) {
    ui.add_space(-8.0);
    let (rect, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 20.0), egui::Sense::hover());
    for (name, named, align) in
        [("Uniform", 0.0, Align::Min), ("Centripetal", 0.5, Align::Center), ("Chordal", 1.0, Align::Max)]
    {
        let color = if *alpha == named { theme::ACCENT } else { ui.visuals().weak_text_color() };
        let mut place = ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::top_down(align)));
        let button = place.add(Button::new(RichText::new(name).small().color(color)).frame(false));
        if button.on_hover_text(format!("Alpha {named}")).clicked() {
            *alpha = named;
        }
    }
}

fn texture(ui: &mut Ui, cx: &mut PanelContext) {
    ui.vertical(|ui| {
        let chosen = match &cx.scene.ribbon.texture {
            None => 0,
            Some(TextureSource::Arrow) => 1,
            Some(TextureSource::File(_) | TextureSource::Embedded(_)) => 2,
        };
        match widgets::segments(ui, &["None", "Arrow", "PNG…"], Some(chosen)) {
            Some(0) => cx.scene.ribbon.texture = None,
            Some(1) => cx.scene.ribbon.texture = Some(TextureSource::Arrow),
            Some(_) => cx.choose_file(Purpose::Texture),
            None => {}
        }
        if let Some(own) =
            cx.scene.ribbon.texture.as_ref().filter(|&texture| *texture != TextureSource::Arrow)
        {
            caption(ui, own.name());
        }
    });
}

/// A list of the `names` of the file's levels, if there is a choice.
fn levels(ui: &mut Ui, cx: &mut PanelContext, row: &Parameter, names: &[String]) {
    if names.len() < 2 {
        return;
    }
    let given = row.get(&cx.scene).and_then(|value| value.as_str().map(str::to_owned));
    let current = given.as_deref().unwrap_or(&names[0]);
    let mut clicked = None;
    row_of(ui, |ui| label(ui, row), |ui| clicked = widgets::drop_down(ui, row.key, names, current));
    let Some(name) = clicked.map(|index| names[index].as_str()).filter(|&name| name != current) else {
        return;
    };
    // Stops, painted cells and files of cells belong to the level that they were placed on.
    let mut scene = cx.scene.on_map(cx.scene.map.unpainted());
    scene.map.cost_file = None;
    scene.map.height_file = None;
    store(&mut scene, row, name);
    if cx.scene.map.holds_walls() {
        cx.act(Action::Open(Openable::Map(Box::new(scene.map)).into()));
    } else {
        cx.scene = scene;
    }
}
