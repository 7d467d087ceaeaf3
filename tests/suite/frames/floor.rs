//! How the floor, its costs and its walls read, near and far.

use wayline::glam::{DVec2, dvec2, dvec3};
use wayline::internals::camera::lifted;
use wayline::internals::frame::Frame;
use wayline::map::{Cell, Field};

use super::rig::{Setup, bare, color_difference, draw, pixel_at, pixels};
use crate::support::data;

/// The colour of the floor in the middle of stripes that have these `costs`, which are `side` cells wide.
fn stripes<const N: usize>(costs: [f64; N], side: i32, theme: &str, is_searched: bool) -> [[u8; 4]; N] {
    let size = Cell::new(side * N as i32, side);
    let map = format!("map.generator=empty map.size=[{},{side}] camera.view=top stage.theme={theme}", size.x);
    let mut frame = bare(Setup::demo([360, 80]).with(&map).frame());
    let stage = frame.stage.as_mut().unwrap();
    stage.costs = Some(Field::from_fn(size, |cell| costs[(cell.x / side) as usize]));
    if is_searched {
        let searched = stage.highlight.insert(stage.grid.cleared());
        for y in 0..side {
            searched.set_row(y, std::iter::repeat(true));
        }
    }
    let picture = draw(&frame);
    std::array::from_fn(|stripe| {
        let middle = Cell::new(stripe as i32 * side, 0) + side / 2;
        pixel_at(&picture, frame.view.project(lifted(middle.as_dvec2() + 0.36, 0.0)).unwrap())
    })
}

#[test]
fn each_named_cost_has_a_colour_of_its_own_near_and_far_and_under_the_search() {
    const NAMED: [f64; 5] = [0.5, 1.0, 1.5, 4.0, 10.0];
    for theme in ["dark", "light"] {
        for (side, is_searched) in [(1, false), (1, true), (150, false), (150, true)] {
            let colors = stripes(NAMED, side, theme, is_searched);
            for (index, &color) in colors.iter().enumerate() {
                assert!(
                    colors[..index].iter().all(|&other| color_difference(color, other) >= 20),
                    "{colors:?}"
                );
            }
        }
        let [_, plain, grass, mud, water] = stripes(NAMED, 1, theme, false);
        let strongest = |color: [u8; 4]| (0..3).max_by_key(|&channel| color[channel]).unwrap();
        assert_eq!([mud, grass, water].map(strongest), [0, 1, 2]);
        assert_eq!(
            plain[..3],
            Setup::demo([1, 1]).with(&format!("stage.theme={theme}")).scene.stage.theme.palette().floor.0
        );
        let [between, beyond] = stripes([6.0_f64.sqrt(), 1e9], 1, theme, false);
        assert!(color_difference(between, std::array::from_fn(|at| grass[at].midpoint(mud[at]))) <= 1);
        assert_eq!(beyond, water);
    }
}

#[test]
fn a_mass_of_walls_sinks_into_the_background_at_any_zoom() {
    for theme in ["dark", "light"] {
        for side in [16, 200, 1600] {
            let map =
                format!("map.generator=empty map.size=[{side},{side}] camera.view=top stage.theme={theme}");
            let mut frame = bare(Setup::demo([300, 200]).with(&map).frame());
            for y in 0..side {
                frame.stage.as_mut().unwrap().grid.set_row(y, (0..side).map(|x| x >= side / 2));
            }
            let picture = draw(&frame);
            let side = f64::from(side);
            let [sky, floor, mass] = [-0.2, 0.25, 0.75]
                .map(|x| pixel_at(&picture, frame.view.project(dvec3(x * side, 0.0, side / 2.0)).unwrap()));
            assert!(
                color_difference(mass, sky) <= 12 && color_difference(floor, sky) >= 30,
                "{theme} {side}"
            );
        }
    }
}

/// Checks that no floor and no part of the line shows where picking finds a wall. Returns how many pixels and how
/// many points of the line that was so for.
fn check_walls_are_solid(mut frame: Frame) -> [usize; 2] {
    frame.stage.as_mut().unwrap().props = Default::default();
    let mut tinted = bare(frame.clone());
    let plain = draw(&tinted);
    let stage = tinted.stage.as_mut().unwrap();
    let walls = stage.grid.clone();
    let everywhere = stage.highlight.insert(walls.cleared());
    for y in 0..walls.height() {
        everywhere.set_row(y, std::iter::repeat(true));
    }
    let view = frame.view;
    let wall_height = stage.settings.wall_height;
    let is_wall_before = |pixel: DVec2, depth: f64| {
        [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(-1.0, 1.0), dvec2(1.0, 1.0)].iter().all(|&off| {
            let cell = view.pick(pixel + off, &walls, None, wall_height).filter(|&cell| walls.is_wall(cell));
            cell.is_some_and(|cell| view.local_point(lifted(cell.as_dvec2(), 0.0)).z < depth - 2.0)
        })
    };

    let mut wall_pixels = 0;
    for (at, color) in pixels(&draw(&tinted)).filter(|&(at, _)| is_wall_before(at, f64::MAX)) {
        let sky = pixel_at(&plain, dvec2(at.x, 0.5));
        assert!(color_difference(color, pixel_at(&plain, at)) <= 2 && color != sky, "{at}");
        wall_pixels += 1;
    }

    let ribbon = &frame.ribbons[0];
    let points = (0..4000).map(|step| ribbon.position_at(ribbon.eaten + f64::from(step) / 8.0));
    let in_view = points.filter_map(|point| Some((point, view.project(point)?)));
    let (hidden, seen): (Vec<_>, Vec<_>) = in_view
        .filter(|&(_, at)| at == at.clamp(DVec2::ZERO, view.size - 1.0))
        .partition(|&(point, at)| is_wall_before(at, view.local_point(point).z));
    let with_line = draw(&frame);
    let mut hidden_points = 0;
    for (_, at) in hidden {
        if seen.iter().all(|&(point, other)| other.distance(at) > 6.0 + 0.8 / view.pixel_size_at(point)) {
            assert_eq!(pixel_at(&with_line, at), pixel_at(&plain, at), "{at}");
            hidden_points += 1;
        }
    }
    [wall_pixels, hidden_points]
}

#[test]
fn walls_are_solid_however_far_a_low_camera_sees() {
    for (wall_row, pitch) in [(250, 2), (150, 2), (150, 8)] {
        let mut frame = Setup::demo([480, 270])
            .with("map.generator=empty map.size=[200,300] route.points=[[90,140],[110,100]] stage.wall_height=2")
            .with(&format!("curve.height=1 camera.center=[100,290] camera.span=2 camera.yaw=7 camera.pitch={pitch}"))
            .frame();
        frame.stage.as_mut().unwrap().grid.set_row(wall_row, std::iter::repeat(true));
        let [wall_pixels, hidden_points] = check_walls_are_solid(frame);
        assert!(
            wall_pixels > 1500 && hidden_points > 100,
            "{wall_row} {pitch}: {wall_pixels} {hidden_points}"
        );
    }
}

#[test]
#[ignore = "needs WAYLINE_DATA"]
fn the_walls_of_brc202d_are_solid_from_a_low_camera() {
    let camera = "camera.view=follow camera.pitch=15 camera.span=6 stage.wall_height=2";
    let mut setup = Setup::demo([640, 360]).with(camera).walked(0.12);
    setup.scene.map.file = Some(data("movingai/brc202d.map"));
    let [wall_pixels, hidden_points] = check_walls_are_solid(setup.frame());
    assert!(wall_pixels > 5000 && hidden_points > 20, "{wall_pixels} {hidden_points}");
}
