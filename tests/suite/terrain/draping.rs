//! The line's heights: draped, lifted by the plain recipe, or given with its points.

use glam::{DVec2, DVec3, dvec2};
use proptest::prelude::*;
use wayline::curve::Line;
use wayline::internals::agent::track;
use wayline::internals::measure::{Problem, Remedy, marks};
use wayline::map::{Cell, Field, Grid, Ground, Surface};
use wayline::{Guide, Scene};

use super::{Land, any_land};
use crate::maps_support::{assert_near, scene};
use crate::shapes::SHAPES;
use crate::support::seeded;

/// How far the ribbon's lowest point is above `ground`, from a fine comb across its width.
fn least_gap(line: &Line, width: f64, ground: impl Fn(DVec2) -> f64) -> f64 {
    let mut least = f64::INFINITY;
    for (&[from, to], &[low, high]) in line.samples().array_windows().zip(line.heights().array_windows()) {
        let aside = (to - from).normalize().perp() * width / 2.0;
        let steps = (from.distance(to) / 0.02).ceil();
        for share in (0..=steps as u32).map(|step| f64::from(step) / steps) {
            for across in [-1.0, -0.5, 0.0, 0.5, 1.0] {
                let point = from.lerp(to, share) + aside * across * (1.0 - 1e-9);
                least = least.min(low + (high - low) * share - ground(point));
            }
        }
    }
    least
}

/// A hall with a stair of four steps up from x = 8, and level ground to either side.
fn stair(assignments: &str) -> Scene {
    let walls = Grid::new(24, 7).unwrap();
    let heights = Field::from_fn(walls.size(), |cell| f64::from((cell.x - 7).clamp(0, 4)) / 2.0);
    let land = Land { costs: Field::filled(walls.size(), 1.0), walls, heights };
    land.scene(&format!("route.start=[1,3] route.goal=[22,3] ribbon.width_curve=[[0,1]] {assignments}"))
}

fn line_of(scene: &Scene) -> std::sync::Arc<Line> {
    Guide::new(scene).unwrap().line.unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn slopes_without_cliffs_are_bilinear((land, mut random) in any_land(12, &[(false, true)])) {
        let ground = Ground::new(land.heights.clone(), Surface::Slopes, 100.0);
        for _ in 0..50 {
            let point = dvec2(random.between(-0.5, 12.0), random.between(-0.5, 12.0));
            let corner = point.floor();
            let share = point - corner;
            let at = |x: i32, y: i32| land.heights.get(corner.as_ivec2() + Cell::new(x, y));
            let row = |y: i32| at(0, y) * (1.0 - share.x) + at(1, y) * share.x;
            assert_near(ground.height_at(point), row(0) * (1.0 - share.y) + row(1) * share.y, 1e-12);
        }
    }

    #[test]
    fn a_draped_line_is_never_under_the_ground(
        (land, mut random) in any_land(24, &[(false, true)]),
        shape in prop::sample::select(&SHAPES[..]),
        surface in prop::sample::select(&["slopes", "steps"][..]),
        height in prop_oneof![Just(0.0), Just(0.2)],
        width in prop_oneof![Just(0.4), 0.0..2.5],
        smooth in 2..20u32,
    ) {
        let tuning = format!("curve.shape={shape} map.ground={surface} curve.height={height} ribbon.width={width:?} curve.smooth={smooth}");
        let Some(scene) = land.routed(&tuning, 3, &mut random) else { return Ok(()) };
        let guide = Guide::new(&scene).unwrap();
        let (line, Some(ground)) = (guide.line.unwrap(), &guide.world.ground) else { return Ok(()) };
        let under = |point: DVec2| match surface {
            "steps" => land.heights.get((point + 0.5).floor().as_ivec2()),
            _ => ground.height_at(point),
        };
        prop_assert!(least_gap(&line, width, under) >= -1e-9, "{} in\n{}", least_gap(&line, width, under), scene.to_toml());
        for (&sample, &own) in line.samples().iter().zip(line.heights()) {
            prop_assert!(own >= under(sample) + height - 1e-9);
        }
        let positions: Vec<DVec3> = line.positions().collect();
        assert_near(positions.array_windows().map(|[a, b]| a.distance(*b)).sum(), line.length(), 1e-6);
        prop_assert!(marks(&line, &guide.world.walls, &scene).iter().all(|mark| mark.problem != Problem::Sinks));
    }

    #[test]
    fn the_remedy_for_sinking_is_the_least_height_that_clears(
        (land, mut random) in any_land(20, &[(false, true)]),
        shape in prop::sample::select(&SHAPES[..]),
        surface in prop::sample::select(&["slopes", "steps"][..]),
    ) {
        let tuning = format!("curve.shape={shape} map.ground={surface} curve.drape=false curve.height=0.05 ribbon.width_curve=[[0,1]]");
        let Some(mut scene) = land.routed(&tuning, 2, &mut random) else { return Ok(()) };
        let guide = Guide::new(&scene).unwrap();
        let (line, Some(ground)) = (guide.line.unwrap(), &guide.world.ground) else { return Ok(()) };
        let gap = |line: &Line| least_gap(line, 0.4, |point| ground.height_at(point));
        let mark = marks(&line, &guide.world.walls, &scene).into_iter().find(|mark| mark.problem == Problem::Sinks);
        let Some(mark) = mark else {
            prop_assert!(gap(&line) >= -1e-5);
            return Ok(());
        };
        let Remedy::Set { assignment, .. } = mark.remedy(&line, &scene) else { panic!("a setting") };
        scene.assign(&assignment).unwrap();
        let raised = line_of(&scene);
        prop_assert!(gap(&raised) >= -1e-5);
        prop_assert!(raised.sinkings((&scene.ribbon).into()).is_empty());
        scene.curve.height -= 0.011;
        prop_assert!(!line_of(&scene).sinkings((&scene.ribbon).into()).is_empty());
    }
}

#[test]
fn on_a_ramp_the_line_is_its_height_above_the_ground() {
    let line = line_of(&stair(""));
    for (sample, height) in line.samples().iter().zip(line.heights()) {
        let ground = ((sample.x - 7.0) / 2.0).clamp(0.0, 2.0);
        assert_near(*height, ground + 0.2, if (sample.x - 7.0).abs() < 0.5 { 0.04 } else { 1e-9 });
    }
    assert!(line.samples().len() < 40, "level stretches need no more samples");
    let lying = line_of(&stair("curve.height=0"));
    assert_near(lying.height_at(lying.distance_from_plan(8.0)), 1.0, 1e-9);
}

#[test]
fn the_line_glides_over_a_stair() {
    let line = line_of(&stair("map.ground=steps"));
    let slope_at = |x: f64| {
        let [from, to] = [x - 0.1, x + 0.1].map(|x| line.height_at(line.distance_from_plan(x - 1.0)));
        (to - from) / 0.2
    };
    for x in (78..=100).map(|tenths| f64::from(tenths) / 10.0) {
        assert_near(slope_at(x), 0.5, 0.17);
    }
    assert!((20..210).all(|tenths| (-1e-9..0.67).contains(&slope_at(f64::from(tenths) / 10.0))));
    assert_eq!([line.heights()[0], line.height_at(line.length())], [0.2, 2.2]);
}

#[test]
fn undraped_the_stair_needs_the_height_that_its_top_step_gives() {
    let scene = stair("map.ground=steps curve.drape=false");
    let guide = Guide::new(&scene).unwrap();
    let line = guide.line.unwrap();
    let [mark] = marks(&line, &guide.world.walls, &scene)[..] else { panic!("one mark") };
    // One straight leg rises by 2 over 21 tiles, and meets the top step after 9.5 of them.
    let least: f64 = 2.0 - 2.0 * 9.5 / 21.0;
    assert_near(mark.amount, least - 0.2, 1e-6);
    assert_near(mark.position.x, 10.5, 0.2);
    assert_eq!(mark.remedy(&line, &scene).label(), "Raise Height to 1.1");
}

/// Barry and Goldman's pyramid, between the middle two of `points`.
fn pyramid(points: [DVec3; 4], share: f64) -> DVec3 {
    let mut knots = [0.0; 4];
    for index in 1..4 {
        knots[index] = knots[index - 1] + points[index].distance(points[index - 1]).sqrt();
    }
    let t = knots[1] + share * (knots[2] - knots[1]);
    let mix =
        |a: DVec3, b: DVec3, from: usize, to: usize| a.lerp(b, (t - knots[from]) / (knots[to] - knots[from]));
    let first = [0, 1, 2].map(|index| mix(points[index], points[index + 1], index, index + 1));
    mix(mix(first[0], first[1], 0, 2), mix(first[1], first[2], 1, 3), 1, 2)
}

#[test]
fn points_with_heights_give_the_spline_in_three_dimensions() {
    let logged = "route.points=[[2,2,0],[6,3,0.5],[7,7,4],[12,8,4]] curve.height=0.1 curve.smooth=9";
    let points = [[2.0, 0.1, 2.0], [6.0, 0.6, 3.0], [7.0, 4.1, 7.0], [12.0, 4.1, 8.0]].map(DVec3::from);
    let line = line_of(&scene(logged));
    for (step, position) in line.positions().skip(8).take(9).enumerate() {
        assert!(position.distance(pyramid(points, step as f64 / 8.0)) < 1e-9);
    }
    assert_eq!(Scene::parse(&scene(logged).to_toml()), Ok(scene(logged)));
    let flowing = line_of(&scene(&format!("{logged} curve.shape=flowing")));
    assert!(points.iter().all(|point| flowing.positions().any(|position| position.distance(*point) < 1e-9)));
    let rounded = line_of(&scene(&format!("{logged} curve.shape=rounded")));
    assert!(rounded.heights().is_sorted() && rounded.positions().last() == Some(points[3]));
}

#[test]
fn a_steered_agent_eats_a_climbing_line_up_to_its_feet() {
    let guide = Guide::new(&stair("")).unwrap();
    let line = guide.line.unwrap();
    let mut eaten = 0.0;
    for x in (10..200).map(|tenths| f64::from(tenths) / 10.0) {
        eaten = track(&line, &guide.world.walls, eaten, dvec2(x, 3.2)).distance;
        assert_near(line.point_at(eaten).x, x, 1e-6);
    }
}
