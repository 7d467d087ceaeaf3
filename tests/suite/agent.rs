//! Walking and steering.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::{DVec2, dvec2};
use proptest::prelude::*;
use wayline::internals::agent::{BODY_RADIUS, Tracking, slide, track};
use wayline::map::{Grid, Region};
use wayline::{Guide, Scene, Walk};

use crate::maps_support::{any_map, assert_near, drawn, line, room};
use crate::support::seeded;

const U_TURN: [(f64, f64); 4] = [(0.0, 0.0), (6.0, 0.0), (6.0, 1.0), (0.0, 1.0)];

#[test]
fn speed_is_even_at_any_frame_rate() {
    let line = line(&[(0.0, 0.0), (1.0, 0.0), (10.0, 0.0)], 0.5, 16);
    for rate in [30, 144] {
        let after = |frames| {
            let mut walk = Walk::default();
            for _ in 0..frames {
                walk.advance(&line, 2.0, 1.0 / f64::from(rate));
            }
            walk
        };
        assert_near(after(rate * 5 / 2).pose(&line).position.x, 5.0, 1e-9);
        assert!(after(rate * 5).has_arrived(&line) && !after(rate * 5 - 1).has_arrived(&line));
        assert_eq!(after(rate * 6).distance, line.length());
    }
}

#[test]
fn the_agent_turns_smoothly_at_a_sharp_corner() {
    let line = line(&[(0.0, 0.0), (4.0, 0.0), (4.0, 4.0)], 0.5, 2);
    let headings: Vec<_> =
        (0..=800).map(|step| Walk { distance: f64::from(step) / 100.0 }.pose(&line).heading).collect();
    for (step, expected) in [(0, 0.0), (400, FRAC_PI_4), (800, FRAC_PI_2)] {
        assert_near(headings[step], expected, 1e-9);
    }
    assert!(headings.array_windows().all(|[last, next]| (next - last).abs() < 0.04));
}

#[test]
fn eating_neither_jumps_across_a_u_turn_nor_grows_back() {
    let (line, open) = (line(&U_TURN, 0.5, 2), Grid::new(9, 9).unwrap());
    assert_eq!(track(&line, &open, 1.9, dvec2(2.0, 0.6)), Tracking { distance: 2.0, strayed: false });
    assert_eq!(track(&line, &open, 1.9, dvec2(1.0, 0.0)), Tracking { distance: 1.9, strayed: false });
    assert!(track(&line, &open, 1.9, dvec2(2.0, 3.0)).strayed);
}

#[test]
fn eating_does_not_reach_through_a_wall() {
    let line = line(&[(0.0, 0.4), (4.0, 0.4)], 0.5, 2);
    let beyond = |rows| track(&line, &drawn(rows), 1.9, dvec2(2.0, 1.8));
    assert_eq!(beyond("..... ..... ....."), Tracking { distance: 2.0, strayed: false });
    assert_eq!(beyond("..... ##### ....."), Tracking { distance: 1.9, strayed: true });
}

#[test]
fn an_agent_steered_along_the_demo_eats_all_of_it() {
    let guide = Guide::new(&Scene::default()).unwrap();
    let line = guide.line.unwrap();
    let (mut position, mut eaten) = (line.point_at(0.0), 0.0);
    for _ in 0..(line.length() * 20.0) as usize {
        position = slide(
            &guide.world.walls,
            position,
            (line.point_at(eaten + 1.0) - position).clamp_length_max(0.07),
        );
        let tracking = track(&line, &guide.world.walls, eaten, position);
        assert!(!tracking.strayed && (eaten..eaten + 0.6).contains(&tracking.distance));
        eaten = tracking.distance;
    }
    assert_near(eaten, line.length(), 1e-6);
}

#[test]
fn a_body_slides_along_a_wall_and_rests_against_one() {
    let grid = drawn("..... #####");
    assert!(slide(&grid, DVec2::ZERO, dvec2(3.0, 3.0)).abs_diff_eq(dvec2(3.0, 0.25), 0.02));
    let resting = slide(&grid, dvec2(2.0, 0.0), DVec2::Y);
    assert!(resting.abs_diff_eq(dvec2(2.0, 0.25), 0.02), "{resting}");
    assert_eq!(slide(&grid, resting, DVec2::Y * 0.1), slide(&grid, resting, DVec2::Y * 0.2));
    assert_eq!(slide(&grid, resting, DVec2::ZERO), resting);
}

#[test]
fn a_body_in_a_painted_wall_can_leave_but_not_tunnel_on() {
    let grid = drawn(".###.");
    assert!(slide(&grid, dvec2(1.0, 0.0), DVec2::NEG_X).x < 0.1);
    assert!(slide(&grid, dvec2(1.0, 0.0), DVec2::NEG_Y * 9.0).y >= -1.0, "no deeper than it began");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_steered_body_never_enters_a_wall((grid, mut random) in any_map(12, 50)) {
        let Some(floor) = Region::all(&grid) else { return Ok(()) };
        let mut position = floor.pick(&mut random).as_dvec2();
        for _ in 0..60 {
            let step = DVec2::from_angle(random.between(0.0, TAU)) * random.between(0.0, 2.0);
            let last = position;
            position = slide(&grid, last, step);
            assert!(room(&grid, &[position], 1.0) >= BODY_RADIUS - 1e-9);
            assert!(last.distance(position) <= step.length() + 1e-9);
        }
    }
}
