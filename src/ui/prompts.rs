//! The questions that the editor asks.

use std::path::Path;

use egui::{Color32, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::file_picker::Purpose;
use super::modal::{CANCEL, Reply, buttons, confirm, modal};
use super::widgets::caption;
use super::{PanelContext, Request};
use crate::document::{Obstacle, SceneFile};
use crate::editor::{Action, OpenRequest, Openable, Prompt, SaveRequest};
use crate::level::Candidate;
use crate::map::Cell;
use crate::scene::Change;
use crate::{files, theme};

const PREVIEW: Vec2 = vec2(136.0, 92.0);

pub fn show(context: &egui::Context, cx: &mut PanelContext) {
    let Some(prompt) = &cx.editor.prompt else { return };
    // The answer may raise the next prompt, so this one closes before it.
    let first_of_answer = cx.actions.len();
    let reply = match prompt {
        Prompt::Unsaved(then) => modal(context, "unsaved", "Save your changes?", |ui| unsaved(ui, cx, then)),
        Prompt::SaveBlocked { obstacle, retry } => {
            let title = format!("{} was not saved", files::name(&retry.path));
            modal(context, "blocked", &title, |ui| save_blocked(ui, cx, obstacle, retry))
        }
        Prompt::Recover => {
            modal(context, "recover", "Wayline closed with unsaved work", |ui| recover(ui, cx))
        }
        Prompt::Layer { request, path, candidates, levels } => {
            modal(context, "layer", "Which layer holds the walls?", |ui| {
                layer(ui, cx, request, path, candidates, levels)
            })
        }
        Prompt::Locate { request, key, message } => modal(context, "locate", "A file is missing", |ui| {
            ui.label(message);
            if confirm(ui, "Find it…")? {
                cx.choose_file(Purpose::Locate(request.clone(), key));
            }
            Some(())
        }),
    };
    if !matches!(reply, Reply::Waiting) {
        cx.actions.insert(first_of_answer, Action::ClosePrompt);
    }
}

fn unsaved(ui: &mut Ui, cx: &mut PanelContext, then: &Action) -> Option<()> {
    ui.label("This scene has changes that are not saved.");
    match buttons(ui, &[("Save", Some(true)), ("Don't save", Some(false)), (CANCEL, None)])? {
        Some(true) => cx.request(Request::SaveThen(Box::new(then.clone()))),
        Some(false) => cx.act(then.clone().discarding()),
        None => {}
    }
    Some(())
}

fn save_blocked(ui: &mut Ui, cx: &mut PanelContext, obstacle: &Obstacle, retry: &SaveRequest) -> Option<()> {
    #[derive(Clone, Copy)]
    enum Answer {
        SaveAs,
        Overwrite,
        TakeFromDisk,
        Cancel,
    }
    ui.label(obstacle.to_string());
    let save_as = ("Save as…", Answer::SaveAs);
    let cancel = (CANCEL, Answer::Cancel);
    let answers: &[_] = match obstacle {
        Obstacle::Conflict(keys) => {
            conflicting_values(ui, cx, keys);
            caption(ui, "The file's other changes are kept either way.");
            &[save_as, ("Keep mine", Answer::Overwrite), ("Use the file's", Answer::TakeFromDisk), cancel]
        }
        Obstacle::Unreadable(_) => {
            caption(ui, "Overwriting loses those changes. To keep them, correct the file and save again.");
            &[save_as, ("Overwrite", Answer::Overwrite), cancel]
        }
        Obstacle::Deleted => &[("Create it again", Answer::Overwrite), save_as, cancel],
        Obstacle::ReadOnly => &[save_as, cancel],
    };
    match buttons(ui, answers)? {
        Answer::SaveAs => cx.choose_file(Purpose::Save(retry.then.clone())),
        Answer::Overwrite => cx.act(Action::Save(retry.clone())),
        Answer::TakeFromDisk => {
            cx.act(Action::TakeConflictsFromDisk);
            cx.act(Action::Save(SaveRequest { overwrite: None, ..retry.clone() }));
        }
        Answer::Cancel => {}
    }
    Some(())
}

fn conflicting_values(ui: &mut Ui, cx: &PanelContext, keys: &[&str]) {
    let Some(on_disk) = cx.editor.document().scene_file().and_then(SceneFile::draft_on_disk) else { return };
    let changes = Change::list(&cx.scene, &on_disk.scene);
    for change in changes.iter().filter(|change| keys.contains(&change.key.as_str())) {
        let mine = Change::describe(change.old.as_ref());
        let theirs = Change::describe(change.new.as_ref());
        ui.label(format!("{}: mine is {mine}, the file's is {theirs}", change.key));
    }
}

fn recover(ui: &mut Ui, cx: &mut PanelContext) -> Option<()> {
    let copies = &cx.editor.user_data.recovery_copies;
    let mut is_answered = copies.is_empty();
    for copy in copies {
        ui.horizontal(|ui| {
            if ui.add(egui::Button::new("Recover").selected(true)).clicked() {
                cx.act(Action::Open(Openable::Recovery(copy.clone()).into()));
                is_answered = true;
            }
            if ui.button("Delete").clicked() {
                cx.act(Action::DeleteRecoveryCopy(copy.clone()));
            }
            ui.label(copy.source.as_deref().map_or("Untitled".into(), files::name));
            ui.weak(format!("{} ago", indicatif::HumanDuration(copy.changed.elapsed().unwrap_or_default())));
        });
    }
    caption(ui, "What you leave here is offered again at the next start.");
    if is_answered { Some(()) } else { buttons(ui, &[("Not now", ())]) }
}

fn layer(
    ui: &mut Ui,
    cx: &mut PanelContext,
    request: &OpenRequest,
    path: &Path,
    candidates: &[Candidate],
    levels: &[String],
) -> Option<()> {
    caption(ui, format!("{} has more than one that could.", files::name(path)));
    let mut answer = None;
    egui::ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for candidate in candidates {
                if preview(ui, candidate) {
                    answer = Some(request.with("map.layer", candidate.layer.as_str()));
                }
            }
        });
    });
    if levels.len() > 1 {
        ui.menu_button("Another level", |ui| {
            for level in levels {
                if ui.button(level).clicked() {
                    answer = Some(request.with("map.level", level.as_str()));
                }
            }
        });
    }
    let Some(request) = answer else { return buttons(ui, &[(CANCEL, ())]) };
    // Unsaved work was asked about when it was first opened.
    cx.act(Action::Open(request).discarding());
    Some(())
}

/// A small map of `candidate`. It answers whether it was clicked.
fn preview(ui: &mut Ui, Candidate { layer, preview: grid }: &Candidate) -> bool {
    let (rect, response) = ui.allocate_exact_size(PREVIEW + vec2(0.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Button, true, layer));
    let painter = ui.painter_at(rect);
    let visuals = ui.style().interact(&response);
    painter.rect_filled(rect, 6.0, visuals.bg_fill);
    let size = grid.size().as_vec2();
    let scale = ((PREVIEW - Vec2::splat(12.0)) / vec2(size.x, size.y)).min_elem();
    let map = Rect::from_center_size(rect.min + PREVIEW / 2.0, vec2(size.x, size.y) * scale);
    let stride = (1.5 / scale).ceil() as usize;
    let mut mesh = egui::Mesh::default();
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
            theme::ACCENT,
        );
    }
    painter.add(mesh);
    let name = painter.layout_no_wrap(layer.clone(), egui::FontId::proportional(12.5), visuals.text_color());
    painter.galley(rect.left_bottom() + vec2(8.0, -21.0), name, Color32::PLACEHOLDER);
    response.on_hover_text(format!("{layer}: {} walls", grid.wall_count())).clicked()
}
