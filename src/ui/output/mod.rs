//! The output dialog, for stills, clips and sheets. It stands beside the view, which is framed as its preview and
//! stays in use, as does the scrub bar with the clip's range.

mod clip;
mod sheet;

use egui::{Align, Button, DragValue, Layout, Rect, Ui};

use super::file_picker::Purpose;
use super::widgets::{self, Icon, caption, icon_button};
use super::{PanelContext, transport};
use crate::choice::Choice;
use crate::editor::{Action, Output};
use crate::limits::RENDERED_SIDE;
use crate::output::{self, Clip};
use crate::scene::Scene;
use clip::ClipForm;
use sheet::SheetForm;

const SIZES: [(&str, [u32; 2]); 6] = [
    ("Full HD", [1920, 1080]),
    ("HD", [1280, 720]),
    ("4K", [3840, 2160]),
    ("Small", [640, 360]),
    ("Square", [1080, 1080]),
    ("Upright", [1080, 1920]),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Still,
    Clip,
    Sheet,
    SheetClip,
}

#[derive(Default)]
pub struct OutputDialog {
    is_open: bool,
    kind: Kind,
    include_map: bool,
    full_size: bool,
    clip: ClipForm,
    sheet: SheetForm,
}

impl OutputDialog {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The walk stops, so that the still is the one that was on show.
    pub fn open(&mut self, cx: &mut PanelContext) {
        self.is_open = true;
        cx.act(Action::Play(false));
    }

    pub fn close(&mut self, cx: &mut PanelContext) {
        self.is_open = false;
        self.sheet.stop_previewing(cx);
    }

    pub fn forget_textures(&mut self) {
        self.sheet.forget_textures();
    }

    fn is_film(&self) -> bool {
        matches!(self.kind, Kind::Clip | Kind::SheetClip)
    }

    fn is_sheet(&self) -> bool {
        matches!(self.kind, Kind::Sheet | Kind::SheetClip)
    }

    /// The clip whose range the scrub bar is to show.
    pub fn clip(&mut self) -> Option<&mut Clip> {
        (self.is_open && self.is_film()).then_some(&mut self.clip.clip)
    }

    /// The size of the picture that the view is framed as.
    pub fn frame(&self, scene: &Scene) -> Option<[u32; 2]> {
        match self.kind {
            _ if !self.is_open => scene.output.size,
            Kind::Clip if !self.full_size => Some(output::film_size(scene, self.clip.format)),
            _ => Some(output::still_size(scene)),
        }
    }

    /// Shows the sheet over `view`, if one is being made.
    pub fn cover_view(&mut self, context: &egui::Context, cx: &PanelContext, view: Rect) {
        if self.is_open && self.is_sheet() {
            self.sheet.show_preview(context, cx.editor, view);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        widgets::column(ui, |ui| {
            ui.horizontal(|ui| {
                ui.heading("Output");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if icon_button(ui, Icon::Close, "Close the output").clicked() {
                        self.close(cx);
                    }
                });
            });
            let kinds = [
                (Kind::Still, "Still"),
                (Kind::Clip, "Clip"),
                (Kind::Sheet, "Sheet"),
                (Kind::SheetClip, "Sheet clip"),
            ];
            widgets::choose(ui, &mut self.kind, &kinds);
            ui.add_space(6.0);
            size(ui, &mut cx.scene);
            self.options(ui, cx);
            ui.separator();
            match self.checked(cx) {
                Ok((output, summary)) => {
                    ui.label(summary);
                    self.buttons(ui, cx, output);
                }
                Err(cause) => drop(ui.colored_label(ui.visuals().warn_fg_color, cause)),
            }
        });
        match self.output() {
            Ok(output) if self.is_open && self.is_sheet() => self.sheet.keep_preview_fresh(cx, output),
            Err(_) => {}
            Ok(_) => self.sheet.stop_previewing(cx),
        }
    }

    fn options(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if self.kind != Kind::Still {
            self.choose_scale(ui, &cx.scene);
            transport::reroute_notice(ui, cx, "This shows the whole line.");
        }
        if self.is_sheet() {
            self.sheet.show(ui, cx.editor);
        }
        if self.is_film() {
            self.clip.show(ui, cx);
        }
        if self.kind == Kind::Still && cx.scene.map.holds_walls() {
            ui.checkbox(&mut self.include_map, "Include the map");
            let name = cx.editor.document().scene_name();
            caption(
                ui,
                format!(
                    "A still carries its scene, so that it can be opened again. With the map, whoever gets it can \
                     read out your walls. Without, it opens only beside this scene, saved as {}.",
                    name.display()
                ),
            );
        }
    }

    /// Offers a size that is small enough to send, beside the full one.
    fn choose_scale(&mut self, ui: &mut Ui, scene: &Scene) {
        let small = if self.is_sheet() {
            output::cell_size(scene)
        } else {
            output::film_size(scene, self.clip.format)
        };
        let full = output::still_size(scene);
        if small != full {
            let [small, full] = [small, full].map(|[width, height]| format!("{width} × {height}"));
            widgets::labelled(ui, if self.is_sheet() { "Each at" } else { "Record at" }, |ui| {
                widgets::choose(ui, &mut self.full_size, &[(false, &small), (true, &full)]);
            });
        }
    }

    fn output(&self) -> Result<Output, String> {
        let Self { include_map, full_size, .. } = *self;
        let clip = self.clip.clip;
        Ok(match self.kind {
            Kind::Still => Output::Screenshot { include_map },
            Kind::Clip => Output::Film { clip, full_size },
            Kind::Sheet | Kind::SheetClip => Output::Sheet {
                variations: self.sheet.variations().map_err(|error| error.to_string())?,
                clip: self.is_film().then_some(clip),
                full_size,
            },
        })
    }

    /// What would be written, with its size and length in words; or why nothing can be.
    fn checked(&self, cx: &PanelContext) -> Result<(Output, String), String> {
        let output = self.output()?;
        let mut size = output.picture_size(&cx.scene, self.clip.format);
        let mut walk = output::walk_seconds(&cx.scene, cx.editor.guide());
        if self.is_sheet() {
            match &cx.editor.sheet_preview {
                Some(Ok(preview)) => (size, walk) = (preview.size, preview.longest_walk),
                Some(Err(error)) => return Err(error.to_string()),
                None => return Ok((output, "Drawing the preview…".into())),
            }
        }
        let mut summary = format!("{} × {} pixels", size[0], size[1]);
        if self.is_film() {
            summary = format!("{summary}, {}", self.clip.length(walk)?);
        }
        Ok((output, summary))
    }

    fn buttons(&self, ui: &mut Ui, cx: &mut PanelContext, output: Output) {
        let size = egui::vec2(96.0, 26.0);
        ui.horizontal(|ui| {
            let (verb, extension) =
                if self.is_film() { ("Record…", self.clip.format.name()) } else { ("Save…", "png") };
            let is_written = ui.add(Button::new(verb).selected(true).min_size(size)).clicked();
            if !self.is_film() && ui.add(Button::new("Copy to clipboard").min_size(size)).clicked() {
                cx.act(Action::Copy(output));
            } else if is_written {
                cx.choose_file(Purpose::Write(output, extension));
            }
        });
    }
}

/// The rows of `output.size`.
fn size(ui: &mut Ui, scene: &mut Scene) {
    let before = output::still_size(scene);
    let mut size = before;
    widgets::labelled(ui, "Size", |ui| {
        let chosen = SIZES.iter().find(|(_, named)| *named == size).map_or("Custom", |(name, _)| name);
        if let Some(index) = widgets::drop_down(ui, "size", &SIZES.map(|(name, _)| name), chosen) {
            scene.output.size = Some(SIZES[index].1);
        }
    });
    widgets::labelled(ui, "", |ui| {
        for (side, name, unit) in [(0, "Picture width", " wide"), (1, "Picture height", " high")] {
            let entry = DragValue::new(&mut size[side]).range(1..=RENDERED_SIDE).suffix(unit);
            ui.add(entry.update_while_editing(false)).accessible_name(name);
        }
        let hint = "Forget the size, and stop framing the view";
        if scene.output.size.is_some() && icon_button(ui, Icon::Reset, hint).clicked() {
            scene.output.size = None;
        }
    });
    if size != before {
        scene.output.size = Some(size);
    }
}
