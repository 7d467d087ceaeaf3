//! The panels and the view, driven through their accessible names and by the pointer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use proptest::prelude::*;
use wayline::Scene;
use wayline::glam::{dvec2, ivec2};
use wayline::internals::editor::{Action, CameraMove};
use wayline::internals::render::{Gpu, OUTPUT_FORMAT};
use wayline::internals::style::Rgb;
use wayline::internals::ui::App;
use wayline::internals::window::Screen;

use super::harness::Window;
use super::{Folder, act, editor, set};
use crate::support::seeded;

fn line_at_alpha(alpha: f64) -> Arc<wayline::curve::Line> {
    wayline::Guide::new(&crate::maps_support::scene(&format!("curve.alpha={alpha}"))).unwrap().line.unwrap()
}

#[test]
fn the_first_screen_is_four_sliders_with_typed_entry_reset_and_undo() {
    let mut window = Window::usual();
    assert_eq!(window.0.query_all_by_label_contains(" slider").count(), 4);
    let slider = window.rect("Alpha slider");
    window.drag(&[slider.center(), slider.center() - vec2(40.0, 0.0), slider.left_center()]);
    assert_eq!(window.frames()[0].ribbons[0].line, line_at_alpha(0.0));
    window.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.scene(), &Scene::default(), "one step undoes the drag, and it never reached the map");

    window.press(&["Smooth value"]);
    window.0.event(Event::Text("7".into()));
    window.key(Modifiers::NONE, Key::Enter);
    window.press(&["Chordal"]);
    assert_eq!((window.scene().curve.smooth, window.scene().curve.alpha), (7, 1.0));
    window.press(&["Reset Smooth"]);
    assert_eq!(window.scene().curve.smooth, 16);
}

#[test]
fn opening_every_group_and_tab_changes_nothing() {
    let mut window = Window::new([1360.0, 3000.0], 1.0);
    for assignment in [
        "curve.height=7.123456",
        "ribbon.period=0.012345",
        "ribbon.pattern=dots",
        "ribbon.width_curve=[[0.1234567,9.87654321]]",
    ] {
        set(window.editor(), assignment);
    }
    let before = window.scene().clone();
    window.press(&[
        "Stage and agent",
        "Map",
        "Costs and heights",
        "Route",
        "Ribbon",
        "Colour and width",
        "Looks",
        "Bench",
    ]);
    window.press(&["Overlays", "Points", "A / B", "Audit", "Reference", "Measure", "Help"]);
    assert_eq!(window.scene(), &before);
}

#[test]
fn a_fast_stroke_leaves_no_gap_and_markers_can_be_dragged() {
    let mut window = Window::usual();
    window.drag(&[window.at(2.0, 0.0, 14.0), window.at(4.0, 0.0, 11.0), window.at(3.0, 0.0, 11.0)]);
    window.drag(&[window.at(25.0, 0.0, 14.0), window.at(24.0, 0.0, 3.0)]);
    assert_eq!(
        (window.scene().route.start, window.scene().route.goal),
        (Some(ivec2(3, 11)), Some(ivec2(24, 3)))
    );
    window.drag(&[window.at(14.0, 0.55, 16.0)]);
    assert_eq!(window.scene().route.goal, Some(ivec2(14, 15)), "a click on a wall means the floor beside it");
    window.drag(&[window.at(24.0, 0.0, 3.0)]);
    window.key(Modifiers::NONE, Key::Num2);
    window.stroke(PointerButton::Primary, &[window.at(13.0, 0.0, 1.0), window.at(18.0, 0.0, 15.0)], true);
    assert!(window.says("No route") && window.frames()[0].ribbons.is_empty());
    window.key(Modifiers::COMMAND, Key::Z);
    assert!(!window.says("No route"));
}

#[test]
fn via_cells_and_free_points_are_added_dragged_and_deleted() {
    let mut window = Window::usual();
    window.key(Modifiers::NONE, Key::Num4);
    window.drag(&[window.at(24.0, 0.0, 2.0)]);
    window.drag(&[window.at(9.0, 0.0, 14.0)]);
    window.drag(&[window.at(24.0, 0.0, 2.0), window.at(25.0, 0.0, 6.0)]);
    assert_eq!(window.scene().route.via, [ivec2(9, 14), ivec2(25, 6)]);
    window.stroke(PointerButton::Secondary, &[window.at(9.0, 0.0, 14.0)], false);
    assert_eq!(window.scene().route.via, [ivec2(25, 6)]);

    window.0.event(Event::Paste("(2.0, 0.1, 14.0)\n(9.0, 0.3, 14.0)".into()));
    window.rest();
    window.press(&["Use 2 points", "1/2"]);
    window.drag(&[window.at(5.4, 0.2, 11.1)]);
    assert_eq!(*window.scene().route.points, [dvec2(2.0, 14.0), dvec2(5.5, 11.0), dvec2(9.0, 14.0)]);
}

#[test]
fn a_is_shown_beside_b_or_beneath_it_with_the_settings_that_differ() {
    let mut window = Window::usual();
    window.press(&["Bench", "A / B", "Pin as A", "Uniform"]);
    let alphas = |window: &Window| {
        window
            .frames()
            .iter()
            .map(|frame| {
                frame
                    .ribbons
                    .iter()
                    .map(|ribbon| {
                        if ribbon.line == line_at_alpha(0.0) {
                            0.0
                        } else if ribbon.line == line_at_alpha(0.5) {
                            0.5
                        } else {
                            f64::NAN
                        }
                    })
                    .collect()
            })
            .collect::<Vec<Vec<_>>>()
    };
    assert!(window.says("curve.alpha 0.5 -> 0.0") && window.frames()[0].view == window.frames()[1].view);
    assert_eq!(alphas(&window), [[0.5], [0.0]]);
    window.press(&["A beneath B", "Swap"]);
    assert_eq!(alphas(&window), [[0.0, 0.5]]);
    window.press(&["Keep A"]);
    assert_eq!(alphas(&window), [[0.0]]);
}

#[test]
fn an_audit_opens_a_bad_route_whose_mark_names_the_remedy() {
    let mut window = Window::usual();
    set(window.editor(), "curve.avoid_walls=false");
    window.press(&["Bench", "Audit", "Run audit"]);
    assert!(window.says("1000 routes: failed"));
    let query = window.editor().audit.as_ref().unwrap().report.worst[0].query;
    window.press(&[&format!("{} to {}", query.start, query.goal), "Measure"]);
    assert_eq!(window.editor().guide().world.ends(), Some([query.start, query.goal]));
    window.0.query_all_by_label_contains("Too near a wall").next().unwrap().click();
    window.rest();
    assert!(window.says("Switch on Avoid walls") && window.scene().camera.span == Some(7.0));
    window.press(&["Audit", "the best here"]);
    let best =
        wayline::internals::audit::best_alpha(&window.editor().audit.as_ref().unwrap().alphas).unwrap().alpha;
    assert_eq!(window.scene().curve.alpha, best);
}

#[test]
fn an_example_teaches_and_one_button_picks_the_smooth() {
    let mut window = Window::usual();
    window.press(&["Examples", "Too coarse"]);
    assert!(window.says("With too few points"));
    window.press(&["Pick lowest smooth"]);
    let gap = window.editor().plan().current.analysis.as_ref().unwrap().metrics.gap;
    assert!(window.scene().curve.smooth > 3 && (0.005..=0.01).contains(&gap), "{gap}");
}

#[test]
fn the_search_is_replayed_step_by_step() {
    let mut window = Window::usual();
    window.press(&["Bench", "Overlays", "Cells searched", "Clearance band"]);
    let washed = |window: &Window| window.frames()[0].stage.as_ref().unwrap().highlight.clone().unwrap();
    assert!(washed(&window).wall_count() > 100 && window.frames()[0].ribbons[0].settings.width == 0.5);
    window.0.get_by_label("Step").click();
    window.rest();
    assert!(washed(&window).wall_count() == 1 && washed(&window).is_wall(ivec2(2, 14)));
}

#[test]
fn keys_are_added_dragged_and_removed_and_a_look_is_a_click() {
    let mut window = Window::usual();
    set(window.editor(), "ribbon.opacity=[[0,0],[0.02,1],[0.98,1],[1,0]]");
    window.press(&["Colour and width"]);
    let graph = window.rect("Width keys").shrink(8.0);
    window.drag(&[graph.center_top()]);
    window.drag(&[graph.center_top(), graph.center(), graph.lerp_inside(vec2(0.25, 0.75))]);
    let fade = window.rect("Opacity keys").shrink(8.0);
    window.drag(&[
        fade.left_bottom(),
        fade.lerp_inside(vec2(0.1, 1.0)),
        fade.lerp_inside(vec2(0.3, 1.0)),
        fade.center_bottom(),
    ]);
    let opacity: Vec<_> =
        window.scene().ribbon.opacity.iter().map(|key| (key.at.amount, key.value)).collect();
    assert_eq!(opacity, [(0.02, 1.0), (0.5, 0.0), (0.98, 1.0), (1.0, 0.0)], "a key passes its neighbour");
    window.press(&["Colour text"]);
    window.key(Modifiers::COMMAND, Key::A);
    window.0.event(Event::Text("ff8000".into()));
    window.drag(&[window.at(20.0, 0.0, 7.0)]);
    assert_eq!(
        (window.scene().ribbon.colors[0].value, window.scene().route.goal),
        (Rgb::hex(0xff8000), None)
    );
    let key = window.scene().ribbon.width_curve[1];
    assert_eq!((key.at.amount, key.value.factor), (0.25, 0.5));
    window.press(&["Tangents"]);
    assert!(window.scene().ribbon.width_curve[1].value.slopes.is_some());
    window.stroke(PointerButton::Secondary, &[window.rect("Colour keys").center()], false);
    assert_eq!(window.scene().ribbon.colors.len(), 2);
    window.press(&["Looks", "Navigator"]);
    assert_eq!(window.scene().ribbon.colors[0].value, Rgb::hex(0x2b7fff));
}

#[test]
fn a_reference_gives_its_settings_back() {
    let (folder, mut window) = (Folder::new(), Window::usual());
    folder.ok("render --set curve.alpha=0.8 --set camera.view=top --progress 0.5 --size 200x100 -o old.png");
    act(window.editor(), Action::SetReference(Some(folder.path("old.png"))));
    window.press(&["Bench", "Reference"]);
    assert_eq!((window.frames()[0].view.size, window.editor().moment().progress), (dvec2(200.0, 100.0), 0.5));
    window.press(&["curve.alpha = 0.8", "Difference"]);
    assert!(
        window.scene().curve.alpha == 0.8
            && window.says("No setting differs")
            && window.says("pixels differ")
    );
    assert_eq!(window.editor().moment().progress, 0.5);
}

#[test]
fn the_plots_and_the_view_point_at_each_other() {
    let mut window = Window::usual();
    window.press(&["Bench"]);
    let place = window.editor().guide().line.as_ref().unwrap().point_at(20.0);
    window.0.hover_at(window.at(place.x, 0.2, place.y));
    window.rest();
    assert!(window.says(" AT 20.") || window.says(" AT 19.9"));
    window.0.hover_at(window.rect("Clearance plot").center());
    window.rest();
    assert!(window.says(" AT 29."), "the middle of a line that is 58.8 long");
}

#[test]
fn the_keys_steer_as_the_view_is_turned_and_hide_the_panels() {
    let mut window = Window::usual();
    set(window.editor(), "camera.yaw=90");
    window.key(Modifiers::NONE, Key::K);
    window.0.key_down(Key::W);
    window.0.run_steps(4);
    window.0.key_up(Key::W);
    window.0.run_steps(2);
    window.key(Modifiers::NONE, Key::Space);
    let position = window.editor().moment().pose.unwrap().position;
    assert!(position.x > 3.0 && (position.y - 14.0).abs() < 1e-6, "{position}");

    window.key(Modifiers::NONE, Key::P);
    assert!(!window.says("Alpha") && window.frames()[0].view.size.x > 1300.0);
    window.key(Modifiers::NONE, Key::Escape);
    assert!(window.says("Alpha"));
}

#[test]
fn a_dropped_file_is_opened_once_unsaved_work_is_settled() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            Err("only the path is wanted".into())
        }
    }
    let (folder, mut window) = (Folder::new(), Window::usual());
    window.press(&["Chordal"]);
    window.0.input_mut().dropped_files.push(Arc::new(Dropped(folder.put("room.txt", super::ROOM))));
    window.rest();
    assert_eq!(window.editor().guide().world.walls.width(), 28);
    window.0.get_by_label("Don't save").click();
    window.0.step();
    window.editor().settle();
    assert_eq!(window.editor().guide().world.walls.width(), 9);

    window.editor().apply(Action::Play(false));
    image::RgbImage::new(9, 5).save(folder.path("room.jpg")).unwrap();
    window.0.input_mut().dropped_files.push(Arc::new(Dropped(folder.path("room.jpg"))));
    window.rest();
    let art = window.frames()[0].stage.as_ref().unwrap().art.as_ref();
    assert!(art.is_some_and(|art| art.overlay.is_some()), "it is the backdrop, ready to be lined up");
}

#[test]
fn a_lost_device_is_rebuilt_with_the_picture_intact() {
    let (context, mut app) = (egui::Context::default(), App::new(editor(None)));
    set(&mut app.editor, "look=neon");
    app.editor.apply(Action::Scrub(0.4));
    let draw = |app: &mut App, screen: &mut Screen| {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(700.0, 400.0)));
        let output =
            context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| app.show(ui, screen));
        screen.ui_renderer.capture(&context, output, [700, 400])
    };
    let gpu = Gpu::headless().unwrap();
    let mut screen = Screen::new(&gpu, OUTPUT_FORMAT);
    let before = (0..3).map(|_| draw(&mut app, &mut screen).unwrap()).last().unwrap();
    gpu.device.destroy();
    _ = gpu.finish();
    assert!(draw(&mut app, &mut screen).is_err());

    let mut screen = Screen::new(&Gpu::headless().unwrap(), OUTPUT_FORMAT);
    app.forget_textures();
    screen.ui_renderer.restore_fonts(&context);
    assert!(draw(&mut app, &mut screen).unwrap() == before);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_click_hits_its_cell_at_any_angle_size_and_scale(turn in (-900.0..900.0, -40.0..120.0), size in (700.0f32..1800.0, 450.0f32..1000.0), scale in 0.75f32..2.5, x in 17..26) {
        let mut window = Window::new(size.into(), scale);
        let per_degree = window.frames()[0].view.size.y / 1000.0;
        window.editor().apply(Action::Camera(CameraMove::Orbit(dvec2(turn.0, turn.1) * per_degree)));
        window.editor().apply(Action::Camera(CameraMove::Focus(dvec2(22.0, 7.0))));
        window.rest();
        window.editor().apply(Action::Camera(CameraMove::Fit));
        window.rest();
        window.drag(&[window.at(f64::from(x), 0.0, 7.0)]);
        prop_assert_eq!(window.scene().route.goal, Some(ivec2(x, 7)));
        let floor = format!("Floor [{x}, 7]");
        prop_assert!(window.says(&floor));
    }
}
