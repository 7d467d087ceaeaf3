//! The look of the panels, in step with the stage.

use egui::{Color32, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, Visuals, vec2};

use crate::measure::Trouble;
use crate::scene::Theme;
use crate::style::Rgb;

/// The colour of what is chosen or under way.
pub const ACCENT: Color32 = Color32::from_rgb(0x6c, 0x7c, 0xff);
/// The colour of side A.
pub const SIDE_A: Rgb = Rgb::hex(0xffb02e);

/// `rgb` as egui has it.
pub fn color(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The colour of a mark: red for a wall, orange for a shape, blue for what only a wide ribbon has.
pub fn trouble_color(trouble: Trouble) -> Color32 {
    color(Rgb::hex(match trouble {
        Trouble::TooClose => 0xf4434f,
        Trouble::Loop | Trouble::Cusp | Trouble::Backtrack => 0xf58a1f,
        Trouble::EdgeTouches | Trouble::Fold => 0x3b9be8,
    }))
}

/// Styles every panel for `theme`.
pub fn apply(context: &egui::Context, theme: Theme) {
    let (mode, mut visuals, colors) = match theme {
        Theme::Dark => (
            egui::Theme::Dark,
            Visuals::dark(),
            [0x171b2b, 0x10131f, 0x262c44, 0x333b5b, 0x2a3049, 0xdfe3f2, 0x939cbb, 0x3d4699],
        ),
        Theme::Light => (
            egui::Theme::Light,
            Visuals::light(),
            [0xf8f8fa, 0xffffff, 0xe6e8ef, 0xd6dae6, 0xdadde6, 0x1c2033, 0x5b637a, 0xc9d0ff],
        ),
    };
    let [panel, well, control, hovered, line, text, weak, chosen] = colors.map(|hex| color(Rgb::hex(hex)));
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel, panel, well);
    (visuals.faint_bg_color, visuals.weak_text_color) = (control.gamma_multiply(0.45), Some(weak));
    (visuals.selection.bg_fill, visuals.selection.stroke) = (chosen, Stroke::new(1.0, text));
    (visuals.window_stroke, visuals.hyperlink_color) = (Stroke::new(1.0, line), ACCENT);
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(10), CornerRadius::same(8));
    visuals.popup_shadow =
        Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(50) };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.error_fg_color = trouble_color(Trouble::TooClose);
    (visuals.slider_trailing_fill, visuals.indent_has_left_vline) = (true, false);
    visuals.handle_shape = egui::style::HandleShape::Circle;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.inactive, control),
        (&mut widgets.open, control),
        (&mut widgets.hovered, hovered),
        (&mut widgets.active, hovered),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::NONE);
        (widget.fg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.4, text), CornerRadius::same(5), 0.0);
    }
    (widgets.noninteractive.fg_stroke.color, widgets.noninteractive.bg_stroke.color) = (text, line);

    context.set_theme(mode);
    context.global_style_mut(|style| {
        style.visuals = visuals;
        let sizes = [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.5),
            (TextStyle::Heading, 18.0),
        ];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        style.interaction.selectable_labels = false;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
            (vec2(6.0, 6.0), vec2(8.0, 3.0), vec2(36.0, 22.0));
        (spacing.icon_width, spacing.icon_width_inner) = (16.0, 9.0);
        (spacing.slider_rail_height, spacing.tooltip_width, spacing.window_margin) =
            (5.0, 300.0, Margin::same(18));
    });
}
