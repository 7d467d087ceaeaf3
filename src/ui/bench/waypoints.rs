//! The Points tab: via cells, or free points in place of the search.

use egui::Ui;

use crate::editor::Action;
use crate::scene::RouteMode;
use crate::ui::PanelContext;
use crate::ui::commands::Command;
use crate::ui::toolbar::Tool;
use crate::ui::widgets::{self, Icon, caption, icon_button};

const LISTED_VIA_CELLS: usize = 50;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let mode = cx.scene.route.mode();
    let mut chosen = mode;
    widgets::choose(
        ui,
        &mut chosen,
        &[(RouteMode::Searched, "Searched route"), (RouteMode::FreePoints, "Free points")],
    );
    match (mode, chosen) {
        (RouteMode::FreePoints, RouteMode::Searched) => cx.scene.route.points = Default::default(),
        (RouteMode::Searched, RouteMode::FreePoints) => {
            cx.act(Action::ConvertToFreePoints);
            cx.run(Command::UseTool(Tool::Waypoint));
        }
        _ => {}
    }
    match cx.scene.route.mode() {
        RouteMode::FreePoints => {
            let count = cx.scene.route.points.len();
            caption(
                ui,
                format!(
                    "The curve passes through {count} free points as they are: no search, and no repair."
                ),
            );
        }
        RouteMode::Searched => via_cells(ui, cx),
    }
    ui.add_space(4.0);
    match widgets::segments(ui, &["Edit on the map", Command::PastePoints.name()], None) {
        Some(0) => cx.run(Command::UseTool(Tool::Waypoint)),
        Some(_) => cx.run(Command::PastePoints),
        None => {}
    }
    caption(ui, format!("{}.", Tool::Waypoint.hint()));
}

fn via_cells(ui: &mut Ui, cx: &mut PanelContext) {
    caption(ui, "The search passes through each via cell in turn.");
    let mut deleted = None;
    for (index, cell) in cx.scene.route.via.iter().enumerate().take(LISTED_VIA_CELLS) {
        ui.horizontal(|ui| {
            if icon_button(ui, Icon::Close, &format!("Delete via {}", index + 1)).clicked() {
                deleted = Some(index);
            }
            ui.label(format!("Via {cell}"));
        });
    }
    if let Some(index) = deleted {
        cx.scene.route.via.remove(index);
    }
}
