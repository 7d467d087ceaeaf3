//! Where the ribbon is: its edges, ends and patterns.

use std::f64::consts::PI;

use kurbo::Shape;
use proptest::prelude::*;
use wayline::internals::camera::lifted;
use wayline::internals::curve::strip::{self, MITRE_LIMIT};
use wayline::map::distance_to_segment;

use super::oracle::Model;
use super::*;
use crate::frames::rig::{color_difference, differing};

#[test]
fn a_line_thinner_than_a_pixel_fades_by_its_true_coverage() {
    for (draw_mode, width_px) in DRAW_MODES.into_iter().flat_map(|mode| [0.1, 0.5, 0.9].map(|px| (mode, px)))
    {
        let setup = white_ribbon(&[(0.0, 0.0), (10.0, 0.13)]).with(draw_mode);
        let picture = setup.with(&format!("ribbon.width={}", width_px / TILE_PX)).draw();
        for x in 1..10 {
            assert_near(picture.width_at(x.into()) * TILE_PX, width_px, 0.01);
        }
    }
}

#[test]
fn each_cap_has_its_own_area() {
    let arrow = 10.0 - 1.9 + 1.9 * 2.2 / 2.0 + PI / 8.0;
    for (caps, area) in [("round", 10.0 + PI / 4.0), ("butt", 10.0), ("arrow", arrow)] {
        for alignment in ALIGNMENTS {
            let picture = white_ribbon(&TEN_TILES).with(&format!("ribbon.caps={caps} {alignment}")).draw();
            assert_near(picture.area(), area, 0.01);
        }
    }
}

#[test]
fn an_outline_runs_round_the_ends_but_not_across_an_arrows_neck() {
    let setup = white_ribbon(&TEN_TILES).with("ribbon.colors=[[0,'#ff0000']] ribbon.outline=0.15");
    for (caps, border) in [("round", (10.42, 0.0)), ("butt", (9.92, 0.0)), ("arrow", (8.17, 0.7))] {
        let picture = setup.with(&format!("ribbon.caps={caps}")).draw();
        assert_eq!([picture.at(border.0, border.1), picture.at(5.0, 0.42)], [WHITE; 2], "{caps}");
        let inner = picture.coverage().filter(|(at, _)| (1.0..9.0).contains(&at.x) && at.y.abs() < 0.33);
        for (at, _) in inner {
            assert_eq!(picture.at(at.x, at.y), RED, "{caps} at {at}");
        }
    }
}

#[test]
fn the_cut_is_exact_even_far_along_a_long_line() {
    let laps = (0..60).map(|lap| (f64::from(lap % 2) * 16_000.0 - 8000.0, 100.0));
    let points: Vec<_> = laps.chain([(-20.0, 100.0), (-20.0, 0.0), (10.0, 0.0)]).collect();
    for (left, draw_mode) in
        [7.0, 4.313, 0.21].into_iter().flat_map(|left| DRAW_MODES.map(|mode| (left, mode)))
    {
        let mut frame = white_ribbon(&points).with("ribbon.caps=butt").with(draw_mode).frame();
        frame.ribbons[0].eaten = frame.ribbons[0].line.length() - left;
        // The strip fades inwards over a pixel at each end.
        let faded = if draw_mode == "ribbon.draw=strip" { 1.0 / TILE_PX } else { 0.0 };
        assert_near(draw(&frame).area(), left - faded, 0.003);
    }
    assert_eq!(white_ribbon(&TEN_TILES).walked(1.0).draw().area(), 0.0);
}

#[test]
fn each_pattern_covers_its_share() {
    let dash = 1.28 - 1.0 + PI / 4.0;
    for (pattern, area) in [("dashes", dash), ("dots", PI / 4.0), ("chevrons", 0.88)] {
        for draw_mode in DRAW_MODES {
            let setup = white_ribbon(&TEN_TILES)
                .with(&format!("ribbon.pattern={pattern} ribbon.period=2 {draw_mode}"));
            let picture = setup.draw();
            assert_near(picture.area(), 5.0 * area, 0.04);
            assert_eq!([4.0, 5.0, 6.0].map(|x| picture.covers(x, 0.0)), [false, true, false]);
            // Finer than a pixel, it is an even tint.
            let fine = setup.with("ribbon.period=0.013").draw();
            assert!((20..80).all(|x| fine.at(f64::from(x) / 10.0, 0.0)[3] == 140));
        }
    }
    let chevrons = white_ribbon(&TEN_TILES).with("ribbon.pattern=chevrons ribbon.period=2").draw();
    assert!(chevrons.covers(4.3, 0.42) && !chevrons.covers(5.3, 0.42), "they point to the goal");
}

#[test]
fn patterns_and_tiled_textures_flow_towards_the_goal() {
    for style in ["pattern=dashes", "pattern=dots", "pattern=chevrons", "texture_mode=tile"] {
        let mut setup =
            white_ribbon(&TEN_TILES).with(&format!("ribbon.{style} ribbon.period=2 ribbon.flow=1.5"));
        let [before, after] = [0.0, 0.3].map(|time| {
            setup.shot.moment.time = Some(time);
            draw_red_and_blue(&setup, 0)
        });
        for x in (40..80).map(|step| f64::from(step) * 0.05) {
            assert!(color_difference(before.at(x, 0.2), after.at(x + 0.45, 0.2)) <= 1, "{style} at {x}");
        }
        assert!(differing(&before, &after, 2) > 100);
    }
}

/// One segment of the exported strip.
struct Quad {
    /// Left and right at its start, then left and right at its end.
    corners: [DVec2; 4],
    /// Whether it folds over, or has a mitre that is cut short.
    is_creased: bool,
}

impl Quad {
    /// `radii` are half the strip's width at its start and its end.
    fn new(corners: [DVec2; 4], radii: [f64; 2]) -> Self {
        let mut is_creased = folds(corners);
        let mut with_margin = corners;
        for (index, corner) in with_margin.iter_mut().enumerate() {
            let opposite = corners[index ^ 1];
            let mitre = (*corner - opposite) / (2.0 * radii[index / 2]);
            is_creased |= mitre.length() > MITRE_LIMIT - 1e-6;
            *corner += mitre * STRIP_MARGIN_PX / TILE_PX;
        }
        Self { corners, is_creased: is_creased || folds(with_margin) }
    }

    fn contains(&self, at: DVec2) -> bool {
        let corners = self.corners.map(<(f64, f64)>::from);
        corners.array_windows().any(|&[a, b, c]| kurbo::Triangle::new(a, b, c).contains((at.x, at.y).into()))
    }

    /// Whether the GPU's anti-aliasing margin can move an edge of one of its triangles past `at`.
    fn is_on_edge(&self, at: DVec2) -> bool {
        let tolerance_px = if self.is_creased { STRIP_MARGIN_PX * MITRE_LIMIT } else { 0.01 };
        let [a, b, c, d] = self.corners;
        let edges = [(a, b), (a, c), (b, c), (b, d), (c, d)];
        edges.into_iter().any(|(from, to)| distance_to_segment(at, from, to) * TILE_PX <= tolerance_px)
    }
}

/// Whether a quad fails to be convex, so that its triangles overlap or face opposite ways.
fn folds([a, b, c, d]: [DVec2; 4]) -> bool {
    let turns = [[a, b, d], [b, d, c], [d, c, a], [c, a, b]].map(|[p, q, r]| (q - p).perp_dot(r - q));
    turns.iter().any(|turn| turn * turns[0] <= 0.0)
}

/// Every fully covered pixel is inside the exported mesh, and every empty one outside, except on a crease.
fn check_exported_triangles(points: &[DVec2], smooth: u32, end_width: f64) {
    let points: Vec<_> = points.iter().map(|point| point + dvec2(5.0, 2.0)).collect();
    let settings =
        format!("ribbon.draw=strip curve.smooth={smooth} ribbon.width_curve=[[0,1],[1,{end_width}]]");
    let frame = white_ribbon(&points).with(&settings).frame();
    let ribbon = &frame.ribbons[0];
    let pairs: Vec<_> = strip::edges(&ribbon.line, &ribbon.settings).collect();
    let mut quads = Vec::new();
    for (&[[a, b], [c, d]], distances) in pairs.array_windows().zip(ribbon.line.distances().array_windows()) {
        let radii = distances.map(|distance| ribbon.style().width_at(distance) / 2.0);
        quads.push(Quad::new([a, b, c, d], radii));
    }
    for (at, coverage) in draw(&frame).coverage().step_by(3) {
        let exported = if quads.iter().any(|quad| quad.contains(at)) { 1.0 } else { 0.0 };
        if coverage == 1.0 - exported {
            assert!(quads.iter().any(|quad| quad.is_on_edge(at)), "{coverage} at {at}");
        }
    }
}

#[test]
fn the_crease_of_a_short_folded_strip_is_near_the_exported_one() {
    let points = [
        dvec2(-0.007412517331829879, 1.0502939053666767),
        dvec2(0.4431601800898252, 2.317434243609854),
        dvec2(0.39875257898039335, 2.000769001928334),
    ];
    check_exported_triangles(&points, 4, 1.233191204994904);
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn dots_that_face_the_camera_are_round(camera in cameras(10.0)) {
        let setup = Model::plain(vec![dvec2(-3.0, 0.0), dvec2(3.0, 0.0)], 2.0, false).setup(camera);
        let picture = setup.with("ribbon.pattern=dots ribbon.period=6").draw();
        let centre = dvec2(64.0, 48.0);
        let radius = 1.0 / camera.pixel_size_at(lifted(DVec2::ZERO, 0.0));
        for (at, color) in pixels(&picture) {
            assert_near(
                f64::from(color[3]) / 255.0,
                (radius - at.distance(centre) + 0.5).clamp(0.0, 1.0),
                0.03,
            );
        }
    }

    #[test]
    fn chevrons_keep_their_shape_on_a_bend(turn in -2.0..2.0, corner in 2.5..3.5) {
        let corner = dvec2(corner, 0.0) + 2.0;
        let points = [dvec2(2.0, 2.0), corner, corner + DVec2::from_angle(turn) * (8.0 - corner.x)];
        assert_near(
            white_ribbon(&points).with("ribbon.pattern=chevrons ribbon.period=2").draw().area(),
            3.0 * 0.88,
            0.03,
        );
    }

    #[test]
    fn the_strip_has_the_triangles_that_are_exported(
        points in wandering(), smooth in 2..5u32, end in 0.2..1.5,
    ) {
        check_exported_triangles(&points, smooth, end);
    }
}
