//! The frame and the buttons that every dialog has.

use egui::{Button, Id, Modal, Ui};

/// The name of the button that does nothing.
pub const CANCEL: &str = "Cancel";

/// What has become of a dialog.
pub enum Reply<T> {
    /// It is still up.
    Waiting,
    /// The user pressed Escape or clicked beside it.
    Dismissed,
    Given(T),
}

/// A dialog that blocks the rest of the window, until `content` gives an answer.
pub fn modal<T>(
    context: &egui::Context,
    name: &str,
    title: &str,
    content: impl FnOnce(&mut Ui) -> Option<T>,
) -> Reply<T> {
    let shown = Modal::new(Id::unique(name)).frame(egui::Frame::window(&context.global_style())).show(
        context,
        |ui| {
            ui.set_width(440.0);
            ui.heading(title);
            ui.add_space(4.0);
            let room = context.content_rect().height() - 100.0;
            egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, content).inner
        },
    );
    let unanswered = if shown.should_close() { Reply::Dismissed } else { Reply::Waiting };
    shown.inner.map_or(unanswered, Reply::Given)
}

/// A row of buttons. The first is highlighted as the usual answer, unless it is Cancel. It answers the value of
/// one that is clicked.
pub fn buttons<T: Copy>(ui: &mut Ui, answers: &[(&str, T)]) -> Option<T> {
    let mut clicked = None;
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for (index, &(name, answer)) in answers.iter().enumerate() {
                let button = Button::new(name).selected(index == 0 && name != CANCEL);
                if ui.add(button.min_size(egui::vec2(76.0, 26.0))).clicked() {
                    clicked = Some(answer);
                }
            }
        })
    });
    clicked
}

/// `verb` and Cancel. It answers whether it was `verb`, once one is clicked.
pub fn confirm(ui: &mut Ui, verb: &str) -> Option<bool> {
    buttons(ui, &[(verb, true), (CANCEL, false)])
}

/// Why the input cannot be taken, and Cancel alone. It answers whether that is clicked.
pub fn refuse(ui: &mut Ui, cause: impl std::fmt::Display) -> bool {
    ui.colored_label(ui.visuals().warn_fg_color, cause.to_string());
    buttons(ui, &[(CANCEL, ())]).is_some()
}
