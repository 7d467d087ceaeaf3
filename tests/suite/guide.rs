//! The planner: what it redoes, the ends that it chooses, and reroutes in mid-walk.

use glam::dvec2;
use proptest::prelude::*;
use wayline::guide::{NoLine, Planner};
use wayline::internals::route::Router;
use wayline::map::{Cell, Region};
use wayline::route::NoRoute;
use wayline::route::Reroute;
use wayline::{Guide, Scene};

use crate::maps_support::{any_cell, any_map, drawn, room, scene};
use crate::support::seeded;

fn on(rows: &str, assignments: &str) -> Scene {
    let mut scene = scene(assignments);
    scene.map.rows = Some(drawn(rows));
    scene
}

#[test]
fn no_tuning_moves_the_automatic_ends() {
    for map in ["rooms", "maze", "scatter", "empty"] {
        let plan = |tuning: &str| Guide::new(&scene(&format!("map.generator={map} {tuning}"))).unwrap();
        for tuning in ["curve.clearance=0.5", "curve.clearance=1.6", "route.diagonals=false"] {
            let tuned = plan(tuning);
            assert_eq!(tuned.world.ends(), plan("").world.ends(), "{map} with {tuning}");
            assert!(!tuned.line.is_ok_and(|line| line.length() < 20.0), "{map} with {tuning}");
        }
    }
}

#[test]
fn each_sample_has_the_height() {
    let line = Guide::new(&scene("curve.height=1.25")).unwrap().line.unwrap();
    assert_eq!(line.heights().len(), line.samples().len());
    assert!(
        line.positions().zip(line.samples()).all(|(at, point)| at == glam::dvec3(point.x, 1.25, point.y))
    );
    assert_eq!(line.height_at(7.3), 1.25);
}

#[test]
fn missing_ends_are_far_apart_and_connected() {
    let ends = |assignments| {
        Guide::new(&on("...#.....", assignments)).unwrap().world.ends().unwrap().map(|end| end.x)
    };
    assert_eq!(ends(""), [4, 8]);
    assert_eq!(ends("route.start=[0,0]"), [0, 2]);
    assert_eq!(ends("route.goal=[7,0]"), [4, 7]);
    assert_eq!(Guide::new(&on("##", "")).unwrap().line, Err(NoRoute::NoFloor.into()));
    assert_eq!(Guide::new(&on(".", "")).unwrap().line.unwrap().length(), 0.0);
}

#[test]
fn free_points_are_used_as_given() {
    let guide = Guide::new(&on(".#.", "route.points=[[0,0],[0.5,0],[2,0]]")).unwrap();
    assert_eq!(guide.line.unwrap().path().waypoints(), [0.0, 0.5, 2.0].map(|x| dvec2(x, 0.0)));
    assert!(guide.route.is_none() && guide.world.ends().is_none());
}

#[test]
fn a_line_past_the_limit_is_refused() {
    let maze = scene("map.generator=maze map.size=[1501,1501] route.waypoints=cells curve.smooth=64");
    assert!(matches!(Guide::new(&maze).unwrap().line, Err(NoLine::TooLong(_))));
}

#[test]
fn a_reroute_skips_the_via_cells_behind_it() {
    let scene = on(".........", "route.start=[0,0] route.via=[[2,0],[6,0]] route.goal=[8,0]");
    let waypoints = |vias_passed| {
        let reroute = Reroute { from: dvec2(3.25, 0.0), vias_passed, heading: None };
        let line = Planner::default().plan(&scene, Some(reroute)).unwrap().line.unwrap();
        line.path().given_waypoints().iter().map(|point| point.x).collect::<Vec<_>>()
    };
    assert_eq!(waypoints(0), [3.25, 2.0, 6.0, 8.0]);
    assert_eq!(waypoints(1), [3.25, 6.0, 8.0]);
    assert_eq!(waypoints(9), [3.25, 8.0]);
}

#[test]
fn a_wide_body_in_a_corridor_does_not_leave_through_the_wall() {
    let grid = drawn("....... ....... ....... ####... ....... ####... ####...");
    let cell = Router::new(&grid, 1.0).nearest_passable(dvec2(1.6, 3.8));
    assert_eq!(cell, Some(Cell::new(5, 4)));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_kept_planner_never_gives_a_stale_guide(seed: u64) {
        let random = &mut wayline::internals::random::Random::new(seed);
        let (mut scene, mut planner, mut reroute) = (Scene::default(), Planner::default(), None);
        for _ in 0..30 {
            let base = planner.plan(&scene, reroute).unwrap().world.level.grid.clone();
            let cell = any_cell(&base, random);
            let mut one_of = |values: &[&str]| values[random.below(values.len() as u32) as usize].to_owned();
            let [key, flag, number] = [
                one_of(&["paint", "paint", "depart", "end", "via", "flag", "number", "mode", "map"]),
                one_of(&["true", "false"]),
                one_of(&["0", "0.25", "0.4", "0.7", "1"]),
            ];
            match &*key {
                "paint" => scene.map.paint(&base, [cell], flag == "true"),
                "depart" => reroute = (flag == "true").then(|| Reroute { from: cell.as_dvec2() + 0.1, vias_passed: 0, heading: None }),
                "map" if scene.map.rows.is_none() => {
                    scene.assign(&one_of(&["map.generator=rooms", "map.generator=scatter"])).unwrap();
                    scene.map.size = cell + 20;
                }
                "end" => scene.assign(&format!("route.{}={cell}", one_of(&["start", "goal"]))).unwrap(),
                "via" => scene.route.via = vec![cell; usize::from(flag == "true")],
                "flag" => scene.assign(&format!("{}={flag}", one_of(&["route.diagonals", "curve.avoid_walls"]))).unwrap(),
                "number" => scene.assign(&format!("curve.{}={number}", one_of(&["alpha", "clearance"]))).unwrap(),
                _ => scene.assign(&format!("route.waypoints={}", one_of(&["cells", "turns", "taut"]))).unwrap(),
            }
            let [kept, fresh] = [&mut planner, &mut Planner::default()].map(|planner| planner.plan(&scene, reroute).unwrap());
            assert_eq!(kept, fresh);
        }
    }

    #[test]
    fn a_reroute_starts_exactly_there_and_stays_out_of_walls(
        (grid, mut random) in any_map(30, 25),
        alpha in prop_oneof![Just(0.0), 0.0..1.0],
        clearance in prop_oneof![Just(0.0), Just(0.25), 0.0..1.4],
    ) {
        let Some(floor) = Region::largest(Router::new(&grid, clearance).terrain().grid()) else { return Ok(()) };
        let (mut scene, mut planner) = (Scene::default(), Planner::default());
        (scene.map.rows, scene.curve.alpha, scene.curve.clearance) = (Some(grid.clone()), alpha, clearance);
        for _ in 0..20 {
            scene.route.goal = Some(floor.pick(&mut random));
            let from = floor.pick(&mut random).as_dvec2() + dvec2(random.between(-0.49, 0.49), random.between(-0.49, 0.49));
            let line = planner.plan(&scene, Some(Reroute { from, vias_passed: 0, heading: None })).unwrap().line.unwrap();
            assert_eq!(line.samples()[0], from);
            // The way to the first cell in sight can pass nearer to a wall than the agent stands.
            let first_leg: Vec<_> = line.path().given_waypoints().into_iter().take(2).collect();
            let of_leg = room(&grid, &first_leg, 2.0);
            let least = room(&grid, line.samples(), 2.0);
            assert!(of_leg >= clearance.min(room(&grid, &[from], 2.0) / 2.0) - 1e-9, "{of_leg} from {from}");
            assert!(least > 0.0 && least >= clearance.min(of_leg / 2.0) - 1e-9, "{least} from {from}");
        }
    }
}
