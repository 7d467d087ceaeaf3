//! The question about a level whose file leaves its walls in doubt. Each answer is shown as a small map.

use egui::{Color32, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::PanelContext;
use super::commands::Command;
use super::modal::{CANCEL, buttons};
use super::toolbar::Tool;
use super::widgets::{capitalised, caption};
use crate::editor::{Action, OpenRequest};
use crate::level::{Answer, Question};
use crate::map::{Cell, Grid};
use crate::theme;

const PREVIEW: Vec2 = vec2(206.0, 128.0);
/// Room under a preview for two lines of its label and one of its count.
const LABEL_HEIGHT: f32 = 56.0;
/// Walls that are in doubt.
const ADDED: Color32 = Color32::from_rgb(0xff, 0xb0, 0x2e);

/// `request` is what was being opened. Without one, the question is about the open level.
pub fn show(
    ui: &mut Ui,
    cx: &mut PanelContext,
    request: Option<&OpenRequest>,
    question: &Question,
) -> Option<()> {
    ui.label(&question.text);
    caption(ui, "Click the map that looks right. You can change the walls later.");
    let first = &question.answers[0];
    let has_all_of_first =
        |answer: &Answer| first.selection.layers.iter().all(|name| answer.selection.layers.contains(name));
    let certain = (!first.selection.layers.is_empty() && question.answers.iter().all(has_all_of_first))
        .then_some(first);
    let mut chosen = None;
    egui::ScrollArea::vertical().max_height(2.3 * (PREVIEW.y + LABEL_HEIGHT)).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for answer in &question.answers {
                if card(ui, answer, certain) {
                    chosen = Some(answer);
                }
            }
        });
    });
    if let Some(request) = request
        && let Some(level) = other_level(ui, &question.levels)
    {
        reopen(cx, request.with("map.level", level));
        return Some(());
    }
    let answer = match chosen {
        Some(answer) => answer,
        None if buttons(ui, &[(CANCEL, false), ("Choose them myself", true)])? => {
            cx.run(Command::UseTool(Tool::Inspect));
            first
        }
        None => return Some(()),
    };
    match request {
        Some(OpenRequest { what, assignments }) => {
            let assignments = [assignments.clone(), answer.assignments()].concat();
            reopen(cx, OpenRequest { what: what.clone(), assignments });
        }
        None => cx.scene.map.select(answer.selection.clone()),
    }
    Some(())
}

/// Unsaved work was asked about when it was first opened.
fn reopen(cx: &mut PanelContext, request: OpenRequest) {
    cx.act(Action::Open(request).discarding());
}

/// A menu of the file's `levels`, if it has several. It returns the one that is clicked.
fn other_level<'a>(ui: &mut Ui, levels: &'a [String]) -> Option<&'a str> {
    let mut clicked = None;
    if levels.len() > 1 {
        ui.menu_button("Another level", |ui| {
            for level in levels {
                if ui.button(level).clicked() {
                    clicked = Some(level.as_str());
                }
            }
        });
    }
    clicked
}

/// What `answer` takes for walls beyond those that are `certain`.
fn added_names(answer: &Answer, certain: &Answer) -> String {
    let added = answer.selection.layers.iter().filter(|name| !certain.selection.layers.contains(name));
    let added: Vec<&str> = added.map(String::as_str).collect();
    if added.is_empty() { "None of them".to_owned() } else { added.join(", ") }
}

/// One answer. Where some walls are `certain`, it names and colours only those that it adds to them. It says
/// whether it was clicked.
fn card(ui: &mut Ui, answer: &Answer, certain: Option<&Answer>) -> bool {
    let label = certain.map_or_else(|| capitalised(&answer.label), |certain| added_names(answer, certain));
    let usual = &certain.unwrap_or(answer).preview;
    let (rect, response) = ui.allocate_exact_size(PREVIEW + vec2(0.0, LABEL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Button, true, &label));
    if ui.is_rect_visible(rect) {
        let painter = ui.painter_at(rect);
        let visuals = ui.style().interact(&response);
        painter.rect_filled(rect, 6.0, visuals.bg_fill);
        let area = Rect::from_min_size(rect.min, PREVIEW).shrink(8.0);
        painter.add(map(area, &answer.preview, usual, ui.visuals().extreme_bg_color));

        let font = egui::FontId::proportional(12.5);
        let mut text = egui::text::LayoutJob::simple(label.clone(), font, visuals.text_color(), area.width());
        text.wrap.max_rows = 2;
        painter.galley(area.left_bottom() + vec2(0.0, 6.0), painter.layout_job(text), Color32::PLACEHOLDER);
        painter.text(
            rect.left_bottom() + vec2(8.0, -6.0),
            egui::Align2::LEFT_BOTTOM,
            format!("{} of {} cells", answer.preview.wall_count(), answer.preview.size().element_product()),
            egui::FontId::proportional(11.5),
            ui.visuals().weak_text_color(),
        );
    }
    response.on_hover_text(capitalised(&answer.label)).clicked()
}

/// `walls` drawn as large as they fit in `area`. A large map has only some of its cells drawn.
fn map(area: Rect, walls: &Grid, usual: &Grid, floor: Color32) -> egui::Mesh {
    let size = vec2(walls.width() as f32, walls.height() as f32);
    let scale = (area.size() / size).min_elem();
    let map = Rect::from_center_size(area.center(), size * scale);
    let stride = (1.0 / scale).ceil() as usize;
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(map, floor);
    for y in (0..walls.height()).step_by(stride) {
        for cell in (0..walls.width()).step_by(stride).map(|x| Cell::new(x, y)) {
            if walls.is_wall(cell) {
                let corner = map.min + vec2(cell.x as f32, cell.y as f32) * scale;
                let square = Rect::from_min_size(corner, Vec2::splat(scale * stride as f32));
                mesh.add_colored_rect(
                    square.intersect(map),
                    if usual.is_wall(cell) { theme::ACCENT } else { ADDED },
                );
            }
        }
    }
    mesh
}
