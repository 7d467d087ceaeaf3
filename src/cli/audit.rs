//! `wayline audit`.

use std::fmt;

use serde::Serialize;

use super::{Answer, arguments, console};
use crate::guide::{self, NoLine};
use crate::level::read_scenarios;
use crate::measure::audit::{AlphaRow, Audit, Report, Trip, USUAL_ROUTES, best_alpha};
use crate::route::NoRoute;

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    alphas: Vec<AlphaRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_alpha: Option<f64>,
}

pub fn run(arguments: &arguments::Audit) -> Answer {
    let scene = arguments.input.document()?.scene;
    let walls = scene.map.painted_over(&guide::load_level(&scene.map, None)?.grid);
    let audit = Audit::new(&scene, &walls);
    let count = arguments.routes.map(|routes| routes as usize);
    let trips = match &arguments.scenarios {
        Some(path) => {
            let rows = read_scenarios(path, &walls)?;
            if !scene.route.diagonals || scene.curve.clearance >= 0.5 {
                console::tell("a scenario's lengths hold for 8 directions and a clearance below 0.5");
            }
            let count = count.map_or(rows.len(), |count| count.min(rows.len()));
            (0..count).map(|nth| Trip::from(rows[nth * rows.len() / count])).collect()
        }
        None => audit.random_trips(count.unwrap_or(USUAL_ROUTES), arguments.seed),
    };
    if trips.is_empty() {
        return Err(super::Failure::no_line(
            arguments.input.file.as_deref(),
            NoLine::Route(NoRoute::NoFloor),
        ));
    }
    let report = console::with_bar("routes", |bar| audit.run(&trips, bar))?;
    let alphas = if arguments.alphas {
        console::with_bar("routes", |bar| audit.across_alpha(&trips, bar))?
    } else {
        Vec::new()
    };
    let outcome = Outcome { report, best_alpha: best_alpha(&alphas).map(|row| row.alpha), alphas };
    console::print_as(arguments.json, &outcome)?;
    Ok(outcome.report.passed())
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.report)?;
        if !self.alphas.is_empty() {
            write!(f, "\n\nAlpha   faults    folds   radius  overshoot  length_ratio  added_waypoints")?;
        }
        self.alphas.iter().try_for_each(|&AlphaRow { alpha, faults, folds, radius, overshoot, length_ratio, added_waypoints }| {
            let note = if self.best_alpha == Some(alpha) { "  best" } else { "" };
            write!(f, "\n{alpha:<5.1}{faults:>9}{folds:>9}{radius:>9.3}{overshoot:>11.3}{length_ratio:>14.3}{added_waypoints:>17}{note}")
        })
    }
}
