//! The camera as numbers that a game's own can be given, and the shots that the scene keeps.

use std::ops::RangeInclusive;

use egui::{Align, Button, DragValue, Layout, Ui};

use super::PanelContext;
use super::widgets::{self, ICON_SIDE, Icon, capitalised, caption, icon_button, subheading};
use crate::camera::{Camera, FOLLOW_PITCH, turn_between};
use crate::choice::Choice;
use crate::editor::{Action, CameraMove};
use crate::scene::{CameraSettings, Parameter, Viewpoint};

pub fn show(ui: &mut Ui, cx: &mut PanelContext, shot_name: &mut String) {
    widgets::labelled(ui, "Viewpoint", |ui| {
        let names: Vec<String> = Viewpoint::NAMES.iter().map(|name| capitalised(name)).collect();
        let chosen = capitalised(cx.scene.camera.view.name());
        if let Some(index) = widgets::drop_down(ui, "viewpoint", &names, &chosen) {
            cx.act(Action::Camera(CameraMove::SetView(Viewpoint::ALL[index])));
        }
    });
    numbers(ui, &mut cx.scene.camera, &cx.editor.view().camera);
    let camera = &mut cx.scene.camera;
    if camera.view == Viewpoint::Track
        && camera.fov.is_none()
        && cx.editor.guide().view_of_art() == Some(Viewpoint::Top)
    {
        widgets::labelled(ui, "Stop at edges", |ui| {
            ui.checkbox(&mut camera.confine, "").accessible_name("Stop at edges switch");
        });
    }
    shots(ui, cx, shot_name);
}

/// `shown` is what `settings` come to.
fn numbers(ui: &mut Ui, settings: &mut CameraSettings, shown: &Camera) {
    let view = settings.view;
    settings.span = optional(ui, "camera.span", settings.span, shown.span, " tiles");
    if view == Viewpoint::Track {
        widgets::labelled(ui, "Perspective", |ui| {
            let mut is_on = settings.fov.is_some();
            if ui.checkbox(&mut is_on, "").accessible_name("Perspective switch").changed() {
                settings.fov = is_on.then_some(30.0);
            }
        });
    }
    let has_perspective = match view {
        Viewpoint::Orbit | Viewpoint::Follow => true,
        Viewpoint::Track => settings.fov.is_some(),
        Viewpoint::Top | Viewpoint::Isometric => false,
    };
    if !has_perspective {
        let yaw = turn_between(0.0, shown.yaw).to_degrees();
        let pitch = shown.pitch.to_degrees();
        let size = shown.span / 2.0;
        return caption(
            ui,
            format!("Orthographic, of size {size:.2} tiles. Pitch {pitch:.1}°, yaw {yaw:.1}°."),
        );
    }
    settings.fov = optional(ui, "camera.fov", settings.fov, shown.fov(), "°");
    // The angle is shown as it is, not as its key has it.
    let share = if view == Viewpoint::Follow { FOLLOW_PITCH } else { 1.0 };
    widgets::labelled(ui, "Pitch", |ui| {
        if let Some(pitch) = entry(ui, "Pitch", settings.pitch * share, 0.0..=90.0 * share, "°") {
            settings.pitch = (pitch / share).min(90.0);
        }
    });
    widgets::labelled(ui, "Yaw", |ui| {
        settings.yaw = entry(ui, "Yaw", settings.yaw, -360.0..=360.0, "°").unwrap_or(settings.yaw);
    });
    if shown.lens > 0.0 {
        let distance = shown.span / (2.0 * shown.lens);
        let height = distance * shown.pitch.sin();
        caption(
            ui,
            format!("The eye is {distance:.1} tiles from what it looks at, and {height:.1} above it."),
        );
    }
}

/// It answers a new value.
fn entry(ui: &mut Ui, name: &str, mut value: f64, range: RangeInclusive<f64>, unit: &str) -> Option<f64> {
    let entry = DragValue::new(&mut value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.2)
        .max_decimals(1)
        .suffix(unit)
        .update_while_editing(false);
    let entry = ui.add_sized([96.0, ui.spacing().interact_size.y], entry);
    entry.accessible_name(format!("{name} value")).changed().then_some(value)
}

/// The row of a `key` that is `automatic` unless it is `given`. It answers what is given now.
fn optional(ui: &mut Ui, key: &str, mut given: Option<f64>, automatic: f64, unit: &str) -> Option<f64> {
    let row = Parameter::find(key).expect("it is a key");
    let name = row.meta.label;
    let label = |ui: &mut Ui| ui.label(name).on_hover_text(row.help());
    widgets::row_of(ui, label, |ui| {
        let range = &row.meta.range;
        let typed = entry(ui, name, given.unwrap_or(automatic), range.clone(), unit);
        given = typed.map(|value| value.clamp(*range.start(), *range.end())).or(given);
        if given.is_some() && icon_button(ui, Icon::Reset, &format!("Reset {name}")).clicked() {
            given = None;
        }
    });
    given
}

fn shots(ui: &mut Ui, cx: &mut PanelContext, typed: &mut String) {
    subheading(ui, "Shots");
    for (name, shot) in &cx.editor.scene().output.shots.0 {
        ui.horizontal(|ui| {
            let width = ui.available_width() - ICON_SIDE - ui.spacing().item_spacing.x;
            let note = format!("{}, {:.0}%", shot.camera.view.name(), shot.progress * 100.0);
            let button = Button::new(name.as_str()).right_text(note).truncate();
            if ui.add_sized([width, ui.spacing().interact_size.y], button).clicked() {
                cx.act(Action::ShowShot(name.clone()));
            }
            if icon_button(ui, Icon::Close, &format!("Forget {name}")).clicked() {
                cx.scene.output.shots.0.remove(name);
            }
        });
    }
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let name = typed.trim().to_owned();
            let verb = if cx.scene.output.shots.0.contains_key(&name) { "Replace shot" } else { "Keep shot" };
            let button = ui.add_enabled(!name.is_empty(), Button::new(verb));
            let field =
                egui::TextEdit::singleline(typed).hint_text("Name").desired_width(ui.available_width());
            let field = ui.add(field).accessible_name("Name of the shot");
            let is_entered = widgets::is_entered(&field);
            if (button.clicked() || is_entered) && !name.is_empty() {
                cx.act(Action::KeepShot(name));
                typed.clear();
            }
        });
    });
}
