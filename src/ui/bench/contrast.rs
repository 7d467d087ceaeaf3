//! The Contrast tab: whether the line reads against what is behind it, and where in the level its look fails.

use egui::{Color32, Painter, Pos2, RichText, Stroke, Ui};
use egui_plot::{HLine, Line};

use glam::DVec2;

use super::LEAD_IN;
use super::charts::{plot, round_step};
use crate::camera::lifted;
use crate::choice::Choice;
use crate::editor::{Action, CameraMove, Editor, LevelRun, LineRun};
use crate::frame::Frame;
use crate::legibility::{LEAST_DIFFERENCE, LineContrast, Stretch};
use crate::measure::Problem;
use crate::scene::Vision;
use crate::theme::{self, ACCENT};
use crate::ui::PanelContext;
use crate::ui::pane::{MOST_POINTS, Pane, Pen};
use crate::ui::widgets::{self, caption, subheading};

const LISTED_STRETCHES: usize = 8;
/// How far a mark stands off the line's edge, in points.
const MARK_GAP: f32 = 6.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    if editor.is_contrast_stale() && !editor.is_planning() && !ui.input(|input| input.pointer.any_down()) {
        cx.act(Action::MeasureLineContrast);
    }
    match line_run(editor) {
        Some(run) if run.contrast.readings.is_empty() => caption(ui, "There is no visible line to measure."),
        Some(run) => line(ui, cx, run),
        None => caption(ui, "Measuring the line against what is behind it."),
    }
    subheading(ui, "All over the level");
    if widgets::wide_button(ui, "Map where this look fails") {
        cx.act(Action::MeasureLevelContrast);
    }
    match level_run(editor) {
        Some(run) => level(ui, cx, run),
        None => caption(ui, "Tries every colour of the line on every cell of the floor."),
    }
}

/// The last measurement of the line that is on show. It stays up while another look is measured.
fn line_run(editor: &Editor) -> Option<&LineRun> {
    editor.contrasts.line.as_ref().filter(|run| run.subject.has_line_of(editor))
}

fn level_run(editor: &Editor) -> Option<&LevelRun> {
    editor.contrasts.level.as_ref().filter(|run| run.subject.has_look_and_level_of(editor))
}

fn lost_words(contrast: &LineContrast, vision: Vision) -> String {
    match contrast.lost_length(vision) {
        0.0 => "reads".to_owned(),
        tiles => format!("lost for {tiles:.1} tiles"),
    }
}

fn line(ui: &mut Ui, cx: &mut PanelContext, run: &LineRun) {
    let vision = cx.scene.stage.vision;
    let lost = run.contrast.lost(vision);
    let is_lost = |other: &&Vision| run.contrast.lost_length(**other) > 0.0;
    let others: Vec<&str> = Vision::ALL.iter().filter(is_lost).map(|other| other.name()).collect();
    let verdict = if lost.is_empty() && !others.is_empty() {
        RichText::new(format!(
            "It reads, but not with {}",
            others.join(" or ").replace("typical", "typical vision")
        ))
        .color(ui.visuals().warn_fg_color)
    } else if lost.is_empty() {
        RichText::new("The line reads all the way").color(theme::color(cx.scene.stage.theme.palette().start))
    } else {
        RichText::new(format!("The line is {}", lost_words(&run.contrast, vision)))
            .color(ui.visuals().error_fg_color)
    };
    ui.label(verdict.size(15.0));
    if let Some(remedy) = &run.remedy {
        let is_current = run.subject.has_look_and_level_of(cx.editor);
        if ui
            .add_enabled_ui(is_current, |ui| widgets::segments(ui, &[&remedy.label], Some(0)))
            .inner
            .is_some()
        {
            cx.scene = remedy.applied_to(&cx.scene);
        }
        let lost_after = |&vision: &Vision| remedy.after.lost_length(vision);
        caption(
            ui,
            match Vision::ALL.iter().map(lost_after).fold(0.0, f64::max) {
                0.0 => "Then it reads with every kind of vision.".to_owned(),
                tiles => format!("Then at most {tiles:.1} tiles are lost, with any kind of vision."),
            },
        );
    }

    subheading(ui, "See it as");
    for &other in Vision::ALL {
        let name = widgets::capitalised(other.name());
        let note = RichText::new(lost_words(&run.contrast, other)).small();
        let button = egui::Button::new(name).right_text(note).selected(other == vision);
        if ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0))).clicked() {
            cx.scene.stage.vision = other;
        }
    }
    profile(ui, &run.contrast, vision);

    let Ok(line) = &run.subject.guide.line else { return };
    for &Stretch { from, to } in lost.iter().take(LISTED_STRETCHES) {
        let note = RichText::new(format!("{:.1} tiles", to - from)).small();
        if widgets::list_button(ui, format!("Lost at {from:.1}"), note).clicked() {
            cx.act(Action::Camera(CameraMove::Focus(line.point_at(from.midpoint(to)))));
            cx.act(Action::Scrub(cx.editor.moment().progress.min(line.share(from - LEAD_IN))));
        }
    }
    if lost.len() > LISTED_STRETCHES {
        caption(ui, format!("and {} more", lost.len() - LISTED_STRETCHES));
    }
}

fn profile(ui: &mut Ui, contrast: &LineContrast, vision: Vision) {
    let (Some(least), Some(last)) = (contrast.least(vision), contrast.readings.last()) else { return };
    subheading(ui, "Colour difference along the line");
    let shown = plot(ui, "Difference", round_step(last.distance / 4.0)).include_y(0.0).show(ui, |plot| {
        let readings = contrast.readings.iter();
        let points: Vec<[f64; 2]> =
            readings.map(|at| [at.distance, at.contrast[vision].difference]).collect();
        plot.line(Line::new("Difference", points).color(ACCENT).width(1.5).allow_hover(false));
        let red = theme::problem_color(Problem::TooClose);
        plot.hline(HLine::new("Limit", LEAST_DIFFERENCE).color(red).allow_hover(false));
    });
    shown.response.accessible_name("Difference plot");
    caption(
        ui,
        format!(
            "Below {LEAST_DIFFERENCE} it is lost. The least is {:.0}, at a luminance ratio of {:.1}.",
            least.difference, least.ratio
        ),
    );
}

fn level(ui: &mut Ui, cx: &mut PanelContext, run: &LevelRun) {
    let vision = cx.scene.stage.vision;
    let places = &run.contrast.places[vision];
    if places.is_empty() {
        ui.label("It reads on all of the floor.");
        return;
    }
    ui.label(format!(
        "It fails on {:.1}% of the floor, which is marked.",
        100.0 * run.contrast.lost_share(vision)
    ));
    for place in places {
        let note =
            RichText::new(format!("{} {}", place.cells, if place.cells == 1 { "cell" } else { "cells" }))
                .small();
        if widgets::list_button(ui, format!("Around {}", place.cell), note).clicked() {
            cx.act(Action::Camera(CameraMove::Focus(place.cell.as_dvec2())));
        }
    }
}

/// Tints the cells on which the look fails.
pub fn add_to(frame: &mut Frame, editor: &Editor) {
    if let Some((stage, run)) = frame.stage.as_mut().zip(level_run(editor)) {
        stage.highlight = Some(run.contrast.lost[editor.scene().stage.vision].clone());
    }
}

/// The marks are black and white, so that they read on anything and to anyone.
pub fn paint(painter: &Painter, pane: &Pane, editor: &Editor) {
    dot_lost_cells(painter, pane, editor);
    bracket_lost_stretches(painter, pane, editor);
}

/// Art can hide the tint. Where there are too many cells for dots, it has to do.
fn dot_lost_cells(painter: &Painter, pane: &Pane, editor: &Editor) {
    let Some(run) = level_run(editor) else { return };
    let lost = &run.contrast.lost[editor.scene().stage.vision];
    if lost.wall_count() <= MOST_POINTS {
        let row =
            |y: i32| lost.walls_in_row(y, 0..=lost.width() - 1).map(move |x| DVec2::new(x.into(), y.into()));
        let radius = (0.16 * pane.rect.height() / pane.view.camera.span as f32).clamp(1.5, 6.0);
        let floor = Pen { painter, pane, ground: editor.guide().world.ground.as_ref(), height: 0.0 };
        floor.dots((0..lost.height()).flat_map(row), radius, Color32::WHITE, Color32::BLACK);
    }
}

fn bracket_lost_stretches(painter: &Painter, pane: &Pane, editor: &Editor) {
    let (Some(run), Ok(line)) = (line_run(editor), &editor.guide().line) else { return };
    let half_width = editor.scene().ribbon.width / 2.0;
    for Stretch { from, to } in run.contrast.lost(editor.scene().stage.vision) {
        let steps = ((to - from) * 4.0).ceil().max(1.0) as u32;
        for side in [-1.0, 1.0] {
            let beside = |step: u32| {
                let distance = from + (to - from) * f64::from(step) / f64::from(steps);
                let across = DVec2::from_angle(line.heading_at(distance, 0.5)).perp() * side;
                let place = |offset: f64| {
                    pane.project(lifted(line.point_at(distance) + across * offset, line.height_at(distance)))
                };
                let edge = place(half_width)?;
                Some(edge + (place(half_width + 0.1)? - edge).normalized() * MARK_GAP)
            };
            let points: Vec<Pos2> = (0..=steps).filter_map(beside).collect();
            painter.line(points.clone(), Stroke::new(4.0, Color32::BLACK));
            painter.line(points, Stroke::new(1.6, Color32::WHITE));
        }
    }
}
