//! The left panel: the three main sliders, then everything else in groups.

use egui::{Button, RichText, Ui};

use super::dialogs::Dialog;
use super::files::Purpose;
use super::widgets::{self, caption, headline_slider, labelled, settings, subheading};
use super::{Desk, keys};
use crate::editor::Action;
use crate::files;
use crate::style::{Draw, Pattern, TextureSource};

type Group<'a> = fn(&mut Desk<'a>, &mut Ui);

impl Desk<'_> {
    pub(super) fn settings(&mut self, ui: &mut Ui) {
        widgets::column(ui, |ui| {
            headline_slider(ui, &mut self.draft, "curve.alpha");
            self.named_alphas(ui);
            for key in ["curve.smooth", "curve.height"] {
                ui.add_space(6.0);
                headline_slider(ui, &mut self.draft, key);
            }
            ui.add_space(8.0);
            let groups: [(&str, Group); 7] = [
                ("Looks", Self::looks),
                ("Colour and width", Self::colour_and_width),
                ("Ribbon", Self::ribbon),
                ("Route", Self::route),
                ("Map", Self::map),
                ("Stage and agent", Self::stage),
                ("Export units", |desk, ui| {
                    settings(ui, &mut desk.draft, &["export.tile_size", "export.origin", "export.axes"]);
                }),
            ];
            for (name, content) in groups {
                ui.separator();
                egui::CollapsingHeader::new(RichText::new(name).size(14.0))
                    .show_unindented(ui, |ui| content(self, ui));
            }
        });
    }

    /// The three alphas with names, each under its place on the slider.
    fn named_alphas(&mut self, ui: &mut Ui) {
        ui.add_space(-8.0);
        let (row, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 20.0), egui::Sense::hover());
        for (name, alpha, align) in [
            ("Uniform", 0.0, egui::Align::Min),
            ("Centripetal", 0.5, egui::Align::Center),
            ("Chordal", 1.0, egui::Align::Max),
        ] {
            let color = if self.draft.curve.alpha == alpha {
                super::theme::ACCENT
            } else {
                ui.visuals().weak_text_color()
            };
            let mut place =
                ui.new_child(egui::UiBuilder::new().max_rect(row).layout(egui::Layout::top_down(align)));
            if place
                .add(Button::new(RichText::new(name).small().color(color)).frame(false))
                .on_hover_text(format!("Alpha {alpha}"))
                .clicked()
            {
                self.draft.curve.alpha = alpha;
            }
        }
    }

    fn colour_and_width(&mut self, ui: &mut Ui) {
        subheading(ui, "Colours");
        keys::colors(ui, &mut self.draft.ribbon);
        settings(ui, &mut self.draft, &["ribbon.gradient_mode"]);
        subheading(ui, "Opacity");
        keys::opacity(ui, &mut self.draft.ribbon);
        subheading(ui, "Width curve");
        keys::width(ui, &mut self.draft.ribbon);
        settings(ui, &mut self.draft, &["ribbon.width", "ribbon.refit"]);
        caption(ui, "Click to add a key, drag to move it, right-click to remove it.");
    }

    fn ribbon(&mut self, ui: &mut Ui) {
        let scene = &mut self.draft;
        let by_drawing = if scene.ribbon.draw == Draw::Strip { "ribbon.wireframe" } else { "ribbon.caps" };
        settings(ui, scene, &["ribbon.draw", by_drawing, "ribbon.align", "ribbon.blend", "ribbon.pattern"]);
        if scene.ribbon.pattern != Pattern::Solid || scene.ribbon.texture.is_some() {
            settings(ui, scene, &["ribbon.period", "ribbon.flow"]);
        }
        settings(ui, scene, &["ribbon.glow", "ribbon.show_hidden", "ribbon.outline"]);
        if scene.ribbon.outline > 0.0 {
            settings(ui, scene, &["ribbon.outline_color"]);
        }
        let row = widgets::parameter("ribbon.texture");
        labelled(ui, row.label, |ui| {
            let chosen = self
                .draft
                .ribbon
                .texture
                .as_ref()
                .map_or(0, |texture| 1 + usize::from(texture.file().is_some()));
            match widgets::segments(ui, &["None", "Arrow", "PNG…"], Some(chosen)) {
                Some(2) => self.ask_for(Purpose::Texture, ui.ctx()),
                Some(index) => self.draft.ribbon.texture = (index == 1).then_some(TextureSource::Arrow),
                None => {}
            }
        });
        if let Some(texture) = &self.draft.ribbon.texture {
            texture.file().into_iter().for_each(|file| caption(ui, files::name(file)));
            settings(ui, &mut self.draft, &["ribbon.texture_mode"]);
        }
    }

    fn route(&mut self, ui: &mut Ui) {
        if !self.draft.route.points.is_empty() {
            caption(
                ui,
                "This line has free points, so nothing is searched or repaired. Edit them in the bench, under Shape.",
            );
        }
        ui.add_enabled_ui(self.draft.route.points.is_empty(), |ui| {
            settings(ui, &mut self.draft, &["route.waypoints", "route.diagonals", "curve.avoid_walls"]);
        });
        settings(ui, &mut self.draft, &["curve.clearance", "route.start", "route.goal"]);
    }

    fn map(&mut self, ui: &mut Ui) {
        let (level, grid) = (&self.editor.current.guide.level, &self.editor.current.guide.grid);
        caption(ui, format!("{} × {} cells, {} walls", grid.width(), grid.height(), grid.wall_count()));
        if self.draft.map.file.is_some() {
            for (key, names) in [
                ("map.level", &level.levels),
                (
                    "map.layer",
                    &level
                        .items
                        .iter()
                        .filter(|item| item.kind <= crate::level::ItemKind::SolidTiles)
                        .map(|item| item.name.clone())
                        .collect(),
                ),
            ] {
                self.level_part(ui, key, names);
            }
            settings(ui, &mut self.draft, &["map.invert", "map.values"]);
        }
        labelled(ui, "Brush", |ui| {
            widgets::choose(ui, &mut self.state.pointer.brush, &[(0, "1"), (1, "3"), (2, "5"), (4, "9")]);
        });
        match widgets::segments(ui, &["New map…", "Open…"], None) {
            Some(0) => self.state.dialog = Some(Dialog::new_map(&self.editor.tuning())),
            Some(_) => self.ask_for(Purpose::Open, ui.ctx()),
            None => {}
        }
    }

    /// A list of the level file's `names` for `key`, if there is a choice.
    fn level_part(&mut self, ui: &mut Ui, key: &str, names: &[String]) {
        if names.len() < 2 {
            return;
        }
        let (row, is_level) = (widgets::parameter(key), key == "map.level");
        let given = row.get(&self.draft).and_then(|value| value.as_str().map(str::to_owned));
        let current = given.as_deref().unwrap_or(if is_level { &names[0] } else { "As found" });
        let mut picked = None;
        labelled(ui, row.label, |ui| {
            let list = egui::ComboBox::from_id_salt(key).selected_text(current).width(ui.available_width());
            list.truncate().show_ui(ui, |ui| {
                picked =
                    names.iter().filter(|&name| ui.selectable_label(current == name, name).clicked()).last();
            });
        });
        let Some(name) = picked.filter(|&name| name != current) else { return };
        // Stops and painted cells belong to the level that they were placed on, so dropping those is asked about.
        let mut scene =
            if is_level { self.draft.on_map(self.draft.map.unpainted()) } else { self.draft.clone() };
        _ = row.set(&mut scene, &name.as_str().into());
        let drops_walls = is_level && self.draft.map.holds_walls();
        self.actions.push(if drops_walls {
            Action::Replace(scene.into())
        } else {
            Action::Edit(scene.into())
        });
    }

    fn stage(&mut self, ui: &mut Ui) {
        settings(ui, &mut self.draft, &["stage.theme", "stage.wall_height", "stage.grid", "agent.speed"]);
    }
}
