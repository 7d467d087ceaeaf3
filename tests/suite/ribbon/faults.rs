//! The faults that other line renderers are known for: each as reported, then over its whole kind.

use std::f64::consts::PI;

use proptest::prelude::*;
use wayline::glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use wayline::internals::camera::lifted;
use wayline::internals::curve::strip::MITRE_LIMIT;

use super::oracle::{Hit, Model, Segment, TestCamera};
use super::*;
use crate::frames::rig::color_difference;

const BEND: [(f64, f64); 3] = [(0.0, 0.0), (4.0, 0.0), (4.0, 4.0)];
const BLACK_ENDS: &str = "ribbon.colors=[[0.1,'#000000'],[0.2,'#ffffff'],[0.8,'#ffffff'],[0.9,'#000000']]";

#[test]
fn a_bend_is_not_pinched() {
    for alignment in ALIGNMENTS {
        let picture = white_ribbon(&BEND).with(alignment).draw();
        for along in [0.5, 2.0, 3.4, 3.95] {
            for (off, covered) in [(0.47, true), (0.53, false)] {
                assert_eq!(
                    [picture.covers(along, -off), picture.covers(4.0 + off, 4.0 - along)],
                    [covered; 2]
                );
            }
        }
        assert_near(picture.area(), 8.0 - 0.25 + 1.25 * PI / 4.0, 0.01);
    }
}

#[test]
fn a_reversal_does_not_turn_inside_out() {
    for alignment in ALIGNMENTS {
        let picture = white_ribbon(&[(0.0, 0.0), (3.0, 0.0), (1.0, 0.0)]).with(alignment).draw();
        assert_eq!([picture.at(3.4, 0.0), picture.at(3.6, 0.0)], [WHITE, [0; 4]]);
    }
}

#[test]
fn an_acute_join_has_no_spike() {
    for draw_mode in DRAW_MODES {
        let picture = white_ribbon(&[(0.0, 0.0), (4.0, 0.0), (0.0, 0.1)])
            .with("ribbon.width=0.5")
            .with(draw_mode)
            .draw();
        let furthest = picture
            .coverage()
            .filter(|(_, coverage)| *coverage > 0.0)
            .map(|(at, _)| at.x)
            .fold(0.0, f64::max);
        assert!((3.9..4.5).contains(&furthest), "{draw_mode}: {furthest}");
    }
}

#[test]
fn a_join_blends_once() {
    let picture = white_ribbon(&BEND).with("ribbon.opacity=[[0,0.5]]").draw();
    assert_near(picture.coverage().map(|(_, coverage)| coverage).fold(0.0, f64::max), 0.5, 0.003);
}

#[test]
fn a_segment_that_passes_the_eye_stays_on_its_own_side() {
    let camera = TestCamera { span: 2.0, angles: Some((0.0, 10.0)) };
    for (draw_mode, flat) in
        DRAW_MODES.into_iter().flat_map(|draw_mode| [(draw_mode, true), (draw_mode, false)])
    {
        let picture = Model::plain(vec![dvec2(0.6, -5.0), dvec2(0.6, 20.0)], 0.3, flat)
            .setup(camera)
            .with(draw_mode)
            .draw();
        let drawn: Vec<_> = pixels(&picture).filter(|(_, color)| color[3] > 0).map(|(at, _)| at).collect();
        assert!(drawn.iter().all(|at| at.x > 64.0 && at.y > 20.0), "{draw_mode}");
        assert!(drawn.iter().any(|at| at.y > 95.0), "{draw_mode}");
    }
}

#[test]
fn a_line_seen_end_on_neither_vanishes_nor_spikes() {
    let model = Model::plain(vec![dvec2(0.0, -2.0), dvec2(0.0, 2.0)], 1.0, false);
    for yaw in 0..=180 {
        let camera = TestCamera { span: 8.0, angles: Some((yaw.into(), 0.0)) };
        let area = model.check(camera) as f64 * camera.pixel_size_at(DVec3::ZERO).powi(2);
        assert!((PI / 4.0..6.0).contains(&area), "{area} at {yaw}");
    }
}

#[test]
fn a_texture_stays_centred_on_a_taper() {
    for draw_mode in DRAW_MODES {
        let picture = draw_red_and_blue(
            &white_ribbon(&TEN_TILES).with("ribbon.width_curve=[[0,2],[1,0.2]]").with(draw_mode),
            1,
        );
        for x in 1..10 {
            assert_eq!([-0.07, 0.07].map(|y| picture.at(x.into(), y)), [RED, BLUE], "{draw_mode} at {x}");
        }
    }
}

#[test]
fn a_texture_does_not_slide_as_the_line_is_eaten() {
    for draw_mode in DRAW_MODES {
        let setup = white_ribbon(&TEN_TILES).with("ribbon.texture_mode=tile").with(draw_mode);
        for picture in [0.0, 0.025].map(|progress| draw_red_and_blue(&setup.walked(progress), 0)) {
            assert_eq!(
                [4.92, 5.07, 5.42, 5.57].map(|x| picture.at(x, 0.0)),
                [BLUE, RED, RED, BLUE],
                "{draw_mode}"
            );
        }
    }
}

#[test]
fn colour_keys_between_samples_show_except_on_the_strip() {
    let middles = DRAW_MODES
        .map(|draw_mode| white_ribbon(&TEN_TILES).with(BLACK_ENDS).with(draw_mode).draw().at(5.0, 0.0));
    assert_eq!(middles, [WHITE, [0, 0, 0, 255]]);
}

#[test]
fn width_keys_between_samples_show_except_on_the_strip() {
    let setup = white_ribbon(&TEN_TILES).with("ribbon.width_curve=[[0,0.2],[0.5,1],[1,0.2]]");
    for (draw_mode, width) in DRAW_MODES.into_iter().zip([1.0, 0.2]) {
        assert_near(setup.with(draw_mode).draw().width_at(5.0), width, 0.01);
    }
}

/// Draws a line that turns straight back at `turn`, for the fraction `back` of the way.
fn check_reversal(start: DVec2, turn: DVec2, back: f64, camera: TestCamera, flat: bool) {
    let points = vec![start, turn, turn.lerp(start, back)];
    assert!(Model::plain(points, 0.8, flat).check(camera) > 0);
}

#[test]
fn a_flat_reversal_seen_from_a_low_angle_stops_at_its_tip() {
    let start = dvec2(-0.35113196072532854, -1.725824469098674);
    let turn = dvec2(-2.900642365304763, 1.4818598227654356);
    let camera =
        TestCamera { span: 12.805506660413116, angles: Some((-0.9813127188958618, 8.237703084771587)) };
    check_reversal(start, turn, 0.4489957531233434, camera, true);
}

/// No pixel is further from the line than the longest mitre of the strip's radius plus its anti-aliasing
/// margin. On a flat strip that margin grows by up to 8 times as the view gets lower.
fn check_mitre_limit(points: Vec<DVec2>, camera: TestCamera, flat: bool) {
    const RADIUS: f64 = 0.25;
    let model = Model::plain(points, 2.0 * RADIUS, flat);
    let picture = model.setup(camera).with("ribbon.draw=strip").draw();
    let margin_at = |point: DVec3| {
        let stretch = if flat { camera.grazing_stretch(point).min(8.0) } else { 1.0 };
        STRIP_MARGIN_PX * stretch * camera.pixel_size_at(point)
    };
    let segments = model.segments();
    for (at, color) in pixels(&picture).filter(|(_, color)| color[3] > 0) {
        let reaches = |&segment: &Segment| {
            let [(a, _), (b, _)] = segment;
            let reach = MITRE_LIMIT * (RADIUS + margin_at(a).max(margin_at(b)));
            Hit::across_ray(camera, at, segment).distance < reach
        };
        assert!(segments.iter().any(reaches), "{color:?} at {at}");
    }
}

#[test]
fn a_flat_strip_seen_from_a_low_angle_stays_within_its_margin() {
    let points = [
        (1.6366088454208525, -2.0021161050991734),
        (1.4948636392734336, -0.5421960778458804),
        (-1.409161296520867, 2.56245736893751),
        (-0.5097723530358858, 2.9944122008325924),
        (-2.057414773796395, 0.06508281353600075),
    ];
    for pitch in [9.877519664015809, 2.0] {
        let camera = TestCamera { span: 12.745030085536976, angles: Some((121.44399213691017, pitch)) };
        check_mitre_limit(points.map(DVec2::from).into(), camera, true);
    }
}

/// No pixel of a half transparent line is more than half opaque, and some pixel is just that. Only a pattern
/// whose period is under 4 pixels may be fainter, since it fades to its average of 55%.
fn check_blends_once(points: Vec<DVec2>, camera: TestCamera, flat: bool, caps: &str, pattern: &str) {
    let settings =
        format!("curve.smooth=6 ribbon.opacity=[[0,0.5]] ribbon.caps={caps} ribbon.pattern={pattern}");
    let setup = Model::plain(points, 0.9, flat).setup(camera).with(&settings);
    let is_too_fine = |&point: &DVec2| {
        let point = lifted(point, 0.0);
        setup.scene.ribbon.period < 4.0 * camera.pixel_size_at(point) * camera.grazing_stretch(point)
    };
    let may_fade = pattern != "solid" && setup.scene.route.points.iter().any(is_too_fine);
    let min_alpha = if may_fade { 70 } else { 127 };
    let alpha = pixels(&setup.draw()).map(|(_, color)| color[3]).max().unwrap();
    assert!((min_alpha..=128).contains(&alpha), "{alpha}");
}

#[test]
fn foreshortened_dashes_blend_once() {
    let points =
        vec![dvec2(-2.3895313843929924, -0.12380192318485977), dvec2(-2.112587398032584, 2.250855078633462)];
    let camera =
        TestCamera { span: 12.217525408933179, angles: Some((-177.53674979075998, 25.47105673357875)) };
    check_blends_once(points, camera, true, "round", "dashes");
}

/// Draws a line that points at the camera, apart from the angle `miss`.
fn check_end_on(yaw: f64, pitch: f64, miss: f64) {
    let camera = TestCamera { span: 8.0, angles: Some((yaw, pitch)) };
    let end = DVec2::from_angle(miss).rotate(camera.position_and_axes().0.xz().normalize()) * 3.0;
    let shown = Model::plain(vec![-end, end * 0.3, end], 1.0, false).check(camera);
    assert!(shown > 100);
}

#[test]
fn a_pixel_whose_ray_is_parallel_to_the_line_is_still_exact() {
    check_end_on(-169.31067396438576, 1.57943194686076, -0.01245995555997258);
}

// The oracle's own property has pinched bends, and keys between samples, at every camera.
proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn no_reversal_turns_inside_out(
        line in wandering(), camera in cameras(8.0), flat: bool, back in 0.1..2.0,
    ) {
        check_reversal(line[0], line[1], back, camera, flat);
    }

    #[test]
    fn no_strip_spikes_past_its_mitre_limit(points in wandering(), camera in cameras(0.0), flat: bool) {
        check_mitre_limit(points, camera, flat);
    }

    #[test]
    fn nothing_blends_twice(
        points in wandering(), camera in cameras(20.0), flat: bool, caps in "round|butt|arrow",
        pattern in "solid|dashes|dots|chevrons",
    ) {
        // A shorter line may hold no whole repeat.
        prop_assume!(points[0].distance(points[1]) > 1.5);
        check_blends_once(points, camera, flat, &caps, &pattern);
    }

    #[test]
    fn any_segment_may_pass_the_eye(
        yaw in -180.0..180.0, pitch in 12.0..25.0, side in -0.7..0.7f64, flat: bool,
    ) {
        let camera = TestCamera { span: 2.0, angles: Some((yaw, pitch)) };
        let (position, [right, ..]) = camera.position_and_axes();
        let points =
            [-1.0, 3.0, 0.5].map(|fraction: f64| (position * fraction + right * side * (2.0 - fraction) / 2.0).xz());
        let shown = Model::plain(points.into(), 0.2, flat).check(camera);
        prop_assert!(shown > 100);
    }

    #[test]
    fn any_line_may_point_at_the_eye(yaw in -180.0..180.0, pitch in 0.0..2.0, miss in -0.02..0.02) {
        check_end_on(yaw, pitch, miss);
    }

    #[test]
    fn any_taper_keeps_its_texture_centred(
        camera in cameras(45.0), flat: bool, ends in [1.2..3.0, 1.2..3.0],
        draw_mode in prop::sample::select(&DRAW_MODES),
    ) {
        let model = Model::plain(vec![dvec2(-3.0, 0.0), dvec2(3.0, 0.0)], 1.0, flat);
        let taper = format!("ribbon.width_curve=[[0,{}],[1,{}]] {draw_mode}", ends[0], ends[1]);
        let setup = model.setup(camera).with("ribbon.colors=[[0,'#ffffff']]").with(&taper);
        let picture = draw_red_and_blue(&setup, 1);
        for x in -2..=2 {
            let sides =
                [-0.25, 0.25].map(|y| pixel_at(&picture, camera.project(lifted(dvec2(x.into(), y), 0.0))));
            prop_assert!(color_difference(sides[0], RED) <= 2, "{sides:?}");
            prop_assert!(color_difference(sides[1], BLUE) <= 2, "{sides:?}");
        }
    }

    #[test]
    fn nothing_slides_as_any_line_is_eaten(
        points in advancing(), camera in cameras(45.0), flat: bool, progress in 0.0..0.3, period in 0.5..1.5,
        pattern in "solid|dashes|dots|chevrons", mode in "stretch|tile|spread|segment",
        draw_mode in prop::sample::select(&DRAW_MODES),
    ) {
        let style =
            format!("ribbon.period={period} ribbon.pattern={pattern} ribbon.texture_mode={mode} {draw_mode}");
        let far_end = Model::plain(points[2..].into(), 0.5, false);
        let setup = Model::plain(points, 0.5, flat).setup(camera).with(&style);
        let [whole, eaten] = [0.0, progress].map(|progress| draw_red_and_blue(&setup.walked(progress), 0));
        let near =
            pixels(&whole).filter(|(at, _)| far_end.hit(camera, *at, far_end.segments()[0]).distance < 0.3);
        let near: Vec<_> = near.collect();
        prop_assert!(near.iter().any(|(_, color)| color[3] > 100));
        for (at, color) in near {
            prop_assert!(color_difference(color, pixel_at(&eaten, at)) <= 2, "{at}");
        }
    }
}
