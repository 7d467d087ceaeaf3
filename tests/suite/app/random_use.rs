//! A user who does anything at all. `WAYLINE_ACTIONS=100000` makes the long run.

use wayline::Scene;
use wayline::editor::{Action, CameraMove, Editor, Wants};
use wayline::frame::Frame;
use wayline::glam::{DVec2, dvec2, ivec2};
use wayline::map::cell_at;
use wayline::random::Random;
use wayline::render::{Gpu, Renderer};
use wayline::scene::library::{EXAMPLES, LOOKS};
use wayline::scene::{PARAMETERS, Viewpoint};

use super::{Folder, ROOM, act, editor};
use crate::scenes::random_value;

fn pick<T: Clone>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len() as u32) as usize].clone()
}

fn random_action(random: &mut Random, editor: &Editor, folder: &Folder) -> Action {
    let size = editor.current.guide.grid.size().as_uvec2();
    let cell = ivec2(random.below(size.x) as i32, random.below(size.y) as i32);
    let [one, other] =
        [(); 2].map(|()| dvec2(random.between(-900.0, 2000.0), random.between(-900.0, 2000.0)));
    let scene = editor.scene();
    match random.below(24) {
        0..=3 => {
            let row =
                pick(random, &PARAMETERS.iter().filter(|row| row.key != "map.file").collect::<Vec<_>>());
            let value = if random.below(3) == 0 { String::new() } else { random_value(row, random) };
            Action::edit(scene, |scene| scene.assign(&format!("{}={value}", row.key)).unwrap())
        }
        4..=6 => Action::edit(scene, |scene| scene.route.goal = Some(cell)),
        7 => Action::edit(scene, |scene| scene.route.start = Some(cell)),
        8..=10 => Action::Paint { cells: vec![cell, cell + ivec2(1, 0)], wall: random.below(3) == 0 },
        11..=12 => Action::Undo,
        13 => Action::Redo,
        14 => Action::Resize(pick(
            random,
            &[DVec2::ZERO, dvec2(1.0, 200.0), dvec2(200.0, 1.0), dvec2(96.0, 54.0)],
        )),
        15..=16 => Action::Steer(pick(random, &[None, Some(DVec2::ZERO), Some(one - other), Some(one)])),
        17 => {
            let (view, factor) = (
                pick(random, &[Viewpoint::Orbit, Viewpoint::Top, Viewpoint::Follow]),
                pick(random, &[1e-9, 0.5, 3.0, 1e9]),
            );
            let moves = [
                CameraMove::Orbit(one),
                CameraMove::Pan(one, other),
                CameraMove::Zoom(one, factor),
                CameraMove::Fit,
                CameraMove::Look(view),
            ];
            Action::Camera(pick(random, &moves))
        }
        18 => pick(
            random,
            &[
                Action::Play(true),
                Action::Play(true),
                Action::Play(false),
                Action::Restart,
                Action::Scrub(one.x / 1000.0),
            ],
        ),
        19 => pick(random, &[Action::Pin, Action::Swap, Action::KeepA, Action::KeepB]),
        20 => Action::Want(Wants { study: one.x > 0.0, search: one.y > 0.0, family: other.x > 0.0 }),
        21 => Action::Edit(Box::new(pick(random, LOOKS).applied_to(scene))),
        22 if one.x < 0.0 => Action::Discard(Box::new(Action::Open(
            folder.path(pick(random, &["room.txt", "bad.toml", "saved.toml"])),
            Vec::new(),
        ))),
        22 => Action::Discard(Box::new(Action::Replace(Box::new(if other.x < -300.0 {
            pick(random, EXAMPLES).applied_to(&Scene::default())
        } else {
            Scene::default()
        })))),
        _ => Action::Save { path: folder.path("saved.toml"), then: None },
    }
}

fn check_line(editor: &Editor) {
    let (scene, guide) = (editor.scene(), &editor.current.guide);
    let Ok(line) = &guide.line else { return };
    assert!(line.length().is_finite() && line.samples().iter().all(|sample| sample.is_finite()));
    // A wall that is painted onto the agent leaves it to walk out.
    let starts_free = guide.grid.point_clearance(line.samples()[0]) > 0.0;
    if scene.curve.avoid_walls && scene.route.points.is_empty() && starts_free {
        let steps = (line.length() / 0.05) as u32;
        let inside = (0..=steps)
            .map(|step| line.point_at(f64::from(step) * 0.05))
            .find(|&point| guide.grid.is_wall(cell_at(point)));
        assert_eq!(inside, None, "{}{:?}", scene.to_toml(), editor.moment());
    }
}

#[test]
fn random_actions_break_nothing_and_undo_restores_each_scene() {
    let count: u32 = std::env::var("WAYLINE_ACTIONS").map_or(4000, |count| count.parse().unwrap());
    let (folder, editor, random) = (Folder::new(), &mut editor(None), &mut Random::new(7));
    folder.put("room.txt", ROOM);
    folder.put("bad.toml", "curve.alpha = 3");
    let mut renderer = Renderer::new(&Gpu::headless().unwrap());
    let document = |editor: &Editor| {
        [Some(editor.scene().clone()), editor.side_a()]
            .map(|scene| scene.map(|scene| Scene { camera: Default::default(), ..scene }))
    };
    let (mut past, mut lines) = (Vec::new(), 0);
    for step in 0..count {
        let (action, before) = (random_action(random, editor, &folder), document(editor));
        act(editor, action.clone());
        editor.tick(pick(random, &[0.0, 0.016, 0.25]));
        editor.settle();
        match action {
            Action::Undo if document(editor) != before => {
                assert_eq!(Some(document(editor)), past.pop(), "step {step}");
            }
            _ if !editor.can_travel()[0] => past.clear(),
            _ if document(editor) != before => past.push(before),
            _ => {}
        }
        check_line(editor);
        lines += u32::from(editor.current.guide.line.is_ok());
        assert!(editor.moment().is_valid(), "step {step}: {:?}", editor.moment());
        assert_eq!(Scene::parse(&editor.scene().to_toml()).as_ref(), Ok(editor.scene()), "step {step}");
        let frame = Frame::through(editor.view(), editor.scene(), &editor.current.guide, &editor.moment());
        let numbers = format!(
            "{:?} {:?} {:?}",
            frame.view,
            frame.stage.as_ref().map(|stage| &stage.props),
            editor.current.study
        );
        assert!(!numbers.contains("NaN") && !numbers.contains("inf"), "step {step}: {numbers}");
        if step % 50 == 49 && frame.view.size.x <= 200.0 {
            renderer.capture(&frame).unwrap();
        }
    }
    assert!(lines > count / 2, "only {lines} steps had a line to check");
}
