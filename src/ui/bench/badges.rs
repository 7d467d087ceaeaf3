//! The badges that stand for marks in the view.

use std::f32::consts::FRAC_PI_2;

use egui::{Align2, Color32, FontId, Painter, Pos2, Vec2};

use crate::camera::lifted;
use crate::editor::Side;
use crate::measure::{Mark, Problem};
use crate::theme;
use crate::ui::pane::Pane;

const RADIUS: f32 = 7.0;
const MOST_BADGES: usize = 500;

/// It floats beside its mark, so as not to hide it.
struct Badge {
    mark: Mark,
    /// Where the mark is.
    anchor: Pos2,
    centre: Pos2,
}

fn in_view(pane: &Pane, side: &Side) -> Vec<Badge> {
    let (Some(analysis), Ok(line)) = (&side.analysis, &side.guide.line) else { return Vec::new() };
    let badges = analysis.marks.iter().filter_map(|&mark| {
        let anchor = pane.project(lifted(mark.position, line.height_at(mark.distance)))?;
        let lean = if mark.problem >= Problem::EdgeTouches { 0.9 } else { -0.9 };
        let centre = anchor + Vec2::angled(lean - FRAC_PI_2) * 36.0;
        pane.rect.contains(anchor).then_some(Badge { mark, anchor, centre })
    });
    badges.take(MOST_BADGES).collect()
}

pub fn paint(painter: &Painter, pane: &Pane, side: &Side, selected: Option<Mark>) {
    for Badge { mark, anchor, centre } in in_view(pane, side) {
        let color = theme::problem_color(mark.problem);
        let (radius, rim) = if selected == Some(mark) { (RADIUS + 3.0, 2.0) } else { (RADIUS, 1.0) };
        painter.line_segment([anchor, centre], (1.3, color));
        painter.circle(centre, radius, color, (rim, Color32::WHITE));
        painter.text(centre, Align2::CENTER_CENTER, "!", FontId::monospace(11.0), Color32::WHITE);
    }
}

pub fn mark_at(pane: &Pane, side: &Side, at: Pos2) -> Option<Mark> {
    let badge = in_view(pane, side).into_iter().find(|badge| badge.centre.distance(at) < RADIUS + 3.0)?;
    Some(badge.mark)
}
