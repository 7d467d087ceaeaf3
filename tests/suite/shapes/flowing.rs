//! The line that bends least.

use wayline::internals::random::Random;
use wayline::map::{Cell, Generator, Grid, Region};

use super::{corridor, elbow, line_of, metrics_of, on, set_stops};
use crate::maps_support::assert_near;

#[test]
fn it_bends_a_third_as_much_as_the_spline_and_is_no_longer() {
    for kind in [Generator::Rooms, Generator::Maze, Generator::Scatter] {
        let grid = kind.generate(Cell::new(61, 45), 77).unwrap();
        let floor = Region::largest(&grid).unwrap();
        let random = &mut Random::new(5);
        let routes = [(); 20].map(|()| [floor.pick(random), floor.pick(random)]);
        let [spline, flowing] = ["spline", "flowing"].map(|shape| {
            let mut scene = on(&grid, &format!("curve.shape={shape}"));
            routes.iter().fold((0.0, 0.0), |(bending, length), ends| {
                set_stops(&mut scene, ends);
                let metrics = metrics_of(&scene);
                (bending + metrics.bending, length + metrics.length)
            })
        });
        assert!(
            flowing.0 < spline.0 / 3.0 && flowing.1 <= spline.1,
            "{kind:?}: {flowing:?} against {spline:?}"
        );
    }
}

#[test]
fn it_is_straight_where_nothing_is_in_the_way() {
    let scene = on(&Grid::new(60, 30).unwrap(), "curve.shape=flowing route.start=[2,3] route.goal=[57,22]");
    assert_near(line_of(&scene).length(), 55f64.hypot(19.0), 1e-6);
}

#[test]
fn it_takes_a_corner_from_the_outside_and_touches_the_apex() {
    let scene = on(&elbow(30, 3), "curve.shape=flowing route.start=[0,1] route.goal=[28,29]");
    let line = line_of(&scene);
    assert!(
        line.samples().iter().any(|sample| sample.y < 0.2)
            && line.samples().iter().any(|sample| sample.x > 28.8)
    );
    let metrics = metrics_of(&scene);
    assert!(metrics.clearance < 0.3 && metrics.radius.unwrap() > 4.0, "{metrics:?}");
}

#[test]
fn it_turns_evenly_in_a_corridor_with_next_to_no_play() {
    for (clearance, least_radius) in [(0.25, 0.9), (0.4, 0.55), (0.49, 0.3), (0.498, 0.19)] {
        let metrics = metrics_of(&corridor(&format!("curve.shape=flowing curve.clearance={clearance}")));
        assert!(metrics.radius.unwrap() > least_radius, "{clearance}: {metrics:?}");
    }
}

#[test]
fn without_avoiding_walls_it_passes_through_the_waypoints() {
    let line = line_of(&corridor("curve.shape=flowing curve.avoid_walls=false"));
    let given = line.path().given_waypoints();
    assert!(given.len() == 6 && given.iter().all(|waypoint| line.samples().contains(waypoint)));
}
