//! The library call.

use glam::{DVec2, DVec3, dvec2, dvec3};
use wayline::Scene;
use wayline::guide::{BadPath, GivenPath, Terrain};
use wayline::internals::random::Random;
use wayline::map::{Cell, Generator, Region};

use super::cases::{corner_cutting, line_of, own_routes, unruly_paths};
use super::{ONE_MOVED_IN, TOLERANCE, apart, moved_routes};
use crate::maps_support::{assert_near, drawn, room, scene};
use crate::support::{case_count, seed};

const SHAPES: [&str; 3] = ["curve.shape=spline", "curve.shape=rounded", "curve.shape=flowing"];

#[test]
fn waylines_own_route_gives_its_own_samples_exactly() {
    let vectors = own_routes(case_count(1000));
    let mut faults = Vec::new();
    for (index, vector) in vectors.iter().enumerate() {
        let (own, given) = (vector.line.as_ref().unwrap(), line_of(&vector.case).unwrap());
        if !given.positions().eq(own.positions()) {
            let gap = apart(own, &given.positions().collect::<Vec<_>>(), given.distances());
            faults.push(format!("case {index} is {gap} away, with {}", vector.assignments));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(vectors.iter().any(|vector| !vector.case.is_cells), "no route is in half cells");
}

#[test]
fn the_numbering_of_the_cells_does_not_matter() {
    let mut faults = Vec::new();
    let vectors = moved_routes(case_count(1000));
    for (index, vector) in vectors.iter().enumerate() {
        let given = line_of(&vector.case).unwrap();
        let origin = vector.case.origin.as_dvec2();
        let back: Vec<DVec3> =
            given.positions().map(|sample| sample - dvec3(origin.x, 0.0, origin.y)).collect();
        let gap = apart(vector.line.as_ref().unwrap(), &back, given.distances());
        if gap > TOLERANCE {
            faults.push(format!("case {index} is {gap} away, with {}", vector.assignments));
        }
        assert!(given.path().sample().iter().zip(given.plan().samples()).all(|(a, b)| a.distance(*b) < 1e-9));
    }
    assert!(faults.len() <= vectors.len() / ONE_MOVED_IN, "{}", faults.join("\n"));
}

#[test]
fn any_path_gives_a_finite_line_between_its_ends() {
    for (index, vector) in unruly_paths(case_count(1440)).iter().enumerate() {
        let plan = |point: &DVec3| dvec2(point.x, point.z);
        let Some(last) = vector.case.points.last().map(plan) else { continue };
        let line = vector.line.as_ref().unwrap();
        assert!(line.positions().all(DVec3::is_finite) && line.length().is_finite(), "case {index}");
        assert!(
            line.samples()[0].distance(vector.case.from.unwrap_or(plan(&vector.case.points[0]))) < 1e-6,
            "case {index}"
        );
        assert!(line.samples().last().unwrap().distance(last) < 1e-6, "case {index}");
    }
}

#[test]
fn a_search_that_cuts_corners_gets_a_line_that_does_not() {
    let random = &mut Random::new(seed());
    let mut cut = 0;
    for index in 0..case_count(180) {
        let generator = [Generator::Rooms, Generator::Scatter, Generator::Maze][index as usize / 3 % 3];
        let walls = generator.generate(Cell::new(25, 17), index).unwrap();
        let floor = Region::largest(&walls).unwrap();
        let cells = corner_cutting(&walls, floor.pick(random), floor.pick(random)).unwrap();
        cut += u32::from(
            walls.least_clearance(&cells.iter().map(|cell| cell.as_dvec2()).collect::<Vec<_>>()) == 0.0,
        );
        let clearance = [0.1, 0.25, 0.4, 0.8][random.below(4) as usize];
        let scene = scene(&format!("{} curve.clearance={clearance}", SHAPES[index as usize % 3]));
        let line =
            GivenPath::cells(cells).line(Terrain::with_walls(&|cell| walls.is_wall(cell)), &scene).unwrap();
        let found = room(&walls, line.samples(), 0.5);
        assert!(found >= f64::min(clearance, 0.4) - 1e-9, "case {index}: {found} of {clearance}");
    }
    assert!(cut > 90, "{cut}");
}

#[test]
fn corners_that_touch_a_wall_are_pushed_off_it_and_keep_their_heights() {
    let walls = drawn("......... ......... ...###... ...###... ...###... ...###...");
    let corners = [dvec3(1.0, 0.0, 5.0), dvec3(2.5, 0.0, 1.5), dvec3(5.5, 2.0, 1.5), dvec3(7.0, 2.0, 5.0)];
    for shape in SHAPES {
        let line = GivenPath::points(corners)
            .line(Terrain::with_walls(&|cell| walls.is_wall(cell)), &scene(shape))
            .unwrap();
        assert!(room(&walls, line.samples(), 0.5) >= 0.25, "{shape}");
        assert!(line.length() < 13.5, "{shape}: {}", line.length());
        for sample in line.positions() {
            assert_near(sample.y, 0.2 + 2.0 * ((sample.x - 2.5) / 3.0).clamp(0.0, 1.0), 0.25);
        }
    }
}

#[test]
fn a_clearance_that_the_path_lacks_is_kept_where_there_is_room() {
    let is_wall = |cell: Cell| cell.y >= 1 && (8..=12).contains(&cell.x);
    for shape in SHAPES {
        let scene = scene(&format!("{shape} curve.clearance=1.2"));
        let line = GivenPath::cells([Cell::ZERO, Cell::new(20, 0)])
            .line(Terrain::with_walls(&is_wall), &scene)
            .unwrap();
        assert_near(0.5 - line.point_at(line.length() / 2.0).y, 1.4, 0.3);
    }
}

#[test]
fn gaps_and_repeats_change_nothing() {
    let is_wall = |cell: Cell| cell.x < 4 && cell.y > 0;
    let line = |cells: &[[i32; 2]]| {
        GivenPath::cells(cells.iter().map(|&cell| cell.into()))
            .line(Terrain::with_walls(&is_wall), &Scene::default())
    };
    let whole = line(&[[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 1], [6, 2], [6, 3], [6, 4]]).unwrap();
    assert_eq!(line(&[[0, 0], [0, 0], [4, 0], [6, 2], [6, 2], [6, 4]]).unwrap(), whole);
    assert_eq!(line(&[[7, 7], [7, 7]]).unwrap().samples(), [dvec2(7.0, 7.0)]);
}

#[test]
fn without_walls_no_corner_is_cut() {
    let cells = [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]].map(Cell::from);
    let line = GivenPath::cells(cells).line(Terrain::default(), &Scene::default()).unwrap();
    assert_eq!(line.path().waypoints(), [DVec2::ZERO, dvec2(2.0, 0.0), dvec2(2.0, 2.0)]);
}

#[test]
fn a_path_past_a_limit_is_refused() {
    let refusal =
        |path: GivenPath| path.line(Terrain::with_walls(&|_| false), &Scene::default()).unwrap_err();
    assert_eq!(refusal(GivenPath::cells([])), BadPath::Empty);
    assert_eq!(refusal(GivenPath::points([DVec3::ZERO, DVec3::NAN])), BadPath::OutOfRange);
    assert_eq!(refusal(GivenPath::cells([Cell::MIN, Cell::MAX])), BadPath::OutOfRange);
    assert_eq!(
        refusal(GivenPath::cells([Cell::ZERO]).starting_at(DVec2::ZERO, Some(f64::NAN))),
        BadPath::OutOfRange
    );
    assert_eq!(refusal(GivenPath::cells([Cell::ZERO, Cell::new(4001, 0)])), BadPath::TooWide);
    assert_eq!(refusal(GivenPath::cells([Cell::ZERO, Cell::new(3000, 0)].repeat(20))), BadPath::TooLong);
}

#[test]
fn costs_and_heights_that_are_no_numbers_do_no_harm() {
    let odd =
        |cell: Cell| [f64::NAN, f64::INFINITY, -1.0, 0.0, 1.0][(cell.x + 2 * cell.y).rem_euclid(5) as usize];
    let terrain = Terrain { is_wall: Some(&|_| false), cost: Some(&odd), height: Some(&odd) };
    for shape in SHAPES {
        let line =
            GivenPath::cells([[0, 0], [6, 0], [6, 5]].map(Cell::from)).line(terrain, &scene(shape)).unwrap();
        assert!(line.positions().all(DVec3::is_finite), "{shape}");
    }
}
