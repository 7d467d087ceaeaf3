//! A user who does anything at all.

use wayline::Scene;
use wayline::export::Engine;
use wayline::glam::{DVec2, dvec2, ivec2};
use wayline::internals::choice::Choice;
use wayline::internals::editor::{
    Action, AuditRequest, Brush, CameraMove, Editor, Extras, GameExport, LookAction, Openable, Output, Prompt,
};
use wayline::internals::frame::Frame;
use wayline::internals::output::Clip;
use wayline::internals::random::Random;
use wayline::internals::render::{Gpu, Renderer};
use wayline::internals::scene::PARAMETERS;
use wayline::internals::scene::{EXAMPLES, LOOKS};
use wayline::internals::tune::Goal;
use wayline::map::cell_at;
use wayline::scene::{RouteMode, Viewpoint};

use super::{Folder, ROOM, act, editor};
use crate::scenes::random_value;

fn pick<T: Clone>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len() as u32) as usize].clone()
}

/// Each sets up a graphics device, so it is taken only for a scene with a size of its own, which is then tiny.
fn random_output(random: &mut Random, folder: &Folder) -> Action {
    let clip =
        Clip { from: random.between(0.0, 0.6), to: pick(random, &[0.5, 1.0]), seconds: Some(0.3), rate: 10 };
    let variations = vec![pick(random, &["look=neon,(current)", "shot=gate", "side=A,B"]).parse().unwrap()];
    let sheet = |clip| Output::Sheet { variations: variations.clone(), clip, full_size: false };
    let actions = [
        Action::Copy(Output::Screenshot { include_map: false }),
        Action::PreviewSheet(Some(sheet(None))),
        Action::PreviewSheet(None),
        Action::Write(Output::Film { clip, full_size: false }, folder.path("walk.gif")),
        Action::Write(sheet(Some(clip)), folder.path("sheet.apng")),
    ];
    pick(random, &actions)
}

fn random_task(random: &mut Random, folder: &Folder) -> Action {
    let export = GameExport::new(pick(random, Engine::ALL), folder.path("game"), random.below(2) == 0);
    let actions = [
        Action::ExportToGame(export),
        Action::StopRepeatingExport,
        Action::Tune(pick(random, &[Goal::Short, Goal::Smooth, Goal::Centred])),
        Action::FitSmooth(0.01),
        Action::Audit(AuditRequest::Random { routes: 10, seed: 1 }),
        Action::Open(Openable::Village(folder.path("village")).into()).discarding(),
    ];
    pick(random, &actions)
}

fn random_action(random: &mut Random, editor: &Editor, folder: &Folder) -> Action {
    let size = editor.guide().world.walls.size().as_uvec2();
    let cell = ivec2(random.below(size.x) as i32, random.below(size.y) as i32);
    let [one, other] =
        [(); 2].map(|()| dvec2(random.between(-900.0, 2000.0), random.between(-900.0, 2000.0)));
    let scene = editor.scene();
    if let Some(Prompt::GameExport(asked)) = &editor.prompt {
        return pick(random, &[Action::ExportToGame(asked.clone()), Action::ClosePrompt]);
    }
    match random.below(27) {
        0..=3 => {
            let row =
                pick(random, &PARAMETERS.iter().filter(|row| row.key != "map.file").collect::<Vec<_>>());
            let value = if random.below(3) == 0 { String::new() } else { random_value(row, random) };
            Action::edit(scene, |scene| scene.assign(&format!("{}={value}", row.key)).unwrap())
        }
        4..=6 => Action::edit(scene, |scene| scene.route.goal = Some(cell)),
        7 => Action::edit(scene, |scene| scene.route.start = Some(cell)),
        8 => {
            let brushes = [
                Brush::Cost(Some(0.5)),
                Brush::Cost(Some(4.0)),
                Brush::Cost(None),
                Brush::Raise(0.5),
                Brush::Raise(-2.0),
                Brush::Height(None),
            ];
            Action::PaintTerrain { cells: vec![cell, cell + ivec2(0, 1)], brush: pick(random, &brushes) }
        }
        9..=10 => Action::Paint { cells: vec![cell, cell + ivec2(1, 0)], wall: random.below(3) == 0 },
        11..=12 => Action::Undo,
        13 => Action::Redo,
        14 => Action::Resize(pick(
            random,
            &[DVec2::ZERO, dvec2(1.0, 200.0), dvec2(200.0, 1.0), dvec2(96.0, 54.0)],
        )),
        15..=16 => Action::Steer(pick(random, &[None, Some(DVec2::ZERO), Some(one - other), Some(one)])),
        17 => {
            let (view, factor) = (pick(random, Viewpoint::ALL), pick(random, &[1e-9, 0.5, 3.0, 1e9]));
            let moves = [
                CameraMove::Orbit(one),
                CameraMove::Pan(one, other),
                CameraMove::Zoom(one, factor),
                CameraMove::Fit,
                CameraMove::SetView(view),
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
        19 => pick(
            random,
            &[Action::Pin, Action::Swap, Action::KeepA, Action::KeepB, Action::MoveStopsClearOfWalls],
        ),
        20 => Action::PlanExtras(Extras {
            analysis: one.x > 0.0,
            expanded_cells: one.y > 0.0,
            alpha_curves: other.x > 0.0,
        }),
        21 => Action::Edit(Box::new(pick(random, LOOKS).applied_to(scene))),
        22 if one.x < 0.0 => {
            Action::open(folder.path(pick(random, &["room.txt", "bad.toml", "saved.toml"]))).discarding()
        }
        22 if other.x < -300.0 => Action::Open(Openable::Example(pick(random, EXAMPLES)).into()).discarding(),
        22 => Action::Open(Openable::Demo.into()).discarding(),
        24 => {
            let [name, other] =
                [(); 2].map(|()| pick(random, &["mine", "Mine", "yours", "neon", "../"]).to_owned());
            let file = folder.path(pick(random, &["given.toml", "bad.toml"]));
            let actions = [
                LookAction::Save(name.clone()),
                LookAction::Save(other.clone()),
                LookAction::Rename(name.clone(), other),
                LookAction::Delete(name.clone()),
                LookAction::Export(name, folder.path("given.toml")),
                LookAction::Import(file),
            ];
            Action::ChangeLooks(pick(random, &actions))
        }
        // Measuring draws many pictures, so it is rare.
        25 if random.below(12) == 0 => {
            pick(random, &[Action::MeasureLineContrast, Action::MeasureLevelContrast])
        }
        25 if !editor.user_data.looks.is_empty() => {
            Action::ApplyLook(pick(random, &editor.user_data.looks).path)
        }
        // So are these, which work through many routes or files.
        26 if random.below(4) == 0 => random_task(random, folder),
        26 if random.below(8) == 0 => Action::ConvertToFreePoints,
        23 if scene.output.size.is_some() && random.below(3) == 0 => random_output(random, folder),
        23 if one.x < 500.0 => Action::KeepShot(pick(random, &["gate", "a.b \"c\""]).into()),
        23 => Action::ShowShot(pick(random, &["gate", "c"]).into()),
        _ => Action::save(folder.path("saved.toml")),
    }
}

fn check_line(editor: &Editor) {
    let (scene, guide) = (editor.scene(), editor.guide());
    let Ok(line) = &guide.line else { return };
    assert!(line.length().is_finite() && line.samples().iter().all(|sample| sample.is_finite()));
    // A wall that is painted onto the agent leaves it to walk out.
    let starts_free = guide.world.walls.point_clearance(line.samples()[0]) > 0.0;
    if scene.curve.avoid_walls && scene.route.mode() == RouteMode::Searched && starts_free {
        let steps = (line.length() / 0.05) as u32;
        let inside = (0..=steps)
            .map(|step| line.point_at(f64::from(step) * 0.05))
            .find(|&point| guide.world.walls.is_wall(cell_at(point)));
        assert_eq!(inside, None, "{}{:?}", scene.to_toml(), editor.moment());
    }
}

#[test]
fn random_actions_break_nothing_and_undo_restores_each_scene() {
    let count = crate::support::case_count(4000);
    let folder = Folder::new();
    let editor = &mut editor(Some(folder.path("data")));
    let random = &mut Random::new(6 + crate::support::seed());
    folder.put("room.txt", ROOM);
    folder.put("bad.toml", "curve.alpha = 3");
    let mut renderer = Renderer::new(&Gpu::headless().unwrap());
    let document = |editor: &Editor| {
        [Some(editor.scene().clone()), editor.document().draft().scene_a()]
            .map(|scene| scene.map(|scene| Scene { camera: Default::default(), ..scene }))
    };
    let mut past = Vec::new();
    let mut future = Vec::new();
    let mut undone = 0;
    let mut lines = 0;
    for step in 0..count {
        let (action, before) = (random_action(random, editor, &folder), document(editor));
        act(editor, action.clone());
        editor.tick(pick(random, &[0.0, 0.016, 0.25]));
        editor.settle();
        match action {
            Action::Undo | Action::Redo => {
                let (from, to) =
                    if action == Action::Undo { (&mut past, &mut future) } else { (&mut future, &mut past) };
                let expected = from.pop();
                if expected.is_some() {
                    to.push(before.clone());
                    undone += 1;
                }
                assert_eq!(document(editor), expected.unwrap_or(before), "step {step}: {action:?}");
            }
            // A scene that names a missing file is asked about, and not opened.
            Action::Discard(_) if editor.error.is_none() && editor.prompt.is_none() => {
                past.clear();
                future.clear();
            }
            _ if document(editor) != before => {
                past.push(before);
                future.clear();
            }
            _ => {}
        }
        let error = editor.error.take().unwrap_or_default();
        assert!(!error.contains("unexpectedly"), "step {step}: {error}");
        let steps = [editor.document().can_undo(), editor.document().can_redo()];
        assert_eq!(steps, [!past.is_empty(), !future.is_empty()], "step {step}: {action:?}");
        check_line(editor);
        lines += u32::from(editor.guide().line.is_ok());
        assert!(editor.moment().is_valid(), "step {step}: {:?}", editor.moment());
        assert_eq!(Scene::parse(&editor.scene().to_toml()).as_ref(), Ok(editor.scene()), "step {step}");
        let frame = Frame::through(editor.view(), editor.scene(), editor.guide(), &editor.moment());
        let numbers = format!(
            "{:?} {:?} {:?}",
            frame.view,
            frame.stage.as_ref().map(|stage| &stage.props),
            editor.plan().current.analysis
        );
        assert!(
            !numbers.contains("NaN") && !numbers.replace("inflections", "").contains("inf"),
            "step {step}: {numbers}"
        );
        if step % 50 == 49 && frame.view.size.x <= 200.0 {
            renderer.capture(&frame).unwrap();
        }
    }
    assert!(lines > count / 2, "only {lines} steps had a line to check");
    assert!(undone > count / 20, "only {undone} steps were undone or redone");
}
