//! Audits of whole levels.

use wayline::internals::audit::{Audit, Query, Report, best_alpha};
use wayline::internals::measure::{Metrics, Problem, marks};
use wayline::internals::progress::{Cancelled, UNWATCHED};
use wayline::map::{Cell, Grid};
use wayline::{Guide, Scene};

use crate::maps_support::{benchmarks, drawn, room, scene, world_of};

fn audited(scene: &Scene, routes: usize, seed: u64) -> Report {
    let world = Guide::new(scene).unwrap().world;
    let audit = Audit::new(scene, &world);
    audit.run(&audit.random_queries(routes, seed), UNWATCHED).unwrap()
}

/// Each worst route, opened by itself, is too close in just the way that was reported.
fn assert_worst_reopen(report: &Report, scene: &Scene, grid: &Grid) {
    assert_eq!(report.worst.len(), report.too_close.min(10));
    for route in &report.worst {
        let mut scene = scene.clone();
        scene.map.rows = Some(grid.clone());
        scene = scene.between(route.query.start, route.query.goal);
        let guide = Guide::new(&scene).unwrap();
        let line = guide.line.unwrap();
        assert_eq!(Metrics::of(&line, grid, guide.route.as_deref()), route.metrics);
        assert!(room(grid, line.samples(), 1.0) < 0.25);
        assert!(marks(&line, grid, &scene).iter().any(|mark| mark.problem == Problem::TooClose));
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
    let spread = report.metrics["clearance"];
    assert!([0.25, spread.min, spread.p5, spread.median, spread.p95, spread.max].is_sorted());
    assert!(report.snaking > 0 && report.worst.iter().all(|route| route.has(Problem::Snaking)));
    let faultless = audited(&scene("curve.shape=flowing"), 50, 1);
    assert_eq!(faultless.worst[0].metrics.clearance, faultless.metrics["clearance"].min);

    let raw = scene("curve.avoid_walls=false");
    let report = audited(&raw, 300, 1);
    assert!(!report.passed() && report.to_string().starts_with("300 routes: failed"));
    assert!(report.marked_cells[0].1 > 1 && report.marked_cells.is_sorted_by(|a, b| a.1 >= b.1));
    assert_worst_reopen(&report, &raw, &Guide::new(&raw).unwrap().world.walls);
}

#[test]
fn wrong_lengths_fail_and_unreachable_pairs_do_not() {
    let scene = Scene::default();
    let world = world_of(&drawn("...#."));
    let outcome = |x, optimal| {
        let query = Query { start: Cell::ZERO, goal: Cell::new(x, 0), optimal };
        let good = Query { start: Cell::ZERO, goal: Cell::X, optimal: None };
        let report = Audit::new(&scene, &world).run(&[query, good], UNWATCHED).unwrap();
        (report.unreachable, report.not_optimal, report.passed())
    };
    assert_eq!(outcome(2, Some(2.005)), (0, 0, true));
    assert_eq!(outcome(0, Some(0.0)), (0, 0, true));
    assert_eq!(outcome(2, Some(1.98)), (0, 1, false));
    assert_eq!(outcome(4, None), (1, 0, true));
    assert_eq!(outcome(4, Some(4.0)), (1, 1, false));
    assert!(Audit::new(&scene, &world_of(&drawn("##"))).random_queries(5, 1).is_empty());
}

/// Three rooms of five cells a side. A door of one cell joins the first two, and none the third.
const ROOMS: &str =
    ".....#.....#..... .....#.....#..... ...........#..... .....#.....#..... .....#.....#.....";

#[test]
fn a_clearance_that_closes_a_door_fails_and_the_door_is_named() {
    let world = world_of(&drawn(ROOMS));
    let audit_at = |clearance: &str| {
        let scene = scene(clearance);
        let audit = Audit::new(&scene, &world);
        let queries = audit.random_queries(300, 1);
        (audit.run(&queries, UNWATCHED).unwrap(), queries)
    };
    let (narrow, _) = audit_at("");
    assert!(narrow.passed() && narrow.unreachable > 0 && narrow.blocked == 0 && narrow.gaps.is_empty());

    let (wide, queries) = audit_at("curve.clearance=0.5");
    let room = |cell: Cell| cell.x / 6;
    let through_door = queries.iter().filter(|query| room(query.start) + room(query.goal) == 1).count();
    let parted = queries.iter().filter(|query| room(query.start) != room(query.goal)).count();
    assert_eq!((wide.passed(), wide.blocked, wide.unreachable), (false, through_door, parted));
    let gaps: Vec<_> = wide.gaps.iter().map(|gap| (gap.cell, gap.width, gap.routes)).collect();
    assert_eq!(gaps, [(Cell::new(5, 2), 1, through_door)]);
    assert!(wide.to_string().contains("[5, 2]"));
}

#[test]
fn an_audit_that_measures_nothing_fails() {
    for (rows, tuning) in [(".#.", ""), (".", ""), ("##", ""), ("....", "curve.clearance=1")] {
        let (scene, world) = (scene(tuning), world_of(&drawn(rows)));
        let audit = Audit::new(&scene, &world);
        let queries = audit.random_queries(20, 1);
        let report = audit.run(&queries, UNWATCHED).unwrap();
        assert!(!report.passed() && report.measured == 0, "{rows}");
        assert!(best_alpha(&audit.across_alpha(&queries, UNWATCHED).unwrap()).is_none(), "{rows}");
    }
}

#[test]
fn the_worst_routes_are_the_faulty_ones_whatever_the_fault() {
    let report =
        audited(&scene("map.generator=scatter ribbon.width=0.49 ribbon.width_curve=[[0,1]]"), 300, 1);
    assert!(report.passed() && report.folds > 10 && report.loops + report.cusps + report.backtracks < 10);
    assert_eq!(report.worst.len(), 10);
    assert!(
        report.worst.iter().all(|route| route.fault.is_some()) && !report.to_string().contains("No fault")
    );
}

#[test]
fn a_route_past_the_limit_of_samples_is_counted_and_the_rest_go_on() {
    let scene = scene("map.generator=maze map.size=[1501,1501] route.waypoints=cells curve.smooth=64");
    let guide = Guide::new(&scene).unwrap();
    let cells = &guide.route.as_ref().unwrap().cells;
    let queries =
        [cells.len() - 1, 9].map(|last| Query { start: cells[0], goal: cells[last], optimal: None });
    let report = Audit::new(&scene, &guide.world).run(&queries, UNWATCHED).unwrap();
    assert_eq!((report.too_long, report.measured), (1, 1));
    assert_eq!(report.verdict(), "2 routes: passed, with 1 too long to measure");
}

#[test]
fn an_audit_can_be_cancelled() {
    let scene = Scene::default();
    let world = world_of(&drawn("....."));
    let audit = Audit::new(&scene, &world);
    let stopped = audit.run(&audit.random_queries(100, 1), &|done, total| total == 100 && done < 10);
    assert_eq!(stopped, Err(Cancelled));
}

#[test]
fn the_best_alpha_has_no_faults_and_is_centripetal_where_alpha_changes_nothing() {
    let advice = |assignments| {
        let scene = scene(assignments);
        let world = Guide::new(&scene).unwrap().world;
        let audit = Audit::new(&scene, &world);
        let rows = audit.across_alpha(&audit.random_queries(100, 1), UNWATCHED).unwrap();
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
        let queries: Vec<_> = rows.into_iter().map(Query::from).collect();
        let [repaired, unrepaired] =
            [&usual, &raw].map(|scene| Audit::new(scene, &world_of(&grid)).run(&queries, UNWATCHED).unwrap());
        assert!(repaired.passed(), "{grid:?}");
        if unrepaired.passed() {
            assert_eq!(grid.width(), 49, "only the arena is open enough to need no repair");
        } else {
            assert_worst_reopen(&unrepaired, &raw, &grid);
        }
    }
}
