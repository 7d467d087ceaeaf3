//! The ribbon among walls and props, and the camera's mapping against what is drawn.

use proptest::prelude::*;
use wayline::glam::{DVec2, DVec3, dvec2};
use wayline::internals::camera::lifted;
use wayline::internals::frame::{Frame, Props};
use wayline::internals::random::Random;
use wayline::map::Cell;

use super::rig::{Setup, color_difference, differing, draw, pixel_at, pixels};
use crate::ribbon::cases;

const GREEN: [u8; 4] = [0, 255, 0, 255];

/// A green line from (1, 4) to (10, 4) on an empty floor, with nothing around it.
fn green_line() -> Setup {
    Setup::demo([192, 128]).with(
        "map.generator=empty map.size=[12,9] route.points=[[1,4],[10,4]] curve.smooth=2 stage.grid=false \
         ribbon.colors=[[0,'#00ff00']] ribbon.opacity=[[0,1]] ribbon.width_curve=[[0,1]] ribbon.glow=0",
    )
}

/// What `setup` shows where the point `[x, height, y]` is.
fn color_of(setup: &Setup, point: [f64; 3]) -> [u8; 4] {
    let frame = setup.frame();
    pixel_at(&draw(&frame), frame.view.project(point.into()).unwrap())
}

fn without_props(mut frame: Frame) -> Frame {
    frame.stage.as_mut().unwrap().props = Props::default();
    frame
}

#[test]
fn walls_hide_the_line_unless_it_is_above_them_or_shown_through() {
    for mode in ["ribbon.draw=clean", "ribbon.draw=strip", "ribbon.align=ground"] {
        let setup =
            green_line().with("map.painted=[[5,5],[7,3]] stage.wall_height=1.5 camera.pitch=35").with(mode);
        let wall = color_of(&setup.with("ribbon.width=0"), [5.0, 0.2, 4.0]);
        assert_eq!([5.0, 7.0].map(|x| color_of(&setup, [x, 0.2, 4.0])), [wall, GREEN], "{mode}");
        assert_eq!(
            color_of(&setup.with("curve.height=2 camera.view=top map.painted=[[5,4]]"), [5.0, 2.0, 4.0]),
            GREEN
        );

        let faint = color_of(&setup.with("ribbon.show_hidden=0.25"), [5.0, 0.2, 4.0]);
        let expected =
            std::array::from_fn(|at| (0.75 * f64::from(wall[at]) + 0.25 * f64::from(GREEN[at])) as u8);
        assert!(color_difference(faint, expected) <= 2, "{mode}: {faint:?}");
    }
}

#[test]
fn an_additive_ribbon_adds_light_and_stays_visible_on_the_light_theme() {
    let setup = green_line().with("ribbon.blend=additive");
    let middle = |setup: &Setup, color| {
        color_of(&setup.with(&format!("ribbon.colors=[[0,'{color}']]")), [5.0, 0.2, 4.0])
    };
    let [red, green, blue, _] = middle(&setup, "#000000");
    assert_eq!(middle(&setup, "#204000"), [red + 0x20, green + 0x40, blue, 255]);

    let light_theme = setup.with("stage.theme=light");
    let floor = color_of(&light_theme.with("ribbon.width=0"), [5.0, 0.2, 4.0]);
    assert_eq!(middle(&light_theme, "#000000"), floor);
    assert!(color_difference(middle(&light_theme, "#00ff00"), floor) > 100);
}

#[test]
fn a_linear_ribbon_is_blended_as_light() {
    let light = |srgb: u8| ((f64::from(srgb) / 255.0 + 0.055) / 1.055).powf(2.4);
    let srgb = |light: f64| ((1.055 * light.powf(1.0 / 2.4) - 0.055) * 255.0).round() as u8;
    // The value that Godot's 3D gives.
    assert_eq!(srgb(0.25 + 0.75 * light(0x20)), 140);
    for mode in ["ribbon.draw=clean", "ribbon.draw=strip", "stage.theme=light"] {
        let gamma = green_line()
            .with("ribbon.colors=[[0,'#ffc040']] ribbon.opacity=[[0,0.25]] curve.height=0")
            .with(mode);
        let mut linear = gamma.with("stage.color_space=linear");
        let floor = color_of(&gamma.with("ribbon.width=0"), [5.0, 0.0, 4.0]);
        let ink = [0xff, 0xc0, 0x40, 0xff];
        let expected = std::array::from_fn(|at| srgb(0.25 * light(ink[at]) + 0.75 * light(floor[at])));
        assert!(color_difference(color_of(&linear, [5.0, 0.0, 4.0]), expected) <= 1, "{mode}");
        assert!(color_difference(color_of(&gamma, [5.0, 0.0, 4.0]), expected) > 4, "{mode}");
        assert_eq!(color_of(&linear, [5.0, 0.0, 6.0]), color_of(&gamma, [5.0, 0.0, 6.0]));
        linear.shot.only_ribbon = true;
        assert!(color_difference(color_of(&linear, [5.0, 0.0, 4.0]), [0xff, 0xc0, 0x40, 64]) <= 1, "{mode}");
    }
}

#[test]
fn the_glow_and_the_shadow_lie_beside_and_under_the_line() {
    let setup = green_line().with("curve.height=1 camera.pitch=40");
    let bare = setup.with("ribbon.width=0 ribbon.glow=1");
    let beside = [5.0, 1.4, 4.0];
    let under = [5.0, 0.0, 4.0];
    assert_eq!(color_of(&setup, beside), color_of(&bare, beside));
    assert!(color_of(&setup.with("ribbon.glow=1"), beside)[1] > color_of(&bare, beside)[1] + 30);
    assert!(color_of(&setup, under)[2] < color_of(&bare, under)[2] - 8);
}

#[test]
fn a_line_too_thin_to_see_can_still_be_found() {
    let setup = green_line().with("map.size=[900,600] route.points=[[100,300],[800,300]]");
    assert!(color_of(&setup, [450.0, 0.2, 300.0])[1] > 150);
}

#[test]
fn the_wireframe_shows_the_strips_diagonal_only() {
    let setup = green_line().with("camera.view=top ribbon.width=3 ribbon.wireframe=true");
    assert_eq!(differing(&setup.draw(), &setup.with("ribbon.wireframe=false").draw(), 0), 0);
    let strip = setup.with("ribbon.draw=strip");
    assert!(color_of(&strip, [5.5, 0.2, 4.0])[0] > 60);
    assert_eq!(color_of(&strip, [5.5, 0.2, 4.8]), GREEN);
}

/// Highlights random cells, and checks that just the pixels that pick one are tinted. Returns their number.
fn check_picking(seed: u32, yaw: f64, pitch: f64, height: f64, view: &str) -> u32 {
    let setup = Setup::demo([160, 120]).with(&format!(
        "map.generator=scatter map.size=[14,11] map.seed={seed} camera.view={view} camera.yaw={yaw} \
         camera.pitch={pitch} stage.wall_height={height} camera.span=7"
    ));
    let mut frame = Frame { ribbons: Vec::new(), ..without_props(setup.frame()) };
    let plain = draw(&frame);
    let stage = frame.stage.as_mut().unwrap();
    let grid = stage.grid.clone();
    let mut highlight = grid.cleared();
    let mut random = Random::new(seed.into());
    for _ in 0..100 {
        highlight.set_wall(Cell::new(random.below(14) as i32, random.below(11) as i32), true);
    }
    stage.highlight = Some(highlight.clone());

    let mut tinted = 0;
    for (at, color) in pixels(&draw(&frame)) {
        let pick = |off: DVec2| frame.view.pick(at + off, &grid, None, height);
        let picked = pick(DVec2::ZERO);
        let mut around = (0..25).map(|index| dvec2(f64::from(index % 5), f64::from(index / 5)) / 2.0 - 1.0);
        if around.all(|off| pick(off) == picked) {
            let is_highlighted = picked.is_some_and(|cell| highlight.is_wall(cell) && !grid.is_wall(cell));
            let is_tinted = color_difference(color, pixel_at(&plain, at)) > 8;
            assert_eq!(is_tinted, is_highlighted, "{picked:?} at {at}");
            tinted += u32::from(is_highlighted);
        }
    }
    tinted
}

#[test]
fn picking_is_right_where_walls_hide_nearly_all_of_the_floor() {
    check_picking(3502648652, -146.52523449632415, 34.09513419187754, 1.993655653436548, "follow");
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_floor_never_cuts_the_line(
        yaw in -180.0..180.0, pitch in 5.0..90.0, align in "camera|ground", mode in "clean|strip",
    ) {
        let mut setup = green_line().with(&format!(
            "curve.height=0 ribbon.width=2 camera.yaw={yaw} camera.pitch={pitch} \
             ribbon.align={align} ribbon.draw={mode}"
        ));
        let staged = draw(&without_props(setup.frame()));
        setup.shot.only_ribbon = true;
        let solid: Vec<_> = pixels(&setup.draw()).filter(|(_, color)| *color == GREEN).collect();
        prop_assert!(solid.len() > 20);
        for (at, _) in solid {
            prop_assert!(color_difference(pixel_at(&staged, at), GREEN) <= 1, "{at}");
        }
    }

    #[test]
    fn the_agent_stands_on_the_line_from_every_side(
        yaw in -180.0..180.0, pitch in 25.0..90.0, shown in 0.0..1.0,
    ) {
        let setup = green_line().walked(0.5).with(&format!(
            "camera.center=[5.5,4] camera.span=3 camera.yaw={yaw} camera.pitch={pitch} \
             ribbon.show_hidden={shown}"
        ));
        let mut frame = setup.frame();
        let picture = draw(&frame);
        let capsules = frame.stage.as_ref().unwrap().props.models[0].clone();
        frame.ribbons.clear();
        let bare = draw(&frame);
        let thick = capsules.iter().filter(|capsule| capsule.radii[0] > 0.055);
        for end in thick.flat_map(|capsule| capsule.ends) {
            let at = frame.view.project(end).unwrap();
            prop_assert!(color_difference(pixel_at(&picture, at), pixel_at(&bare, at)) <= 1, "{end}");
        }
    }

    #[test]
    fn a_picked_cell_is_the_one_that_is_drawn(
        seed: u32, yaw in -180.0..180.0, pitch in 30.0..90.0, height in 0.0..2.0, view in "orbit|top|follow",
    ) {
        let tinted = check_picking(seed, yaw, pitch, height, &view);
        // Tall walls can hide nearly all of the floor. Such a view is checked, but does not count as a case.
        prop_assume!(tinted > 50);
    }

    #[test]
    fn a_projected_point_is_where_it_is_drawn(
        x in -2.0..2.0, y in -2.0..2.0, height in 0.0..1.0, yaw in -180.0..180.0, pitch in 0.0..90.0,
        view in "orbit|top|follow", far in prop::sample::select(&[0.0, 4000.0][..]),
    ) {
        let point = dvec2(x, y) + far;
        let mut setup = green_line().with(&format!(
            "camera.view={view} camera.yaw={yaw} camera.pitch={pitch} camera.center=[{far},{far}] \
             camera.span=9 curve.height={height}"
        ));
        setup.scene.route.points = [point - 0.01, point + 0.01].into();
        setup.shot.only_ribbon = true;
        let frame = setup.frame();
        let sum: DVec3 = pixels(&draw(&frame)).map(|(at, color)| at.extend(1.0) * f64::from(color[3])).sum();
        let projected = frame.view.project(lifted(point, height)).unwrap();
        prop_assert!(projected.distance(sum.truncate() / sum.z) < 0.1);
    }
}

#[test]
fn the_void_shows_the_sky_and_leaves_the_floor_as_it_was() {
    let setup = green_line().with("ribbon.width=0 camera.view=top");
    let plain = without_props(setup.frame());
    let mut cut = plain.clone();
    let stage = cut.stage.as_mut().unwrap();
    let mut void = stage.grid.cleared();
    for y in 0..9 {
        void.set_row(y, (0..12).map(|x| x >= 6));
    }
    stage.void = Some(void);
    let [plain_picture, cut_picture] = [&plain, &cut].map(draw);
    for y in 0..9 {
        let at = |x: f64| plain.view.project([x, 0.0, f64::from(y)].into()).unwrap();
        assert_eq!(pixel_at(&cut_picture, at(5.0)), pixel_at(&plain_picture, at(5.0)));
        let sky = pixel_at(&cut_picture, dvec2(0.5, at(6.0).y));
        assert_eq!(pixel_at(&cut_picture, at(6.0)), sky);
        assert!(color_difference(pixel_at(&plain_picture, at(6.0)), sky) > 8);
    }
}
