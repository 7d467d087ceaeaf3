//! Godot's art, against what Godot itself draws.

use wayline::internals::art::Window;
use wayline::internals::picture::Picture;
use wayline::internals::random::Random;

use super::{Folder, Ran, assert_alike, noise, read};
use crate::app::window::Desktop;
use crate::support::data;

/// Runs Godot on the project in the desktop's folder.
#[track_caller]
fn godot(desktop: &Desktop, arguments: &[&str]) {
    let mut command = desktop.folder.command(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/godot"));
    command.env("DISPLAY", &desktop.display).args(["--path", ".", "--audio-driver", "Dummy"]);
    Ran::of(command.args(["--rendering-method", "gl_compatibility"]).args(arguments)).expect(0, "");
}

fn tool(name: &str) -> String {
    format!("{}/tests/tools/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn check(desktop: &Desktop, scenes: &[&str]) {
    let folder = desktop.folder;
    let mut requests = vec![];
    let mut ours = vec![];
    for scene in scenes {
        let art = read(&folder.path(scene)).art.unwrap();
        // With a margin, in which Godot must draw nothing either.
        let corner = art.frame.low.floor().as_ivec2() - 8;
        let size = art.frame.size().as_uvec2() + 16;
        requests.push(format!("{scene},{},{},{},{}", corner.x, corner.y, size.x, size.y));
        let texels = art.compose(Window { corner, size, level: 0 }).packed();
        let on_black = texels.into_iter().flat_map(|[red, green, blue, _]| [red, green, blue, 255]);
        ours.push(Picture { width: size.x, height: size.y, rgba: on_black.collect(), scene: None });
    }
    let script = tool("draw_scenes.gd");
    let arguments: Vec<&str> =
        ["-s", &script, "--"].into_iter().chain(requests.iter().map(String::as_str)).collect();
    godot(desktop, &arguments);
    for (scene, ours) in scenes.iter().zip(&ours) {
        assert_alike(ours, &folder.picture(&format!("{scene}.png")), scene);
    }
}

#[test]
#[ignore = "runs Godot"]
fn scenes_of_random_tiles_and_sprites_look_as_they_do_in_godot() {
    let folder = Folder::new();
    let desktop = Desktop::new(&folder);
    folder.put("project.godot", "config_version=5\n");
    folder.put_picture("sheet.png", &noise([64, 48], &mut Random::new(1), None));
    godot(&desktop, &["--headless", "--import"]);
    godot(&desktop, &["--headless", "-s", &tool("make_scenes.gd")]);
    check(&desktop, &["square.tscn", "sorted.tscn", "diamond.tscn", "stacked.tscn"]);
}

#[test]
#[ignore = "reads WAYLINE_DATA, and runs Godot"]
fn sample_projects_look_as_they_do_in_godot() {
    for (project, scene) in [("navigation_astar", "game.tscn"), ("dynamic_tilemap_layers", "world.tscn")] {
        let folder = Folder::new();
        let desktop = Desktop::new(&folder);
        folder.put_copy_of(&data("godot").join(project));
        godot(&desktop, &["--headless", "--import"]);
        check(&desktop, &[scene]);
    }
}
