//! The A / B tab: comparing the tuning with one that is pinned.

use egui::Ui;

use super::charts::table;
use crate::editor::{Action, Analysis};
use crate::scene::Change;
use crate::ui::PanelContext;
use crate::ui::widgets::{self, caption, subheading};

/// How A is shown with B.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AbLayout {
    #[default]
    SideBySide,
    Overlaid,
}

#[derive(Default)]
pub struct AbTab {
    pub layout: AbLayout,
}

impl AbTab {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(scene_a) = cx.editor.document().draft().scene_a() else {
            caption(
                ui,
                "Pin the current settings as A, then go on tuning B. Both share the map, the goal, the camera and the clock, and both are saved.",
            );
            if widgets::wide_button(ui, "Pin as A") {
                cx.act(Action::Pin);
            }
            return;
        };
        if cx.editor.reference.is_some() && widgets::wide_button(ui, "Close the reference to see both") {
            cx.act(Action::SetReference(None));
        }
        widgets::choose(
            ui,
            &mut self.layout,
            &[(AbLayout::SideBySide, "Side by side"), (AbLayout::Overlaid, "A beneath B")],
        );
        if self.layout == AbLayout::Overlaid {
            caption(ui, "A is the amber line.");
        }
        let plan = cx.editor.plan();
        if let Some(side_a) = &plan.side_a {
            if let Err(cause) = &side_a.guide.line {
                ui.colored_label(ui.visuals().error_fg_color, format!("A has {cause}"));
            }
            if let (Some(a), Some(b)) = (&side_a.analysis, &plan.current.analysis) {
                metrics(ui, a, b);
            }
        }
        subheading(ui, "From A to B");
        let changes = Change::list(&scene_a, &cx.scene);
        if changes.is_empty() {
            caption(ui, "Nothing differs yet. Move a slider to change B.");
        }
        for change in changes {
            ui.label(change.to_string());
        }
        ui.add_space(6.0);
        let actions = [Action::Swap, Action::Pin, Action::KeepA, Action::KeepB];
        if let Some(index) = widgets::segments(ui, &["Swap", "Pin again", "Keep A", "Keep B"], None) {
            cx.act(actions[index].clone());
        }
    }
}

fn metrics(ui: &mut Ui, a: &Analysis, b: &Analysis) {
    let mut rows = vec![("", ["A".to_owned(), "B".to_owned()])];
    for ((name, of_a), (_, of_b)) in a.metrics.rows().into_iter().zip(b.metrics.rows()) {
        rows.push((name, [of_a, of_b]));
    }
    rows.push(("Marks", [a.marks.len().to_string(), b.marks.len().to_string()]));
    table(ui, rows);
}
