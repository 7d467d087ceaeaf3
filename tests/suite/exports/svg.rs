//! SVG, as Chromium draws it.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use wayline::glam::{DVec2, dvec2};
use wayline::internals::picture::Picture;
use wayline::map::Cell;

use super::{Case, placed};
use crate::report_browser::Browser;

const TILE_PX: f64 = 32.0;
/// Pure red, which nothing else in the picture has much of.
const PLAIN: [&str; 3] = ["ribbon.colors=[[0,'#ff0000']]", "ribbon.glow=0", "stage.grid=false"];

/// Draws an SVG file on `width` x `height` pixels, which its view box fills if it has their shape.
pub fn rasterise(svg: &Path, [width, height]: [u32; 2]) -> Picture {
    let folder = tempfile::tempdir().unwrap();
    let [page, shot] = ["page.html", "shot.png"].map(|name| folder.path().join(name));
    std::fs::copy(svg, folder.path().join("a.svg")).unwrap();
    let image = format!("<body style='margin:0'><img src='a.svg' width='{width}' height='{height}'>");
    std::fs::write(&page, image).unwrap();
    let clip = json!({"x": 0, "y": 0, "width": width, "height": height, "scale": 1});
    let reply = Browser::open(&page)
        .call("Page.captureScreenshot", &json!({"clip": clip, "captureBeyondViewport": true}));
    std::fs::write(&shot, BASE64_STANDARD.decode(reply["data"].as_str().unwrap()).unwrap()).unwrap();
    Picture::read(&shot).unwrap()
}

/// The case as Chromium draws it, looked up by map position.
fn drawn(case: &Case) -> impl Fn(DVec2) -> [u8; 4] + use<> {
    let picture = rasterise(
        &case.export("out.svg"),
        (case.guide.world.walls.size().as_uvec2() * TILE_PX as u32).into(),
    );
    move |point| {
        let pixel = ((point + 0.5) * TILE_PX).as_uvec2();
        picture.pixel(pixel.x, pixel.y)
    }
}

/// A wide line on an empty map.
fn styled(settings: &[&str]) -> impl Fn(f64, f64) -> [u8; 4] + use<> {
    let base = [
        "map.generator=empty",
        "map.size=[14,8]",
        "curve.smooth=2",
        "ribbon.width=1",
        "ribbon.width_curve=[[0,1]]",
    ];
    let at = drawn(&Case::new(&[&PLAIN[..], &base, &["ribbon.opacity=[[0,1]]"], settings].concat()));
    move |x, y| at(dvec2(x, y))
}

fn is_red([red, _, blue, _]: [u8; 4]) -> bool {
    red > 200 && blue < 50
}

#[test]
fn walls_and_line_lie_on_their_cells_wherever_the_game_puts_them() {
    let moved = [
        "export.tile_size=2.5",
        "export.origin=[40,1,-70]",
        "export.axes=unity",
        "ribbon.width_curve=[[0,1]]",
    ];
    let case = Case::new(&[&PLAIN[..], &moved, &["ribbon.opacity=[[0,1]]"]].concat());
    let at = drawn(&case);
    let grid = &case.guide.world.walls;
    let line = case.line();
    let wall = at(DVec2::ZERO);
    let ends = [0.0, line.length()].map(|distance| line.point_at(distance));
    let path: Vec<_> = line.samples().iter().map(|point| kurbo::Point::new(point.x, point.y)).collect();
    for cell in (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Cell::new(x, y))) {
        // Pixel centres, the outer ones a pixel and a half from the cell's border.
        for offset in [-14.5, -5.5, 0.5, 7.5, 14.5]
            .map(|px| [dvec2(px, 14.5), dvec2(-14.5, px), DVec2::splat(px)])
            .concat()
        {
            let point = cell.as_dvec2() + offset / TILE_PX;
            if ends.iter().any(|end| end.distance(point) < 0.5) {
                continue;
            }
            let gap = |&[a, b]: &[kurbo::Point; 2]| {
                kurbo::ParamCurveNearest::nearest(&kurbo::Line::new(a, b), (point.x, point.y).into(), 1e-9)
                    .distance_sq
                    .sqrt()
            };
            let beyond_edge = path.array_windows().map(gap).fold(f64::MAX, f64::min) - 0.2;
            if beyond_edge.abs() > 1.0 / TILE_PX {
                assert_eq!(
                    (at(point) == wall, is_red(at(point))),
                    (grid.is_wall(cell), beyond_edge < 0.0),
                    "{point}"
                );
            }
        }
    }
    assert!(placed("z-up").text("out.svg").contains(r#"viewBox="99 -201 56 34""#));
}

#[test]
fn colour_and_width_follow_their_keys_between_samples() {
    let colors = "ribbon.colors=[[0.1,'#000000'],[0.4,'#ff0000'],[0.6,'#ff0000'],[0.9,'#00ff00']]";
    let at = styled(&["route.points=[[2,3],[12,3]]", colors, "ribbon.width_curve=[[0,0.4],[0.5,2],[1,0.4]]"]);
    for (x, expected) in [(4.5, [128, 0, 0]), (7.0, [255, 0, 0]), (9.5, [128, 128, 0])] {
        assert!(at(x, 3.0).iter().zip(expected).all(|(drawn, expected)| drawn.abs_diff(expected) < 5), "{x}");
    }
    assert_eq!([3.9, 4.1, 2.1, 1.9].map(|y| is_red(at(7.0, y))), [true, false, true, false]);
}

#[test]
fn joins_are_round_and_blend_once() {
    let at = styled(&["route.points=[[2,2],[9,2],[5,2],[5,6],[3,5]]", "ribbon.opacity=[[0,0.5]]"]);
    let once = at(3.5, 2.0);
    let floor = at(11.0, 4.0);
    assert!(once[0].abs_diff(floor[0] / 2 + 128) < 3, "{once:?}");
    assert_eq!([at(7.0, 2.0), at(9.4, 2.0), at(5.1, 2.1), at(4.8, 5.7), at(5.3, 6.3)], [once; 5]);
    assert_eq!([at(9.6, 2.0), at(9.45, 2.45)], [floor; 2]);
}

#[test]
fn patterns_outlines_and_arrowheads_are_drawn() {
    let look = ["ribbon.pattern=dots", "ribbon.period=2", "ribbon.caps=arrow", "ribbon.outline=0.15"];
    let at = styled(&[&look[..], &["route.points=[[2,3],[12,3]]"]].concat());
    assert_eq!([5.0, 6.0, 7.0].map(|x| is_red(at(x, 3.0))), [true, false, true]);
    assert_eq!(at(5.0, 3.42), [255; 4]);
    assert!(is_red(at(10.4, 3.6)) && !is_red(at(11.3, 3.6)));
}

#[test]
fn the_line_ends_softly_at_its_reach() {
    let at = styled(&["route.points=[[2,3],[12,3]]", "ribbon.reach=6"]);
    let floor = at(9.0, 6.0);
    assert!(is_red(at(5.9, 3.0)) && at(8.1, 3.0) == floor);
    assert!(at(7.0, 3.0)[0].abs_diff(floor[0] / 2 + 128) < 6);
}

#[test]
fn a_retraced_line_shows_its_stronger_part_and_its_first_pattern() {
    let there_and_back = "route.points=[[2,3],[12,3],[2,3]]";
    for opacity in ["ribbon.opacity=[[0.4,1],[0.6,0.1]]", "ribbon.opacity=[[0.4,0.1],[0.6,1]]"] {
        let at = styled(&[there_and_back, opacity, "ribbon.pattern=chevrons", "ribbon.period=2"]);
        assert!(is_red(at(6.3, 3.42)) && at(7.6, 3.42) == at(9.0, 6.0), "{opacity}");
    }
}

#[test]
fn the_name_of_the_level_stays_text() {
    let mut case = Case::new(&[]);
    case.scene.map.file = Some("a<script>&\u{1}.tmx".into());
    assert!(case.text("out.svg").contains("<title>a&lt;script&gt;&amp; .tmx</title>"));
}
