//! Undo, the walk under edits, and the camera.

use proptest::prelude::*;
use wayline::Walk;
use wayline::glam::{DVec2, dvec2, ivec2};
use wayline::internals::editor::{Action, CameraMove, Editor, Openable};
use wayline::scene::Viewpoint;

use super::{act, editor, set};
use crate::maps_support::scene;
use crate::support::seeded;

fn pose(editor: &Editor) -> wayline::internals::agent::Pose {
    let moment = editor.moment();
    moment.pose.unwrap_or_else(|| {
        let line = editor.guide().line.as_ref().unwrap();
        Walk { distance: moment.progress * line.length() }.pose(line)
    })
}

fn run(editor: &mut Editor, seconds: f64) {
    for _ in 0..(seconds * 60.0).round() as u32 {
        editor.tick(1.0 / 60.0);
        editor.settle();
    }
}

#[test]
fn a_gesture_is_one_step_and_the_camera_is_none() {
    let editor = &mut editor(None);
    for alpha in [0.4, 0.3, 0.2] {
        editor.apply(Action::edit(editor.scene(), |scene| scene.curve.alpha = alpha));
    }
    act(editor, Action::EndGesture);
    editor.apply(Action::Paint { cells: vec![ivec2(14, 2)], wall: true });
    act(editor, Action::Paint { cells: vec![ivec2(14, 3)], wall: true });
    act(editor, Action::Camera(CameraMove::SetView(Viewpoint::Top)));
    let (painted, walls) = (editor.scene().clone(), editor.guide().world.walls.wall_count());

    act(editor, Action::Undo);
    assert_eq!((editor.scene().curve.alpha, editor.guide().world.walls.wall_count()), (0.2, walls - 2));
    act(editor, Action::Undo);
    assert_eq!(
        (
            [editor.document().can_undo(), editor.document().can_redo()],
            editor.document().is_unsaved(),
            editor.scene().camera.view
        ),
        ([false, true], false, Viewpoint::Top)
    );
    act(editor, Action::Redo);
    act(editor, Action::Redo);
    assert_eq!(editor.scene(), &painted);
}

#[test]
fn a_new_goal_or_wall_reroutes_from_where_the_agent_stands() {
    let editor = &mut editor(None);
    run(editor, 1.3);
    for edit in [
        Action::edit(editor.scene(), |scene| scene.route.goal = Some(ivec2(1, 10))),
        Action::Paint { cells: vec![ivec2(3, 10)], wall: true },
    ] {
        let before = pose(editor);
        act(editor, edit);
        let (now, line) = (pose(editor), editor.guide().line.clone().unwrap());
        assert!(now.position == before.position && (now.heading - before.heading).sin().abs() < 1e-9);
        assert_eq!([line.point_at(0.0), line.point_at(f64::MAX)], [before.position, dvec2(1.0, 10.0)]);
        run(editor, 0.1);
        assert!((pose(editor).position.distance(before.position) - 0.4).abs() < 0.03);
    }
    act(editor, Action::Restart);
    assert_eq!(pose(editor).position, dvec2(2.0, 14.0));
}

#[test]
fn a_reroute_skips_the_via_cells_that_are_behind() {
    let editor = &mut editor(None);
    set(editor, "route.via=[[2,11],[9,15]]");
    run(editor, 1.2);
    set(editor, "route.goal=[9,7]");
    let cells = &editor.guide().route.as_ref().unwrap().cells;
    assert_eq!([ivec2(2, 11), ivec2(9, 15)].map(|via| cells.contains(&via)), [false, true]);
}

#[test]
fn a_slider_keeps_the_agents_place() {
    let editor = &mut editor(None);
    run(editor, 6.0);
    for assignment in ["curve.alpha=0", "curve.smooth=2", "curve.height=1", "curve.alpha=1", "agent.speed=9"]
    {
        let before = pose(editor).position;
        set(editor, assignment);
        assert!(pose(editor).position.distance(before) < 0.45, "{assignment}");
    }
}

#[test]
fn without_a_route_there_is_no_line_and_the_agent_waits() {
    let editor = &mut editor(None);
    run(editor, 1.0);
    let before = pose(editor).position;
    act(editor, Action::Paint { cells: vec![ivec2(9, 9), ivec2(10, 9)], wall: true });
    assert!(editor.guide().line.is_err() && !editor.tick(0.1));
    assert_eq!(pose(editor).position, before);
    act(editor, Action::Undo);
    assert_eq!(editor.guide().line.as_ref().unwrap().point_at(0.0), before);
}

#[test]
fn the_walk_loops_or_rests_and_a_pause_is_still() {
    let editor = &mut editor(None);
    set(editor, "route.goal=[2,10]");
    run(editor, 1.1);
    assert_eq!(editor.moment().progress, 1.0);
    run(editor, 1.5);
    assert!(editor.moment().progress < 0.6);
    set(editor, "agent.repeat=false");
    run(editor, 2.5);
    assert!(editor.moment().progress == 1.0 && !editor.tick(0.1));
    act(editor, Action::Scrub(0.25));
    assert!(!editor.tick(1.0) && pose(editor).position.distance(dvec2(2.0, 13.0)) < 1e-9);
}

#[test]
fn a_steered_agent_is_stopped_by_walls_and_gets_a_new_line_when_it_strays() {
    let editor = &mut editor(None);
    act(editor, Action::Steer(Some(DVec2::NEG_Y)));
    run(editor, 2.0);
    let stopped = pose(editor).position;
    assert!(stopped.distance(dvec2(2.0, 9.74)) < 0.03, "{stopped}");
    assert!(editor.guide().line.as_ref().unwrap().point_at(0.0).distance(stopped) < 1.6);

    let mut eaten = 0.0;
    for direction in [DVec2::X, DVec2::NEG_X] {
        act(editor, Action::Steer(Some(direction)));
        for _ in 0..12 {
            let reroute = editor.moment().reroute;
            run(editor, 1.0 / 60.0);
            assert!(editor.moment().progress >= eaten || editor.moment().reroute != reroute);
            eaten = editor.moment().progress;
        }
        assert!(eaten > 0.0);
    }
}

#[test]
fn a_and_b_share_the_goal_and_swap_their_settings() {
    let editor = &mut editor(None);
    act(editor, Action::Pin);
    set(editor, "curve.smooth=4");
    set(editor, "route.goal=[14,2]");
    let smooths = |editor: &Editor| {
        [editor.plan().side_a.as_ref(), Some(&editor.plan().current)]
            .map(|side| side.map(|side| side.guide.line.as_ref().unwrap().path().samples_per_piece()))
    };
    assert_eq!(
        (smooths(editor), editor.plan().side_a.as_ref().unwrap().guide.world.ends()),
        ([Some(16), Some(4)], editor.guide().world.ends())
    );
    act(editor, Action::Swap);
    assert_eq!(smooths(editor), [Some(4), Some(16)]);
    act(editor, Action::KeepA);
    assert_eq!(smooths(editor), [None, Some(4)]);
    act(editor, Action::Undo);
    assert_eq!(smooths(editor), [Some(4), Some(16)]);
}

#[test]
fn slow_planning_yields_to_the_last_edit() {
    let editor = &mut editor(None);
    act(
        editor,
        Action::Open(Openable::Map(Box::new(scene("map.generator=maze map.size=[1200,1200]").map)).into()),
    );
    for smooth in 2..30 {
        editor.apply(Action::edit(editor.scene(), |scene| scene.curve.smooth = smooth));
        editor.tick(0.0);
    }
    editor.settle();
    assert_eq!(editor.guide().line, wayline::Guide::new(editor.scene()).unwrap().line);
}

#[test]
fn free_points_wait_for_the_line_without_blocking() {
    let editor = &mut editor(None);
    editor.apply(Action::edit(editor.scene(), |scene| scene.route.goal = Some(ivec2(1, 10))));
    editor.apply(Action::ConvertToFreePoints);
    assert!(editor.scene().route.points.is_empty());
    editor.settle();
    assert_eq!(editor.scene().route.points.last(), Some(&dvec2(1.0, 10.0)));
}

#[test]
fn a_stop_that_is_too_near_a_wall_can_be_moved_clear() {
    let editor = &mut editor(None);
    act(
        editor,
        Action::Open(Openable::Map(Box::new(scene("map.generator=empty map.size=[9,7]").map)).into()),
    );
    set(editor, "curve.clearance=1");
    assert!(editor.guide().line.is_err());
    act(editor, Action::MoveStopsClearOfWalls);
    assert_eq!(editor.guide().world.ends(), Some([ivec2(1, 5), ivec2(7, 1)]));
    assert!(editor.guide().line.is_ok());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn zooming_and_panning_keep_the_floor_under_the_pointer(turn in (-400.0..400.0, -60.0..100.0), at in (0.3..0.7, 0.35..0.7), size in (300.0..2000.0, 300.0..1200.0), top: bool) {
        let editor = &mut editor(None);
        let (size, drag) = (DVec2::from(size), dvec2(20.0, -15.0));
        editor.apply(Action::Resize(size));
        editor.apply(Action::Camera(if top { CameraMove::SetView(Viewpoint::Top) } else { CameraMove::Orbit(DVec2::from(turn) * size.y / 1000.0) }));
        editor.tick(1.0);
        let pixel = DVec2::from(at) * size;
        let floor = editor.view().point_under(pixel, 0.0).unwrap();
        editor.apply(Action::Camera(CameraMove::Zoom(pixel, 2.5)));
        prop_assert!(editor.view().point_under(pixel, 0.0).unwrap().distance(floor) < 1e-6);
        editor.apply(Action::Camera(CameraMove::Pan(pixel, pixel + drag)));
        prop_assert!(editor.view().point_under(pixel + drag, 0.0).unwrap().distance(floor) < 1e-6);
    }
}

#[test]
fn on_hills_the_camera_holds_the_ground_under_the_pointer_and_painting_does_not_move_it() {
    let editor = &mut editor(None);
    let raise = |editor: &mut Editor, height: f64| {
        let rows: Vec<String> = (3..14).map(|y| format!("[8,{y},20,{height}]")).collect();
        set(editor, &format!("map.painted_heights=[{}]", rows.join(",")));
    };
    let under = |editor: &Editor, pixel| {
        editor.view().point_over(pixel, editor.guide().world.ground.as_ref(), 0.0).unwrap()
    };
    raise(editor, 3.0);
    let pixel = editor.view().size * 0.48;
    let held = under(editor, pixel);
    assert!((held.y - 3.0).abs() < 1e-6);
    editor.apply(Action::Camera(CameraMove::Zoom(pixel, 6.0)));
    editor.apply(Action::Camera(CameraMove::Pan(pixel, pixel + 30.0)));
    editor.apply(Action::Camera(CameraMove::Orbit(DVec2::ZERO)));
    assert!(under(editor, pixel + 30.0).distance(held) < 1e-6);
    let camera = editor.view().camera;
    assert!((camera.height - 3.0).abs() < 1e-6);
    raise(editor, 3.25);
    assert_eq!(editor.view().camera, camera);
}

#[test]
fn a_newer_edit_interrupts_a_search_that_would_take_very_long() {
    let editor = &mut editor(None);
    let cluttered = scene("map.generator=scatter map.size=[2048,2048]");
    act(editor, Action::Edit(Box::new(cluttered.clone())));
    let [start, goal] = editor.guide().world.ends().unwrap();

    // Thousands of crossings of the whole map take many minutes.
    let mut endless = cluttered.clone();
    endless.route.via = [goal, start].repeat(2500);
    editor.apply(Action::Edit(Box::new(endless)));
    for _ in 0..20 {
        editor.tick(0.0);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(editor.is_planning());

    let mut short = cluttered;
    short.route.start = Some(goal);
    short.route.goal = Some(goal);
    editor.apply(Action::Edit(Box::new(short)));
    super::eventually("the newer plan", || {
        editor.tick(0.0);
        (!editor.is_planning()).then_some(())
    });
    assert_eq!(editor.guide().world.ends(), Some([goal, goal]));
}
