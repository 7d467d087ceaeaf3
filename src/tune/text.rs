//! Advice as text, with the trade-off as a plot of characters.

use std::fmt;

use super::{Advice, Trial};
use crate::choice::Choice;

const PLOT_COLUMNS: usize = 56;
const PLOT_ROWS: usize = 12;

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Before: {}\nAfter:  {}\n", self.before.candidate, self.after.candidate)?;
        let heading = format!("On {} other routes", self.after.score.routes);
        writeln!(f, "{heading:<22}{:>10}{:>10}", "before", "after")?;
        for ((name, before), (_, after)) in self.before.score.rows().into_iter().zip(self.after.score.rows())
        {
            writeln!(f, "{name:<22}{before:>10}{after:>10}")?;
        }
        if !self.holds() {
            writeln!(f, "The check failed: more of these lines have a fault than before.")?;
        }
        writeln!(f, "\nSafe range")?;
        for range in &self.safe {
            writeln!(f, "{:<22}{range}", range.key)?;
        }
        writeln!(f)?;
        self.write_plot(f)
    }
}

impl Advice {
    /// Where `trial` is in the plot of the trade-off: its length in percent of the grid path, and what that buys.
    pub fn point(&self, trial: &Trial) -> [f64; 2] {
        [100.0 * trial.score.length_ratio, self.goal.trade_off(&trial.score).1]
    }

    /// The trials worth plotting, by index. A few that bend wildly would flatten the rest.
    pub fn plotted(&self) -> impl Iterator<Item = usize> {
        let mut bendings: Vec<f64> = self.trials.iter().map(|trial| trial.score.bending).collect();
        bendings.sort_by(f64::total_cmp);
        let shown = [&self.own_trial, &self.trials[self.chosen]].map(|trial| trial.score.bending);
        let most = shown.into_iter().fold(bendings[bendings.len() * 3 / 4], f64::max);
        (0..self.trials.len()).filter(move |&index| self.trials[index].score.bending <= most)
    }

    fn write_plot(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let initial = |trial: &Trial| trial.candidate.shape.name().chars().next().unwrap_or('?');
        let others = self.plotted().map(|index| (&self.trials[index], initial(&self.trials[index])));
        let marked = others.chain([(&self.own_trial, 'B'), (&self.trials[self.chosen], 'A')]);
        let points: Vec<(glam::DVec2, char)> =
            marked.map(|(trial, mark)| (self.point(trial).into(), mark)).collect();
        let low = points.iter().fold(glam::DVec2::MAX, |low, (point, _)| low.min(*point));
        let high = points.iter().fold(glam::DVec2::MIN, |high, (point, _)| high.max(*point));
        let last_cell = glam::dvec2((PLOT_COLUMNS - 1) as f64, (PLOT_ROWS - 1) as f64);
        let mut rows = [[' '; PLOT_COLUMNS]; PLOT_ROWS];
        for (point, mark) in points {
            let cell = ((point - low) / (high - low).max(glam::DVec2::splat(1e-9)) * last_cell).round();
            rows[PLOT_ROWS - 1 - cell.y as usize][cell.x as usize] = mark;
        }
        let (name, _) = self.goal.trade_off(&self.after.score);
        writeln!(f, "{name} against length: s spline, r rounded, f flowing; B before, A after")?;
        for (index, row) in rows.iter().enumerate() {
            let label = match index {
                0 => format!("{:.2}", high.y),
                _ if index + 1 == PLOT_ROWS => format!("{:.2}", low.y),
                _ => String::new(),
            };
            writeln!(f, "{label:>7} |{}", String::from_iter(row).trim_end())?;
        }
        writeln!(f, "{:>7} +{}", "", "-".repeat(PLOT_COLUMNS))?;
        let [shortest, longest] = [low.x, high.x].map(|percent| format!("{percent:.1}%"));
        writeln!(f, "{:>9}{shortest:<28}{longest:>28}", "")
    }
}
