//! Grids, distances to walls, regions and generators.

use std::collections::HashSet;

use glam::{DVec2, dvec2};
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;
use wayline::internals::choice::Choice;
use wayline::internals::random::Random;
use wayline::map::{Cell, Generator, Grid, Region, SizeError, cells_between};

use crate::maps_support::{any_cell, any_map, assert_near, cells, drawn, room};
use crate::support::seeded;

fn flooded(grid: &Grid, from: Cell) -> HashSet<Cell> {
    let beside = |&cell: &Cell| [Cell::X, Cell::Y, Cell::NEG_X, Cell::NEG_Y].map(|step| cell + step);
    bfs_reach(from, |cell| beside(cell).into_iter().filter(|&cell| !grid.is_wall(cell))).collect()
}

fn floor(grid: &Grid) -> HashSet<Cell> {
    cells(grid).filter(|&cell| !grid.is_wall(cell)).collect()
}

/// Enough picks to meet each of `count` cells.
fn picked(region: &Region, count: usize) -> HashSet<Cell> {
    let random = &mut Random::new(1);
    (0..25 * count).map(|_| region.pick(random)).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn set_operations_and_bounds_agree_with_each_cell((one, _) in any_map(150, 3), seed in 0..1000u64) {
        let cells: Vec<Cell> = (0..one.height()).flat_map(|y| (0..one.width()).map(move |x| Cell::new(x, y))).collect();
        let random = &mut Random::new(seed);
        let mut other = one.cleared();
        for &cell in &cells {
            other.set_wall(cell, seed % 2 == 0 && random.below(40) > 0);
        }
        let [union, difference] = [one.union(&other), one.difference(&other)];
        for &cell in &cells {
            assert_eq!(union.is_wall(cell), one.is_wall(cell) || other.is_wall(cell));
            assert_eq!(difference.is_wall(cell), one.is_wall(cell) && !other.is_wall(cell));
        }
        let floor = || cells.iter().copied().filter(|&cell| !union.is_wall(cell));
        assert_eq!(union.floor_bounds(), floor().reduce(Cell::min).zip(floor().reduce(Cell::max)).map(Into::into));
        assert_eq!(other.has_walls(), other.wall_count() > 0);
    }

    #[test]
    fn a_copy_tells_its_edits_and_leaves_the_original_alone((grid, mut random) in any_map(140, 30)) {
        let (before, mut copy) = (floor(&grid), grid.clone());
        let edits: HashSet<_> = (0..9).map(|_| any_cell(&grid, &mut random)).collect();
        for &cell in &edits {
            copy.set_wall(cell, !grid.is_wall(cell));
        }
        copy.set_wall(grid.size(), false);
        assert_eq!(grid.changes(&copy).collect::<HashSet<_>>(), edits);
        assert_eq!(grid.wall_count() + before.len(), cells(&grid).count());
        assert_eq!(floor(&grid), before);
    }

    #[test]
    fn distances_to_walls_are_exact((grid, mut random) in any_map(70, 4), stride in 0.0..6.0, count in 1..40) {
        let mut point = any_cell(&grid, &mut random).as_dvec2();
        let points: Vec<DVec2> = (0..count).map(|_| {
            // Some segments are level, upright or empty.
            point += DVec2::from([(); 2].map(|()| random.between(-1.0, 1.0) * f64::from(random.below(3)))) * stride / 4.0;
            point
        }).collect();
        let expected = room(&grid, &points, 40.0);
        assert_near(grid.least_clearance(&points), expected, 1e-9);
        assert_near(grid.line_clearance(&points, 0.7), expected.min(0.7), 1e-9);
        assert_near(grid.point_clearance(point), room(&grid, &[point], 40.0), 1e-9);
        let far = any_cell(&grid, &mut random).as_dvec2();
        let expected = room(&grid, &[point, far], 3.0);
        assert_near(grid.segment_clearance(point, far, 3.0), expected, 1e-9);
        assert_eq!(grid.is_clear(point, far, 0.31), expected >= 0.31);
    }

    #[test]
    fn inflating_blocks_just_the_cells_without_room((grid, _) in any_map(70, 3), distance in 0.0..4.1) {
        let inflated = grid.inflated(distance);
        let cramped = cells(&grid).filter(|cell| room(&grid, &[cell.as_dvec2()], 5.0) <= distance);
        let mut expected = grid.cleared();
        for cell in cramped {
            expected.set_wall(cell, true);
        }
        assert_eq!(inflated, expected);
    }

    #[test]
    fn regions_are_what_a_flood_reaches((grid, mut random) in any_map(70, 90)) {
        let (mut left, cell) = (floor(&grid), any_cell(&grid, &mut random));
        assert_eq!(Region::all(&grid).map(|all| picked(&all, left.len())).unwrap_or_default(), left);
        assert_eq!(Region::around(&grid, cell).is_none(), grid.is_wall(cell));
        if let Some(around) = Region::around(&grid, cell) {
            let expected = flooded(&grid, cell);
            assert_eq!(picked(&around, expected.len()), expected);
        }
        let mut most = 0;
        for cell in cells(&grid) {
            if left.contains(&cell) {
                most = most.max(flooded(&grid, cell).iter().filter(|cell| left.remove(cell)).count());
            }
        }
        let ends = Region::largest(&grid).map(|largest| largest.far_ends());
        assert_eq!(ends.map_or(0, |[start, _]| flooded(&grid, start).len()), most);
        assert!(ends.is_none_or(|[start, goal]| flooded(&grid, start).contains(&goal)));
    }

    #[test]
    fn a_stroke_has_no_gap_and_stays_on_its_line(from in [-30..30, -30..30], to in [-30..30, -30..30]) {
        let (from, to) = (Cell::from(from), Cell::from(to));
        let stroke: Vec<_> = cells_between(from, to).collect();
        assert_eq!((stroke[0], stroke[stroke.len() - 1]), (from, to));
        assert!(stroke.array_windows().all(|[a, b]| a.manhattan_distance(*b) == 1));
        let width = from.manhattan_distance(to) as i32;
        assert!(stroke.iter().all(|&cell| 2 * (cell - from).perp_dot(to - from).abs() <= width));
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert_eq!(Grid::new(4097, 1), Err(SizeError::TooLarge(4097, 1)));
    assert_eq!(Generator::Maze.generate(Cell::new(5, 0), 1), Err(SizeError::Empty));
}

#[test]
fn depth_is_the_distance_to_the_floor() {
    let grid = drawn(".### #### ####");
    assert_eq!(grid.depth_in_wall(dvec2(0.4, 0.0)), 0.0);
    assert_near(grid.depth_in_wall(dvec2(0.74, 0.2)), 0.24, 1e-12);
    assert_near(grid.depth_in_wall(dvec2(2.5, 2.0)), 2.5, 1e-12);
}

#[test]
fn rooms_and_mazes_are_connected_at_any_size() {
    let sides = [1, 2, 3, 4, 9, 10, 11, 14, 25, 64, 65];
    for (seed, size) in (0..).zip(sides.iter().flat_map(|&x| sides.map(|y| Cell::new(x, y)))) {
        for &kind in Generator::ALL {
            let grid = kind.generate(size, seed).unwrap();
            let floor = floor(&grid);
            assert!(grid.size() == size && !floor.is_empty(), "{kind:?} {size}");
            if kind != Generator::Scatter {
                assert_eq!(flooded(&grid, Cell::ZERO), floor, "{kind:?} {size}");
            }
            if kind == Generator::Maze {
                let joins = floor.iter().flat_map(|&cell| [cell + Cell::X, cell + Cell::Y]);
                assert_eq!(joins.filter(|cell| floor.contains(cell)).count(), floor.len() - 1, "a tree");
            }
        }
    }
}

/// Scenes hold only a generator's name and seed, so these hashes are part of the file format.
#[test]
fn generated_maps_never_change() {
    let hash = |kind: Generator| {
        let maps =
            [([41, 25], 1), ([130, 200], u32::MAX)].map(|(size, seed)| kind.generate(size.into(), seed));
        let text: String = maps.iter().flat_map(|map| map.as_ref().unwrap().text_rows()).collect();
        text.bytes().fold(0u64, |hash, byte| Random::new(hash ^ u64::from(byte)).bits())
    };
    assert_eq!(
        [Generator::Rooms, Generator::Maze, Generator::Scatter].map(hash),
        [16568176172447528328, 16546359548131620886, 6940212155480585310]
    );
}
