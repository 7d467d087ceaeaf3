//! x
/// x
pub fn apply(_: &egui::Context, _: crate::scene::Theme) {}
