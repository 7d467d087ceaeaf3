//! The distance from walls that a line prefers.

use glam::dvec2;

use super::{SHAPES, distance_to, elbow, line_of, on};
use crate::maps_support::{drawn, room};

#[test]
fn a_line_keeps_the_margin_where_there_is_room() {
    let grid = elbow(40, 9);
    for shape in SHAPES {
        for margin in [1.0, 2.0, 3.5] {
            let scene = on(
                &grid,
                &format!("curve.shape={shape} curve.margin={margin} route.start=[4,4] route.goal=[35,35]"),
            );
            let least = room(&grid, line_of(&scene).samples(), 5.0);
            assert!(least > 0.9 * margin, "{shape} keeps {least} of {margin}");
        }
    }
}

#[test]
fn it_takes_the_middle_where_there_is_less() {
    for width in 1..=5 {
        let middle = f64::from(width - 1) / 2.0;
        for shape in SHAPES {
            let scene = on(
                &elbow(50, width),
                &format!("curve.shape={shape} curve.margin=4 route.start=[0,0] route.goal=[49,49]"),
            );
            let line = line_of(&scene);
            for along in 18..36 {
                let off = distance_to(&line, dvec2(along.into(), middle));
                assert!(off < 0.1 * f64::from(width), "{shape} is {off} off in a width of {width}");
            }
        }
    }
}

#[test]
fn it_goes_through_the_middle_of_a_one_tile_door() {
    let wall = "..........#..........";
    let grid = drawn(&[[wall; 7].join(" "), ".".repeat(21), [wall; 7].join(" ")].join(" "));
    for shape in SHAPES {
        let scene =
            on(&grid, &format!("curve.shape={shape} curve.margin=3 route.start=[3,3] route.goal=[17,11]"));
        let least = room(&grid, line_of(&scene).samples(), 1.0);
        assert!(least > 0.4, "{shape}: {least}");
    }
}

#[test]
fn it_does_not_swerve_into_side_passages() {
    let grid = drawn("####.#####.######### ####.#####.######### .................... #######.######.#####");
    for shape in SHAPES {
        let scene =
            on(&grid, &format!("curve.shape={shape} curve.margin=2 route.start=[0,2] route.goal=[19,2]"));
        assert!(line_of(&scene).samples().iter().all(|sample| (sample.y - 2.0).abs() < 0.01), "{shape}");
    }
}

#[test]
fn a_margin_within_the_clearance_changes_nothing() {
    for shape in SHAPES {
        let line =
            |margin| line_of(&on(&elbow(20, 4), &format!("curve.shape={shape} curve.margin={margin}")));
        assert_eq!(line(0.0), line(0.25), "{shape}");
    }
}
