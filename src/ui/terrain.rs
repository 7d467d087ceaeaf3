//! The controls of costs and heights: their files, and their tables of names.

use std::path::PathBuf;

use egui::{DragValue, Ui};

use super::PanelContext;
use super::file_picker::Purpose;
use super::widgets::{self, Icon, caption, icon_button, row_of};
use crate::files;
use crate::level::ItemKind;
use crate::map::CostKind;
use crate::scene::{NamedNumbers, Parameter};

/// A level can have thousands of names, and a list that long helps nobody.
const OFFERED_NAMES: usize = 200;

/// The buttons of a key that names a `file`. It tells whether one is to be chosen.
fn file(ui: &mut Ui, file: &mut Option<PathBuf>) -> bool {
    let mut is_wanted = false;
    ui.vertical(|ui| {
        match widgets::segments(ui, &["None", "File…"], Some(usize::from(file.is_some()))) {
            Some(0) => *file = None,
            Some(_) => is_wanted = true,
            None => {}
        }
        if let Some(file) = file {
            caption(ui, files::name(file));
        }
    });
    is_wanted
}

/// The control of `map.cost_file` or `map.height_file`.
pub fn file_of(ui: &mut Ui, cx: &mut PanelContext, row: &Parameter) {
    let (path, purpose) = match row.key {
        "map.cost_file" => (&mut cx.scene.map.cost_file, Purpose::Costs),
        _ => (&mut cx.scene.map.height_file, Purpose::Heights),
    };
    if file(ui, path) {
        cx.choose_file(purpose);
    }
}

/// The control of `map.costs` or `map.heights`: a row for each name, and a list of the others that the level has.
pub fn table(ui: &mut Ui, cx: &mut PanelContext, row: &Parameter) {
    let items = &cx.editor.guide().world.level.items;
    let is_costs = row.key == "map.costs";
    let table: &mut NamedNumbers = if is_costs { &mut cx.scene.map.costs } else { &mut cx.scene.map.heights };
    if items.is_empty() && table.0.is_empty() {
        return;
    }
    let is_new = |name: &str| table.0.iter().all(|(given, _)| given != name && Some(&**given) != bare(name));
    let usable = items.iter().filter(|item| !matches!(item.kind, ItemKind::Outside | ItemKind::SolidTiles));
    let mut offered: Vec<_> = usable.filter(|item| is_new(&item.name)).collect();
    offered.sort_by_key(|item| item.kind == ItemKind::Tile);
    offered.truncate(OFFERED_NAMES);
    let labels: Vec<&str> = offered.iter().map(|item| item.label.as_str()).collect();
    let mut added = None;
    row_of(
        ui,
        |ui| ui.label(row.meta.label).on_hover_text(row.help()),
        |ui| added = widgets::drop_down(ui, row.key, &labels, "Add a layer or kind…"),
    );
    if let Some(index) = added {
        let name = &offered[index].name;
        table.set(name, Some(if is_costs { likely_cost(name) } else { 0.5 }));
    }
    for (name, mut number) in table.0.clone() {
        ui.horizontal(|ui| {
            if icon_button(ui, Icon::Close, &format!("Remove {name} from {}", row.meta.label)).clicked() {
                table.set(&name, None);
            }
            let entry = DragValue::new(&mut number)
                .range(row.meta.range.clone())
                .speed(0.05)
                .update_while_editing(false);
            if ui.add(entry).accessible_name(format!("{} of {name}", row.meta.label)).changed() {
                table.set(&name, Some(number));
            }
            ui.add(egui::Label::new(bare(&name).unwrap_or(&name)).truncate());
        });
    }
}

/// `name` without its kind, if it has one.
fn bare(name: &str) -> Option<&str> {
    name.split_once(':').map(|(_, bare)| bare)
}

/// A first cost for something of this name.
fn likely_cost(name: &str) -> f64 {
    let name = name.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let kind = if has(&["road", "path", "street", "bridge"]) {
        CostKind::Road
    } else if has(&["grass"]) {
        CostKind::Grass
    } else if has(&["water", "river", "lake"]) {
        CostKind::Water
    } else {
        CostKind::Mud
    };
    kind.cost()
}
