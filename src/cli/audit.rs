//! `wayline audit`.

use std::fmt;

use glam::DVec2;
use serde::Serialize;

use super::{Answer, arguments, console, tell_walls};
use crate::audit::{AlphaRow, Audit, DEFAULT_ROUTES, Query, Report, best_alpha, safe_alphas};
use crate::guide::Planner;
use crate::level::read_scenarios;

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    alphas: Vec<AlphaRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_alpha: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    safe_alphas: Option<[f64; 2]>,
}

pub fn run(arguments: &arguments::Audit) -> Answer {
    let scene = arguments.input.open()?.scene;
    let mut planner = Planner::default();
    let level = planner.level(&scene)?;
    tell_walls(&level.summary);
    // Its own ends play no part, and choosing them takes a while on a large map.
    let mut unrouted = scene.clone();
    unrouted.route.points = [DVec2::ZERO].into();
    let world = planner.world(&level, &unrouted);
    let audit = Audit::new(&scene, &world);
    let count = arguments.routes.map(|routes| routes as usize);
    let queries = match &arguments.scenarios {
        Some(path) => {
            let rows = read_scenarios(path, &world.walls)?;
            if !scene.route.diagonals || scene.curve.clearance >= 0.5 {
                console::tell("a scenario's lengths hold for 8 directions and a clearance below 0.5");
            }
            let count = count.map_or(rows.len(), |count| count.min(rows.len()));
            (0..count).map(|nth| Query::from(rows[nth * rows.len() / count])).collect()
        }
        None => audit.random_queries(count.unwrap_or(DEFAULT_ROUTES), arguments.seed),
    };
    let mut report = console::with_bar("routes", |bar| audit.run(&queries, bar))?;
    // The cells that it lists are for `--set`, so they count as the scene's own do.
    report.shift_cells(-scene.shift_to(level.origin));
    let alphas = if arguments.alphas {
        console::with_bar("routes", |bar| audit.across_alpha(&queries, bar))?
    } else {
        Vec::new()
    };
    let outcome = Outcome {
        report,
        best_alpha: best_alpha(&alphas).map(|row| row.alpha),
        safe_alphas: safe_alphas(&alphas),
        alphas,
    };
    console::print_as(arguments.json, &outcome)?;
    Ok(outcome.report.passed())
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.report)?;
        if !self.alphas.is_empty() {
            writeln!(f, "\nAlpha   faults    folds   radius  overshoot  length_ratio  added_waypoints")?;
        }
        for &AlphaRow { alpha, faults, folds, radius, overshoot, length_ratio, added_waypoints } in
            &self.alphas
        {
            let note = if self.best_alpha == Some(alpha) { "  best" } else { "" };
            write!(f, "{alpha:<5.1}{faults:>9}{folds:>9}{radius:>9.3}{overshoot:>11.3}")?;
            writeln!(f, "{length_ratio:>14.3}{added_waypoints:>17}{note}")?;
        }
        if let Some([from, to]) = self.safe_alphas {
            writeln!(f, "\nSafe range: {from} to {to}")?;
        }
        Ok(())
    }
}
