//! The Reference tab: comparing the live view with a picture.

use std::time::Duration;

use egui::{Align2, Button, Color32, Rect, TextureHandle, Ui, pos2, vec2};

use crate::agent::Moment;
use crate::cache::{Cache, Identity};
use crate::camera::View;
use crate::compare::{self, Tolerance};
use crate::curve::Line;
use crate::editor::{Action, Editor, Reference};
use crate::frame::Frame;
use crate::picture::Picture;
use crate::scene::{Change, Scene};
use crate::theme;
use crate::ui::file_picker::Purpose;
use crate::ui::pane::Pane;
use crate::ui::widgets::{self, caption, subheading};
use crate::ui::{Canvas, PanelContext};
use crate::world::World;

const BLINK_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Wipe,
    Blink,
    Difference,
}

/// Everything that a difference depends on.
#[derive(PartialEq)]
struct DifferenceKey {
    reference: Identity<Picture>,
    scene: Scene,
    world: Identity<World>,
    line: Option<Identity<Line>>,
    texture: Option<Identity<Picture>>,
    moment: Moment,
    view: View,
}

#[derive(Default)]
pub struct ReferenceTab {
    mode: Mode,
    /// How far right of the middle the wipe is, as a share of the width.
    wipe: f32,
    /// What the last difference came to.
    verdict: String,
    texture: Cache<Identity<Picture>, TextureHandle>,
    difference: Cache<DifferenceKey, Option<TextureHandle>>,
}

impl ReferenceTab {
    pub fn forget_textures(&mut self) {
        self.texture = Cache::default();
        self.difference = Cache::default();
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(reference) = &cx.editor.reference else {
            caption(
                ui,
                "Compare the live view with a PNG: choose one, or drop it on the window. A Wayline screenshot also restores its camera and the agent's place.",
            );
            if widgets::wide_button(ui, "Choose a PNG…") {
                cx.choose_file(Purpose::Reference);
            }
            return;
        };
        widgets::choose(
            ui,
            &mut self.mode,
            &[(Mode::Wipe, "Wipe"), (Mode::Blink, "Blink"), (Mode::Difference, "Difference")],
        );
        caption(
            ui,
            format!("{}, {} × {}", reference.name, reference.picture.width, reference.picture.height),
        );
        if self.mode == Mode::Difference {
            ui.label(&self.verdict);
        }
        subheading(ui, "Click a setting to restore it");
        differences(ui, cx, reference);
        ui.add_space(6.0);
        if widgets::wide_button(ui, "Close the reference") {
            cx.act(Action::SetReference(None));
        }
    }

    /// Fills `pane` with the live `frame` and the `reference`.
    pub fn paint(
        &mut self,
        ui: &Ui,
        pane: &Pane,
        reference: &Reference,
        editor: &Editor,
        frame: &Frame,
        canvas: &mut dyn Canvas,
    ) {
        let share_of_reference = match self.mode {
            Mode::Difference => return self.paint_difference(ui, pane, reference, editor, frame, canvas),
            Mode::Wipe => 0.5 + self.wipe,
            Mode::Blink => {
                let beats = ui.input(|input| input.time) / BLINK_SECONDS;
                ui.ctx()
                    .request_repaint_after(Duration::from_secs_f64((1.0 - beats.fract()) * BLINK_SECONDS));
                (beats as u64 % 2) as f32
            }
        };
        let (left, _) = pane.rect.split_left_right_at_fraction(share_of_reference);
        let upload = || widgets::texture(ui.ctx(), "reference", &reference.picture);
        pane.paint_image(ui, canvas.show(0, frame), pane.rect);
        pane.paint_image(ui, self.texture.get(Identity::of(&reference.picture), upload).id(), left);
        if share_of_reference > 0.0 {
            pane.paint_label(ui, Align2::LEFT_BOTTOM, &reference.name, theme::color(theme::SIDE_A));
        }
        if share_of_reference < 1.0 {
            pane.paint_label(ui, Align2::RIGHT_BOTTOM, "Live", theme::ACCENT);
        }
        if self.mode == Mode::Wipe {
            self.wipe_handle(ui, pane.rect, left.right());
        }
    }

    fn paint_difference(
        &mut self,
        ui: &Ui,
        pane: &Pane,
        reference: &Reference,
        editor: &Editor,
        frame: &Frame,
        canvas: &mut dyn Canvas,
    ) {
        let guide = editor.guide();
        let key = DifferenceKey {
            reference: Identity::of(&reference.picture),
            scene: editor.scene().clone(),
            world: Identity::of(&guide.world),
            line: guide.line.as_ref().ok().map(Identity::of),
            texture: guide.texture.as_ref().map(Identity::of),
            moment: editor.moment(),
            view: pane.view,
        };
        let difference = self.difference.get(key, || {
            let (found, picture) =
                compare::difference(&reference.picture, &canvas.capture(frame)?, Tolerance::DEFAULT).ok()?;
            self.verdict = if found.same {
                "The same".into()
            } else {
                format!("{} pixels differ", found.different_pixels)
            };
            ui.ctx().request_repaint();
            Some(widgets::texture(ui.ctx(), "difference", &picture))
        });
        if let Some(texture) = difference {
            pane.paint_image(ui, texture.id(), pane.rect);
            let label = format!("Difference from {}", reference.name);
            pane.paint_label(ui, Align2::LEFT_BOTTOM, &label, theme::color(theme::SIDE_A));
        }
    }

    /// It floats in a layer of its own, so that dragging it does not reach the map.
    fn wipe_handle(&mut self, ui: &Ui, rect: Rect, x: f32) {
        ui.painter().vline(x, rect.y_range(), (1.5, Color32::WHITE));
        let area = egui::Area::new(egui::Id::unique("wipe"))
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(pos2(x, rect.center().y));
        area.show(ui.ctx(), |ui| {
            let (knob, response) = ui.allocate_exact_size(vec2(16.0, 44.0), egui::Sense::drag());
            ui.painter().rect(knob, 8.0, Color32::WHITE, (1.0, Color32::GRAY), egui::StrokeKind::Inside);
            let response =
                response.accessible_name("Wipe handle").on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
            if let Some(at) = response.interact_pointer_pos() {
                self.wipe = ((at.x - rect.center().x) / rect.width()).clamp(-0.5, 0.5);
                ui.ctx().request_repaint();
            }
        });
    }
}

fn differences(ui: &mut Ui, cx: &mut PanelContext, reference: &Reference) {
    let Some(recorded) = &reference.scene else { return caption(ui, "This picture carries no settings.") };
    let rows = reference.differences(&cx.scene, &cx.editor.guide().world);
    if rows.is_empty() {
        caption(ui, "No setting differs.");
    }
    let restores_all = rows.len() > 1 && widgets::wide_button(ui, "Restore them all");
    for row in rows {
        let then = Change::describe(row.get(recorded).as_ref());
        let now = Change::describe(row.get(&cx.scene).as_ref());
        let button =
            Button::new(format!("{} = {then}", row.key)).truncate().min_size(vec2(ui.available_width(), 0.0));
        if ui.add(button).on_hover_text(format!("It is now {now}")).clicked() || restores_all {
            row.copy(recorded, &mut cx.scene);
        }
    }
}
