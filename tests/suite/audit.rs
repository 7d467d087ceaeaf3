//! Audits of whole levels.

use wayline::map::{Cell, Grid};
use wayline::measure::audit::{Audit, AuditError, Report, Trip, best_alpha};
use wayline::measure::{Figures, Trouble, marks};
use wayline::progress::{Cancelled, UNWATCHED};
use wayline::{Guide, Scene};

use crate::maps_support::{benchmarks, drawn, room, scene};

fn audited(scene: &Scene, routes: usize, seed: u64) -> Report {
    let grid = Guide::new(scene).unwrap().grid;
    let audit = Audit::new(scene, &grid);
    audit.run(&audit.random_trips(routes, seed), UNWATCHED).unwrap()
}

/// Each worst route, opened by itself, is too close in just the way that was reported.
fn assert_worst_reopen(report: &Report, scene: &Scene, grid: &Grid) {
    assert_eq!(report.worst.len(), report.too_close.min(10));
    for finding in &report.worst {
        let mut scene = scene.clone();
        scene.map.rows = Some(grid.clone());
        (scene.route.start, scene.route.goal) = (Some(finding.trip.start), Some(finding.trip.goal));
        let line = Guide::new(&scene).unwrap().line.unwrap();
        assert_eq!(Figures::of(&line, grid, Some(finding.grid_cost)), finding.figures);
        assert!(room(grid, line.samples(), 1.0) < 0.25);
        assert!(marks(&line, grid, &scene).iter().any(|mark| mark.trouble == Trouble::TooClose));
    }
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let scene = scene("map.generator=rooms curve.alpha=0 curve.avoid_walls=false");
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| audited(&scene, 300, seed))
    };
    assert!(on(1, 7) == on(2, 7) && on(1, 7) == on(9, 7) && on(1, 7) != on(1, 8));
}

#[test]
fn the_demo_passes_when_repaired_and_fails_when_not() {
    let report = audited(&Scene::default(), 300, 1);
    assert!(report.passed() && report.routes == 300 && report.unreachable == 0);
    let spread = report.figures["clearance"];
    assert!([0.25, spread.min, spread.p5, spread.median, spread.p95, spread.max].is_sorted());
    assert_eq!(report.worst[0].figures.clearance, spread.min);

    let raw = scene("curve.avoid_walls=false");
    let report = audited(&raw, 300, 1);
    assert!(!report.passed() && report.to_string().starts_with("300 routes: failed"));
    assert!(report.spots[0].1 > 1 && report.spots.is_sorted_by(|a, b| a.1 >= b.1));
    assert_worst_reopen(&report, &raw, &Guide::new(&raw).unwrap().grid);
}

#[test]
fn wrong_lengths_fail_and_unreachable_pairs_do_not() {
    let (scene, grid) = (Scene::default(), drawn("...#."));
    let outcome = |x, optimal| {
        let trip = Trip { start: Cell::ZERO, goal: Cell::new(x, 0), optimal };
        let report = Audit::new(&scene, &grid).run(&[trip], UNWATCHED).unwrap();
        (report.unreachable, report.not_optimal, report.passed())
    };
    assert_eq!(outcome(2, Some(2.005)), (0, 0, true));
    assert_eq!(outcome(0, Some(0.0)), (0, 0, true));
    assert_eq!(outcome(2, Some(1.98)), (0, 1, false));
    assert_eq!(outcome(4, None), (1, 0, true));
    assert_eq!(outcome(4, Some(4.0)), (1, 1, false));
    assert!(Audit::new(&scene, &drawn("##")).random_trips(5, 1).is_empty());
}

#[test]
fn an_audit_can_be_cancelled() {
    let (scene, grid) = (Scene::default(), drawn("....."));
    let audit = Audit::new(&scene, &grid);
    let stopped = audit.run(&audit.random_trips(100, 1), &|done, total| total == 100 && done < 10);
    assert_eq!(stopped, Err(AuditError::Cancelled(Cancelled)));
}

#[test]
fn the_best_alpha_has_no_faults_and_is_centripetal_where_alpha_changes_nothing() {
    let advice = |assignments| {
        let scene = scene(assignments);
        let grid = Guide::new(&scene).unwrap().grid;
        let audit = Audit::new(&scene, &grid);
        let rows = audit.across_alpha(&audit.random_trips(100, 1), UNWATCHED).unwrap();
        (rows[0].faults, *best_alpha(&rows).unwrap())
    };
    let (uniform_faults, best) = advice("");
    assert!(uniform_faults > 0 && best.faults == 0 && (0.3..=0.8).contains(&best.alpha), "{best:?}");
    assert_eq!(advice("route.waypoints=cells route.diagonals=false").1.alpha, 0.5);
    assert_eq!(advice("map.generator=empty").1.alpha, 0.5);
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn the_benchmark_maps_pass_at_the_defaults_and_fail_unrepaired() {
    let (usual, raw) = (Scene::default(), scene("curve.avoid_walls=false"));
    for (grid, rows) in benchmarks(60) {
        let trips: Vec<_> = rows.into_iter().map(Trip::from).collect();
        let [repaired, unrepaired] =
            [&usual, &raw].map(|scene| Audit::new(scene, &grid).run(&trips, UNWATCHED).unwrap());
        assert!(repaired.passed(), "{grid:?}");
        if unrepaired.passed() {
            assert_eq!(grid.width(), 49, "only the arena is open enough to need no repair");
        } else {
            assert_worst_reopen(&unrepaired, &raw, &grid);
        }
    }
}
