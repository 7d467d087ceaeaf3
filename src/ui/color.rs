//! Choosing a colour: by hue, saturation and brightness, or by typing it.

use egui::ecolor::HsvaGamma;
use egui::{Button, Color32, Mesh, Popup, PopupCloseBehavior, Sense, Ui, vec2};

use super::widgets::text_entry;
use crate::style::Rgb;
use crate::theme;

const SHADES: u32 = 36;

/// A swatch that opens a picker, and a field for `#rrggbb`.
pub fn edit(ui: &mut Ui, color: &mut Rgb) {
    let swatch = ui
        .add(Button::new("").fill(theme::color(*color)).min_size(vec2(34.0, 0.0)))
        .accessible_name("Pick a colour");
    Popup::menu(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        // Grey has no hue, so the picker remembers the one that it had.
        let id = swatch.id.with("channels");
        let remembered =
            ui.data(|data| data.get_temp::<[f32; 3]>(id)).filter(|&channels| rgb(channels) == *color);
        let HsvaGamma { h, s, v, .. } = theme::color(*color).into();
        let mut channels = remembered.unwrap_or([h, s, v]);
        for (index, name) in ["Hue", "Saturation", "Brightness"].into_iter().enumerate() {
            if let Some(value) = strip(ui, name, channels, index) {
                channels[index] = value;
                *color = rgb(channels);
            }
        }
        ui.data_mut(|data| data.insert_temp(id, channels));
    });
    text_entry(ui, "Colour", color.to_string(), 70.0, |text| {
        let parsed = text.trim().parse().or_else(|_| format!("#{}", text.trim()).parse());
        parsed.map(|typed| *color = typed).map_err(|_| "Not a colour".to_owned())
    });
}

fn rgb([h, s, v]: [f32; 3]) -> Rgb {
    let color = Color32::from(HsvaGamma { h, s, v, a: 1.0 });
    Rgb([color.r(), color.g(), color.b()])
}

/// Every value of one channel, side by side. It answers the one that is being pressed.
fn strip(ui: &mut Ui, name: &str, channels: [f32; 3], index: usize) -> Option<f32> {
    let (rect, response) = ui.allocate_exact_size(vec2(220.0, 22.0), Sense::click_and_drag());
    let mut mesh = Mesh::default();
    for shade in 0..=SHADES {
        let mut varied = if index == 0 { [1.0; 3] } else { channels };
        varied[index] = shade as f32 / SHADES as f32;
        let ends = [0.0, 1.0].map(|y| rect.lerp_inside(vec2(varied[index], y)));
        super::widgets::extend_strip(&mut mesh, ends, theme::color(rgb(varied)));
    }
    ui.painter().add(mesh);
    ui.painter().circle(
        rect.lerp_inside(vec2(channels[index], 0.5)),
        7.0,
        theme::color(rgb(channels)),
        (2.0, Color32::WHITE),
    );
    let pressed = response.accessible_name(name).interact_pointer_pos();
    pressed.map(|at| ((at.x - rect.left()) / rect.width()).clamp(0.0, 1.0))
}
