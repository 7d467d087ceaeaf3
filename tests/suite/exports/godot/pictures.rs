//! Godot's picture of a line against Wayline's, over the same floor.

use serde_json::{Value, json};
use wayline::Guide;
use wayline::internals::camera::NEAR;
use wayline::internals::picture::Picture;
use wayline::internals::scene::LOOKS;

use super::{Project, result};
use crate::exports::unity_package::compile_shader;
use crate::frames::rig::{Setup, color_difference, draw, pixels};

/// A pixel agrees within this many 255ths, and this share of the pixels that either line covers has to.
const TOLERANCE: u8 = 8;
const SHARE: f64 = 0.99;

const STAGE: &str = "map.generator=empty map.size=[41,25] stage.wall_height=0 camera.center=[16,11.5] camera.span=8 \
    route.points=[[9,15],[13,9],[14.5,13],[18,13.5],[18.5,9],[21,10.5]]";
const VIEWS: [(&str, &str); 3] =
    [("2d", "camera.view=top"), ("top", "camera.view=top"), ("perspective", "camera.yaw=35 camera.pitch=38")];
/// What no built-in look has.
const OTHERS: [(&str, &str); 14] = [
    (
        "keys",
        "ribbon.colors=[['start+1','#ff0000'],['agent+3','#00ff00'],[0.6,'#4060ff'],['goal-2','#ffffff']] \
        ribbon.opacity=[['agent',0.2],['agent+1.5',1],['goal-1',0.5],[1,0.3]] ribbon.glow=0 ribbon.caps=butt \
        ribbon.width_curve=[[0,1],['start+6',2,1,0],[0.6,1,-4,3],[0.7,1.5,0,0],['goal',0.4]]",
    ),
    (
        "reach",
        "look=navigator ribbon.reach=9 ribbon.gradient_mode=fixed ribbon.colors=[[0.4,'#ff8000'],[1,'#0080ff']]",
    ),
    ("tiled", "ribbon.texture=arrow ribbon.texture_mode=tile ribbon.flow=1.3 ribbon.width=0.8 ribbon.glow=0"),
    (
        "stretched",
        "ribbon.texture=arrow ribbon.texture_mode=stretch ribbon.width=0.8 ribbon.refit=true ribbon.blend=additive ribbon.glow=0",
    ),
    ("natural", "ribbon.texture=arrow ribbon.width=0.8 ribbon.glow=0.8"),
    ("spread", "look=unity ribbon.texture_mode=spread ribbon.align=camera ribbon.blend=normal"),
    (
        "crossing",
        "route.points=[[8,12],[12,12],[19,12],[17,9],[15,14.5]] ribbon.glow=0 ribbon.width=0.8 \
        ribbon.opacity=[[0,0.2],[1,0.7]]",
    ),
    ("corners", "curve.smooth=2 ribbon.opacity=[[0,0.5]] ribbon.width=1 ribbon.outline=0.1 ribbon.glow=0"),
    ("wide-dashes", "ribbon.pattern=dashes ribbon.period=0.5 ribbon.width=0.7 ribbon.glow=0"),
    ("fine", "ribbon.pattern=dots ribbon.period=0.05 ribbon.glow=0"),
    ("dotted-strip", "ribbon.draw=strip ribbon.pattern=dots ribbon.outline=0.05"),
    ("climbing", "route.points=[[9,15,0],[13,9,1.5],[15,13,0.3],[20,11,2]] ribbon.caps=arrow"),
    ("climbing-flat", "look=chevrons route.points=[[9,15,0],[13,9,1.5],[15,13,0.3],[20,11,2]]"),
    ("light", "look=chevrons stage.theme=light"),
];

fn cases(is_3d_linear: bool) -> Vec<(String, Setup)> {
    let mut styles: Vec<(String, String)> =
        OTHERS.map(|(name, keys)| (name.to_owned(), keys.to_owned())).into();
    for look in LOOKS {
        styles.push((look.name.to_owned(), format!("look={}", look.name)));
        // The faint pixels of a glow are many, and would hide a fault in the line itself.
        styles.push((format!("{}-bare", look.name), format!("look={} ribbon.glow=0", look.name)));
    }
    let stage = Setup::demo([400, 250]).with(STAGE).walked(0.23);
    let mut cases = Vec::new();
    for (view, camera) in VIEWS {
        let space = if view != "2d" && is_3d_linear { "linear" } else { "gamma" };
        let seen = stage.with(camera).with(&format!("stage.color_space={space}"));
        cases.extend(styles.iter().map(|(name, style)| (format!("{name}-{view}"), seen.with(style))));
        if view == "perspective" {
            // The line passes behind the camera.
            let near = seen.with("camera.center=[18,13.5] camera.span=1.5 camera.pitch=20 camera.yaw=80");
            cases.push(("near".to_owned(), near.with("ribbon.glow=0").walked(0.0)));
        }
    }
    cases
}

/// Writes Wayline's picture and its floor, and describes the case to `pictures.gd`.
fn prepare(project: &Project, name: &str, setup: &Setup) -> Value {
    project.add_settings(name, &setup.scene, &Guide::new(&setup.scene).unwrap());
    let mut frame = setup.frame();
    frame.stage.as_mut().unwrap().props = Default::default();
    // A lowered ribbon has no shadow, which belongs to the stage.
    frame.ribbons[0].lowered = 1e-9;
    let path = |ending: &str| project.folder.join(format!("pictures/{name}.{ending}"));
    draw(&frame).write(&path("png")).unwrap();
    let ribbon = frame.ribbons.remove(0);
    draw(&frame).write(&path("floor.png")).unwrap();
    let view = frame.view;
    json!({
        "name": name, "is_2d": name.ends_with("-2d"), "eaten": ribbon.eaten, "time": ribbon.time,
        "target": view.ray(view.size / 2.0).0, "forward": view.forward, "up": view.up,
        "span": view.camera.span, "lens": view.camera.lens, "near": NEAR,
    })
}

/// The share of the pixels that either line covers in which the two agree.
fn agreement(project: &Project, name: &str, method: &str) -> f64 {
    let read =
        |ending: &str| Picture::read(&project.folder.join(format!("pictures/{name}.{ending}"))).unwrap();
    let [ours, our_floor, theirs, their_floor] =
        ["png", "floor.png", &format!("{method}.png"), &format!("{method}.floor.png")].map(read);
    let ours = pixels(&ours).zip(pixels(&our_floor)).map(|(with, without)| (with.1, with.1 != without.1));
    let theirs =
        pixels(&theirs).zip(pixels(&their_floor)).map(|(with, without)| (with.1, with.1 != without.1));
    let covered = ours.zip(theirs).filter(|(ours, theirs)| ours.1 || theirs.1);
    let agrees: Vec<bool> =
        covered.map(|(ours, theirs)| color_difference(ours.0, theirs.0) <= TOLERANCE).collect();
    assert!(agrees.len() > 300, "{name} shows no line");
    agrees.iter().filter(|&&agrees| agrees).count() as f64 / agrees.len() as f64
}

/// A project with Wayline's picture of every case, and the names of those.
fn prepared(name: &str, is_3d_linear: bool) -> (Project, Vec<String>) {
    let project = Project::new(name);
    std::fs::create_dir(project.folder.join("pictures")).unwrap();
    project.put("pictures/.gdignore", "");
    let cases = cases(is_3d_linear);
    let listed: Vec<Value> = cases.iter().map(|(name, setup)| prepare(&project, name, setup)).collect();
    project.put("cases.json", &Value::from(listed).to_string());
    project.import();
    (project, cases.into_iter().map(|(name, _)| name).collect())
}

fn check_pictures(project: &Project, names: &[String], method: &str) {
    let mut shares: Vec<(f64, &String)> =
        names.iter().map(|name| (agreement(project, name, method), name)).collect();
    shares.sort_by(|one, other| one.0.total_cmp(&other.0));
    println!(
        "{method}: {} pictures; the worst, {}, agrees on {:.2}%",
        shares.len(),
        shares[0].1,
        100.0 * shares[0].0
    );
    shares.retain(|(share, _)| *share < SHARE);
    assert!(shares.is_empty(), "see {method} in {:?}: {shares:?}", project.folder);
}

/// `hidden_red` is what a quarter of red over black comes to, in the method's colour space.
fn check_method(project: &Project, names: &[String], method: &str, hidden_red: f64) {
    project.run("pictures.gd", Some(method));
    check_pictures(project, names, method);
    // In the open and behind a wall, without and with `show_hidden`; then in 2D, opaque and faded.
    let reds: Vec<Vec<f64>> = result(&project.run("depth.gd", Some(method)));
    let expected = [1.0, 0.0, 1.0, hidden_red, 1.0, 0.5];
    assert!(
        reds.concat().iter().zip(expected).all(|(red, expected)| (red - expected).abs() < 0.03),
        "{method}: {reds:?}"
    );
}

#[test]
#[ignore = "needs Godot"]
fn forward_plus_and_mobile_draw_the_preview() {
    let (project, names) = prepared("linear", true);
    for method in ["forward_plus", "mobile"] {
        check_method(&project, &names, method, 0.537);
    }
}

#[test]
#[ignore = "needs Godot"]
fn the_compatibility_renderer_and_the_unity_shader_draw_the_preview() {
    let (project, mut names) = prepared("gamma", false);
    check_method(&project, &names, "gl_compatibility", 0.25);

    compile_shader(&project.folder, ["-DUNITY_COLORSPACE_GAMMA=1", "-DUNITY_REVERSED_Z=1"]);
    project.run("unity_shader.gd", Some("mobile"));
    names.retain(|name| !name.ends_with("-2d"));
    check_pictures(&project, &names, "unity");
}
