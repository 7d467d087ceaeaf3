//! Seeing the stages of the line, and shaping it by hand.

use egui::Ui;

use crate::editor::Action;
use crate::ui::commands::Command;
use crate::ui::overlays::{LAYERS, Layer};
use crate::ui::pointer::Tool;
use crate::ui::widgets::{self, Icon, caption, icon_button, labelled, subheading};
use crate::ui::{Desk, theme};

impl Desk<'_> {
    pub(super) fn stages(&mut self, ui: &mut Ui) {
        caption(
            ui,
            "The search finds cells, thinning keeps a few as waypoints, repair adds some, and the spline is sampled through them.",
        );
        let layers = &mut self.state.layers;
        for ((layer, name, color), shown) in LAYERS.into_iter().zip(&mut layers.shown) {
            if layer == Layer::Family {
                subheading(ui, "Other curves through the kept waypoints");
            }
            ui.horizontal(|ui| {
                ui.checkbox(shown, name);
                ui.painter().circle(
                    ui.max_rect().right_center() - egui::vec2(8.0, 0.0),
                    5.0,
                    theme::color(color),
                    (1.0, ui.visuals().weak_text_color()),
                );
            });
        }
        subheading(ui, "Replay the search");
        let (total, mut steps) = (self.editor.extras.searched.len(), layers.steps_shown(self.editor));
        ui.horizontal(|ui| {
            let (icon, name) =
                if layers.is_replaying { (Icon::Pause, "Pause the replay") } else { (Icon::Play, "Replay") };
            if icon_button(ui, icon, name).clicked() {
                layers.is_replaying ^= true;
                layers.shown[Layer::Searched as usize] = true;
            }
            let stepped = ui.add_enabled(total > 0, egui::Button::new("Step")).clicked();
            steps = if stepped { steps % total + 1 } else { steps };
            ui.spacing_mut().slider_width = ui.available_width();
            if ui
                .add(egui::Slider::new(&mut steps, 0..=total).show_value(false))
                .accessible_name("Steps")
                .changed()
                || stepped
            {
                (layers.replayed, layers.is_replaying) = ((steps < total).then_some(steps as f64), false);
            }
        });
        caption(
            ui,
            if total > 0 {
                format!("Plain A* has expanded {steps} of {total} cells.")
            } else {
                "Shows plain A*, cell by cell.".into()
            },
        );
    }

    pub(super) fn shape(&mut self, ui: &mut Ui) {
        let is_free = !self.draft.route.points.is_empty();
        match widgets::segments(ui, &["Searched route", "Free points"], Some(is_free.into())) {
            Some(0) => self.draft.route.points = Default::default(),
            Some(_) if !is_free => {
                self.actions.push(Action::FreePoints);
                self.state.pointer.tool = Tool::Waypoint;
            }
            _ => {}
        }
        let route = &mut self.draft.route;
        if is_free {
            caption(
                ui,
                format!(
                    "The curve passes through {} free points as they are: no search, and no repair.",
                    route.points.len()
                ),
            );
            labelled(ui, "Snap to", |ui| {
                widgets::choose(
                    ui,
                    &mut self.state.pointer.snap,
                    &[(0.0, "Off"), (0.25, "1/4"), (0.5, "1/2"), (1.0, "Cell")],
                );
            });
        } else {
            caption(ui, "The search passes through each via cell in turn.");
            let mut nth = 0;
            route.via.retain(|cell| {
                nth += 1;
                nth > 50
                    || !ui
                        .horizontal(|ui| {
                            (
                                icon_button(ui, Icon::Close, &format!("Delete via {nth}")).clicked(),
                                ui.label(format!("Via {cell}")),
                            )
                                .0
                        })
                        .inner
            });
            widgets::settings(ui, &mut self.draft, &["curve.clearance"]);
        }
        ui.add_space(4.0);
        match widgets::segments(
            ui,
            &["Edit on the map", Command::PastePoints.name()],
            (self.state.pointer.tool == Tool::Waypoint).then_some(0),
        ) {
            Some(0) => self.state.pointer.tool = Tool::Waypoint,
            Some(_) => self.run(Command::PastePoints, ui.ctx()),
            None => {}
        }
        caption(ui, format!("{}.", Tool::Waypoint.hint()));
    }
}
