//! The spline, the line along it, and the repair.

use glam::{DVec2, DVec3, dvec2};
use proptest::prelude::*;
use serde::Deserialize;
use wayline::curve::{Line, Path, Spline, TooManySamples};
use wayline::internals::choice::Choice;
use wayline::internals::curve::{pieces, thin};
use wayline::internals::route::Router;
use wayline::map::{Grid, Region, distance_to_segment};
use wayline::route::Route;
use wayline::scene::Thinning;

use crate::maps_support::{any_map, assert_near, benchmarks, line, room, route_by};
use crate::support::{data, seeded};

/// At every alpha and smooth, the repaired line is clear and is a plain spline through what it was given.
fn assert_repaired(grid: &Grid, route: &Route, thinning: Thinning, clearance: f64) {
    let given = thin(route, grid, thinning);
    for spline in
        [0.0, 0.5, 1.0].into_iter().flat_map(|alpha| [2, 3, 4, 16].map(|smooth| Spline { alpha, smooth }))
    {
        let line = Line::new(Path::avoiding(&given, spline, grid, clearance).unwrap().into(), 0.0);
        let room = room(grid, line.samples(), clearance + 0.01);
        assert!(room >= clearance && room > 0.0, "{room} at {spline:?}, {thinning:?}, {given:?}");
        assert_eq!(line.path().given_waypoints(), given);
        assert_eq!(line.samples(), Line::through(line.path().waypoints(), spline).unwrap().samples());
    }
}

/// Barry and Goldman's pyramid, as they define it.
fn pyramid(points: [DVec2; 4], alpha: f64, share: f64) -> DVec2 {
    let mut knots = [0.0; 4];
    for index in 1..4 {
        knots[index] = knots[index - 1] + points[index].distance(points[index - 1]).powf(alpha);
    }
    let t = knots[1] + share * (knots[2] - knots[1]);
    let mix = |a: DVec2, b, from: usize, to: usize| a.lerp(b, (t - knots[from]) / (knots[to] - knots[from]));
    let [a, b, c] = [0, 1, 2].map(|index| mix(points[index], points[index + 1], index, index + 1));
    mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2)
}

pub fn any_points() -> impl Strategy<Value = Vec<(f64, f64)>> {
    prop::collection::vec((0.0..20.0, 0.0..20.0), 2..8)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn samples_lie_on_the_pyramid(points in any_points(), alpha in prop_oneof![Just(0.5), 0.0..1.0], smooth in 2..=64u32) {
        let line = line(&points, alpha, smooth);
        let (given, last) = (line.path().waypoints(), points.len() - 1);
        let mirrored = [&[2.0 * given[0] - given[1]], given, &[2.0 * given[last] - given[last - 1]]].concat();
        assert_eq!(line.samples().len(), last * (smooth as usize - 1) + 1);
        for (&around, samples) in mirrored.array_windows::<4>().zip(line.samples_by_piece()) {
            assert_eq!([samples[0], samples[samples.len() - 1]], around[1..3]);
            for (index, sample) in (0..).zip(samples) {
                assert!(sample.distance(pyramid(around, alpha, f64::from(index) / f64::from(smooth - 1))) < 1e-9);
            }
        }
    }

    #[test]
    fn eating_leaves_the_rest_of_the_length(points in any_points(), share in -0.1..1.1f64) {
        let line = line(&points, 0.5, 7);
        let left: Vec<_> = line.remaining(share * line.length()).collect();
        let length: f64 = left.array_windows().map(|[a, b]| a.distance(*b)).sum();
        assert_near(length, (1.0 - share.clamp(0.0, 1.0)) * line.length(), 1e-9);
    }

    #[test]
    fn a_simplified_line_stays_within_its_tolerance(points in any_points(), tolerance in 0.01..0.5) {
        let line = line(&points, 0.5, 64);
        let (kept, samples) = (line.simplified(tolerance), line.samples());
        assert!(kept.len() < samples.len() && kept[0] == 0 && kept[kept.len() - 1] as usize == samples.len() - 1);
        for [from, to] in kept.array_windows().map(|ends| ends.map(|index| index as usize)) {
            let stray = |&point: &DVec2| distance_to_segment(point, samples[from], samples[to]);
            assert!(samples[from..to].iter().all(|point| stray(point) <= tolerance));
        }
    }

    #[test]
    fn repaired_lines_keep_any_clearance(
        (grid, mut random) in prop_oneof![any_map(50, 35), any_map(70, 2)],
        clearance in prop_oneof![Just(0.0), Just(0.25), Just(0.498), Just(1.498), 0.0..4.0],
        diagonals: bool,
    ) {
        let router = Router::new(&grid, clearance);
        let Some(floor) = Region::largest(router.terrain().grid()) else { return Ok(()) };
        let stops = [(); 3].map(|()| floor.pick(&mut random));
        let route = route_by(&router, &stops, diagonals).unwrap();
        for &thinning in Thinning::ALL {
            assert_repaired(&grid, &route, thinning, clearance);
        }
    }
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn no_line_on_the_benchmark_maps_comes_too_near_a_wall() {
    for (grid, rows) in benchmarks(12) {
        let router = Router::new(&grid, 0.25);
        for (row, &other) in rows.iter().zip([Thinning::Cells, Thinning::Turns].iter().cycle()) {
            let route = route_by(&router, &[row.start, row.goal], true).unwrap();
            assert_repaired(&grid, &route, Thinning::Taut, 0.25);
            assert_repaired(&grid, &route, other, 0.25);
        }
    }
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn the_spline_matches_the_reference_positions() {
    #[derive(Deserialize)]
    struct Case {
        alpha: f64,
        waypoints: Vec<DVec3>,
        spans: Vec<Vec<DVec3>>,
    }
    #[derive(Deserialize)]
    struct Reference {
        t: Vec<f64>,
        cases: Vec<Case>,
    }
    let text = std::fs::read(data("curves/catmull_rom.json")).unwrap();
    let Reference { t, cases } = serde_json::from_slice(&text).unwrap();
    assert_eq!(cases.len(), 52);
    for case in cases {
        assert_eq!(pieces(&case.waypoints, case.alpha).len(), case.spans.len());
        for (span, expected) in pieces(&case.waypoints, case.alpha).zip(&case.spans) {
            assert!(t.iter().zip(expected).all(|(&t, &point)| span.point(t).distance(point) < 1e-9));
        }
    }
}

#[test]
fn repeated_points_are_merged() {
    let repeated = line(&[(0.0, 0.0), (1.0, 0.0), (1.0, 0.0), (2.0, 1.0)], 0.5, 16);
    assert_eq!(repeated, line(&[(0.0, 0.0), (1.0, 0.0), (2.0, 1.0)], 0.5, 16));
    let dot = line(&[(3.0, 4.0); 3], 1.0, 16);
    assert_eq!(
        (dot.samples(), dot.length(), dot.point_at(1.0)),
        (&[dvec2(3.0, 4.0)][..], 0.0, dvec2(3.0, 4.0))
    );
}

#[test]
fn a_line_may_have_four_million_samples_and_no_more() {
    let points: Vec<_> = (0..1_333_335).map(|x| dvec2(x.into(), 0.0)).collect();
    let count =
        |points| Line::through(points, Spline { alpha: 0.5, smooth: 4 }).map(|line| line.samples().len());
    assert_eq!(count(&points[1..]), Ok(4_000_000));
    assert_eq!(count(&points), Err(TooManySamples(4_000_003)));
}
