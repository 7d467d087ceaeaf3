//! Tiled objects as walls.

use kurbo::{BezPath, ParamCurveNearest, Point, Shape};
use proptest::prelude::*;
use wayline::map::Cell;

use super::tiled::{tiles, tmx};
use super::{Files, reached};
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
            // A thin part may take a cell on either side of it.
            if path.winding(center) % 2 != 0 {
                prop_assert!(grid.is_wall(cell), "{cell} is floor");
            } else if distance > 10.1 {
                prop_assert!(!grid.is_wall(cell), "{cell} is wall");
            }
        }
    }

    #[test]
    fn a_closed_barrier_stays_closed(
        radii in prop::collection::vec(32.0..52.0f64, 5..12),
        center in (55.0..65.0f64, 55.0..65.0f64),
        thickness in prop::sample::select(&[0.0, 0.3, 2.0, 6.0]),
    ) {
        let corner = |index: usize| {
            let angle = std::f64::consts::TAU * index as f64 / radii.len() as f64;
            Point::from(center) + kurbo::Vec2::from_angle(angle) * radii[index % radii.len()]
        };
        let side = |index: usize| {
            let (from, along) = (corner(index), corner(index + 1) - corner(index));
            let shape = if thickness == 0.0 {
                format!("><polyline points='0,0 {},0'/>", along.length())
            } else {
                format!(" width='{}' height='{thickness}'>", along.length())
            };
            format!("<object x='{}' y='{}' rotation='{}'{shape}</object>", from.x, from.y, along.angle().to_degrees())
        };
        let grid = objects(12, &(0..radii.len()).map(side).collect::<String>()).level().grid;
        prop_assert!(!grid.is_wall(Cell::new(6, 6)));
        prop_assert!(!reached(&grid, Cell::new(6, 6)).contains(&Cell::ZERO));
    }

    #[test]
    fn a_door_or_a_corridor_over_a_tile_wide_stays_open(
        from in 30.0..60.0f64,
        gap in 10.05..19.0f64,
        at in 30.0..60.0f64,
        thickness in 0.5..25.0f64,
    ) {
        let rectangle = |x: f64, y: f64, width: f64, height: f64| format!("<object x='{x}' y='{y}' width='{width}' height='{height}'/>");
        let door = rectangle(at, 0.0, thickness, from) + &rectangle(at, from + gap, thickness, 120.0);
        prop_assert!(reached(&objects(12, &door).level().grid, Cell::ZERO).contains(&Cell::new(11, 0)));

        let corridor = rectangle(0.0, from - thickness, 120.0, thickness) + &rectangle(0.0, from + gap, 120.0, thickness);
        let grid = objects(12, &corridor).level().grid;
        let inside = (0..12).filter(|&y| (from..from + gap).contains(&(f64::from(y) * 10.0 + 5.0)));
        prop_assert!(inside.map(|y| Cell::new(5, y)).any(|cell| !grid.is_wall(cell)));
        prop_assert!(!reached(&grid, Cell::ZERO).contains(&Cell::new(0, 11)));
    }
}

#[test]
fn a_crack_between_two_shapes_is_no_door() {
    let halves = "<object x='10' width='10' height='14.9'/><object x='10' y='15.1' width='10' height='15'/>";
    assert_eq!(objects(3, halves).rows(), [".#."; 3]);
}

#[test]
fn a_large_tile_blocks_where_its_shape_is_however_it_is_flipped() {
    let tileset = "<tileset firstgid='1' tilewidth='30' tileheight='20'><tile id='0'><objectgroup>
        <object x='20' y='10' width='10' height='10'/></objectgroup></tile></tileset>";
    for (gid, rows) in [
        (1u32, ["...", "...", "..#"]),
        (1 | 1 << 31, ["...", "...", "#.."]),
        (1 | 1 << 30, ["...", "..#", "..."]),
        (1 | 1 << 29, ["...", "...", ".#."]),
    ] {
        let placed = tiles("Trees", &format!("0,0,0,0,0,0,{gid},0,0"));
        assert_eq!(Files::new("a.tmx", tmx(3, 3, &format!("{tileset}{placed}"))).rows(), rows, "{gid:x}");
    }
    let moved = tileset.replace("<tile id", "<tileoffset x='-10' y='-10'/><tile id")
        + &tiles("A", "0,0,0,0,0,0,1,0,0");
    assert_eq!(Files::new("a.tmx", tmx(3, 3, &moved)).rows(), ["...", ".#.", "..."]);
}

#[test]
fn each_kind_of_object_takes_its_cells() {
    for (object, rows) in [
        ("<object x='10' y='0' width='20' height='10'/>", [".##", "...", "..."]),
        ("<object x='9' y='9' width='12' height='12'/>", ["...", ".#.", "..."]),
        ("<object x='10' y='0' width='1' height='20'/>", [".#.", ".#.", "..."]),
        ("<object x='10' y='0' width='20' height='10' rotation='90'/>", ["#..", "#..", "..."]),
        ("<object x='4' y='4' width='22' height='22'><ellipse/></object>", [".#.", "###", ".#."]),
        ("<object x='4' y='4' width='22' height='60'><capsule/></object>", [".#.", "###", "###"]),
        ("<object x='3' y='13'><polyline points='0,0 14,0 14,14'/></object>", ["...", "##.", ".#."]),
        ("<object x='0' y='10'><polyline points='0,0 16,0'/></object>", ["...", "##.", "..."]),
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
