//! The questions that the editor asks.

use std::path::PathBuf;

use egui::{Color32, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::Desk;
use super::dialogs::{Reply, buttons, modal};
use super::files::Purpose;
use super::widgets::caption;
use crate::editor::{Action, Prompt};
use crate::files;
use crate::level::Answer;
use crate::map::Cell;

const PREVIEW: Vec2 = vec2(136.0, 92.0);

/// Opens `path` again with `key` set. Unsaved work was asked about the first time.
pub fn reopen(path: PathBuf, mut assignments: Vec<String>, key: &str, value: &str) -> Action {
    assignments.push(format!("{key}={}", toml::Value::from(value)));
    Action::Discard(Box::new(Action::Open(path, assignments)))
}

impl Desk<'_> {
    pub(super) fn prompts(&mut self, context: &egui::Context) {
        let Some(prompt) = &self.editor.prompt else { return };
        let answer = match prompt {
            Prompt::Unsaved(then) => modal(context, "unsaved", "Save your changes?", |ui| {
                ui.label("This scene has changes that are not saved.");
                match buttons(ui, &["Save", "Don't save", "Cancel"])? {
                    0 => self.save(Some(then.clone()), context),
                    1 => return Some(Some(Action::Discard(then.clone()))),
                    _ => {}
                }
                Some(None)
            }),
            Prompt::Recover => {
                modal(context, "recover", "Wayline closed with unsaved work", |ui| self.recovery(ui))
            }
            Prompt::Layer { path, assignments, candidates, levels } => {
                modal(context, "layer", "Which layer holds the walls?", |ui| {
                    caption(ui, format!("{} has more than one that could.", files::name(path)));
                    let list = egui::ScrollArea::vertical().max_height(380.0);
                    let layer = list
                        .show(ui, |ui| {
                            ui.horizontal_wrapped(|ui| {
                                candidates.iter().filter(|candidate| preview(ui, candidate)).last()
                            })
                            .inner
                        })
                        .inner;
                    let other_level =
                        |ui: &mut Ui| levels.iter().filter(|level| ui.button(*level).clicked()).last();
                    let level = (levels.len() > 1)
                        .then(|| ui.menu_button("Another level", other_level).inner)
                        .flatten()
                        .flatten();
                    let choice = layer
                        .and_then(|candidate| Some(("map.layer", candidate.selection.layers.first()?)))
                        .or(level.map(|level| ("map.level", level)));
                    let action =
                        choice.map(|(key, value)| reopen(path.clone(), assignments.clone(), key, value));
                    buttons(ui, &["Cancel"]).map(|_| None).or(action.map(Some))
                })
            }
            Prompt::Locate { path, assignments, key, message } => {
                modal(context, "locate", "This screenshot needs a file", |ui| {
                    ui.label(message);
                    if buttons(ui, &["Find it…", "Cancel"])? == 0 {
                        self.ask_for(Purpose::Locate(path.clone(), assignments.clone(), key), context);
                    }
                    Some(None)
                })
            }
        };
        match answer {
            Reply::Waiting => {}
            Reply::Dismissed => self.actions.push(Action::ClosePrompt),
            Reply::Given(action) => self.actions.extend([Action::ClosePrompt].into_iter().chain(action)),
        }
    }

    fn recovery(&mut self, ui: &mut Ui) -> Option<Option<Action>> {
        let orphans = &self.editor.storage.orphans;
        let mut recovered = None;
        for orphan in orphans {
            ui.horizontal(|ui| {
                if ui.add(egui::Button::new("Recover").selected(true)).clicked() {
                    recovered = Some(Action::Recover(orphan.clone()));
                }
                self.actions.extend(ui.button("Delete").clicked().then(|| Action::Forget(orphan.clone())));
                ui.label(orphan.home.as_deref().map_or("Untitled".into(), files::name));
                ui.weak(format!(
                    "{} ago",
                    indicatif::HumanDuration(orphan.changed.elapsed().unwrap_or_default())
                ));
            });
        }
        caption(ui, "What you leave here is offered again at the next start.");
        (buttons(ui, &["Not now"]).is_some() || recovered.is_some() || orphans.is_empty())
            .then_some(recovered)
    }
}

/// A small map of `candidate`. It answers whether it was clicked.
fn preview(ui: &mut Ui, Answer { label: layer, preview: grid, .. }: &Answer) -> bool {
    let (rect, response) = ui.allocate_exact_size(PREVIEW + vec2(0.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Button, true, layer));
    let (painter, visuals) = (ui.painter_at(rect), ui.style().interact(&response));
    painter.rect_filled(rect, 6.0, visuals.bg_fill);
    let size = grid.size().as_vec2();
    let scale = ((PREVIEW - Vec2::splat(12.0)) / vec2(size.x, size.y)).min_elem();
    let map = Rect::from_center_size(rect.min + PREVIEW / 2.0, vec2(size.x, size.y) * scale);
    let (stride, mut mesh) = ((1.5 / scale).ceil() as usize, egui::Mesh::default());
    mesh.add_colored_rect(map, ui.visuals().extreme_bg_color);
    let cells = (0..grid.height())
        .step_by(stride)
        .flat_map(|y| (0..grid.width()).step_by(stride).map(move |x| Cell::new(x, y)));
    for cell in cells.filter(|&cell| ui.is_rect_visible(rect) && grid.is_wall(cell)) {
        mesh.add_colored_rect(
            Rect::from_min_size(
                map.min + vec2(cell.x as f32, cell.y as f32) * scale,
                Vec2::splat(scale * stride as f32),
            ),
            super::theme::ACCENT,
        );
    }
    painter.add(mesh);
    let name = painter.layout_no_wrap(layer.clone(), egui::FontId::proportional(12.5), visuals.text_color());
    painter.galley(rect.left_bottom() + vec2(8.0, -21.0), name, Color32::PLACEHOLDER);
    response.on_hover_ui(|ui| _ = ui.label(format!("{layer}: {} walls", grid.wall_count()))).clicked()
}
