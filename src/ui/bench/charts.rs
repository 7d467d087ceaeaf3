//! The bench's tables and plots.

use egui::Ui;

/// A table whose first column is on the left and whose others are on the right.
pub fn table<const N: usize>(
    ui: &mut Ui,
    rows: impl IntoIterator<Item = (impl Into<egui::RichText>, [String; N])>,
) {
    const COLUMN: f32 = 84.0;
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 18.0;
        for (name, values) in rows {
            ui.horizontal(|ui| {
                ui.weak(name);
                for (index, value) in values.iter().enumerate() {
                    let cell =
                        ui.max_rect().with_max_x(ui.max_rect().right() - COLUMN * (N - 1 - index) as f32);
                    ui.new_child(
                        egui::UiBuilder::new()
                            .max_rect(cell)
                            .layout(egui::Layout::right_to_left(egui::Align::Center)),
                    )
                    .label(value);
                }
            });
        }
    });
}

/// The name of a plot, and what it shows of each `T`.
pub type Series<T> = (&'static str, fn(&T) -> f64);

/// A small plot that neither pans nor zooms, with its grid every `step` along.
pub fn plot(ui: &Ui, name: &'static str, step: f64) -> egui_plot::Plot<'static> {
    let marks = move |input: egui_plot::GridInput| {
        let counts = 0..=(input.bounds.1 / step).min(20.0) as u32;
        counts
            .map(|count| egui_plot::GridMark { value: f64::from(count) * step, step_size: 100.0 * step })
            .collect()
    };
    egui_plot::Plot::new(name)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .show_axes([true, false])
        .show_grid([true, false])
        .grid_color(ui.visuals().window_stroke.color)
        .x_grid_spacer(marks)
        .x_axis_formatter(|mark, _| format!("{}", mark.value as f32))
        .set_margin_fraction(egui::vec2(0.04, 0.1))
        .height(88.0)
}

/// The least and the greatest of `values`, which stand in for a plot's upright axis.
pub fn extent(values: impl Iterator<Item = f64> + Clone) -> String {
    let [least, most] = [values.clone().fold(f64::MAX, f64::min), values.fold(0.0, f64::max)]
        .map(|value| (value * 100.0).round() / 100.0);
    if least >= most { format!("{most} throughout") } else { format!("{least} to {most}") }
}

/// A step near `rough` that has one significant digit.
pub fn round_step(rough: f64) -> f64 {
    let rough = rough.max(0.0025);
    let power = 10f64.powf(rough.log10().floor());
    (rough / power).round() * power
}
