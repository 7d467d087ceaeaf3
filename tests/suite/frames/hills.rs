//! Hills: their shape in the picture and under the pointer, what they hide, and what stands on them.

use proptest::prelude::*;
use wayline::glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use wayline::internals::camera::{View, lifted};
use wayline::internals::frame::Frame;
use wayline::internals::random::Random;
use wayline::map::{Cell, Field, Grid, Ground, Surface, cell_at};

use super::rig::{Setup, VULKAN, bare, color_difference, differing, draw, lock, pixel_at, pixels, shrunk};
use crate::support::seeded;

const GREEN: [u8; 4] = [0, 255, 0, 255];

/// Uneven ground in which about a fifth of the neighbours have a cliff between them.
fn rough_ground(size: Cell, surface: Surface, random: &mut Random) -> Ground {
    let height = |cell: Cell| 0.15 * f64::from(cell.x) - 1.0 + random.between(0.0, 0.85);
    Ground::new(Field::from_fn(size, height), surface, 0.5)
}

/// A bare frame of scattered walls on rough ground.
fn rough_frame(size: [u32; 2], seed: u32, has_steps: bool, camera: &str) -> Frame {
    let map = format!("map.generator=scatter map.size=[12,10] map.seed={seed} camera.span=8");
    let mut frame = bare(Setup::demo(size).with(&map).with(camera).frame());
    let surface = if has_steps { Surface::Steps } else { Surface::Slopes };
    let ground = rough_ground(Cell::new(12, 10), surface, &mut Random::new(seed.into()));
    frame.stage.as_mut().unwrap().ground = Some(ground);
    frame
}

/// The first point of a pixel's ray that is in the ground or a wall, found in tiny steps.
fn march(view: &View, pixel: DVec2, walls: &Grid, ground: &Ground, wall_height: f64) -> Option<DVec3> {
    let (origin, direction) = view.ray(pixel);
    let points = (-12_000..20_000).map(|step| origin + direction * f64::from(step) / 1000.0);
    points.take_while(|point| point.y >= ground.range()[0] - 0.002).find(|point| {
        let cell = cell_at(point.xz());
        walls.contains(cell)
            && point.y <= ground.height_at(point.xz()) + wall_height * f64::from(walls.is_wall(cell))
    })
}

/// An empty map of 20 by 9 cells with a green line along its middle, and with `height` for each cell.
fn line_over(height: impl Fn(i32, i32) -> f64) -> Setup {
    let cells: Vec<String> = (0..20 * 9)
        .map(|index| format!("[{},{},{}]", index % 20, index / 20, height(index % 20, index / 20)))
        .collect();
    Setup::demo([320, 200]).with(&format!(
        "map.generator=empty map.size=[20,9] map.painted_heights=[{}] route.start=[1,4] route.goal=[18,4] \
         ribbon.colors=[[0,'#00ff00']] ribbon.opacity=[[0,1]] ribbon.width_curve=[[0,1]]",
        cells.join(",")
    ))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn picking_finds_what_a_march_along_the_ray_finds(
        seed: u32, has_steps: bool, yaw in -180.0..180.0, pitch in 20.0..90.0, view in "orbit|top|isometric",
    ) {
        let camera = format!("camera.view={view} camera.yaw={yaw} camera.pitch={pitch}");
        let frame = rough_frame([160, 120], seed, has_steps, &camera);
        let stage = frame.stage.unwrap();
        let ground = stage.ground.as_ref().unwrap();
        let random = &mut Random::new(seed.into());
        let mut agreed = 0;
        for _ in 0..40 {
            let pixel = dvec2(random.between(40.0, 120.0), random.between(40.0, 80.0));
            let cell = march(&frame.view, pixel, &stage.grid, ground, 0.7).map(|point| cell_at(point.xz()));
            let marched = march(&frame.view, pixel, &stage.grid, ground, 0.0);
            let found = frame.view.point_over(pixel, Some(ground), 0.0).unwrap();
            let is_same_point = marched.is_none_or(|marched| marched.distance(found) < 0.002);
            agreed += u32::from(is_same_point && frame.view.pick(pixel, &stage.grid, Some(ground), 0.7) == cell);
        }
        // A march can step over the very corner of a cell.
        prop_assert!(agreed >= 39, "{agreed}");
    }

    #[test]
    fn the_ground_is_drawn_where_its_heights_say(
        seed: u32, has_steps: bool, yaw in -180.0..180.0, pitch in 25.0..90.0, view in "orbit|top|isometric",
    ) {
        let camera = format!("camera.view={view} camera.yaw={yaw} camera.pitch={pitch}");
        let mut frame = rough_frame([240, 180], seed, has_steps, &camera);
        let plain = draw(&frame);
        let stage = frame.stage.as_mut().unwrap();
        let mut checks = stage.grid.cleared();
        for y in 0..10 {
            checks.set_row(y, (0..12).map(|x| (x + y) % 2 == 0));
        }
        stage.highlight = Some(checks.clone());
        let stage = stage.clone();
        let ground = stage.ground.as_ref().unwrap();
        let shows_check = |pixel: DVec2| {
            let cell = frame.view.pick(pixel, &stage.grid, Some(ground), stage.settings.wall_height);
            cell.is_some_and(|cell| {
                let point = frame.view.point_over(pixel, Some(ground), 0.0).unwrap();
                let is_top = (point.y - ground.height_on(cell, point.xz())).abs() < 1e-6;
                is_top && checks.is_wall(cell) && !stage.grid.is_wall(cell)
            })
        };
        let expected: Vec<bool> = pixels(&plain).map(|(at, _)| shows_check(at)).collect();
        let mut wrong = 0;
        for (index, (at, color)) in pixels(&draw(&frame)).enumerate().skip(241).take(240 * 178 - 2) {
            let mut around = (0..9).map(|place| expected[index + place / 3 * 240 + place % 3 - 241]);
            // The bright edge of a cliff shows little of the tint, and a soft edge reaches into the next pixel.
            let is_tinted = color_difference(color, pixel_at(&plain, at)) > if expected[index] { 2 } else { 20 };
            wrong += u32::from(around.all(|other| other == expected[index]) && is_tinted != expected[index]);
        }
        prop_assert!(expected.iter().filter(|&&is_check| is_check).count() > 1500);
        // A sliver of floor can pass between the centres of pixels.
        prop_assert!(wrong <= 25, "{wrong}");
    }

    #[test]
    fn edges_are_as_smooth_as_sixteen_samples_make_them(
        seed: u32, has_steps: bool, is_flat: bool, yaw in -180.0..180.0, pitch in 12.0..90.0,
    ) {
        let camera = format!("camera.yaw={yaw} camera.pitch={pitch} stage.grid=false stage.theme=light");
        let [small, large] = [[200, 150], [800, 600]].map(|size| {
            let mut frame = rough_frame(size, seed, has_steps, &camera);
            frame.stage.as_mut().unwrap().ground.take_if(|_| is_flat);
            draw(&frame)
        });
        let different = differing(&small, &shrunk(&large, 4), 24);
        prop_assert!(different <= 60, "{different}");
    }

    #[test]
    fn no_post_on_a_hillside_is_missed_near_or_far(seed: u32, yaw in -180.0..180.0, pitch in 15.0..50.0) {
        let camera = format!("camera.yaw={yaw} camera.pitch={pitch} camera.fov=60 camera.span=110 camera.height=30");
        let mut frame = bare(Setup::demo([400, 250]).with("map.generator=empty map.size=[300,300]").with(&camera).frame());
        let hillside = |cell: Cell| 0.15 * f64::from(cell.x) + 0.05 * f64::from(cell.y);
        let mut heights = Field::from_fn(Cell::splat(300), hillside);
        frame.stage.as_mut().unwrap().ground = Some(Ground::new(heights.clone(), Surface::Slopes, 0.5));
        let plain = draw(&frame);
        let random = &mut Random::new(seed.into());
        let mut middles = Vec::new();
        for _ in 0..300 {
            let cell = Cell::new(10 + random.below(280) as i32, 10 + random.below(280) as i32);
            let foot = lifted(cell.as_dvec2(), hillside(cell));
            // Lower than a square of rays is high, so that it can stand between their corners.
            let rise = (7.0 * frame.view.pixel_size_at(foot)).max(3.0);
            heights.row_mut(cell.y)[cell.x as usize] = foot.y + rise;
            middles.extend(frame.view.project(foot + DVec3::Y * rise / 3.0));
        }
        frame.stage.as_mut().unwrap().ground = Some(Ground::new(heights, Surface::Slopes, 0.5));
        let with_posts = draw(&frame);
        middles.retain(|at| at.cmpgt(DVec2::splat(4.0)).all() && at.cmplt(frame.view.size - 4.0).all());
        prop_assert!(middles.len() > 30);
        for middle in middles {
            let around = (0..9).map(|place| middle + dvec2(f64::from(place % 3), f64::from(place / 3)) - 1.0);
            let change = around.map(|at| color_difference(pixel_at(&plain, at), pixel_at(&with_posts, at))).max();
            prop_assert!(change > Some(10), "{middle}: {change:?}");
        }
    }

    #[test]
    fn the_ground_under_a_line_never_cuts_it(
        yaw in -180.0..180.0, pitch in 45.0..90.0, align in "camera|ground", mode in "clean|strip",
        surface in "slopes|steps", height in 0.0..0.3,
    ) {
        let mut setup = line_over(|x, _| 0.3 * f64::from(x.min(22 - x))).with(&format!(
            "curve.height={height} ribbon.width=1 ribbon.glow=0 camera.yaw={yaw} camera.pitch={pitch} \
             ribbon.align={align} ribbon.draw={mode} map.ground={surface}"
        ));
        let mut frame = setup.frame();
        frame.stage.as_mut().unwrap().props = Default::default();
        let staged = draw(&frame);
        let summit = frame.view.project(frame.ribbons[0].position_at(10.0)).unwrap();
        prop_assert!(frame.ribbons[0].position_at(10.0).y > 3.0 && pixel_at(&staged, summit) == GREEN);
        setup.shot.only_ribbon = true;
        for (at, _) in pixels(&setup.draw()).filter(|(_, color)| *color == GREEN) {
            prop_assert!(color_difference(pixel_at(&staged, at), GREEN) <= 1, "{at}");
        }
    }
}

#[test]
fn a_hill_hides_the_line_its_halo_and_the_props() {
    for surface in ["map.ground=slopes route.climb=2", "map.ground=slopes", "map.ground=steps route.climb=2"]
    {
        let ridge = line_over(|_, y| [1.5, 3.0, 3.0].get((y - 6) as usize).copied().unwrap_or(0.0));
        let setup = ridge.with(surface).with("camera.pitch=12 ribbon.glow=1").walked(0.3);
        let hidden = |setup: &Setup| differing(&setup.draw(), &draw(&bare(setup.frame())), 1);
        assert_eq!(hidden(&setup), 0, "{surface}");
        assert!(hidden(&setup.with("ribbon.show_hidden=0.5")) > 500, "{surface}");
        assert!(hidden(&setup.with("camera.yaw=180")) > 500, "{surface}");
    }
}

#[test]
fn a_low_ledge_just_in_front_of_the_line_hides_its_glow() {
    for surface in ["map.ground=slopes", "map.ground=steps"] {
        let ledge = line_over(|_, y| f64::from(y >= 5)).sized([960, 540]).with(surface);
        let setup = ledge.with("camera.pitch=12 camera.span=6 ribbon.glow=1");
        assert_eq!(differing(&setup.draw(), &draw(&bare(setup.frame())), 1), 0, "{surface}");
    }
}

#[test]
fn the_props_and_the_shadow_are_lifted_with_the_ground() {
    let level =
        line_over(|_, _| 0.0).with("camera.center=[3,4] camera.span=4 curve.height=0.6 camera.pitch=40");
    let lifted =
        line_over(|_, _| 7.0).with("camera.center=[3,4] camera.span=4 curve.height=0.6 camera.pitch=40");
    // Only what changes the bare stage is compared, since hills have other colours.
    let [level, lifted] = [level, lifted].map(|setup| {
        let stage = draw(&bare(setup.frame()));
        pixels(&setup.draw())
            .map(|(at, color)| color_difference(color, pixel_at(&stage, at)))
            .collect::<Vec<u8>>()
    });
    assert!(level.iter().filter(|&&change| change > 12).count() > 5000);
    let missing = |one: &[u8], other: &[u8]| {
        one.iter().zip(other).filter(|&(&one, &other)| one > 12 && other < 4).count()
    };
    assert!(missing(&level, &lifted) + missing(&lifted, &level) <= 20);
}

#[test]
fn from_above_high_ground_is_lighter_and_a_cliff_is_stronger_than_a_step() {
    for theme in ["dark", "light"] {
        let terraces = line_over(|x, _| [0.0, 0.4, 2.4, 2.4][x as usize / 5]).sized([800, 360]);
        let frame =
            bare(terraces.with(&format!("map.ground=steps camera.view=top stage.theme={theme}")).frame());
        let picture = draw(&frame);
        let light =
            |x: f64| i32::from(pixel_at(&picture, frame.view.project(dvec3(x, 0.0, 4.0)).unwrap())[1]);
        assert!(light(2.0) < light(7.0) && light(7.0) + 15 < light(12.0), "{theme}");
        let [step, cliff] = [4.5, 9.5].map(|edge| light(edge - 2.5) - light(edge - 0.05));
        assert!(step > 3 && cliff > step * 3 / 2, "{theme}: {step} {cliff}");
    }
}

#[test]
fn the_cameras_keep_hills_and_the_agent_in_sight() {
    let mountain = line_over(|x, _| 9.0 - 0.45 * f64::from(x));
    let view = mountain.frame().view;
    for corner in [dvec3(-0.5, 9.0, -0.5), dvec3(19.5, 0.0, 8.5)] {
        let pixel = view.project(corner).unwrap();
        assert_eq!(pixel, pixel.clamp(DVec2::ZERO, view.size));
    }
    for progress in [0.1, 0.5, 0.9] {
        let frame = mountain.with("camera.view=follow camera.pitch=15").walked(progress).frame();
        let ground = frame.stage.as_ref().unwrap().ground.as_ref().unwrap();
        let place = frame.ribbons[0].position_at(frame.ribbons[0].eaten).xz();
        let feet = lifted(place, ground.height_at(place));
        let pixel = frame.view.project(feet).unwrap();
        assert!(pixel.distance(frame.view.size / 2.0) < 40.0, "{progress}");
        assert!(frame.view.point_over(pixel, Some(ground), 0.0).unwrap().distance(feet) < 1e-6, "{progress}");
    }
}

#[test]
fn a_stroke_sends_only_its_rows_and_gives_the_picture_of_a_fresh_start() {
    let size = Cell::new(512, 509);
    let setup = Setup::demo([128, 96]).with("map.generator=rooms map.size=[512,509]");
    let shared = &mut *lock(&VULKAN);
    let used = &mut shared.sibling();
    let mut heights = rough_ground(size, Surface::Slopes, &mut Random::new(1)).heights().clone();
    let mut costs = Field::filled(size, 1.5);
    for (step, y) in [0, 127, 128, 255, 508].into_iter().enumerate() {
        heights.row_mut(y).fill(9.0 * step as f64);
        costs.row_mut(y).fill(10.0);
        for camera in [format!("camera.center=[9,{y}] camera.span=12"), String::new()] {
            let mut frame = bare(setup.with(&camera).frame());
            let stage = frame.stage.as_mut().unwrap();
            stage.ground = Some(Ground::new(heights.clone(), Surface::Slopes, 0.5));
            stage.costs = Some(costs.clone());
            let before = used.gpu().uploaded_bytes();
            let picture = used.capture(&frame).unwrap();
            let sent = used.gpu().uploaded_bytes() - before;
            assert!(step == 0 || sent < 20_000, "{sent}");
            assert!(picture == shared.sibling().capture(&frame).unwrap(), "row {y}, {camera}");
        }
    }
}

#[test]
fn hills_are_right_in_the_far_corner_of_the_largest_map() {
    let [small, large] = [32, 4096].map(|side: i32| {
        let corner = side - 8;
        let map = format!("map.generator=empty map.size=[{side},{side}] route.points=[[1,1],[2,2]]");
        let camera =
            format!("camera.center=[{corner},{corner}] camera.span=5 camera.yaw=160 camera.pitch=70");
        let mut frame = bare(Setup::demo([160, 120]).with(&map).with(&camera).frame());
        let patch = rough_ground(Cell::splat(16), Surface::Slopes, &mut Random::new(1));
        let mut heights = Field::filled(Cell::splat(side), 0.0);
        for y in 0..16 {
            heights.row_mut(side - 16 + y)[side as usize - 16..].copy_from_slice(patch.heights().row(y));
        }
        frame.stage.as_mut().unwrap().ground = Some(Ground::new(heights, Surface::Slopes, 0.5));
        draw(&frame)
    });
    assert!(differing(&small, &large, 2) <= 2);
}
