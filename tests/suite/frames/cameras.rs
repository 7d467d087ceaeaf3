//! The views that games have, the agent staying in sight, and the line on an overview.

use wayline::glam::{DVec2, DVec3, Vec3Swizzles};
use wayline::guide::Planner;
use wayline::internals::agent::{Moment, Pose};
use wayline::internals::camera::{View, lifted};
use wayline::internals::frame::camera_at;
use wayline::internals::picture::Picture;
use wayline::internals::random::Random;
use wayline::map::cell_at;
use wayline::{Guide, Scene};

use super::rig::{Setup, differing, draw, pixels};
use crate::support::{case_count, data, seed};

#[test]
fn tracking_keeps_the_agent_in_the_middle_and_north_up() {
    for progress in [0.0, 0.3, 0.7, 1.0] {
        let frame = Setup::demo([280, 140]).with("camera.view=track camera.yaw=70").walked(progress).frame();
        let agent = frame.ribbons[0].position_at(frame.ribbons[0].eaten);
        for (offset, pixel) in [(DVec3::ZERO, [140.0, 70.0]), (DVec3::new(3.0, 1.0, -2.0), [170.0, 50.0])] {
            assert!(frame.view.project(agent + offset).unwrap().distance(pixel.into()) < 1e-6, "{progress}");
        }
    }
}

#[test]
fn on_art_tracking_stops_at_the_edges_of_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let mut scene = Setup::demo([2, 1])
        .with("map.generator=empty map.size=[60,10] route.points=[[1,2],[51,2]] camera.view=track")
        .scene;
    let backdrop = scene.stage.backdrop.insert(folder.path().join("art.png"));
    Picture::filled([6, 1], [9, 99, 9, 255]).write(backdrop).unwrap();
    let guide = Planner::with_art().plan(&scene, None).unwrap();
    for (confine, progress, center) in [
        (true, 0.0, [13.5, 4.5]),
        (true, 0.5, [26.0, 4.5]),
        (true, 1.0, [45.5, 4.5]),
        (false, 0.0, [1.0, 2.0]),
    ] {
        scene.camera.confine = confine;
        let camera = camera_at(&scene, &guide, &Moment::at(progress), DVec2::new(200.0, 100.0));
        assert!(camera.center.distance(center.into()) < 1e-6, "{camera:?}");
    }
}

#[test]
fn the_field_of_view_is_the_angle_between_the_top_ray_and_the_bottom_one() {
    for view in ["orbit", "follow", "track"] {
        for fov in [5.0, 60.0, 120.0] {
            let view =
                Setup::demo([200, 100]).with(&format!("camera.view={view} camera.fov={fov}")).frame().view;
            let [top, bottom] = [0.0, 100.0].map(|y| view.ray(DVec2::new(100.0, y)).1);
            assert!((top.angle_between(bottom).to_degrees() - fov).abs() < 1e-6);
        }
    }
    for fov in [5, 60, 120] {
        let view =
            Setup::demo([200, 100]).with(&format!("camera.fov={fov} map.generator=empty")).frame().view;
        for corner in [[0.0, 0.0], [40.0, 0.0], [0.0, 24.0], [40.0, 24.0]] {
            let pixel = view.project(lifted(corner.into(), 0.0)).unwrap();
            assert_eq!(pixel, pixel.clamp(DVec2::ZERO, view.size), "{fov}");
        }
    }
}

/// By small steps from `point` to the eye.
fn is_behind_wall(point: DVec3, view: &View, guide: &Guide, wall_height: f64) -> bool {
    let eye = view.camera.target() - view.forward / view.convergence();
    let mut steps = (0..=2000).map(|step| point.lerp(eye, f64::from(step) / 2000.0));
    let walls = &guide.world.solid;
    steps.any(|at| at.y < wall_height && walls.contains(cell_at(at.xz())) && walls.is_wall(cell_at(at.xz())))
}

#[test]
fn no_wall_stands_between_a_following_camera_and_the_agent() {
    let random = &mut Random::new(seed());
    let size = DVec2::new(160.0, 90.0);
    let mut risen = 0;
    for case in 0..case_count(40) {
        let setup = Setup::demo([160, 90]).with(&format!(
            "map.generator={} map.seed={case} camera.view={} camera.fov={} camera.yaw={} camera.pitch={} \
             camera.span={} stage.wall_height={}",
            ["maze", "rooms", "scatter"][case as usize % 3],
            ["follow", "track"][case as usize % 2],
            random.between(20.0, 100.0),
            random.between(-180.0, 180.0),
            random.between(0.0, 60.0),
            random.between(1.5, 12.0),
            random.between(0.5, 2.0),
        ));
        let scene = &setup.scene;
        let guide = Guide::new(scene).unwrap();
        let line = guide.line.as_ref().unwrap();
        for _ in 0..20 {
            let progress = random.between(0.0, 1.0);
            let view = View::new(camera_at(scene, &guide, &Moment::at(progress), size), size);
            let hip = lifted(line.point_at(progress * line.length()), 0.31);
            let is_hidden = is_behind_wall(hip, &view, &guide, scene.stage.wall_height);
            assert!(!is_hidden, "at {progress} of {}", scene.to_toml());
            risen += u32::from(view.camera.pitch > scene.camera.pitch.to_radians() + 0.01);
        }
    }
    assert!(risen > 100, "walls were in the way only {risen} times");
}

#[test]
fn the_camera_rises_smoothly_and_only_where_it_must() {
    let pitches = |settings: &str| -> Vec<f64> {
        let scene = Setup::demo([16, 9]).with("camera.view=follow").with(settings).scene;
        let guide = Guide::new(&scene).unwrap();
        let at = |step: u32| camera_at(&scene, &guide, &Moment::at(f64::from(step) / 2000.0), DVec2::ONE);
        (0..=2000).map(|step| at(step).pitch.to_degrees()).collect()
    };
    assert!(pitches("stage.wall_height=0.3").iter().all(|pitch| (pitch - 40.5).abs() < 1e-9));
    let among_high_walls = pitches("camera.pitch=18 camera.span=5 stage.wall_height=2");
    assert!(among_high_walls.iter().any(|&pitch| pitch > 40.0));
    let greatest_step = among_high_walls.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
    assert!(greatest_step < 1.5, "{greatest_step}");
}

#[test]
fn the_camera_also_rises_smoothly_for_an_agent_that_is_steered_behind_a_wall() {
    let scene = Setup::demo([16, 9])
        .with("map.generator=empty map.size=[30,30] map.painted=[[0,20,29]] route.points=[[2,2],[27,2]]")
        .with("camera.view=track camera.fov=40 camera.pitch=30 camera.span=6 stage.wall_height=2")
        .scene;
    let guide = Guide::new(&scene).unwrap();
    let pitch_at = |step: u32| {
        let position = DVec2::new(15.0, 10.0 + f64::from(step) / 100.0);
        let moment = Moment { pose: Some(Pose { position, heading: 0.0 }), ..Moment::at(0.5) };
        camera_at(&scene, &guide, &moment, DVec2::ONE).pitch.to_degrees()
    };
    let pitches: Vec<f64> = (0..=925).map(pitch_at).collect();
    assert!((pitches[0] - 30.0).abs() < 1e-9 && pitches[925] > 70.0, "{pitches:?}");
    let greatest_step = pitches.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
    assert!(greatest_step < 0.8, "{greatest_step}");
}

fn on_file(setup: &Setup, file: &str) -> Setup {
    let mut setup = setup.clone();
    setup.scene.map.file = Some(data(file));
    setup
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn the_agent_shows_in_a_corridor_of_high_walls() {
    let setup =
        Setup::demo([320, 180]).with("camera.view=follow camera.pitch=18 camera.span=5 stage.wall_height=2");
    let mut frame = on_file(&setup, "ldtk/ldtk-samples/Typical_TopDown_example.ldtk").walked(0.72).frame();
    let agent_pixels =
        |picture: &Picture| pixels(picture).filter(|(_, [red, _, blue, _])| *red > 170 && red > blue).count();
    frame.ribbons.clear();
    let stage = frame.stage.as_mut().unwrap();
    stage.props.models.truncate(1);
    stage.props.decals.drain(..stage.props.decals.len() - 1);
    let among_walls = agent_pixels(&draw(&frame));
    frame.stage.as_mut().unwrap().settings.wall_height = 0.0;
    let in_the_open = agent_pixels(&draw(&frame));
    assert!(in_the_open > 100 && among_walls * 10 > in_the_open * 9, "{among_walls} of {in_the_open}");
}

/// A green line, seen from so far above that it is drawn at eight times its size.
fn overview() -> Setup {
    Setup::demo([200, 120]).with(
        "map.generator=empty map.size=[600,360] route.points=[[110,180],[490,180]] camera.view=top camera.span=255 \
         ribbon.colors=[[0,'#00ff00']] ribbon.opacity=[[0,1]] ribbon.width_curve=[[0,1]] ribbon.glow=0 ribbon.width=2",
    )
}

#[test]
fn an_overview_is_the_picture_of_a_larger_line() {
    let styled = overview()
        .with("ribbon.pattern=dashes ribbon.period=6 ribbon.outline=0.1 ribbon.flow=0.3")
        .walked(0.2);
    let by_hand = styled
        .with("stage.enlarge=false ribbon.width=16 ribbon.period=48 ribbon.outline=0.8 ribbon.flow=2.4");
    assert_eq!(differing(&styled.draw(), &by_hand.draw(), 2), 0);
    assert!(differing(&styled.draw(), &styled.with("stage.enlarge=false").draw(), 40) > 300);
    let close = styled.with("camera.span=40");
    assert!(close.draw() == close.with("stage.enlarge=false").draw());
}

#[test]
fn a_line_that_winds_over_the_whole_map_leaves_it_in_sight() {
    let rows: Vec<String> = (0..18).map(|row| format!("[0,{0}],[599,{0}]", row * 20)).collect();
    let winding = overview()
        .with(&format!("route.points=[{}] curve.smooth=2 ribbon.width=0.4 camera.span=1200", rows.join(",")));
    let width = winding.frame().ribbons[0].settings.width;
    assert!((2.0..10.0).contains(&width), "passes that are 20 tiles apart are {width} wide");
}

#[test]
fn walls_do_not_cut_an_enlarged_line() {
    let green =
        |setup: &Setup| pixels(&setup.draw()).filter(|(_, color)| color[1] > 200 && color[0] < 80).count();
    let rows: Vec<String> = (168..=192).filter(|&y| y != 180).map(|y| format!("[0,{y},599]")).collect();
    let in_corridor = green(&overview().with(&format!("map.painted=[{}]", rows.join(","))));
    assert!(in_corridor > 1000 && in_corridor.abs_diff(green(&overview())) < 40, "{in_corridor}");
}

#[test]
fn the_ribbon_alone_and_scenes_of_format_1_keep_the_true_width() {
    let mut alone = overview();
    alone.shot.only_ribbon = true;
    let picture = alone.draw();
    let width: f64 = (0..120).map(|y| f64::from(picture.pixel(100, y)[3]) / 255.0).sum();
    assert!((width - 2.0 * 120.0 / 255.0).abs() < 0.1, "{width}");
    for (text, is_enlarged) in [
        ("map.file = 'a.map'", false),
        ("format = 1\nmap.generator = 'maze'", false),
        ("camera.span = 300", false),
        ("map.file = 'a.map'\nstage.enlarge = true", true),
        ("format = 2\nmap.file = 'a.map'", true),
    ] {
        assert_eq!(Scene::parse(text).unwrap().stage.enlarge, is_enlarged, "{text}");
    }
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn looks_can_be_told_apart_on_a_large_map() {
    let setup = on_file(&Setup::demo([640, 400]), "movingai/den520d.map");
    // Without their colours, it is the widths and the patterns that must differ.
    let draw_look =
        |look: &str| setup.with(&format!("look={look} ribbon.colors=[[0,'#ffffff']] ribbon.glow=0")).draw();
    let [solid, chevrons, dashes] = ["neon", "chevrons", "treasure"].map(draw_look);
    for (one, other) in [(&solid, &chevrons), (&chevrons, &dashes), (&dashes, &solid)] {
        assert!(differing(one, other, 100) > 200, "{}", differing(one, other, 100));
    }
}
