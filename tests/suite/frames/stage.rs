//! The ribbon among walls and figures, and the camera's mapping against what is drawn.

use proptest::prelude::*;
use wayline::camera::lifted;
use wayline::frame::{Cast, Frame};
use wayline::glam::{DVec2, DVec3, dvec2};
use wayline::map::Cell;
use wayline::random::Random;

use super::rig::{Take, differing, draw, gap, pixel_at, pixels};
use crate::ribbon::cases;

const GREEN: [u8; 4] = [0, 255, 0, 255];

/// A green line from (1, 4) to (10, 4) on an empty floor, with nothing around it.
fn green_line() -> Take {
    Take::demo([192, 128]).with(
        "map.generator=empty map.size=[12,9] route.points=[[1,4],[10,4]] curve.smooth=2 stage.grid=false \
         ribbon.colors=[[0,'#00ff00']] ribbon.opacity=[[0,1]] ribbon.width_curve=[[0,1]] ribbon.glow=0",
    )
}

/// What `take` shows where the point `[x, height, y]` is.
fn color_of(take: &Take, point: [f64; 3]) -> [u8; 4] {
    let frame = take.frame();
    pixel_at(&draw(&frame), frame.view.project(point.into()).unwrap())
}

fn without_figures(mut frame: Frame) -> Frame {
    frame.stage.as_mut().unwrap().cast = Cast::default();
    frame
}

#[test]
fn walls_hide_the_line_unless_it_is_above_them_or_shown_through() {
    for way in ["ribbon.draw=clean", "ribbon.draw=strip", "ribbon.align=ground"] {
        let take =
            green_line().with("map.painted=[[5,5],[7,3]] stage.wall_height=1.5 camera.pitch=35").with(way);
        let wall = color_of(&take.with("ribbon.width=0"), [5.0, 0.2, 4.0]);
        assert_eq!([5.0, 7.0].map(|x| color_of(&take, [x, 0.2, 4.0])), [wall, GREEN], "{way}");
        assert_eq!(
            color_of(&take.with("curve.height=2 camera.view=top map.painted=[[5,4]]"), [5.0, 2.0, 4.0]),
            GREEN
        );

        let faint = color_of(&take.with("ribbon.show_hidden=0.25"), [5.0, 0.2, 4.0]);
        let expected =
            std::array::from_fn(|at| (0.75 * f64::from(wall[at]) + 0.25 * f64::from(GREEN[at])) as u8);
        assert!(gap(faint, expected) <= 2, "{way}: {faint:?}");
    }
}

#[test]
fn added_light_never_darkens_the_night_and_stays_readable_by_day() {
    let take = green_line().with("ribbon.blend=additive");
    let middle =
        |take: &Take, color| color_of(&take.with(&format!("ribbon.colors=[[0,'{color}']]")), [5.0, 0.2, 4.0]);
    let [red, green, blue, _] = middle(&take, "#000000");
    assert_eq!(middle(&take, "#204000"), [red + 0x20, green + 0x40, blue, 255]);

    let by_day = take.with("stage.theme=light");
    let floor = color_of(&by_day.with("ribbon.width=0"), [5.0, 0.2, 4.0]);
    assert_eq!(middle(&by_day, "#000000"), floor);
    assert!(gap(middle(&by_day, "#00ff00"), floor) > 100);
}

#[test]
fn the_glow_and_the_shadow_lie_beside_and_under_the_line() {
    let take = green_line().with("curve.height=1 camera.pitch=40");
    let bare = take.with("ribbon.width=0 ribbon.glow=1");
    let (beside, under) = ([5.0, 1.4, 4.0], [5.0, 0.0, 4.0]);
    assert_eq!(color_of(&take, beside), color_of(&bare, beside));
    assert!(color_of(&take.with("ribbon.glow=1"), beside)[1] > color_of(&bare, beside)[1] + 30);
    assert!(color_of(&take, under)[2] < color_of(&bare, under)[2] - 8);
}

#[test]
fn a_line_too_thin_to_see_can_still_be_found() {
    let take = green_line().with("map.size=[900,600] route.points=[[100,300],[800,300]]");
    assert!(color_of(&take, [450.0, 0.2, 300.0])[1] > 150);
}

#[test]
fn the_wireframe_shows_the_strips_diagonal_only() {
    let take = green_line().with("camera.view=top ribbon.width=3 ribbon.wireframe=true");
    assert_eq!(differing(&take.draw(), &take.with("ribbon.wireframe=false").draw(), 0), 0);
    let strip = take.with("ribbon.draw=strip");
    assert!(color_of(&strip, [5.5, 0.2, 4.0])[0] > 60);
    assert_eq!(color_of(&strip, [5.5, 0.2, 4.8]), GREEN);
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_floor_never_cuts_the_line(
        yaw in -180.0..180.0, pitch in 5.0..90.0, align in "camera|ground", way in "clean|strip",
    ) {
        let mut take = green_line().with(&format!(
            "curve.height=0 ribbon.width=2 camera.yaw={yaw} camera.pitch={pitch} \
             ribbon.align={align} ribbon.draw={way}"
        ));
        let staged = draw(&without_figures(take.frame()));
        take.shot.only_ribbon = true;
        let solid: Vec<_> = pixels(&take.draw()).filter(|(_, color)| *color == GREEN).collect();
        prop_assert!(solid.len() > 20 && solid.iter().all(|(at, _)| gap(pixel_at(&staged, *at), GREEN) <= 1));
    }

    #[test]
    fn the_agent_stands_on_the_line_from_every_side(
        yaw in -180.0..180.0, pitch in 25.0..90.0, shown in 0.0..1.0,
    ) {
        let take = green_line().walked(0.5).with(&format!(
            "camera.center=[5.5,4] camera.span=3 camera.yaw={yaw} camera.pitch={pitch} \
             ribbon.show_hidden={shown}"
        ));
        let mut frame = take.frame();
        let (picture, limbs) = (draw(&frame), frame.stage.as_ref().unwrap().cast.figures[0].clone());
        frame.ribbons.clear();
        let bare = draw(&frame);
        for end in limbs.iter().filter(|limb| limb.radii[0] > 0.055).flat_map(|limb| limb.ends) {
            let at = frame.view.project(end).unwrap();
            prop_assert!(gap(pixel_at(&picture, at), pixel_at(&bare, at)) <= 1, "{end}");
        }
    }

    #[test]
    fn a_picked_cell_is_the_one_that_is_drawn(
        seed: u32, yaw in -180.0..180.0, pitch in 30.0..90.0, height in 0.0..2.0, view in "orbit|top|follow",
    ) {
        let take = Take::demo([160, 120]).with(&format!(
            "map.generator=scatter map.size=[14,11] map.seed={seed} camera.view={view} camera.yaw={yaw} \
             camera.pitch={pitch} stage.wall_height={height} camera.span=7"
        ));
        let mut frame = Frame { ribbons: Vec::new(), ..without_figures(take.frame()) };
        let (plain, stage) = (draw(&frame), frame.stage.as_mut().unwrap());
        let (grid, mut wash, mut random) =
            (stage.grid.clone(), stage.grid.cleared(), Random::new(seed.into()));
        (0..100)
            .for_each(|_| wash.set_wall(Cell::new(random.below(14) as i32, random.below(11) as i32), true));
        stage.wash = Some(wash.clone());

        let mut tinted = 0;
        for (at, color) in pixels(&draw(&frame)) {
            let pick = |off: DVec2| frame.view.pick(at + off, &grid, height);
            let picked = pick(DVec2::ZERO);
            let mut around =
                (0..25).map(|index| dvec2(f64::from(index % 5), f64::from(index / 5)) / 2.0 - 1.0);
            if around.all(|off| pick(off) == picked) {
                let is_washed = picked.is_some_and(|cell| wash.is_wall(cell) && !grid.is_wall(cell));
                prop_assert_eq!(gap(color, pixel_at(&plain, at)) > 8, is_washed, "{:?} at {}", picked, at);
                tinted += u32::from(is_washed);
            }
        }
        prop_assert!(tinted > 50);
    }

    #[test]
    fn a_projected_point_is_where_it_is_drawn(
        x in -2.0..2.0, y in -2.0..2.0, height in 0.0..1.0, yaw in -180.0..180.0, pitch in 0.0..90.0,
        view in "orbit|top|follow", far in prop::sample::select(&[0.0, 4000.0][..]),
    ) {
        let point = dvec2(x, y) + far;
        let mut take = green_line().with(&format!(
            "camera.view={view} camera.yaw={yaw} camera.pitch={pitch} camera.center=[{far},{far}] \
             camera.span=9 curve.height={height}"
        ));
        take.scene.route.points = [point - 0.01, point + 0.01].into();
        take.shot.only_ribbon = true;
        let frame = take.frame();
        let sum: DVec3 = pixels(&draw(&frame)).map(|(at, color)| at.extend(1.0) * f64::from(color[3])).sum();
        let projected = frame.view.project(lifted(point, height)).unwrap();
        prop_assert!(projected.distance(sum.truncate() / sum.z) < 0.1);
    }
}
