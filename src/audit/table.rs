//! A report as text.

use std::fmt;

use super::report::{LISTED, METRICS};
use super::{Query, Report, Spread};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.verdict())?;
        for (name, count) in self.counts() {
            writeln!(f, "{name:<20}{count:>8}{:>8.1}%", 100.0 * count as f64 / self.routes.max(1) as f64)?;
        }
        if !self.gaps.is_empty() {
            writeln!(f, "\n{:<16}{:>6}{:>8}  To open it, add", "Too narrow at", "cells", "routes")?;
        }
        for gap in self.gaps.iter().take(LISTED) {
            let cell = gap.cell.to_string();
            writeln!(f, "{cell:<16}{:>6}{:>8}  {}", gap.width, gap.routes, assignments(gap.query))?;
        }
        if self.worst.is_empty() {
            return Ok(());
        }
        writeln!(f, "\n{:<17}{:>11}{:>11}{:>11}{:>11}{:>11}", "Metric", "min", "5%", "median", "95%", "max")?;
        for (name, _) in METRICS {
            let Some(Spread { min, p5, median, p95, max }) = self.metrics.get(name) else { continue };
            let digits = if ["samples", "added_waypoints", "inflections"].contains(&name) { 0 } else { 3 };
            writeln!(
                f,
                "{name:<17}{min:>11.digits$}{p5:>11.digits$}{median:>11.digits$}{p95:>11.digits$}{max:>11.digits$}"
            )?;
        }
        writeln!(f, "\n{:<21}{:>9}  To open it, add", "Worst routes", "clearance")?;
        for route in &self.worst {
            let fault = route.fault.unwrap_or("No fault");
            writeln!(f, "{fault:<21}{:>9.3}  {}", route.metrics.clearance, assignments(route.query))?;
        }
        Ok(())
    }
}

fn assignments(Query { start, goal, .. }: Query) -> String {
    format!("--set 'route.start={start}' --set 'route.goal={goal}'")
}
