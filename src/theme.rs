//! The look of the panels, in step with the stage.

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, Visuals, vec2};

use crate::measure::Problem;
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
pub fn problem_color(problem: Problem) -> Color32 {
    color(Rgb::hex(match problem {
        Problem::TooClose | Problem::Sinks => 0xf4434f,
        Problem::Loop | Problem::Cusp | Problem::Backtrack | Problem::Snaking => 0xf58a1f,
        Problem::EdgeTouches | Problem::Fold => 0x3b9be8,
    }))
}

/// The colours of the panels in one theme.
struct Colors {
    panel: u32,
    /// Behind text fields and graphs.
    inset: u32,
    control: u32,
    hovered: u32,
    line: u32,
    text: u32,
    weak_text: u32,
    selected: u32,
}

const DARK: Colors = Colors {
    panel: 0x171b2b,
    inset: 0x10131f,
    control: 0x262c44,
    hovered: 0x333b5b,
    line: 0x2a3049,
    text: 0xdfe3f2,
    weak_text: 0x939cbb,
    selected: 0x3d4699,
};
const LIGHT: Colors = Colors {
    panel: 0xf8f8fa,
    inset: 0xffffff,
    control: 0xe6e8ef,
    hovered: 0xd6dae6,
    line: 0xdadde6,
    text: 0x1c2033,
    weak_text: 0x5b637a,
    selected: 0xc9d0ff,
};

/// Lets text in any script show, in whichever of the system's fonts has it.
pub fn use_system_fonts(context: &egui::Context) {
    context.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
}

/// Styles every panel for `theme`.
pub fn apply(context: &egui::Context, theme: Theme) {
    let (mode, visuals) = match theme {
        Theme::Dark => (egui::Theme::Dark, visuals(Visuals::dark(), &DARK)),
        Theme::Light => (egui::Theme::Light, visuals(Visuals::light(), &LIGHT)),
    };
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
        spacing.item_spacing = vec2(6.0, 6.0);
        spacing.button_padding = vec2(8.0, 3.0);
        spacing.interact_size = vec2(36.0, 22.0);
        spacing.icon_width = 16.0;
        spacing.icon_width_inner = 9.0;
        spacing.slider_rail_height = 5.0;
        spacing.tooltip_width = 300.0;
        spacing.window_margin = Margin::same(18);
    });
}

fn visuals(mut visuals: Visuals, colors: &Colors) -> Visuals {
    let hex = |rgb: u32| color(Rgb::hex(rgb));
    visuals.panel_fill = hex(colors.panel);
    visuals.window_fill = hex(colors.panel);
    visuals.extreme_bg_color = hex(colors.inset);
    visuals.faint_bg_color = hex(colors.control).gamma_multiply(0.45);
    visuals.weak_text_color = Some(hex(colors.weak_text));
    visuals.selection.bg_fill = hex(colors.selected);
    visuals.selection.stroke = Stroke::new(1.0, hex(colors.text));
    visuals.window_stroke = Stroke::new(1.0, hex(colors.line));
    visuals.hyperlink_color = ACCENT;
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow =
        Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(50) };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.error_fg_color = problem_color(Problem::TooClose);
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.inactive, colors.control),
        (&mut widgets.open, colors.control),
        (&mut widgets.hovered, colors.hovered),
        (&mut widgets.active, colors.hovered),
    ] {
        widget.bg_fill = hex(fill);
        widget.weak_bg_fill = hex(fill);
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.4, hex(colors.text));
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.fg_stroke.color = hex(colors.text);
    widgets.noninteractive.bg_stroke.color = hex(colors.line);
    visuals
}
