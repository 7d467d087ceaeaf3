//! Connected stretches of floor.
//!
//! A diagonal step needs both side cells free and no cliff between any of the four, so 4 and 8 directions connect the same cells. Regions are
//! joined from runs of floor rather than from cells, which is far less work on most maps.

use super::grid::set_bits;
use super::{Cell, Cliffs, Grid};
use crate::random::Random;

/// Floor cells `start..end` of row `y`.
#[derive(Clone, Copy, Debug)]
struct Run {
    y: u16,
    start: u16,
    end: u16,
}

impl Run {
    fn cell(self, x: u16) -> Cell {
        Cell::new(x.into(), self.y.into())
    }

    fn len(self) -> u32 {
        (self.end - self.start).into()
    }
}

/// A set of floor cells. It is never empty.
#[derive(Clone, Debug)]
pub struct Region {
    runs: Vec<Run>,
    /// The number of cells up to and including each run.
    totals: Vec<u32>,
}

impl Region {
    /// All the floor, connected or not.
    pub fn all(grid: &Grid) -> Option<Self> {
        Self::of(runs(grid))
    }

    /// The largest stretch of floor in which every cell can be reached from every other.
    pub fn largest(grid: &Grid) -> Option<Self> {
        let runs = runs(grid);
        let roots = roots(&runs, grid);
        let mut sizes = vec![0; runs.len()];
        for (run, &root) in runs.iter().zip(&roots) {
            sizes[root as usize] += run.len();
        }
        let largest = (0..runs.len()).rev().max_by_key(|&root| sizes[root])?;
        Self::connected_to(largest, runs, &roots)
    }

    /// The floor that can be reached from `cell`, unless that is a wall.
    pub fn around(grid: &Grid, cell: Cell) -> Option<Self> {
        let runs = runs(grid);
        let holds =
            |run: &Run| i32::from(run.y) == cell.y && (run.start.into()..run.end.into()).contains(&cell.x);
        let index = runs.iter().position(holds)?;
        let roots = roots(&runs, grid);
        Self::connected_to(index, runs, &roots)
    }

    fn connected_to(index: usize, mut runs: Vec<Run>, roots: &[u32]) -> Option<Self> {
        let mut each_root = roots.iter();
        runs.retain(|_| each_root.next() == Some(&roots[index]));
        Self::of(runs)
    }

    fn of(runs: Vec<Run>) -> Option<Self> {
        if runs.is_empty() {
            return None;
        }
        let mut totals = Vec::with_capacity(runs.len());
        let mut total = 0;
        for run in &runs {
            total += run.len();
            totals.push(total);
        }
        Some(Self { runs, totals })
    }

    /// How many cells it has.
    pub fn cell_count(&self) -> usize {
        self.totals[self.totals.len() - 1] as usize
    }

    /// The two cells that are furthest apart along one of the map's diagonals.
    pub fn far_ends(&self) -> [Cell; 2] {
        let ends_along = |axis: Cell| {
            let first = self.runs[0].cell(self.runs[0].start);
            self.runs.iter().fold([first; 2], |[from, to], run| {
                let left = run.cell(run.start);
                let right = run.cell(run.end - 1);
                [
                    if left.dot(axis) < from.dot(axis) { left } else { from },
                    if right.dot(axis) > to.dot(axis) { right } else { to },
                ]
            })
        };
        let apart = |[from, to]: &[Cell; 2]| from.distance_squared(*to);
        std::cmp::max_by_key(ends_along(Cell::new(1, 1)), ends_along(Cell::new(1, -1)), apart)
    }

    /// One of its cells, each as likely as any other.
    pub fn pick(&self, random: &mut Random) -> Cell {
        let nth = random.below(self.totals[self.totals.len() - 1]);
        let index = self.totals.partition_point(|&total| total <= nth);
        let run = self.runs[index];
        run.cell(run.end - (self.totals[index] - nth) as u16)
    }
}

fn runs(grid: &Grid) -> Vec<Run> {
    let mut runs = Vec::new();
    for y in 0..grid.height() {
        let mut last_wall = 1;
        let edges = (0..).step_by(64).zip(grid.row(y)).flat_map(|(x, &word)| {
            // A bit is set where a cell differs from the one to its left.
            let edges = word ^ (word << 1 | last_wall);
            last_wall = word >> 63;
            set_bits(edges).map(move |bit| x + bit)
        });
        let mut edges = edges.take_while(|&x| x < grid.width()).fuse();
        while let Some(mut start) = edges.next() {
            let end = edges.next().unwrap_or(grid.width());
            if let Some(cliffs) = grid.cliffs() {
                for x in cliffs.east.walls_in_row(y, start..=end - 2) {
                    runs.push(Run { y: y as u16, start: start as u16, end: x as u16 + 1 });
                    start = x + 1;
                }
            }
            runs.push(Run { y: y as u16, start: start as u16, end: end as u16 });
        }
    }
    runs
}

/// Whether a cliff runs all along where `lower` is below `upper`.
fn is_parted(upper: Run, lower: Run, cliffs: &Cliffs) -> bool {
    let start = i32::from(upper.start.max(lower.start));
    let end = i32::from(upper.end.min(lower.end));
    cliffs.south.walls_in_row(upper.y.into(), start..=end - 1).count() as i32 == end - start
}

/// For each run, the first run of its region, by union-find.
fn roots(runs: &[Run], grid: &Grid) -> Vec<u32> {
    fn find(parents: &mut [u32], mut index: usize) -> usize {
        while parents[index] as usize != index {
            parents[index] = parents[parents[index] as usize];
            index = parents[index] as usize;
        }
        index
    }
    let mut parents: Vec<u32> = (0..runs.len() as u32).collect();
    let mut above = 0;
    for (index, run) in runs.iter().enumerate() {
        while (runs[above].y + 1, runs[above].end) <= (run.y, run.start) {
            above += 1;
        }
        for other in (above..index).take_while(|&other| runs[other].y < run.y && runs[other].start < run.end)
        {
            if grid.cliffs().is_some_and(|cliffs| is_parted(runs[other], *run, cliffs)) {
                continue;
            }
            let one = find(&mut parents, index);
            let other = find(&mut parents, other);
            parents[one.max(other)] = one.min(other) as u32;
        }
    }
    // Parents come before their children, so one pass reaches every root.
    for index in 0..parents.len() {
        parents[index] = parents[parents[index] as usize];
    }
    parents
}

/// Which region each floor cell of a map is in.
#[derive(Clone, Debug)]
pub struct RegionLabels {
    runs: Vec<Run>,
    roots: Vec<u32>,
}

impl RegionLabels {
    /// Labels the floor of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let runs = runs(grid);
        Self { roots: roots(&runs, grid), runs }
    }

    /// A number that `cell` shares with just the cells that can be reached from it; nothing for a wall.
    pub fn label(&self, cell: Cell) -> Option<u32> {
        let index = self.runs.partition_point(|run| (run.y.into(), run.end.into()) <= (cell.y, cell.x));
        let run = self.runs.get(index)?;
        (i32::from(run.y) == cell.y && i32::from(run.start) <= cell.x).then(|| self.roots[index])
    }

    /// The floor that can be reached from `cell`, as the first and the last cell of each run of a row.
    pub(crate) fn runs_around(&self, cell: Cell) -> impl Iterator<Item = [Cell; 2]> {
        let label = self.label(cell);
        let joined = self.runs.iter().zip(&self.roots).filter(move |(_, root)| Some(**root) == label);
        joined.map(|(run, _)| [run.cell(run.start), run.cell(run.end - 1)])
    }

    /// Whether there is a way from one cell to the other.
    pub fn joins(&self, one: Cell, other: Cell) -> bool {
        self.label(one).is_some() && self.label(one) == self.label(other)
    }
}
