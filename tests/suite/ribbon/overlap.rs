//! A line that crosses or retraces itself, and dashes on bends.

use proptest::prelude::*;
use wayline::Scene;
use wayline::map::distance_to_segment;

use super::*;
use crate::frames::rig::{color_difference, differing};

/// The line goes right to the far end, then all the way back past its own start.
const RETRACE: &str = "map = { generator = 'empty', size = [60, 3] }
route = { start = [8, 1], via = [[58, 1]], goal = [1, 1] }
camera = { view = 'top', center = [12, 3], span = 8 }";
const THERE_AND_BACK: [(f64, f64); 3] = [(0.0, 0.0), (10.0, 0.0), (0.0, 0.0)];

/// It shows the cell [7, 1] at (0, 0).
fn retrace() -> Setup {
    Setup { scene: Scene::parse(RETRACE).unwrap(), ..white_ribbon(&TEN_TILES) }
}

#[test]
fn a_faint_start_cuts_no_hole_in_the_way_back() {
    for alignment in ALIGNMENTS {
        let picture = retrace().with(alignment).draw();
        for (at, opacity) in picture.coverage().filter(|(at, _)| at.y.abs() < 0.08) {
            assert_eq!(opacity, 1.0, "{alignment} at {at}");
        }
        let [red, green, ..] = picture.at(6.0, 0.0);
        assert!(green > red, "of two opaque passes, the first shows");
    }
}

#[test]
fn retraced_chevrons_point_the_way_of_the_first_pass() {
    let setup = retrace().with("ribbon.pattern=chevrons");
    let both = setup.draw();
    let first = setup
        .with("route.via=[] route.goal=[58,1] ribbon.opacity=[[0,1]] ribbon.width_curve=[[0,1],[1,0.81]]")
        .draw();
    for ((at, drawn), (_, expected)) in
        both.coverage().zip(first.coverage()).filter(|((at, _), _)| at.x > 1.0)
    {
        assert!((drawn - expected).abs() < 0.05, "{drawn} at {at}, not {expected}");
    }
    assert!(first.area() > 1.0);
}

#[test]
fn the_way_back_has_its_own_pattern_where_the_first_pass_is_eaten() {
    let setup = white_ribbon(&THERE_AND_BACK).with("ribbon.pattern=chevrons ribbon.period=2");
    let half_way_there = setup.walked(0.3).draw();
    assert!(half_way_there.covers(3.7, 0.42) && !half_way_there.covers(2.7, 0.42), "these point back");
    assert!(half_way_there.covers(8.3, 0.42) && !half_way_there.covers(9.3, 0.42), "and these on");
}

#[test]
fn added_light_is_as_strong_as_it_is_bright() {
    let colors = "ribbon.blend=additive ribbon.colors=[[0.4,'#000000'],[0.6,'#ffffff']]";
    assert_eq!(white_ribbon(&THERE_AND_BACK).with(colors).draw().at(3.0, 0.0), WHITE);
}

#[test]
fn a_crossing_far_away_changes_nothing_on_a_bend() {
    let style = "curve.smooth=2 ribbon.opacity=[['start',0.1],['start+14',1]] ribbon.outline=0.15 ribbon.colors=[[0,'#ff0000']]";
    let bends = [(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (8.0, 2.0), (30.0, 2.0), (30.0, 9.0), (25.0, 9.0)];
    let crossing = [&bends[..], &[(25.0, -5.0)]].concat();
    let [plain, crossed] = [&bends[..], &crossing].map(|points| white_ribbon(points).with(style).draw());
    assert_eq!(differing(&plain, &crossed, 1), 0);
}

/// The corners of the part of `points` between two distances.
fn part_of(points: &[DVec2], from: f64, to: f64) -> Vec<[DVec2; 2]> {
    let mut start = 0.0;
    let mut parts = Vec::new();
    for &[a, b] in points.array_windows() {
        let length = a.distance(b);
        if from < start + length && to > start {
            parts.push([from, to].map(|distance| a.lerp(b, ((distance - start) / length).clamp(0.0, 1.0))));
        }
        start += length;
    }
    parts
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn any_crossing_shows_its_stronger_pass(
        first in 0.05..1.0f64, second in 0.05..1.0f64, angle in 0.3..2.2, width in 0.3..1.2f64, flat: bool,
    ) {
        prop_assume!((first - second).abs() > 0.01);
        let (centre, across) = (dvec2(5.0, 2.0), DVec2::from_angle(angle) * 20.0);
        let points = [dvec2(-15.0, 2.0), dvec2(25.0, 2.0), centre + across, centre - across];
        let picture = white_ribbon(&points).with(&format!(
            "ribbon.width={width} {} ribbon.opacity=[['start+40',{first}],['goal-40',{second}]] \
             ribbon.colors=[['start+40','#ff0000'],['goal-40','#0000ff']]", ALIGNMENTS[usize::from(flat)]
        )).draw();
        for (at, opacity) in picture.coverage() {
            let covered = |a, b| ((width / 2.0 - distance_to_segment(at, a, b)) * TILE_PX + 0.5).clamp(0.0, 1.0);
            let [red, blue] = [first * covered(points[0], points[1]), second * covered(points[2], points[3])];
            assert_near(opacity, red.max(blue), 0.01);
            if (red - blue).abs() > 0.01 {
                prop_assert_eq!(picture.at(at.x, at.y)[0] > 127, red > blue, "{}", at);
            }
        }
    }

    #[test]
    fn any_retraced_pattern_is_the_first_passes_at_the_strongers_opacity(
        pattern in "dashes|dots|chevrons", period in 0.5..2.0, flow in -2.0..2.0, width in 0.2..0.8,
        first in 0.1..1.0f64, second in 0.1..1.0f64,
    ) {
        let style = format!("ribbon.pattern={pattern} ribbon.period={period} ribbon.flow={flow} ribbon.width={width}");
        let drawn = |points: &[(f64, f64)], opacity: String| {
            let mut setup = white_ribbon(points).with(&style).with(&format!("ribbon.opacity={opacity}"));
            setup.shot.moment.time = Some(1.0);
            setup.draw()
        };
        let both = drawn(&[(-9.0, 0.0), (20.0, 0.0), (-9.0, 0.0)], format!("[[0.49,{first}],[0.51,{second}]]"));
        let one = drawn(&[(-9.0, 0.0), (20.0, 0.0)], format!("[[0,{}]]", first.max(second)));
        prop_assert_eq!(differing(&both, &one, 1), 0);
        prop_assert!(one.area() > 0.01);
    }

    #[test]
    fn a_dash_is_a_whole_piece_on_any_bend(
        turns in [-1.9..1.9f64, -1.9..1.9], legs in [2.0..4.0, 1.5..3.0], period in 1.2..4.0f64, width in 0.2..0.7f64,
    ) {
        let corner = dvec2(legs[0] + 1.0, 2.0);
        let next = corner + DVec2::from_angle(turns[0]) * legs[1];
        // The second turn goes the other way, so that the line does not come back to itself.
        let heading = turns[0] - turns[1].copysign(turns[0]);
        let points = [dvec2(-20.0, 2.0), corner, next, next + DVec2::from_angle(heading) * 30.0];
        let style = format!("ribbon.pattern=dashes ribbon.period={period} ribbon.width={width}");
        let picture = white_ribbon(&points).with(&style).draw();
        let arm = 0.32 * period - width / 2.0;
        let middles = (0..45).map(|repeat| (f64::from(repeat) + 0.5) * period);
        let spines: Vec<_> = middles.flat_map(|middle| part_of(&points, middle - arm, middle + arm)).collect();
        for (at, _) in picture.coverage() {
            let gap = spines.iter().map(|&[a, b]| distance_to_segment(at, a, b)).fold(f64::MAX, f64::min);
            let expected = ((width / 2.0 - gap) * TILE_PX + 0.5).clamp(0.0, 1.0);
            let drawn = picture.at(at.x, at.y);
            prop_assert!(color_difference(drawn, [255, 255, 255, (expected * 255.0) as u8]) <= 3, "{drawn:?} at {at}");
        }
    }
}
