//! Tiled objects as walls.

use kurbo::{BezPath, ParamCurveNearest, Point, Shape};
use proptest::prelude::*;
use wayline::map::Cell;

use super::Files;
use super::tiled::tmx;
use crate::support::seeded;

fn objects(size: usize, objects: &str) -> Files {
    let tileset = "<tileset firstgid='1'/><tileset firstgid='9' objectalignment='topright'/>";
    Files::new(
        "a.tmx",
        tmx(size, size, &format!("{tileset}<objectgroup name='Walls'>{objects}</objectgroup>")),
    )
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn polygons_cover_what_is_inside_them_and_nothing_far_away(
        corners in prop::collection::vec((-30.0..150.0, -30.0..150.0), 3..8),
        degrees in -40.0..40.0f64,
    ) {
        let points: Vec<String> = corners.iter().map(|(x, y): &(f64, f64)| format!("{x},{y}")).collect();
        let object = format!("<object x='7' y='3' rotation='{degrees}'><polygon points='{}'/></object>", points.join(" "));
        let grid = objects(12, &object).level().grid;

        let mut path = BezPath::new();
        path.move_to(corners[0]);
        corners[1..].iter().for_each(|&corner| path.line_to(corner));
        path.close_path();
        path.apply_affine(kurbo::Affine::rotate(degrees.to_radians()).then_translate((7.0, 3.0).into()));
        for cell in (0..144).map(|index| Cell::new(index % 12, index / 12)) {
            let center = Point::new(f64::from(cell.x) * 10.0 + 5.0, f64::from(cell.y) * 10.0 + 5.0);
            let distance = path.segments().map(|edge| edge.nearest(center, 1e-9).distance_sq.sqrt()).fold(f64::MAX, f64::min);
            if path.winding(center) % 2 != 0 || distance < 3.7 {
                prop_assert!(grid.is_wall(cell), "{cell} is floor");
            } else if distance > 7.1 {
                prop_assert!(!grid.is_wall(cell), "{cell} is wall");
            }
        }
    }
}

#[test]
fn each_kind_of_object_takes_its_cells() {
    for (object, rows) in [
        ("<object x='10' y='0' width='20' height='10'/>", [".##", "...", "..."]),
        ("<object x='9' y='9' width='12' height='12'/>", ["...", ".#.", "..."]),
        ("<object x='10' y='0' width='1' height='20'/>", [".#.", ".#.", "..."]),
        ("<object x='10' y='0' width='20' height='10' rotation='90'/>", ["#..", "#..", "..."]),
        ("<object x='7' y='7' width='16' height='16'><ellipse/></object>", [".#.", "###", ".#."]),
        ("<object x='7' y='7' width='16' height='60'><capsule/></object>", [".#.", "###", "###"]),
        ("<object x='5' y='5'><polyline points='0,0 20,0 20,20'/></object>", ["###", "..#", "..#"]),
        ("<object x='0' y='10'><polyline points='0,0 15,0'/></object>", ["...", "##.", "..."]),
        ("<object gid='1' x='10' y='20' width='10' height='20'/>", [".#.", ".#.", "..."]),
        ("<object gid='2147483657' x='10' y='20' width='10' height='10'/>", ["...", "...", "#.."]),
        (
            "<object x='5' y='5'><point/></object><object width='9' height='9'><text>Hi</text></object>",
            ["..."; 3],
        ),
        ("<object name='start' width='10' height='10'/>", ["..."; 3]),
    ] {
        assert_eq!(objects(3, object).rows(), rows, "{object}");
    }
}

#[test]
fn objects_take_what_they_leave_out_from_their_template() {
    let crate_ = r#"{"object": {"width": 20, "height": 10}}"#;
    let door = r#"<template><object width="30" height="30"><properties>
        <property name="collides" value="false"/></properties></object></template>"#;
    let placed =
        "<object template='a.tj'/><object template='a.tj' y='20' width='10'/><object template='b.tx'/>";
    let files = objects(3, placed).with("a.tj", crate_).with("b.tx", door);
    assert_eq!(files.rows(), ["##.", "...", "#.."]);
    assert_eq!(files.level().files.len(), 3);
}

#[test]
fn isometric_objects_are_measured_in_tile_heights() {
    let map = tmx(
        3,
        2,
        "<objectgroup offsetx='10' offsety='5'><object y='10' width='20' height='10'/></objectgroup>",
    );
    let map = map.replace("orthogonal", "isometric").replace(r#"tilewidth="10""#, r#"tilewidth="20""#);
    assert_eq!(Files::new("a.tmx", map).rows(), ["...", ".##"]);
}
