//! Finding the gaps that a clearance closes.
//!
//! A blocked route is searched again with no clearance. It then leaves the cells that have room at every
//! corner that it hugs, but a stretch outside them is a gap only if it comes back in another region.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::{Audit, Query};
use crate::guide::{Options, Pipeline};
use crate::map::{Cell, Grid};
use crate::progress::{Cancelled, Interrupt};
use crate::route::Router;

/// Gaps are looked for on this many of the blocked routes.
const TRACED_ROUTES: usize = 200;
/// A gap is no wider than this many cells at any clearance.
const WIDEST: i32 = 9;

/// A place that is too narrow for the clearance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gap {
    /// A cell at its narrowest.
    pub cell: Cell,
    /// Its width there, in cells.
    pub width: i32,
    /// How many of the traced routes need it.
    pub routes: usize,
    /// One of them.
    #[serde(flatten)]
    pub query: Query,
}

/// The gaps on the way of the `blocked` routes, the most needed first.
pub(super) fn find(
    audit: &Audit,
    blocked: impl Iterator<Item = Query>,
    interrupt: Interrupt,
) -> Result<Vec<Gap>, Cancelled> {
    let blocked: Vec<Query> = blocked.take(TRACED_ROUTES).collect();
    if blocked.is_empty() {
        return Ok(Vec::new());
    }
    let mut options = Options::from(audit.scene).route;
    options.clearance = 0.0;
    let mut pipeline = Pipeline::default();
    let mut gaps: BTreeMap<[i32; 2], Gap> = BTreeMap::new();
    for query in blocked {
        let world = Arc::new(audit.world.between(query.start, query.goal));
        let Ok(route) = pipeline.route(&world, &options, None, interrupt)? else { continue };
        for stretch in closed_stretches(&route.cells, &audit.router) {
            let widths = stretch.iter().map(|&cell| (cell, width_at(&world.walls, cell)));
            let Some((cell, width)) = widths.min_by_key(|&(_, width)| width) else { continue };
            gaps.entry(cell.to_array()).or_insert(Gap { cell, width, routes: 0, query }).routes += 1;
        }
    }
    let mut gaps: Vec<Gap> = gaps.into_values().collect();
    gaps.sort_by_key(|gap| std::cmp::Reverse(gap.routes));
    Ok(gaps)
}

/// The stretches of `cells` without room that part two regions, or that hold an end of the route.
fn closed_stretches<'a>(cells: &'a [Cell], router: &Router) -> Vec<&'a [Cell]> {
    let runs: Vec<&[Cell]> =
        cells.chunk_by(|&a, &b| router.region_of(a).is_some() == router.region_of(b).is_some()).collect();
    let mut closed = Vec::new();
    for (index, &run) in runs.iter().enumerate() {
        let before = index.checked_sub(1).and_then(|before| router.region_of(*runs[before].last()?));
        let after = runs.get(index + 1).and_then(|after| router.region_of(after[0]));
        if router.region_of(run[0]).is_none() && (before.is_none() || before != after) {
            closed.push(run);
        }
    }
    closed
}

/// The floor from wall to wall through `cell`, in cells: along its row or its column, whichever is less.
fn width_at(walls: &Grid, cell: Cell) -> i32 {
    let is_open = |to: Cell, step: Cell| !walls.is_wall(to) && !walls.has_cliff(to, -step);
    let free_towards =
        |step: Cell| (1..=WIDEST).take_while(|&count| is_open(cell + step * count, step)).count();
    let across = |axis: Cell| 1 + free_towards(axis) + free_towards(-axis);
    across(Cell::X).min(across(Cell::Y)) as i32
}
