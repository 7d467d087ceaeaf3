//! The panel for choosing a level's walls by eye: tick boxes for all that it holds, and why a cell is what it is.

use std::cmp::Reverse;
use std::sync::Arc;

use egui::{Align, Checkbox, Layout, RichText, Ui};

use super::PanelContext;
use super::commands::Command;
use super::toolbar::Tool;
use super::widgets::{self, caption};
use crate::level::{Item, ItemKind, Level};
use crate::map::{Cell, Grid};
use crate::scene::Names;

/// A list shows this many of its items, and the rest are found by searching or by a click on the map.
const LISTED: usize = 60;
/// With more items than this, there is a search field.
const SEARCH_FROM: usize = 16;

const SECTIONS: [(&str, &[ItemKind]); 6] = [
    ("Layers", &[ItemKind::Layer, ItemKind::SolidTiles, ItemKind::Outside]),
    ("Values", &[ItemKind::Value]),
    ("Classes, tags and properties", &[ItemKind::Class, ItemKind::Tag, ItemKind::Property]),
    ("Objects", &[ItemKind::Object]),
    ("Tilesets", &[ItemKind::Tileset]),
    ("Tiles", &[ItemKind::Tile]),
];

/// The cells of one item of a level.
struct Footprint {
    level: Arc<Level>,
    item: usize,
    cells: Grid,
}

#[derive(Default)]
pub struct WallChooser {
    /// The cell that was last clicked.
    pub cell: Option<Cell>,
    search: String,
    /// Of the item that is pointed at, or else of the one in the clicked cell.
    footprint: Option<Footprint>,
}

impl WallChooser {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let level = Arc::clone(&cx.editor.guide().world.level);
        let mut highlighted = None;
        widgets::column(ui, |ui| {
            ui.horizontal(|ui| {
                ui.heading("Choose the walls");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if ui.add(egui::Button::new("Done").selected(true)).clicked() {
                        cx.run(Command::UseTool(Tool::Goal));
                    }
                });
            });
            caption(ui, "What is ticked blocks the way. Point at a row to see it on the map.");
            // A switch is worked out from the level on show, so it has to wait for the last one's result.
            ui.add_enabled_ui(!cx.editor.is_planning(), |ui| {
                highlighted = self.clicked_cell(ui, cx, &level);
                if level.items.len() > SEARCH_FROM {
                    let field = egui::TextEdit::singleline(&mut self.search).hint_text("Search");
                    ui.add(field.desired_width(f32::INFINITY)).accessible_name("Search the level");
                }
                for (name, kinds) in SECTIONS {
                    highlighted = self.section(ui, cx, &level, name, kinds).or(highlighted);
                }
                ui.add_space(8.0);
                let is_chosen = !cx.scene.map.layer.0.is_empty() || !cx.scene.map.passable.0.is_empty();
                if is_chosen && widgets::wide_button(ui, "Find the walls automatically") {
                    cx.scene.map.layer = Names::default();
                    cx.scene.map.passable = Names::default();
                }
            });
        });
        self.highlight(&level, highlighted);
    }

    /// The cells to tint on a map of `level`.
    pub fn highlighted(&self, level: &Arc<Level>) -> Option<&Grid> {
        self.footprint.as_ref().filter(|known| Arc::ptr_eq(&known.level, level)).map(|known| &known.cells)
    }

    fn highlight(&mut self, level: &Arc<Level>, item: Option<usize>) {
        let is_known = |known: &Footprint| Arc::ptr_eq(&known.level, level) && Some(known.item) == item;
        if !self.footprint.as_ref().is_some_and(is_known) {
            self.footprint =
                item.map(|item| Footprint { level: Arc::clone(level), item, cells: level.footprint(item) });
        }
    }

    /// Says why the clicked cell is what it is. It returns the item that stands for all like it.
    fn clicked_cell(&self, ui: &mut Ui, cx: &mut PanelContext, level: &Level) -> Option<usize> {
        let card = egui::Frame::new().fill(ui.visuals().faint_bg_color).corner_radius(6).inner_margin(10);
        let shown = card.show(ui, |ui| {
            // A steady height keeps the lists from jumping at each click.
            ui.set_min_size(egui::vec2(ui.available_width(), 108.0));
            let Some(cell) = self.cell.filter(|&cell| level.grid.contains(cell)) else {
                ui.label(
                    "Click a cell on the map to see why it is wall or floor, and to switch all like it.",
                );
                return None;
            };
            caption(ui, format!("Cell {cell}"));
            let explanation = level.explain(cell);
            ui.label(&explanation.sentence);
            let is_wall = level.grid.is_wall(cell);
            if cx.editor.guide().world.solid.is_wall(cell) != is_wall {
                caption(
                    ui,
                    if is_wall { "You have erased it here." } else { "You have painted a wall on it." },
                );
            }
            let item = explanation.item?;
            let verb = if is_wall { "Make all like it floor" } else { "Make all like it walls" };
            let Item { label, cells, .. } = &level.items[item];
            if widgets::list_button(ui, verb, count(*cells)).on_hover_text(label).clicked() {
                switch(cx, level, item, is_wall == cx.scene.map.invert);
            }
            Some(item)
        });
        shown.inner
    }

    /// The list of the items of some `kinds`. It returns the one that is pointed at.
    fn section(
        &self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        level: &Level,
        name: &str,
        kinds: &[ItemKind],
    ) -> Option<usize> {
        let search = self.search.trim().to_lowercase();
        let is_listed = |&index: &usize| {
            let item = &level.items[index];
            kinds.contains(&item.kind) && (search.is_empty() || item.label.to_lowercase().contains(&search))
        };
        let mut listed: Vec<usize> = (0..level.items.len()).filter(is_listed).collect();
        if listed.is_empty() {
            return None;
        }
        if kinds.contains(&ItemKind::Layer) {
            // Editors list the top layer first.
            listed.sort_by_key(|&index| (level.items[index].kind, Reverse(index)));
        } else {
            listed.sort_by_key(|&index| Reverse(level.items[index].cells));
        }
        let matters = |&index: &usize| level.items[index].on || level.items[index].in_doubt;
        let starts_open = match kinds[0] {
            ItemKind::Layer | ItemKind::Value => true,
            ItemKind::Tileset | ItemKind::Tile => false,
            _ => listed.iter().any(matters),
        };
        let mut hovered = None;
        ui.separator();
        let header = egui::CollapsingHeader::new(RichText::new(name).size(14.0))
            .id_salt((name, &level.files))
            .default_open(starts_open)
            .open((!search.is_empty()).then_some(true));
        header.show_unindented(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for &index in listed.iter().take(LISTED) {
                if ui.push_id(index, |ui| row(ui, cx, level, index)).inner {
                    hovered = Some(index);
                }
            }
            if listed.len() > LISTED {
                caption(ui, format!("And {} more. Search, or click one on the map.", listed.len() - LISTED));
            }
        });
        hovered
    }
}

/// The tick box of an item, with its count. It answers whether it is pointed at.
fn row(ui: &mut Ui, cx: &mut PanelContext, level: &Level, index: usize) -> bool {
    let item = &level.items[index];
    let shown = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            caption(ui, count(item.cells));
            if item.in_doubt && !item.on {
                let doubt = RichText::new("might block").small().color(ui.visuals().warn_fg_color);
                ui.label(doubt).on_hover_text("The file does not say whether this blocks.");
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                let mut is_on = item.on;
                let tick_box = ui.add(Checkbox::new(&mut is_on, widgets::capitalised(&item.label)));
                if tick_box.on_hover_text(&item.name).changed() {
                    switch(cx, level, index, is_on);
                }
            });
        });
    });
    ui.rect_contains_pointer(shown.response.rect.expand(1.0))
}

fn count(cells: usize) -> String {
    if cells == 1 { "1 cell".to_owned() } else { format!("{cells} cells") }
}

fn switch(cx: &mut PanelContext, level: &Level, item: usize, is_on: bool) {
    cx.scene.map.select(level.switched(item, is_on));
}
