//! `wayline audit --contrast`.

use std::fmt;

use serde::Serialize;

use super::{Answer, Planned, arguments, console};
use crate::choice::Choice;
use crate::files;
use crate::guide::Planner;
use crate::legibility::{LevelContrast, LineContrast, Place, Remedy, Stretch};
use crate::perception::Contrast;
use crate::render::{Gpu, Renderer};
use crate::scene::Vision;

/// A look passes if it fails on at most this share of the floor. Art has its odd cells.
const MOST_LOST_SHARE: f64 = 0.05;
const LISTED_STRETCHES: usize = 10;

#[derive(Serialize)]
struct Outcome {
    passed: bool,
    /// The vision that decides that.
    vision: &'static str,
    /// The tiles of the line that were measured.
    line_length: f64,
    floor_cells: usize,
    roofed_cells: usize,
    visions: Vec<Seen>,
    remedy: Option<Advice>,
}

/// What was found with one kind of vision.
#[derive(Serialize)]
struct Seen {
    vision: &'static str,
    least: Option<Contrast>,
    lost_length: f64,
    stretches: Vec<Stretch>,
    lost_share: f64,
    places: Vec<Place>,
}

#[derive(Serialize)]
struct Advice {
    label: String,
    set: Vec<String>,
    /// With the vision that decides.
    lost_length: f64,
}

pub fn run(arguments: &arguments::Audit) -> Answer {
    let input = arguments.input.open_for_drawing()?;
    let own = input.scene.clone();
    let planned = Planned::by(Planner::with_art(), input)?;
    if let Some(path) = &arguments.map {
        files::expect_extension(path, "png")?;
        planned.protect(path)?;
    }
    let Planned { input, guide } = &planned;
    let scene = &input.scene;
    if let Err(cause) = &guide.line {
        console::tell(format_args!("only the level is measured: {cause}"));
    }

    let renderer = &mut Renderer::new(&Gpu::headless()?);
    let line = console::with_bar("parts", |bar| LineContrast::measure(renderer, scene, guide, bar))?;
    let remedy = console::with_bar("parts", |bar| Remedy::find(renderer, scene, guide, &line, bar))?;
    let level = console::with_bar("blocks", |bar| LevelContrast::measure(renderer, scene, guide, bar))?;
    if let Some(path) = &arguments.map {
        level.map(renderer, scene, guide)?.write(path)?;
    }

    // The cells that it lists are for `--set`, so they count as the scene's own do.
    let shift = own.shift_to(guide.world.level.origin);
    let seen = |&vision: &Vision| Seen {
        vision: vision.name(),
        least: line.least(vision),
        lost_length: line.lost_length(vision),
        stretches: line.lost(vision),
        lost_share: level.lost_share(vision),
        places: level.places[vision]
            .iter()
            .map(|&place| Place { cell: place.cell - shift, ..place })
            .collect(),
    };
    let vision = scene.stage.vision;
    let outcome = Outcome {
        passed: level.floor > 0
            && line.lost(vision).is_empty()
            && level.lost_share(vision) <= MOST_LOST_SHARE,
        vision: vision.name(),
        line_length: line.length(),
        floor_cells: level.floor,
        roofed_cells: level.roofed,
        visions: Vision::ALL.iter().map(seen).collect(),
        remedy: remedy.map(|remedy| Advice {
            lost_length: remedy.after.lost_length(vision),
            label: remedy.label,
            set: remedy.assignments,
        }),
    };
    console::print_as(arguments.json, &outcome)?;
    Ok(outcome.passed)
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.passed { "passed" } else { "failed" };
        let Self { vision, line_length, floor_cells, .. } = self;
        writeln!(
            f,
            "Contrast {verdict} for {vision} vision: {line_length:.1} tiles of line, {floor_cells} cells of floor"
        )?;
        if self.roofed_cells > 0 {
            writeln!(f, "Under roofs, and left out: {} of the cells", self.roofed_cells)?;
        }
        writeln!(f, "\nVision         least difference   ratio there   line lost   floor lost")?;
        for Seen { vision, least, lost_length, lost_share, .. } in &self.visions {
            let [difference, ratio] = least.map_or(["-".to_owned(), "-".to_owned()], |least| {
                [least.difference, least.ratio].map(|value| format!("{value:.1}"))
            });
            writeln!(
                f,
                "{vision:<15}{difference:>16}{ratio:>14}{lost_length:>12.1}{:>12.1}%",
                100.0 * lost_share
            )?;
        }
        for seen in self.visions.iter().filter(|seen| seen.vision == self.vision) {
            if !seen.stretches.is_empty() {
                writeln!(f, "\nThe line is lost, in tiles from its start")?;
            }
            for Stretch { from, to } in seen.stretches.iter().take(LISTED_STRETCHES) {
                writeln!(f, "  from {from:.1} to {to:.1}")?;
            }
            if seen.stretches.len() > LISTED_STRETCHES {
                writeln!(f, "  and {} more", seen.stretches.len() - LISTED_STRETCHES)?;
            }
            if !seen.places.is_empty() {
                writeln!(f, "\nThe largest places where the look fails")?;
            }
            for Place { cell, cells } in &seen.places {
                writeln!(f, "  around {cell}: {cells} of the cells")?;
            }
        }
        if let Some(Advice { label, set, lost_length }) = &self.remedy {
            writeln!(f, "\n{label}, which leaves {lost_length:.1} tiles of the line lost:")?;
            let options: Vec<String> =
                set.iter().map(|assignment| format!("--set \"{assignment}\"")).collect();
            writeln!(f, "  {}", options.join(" "))?;
        }
        Ok(())
    }
}
