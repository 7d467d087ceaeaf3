//! Holding the scene against another: pinned settings, or a reference picture.

use egui::{Button, Ui};

use super::{Pairing, table};
use crate::editor::Action;
use crate::scene::Change;
use crate::ui::Desk;
use crate::ui::files::Purpose;
use crate::ui::viewport::Against;
use crate::ui::widgets::{self, caption, subheading};

impl Desk<'_> {
    pub(super) fn pair(&mut self, ui: &mut Ui) {
        let Some(side_a) = self.editor.side_a() else {
            caption(
                ui,
                "Pin the current settings as A, then go on tuning B. Both share the map, the goal, the camera and the clock.",
            );
            return self.actions.extend(widgets::segments(ui, &["Pin as A"], None).map(|_| Action::Pin));
        };
        widgets::choose(
            ui,
            &mut self.state.bench.pairing,
            &[(Pairing::Beside, "Side by side"), (Pairing::Overlaid, "Overlay")],
        );
        if self.state.bench.pairing == Pairing::Overlaid {
            caption(ui, "A is the amber line beneath.");
        }
        if let Some((a, b)) = self
            .editor
            .pinned
            .as_ref()
            .and_then(|side| side.study.as_ref())
            .zip(self.editor.current.study.as_ref())
        {
            let figures =
                a.figures.rows().into_iter().zip(b.figures.rows()).map(|((name, a), (_, b))| (name, [a, b]));
            let marks = ("Marks", [a, b].map(|study| study.marks.len().to_string()));
            table(ui, [("", ["A".into(), "B".into()])].into_iter().chain(figures).chain([marks]));
        }
        subheading(ui, "From A to B");
        let changes = side_a.changes(&self.draft);
        if changes.is_empty() {
            caption(ui, "Nothing differs yet. Move a slider to change B.");
        }
        changes.iter().for_each(|change| _ = ui.label(change.to_string()));
        ui.add_space(6.0);
        let choice = widgets::segments(ui, &["Swap", "Pin again", "Keep A", "Keep B"], None);
        self.actions.extend(
            choice.map(|index| [Action::Swap, Action::Pin, Action::KeepA, Action::KeepB][index].clone()),
        );
    }

    pub(super) fn reference(&mut self, ui: &mut Ui) {
        let Some(reference) = &self.editor.reference else {
            caption(
                ui,
                "Hold the live view against a PNG: choose one, or drop it on the window. A Wayline screenshot brings its camera, its moment and its settings.",
            );
            return widgets::segments(ui, &["Choose a PNG…"], None)
                .into_iter()
                .for_each(|_| self.ask_for(Purpose::Reference, ui.ctx()));
        };
        let view = &mut self.state.reference;
        widgets::choose(
            ui,
            &mut view.mode,
            &[(Against::Wipe, "Wipe"), (Against::Blink, "Blink"), (Against::Difference, "Difference")],
        );
        caption(
            ui,
            format!("{}, {} × {}", reference.name, reference.picture.width, reference.picture.height),
        );
        if view.mode == Against::Difference {
            ui.label(&view.verdict);
        }
        subheading(ui, "Take a setting back");
        let mut differences = reference.differences(self.editor.scene()).peekable();
        if differences.peek().is_none() {
            caption(
                ui,
                if reference.scene.is_some() {
                    "No setting differs."
                } else {
                    "This picture carries no settings."
                },
            );
        }
        for (row, theirs) in differences {
            let [then, now] =
                [theirs, self.editor.scene()].map(|scene| Change::describe(row.get(scene).as_ref()));
            let button = Button::new(format!("{} = {then}", row.key))
                .truncate()
                .min_size(egui::vec2(ui.available_width(), 0.0));
            if ui.add(button).on_hover_text(format!("It is now {now}")).clicked() {
                row.copy(theirs, &mut self.draft);
            }
        }
        ui.add_space(6.0);
        self.actions.extend(widgets::segments(ui, &["Let go"], None).map(|_| Action::Hold(None)));
    }
}
