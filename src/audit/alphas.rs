//! The same routes at each tenth of alpha.

use serde::Serialize;

use super::{Audit, Query, Report};
use crate::progress::{Cancelled, Progress};
use crate::scene::Shape;

/// How many alphas are tried.
pub const ALPHA_STEPS: usize = 11;

/// How a level fares at one alpha. Each metric is the median over its routes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct AlphaRow {
    /// The alpha.
    pub alpha: f64,
    /// Routes that are too close, loop, cusp or backtrack, counted once for each.
    pub faults: usize,
    /// Routes whose engine strip folds.
    pub folds: usize,
    /// The tightest turning radius.
    pub radius: f64,
    /// The overshoot.
    pub overshoot: f64,
    /// The length over the grid path's.
    pub length_ratio: f64,
    /// The waypoints added to avoid walls.
    pub added_waypoints: f64,
}

impl Audit<'_> {
    /// Tries every query as a spline, at each tenth of alpha. An alpha at which nothing could be measured has no row.
    pub fn across_alpha(&self, queries: &[Query], progress: Progress) -> Result<Vec<AlphaRow>, Cancelled> {
        let mut scene = self.scene.clone();
        scene.curve.shape = Shape::Spline;
        let mut rows = Vec::new();
        for tenth in 0..ALPHA_STEPS {
            scene.curve.alpha = tenth as f64 / 10.0;
            let overall = |done: usize, total: usize| progress(tenth * total + done, ALPHA_STEPS * total);
            let report = Report::new(queries, self.outcomes(&scene, queries, &overall)?, Vec::new());
            if report.measured == 0 {
                continue;
            }
            let median = |name: &str| report.metrics.get(name).map_or(0.0, |spread| spread.median);
            rows.push(AlphaRow {
                alpha: scene.curve.alpha,
                faults: report.too_close + report.loops + report.cusps + report.backtracks,
                folds: report.folds,
                radius: median("radius"),
                overshoot: median("overshoot"),
                length_ratio: median("length_ratio"),
                added_waypoints: median("added_waypoints"),
            });
        }
        Ok(rows)
    }
}

/// The row with the fewest faults, then the fewest folds, then the shortest lines.
pub fn best_alpha(rows: &[AlphaRow]) -> Option<&AlphaRow> {
    rows.iter().min_by_key(|row| {
        // Rounded, so that where alpha changes next to nothing the centripetal curve wins.
        let length = (1000.0 * row.length_ratio).round() as u32;
        let tenths_from_centripetal = (10.0 * (row.alpha - 0.5).abs()).round() as u8;
        (row.faults, row.folds, length, tenths_from_centripetal)
    })
}

/// The least and the greatest alpha of the unbroken run around the best that has no more faults than it.
pub fn safe_alphas(rows: &[AlphaRow]) -> Option<[f64; 2]> {
    let best = best_alpha(rows)?;
    let run = rows.split(|row| row.faults > best.faults).find(|run| run.contains(best))?;
    Some([run.first()?.alpha, run.last()?.alpha])
}
